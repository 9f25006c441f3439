//! `sandtable kit`, `sandtable reference` and `sandtable completions`.

use std::path::PathBuf;

use clap_complete::Shell;

use super::input;
use super::output::{Failure, Result, note, print};
use crate::files::Root;
use crate::kit;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario's folder or YAML file
    #[arg(default_value = ".")]
    scenario: PathBuf,
}

pub fn run(Args { scenario }: Args) -> Result {
    let (document, _) = input::scenario(&scenario)?;
    let Root::Disk(folder) = document.root() else {
        let shown = scenario.display();
        let mend = format!("Make a copy with: sandtable new DIR --from {shown}");
        return Err(Failure::new(format!("{shown} has no folder to write to. {mend}")));
    };
    kit::write(&document, folder)?;
    note(format!("The API and the schema are in {}.", folder.join(kit::FOLDER).display()));
    Ok(())
}

pub fn reference() -> Result {
    print(kit::reference().trim_end())
}

pub fn completions(shell: Shell, mut command: clap::Command) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "sandtable", &mut script);
    print(String::from_utf8_lossy(&script).trim_end())
}
