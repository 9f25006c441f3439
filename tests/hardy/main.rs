//! The promises of `docs/limits.md`: nothing hangs the program, and nothing is lost.

mod arguments;
mod disk;
// Shared with the `editor` target, which uses the rest of it.
#[cfg(feature = "editor")]
#[allow(dead_code)]
#[path = "../editor/driver.rs"]
mod driver;
mod fuzz;
mod limits;
#[cfg(feature = "editor")]
mod monkey;
#[cfg(feature = "editor")]
mod recovery;
mod soak;
mod stored;

use std::path::Path;
use std::process::{Command, Output};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use sandtable::internals::files::{Folder, Root};
use sandtable::internals::problem::Problem;
use sandtable::internals::scenario::Document;

const STONY_RUN: &str = include_str!("../cli/stony-run.yaml");

/// How much a random test tries: `usual`, or what the variable of this name asks for.
fn amount(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |amount| amount.parse().unwrap())
}

/// A generator for each of `usual` cases, or of `SANDTABLE_FUZZ` times as many.
fn cases(usual: u64) -> impl Iterator<Item = ChaCha8Rng> {
    (0..usual * amount("SANDTABLE_FUZZ", 1)).map(ChaCha8Rng::seed_from_u64)
}

fn read(files: &[(&str, &str)]) -> Result<Document, Vec<Problem>> {
    let held = files.iter().map(|(name, text)| (name.to_string(), text.to_string())).collect();
    Document::read(Folder { root: Root::Memory, held }, "scenario.yaml")
}

/// A folder with Stony Run in `stony`.
fn desk() -> tempfile::TempDir {
    let desk = tempfile::tempdir().unwrap();
    std::fs::create_dir(desk.path().join("stony")).unwrap();
    std::fs::write(desk.path().join("stony/scenario.yaml"), STONY_RUN).unwrap();
    std::fs::write(desk.path().join("stony/scenario.lua"), "").unwrap();
    desk
}

fn sandtable(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
    command.args(arguments).current_dir(folder);
    command
}

/// The program, after some lines of the shell's.
#[cfg(unix)]
fn sandtable_after(lines: &str, folder: &Path, arguments: &str) -> Output {
    let line = format!("{lines}; exec \"$0\" {arguments}");
    let program = env!("CARGO_BIN_EXE_sandtable");
    Command::new("sh").args(["-c", &line, program]).current_dir(folder).output().unwrap()
}

/// One of these tests again, in a process of its own, where [`is_apart`] holds.
fn apart(test: &str, folder: &Path) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([test, "--exact", "--nocapture"]).env("SANDTABLE_APART", "1").current_dir(folder);
    command
}

fn is_apart() -> bool {
    std::env::var_os("SANDTABLE_APART").is_some()
}

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into()
}
