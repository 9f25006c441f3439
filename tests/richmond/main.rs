//! The `on-to-richmond` rules and the Peninsula campaign, played through the public `Game` API.
//!
//! Every expected value comes from the written rules and the printed charts. Most tests play one
//! phase on the Peninsula map, with a few units: `trial` says how.

mod command;
mod computer;
mod counties;
mod depots;
mod events;
mod gunboats;
mod invasion;
mod modding;
mod norfolk;
mod peninsula;
mod records;
mod reinforcements;
mod rows;
mod sequence;
mod siege;
mod supply;
mod transfers;
mod trial;
mod valley;
mod victory;
mod voyages;

// Shared with the `rules` and `gcacw` targets, which use the rest of them.
#[allow(dead_code)]
#[path = "../gcacw/day.rs"]
mod day;
#[allow(dead_code)]
#[path = "../rules/position.rs"]
mod position;
#[allow(dead_code)]
#[path = "../rules/table.rs"]
mod table;

const NOTATION: position::Notation =
    position::Notation { rules: "on-to-richmond", short: &[], ..day::NOTATION };
