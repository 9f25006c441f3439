//! Putting markers on the map, and taking them off.

use egui::{Button, Label, Popup, Ui};

use super::{Click, Forces};
use crate::editor::canvas::Swatch;
use crate::editor::tool::{Subject, title_of};
use crate::editor::{form, palette, theme};
use crate::hex::Hex;
use crate::scenario::{Edit, Scenario};

/// The marker that a click on the map puts down.
#[derive(Default)]
pub(super) struct Stamp {
    name: String,
    number: Option<i64>,
}

impl Stamp {
    /// Puts it on a hex or, if just such a one is there or `removes` is set, takes that off.
    pub fn click(&self, scenario: &Scenario, hex: Hex, removes: bool) -> Edit {
        let mut markers = scenario.markers.clone();
        let placed = markers.entry(self.name.clone()).or_default();
        if removes || placed.get(&hex) == Some(&self.number) || !scenario.map.in_play(hex) {
            placed.shift_remove(&hex);
        } else {
            placed.insert(hex, self.number);
        }
        Edit::Markers(markers)
    }
}

impl Forces {
    /// A list of the kinds of marker, if there are any, with those that the rules don't declare.
    pub(super) fn marker_menu(&mut self, ui: &mut Ui, subject: Subject) {
        let (declared, placed) = (&subject.catalog.markers, &subject.scenario.markers);
        let strays = placed.keys().filter(|name| declared.iter().all(|kind| kind.name != **name));
        let names: Vec<&String> = declared.iter().map(|kind| &kind.name).chain(strays).collect();
        if names.is_empty() {
            return;
        }
        ui.add_space(8.0);
        let button = ui.button("Markers ⏷").accessible_name("Markers");
        Popup::menu(&button.on_hover_text("Put markers on the map, or take them off.")).show(
            |ui| {
                ui.set_width(220.0);
                for name in names {
                    let count =
                        placed.get(name).map(|hexes| hexes.len().to_string()).unwrap_or_default();
                    let row = palette::row(
                        ui,
                        title_of(declared, name),
                        &count,
                        false,
                        |painter, rect| {
                            Swatch::Marker(name, None).paint(
                                painter,
                                &subject.scene(),
                                rect.shrink(3.0),
                            );
                        },
                    );
                    if row.clicked() {
                        (self.click, self.stamp) =
                            (Click::Marks, Stamp { name: name.clone(), number: None });
                        ui.close();
                    }
                }
            },
        );
    }

    /// The rest of the toolbar while markers are put down.
    pub(super) fn marker_tools(&mut self, ui: &mut Ui, subject: Subject) {
        let Stamp { name, number } = &mut self.stamp;
        Swatch::Marker(name, *number).show(ui, &subject.scene(), 24.0);
        ui.add(Label::new(theme::title(ui, title_of(&subject.catalog.markers, name))).truncate());
        ui.label("Number");
        let size = egui::vec2(70.0, ui.spacing().interact_size.y);
        let typed = ui.allocate_ui(size, |ui| {
            let text = number.map(|number| number.to_string()).unwrap_or_default();
            ui.name_inputs("Marker's number", |ui| {
                form::parsed(ui, &text, "None", |text| match text {
                    "" | "-" => Ok(None),
                    _ => text.parse().map(Some).map_err(|_| "Give a whole number.".into()),
                })
            })
        });
        *number = typed.inner.unwrap_or(*number);
        let is_used = subject.scenario.markers.contains_key(name);
        if ui.add_enabled(is_used, Button::new("Remove all")).clicked() {
            let mut markers = subject.scenario.markers.clone();
            markers.shift_remove(name);
            self.edits.push(Edit::Markers(markers));
        }
    }
}
