//! Saved games: JSON that carries its own scenario and scripts.
//!
//! Invariant: a save opens whatever has since happened to the files it was started from. It is
//! replayed from its seed and answers; if that no longer leads to its snapshot, it opens from the
//! snapshot instead.

mod orders;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::history::{Given, History, Order};
use super::{Game, Setup};
use crate::art::{Album, Gallery};
use crate::files::unmarked;
use crate::files::{Folder, Root, read_bytes, text_of, write_atomically};
use crate::problem::Problem;
use crate::scenario::Document;
use crate::state::Snapshot;
use orders::SavedOrder;

const FORMAT: u32 = 1;

/// The size of the largest save that is written or read.
const MAX_BYTES: u64 = 256 << 20;

/// The key by which a save is known, under any file name.
const SIGNATURE: &str = "\"sandtable_save\"";

#[derive(Serialize, Deserialize)]
struct Header {
    /// The format's version.
    sandtable_save: u32,
}

#[derive(Serialize, Deserialize)]
struct Save {
    sandtable_save: u32,
    /// The version of the program that wrote it.
    engine: String,
    setup: Setup,
    /// Who played each side. It has no bearing on the game.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    players: BTreeMap<String, String>,
    /// What the players have written on each sheet.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    notes: BTreeMap<String, String>,
    /// What they have written about each turn.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    diary: BTreeMap<u32, String>,
    /// Who is willing to stop.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    offer: Option<super::ending::Offer>,
    /// Every order given, by value.
    orders: Vec<SavedOrder>,
    undone_rolls: Vec<usize>,
    /// How many of the orders the snapshot comes after. It is taken where the last step began.
    snapshot_after: usize,
    snapshot: Snapshot,
    main_file: String,
    files: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pictures: Album,
}

impl Save {
    fn parse(text: &str, name: &str) -> Result<Save, Vec<Problem>> {
        let text = unmarked(text);
        let header: Header = serde_json::from_str(text).map_err(|error| damaged(name, &error))?;
        if header.sandtable_save > FORMAT {
            let cause = format!(
                "this save has format {}, and this Sandtable reads up to {FORMAT}",
                header.sandtable_save
            );
            return Err(vec![
                Problem::error(name, cause).with_help("Open it with a later Sandtable."),
            ]);
        }
        serde_json::from_str(text).map_err(|error| damaged(name, &error))
    }

    fn take_document(&mut self) -> Result<Document, Vec<Problem>> {
        let held = std::mem::take(&mut self.files);
        let mut document = Document::read(Folder { root: Root::Memory, held }, &self.main_file)?;
        document.pictures = Gallery::of_save(std::mem::take(&mut self.pictures));
        Ok(document)
    }
}

fn damaged(name: &str, cause: &dyn Display) -> Vec<Problem> {
    let problem = Problem::error(name, format!("this is not a whole Sandtable save: {cause}"));
    vec![problem.with_help("Open a file that `play --save` or the editor wrote, unchanged.")]
}

fn read_text(path: &Path) -> std::io::Result<String> {
    text_of(read_bytes(path, MAX_BYTES)?)
}

/// The text of a save, and what to call it.
fn read_save(path: &Path) -> Result<(String, String), Vec<Problem>> {
    let name = path.display().to_string();
    let text = read_text(path)
        .map_err(|error| vec![Problem::error(&name, format!("cannot read the save: {error}"))])?;
    Ok((text, name))
}

/// A save that has been opened.
pub struct Loaded {
    pub game: Game,
    /// Why its orders did not lead to its position, if they didn't. The game then goes on from the
    /// position as saved, and what came before cannot be undone.
    pub mismatch: Option<String>,
    /// Who played each side, if the editor wrote the save: `human`, or a computer's level.
    pub(crate) players: BTreeMap<String, String>,
}

impl Game {
    /// Whether a path is a file that holds a saved game, by its content.
    pub fn is_save(path: &Path) -> bool {
        read_text(path).is_ok_and(|text| {
            let text = unmarked(&text).trim_start();
            text.starts_with('{') && text.contains(SIGNATURE)
        })
    }

    /// Refuses a path at which a save would destroy something that is not a saved game.
    pub(crate) fn check_replaceable(path: &Path) -> Result<(), Problem> {
        let is_free = path.metadata().ok().is_none_or(|old| {
            // Writing to a folder fails with a cause of its own.
            old.is_dir() || (old.is_file() && (old.len() == 0 || Game::is_save(path)))
        });
        if is_free {
            return Ok(());
        }
        Err(Problem::error(path.display().to_string(), "this file is not a saved game")
            .with_help("Choose another name, so that it is not lost."))
    }

    /// Writes the game to a file, whole or not at all. Only a saved game or an empty file is ever
    /// written over.
    pub fn save(&self, path: &Path) -> Result<(), Problem> {
        self.save_with(BTreeMap::new(), path)
    }

    /// [`Game::save`], with who plays each side.
    pub(crate) fn save_with(
        &self,
        players: BTreeMap<String, String>,
        path: &Path,
    ) -> Result<(), Problem> {
        Game::check_replaceable(path)?;
        let text = self.to_save_with(players);
        if text.len() as u64 > MAX_BYTES {
            let cause = format!("the save would be over the limit of {} MiB", MAX_BYTES >> 20);
            let help = "Look for a script that adds to the log or to g.vars without end.";
            return Err(Problem::error(path.display().to_string(), cause).with_help(help));
        }
        write_atomically(path, text.as_bytes())
            .map_err(|error| Problem::unwritable(path, "save the game", error))
    }

    pub fn load(path: &Path) -> Result<Loaded, Vec<Problem>> {
        let (text, name) = read_save(path)?;
        Game::from_save(&text, &name)
    }

    /// The scenario that a saved game carries. No script is run.
    pub fn scenario_of_save(path: &Path) -> Result<Document, Vec<Problem>> {
        let (text, name) = read_save(path)?;
        Save::parse(&text, &name)?.take_document()
    }

    /// The text of a save. Two games in the same position, by the same orders, give the same text.
    pub fn to_save(&self) -> String {
        self.to_save_with(BTreeMap::new())
    }

    /// [`Game::to_save`], with who plays each side.
    pub(crate) fn to_save_with(&self, players: BTreeMap<String, String>) -> String {
        let (snapshot, snapshot_after) = self.snapshot();
        let orders = self.history.orders.iter().map(|given| match &given.order {
            Order::Answer(answer) => self.spell_out(answer),
            Order::Stop => SavedOrder::Stop,
            Order::Concede(side) => SavedOrder::Concede(side.clone()),
        });
        let board = self.scenario().map.scan.as_ref().filter(|scan| scan.is_board);
        let save = Save {
            sandtable_save: FORMAT,
            engine: env!("CARGO_PKG_VERSION").into(),
            setup: self.setup.clone(),
            players,
            notes: self.notes.clone(),
            diary: self.diary.clone(),
            offer: self.history.offer.clone().filter(|_| !self.offers_to_stop().is_empty()),
            orders: orders.collect(),
            undone_rolls: self.history.undone_rolls.clone(),
            snapshot_after,
            snapshot,
            main_file: self.main_file.clone(),
            files: self.files.held.clone(),
            pictures: self.runtime.board().catalog.gallery.album(board.map(|scan| &*scan.file)),
        };
        serde_json::to_string(&save).expect("a save is plain data") + "\n"
    }

    /// The position where the step in progress began, and how many orders came before.
    fn snapshot(&self) -> (Snapshot, usize) {
        let mut state = self.runtime.state().clone();
        let step = self.history.steps.last().filter(|_| self.decision.is_some());
        self.mask.borrow().iter().for_each(|mask| state.rewind(&mask.before));
        step.inspect(|(mark, _)| state.rewind(mark));
        (state.snapshot(), step.map_or(self.history.orders.len(), |(_, before)| *before))
    }

    /// Opens the text of a save. `name` is what to call it in a problem.
    pub fn from_save(text: &str, name: &str) -> Result<Loaded, Vec<Problem>> {
        let damaged = |cause: &dyn Display| damaged(name, cause);
        let mut save = Save::parse(text, name)?;
        let document = save.take_document()?;
        let mut game = Game::compile(&document, &save.setup)?;
        // These orders have all been given and checked before.
        game.watchful = false;
        let replayed = game.replay(&save.orders);
        game.watchful = true;
        let checked = game.runtime.check_hidden_state().and(game.runtime.check_answerable());
        let mismatch =
            replayed.and(checked.map_err(|problem| problem.to_string())).err().or_else(|| {
                let (reached, after) = game.snapshot();
                // A save need not have been pruned.
                let is_same = reached == save.snapshot || reached == save.snapshot.clone().pruned();
                (!is_same || after != save.snapshot_after)
                    .then(|| "its orders lead to another position than the one saved".into())
            });
        if mismatch.is_some() {
            game.open_snapshot(save.snapshot, &save.orders, save.snapshot_after)
                .map_err(|cause| damaged(&cause))?;
        }
        (game.notes, game.diary, game.history.offer) = (save.notes, save.diary, save.offer);
        game.history.undone_rolls = save.undone_rolls;
        game.history.undone_rolls.sort_unstable();
        game.history.undone_rolls.dedup();
        Ok(Loaded { game, mismatch, players: save.players })
    }

    /// Each order is read only when its turn comes, as it may name a unit created in play.
    fn replay(&mut self, orders: &[SavedOrder]) -> Result<(), String> {
        self.restart(self.setup.seed).map_err(|problem| problem.to_string())?;
        orders.iter().zip(1..).try_for_each(|(order, number)| {
            let order = self.read_order(order)?;
            let what = if let Order::Answer(answer) = &order {
                self.describe(answer)
            } else {
                "stop".into()
            };
            self.give(order).map_err(|rejection| {
                format!("order {number} ({what}) no longer works: {rejection}")
            })
        })
    }

    fn open_snapshot(
        &mut self,
        snapshot: Snapshot,
        orders: &[SavedOrder],
        after: usize,
    ) -> Result<(), String> {
        self.go_back_to(&self.origin.clone());
        let (sides, phases) = (self.scenario().sides.len(), self.runtime.phases.len());
        let catalog = &self.runtime.board().catalog;
        if after > orders.len()
            || !self.runtime.state_mut().restore(snapshot, catalog, sides, phases)
        {
            return Err("its position does not fit its scenario".into());
        }
        let (before, since) = orders.split_at(after);
        let before = before.iter().map(|order| self.read_order(order).map(Given::long_ago));
        self.history = History { orders: before.collect::<Result<_, _>>()?, ..History::default() };
        self.play_on(None).map_err(|problem| problem.to_string())?;
        // An order of the last step that no longer works is left for the player to give again.
        for order in since {
            if self.give(self.read_order(order)?).is_err() {
                break;
            }
        }
        Ok(())
    }
}
