//! Sandtable: a scenario designer for hex-and-counter wargames, with rules in Lua.
//!
//! The library opens a scenario, checks it, plays it and playtests it. All that these pages show
//! goes on working in later releases.
//!
//! ```
//! use sandtable::{Game, Level, Playtest, Scenario, Setup};
//!
//! let scenario = Scenario::open("mill-creek")?;
//! assert!(scenario.check().is_empty());
//!
//! // The Union takes the first of its options every time, against the computer.
//! let mut game = Game::start(&scenario, &Setup::with_seed(7))?;
//! while let Some(decision) = game.decision() {
//!     if decision.side == "union" {
//!         let options = game.options()?;
//!         game.pick(&options[0])?;
//!     } else {
//!         game.let_computer_decide(Level::Quick)?;
//!     }
//! }
//! println!("{:?}", game.outcome());
//!
//! let results = Playtest::new(4, Setup::with_seed(1)).run(&scenario, 2)?;
//! assert_eq!(results.to_json()["games"], 4);
//! # Ok::<(), sandtable::Error>(())
//! ```

// Much of the core serves the editor alone.
#![cfg_attr(not(feature = "editor"), allow(dead_code, unused_imports))]

// Each module uses only those declared above it, and none holds a rule of any game.
// `docs/architecture.md` gives each one's invariant.

mod hex;

mod words;

mod files;

mod problem;

mod art;

mod catalog;

mod scenario;

mod state;

mod board;

mod script;

mod game;

mod ai;

mod testing;

mod kit;

mod draw;

mod playtest;

mod report;

mod exchange;

#[cfg(feature = "editor")]
mod editor;

mod cli;

mod library;

#[cfg(feature = "internals")]
pub mod internals;

pub use cli::main;
pub use library::{Decision, Error, Game, LogLine, Outcome, Playtest, Problem, Results};
pub use library::{Level, Scenario, Setup};
