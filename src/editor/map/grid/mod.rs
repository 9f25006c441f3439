//! The Grid tool: the map's size, layout and numbers, its bounds, and a generated landscape.
//!
//! Invariant: nothing changes until its button is pressed, or the bounds are let go. The map and
//! the panel show beforehand what that will do, and one undo takes all of it back.

mod bounds;
mod forecast;
mod landscape;
mod layout;
mod size;

use std::ops::RangeInclusive;

use egui::{Button, Ui};

use crate::draw::picture::Area;
use crate::editor::canvas::View;
use crate::editor::pointer::Drag;
use crate::editor::tool::{Subject, Tool};
use crate::hex::Grid;
use crate::scenario::{Document, Edit};
pub(super) use forecast::Forecast;
pub(super) use layout::numbering_box;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Size,
    Layout,
    Bounds,
    Generate,
}

#[derive(Default)]
pub(super) struct GridTool {
    page: Page,
    size: size::SizePage,
    layout: layout::LayoutPage,
    bounds: bounds::BoundsPage,
    landscape: landscape::LandscapePage,
    forecast: Forecast,
}

impl Tool for GridTool {
    fn take_up(&mut self) {
        self.outdate();
    }

    fn outdate(&mut self) {
        (self.size, self.layout, self.forecast) = Default::default();
        self.landscape.outdate();
    }

    fn read(&mut self, document: &Document) {
        self.forecast.read(document);
    }

    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        let pages = [
            (Page::Size, "Size", "Add or cut columns and rows at any edge."),
            (Page::Layout, "Layout", "The hexes' tops, stagger and printed numbers."),
            (Page::Bounds, "Bounds", "Play this scenario on a part of the map."),
            (Page::Generate, "Generate", "Replace the map with one made from a seed."),
        ];
        // Each button's width goes by the length of its title.
        let letters: usize = pages.iter().map(|(_, title, _)| title.len() + 1).sum();
        let pitch = (ui.available_width() - 12.0) / letters as f32;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 2.0;
            for (page, title, help) in pages {
                let button = Button::selectable(self.page == page, title).frame_when_inactive(true);
                let width = (pitch * (title.len() + 1) as f32).floor();
                if ui.add_sized([width, 25.0], button).on_hover_text(help).clicked() {
                    self.page = page;
                }
            }
        });
        let grid = &subject.scenario.map.grid;
        let (regrid, verb) = match self.page {
            Page::Size => (self.size.panel(ui, grid), "Resize"),
            Page::Layout => (self.layout.panel(ui, grid), "Apply"),
            Page::Bounds => return Vec::from_iter(self.bounds.panel(ui, &subject.scenario.map)),
            Page::Generate => return Vec::from_iter(self.landscape.panel(ui, subject)),
        };
        let edits = self.forecast.panel(ui, subject, regrid, verb);
        if edits.is_some() {
            (self.size, self.layout) = Default::default();
        }
        edits.unwrap_or_default()
    }

    fn drag(&mut self, subject: Subject, _: &View, drag: &Drag) -> Vec<Edit> {
        let grid = &subject.scenario.map.grid;
        match self.page {
            Page::Size => self.size.drag(grid, drag),
            Page::Layout => self.layout.drag(grid, drag),
            Page::Bounds => return Vec::from_iter(self.bounds.drag(grid, drag)),
            Page::Generate => {}
        }
        Vec::new()
    }

    fn overlay(&self, subject: Subject, view: &View) {
        let grid = &subject.scenario.map.grid;
        match self.page {
            Page::Size => self.size.overlay(grid, view),
            Page::Layout => self.layout.overlay(grid, view, self.forecast.broken()),
            Page::Bounds => self.bounds.overlay(grid, view),
            Page::Generate => self.landscape.overlay(grid, view),
        }
    }

    fn room(&self, subject: Subject) -> Option<Area> {
        (self.page == Page::Size).then(|| self.size.room(&subject.scenario.map.grid))
    }

    fn hint(&self) -> &'static str {
        match self.page {
            Page::Size => "Drag an edge or a corner of the map, then press Resize.",
            Page::Layout => {
                "Click a hex and type the number that is printed in it, then press Apply."
            }
            Page::Bounds => "Drag from one corner of the part to play on to the opposite corner.",
            Page::Generate => {
                "The map shows a preview. Nothing changes until you press Use this map."
            }
        }
    }
}

/// The columns and the rows that show, of the grid or beyond it.
fn in_view(grid: &Grid, view: &View) -> [RangeInclusive<i32>; 2] {
    let rect = view.response.rect;
    let [near, far] = [rect.min, rect.max].map(|pos| grid.offset(grid.hex_at(view.to_map(pos))));
    [near.0 - 1..=far.0 + 1, near.1 - 1..=far.1 + 1]
}
