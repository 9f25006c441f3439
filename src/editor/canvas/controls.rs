//! The buttons and the minimap that lie on the map view.
//!
//! Invariant: they are on a layer of their own, so a press on one never reaches a tool, and a
//! tool's drag passes under them.

use egui::{
    Align2, Area, Button, Frame, Margin, Popup, PopupCloseBehavior, Response, Sense, Ui, vec2,
};

use super::{Canvas, SHADOW, View, ZOOM_STEP, minimap};
use crate::draw::Scene;
use crate::draw::layers::{Layer, Layers};
use crate::editor::command::Command;
use crate::editor::theme;

/// How much of the top of the view the buttons take, in points.
pub const HEIGHT: f32 = 28.0;
const MARGIN: f32 = 3.0;
/// Where the minimap may lie, the best first.
pub const MINIMAP_CORNERS: [Align2; 3] =
    [Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM, Align2::LEFT_TOP];

/// Shows a card in a corner of the map view.
fn corner<R>(map: &Response, corner: Align2, add: impl FnOnce(&mut Ui) -> R) -> R {
    let (colors, at) = (theme::of(&map.ctx), corner.pos_in_rect(&map.rect.shrink(MARGIN)));
    let card = Frame::new()
        .fill(colors.paper)
        .stroke((1.0, colors.faded_ink))
        .corner_radius(4)
        .shadow(SHADOW);
    let area = Area::new(map.id.with(corner)).pivot(corner).fixed_pos(at).constrain_to(map.rect);
    let area = area.sense(Sense::CLICK | Sense::DRAG).fade_in(false);
    area.show(&map.ctx, |ui| card.inner_margin(Margin::same(1)).show(ui, add).inner).inner
}

fn button(ui: &mut Ui, text: &str, command: Command) -> Response {
    let button = Button::new(text).frame_when_inactive(false).min_size(vec2(26.0, 0.0));
    let help = format!("{} ({})", command.title(), command.keys(ui));
    ui.add(button).accessible_name(command.title()).on_hover_text(help)
}

impl Canvas {
    pub(super) fn controls(&mut self, ui: &Ui, scene: &Scene, view: &View) {
        let map = &view.response;
        corner(map, Align2::RIGHT_TOP, |ui| {
            let spacing = ui.spacing_mut();
            (spacing.item_spacing.x, spacing.interact_size.y) = (0.0, 22.0);
            spacing.button_padding = vec2(7.0, 2.0);
            ui.horizontal(|ui| self.buttons(ui, scene));
        });
        self.place_minimap(ui, view);
        let is_all_in_view =
            map.rect.contains_rect(self.lens.camera.rect(self.lens.frame.grow(-0.5)));
        if let Some([_, picture]) = &self.tiles.overview
            && self.shows_minimap
            && !is_all_in_view
        {
            let show = |ui: &mut Ui| minimap::show(ui, picture, &mut self.lens, map.rect);
            corner(map, self.minimap, show);
        }
        if self.sought.is_some() {
            ui.request_repaint();
        }
    }

    /// Takes the minimap to a corner where it hides much less: first of the hexes that were
    /// revealed, and then of the counters. It stays while it is pointed at, and during a drag.
    fn place_minimap(&mut self, ui: &Ui, view: &View) {
        let room = view.response.rect;
        let size = minimap::measure(&self.lens, room).0 + egui::Vec2::splat(2.0 * MARGIN);
        let place = |corner: Align2| corner.align_size_within_rect(size, room);
        let is_pointed_at =
            ui.pointer_hover_pos().is_some_and(|at| place(self.minimap).contains(at));
        if is_pointed_at || ui.input(|input| input.pointer.any_down()) {
            return;
        }
        let hides = |corner: Align2| {
            let near = place(corner).expand(view.radius());
            let hexes = self.revealed.iter().filter(|hex| near.contains(view.center(**hex)));
            (hexes.count(), view.counters_in(place(corner)))
        };
        let (hexes, counters) = hides(self.minimap);
        let best = MINIMAP_CORNERS.into_iter().min_by_key(|corner| hides(*corner));
        let is_better = |corner: &Align2| hides(*corner) < (hexes, counters.div_ceil(2));
        self.minimap = best.filter(is_better).unwrap_or(self.minimap);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene) {
        let is_hidden = |layer: &Layer| Layers::default().shows(*layer) && !self.shows(*layer);
        let text = match Layer::ALL.into_iter().filter(is_hidden).count() {
            0 => "Layers".into(),
            hidden => format!("Layers ({hidden} hidden)"),
        };
        let layers = ui.add(Button::new(text).frame_when_inactive(false));
        let layers = layers.on_hover_text("Hide or show parts of the map");
        Popup::from_toggle_button_response(&layers)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .gap(4.0)
            .show(|ui| self.layer_switches(ui));

        let go_to = button(ui, "Go to", Command::GoToHex);
        if let Some(hex) = self.go_to.show(&go_to, scene) {
            self.point_out(hex);
        }
        if button(ui, "−", Command::ZoomOut).clicked() {
            self.zoom_by(1.0 / ZOOM_STEP);
        }
        if button(ui, "+", Command::ZoomIn).clicked() {
            self.zoom_by(ZOOM_STEP);
        }
        if button(ui, "Fit", Command::FitMap).clicked() {
            self.fit();
        }
    }

    fn layer_switches(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        for layer in Layer::ALL {
            let mut shown = self.shows(layer);
            ui.checkbox(&mut shown, layer.title());
            self.set_shown(layer, shown);
        }
        ui.separator();
        ui.checkbox(&mut self.shows_minimap, Command::Minimap.title())
            .on_hover_text("It appears when some of the map is out of view.");
    }
}
