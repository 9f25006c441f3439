//! Finds all that is wrong with a scenario and its scripts, at once.

use super::{Game, Setup};
use crate::catalog::Catalog;
use crate::files::{Folder, shipped_scripts};
use crate::problem::{Problem, Severity, Spot};
use crate::scenario::Document;
use crate::script::Rules;
use crate::state::Dice;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// What the scripts declare, if they load.
    pub catalog: Option<Catalog>,
    /// Errors first, and then by file and line.
    pub problems: Vec<Problem>,
    /// The rules' name for each turn, such as its hour. There are none if a game can't start.
    pub turn_titles: Vec<Option<String>>,
}

/// The names of the shipped rule sets.
pub fn rule_sets() -> Vec<&'static str> {
    shipped_scripts("rules")
}

/// Loads a scenario's scripts, checks its data against them, asks them about the set-up, and
/// plays up to the first decision.
pub fn check(document: &Document) -> Checked {
    let (rules, mut problems) = load(document);
    if let Some((rules, _)) = &rules {
        problems.extend(rules.warnings());
        problems.extend(rules.misspelt_names(document.scenario()));
    }
    let catalog = rules.as_ref().map(|(rules, _)| rules.catalog.clone());
    let mut turn_titles = Vec::new();
    if let Some((rules, files)) = rules.filter(|_| !problems.iter().any(Problem::is_error)) {
        match Game::assemble(document, rules, files, &Setup::default()) {
            Ok(mut game) => {
                let failure = try_out(&mut game, document, &mut problems).err();
                // A name that a script has already failed on needs no warning as well.
                let cause = |problem: &Problem| (problem.line, problem.message.clone());
                problems.retain(|warning| failure.as_ref().map(cause) != Some(cause(warning)));
                if failure.is_none() {
                    let turns = 1..=document.scenario().turns;
                    turn_titles.extend(turns.map_while(|turn| game.turn_title(turn).ok()));
                }
                problems.extend(failure);
            }
            Err(errors) => problems.extend(errors),
        }
    }
    problems.sort_by(|a, b| (a.severity, &a.file, a.line).cmp(&(b.severity, &b.file, b.line)));
    Checked { catalog, problems, turn_titles }
}

/// The scripts and their files if they load, and the problems of both scripts and data.
pub(super) fn load(document: &Document) -> (Option<(Rules, Folder)>, Vec<Problem>) {
    let folder = document.folder().map_err(|problem| vec![problem]);
    match folder.and_then(|folder| Ok((Rules::load(document, folder.clone())?, folder))) {
        Ok(loaded) => {
            let mut problems = document.problems(Some(&loaded.0.catalog));
            problems.extend(bad_rolls(document));
            (Some(loaded), problems)
        }
        Err(mut problems) => {
            // What a broken script would have declared is unknown, but the rule set beneath it may
            // still load and tell a misspelt terrain from a true one.
            let plain = document.problems(None);
            let named = catalog_beneath(document)
                .map(|catalog| document.problems(Some(&catalog)))
                .unwrap_or_default();
            problems.extend(
                named.into_iter().filter(|problem| problem.is_error() && !plain.contains(problem)),
            );
            problems.extend(plain.into_iter().chain(bad_rolls(document)));
            (None, problems)
        }
    }
}

/// What the rule set alone declares.
fn catalog_beneath(document: &Document) -> Option<Catalog> {
    Some(Rules::load_rule_set(document, document.folder().ok()?).ok()?.catalog)
}

/// What the scripts declare or, if they don't load, what their rule set does. It checks nothing.
#[cfg(feature = "editor")]
pub(crate) fn declared(document: &Document) -> Option<Catalog> {
    let rules = Rules::load(document, document.folder().ok()?).ok();
    rules.map(|rules| rules.catalog).or_else(|| catalog_beneath(document))
}

/// The events whose `roll` is no roll of dice.
fn bad_rolls(document: &Document) -> impl Iterator<Item = Problem> {
    document.scenario().events.iter().enumerate().filter_map(|(index, event)| {
        let cause = event.when.roll.as_ref()?.parse::<Dice>().err()?;
        let problem = Problem::error(document.main_file(), cause).about(Spot::Event(index));
        Some(problem.at_line(document.line_of_roll(index)))
    })
}

fn try_out(
    game: &mut Game,
    document: &Document,
    warnings: &mut Vec<Problem>,
) -> Result<(), Problem> {
    game.run_set_up().map_err(|problem| *problem)?;
    for (unit, objection) in game.runtime.set_up_warnings().map_err(|problem| *problem)? {
        let id = unit.map(|unit| game.scenario().units[unit.index()].id.clone());
        let place = id.as_ref().map(|id| document.unit_location(id));
        let (file, line) =
            place.unwrap_or_else(|| (document.main_file().into(), document.line_of_key("units")));
        let refusal = game.refusal(&objection);
        let message = format!("{} ({})", refusal.reason.trim_end_matches('.'), refusal.rule);
        warnings.push(Problem::warning(file, message).at_line(line).about(id.map(Spot::Unit)));
    }
    // The survey asks about units and hexes that a game may never meet, so its failure stops none.
    let surveyed = game.survey(document, warnings);
    game.restart(0)?;
    game.view(None)?;
    let warn = |problem: Box<Problem>| vec![Problem { severity: Severity::Warning, ..*problem }];
    warnings.extend(surveyed.unwrap_or_else(warn));
    Ok(())
}
