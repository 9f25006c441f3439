//! Warnings about the effects of events that can do nothing.
//!
//! Invariant: an effect that the designer's scripts could give a use is let be. So is one that may
//! have had its use before the scenario's `start`.

use std::collections::{HashMap, HashSet};

use super::survey::effects;
use crate::hex::Hexside;
use crate::problem::{Problem, Spot};
use crate::scenario::{Document, Effect, Scenario, Unit};
use crate::script::Rules;

/// The most that are reported.
const MOST: usize = 50;

/// The field that the `release` effect clears.
const HELD: &str = "held";

pub(super) fn idle_effects(document: &Document, rules: &Rules) -> Vec<Problem> {
    let scenario = document.scenario();
    if scenario.events.is_empty() {
        return Vec::new();
    }
    let known = Known::of(scenario, rules);
    let effects = scenario.events.iter().enumerate().flat_map(|(event, data)| {
        data.then.iter().enumerate().map(move |(index, effect)| (event, index, effect))
    });
    let warnings = effects.filter_map(|(event, index, effect)| {
        let (cause, help) = lack(effect).or_else(|| known.fault(effect))?;
        let (file, line) = document.locate_effect(event, index);
        Some(Problem::warning(file, cause).with_help(help).at_line(line).about(Spot::Event(event)))
    });
    warnings.take(MOST).collect()
}

/// The cause and the mend, for an effect that names no unit.
fn lack(effect: &Effect) -> Option<(String, String)> {
    let (does, key) = match effect {
        Effect::BringIn { units, .. } if units.is_empty() => ("brings in", "bring_in"),
        Effect::Release(units) if units.is_empty() => ("releases", "release"),
        _ => return None,
    };
    let help = format!("Pick them in the event's form, or list their ids under {key}.");
    Some((format!("the event {does} no units"), help))
}

/// What is sure to be so when an event happens.
struct Known<'a> {
    scenario: &'a Scenario,
    /// The units that are never waiting, by id.
    placed: HashMap<&'a str, &'a Unit>,
    /// The units that are never held, by id.
    free: HashMap<&'a str, &'a Unit>,
    /// Every feature that a hexside ever has, if that can be told.
    features: Option<HashSet<(&'a str, Hexside)>>,
}

impl<'a> Known<'a> {
    fn of(scenario: &'a Scenario, rules: &Rules) -> Known<'a> {
        let words = rules.own_words();
        let is_plain = |rule: &str, ways: &[&str]| {
            scenario.start.is_none()
                && !rules.is_changed(rule)
                && !ways.iter().any(|word| words.contains(*word))
        };
        let units = || scenario.units.iter().map(|unit| (&*unit.id, unit));
        let (may_bring, may_release) = (is_plain("bring_in", &[]), is_plain("release", &[HELD]));
        let is_free = |unit: &Unit| unit.fields.get(HELD).is_none_or(|held| held == false);
        let drawn = scenario.map.hexsides.iter().flat_map(|(feature, at)| {
            at.iter().map(move |side| (feature.as_str(), side.undirected()))
        });
        let mut features: HashSet<_> = drawn.collect();
        for effect in effects(scenario) {
            if let Effect::Hexside { feature, present: true, at } = effect {
                features.extend(at.iter().map(|side| (feature.as_str(), side.undirected())));
            }
        }
        // An unknown feature has its own error.
        let is_told = is_plain("remove_hexside", &["set_hexside", "add_hexside"])
            && effects(scenario).all(|effect| match effect {
                Effect::Hexside { feature, .. } => {
                    rules.catalog.hexsides.iter().any(|kind| kind.name == *feature)
                }
                _ => true,
            });
        Known {
            scenario,
            placed: units().filter(|(_, unit)| may_bring && unit.at.is_some()).collect(),
            free: units().filter(|(_, unit)| may_release && is_free(unit)).collect(),
            features: is_told.then_some(features),
        }
    }

    /// The cause and the mend, for the first part of an effect that can do nothing.
    fn fault(&self, effect: &Effect) -> Option<(String, String)> {
        let first = |ids: &[String], among: &HashMap<&str, &'a Unit>| {
            ids.iter().find_map(|id| among.get(&**id).copied()).map(Unit::title)
        };
        let (cause, help) = match effect {
            Effect::BringIn { units, .. } => (
                format!("brings in {}, which starts on the map", first(units, &self.placed)?),
                "Take the unit off the map (remove its at), or choose one that is waiting.",
            ),
            Effect::Release(units) => (
                format!("releases {}, which is not held", first(units, &self.free)?),
                "Mark the unit Held (held: true). To have a reinforcement come early, bring it in.",
            ),
            Effect::Hexside { feature, present: false, at } => {
                let features = self.features.as_ref()?;
                let bare =
                    at.iter().find(|side| !features.contains(&(feature, side.undirected())))?;
                let label = self.scenario.map.grid.hexside_label(*bare);
                (
                    format!("removes the {feature} at {label}, where there is none"),
                    "Draw one there on the map, or choose another hexside.",
                )
            }
            _ => return None,
        };
        Some((format!("the event {cause}"), help.into()))
    }
}
