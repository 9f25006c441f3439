//! Turns the pointer's presses on the map into drags for the tools.
//!
//! Invariant: a drag holds every position from the press to the release, however few frames
//! there were between them.

use egui::{Event, Id, Modifiers, PointerButton, Popup, Pos2, Ui};

use super::canvas::View;
use crate::hex::{Grid, Hex};

/// A point in the grid's own measure: hex radii.
pub(super) type Point = [f32; 2];

/// The part of a click or drag that fell in one frame.
#[derive(Clone, Debug)]
pub(super) struct Drag {
    /// Where the button went down.
    pub origin: Point,
    /// Where the last frame left off, and each position since.
    path: Vec<Point>,
    pub began: bool,
    pub ended: bool,
    /// It is a right click, or Shift was held at the press.
    pub erasing: bool,
    pub is_right_click: bool,
    /// The keys that were held at the press.
    pub modifiers: Modifiers,
}

impl Drag {
    fn new(at: Point, modifiers: Modifiers, is_right_click: bool) -> Drag {
        let (path, erasing) = (vec![at], is_right_click || modifiers.shift);
        let (began, ended) = (true, is_right_click);
        Drag { origin: at, path, began, ended, erasing, is_right_click, modifiers }
    }

    pub fn last(&self) -> Point {
        self.path[self.path.len() - 1]
    }

    /// Points along the path, so close that no hex or hexside lies between two of them.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let between = self.path.windows(2).flat_map(|ends| {
            let (from, to) = (Pos2::from(ends[0]), Pos2::from(ends[1]));
            let steps = (from.distance(to) / 0.2).ceil() as u32;
            (1..=steps).map(move |step| from.lerp(to, step as f32 / steps as f32).into())
        });
        std::iter::once(self.path[0]).chain(between)
    }

    /// The hexes of the map that the path crosses.
    pub fn hexes(&self, grid: &Grid) -> Vec<Hex> {
        let hexes = self.points().map(|point| grid.hex_at(point));
        let mut hexes: Vec<Hex> = hexes.filter(|hex| grid.contains(*hex)).collect();
        hexes.dedup();
        hexes
    }
}

pub(super) fn distance(a: Point, b: Point) -> f32 {
    Pos2::from(a).distance(b.into())
}

/// Called as a frame begins: a quick click has closed its menu by the time that the map is shown.
pub(super) fn note_menus(ui: &Ui) {
    let is_open = Popup::is_any_open(ui);
    ui.data_mut(|data| data.insert_temp(Id::unique("menu was open"), is_open));
}

/// If so, a click is for closing the menu, and not for the map.
pub(super) fn was_menu_open(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp(Id::unique("menu was open"))).unwrap_or(false)
}

/// Whether Shift was down at a click of this frame. It may have been let go since.
pub(super) fn is_shift_click(ui: &Ui) -> bool {
    let has_shift =
        |event: &Event| matches!(event, Event::PointerButton { modifiers, .. } if modifiers.shift);
    ui.input(|input| input.events.iter().any(has_shift))
}

#[derive(Default)]
pub(super) struct Pointer {
    held: Option<Drag>,
}

impl Pointer {
    /// This frame's drags.
    pub fn drags(&mut self, ui: &Ui, view: &View) -> Vec<Drag> {
        let response = &view.response;
        let (events, down, released) = ui.input(|input| {
            (input.events.clone(), input.pointer.primary_down(), input.pointer.any_released())
        });
        let ours = (response.is_pointer_button_down_on() || (released && response.hovered()))
            && !was_menu_open(ui);
        let mut drags = Vec::new();
        for event in events {
            match event {
                Event::PointerButton { pos, button, pressed, modifiers } => {
                    let (at, ours) = (view.to_map(pos), ours && response.rect.contains(pos));
                    match (button, pressed) {
                        (PointerButton::Primary, true) if ours => {
                            self.held = Some(Drag::new(at, modifiers, false));
                        }
                        (PointerButton::Primary, false) => {
                            self.extend(at);
                            drags.extend(self.held.take().map(|drag| Drag { ended: true, ..drag }));
                        }
                        (PointerButton::Secondary, false)
                            if ours && response.secondary_clicked() && self.held.is_none() =>
                        {
                            drags.push(Drag::new(at, modifiers, true));
                        }
                        _ => {}
                    }
                }
                Event::PointerMoved(pos) => self.extend(view.to_map(pos)),
                _ => {}
            }
        }
        if let Some(drag) = self.held.take().filter(|_| down) {
            self.held = Some(Drag { path: vec![drag.last()], began: false, ..drag });
            drags.extend((drag.began || drag.path.len() > 1).then_some(drag));
        }
        drags
    }

    fn extend(&mut self, at: Point) {
        if let Some(drag) = &mut self.held {
            drag.path.push(at);
        }
    }

    /// Drops the drag in progress.
    pub fn cancel(&mut self) {
        self.held = None;
    }

    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }
}
