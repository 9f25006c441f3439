//! `sandtable edit`.

use std::path::PathBuf;

use super::input;
use super::output::{Failure, Result};
use crate::scenario::Document;

#[derive(clap::Args, Default)]
pub struct Args {
    /// A folder, a YAML file or a shipped name. Without it, the start screen opens
    scenario: Option<PathBuf>,
}

pub fn run(args: Args) -> Result {
    let opened = args.scenario.as_deref().map(input::scenario).transpose()?;
    open_window(opened.map(|(document, _)| document))
}

#[cfg(feature = "editor")]
fn open_window(document: Option<Document>) -> Result {
    crate::editor::run(document).map_err(Failure::new)
}

#[cfg(not(feature = "editor"))]
fn open_window(_: Option<Document>) -> Result {
    Err(Failure::new(
        "this Sandtable was built without its `editor` feature. These commands need no display: \
         check, show, explain, play, replay, render, playtest and new.",
    ))
}
