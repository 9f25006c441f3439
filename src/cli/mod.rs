//! The command line: one file for each command.
//!
//! Invariant: results go to standard output and all else to standard error. The exit status is 0
//! when done, 1 for a problem in the input or a failed check, and 2 for wrong usage. A playtest
//! that is interrupted ends with 130, as a shell expects.

mod check;
mod edit;
mod explain;
mod export;
mod import;
mod input;
mod kit;
mod merge;
mod new;
mod output;
mod play;
mod playtest;
mod render;
mod replay;
mod report;
mod sheet;
mod show;
mod test;
mod words;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// A scenario designer for hex-and-counter wargames. With no command, it opens the editor.
#[derive(Parser)]
#[command(name = "sandtable", version, after_help = after_help())]
struct Cli {
    /// Print JSON for programs (check, show, sheet, explain, play, playtest, merge, test, import and render)
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the editor
    Edit(edit::Args),
    /// Start a scenario, a mod or a rule set in a folder of its own
    New(new::Args),
    /// List all that is wrong with a scenario and its scripts
    Check(check::Args),
    /// Print a position
    Show(show::Args),
    /// List a game's record sheets, print one, or export it as CSV
    Sheet(sheet::Args),
    /// Give a move's cost or an attack's odds, or the rule that forbids it
    Explain(explain::Args),
    /// Play a game on standard input and output
    Play(play::Args),
    /// Play a saved game again, and print its log
    Replay(replay::Args),
    /// Tell a saved game as one page of HTML, with a map for each turn
    Report(report::Args),
    /// Draw a position as PNG or SVG, a board for VASSAL, or a PDF to print and play
    Render(render::Args),
    /// Bring in a roster from a spreadsheet, or a map from Tiled
    Import(import::Args),
    /// Write the map for Tiled, or the roster as CSV
    Export(export::Args),
    /// Write a scenario and all that it needs as one file
    Pack(export::PackArgs),
    /// Let the computer play many games, and say how fair the scenario is
    Playtest(Box<playtest::Args>),
    /// Join the shards of a playtest into the result of one run
    Merge(merge::Args),
    /// Run rule tests written in Lua
    Test(test::Args),
    /// Write the files that give other editors completion and checks
    Kit(kit::Args),
    /// Print the Lua API's reference, as Markdown
    Reference,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

fn after_help() -> String {
    format!(
        "SCENARIO is a folder, a YAML file, a pack or a shipped name: {}.\n\
         GAME is a scenario at its set-up, or a save.",
        crate::files::shipped_scenarios().join(", ")
    )
}

/// The `sandtable` program: runs the command that this process was given.
pub fn main() -> ExitCode {
    let Cli { json, command } = Cli::parse();
    let done = match command.unwrap_or(Command::Edit(edit::Args::default())) {
        Command::Edit(args) => edit::run(args),
        Command::New(args) => new::run(args),
        Command::Check(args) => check::run(args, json),
        Command::Show(args) => show::run(args, json),
        Command::Sheet(args) => sheet::run(args, json),
        Command::Explain(args) => explain::run(args, json),
        Command::Play(args) => play::run(args, json),
        Command::Replay(args) => replay::run(args),
        Command::Report(args) => report::run(args),
        Command::Render(args) => render::run(args, json),
        Command::Import(args) => import::run(args, json),
        Command::Export(args) => export::run(args),
        Command::Pack(args) => export::pack(args),
        Command::Playtest(args) => playtest::run(*args, json),
        Command::Merge(args) => merge::run(args, json),
        Command::Test(args) => test::run(args, json),
        Command::Kit(args) => kit::run(args),
        Command::Reference => kit::reference(),
        Command::Completions { shell } => kit::completions(shell, Cli::command()),
    };
    if let Err(failure) = &done {
        output::note(failure);
    }
    match done {
        _ if playtest::interrupt::has_come() => playtest::interrupt::STATUS.into(),
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::FAILURE,
    }
}
