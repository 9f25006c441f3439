//! A text with a selection, and what the keys for code do to it.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::{Context, Id, TextEdit};

use crate::script::source::lexer::tokens;

const INDENT: &str = "  ";

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Draft {
    pub text: String,
    /// In bytes.
    pub selection: Range<usize>,
}

/// The byte at which a text box's cursor stands.
pub(super) fn byte_of(text: &str, cursor: CCursor) -> usize {
    text.char_indices().nth(cursor.index.0).map_or(text.len(), |(at, _)| at)
}

/// The bytes that are selected in the text box with this id.
pub(super) fn selection(ctx: &Context, id: Id, text: &str) -> Range<usize> {
    let range = TextEdit::load_state(ctx, id).and_then(|state| state.cursor.char_range());
    let [start, end] = range.unwrap_or_default().sorted_cursors().map(|at| byte_of(text, at));
    start..end
}

pub(super) fn select(ctx: &Context, id: Id, text: &str, bytes: Range<usize>) {
    let cursor = |at| CCursor::new(text[..text.floor_char_boundary(at)].chars().count());
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(cursor(bytes.start), cursor(bytes.end))));
    state.store(ctx, id);
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The indent for what follows a line: its own, and more if it opens a block or a bracket.
fn indent_after(line: &str) -> String {
    let depth = tokens(line).fold(0usize, |depth, token| match &line[token.start..token.end] {
        "function" | "do" | "then" | "repeat" | "(" | "{" => depth + 1,
        "else" => depth.max(1),
        "end" | "until" | "elseif" | ")" | "}" => depth.saturating_sub(1),
        _ => depth,
    });
    indent_of(line).to_owned() + if depth > 0 { INDENT } else { "" }
}

impl Draft {
    /// Puts the cursor after the new text.
    pub fn replace(&mut self, bytes: Range<usize>, with: &str) {
        self.selection = bytes.start + with.len()..bytes.start + with.len();
        self.text.replace_range(bytes, with);
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    /// The lines that the selection touches. One that it only reaches the start of is left out.
    fn lines(&self) -> Range<usize> {
        let Range { start, end } = self.selection;
        let last = end - usize::from(self.text[start..end].ends_with('\n'));
        self.line_start(start)..self.text[last..].find('\n').map_or(self.text.len(), |at| last + at)
    }

    fn change_lines(&mut self, change: impl Fn(&str) -> String) {
        let (lines, old) = (self.lines(), self.selection.clone());
        let new = self.text[lines.clone()].split('\n').map(change).collect::<Vec<_>>().join("\n");
        self.text.replace_range(lines.clone(), &new);
        let cursor = (old.end + new.len()).saturating_sub(lines.len()).max(lines.start);
        let cursor = self.text.floor_char_boundary(cursor);
        self.selection =
            if old.is_empty() { cursor..cursor } else { lines.start..lines.start + new.len() };
    }

    pub fn indent(&mut self) {
        match self.selection.is_empty() {
            true => self.replace(self.selection.clone(), INDENT),
            false => self.change_lines(|line| {
                format!("{}{line}", if line.is_empty() { "" } else { INDENT })
            }),
        }
    }

    pub fn outdent(&mut self) {
        self.change_lines(|line| {
            line.strip_prefix(INDENT).or(line.strip_prefix([' ', '\t'])).unwrap_or(line).into()
        });
    }

    /// Turns the lines into comments or, if all are comments, back.
    pub fn toggle_comment(&mut self) {
        let lines = &self.text[self.lines()];
        let filled = || lines.split('\n').filter(|line| !line.trim().is_empty());
        let are_comments = filled().all(|line| line.trim_start().starts_with("--"));
        let margin = filled().map(|line| indent_of(line).len()).min().unwrap_or(0);
        self.change_lines(|line| match line.split_once("--") {
            _ if line.trim().is_empty() => line.into(),
            Some((indent, rest)) if are_comments => {
                format!("{indent}{}", rest.strip_prefix(' ').unwrap_or(rest))
            }
            _ => format!("{}-- {}", &line[..margin], &line[margin..]),
        });
    }

    pub fn new_line(&mut self) {
        let Range { start, end } = self.selection;
        let line_start = self.line_start(start);
        let line = &self.text[line_start..start];
        // A line that is left blank keeps no indent.
        let from = if line.trim().is_empty() { line_start } else { start };
        self.replace(from..end, &format!("\n{}", indent_after(line)));
    }

    /// Takes a line back by one indent, if a word that closes a block has just been typed on it.
    pub fn align_closer(&mut self) {
        let (start, cursor) = (self.line_start(self.selection.end), self.selection.end);
        let line = &self.text[start..cursor];
        let above = self.text[..start].lines().rfind(|line| !line.trim().is_empty());
        // A slow frame brings several keys at once, so the word may have more after it.
        let word = line.trim_start().trim_end_matches([')', ',']);
        if (matches!(word, "end" | "else" | "elseif" | "until" | "}") || line.trim_start() == ")")
            && above.is_some_and(|above| indent_of(line) == indent_after(above))
        {
            self.outdent();
        }
    }

    /// Moves to the line's first word or, from there, to its very start.
    pub fn home(&mut self) {
        let start = self.line_start(self.selection.start);
        let first = start + indent_of(&self.text[start..]).len();
        let cursor = if self.selection.start == first { start } else { first };
        self.selection = cursor..cursor;
    }
}
