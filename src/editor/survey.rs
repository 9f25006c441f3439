//! What File > New and the Grid tool share: forms for a grid and a generated map, and its picture.
//!
//! Invariant: maps are generated and drawn on another thread, one at a time. The last picture stays
//! on show until the next is ready.

use egui::{Button, Context, Slider, TextureHandle, Ui, vec2};

use super::job::Job;
use super::{canvas, form};
use crate::draw::atlas::Atlas;
use crate::draw::picture::{Area, Picture};
use crate::draw::{Scene, counter, map, raster};
use crate::hex::{Shifted, Top};
use crate::scenario::Recipe;

/// The result of some work for the key last asked for, or else for an earlier one.
pub(super) struct Latest<K, T> {
    asked: Option<K>,
    job: Option<Job<T>>,
    result: Option<T>,
    is_current: bool,
}

impl<K, T> Default for Latest<K, T> {
    fn default() -> Self {
        Latest { asked: None, job: None, result: None, is_current: false }
    }
}

impl<K: PartialEq, T: Send + 'static> Latest<K, T> {
    /// Starts the work that `prepare` gives, unless it was done for this key or other work runs.
    pub fn ask<W>(&mut self, ctx: &Context, key: K, prepare: impl FnOnce() -> W)
    where
        W: FnOnce() -> T + Send + 'static,
    {
        if let Some(result) = Job::take(&mut self.job) {
            self.result = Some(result);
        }
        let is_asked = self.asked.as_ref() == Some(&key);
        self.is_current = is_asked && self.job.is_none();
        if !is_asked && self.job.is_none() {
            (self.asked, self.job) = (Some(key), Some(Job::spawn(ctx, prepare())));
        }
    }

    pub fn last(&self) -> Option<&T> {
        self.result.as_ref()
    }

    pub fn current(&self) -> Option<&T> {
        self.last().filter(|_| self.is_current)
    }
}

/// Part of a scene, at `scale` pixels to a hex radius.
pub(super) fn picture(ctx: &Context, scene: &Scene, area: Area, scale: f32) -> TextureHandle {
    let (mut picture, size) = (Picture::default(), area.size() * scale);
    map::draw(&mut picture, &Atlas::new(scene), area, scale);
    counter::draw_all(&mut picture, scene, scale);
    let pixels = [size.x, size.y].map(|side| side.round() as u32);
    canvas::upload(ctx, &raster::paint(&picture, area.min, scale, pixels))
}

/// A row with a list of two choices.
pub(super) fn either<T: Copy + PartialEq>(
    ui: &mut Ui,
    [label, help]: [&str; 2],
    value: &mut T,
    choices: [(T, &str); 2],
) {
    let chosen = choices[usize::from(*value == choices[1].0)].1;
    let list = |ui: &mut Ui| form::choice(ui, chosen, choices.map(|(_, title)| (title, title)));
    if let Some(title) = form::row(ui, label, help, list) {
        *value = choices[usize::from(title == choices[1].1)].0;
    }
}

pub(super) fn shape(ui: &mut Ui, top: &mut Top, shifted: &mut Shifted) {
    let tops = [(Top::Flat, "Flat"), (Top::Pointy, "Pointy")];
    either(
        ui,
        ["Hex tops", "Flat-topped hexes stand in columns, and pointy ones lie in rows."],
        top,
        tops,
    );
    let [even, odd] = match top {
        Top::Flat => ["Even lower", "Odd lower"],
        Top::Pointy => ["Even to right", "Odd to right"],
    };
    let help = "Which columns, or rows of pointy hexes, are shifted by half a hex, counting from 1 at the top left.";
    either(ui, ["Stagger", help], shifted, [(Shifted::Even, even), (Shifted::Odd, odd)]);
}

/// One that is short enough to tell someone.
pub(super) fn random_seed() -> u64 {
    rand::random_range(1..100_000)
}

pub(super) fn recipe(ui: &mut Ui, recipe: &mut Recipe) {
    form::row(ui, "Seed", "The same seed, grid and amounts always give the same map.", |ui| {
        let parse = |text: &str| text.parse().map_err(|_| "Give a whole number.".to_owned());
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - 78.0);
                let typed = form::parsed(ui, &recipe.seed.to_string(), "", parse);
                recipe.seed = typed.unwrap_or(recipe.seed);
            });
            let button = Button::new("Another").min_size(vec2(74.0, 0.0));
            if ui.add(button).on_hover_text("Try another seed.").clicked() {
                recipe.seed = random_seed();
            }
        });
    });
    let Recipe { woods, hills, streams, villages, roads, .. } = recipe;
    for (label, amount, help) in [
        ("Woods", woods, "How much of the ground is wooded."),
        ("Hills", hills, "How much of the ground is hilly."),
        ("Streams", streams, "At 1, one stream crosses the map. Above that, others run into it."),
        ("Villages", villages, "How close together they lie."),
        ("Roads", roads, "At 1, just enough to join the villages and the map's edges."),
    ] {
        form::row(ui, label, help, |ui| {
            let spacing = ui.spacing();
            let number = spacing.interact_size.x + spacing.item_spacing.x;
            ui.spacing_mut().slider_width = ui.available_width() - number;
            ui.add(Slider::new(amount, 0..=Recipe::MOST));
        });
    }
}
