//! The shortcuts that change the game. Each gives up first, or not at all.

use super::answers::Answer;
use super::raw::{Call, Reply};
use super::slot::{Seen, Slot};
use crate::catalog::PropertyType;
use crate::script::world::Mode;
use crate::state::{Change, Happening, Phrase, State, UnitStatus, Value};

impl Call<'_> {
    fn change<T>(self, change: impl FnOnce(&mut State) -> T) -> Option<T> {
        let done = change(&mut *self.world.write("change the game").ok()?);
        // None of these changes the map or takes a unit away, and only that could make this fail.
        self.world.refresh().ok();
        Some(done)
    }
}

/// A line that nobody will see is only checked.
pub(super) fn log(call: Call) -> Answer {
    let kept = &call.world.kept;
    call.on_game().and(call.arg::<2>().text())?;
    if !call.world.is_seen.get() {
        let items = |list: Slot| list.each(|_, item| kept.is_plain(item).then_some(()));
        call.after::<1>().all(|arg| kept.is_plain(arg) || items(arg).is_some()).then_some(())?;
        call.world.budget.charge(200.0).ok()?;
        return (call.world.mode.get() == Mode::Act).then_some(Reply::Nil);
    }
    let Value::Text(text) = kept.plain(call.arg::<2>())? else { return None };
    let args: Vec<Value> =
        call.after::<2>().map(|arg| kept.argument(arg)).collect::<Option<_>>()?;
    let phrase = Phrase { text, args };
    call.world.budget.charge(200.0 + phrase.bytes() as f64 / 4.0).ok()?;
    call.change(|state| state.record(Happening::Note(phrase))).and(Some(Reply::Nil))
}

/// Its arguments are `g`, the unit and the hex.
pub(super) fn put(call: Call) -> Answer {
    let unit = call.on_game().and(call.world.kept.unit(call.arg::<2>().address()))?;
    let (hex, from) = (call.hex(call.arg::<3>())?, call.world.state.borrow().unit(unit).at);
    let from = from.map(|from| from.index());
    from.is_none_or(|from| call.world.hexes.borrow()[from].is_some()).then_some(())?;
    call.change(|state| state.place(unit, Some(hex), UnitStatus::OnMap))?;
    Some(Reply::ArgsAndHex(from))
}

pub(super) fn variable(call: Call) -> Answer {
    let ((table, key), value) = (call.entry()?, call.world.kept.plain(call.arg::<3>())?);
    call.change(|state| state.change(Change::Entry(table, key, value))).and(Some(Reply::Nil))
}

/// Sets a unit's field that is true or false.
pub(super) fn flag(call: Call) -> Answer {
    let Seen::Bool(flag) = call.arg::<3>().see() else { return None };
    let (unit, name) = (call.world.kept.unit(call.arg::<1>().address())?, call.arg::<2>().text()?);
    let fields = &call.world.board.catalog.fields;
    let field = fields.iter().position(|field| field.name.as_bytes() == name)?;
    (fields[field].kind == PropertyType::Boolean).then_some(())?;
    call.change(|state| state.change(Change::Field(unit, field, Value::Bool(flag))))?;
    Some(Reply::Nil)
}
