//! What the pointer does on the map, and what is marked there.

use egui::{CursorIcon, Pos2, Rect, StrokeKind, Ui};

use super::census::ANY_TURN;
use super::{Click, Forces};
use crate::editor::canvas::View;
use crate::editor::pointer::{Drag, Point, distance};
use crate::editor::theme;
use crate::editor::tool::{PREVIEW, SELECTED, Subject, Tool};
use crate::hex::{Grid, Hex};
use crate::scenario::{Edit, Scenario, Unit};

/// How many points the pointer must move before a press is a drag.
const SLACK: f32 = 6.0;

/// The button is down on the map.
pub(super) struct Press {
    counter: Option<usize>,
    /// Where it went down and where the pointer is now, once it has moved.
    span: Option<[Point; 2]>,
}

fn on_screen(grid: &Grid, view: &View, at: Point) -> Pos2 {
    let hex = grid.hex_at(at);
    view.center(hex) + (Pos2::from(at) - Pos2::from(grid.center(hex))) * view.radius()
}

/// An entry hex's tag, which is no wider than the hex.
fn turn_in_words(view: &View, turn: u32) -> String {
    match (turn, view.radius() < 22.0) {
        (ANY_TURN, true) => "⚑".into(),
        (ANY_TURN, false) => "Event".into(),
        (_, true) => format!("T{turn}"),
        (_, false) => format!("Turn {turn}"),
    }
}

impl Forces {
    fn click(&mut self, scenario: &Scenario, view: &View, drag: &Drag, counter: Option<usize>) {
        let hex = scenario.map.grid.hex_at(drag.last());
        match self.click {
            Click::Selects | Click::Paints => {
                let stack = counter.filter(|_| view.response.double_clicked());
                match stack.and_then(|index| scenario.units[index].at) {
                    Some(at) => self.select(scenario, units_where(scenario, |hex| hex == at)),
                    None => self.pick(scenario, counter.as_slice(), drag.modifiers),
                }
            }
            Click::Marks => self.edits.push(self.stamp.click(scenario, hex, drag.erasing)),
            _ if !scenario.map.in_play(hex) => {}
            Click::Adds => self.add(scenario, Unit { at: Some(hex), ..self.sample() }),
            Click::Places => {
                let held = self.selection.indexes().into_iter().take(1).map(|index| (index, hex));
                self.place(scenario, &Vec::from_iter(held));
            }
            Click::SetsEntry { replaces } => {
                let removes = !replaces
                    && (self.selection.units(scenario))
                        .flat_map(|(_, unit)| &unit.arrives)
                        .all(|due| due.at.contains(&hex));
                // A unit's last entry hex stays until the next click replaces it.
                let mut is_last = true;
                self.change(scenario, |unit| {
                    let Some(arrival) = &mut unit.arrives else { return };
                    arrival.in_box = None;
                    is_last &= removes && arrival.at == [hex];
                    arrival.at.retain(|entry| !replaces && *entry != hex);
                    arrival.at.extend((!removes || arrival.at.is_empty()).then_some(hex));
                });
                self.click = Click::SetsEntry { replaces: is_last };
            }
        }
    }

    fn mark_entries(&self, subject: Subject, view: &View) {
        for (hex, turn) in &self.census.entries {
            view.tag(*hex, &turn_in_words(view, *turn), theme::LIGHT.accent);
        }
        for (index, unit) in self.selection.units(subject.scenario) {
            if let Some(hex) = unit.at {
                view.tint(hex, SELECTED.gamma_multiply(0.5));
                view.outline_unit(index, SELECTED);
            }
            if let Some(arrival) = &unit.arrives {
                for hex in &arrival.at {
                    view.outline(*hex, SELECTED);
                    view.tag(*hex, &turn_in_words(view, arrival.turn), SELECTED);
                }
            }
        }
    }

    /// Flags each hex where a unit with a problem starts or enters. Gives the problem at `pointed`.
    fn mark_faults(&self, subject: Subject, view: &View, pointed: Option<Hex>) -> Option<&str> {
        let mut found = None;
        for (index, fault) in &self.census.faults {
            let Some(unit) = subject.scenario.units.get(*index) else { continue };
            for hex in unit.at.iter().chain(unit.arrives.iter().flat_map(|due| &due.at)) {
                view.tint(*hex, view.colors.hostile.gamma_multiply(0.45));
                view.outline(*hex, view.colors.hostile);
                if view.response.rect.contains(view.center(*hex)) {
                    let at = view.center(*hex) + egui::vec2(0.62, -0.62) * view.radius();
                    warning_badge(&view.painter, at, (view.radius() * 0.3).clamp(5.0, 10.0));
                }
                found = found.or((pointed == Some(*hex)).then_some(&**fault));
            }
        }
        found
    }
}

/// An exclamation mark on a disc.
pub(super) fn warning_badge(painter: &egui::Painter, at: Pos2, radius: f32) {
    let paper = theme::LIGHT.sheet;
    painter.circle(at, radius, theme::of(painter.ctx()).hostile, (1.0, paper));
    painter.text(at, egui::Align2::CENTER_CENTER, "!", theme::serif((radius * 1.6).round()), paper);
}

/// The units that start in a hex that passes a test.
fn units_where(scenario: &Scenario, test: impl Fn(Hex) -> bool) -> Vec<usize> {
    let passes = |index: &usize| scenario.units[*index].at.is_some_and(&test);
    (0..scenario.units.len()).filter(passes).collect()
}

impl Tool for Forces {
    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        self.toolbar(ui, subject);
        Vec::new()
    }

    fn drag(&mut self, subject: Subject, view: &View, drag: &Drag) -> Vec<Edit> {
        let (scenario, grid) = (subject.scenario, &subject.scenario.map.grid);
        if self.click == Click::Paints {
            return vec![self.zones.paint(&scenario.map, drag)];
        } else if drag.is_right_click {
            self.click = Click::Selects;
            return Vec::new();
        }
        if drag.began {
            let counter = view.unit_at(on_screen(grid, view, drag.origin));
            self.press = Some(Press { counter, span: None });
        }
        let Some(Press { counter, span }) = self.press.take() else { return Vec::new() };
        let has_moved =
            span.is_some() || distance(drag.origin, drag.last()) * view.radius() > SLACK;
        // A hand that slips while it clicks hexes has still clicked.
        let slipped =
            self.click != Click::Selects && grid.hex_at(drag.origin) == grid.hex_at(drag.last());
        match counter {
            Some(index) if has_moved && !slipped => {
                self.lift(scenario, index);
                return Vec::new();
            }
            _ if !drag.ended => {
                let span = has_moved.then_some([drag.origin, drag.last()]);
                self.press = Some(Press { counter, span });
            }
            _ if has_moved && !slipped => {
                let band = Rect::from_two_pos(drag.origin.into(), drag.last().into());
                let mut inside =
                    units_where(scenario, |hex| band.contains(grid.center(hex).into()));
                if drag.modifiers.any() {
                    inside.extend(self.selection.indexes());
                }
                self.select(scenario, inside);
            }
            _ => self.click(scenario, view, drag, counter),
        }
        std::mem::take(&mut self.edits)
    }

    fn overlay(&self, subject: Subject, view: &View) {
        let (scene, ctx) = (subject.scene(), &view.response.ctx);
        let pointer = view.response.hover_pos().filter(|_| self.carried.is_none());
        let hex = pointer.and_then(|at| view.hex_at(at));
        self.mark_zones(subject, view);
        self.mark_entries(subject, view);
        let fault = self.mark_faults(subject, view, hex);
        if let Some(Press { counter: None, span: Some(span) }) = self.press
            && view.response.is_pointer_button_down_on()
        {
            let [from, to] = span.map(|at| on_screen(&scene.map.grid, view, at));
            let (band, wash) = (Rect::from_two_pos(from, to), PREVIEW.gamma_multiply(0.12));
            view.painter.rect(band, 0, wash, (1.5, PREVIEW), StrokeKind::Middle);
            return;
        }
        let (Some(pointer), Some(hex)) = (pointer, hex) else { return };
        let held = self.selection.units(subject.scenario).next();
        match (self.click, held) {
            (Click::Adds, _) => view.ghost(&scene, &self.sample(), view.center(hex)),
            (Click::Places, Some((_, unit))) => view.ghost(&scene, unit, view.center(hex)),
            (Click::Selects, _) => {
                let unit = view.unit_at(pointer).and_then(|index| scene.units.get(index));
                if unit.is_some() {
                    ctx.set_cursor_icon(CursorIcon::Grab);
                }
                let markers = crate::draw::marker::named_at(&scene, hex);
                let mut lines: Vec<&str> = unit.map(Unit::title).into_iter().chain(fault).collect();
                lines.extend(markers.iter().map(|(name, _)| &**name));
                if !lines.is_empty() {
                    view.tooltip(|ui| drop(ui.label(lines.join("\n"))));
                }
                return;
            }
            _ => {}
        }
        view.outline(hex, PREVIEW);
    }

    fn take_reveal(&mut self) -> Option<Hex> {
        self.reveal.take()
    }

    fn hint(&self) -> &'static str {
        match self.click {
            Click::Selects => {
                "Drag counters to a hex, a turn or the tray. Drag over the map to select many."
            }
            Click::Adds => "Click a hex to add a unit. Esc goes back to selecting.",
            Click::Places => "Placing one unit picks up the next. Esc ends this.",
            Click::SetsEntry { .. } => "Click hexes to add or remove entry hexes. Esc ends this.",
            Click::Marks => {
                "Click a hex to put the marker there, and again to take it off. Esc ends this."
            }
            Click::Paints => "Click or drag to add hexes to the zone. Esc ends this.",
        }
    }
}
