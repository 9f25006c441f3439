//! Finding and replacing text in the script on show, and finding it in all of them.

use std::ops::Range;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Atom, Button, FontId, Id, Key, Modifiers, ScrollArea, TextFormat, Ui, vec2};

use super::code::Goal;
use super::draft::{self, Draft};
use super::files;
use super::library::Library;
use crate::editor::{form, theme};
use crate::script::source::Source;

/// The bytes of each match in a file, in order.
type Found = Arc<[Range<usize>]>;

#[derive(Default)]
pub(super) struct Search {
    pub is_open: bool,
    pub in_all_files: bool,
    query: String,
    replacement: String,
    matches_case: bool,
    takes_keyboard: bool,
    /// What each file was last found to hold. It is forgotten when the query changes.
    found: Vec<(Arc<Source>, Found)>,
}

/// What the bar asks of the text.
#[derive(Default)]
pub(super) struct Wish {
    pub goal: Option<Goal>,
    pub text: Option<String>,
}

fn box_id() -> Id {
    Id::unique("Lua search")
}

/// A match with its line's number and a few words on either side.
fn excerpt(ui: &Ui, source: &Source, bytes: &Range<usize>) -> LayoutJob {
    const LEAD: usize = 18;
    let (line, colors) = (source.line_at(bytes.start), theme::of(ui));
    let lead = source.text[source.line(line).start..bytes.start].trim_start();
    let kept = &lead[lead.floor_char_boundary(lead.len().saturating_sub(LEAD))..];
    let lead = if kept == lead { lead.into() } else { format!("…{kept}") };
    let rest: String =
        source.text[bytes.end..].chars().take(80).take_while(|c| *c != '\n').collect();
    let format = |color| TextFormat::simple(FontId::proportional(12.0), color);
    let lit = TextFormat { background: theme::BRASS.gamma_multiply(0.4), ..format(colors.ink) };
    let mut job = LayoutJob::single_section(line.to_string(), format(colors.faded_ink));
    job.append(&lead, 8.0, format(colors.ink));
    job.append(&source.text[bytes.clone()], 0.0, lit);
    job.append(&rest, 0.0, format(colors.ink));
    job
}

impl Search {
    /// Opens the bar, to look for what is selected if that is a few words.
    pub fn open(&mut self, selected: &str) {
        (self.is_open, self.takes_keyboard) = (true, true);
        if !selected.is_empty() && !selected.contains('\n') {
            self.query = selected.into();
            self.found.clear();
        }
    }

    pub fn lists_all(&self) -> bool {
        self.is_open && self.in_all_files
    }

    pub fn found(&mut self, source: &Arc<Source>) -> Found {
        if !self.is_open || self.query.is_empty() {
            return Arc::default();
        }
        self.found.retain(|(old, _)| old.name != source.name || Arc::ptr_eq(old, source));
        if let Some((_, found)) = self.found.iter().find(|(old, _)| old.name == source.name) {
            return found.clone();
        }
        // Only ASCII keeps its length in either case.
        let fold =
            |text: &str| if self.matches_case { text.into() } else { text.to_ascii_lowercase() };
        let (text, query): (String, String) = (fold(&source.text), fold(&self.query));
        let found: Arc<[_]> =
            text.match_indices(&query).map(|(at, _)| at..at + query.len()).collect();
        self.found.push((source.clone(), found.clone()));
        found
    }

    /// The match that starts at `cursor` is the current one.
    pub fn bar(
        &mut self,
        ui: &mut Ui,
        source: &Arc<Source>,
        cursor: usize,
        is_fixed: bool,
    ) -> Wish {
        let mut wish = Wish::default();
        let had_focus = ui.memory(|memory| memory.had_focus_last_frame(box_id()));
        let pressed =
            |ui: &Ui, modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let mut back = had_focus && pressed(ui, Modifiers::SHIFT, Key::Enter);
        let mut on = had_focus && pressed(ui, Modifiers::NONE, Key::Enter);
        let mut closes = ui.memory(|memory| memory.focused().is_none())
            && ui.input(|i| i.key_pressed(Key::Escape));

        let row = |ui: &mut Ui| {
            let edit = form::text_box(&mut self.query).id(box_id()).hint_text("Find");
            let response = ui.add(edit.desired_width(170.0)).accessible_name("Text to find");
            if std::mem::take(&mut self.takes_keyboard) {
                response.request_focus();
                draft::select(ui, box_id(), &self.query, 0..self.query.len());
            }
            back |= ui.button("Previous").on_hover_text("Shift+Enter").clicked();
            on |= ui.button("Next").on_hover_text("Enter").clicked();
            let is_new =
                ui.checkbox(&mut self.matches_case, "Match case").changed() | response.changed();
            ui.checkbox(&mut self.in_all_files, "All files");
            if is_new {
                self.found.clear();
            }
            let found = self.found(source);
            let next = found.partition_point(|bytes| bytes.start < cursor);
            let current = found.get(next).filter(|bytes| bytes.start == cursor).cloned();
            ui.weak(match (found.len(), &current) {
                _ if self.query.is_empty() => String::new(),
                (0, _) => "No match in this file".into(),
                (count, Some(_)) => format!("{} of {count}", next + 1),
                (1, None) => "1 match".into(),
                (count, None) => format!("{count} matches"),
            });
            let step = match () {
                _ if back => Some(found.len().saturating_sub(1)),
                _ if on => Some(usize::from(current.is_some())),
                _ => is_new.then_some(0),
            };
            let goal = step.and_then(|step| found.get((next + step).checked_rem(found.len())?));
            wish.goal =
                goal.map(|bytes| Goal { bytes: bytes.start..bytes.start, takes_keyboard: false });
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                closes |= ui
                    .button("✖")
                    .accessible_name("Close the search")
                    .on_hover_text("Close (Esc)")
                    .clicked();
            });
            (found, next, current)
        };
        let (found, next, current) = ui.horizontal(row).inner;
        if !is_fixed {
            ui.horizontal(|ui| self.replace_row(ui, source, &found, next, &mut wish));
        }
        if closes {
            self.is_open = false;
            wish.goal =
                Some(Goal { bytes: current.unwrap_or(cursor..cursor), takes_keyboard: true });
        }
        wish
    }

    fn replace_row(
        &mut self,
        ui: &mut Ui,
        source: &Source,
        found: &[Range<usize>],
        next: usize,
        wish: &mut Wish,
    ) {
        let edit = form::text_box(&mut self.replacement).hint_text("Replace with");
        ui.add(edit.desired_width(170.0)).accessible_name("Replace with");
        let mut button = |text, help| {
            ui.add_enabled(!found.is_empty(), Button::new(text)).on_hover_text(help).clicked()
        };
        let one = button("Replace", "Replaces this match, and goes to the next.");
        if !(one | button("Replace all", "Replaces every match in this file.")) {
            return;
        }
        let next = next % found.len();
        let mut draft = Draft { text: source.text.clone(), selection: 0..0 };
        for bytes in if one { &found[next..=next] } else { found }.iter().rev() {
            draft.replace(bytes.clone(), &self.replacement);
        }
        let gap =
            found.get(next + 1).filter(|_| one).map_or(0, |after| after.start - found[next].end);
        let cursor = draft.selection.end + gap;
        *wish = Wish {
            goal: Some(Goal { bytes: cursor..cursor, takes_keyboard: false }),
            text: Some(draft.text),
        };
    }

    /// Lists the matches in every file. Gives the file and the byte of one that is clicked.
    pub fn results(&mut self, ui: &mut Ui, library: &Library) -> Option<(String, usize)> {
        let sources = library.own().chain(library.inherited()).chain(library.shipped());
        let mut all: Vec<_> = sources.map(|source| (source, self.found(source))).collect();
        all.retain(|(_, found)| !found.is_empty());
        let count: usize = all.iter().map(|(_, found)| found.len()).sum();
        ui.label(theme::title(ui, &format!("{count} in all files")));
        files::close_rows(ui);
        let mut clicked = None;
        let area = ScrollArea::vertical().id_salt("found").auto_shrink(false);
        area.show_rows(ui, ui.spacing().interact_size.y, count + all.len(), |ui, rows| {
            let lines = all.iter().flat_map(|(source, found)| {
                [None].into_iter().chain(found.iter().map(Some)).map(move |bytes| (source, bytes))
            });
            for (source, bytes) in lines.skip(rows.start).take(rows.len()) {
                let title = files::title(&source.name);
                let Some(bytes) = bytes else {
                    ui.horizontal(|ui| {
                        ui.add(egui::Label::new(theme::title(ui, title).size(12.0)).truncate())
                    });
                    continue;
                };
                let line = source.line_at(bytes.start);
                let button = Button::selectable(false, (excerpt(ui, source, bytes), Atom::grow()))
                    .truncate()
                    .min_size(vec2(ui.available_width(), 0.0));
                if ui.add(button).accessible_name(format!("{title}, line {line}")).clicked() {
                    clicked = Some((source.name.clone(), bytes.start));
                }
            }
        });
        clicked
    }
}
