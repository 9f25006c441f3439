//! Rules mode: the scenario's settings beside its own Lua script.

pub(super) mod code;
mod highlight;
pub(super) mod script;
pub(super) mod settings;
