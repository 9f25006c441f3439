//! The hexes that a press covers: a brush, a line, a box or a fill.
//!
//! Invariant: the preview and the stroke come from one function, so what shows is what is painted.

use std::cell::RefCell;
use std::collections::HashSet;

use egui::{Key, Ui, vec2};

use super::patch::{Paint, Patch};
use super::switch;
use crate::editor::canvas::View;
use crate::editor::command::plain_key;
use crate::editor::pointer::Drag;
use crate::editor::theme;
use crate::hex::{Hex, Hexside};
use crate::scenario::Map;

const LARGEST_RADIUS: u32 = 4;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Shape {
    #[default]
    Brush,
    Line,
    Box,
    Fill,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Settings {
    shape: Shape,
    radius: u32,
    crosses_terrain: bool,
    stops_at_hexsides: bool,
}

#[derive(Default)]
pub(super) struct Shaper {
    settings: Settings,
    /// The field of a hex whose value a fill keeps to.
    field: String,
    /// The ends of the line or box that is being dragged out.
    ends: Option<[Hex; 2]>,
    /// Escape has been pressed since the drag began.
    given_up: bool,
    /// The last preview, and what it was made from.
    shown: RefCell<Option<(Settings, [Hex; 2], Patch)>>,
}

impl Shaper {
    pub fn new(shape: Shape) -> Shaper {
        Shaper { settings: Settings { shape, ..Settings::default() }, ..Shaper::default() }
    }

    pub fn outdate(&mut self) {
        self.shown.take();
    }

    /// Has a fill stop where a hex's field changes, and no longer where its terrain does.
    pub fn keep_to(&mut self, field: &str) {
        if self.field != field {
            (self.field, self.settings.crosses_terrain) = (field.into(), true);
            self.outdate();
        }
    }

    /// `fill` is what this tool calls a fill.
    pub fn panel(&mut self, ui: &mut Ui, fill: &str) {
        if self.ends.is_some() && ui.input(|input| input.key_pressed(Key::Escape)) {
            (self.ends, self.given_up) = (None, true);
        }
        // The drag may have been dropped by a command.
        self.ends.take_if(|_| ui.input(|it| !it.pointer.any_down() && !it.pointer.any_released()));
        let settings = &mut self.settings;
        switch::rows(ui, 4, |switches| {
            for (shape, title, key, help) in [
                (Shape::Brush, "Brush", Key::B, "The hexes that the pointer passes over."),
                (Shape::Line, "Line", Key::L, "A straight line, from the press to the release."),
                (Shape::Box, "Box", Key::M, "A rectangle, dragged from corner to corner."),
                (Shape::Fill, fill, Key::F, "A hex, and all that are joined to it and like it."),
            ] {
                if switches.plain(title, key, settings.shape == shape, help) {
                    settings.shape = shape;
                }
            }
        });
        ui.horizontal(|ui| match settings.shape {
            Shape::Brush | Shape::Line => settings.sizes(ui),
            Shape::Box => theme::note(ui, "Drag from corner to corner."),
            Shape::Fill => settings.stops(ui),
        });
    }

    /// The hexes that this part of a drag covers. A fill stays inside `marked`, or outside it.
    pub fn drag(&mut self, map: &Map, drag: &Drag, marked: &Patch) -> Vec<Hex> {
        let ends = [drag.origin, drag.last()].map(|point| map.grid.hex_at(point));
        self.given_up &= !drag.began;
        match self.settings.shape {
            _ if self.given_up => Vec::new(),
            Shape::Brush => {
                let mut path: Vec<_> = drag.points().map(|point| map.grid.hex_at(point)).collect();
                path.dedup();
                path.into_iter().flat_map(|at| self.cover(map, [at; 2], marked)).collect()
            }
            Shape::Fill if drag.began => self.cover(map, ends, marked),
            Shape::Fill => Vec::new(),
            Shape::Line | Shape::Box => {
                self.ends = (!drag.ended).then_some(ends);
                if drag.ended { self.cover(map, ends, marked) } else { Vec::new() }
            }
        }
    }

    /// Paints the hexes that a click, or the release of this drag, would cover.
    pub fn preview(&self, map: &Map, view: &View, marked: &Patch, paint: Paint) {
        let under = view.pointer().map(|at| [map.grid.hex_at(view.to_map(at)); 2]);
        let is_fill = self.settings.shape == Shape::Fill;
        let is_spent = (is_fill || self.given_up) && view.response.is_pointer_button_down_on();
        let Some(ends) = self.ends.or(under).filter(|_| !is_spent) else { return };
        let mut shown = self.shown.borrow_mut();
        shown.take_if(|(settings, from, patch)| {
            *settings != self.settings || (*from != ends && !(is_fill && patch.contains(ends[0])))
        });
        let (.., patch) = shown.get_or_insert_with(|| {
            (self.settings, ends, self.cover(map, ends, marked).into_iter().collect())
        });
        patch.paint(view, &map.grid, paint);
    }
}

impl Settings {
    fn sizes(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label("Size").on_hover_text("How many hexes the brush covers. [ and ] change it.");
        for radius in 0..=LARGEST_RADIUS {
            let hexes = 1 + 3 * radius * (radius + 1);
            let button = egui::Button::selectable(self.radius == radius, hexes.to_string());
            if ui.add(button.min_size(vec2(32.0, 0.0))).clicked() {
                self.radius = radius;
            }
        }
        self.radius += u32::from(plain_key(ui, Key::CloseBracket) && self.radius < LARGEST_RADIUS);
        self.radius -= u32::from(plain_key(ui, Key::OpenBracket) && self.radius > 0);
    }

    fn stops(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.label("Stop at");
        let mut stops = !self.crosses_terrain;
        (ui.checkbox(&mut stops, "terrain").accessible_name("Stop at other terrain"))
            .on_hover_text("Stop where the terrain changes. Off-map hexes always stop it.");
        self.crosses_terrain = !stops;
        (ui.checkbox(&mut self.stops_at_hexsides, "hexsides").accessible_name("Stop at hexsides"))
            .on_hover_text("Stop at every hexside that has a feature.");
    }
}

impl Shaper {
    fn cover(&self, map: &Map, [from, to]: [Hex; 2], marked: &Patch) -> Vec<Hex> {
        let (grid, Settings { shape, radius, .. }) = (&map.grid, self.settings);
        match shape {
            Shape::Brush | Shape::Line => {
                let hexes = from.line_to(to).into_iter().flat_map(|hex| hex.within(radius));
                hexes.filter(|hex| grid.contains(*hex)).collect()
            }
            Shape::Box => {
                let span =
                    |a: i32, b: i32, count: u32| a.min(b).max(0)..(a.max(b) + 1).min(count as i32);
                let (from, to) = (grid.offset(from), grid.offset(to));
                let (columns, rows) =
                    (span(from.0, to.0, grid.columns), span(from.1, to.1, grid.rows));
                columns
                    .flat_map(|column| rows.clone().map(move |row| grid.hex(column, row)))
                    .collect()
            }
            Shape::Fill => self.flood(map, from, marked),
        }
    }

    fn flood(&self, map: &Map, start: Hex, marked: &Patch) -> Vec<Hex> {
        let Settings { stops_at_hexsides, crosses_terrain, .. } = self.settings;
        let Some(index) = map.grid.index(start) else { return Vec::new() };
        let features = map.hexsides.values().flatten().take_while(|_| stops_at_hexsides);
        let walls: HashSet<Hexside> = features.map(|side| side.undirected()).collect();
        let kind = |hex: Hex| {
            let terrain = (!crosses_terrain).then(|| map.terrain_at(hex));
            (
                terrain,
                map.field_at(&self.field, hex),
                map.off_map.contains(&hex),
                marked.contains(hex),
            )
        };
        let mut met = vec![false; (map.grid.columns * map.grid.rows) as usize];
        met[index] = true;
        let (wanted, mut found, mut done) = (kind(start), vec![start], 0);
        while let Some(&hex) = found.get(done) {
            for next in hex.neighbors() {
                let Some(index) = map.grid.index(next).filter(|index| !met[*index]) else {
                    continue;
                };
                if Hexside::new(hex, next).is_some_and(|side| !walls.contains(&side.undirected())) {
                    met[index] = true;
                    found.extend((kind(next) == wanted).then_some(next));
                }
            }
            done += 1;
        }
        found
    }
}
