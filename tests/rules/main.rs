//! The shipped Lua, played through the public `Game` API.
//!
//! Every expected value comes from the written rules. `position` reads the notation, and `table`
//! is the only module that touches the game.

mod battles;
mod charts;
mod deployment;
mod events;
mod mods;
mod position;
mod reinforcements;
mod survey;
// The other rule sets' tests use more of it.
#[allow(dead_code)]
mod table;
mod victory;
mod why;

const NOTATION: position::Notation = position::Notation {
    rules: "blue-and-gray",
    size: [8, 8],
    figure: "strength",
    kinds: &[("a", "artillery"), ("c", "cavalry")],
    fields: &[],
    short: &[("bridge", "creek+bridge"), ("ford", "creek+ford")],
};
