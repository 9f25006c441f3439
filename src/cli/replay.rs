//! `sandtable replay`.

use std::path::PathBuf;

use super::output::{Failure, Result, print};
use super::{input, words};
use crate::game::Loaded;
use crate::problem::Problem;

#[derive(clap::Args)]
pub struct Args {
    /// A file that `play --save` or the editor wrote
    save: PathBuf,
}

/// Fails if a scenario is given in place of a save.
pub fn refuse_scenario(save: &std::path::Path) -> Result {
    if !input::is_scenario(save) {
        return Ok(());
    }
    let help =
        format!("To make a save of it: sandtable play {} --save FILE", words::argument(save));
    let cause = "this is a scenario, not a saved game";
    Err(Problem::error(save.to_string_lossy(), cause).with_help(help).into())
}

pub fn run(args: Args) -> Result {
    refuse_scenario(&args.save)?;
    let Loaded { game, mismatch, .. } = input::save(&args.save)?;
    let dice = if game.setup().is_match {
        "a match".into()
    } else {
        format!("seed {}", game.setup().seed)
    };
    let mut lines = vec![format!("{} ({dice})\n", game.scenario().title)];
    lines.extend(words::log(&game, 0)?.0);
    lines.push(String::new());
    lines.push(match game.result() {
        Some(result) => words::result(&game, &result),
        None => format!("The game is not over: {}.", words::turn(&game, game.turn())?),
    });
    print(lines.join("\n"))?;
    mismatch.map_or(Ok(()), |cause| {
        let (path, cause) = (args.save.display(), cause.trim_end_matches('.'));
        Err(Failure::new(format!("{path} does not reproduce: {cause}. Its log is shown as saved.")))
    })
}
