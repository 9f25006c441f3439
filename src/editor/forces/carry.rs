//! Dragging the selected units, from any panel or the map to any other.
//!
//! Invariant: the ghosts on the map are just where a drop would put the units.

use std::collections::HashSet;

use egui::{
    Align2, CursorIcon, FontId, Id, LayerId, Order, Rect, Response, Role, Sense, StrokeKind, Ui,
    Vec2, WidgetInfo,
};

use super::column::Start;
use super::entry::bind_for_box;
use super::tree::Formation;
use super::{Click, Forces};
use crate::editor::canvas::{Swatch, View};
use crate::editor::theme;
use crate::editor::tool::{PREVIEW, SELECTED, Subject};
use crate::hex::Hex;
use crate::scenario::{Edit, Scenario};

/// The side of a counter in the tray and on the turn track.
pub(super) const COUNTER: f32 = 32.0;

/// The selection is being dragged.
pub(super) struct Carried {
    /// The unit that was taken hold of.
    grip: usize,
    /// The formation that was taken hold of, if it was dragged as a whole.
    pub formation: Option<Formation>,
    /// The last hex that it was held over, and where each unit would go from there.
    landing: Option<(Hex, Vec<(usize, Hex)>)>,
}

/// Where units can be dropped, besides the map.
pub(super) enum Target {
    Start(Start),
    Turn(u32),
    /// They arrive in this box.
    Bound(String),
    Formation(Formation),
}

impl Forces {
    /// Takes hold of a unit, and with it the rest of the selection if it is part of that.
    pub(super) fn lift(&mut self, scenario: &Scenario, grip: usize) {
        if !self.selection.has(grip) {
            self.select(scenario, [grip]);
        }
        self.carried = Some(Carried { grip, formation: None, landing: None });
    }

    /// Makes part of a panel a place to drop units, and marks it while they are held over it.
    pub(super) fn offer(&mut self, ui: &Ui, rect: Rect, target: impl FnOnce() -> Target) {
        if self.carried.is_some() && ui.rect_contains_pointer(rect) {
            ui.painter().rect(
                rect,
                3,
                PREVIEW.gamma_multiply(0.12),
                (2.0, PREVIEW),
                StrokeKind::Inside,
            );
            self.target = Some(target());
        }
    }

    /// A counter in a panel, which can be dragged. `place` says where it is, for its name.
    pub(super) fn counter(
        &mut self,
        ui: &Ui,
        subject: Subject,
        index: usize,
        rect: Rect,
        place: &str,
    ) -> Response {
        let (unit, is_selected) = (&subject.scenario.units[index], self.selection.has(index));
        let response = ui.interact(rect, Id::unique((index, place)), Sense::CLICK | Sense::DRAG);
        let name = format!("{} {place}", unit.title());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &name));
        Swatch::Counter(unit).paint(ui.painter(), &subject.scene(), rect.shrink(1.5));
        if is_selected {
            ui.painter().rect_stroke(rect, 3, (2.5, SELECTED), StrokeKind::Middle);
        }
        if response.drag_started() {
            self.lift(subject.scenario, index);
        }
        response.on_hover_cursor(CursorIcon::Grab)
    }

    /// Where the selected units go if the one held goes to `to`. Counters on the map keep their
    /// shape. Units from off it spread over the nearest empty hexes.
    fn landing(&self, scenario: &Scenario, grip: usize, to: Hex) -> Vec<(usize, Hex)> {
        let units = self.selection.units(scenario);
        if let Some(from) = scenario.units.get(grip).and_then(|unit| unit.at) {
            let moved = |at: Hex| Hex { q: at.q + to.q - from.q, r: at.r + to.r - from.r };
            return units.filter_map(|(index, unit)| Some((index, moved(unit.at?)))).collect();
        }
        let taken: HashSet<Hex> = scenario.units.iter().filter_map(|unit| unit.at).collect();
        let others = units.filter(|(index, unit)| *index != grip && unit.at.is_none());
        let (mut ring, mut seen, mut empty) = (vec![to], HashSet::from([to]), Vec::new());
        while empty.len() + 1 < self.selection.len() && !ring.is_empty() {
            let around = ring.iter().flat_map(|hex| hex.neighbors());
            ring = around.filter(|hex| scenario.map.in_play(*hex) && seen.insert(*hex)).collect();
            empty.extend(ring.iter().filter(|hex| !taken.contains(hex)));
        }
        let hexes = empty.into_iter().chain(std::iter::repeat(to));
        others.map(|(index, _)| index).zip(hexes).chain([(grip, to)]).collect()
    }

    /// Shows what is carried, and drops it once the button is up.
    pub(super) fn carry(&mut self, ui: &Ui, subject: Subject, view: &View) {
        let (scenario, target) = (subject.scenario, self.target.take());
        let Some(mut carried) = self.carried.take() else { return };
        let (Some(unit), Some(pointer)) =
            (scenario.units.get(carried.grip), ui.pointer_interact_pos())
        else {
            return;
        };
        let hex = view.hex_at(pointer).filter(|_| view.response.rect.contains(pointer));
        if carried.landing.as_ref().map(|landing| landing.0) != hex {
            carried.landing = hex.map(|hex| (hex, self.landing(scenario, carried.grip, hex)));
        }
        let landing = carried.landing.as_ref().map_or(&[][..], |landing| &landing.1);
        let fits = landing.iter().all(|(_, hex)| scenario.map.in_play(*hex));
        // A box that kept the keyboard would write what it remembers over the drop.
        ui.memory_mut(|memory| memory.stop_text_input());
        if !ui.input(|input| input.pointer.primary_down()) {
            ui.request_repaint();
            return match target {
                // The button came up while another mode was showing.
                _ if !ui.input(|input| input.pointer.primary_released()) => {}
                Some(Target::Turn(turn)) => self.schedule(scenario, turn),
                Some(Target::Bound(name)) => {
                    self.change(scenario, |unit| bind_for_box(scenario, unit, &name));
                }
                Some(Target::Start(start)) => self.change(scenario, |unit| start.give(unit)),
                Some(Target::Formation(to)) => {
                    self.attach(scenario, carried.formation.as_ref(), &to)
                }
                None if fits => self.place(scenario, landing),
                None => {}
            };
        }
        ui.set_cursor_icon(if fits { CursorIcon::Grabbing } else { CursorIcon::NoDrop });
        let in_view = view.response.rect.expand(view.radius());
        for (index, hex) in landing.iter().filter(|(_, hex)| in_view.contains(view.center(*hex))) {
            view.outline(*hex, if fits { PREVIEW } else { view.colors.hostile });
            if let Some(unit) = scenario.units.get(*index) {
                view.ghost(&subject.scene(), unit, view.center(*hex));
            }
        }
        if landing.is_empty() {
            let painter = ui.layer_painter(LayerId::new(Order::Tooltip, Id::unique("carried")));
            let rect = Rect::from_min_size(pointer + Vec2::splat(6.0), Vec2::splat(COUNTER));
            Swatch::Counter(unit).paint(&painter, &subject.scene(), rect);
            if self.selection.len() > 1 {
                let (colors, font) = (theme::of(ui), FontId::proportional(11.5));
                painter.circle_filled(rect.right_top(), 12.0, colors.accent);
                painter.text(
                    rect.right_top(),
                    Align2::CENTER_CENTER,
                    self.selection.len(),
                    font,
                    colors.sheet,
                );
            }
        }
        self.carried = Some(carried);
    }

    /// Puts units in hexes. If that was one from the tray, the next is picked up.
    pub(super) fn place(&mut self, scenario: &Scenario, landing: &[(usize, Hex)]) {
        let placed = landing.iter().filter_map(|&(index, hex)| {
            let mut unit = scenario.units.get(index)?.clone();
            Start::At(hex).give(&mut unit);
            Some((index, unit))
        });
        self.edits.push(Edit::ReplaceUnits(placed.collect()));
        let tray = &self.census.unplaced;
        if let [(index, _)] = landing
            && let Ok(place) = tray.binary_search(index)
            && tray.len() > 1
        {
            self.select(scenario, [tray[(place + 1) % tray.len()]]);
            self.click = Click::Places;
        }
    }
}
