//! Sends the designer to a spot, from whichever panel points at it.

use egui::{Context, Id};

use crate::hex::Hex;

/// Somewhere in the editor, in whichever mode shows it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Jump {
    /// A Lua file, shipped or the scenario's own, and a line of it.
    Script(String, Option<u32>),
    /// Adds this Lua at the end of the scenario's script, starting one if need be, and shows it.
    AddLua(String),
    Hex(Hex),
    /// The unit with this id.
    Unit(String),
    /// The event at this index.
    Event(usize),
    /// The objective at this index.
    Objective(usize),
}

impl Jump {
    /// Goes there at the end of this frame.
    pub fn go(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::unique("jump"), Some(self)));
        ctx.request_repaint();
    }

    pub fn take(ctx: &Context) -> Option<Jump> {
        ctx.data_mut(|data| data.remove_temp::<Option<Jump>>(Id::unique("jump"))).flatten()
    }
}
