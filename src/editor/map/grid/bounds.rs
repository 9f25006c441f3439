//! The Bounds page: the part of the map on which the scenario is played.

use egui::Ui;

use crate::draw::map;
use crate::editor::canvas::View;
use crate::editor::pointer::Drag;
use crate::editor::theme;
use crate::editor::tool::PREVIEW;
use crate::hex::Grid;
use crate::scenario::{Bounds, Edit, Map};

#[derive(Default)]
pub(super) struct BoundsPage {
    /// The block that the pointer has dragged out so far.
    dragged: Option<Bounds>,
}

fn describe(bounds: Bounds, grid: &Grid) -> String {
    let [columns, rows] = bounds.lines(grid).map(Iterator::count);
    format!("{}: {columns} × {rows} hexes", bounds.label(grid))
}

impl BoundsPage {
    pub fn panel(&mut self, ui: &mut Ui, map: &Map) -> Option<Edit> {
        theme::note(
            ui,
            "To play on a part of the map, drag from one corner of it to the opposite one. The \
             bounds belong to this scenario, so a map that it shares stays as it is.",
        );
        self.dragged
            .take_if(|_| !ui.input(|it| it.pointer.any_down() || it.pointer.any_released()));
        match self.dragged.or(map.bounds) {
            Some(bounds) => ui.label(describe(bounds, &map.grid)),
            None => ui.label("The whole map is in play."),
        };
        let is_cleared = map.bounds.is_some() && ui.button("Use the whole map").clicked();
        is_cleared.then_some(Edit::Bounds(None))
    }

    pub fn drag(&mut self, grid: &Grid, drag: &Drag) -> Option<Edit> {
        let [from, to] = [drag.origin, drag.last()].map(|at| grid.hex_at(at));
        // A click is likelier to be a slip than a wish for a map of one hex.
        self.dragged = Bounds { from, to }.within(grid).filter(|it| it.from != it.to);
        self.dragged.take_if(|_| drag.ended).map(|bounds| Edit::Bounds(Some(bounds)))
    }

    pub fn overlay(&self, grid: &Grid, view: &View) {
        let Some(bounds) = self.dragged else { return };
        let corners = map::paper(grid, Some(bounds)).corners();
        let corners = corners.map(|at| view.to_screen([at.x, at.y])).into();
        let wash = PREVIEW.gamma_multiply(0.15);
        view.painter.add(egui::Shape::convex_polygon(corners, wash, (2.5, PREVIEW)));
    }
}
