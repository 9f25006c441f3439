//! What is wrong with a user's input.
//!
//! Invariant: a problem speaks the designer's words, and gives the file, the line where one is
//! known, the cause and, where there is one, the likely mend.

use std::fmt;
use std::io;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use crate::files::{Folder, unmarked};
use crate::hex::{Hex, Hexside};

/// Only errors stop a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub severity: Severity,
    /// The file's name as [`crate::files::Folder::read`] takes it, or a path that the user gave.
    pub file: String,
    /// Counted from 1.
    pub line: Option<u32>,
    /// The cause, with no full stop.
    pub message: String,
    /// The likely mend, as a sentence.
    pub help: Option<String>,
    #[serde(skip)]
    pub spot: Option<Spot>,
    /// Whether a limit on time, memory or decisions stopped a script.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_limit: bool,
    /// Whether it is about a key that means nothing, and was passed over.
    #[serde(skip)]
    pub(crate) is_stray_key: bool,
}

/// The part of a scenario that a problem is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spot {
    Hex(Hex),
    Hexside(Hexside),
    /// The unit with this id.
    Unit(String),
    /// The event at this index.
    Event(usize),
    /// The objective at this index.
    Objective(usize),
    /// An exit or a victory level.
    Scoring,
    /// The title, the sides, a param or the like.
    Settings,
    /// The calendar, a track or an owner.
    Campaign,
}

impl Problem {
    pub(crate) fn error(file: impl Into<String>, message: impl Into<String>) -> Problem {
        /// A message may quote a name of any length. This much is kept of either end.
        const KEPT: usize = 1000;
        let (file, mut message) = (file.into(), message.into());
        if message.len() > 3 * KEPT {
            let [from, to] = [KEPT, message.len() - KEPT].map(|at| message.floor_char_boundary(at));
            message.replace_range(from..to, "…");
        }
        let (line, help, spot, is_limit, is_stray_key) = Default::default();
        Problem {
            severity: Severity::Error,
            file,
            line,
            message,
            help,
            spot,
            is_limit,
            is_stray_key,
        }
    }

    pub(crate) fn warning(file: impl Into<String>, message: impl Into<String>) -> Problem {
        Problem { severity: Severity::Warning, ..Problem::error(file, message) }
    }

    /// That the program cannot do `what`, such as "save the game", with a file that the user named.
    pub(crate) fn unwritable(path: &Path, what: &str, error: io::Error) -> Problem {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => "there is no such folder".into(),
            _ => error.to_string(),
        };
        Problem::error(path.display().to_string(), format!("cannot {what}: {cause}"))
            .with_help("Choose a file in a folder that exists and can be written.")
    }

    pub(crate) fn at_line(self, line: impl Into<Option<u32>>) -> Problem {
        Problem { line: line.into(), ..self }
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Problem {
        Problem { help: Some(help.into()), ..self }
    }

    pub(crate) fn about(self, spot: impl Into<Option<Spot>>) -> Problem {
        Problem { spot: spot.into(), ..self }
    }

    pub(crate) fn at_limit(self) -> Problem {
        Problem { is_limit: true, ..self }
    }

    pub(crate) fn of_stray_key(self) -> Problem {
        Problem { is_stray_key: true, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The problem as plain text for a terminal, quoting its line from `folder`.
    pub fn render(&self, folder: &Folder) -> String {
        let path = folder.path_of(&self.file);
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(&self.message);
        let text = self.line.and_then(|_| folder.read(&self.file).ok()).unwrap_or_default();
        let number = self.line.unwrap_or(1).max(1) as usize;
        let group = match unmarked(&text).lines().nth(number - 1) {
            Some(line) => {
                let mark = AnnotationKind::Primary.span(self.culprit(line));
                title.element(Snippet::source(line).line_start(number).path(&path).annotation(mark))
            }
            None if self.line.is_some() => title.element(Origin::path(&path).line(number)),
            None => title.element(Origin::path(&path)),
        };
        let group = group.elements(self.help.iter().map(|help| Level::HELP.message(help)));
        Renderer::plain().render(&[group])
    }

    /// The part of a line to underline: the first name that the message quotes, or else all.
    fn culprit(&self, line: &str) -> std::ops::Range<usize> {
        let quoted = self.message.split('"').nth(1).filter(|name| line.matches(name).count() == 1);
        let part = quoted.unwrap_or(line.trim());
        let start = line.find(part).unwrap_or(0);
        start..start + part.len()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.message)?;
        match &self.help {
            Some(help) => write!(f, ". {help}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Problem {}

/// The known name that is most like another, and how like it is, from 0 to 1.
fn nearest<'a>(unknown: &str, known: &[&'a str]) -> Option<(f64, &'a str)> {
    let unknown = folded(unknown);
    let likeness =
        |name: &str| strsim::normalized_damerau_levenshtein(&unknown, &name.to_lowercase());
    known.iter().rev().map(|name| (likeness(name), *name)).max_by(|a, b| a.0.total_cmp(&b.0))
}

fn folded(name: &str) -> String {
    name.chars().take(100).flat_map(char::to_lowercase).collect()
}

/// Asks after the names that an unknown one may stand for, if any is near. Those that have it as
/// their first words come before any other that is more than one keystroke away.
pub(crate) fn did_you_mean(unknown: &str, known: &[&str]) -> Option<String> {
    const ASKED: usize = 3;
    let (word, (likeness, nearest)) = (folded(unknown), nearest(unknown, known)?);
    let goes_on = |rest: &str| rest.starts_with(|c: char| !c.is_alphanumeric());
    let begins = |name: &&str| name.to_lowercase().strip_prefix(&word).is_some_and(goes_on);
    let mut meant: Vec<&str> = known.iter().copied().filter(begins).collect();
    meant.sort_by_key(|name| (name.len(), *name));
    meant.dedup();
    let is_near = likeness >= 0.5;
    if meant.is_empty() || is_near && strsim::osa_distance(&word, &nearest.to_lowercase()) <= 1 {
        meant = is_near.then_some(vec![nearest])?;
    }
    meant.truncate(ASKED);
    Some(format!("Did you mean \"{}\"?", meant.join("\" or \"")))
}

/// The mend for an unknown name: the nearest known one or, if none is near, what there is.
pub(crate) fn suggest<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 12;
    let known: Vec<&str> = known.into_iter().collect();
    did_you_mean(unknown, &known).unwrap_or_else(|| match nearest(unknown, &known) {
        None => "There is none to choose from.".into(),
        Some((_, name)) if known.len() > LISTED => format!("The nearest is \"{name}\"."),
        Some(_) => format!("Choose from: {}.", known.join(", ")),
    })
}

/// The cause and the mend for a name that is none of those `known`.
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    format!("there is no {what} \"{name}\". {}", suggest(name, known))
}
