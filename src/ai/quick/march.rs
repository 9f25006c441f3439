//! Plans a side's moves: assaults first, and then each other unit by how much its move gains.

use std::collections::VecDeque;
use std::rc::Rc;

use super::assault;
use super::ground::Ground;
use crate::ai::chance::Chance;
use crate::board::{Fallible, Search, Terms};
use crate::script::Runtime;
use crate::state::{Answer, HexId, Move, UnitId};

/// The least gain for which a unit moves, as a share of its worth.
const INERTIA: f64 = 0.015;

/// The most that chance adds to a hex's appeal, as a share of the unit's worth.
const WHIM: f64 = 0.01;

pub(super) enum Errand {
    /// Moves that are worth making only together.
    Assault(Vec<Answer>),
    /// A unit to move to whatever hex is best when its time comes.
    March(UnitId),
}

/// A unit that can move, and where to.
pub(super) struct Mover {
    pub unit: UnitId,
    pub terms: Rc<Terms>,
    pub search: Search,
}

impl Mover {
    fn find(runtime: &Runtime, unit: UnitId) -> Fallible<Option<Mover>> {
        let Ok(terms) = runtime.reach(unit)? else { return Ok(None) };
        Ok(Some(Mover { unit, search: runtime.survey(|position| position.search(&terms))?, terms }))
    }

    pub fn order(&self, runtime: &Runtime, path: &[HexId], exit: bool) -> Answer {
        Answer::Move(Move {
            unit: self.unit,
            path: path.iter().map(|hex| runtime.board().hex(*hex)).collect(),
            exit,
        })
    }
}

pub(super) fn plan(
    runtime: &Runtime,
    ground: &mut Ground,
    units: &[UnitId],
    chance: &mut Chance,
) -> Fallible<VecDeque<Errand>> {
    let mut movers = Vec::new();
    for unit in units {
        movers.extend(Mover::find(runtime, *unit)?);
    }
    let assaults = assault::plan(runtime, ground, &movers)?;
    // A unit that has gone into an assault by then will be refused, and its march dropped.
    let mut marches = Vec::new();
    for mover in &movers {
        marches
            .extend(best_end(runtime, ground, mover, chance)?.map(|(_, gain)| (gain, mover.unit)));
    }
    marches.sort_by(|a, b| b.0.total_cmp(&a.0));
    let marches = marches.into_iter().map(|(_, unit)| Errand::March(unit));
    Ok(assaults.into_iter().map(Errand::Assault).chain(marches).collect())
}

/// The best move that keeps a unit out of battle, if it is better than staying.
pub(super) fn best_move(
    runtime: &Runtime,
    ground: &mut Ground,
    unit: UnitId,
    chance: &mut Chance,
) -> Fallible<Option<Answer>> {
    let Some(mover) = Mover::find(runtime, unit)? else { return Ok(None) };
    let best = best_end(runtime, ground, &mover, chance)?;
    if let Some((Answer::Move(order), _)) = &best {
        order
            .path
            .iter()
            .filter_map(|hex| runtime.board().id(*hex))
            .for_each(|hex| ground.field.claim(hex));
    }
    Ok(best.map(|(order, _)| order))
}

fn best_end(
    runtime: &Runtime,
    ground: &mut Ground,
    mover: &Mover,
    chance: &mut Chance,
) -> Fallible<Option<(Answer, f64)>> {
    let Some((worth, wary)) =
        ground.field.force(mover.unit).map(|force| (force.worth, force.outlook.must_attack))
    else {
        return Ok(None);
    };
    let from = runtime.state().unit(mover.unit).at;
    // A unit off the map is of no use there, so any way on to it is a gain.
    let staying = from.map(|hex| ground.appeal(runtime, mover.unit, hex)).transpose()?;
    let mut best = None;
    for (stop, exit) in mover.search.ends() {
        let appeal = if exit {
            let points =
                runtime.hint(&mover.order(runtime, &mover.search.path(stop), true))?.unwrap_or(0.0);
            if points <= 0.0 {
                continue;
            }
            staying.unwrap_or(0.0) + points + worth
        } else if wary
            && !runtime
                .survey(|position| ground.field.zones_on(position, stop.hex, false))?
                .is_empty()
        {
            continue;
        } else {
            ground.appeal(runtime, mover.unit, stop.hex)? + WHIM * worth * chance.fraction()
        };
        if best.is_none_or(|(_, _, other)| appeal > other) {
            best = Some((stop, exit, appeal));
        }
    }
    let gain = |appeal: f64| staying.map_or(worth, |staying| appeal - staying);
    let best = best.filter(|(_, _, appeal)| gain(*appeal) > INERTIA * worth);
    Ok(best.map(|(stop, exit, appeal)| {
        (mover.order(runtime, &mover.search.path(stop), exit), gain(appeal))
    }))
}
