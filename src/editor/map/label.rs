//! Puts text on the map.

use egui::{CursorIcon, Key, Slider, Ui, Vec2};

use crate::editor::canvas::View;
use crate::editor::command::plain_key;
use crate::editor::pointer::{Drag, Point, distance};
use crate::editor::tool::{PREVIEW, SELECTED, Subject, Tool};
use crate::editor::{form, palette, theme};
use crate::hex::{Grid, Hex};
use crate::scenario::{Edit, Label, LabelStyle};

const STYLES: [(LabelStyle, &str); 3] =
    [(LabelStyle::Plain, "Plain"), (LabelStyle::Water, "Water"), (LabelStyle::Title, "Title")];

#[derive(Default)]
pub(super) struct LabelTool {
    selected: Option<usize>,
    /// From the pointer to the middle of the label that it holds, and whether that has moved.
    grip: Option<(Vec2, bool)>,
    /// The Text box is to take the keyboard.
    asks_text: bool,
    reveal: Option<Hex>,
}

fn middle(grid: &Grid, label: &Label) -> Vec2 {
    Vec2::from(grid.center(label.at)) + Vec2::from(label.offset.map(|part| part as f32))
}

/// Puts a label's middle at a point, unless that is off the grid.
fn put(grid: &Grid, label: &mut Label, point: Point) {
    let hex = grid.hex_at(point);
    if grid.contains(hex) {
        let offset: Point = (Vec2::from(point) - grid.center(hex).into()).into();
        (label.at, label.offset) = (hex, offset.map(|part| hundredths(part.into())));
    }
}

/// A number as short as a file needs it.
pub(super) fn hundredths(number: f64) -> f64 {
    // Adding zero takes the sign off a negative zero.
    (number * 100.0).round() / 100.0 + 0.0
}

impl LabelTool {
    fn form(&mut self, ui: &mut Ui, label: &mut Label) {
        form::row(ui, "Text", "Type \\n to start a new line.", |ui| {
            let shown = label.text.replace('\n', "\\n");
            if let Some(text) = form::required(ui, &shown) {
                label.text = text.replace("\\n", "\n");
            }
            self.asks_text = self.asks_text && !form::select_parsed(ui, &shown);
        });
        form::row(ui, "Style", "Water is in blue italics, and Title in bold.", |ui| {
            let now = STYLES.iter().find(|style| style.0 == label.style).map_or("", |it| it.1);
            let picked = form::choice(ui, now, STYLES.map(|(_, title)| (title, title)));
            let style = STYLES.iter().find(|style| Some(style.1) == picked.as_deref());
            label.style = style.map_or(label.style, |style| style.0);
        });
        let sliders = [
            ("Size", "Times the size of a place's name.", &mut label.size, Label::SIZES, "×", 2),
            ("Angle", "Degrees clockwise.", &mut label.angle, -90.0..=90.0, "°", 0),
        ];
        for (title, help, value, range, unit, decimals) in sliders {
            form::row(ui, title, help, |ui| {
                ui.spacing_mut().slider_width = ui.available_width() - 64.0;
                let (mut moved, is_ratio) = (*value, *range.start() > 0.0);
                let slider = Slider::new(&mut moved, range).clamping(egui::SliderClamping::Never);
                if ui
                    .add(slider.logarithmic(is_ratio).suffix(unit).max_decimals(decimals))
                    .changed()
                {
                    *value = moved;
                }
            });
        }
    }
}

impl Tool for LabelTool {
    fn take_up(&mut self) {
        self.selected = None;
    }

    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        let map = &subject.scenario.map;
        let mut edits = Vec::new();
        self.selected.take_if(|index| *index >= map.labels.len() || plain_key(ui, Key::Escape));
        if let Some(index) = self.selected {
            let mut label = map.labels[index].clone();
            ui.push_id(index, |ui| self.form(ui, &mut label));
            let goes =
                ui.button("Remove").on_hover_text("Delete").clicked() || plain_key(ui, Key::Delete);
            if goes || label != map.labels[index] {
                let mut labels = map.labels.clone();
                labels.splice(index..=index, (!goes).then_some(label));
                edits.push(Edit::Labels(labels));
                self.selected.take_if(|_| goes);
            }
        } else {
            theme::note(
                ui,
                "Click the map where the text should go. A label is only for show: for a name that the rules can use, paint a place.",
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, label) in map.labels.iter().enumerate() {
            let (at, is_chosen) = (map.grid.label(label.at), self.selected == Some(index));
            if palette::row(ui, &label.text, &at, is_chosen, palette::symbol("A")).clicked() {
                (self.selected, self.reveal) = (Some(index), Some(label.at));
            }
        }
        edits
    }

    fn drag(&mut self, subject: Subject, view: &View, drag: &Drag) -> Vec<Edit> {
        let (grid, mut labels) = (&subject.scenario.map.grid, subject.scenario.map.labels.clone());
        if drag.began {
            let (under, hex) = (view.label_at(&labels, drag.origin), grid.hex_at(drag.origin));
            let last = std::mem::replace(&mut self.selected, under);
            if drag.erasing {
                self.selected.take().map(|index| labels.remove(index));
            } else if under.is_none() && grid.contains(hex) {
                let mut label = Label::new("Label", hex);
                if let Some(last) = last.and_then(|index| labels.get(index)) {
                    (label.size, label.style) = (last.size, last.style);
                }
                put(grid, &mut label, drag.origin);
                self.selected = Some(labels.len());
                labels.push(label);
            }
            let reach = |index: usize| middle(grid, &labels[index]) - drag.origin.into();
            self.grip = self.selected.map(|index| (reach(index), false));
        }
        let held = self.selected.and_then(|index| labels.get_mut(index));
        if let (Some(label), Some((reach, has_moved))) = (held, &mut self.grip) {
            *has_moved |= distance(drag.origin, drag.last()) * view.radius() > 4.0;
            if *has_moved {
                put(grid, label, (Vec2::from(drag.last()) + *reach).into());
            }
            self.asks_text = drag.ended && !*has_moved;
        }
        vec![Edit::Labels(labels)]
    }

    fn overlay(&self, subject: Subject, view: &View) {
        let labels = &subject.scenario.map.labels;
        if let Some(at) = view.pointer() {
            let under = view.label_at(labels, view.to_map(at));
            under.inspect(|index| view.outline_label(&labels[*index], PREVIEW));
            let icon = if under.is_some() { CursorIcon::Grab } else { CursorIcon::Text };
            view.response.ctx.set_cursor_icon(icon);
        }
        if let Some(label) = self.selected.and_then(|index| labels.get(index)) {
            view.outline_label(label, SELECTED);
        }
    }

    fn take_reveal(&mut self) -> Option<Hex> {
        self.reveal.take()
    }

    fn hint(&self) -> &'static str {
        "Click to add a label or change one, and drag to move it. A right click removes it."
    }
}
