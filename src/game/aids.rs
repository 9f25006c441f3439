//! The rules' charts, with the chances that an attack or a what-if has on them. Nothing here
//! changes the game.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde_json::{Map, Value as Json};

use super::{Aid, Attack, Chart, End, Game, MarkedCell, Outcome, Rejection};
use crate::problem::{Problem, suggest};
use crate::script::{Consulted, Fall, worded};

/// An aid's chart, with what the dice can do on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub aid: Aid,
    pub chart: Chart,
    /// What the roll depends on, as the rules gave it.
    pub assessment: Map<String, Json>,
    /// One line for the player.
    pub summary: String,
    /// The working, a line for each term.
    pub details: Vec<String>,
    pub modifiers: Vec<(String, i64)>,
    /// For each row of the chart, its chances if the dice can land on it.
    pub rows: Vec<Option<RowChance>>,
    /// The columns that the dice can land on.
    pub columns: BTreeSet<usize>,
    /// The results that the roll names. If they are declared ones, all of those, in their order.
    pub outcomes: Vec<Outcome>,
    /// The mean of each number that the cells carry.
    pub expected: Vec<(String, f64)>,
    /// Where the dice did land, for a roll in the log.
    pub landed: Option<Landed>,
}

/// Each from 0 to 1. On a chart whose rows are not ranked, the top one counts as the best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RowChance {
    pub exactly: f64,
    pub or_better: f64,
    pub or_worse: f64,
}

/// A [`MarkedCell`], by its place in the chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Landed {
    pub row: usize,
    pub columns: Vec<usize>,
    pub numbers: Vec<(String, f64)>,
}

impl Aid {
    /// The inputs that stand for an assessment: each from its `what_if`, from its own key of that
    /// name, or else the default.
    pub fn inputs_from(&self, assessment: &Map<String, Json>) -> Map<String, Json> {
        let inputs = self.inputs.iter().map(|input| {
            let stated = assessment.get("what_if").and_then(|values| values.get(&input.name));
            let given = stated.or(assessment.get(&input.name));
            let value = given.and_then(|value| input.accept(value).ok());
            (input.name.clone(), value.unwrap_or_else(|| input.default.clone()))
        });
        inputs.collect()
    }
}

fn row_chances(chart: &Chart, falls: &[Fall]) -> Vec<Option<RowChance>> {
    let mut each = vec![0.0; chart.rows.len()];
    for fall in falls {
        fall.place.iter().for_each(|(row, _)| each[*row] += fall.chance);
    }
    let chance = |row: usize| {
        let (above, below) = (each[..=row].iter().sum(), each[row..].iter().sum());
        let (or_better, or_worse) =
            if chart.best == Some(End::Bottom) { (below, above) } else { (above, below) };
        (each[row] > 0.0).then_some(RowChance { exactly: each[row], or_better, or_worse })
    };
    (0..each.len()).map(chance).collect()
}

impl Game {
    /// The charts that the rules lay out for players.
    pub fn aids(&self) -> Vec<Aid> {
        self.runtime.aids().cloned().collect()
    }

    /// The name of every chart and declaration that has a row.
    pub(crate) fn chart_names(&self) -> Result<Vec<String>, Problem> {
        self.runtime.chart_names().map_err(|problem| *problem)
    }

    /// A chart or a declaration as the scripts hold it, with every patch.
    pub fn chart(&self, name: &str) -> Result<Chart, Problem> {
        let names = self.chart_names()?;
        if !names.iter().any(|known| known == name) {
            let problem = Problem::error(&self.main_file, format!("there is no chart \"{name}\""));
            return Err(problem.with_help(suggest(name, names.iter().map(String::as_str))));
        }
        self.runtime.plain_chart(name).map_err(|problem| *problem)
    }

    /// An attack on its aid, if the rules give it one. It need not be legal yet.
    pub fn read_attack(&self, attack: &Attack) -> Result<Option<Reading>, Rejection> {
        Ok(self.ruled(self.runtime.consult_attack(attack))?.map(|told| self.reading(told)))
    }

    /// [`Game::read_attack`] as if the attack were the first of its side's combat.
    pub(crate) fn read_opening_attack(
        &self,
        attack: &Attack,
    ) -> Result<Option<Reading>, Rejection> {
        let _fresh = self.runtime.suppose_no_attacks()?;
        self.read_attack(attack)
    }

    /// A roll of the log on its aid: the chances that it had, and where it landed.
    pub fn read_roll(&self, cell: &MarkedCell) -> Result<Reading, Problem> {
        let told = self.runtime.consult_again(cell).map_err(|problem| *problem)?;
        let (row, columns) = told.chart.find(cell).map_err(|why| worded(&self.main_file, &why))?;
        let landed = Some(Landed { row, columns, numbers: cell.numbers.clone() });
        Ok(Reading { landed, ..self.reading(told) })
    }

    /// An aid for any values of its inputs. Those left out have their defaults.
    pub fn what_if(&self, aid: &str, inputs: &Map<String, Json>) -> Result<Reading, Problem> {
        let mut values = Map::new();
        if let Some(aid) = self.runtime.aids().find(|known| known.name == aid) {
            values = aid.inputs_from(&values);
            for (name, value) in inputs {
                let input = aid.inputs.iter().find(|input| input.name == *name).ok_or_else(|| {
                    let mend = suggest(name, aid.inputs.iter().map(|input| input.name.as_str()));
                    format!("aid \"{}\" has no input \"{name}\". {mend}", aid.name)
                });
                let value = input.and_then(|input| input.accept(value));
                values.insert(name.clone(), value.map_err(|why| worded(&self.main_file, &why))?);
            }
        }
        let mut told = self.runtime.consult_what_if(aid, &values).map_err(|problem| *problem)?;
        told.assessment.insert("what_if".into(), values.into());
        Ok(self.reading(told))
    }

    fn reading(&self, told: Consulted) -> Reading {
        let Consulted { aid, chart, assessment, modifiers, falls } = told;
        let mut expected = IndexMap::<String, f64>::new();
        for fall in &falls {
            for (name, value) in &fall.numbers {
                *expected.entry(name.clone()).or_default() += value * fall.chance;
            }
        }
        let places = falls.iter().filter_map(|fall| fall.place.as_ref());
        let details = assessment.get("details").and_then(Json::as_array).into_iter().flatten();
        Reading {
            summary: assessment.get("summary").and_then(Json::as_str).unwrap_or_default().into(),
            details: details.filter_map(Json::as_str).map(String::from).collect(),
            rows: row_chances(&chart, &falls),
            columns: places.flat_map(|(_, columns)| columns).copied().collect(),
            outcomes: self.outcomes_of(&chart, &falls),
            expected: expected.into_iter().collect(),
            landed: None,
            aid,
            chart,
            assessment,
            modifiers,
        }
    }

    /// Results that are not declared come in the order of their rows, the best first.
    fn outcomes_of(&self, chart: &Chart, falls: &[Fall]) -> Vec<Outcome> {
        let mut falls: Vec<&Fall> = falls.iter().collect();
        falls.sort_by_key(|fall| fall.place.as_ref().map(|(row, _)| *row));
        if chart.best == Some(End::Bottom) {
            falls.reverse();
        }
        let mut chances = IndexMap::<&str, f64>::new();
        for fall in falls {
            fall.result.iter().for_each(|name| *chances.entry(name).or_default() += fall.chance);
        }
        let declared = &self.catalog().results;
        let is_declared = |name: &&str| declared.iter().any(|result| result.name == *name);
        if chances.is_empty() || !chances.keys().all(is_declared) {
            return Outcome::ranked(chances.iter().map(|(name, chance)| (*name, *name, *chance)));
        }
        Outcome::ranked(declared.iter().map(|result| {
            let chance = chances.get(result.name.as_str()).copied().unwrap_or(0.0);
            (result.name.as_str(), result.title.as_str(), chance)
        }))
    }
}
