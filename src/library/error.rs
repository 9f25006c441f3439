//! Problems, as other programs get them.

use std::fmt;

use crate::game::Rejection;
use crate::problem;

/// An error or a warning. It prints as `file:line: message. help`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(problem::Problem);

impl Problem {
    pub(super) fn of(inner: problem::Problem) -> Problem {
        Problem(inner)
    }

    /// An error stops a game from starting, and a warning does not.
    pub fn is_error(&self) -> bool {
        self.0.is_error()
    }

    /// A name within the scenario's folder, or a path that was given.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// Counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.0.line
    }

    /// The cause, with no full stop.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The likely mend, as a sentence.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Why something was not done. It prints a problem on each line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Vec<Problem>);

impl Error {
    /// There is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }

    pub(super) fn of(problem: problem::Problem) -> Error {
        Error(vec![Problem(problem)])
    }

    pub(super) fn of_all(problems: Vec<problem::Problem>) -> Error {
        Error(problems.into_iter().map(Problem).collect())
    }

    pub(super) fn of_rejection(file: &str, rejection: Rejection) -> Error {
        Error::of(match rejection {
            Rejection::Failed(problem) => problem,
            refusal => crate::script::worded(file, &refusal.to_string()),
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(Problem::to_string)).join("\n"))
    }
}

impl std::error::Error for Error {}
