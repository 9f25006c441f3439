//! Lua in colours.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Align, Color32, Context, FontId, TextFormat, Theme};

use crate::editor::theme;
use crate::script::source::lexer::{Kind, tokens};

pub(super) const LINE_HEIGHT: f32 = 18.0;

pub(super) fn font() -> FontId {
    FontId::monospace(13.0)
}

/// Colours the tokens that touch the bytes `within`, so that a long text costs little.
pub(super) fn job(ctx: &Context, text: &str, within: Range<usize>) -> LayoutJob {
    let [keyword, quoted, number, call] = match ctx.theme() {
        Theme::Light => [0x8c2f5b, 0x2f6f3a, 0xa34d06, 0x25538f],
        Theme::Dark => [0xe79ac0, 0xa3d39c, 0xf0b072, 0x8fbdf2_u32],
    }
    .map(|code| Color32::from_rgb((code >> 16) as u8, (code >> 8) as u8, code as u8));
    let colors = theme::of(ctx);
    let mut job = LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() };
    let mut add = |end: usize, color| {
        let (line_height, valign) = (Some(LINE_HEIGHT), Align::Center);
        let format = TextFormat { line_height, valign, ..TextFormat::simple(font(), color) };
        job.append(&text[job.text.len()..end], 0.0, format);
    };
    let shown = tokens(text).skip_while(|token| token.end < within.start);
    for (index, token) in shown.take_while(|token| token.start <= within.end).enumerate() {
        if index == 0 && token.start > 0 {
            add(token.start, colors.ink);
        }
        let color = match token.kind {
            Kind::Name if text[token.end..].starts_with('(') => call,
            Kind::Name | Kind::Sign => colors.ink,
            Kind::Keyword => keyword,
            Kind::Comment => colors.faded_ink,
            Kind::Text => quoted,
            Kind::Number => number,
        };
        add(token.end, color);
    }
    add(text.len(), colors.ink);
    job
}

/// A few lines, all in colour.
pub(super) fn short(ctx: &Context, text: &str) -> LayoutJob {
    job(ctx, text, 0..text.len())
}
