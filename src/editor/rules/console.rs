//! The console: Lua tried on the game in play, or else on the set-up.
//!
//! Invariant: an entry runs on another thread, and leaves the game and the scenario as they were.

use egui::{
    Align, Frame, Id, Key, Label, Layout, Margin, Modifiers, Panel, RichText, ScrollArea,
    TextBuffer, TextEdit, Ui, text::CCursor,
};

use super::help::Help;
use super::typing::{Chord, Pressed, Typing};
use super::{colors, draft};
use crate::editor::job::Job;
use crate::editor::jump::Jump;
use crate::editor::play::Play;
use crate::editor::{problems, theme};
use crate::game::{Game, Reply, Setup, Trial};
use crate::scenario::Document;
use crate::script::source::Source;

/// The most entries whose replies stay on show.
const KEPT: usize = 50;

const KEYS: [Chord; 3] = [
    (Modifiers::NONE, Key::Enter),
    (Modifiers::NONE, Key::ArrowUp),
    (Modifiers::NONE, Key::ArrowDown),
];

#[derive(Default)]
pub(super) struct Console {
    pub is_open: bool,
    pub takes_keyboard: bool,
    line: String,
    typing: Typing,
    entries: Vec<Entry>,
    history: Vec<String>,
    /// Which of the history is in the box, and what was being typed before it.
    recalled: Option<(usize, String)>,
    shows_last: bool,
}

struct Entry {
    lua: String,
    running: Option<Job<Trial>>,
    trial: Option<Trial>,
}

fn id() -> Id {
    Id::unique("Lua console")
}

impl Console {
    pub fn show(&mut self, ui: &mut Ui, help: Help, document: &Document, play: &Play) {
        ui.horizontal(|ui| {
            let position = if play.has_game() { "the game in play" } else { "the set-up" };
            ui.label(theme::title(ui, &format!("Console: {position}")));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add_enabled(!self.entries.is_empty(), egui::Button::new("Clear")).clicked() {
                    self.entries.clear();
                }
                let note =
                    RichText::new("Each entry is tried and then rolled back, dice included.");
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(note.size(12.5).weak()).truncate())
                });
            });
        });
        let frame = Frame::new().inner_margin(Margin { top: 6, ..Margin::ZERO });
        let line = Panel::bottom("console line").frame(frame).show_separator_line(false);
        if let Some(lua) = line.show(ui, |ui| self.read_line(ui, help)).inner {
            self.run(ui, lua, document, play);
        }
        ScrollArea::vertical().id_salt("console").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.style_mut().interaction.selectable_labels = true;
            if self.entries.is_empty() {
                theme::note(ui, "Try g:units(), g.vars or rules.charts. Shift+Enter starts a new line, and Up brings back an earlier entry.");
            }
            for entry in &mut self.entries {
                if let Some(trial) = Job::take(&mut entry.running) {
                    (entry.trial, self.shows_last) = (Some(trial), true);
                }
                entry.show(ui);
            }
            if std::mem::take(&mut self.shows_last) {
                ui.scroll_to_cursor_animation(Some(Align::BOTTOM), egui::style::ScrollAnimation::none());
            }
        });
    }

    fn run(&mut self, ui: &Ui, lua: String, document: &Document, play: &Play) {
        self.history.retain(|old| *old != lua);
        self.history.push(lua.clone());
        let text = lua.clone();
        let running = play.with_game(ui, move |game| game.try_lua(&text)).unwrap_or_else(|| {
            let (document, text) = (document.clone(), lua.clone());
            Job::spawn(ui, move || match Game::at_set_up(&document, &Setup::default()) {
                Ok(mut game) => game.try_lua(&text),
                Err(problems) => {
                    let note =
                        Reply::Note("There is no set-up to try it on until this is mended:".into());
                    Trial { replies: vec![note], failure: problems.into_iter().next() }
                }
            })
        });
        self.entries.push(Entry { lua, running: Some(running), trial: None });
        self.entries.drain(..self.entries.len().saturating_sub(KEPT));
        (self.recalled, self.shows_last) = (None, true);
    }

    /// Shows the box, and gives what is entered.
    fn read_line(&mut self, ui: &mut Ui, help: Help) -> Option<String> {
        let cursor = draft::selection(ui, id(), &self.line).end;
        // Within an entry of several lines, the arrows move the cursor.
        let moves = |chord: &Chord| match chord.1 {
            Key::ArrowUp => self.line[..cursor].contains('\n'),
            Key::ArrowDown => self.line[cursor..].contains('\n'),
            _ => false,
        };
        let keys: Vec<Chord> = KEYS.into_iter().filter(|chord| !moves(chord)).collect();
        let mut entered = None;
        match self.typing.read_keys(ui, id(), &Source::new(Trial::FILE, &self.line), help, &keys) {
            Pressed::Nothing => {}
            Pressed::Completed(draft) => {
                self.line = draft.text;
                draft::select(ui, id(), &self.line, draft.selection);
            }
            Pressed::Own((_, Key::Enter)) => entered = Some(std::mem::take(&mut self.line)),
            Pressed::Own((_, key)) => self.recall(ui, key == Key::ArrowUp),
        }
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = colors::short(ui, text.as_str());
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let edit = TextEdit::multiline(&mut self.line)
            .id(id())
            .font(colors::font())
            .layouter(&mut layouter);
        let edit = edit.desired_rows(1).desired_width(f32::INFINITY).margin(egui::vec2(6.0, 4.0));
        let edit = edit.hint_text("Lua, with g and rules").event_filter(self.typing.filter(false));
        let area = ScrollArea::vertical()
            .id_salt("console line")
            .max_height(100.0)
            .min_scrolled_height(100.0);
        let output = area.show(ui, |ui| edit.show(ui)).inner;
        let response = output.response.response.accessible_name("Lua to try");
        if std::mem::take(&mut self.takes_keyboard) {
            response.request_focus();
        }
        self.typing.show_list(ui, id(), |byte| {
            let cursor = CCursor::new(self.line.get(..byte).map_or(0, |text| text.chars().count()));
            output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2()).expand(4.0)
        });
        entered.filter(|lua| !lua.trim().is_empty())
    }

    fn recall(&mut self, ui: &Ui, earlier: bool) {
        let (at, typed) = self.recalled.take().unwrap_or((self.history.len(), self.line.clone()));
        let at = if earlier { at.saturating_sub(1) } else { at + 1 };
        self.line = self.history.get(at).unwrap_or(&typed).clone();
        self.recalled = (at < self.history.len()).then_some((at, typed));
        draft::select(ui, id(), &self.line, self.line.len()..self.line.len());
    }
}

impl Entry {
    fn show(&self, ui: &mut Ui) {
        let colors = theme::of(ui);
        Frame::new().fill(colors.card).corner_radius(3).inner_margin(Margin::symmetric(6, 1)).show(
            ui,
            |ui| {
                ui.set_width(ui.available_width());
                ui.add(Label::new(colors::short(ui, &format!("> {}", self.lua))).wrap());
            },
        );
        Frame::new().inner_margin(Margin { left: 22, bottom: 4, ..Margin::ZERO }).show(ui, |ui| {
            let Some(Trial { replies, failure }) = &self.trial else {
                return theme::note(
                    ui,
                    if self.running.is_some() { "Running…" } else { "The game ended first." },
                );
            };
            for reply in replies {
                match reply {
                    Reply::Value(text) if text.starts_with("refusal ") => {
                        ui.label(RichText::new(text).monospace().color(colors.warning))
                    }
                    Reply::Value(text) => ui.add(Label::new(colors::short(ui, text)).wrap()),
                    Reply::Printed(text) => ui.monospace(text),
                    Reply::Logged(text) => {
                        ui.label(RichText::new(format!("Log: {text}")).color(colors.accent))
                    }
                    Reply::Note(text) => ui.weak(text),
                };
            }
            match failure {
                Some(problem) if problem.file == Trial::FILE => {
                    let line = problem.line.filter(|_| self.lua.contains('\n'));
                    let line = line.map(|line| format!("Line {line}: ")).unwrap_or_default();
                    let text = format!(
                        "✖ {line}{}. {}",
                        problem.message,
                        problem.help.as_deref().unwrap_or_default()
                    );
                    ui.colored_label(colors.error, text);
                }
                Some(problem) => {
                    let clicked = problems::line(ui, problem)
                        .on_hover_cursor(egui::CursorIcon::PointingHand)
                        .clicked();
                    if let Some(jump) = Jump::to_problem(problem).filter(|_| clicked) {
                        jump.go(ui);
                    }
                }
                None if replies.is_empty() => theme::note(ui, "It ran, and gave no value."),
                None => {}
            }
        });
    }
}
