//! Finds all that is wrong with a scenario and its scripts, at once.

use std::collections::{BTreeSet, HashSet};

use super::idle::idle_effects;
use super::{Game, Setup};
use crate::board::Fallible;
use crate::catalog::Catalog;
use crate::files::{Folder, SHIPPED, shipped_scripts};
use crate::problem::{Problem, Severity, Spot};
use crate::scenario::{Document, Edit, Unit};
use crate::script::{Rules, SetUpFault};
use crate::state::Dice;

#[derive(Clone, Debug)]
pub struct Checked {
    /// What the scripts declare, if they load.
    pub catalog: Option<Catalog>,
    /// Errors first, and then by file and line.
    pub problems: Vec<Problem>,
    /// The rules' name for each turn, such as its hour. There are none if a game can't start.
    pub(crate) turn_titles: Vec<Option<String>>,
}

/// The names of the shipped rule sets.
pub fn rule_sets() -> Vec<&'static str> {
    shipped_scripts("rules")
}

/// Loads a scenario's scripts, checks its data against them, asks them about the set-up, and
/// plays up to the first decision. While there is any error, some of this is left undone.
pub fn check(document: &Document) -> Checked {
    let (rules, mut problems) = load(document);
    if let Some((rules, files)) = &rules {
        problems.extend(miscased_files(document, rules, files));
        problems.extend(rules.warnings());
        problems.extend(rules.clashes(&document.scenario().mods));
        problems.extend(rules.misspelt_names(document.scenario()));
        problems.extend(rules.unused_script(document));
        problems.extend(idle_effects(document, rules));
    }
    let catalog = rules.as_ref().map(|(rules, _)| rules.catalog.clone());
    let mut turn_titles = Vec::new();
    match rules {
        None => {}
        Some((rules, files)) if problems.iter().any(Problem::is_error) => {
            look_past_errors(document, rules, files, &mut problems);
        }
        Some((rules, files)) => match Game::assemble(document, rules, files, &Setup::default()) {
            Ok(mut game) => match try_out(&mut game, document, &mut problems) {
                Ok(()) => {
                    let turns = 1..=document.scenario().turns;
                    turn_titles.extend(turns.map_while(|turn| game.turn_title(turn).ok()));
                }
                Err(failure) => add_failure(failure, &mut problems),
            },
            Err(errors) => problems.extend(errors),
        },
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

/// The files that were found only because this system minds no letter case.
fn miscased_files(document: &Document, rules: &Rules, files: &Folder) -> Vec<Problem> {
    let scripts = rules.scripts().into_iter().map(|(name, _)| name);
    let warning = |name: String| {
        let cause = format!("\"{name}\" will not be found on every system");
        Some(Problem::warning(document.main_file(), cause).with_help(files.case_help(&name)?))
    };
    let own = files.held.keys().cloned().chain(scripts).filter(|name| !name.starts_with(SHIPPED));
    own.collect::<BTreeSet<_>>().into_iter().filter_map(warning).collect()
}

/// What the rule set alone declares.
fn catalog_beneath(document: &Document) -> Option<Catalog> {
    Some(Rules::load_rule_set(document, document.folder().ok()?).ok()?.catalog)
}

/// What [`check`] finds, less its warnings.
pub(crate) fn errors(document: &Document) -> Vec<Problem> {
    check(document).problems.into_iter().filter(Problem::is_error).collect()
}

/// What the scripts declare or, if they don't load, what their rule set does. It checks nothing.
pub(crate) fn declared(document: &Document) -> Option<Catalog> {
    let rules = Rules::load(document, document.folder().ok()?).ok();
    rules.map(|rules| rules.catalog).or_else(|| catalog_beneath(document))
}

/// The events whose `roll` is no roll of dice.
fn bad_rolls(document: &Document) -> impl Iterator<Item = Problem> {
    document.scenario().events.iter().enumerate().filter_map(|(index, event)| {
        let cause = event.when.roll.as_ref()?.parse::<Dice>().err()?;
        let (file, line) = document.locate_roll(index);
        Some(Problem::error(file, cause).at_line(line).about(Spot::Event(index)))
    })
}

/// Adds a script's failure, in place of any warning that foresaw it. That has the better mend.
fn add_failure(mut failure: Problem, problems: &mut Vec<Problem>) {
    let foresaw = |warning: &Problem| {
        let name = warning.message.split('"').nth(1);
        (&warning.file, warning.line) == (&failure.file, failure.line)
            && (failure.message.starts_with(&warning.message)
                || name.is_some_and(|name| failure.message.contains(&format!("'{name}'"))))
    };
    let foreseen: Vec<Problem> = problems.extract_if(.., |warning| foresaw(warning)).collect();
    failure.help = foreseen.into_iter().find_map(|warning| warning.help).or(failure.help);
    problems.push(failure);
}

/// Where only units and events have errors, checks the set-up and the map without them. What fails
/// here may fail for want of them, and is not reported.
fn look_past_errors(document: &Document, rules: Rules, files: Folder, problems: &mut Vec<Problem>) {
    let mut faulty = HashSet::new();
    for error in problems.iter().filter(|problem| problem.is_error()) {
        match &error.spot {
            Some(Spot::Unit(id)) => drop(faulty.insert(id.clone())),
            Some(Spot::Event(_)) => {}
            _ => return,
        }
    }
    let units = document.scenario().units.iter().enumerate();
    let unplaced = units.filter(|(_, unit)| faulty.contains(&unit.id)).map(|(index, unit)| {
        (index, Unit { at: None, in_box: None, arrives: None, deploys: None, ..unit.clone() })
    });
    let mut sound = document.clone();
    sound.apply(Edit::Events(Vec::new()));
    sound.apply(Edit::ReplaceUnits(unplaced.collect()));
    let Ok(mut game) = Game::assemble(&sound, rules, files, &Setup::default()) else { return };
    let Ok(mut warnings) = set_up_warnings(&mut game, document) else { return };
    warnings
        .retain(|warning| !matches!(&warning.spot, Some(Spot::Unit(id)) if faulty.contains(id)));
    problems.extend(warnings);
    problems.extend(game.survey(document, problems).unwrap_or_default());
}

/// Sets the game up, and asks the rules what they find odd about it.
fn set_up_warnings(game: &mut Game, document: &Document) -> Fallible<Vec<Problem>> {
    game.run_set_up()?;
    let warning = |fault: SetUpFault| {
        let id = fault.unit.map(|unit| game.identity(unit).id.clone());
        let ((file, line), spot) = match (id, &fault.param) {
            (Some(id), _) => (document.unit_location(&id), Some(Spot::Unit(id))),
            (None, Some(param)) => {
                (document.locate_item("params", &[param], None), Some(Spot::Settings))
            }
            (None, None) => ((document.main_file().into(), document.line_of_key("units")), None),
        };
        let refusal = game.refusal(&fault.objection);
        let message = format!("{} ({})", refusal.reason.trim_end_matches('.'), refusal.rule);
        Problem { help: fault.help, ..Problem::warning(file, message).at_line(line).about(spot) }
    };
    Ok(game.runtime.set_up_warnings()?.into_iter().map(warning).collect())
}

fn try_out(
    game: &mut Game,
    document: &Document,
    warnings: &mut Vec<Problem>,
) -> Result<(), Problem> {
    warnings.extend(set_up_warnings(game, document).map_err(|problem| *problem)?);
    // The survey asks about units and hexes that a game may never meet, so its failure stops none.
    let failure = game.survey(document, warnings).map(|found| warnings.extend(found)).err();
    game.restart(0)?;
    game.view(None)?;
    for side in document.scenario().sides.iter().filter(|_| game.has_secrets()) {
        game.view(Some(side))?;
    }
    let (aids, defaults) = (game.aids(), serde_json::Map::new());
    let faults = aids.iter().filter_map(|aid| game.what_if(&aid.name, &defaults).err());
    let sheets = game.runtime.sheets().filter_map(|sheet| game.sheet(&sheet.name).err());
    let sides = 0..document.scenario().sides.len();
    let orders = sides.filter_map(|side| game.runtime.standing_orders(side).err()).take(1);
    // Each overlay is pointed at the first unit on the map.
    let pointed = game.runtime.state().units().find_map(|(id, unit)| Some((unit.at?, id)));
    let (hex, unit) = pointed.map(|(at, id)| (game.board().hex(at), id)).unzip();
    let overlays = game.overlays().into_iter();
    let overlays = overlays.filter_map(|overlay| game.overlay(&overlay.name, hex, unit).err());
    let faults = faults.chain(overlays).chain(sheets).chain(orders.map(|problem| *problem));
    let faults = failure.map(|problem| *problem).into_iter().chain(faults);
    warnings.extend(faults.map(|problem| Problem { severity: Severity::Warning, ..problem }));
    Ok(())
}
