//! The strip over the map, which says what a click there does.

use egui::{Atom, Button, IdSalt, Key, Label, Rect, RichText, Ui, Vec2};

use super::{Click, Forces};
use crate::editor::canvas::{Swatch, side_color};
use crate::editor::command::plain_key;
use crate::editor::tool::Subject;
use crate::editor::{form, theme};
use crate::scenario::Unit;
use crate::words;

const COUNTER: f32 = 20.0;

impl Forces {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, subject: Subject) {
        let who = match (self.selection.units(subject.scenario).next(), self.selection.len()) {
            (Some((_, unit)), 1) => unit.title().to_owned(),
            (_, count) => words::count(count, "unit"),
        };
        let task = match self.click {
            Click::Selects | Click::Adds => None,
            Click::Marks => Some(String::new()),
            Click::Places => Some(format!("Click a hex to place {who}.")),
            Click::SetsEntry { replaces } => {
                let first = self.selection.units(subject.scenario).next();
                let guess = first.and_then(|(_, unit)| unit.arrives.as_ref()).filter(|_| replaces);
                let keep = guess.map(|due| match self.selection.len() {
                    1 => format!(", or keep {}", form::labels(&subject.scenario.map.grid, &due.at)),
                    _ => ", or keep those marked".into(),
                });
                Some(format!("Click the entry hexes of {who}{}.", keep.unwrap_or_default()))
            }
            Click::Paints => {
                Some(format!("Paint {}. Shift or a right click erases.", self.zones.chosen))
            }
        };
        ui.spacing_mut().interact_size.y = COUNTER + 8.0;
        ui.horizontal_wrapped(|ui| match task {
            None => self.palette(ui, subject),
            Some(task) => {
                if ui.add(theme::main_button(ui, "Done")).on_hover_text("Esc").clicked() {
                    self.click = Click::Selects;
                }
                match self.click {
                    Click::Marks => self.marker_tools(ui, subject),
                    _ => drop(ui.add(Label::new(theme::title(ui, &task)).truncate())),
                }
            }
        });
    }

    fn palette(&mut self, ui: &mut Ui, subject: Subject) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let select = ui.add(Button::new("☝ Select").selected(self.click == Click::Selects));
        if select
            .accessible_name("Select and move")
            .on_hover_text("Select and move counters (Esc).")
            .clicked()
        {
            self.click = Click::Selects;
        }
        ui.add_space(12.0);
        ui.label(theme::title(ui, "Add units"));
        for (side, title) in subject.sides() {
            let chip = RichText::new("■").color(side_color(ui, &subject.scene(), side));
            let button = ui.add(Button::new((chip, title)).selected(side == self.side));
            if button.accessible_name(title).on_hover_text("The side of new units.").clicked() {
                self.side = side.into();
            }
        }
        ui.add_space(8.0);
        for (index, kind) in subject.catalog.kinds.iter().enumerate() {
            let key = Key::from_name(&(index + 1).to_string());
            let room = Atom::custom(IdSalt::new("counter"), Vec2::splat(COUNTER));
            let is_chosen = self.click == Click::Adds && self.kind == kind.name;
            let response = ui.add(Button::new((room, &kind.title)).selected(is_chosen));
            let left = ui.spacing().button_padding.x + COUNTER / 2.0;
            let center = response.rect.left_center() + Vec2::X * left;
            Swatch::Counter(&Unit { kind: kind.name.clone(), ..self.sample() }).paint(
                ui.painter(),
                &subject.scene(),
                Rect::from_center_size(center, Vec2::splat(COUNTER)),
            );
            let shortcut = key.map(|key| format!(" ({})", key.name())).unwrap_or_default();
            let help = format!("Click hexes to add these{shortcut}. {}", kind.help);
            let response = response.accessible_name(&kind.title).on_hover_text(help.trim());
            if response.clicked() || key.is_some_and(|key| plain_key(ui, key)) {
                (self.click, self.kind) = (Click::Adds, kind.name.clone());
            }
        }
        self.marker_menu(ui, subject);
    }
}
