//! The box for a script's text, with its cursor and its keys.
//!
//! Invariant: only the lines near the view are coloured, so a long file stays quick.

use std::collections::HashMap;
use std::ops::Range;

use egui::style::ScrollAnimation;
use egui::text::LayoutJob;
use egui::{
    Align, Frame, Id, Key, Margin, Modifiers, Rect, ScrollArea, Shape, TextBuffer, TextEdit, Theme,
    Ui, vec2,
};

use super::colors::{self, LINE_HEIGHT};
use super::draft::{self, Draft};
use super::help::Help;
use super::sheet::{GUTTER, Marks, Sheet, buttons, explain, gutter, messages, tints};
use super::starters::Starter;
use super::typing::{Chord, Pressed, Typing};
use crate::script::source::Source;

/// The colours reach this many lines past the view, and so need making again only now and then.
const COLOURED: u32 = 100;

const KEYS: [Chord; 5] = [
    (Modifiers::NONE, Key::Tab),
    (Modifiers::SHIFT, Key::Tab),
    (Modifiers::NONE, Key::Enter),
    (Modifiers::NONE, Key::Home),
    (Modifiers::COMMAND, Key::Slash),
];

/// Only one box is shown at a time.
pub(in crate::editor) fn id() -> Id {
    Id::unique("Lua text")
}

/// A place to put the cursor, and to bring into view.
#[derive(Clone)]
pub(super) struct Goal {
    pub bytes: Range<usize>,
    pub takes_keyboard: bool,
}

#[derive(Default)]
pub(super) struct Code {
    pub goal: Option<Goal>,
    /// The next change from outside leaves the cursor and the view where they are.
    pub stays: bool,
    /// The selection in each file that has been shown.
    selections: HashMap<String, Range<usize>>,
    /// The file that the box held at the end of the last frame, and its text.
    held: (String, String),
    coloured: Option<((Theme, Range<usize>), LayoutJob)>,
    typing: Typing,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub text: Option<String>,
    pub starter: Option<Starter>,
}

impl Code {
    pub fn selection(&self, source: &Source) -> Range<usize> {
        let bytes = self.selections.get(&source.name).cloned().unwrap_or_default();
        source.text.floor_char_boundary(bytes.start)..source.text.floor_char_boundary(bytes.end)
    }

    /// Puts the cursor right for another file, or for a change from outside: an undo or a reload.
    fn follow(&mut self, ui: &Ui, source: &Source) {
        let stays = std::mem::take(&mut self.stays);
        let ((name, old), new) = (&self.held, &source.text);
        if *name != source.name {
            self.typing = Typing::default();
            return draft::select(ui, id(), new, self.selection(source));
        } else if old == new {
            return;
        }
        self.typing = Typing::default();
        let start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
        let ends = old.bytes().skip(start).rev().zip(new.bytes().skip(start).rev());
        let tail = ends.take_while(|(a, b)| a == b).count();
        let moved = |at: usize| match old.len().saturating_sub(at) {
            _ if at <= start => at,
            left if left <= tail => new.len() - left,
            _ => {
                let lines = old.as_bytes()[..at].split(|byte| *byte == b'\n');
                let line = source.line(lines.clone().count() as u32);
                line.end.min(line.start + lines.map(<[u8]>::len).next_back().unwrap_or(0))
            }
        };
        let was = self.selections.get(name).cloned().unwrap_or_default();
        draft::select(ui, id(), new, moved(was.start)..moved(was.end));
        let end = new.floor_char_boundary(new.len() - tail);
        if !stays {
            self.goal.get_or_insert(Goal { bytes: end..end, takes_keyboard: false });
        }
    }

    /// What the keys for code make of the text, if they have been pressed.
    fn read_keys(&mut self, ui: &Ui, source: &Source, help: Help) -> Option<Draft> {
        let start = || Draft {
            text: source.text.clone(),
            selection: draft::selection(ui, id(), &source.text),
        };
        if self.typing.has_typed() {
            let mut draft = start();
            draft.align_closer();
            if draft.text.len() != source.text.len() {
                self.typing.wait_a_frame(ui);
                return Some(draft);
            }
        }
        let chord = match self.typing.read_keys(ui, id(), source, help, &KEYS) {
            Pressed::Nothing => return None,
            Pressed::Completed(draft) => return Some(draft),
            Pressed::Own(chord) => chord,
        };
        let mut draft = start();
        match chord {
            (Modifiers::SHIFT, _) => draft.outdent(),
            (_, Key::Tab) => draft.indent(),
            (_, Key::Enter) => draft.new_line(),
            (_, Key::Home) => draft.home(),
            _ => draft.toggle_comment(),
        }
        Some(draft)
    }

    /// Fills `ui` with a script. One that `is_fixed` can't be changed.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        source: &Source,
        marks: &Marks,
        help: Help,
        is_fixed: bool,
    ) -> Outcome {
        self.follow(ui, source);
        let draft = if is_fixed { None } else { self.read_keys(ui, source, help) };
        let mut text = source.text.clone();
        if let Some(draft) = &draft {
            text.clone_from(&draft.text);
            draft::select(ui, id(), &text, draft.selection.clone());
        }
        let size = ui.available_size();
        ui.spacing_mut().scroll.fade.strength = 0.0;
        // Each file keeps its own scroll position.
        let area = ScrollArea::both().id_salt(&source.name).auto_shrink(false).animated(false);
        let starter = area.show_viewport(ui, |ui, viewport| {
            let behind = ui.painter().add(Shape::Noop);
            let line = |y: f32| (y / LINE_HEIGHT) as u32 / COLOURED * COLOURED;
            let near = source.line(line(viewport.top()).saturating_sub(COLOURED)).start
                ..source.line(line(viewport.bottom()) + 2 * COLOURED).end;
            let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _wrap_width: f32| {
                let key = (ui.theme(), near.clone());
                self.coloured.take_if(|(old, job)| *old != key || job.text != text.as_str());
                let colour = || (key, colors::job(ui, text.as_str(), near.clone()));
                let job = self.coloured.get_or_insert_with(colour).1.clone();
                ui.fonts_mut(|fonts| fonts.layout_job(job))
            };
            let mut fixed = source.text.as_str();
            let edit = TextEdit::multiline(if is_fixed { &mut fixed } else { &mut text });
            let margin = Margin { left: GUTTER as i8 + 6, right: 24, top: 6, bottom: 60 };
            let edit =
                edit.id(id()).font(colors::font()).event_filter(self.typing.filter(!is_fixed));
            let edit = edit.frame(Frame::new().inner_margin(margin)).layouter(&mut layouter);
            let output = edit.desired_width(f32::INFINITY).min_size(size).show(ui);
            let response = output.response.response.accessible_name("Lua script");

            // The lines of a text that has just been changed are not known yet.
            let changed = (text != source.text).then(|| Source::lines_of(&source.name, &text));
            let (galley, origin, view) = (output.galley, output.galley_pos, ui.clip_rect());
            let sheet = Sheet { source: changed.as_ref().unwrap_or(source), galley, origin, view };
            self.move_cursor(
                ui,
                &sheet,
                response.has_focus(),
                draft.is_some() || changed.is_some(),
            );
            let selection = draft::selection(ui, id(), &text);
            ui.painter().set(behind, tints(ui, &sheet, marks, &selection));
            gutter(ui, &sheet, marks, sheet.source.line_at(selection.end));
            self.selections.insert(source.name.clone(), selection.clone());
            self.typing.show_list(ui, id(), |byte| sheet.rect(byte..byte));
            messages(ui, &sheet, marks.problems);
            if changed.is_none() {
                explain(
                    ui,
                    &sheet,
                    help,
                    response.clicked(),
                    response.has_focus().then_some(selection.end),
                );
            }
            buttons(ui, &sheet, marks.starters)
        });
        let changed = (text != source.text).then(|| text.clone());
        self.held = (source.name.clone(), text);
        Outcome { text: changed, starter: starter.inner }
    }

    fn move_cursor(&mut self, ui: &Ui, sheet: &Sheet, has_focus: bool, was_moved: bool) {
        let text = &sheet.source.text;
        let cursor = || draft::selection(ui, id(), text).end;
        let paged = |key| has_focus && ui.input(|input| input.key_pressed(key));
        let page = (sheet.view.height() / LINE_HEIGHT) as i32 - 2;
        let lines = page * (i32::from(paged(Key::PageDown)) - i32::from(paged(Key::PageUp)));
        if lines != 0 {
            let start = sheet
                .source
                .line(sheet.source.line_at(cursor()).saturating_add_signed(lines))
                .start;
            self.goal = Some(Goal { bytes: start..start, takes_keyboard: true });
        }
        let show = |bytes: Range<usize>, align| {
            let mut rect = sheet.rect(bytes).expand2(vec2(20.0, 2.0 * LINE_HEIGHT));
            rect.min.x -= GUTTER;
            ui.scroll_to_rect_animation(rect, None, ScrollAnimation::none());
            if let Some(align) = align {
                let rect = Rect::from_x_y_ranges(sheet.view.x_range(), rect.y_range());
                ui.scroll_to_rect_animation(rect, Some(align), ScrollAnimation::none());
            }
            ui.request_repaint();
        };
        if let Some(Goal { bytes, takes_keyboard }) = self.goal.take() {
            draft::select(ui, id(), text, bytes.clone());
            if takes_keyboard {
                ui.memory_mut(|memory| memory.request_focus(id()));
            }
            let y = sheet.rect(bytes.clone()).y_range();
            let is_in_view =
                sheet.view.top() <= y.min && y.max + 2.0 * LINE_HEIGHT <= sheet.view.bottom();
            show(bytes, (!is_in_view).then_some(Align::Center));
        } else if was_moved {
            show(cursor()..cursor(), None);
        }
    }
}
