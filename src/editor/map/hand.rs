//! Whether a press draws, erases or picks up what is there.

use egui::{CursorIcon, Key, Ui};

use super::switch;
use crate::editor::canvas::View;
use crate::editor::pointer::Drag;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Act {
    #[default]
    Draw,
    Erase,
    Pick,
}

#[derive(Default)]
pub(super) struct Hand {
    /// What a press does while no key is held.
    chosen: Act,
    can_pick: bool,
}

impl Hand {
    pub fn panel(&mut self, ui: &mut Ui, can_pick: bool) {
        self.can_pick = can_pick;
        let erase = "Erase until this is turned off. Shift or a right click does it at once.";
        let pick = "The eyedropper: click the map to draw with what is there. Alt+click does too.";
        let acts = [(Act::Erase, "Erase", Key::E, erase), (Act::Pick, "Pick", Key::I, pick)];
        switch::rows(ui, 2, |switches| {
            for (act, title, key, help) in acts.into_iter().take(1 + usize::from(can_pick)) {
                if switches.plain(title, key, self.chosen == act, help) {
                    self.chosen = if self.chosen == act { Act::Draw } else { act };
                }
            }
        });
        ui.separator();
    }

    fn with_keys(&self, erasing: bool, alt: bool) -> Act {
        match self.chosen {
            _ if alt && self.can_pick => Act::Pick,
            Act::Draw if erasing => Act::Erase,
            chosen => chosen,
        }
    }

    /// What a drag does. The eyedropper is put down after one use.
    pub fn act(&mut self, drag: &Drag) -> Act {
        let act = self.with_keys(drag.erasing, drag.modifiers.alt);
        if drag.ended && self.chosen == Act::Pick {
            self.chosen = Act::Draw;
        }
        act
    }

    /// What a press would do now.
    pub fn next(&self, view: &View) -> Act {
        let keys = view.response.ctx.input(|input| input.modifiers);
        self.with_keys(keys.shift, keys.alt)
    }

    pub fn show_cursor(&self, view: &View) {
        if view.response.hovered() && self.next(view) == Act::Pick {
            view.response.ctx.set_cursor_icon(CursorIcon::Crosshair);
        }
    }

    pub fn hint(&self, for_drawing: &'static str) -> &'static str {
        match self.chosen {
            Act::Draw => for_drawing,
            Act::Erase => "Erasing: click or drag over what should go. E goes back to drawing.",
            Act::Pick => "Click the map to draw with what is there.",
        }
    }
}

/// What the eyedropper takes of the named things at one spot: the one after that which it holds.
pub(super) fn next_of<'a, T>(
    here: impl Iterator<Item = (&'a String, T)>,
    held: Option<&str>,
) -> Option<String> {
    let names: Vec<_> = here.map(|(name, _)| name).collect();
    let mut later = names.iter().skip_while(|name| Some(name.as_str()) != held);
    later.nth(1).or(names.first()).map(|name| name.to_string())
}
