//! One batch of a study, with its figures under the scenario's own names.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::pool::play_out;
use super::subject::Subject;
use super::sums::{Deed, Sum};
use super::{Batch, Estimate, Report};
use crate::game::Game;
use crate::hex::Hex;
use crate::problem::Problem;
use crate::scenario::{Scenario, Unit};

/// A batch, and what it has come to.
#[derive(Clone)]
pub struct Run {
    /// What tells it from the study's other runs.
    pub name: String,
    /// It has a level for every side.
    pub batch: Batch,
    pub report: Report,
    pub(crate) subject: Arc<Subject>,
}

/// What became of one hex of an objective.
pub(crate) struct Objective {
    pub hex: Hex,
    /// The place that it lies in.
    pub place: Option<String>,
    /// The side that most often held it at the start.
    pub first: Option<usize>,
    /// How often it was out of its first holder's hands at the end of some turn.
    pub fell: Estimate,
    /// For each side, the share of games at whose end it held it.
    pub held: Vec<f64>,
}

/// In how many games a unit did each thing.
pub(crate) struct UnitRecord<'a> {
    pub unit: &'a Unit,
    pub on_map: u64,
    /// It was in a box, or on its way to one.
    pub off_map: u64,
    pub moved: u64,
    pub fought: u64,
    pub lost: u64,
    /// It fought, was lost, left the map, or entered or stood on an objective.
    pub mattered: u64,
}

impl UnitRecord<'_> {
    /// What a list says beside a unit that never mattered.
    pub fn remark(&self) -> Option<&'static str> {
        (self.mattered == 0).then_some(if self.on_map == 0 {
            "never in play"
        } else {
            "never mattered"
        })
    }
}

impl Run {
    /// The units that a report lists, from the least used. What stays in the boxes is not judged
    /// by what happens on the map.
    pub(crate) fn judged_units(&self) -> Vec<UnitRecord<'_>> {
        let mut records = self.units();
        records.retain(|record| record.on_map > 0 || record.off_map == 0);
        records.sort_by_key(|record| (record.mattered, record.fought));
        records
    }

    pub(super) fn new(name: String, subject: &Arc<Subject>, mut batch: Batch) -> Run {
        batch.levels = (0..subject.sides.len()).map(|side| batch.level(side)).collect();
        Run { name, batch, report: Report::new(subject.scenario()), subject: subject.clone() }
    }

    pub fn scenario(&self) -> &Scenario {
        self.subject.scenario()
    }

    /// Plays the game with this seed again, with the batch's params and players. A game that failed
    /// stands at its last good position. One that failed before its first decision has none.
    pub fn game(&self, seed: u64) -> Result<Game, Vec<Problem>> {
        let mut setup = self.batch.setup.clone();
        setup.seed = seed;
        let mut game = Game::start(&self.subject.document, &setup)?;
        // The report has the failure, and the game is left as it was before it.
        play_out(&mut game, &self.batch, seed, &|| false).ok();
        Ok(game)
    }

    /// Each side's level, by name.
    pub(crate) fn players(&self) -> BTreeMap<String, String> {
        let levels = self.batch.levels.iter().map(|level| level.name().into());
        self.scenario().sides.iter().cloned().zip(levels).collect()
    }

    /// Each winner and victory level with its games. A side's greatest victory comes first, and any
    /// level that the scenario doesn't list comes last.
    pub(crate) fn levels(&self) -> Vec<(Option<usize>, &str, u64)> {
        let lead = |name: &str| {
            let listed = self.scenario().victory_levels.iter().find(|level| level.name == name);
            listed.map_or(f64::NEG_INFINITY, |level| level.lead)
        };
        let mut levels: Vec<_> = (self.report.levels.iter())
            .map(|((winner, level), games)| (*winner, level.as_str(), *games))
            .collect();
        levels.sort_by(|a, b| a.0.cmp(&b.0).then(lead(b.1).total_cmp(&lead(a.1))));
        levels
    }

    /// The first place that a hex lies in.
    pub(crate) fn place_of(&self, hex: Hex) -> Option<&str> {
        let mut places = self.scenario().map.places.iter();
        places.find(|(_, hexes)| hexes.contains(&hex)).map(|(name, _)| name.as_str())
    }

    /// `Sharpsburg (0809)`, `0810 (near Sharpsburg)`, or just the label.
    pub(crate) fn hex_title(&self, hex: Hex) -> String {
        let label = self.scenario().map.grid.label(hex);
        let near = || hex.neighbors().into_iter().find_map(|hex| self.place_of(hex));
        (self.place_of(hex).map(|place| format!("{place} ({label})")))
            .or_else(|| near().map(|place| format!("{label} (near {place})")))
            .unwrap_or(label)
    }

    /// By place, and then by hex.
    pub(crate) fn objectives(&self) -> Vec<Objective> {
        let (report, sums) = (&self.report, &self.report.sums);
        let hexes = sums.iter().filter_map(|(sum, _)| match sum {
            Sum::LastHeld(at, _) => Some(at),
            _ => None,
        });
        let sides = || (0..report.wins.len() as u8).map(Some);
        let objective = |at: (i32, i32)| {
            let hex = Hex { q: at.0, r: at.1 };
            let first = sides().chain([None]).max_by_key(|it| sums.count(Sum::FirstHeld(at, *it)));
            let held = |side| sums.count(Sum::LastHeld(at, side)) as f64 / report.finished() as f64;
            Some(Objective {
                hex,
                place: self.place_of(hex).map(String::from),
                first: first?.map(usize::from),
                fell: report.rate(sums.count(Sum::Fell(at)))?,
                held: sides().map(held).collect(),
            })
        };
        let mut all: Vec<_> =
            BTreeSet::from_iter(hexes).into_iter().filter_map(objective).collect();
        all.sort_by(|a, b| a.place.cmp(&b.place));
        all
    }

    /// Each event's name, and the games in which it happened.
    pub(crate) fn events(&self) -> Vec<(&str, u64)> {
        let events = self.subject.events.iter().zip(0..);
        events.map(|(name, at)| (name.as_str(), self.report.sums.count(Sum::Event(at)))).collect()
    }

    /// The scenario's units, without those created in play.
    pub(crate) fn units(&self) -> Vec<UnitRecord<'_>> {
        let record = |(unit, index)| {
            let games = |deed| self.report.sums.count(Sum::Unit(index, deed));
            UnitRecord {
                unit,
                on_map: games(Deed::OnMap),
                off_map: games(Deed::OffMap),
                moved: games(Deed::Moved),
                fought: games(Deed::Fought),
                lost: games(Deed::Lost),
                mattered: games(Deed::Mattered),
            }
        };
        self.scenario().units.iter().zip(0..).map(record).collect()
    }
}
