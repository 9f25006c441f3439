//! The commands, run as a user or another program runs them.

mod check;
mod docs;
mod gcacw;
mod kit;
mod look;
mod new;
mod packs;
mod paper;
mod person;
mod pictures;
mod play;
mod playtest;
mod report;
mod rosters;
mod samples;
mod saves;
mod sheet;
mod slips;
mod tiled;
mod typing;
mod usage;
mod variants;
mod wrong;

use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;

/// Elm (6) starts next to Ash (2) in the open. Oak stands on a road, beside a forest.
const STONY_RUN: &str = include_str!("stony-run.yaml");

/// The Union's answers for Elm's attack on Ash at 3-1, up to the roll.
const ELM_ATTACKS: &str = "end\nattack 0806\nwith elm\nroll\n";

/// The same attack after a move by Oak, which ends the movement phase as Elm cannot move.
const OAK_MOVES_AND_ELM_ATTACKS: &str = "move oak\n0502\nattack 0806\nwith elm\nroll\n";

/// A folder to run commands in, with a scenario in `stony`.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Desk {
        Desk::with_script("")
    }

    fn with_script(script: &str) -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        std::fs::create_dir(desk.path("stony")).unwrap();
        desk.write("stony/scenario.yaml", STONY_RUN);
        desk.write("stony/scenario.lua", script);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces some text of the scenario, and gives its line.
    fn change(&self, old: &str, new: &str) -> usize {
        let text = self.read("stony/scenario.yaml");
        self.write("stony/scenario.yaml", text.replacen(old, new, 1));
        text[..text.find(old).unwrap()].matches('\n').count() + 1
    }

    /// The program with these arguments, and no display.
    fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sandtable"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    /// Runs a command that must end with `status`.
    #[track_caller]
    fn run(&self, status: i32, arguments: &str) -> Ran {
        self.answer(status, arguments, "")
    }

    #[track_caller]
    fn answer(&self, status: i32, arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
        let ended = Command::from_std(self.command(arguments)).write_stdin(input).assert();
        let output = ended.code(status).get_output().clone();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Ran { out, err }
    }
}

struct Ran {
    out: String,
    err: String,
}

impl Ran {
    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn prints(&self, parts: &[&str]) -> &Ran {
        holds(&self.out, parts);
        self
    }

    /// Checks standard error.
    #[track_caller]
    fn tells(&self, parts: &[&str]) -> &Ran {
        holds(&self.err, parts);
        self
    }

    /// Checks that there is an error, and no result.
    #[track_caller]
    fn only_tells(&self, parts: &[&str]) {
        assert_eq!(self.tells(parts).out, "");
    }
}

#[track_caller]
fn holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// Checks the keys that `expected` has. JSON may hold more.
#[track_caller]
fn has(actual: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(key), Some(value), "{key} in {actual}");
    }
}

/// One unit of what `show --json` printed.
#[track_caller]
fn unit<'a>(shown: &'a Value, id: &str) -> &'a Value {
    shown["units"].as_array().unwrap().iter().find(|unit| unit["id"] == id).unwrap()
}
