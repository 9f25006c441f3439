//! What tests and benchmarks need to drive the editor.

use std::sync::mpsc::Receiver;

use egui::Pos2;

use super::App;
use crate::editor::workspace::Workspace;
use crate::editor::{FilePicker, job};
use crate::game::Game;
use crate::hex::Hex;

impl App {
    /// Uses this in place of the system's file chooser.
    pub fn with_picker(self, picker: impl FilePicker + 'static) -> App {
        App { picker: Box::new(picker), ..self }
    }

    /// Runs `work` on the thread of the game in play, if there is one. It must leave the game as
    /// it finds it. The receiver gets the result.
    pub fn ask_game<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Game) -> T + Send + 'static,
    ) -> Option<Receiver<T>> {
        let job = self.workspace.as_ref()?.play.with_game(&egui::Context::default(), work)?;
        Some(job.into_receiver())
    }

    /// Where a hex of the map on show was on the screen in the last frame.
    pub fn hex_center(&self, hex: Hex) -> Option<Pos2> {
        self.workspace.as_ref().map(|workspace| workspace.canvas().hex_center(hex))
    }

    /// Whether work on another thread has yet to show.
    pub fn is_busy(&self, ctx: &egui::Context) -> bool {
        let is_unchecked =
            |Workspace { desk, .. }: &Workspace| !desk.checker.is_current(&desk.document);
        job::any_running(ctx) || self.workspace.as_ref().is_some_and(is_unchecked)
    }
}
