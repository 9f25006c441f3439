//! The working behind an answer: what a move costs step by step, and whose lines had a say.
//!
//! Invariant: an explanation comes from the very rules that judge the order, asked once more.

use super::{Game, Refusal, Rejection, UnitId};
use crate::board::{self, Fallible, Line, Objection, Ruling};
use crate::hex::Hex;
use crate::problem::Problem;
use crate::script::Place;
use crate::state::{Phrase, number_text};

/// A mod's wrap or patch that had a say in an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleChange {
    /// Such as `wrap of range`, or `patch of terrain.swamp.cost`.
    pub what: String,
    /// Its script and line.
    pub source: (String, u32),
}

/// One named part of a cost.
#[derive(Clone, Debug, PartialEq)]
pub struct CostPart {
    pub name: String,
    pub cost: f64,
    /// The script and line of the chart's row, or of the rule, that sets it.
    pub source: Option<(String, u32)>,
}

impl CostPart {
    /// Such as `swamp 2, wall 1`.
    pub fn list(parts: &[CostPart]) -> String {
        let each = parts.iter().map(|part| format!("{} {}", part.name, number_text(part.cost)));
        each.collect::<Vec<_>>().join(", ")
    }
}

/// One hex entered.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub hex: Hex,
    /// The cost of the move so far, with this step.
    pub total: f64,
    pub parts: Vec<CostPart>,
}

/// The best way for a unit to a hex, legal or not.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveExplanation {
    /// Why it is illegal, if it is.
    pub refusal: Option<Refusal>,
    /// What the unit has to spend, unless it may not move at all.
    pub points: Option<f64>,
    /// There are none if no way leads there.
    pub steps: Vec<Step>,
    /// The parts of all the steps, with those of like name added up.
    pub parts: Vec<CostPart>,
    /// The first of the steps that the unit cannot take.
    pub fails_at: Option<usize>,
    /// The step that the ground forbids on the straight way.
    pub barrier: Option<[Hex; 2]>,
    pub changes: Vec<RuleChange>,
}

pub(super) fn owned((file, line): &Line) -> (String, u32) {
    (file.to_string(), *line)
}

/// The changes to tell of. A wrap that made the refusal itself is its source already.
fn changes(places: Vec<Place>, refusal: Option<&Refusal>) -> Vec<RuleChange> {
    let refused = |Place { line: (file, first), last, .. }: &Place| {
        let source = refusal.and_then(|refusal| refusal.source.as_ref());
        source
            .is_some_and(|(at, line)| **at == **file && (*first..=last.unwrap_or(0)).contains(line))
    };
    let told = places.into_iter().filter(|place| !refused(place));
    told.map(|place| RuleChange {
        what: place.what.unwrap_or_default(),
        source: owned(&place.line),
    })
    .collect()
}

impl Game {
    /// The cheapest way to a hex if a unit were to move now, or the way that fails and why.
    pub fn explain_move(&self, unit: UnitId, to: Hex) -> Result<MoveExplanation, Problem> {
        // The first asking fills the caches, so that the trace sees only what bears on the answer.
        let ask = || self.way_to(unit, to);
        let (mut told, places) =
            ask().and_then(|_| self.runtime.traced(ask)).map_err(|problem| *problem)?;
        told.changes = changes(places, told.refusal.as_ref());
        told.refusal.iter_mut().for_each(|refusal| refusal.changes.clone_from(&told.changes));
        Ok(told)
    }

    fn way_to(&self, unit: UnitId, to: Hex) -> Fallible<MoveExplanation> {
        let (runtime, board) = (&self.runtime, self.board());
        let refused = |objection: &Objection| MoveExplanation {
            refusal: Some(self.refusal(objection)),
            ..MoveExplanation::default()
        };
        let Some(to) = board.id(to) else {
            return Ok(refused(&Objection::of_core(Phrase::new("That hex is off the map.", []))));
        };
        let mut terms = match runtime.reach(unit)? {
            Ok(terms) => (*terms).clone(),
            Err(objection) => return Ok(refused(&objection)),
        };
        terms.source = terms.source.as_ref().map(|made| runtime.line_of_rule(&terms.rule, made));
        let way = runtime.survey(|position| position.way(&terms, to))?;
        let parts =
            runtime.survey(|position| position.parts(&terms, &way.path, Default::default()))?;
        let last_steps = way.fails_at.map_or(&[][..], |at| &way.path[at.saturating_sub(1)..=at]);
        for hex in last_steps {
            runtime.survey(|position| position.ask_about_zones(&terms, *hex))?;
        }
        let tell = |part: &board::CostPart| CostPart {
            name: part.name.to_string(),
            cost: part.cost,
            source: part.source.as_ref().or(terms.source.as_ref()).map(owned),
        };
        let steps = way.path.iter().zip(&parts).scan(0.0, |total, (hex, parts)| {
            *total += parts.iter().map(|part| part.cost).sum::<f64>();
            let parts = parts.iter().map(tell).collect();
            Some(Step { hex: board.hex(*hex), total: *total, parts })
        });
        Ok(MoveExplanation {
            refusal: way.ruling.as_ref().err().map(|objection| self.refusal(objection)),
            points: Some(terms.points),
            steps: steps.collect(),
            parts: board::CostPart::sums(parts.iter().flatten()).iter().map(tell).collect(),
            fails_at: way.fails_at,
            barrier: way.barrier.map(|step| step.map(|hex| board.hex(hex))),
            changes: Vec::new(),
        })
    }

    /// What the rules say. If they refuse, they are asked again to learn which mods had a say.
    pub(super) fn explained<T>(
        &self,
        ask: impl Fn() -> Fallible<Ruling<T>>,
    ) -> Result<T, Rejection> {
        match self.ruled(ask()) {
            Err(Rejection::Refused(mut refusal)) if self.watchful => {
                refusal.changes = changes(self.runtime.traced(ask)?.1, Some(&refusal));
                Err(Rejection::Refused(refusal))
            }
            answer => answer,
        }
    }
}
