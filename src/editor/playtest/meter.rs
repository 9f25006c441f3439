//! The balance meter: a small playtest that starts again after each edit.
//!
//! Invariant: it has at most one thread, whose games are given up at the first sign of an edit, and
//! it starts none while a button is down. It always plays the same seeds, so that what moves it is
//! the edit and not the dice.

use egui::{
    Align2, Color32, Context, FontId, Id, Painter, Rect, RichText, Role, Sense, Ui, WidgetInfo,
    pos2, vec2,
};

use super::inks::Inks;
use super::trial::{News, Trial};
use crate::editor::desk::Desk;
use crate::editor::theme;
use crate::playtest::{Batch, Estimate, Results, Run, Study, words};
use crate::problem::Problem;

/// It stops when the win rates are known this closely, which takes 400 games at the most.
const PRECISION: f64 = 0.05;
const MOST_GAMES: u64 = 400;
/// The seconds after which it stops all the same.
const PATIENCE: f64 = 180.0;
/// It gives up if this many games have failed, and none has finished.
const HOPELESS: u64 = 5;
/// The fewest games that are worth comparing the next edit with.
const FEWEST: u64 = 30;

#[derive(Default)]
pub struct Meter {
    /// It is kept until its thread has ended, even once it is of an earlier revision.
    trial: Option<Trial>,
    /// The revision that is being measured, or has been.
    revision: Option<u64>,
    began: f64,
    results: Option<Results>,
    /// Why no game can be played.
    obstacle: Option<Problem>,
    is_out_of_time: bool,
    /// The first side, and its win rate before the last edits.
    before: Option<(String, Estimate)>,
}

impl Meter {
    /// Follows the edits. It plays only while it `may_play`, and starts only if it `may_start` too.
    pub fn poll(&mut self, ctx: &Context, desk: &Desk, may_play: bool, may_start: bool) {
        let is_playing = self.trial.as_ref().is_some_and(|trial| !trial.is_cancelled);
        let is_edited = self.revision.is_some_and(|old| old != desk.document.revision());
        if is_edited || is_playing && !may_play {
            let run = self.results.as_ref().map(Results::main);
            let telling = run.filter(|run| is_edited && run.report.finished() >= FEWEST);
            let rate = |run: &Run| Some((run.subject.sides[0].clone(), run.report.win_rate(0)?));
            let before = telling.and_then(rate).or(self.before.take());
            self.trial.iter_mut().for_each(Trial::cancel);
            *self = Meter { trial: self.trial.take(), before, ..Meter::default() };
        }
        let now = ctx.input(|input| input.time);
        if let Some(news) = self.trial.as_ref().and_then(Trial::news) {
            self.trial.take_if(|_| !matches!(news, News::SoFar(_)));
            match news {
                _ if self.revision.is_none() => {}
                News::SoFar(results) | News::Ended(results, _) => self.results = Some(results),
                News::Refused(problems) => self.obstacle = problems.into_iter().next(),
            }
        }
        let is_hopeless =
            self.run().is_some_and(|it| it.report.errors >= HOPELESS && it.report.finished() == 0);
        match &mut self.trial {
            Some(trial) if trial.is_cancelled => {}
            Some(trial) if is_hopeless || now >= self.began + PATIENCE => {
                self.is_out_of_time = !is_hopeless;
                trial.cancel();
            }
            Some(_) => ctx.request_repaint_after_secs((self.began + PATIENCE - now) as f32),
            None if may_play && may_start && self.revision.is_none() => self.start(ctx, desk, now),
            None => {}
        }
    }

    /// Starts once the edits have paused, which the check of the scenario waits for too.
    fn start(&mut self, ctx: &Context, desk: &Desk, now: f64) {
        if !desk.checker.is_current(&desk.document) || ctx.input(|input| input.pointer.any_down()) {
            return;
        }
        (self.revision, self.began) = (Some(desk.document.revision()), now);
        self.obstacle = desk.checker.problems.first().filter(|it| it.is_error()).cloned();
        if self.obstacle.is_none() {
            let mut study = Study::new(desk.document.clone(), Batch::new(MOST_GAMES, 1));
            study.until = Some(PRECISION);
            self.trial = Some(Trial::start(ctx, 1, false, move || Ok(study)));
        }
    }

    fn run(&self) -> Option<&Run> {
        self.results.as_ref().map(Results::main)
    }

    /// What the meter says, in a few words.
    fn reading(&self, colors: theme::Colors) -> (String, Color32) {
        let leader = self.run().and_then(|run| {
            let (side, _) =
                run.report.wins.iter().enumerate().rev().max_by_key(|(_, won)| **won)?;
            Some((&run.subject.sides[side], run.report.win_rate(side)?, run.report.errors))
        });
        match (leader, self.run()) {
            _ if self.obstacle.is_some() => ("Can't be played".into(), colors.faded_ink),
            (Some((_, rate, 0)), _) if rate.estimate == 0.0 => {
                ("Every game is drawn".into(), colors.faded_ink)
            }
            (Some((side, rate, errors)), _) => {
                let (share, within) =
                    (words::percent(rate.estimate), (rate.precision() * 100.0).round());
                let color = if self.trial.is_some() { colors.faded_ink } else { colors.ink };
                match errors {
                    0 => (format!("{side:.12} wins {share} ±{within}"), color),
                    _ => (format!("⚠ {side:.12} wins {share} ±{within}"), colors.warning),
                }
            }
            (None, Some(run)) if run.report.errors > 0 => ("Games fail".into(), colors.error),
            _ if self.is_out_of_time => ("Games too slow".into(), colors.faded_ink),
            _ => ("Measuring balance…".into(), colors.faded_ink),
        }
    }

    /// Shows the meter on one line, or on two in a spot of the band. Says whether it was clicked.
    pub fn show(&self, ui: &mut Ui, on_band: Option<Rect>) -> bool {
        let colors = if on_band.is_some() { theme::band_colors(ui) } else { theme::of(ui) };
        let ((text, color), font) = (self.reading(colors), FontId::proportional(12.5));
        let rect = on_band.unwrap_or_else(|| ui.allocate_space(vec2(228.0, 22.0)).1);
        let response = ui.interact(rect, Id::unique("balance meter"), Sense::click());
        let name = format!("Balance: {text}");
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        let (painter, inner) = (ui.painter_at(rect), rect.shrink2(vec2(6.0, 0.0)));
        if response.hovered() || response.has_focus() {
            painter.rect_filled(rect, 3, colors.paper);
        }
        let (bar, at) = match on_band {
            Some(_) => (
                Rect::from_min_size(
                    inner.left_bottom() - vec2(0.0, 13.0),
                    vec2(inner.width(), 7.0),
                ),
                inner.left_top() + vec2(0.0, 9.0),
            ),
            None => (
                Rect::from_min_size(inner.left_center() - vec2(0.0, 4.0), vec2(72.0, 8.0)),
                inner.left_center() + vec2(78.0, 0.0),
            ),
        };
        self.paint(&painter, bar, colors);
        let width = painter.layout_no_wrap(text.clone(), font.clone(), color).size().x;
        let text = if at.x + width > rect.right() { text.replace(" wins ", " ") } else { text };
        painter.text(at, Align2::LEFT_CENTER, text, font, color);
        response.on_hover_ui(|ui| self.explain(ui)).clicked()
    }

    /// Each outcome's share of the bar, with the interval of the first side's beneath it.
    fn paint(&self, painter: &Painter, bar: Rect, colors: theme::Colors) {
        let x = |share: f64| bar.left() + bar.width() * share as f32;
        painter.rect_filled(bar, 1, colors.rule);
        if let Some((run, first)) = self.run().and_then(|run| Some((run, run.report.win_rate(0)?)))
        {
            let (inks, mut sum) = (Inks::of(painter.ctx(), run), 0.0);
            for side in run.outcomes() {
                let games = side.map_or(run.report.draws, |side| run.report.wins[side]);
                let left = x(sum);
                sum += games as f64 / run.report.finished() as f64;
                painter.rect_filled(bar.with_min_x(left).with_max_x(x(sum)), 0, inks.side(side));
            }
            painter.hline(x(first.low)..=x(first.high), bar.bottom() + 3.0, (2.0, colors.ink));
        }
        painter.vline(x(0.5), bar.y_range(), (1.0, theme::LIGHT.sheet));
        if let Some((_, before)) = &self.before {
            let tip = pos2(x(before.estimate), bar.top() + 1.0);
            let corners = vec![tip + vec2(-3.5, -4.0), tip + vec2(3.5, -4.0), tip];
            painter.add(egui::Shape::convex_polygon(corners, colors.ink, egui::Stroke::NONE));
        }
    }

    fn explain(&self, ui: &mut Ui) {
        ui.set_width(300.0);
        ui.spacing_mut().interact_size.y = 16.0;
        ui.label(theme::title(ui, "Balance meter"));
        if let Some(problem) = &self.obstacle {
            crate::editor::problems::line(ui, problem);
        }
        if let Some(run) = self.run().filter(|run| run.report.games > 0) {
            let (report, inks) = (&run.report, Inks::of(ui, run));
            for side in run.outcomes() {
                let games = side.map_or(report.draws, |side| report.wins[side]);
                let Some(rate) = report.rate(games) else { continue };
                let text = format!("{} {}", run.outcome_title(side), words::rate(rate));
                ui.horizontal(|ui| super::parts::keyed(ui, inks.side(side), &text));
            }
            let so_far = if self.trial.is_some() { " so far" } else { "" };
            let games = words::count(report.finished(), "game");
            ui.label(format!("{games}{so_far}, with {}.", run.who_played()));
            if let Some((seed, problem)) = report.failures.first_key_value() {
                let failed = words::count(report.errors, "game");
                let text = format!("{failed} did not finish. The first has seed {seed}:");
                ui.label(RichText::new(text).color(theme::of(ui).warning));
                crate::editor::problems::line(ui, problem);
            }
        }
        if self.is_out_of_time {
            ui.label(
                "It has stopped, as these games are slow. Playtest mode can go on for longer.",
            );
        }
        if let Some((side, rate)) = &self.before {
            ui.label(format!("▼ Before the last edits, {side} won {}.", words::rate(*rate)));
        }
        theme::note(
            ui,
            "The computer plays again after each edit. Click for Playtest mode. The View menu switches the meter off.",
        );
    }
}
