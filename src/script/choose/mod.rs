//! `g:choose`: reads a script's question.

mod judge;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use mlua::{Error, FromLua, Function, Result, Table, UserData, UserDataMethods, Value as LuaValue};
use rustc_hash::FxHashMap;

use super::convert::{List, Side, charge_copy, contents, expected, fields, list_at, plain};
use super::movement::add_plain_ways;
use super::objects::Direction;
use super::world::{Context, Mode, with_context};
use crate::board::Filter;
use crate::hex::{Hex, Hexside};
use crate::state::{Action, Answer, Decision, Move, SetOffer, UnitId, Value};

/// Stands in a list of options for many at once.
pub(super) enum Family {
    Moves(Movers),
    Attacks,
    Sets(SetOffer),
}

pub(super) enum Movers {
    Listed(Vec<UnitId>),
    /// Those that pass when the family is used.
    Matching(Filter),
}

impl Movers {
    fn now(&self, context: Context) -> Result<Vec<UnitId>> {
        match self {
            Movers::Listed(units) => context.read().map(|_| units.clone()),
            Movers::Matching(filter) => context.units_matching(filter, None),
        }
    }
}

impl UserData for Family {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        add_plain_ways(methods, "family");
        methods.add_method("any", |lua, family, ()| match family {
            Family::Moves(units) => with_context(lua, |context| {
                context
                    .any_can_move(&units.now(context)?)
                    .map_err(|problem| Error::external(*problem))
            }),
            _ => Err(Error::runtime("only a family of moves has \"any\". Make one with g:moves.")),
        });
    }
}

/// A decision, with the script's own values and functions for it.
#[derive(Default)]
pub(super) struct Question {
    pub decision: Rc<Decision>,
    pub side: usize,
    /// What the script gave for each of the decision's options. It gets that back.
    originals: Vec<LuaValue>,
    /// For a long list of options, the place of each by [`key`].
    places: OnceCell<FxHashMap<Answer, usize>>,
    pub moves_left: Option<usize>,
    /// The rule that refuses what is not on offer.
    rule: Option<Rc<str>>,
    pub check: Option<Function>,
    pub hint: Option<Function>,
    pub advice: Option<Function>,
    why_not: Option<Function>,
    /// Says what is wrong, should no answer be legal.
    pub stuck: Option<Function>,
    /// Whether the answer is logged for its own side alone.
    is_secret: bool,
}

/// An option as it is looked up: a hexside is the same from either hex.
fn key(answer: &Answer) -> Cow<'_, Answer> {
    match answer {
        Answer::Hexside(side) => Cow::Owned(Answer::Hexside(side.undirected())),
        _ => Cow::Borrowed(answer),
    }
}

impl Context<'_> {
    pub fn simple_option(self, value: &LuaValue) -> Result<Answer> {
        if let LuaValue::String(label) = value {
            return Ok(Answer::Label(label.to_str()?.to_owned()));
        }
        Ok(match plain(value) {
            Ok(Value::Int(n)) => Answer::Number(n),
            Ok(Value::Float(n)) if n.fract() == 0.0 => Answer::Number(n as i64),
            Ok(Value::Unit(unit)) => Answer::Unit(unit),
            Ok(Value::Hex(hex)) => Answer::Hex(self.board().hex(hex)),
            _ => {
                return Err(expected(
                    "an option (text, a whole number, a unit, a hex or a move)",
                    value,
                ));
            }
        })
    }

    pub fn option(self, value: &LuaValue) -> Result<Answer> {
        let LuaValue::Table(table) = value else { return self.simple_option(value) };
        if let Some(order) = self.quick_move(value) {
            return Ok(Answer::Move(order));
        }
        let hexes = |key| {
            Ok::<Vec<Hex>, Error>(
                list_at(table, key)?.into_iter().map(|hex| self.board().hex(hex)).collect(),
            )
        };
        match (&hexes("hexside")?[..], table.get::<Option<UnitId>>("unit")?) {
            ([], Some(unit)) => Ok(match table.get::<Option<String>>("action")? {
                Some(name) => Answer::Action(Action { unit, name }),
                None => Answer::Move(Move {
                    unit,
                    path: hexes("path")?,
                    exit: table.get("exit")?,
                    facing: table.get::<Option<Direction>>("facing")?.map(|way| way.0 as u8 + 1),
                }),
            }),
            ([a, b], None) => Hexside::new(*a, *b)
                .map(Answer::Hexside)
                .ok_or_else(|| Error::runtime(self.board().grid().not_touching(*a, *b))),
            _ => Err(Error::runtime(
                "this table is no option. Write a move as { unit = u, path = { hex } }, an action as { unit = u, action = \"dig\" }, and a hexside as { hexside = { a, b } }.",
            )),
        }
    }

    /// Rust's half of `g:choose`: sets the question that the step then pauses for.
    pub fn ask(
        self,
        side: Side,
        kind: String,
        options: List<LuaValue>,
        extras: Option<Table>,
    ) -> Result<()> {
        drop(self.write("ask for a decision")?);
        let mut decision = Decision {
            side: self.board().scenario.sides[side.0].clone(),
            kind,
            ..Decision::default()
        };
        let originals = Vec::with_capacity(options.0.len());
        let mut question = Question { side: side.0, originals, ..Question::default() };
        decision.options.reserve(options.0.len());
        for value in options.0 {
            match value.as_userdata().and_then(|object| object.borrow::<Family>().ok()).as_deref() {
                Some(Family::Moves(units)) => decision.movers.extend(units.now(self)?),
                Some(Family::Attacks) => decision.attacks = true,
                Some(Family::Sets(offer)) => decision.set = Some(offer.clone()),
                None => {
                    decision.options.push(self.option(&value)?);
                    question.originals.push(value);
                }
            }
        }
        if let Some(extras) = extras {
            question.read_extras(self, &mut decision, &extras)?;
        }
        *Rc::make_mut(&mut question.decision) = decision;
        self.world.memory.admitted.take();
        self.world.question.replace(Some(Rc::new(question)));
        Ok(())
    }
}

impl Question {
    /// What the script gave for the first option that is this answer.
    fn original(&self, answer: &Answer) -> Option<&LuaValue> {
        const SHORT: usize = 16;
        let (options, wanted) = (self.decision.options.iter().map(key), key(answer));
        let index =
            || options.clone().map(Cow::into_owned).enumerate().rev().map(|it| (it.1, it.0));
        let place = match options.len() <= SHORT {
            true => options.clone().position(|option| option == wanted),
            false => self.places.get_or_init(|| index().collect()).get(&wanted).copied(),
        };
        Some(&self.originals[place?])
    }

    /// Whether an answer is among the options, with no check to pass.
    pub fn takes_as_it_is(&self, answer: &Answer) -> bool {
        self.check.is_none() && self.original(answer).is_some()
    }

    fn read_extras(
        &mut self,
        context: Context,
        decision: &mut Decision,
        extras: &Table,
    ) -> Result<()> {
        const KEYS: [&str; 11] = [
            "prompt",
            "rule",
            "about",
            "labels",
            "check",
            "hint",
            "advice",
            "why_not",
            "stuck",
            "secret",
            "moves_left",
        ];
        let lua = context.lua;
        let [prompt, rule, about, labels, check, hint, advice, why_not, stuck, secret, moves_left] =
            fields(lua, extras, "a question", &KEYS)?;
        self.is_secret = FromLua::from_lua(secret, lua)?;
        self.moves_left = Option::<i64>::from_lua(moves_left, lua)?.map(|n| n.max(0) as usize);
        if context.world.is_seen.get() || !prompt.is_string() {
            decision.prompt = FromLua::from_lua(prompt, lua)?;
        }
        let about = match about {
            LuaValue::Function(_) if !context.world.is_seen.get() => LuaValue::Nil,
            LuaValue::Function(about) => {
                context.call(Mode::Read, &about, ()).map_err(|problem| Error::external(*problem))?
            }
            about => about,
        };
        if !about.is_nil() {
            let ordinary = || List::from_lua(about.clone(), lua).map(|list| list.0);
            decision.about = context.quick_units(&about).map_or_else(ordinary, Ok)?;
        }
        if let Some(labels) = Option::from_lua(labels, lua)?.filter(|_| context.world.is_seen.get())
        {
            contents(lua, labels)?.for_each(|option: String, label: LuaValue| {
                charge_copy(&label)?;
                decision.labels.insert(option, String::from_lua(label, lua)?);
                Ok(())
            })?;
        }
        self.rule = Option::<String>::from_lua(rule, lua)?.map(Rc::from);
        let function = |value| Option::<Function>::from_lua(value, lua);
        (self.check, self.hint, self.advice) =
            (function(check)?, function(hint)?, function(advice)?);
        (self.why_not, self.stuck) = (function(why_not)?, function(stuck)?);
        Ok(())
    }
}
