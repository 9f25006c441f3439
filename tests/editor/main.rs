//! Drives the real editor with pointer and keyboard, with no display.
#![cfg(feature = "editor")]

mod campaign;
mod charts;
mod disk;
mod driver;
mod ending;
mod events;
mod exchange;
mod files;
mod forces;
mod forms;
mod grid;
mod habits;
mod kinds;
mod long_game;
mod lua;
mod map;
mod map_parts;
mod map_scan;
mod map_select;
mod map_shapes;
mod meter;
mod off_map;
mod orders;
mod play;
mod playtest;
mod problems;
mod replay;
mod roster;
mod rules;
mod tactical;
mod timeline;
mod tutorial;
mod variants;
mod view;
mod why;
