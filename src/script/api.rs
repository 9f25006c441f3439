//! The methods of `g`. `scripts/types/sandtable.lua` documents each.

use std::rc::Rc;

use mlua::{
    BorrowedStr, Error, FromLua, FromLuaMulti, IntoLua, IntoLuaMulti, Lua, Result, Table,
    Value as LuaValue, Variadic,
};

use super::choose::{Family, Movers};
use super::convert::{
    Finite, List, Side, charge, check_keys, contents, expected, is_filter, phrase,
};
use super::habits::Facet;
use super::movement::{AreaObject, ReachObject, status};
use super::world::{Context, with_context};
use crate::board::{Area, EdgeRule, EdgeTable, Filter, opposite};
use crate::problem::suggest;
use crate::state::{
    Audience, Change, Ground, Happening, HexId, Schedule, Task, UnitId, UnitStatus, Verdict,
};

/// The fields of `g` that change in play.
pub(super) const CHANGING_FIELDS: [&str; 3] = ["turn", "phase", "side"];

/// The `g` before a method's colon.
struct Receiver;

impl FromLua for Receiver {
    fn from_lua(value: LuaValue, _: &Lua) -> Result<Self> {
        match value {
            LuaValue::Table(table) if table.metatable().is_some() => Ok(Receiver),
            _ => Err(Error::runtime(
                "a method of g is called with a dot. Use a colon: g:roll(...), not g.roll(...).",
            )),
        }
    }
}

/// A table of methods in the making.
pub(super) struct Methods<'a>(&'a Lua, Table);

impl Methods<'_> {
    pub fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(Context, A) -> Result<R> + 'static,
    ) -> Result<()> {
        let method = move |lua: &Lua, (_, args): (Receiver, A)| {
            with_context(lua, |context| body(context, args))
        };
        self.1.raw_set(name, self.0.create_function(method)?)
    }
}

/// The table where `g` finds its methods and constants, and Rust's half of those in `lua/game.lua`.
pub(super) fn methods(lua: &Lua) -> Result<[Table; 2]> {
    let (public, private) = (Methods(lua, lua.create_table()?), Methods(lua, lua.create_table()?));
    add_lookups(&public)?;
    add_areas(&public)?;
    add_actions(&public)?;
    super::chits::add_methods(&public)?;
    add_halves(&private)?;
    Ok([public.1, private.1])
}

fn add_lookups(g: &Methods) -> Result<()> {
    g.add("store", |c, name: BorrowedStr| c.store(&name))?;
    g.add("hex", |_, hex: HexId| Ok(hex))?;
    g.add("find_hex", |c, label: BorrowedStr| Ok(c.board().find_hex(&label).ok()))?;
    g.add("unit", |_, unit: UnitId| Ok(unit))?;
    g.add("place", |c, name: BorrowedStr| {
        Ok(c.board().find_place(&name).map_err(Error::runtime)?.to_vec())
    })?;
    g.add("units", |c, (filter, within): (Filter, Option<AreaObject>)| {
        c.unit_list(c.units_matching(&filter, within.as_ref().map(|area| &*area.0))?)
    })?;
    g.add("side_index", |_, side: Side| Ok(side.0 + 1))?;
    g.add("score", |c, side: Side| Ok(Context::number(c.read()?.clock.score_of(side.0))))?;
    g.add("moves", |c, units: LuaValue| {
        Ok(Family::Moves(match &units {
            LuaValue::Table(table) if is_filter(&contents(c.lua, table.clone())?) => {
                Movers::Matching(Filter::from_lua(units, c.lua)?)
            }
            _ => Movers::Listed(List::from_lua(units, c.lua)?.0),
        }))
    })?;
    g.add("orders_by_unit", |c, side: Side| c.orders_by_unit(side.0))?;
    g.add("attacks", |_, ()| Ok(Family::Attacks))?;
    g.add("sets", |c, (items, size): (List<LuaValue>, Option<Table>)| c.set_family(items.0, size))
}

fn add_areas(g: &Methods) -> Result<()> {
    let area = |area| Ok(AreaObject(Rc::new(area)));
    g.add("everywhere", move |_, ()| area(Area::Everywhere))?;
    g.add("trace", |c, terms: Table| c.paths(&terms))?;
    g.add("area", move |c, hexes: LuaValue| {
        if let LuaValue::String(name) = &hexes {
            return area(Area::Hexes(
                c.board().find_place(&name.to_str()?).map_err(Error::runtime)?.clone(),
            ));
        }
        let mut hexes = List::<HexId>::from_lua(hexes, c.lua)?.0;
        hexes.sort_unstable();
        hexes.dedup();
        area(Area::Hexes(hexes.into()))
    })?;
    g.add("terrain", move |c, names: Variadic<BorrowedStr>| {
        let kinds = names.iter().map(|name| c.board().find_terrain(name).map_err(Error::runtime));
        area(Area::Terrain(kinds.collect::<Result<_>>()?))
    })?;
    g.add("occupied", move |_, (filter, count): (Filter, Option<usize>)| {
        area(Area::Occupied(filter, count.unwrap_or(1).max(1)))
    })?;
    g.add("zone", move |c, (filter, class, facing): (Filter, BorrowedStr, Option<Table>)| {
        area(Area::Zone(
            filter,
            c.board().edge_table(EdgeRule::ZoneReaches, &class).map_err(Error::runtime)?,
            facing.map(|facing| c.arc(&facing)).transpose()?,
        ))
    })?;
    g.add("reach", |c, terms: Table| Ok(ReachObject(Rc::new(c.terms(&terms)?))))?;
    g.add("zone_reaches", |c, (class, from, to): (BorrowedStr, HexId, HexId)| {
        let table = c.board().edge_table(EdgeRule::ZoneReaches, &class).map_err(Error::runtime)?;
        let Some(direction) = c.board().direction(from, to) else { return Ok(false) };
        Ok(c.edge(&table, from, direction, to)?.is_some())
    })?;
    g.add("step_cost", |c, (class, from, to): (BorrowedStr, HexId, HexId)| {
        let table = c.board().edge_table(EdgeRule::StepCost, &class).map_err(Error::runtime)?;
        let direction = c.direction(from, to)?;
        Ok(c.edge(&table, from, direction, to)?.map(Context::number))
    })
}

fn add_actions(g: &Methods) -> Result<()> {
    g.add("roll", |c, (dice, label, extras): (BorrowedStr, Option<BorrowedStr>, _)| {
        c.roll(&dice, label.as_deref().unwrap_or("roll"), extras)
    })?;
    g.add("mark_cell", |c, (aid, assessment, cell): (BorrowedStr, Table, Table)| {
        c.mark_cell(&aid, &assessment, &cell)
    })?;
    g.add("cell", |c, (sheet, row, column): (BorrowedStr, _, _)| c.cell(&sheet, row, column))?;
    g.add("set_cell", |c, (sheet, row, column, value): (BorrowedStr, _, _, LuaValue)| {
        c.set_cell(&sheet, [row, column], &value)
    })?;
    g.add("chances", |c, assessment: Table| c.chances(&assessment))?;
    g.add("log", |c, (text, args): (LuaValue, Variadic<LuaValue>)| {
        let note = Happening::Note(phrase(c.lua, &text, args)?);
        charge(c.lua, 200)?;
        c.write("write in the log").map(|mut state| state.record(note))
    })?;
    g.add("tell", |c, (sides, text, args): (Audience, LuaValue, Variadic<LuaValue>)| {
        let note = Happening::Note(phrase(c.lua, &text, args)?);
        charge(c.lua, 200)?;
        c.write("write in the log").map(|mut state| state.record_for(Some(sides), note))
    })?;
    g.add("add_score", |c, (side, points, part): (Side, Finite, Option<BorrowedStr>)| {
        c.write("change the score")
            .map(|mut state| state.add_score(side.0, part.as_deref().unwrap_or("Other"), points.0))
    })?;
    g.add("reset", |c, names: Variadic<BorrowedStr>| {
        names.iter().try_for_each(|name| c.reset_field(c.find_field(name)?))
    })?;
    g.add("create", |c, unit: Table| c.create_unit(&unit))?;
    g.add("set_terrain", |c, (hex, terrain): (HexId, BorrowedStr)| {
        let terrain = c.board().find_terrain(&terrain).map_err(Error::runtime)?;
        c.change_ground(hex, |ground| ground.terrain = terrain)
    })?;
    g.add(
        "set_hexside",
        |c, (hex, neighbor, name, present): (HexId, HexId, BorrowedStr, LuaValue)| {
            let present =
                present.as_boolean().ok_or_else(|| expected("true or false", &present))?;
            let bit = c.board().find_edge(&name).map_err(Error::runtime)?;
            let direction = c.direction(hex, neighbor)?;
            let (set, first) = (u32::from(present) * bit, c.board().feature_bits());
            [(hex, direction, first), (neighbor, opposite(direction), 0)].into_iter().try_for_each(
                |(hex, direction, first)| {
                    c.change_ground(hex, |ground| {
                        ground.edges[direction] = ground.edges[direction] & !bit | set;
                        ground.firsts[direction] = ground.firsts[direction] & !bit | set & first;
                    })
                },
            )
        },
    )?;
    g.add("push", |c, (name, args): (BorrowedStr, Variadic<LuaValue>)| {
        drop(c.write("push a step")?);
        if !c.world.named.contains_key(&*name) {
            let mend =
                suggest(&name, c.world.scripts.rule_names.borrow().iter().map(String::as_str));
            return Err(Error::runtime(format!("there is no rule \"{name}\". {mend}")));
        }
        charge(c.lua, 500)?;
        let args = args.into_iter().map(|arg| c.keep(arg)).collect::<Result<_>>()?;
        c.world.pushed.borrow_mut().push(Task::Call(Rc::from(&*name), args));
        Ok(())
    })
}

/// Rust's half of the methods in `lua/game.lua`.
fn add_halves(g: &Methods) -> Result<()> {
    g.add("ask", |c, (side, kind, options, question)| c.ask(side, kind, options, question))?;
    g.add("put", |c, (unit, hex): (UnitId, HexId)| {
        let from = c.write("move a unit")?.place(unit, Some(hex), UnitStatus::OnMap);
        Ok((unit, hex, from))
    })?;
    g.add("put_in_box", |c, (unit, name): (UnitId, BorrowedStr)| {
        let index = c.board().find_box(&name).map_err(Error::runtime)?;
        let mut state = c.write("move a unit")?;
        let from = state.place(unit, None, UnitStatus::InBox);
        state.change(Change::Box(unit, Some(index)));
        state.change(Change::Schedule(unit, None));
        Ok((unit, from))
    })?;
    g.add("send", |c, (unit, arrival): (UnitId, Schedule)| {
        let mut state = c.write("move a unit")?;
        let arrival = super::objects::bound_somewhere(Some(arrival))?;
        let from = state.place(unit, None, UnitStatus::InTransit);
        state.change(Change::Schedule(unit, arrival));
        Ok((unit, from))
    })?;
    g.add("remove", |c, (unit, to): (UnitId, BorrowedStr)| {
        let (mut state, to) = (c.write("remove a unit")?, status(&to)?);
        let was = state.unit(unit).status;
        let from = state.place(unit, None, to);
        Ok(((was != to).then_some(unit), from))
    })?;
    g.add("finish", |c, verdict: Option<Verdict>| {
        let mut state = c.write("end the game")?;
        state.clock.verdict = verdict.or(state.clock.verdict.take());
        state.clock.skip_to_end();
        Ok(())
    })?;
    g.add("recall", |c, (unit, number, rule)| c.work_out(unit, number, &rule))?;
    g.add("plans", |c, ()| c.notes())?;
    g.add("field", |c, name: String| c.changing_field(&name))
}

impl FromLua for Verdict {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        let LuaValue::Table(table) = value else {
            return Err(expected("a verdict such as { winner = \"red\" }", &value));
        };
        check_keys(lua, &table, "a verdict", &["winner", "level", "reason"])?;
        let text = |key: &str| table.get::<Option<String>>(key).map(|text| text.map(Rc::from));
        Ok(Verdict {
            winner: table.get::<Option<Side>>("winner")?.map(|side| side.0),
            level: text("level")?,
            reason: text("reason")?,
        })
    }
}

impl Context<'_> {
    pub fn units_matching(self, filter: &Filter, within: Option<&Area>) -> Result<Vec<UnitId>> {
        self.world.charge_scan()?;
        self.survey_for_script(|position| position.units(filter, within))
    }

    fn changing_field(self, name: &str) -> Result<LuaValue> {
        let state = self.read()?;
        let run = state.clock.phase();
        let facet = if name == "turn" { Facet::Turn } else { Facet::Phase };
        self.world.habits.account_for_look(None, &[facet]);
        match name {
            "turn" => Ok(LuaValue::Integer(state.clock.turn.into())),
            "phase" => run.map(|run| &self.world.phase_names[run.phase]).into_lua(self.lua),
            "side" => self.side_name(run.and_then(|run| run.side)).into_lua(self.lua),
            _ => {
                let known = self.world.api_names.get().into_iter().flatten().map(String::as_str);
                Err(Error::runtime(format!("g has no \"{name}\". {}", suggest(name, known))))
            }
        }
    }

    fn edge(self, table: &EdgeTable, from: HexId, way: usize, to: HexId) -> Result<Option<f64>> {
        self.world.of_the_map(|| self.survey_for_script(|at| at.edge(table, from, way, to)))
    }

    fn direction(self, from: HexId, to: HexId) -> Result<usize> {
        let board = self.board();
        board.direction(from, to).ok_or_else(|| {
            Error::runtime(board.grid().not_touching(board.hex(from), board.hex(to)))
        })
    }

    pub fn change_ground(self, hex: HexId, change: impl FnOnce(&mut Ground)) -> Result<()> {
        let mut state = self.write("change the map")?;
        let mut ground = state.ground(hex).clone();
        change(&mut ground);
        if ground != *state.ground(hex) {
            state.change(Change::Ground(hex, ground));
        }
        Ok(())
    }
}
