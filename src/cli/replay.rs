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

pub fn run(args: Args) -> Result {
    if input::is_scenario(&args.save) {
        let help = format!(
            "To make a save of it: sandtable play {} --save FILE",
            words::argument(&args.save)
        );
        let cause = "this is a scenario, not a saved game";
        return Err(Problem::error(args.save.to_string_lossy(), cause).with_help(help).into());
    }
    let Loaded { game, mismatch, .. } = input::save(&args.save)?;
    let mut lines = vec![format!("{} (seed {})\n", game.scenario().title, game.setup().seed)];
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
