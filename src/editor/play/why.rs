//! Why a unit can or can't go to a hex: under the pointer, on the map, and pinned in the panel.
//!
//! Invariant: every word and number is the rules' own, and each link opens the line that gave it.

use std::sync::Arc;

use egui::{Color32, Grid, Ui};

use super::shown::Notice;
use super::table::{Asked, Table};
use crate::editor::canvas::View;
use crate::editor::jump::Jump;
use crate::editor::theme;
use crate::game::{Answer, CostPart, Game, Move, MoveExplanation, Refusal, Rejection, UnitId};
use crate::hex::{Hex, Hexside};
use crate::problem::Problem;
use crate::state::number_text;

/// The most steps of a way that the panel lists.
const MOST_STEPS: usize = 12;

/// What the rules say of one unit's move to one hex.
pub struct Way {
    unit: UnitId,
    hex: Hex,
    told: MoveExplanation,
}

/// The way to the hex under the pointer.
pub type Pointing = Asked<(UnitId, Hex), Result<Arc<Way>, Problem>>;

fn ask(game: &Game, unit: UnitId, hex: Hex) -> Result<Arc<Way>, Problem> {
    let (mut told, mut path) = (MoveExplanation::default(), vec![hex]);
    if game.decision().is_some_and(|decision| !decision.movers.is_empty()) {
        told = game.explain_move(unit, hex)?;
        path = told.steps.iter().map(|step| step.hex).collect();
    }
    if told.refusal.is_none() {
        match game.check(&Answer::Move(Move::new(unit, path))) {
            Ok(()) => {}
            Err(Rejection::Refused(refusal)) => told.refusal = Some(refusal),
            Err(Rejection::Failed(problem)) => return Err(problem),
        }
    }
    Ok(Arc::new(Way { unit, hex, told }))
}

/// Why a unit can't go to a hex, to be kept in the panel until the next click.
pub fn obstacle(game: &Game, unit: UnitId, hex: Hex) -> Option<Notice> {
    match ask(game, unit, hex) {
        Ok(way) => way.told.refusal.is_some().then_some(Notice::Barred(way)),
        Err(problem) => Some(Notice::Failed(problem)),
    }
}

/// The chosen unit's way to the hex pointed at. Draws it if it fails, or else the pinned one.
pub fn point(view: &View, table: &mut Table, hex: Option<Hex>) -> Option<Arc<Way>> {
    let draft = &table.draft;
    let is_open = |(unit, hex): &(UnitId, Hex)| {
        let is_listed = draft.way_to(*hex).is_some_and(|way| way.cost.is_none());
        let is_target = draft.attack.hexes.contains(hex) || draft.targets().contains(hex);
        table.unit(*unit).at != Some(*hex) && !is_listed && !is_target
    };
    let pointed = draft.unit.zip(hex).filter(is_open).and_then(|(unit, hex)| {
        let mut asked = std::mem::take(&mut table.pointing);
        let way = asked.get(table, (unit, hex), move |game| ask(game, unit, hex)).cloned();
        table.pointing = asked;
        way?.ok().filter(|way| way.unit == unit)
    });
    match (&pointed, &table.notice) {
        (Some(way), _) | (None, Some(Notice::Barred(way))) => way.draw(view, table),
        _ => {}
    }
    pointed
}

impl Way {
    /// The path of a move that is refused, with its running cost and a cross where it fails.
    fn draw(&self, view: &View, table: &Table) {
        let MoveExplanation { refusal: Some(_), steps, fails_at, barrier, .. } = &self.told else {
            return;
        };
        let (from, alarm) = (table.unit(self.unit).at, view.colors.hostile);
        let path: Vec<Hex> = from.into_iter().chain(steps.iter().map(|step| step.hex)).collect();
        let fails = fails_at.unwrap_or(steps.len());
        let last_good = (fails + usize::from(from.is_some())).saturating_sub(1);
        view.trail(&path[..path.len().min(last_good + 1)], theme::LIGHT.ink);
        view.arrow(&path[last_good..], alarm);
        view.outline(self.hex, alarm);
        for step in &steps[fails..] {
            view.tag(step.hex, &number_text(step.total), alarm);
        }
        if let Some([a, b]) = *barrier {
            Hexside::new(a, b).into_iter().for_each(|side| view.mark_hexside(side, alarm));
            cross(view, a, b);
        }
        if let (Some(last), Some(step)) = (path.get(last_good), steps.get(fails)) {
            cross(view, *last, step.hex);
        }
    }

    /// One line, for the status bar.
    pub fn summary(&self) -> String {
        let MoveExplanation { refusal, steps, parts, points, .. } = &self.told;
        refusal.as_ref().map(sentence).unwrap_or_else(|| {
            let cost = number_text(steps.last().map_or(0.0, |step| step.total));
            let parts = if parts.is_empty() { "free".into() } else { CostPart::list(parts) };
            format!("Costs {cost} of {}: {parts}.", number_text(points.unwrap_or(0.0)))
        })
    }

    pub fn tooltip(&self, ui: &mut Ui) {
        ui.set_max_width(300.0);
        if self.told.refusal.is_none() {
            return drop(ui.label(self.summary()));
        }
        ui.colored_label(theme::of(ui).error, self.summary());
        theme::note(ui, "A click keeps this in the panel, with links to its rules.");
    }

    /// The refusal with its links, and each step with a link for each part of its cost.
    pub fn pinned(&self, ui: &mut Ui, table: &Table) {
        let title = format!("{} to {}", table.unit(self.unit).title(), table.label(self.hex));
        ui.label(theme::title(ui, &title));
        self.told.refusal.iter().for_each(|why| refusal(ui, why));
        let steps = &self.told.steps;
        if steps.is_empty() {
            return;
        }
        ui.separator();
        Grid::new("steps").num_columns(3).min_col_width(0.0).spacing([10.0, 2.0]).show(ui, |ui| {
            ["Hex", "Spent", "Cost"].into_iter().for_each(|head| drop(ui.weak(head)));
            ui.end_row();
            for (index, step) in steps.iter().enumerate().take(MOST_STEPS) {
                let (fails, colors) = (self.told.fails_at == Some(index), theme::of(ui));
                let color = if fails { colors.error } else { colors.ink };
                let total = number_text(step.total);
                ui.colored_label(color, table.label(step.hex));
                ui.colored_label(color, if fails { format!("{total} ✖") } else { total });
                ui.horizontal_wrapped(|ui| {
                    for part in &step.parts {
                        let text = CostPart::list(std::slice::from_ref(part));
                        match &part.source {
                            Some(source) => link(ui, &text, source),
                            None => drop(ui.label(text)),
                        }
                    }
                });
                ui.end_row();
            }
        });
        if steps.len() > MOST_STEPS {
            theme::note(ui, &format!("And {} more.", steps.len() - MOST_STEPS));
        }
    }
}

/// A cross half way between two hexes.
fn cross(view: &View, from: Hex, to: Hex) {
    let at = view.center(from).lerp(view.center(to), 0.5);
    let radius = (view.radius() * 0.3).clamp(6.0, 11.0);
    view.painter.circle(at, radius, view.colors.hostile, (1.5, Color32::WHITE));
    for arm in [egui::vec2(0.42, 0.42) * radius, egui::vec2(0.42, -0.42) * radius] {
        view.painter.line_segment([at - arm, at + arm], (2.0, Color32::WHITE));
    }
}

pub fn sentence(refusal: &Refusal) -> String {
    match refusal.rule.as_str() {
        "order" => refusal.reason.clone(),
        rule => format!("{rule}: {}", refusal.reason),
    }
}

/// A rule and its reason, with links to the mods that had a say and to the line that refused.
pub fn refusal(ui: &mut Ui, refusal: &Refusal) {
    ui.colored_label(theme::of(ui).error, sentence(refusal));
    for change in &refusal.changes {
        let text = format!("Changed by the {} at {}", change.what, short(&change.source));
        link(ui, &text, &change.source);
    }
    refusal.source.iter().for_each(|source| open(ui, source));
}

/// A script's name without its folders, and a line.
fn short((file, line): &(String, u32)) -> String {
    format!("{}:{line}", file.rsplit('/').next().unwrap_or(file))
}

/// A link that names the line it opens.
pub fn open(ui: &mut Ui, source: &(String, u32)) {
    link(ui, &format!("Open {}", short(source)), source);
}

fn link(ui: &mut Ui, text: &str, (file, line): &(String, u32)) {
    if ui
        .link(egui::RichText::new(text).underline())
        .on_hover_text(format!("Opens {file} at line {line}."))
        .clicked()
    {
        Jump::Script(file.clone(), Some(*line)).go(ui);
    }
}
