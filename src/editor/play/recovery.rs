//! The game's part in the autosave: copies of the unsaved lines, and going on from them.
//!
//! Invariant: a recovered game counts as unsaved work from the start, so its copy is kept even if
//! it doesn't open.

use std::time::{Duration, Instant};

use egui::Context;

use super::commands::Wish;
use super::lines::Line;
use super::umpire::Umpire;
use super::{Play, Seats};
use crate::editor::job::Job;
use crate::game::Game;
use crate::problem::Problem;

impl Play {
    /// If a crash would lose orders, numbers that change when those do.
    pub fn at_risk(&self) -> Option<(u64, usize)> {
        let Some(table) = &self.table else { return self.recovered.as_ref().map(|_| (0, 0)) };
        let count = table.others.iter().chain([&table.line]).filter(|it| it.is_at_risk()).count();
        (count > 0).then(|| (table.edition, count))
    }

    /// Each line at risk as the text of a save, and how long the game was held up for that. There
    /// is nothing if a script fails on the way to a line's end.
    pub fn copy_of_game(&mut self, ctx: &Context) -> Job<Option<(Vec<String>, Duration)>> {
        match &mut self.table {
            Some(table) => table.ask("Autosaving the game", |umpire| {
                let began = Instant::now();
                umpire.lines_at_risk().map(|saves| (saves, began.elapsed()))
            }),
            None => {
                let (promise, job) = Job::promised(ctx);
                promise.keep(self.recovered.clone().map(|saves| (saves, Duration::ZERO)));
                job
            }
        }
    }

    /// Opens such a copy in the next frame.
    pub fn recover(&mut self, saves: Vec<String>) {
        if !saves.is_empty() {
            (self.recovered, self.wish) = (Some(saves.clone()), Some(Wish::Recover(saves)));
        }
    }
}

impl Umpire {
    /// The line in play comes last.
    fn lines_at_risk(&mut self) -> Option<Vec<String>> {
        let others = self.others.iter().filter(|line| line.is_at_risk());
        let mut saves: Vec<_> = others.map(|line| self.saves[&line.number].clone()).collect();
        if self.line.is_at_risk() {
            saves.push(self.whole_line().ok()?.into());
        }
        Some(saves)
    }

    pub fn recover(mut saves: Vec<String>, seats: Seats) -> Result<Umpire, Vec<Problem>> {
        let open = |save: &str| Game::from_save(save, "the recovered game");
        let mut umpire = Umpire::resume(open(&saves.pop().unwrap_or_default())?, seats)?;
        (umpire.line.number, umpire.line.unsaved) = (saves.len() + 1, true);
        // A game that is over is copied only for its notes.
        umpire.line.has_new_notes = umpire.is_over();
        for (save, number) in saves.into_iter().zip(1..) {
            let line = Line { number, unsaved: true, ..Line::default() };
            umpire.keep(line.ending_at(&open(&save)?.game), save);
        }
        Ok(umpire)
    }
}
