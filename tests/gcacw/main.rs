//! The `gcacw` rules, their mods and Gaines's Mill, played through the public `Game` API.
//!
//! Every expected value comes from the written rules and the printed chart. `position` reads the
//! notation, and only `table` and `day` touch the game. Most fights are from 0504 into 0505:
//!
//! ```text
//!        0504
//!   0404      0604
//!        0505
//!   0405      0605
//!        0506
//! ```

mod aids;
mod assaults;
mod attacks;
mod cavalry;
mod checks;
mod crossings;
mod cycle;
mod day;
mod flanks;
mod gaines_mill;
mod leaders;
mod marches;
mod modifiers;
mod mods;
mod movement;
mod orders;
mod recovery;
mod results;
mod retreats;
mod rivers;
mod turn;
mod units;
mod zones;

// Shared with the `rules` target, which uses the rest of them.
#[allow(dead_code)]
#[path = "../rules/position.rs"]
mod position;
#[allow(dead_code)]
#[path = "../rules/table.rs"]
mod table;

use day::NOTATION;
