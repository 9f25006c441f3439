//! The core through its public API, on small rule sets of the tests' own.

mod advice;
mod aids;
mod any_scenario;
mod board;
mod campaign;
mod console;
mod created;
mod decisions;
mod driver;
mod fields;
mod memory;
mod modding;
mod names;
mod paths;
mod players;
mod positions;
mod replay;
mod sandbox;
mod saves;
mod sequence;
mod sheets;
mod shortcuts;
mod tactics;
mod trials;
mod variables;
mod why;
