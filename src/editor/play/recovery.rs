//! The game's part in the autosave: a copy of the line in play, and going on from one.
//!
//! Invariant: a recovered game counts as unsaved work from the start, so its copy is kept even if
//! it doesn't open.

use egui::Context;

use super::commands::Wish;
use super::umpire::Umpire;
use super::{Play, Seats};
use crate::editor::job::Job;
use crate::game::Game;
use crate::problem::Problem;

impl Play {
    /// If a crash would lose orders of the line in play, a number that changes when they do.
    pub fn at_risk(&self) -> Option<u64> {
        let Some(table) = &self.table else { return self.recovered.as_ref().map(|_| 0) };
        table.line.is_at_risk().then(|| if table.looks_back { 0 } else { table.position() })
    }

    /// The line in play as the text of a save, unless a script fails on the way to its end.
    pub fn copy_of_game(&mut self, ctx: &Context) -> Job<Option<String>> {
        match &mut self.table {
            Some(table) => table.ask("Autosaving the game", |it| it.at_end(Game::to_save).ok()),
            None => {
                let (promise, job) = Job::promised(ctx);
                promise.keep(self.recovered.clone());
                job
            }
        }
    }

    /// Opens such a copy in the next frame.
    pub fn recover(&mut self, save: String) {
        (self.recovered, self.wish) = (Some(save.clone()), Some(Wish::Recover(save)));
    }
}

impl Umpire {
    pub fn recover(save: &str, seats: Seats) -> Result<Umpire, Vec<Problem>> {
        let mut umpire = Umpire::resume(Game::from_save(save, "the recovered game")?, seats)?;
        umpire.line.unsaved = true;
        Ok(umpire)
    }
}
