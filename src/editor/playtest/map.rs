//! The page that shows on the map where the games are fought, and which objectives fall.

use egui::{Align2, CentralPanel, Color32, FontId, Panel, Sense, Shape, Ui, vec2};

use super::digest::{Digest, HeatLayer};
use super::inks::{contrast, plain};
use crate::draw::heat::{Scale, TINTS};
use crate::draw::layers::Layer;
use crate::editor::canvas::{Canvas, Source, View};
use crate::editor::theme;
use crate::hex::Hex;
use crate::playtest::words::mean;
use crate::playtest::{Heat, Run, words};

/// For the share of games in which an objective falls.
const FALLS: Scale = Scale { inks: Scale::FIRE, most: 1.0 };

/// What is shown, with its name and its meaning. `None` is the objectives.
const LAYERS: [(Option<Heat>, &str, &str); 4] = [
    (Some(Heat::Battles), "Battles", "Attacks on each hex, in an average game"),
    (Some(Heat::Losses), "Losses", "The worth lost in each hex, in an average game"),
    (Some(Heat::Movement), "Movement", "Units that enter each hex, in an average game"),
    (None, "Objectives", "The share of games in which each objective changes hands"),
];

pub struct MapPage {
    pub canvas: Canvas,
    /// An index into [`LAYERS`].
    layer: usize,
    side: Option<usize>,
}

impl Default for MapPage {
    fn default() -> MapPage {
        let mut canvas = Canvas::default();
        canvas.handle_counters(false);
        canvas.set_shown(Layer::Counters, false);
        MapPage { canvas, layer: 0, side: None }
    }
}

fn find(digest: &Digest, heat: Heat, side: Option<usize>) -> Option<&HeatLayer> {
    let side = side.filter(|_| heat != Heat::Battles);
    digest.heats.iter().find(|layer| layer.heat == heat && layer.side == side)
}

impl MapPage {
    pub fn show(&mut self, ui: &mut Ui, digest: &Digest) {
        let run = digest.run();
        self.side = self.side.filter(|side| *side < run.subject.sides.len());
        Panel::top("heat layers").frame(theme::panel(ui)).show(ui, |ui| self.switches(ui, run));
        let (heat, _, meaning) = LAYERS[self.layer];
        let layer = heat.and_then(|heat| find(digest, heat, self.side));
        Panel::bottom("heat key").frame(theme::panel(ui)).show(ui, |ui| {
            ui.horizontal(|ui| match layer {
                Some(layer) if layer.figures.is_empty() => drop(ui.label("None in any game.")),
                None if digest.objectives.is_empty() => {
                    drop(ui.label("No objective was played for."))
                }
                Some(layer) => key(ui, &layer.scale, mean, meaning),
                None => key(ui, &FALLS, words::percent, meaning),
            });
        });
        let (scene, number) = (run.subject.scene(), run.subject.document.revision());
        let map = |ui: &mut Ui| self.canvas.show(ui, &scene, Source::Numbered(number));
        let view = CentralPanel::no_frame().show(ui, map).inner;
        let paper = crate::draw::map::frame(&scene);
        let [min, max] = [paper.min, paper.max].map(|at| view.to_screen([at.x, at.y]));
        view.add_under(Shape::rect_filled([min, max].into(), 0, Color32::from_white_alpha(70)));
        match layer {
            Some(layer) => tints(&view, layer),
            None => badges(&view, digest),
        }
        if let Some(hex) = view.pointer().and_then(|at| view.hex_at(at)) {
            view.outline(hex, theme::LIGHT.ink);
            view.tooltip(|ui| self.figures(ui, digest, hex));
        }
    }

    fn switches(&mut self, ui: &mut Ui, run: &Run) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (index, (_, name, _)) in LAYERS.iter().enumerate() {
                ui.selectable_value(&mut self.layer, index, *name);
            }
            if matches!(LAYERS[self.layer].0, Some(Heat::Losses | Heat::Movement)) {
                ui.add_space(16.0);
                ui.weak("of");
                ui.add_space(4.0);
                ui.selectable_value(&mut self.side, None, "All sides");
                for (side, name) in run.subject.sides.iter().enumerate() {
                    ui.selectable_value(&mut self.side, Some(side), name);
                }
            }
        });
    }

    /// All that happens in one hex.
    fn figures(&self, ui: &mut Ui, digest: &Digest, hex: Hex) {
        let run = digest.run();
        ui.label(theme::title(ui, &run.hex_title(hex)));
        for (heat, name, _) in LAYERS {
            let Some(layer) = heat.and_then(|heat| find(digest, heat, self.side)) else { continue };
            let whose = layer.side.map(|side| format!(" of {}", run.subject.sides[side]));
            let figure = mean(layer.figures.get(&hex).copied().unwrap_or_default());
            ui.label(format!("{name}{}: {figure} a game", whose.unwrap_or_default()));
        }
        if let Some(objective) = digest.objectives.iter().find(|objective| objective.hex == hex) {
            ui.label(format!("Changes hands in {}", words::rate(objective.fell)));
        }
    }
}

/// A tint of a scale, thin enough for the map's names to show through.
fn tint(scale: &Scale, step: usize) -> Color32 {
    plain(scale.tint(step)).gamma_multiply(0.82)
}

/// Tints each hex and, where there is room, gives the figures of the darker ones.
fn tints(view: &View, HeatLayer { figures, scale, .. }: &HeatLayer) {
    let font = FontId::proportional((view.radius() * 0.45).round().min(16.0));
    for (hex, figure) in figures {
        let (step, at) = (scale.step(*figure), view.center(*hex));
        view.tint(*hex, tint(scale, step));
        if 2 * step >= TINTS && view.radius() >= 22.0 && view.response.rect.contains(at) {
            let color = contrast(theme::LIGHT.sheet.blend(tint(scale, step)));
            view.painter.text(at, Align2::CENTER_CENTER, mean(*figure), font.clone(), color);
        }
    }
}

/// The share of games in which each objective falls, on a disc that can be read at any zoom.
fn badges(view: &View, digest: &Digest) {
    let radius = (view.radius() * 0.8).clamp(13.0, 30.0);
    for objective in &digest.objectives {
        let (at, share) = (view.center(objective.hex), objective.fell.estimate);
        let color = plain(FALLS.tint(FALLS.step(share)).alpha(1.0));
        view.painter.circle(at, radius, color, (1.5, theme::LIGHT.ink));
        let font = FontId::proportional((radius * 0.72).round().max(10.0));
        view.painter.text(at, Align2::CENTER_CENTER, words::percent(share), font, contrast(color));
    }
}

/// Each tint, with the figure at which it ends.
fn key(ui: &mut Ui, scale: &Scale, label: fn(f64) -> String, meaning: &str) {
    ui.spacing_mut().item_spacing.x = 1.0;
    ui.weak("Up to");
    ui.add_space(6.0);
    for step in 0..TINTS {
        let (rect, _) = ui.allocate_exact_size(vec2(46.0, 20.0), Sense::hover());
        let color = theme::LIGHT.sheet.blend(tint(scale, step));
        ui.painter().rect_filled(rect, 2, color);
        let (text, font) = (label(scale.top(step)), FontId::proportional(12.0));
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font, contrast(color));
    }
    ui.add_space(12.0);
    ui.add(egui::Label::new(meaning).truncate());
}
