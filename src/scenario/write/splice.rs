//! Making a patch in the text of a YAML file.
//!
//! Invariant: every byte outside the patched values is copied. Of the comments, only one that
//! has a line to itself with a removed item goes.

use std::collections::HashMap;
use std::ops::Range;

use super::emit::{Out, WIDTH, new_line, scalar};
use super::patch::{Fate, Patch};
use crate::files::unmarked;
use crate::scenario::source::File;
use crate::scenario::yaml::{Body, Entry, Form, Node, end_of_line};

/// How much of a file's form is given up to make a patch read back. Each is tried in turn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Care {
    Usual,
    /// Spells out every alias, in case its anchor changes, and puts all new text in quotes.
    Cautious,
    /// Lays the file out again, and keeps its old text below as a comment.
    Afresh,
}

pub(super) fn file(file: &File, patch: &Patch, care: Care) -> String {
    let File { text, root, .. } = file;
    if *patch == Patch::Keep {
        return text.clone();
    }
    let mut splicer = Splicer {
        text,
        crlf: text.contains("\r\n"),
        prose: care == Care::Usual,
        aliases: Vec::new(),
    };
    let afresh = || splicer.native(patch.apply(root).map(|out| out.document()).unwrap_or_default());
    if care == Care::Afresh {
        let old = unmarked(text).split(['\n', '\u{85}', '\u{2028}', '\u{2029}']);
        let old: String = old.map(|line| format!("# {}\n", line.replace('\r', ""))).collect();
        return afresh()
            + &splicer.native(format!("\n# This file was laid out again from:\n{old}"));
    }
    let body = if fits(root, patch) {
        if care == Care::Cautious {
            find_aliases(root, &mut splicer.aliases);
        }
        splicer.collection(root, patch)
    } else {
        let own_line = root.column > 0 || root.span.start == text.len() && !text.ends_with('\n');
        let lead = splicer.native(if own_line && !text.is_empty() { "\n" } else { "" }.into());
        lead + afresh().trim_end()
    };
    let ending = if root.span.is_empty() { splicer.native("\n".into()) } else { String::new() };
    [&text[..root.span.start], &body, &ending, &text[root.span.end..]].concat()
}

/// Whether a patch can be made inside a node's text, rather than by replacing it.
fn fits(node: &Node, patch: &Patch) -> bool {
    match (&node.body, patch) {
        _ if node.form == Form::Alias => false,
        (Body::List(items), Patch::Items(..)) => !items.is_empty(),
        (Body::Map(entries), Patch::Keys(_)) => !entries.is_empty(),
        _ => false,
    }
}

fn find_aliases<'a>(node: &'a Node, found: &mut Vec<&'a Node>) {
    match &node.body {
        _ if node.form == Form::Alias => found.push(node),
        Body::List(items) => items.iter().for_each(|item| find_aliases(item, found)),
        Body::Map(entries) => entries.iter().for_each(|entry| find_aliases(&entry.value, found)),
        Body::Scalar { .. } => {}
    }
}

/// One item or entry of a list or map, and what becomes of it.
struct Cell {
    /// In a block, it runs from the dash or key to the end of the line.
    span: Range<usize>,
    /// What stands in its place: nothing, its own text, or several new items.
    texts: Vec<String>,
    /// New cells that follow it and its comment.
    after: Vec<String>,
}

struct Splicer<'a> {
    text: &'a str,
    crlf: bool,
    /// Whether new text of many lines may be written as lines.
    prose: bool,
    /// The aliases to spell out, in order.
    aliases: Vec<&'a Node>,
}

impl Splicer<'_> {
    /// New text, with the file's own line breaks.
    fn native(&self, text: String) -> String {
        if self.crlf { text.replace('\n', "\r\n") } else { text }
    }

    fn copy(&self, span: Range<usize>) -> String {
        let first = self.aliases.partition_point(|alias| alias.span.start < span.start);
        let (mut text, mut from) = (String::new(), span.start);
        for alias in self.aliases[first..].iter().take_while(|alias| alias.span.end <= span.end) {
            text += &self.text[from..alias.span.start];
            text += &Out::from(*alias).line();
            from = alias.span.end;
        }
        text + &self.text[from..span.end.max(from)]
    }

    /// The position of the first `sign` in `span` that is not in a comment.
    fn find(&self, sign: char, span: Range<usize>) -> Option<usize> {
        let mut from = span.start;
        loop {
            from += self.text.get(from..span.end)?.find([sign, '#'])?;
            if self.text[from..].starts_with(sign) {
                return Some(from);
            }
            from = end_of_line(self.text, from);
        }
    }

    fn column(&self, byte: usize) -> usize {
        self.text[..byte]
            .chars()
            .rev()
            .take_while(|c| !"\n\r\u{feff}".contains(*c))
            .take(WIDTH)
            .count()
    }

    /// The new text of a list or map that the patch [`fits`].
    fn collection(&self, node: &Node, patch: &Patch) -> String {
        let (front, cells) = match (&node.body, patch) {
            (Body::List(items), Patch::Items(front, fates)) => {
                self.items(node, items, front, fates)
            }
            (Body::Map(entries), Patch::Keys(keys)) => self.entries(node, entries, keys),
            _ => unreachable!("the patch fits"),
        };
        let column = self.column(cells[0].span.start);
        let mut row = Row {
            lead: self.text[node.span.start..cells[0].span.start].into(),
            cells: Vec::new(),
            column,
            block: node.form == Form::Block,
            wraps: matches!(node.body, Body::List(_)),
            new_line: self.native(new_line(column)),
        };
        let end = node.span.end - usize::from(!row.block);
        let mut last_comma = None;
        let mut trails = Vec::new();
        for (index, cell) in cells.iter().enumerate() {
            let gap = cell.span.end..cells.get(index + 1).map_or(end, |next| next.span.start);
            last_comma = self.find(',', gap.clone());
            trails.push(match last_comma {
                Some(comma) => {
                    [&self.text[gap.start..comma], &self.text[comma + 1..gap.end]].concat()
                }
                None => self.text.get(gap).unwrap_or_default().to_owned(),
            });
        }
        // New lines in brackets line up with those that are there.
        let gaps = std::iter::once(&row.lead).chain(&trails[..trails.len() - 1]);
        let line = gaps.filter(|_| !row.block).find_map(|gap| Some(gap[last_break(gap)?..].into()));
        row.new_line = line.unwrap_or(row.new_line);
        let count = cells.len();
        row.add(front);
        for (index, (cell, trail)) in cells.into_iter().zip(trails).enumerate() {
            row.put(cell.texts, trail, index + 1 == count);
            row.add(cell.after);
        }
        row.join(last_comma.is_some()) + &self.text[end..node.span.end]
    }

    fn items(
        &self,
        list: &Node,
        items: &[Node],
        front: &[Out],
        fates: &[Fate],
    ) -> (Vec<String>, Vec<Cell>) {
        let block = list.form == Form::Block;
        let mut spans = Vec::new();
        let mut from = list.span.start;
        if self.text[from..].starts_with(['&', '!']) {
            from = end_of_line(self.text, from);
        }
        for item in items {
            let mut span = item.span.clone();
            if block {
                span = self.find('-', from..span.start).unwrap_or(span.start)
                    ..end_of_line(self.text, span.end);
            }
            from = span.end;
            spans.push(span);
        }
        let indent = self.column(spans[0].start);
        let new =
            |out: &Out| if block { self.native(out.item(indent, self.prose)) } else { out.line() };
        let cell = |((item, fate), span): ((&Node, &Fate), Range<usize>)| {
            let tail = &self.text[item.span.end..span.end];
            let text = match &fate.patch {
                Patch::Keep => Some(self.copy(span.clone())),
                patch if fits(item, patch) => Some(
                    self.copy(span.start..item.span.start) + &self.collection(item, patch) + tail,
                ),
                patch => patch.apply(item).map(|out| new(&out) + tail),
            };
            let texts = text.into_iter().chain(fate.beside.iter().map(new)).collect();
            Cell { span, texts, after: fate.after.iter().map(new).collect() }
        };
        (front.iter().map(new).collect(), items.iter().zip(fates).zip(spans).map(cell).collect())
    }

    fn entries(
        &self,
        map: &Node,
        entries: &[Entry],
        keys: &[(String, Patch)],
    ) -> (Vec<String>, Vec<Cell>) {
        let block = map.form == Form::Block;
        let indent = entries[0].key.column as usize;
        // Removing a key would uncover the one that `<<` brings in, so it is emptied instead.
        let merges = entries.iter().any(Entry::is_merge);
        let nothing = Patch::Set(Out::Raw("null".into()));
        let keys: Vec<(&str, &Patch)> = (keys.iter())
            .map(|(key, patch)| {
                (&**key, if merges && *patch == Patch::Remove { &nothing } else { patch })
            })
            .collect();
        let patches: HashMap<&str, &Patch> = keys.iter().copied().collect();
        let mut cells: Vec<Cell> = (entries.iter())
            .map(|entry| match patches.get(entry.name()) {
                Some(patch) if !entry.repeated || **patch == Patch::Remove => {
                    self.entry(entry, patch, block)
                }
                _ => self.entry(entry, &Patch::Keep, block),
            })
            .collect();
        let own: HashMap<&str, usize> = entries.iter().map(Entry::name).zip(0..).collect();
        let (mut front, mut last) = (Vec::new(), None);
        for (key, patch) in keys {
            let value = match (own.get(key), patch) {
                (Some(index), _) => {
                    last = Some(*index);
                    None
                }
                (None, Patch::Keep | Patch::Remove) => None,
                (None, Patch::Set(out)) => Some(out.clone()),
                (None, _) => map.entry(key).and_then(|merged| patch.apply(&merged.value)),
            };
            let Some(out) = value else { continue };
            last.map_or(&mut front, |index| &mut cells[index].after).push(match block {
                true => self.native(out.entry(key, indent, self.prose)),
                false => format!("{}: {}", scalar(key), out.line()),
            });
        }
        (front, cells)
    }

    fn entry(&self, Entry { key, value, .. }: &Entry, patch: &Patch, block: bool) -> Cell {
        let end = if block { end_of_line(self.text, value.span.end) } else { value.span.end };
        let (span, tail) = (key.span.start..end, &self.text[value.span.end..end]);
        let head = &self.text[span.start..value.span.start];
        let text = match patch {
            Patch::Keep => Some(self.copy(span.clone())),
            _ if fits(value, patch) => Some([head, &self.collection(value, patch), tail].concat()),
            _ => patch.apply(value).map(|out| {
                let (name, indent) = (&self.text[key.span.clone()], key.column as usize);
                let prose = self.prose && tail.is_empty();
                let new = match block {
                    true => self.native(out.after_key(indent + name.len(), indent, prose)),
                    false => format!(" {}", out.line()),
                };
                if new.starts_with(' ') && head.ends_with(' ') && !head.contains('\n') {
                    return [head, &new[1..], tail].concat();
                }
                // Comments between the key and its old value go above the key.
                let comments = head[name.len()..].lines().filter_map(|l| Some(&l[l.find('#')?..]));
                let above: String =
                    comments.map(|c| self.native(c.to_owned() + &new_line(indent))).collect();
                format!("{above}{name}:{new}{tail}")
            }),
        };
        Cell { span, texts: text.into_iter().collect(), after: Vec::new() }
    }
}

/// Where the last line break in some text starts.
fn last_break(text: &str) -> Option<usize> {
    text.rfind('\n').map(|at| at - usize::from(text[..at].ends_with('\r')))
}

/// The cells of a list or map as they are put together again.
struct Row {
    /// All before the first cell.
    lead: String,
    /// Each cell's text, and the spaces and comments that follow it, less any comma.
    cells: Vec<(String, String)>,
    /// Where the last cell ends or, before there is one, where the first will start.
    column: usize,
    block: bool,
    wraps: bool,
    /// A line break and the indentation of a cell.
    new_line: String,
}

impl Row {
    fn push(&mut self, text: String, trail: String) {
        let before = self.cells.last().map_or("", |(_, trail)| trail);
        for part in [before, &text] {
            self.column =
                part.rfind('\n').map_or(self.column + part.len(), |at| part.len() - at - 1);
        }
        self.column += 1;
        self.cells.push((text, trail));
    }

    /// What goes between the last cell and a new one.
    fn gap_before(&self, text: &str) -> String {
        let is_long = self.column + text.len() + 3 > WIDTH;
        let own_line = self.block || self.wraps && (is_long || text.starts_with(['{', '[']));
        if own_line { self.new_line.clone() } else { " ".into() }
    }

    /// Adds a new cell after the last, and hands it all that followed that one.
    fn extend(&mut self, text: String) {
        let gap = self.gap_before(&text);
        let trail = match self.cells.last_mut() {
            Some((_, trail)) => std::mem::replace(trail, gap),
            None => gap,
        };
        self.push(text, trail);
    }

    /// Adds new cells, leaving a comment with the cell whose line it is on.
    fn add(&mut self, texts: Vec<String>) {
        for text in texts {
            match self.cells.last_mut() {
                Some((_, trail)) if trail.trim_start_matches([' ', '\t']).starts_with('#') => {
                    let rest = trail.split_off(end_of_line(trail, 0));
                    *trail += &self.new_line;
                    self.push(text, rest);
                }
                _ => self.extend(text),
            }
        }
    }

    /// Puts `texts` where an old cell was, which `trail` followed.
    fn put(&mut self, texts: Vec<String>, trail: String, is_last: bool) {
        let mut texts = texts.into_iter();
        if let Some(first) = texts.next() {
            self.push(first, trail);
            return texts.for_each(|text| self.extend(text));
        }
        let is_first = self.cells.is_empty();
        let before = self.cells.last_mut().map_or(&mut self.lead, |(_, trail)| trail);
        let rest = &trail[end_of_line(&trail, 0)..];
        match last_break(before) {
            // The cell had a line to itself, which goes too.
            Some(at) if !rest.is_empty() || is_last && self.block => {
                before.replace_range(at.., rest)
            }
            Some(_) if !is_last || before.contains('#') => {}
            None if is_first && (self.block || !trail.contains('#')) => {
                *before += trail.trim_start()
            }
            None if is_first => *before += &trail,
            None if rest.is_empty() && !is_last => {}
            _ => *before = trail,
        }
    }

    fn join(self, trailing_comma: bool) -> String {
        let count = self.cells.len();
        self.cells.into_iter().enumerate().fold(self.lead, |all, (index, (text, trail))| {
            let comma = !self.block && (index + 1 < count || trailing_comma);
            all + &text + if comma { "," } else { "" } + &trail
        })
    }
}
