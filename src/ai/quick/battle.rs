//! What an attack is worth, in the same points as a unit's loss.

use super::field::Field;
use crate::board::{Fallible, Position};
use crate::catalog::Harm;
use crate::script::Runtime;
use crate::state::{Attack, HexId, UnitId};

/// What giving up a hex costs a unit, as a share of its worth.
const GROUND: f64 = 0.1;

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

impl Party {
    fn damage(&self, harm: &Harm, other: &Party, time_left: f64) -> f64 {
        let lost = (harm.loss * self.worth + harm.matching_loss * other.worth * OVERPAYMENT)
            .min(self.worth);
        let (trapped, free) =
            if harm.retreats { (self.trapped, self.worth - self.trapped) } else { (0.0, 0.0) };
        let hurt = trapped + (GROUND * free + harm.disruption * self.frail) * time_left.sqrt();
        lost + hurt * (1.0 - lost / self.worth.max(f64::MIN_POSITIVE))
    }
}

impl Field {
    /// The attackers who are in contact, and the defenders.
    fn parties(
        &self,
        position: Position,
        units: &[UnitId],
        hexes: &[HexId],
    ) -> Fallible<[Party; 2]> {
        let mut parties = [Party::default(), Party::default()];
        let attackers = units
            .iter()
            .filter_map(|unit| Some((self.force(*unit)?, position.state.unit(*unit).at?)));
        let defenders = hexes
            .iter()
            .flat_map(|hex| self.stack(position, *hex, false).map(|(_, force)| (force, *hex)));
        for (force, at) in attackers.chain(defenders) {
            if force.ours
                && force.outlook.range > 0
                && self.zones_on(position, at, false)?.is_empty()
            {
                continue;
            }
            let party = &mut parties[usize::from(!force.ours)];
            party.worth += force.worth;
            if self.is_trapped(position, force, at)? {
                party.trapped += force.worth;
            } else if !force.outlook.steady {
                party.frail += force.worth;
            }
        }
        Ok(parties)
    }

    /// The expected gain from an attack in the position as it stands, legal or not.
    pub fn weigh(
        &self,
        runtime: &Runtime,
        units: &[UnitId],
        hexes: &[HexId],
        kind: Option<String>,
    ) -> Fallible<f64> {
        let board = runtime.board();
        let attack =
            Attack::new(units.to_vec(), hexes.iter().map(|hex| board.hex(*hex)).collect(), kind);
        let Ok(assessed) = runtime.assess(&attack)? else { return Ok(0.0) };
        let [ours, theirs] = runtime.survey(|position| self.parties(position, units, hexes))?;
        let prize = hexes.iter().map(|hex| self.prize(*hex)).fold(0.0, f64::max);
        let prize = if ours.worth > 0.0 {
            prize * (1.0 - (1.0 - FOOTHOLD) * self.time_left.sqrt())
        } else {
            0.0
        };
        let gains =
            board.catalog.results.iter().zip(assessed.chances.iter()).map(|(result, chance)| {
                let cleared = result.defender.retreats || result.defender.loss >= 1.0;
                let gain = theirs.damage(&result.defender, &ours, self.time_left)
                    - ours.damage(&result.attacker, &theirs, self.time_left);
                chance * (gain + if cleared { prize } else { 0.0 })
            });
        Ok(gains.sum())
    }
}
