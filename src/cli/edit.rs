//! `sandtable edit`.

use std::path::PathBuf;

use super::output::{Failure, Result};

#[derive(clap::Args, Default)]
pub struct Args {
    /// A folder, a YAML file, a pack, a shipped name or a saved game. Without it, the start screen opens
    scenario: Option<PathBuf>,
}

#[cfg(feature = "editor")]
pub fn run(args: Args) -> Result {
    use crate::editor::{self, App};
    use crate::files::Folder;
    use crate::game::Game;

    let app = match args.scenario {
        Some(path) if Game::is_save(&path) => {
            App::from_save(&path).map_err(|problems| Failure::of(&problems, &Folder::default()))?
        }
        Some(path) => App::new(Some(super::input::scenario(&path)?.0)),
        None => App::new(None),
    };
    editor::run(app).map_err(Failure::new)
}

#[cfg(not(feature = "editor"))]
pub fn run(_: Args) -> Result {
    Err(Failure::new(
        "this Sandtable was built without its `editor` feature. Every other command works: \
         see sandtable --help.",
    ))
}
