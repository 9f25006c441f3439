//! Problems, as other programs get them.

use std::fmt;

use crate::game::Rejection;
use crate::problem;

/// An error or a warning. It prints as `file:line: message. help`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// An error stops a game from starting, and a warning does not.
    pub is_error: bool,
    /// A name within the scenario's folder, or a path that was given.
    pub file: String,
    /// Counted from 1.
    pub line: Option<u32>,
    /// The cause, with no full stop.
    pub message: String,
    /// The likely mend, as a sentence.
    pub help: Option<String>,
}

impl Problem {
    pub(super) fn of(inner: problem::Problem) -> Problem {
        let (is_error, problem::Problem { file, line, message, help, .. }) =
            (inner.is_error(), inner);
        Problem { is_error, file, line, message, help }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inner = problem::Problem::error(&self.file, &self.message).at_line(self.line);
        problem::Problem { help: self.help.clone(), ..inner }.fmt(f)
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
        Error(vec![Problem::of(problem)])
    }

    pub(super) fn of_all(problems: Vec<problem::Problem>) -> Error {
        Error(problems.into_iter().map(Problem::of).collect())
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
