//! What filters test most about a unit, in a few bytes, so that a look at every unit is quick.

use super::{UnitState, Value};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Brief {
    pub side: u8,
    pub status: u8,
    /// The [`Brief::flag`] of each field.
    pub flags: u64,
}

impl Brief {
    pub(super) fn of(unit: &UnitState) -> Brief {
        let flags = unit.fields.iter().enumerate().map(|(field, value)| Brief::flag(field, value));
        Brief { side: unit.side as u8, status: unit.status as u8, flags: flags.sum() }
    }

    /// The bit that says that a field has a value. It is 0 for all but booleans in the first fields.
    #[inline]
    pub fn flag(field: usize, value: &Value) -> u64 {
        match value {
            Value::Bool(flag) if field < 32 => 1 << (2 * field + usize::from(*flag)),
            _ => 0,
        }
    }
}
