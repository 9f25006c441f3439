//! The methods of `g` for tracks, markers, owners and dates.

use mlua::{BorrowedStr, Error, FromLua, Lua, Result, Table, Value as LuaValue};

use super::api::Methods;
use super::convert::{Side, charge, expected};
use super::world::Context;
use crate::state::{Change, ChitChange, HexId};

pub(super) fn add_methods(g: &Methods) -> Result<()> {
    g.add("track", |c, name: BorrowedStr| {
        let track = c.board().find_track(&name).map_err(Error::runtime)?;
        Ok(c.read()?.chits().tracks[track])
    })?;
    g.add("set_track", |c, (name, value): (BorrowedStr, Whole)| {
        let index = c.board().find_track(&name).map_err(Error::runtime)?;
        let track = &c.board().catalog.tracks[index];
        c.change_chits("change a track", ChitChange::Track(index, track.held(value.0)))
    })?;
    g.add("marker", |c, (hex, name): (HexId, BorrowedStr)| {
        let kind = c.board().find_marker(&name).map_err(Error::runtime)?;
        Ok(match c.read()?.chits().markers[kind].get(&hex) {
            None => LuaValue::Nil,
            Some(number) => number.map_or(LuaValue::Boolean(true), LuaValue::Integer),
        })
    })?;
    g.add("marked", |c, name: BorrowedStr| {
        let kind = c.board().find_marker(&name).map_err(Error::runtime)?;
        let hexes: Vec<HexId> = c.read()?.chits().markers[kind].keys().copied().collect();
        Ok(hexes)
    })?;
    g.add("set_marker", |c, (hex, name, mut rest): (HexId, BorrowedStr, mlua::MultiValue)| {
        let kind = c.board().find_marker(&name).map_err(Error::runtime)?;
        let lacking = "a marker needs a value. Add true or a number to put it there, or false to take it away.";
        let value = rest.pop_front().ok_or_else(|| Error::runtime(lacking))?;
        let marker = match value {
            LuaValue::Nil | LuaValue::Boolean(false) => None,
            LuaValue::Boolean(true) => Some(None),
            _ => {
                let number = Whole::from_lua(value.clone(), c.lua)
                    .map_err(|_| expected("true, false or a whole number", &value))?;
                Some(Some(number.0))
            }
        };
        c.change_chits("change a marker", ChitChange::Marker(kind, hex, marker))
    })?;
    g.add("owner", |c, name: BorrowedStr| {
        let side = c.read()?.chits().owners.get(&*name).copied();
        if side.is_none() {
            c.board().check_ownable(&name).map_err(Error::runtime)?;
        }
        Ok(c.side_name(side).cloned())
    })?;
    g.add("set_owner", |c, (name, side): (BorrowedStr, Option<Side>)| {
        c.board().check_ownable(&name).map_err(Error::runtime)?;
        let change = ChitChange::Owner((*name).into(), side.map(|side| side.0));
        c.change_chits("change an owner", change)
    })?;
    g.add("owned", |c, side: Option<Side>| {
        let state = c.read()?;
        let owners = &state.chits().owners;
        charge(c.lua, 10 * owners.len())?;
        let own = owners.iter().filter(|(_, owner)| side.is_none_or(|side| side.0 == **owner));
        c.lua.create_sequence_from(own.map(|(name, _)| &**name))
    })?;
    g.add("date", |c, turn: Option<Whole>| c.date(turn))
}

/// A whole number, which may be written `2.0`.
struct Whole(i64);

impl FromLua for Whole {
    fn from_lua(value: LuaValue, _: &Lua) -> Result<Self> {
        match value {
            LuaValue::Integer(n) => Ok(Whole(n)),
            LuaValue::Number(n) if n == (n as i64) as f64 => Ok(Whole(n as i64)),
            _ => Err(expected("a whole number", &value)),
        }
    }
}

impl Context<'_> {
    fn change_chits(self, deed: &str, change: ChitChange) -> Result<()> {
        self.write(deed).map(|mut state| state.change(Change::Chit(change)))
    }

    fn date(self, turn: Option<Whole>) -> Result<Option<Table>> {
        let Some(calendar) = &self.board().scenario.calendar else { return Ok(None) };
        let turn = match turn {
            Some(turn) => turn.0,
            None => self.read()?.clock.turn.into(),
        };
        let date = calendar.date(turn).ok_or_else(|| {
            Error::runtime(format!("turn {turn} has no date: the calendar ends in the year 9999"))
        })?;
        charge(self.lua, 300)?;
        let table = self.lua.create_table_with_capacity(0, 8)?;
        table.raw_set("year", date.year)?;
        table.raw_set("month", date.month)?;
        table.raw_set("day", date.day)?;
        table.raw_set("hour", date.hour)?;
        table.raw_set("minute", date.minute)?;
        table.raw_set("weekday", date.weekday)?;
        table.raw_set("month_name", date.month_name)?;
        table.raw_set("text", date.text)?;
        Ok(Some(table))
    }
}
