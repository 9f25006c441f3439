//! The buttons that choose a tool, and a way of using it. Each shows its key.

use egui::{
    Align2, Button, FontId, Key, Rect, Response, Role, Sense, Shape, StrokeKind, Ui, WidgetInfo,
    vec2,
};

use crate::editor::command::plain_key;
use crate::editor::theme;

/// Lines through points that lie within 10 of the middle.
pub(super) type Icon = &'static [&'static [[i8; 2]]];

const HEX: &[[i8; 2]] = &[[-9, 0], [-5, -8], [5, -8], [9, 0], [5, 8], [-5, 8], [-9, 0]];

pub(super) const TERRAIN: Icon = &[&[[-10, 7], [-3, -7], [1, 1], [4, -3], [10, 7], [-10, 7]]];
pub(super) const FIELDS: Icon = &[&[
    [-10, 7],
    [-10, 2],
    [-5, 2],
    [-5, -2],
    [0, -2],
    [0, -7],
    [5, -7],
    [5, 0],
    [10, 0],
    [10, 7],
    [-10, 7],
]];
pub(super) const HEXSIDES: Icon =
    &[&[[-10, 6], [-7, 0], [0, 0], [3, -6], [10, -6]], &[[0, 0], [3, 6]]];
pub(super) const ROUTES: Icon =
    &[&[[-7, 7], [-2, -7]], &[[7, 7], [2, -7]], &[[0, 7], [0, 3]], &[[0, 0], [0, -3]]];
pub(super) const PLACES: Icon = &[&[[-5, 8], [-5, -8], [7, -4], [-5, 0]]];
pub(super) const LABELS: Icon = &[&[[-6, 7], [0, -7], [6, 7]], &[[-4, 2], [4, 2]]];
pub(super) const OFF_MAP: Icon = &[HEX, &[[-7, 4], [5, -8]], &[[-5, 8], [7, -4]]];
pub(super) const SELECT: Icon = &[
    &[[-8, -2], [-8, -7], [-3, -7]],
    &[[3, -7], [8, -7], [8, -2]],
    &[[8, 2], [8, 7], [3, 7]],
    &[[-3, 7], [-8, 7], [-8, 2]],
];
pub(super) const GRID: Icon =
    &[&[[-4, -8], [-4, 8]], &[[4, -8], [4, 8]], &[[-9, -3], [9, -3]], &[[-9, 4], [9, 4]]];
pub(super) const SCAN: Icon = &[
    &[[-9, -7], [9, -7], [9, 7], [-9, 7], [-9, -7]],
    &[[-9, 4], [-3, -2], [2, 3], [5, 0], [9, 4]],
];

const GAP: f32 = 4.0;

/// Lays out switches in rows of `across`, which fill the panel's width.
pub(super) fn rows<R>(ui: &mut Ui, across: u8, add: impl FnOnce(&mut Switches) -> R) -> R {
    let width = ((ui.available_width() + GAP) / f32::from(across) - GAP).floor();
    let wrapped = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        add(&mut Switches { ui, width })
    };
    ui.horizontal_wrapped(wrapped).inner
}

/// Rows of buttons, each given by its title, its help and whether it can be used. Says which of
/// those that can were clicked, or asked for `by_key`.
pub(super) fn buttons<const N: usize>(
    ui: &mut Ui,
    across: u8,
    buttons: [(&str, &str, bool); N],
    by_key: [bool; N],
) -> [bool; N] {
    rows(ui, across, |Switches { ui, width }| {
        std::array::from_fn(|index| {
            let (title, help, can) = buttons[index];
            let button = ui.add_enabled(can, Button::new(title).min_size(vec2(*width, 25.0)));
            can && (button.on_hover_text(help).clicked() || by_key[index])
        })
    })
}

pub(super) struct Switches<'a> {
    ui: &'a mut Ui,
    width: f32,
}

impl Switches<'_> {
    /// Whether the switch was clicked, or its key pressed.
    pub fn plain(&mut self, title: &str, key: Key, on: bool, help: &str) -> bool {
        let response = self.plate(title, on, 25.0);
        let (painter, colors) = (self.ui.painter(), theme::of(self.ui));
        let (rect, font) = (response.rect.shrink(6.0), FontId::proportional(12.5));
        painter.text(rect.left_center(), Align2::LEFT_CENTER, title, font, colors.ink);
        let (at, font) = (rect.right_center() + vec2(2.0, 0.0), FontId::proportional(10.0));
        painter.text(at, Align2::RIGHT_CENTER, key.symbol_or_name(), font, colors.faded_ink);
        response.on_hover_text(help).clicked() || plain_key(self.ui, key)
    }

    /// As [`Switches::plain`], with a picture over the title.
    pub fn pictured(&mut self, title: &str, key: Key, on: bool, icon: Icon, help: &str) -> bool {
        let response = self.plate(title, on, 42.0);
        let (painter, colors) = (self.ui.painter(), theme::of(self.ui));
        let rect: Rect = response.rect.shrink(3.0);
        for line in icon {
            let point = |[x, y]: &[i8; 2]| {
                rect.center_top() + vec2(f32::from(*x) * 0.9, 10.0 + f32::from(*y) * 0.9)
            };
            painter.add(Shape::line(line.iter().map(point).collect(), (1.5, colors.accent)));
        }
        let font = FontId::proportional(12.5);
        painter.text(rect.center_bottom(), Align2::CENTER_BOTTOM, title, font, colors.ink);
        let (at, font) = (rect.right_top() - vec2(2.0, 0.0), FontId::proportional(10.0));
        painter.text(at, Align2::RIGHT_TOP, key.name(), font, colors.faded_ink);
        response.on_hover_text(help).clicked() || plain_key(self.ui, key)
    }

    fn plate(&mut self, title: &str, on: bool, height: f32) -> Response {
        let (rect, response) =
            self.ui.allocate_exact_size(vec2(self.width, height), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, on, title));
        let (usual, colors) = (self.ui.style().interact(&response), theme::of(self.ui));
        let (fill, edge) = match on {
            true => (colors.chosen, colors.accent),
            false => (usual.weak_bg_fill, usual.bg_stroke.color),
        };
        self.ui.painter().rect(rect, 3, fill, (1.0, edge), StrokeKind::Inside);
        response
    }
}
