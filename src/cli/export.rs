//! `sandtable export` and `sandtable pack`.

use std::path::PathBuf;

use super::input;
use super::output::{Failure, Result, note};
use crate::exchange::export;
use crate::files::Folder;
use crate::game::check;
use crate::problem::Problem;

#[derive(clap::Args)]
pub struct Args {
    /// A folder, a YAML file, a pack or a shipped name
    scenario: PathBuf,
    /// The file to write: its map for Tiled (.tmx, .tmj), or its roster (.csv)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(Args { scenario, output }: Args) -> Result {
    let (document, folder) = input::scenario(&scenario)?;
    let files = export(&document, &output).map_err(|problems| {
        let is_of_output = problems
            .iter()
            .all(|it| *it.file == *output.to_string_lossy() || it.file.ends_with(".png"));
        Failure::of(&problems, &if is_of_output { Folder::default() } else { folder })
    })?;
    files.iter().for_each(|file| note(format!("Wrote {}.", file.display())));
    Ok(())
}

#[derive(clap::Args)]
pub struct PackArgs {
    /// A folder, a YAML file, a pack or a shipped name
    scenario: PathBuf,
    /// The file to write, such as my-battle.sandtable
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Leave out the map's scan, unless it is the board
    #[arg(long)]
    no_scan: bool,
}

pub fn pack(PackArgs { scenario, output, no_scan }: PackArgs) -> Result {
    let (document, folder) = input::scenario(&scenario)?;
    let (errors, warnings): (Vec<_>, Vec<_>) =
        check(&document).problems.into_iter().partition(Problem::is_error);
    if !errors.is_empty() {
        return Err(Failure::of(&errors, &folder));
    } else if warnings.iter().any(|warning| warning.is_stray_key) {
        note("warning: the scenario has keys that mean nothing. `sandtable check` lists them.");
    }
    document.pack(&output, !no_scan)?;
    note(format!("Wrote {}.", output.display()));
    Ok(())
}
