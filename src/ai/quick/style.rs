//! The weights by which `quick` judges a position.
//!
//! The usual ones come from self-play on generated maps, and on no shipped scenario, by stochastic
//! approximation (SPSA). Those for cover and for holding were then raised until the positions of
//! `tests/core/tactics.rs` are played soundly. Unless it says otherwise, each is a share of the
//! worth of the unit concerned.

use crate::ai::chance::Chance;

#[derive(Clone, Copy, Debug)]
pub(in crate::ai) struct Style {
    /// For a side that presses on, for each turn of marching from its goal, and from the enemy.
    pub progress: f64,
    pub pursuit: f64,
    /// How much more those count by the last turn.
    pub urgency: f64,
    /// The turns of marching that a hex beside the enemy adds to a way, so that flanks are found.
    pub detour: f64,
    /// For a side that holds, for each turn of marching from what it holds, and from the enemy.
    pub homing: f64,
    pub screening: f64,
    /// For such a side, for each turn of marching from a goal that is nearer than home.
    pub greed: f64,
    /// A side that is winning still presses on while its worth is this many times the enemy's.
    pub mastery: f64,
    /// What being beaten costs a unit that can fall back, and one that can be surrounded. Both
    /// are well below the loss itself, as the enemy cannot attack everywhere.
    pub setback: f64,
    pub disaster: f64,
    /// How much more a setback costs for each multiple of its worth that could be brought.
    pub frailty: f64,
    /// For ground that is never lost, with the enemy near: for a side that holds and one that presses.
    pub cover: [f64; 2],
    /// For each friend, up to two, near enough to guard a flank, and for one in the same hex.
    pub support: f64,
    pub stacking: f64,
    /// For a unit with range, for having a target.
    pub fire: f64,
    /// The shares of an objective's points that it is worth to take it, and to stand guard on it.
    pub taking: f64,
    pub guarding: f64,
    /// The least gain for which a unit moves, and the most that chance adds to a hex's appeal.
    pub inertia: f64,
    pub whim: f64,
    /// What it costs to tie a unit down in an assault, likewise.
    pub reluctance: [f64; 2],
    /// How much of the change in a unit's own position counts for or against an assault, likewise.
    pub prudence: [f64; 2],
    /// In picking the next unit for an assault: the weights of the defenders' worth, for each way
    /// back that it cuts, and of the worth of the enemies that it draws in.
    pub encircling: f64,
    pub entangling: f64,
    /// What giving up its hex costs a unit.
    pub ground: f64,
    /// How much of a result's declared disruption is believed.
    pub disruption: f64,
}

impl Default for Style {
    fn default() -> Style {
        Style {
            progress: 0.33,
            pursuit: 0.17,
            urgency: 0.4,
            detour: 0.1,
            homing: 0.06,
            screening: 0.17,
            greed: 0.7,
            mastery: 1.15,
            setback: 0.015,
            disaster: 0.08,
            frailty: 0.07,
            cover: [0.3, 0.015],
            support: 0.025,
            stacking: -0.12,
            fire: 0.14,
            taking: 0.33,
            guarding: 0.17,
            inertia: 0.05,
            whim: 0.01,
            reluctance: [0.02, -0.04],
            prudence: [0.1, 0.06],
            encircling: 0.3,
            entangling: 3.6,
            ground: 0.035,
            disruption: 0.7,
        }
    }
}

/// How a plan differs from the usual one. Each part is 0 for no change, and -1 to 1 is a wide range.
#[derive(Clone, Copy, Default)]
pub(in crate::ai) struct Temper {
    /// Keenness on battle, on getting forward, on safety, and on objectives.
    pub daring: f64,
    pub haste: f64,
    pub caution: f64,
    pub greed: f64,
    /// How far chance changes the way that units are placed and assaults put together.
    pub whim: f64,
}

impl Style {
    pub fn tempered(self, temper: Temper, chance: &mut Chance) -> Style {
        // Not `powf`, whose last bit differs between platforms.
        let factor = |x: f64| if x < 0.0 { 1.0 / (1.0 - 3.0 * x) } else { 1.0 + 3.0 * x };
        let [haste, caution, greed] =
            [temper.haste, 1.5 * temper.caution, temper.greed].map(factor);
        let mut wobble = || factor(temper.whim * (2.0 * chance.fraction() - 1.0));
        Style {
            reluctance: self.reluctance.map(|reluctance| reluctance - 0.12 * temper.daring),
            progress: self.progress * haste,
            pursuit: self.pursuit * haste * wobble(),
            screening: self.screening * haste,
            setback: self.setback * caution,
            disaster: self.disaster * caution,
            support: self.support * caution,
            prudence: self.prudence.map(|prudence| (prudence * caution).min(1.0)),
            taking: (self.taking * greed).min(1.5),
            guarding: (self.guarding * greed).min(1.5),
            fire: self.fire * wobble(),
            stacking: self.stacking * wobble(),
            encircling: self.encircling * wobble(),
            entangling: self.entangling * wobble(),
            whim: self.whim + 0.04 * temper.whim,
            inertia: self.inertia * (1.0 - 0.5 * temper.whim),
            ..self
        }
    }
}
