//! New YAML, laid out as the shipped scenarios are.
//!
//! Invariant: text reads back as the same text in any YAML reader, so whatever might be taken for
//! a number or a truth is quoted.

use std::fmt::Write;

use serde_json::Value;

use crate::scenario::yaml::{Body, Form, Node};

/// Lists in brackets wrap before this column.
pub(super) const WIDTH: usize = 100;

/// A value to be written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Out {
    Text(String),
    /// YAML on one line, written as it is.
    Raw(String),
    List(Of, Vec<Out>),
    /// A map in braces.
    Record(Vec<(String, Out)>),
    /// A map with a line for each key.
    Table(Vec<(String, Out)>),
}

/// What a list holds, which decides how its items in a file are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Of {
    Names,
    /// Labels, which are written as runs where they can be.
    Hexes,
    /// The labels along one route.
    Steps,
    Chains,
    Hexsides,
    Records,
    Effects,
}

impl From<&Value> for Out {
    /// A field's or a param's value is always replaced whole.
    fn from(value: &Value) -> Out {
        Out::Raw(match value {
            Value::String(text) => return Out::Text(text.clone()),
            Value::Array(items) => {
                Out::List(Of::Names, items.iter().map(Out::from).collect()).line()
            }
            Value::Object(map) => {
                Out::Record(map.iter().map(|(key, value)| (key.clone(), value.into())).collect())
                    .line()
            }
            _ => value.to_string(),
        })
    }
}

impl From<&Node> for Out {
    fn from(node: &Node) -> Out {
        let simple = |c: char| c.is_ascii_alphanumeric() || "+-._".contains(c);
        match &node.body {
            _ if node.is_null() => Out::Raw("null".into()),
            Body::Scalar { text, plain: true } if text != "-" && text.chars().all(simple) => {
                Out::Raw(text.clone())
            }
            Body::Scalar { text, .. } => Out::Text(text.clone()),
            Body::List(items) => Out::List(Of::Names, items.iter().map(Out::from).collect()),
            Body::Map(_) => {
                let entries =
                    node.entries().into_iter().map(|e| (e.name().into(), (&e.value).into()));
                (if node.form == Form::Block { Out::Table } else { Out::Record })(entries.collect())
            }
        }
    }
}

impl Out {
    pub fn entries(&self) -> Option<&[(String, Out)]> {
        match self {
            Out::Record(entries) | Out::Table(entries) => Some(entries),
            _ => None,
        }
    }

    /// Whether leaving it out means the same as writing it.
    pub fn is_empty(&self) -> bool {
        match self {
            Out::List(_, items) => items.is_empty(),
            _ => {
                self.entries().is_some_and(|entries| entries.iter().all(|(_, out)| out.is_empty()))
            }
        }
    }

    /// In brackets, on one line.
    pub fn line(&self) -> String {
        match self {
            Out::Text(text) => scalar(text),
            Out::Raw(yaml) => yaml.clone(),
            Out::List(_, items) => {
                format!("[{}]", items.iter().map(Out::line).collect::<Vec<_>>().join(", "))
            }
            Out::Record(entries) | Out::Table(entries) => {
                let entries =
                    entries.iter().map(|(key, out)| format!("{}: {}", scalar(key), out.line()));
                format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// In brackets, starting at `column`. A long list goes on at `indent`.
    fn wrapped(&self, mut column: usize, indent: usize) -> String {
        let Out::List(_, items) = self else { return self.line() };
        let mut text = String::from("[");
        for (index, item) in items.iter().map(Out::line).enumerate() {
            if index > 0 && column + item.len() + 4 > WIDTH {
                text += &format!(",{}", new_line(indent));
                column = indent;
            } else if index > 0 {
                text += ", ";
                column += 2;
            }
            text += &item;
            column += item.len();
        }
        text + "]"
    }

    /// As lines at `indent`, the first of them not indented, if it is laid out in that way.
    fn block(&self, indent: usize, prose: bool) -> Option<String> {
        let lines: Vec<String> = match self {
            Out::Table(entries) => {
                entries.iter().map(|(key, out)| out.entry(key, indent, prose)).collect()
            }
            Out::List(_, items)
                if items.iter().any(|i| !matches!(i, Out::Text(_) | Out::Raw(_))) =>
            {
                items.iter().map(|item| item.item(indent, prose)).collect()
            }
            _ => return None,
        };
        (!lines.is_empty()).then(|| lines.join(&new_line(indent)))
    }

    /// As a whole file.
    pub fn document(&self) -> String {
        self.block(0, true).unwrap_or_else(|| self.line()) + "\n"
    }

    /// As an item of a block whose dashes are at `indent`.
    pub fn item(&self, indent: usize, prose: bool) -> String {
        let text = self.block(indent + 2, prose);
        format!("- {}", text.unwrap_or_else(|| self.wrapped(indent + 2, indent + 3)))
    }

    /// As an entry of a block whose keys are at `indent`.
    pub fn entry(&self, key: &str, indent: usize, prose: bool) -> String {
        let key = scalar(key);
        format!("{key}:{}", self.after_key(indent + key.len(), indent, prose))
    }

    /// What follows the colon at `column`. With `prose`, text of many lines is written as lines.
    pub fn after_key(&self, column: usize, indent: usize, prose: bool) -> String {
        match (self, self.block(indent + 2, prose)) {
            (_, Some(block)) => new_line(indent + 2) + &block,
            (Out::Text(text), _) if prose && is_prose(text) => {
                let header = if text.ends_with('\n') { " |" } else { " |-" };
                let line =
                    |line: &str| new_line(if line.is_empty() { 0 } else { indent + 2 }) + line;
                header.to_owned() + &text.lines().map(line).collect::<String>()
            }
            _ => format!(" {}", self.wrapped(column + 2, indent + 2)),
        }
    }
}

pub(super) fn new_line(indent: usize) -> String {
    format!("\n{:indent$}", "")
}

/// Whether a character can stand in a file as itself.
fn is_printable(c: char) -> bool {
    !c.is_control() && !"\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c)
}

/// Whether text has many lines, and would read back the same from a `|` block.
fn is_prose(text: &str) -> bool {
    let body = text.strip_suffix('\n').unwrap_or(text);
    body.contains('\n') && body == body.trim() && body.chars().all(|c| c == '\n' || is_printable(c))
}

pub(super) fn scalar(text: &str) -> String {
    const WORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];
    let plain = text.starts_with(char::is_alphabetic)
        && !text.ends_with(' ')
        && text.chars().all(|c| c.is_alphanumeric() || " -_./'()".contains(c))
        && !WORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    if plain {
        return text.into();
    }
    // YAML takes JSON's strings, except that it allows fewer characters to stand as themselves.
    Value::from(text).to_string().chars().fold(String::new(), |mut quoted, c| {
        let _ = if is_printable(c) {
            write!(quoted, "{c}")
        } else {
            write!(quoted, "\\u{:04x}", c as u32)
        };
        quoted
    })
}
