//! The editor: the only module that names egui.
//!
//! Invariant: every change to a scenario is an edit of its [`crate::scenario::Document`], so it can be undone and
//! counts as unsaved work, and no work is dropped without asking. While nothing happens, no
//! frame is drawn.

mod app;
mod autosave;
mod band;
mod canvas;
mod charts;
mod checker;
mod command;
mod desk;
mod dialogs;
mod disk;
mod forces;
mod form;
mod job;
mod jump;
mod launcher;
mod map;
mod notice;
mod palette;
mod play;
mod playtest;
mod pointer;
mod preferences;
mod problems;
mod rules;
mod scale;
mod start;
mod status;
mod survey;
mod theme;
mod tool;
mod watch;
mod workspace;

pub use app::App;
#[cfg(feature = "internals")]
pub use dialogs::picker::FilePicker;

/// Opens the window on an editor, and returns when it closes.
/// The error says why there could be no window, and what works without one.
pub fn run(app: App) -> Result<(), String> {
    let app = app.with_meter();
    let app = match dirs::data_local_dir() {
        Some(data) => app.with_home(&data.join("sandtable")),
        None => app,
    };
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("sandtable")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([960.0, 560.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Sandtable", options, Box::new(|_| Ok(Box::new(app)))).map_err(|error| {
        let cause = match error {
            // Its own text names source files of the window library.
            eframe::Error::WinitEventLoop(_) => "there is no display".into(),
            _ => error.to_string(),
        };
        format!(
            "the editor can't open a window: {cause}. These commands need no display: \
             check, show, explain, play, replay, render, playtest and new."
        )
    })
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
