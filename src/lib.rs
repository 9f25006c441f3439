//! Sandtable: a scenario designer for hex-and-counter wargames, with rules in Lua.
//!
//! The library opens a scenario, checks it, plays it and playtests it. What these pages show goes on
//! working in later releases. Whatever they hide is for the project's own tests.
//!
//! ```
//! use sandtable::{Batch, Document, Game, Level, Pick, Picking, Player, Setup, Study, check};
//!
//! let document = Document::open("mill-creek".as_ref()).unwrap();
//! assert!(check(&document).problems.is_empty());
//!
//! // The Union takes the first of its options every time, against the computer.
//! let mut game = Game::start(&document, &Setup::with_seed(7)).unwrap();
//! let (mut picking, mut computer) = (Picking::default(), Player::new(Level::Quick, 7, 1));
//! while let Some(decision) = game.decision() {
//!     let pick = match decision.side == "union" {
//!         true => game.picks(&picking).unwrap().remove(0).1,
//!         false => Pick::Complete(computer.choose(&mut game).unwrap()),
//!     };
//!     picking = match pick {
//!         Pick::Partial(further) => further,
//!         Pick::Complete(answer) => game.answer(answer).map(|()| Picking::default()).unwrap(),
//!     };
//! }
//! assert_eq!(game.result().unwrap().scores[0].side, "union");
//! assert_eq!(game.to_json().unwrap()["title"], "Mill Creek");
//!
//! let results = Study::new(document, Batch::new(4, 1)).run(2).unwrap();
//! assert_eq!(results.to_json()["games"], 4);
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

#[doc(hidden)]
pub mod internals;

pub use ai::{Level, Player};
pub use game::{Answer, Checked, Decision, Game, GameResult, Loaded, LogLine, Pick, Picking};
pub use game::{Refusal, Rejection, Score, Setup, check};
pub use playtest::{Batch, Results, Study};
pub use problem::{Problem, Severity};
pub use scenario::Document;
