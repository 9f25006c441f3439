//! `sandtable new`.
//!
//! Invariant: no file is overwritten.

use std::path::PathBuf;

use super::output::{Failure, Result, note};
use super::{input, words};
use crate::files::{Folder, INIT, MAIN_FILE};
use crate::game::rule_sets;
use crate::hex::Grid;
use crate::kit::{self, Template};
use crate::problem::suggest;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make
    dir: PathBuf,
    /// The shipped rule set that a small starting scenario is made for
    #[arg(long, value_name = "NAME", default_value = rule_sets()[0])]
    rules: String,
    /// Copy this scenario instead. The copy of a variant needs no base
    #[arg(long, value_name = "SCENARIO", conflicts_with = "rules")]
    from: Option<PathBuf>,
    /// Start a mod of that rule set, with tests and a scenario to try it in
    #[arg(long = "mod", conflicts_with = "from")]
    is_mod: bool,
    /// Start a whole rule set of your own, with tests and a scenario to try it in
    #[arg(long, conflicts_with_all = ["from", "rules", "is_mod"])]
    rule_set: bool,
    /// Give it a generated map: woods, hills, streams, villages and roads
    #[arg(long, conflicts_with = "from")]
    generate: bool,
    /// The same seed and size give the same map [default: random]
    #[arg(long, value_name = "N", requires = "generate")]
    seed: Option<u64>,
    /// The generated map's columns and rows
    #[arg(long, value_name = "COLUMNSxROWS", requires = "generate", default_value = "20x15", value_parser = size)]
    size: Grid,
}

fn size(text: &str) -> std::result::Result<Grid, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|n| (1..=Grid::MAX_SIDE).contains(n));
    let grid =
        text.split_once(['x', 'X', '×']).and_then(|(a, b)| Some(Grid::new(side(a)?, side(b)?)));
    grid.ok_or_else(|| format!("give columns and rows from 1 to {}, like 20x15", Grid::MAX_SIDE))
}

pub fn run(Args { dir, rules, from, is_mod, rule_set, generate, seed, size }: Args) -> Result {
    let shown = dir.display();
    if dir.join(MAIN_FILE).exists() {
        let cause = format!("{shown} holds a scenario already. Choose a new or empty folder.");
        return Err(Failure::new(cause));
    }
    let mut document = match from {
        Some(source) => {
            let (document, folder) = input::scenario(&source)?;
            // The copy of a variant would lack these changes, with nothing to show for it.
            match &document.failed_changes()[..] {
                [] => document,
                problems => return Err(Failure::of(problems, &folder)),
            }
        }
        None if rule_sets().contains(&rules.as_str()) => {
            let generated = generate.then(|| (size, input::seed(seed)));
            let template = match (is_mod, rule_set) {
                (true, _) => Template::Mod,
                (_, true) => Template::RuleSet,
                _ => Template::Scenario,
            };
            kit::start(template, &kit::title(&dir), &rules, generated)
                .map_err(|problems| Failure::of(&problems, &Folder::default()))?
        }
        None => {
            let mend = suggest(&rules, rule_sets());
            return Err(Failure::new(format!("there is no rule set \"{rules}\". {mend}")));
        }
    };
    document.save_as(&dir)?;
    kit::write(&document, &dir)?;
    let named = words::argument(&dir);
    if is_mod || rule_set {
        let (what, file) = (if is_mod { "mod" } else { "rule set" }, dir.join(INIT));
        note(format!("The {what} is {}. Test it with: sandtable test {named}", file.display()));
    }
    note(format!("The scenario is ready. Open it with: sandtable edit {named}"));
    Ok(())
}
