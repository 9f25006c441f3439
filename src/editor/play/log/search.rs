//! Looks for text in the log.
//!
//! Invariant: a frame reads only so many lines, and a line is read again only for other text.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Button, Color32, FontId, Key, TextFormat, Ui};

use crate::editor::command::key_with;
use crate::editor::play::chronicle::Chronicle;
use crate::editor::play::tracks;
use crate::editor::{form, theme};

const LINES_A_FRAME: usize = 5000;

#[derive(Default)]
pub struct Search {
    typed: String,
    /// What is looked for, in small letters.
    wanted: String,
    /// The log that was read, and how many of its lines.
    read: (Chronicle, usize),
    /// The lines that hold it, in order.
    matches: Vec<usize>,
    /// The one of them that the player is at.
    pub current: Option<usize>,
    /// Whether to go to the latest match, once all are known.
    is_new: bool,
}

/// Small letters, each where its capital was.
fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let small = |letter: char| {
        letter.to_lowercase().next().filter(|small| small.len_utf8() == letter.len_utf8())
    };
    text.chars().map(|letter| small(letter).unwrap_or(letter)).collect()
}

impl Search {
    pub fn is_on(&self) -> bool {
        !self.wanted.is_empty()
    }

    /// How many of these lines match.
    pub fn count_in(&self, lines: &Range<usize>) -> usize {
        let before = |end: usize| self.matches.partition_point(|line| *line < end);
        before(lines.end) - before(lines.start)
    }

    /// The box to type in. Gives the way to step, if Enter was pressed in it.
    pub fn input(&mut self, ui: &mut Ui) -> isize {
        let input = form::text_box(&mut self.typed).hint_text("Search (Ctrl+F)");
        let input = ui.add(input.id_salt("search the log")).accessible_name("Search the log");
        let is_left_by = |key| input.lost_focus() && ui.input(|input| input.key_pressed(key));
        let is_entered = is_left_by(Key::Enter);
        if is_left_by(Key::Escape) {
            self.typed.clear();
        }
        if is_entered || key_with(ui, egui::Modifiers::COMMAND, Key::F) {
            input.request_focus();
        }
        match is_entered {
            true if ui.input(|input| input.modifiers.shift) => 1,
            true => -1,
            false => 0,
        }
    }

    /// Reads on, and says whether every match is known.
    fn read_on(&mut self, log: &Chronicle) -> bool {
        let wanted = folded(self.typed.trim());
        if wanted != self.wanted {
            (self.wanted, self.read.1, self.is_new) = (wanted, 0, true);
        }
        let from = self.read.1.min(log.shared_with(&self.read.0));
        self.matches.truncate(self.matches.partition_point(|line| *line < from));
        let to = if self.is_on() { log.lines.len().min(from + LINES_A_FRAME) } else { 0 };
        let holds = |line: &usize| folded(&log.lines[*line].text).contains(&self.wanted);
        self.matches.extend((from..to).filter(holds));
        self.read = (log.clone(), to);
        self.current.take_if(|line| self.matches.binary_search(line).is_err());
        !self.is_on() || to == log.lines.len()
    }

    /// Counts the matches, and steps through them. Gives a line to bring into view.
    pub fn results(&mut self, ui: &mut Ui, log: &Chronicle, mut step: isize) -> Option<usize> {
        let is_whole = self.read_on(log);
        if !is_whole {
            ui.request_repaint();
        }
        if !self.is_on() {
            return None;
        }
        let count = self.matches.len();
        let at = self.current.and_then(|line| self.matches.binary_search(&line).ok());
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (face, name, way) in [("⏶", "Earlier match", -1), ("⏷", "Later match", 1)] {
                let button = ui.add_enabled(count > 0, Button::new(face).small());
                if button.accessible_name(name).on_hover_text(name).clicked() {
                    step = way;
                }
            }
            if ui.small_button("✖").accessible_name("End the search").clicked() {
                self.typed.clear();
                ui.request_repaint();
            }
            ui.add_space(6.0);
            ui.weak(match (at, count) {
                _ if !is_whole => "Searching…".into(),
                (_, 0) => "No line matches".into(),
                (Some(at), _) => {
                    let turn = tracks::heading(log.lines[self.matches[at]].turn, None);
                    format!("{} of {count} · {turn}", at + 1)
                }
                (None, 1) => "1 line matches".into(),
                (None, _) => format!("{count} lines match"),
            });
        });
        let is_new = is_whole && std::mem::take(&mut self.is_new);
        if count == 0 || step == 0 && !is_new {
            return None;
        }
        let next = at.filter(|_| !is_new).map(|at| (at + count).wrapping_add_signed(step) % count);
        self.current = Some(self.matches[next.unwrap_or(count - 1)]);
        ui.request_repaint();
        self.current
    }

    /// A line's text, with what is looked for marked in it.
    pub fn marked(&self, place: usize, text: &str, color: Color32) -> LayoutJob {
        let plain = TextFormat::simple(FontId::proportional(12.5), color);
        let lit = match self.current == Some(place) {
            true => {
                TextFormat { background: theme::BRASS, color: theme::LIGHT.ink, ..plain.clone() }
            }
            false => TextFormat { background: theme::BRASS.gamma_multiply(0.4), ..plain.clone() },
        };
        let (mut job, mut from) = (LayoutJob::default(), 0);
        if self.is_on() {
            for (at, found) in folded(text).match_indices(&self.wanted) {
                job.append(&text[from..at], 0.0, plain.clone());
                from = at + found.len();
                job.append(&text[at..from], 0.0, lit.clone());
            }
        }
        job.append(&text[from..], 0.0, plain);
        job
    }
}
