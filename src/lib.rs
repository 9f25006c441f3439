//! Sandtable: a scenario designer for hex-and-counter wargames, with rules in Lua.
//!
//! Each module uses only those declared above it, and none holds a rule of any game.
//! `docs/architecture.md` gives each module's invariant.

pub mod hex;

pub mod problem;

pub mod files;

mod art;

pub mod catalog;

pub mod scenario;

mod state;

mod board;

mod script;

pub mod game;

pub mod ai;

pub mod testing;

pub mod kit;

pub mod draw;

pub mod playtest;

pub mod report;

pub mod exchange;

#[cfg(feature = "editor")]
pub mod editor;

pub mod cli;
