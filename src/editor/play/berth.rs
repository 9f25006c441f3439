//! Where a card lies over the map, so as to leave some hexes in sight.
//!
//! Invariant: the card never moves from under the pointer, nor the map from under one that aims.

use egui::{Align2, Area, Id, Order, Rect, Ui, Vec2, pos2, vec2};

use crate::editor::canvas::{Canvas, View};
use crate::hex::Hex;

const GAP: f32 = 6.0;

/// The corners to try. Those on the right hide less of the map.
const CORNERS: [Align2; 4] =
    [Align2::RIGHT_TOP, Align2::RIGHT_BOTTOM, Align2::LEFT_TOP, Align2::LEFT_BOTTOM];

/// The hexes to leave in sight.
pub struct Sight {
    pub needed: Vec<Hex>,
    /// These too, if there is room beside the card for all.
    pub wanted: Vec<Hex>,
}

#[derive(Default)]
pub struct Berth {
    /// The corner that the card is in, while it is on show.
    corner: Option<Align2>,
    /// Where it last was.
    pub rect: Option<Rect>,
    /// The hexes that the map was last panned for.
    cleared: Vec<Hex>,
}

impl Berth {
    /// The card's place in `room`. While the player `is_aiming` at one of the hexes, a click may
    /// be on its way, so the card gives way and the map does not.
    pub fn area(
        &mut self,
        ui: &Ui,
        view: &View,
        canvas: &mut Canvas,
        room: Rect,
        sight: Sight,
        is_aiming: bool,
    ) -> Area {
        let size = Vec2::splat(2.0 * view.radius());
        let spot = |hex: &Hex| Rect::from_center_size(view.center(*hex), size);
        let bounds = |hexes: &[Hex]| hexes.iter().map(spot).fold(Rect::NOTHING, Rect::union);
        let (room, rect) = (room.shrink(GAP), self.rect.unwrap_or(Rect::ZERO));
        let mut hexes = [&sight.needed[..], &sight.wanted].concat();
        if bounds(&hexes).width() > room.width() - rect.width() - GAP {
            hexes.truncate(sight.needed.len());
        }
        let battle = bounds(&hexes);
        let is_near = |at| battle.expand(view.radius()).contains(at);
        let is_aiming = is_aiming && view.pointer().is_some_and(is_near);
        let area = Area::new(Id::unique("chart card")).order(Order::Middle).fade_in(false);
        // Above the minimap.
        ui.move_to_top(area.layer());
        if self.has_pointer(ui) && !is_aiming {
            return area.pivot(Align2::RIGHT_TOP).fixed_pos(rect.right_top());
        }
        let is_clear = |corner: &Align2| {
            let card = corner.align_size_within_rect(rect.size(), room);
            !hexes.iter().any(|hex| spot(hex).intersects(card))
        };
        self.corner = self.corner.into_iter().chain(CORNERS).find(is_clear);
        if self.corner.is_none() && is_aiming {
            let at = pos2(ui.content_rect().left() + GAP, room.top());
            return area.interactable(false).fixed_pos(at);
        } else if self.corner.is_none() && self.cleared != hexes {
            let overlap = battle.right() + GAP - (room.right() - rect.width());
            canvas.pan_by(vec2(-overlap.min(battle.left() - room.left()).max(0.0), 0.0));
            self.cleared = hexes;
            ui.request_repaint();
        }
        let corner = *self.corner.get_or_insert(Align2::RIGHT_TOP);
        area.interactable(!is_aiming).pivot(corner).fixed_pos(corner.pos_in_rect(&room))
    }

    /// Whether the pointer is on the card, where that takes clicks.
    pub fn has_pointer(&self, ui: &Ui) -> bool {
        let place = self.corner.and(self.rect).zip(ui.pointer_hover_pos());
        place.is_some_and(|(rect, at)| rect.contains(at))
    }

    /// Notes the room that the card took, which may call for another place.
    pub fn took(&mut self, ui: &Ui, rect: Rect) {
        if self.rect.replace(rect).is_none_or(|old| (old.size() - rect.size()).length() > 1.0) {
            ui.request_repaint();
        }
    }

    /// Notes that there is no card.
    pub fn leave(&mut self) {
        self.corner = None;
        self.cleared.clear();
    }
}
