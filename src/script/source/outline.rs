//! What a script defines, with what its comments say of each thing.

use std::collections::HashMap;

use super::annotation::{Entry, Param, Sort, function_type, split_type};
use super::lexer::Kind;
use super::{Source, before};

#[derive(Default)]
pub(crate) struct Outline {
    pub entries: Vec<Entry>,
    /// The entries of each name.
    by_name: HashMap<String, Vec<usize>>,
    /// The comments on each function that has any, by the token that starts it.
    pub(super) functions: HashMap<usize, Entry>,
}

impl Outline {
    pub(super) fn of(source: &Source) -> Outline {
        let mut reader = Reader { source, outline: Outline::default(), comments: HashMap::new() };
        reader.read_comments();
        reader.read_functions();
        reader.read_calls();
        let mut outline = reader.outline;
        for (index, entry) in outline.entries.iter().enumerate() {
            outline.by_name.entry(entry.name.clone()).or_default().push(index);
        }
        outline
    }

    pub(super) fn named(&self, name: &str) -> impl DoubleEndedIterator<Item = &Entry> + use<'_> {
        self.by_name.get(name).into_iter().flatten().map(|index| &self.entries[*index])
    }
}

struct Reader<'a> {
    source: &'a Source,
    outline: Outline,
    /// The comments that have a line to themselves, without their dashes.
    comments: HashMap<u32, &'a str>,
}

impl<'a> Reader<'a> {
    fn entry(&self, sort: Sort, name: &str, line: u32) -> Entry {
        Entry { sort, name: name.into(), file: self.source.name.clone(), line, ..Entry::default() }
    }

    /// The comments just above a line, in order.
    fn above(&self, line: u32) -> Vec<&'a str> {
        let lines = (1..line).rev().map_while(|line| self.comments.get(&line).copied());
        let mut lines: Vec<&str> = lines.collect();
        lines.reverse();
        lines
    }

    fn help_above(&self, line: u32) -> String {
        let mut help = String::new();
        for text in self.above(line).into_iter().filter(|text| !text.starts_with(['@', '|'])) {
            let gap = if help.is_empty() || help.ends_with('\n') { "" } else { " " };
            help += &if text.is_empty() { "\n".into() } else { format!("{gap}{text}") };
        }
        help.trim().into()
    }

    fn read_comments(&mut self) {
        let source = self.source;
        let mut class = "";
        for comment in &source.comments {
            let line = source.line_at(comment.start);
            if !source.text[source.line(line).start..comment.start].trim().is_empty() {
                continue;
            }
            let text = source.text[comment.start..comment.end].trim_start_matches('-').trim();
            self.comments.insert(line, text);
            let (tag, rest) = text.split_once(' ').unwrap_or((text, ""));
            let entry = match tag {
                "@class" | "@alias" => {
                    let (name, ty) = rest.split_once([' ', ':']).unwrap_or((rest, ""));
                    class = name;
                    let (ty, help) = (split_type(ty.trim()).0.into(), self.help_above(line));
                    Entry { ty, help, ..self.entry(Sort::Type, name, line) }
                }
                "@field" if !rest.starts_with('[') => {
                    let Param { name, ty, help } = Param::read(rest);
                    let entry =
                        Entry { owner: class.into(), help, ..self.entry(Sort::Field, &name, line) };
                    match function_type(&ty) {
                        Some((params, ty)) => {
                            Entry { sort: Sort::Function, params, ty: ty.into(), ..entry }
                        }
                        None => Entry { ty, ..entry },
                    }
                }
                "|" if class == "EventName" && rest.starts_with('"') => {
                    let (name, help) = split_type(rest);
                    self.event(name.trim_matches('"'), help, line)
                }
                _ => continue,
            };
            self.outline.entries.push(entry);
        }
    }

    /// An event whose help may give its arguments after `g` as `name(a, b)`, in backticks.
    fn event(&self, name: &str, help: &str, line: u32) -> Entry {
        let listed =
            help.split_once(&format!("`{name}(")).and_then(|(_, rest)| rest.split_once(")`"));
        let params = Param::list(&format!("g: Game, {}", listed.map_or("", |listed| listed.0)));
        Entry { params, help: help.into(), ..self.entry(Sort::Event, name, line) }
    }

    fn read_functions(&mut self) {
        let source = self.source;
        let mut last_line = 0;
        for at in (0..source.tokens.len()).filter(|at| source.word(*at) == "function") {
            let line = source.line_of(at);
            // A comment speaks of the first function of the line below it.
            let is_first = std::mem::replace(&mut last_line, line) != line;
            let comments = if is_first { self.above(line) } else { Vec::new() };
            let tagged =
                |tag: &'static str| comments.iter().filter_map(move |text| text.strip_prefix(tag));
            let param = |at: usize| {
                let stated = tagged("@param ").map(Param::read).find(|p| p.name == source.word(at));
                let param = stated.unwrap_or_else(|| Param::read(source.word(at)));
                // An underscore only says that this version of the function makes no use of it.
                let name = param.name.strip_prefix('_').filter(|name| !name.is_empty());
                Param { name: name.unwrap_or(&param.name).into(), ..param }
            };
            let results: Vec<&str> = tagged("@return ").map(|text| split_type(text).0).collect();
            let (owner, name, sort) = match source.word(at + 2) {
                "." => (source.word(at + 1), source.word(at + 3), Sort::Function),
                ":" => (source.word(at + 1), source.word(at + 3), Sort::Method),
                "(" => ("", source.word(at + 1), Sort::Function),
                _ => ("", "", Sort::Function),
            };
            let entry = Entry {
                owner: if owner == "rules" { "Rules" } else { owner }.into(),
                params: source.parameters(at).map(param).collect(),
                ty: results.join(", "),
                help: if is_first { self.help_above(line) } else { String::new() },
                ..self.entry(sort, name, line)
            };
            if source.is(at + 1, Kind::Name)
                && source.word(at + if owner.is_empty() { 2 } else { 4 }) == "("
            {
                self.outline.entries.push(entry.clone());
            }
            if !comments.is_empty() {
                self.outline.functions.insert(at, entry);
            }
        }
    }

    fn read_calls(&mut self) {
        let source = self.source;
        let method =
            |name| source.calls_with_text(name).filter(|(at, _)| source.word(before(*at)) == ":");
        for (at, name) in method("event") {
            let line = source.line_of(at);
            self.outline.entries.push(self.event(name, &self.help_above(line), line));
        }
        for (at, name) in method("chart").chain(method("declare")) {
            let line = source.line_of(at);
            let help = self.help_above(line);
            self.outline.entries.push(Entry { help, ..self.entry(Sort::Chart, name, line) });
        }
        let mut phases_end = 0;
        for at in 0..source.tokens.len() {
            match source.word(at) {
                "sequence" | "insert_phase" | "replace_phase" => {
                    phases_end = source.partner(at + 1).unwrap_or(0);
                }
                "name" if at < phases_end && source.word(at + 1) == "=" => {
                    let phase = source.literal(at + 2);
                    let phase = phase.map(|name| self.entry(Sort::Phase, name, source.line_of(at)));
                    self.outline.entries.extend(phase);
                }
                _ => {}
            }
        }
    }
}
