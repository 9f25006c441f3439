//! Lists to pick from, with a picture for each entry.

use egui::{
    Align2, FontId, Key, Painter, Rect, Response, Role, Sense, StrokeKind, TextStyle, TextWrapMode,
    Ui, Vec2, WidgetInfo, WidgetText, vec2,
};

use super::command::plain_key;
use super::theme;
use crate::catalog::Kind;

pub(super) const ROW_HEIGHT: f32 = 34.0;

const NUMBER_KEYS: [Key; 10] = {
    use Key::*;
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, Num0]
};

/// One entry: a square that `picture` paints, a title, and a faint word on the right.
pub(super) fn row(
    ui: &mut Ui,
    title: &str,
    aside: &str,
    selected: bool,
    picture: impl FnOnce(&Painter, Rect),
) -> Response {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, title));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let painter = ui.painter();
    if selected {
        painter.rect(
            rect,
            4,
            theme::of(ui).chosen,
            (1.0, theme::of(ui).accent),
            StrokeKind::Inside,
        );
    } else if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 4, theme::of(ui).card);
    }
    let square = Rect::from_min_size(rect.min, Vec2::splat(ROW_HEIGHT)).shrink(3.0);
    picture(painter, square);
    let (right, font) = (rect.right_center() - vec2(10.0, 0.0), FontId::proportional(11.5));
    let aside = painter.text(right, Align2::RIGHT_CENTER, aside, font, theme::of(ui).faded_ink);
    let (left, wrap) = (square.right_center() + vec2(9.0, 0.0), Some(TextWrapMode::Truncate));
    let room = aside.left() - left.x - 6.0;
    let title = WidgetText::from(title).into_galley(ui, wrap, room, TextStyle::Body);
    painter.galley(left - vec2(0.0, title.size().y / 2.0), title, theme::of(ui).ink);
    response
}

/// A picture that is one character.
pub(super) fn symbol(symbol: &str) -> impl FnOnce(&Painter, Rect) {
    move |painter, rect| {
        let font = FontId::proportional(17.0);
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            symbol,
            font,
            theme::of(painter.ctx()).accent,
        );
    }
}

/// The kinds that a rule set declares. Gives the one that a click or its number key picked.
pub(super) fn kinds<Look>(
    ui: &mut Ui,
    kinds: &[Kind<Look>],
    chosen: Option<&str>,
    picture: impl Fn(&Painter, Rect, &str),
) -> Option<String> {
    if kinds.is_empty() {
        theme::note(ui, "The rules declare none, or have not loaded.");
    }
    let mut picked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, kind) in kinds.iter().enumerate() {
            let key = NUMBER_KEYS.get(index);
            let (aside, selected) = (key.map_or("", |key| key.name()), chosen == Some(&kind.name));
            let mut response = row(ui, &kind.title, aside, selected, |painter, rect| {
                picture(painter, rect, &kind.name);
            });
            if !kind.help.is_empty() {
                response = response.on_hover_text(&kind.help);
            }
            if response.clicked() || key.is_some_and(|key| plain_key(ui, *key)) {
                picked = Some(kind.name.clone());
            }
        }
    });
    picked
}

/// A palette of which one kind is always chosen, with that kind's help under it.
pub(super) fn choose<Look>(
    ui: &mut Ui,
    declared: &[Kind<Look>],
    chosen: &mut Option<String>,
    picture: impl Fn(&Painter, Rect, &str),
) {
    let kind = declared.iter().find(|kind| Some(&kind.name) == chosen.as_ref());
    let kind = kind.or(declared.first());
    let name = kind.map(|kind| kind.name.as_str());
    *chosen = kinds(ui, declared, name, picture).or(name.map(str::to_owned));
    if let Some(kind) = kind {
        theme::note(ui, &kind.help);
    }
}
