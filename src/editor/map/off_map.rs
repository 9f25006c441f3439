//! Takes hexes out of the game.

use egui::Ui;

use super::hand::{Act, Hand};
use super::patch::{Paint, Patch};
use super::shape::Shaper;
use crate::editor::canvas::View;
use crate::editor::pointer::Drag;
use crate::editor::theme;
use crate::editor::tool::{PREVIEW, Subject, Tool};
use crate::scenario::Edit;
use crate::words;

#[derive(Default)]
pub(super) struct OffMapBrush {
    shaper: Shaper,
    hand: Hand,
}

impl Tool for OffMapBrush {
    fn take_up(&mut self) {
        self.hand = Hand::default();
    }

    fn outdate(&mut self) {
        self.shaper.outdate();
    }

    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        self.shaper.panel(ui, "Fill");
        self.hand.panel(ui, false);
        let off_map = &subject.scenario.map.off_map;
        theme::note(
            ui,
            "An off-map hex is no part of the game, and no unit can enter it. Mark margins, and \
             the space under printed charts. Erasing brings a hex back as it was.",
        );
        if off_map.is_empty() {
            return Vec::new();
        }
        ui.label(format!("{} off-map", words::count(off_map.len(), "hex")));
        let all = || Edit::OffMap { hexes: off_map.iter().copied().collect(), off: false };
        Vec::from_iter(ui.button("Bring all back").clicked().then(all))
    }

    fn drag(&mut self, subject: Subject, _: &View, drag: &Drag) -> Vec<Edit> {
        let hexes = self.shaper.drag(&subject.scenario.map, drag, &Patch::default());
        vec![Edit::OffMap { hexes, off: self.hand.act(drag) == Act::Draw }]
    }

    fn overlay(&self, subject: Subject, view: &View) {
        self.shaper.preview(&subject.scenario.map, view, &Patch::default(), Paint::marked(PREVIEW));
    }

    fn hint(&self) -> &'static str {
        self.hand.hint(
            "Click or drag to take hexes out of the game. Shift or a right click brings them back.",
        )
    }
}
