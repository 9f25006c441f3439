//! What a question tells the computer: a `hint` for each answer, or whole answers as `advice`.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use mlua::{FromLua, MultiValue, Result, Table, Value as LuaValue};

use super::convert::{List, list_at};
use super::shortcut::items;
use super::world::{Context, Mode};
use crate::board::Fallible;
use crate::state::{Answer, Attack};

/// The tables of `g:plans`. They are no part of the game, so only advice is given them.
#[derive(Default)]
pub(super) struct Notes {
    /// The side that is being advised.
    reader: Cell<Option<usize>>,
    pub pages: RefCell<Pages>,
}

/// Each side's table, with the turn that it is for.
pub(super) type Pages = HashMap<usize, (u32, Table)>;

impl Context<'_> {
    pub fn notes(self) -> Result<Table> {
        let (turn, notes) = (self.read()?.clock.turn, &self.world.notes);
        let Some(side) = notes.reader.get() else { return self.lua.create_table() };
        if let Some((_, page)) = notes.pages.borrow().get(&side).filter(|page| page.0 == turn) {
            return Ok(page.clone());
        }
        let page = self.lua.create_table()?;
        notes.pages.borrow_mut().insert(side, (turn, page.clone()));
        Ok(page)
    }

    pub fn has_hint(self) -> bool {
        self.question().is_some_and(|question| question.hint.is_some())
    }

    /// How good the script says a legal answer is, if it says.
    pub fn hint(self, answer: &Answer) -> Fallible<Option<f64>> {
        let Some(question) = self.question() else { return Ok(None) };
        let Some(hint) = &question.hint else { return Ok(None) };
        let Ok(value) = self.offered(&question, answer)? else { return Ok(None) };
        Ok(self.call::<Option<f64>>(Mode::Read, hint, value)?.filter(|worth| !worth.is_nan()))
    }

    pub fn advice(self) -> Fallible<Option<Answer>> {
        let Some(question) = self.question() else { return Ok(None) };
        let Some(advice) = &question.advice else { return Ok(None) };
        self.world.notes.reader.set(Some(question.side));
        let advised: Fallible<MultiValue> = self.call(Mode::Read, advice, ());
        self.world.notes.reader.set(None);
        // Where no set is on offer, a list can only be one of answers.
        let has_no_sets = question.decision.set.is_none();
        let listed = |value: &LuaValue| has_no_sets.then(|| items(self.lua, value)).flatten();
        let advised = advised?.into_iter().flat_map(|value| listed(&value).unwrap_or(vec![value]));
        for value in advised.filter(|value| !value.is_nil()) {
            let answer = self.checked(self.answer(&value));
            let answer = answer.map_err(|problem| self.world.scripts.placed(problem, advice))?;
            if self.judge(&question, &answer)?.is_ok() {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    /// Any answer, written as a script would get it.
    fn answer(self, value: &LuaValue) -> Result<Answer> {
        let LuaValue::Table(table) = value else { return self.option(value) };
        if table.contains_key("units")? {
            let hexes = list_at(table, "hexes")?.into_iter().map(|hex| self.board().hex(hex));
            let units = list_at(table, "units")?;
            Ok(Answer::Attack(Attack::new(units, hexes.collect(), table.get("type")?)))
        } else if table.contains_key("unit")? || table.contains_key("hexside")? {
            self.option(value)
        } else {
            let items = List::<LuaValue>::from_lua(value.clone(), self.lua)?.0;
            items
                .iter()
                .map(|item| self.simple_option(item))
                .collect::<Result<_>>()
                .map(Answer::Set)
        }
    }
}
