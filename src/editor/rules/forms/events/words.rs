//! An event as a plain sentence.

use std::collections::HashMap;

use crate::editor::tool::{Subject, title_of};
use crate::hex::Hex;
use crate::scenario::{Effect, Event, Scenario, Trigger, Unit};
use crate::words::{list, short_list};

/// The most names that a sentence lists.
const LISTED: usize = 3;
/// The most characters of a message that it quotes.
const QUOTED: usize = 60;

/// Each unit's place in the scenario's list, by its id.
pub type UnitIndex = HashMap<String, usize>;

pub fn unit_index(scenario: &Scenario) -> UnitIndex {
    scenario.units.iter().enumerate().rev().map(|(index, unit)| (unit.id.clone(), index)).collect()
}

/// What the things that an event names are called.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub subject: Subject<'a>,
    pub index: &'a UnitIndex,
}

impl<'a> Names<'a> {
    /// The unit with this id, and its place in the list.
    pub fn unit(self, id: &str) -> Option<(usize, &'a Unit)> {
        let index = *self.index.get(id)?;
        Some((index, self.subject.scenario.units.get(index)?))
    }

    pub fn units(self, ids: &[impl AsRef<str>]) -> String {
        some(ids, "no units yet", |id| {
            self.unit(id.as_ref()).map_or(id.as_ref(), |(_, unit)| unit.title()).into()
        })
    }

    fn side(self, side: &'a str) -> &'a str {
        title_of(&self.subject.catalog.sides, side)
    }

    fn hexes(self, hexes: &[Hex]) -> String {
        some(hexes, "no hexes yet", |hex| self.subject.scenario.map.grid.label(*hex))
    }

    pub fn sentence(self, event: &'a Event) -> String {
        let when = &event.when;
        let (conditions, turns) = (list(self.conditions(when, event.repeats)), turns(when));
        let opening = match (conditions.is_empty(), event.repeats) {
            (true, false) => format!("On turn {}", when.turn.unwrap_or(1)),
            (true, true) => format!("Each turn{turns}"),
            (false, false) => format!("If {conditions}{turns}"),
            (false, true) => format!("Each turn{turns}, if {conditions}"),
        };
        let effects = list(event.then.iter().map(|effect| self.effect(effect)));
        format!("{opening}, {}.", if effects.is_empty() { "do nothing" } else { &effects })
    }

    fn conditions(self, when: &'a Trigger, repeats: bool) -> Vec<String> {
        let takes = if repeats { "holds" } else { "takes" };
        let side = when.side.as_deref().map_or("any side", |side| self.side(side));
        let roll = when.roll.as_ref().zip(when.at_most);
        let all = [
            when.entered.as_ref().map(|place| format!("{side} enters {place}")),
            when.taken.as_ref().map(|place| format!("{side} {takes} {place}")),
            when.losses.map(|losses| format!("{side} has lost {losses} or more")),
            when.flag.as_ref().map(|flag| format!("the flag {flag} is set")),
            roll.map(|(dice, most)| format!("{dice} shows {most} or less")),
        ];
        all.into_iter().flatten().collect()
    }

    fn effect(self, effect: &'a Effect) -> String {
        let (catalog, grid) = (self.subject.catalog, &self.subject.scenario.map.grid);
        match effect {
            Effect::Message(text) => {
                let cut = if text.chars().nth(QUOTED).is_some() { "…" } else { "" };
                format!("say “{}{cut}”", format!("{text:.QUOTED$}").trim_end_matches(['.', ' ']))
            }
            Effect::BringIn { units, at } if at.is_empty() => {
                format!("bring in {}", self.units(units))
            }
            Effect::BringIn { units, at } => {
                format!("bring in {} at {}", self.units(units), self.hexes(at))
            }
            Effect::Release(units) => format!("release {}", self.units(units)),
            Effect::Terrain { terrain, at } => {
                let terrain = title_of(&catalog.terrain, terrain).to_lowercase();
                format!("change {} to {terrain}", self.hexes(at))
            }
            Effect::Hexside { feature, present, at } => {
                let feature = title_of(&catalog.hexsides, feature).to_lowercase();
                let at = some(at, "no hexside yet", |hexside| grid.hexside_label(*hexside));
                format!("{} the {feature} at {at}", if *present { "add" } else { "remove" })
            }
            Effect::Score { side, points } => {
                let plural = if points.abs() == 1.0 { "" } else { "s" };
                format!("give {} {points} point{plural}", self.side(side))
            }
            Effect::SetFlag(flag) => format!("set the flag {flag}"),
            Effect::Finish { level, winner: Some(side) } => {
                format!("end the game with a win for {} ({level})", self.side(side))
            }
            Effect::Finish { level, winner: None } => format!("end the game in a draw ({level})"),
        }
    }
}

/// The turns in which a trigger can hold, with a space in front.
fn turns(when: &Trigger) -> String {
    match (when.turn, when.before_turn) {
        (None, None) => String::new(),
        (Some(first), None) => format!(" from turn {first} on"),
        (None, Some(end)) => format!(" before turn {end}"),
        (Some(first), Some(end)) if first.checked_add(1) == Some(end) => {
            format!(" on turn {first}")
        }
        (Some(first), Some(end)) => format!(" from turn {first} to {}", end.saturating_sub(1)),
    }
}

/// "A, B and 5 more".
fn some<T>(items: &[T], none: &str, name: impl Fn(&T) -> String) -> String {
    let text = short_list(items.iter().map(name), LISTED);
    if text.is_empty() { format!("({none})") } else { text }
}
