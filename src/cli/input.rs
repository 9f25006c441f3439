//! What several commands are given: scenarios, saves and computer players.

use std::path::Path;
use std::str::FromStr;

use super::output::{Failure, Result, note};
use crate::ai::Level;
use crate::files::Folder;
use crate::game::{Game, Loaded, Setup};
use crate::problem::Problem;
use crate::scenario::{Document, Scenario};

/// A scenario or why it doesn't open, with the folder that its problems speak of.
pub fn try_open(source: &Path) -> (Folder, std::result::Result<Document, Vec<Problem>>) {
    let located = if Game::is_save(source) {
        Err(Problem::error(source.to_string_lossy(), "this is a saved game, not a scenario")
            .with_help("Give it to show, sheet, explain, play, replay or render."))
    } else {
        Document::locate(source)
    };
    match located {
        Ok((folder, main)) => (folder.clone(), Document::read(folder, &main)),
        Err(problem) => (Folder::default(), Err(vec![problem])),
    }
}

pub fn scenario(source: &Path) -> Result<(Document, Folder)> {
    match try_open(source) {
        (folder, Ok(document)) => Ok((document, folder)),
        (folder, Err(problems)) => Err(Failure::of(&problems, &folder)),
    }
}

/// Whether a path is a scenario's folder, a shipped name or a file that opens as a scenario.
pub fn is_scenario(source: &Path) -> bool {
    if source.is_file() { try_open(source).1.is_ok() } else { Document::locate(source).is_ok() }
}

pub fn save(path: &Path) -> Result<Loaded> {
    Game::load(path).map_err(|problems| Failure::of(&problems, &Folder::default()))
}

/// The game in a save, with a warning if it doesn't replay.
pub fn saved_game(path: &Path) -> Result<Game> {
    let Loaded { game, mismatch, .. } = save(path)?;
    if let Some(cause) = mismatch {
        let (path, cause) = (path.display(), cause.trim_end_matches('.'));
        note(format!("warning: {path} does not replay: {cause}. Its position is used as saved."));
    }
    Ok(game)
}

/// A GAME to look at: a save, or a scenario at its set-up.
pub fn position(source: &Path) -> Result<Game> {
    if Game::is_save(source) {
        return saved_game(source);
    }
    let (document, folder) = scenario(source)?;
    let game = Game::at_set_up(&document, &Setup::default())
        .map_err(|problems| Failure::of(&problems, &folder))?;
    tell_stray_keys(&document, &game);
    Ok(game)
}

/// Warns of misspelt keys, which make a game other than the one that was meant.
pub fn tell_stray_keys(document: &Document, game: &Game) {
    let mut problems = document.problems(Some(game.catalog()));
    problems.retain(|problem| problem.is_stray_key);
    if !problems.is_empty() {
        note(Failure::of(&problems, game.files()));
    }
}

/// One `--ai SIDE=LEVEL`.
#[derive(Clone)]
pub struct Seat {
    side: String,
    level: Level,
}

impl FromStr for Seat {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Seat, String> {
        let (side, level) = match text.rsplit_once('=') {
            Some((side, level)) => (side.trim(), level.parse()?),
            None => (text.trim(), Level::default()),
        };
        if side.is_empty() {
            return Err("name a side, as in SIDE=LEVEL".into());
        }
        Ok(Seat { side: side.into(), level })
    }
}

/// The level given for each side, in order of play. A later seat replaces an earlier one.
pub fn levels(scenario: &Scenario, seats: &[Seat]) -> Result<Vec<Option<Level>>> {
    let sides = &scenario.sides;
    let mut levels = vec![None; sides.len()];
    for seat in seats {
        if !sides.contains(&seat.side) && seat.side.parse::<Level>().is_ok() {
            let (level, side) = (&seat.side, &sides[0]);
            let cause = format!("\"{level}\" is a level, not a side. Write --ai {side}={level}.");
            return Err(Failure::new(cause));
        }
        levels[scenario.find_side(&seat.side).map_err(Failure::new)?] = Some(seat.level);
    }
    Ok(levels)
}

/// The seed given, or else a random one, which is told.
pub fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| {
        let seed = rand::random::<u32>();
        super::output::note(format!("Seed: {seed}"));
        seed.into()
    })
}
