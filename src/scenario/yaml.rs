//! YAML as a tree of text that remembers where each part was written.
//!
//! Invariant: a scalar stays text until its reader asks for a type, so `0809` and `1010` are
//! both labels. The tree's size and depth are bounded, whatever the aliases in the file.

use std::collections::{HashMap, HashSet};
use std::io::{Chain, Read};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use libyaml_safer::{Error, Event, EventData, MappingStyle, Parser, ScalarStyle, SequenceStyle};
use serde_json::Value;

use crate::files::unmarked;
use crate::problem::Problem;

const MAX_NODES: usize = 2_000_000;
/// The most that anchors and aliases may copy, in values of about 16 bytes.
const MAX_COPIED: usize = 500_000;
const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub file: Arc<str>,
    pub line: u32,
    pub column: u32,
    /// Its bytes in the text. A block's span runs to the end of its last line.
    pub span: Range<usize>,
    pub form: Form,
    pub body: Body,
}

/// How a node is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// A list or map laid out by indentation.
    Block,
    /// A scalar, or a list or map in brackets.
    Flow,
    /// `*name`: its parts are written elsewhere.
    Alias,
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
    /// It stands between braces, with nothing for a value.
    pub bare: bool,
}

impl Entry {
    pub fn new(key: &Node, value: Node) -> Entry {
        Entry { key: key.clone(), value, repeated: false, bare: false }
    }

    pub fn name(&self) -> &str {
        match &self.key.body {
            Body::Scalar { text, .. } => text,
            _ => "",
        }
    }

    /// Whether this is `<<`, which brings in the entries of other maps.
    pub fn is_merge(&self) -> bool {
        matches!(&self.key.body, Body::Scalar { text, plain: true } if text == "<<")
    }
}

impl Node {
    /// Another value that counts as written here.
    pub fn with(&self, body: Body) -> Node {
        Node { file: self.file.clone(), span: self.span.clone(), body, ..*self }
    }

    pub fn with_text(&self, text: &str) -> Node {
        self.with(Body::Scalar { text: text.into(), plain: false })
    }

    pub fn with_items(&self, items: impl IntoIterator<Item = Node>) -> Node {
        self.with(Body::List(items.into_iter().collect()))
    }

    pub fn with_entries(&self, entries: impl IntoIterator<Item = Entry>) -> Node {
        self.with(Body::Map(entries.into_iter().collect()))
    }

    pub fn error(&self, cause: impl Into<String>) -> Problem {
        Problem::error(&*self.file, cause).at_line(self.line)
    }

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
            entries.iter().filter(|entry| !entry.repeated).partition(|entry| entry.is_merge());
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
    let body = unmarked(text);
    let forbidden = |c: char| (c.is_control() && !c.is_whitespace()) || "\x0b\x0c".contains(c);
    if let Some(at) = body.find(forbidden) {
        return Err(Problem::error(file, "this line holds a control character")
            .at_line(body[..at].matches('\n').count() as u32 + 1)
            .with_help("Remove it, and save the file as UTF-8 text."));
    }
    let mut parser = Parser::new();
    // The parser needs the last line to be ended.
    parser.set_input(body.as_bytes().chain(if body.ends_with('\n') { &b""[..] } else { b"\n" }));
    let mut builder = Builder {
        file,
        name: file.into(),
        text,
        skipped: text.len() - body.len(),
        parser,
        anchors: HashMap::new(),
        line: 1,
        nodes: 0,
        copied: 0,
        problems: Vec::new(),
    };
    let mut root = None;
    loop {
        let event = builder.next()?;
        match event.data {
            EventData::StreamEnd => break,
            EventData::StreamStart { .. }
            | EventData::DocumentStart { .. }
            | EventData::DocumentEnd { .. } => {}
            _ => match builder.node(event, 0)? {
                node if root.is_none() => root = Some(node),
                node if node.is_null() => {}
                node => {
                    return Err(Problem::error(file, "the file holds a second YAML document")
                        .at_line(node.line)
                        .with_help("Remove the line of three dashes above this one."));
                }
            },
        }
    }
    let body = Body::Scalar { text: String::new(), plain: true };
    let span = text.len()..text.len();
    let empty = Node { file: builder.name, line: 1, column: 0, span, form: Form::Flow, body };
    Ok((root.unwrap_or(empty), builder.problems))
}

struct Builder<'a> {
    file: &'a str,
    /// The file's name, for its nodes to share.
    name: Arc<str>,
    text: &'a str,
    /// The length of the byte order mark, which the parser doesn't see.
    skipped: usize,
    parser: Parser<Chain<&'a [u8], &'a [u8]>>,
    anchors: HashMap<String, Node>,
    /// Where the last event ended.
    line: u32,
    nodes: usize,
    copied: usize,
    problems: Vec<Problem>,
}

impl Builder<'_> {
    fn next(&mut self) -> Result<Event, Problem> {
        // The parser panics on a tag that runs into a comma, as in `[!a, b]`.
        let event = catch_unwind(AssertUnwindSafe(|| self.parser.parse())).map_err(|_| {
            Problem::error(self.file, "this is not valid YAML")
                .at_line(self.line)
                .with_help("Put quotes round any text that starts with !.")
        })?;
        let event = event.map_err(|error| self.broken(&error))?;
        self.line = event.end_mark.line as u32 + 1;
        Ok(event)
    }

    fn broken(&self, error: &Error) -> Problem {
        let last = self.text.trim_end().lines().count().max(1);
        let [found, opened] = [error.problem_mark(), error.context_mark()]
            .map(|mark| mark.map(|mark| (mark.line as usize + 1).min(last)));
        let (cause, context) = (error.problem(), error.context().unwrap_or_default());
        let source = found.and_then(|line| self.text.lines().nth(line - 1)).unwrap_or_default();
        let (line, help) = if source.chars().take_while(|c| c.is_whitespace()).any(|c| c == '\t') {
            (found, "Indent with spaces, not tabs.")
        } else if context.contains("flow sequence") || context.contains("flow mapping") {
            (opened, "In the brackets that open here, look for a missing comma, quote or bracket.")
        } else if cause.contains("escape") || cause.contains("hexdecimal") {
            (found, "Between double quotes, write each backslash twice.")
        } else if context.contains("quoted scalar") {
            (opened, "Close the quotes that open here.")
        } else if cause.contains("unexpected ':'") {
            (found, "Add a space after the colon.")
        } else if context.contains("simple key") {
            (opened, "Write a colon and a space after the key.")
        } else if cause.contains("mapping values are not allowed") {
            (found, "Check the indentation, and put quotes round any text that holds a colon.")
        } else {
            (found, "Look here and just above for uneven indentation, or a stray bracket or quote.")
        };
        Problem::error(self.file, format!("this is not valid YAML: {cause} {context}").trim_end())
            .at_line(line.map(|line| line as u32))
            .with_help(help)
    }

    fn span(&self, event: &Event) -> Range<usize> {
        let [start, end] = [event.start_mark, event.end_mark]
            .map(|mark| (mark.index as usize + self.skipped).min(self.text.len()));
        start..start + self.text[start..end].trim_end_matches([' ', '\r', '\n']).len()
    }

    fn node(&mut self, event: Event, depth: usize) -> Result<Node, Problem> {
        let (line, column) = (event.start_mark.line as u32 + 1, event.start_mark.column as u32);
        let mut span = self.span(&event);
        self.nodes += 1;
        self.check_limits(depth, line)?;
        let (body, form, anchor) = match event.data {
            EventData::Scalar { value, style, anchor, tag, .. } => {
                let plain = style == ScalarStyle::Plain && tag.is_none_or(|t| !t.ends_with(":str"));
                (Body::Scalar { text: value, plain }, Form::Flow, anchor)
            }
            EventData::SequenceStart { anchor, style, .. } => {
                let form = if style == SequenceStyle::Flow { Form::Flow } else { Form::Block };
                (Body::List(self.children(&mut span, form, depth)?), form, anchor)
            }
            EventData::MappingStart { anchor, style, .. } => {
                let form = if style == MappingStyle::Flow { Form::Flow } else { Form::Block };
                let children = self.children(&mut span, form, depth)?;
                (Body::Map(self.pair(children, form)?), form, anchor)
            }
            EventData::Alias { anchor } if self.anchors.contains_key(&anchor) => {
                let (size, below) = self.anchors[&anchor].measure();
                self.copied += size;
                self.check_limits(depth + below, line)?;
                (self.anchors[&anchor].body.clone(), Form::Alias, None)
            }
            _ => {
                let cause = format!("the alias {} has no anchor above it", &self.text[span]);
                let help = "Put quotes round text that starts with *.";
                return Err(Problem::error(self.file, cause).at_line(line).with_help(help));
            }
        };
        let node = Node { file: self.name.clone(), line, column, span, form, body };
        if let Some(anchor) = anchor {
            self.copied += node.measure().0;
            self.check_limits(depth, line)?;
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    /// Reads to the end of a list or map, and stretches `span` over it.
    fn children(
        &mut self,
        span: &mut Range<usize>,
        form: Form,
        depth: usize,
    ) -> Result<Vec<Node>, Problem> {
        let mut children: Vec<Node> = Vec::new();
        loop {
            let event = self.next()?;
            if matches!(event.data, EventData::SequenceEnd | EventData::MappingEnd) {
                span.end = match children.last() {
                    Some(last) if form == Form::Block => end_of_line(self.text, last.span.end),
                    _ => self.span(&event).end,
                };
                return Ok(children);
            }
            children.push(self.node(event, depth + 1)?);
        }
    }

    fn pair(&mut self, children: Vec<Node>, form: Form) -> Result<Vec<Entry>, Problem> {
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
            let bare = form == Form::Flow && value.is_null() && value.span.is_empty();
            entries.push(Entry { key, value, repeated: first.is_some(), bare });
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

/// Where the line that holds a byte ends, before its line break.
pub(super) fn end_of_line(text: &str, byte: usize) -> usize {
    text[byte..].find(['\r', '\n']).map_or(text.len(), |length| byte + length)
}
