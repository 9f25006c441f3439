//! `sandtable check`.

use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::input;
use super::output::{Failure, Result, print};
use super::words::count;
use crate::files::Folder;
use crate::game::check;
use crate::problem::Problem;

#[derive(clap::Args)]
pub struct Args {
    /// A folder, a YAML file or a shipped name
    scenario: PathBuf,
}

pub fn run(args: Args, json: bool) -> Result {
    let (folder, opened) = input::try_open(&args.scenario);
    let problems = opened.map_or_else(|problems| problems, |document| check(&document).problems);
    if json {
        let listed: Vec<Json> = problems.iter().map(|problem| to_json(problem, &folder)).collect();
        print(json!({ "problems": listed }))?;
    } else if !problems.is_empty() {
        print(format!("{}\n", Failure::of(&problems, &folder)))?;
    }

    let errors = problems.iter().filter(|problem| problem.is_error()).count() as u64;
    let found = match problems.len() as u64 {
        0 => "no problems".into(),
        all => format!("{}, {}", count(errors, "error"), count(all - errors, "warning")),
    };
    let summary = format!("{}: {found}.", args.scenario.display());
    match errors {
        0 if json => Ok(()),
        0 => print(summary),
        _ => Err(Failure(format!("{summary} Further checks wait until the errors are mended."))),
    }
}

/// A problem with the path of its file, and its cause and mend in one message.
pub fn to_json(problem: &Problem, folder: &Folder) -> Json {
    let mend = problem.help.as_ref().map(|help| format!(". {help}")).unwrap_or_default();
    json!({
        "severity": problem.severity,
        "file": folder.path_of(&problem.file),
        "line": problem.line,
        "message": format!("{}{mend}", problem.message),
    })
}
