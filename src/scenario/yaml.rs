//! YAML as a tree of text that remembers where each part was written.
//!
//! Invariant: a scalar stays text until its reader asks for a type, so `0809` and `1010` are
//! both labels. The tree's size and depth are bounded, whatever the aliases in the file.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, Span};
use serde_json::Value;

use crate::problem::Problem;

const MAX_NODES: usize = 2_000_000;
/// The most that anchors and aliases may copy, in values of about 16 bytes.
const MAX_COPIED: usize = 500_000;
const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub line: u32,
    /// Its bytes in the text.
    pub span: Range<usize>,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    /// A `plain` scalar has no quotes, so it may stand for a number, a truth or nothing.
    Scalar {
        text: String,
        plain: bool,
    },
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: Node,
    pub value: Node,
    /// An earlier entry has this key, and is the one that counts.
    pub repeated: bool,
}

impl Entry {
    pub fn name(&self) -> &str {
        match &self.key.body {
            Body::Scalar { text, .. } => text,
            _ => "",
        }
    }
}

impl Node {
    pub fn is_null(&self) -> bool {
        matches!(&self.body, Body::Scalar { text, plain: true }
            if matches!(&**text, "" | "~" | "null" | "Null" | "NULL"))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.body, Body::Map(_))
    }

    pub fn text(&self) -> Option<&str> {
        match &self.body {
            Body::Scalar { text, .. } if !self.is_null() => Some(text),
            _ => None,
        }
    }

    /// A list's items. Nothing stands for an empty list, and anything else for a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.body {
            Body::List(items) => items,
            _ if self.is_null() => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// A map's entries, with those that `<<` merges in after its own.
    pub fn entries(&self) -> Vec<&Entry> {
        let Body::Map(entries) = &self.body else { return Vec::new() };
        let (merges, mut own): (Vec<_>, Vec<_>) =
            entries.iter().filter(|entry| !entry.repeated).partition(|entry| entry.name() == "<<");
        if let Some(merge) = merges.first() {
            let mut seen: HashSet<&str> = own.iter().map(|entry| entry.name()).collect();
            let merged = merge.value.items().iter().flat_map(Node::entries);
            own.extend(merged.filter(|entry| seen.insert(entry.name())));
        }
        own
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().into_iter().find(|entry| entry.name() == key)
    }

    /// The value under a key, unless it is left empty.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.value).filter(|value| !value.is_null())
    }

    /// The node as data, each scalar with the type that its spelling gives it.
    pub fn value(&self) -> Value {
        match &self.body {
            _ if self.is_null() => Value::Null,
            Body::Scalar { text, plain: false } => text.as_str().into(),
            Body::Scalar { text, .. } => match text.as_str() {
                "true" | "True" | "TRUE" => true.into(),
                "false" | "False" | "FALSE" => false.into(),
                // JSON has no number with a leading zero, so a label such as 0809 stays text.
                _ => (text.strip_prefix('+').unwrap_or(text).parse())
                    .map_or_else(|_| text.as_str().into(), Value::Number),
            },
            Body::List(items) => items.iter().map(Node::value).collect(),
            Body::Map(_) => self.entries().iter().map(|e| (e.name(), e.value.value())).collect(),
        }
    }

    /// The cost of a copy, and the depth of nesting.
    fn measure(&self) -> (usize, usize) {
        let add = |(size, depth): (usize, usize), child: &Node| {
            let (more, below) = child.measure();
            (size + more, depth.max(below + 1))
        };
        match &self.body {
            Body::Scalar { text, .. } => (1 + text.len() / 16, 0),
            Body::List(items) => items.iter().fold((1, 1), add),
            Body::Map(entries) => entries.iter().flat_map(|e| [&e.key, &e.value]).fold((1, 1), add),
        }
    }
}

/// Parses a file's one document. Repeated keys are errors, but leave a tree that can be used.
pub(super) fn parse(file: &str, text: &str) -> Result<(Node, Vec<Problem>), Problem> {
    let body = text.trim_start_matches('\u{feff}');
    let skipped = text.len() - body.len();
    if let Some(at) = body.find('\0') {
        return Err(Problem::error(file, "the file is not UTF-8 text")
            .at_line(body[..at].matches('\n').count() as u32 + 1)
            .with_help("Save it as UTF-8."));
    }
    let mut builder = Builder {
        file,
        text,
        parser: Parser::new_from_str(body),
        cursor: (0, skipped),
        anchors: HashMap::new(),
        nodes: 0,
        copied: 0,
        problems: Vec::new(),
    };
    let mut root = None;
    loop {
        match builder.next()? {
            (Event::StreamEnd, _) => break,
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            (event, span) => match builder.node(event, span, 0)? {
                node if node.is_null() => {}
                node if root.is_none() => root = Some(node),
                node => {
                    return Err(Problem::error(file, "the file holds a second YAML document")
                        .at_line(node.line)
                        .with_help("Remove the line of three dashes above this one."));
                }
            },
        }
    }
    let nothing = Body::Scalar { text: String::new(), plain: true };
    let empty = Node { line: 1, span: text.len()..text.len(), body: nothing };
    Ok((root.unwrap_or(empty), builder.problems))
}

struct Builder<'a> {
    file: &'a str,
    text: &'a str,
    parser: Parser<'a, saphyr_parser::StrInput<'a>>,
    /// The last place looked up, in characters as the parser counts and in bytes.
    cursor: (usize, usize),
    anchors: HashMap<usize, Node>,
    nodes: usize,
    copied: usize,
    problems: Vec<Problem>,
}

impl<'a> Builder<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Span), Problem> {
        let event = self.parser.next_event().unwrap_or(Ok((Event::StreamEnd, Span::default())));
        event.map_err(|error| self.broken(&error))
    }

    fn broken(&self, error: &ScanError) -> Problem {
        let line = error.marker().line().clamp(1, self.text.lines().count().max(1));
        let source = self.text.lines().nth(line - 1).unwrap_or_default();
        let help = if source.chars().take_while(|c| c.is_whitespace()).any(|c| c == '\t') {
            "Indent with spaces, not tabs."
        } else if error.info().contains("mapping values are not allowed") {
            "Check the indentation, and put quotes round any text that holds a colon."
        } else {
            "Look here and just above for a missing bracket, quote or comma, or uneven indentation."
        };
        Problem::error(self.file, format!("this is not valid YAML: {}", error.info()))
            .at_line(line as u32)
            .with_help(help)
    }

    /// The byte at which a character starts. Places come nearly in order, so each step is short.
    fn byte(&mut self, character: usize) -> usize {
        let (at, byte) = self.cursor;
        let byte = if character >= at {
            byte + self.text[byte..].chars().take(character - at).map(char::len_utf8).sum::<usize>()
        } else {
            let back = self.text[..byte].chars().rev().take(at - character);
            byte - back.map(char::len_utf8).sum::<usize>()
        };
        self.cursor = (character, byte);
        byte
    }

    fn node(&mut self, event: Event<'a>, place: Span, depth: usize) -> Result<Node, Problem> {
        let line = place.start.line() as u32;
        let mut span = self.byte(place.start.index())..self.byte(place.end.index());
        self.nodes += 1;
        self.check_limits(depth, line)?;
        let (body, anchor) = match event {
            Event::Scalar(text, style, anchor, tag) => {
                let plain = style == ScalarStyle::Plain && tag.is_none_or(|t| t.suffix != "str");
                (Body::Scalar { text: text.into_owned(), plain }, anchor)
            }
            Event::SequenceStart(anchor, _) => {
                (Body::List(self.children(&mut span, depth)?), anchor)
            }
            Event::MappingStart(anchor, _) => {
                let children = self.children(&mut span, depth)?;
                (Body::Map(self.pair(children)?), anchor)
            }
            Event::Alias(anchor) if self.anchors.contains_key(&anchor) => {
                let (size, below) = self.anchors[&anchor].measure();
                self.copied += size;
                self.check_limits(depth + below, line)?;
                (self.anchors[&anchor].body.clone(), 0)
            }
            _ => return Err(Problem::error(self.file, "this alias holds itself").at_line(line)),
        };
        let node = Node { line, span, body };
        if anchor != 0 {
            self.copied += node.measure().0;
            self.check_limits(depth, line)?;
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn children(&mut self, span: &mut Range<usize>, depth: usize) -> Result<Vec<Node>, Problem> {
        let mut children = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd, end) => {
                    span.end = self.byte(end.end.index());
                    return Ok(children);
                }
                (event, place) => children.push(self.node(event, place, depth + 1)?),
            }
        }
    }

    fn pair(&mut self, children: Vec<Node>) -> Result<Vec<Entry>, Problem> {
        let mut lines = HashMap::new();
        let mut entries = Vec::with_capacity(children.len() / 2);
        let mut children = children.into_iter();
        while let (Some(key), Some(mut value)) = (children.next(), children.next()) {
            let Body::Scalar { text, .. } = &key.body else {
                return Err(Problem::error(self.file, "a key must be a name")
                    .at_line(key.line)
                    .with_help("Look for a missing key, or for doubled brackets."));
            };
            let first = lines.insert(text.clone(), key.line);
            if let Some(first) = first {
                let problem = Problem::error(self.file, format!("duplicate key \"{text}\""));
                let help = format!("It is also on line {first}. Join the two, or remove one.");
                self.problems.push(problem.at_line(key.line).with_help(help));
            }
            if value.is_null() {
                value.line = key.line;
            }
            entries.push(Entry { key, value, repeated: first.is_some() });
        }
        Ok(entries)
    }

    fn check_limits(&self, depth: usize, line: u32) -> Result<(), Problem> {
        let cause = if depth > MAX_DEPTH {
            format!("lists and maps are nested past the limit of {MAX_DEPTH} deep")
        } else if self.nodes > MAX_NODES {
            format!("the file is over the limit of {MAX_NODES} values")
        } else if self.copied > MAX_COPIED {
            format!("anchors and aliases copy more than the limit of {MAX_COPIED} values")
        } else {
            return Ok(());
        };
        Err(Problem::error(self.file, cause).at_line(line))
    }
}
