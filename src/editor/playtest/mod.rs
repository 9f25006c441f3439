//! Playtest mode and the balance meter: the computer plays the open scenario many times.
//!
//! Invariant: games are played on a copy of the scenario, on other threads, and go on in any mode.
//! Results stay until the next playtest has some, and say when the scenario has changed since.

mod digest;
mod export;
mod games;
mod inks;
mod map;
mod meter;
mod parts;
mod plot;
mod question;
mod records;
mod results;
mod summary;
mod trial;

use egui::{
    Atom, Button, CentralPanel, Context, Frame, Margin, Panel, ProgressBar, RichText, Sides, Ui,
    UiBuilder, vec2,
};

use super::canvas::Canvas;
use super::command::Mode;
use super::desk::Desk;
use super::dialogs::picker::FilePicker;
use super::play::Play;
use super::{band, problems, theme};
use crate::playtest::{Progress, words};
use crate::problem::Problem;
use meter::Meter;
use question::Form;
use results::Pages;
use trial::{News, Trial};

#[derive(Default)]
pub(super) struct Playtest {
    form: Form,
    /// With the revision that it plays.
    trial: Option<(Trial, u64)>,
    /// Why the last playtest did not start.
    refusal: Vec<Problem>,
    pages: Pages,
    meter: Meter,
    /// Whether the meter is switched on.
    has_meter: bool,
}

/// All the cores, or one less where there are enough to spare one for the window.
fn jobs() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    if cores > 2 { cores - 1 } else { cores }
}

fn share_done(progress: Progress) -> f32 {
    progress.played as f32 / progress.total.max(1) as f32
}

impl Playtest {
    pub fn canvas(&self) -> &Canvas {
        &self.pages.map.canvas
    }

    pub fn canvas_mut(&mut self) -> &mut Canvas {
        &mut self.pages.map.canvas
    }

    pub fn has_dialog(&self) -> bool {
        self.pages.export.is_some()
    }

    /// Takes up what the games' threads have done, in whichever mode.
    pub fn follow(&mut self, ctx: &Context, desk: &Desk, mode: Mode, has_meter: bool) {
        if let Some((news, revision)) =
            self.trial.as_ref().and_then(|it| Some((it.0.news()?, it.1)))
        {
            self.trial.take_if(|_| !matches!(news, News::SoFar(_)));
            match news {
                News::SoFar(results) => self.pages.take(results, None, revision),
                // One that was cancelled at once leaves the last results in place.
                News::Ended(results, _) if results.main().report.games == 0 => {}
                News::Ended(results, rows) => self.pages.take(results, rows, revision),
                News::Refused(problems) => self.refusal = problems,
            }
        }
        self.pages.follow(ctx, mode == Mode::Playtest);
        let is_designing = matches!(mode, Mode::Map | Mode::Forces | Mode::Rules);
        self.has_meter = has_meter;
        self.meter.poll(ctx, desk, has_meter && self.trial.is_none(), is_designing);
    }

    /// Shows the meter or the playtest's progress in a design mode's status bar, or the meter in the
    /// band if that has room. Says whether it was clicked.
    pub fn status(&self, ui: &mut Ui) -> bool {
        let Some((trial, _)) = &self.trial else {
            let room = band::spare_room(ui);
            return match room.filter(|_| self.has_meter) {
                None => self.has_meter && self.meter.show(ui, None),
                Some(spot) => {
                    let mut band = ui.new_child(UiBuilder::new().max_rect(spot));
                    band.set_clip_rect(spot);
                    self.meter.show(&mut band, room)
                }
            };
        };
        let done = (share_done(trial.progress()) * 100.0).floor();
        let text = RichText::new(format!("Playtest {done}% done")).color(theme::of(ui).accent);
        ui.add(Button::new(text).frame_when_inactive(false)).on_hover_text("Show it (F6)").clicked()
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, play: &mut Play, picker: &dyn FilePicker) {
        theme::side_panel(ui, Panel::left("playtest"), 264.0).show(ui, |ui| {
            let foot = Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO });
            Panel::bottom("run")
                .frame(foot)
                .resizable(false)
                .show(ui, |ui| self.controls(ui, desk));
            theme::scrolling(ui, |ui| {
                ui.add_enabled_ui(self.trial.is_none(), |ui| self.form.show(ui, desk, picker));
            });
        });
        if !self.refusal.is_empty() {
            let fill = theme::of(ui).sheet.lerp_to_gamma(theme::of(ui).error, 0.08);
            Panel::top("refusal").frame(theme::panel(ui).fill(fill)).show(ui, |ui| {
                ui.label(theme::title(ui, "No game could be played").color(theme::of(ui).error));
                self.refusal.iter().take(5).for_each(|problem| problems::link(ui, problem));
            });
        }
        if !self.pages.show(ui, desk, play, picker, self.trial.is_some()) {
            let heading =
                if self.trial.is_some() { "Playing the first game…" } else { self.form.title() };
            CentralPanel::default().show(ui, |ui| introduction(ui, heading));
        }
    }

    /// The button that starts the games, under their progress.
    fn controls(&mut self, ui: &mut Ui, desk: &Desk) {
        let lack = self.form.lack(desk);
        match &mut self.trial {
            Some((trial, _)) => progress(ui, trial),
            None => lack.iter().for_each(|lack| theme::note(ui, lack)),
        }
        let (title, colors) = ("Run the playtest", theme::of(ui));
        let text = (Atom::grow(), RichText::new(title).color(colors.sheet), Atom::grow());
        let button =
            Button::new(text).fill(colors.accent).min_size(vec2(ui.available_width(), 30.0));
        if ui.add_enabled(lack.is_none() && self.trial.is_none(), button).clicked() {
            let trial = Trial::start(ui, jobs(), true, self.form.plan(desk));
            (self.trial, self.refusal) = (Some((trial, desk.document.revision())), Vec::new());
            self.pages.expect_more();
            ui.request_repaint();
        }
    }
}

fn progress(ui: &mut Ui, trial: &mut Trial) {
    let progress = trial.progress();
    let bar = ProgressBar::new(share_done(progress)).fill(theme::of(ui).accent);
    ui.add(bar.desired_height(8.0).corner_radius(3)).accessible_name("Progress");
    let count = |ui: &mut Ui| {
        ui.label(match progress.played {
            0 => "Playing the first game…".into(),
            played => {
                format!("{} of {}", words::number(played), words::count(progress.total, "game"))
            }
        })
    };
    let stop = |ui: &mut Ui| {
        let button = ui.add_enabled(!trial.is_cancelled, Button::new("Stop"));
        button.on_hover_text("The games played so far are kept.").clicked()
    };
    if Sides::new().shrink_left().truncate().show(ui, count, stop).1 {
        trial.cancel();
    }
    let left = progress.time_left.map_or("not yet known".into(), parts::duration);
    ui.weak(format!("Time left: {left}"));
}

fn introduction(ui: &mut Ui, heading: &str) {
    ui.vertical_centered(|ui| {
        ui.set_max_width(480.0);
        ui.add_space(ui.available_height() * 0.32);
        ui.heading(heading);
        ui.label(
            "The computer plays both sides many times, on the scenario as it is now, saved or not. \
             You get the win rates with their intervals, a map of the fighting, and games to watch.",
        );
        theme::note(ui, "You can go on working in the other modes meanwhile.");
    });
}
