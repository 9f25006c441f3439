//! Growing and cropping the map, by numbers or by dragging its edges.

use egui::{Button, Checkbox, Color32, CursorIcon, DragValue, Rect, StrokeKind, Ui, vec2};

use super::in_view;
use crate::draw::picture::Area;
use crate::editor::canvas::View;
use crate::editor::pointer::{Drag, Point};
use crate::editor::tool::PREVIEW;
use crate::editor::{form, theme};
use crate::hex::{Grid, Margins, Regrid};

/// What is added at the near and far end of the columns, and of the rows.
type Edges = [[i32; 2]; 2];
/// For the columns and for the rows, the end that the pointer holds.
type Grip = [Option<usize>; 2];

pub(super) struct SizePage {
    edges: Edges,
    keeps_numbers: bool,
    /// During a drag, what is held and the edges as they were.
    held: Option<(Grip, Edges)>,
}

impl Default for SizePage {
    fn default() -> SizePage {
        SizePage { edges: Edges::default(), keeps_numbers: true, held: None }
    }
}

fn resize(grid: &Grid, [[left, right], [top, bottom]]: Edges) -> Option<Regrid> {
    Regrid::resize(grid, Margins { left, top, right, bottom })
}

/// How far apart the columns are on paper, and the rows.
fn pitch(grid: &Grid) -> Point {
    [grid.center(grid.hex(2, 0))[0] / 2.0, grid.center(grid.hex(0, 2))[1] / 2.0]
}

/// Where the map's edges would be on paper.
fn outline(grid: &Grid, edges: Edges) -> [Point; 2] {
    let (bounds, pitch) = (grid.bounds(), pitch(grid));
    let moved = |end: usize, sign: f32| {
        [0, 1].map(|axis| bounds[end][axis] + sign * pitch[axis] * edges[axis][end] as f32)
    };
    [moved(0, -1.0), moved(1, 1.0)]
}

impl SizePage {
    /// The change that is asked for, if there is one.
    pub fn panel(&mut self, ui: &mut Ui, grid: &Grid) -> Option<Regrid> {
        theme::note(ui, "Drag the map's edges, or count what to add. Below 0 cuts.");
        for (label, axis, end) in [("Left", 0, 0), ("Right", 0, 1), ("Top", 1, 0), ("Bottom", 1, 1)]
        {
            let (count, one) = (&mut self.edges[axis][end], ["column", "row"][axis]);
            let stepper = |ui: &mut Ui| {
                let step = |ui: &mut Ui, sign: &str, verb: &str| {
                    let name = format!("{verb} a {one} at the {}", label.to_lowercase());
                    let button = ui.add(Button::new(sign).min_size(vec2(28.0, 0.0)));
                    i32::from(button.accessible_name(&name).on_hover_text(name).clicked())
                };
                *count -= step(ui, "−", "Cut");
                let most = Grid::MAX_SIDE as i32;
                let number = DragValue::new(count).range(-most..=most).speed(0.1);
                ui.add_sized([56.0, ui.spacing().interact_size.y], number);
                *count += step(ui, "+", "Add");
            };
            form::row(ui, label, "", |ui| ui.horizontal(stepper));
        }
        let Some(regrid) = resize(grid, self.edges) else {
            let cause = format!(
                "Keep at least one hex, and have at most {} columns and rows.",
                Grid::MAX_SIDE
            );
            ui.colored_label(theme::of(ui).error, cause);
            return None;
        };
        let [old, new] = [grid, regrid.grid()].map(|it| format!("{} × {}", it.columns, it.rows));
        if self.edges == Edges::default() {
            ui.label(format!("The map is {old} hexes."));
            return None;
        }
        ui.label(format!("From {old} to {new} hexes."));
        if regrid.relabelled().is_none() {
            return Some(regrid);
        }
        let kept = regrid.keeping_labels();
        let mut keeps = self.keeps_numbers && kept.is_some();
        let tick =
            ui.add_enabled(kept.is_some(), Checkbox::new(&mut keeps, "Keep the printed numbers"));
        let help = "The first column and row take other numbers, so that every hex keeps its own.";
        let why_not =
            "They would go below 0, need another count of digits, or differ from sheet to sheet.";
        if tick.on_hover_text(help).on_disabled_hover_text(why_not).changed() {
            self.keeps_numbers = keeps;
        }
        kept.filter(|_| keeps).or(Some(regrid))
    }

    /// The edges that a press at this point would take hold of.
    fn grip(&self, grid: &Grid, at: Point) -> Grip {
        let [near, far] = outline(grid, self.edges);
        let reach = 1.0_f32.max((far[0] - near[0]).max(far[1] - near[1]) / 40.0);
        [0, 1].map(|axis| {
            let depths = [at[axis] - near[axis], far[axis] - at[axis]];
            Some(usize::from(depths[1] < depths[0])).filter(|end| depths[*end] < reach)
        })
    }

    pub fn drag(&mut self, grid: &Grid, drag: &Drag) {
        if drag.began {
            self.held = Some((self.grip(grid, drag.origin), self.edges));
        }
        let Some((grip, before)) = self.held else { return };
        for (axis, end) in (0..2).filter_map(|axis| Some((axis, grip[axis]?))) {
            let steps =
                ((drag.last()[axis] - drag.origin[axis]) / pitch(grid)[axis]).round() as i32;
            let mut edges = self.edges;
            edges[axis][end] = before[axis][end] + if end == 0 { -steps } else { steps };
            if resize(grid, edges).is_some() {
                self.edges = edges;
            }
        }
        self.held.take_if(|_| drag.ended);
    }

    /// The paper to keep in view, with space to drag into. It holds still during a drag.
    pub fn room(&self, grid: &Grid) -> Area {
        let edges = self.held.map_or(self.edges, |(_, before)| before);
        let [near, far] = outline(grid, edges.map(|ends| ends.map(|added| added.max(0))));
        let area = Area { min: near.into(), max: far.into() };
        area.grow(2.5_f32.max((far[0] - near[0]).min(far[1] - near[1]) / 10.0))
    }

    pub fn overlay(&self, grid: &Grid, view: &View) {
        let [old, new] = [Edges::default(), self.edges].map(|edges| {
            let [near, far] = outline(grid, edges);
            Rect::from_min_max(view.to_screen(near), view.to_screen(far))
        });
        let (added, cut) = (view.colors.open, view.colors.hostile);
        if view.radius() < 8.0 {
            shade(view, new, old, added.gamma_multiply(0.6));
            shade(view, old, new, cut.gamma_multiply(0.5));
        } else if let Some(regrid) = resize(grid, self.edges).filter(|_| old != new) {
            let ([columns, rows], [[left, _], [top, _]]) = (in_view(grid, view), self.edges);
            for (column, row) in columns.flat_map(|c| rows.clone().map(move |r| (c, r))) {
                let (hex, to) = (grid.hex(column, row), regrid.grid());
                match (grid.contains(hex), to.contains(to.hex(column + left, row + top))) {
                    (true, false) => view.tint(hex, cut.gamma_multiply(0.5)),
                    (false, true) => {
                        view.tint(hex, added.gamma_multiply(0.45));
                        view.outline(hex, added);
                    }
                    _ => {}
                }
            }
        }
        view.painter.rect_stroke(new, 0, (2.0, PREVIEW), StrokeKind::Middle);
        for (x, y) in [0.0, 0.5, 1.0].into_iter().flat_map(|x| [0.0, 0.5, 1.0].map(|y| (x, y))) {
            if (x, y) != (0.5, 0.5) {
                let handle = Rect::from_center_size(new.lerp_inside(vec2(x, y)), vec2(11.0, 11.0));
                view.painter.rect(
                    handle,
                    2,
                    theme::LIGHT.sheet,
                    (2.0, PREVIEW),
                    StrokeKind::Middle,
                );
            }
        }
        let pointed = || Some(self.grip(grid, view.to_map(view.pointer()?)));
        let cursor = match self.held.map(|(grip, _)| grip).or_else(pointed) {
            Some([Some(a), Some(b)]) if a == b => CursorIcon::ResizeNwSe,
            Some([Some(_), Some(_)]) => CursorIcon::ResizeNeSw,
            Some([Some(_), None]) => CursorIcon::ResizeHorizontal,
            Some([None, Some(_)]) => CursorIcon::ResizeVertical,
            _ => return,
        };
        view.painter.ctx().set_cursor_icon(cursor);
    }
}

/// Fills the part of `whole` that lies outside `except`.
fn shade(view: &View, whole: Rect, except: Rect, color: Color32) {
    let both = whole.intersect(except);
    let middle = Rect::from_x_y_ranges(both.x_range(), whole.y_range());
    let bands = [
        whole.with_max_x(both.min.x),
        whole.with_min_x(both.max.x),
        middle.with_max_y(both.min.y),
        middle.with_min_y(both.max.y),
    ];
    for band in bands.into_iter().filter(Rect::is_positive) {
        view.painter.rect_filled(band, 0, color);
    }
}
