//! `g:roll`, with the modifiers and details that go in the log beside the dice.

use std::rc::Rc;

use mlua::{BorrowedStr, Error, FromLua, Result, Table, Value as LuaValue};

use super::convert::{List, charge, expected, fields, list_at, needed, phrase};
use super::shortcut::caller;
use super::world::{Context, Mode};
use crate::state::{Dice, Happening, Phrase, Working};

impl Context<'_> {
    pub(super) fn roll(self, written: &str, label: &str, extras: Option<Table>) -> Result<i64> {
        let dice: Dice = written.parse().map_err(Error::runtime)?;
        charge(self.lua, 200 + 10 * dice.count as usize)?;
        let modifiers = extras.iter().map(modifiers).next().transpose()?.unwrap_or_default();
        let added: i64 = modifiers.iter().map(|(_, value)| i64::from(*value)).sum();
        if self.world.mode.get() == Mode::Forecast {
            // What follows from a roll must not be remembered.
            self.world.memory.expect_changes(true);
            self.world.note_look();
            return Ok(self.world.forecaster.roll(dice)? + added);
        }
        let (mut details, mut needs, mut seen_by) = (Vec::new(), None, None);
        if let Some(extras) = &extras {
            let [_, lines, needed, sides] =
                fields(self.lua, extras, "a roll", &["modifiers", "details", "needs", "seen_by"])?;
            seen_by = FromLua::from_lua(sides, self.lua)?;
            needs = Option::<BorrowedStr>::from_lua(needed, self.lua)?.map(|text| Rc::from(&*text));
            details = self.details(lines)?;
        }
        let mut state = self.write("roll dice")?;
        let (first, mut bag) = (state.clock.dice_used, self.world.dice.borrow_mut());
        bag.begin_roll(label, first, dice.count);
        state.clock.dice_used += u64::from(dice.count);
        let faces = (first..state.clock.dice_used)
            .map(|nth| bag.face(nth, dice.sides).map_err(Error::runtime));
        let faces: Vec<u32> = faces.collect::<Result<_>>()?;
        let total = dice.bonus + i64::from(faces.iter().sum::<u32>()) + added;
        if !self.world.is_seen.get() {
            return Ok(total);
        }
        let source = caller(self.lua);
        let working = Box::new(Working { modifiers, details, needs, source, cell: None });
        self.world.last_roll.set(Some(state.log().len()));
        let (label, dice) = (label.into(), written.into());
        state.record_for(seen_by, Happening::Roll { label, dice, faces, total, working });
        Ok(total)
    }

    /// A list of details, or a function that gives one. That is called only if they will be seen.
    fn details(self, lines: LuaValue) -> Result<Vec<Phrase>> {
        let lines = match lines {
            LuaValue::Function(_) if !self.world.is_seen.get() => LuaValue::Nil,
            LuaValue::Function(lines) => {
                self.call(Mode::Read, &lines, ()).map_err(|problem| Error::external(*problem))?
            }
            lines => lines,
        };
        self.quick_phrases(&lines).map(Ok).unwrap_or_else(|| {
            let lines = Option::<List<LuaValue>>::from_lua(lines, self.lua)?;
            lines.into_iter().flat_map(|list| list.0).map(|line| self.detail(line)).collect()
        })
    }

    /// Text, or a list of text and what fills its gaps.
    fn detail(self, line: LuaValue) -> Result<Phrase> {
        if !line.is_table() {
            return phrase(self.lua, &line, []);
        }
        let mut items = List::<LuaValue>::from_lua(line, self.lua)?.0.into_iter();
        phrase(self.lua, &items.next().unwrap_or_default(), items)
    }
}

pub(super) fn modifiers(extras: &Table) -> Result<Vec<(Rc<str>, i32)>> {
    let read = |row: LuaValue| {
        let LuaValue::Table(row) = row else {
            return Err(expected("a modifier such as { name = \"fog\", value = -1 }", &row));
        };
        let value = needed::<f64>(&row, "value")?;
        if value != f64::from(value as i32) {
            return Err(Error::runtime(format!(
                "a modifier must be a whole number, not {value}. Round it with math.floor."
            )));
        }
        Ok((Rc::from(&*needed::<BorrowedStr>(&row, "name")?), value as i32))
    };
    list_at(extras, "modifiers")?.into_iter().map(read).collect()
}
