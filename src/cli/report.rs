//! `sandtable report`.

use std::path::PathBuf;

use super::output::{Failure, Result, note};
use super::{input, replay};

#[derive(clap::Args)]
pub struct Args {
    /// A file that `play --save` or the editor wrote
    save: PathBuf,
    /// The page to write, such as battle.html
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(Args { save, output }: Args) -> Result {
    replay::refuse_scenario(&save)?;
    let game = input::saved_game(&save)?;
    crate::report::write(&game, &output).map_err(|problem| {
        match *problem.file == *output.to_string_lossy() {
            true => problem.into(),
            false => Failure::in_game(&game)(problem),
        }
    })?;
    note(format!("Wrote {}.", output.display()));
    Ok(())
}
