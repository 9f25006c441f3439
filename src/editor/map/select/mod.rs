//! Selects hexes, and moves, copies, turns and mirrors what is in them.
//!
//! Invariant: the scenario does not change while a clip is in the air. Putting it down is one undo.

mod clip;
mod ghost;
mod pose;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use egui::{Context, CursorIcon, Event, Id, Key, Modifiers, Ui};

use super::patch::{Paint, Patch};
use super::shape::{Shape, Shaper};
use super::switch;
use crate::editor::canvas::View;
use crate::editor::command::{free_event, key_with, plain_key};
use crate::editor::pointer::Drag;
use crate::editor::tool::{PREVIEW, SELECTED, Subject, Tool};
use crate::editor::{form, theme};
use crate::hex::{Grid, Hex};
use crate::scenario::{Edit, Map, Scenario};
use crate::words;
use clip::{Carried, Clip};
use ghost::Ghost;
use pose::Pose;

/// What a press does to the selection.
#[derive(Clone, Copy, Default, PartialEq)]
enum Way {
    #[default]
    Replace,
    Add,
    Subtract,
}

/// What the drag in progress is doing.
#[derive(Clone, Copy, Default, PartialEq)]
enum Grip {
    #[default]
    Nothing,
    Selecting(Way),
    /// It began in the selection, and has yet to leave its first hex.
    Pressing,
    Carrying,
}

pub(super) struct Selector {
    selection: Patch,
    /// The grid that the selection was made on.
    grid: Option<Grid>,
    shaper: Shaper,
    way: Way,
    grip: Grip,
    carried: Carried,
    ghost: RefCell<Option<Ghost>>,
    /// The hex under the pointer.
    under: Cell<Option<Hex>>,
}

impl Default for Selector {
    fn default() -> Selector {
        let (selection, grid, way, grip, carried, ghost, under) = Default::default();
        Selector {
            selection,
            grid,
            shaper: Shaper::new(Shape::Box),
            way,
            grip,
            carried,
            ghost,
            under,
        }
    }
}

/// The last clip copied. It is the window's, so it can be pasted into another scenario.
fn clipboard(ctx: &Context) -> Option<Arc<Clip>> {
    ctx.data(|data| data.get_temp(Id::unique("clip")))
}

fn asked_to_paste(ui: &Ui) -> bool {
    free_event(ui, |event| matches!(event, Event::Paste(_))) && clipboard(ui).is_some()
}

impl Selector {
    /// Whether a shortcut calls for this tool, whichever is in use.
    pub fn is_called(ui: &Ui) -> bool {
        asked_to_paste(ui) || key_with(ui, Modifiers::COMMAND, Key::A)
    }

    fn copy(&self, map: &Map) -> Clip {
        Clip::copy(map, self.selection.hexes(), self.carried)
    }

    /// Picks the selection up by a hex of it, or else by its middle.
    fn lift(&self, scenario: &Scenario, by: Option<Hex>) -> Ghost {
        let clip = self.copy(&scenario.map);
        let by = by.filter(|hex| self.selection.contains(*hex)).unwrap_or_else(|| clip.middle());
        let goes = |index: &usize| {
            self.carried.forces
                && scenario.units[*index].at.is_some_and(|at| self.selection.contains(at))
        };
        let units = (0..scenario.units.len()).filter(goes).collect();
        Ghost::new(Arc::new(clip), true, Pose::at(by, scenario.map.grid.top), units)
    }

    /// With `again`, a pasted clip stays in the air.
    fn put_down(&mut self, subject: Subject, again: bool) -> Vec<Edit> {
        let Some(ghost) = self.ghost.take() else { return Vec::new() };
        let edits;
        (edits, self.selection) = ghost.put_down(subject);
        self.ghost.replace((again && !ghost.is_move).then_some(ghost));
        edits
    }

    fn way_with(&self, keys: Modifiers, is_right_click: bool) -> Way {
        match (keys.command || is_right_click, keys.shift) {
            (true, _) => Way::Subtract,
            (_, true) => Way::Add,
            _ => self.way,
        }
    }

    fn select(&mut self, map: &Map, drag: &Drag, way: Way) {
        if drag.began && way == Way::Replace {
            self.selection = Patch::default();
        }
        let covered: Patch = self.shaper.drag(map, drag, &Patch::default()).into_iter().collect();
        self.selection = match way {
            _ if covered.is_empty() => return,
            Way::Subtract => self.selection.hexes().filter(|hex| !covered.contains(*hex)).collect(),
            _ => self.selection.hexes().chain(covered.hexes()).collect(),
        };
    }

    fn ways(&mut self, ui: &mut Ui) {
        let ways = [
            (Way::Add, "Add", Key::Plus, "Add to the selection. Shift does it at once."),
            (
                Way::Subtract,
                "Subtract",
                Key::Minus,
                "Take from the selection. Ctrl does it at once.",
            ),
        ];
        // On many keyboards, + needs Shift.
        let plus = key_with(ui, Modifiers::SHIFT, Key::Plus);
        switch::rows(ui, 2, |switches| {
            for (way, title, key, help) in ways {
                if switches.plain(title, key, self.way == way, help) || plus && way == Way::Add {
                    self.way = if self.way == way { Way::Replace } else { way };
                }
            }
        });
    }

    /// The buttons that act on the selection, and their keys.
    fn actions(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        let (map, mut edits) = (&subject.scenario.map, Vec::new());
        let is_in_air = self.ghost.get_mut().is_some();
        let has_some = !self.selection.is_empty() && !is_in_air;
        let by_key = [
            key_with(ui, Modifiers::COMMAND, Key::A),
            plain_key(ui, Key::Escape),
            plain_key(ui, Key::Delete) || plain_key(ui, Key::Backspace),
            free_event(ui, |event| *event == Event::Cut),
            free_event(ui, |event| *event == Event::Copy),
            asked_to_paste(ui),
        ];
        let buttons = [
            ("All", "Select the whole map (Ctrl+A).", true),
            if is_in_air {
                ("Cancel", "Leave the map as it is (Escape).", true)
            } else {
                ("None", "Select nothing (Escape).", has_some)
            },
            ("Delete", "Clear the selected hexes (Delete).", has_some),
            ("Cut", "Copy the selection, and clear it (Ctrl+X).", has_some),
            ("Copy", "Copy the selection (Ctrl+C).", has_some),
            (
                "Paste",
                "Pick up what was copied, to click it down (Ctrl+V).",
                clipboard(ui).is_some(),
            ),
        ];
        let [all, none, delete, cut, copy, paste] = switch::buttons(ui, 3, buttons, by_key);
        if cut || copy {
            // The window hears of Ctrl+V only while the system's clipboard holds something.
            ui.copy_text(form::labels(&map.grid, &Vec::from_iter(self.selection.hexes())));
            ui.data_mut(|data| data.insert_temp(Id::unique("clip"), Arc::new(self.copy(map))));
        }
        if cut || delete {
            edits = self.copy(map).removal(map);
        }
        if none && self.ghost.take().is_none() {
            self.selection = Patch::default();
        }
        if all {
            (self.selection, self.ghost) = (map.grid.hexes().collect(), RefCell::default());
        }
        if let Some(clip) = clipboard(ui).filter(|_| paste) {
            let pose = Pose::at(clip.middle(), map.grid.top);
            self.ghost.replace(Some(Ghost::new(clip, false, pose, Vec::new())));
        }
        if is_in_air && plain_key(ui, Key::Enter) {
            edits = self.put_down(subject, false);
        }
        edits
    }

    /// The buttons that turn and mirror. They pick the selection up, if nothing is in the air.
    fn turns(&mut self, ui: &mut Ui, scenario: &Scenario) {
        let can = self.ghost.get_mut().is_some() || !self.selection.is_empty();
        let buttons = [
            ("Turn left", "By 60°, anticlockwise (Shift+Z).", can),
            ("Turn right", "By 60°, clockwise (Z).", can),
            ("Mirror", "Swap left and right (X).", can),
            ("Flip", "Swap top and bottom (Y).", can),
        ];
        let back = key_with(ui, Modifiers::SHIFT, Key::Z);
        let by_key = [back, plain_key(ui, Key::Z), plain_key(ui, Key::X), plain_key(ui, Key::Y)];
        let changes: [fn(Pose) -> Pose; 4] =
            [|pose| pose.turned(5), |pose| pose.turned(1), Pose::mirrored, Pose::flipped];
        let pressed = switch::buttons(ui, 2, buttons, by_key);
        for (change, _) in changes.into_iter().zip(pressed).filter(|(_, pressed)| *pressed) {
            let ghost = self.ghost.take().unwrap_or_else(|| self.lift(scenario, self.under.get()));
            self.ghost.replace(Some(ghost.reposed(change)));
            self.grip = if self.grip == Grip::Pressing { Grip::Carrying } else { self.grip };
        }
    }

    fn tick_boxes(&mut self, ui: &mut Ui) {
        theme::section(ui, "It carries");
        let Carried { terrain, hexsides, routes, places, labels, forces } = &mut self.carried;
        let boxes = [
            (
                "Terrain",
                terrain,
                "With heights and other fields. Pasted, it replaces what is there.",
            ),
            ("Hexsides", hexsides, "Those between its hexes, and those on its rim."),
            ("Routes", routes, "The stretches between its hexes."),
            (
                "Places",
                places,
                "Places, and areas that are wholly selected. A copy of a whole one gets a new name.",
            ),
            ("Labels", labels, "The labels whose middles are in it."),
            (
                "Forces",
                forces,
                "A move also takes units, objectives, exits, entry hexes and the hexes that events name.",
            ),
        ];
        ui.columns(2, |columns| {
            for (index, (title, on, help)) in boxes.into_iter().enumerate() {
                let name = format!("Carry {}", title.to_lowercase());
                columns[index % 2].checkbox(on, title).accessible_name(name).on_hover_text(help);
            }
        });
    }
}

impl Tool for Selector {
    fn take_up(&mut self) {
        (self.way, self.grip, self.ghost) = Default::default();
    }

    fn outdate(&mut self) {
        self.shaper.outdate();
        self.ghost.get_mut().take_if(|ghost| ghost.is_move);
    }

    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        let grid = &subject.scenario.map.grid;
        // On another grid, its coordinates would mean other hexes.
        if self.grid.replace(grid.clone()).is_some_and(|old| old != *grid) {
            self.selection = Patch::default();
        }
        self.shaper.panel(ui, "Wand");
        self.ways(ui);
        ui.separator();
        let overhang = self.ghost.get_mut().as_ref().map(|ghost| ghost.overhang(grid));
        match (overhang, self.selection.len()) {
            (Some(0), _) => ui.label("Click the map to put it down."),
            (Some(count), _) => {
                let text = format!("{} would fall off the map.", words::count(count, "hex"));
                ui.colored_label(theme::of(ui).warning, text)
            }
            (None, 0) => ui.weak("Nothing is selected."),
            (None, count) => ui.label(format!("{} selected", words::count(count, "hex"))),
        };
        let edits = self.actions(ui, subject);
        self.turns(ui, subject.scenario);
        ui.add_enabled_ui(self.ghost.get_mut().is_none(), |ui| self.tick_boxes(ui));
        edits
    }

    fn drag(&mut self, subject: Subject, _: &View, drag: &Drag) -> Vec<Edit> {
        let map = &subject.scenario.map;
        let [pressed, last] = [drag.origin, drag.last()].map(|point| map.grid.hex_at(point));
        if drag.began {
            let is_in_air = self.ghost.get_mut().is_some();
            self.ghost.get_mut().take_if(|_| drag.is_right_click);
            self.grip = match self.way_with(drag.modifiers, drag.is_right_click) {
                _ if is_in_air => Grip::Carrying,
                Way::Replace if self.selection.contains(pressed) => Grip::Pressing,
                way => Grip::Selecting(way),
            };
        }
        if self.grip == Grip::Pressing && last != pressed {
            self.ghost.replace(Some(self.lift(subject.scenario, Some(pressed))));
            self.grip = Grip::Carrying;
        }
        let grip = if drag.ended { std::mem::take(&mut self.grip) } else { self.grip };
        match grip {
            Grip::Selecting(way) => self.select(map, drag, way),
            Grip::Pressing if drag.ended => {
                let mut click = drag.clone();
                click.began = true;
                self.select(map, &click, Way::Replace);
            }
            Grip::Carrying if drag.ended => {
                self.ghost.get_mut().iter_mut().for_each(|ghost| ghost.hold_at(last));
                return self.put_down(subject, drag.modifiers.shift);
            }
            _ => {}
        }
        Vec::new()
    }

    fn overlay(&self, subject: Subject, view: &View) {
        let (map, ctx) = (&subject.scenario.map, &view.response.ctx);
        let under = view.pointer().map(|at| map.grid.hex_at(view.to_map(at)));
        self.under.set(under);
        self.selection.paint(view, &map.grid, Paint::marked(SELECTED));
        let way = self.way_with(ctx.input(|input| input.modifiers), false);
        let would_move = way == Way::Replace && !matches!(self.grip, Grip::Selecting(_));
        if let Some(ghost) = &mut *self.ghost.borrow_mut() {
            if let Some(hex) = under {
                ghost.hold_at(hex);
                ctx.set_cursor_icon(CursorIcon::Grabbing);
            }
            ghost.paint(subject, view);
        } else if would_move && under.is_some_and(|hex| self.selection.contains(hex)) {
            ctx.set_cursor_icon(CursorIcon::Grab);
        } else {
            self.shaper.preview(map, view, &Patch::default(), Paint::marked(PREVIEW));
        }
    }

    fn hint(&self) -> &'static str {
        match &*self.ghost.borrow() {
            Some(ghost) if ghost.is_move => {
                "Z turns it, X mirrors and Y flips. Click or Enter puts it down, and Escape puts it back."
            }
            Some(_) => {
                "Z turns it, X mirrors and Y flips. Click to paste, or Shift+click to paste many. Escape stops."
            }
            None => {
                "Drag to select: Shift adds, and Ctrl subtracts. Drag the selection to move it."
            }
        }
    }
}

#[cfg(test)]
mod tests;
