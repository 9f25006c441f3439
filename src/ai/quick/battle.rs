//! What an attack is worth, in the same points as a unit's loss.

use super::field::{Field, Force};
use super::odds::Odds;
use crate::board::{Fallible, Position};
use crate::catalog::Harm;
use crate::script::Runtime;
use crate::state::{HexId, UnitId};

/// The share of an objective's points that clearing it of defenders earns: it has yet to be kept.
const FOOTHOLD: f64 = 0.6;

/// An exchange is paid in whole units, so it costs more than is owed.
const OVERPAYMENT: f64 = 1.15;

/// What one side has at risk in a battle.
#[derive(Default)]
struct Party {
    worth: f64,
    /// The part of that worth which cannot retreat.
    trapped: f64,
    /// The part that can retreat, and that a result can disrupt.
    frail: f64,
}

/// A battle, short of its odds.
pub(super) struct Clash {
    ours: Party,
    theirs: Party,
    /// What clearing the hexes earns.
    prize: f64,
    /// What giving ground, and being disrupted, cost as shares of a unit's worth.
    ground: f64,
    disruption: f64,
}

impl Clash {
    fn damage(&self, party: &Party, harm: &Harm, other: &Party) -> f64 {
        let lost = (harm.loss * party.worth + harm.matching_loss * other.worth * OVERPAYMENT)
            .min(party.worth);
        let (trapped, free) =
            if harm.retreats { (party.trapped, party.worth - party.trapped) } else { (0.0, 0.0) };
        let hurt = trapped + self.ground * free + self.disruption * harm.disruption * party.frail;
        lost + hurt * (1.0 - lost / party.worth.max(f64::MIN_POSITIVE))
    }

    /// The expected gain, at these chances of each declared result.
    pub fn gain(&self, runtime: &Runtime, chances: &[f64]) -> f64 {
        let results = runtime.board().catalog.results.iter().zip(chances);
        let gains = results.filter(|(_, chance)| **chance > 0.0).map(|(result, chance)| {
            let cleared = result.defender.retreats || result.defender.loss >= 1.0;
            let gain = self.damage(&self.theirs, &result.defender, &self.ours)
                - self.damage(&self.ours, &result.attacker, &self.theirs);
            chance * (gain + if cleared { self.prize } else { 0.0 })
        });
        gains.sum()
    }

    /// The same battle, with nothing counted but the worth destroyed.
    pub fn losses_only(self) -> Clash {
        Clash { prize: 0.0, ground: 0.0, disruption: 0.0, ..self }
    }
}

impl Field {
    /// What is at stake for the attackers who are in contact, and for the defenders.
    pub fn clash(&self, position: Position, units: &[UnitId], hexes: &[HexId]) -> Fallible<Clash> {
        let mut parties = [Party::default(), Party::default()];
        let attackers = units
            .iter()
            .filter_map(|unit| Some((self.force(*unit)?, position.state.unit(*unit).at?)));
        let defenders = hexes
            .iter()
            .flat_map(|hex| self.stack(position, *hex, false).map(|(_, force)| (force, *hex)));
        // Units that share a hex mostly share its ways out.
        let mut last: Option<(HexId, &Force, bool)> = None;
        for (force, at) in attackers.chain(defenders) {
            if force.ours
                && force.outlook.range > 0
                && self.zones_on(position, at, false)?.is_empty()
            {
                continue;
            }
            let party = &mut parties[usize::from(!force.ours)];
            party.worth += force.worth;
            let is_alike = |(hex, other, _): &(HexId, &Force, bool)| {
                let [mine, its] = [force, other].map(|it| (&it.outlook.costs, it.outlook.points));
                *hex == at && mine == its
            };
            let known = last.filter(is_alike).map(|it| Ok(it.2));
            let is_trapped = known.unwrap_or_else(|| self.is_trapped(position, force, at))?;
            last = Some((at, force, is_trapped));
            if is_trapped {
                party.trapped += force.worth;
            } else if !force.outlook.steady {
                party.frail += force.worth;
            }
        }
        let ([ours, theirs], future) = (parties, self.time_left.sqrt());
        let prize = hexes.iter().map(|hex| self.prize(*hex)).fold(0.0, f64::max);
        let prize = if ours.worth > 0.0 { prize * (1.0 - (1.0 - FOOTHOLD) * future) } else { 0.0 };
        let (ground, disruption) = (self.style.ground * future, self.style.disruption * future);
        Ok(Clash { ours, theirs, prize, ground, disruption })
    }

    /// The expected gain from an attack in the position as it stands, legal or not.
    pub fn weigh(
        &self,
        runtime: &Runtime,
        odds: &mut Odds,
        units: &[UnitId],
        hexes: &[HexId],
    ) -> Fallible<f64> {
        let Some(chances) = odds.of(runtime, self, (units, hexes), true)? else { return Ok(0.0) };
        Ok(runtime.survey(|position| self.clash(position, units, hexes))?.gain(runtime, &chances))
    }
}
