//! Picks the next battle, with an eye to the battles that it would leave to be fought.

use super::field::Field;
use crate::board::Fallible;
use crate::game::{Answer, Attack, Game, Proposal, UnitId};
use crate::script::Runtime;
use crate::state::HexId;

/// The least gain for which a unit that could fight elsewhere is added, or a type changed.
const WORTHWHILE: f64 = 0.02;

struct Battle {
    proposal: Proposal,
    hexes: Vec<HexId>,
    /// The units that are bound to fight, here or elsewhere.
    bound: Vec<UnitId>,
    /// With every optional unit.
    worth: f64,
}

impl Battle {
    fn clashes(&self, other: &Battle) -> bool {
        self.hexes.iter().any(|hex| other.hexes.contains(hex))
            || self.bound.iter().any(|unit| other.bound.contains(unit))
    }
}

/// The attack to make next, and its expected gain.
pub(super) fn best_attack(game: &Game, field: &Field) -> Fallible<Option<(Answer, f64)>> {
    let runtime = game.runtime();
    let mut battles = Vec::new();
    for proposal in runtime.proposals(field.side)? {
        let Attack { units, hexes, kind } = &proposal.attack;
        let hexes: Vec<HexId> = hexes.iter().filter_map(|hex| runtime.board().id(*hex)).collect();
        let worth = field.weigh(
            runtime,
            &[&units[..], &proposal.optional].concat(),
            &hexes,
            kind.clone(),
        )?;
        battles.push(Battle { bound: bound(runtime, field, units)?, proposal, hexes, worth });
    }
    battles.sort_by(|a, b| b.worth.total_cmp(&a.worth));

    // Battles that must be fought come first, as free units may be needed to help in them.
    let lead = battles.iter().position(|battle| !battle.bound.is_empty()).unwrap_or(0);
    let mut ranked: Vec<(f64, &Battle)> = Vec::new();
    let rivals = rivals(&battles, lead);
    for battle in &rivals {
        ranked.push((battle.worth + aftermath(runtime, field, battle, &rivals)?, battle));
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    for battle in ranked.into_iter().map(|(_, battle)| battle).chain(&battles) {
        let answer = Answer::Attack(trimmed(game, field, battle)?);
        if game.allows(&answer)? {
            return Ok(Some((answer, battle.worth)));
        }
    }
    Ok(None)
}

fn bound(runtime: &Runtime, field: &Field, units: &[UnitId]) -> Fallible<Vec<UnitId>> {
    runtime.survey(|position| {
        let mut bound = Vec::new();
        for unit in units
            .iter()
            .filter(|unit| field.force(**unit).is_some_and(|force| force.outlook.must_attack))
        {
            if let Some(hex) = position.state.unit(*unit).at
                && !field.zones_on(position, hex, false)?.is_empty()
            {
                bound.push(*unit);
            }
        }
        Ok(bound)
    })
}

/// The battles that share hexes or bound units with one, directly or through others, best first.
fn rivals(battles: &[Battle], lead: usize) -> Vec<&Battle> {
    let mut found: Vec<usize> = (lead < battles.len()).then_some(lead).into_iter().collect();
    let mut next = 0;
    while let Some(&one) = found.get(next) {
        for (index, other) in battles.iter().enumerate() {
            if other.clashes(&battles[one]) && !found.contains(&index) {
                found.push(index);
            }
        }
        next += 1;
    }
    found.sort_unstable();
    found.into_iter().map(|index| &battles[index]).collect()
}

/// A guess at what the rest of a tangle of battles is worth, once `first` is fought.
fn aftermath(
    runtime: &Runtime,
    field: &Field,
    first: &Battle,
    rivals: &[&Battle],
) -> Fallible<f64> {
    let mut fought = vec![first];
    for battle in rivals.iter().filter(|battle| !battle.bound.is_empty()) {
        if !fought.iter().any(|other| other.clashes(battle)) {
            fought.push(battle);
        }
    }
    // What no listed battle covers will be fought in ways that are not legal yet: take it as one.
    let owed = || rivals.iter().filter(|battle| !battle.bound.is_empty());
    let units = owed()
        .flat_map(|battle| &battle.bound)
        .filter(|unit| !fought.iter().any(|b| b.bound.contains(unit)));
    let hexes = owed()
        .flat_map(|battle| &battle.hexes)
        .filter(|hex| !fought.iter().any(|b| b.hexes.contains(hex)));
    let (mut units, mut hexes): (Vec<UnitId>, Vec<HexId>) =
        (units.copied().collect(), hexes.copied().collect());
    if units.is_empty() != hexes.is_empty() {
        // Units with no hex left, or hexes with no unit, must join a battle after the first.
        for battle in fought.split_off(1) {
            units.extend(&battle.bound);
            hexes.extend(&battle.hexes);
        }
    }
    units.sort_unstable();
    units.dedup();
    hexes.sort_unstable();
    hexes.dedup();
    Ok(fought[1..].iter().map(|battle| battle.worth).sum::<f64>()
        + field.weigh(runtime, &units, &hexes, None)?)
}

/// A battle without the optional units that add nothing, and of its best type.
fn trimmed(game: &Game, field: &Field, battle: &Battle) -> Fallible<Attack> {
    /// How many of the types that the rules list are tried. They come best first.
    const TYPES: usize = 4;
    let Proposal { attack, optional } = &battle.proposal;
    let weigh = |units: &[UnitId], kind: &Option<String>| {
        field.weigh(game.runtime(), units, &battle.hexes, kind.clone())
    };
    let (mut units, mut kind, mut worth) =
        ([&attack.units[..], optional].concat(), attack.kind.clone(), battle.worth);
    for spare in optional {
        let fewer: Vec<UnitId> = units.iter().copied().filter(|unit| unit != spare).collect();
        let without = weigh(&fewer, &kind)?;
        if without > worth - WORTHWHILE {
            (units, worth) = (fewer, without);
        }
    }
    let as_type = |kind| Attack::new(units.clone(), attack.hexes.clone(), kind);
    let types = game.preview(&as_type(kind.clone())).map(|odds| odds.types).unwrap_or_default();
    for other in types.into_iter().take(TYPES).map(Some) {
        let changed = weigh(&units, &other)?;
        if changed > worth + WORTHWHILE && game.allows(&Answer::Attack(as_type(other.clone())))? {
            (kind, worth) = (other, changed);
        }
    }
    Ok(as_type(kind))
}
