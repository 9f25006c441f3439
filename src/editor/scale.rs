//! A declared track, drawn as one: a row of cells, with a chit where it stands.

use egui::{Align2, FontId, Painter, Rect, StrokeKind, vec2};

use super::theme;
use crate::catalog::Track;

/// A track whose cells would be narrower than this is drawn as a bar.
const NARROWEST: f32 = 13.0;

pub(super) fn paint(painter: &Painter, rect: Rect, track: &Track, value: i64) {
    let (colors, font) = (theme::of(painter.ctx()), FontId::proportional(11.0));
    let measure =
        |text: String| painter.layout_no_wrap(text, font.clone(), colors.ink).size().x + 4.0;
    let cell = |rect: Rect, text: String, is_here: bool| {
        let (fill, ink) = if is_here {
            (theme::BRASS, theme::LIGHT.ink)
        } else {
            (colors.sheet, colors.faded_ink)
        };
        let edge = if is_here { theme::LIGHT.warning } else { colors.rule };
        painter.rect(rect, 2, fill, (1.0, edge), StrokeKind::Inside);
        let painter = painter.with_clip_rect(rect);
        painter.text(rect.center(), Align2::CENTER_CENTER, text, font.clone(), ink);
    };
    let span = (track.max - track.min) as f32;
    let width = rect.width() / (span + 1.0);
    if width >= NARROWEST && (track.min..=track.max).all(|n| measure(track.step(n)) <= width) {
        for (place, number) in (track.min..=track.max).enumerate() {
            let corner = rect.min + vec2((width * place as f32).round(), 0.0);
            let size = vec2(width.floor() - 1.0, rect.height());
            cell(Rect::from_min_size(corner, size), track.step(number), number == value);
        }
        return;
    }
    let size = vec2((measure(track.step(value)) + 6.0).max(20.0).min(rect.width()), rect.height());
    let share = (track.held(value) - track.min) as f32 / span.max(1.0);
    let chit = Rect::from_min_size(rect.min + vec2((rect.width() - size.x) * share, 0.0), size);
    let bar = rect.shrink2(vec2(0.0, rect.height() * 0.3));
    painter.rect(bar, 2, colors.sheet, (1.0, colors.rule), StrokeKind::Inside);
    painter.rect_filled(bar.with_max_x(chit.center().x), 2, colors.rule);
    cell(chit, track.step(value), true);
}

/// The range of a track and what it is for, for a tooltip.
pub(super) fn help(track: &Track) -> String {
    let (least, most) = (track.step(track.min), track.step(track.max));
    format!("From {least} to {most}. {}", track.help).trim().into()
}
