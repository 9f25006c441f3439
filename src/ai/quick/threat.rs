//! What the enemy could bring against one hex, and whether it could get round it.

use super::field::{Field, Force};
use super::lie::Menace;
use crate::board::{Fallible, Position};
use crate::state::{HexId, UnitId};

#[derive(Default)]
pub(super) struct Enemy {
    /// For each hex.
    pub menaces: Vec<Menace>,
    /// The worth of its heaviest stack, or of its best unit with some help.
    pub heaviest: f64,
}

impl Enemy {
    /// From where the enemy could attack a unit, given that it must stop in our zones.
    pub fn threat(
        &self,
        field: &Field,
        position: Position,
        force: &Force,
        flanks: &Flanks,
    ) -> Fallible<Threat> {
        let mut threat = Threat::default();
        let (mut most, mut are_several) = (0.0_f64, false);
        for (direction, next) in position.board.around(flanks.hex) {
            let menace = self.menaces[next.index()];
            if menace.worth == 0.0
                || menace.gate == Some(flanks.hex)
                || flanks.has_friend(field, position, next)
            {
                continue;
            }
            let beyond = position.board.ring(next);
            let is_open = |turn: usize| {
                let from = beyond[(direction + turn) % 6];
                from != next
                    && self.menaces[from.index()].worth > 0.0
                    && !flanks.is_watched(field, position, from)
            };
            if (field.is_held(position, next, false)
                || force.outlook.zone.is_none()
                || [5, 0, 1].into_iter().any(is_open))
                && Field::can_close(position, force, flanks.hex, direction, next)?
            {
                threat.directions |= 1 << direction;
                threat.worth += f64::from(menace.worth).min(self.heaviest);
                most = most.max(menace.worth.into());
                are_several |= menace.are_several;
            }
        }
        if threat.directions != 0 {
            let steps = position.edges(&force.outlook.costs, flanks.hex)?;
            let open = (0..6).fold(0, |bits, way| bits | u8::from(steps[way].is_finite()) << way);
            let closes_all =
                |from: u8| open & !(from | from << 1 | from >> 1 | from << 5 | from >> 5) == 0;
            threat.worth = threat.worth.min(most);
            threat.can_surround = match are_several {
                true => closes_all(threat.directions),
                false => (0..6).any(|way| closes_all(threat.directions & 1 << way)),
            };
        }
        Ok(threat)
    }
}

/// What could be brought against a hex.
#[derive(Default)]
pub(super) struct Threat {
    /// A bit for each direction that it could come from.
    pub directions: u8,
    pub worth: f64,
    pub can_surround: bool,
}

/// The friends round a hex that a unit might stand in.
pub(super) struct Flanks {
    hex: HexId,
    /// The hex that the unit would leave empty.
    vacated: Option<HexId>,
    /// A bit for each direction in which it has a friend within two hexes.
    friends: u8,
}

impl Flanks {
    pub fn of(field: &Field, position: Position, unit: UnitId, hex: HexId) -> Flanks {
        let vacated =
            position.state.unit(unit).at.filter(|at| position.state.stack(*at).len() == 1);
        let mut flanks = Flanks { hex, vacated, friends: 0 };
        for (direction, next) in position.board.around(hex) {
            let beyond = position.board.ring(next);
            let near = [next, beyond[direction], beyond[(direction + 1) % 6]];
            let [a, b, c] = near.map(|near| flanks.has_friend(field, position, near));
            flanks.friends |= u8::from(a | b | c) << direction;
        }
        flanks
    }

    /// How many flanks are guarded: two only by friends on different sides.
    pub fn guarded(&self) -> u32 {
        let twice = u16::from(self.friends) | u16::from(self.friends) << 6;
        u32::from(twice != 0) + u32::from(twice & (twice >> 2 | twice >> 3) != 0)
    }

    /// Whether a friend stands next to a hex.
    #[inline]
    fn is_watched(&self, field: &Field, position: Position, hex: HexId) -> bool {
        let ring = position.board.ring(hex);
        ring.iter().fold(false, |found, near| found | self.has_friend(field, position, *near))
    }

    #[inline]
    fn has_friend(&self, field: &Field, position: Position, hex: HexId) -> bool {
        field.is_held(position, hex, true) & (Some(hex) != self.vacated)
    }
}
