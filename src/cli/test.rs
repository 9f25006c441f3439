//! `sandtable test`.

use std::path::PathBuf;

use serde_json::json;

use super::output::{Failure, Result, print};
use super::{check, words};
use crate::testing::Suite;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario, the folder of a mod or rule set, a file of tests, or a shipped name
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Run only the tests whose names hold this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
}

pub fn run(Args { path, only }: Args, json: bool) -> Result {
    let suite = Suite::find(&path)?;
    let (folder, mut outcomes, mut written) = (suite.folder(), Vec::new(), Ok(()));
    suite.run(only.as_deref().unwrap_or_default(), |outcome| {
        let line = format!("{}: {}", folder.path_of(&outcome.file), outcome.name);
        written = match &outcome.failure {
            _ if json => Ok(()),
            None => print(format!("ok      {line}")),
            Some(problem) => print(format!("FAILED  {line}\n{}\n", problem.render(folder))),
        };
        outcomes.push(outcome);
        written.is_ok()
    });
    written?;
    if outcomes.is_empty() {
        return Err(Failure::new(match only {
            Some(only) => format!("no test's name holds \"{only}\""),
            None => format!(
                "{} has no tests and no scenario.yaml. Put Lua files that call test(...) in its \
                 folder \"tests\".",
                path.display()
            ),
        }));
    }
    let failed = outcomes.iter().filter(|outcome| outcome.failure.is_some()).count();
    let passed = outcomes.len() - failed;
    if json {
        let tests = outcomes.iter().map(|it| {
            let problem = it.failure.as_ref().map(|problem| check::to_json(problem, folder));
            let file = folder.path_of(&it.file);
            json!({ "name": it.name, "file": file, "line": it.line, "problem": problem })
        });
        print(json!({ "passed": passed, "failed": failed, "tests": tests.collect::<Vec<_>>() }))?;
    }
    match failed {
        0 if json => Ok(()),
        0 => print(format!("{} passed.", words::count(passed as u64, "test"))),
        _ => Err(Failure(format!(
            "{failed} of {} failed.",
            words::count(outcomes.len() as u64, "test")
        ))),
    }
}
