//! The two output streams, and failures as they are told.
//!
//! Invariant: a reader that goes away, as `head` does, changes no exit status and causes no panic.

use std::fmt::{self, Display};
use std::io::{self, Write};

use crate::files::Folder;
use crate::game::Game;
use crate::problem::Problem;

/// Why a command ends with status 1, ready to be printed.
#[derive(Debug)]
pub struct Failure(pub String);

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    /// An error that belongs to no file.
    pub fn new(cause: impl Display) -> Failure {
        Failure(format!("error: {cause}"))
    }

    /// Problems in the files of `folder`, each with its line quoted.
    pub fn of(problems: &[Problem], folder: &Folder) -> Failure {
        let rendered: Vec<String> = problems.iter().map(|problem| problem.render(folder)).collect();
        Failure(rendered.join("\n\n"))
    }

    /// For `map_err`: a problem in one of a game's scripts.
    pub fn in_game(game: &Game) -> impl Fn(Problem) -> Failure {
        |problem| Failure::of(&[problem], game.files())
    }
}

/// A problem with a path that the user gave.
impl From<Problem> for Failure {
    fn from(problem: Problem) -> Failure {
        Failure::of(&[problem], &Folder::default())
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Writes a line to standard output at once, and says whether anybody is still reading.
pub fn send(line: impl Display) -> Result<bool> {
    let mut out = io::stdout().lock();
    match out.write_all(format!("{line}\n").as_bytes()).and_then(|()| out.flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Failure::new(format!("cannot write to standard output: {error}"))),
    }
}

/// Writes a command's result.
pub fn print(result: impl Display) -> Result {
    send(result).map(drop)
}

/// Writes a line to standard error.
pub fn note(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}
