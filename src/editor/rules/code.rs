//! A box for Lua text, with colours, line numbers and marked lines.

use egui::cache::{ComputerMut, FrameCache};
use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{
    Align, Align2, Color32, Event, FontId, Frame, Id, Key, Margin, Modifiers, Rect, Response,
    ScrollArea, Shape, TextBuffer, TextEdit, TextFormat, Ui, pos2,
};

use crate::editor::theme;
use crate::script::source::lexer::{Kind, tokens};

const GUTTER: i8 = 52;
const INDENT: &str = "  ";

fn font() -> FontId {
    FontId::monospace(13.0)
}

/// Only one box is shown at a time.
pub(in crate::editor) fn id() -> Id {
    Id::unique("Lua text")
}

#[derive(Default)]
struct Colourer;

impl ComputerMut<&str, LayoutJob> for Colourer {
    fn compute(&mut self, text: &str) -> LayoutJob {
        let mut job = LayoutJob::default();
        for token in tokens(text) {
            let run = &text[job.text.len()..token.end];
            let color = match token.kind {
                Kind::Name if text[token.end..].starts_with('(') => {
                    Color32::from_rgb(0x25, 0x53, 0x8f)
                }
                Kind::Name | Kind::Sign => theme::LIGHT.ink,
                Kind::Keyword => Color32::from_rgb(0x8c, 0x2f, 0x5b),
                Kind::Comment => Color32::from_rgb(0x7d, 0x76, 0x66),
                Kind::Text => Color32::from_rgb(0x2f, 0x6f, 0x3a),
                Kind::Number => Color32::from_rgb(0xb0, 0x55, 0x0a),
            };
            job.append(run, 0.0, TextFormat::simple(font(), color));
        }
        job.append(&text[job.text.len()..], 0.0, TextFormat::simple(font(), theme::LIGHT.ink));
        job
    }
}

/// Makes Tab type spaces, and Enter keep the line's indent.
fn indent_typing(ui: &Ui, text: &str) {
    let cursor = TextEdit::load_state(ui, id()).and_then(|state| state.cursor.char_range());
    let Some(cursor) = cursor.filter(|_| ui.memory(|memory| memory.has_focus(id()))) else {
        return;
    };
    let [start, _] = cursor.sorted_cursors();
    let before = CCursorRange::two(CCursor::default(), start).slice_str(text);
    let line = before.rsplit('\n').next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    ui.input_mut(|input| {
        for event in &mut input.events {
            let Event::Key { key, pressed: true, modifiers: Modifiers::NONE, .. } = event else {
                continue;
            };
            match key {
                Key::Tab => *event = Event::Text(INDENT.into()),
                Key::Enter if !indent.is_empty() => *event = Event::Text(format!("\n{indent}")),
                _ => {}
            }
        }
    });
}

/// Fills `ui` with the text. Lines count from 1: `marks` are tinted, and `go_to` gets the cursor.
pub(super) fn show(
    ui: &mut Ui,
    text: &mut dyn TextBuffer,
    marks: &[(u32, Color32)],
    go_to: Option<u32>,
) -> Response {
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _wrap_width: f32| {
        let job = ui.memory_mut(|memory| {
            memory.caches.cache::<FrameCache<LayoutJob, Colourer>>().get(text.as_str()).clone()
        });
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    indent_typing(ui, text.as_str());
    let size = ui.available_size();
    let contents = |ui: &mut Ui| {
        let tints = ui.painter().add(Shape::Noop);
        let margin = Margin { left: GUTTER, right: 12, top: 8, bottom: 8 };
        let edit = TextEdit::multiline(text).id(id()).code_editor().font(font());
        let edit = edit.frame(Frame::new().inner_margin(margin)).layouter(&mut layouter);
        let mut output = edit.desired_width(f32::INFINITY).min_size(size).show(ui);
        let (galley, origin) = (output.galley.clone(), output.galley_pos);
        let line_rect = |line: u32| {
            let row = galley.rows.get(line.saturating_sub(1) as usize).or(galley.rows.last());
            let y = row.map_or(Rect::ZERO, |row| row.rect()).translate(origin.to_vec2()).y_range();
            Rect::from_x_y_ranges(ui.clip_rect().x_range(), y)
        };

        let tint = |&(line, color): &(u32, Color32)| {
            Shape::rect_filled(line_rect(line), 0, color.gamma_multiply(0.16))
        };
        ui.painter().set(tints, Shape::Vec(marks.iter().map(tint).collect()));
        for line in (1..=galley.rows.len() as u32).filter(|n| ui.is_rect_visible(line_rect(*n))) {
            let mark = marks.iter().find(|mark| mark.0 == line);
            let color = mark.map_or(theme::of(ui).faded_ink.gamma_multiply(0.7), |mark| mark.1);
            let at = pos2(origin.x - 14.0, line_rect(line).top());
            ui.painter().text(at, Align2::RIGHT_TOP, line, font(), color);
        }

        if let Some(line) = go_to {
            let before = galley.text().split_inclusive('\n').take(line.saturating_sub(1) as usize);
            let cursor = CCursor::new(before.map(|line| line.chars().count()).sum::<usize>());
            output.state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
            output.state.store(ui.ctx(), id());
            output.response.request_focus();
            ui.scroll_to_rect(line_rect(line), Some(Align::Center));
        }
        output.response.response.accessible_name("Lua script")
    };
    ScrollArea::both().auto_shrink(false).show(ui, contents).inner
}
