//! `sandtable merge`.

use std::path::PathBuf;

use super::output::{Failure, Result};
use super::playtest::outputs::Outputs;
use crate::files::Folder;
use crate::playtest::shard::Merged;

#[derive(clap::Args)]
pub struct Args {
    /// The files that hold what each `playtest --shard` printed, in any order
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(Args { shards, outputs }: Args, json: bool) -> Result {
    outputs.check()?;
    let merged =
        Merged::read(&shards).map_err(|problems| Failure::of(&problems, &Folder::default()))?;
    let mut spool = outputs.spool()?;
    if let Some(spool) = &mut spool {
        merged.rows(|row| _ = spool.add(row))?;
    }
    outputs.deliver(&merged.results, spool, json)
}
