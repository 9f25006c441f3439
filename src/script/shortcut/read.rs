//! Reads what rules hand to the core, where it is written the usual way. `None` leaves it to the
//! ordinary reader, which can say what is wrong.

use mlua::{Lua, Value as LuaValue};

use super::kept::Kept;
use super::slot::{Seen, Slot, inspect};
use crate::hex::Hex;
use crate::script::world::Context;
use crate::script::{Proposal, Stake};
use crate::state::{Attack, Move, Phrase, UnitId, Value};

fn list<T>(table: Slot, read: impl Fn(Slot) -> Option<T>) -> Option<Vec<T>> {
    let mut items = Vec::new();
    table.each(|key, item| {
        matches!(key.see(), Seen::Int(n) if n == items.len() as i64 + 1).then_some(())?;
        read(item).map(|item| items.push(item))
    })?;
    Some(items)
}

/// The items of a list.
pub fn items(lua: &Lua, value: &LuaValue) -> Option<Vec<LuaValue>> {
    inspect(lua, value, |table, taker| list(table, |item| taker.take(item)))
}

/// What a table has under each of its keys, if all of them are among those `known`.
pub fn values<const N: usize>(
    lua: &Lua,
    value: &LuaValue,
    known: &[&str; N],
) -> Option<[LuaValue; N]> {
    let mut values = [const { LuaValue::Nil }; N];
    inspect(lua, value, |table, taker| {
        table.each(|key, item| {
            let key = key.text()?;
            values[known.iter().position(|name| name.as_bytes() == key)?] = taker.take(item)?;
            Some(())
        })
    })?;
    Some(values)
}

impl Kept {
    /// What fills a gap in a phrase.
    pub(super) fn argument(&self, value: Slot) -> Option<Value> {
        let items = || Some(Value::List(list(value, |item| self.plain(item))?.into()));
        self.plain(value).or_else(items)
    }
}

impl Context<'_> {
    /// A list of lines, each of which is text, or a list of text and what fills its gaps.
    pub fn quick_phrases(self, value: &LuaValue) -> Option<Vec<Phrase>> {
        let kept = &self.world.kept;
        let phrase = |line: Slot| {
            let whole = || Some(vec![kept.plain(line)?]);
            let mut args = list(line, |item| kept.argument(item)).or_else(whole)?;
            self.world.budget.charge(10.0 * args.len() as f64).ok()?;
            match (!args.is_empty()).then(|| args.remove(0))? {
                Value::Text(text) => Some(Phrase { text, args }),
                _ => None,
            }
        };
        inspect(self.lua, value, |table, _| list(table, phrase))
    }

    fn units_in(self, table: Slot) -> Option<Vec<UnitId>> {
        self.world.budget.charge(50.0).ok()?;
        list(table, |unit| self.world.kept.unit(unit.address()))
    }

    fn hexes_in(self, table: Slot) -> Option<Vec<Hex>> {
        list(table, |hex| Some(self.board().hex(self.world.kept.hex(hex.address())?)))
    }

    pub fn quick_units(self, value: &LuaValue) -> Option<Vec<UnitId>> {
        let units = inspect(self.lua, value, |table, _| self.units_in(table))?;
        self.world.budget.charge(10.0 * units.len() as f64).ok().map(|()| units)
    }

    /// A table with just a `unit` and a `path`.
    pub fn quick_move(self, value: &LuaValue) -> Option<Move> {
        inspect(self.lua, value, |table, _| {
            let (mut unit, mut path) = (None, None);
            table.each(|key, item| {
                match key.text()? {
                    b"unit" => unit = Some(self.world.kept.unit(item.address())?),
                    b"path" => path = Some(self.hexes_in(item)?),
                    _ => return None,
                }
                Some(())
            })?;
            Some(Move::new(unit?, path?))
        })
    }

    /// A list of proposals that have no type.
    pub fn quick_proposals(self, value: &LuaValue) -> Option<Vec<Proposal>> {
        let proposal = |table: Slot| {
            let (mut units, mut hexes, mut optional) = (None, None, Vec::new());
            table.each(|key, item| {
                match key.text()? {
                    b"units" => units = Some(self.units_in(item)?),
                    b"hexes" => hexes = Some(self.hexes_in(item)?),
                    b"optional" => optional = self.units_in(item)?,
                    _ => return None,
                }
                Some(())
            })?;
            Some(Proposal { attack: Attack::new(units?, hexes?, None), optional })
        };
        inspect(self.lua, value, |table, _| list(table, proposal))
    }

    /// A list of objectives whose points are whole.
    pub fn quick_stakes(self, value: &LuaValue) -> Option<Vec<Stake>> {
        let sides = &self.board().scenario.sides;
        let side = |name: &[u8]| sides.iter().position(|side| side.as_bytes() == name);
        let stake = |table: Slot| {
            let (mut hex, mut points, mut held_by) = (None, None, None);
            table.each(|key, item| {
                match (key.text()?, item.see()) {
                    (b"hex", _) => hex = Some(self.world.kept.hex(item.address())?),
                    (b"points", Seen::Int(n)) => points = Some(n as f64),
                    (b"held_by", Seen::Text(name)) => held_by = Some(side(name)?),
                    _ => return None,
                }
                Some(())
            })?;
            Some(Stake { hex: hex?, points: points?, held_by })
        };
        inspect(self.lua, value, |table, _| list(table, stake))
    }

    /// Bytes that only a table with equal contents gives, leaving aside some of its keys.
    pub fn quick_key(self, value: &LuaValue, aside: &[&str]) -> Option<Vec<u8>> {
        const LONGEST: usize = 4096;
        inspect(self.lua, value, |table, _| {
            let mut bytes = Vec::with_capacity(64);
            table.each(|key, item| {
                let name = key.text()?;
                if aside.iter().any(|word| word.as_bytes() == name) {
                    return Some(());
                }
                self.world.kept.spell(key, &mut bytes, LONGEST)?;
                self.world.kept.spell(item, &mut bytes, LONGEST)
            })?;
            (!bytes.is_empty()).then_some(bytes)
        })
    }
}
