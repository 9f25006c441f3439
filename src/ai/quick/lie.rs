//! The lie of the land: how far each hex is from what matters, and where the enemy can come.

use std::rc::Rc;

use super::field::{Field, Force};
use crate::board::{EdgeTable, Fallible, Position, Queue, opposite};
use crate::state::HexId;

/// For each hex, the movement points to the nearest of some others.
pub(super) type Distances = Rc<[f32]>;

/// The cost from each hex to the nearest of `goals`, if there are any. `toll` is added for
/// entering a hex.
pub(super) fn distances_to(
    position: Position,
    costs: &EdgeTable,
    goals: &[HexId],
    toll: impl Fn(HexId) -> f64,
) -> Fallible<Option<Distances>> {
    if goals.is_empty() {
        return Ok(None);
    }
    let (mut best, mut queue) = (vec![f32::INFINITY; position.board.hex_count()], Queue::default());
    for goal in goals {
        best[goal.index()] = 0.0;
        queue.push(0.0, goal.index() as u32);
    }
    while let Some((cost, index)) = queue.pop() {
        let hex = HexId::new(index as usize);
        if cost as f32 > best[hex.index()] {
            continue;
        }
        let entered = cost + toll(hex);
        for (direction, next) in position.board.ring(hex).into_iter().enumerate() {
            if best[next.index()] > entered as f32
                && let Some(step) = position.edge(costs, next, opposite(direction), hex)?
                && best[next.index()] > (entered + step) as f32
            {
                best[next.index()] = (entered + step) as f32;
                queue.push(entered + step, next.index() as u32);
            }
        }
    }
    Ok(Some(best.into()))
}

/// The enemies that could be in a hex after their next move.
#[derive(Clone, Copy, Default)]
pub(super) struct Menace {
    pub worth: f32,
    /// Whether there are enough of them to come from two sides.
    pub are_several: bool,
    /// The hex beyond the last bridge or the like on their way, where one unit would stop them.
    pub gate: Option<HexId>,
}

/// How far apart enemies may be and still be taken to act together.
const BAND: u32 = 3;

/// The enemies that could attack, within [`BAND`] of a hex.
fn band(field: &Field, position: Position, hex: HexId) -> Menace {
    let near = position.board.hex(hex).within(BAND).filter_map(|near| position.board.id(near));
    let near = near.filter(|near| field.is_held(position, *near, false));
    let forces = near.flat_map(|near| field.stack(position, near, false));
    forces.filter(|(_, force)| force.outlook.attacks).fold(Menace::default(), |sum, (_, force)| {
        Menace { worth: sum.worth + force.worth as f32, are_several: sum.worth > 0.0, gate: None }
    })
}

/// For each hex, the band of the enemy that could get there with the most points to spare. Our
/// units, and their zones, stop it.
pub(super) fn menaces(field: &Field, position: Position) -> Fallible<Vec<Menace>> {
    let count = position.board.hex_count();
    let mut menaces = vec![Menace::default(); count];
    let mut enemies: Vec<(HexId, &Force)> = (field.on_map(position))
        .filter(|(_, _, force)| !force.ours && force.outlook.attacks)
        .map(|(_, hex, force)| (hex, force))
        .collect();
    while let Some(costs) = enemies.first().map(|(_, force)| force.outlook.costs.clone()) {
        let class: Vec<_> =
            enemies.extract_if(.., |(_, force)| Rc::ptr_eq(&force.outlook.costs, &costs)).collect();
        let most = class.iter().map(|(_, force)| force.outlook.points).fold(0.0, f64::max);
        let (mut best, mut queue) =
            (vec![(f64::INFINITY, Menace::default()); count], Queue::default());
        for (hex, force) in class {
            // A slower unit starts as if it had already spent the difference.
            let spent = most - force.outlook.points.max(0.0);
            if spent < best[hex.index()].0 {
                best[hex.index()] = (spent, band(field, position, hex));
                queue.push(spent, hex.index() as u32);
            }
        }
        while let Some((spent, index)) = queue.pop() {
            let (hex, (least, menace)) = (HexId::new(index as usize), best[index as usize]);
            if spent > least {
                continue;
            } else if menace.worth > menaces[hex.index()].worth {
                menaces[hex.index()] = menace;
            }
            if !field.zones_on(position, hex, true)?.is_empty() {
                continue;
            }
            let (ring, sides) = (position.board.ring(hex), &position.state.ground(hex).edges);
            for (way, step) in position.edges(&costs, hex)?.into_iter().enumerate() {
                let next = ring[way];
                let total = spent + step;
                if total <= most
                    && total < best[next.index()].0
                    && !field.is_held(position, next, true)
                {
                    let is_gate = sides[way] & position.board.feature_bits() != 0;
                    let gate = if is_gate { Some(next) } else { menace.gate };
                    best[next.index()] = (total, Menace { gate, ..menace });
                    queue.push(total, next.index() as u32);
                }
            }
        }
    }
    Ok(menaces)
}

/// For each hex, the number of steps to the nearest enemy, or 255 beyond `farthest`.
pub(super) fn gaps(field: &Field, position: Position, farthest: u8) -> Vec<u8> {
    let mut gaps = vec![u8::MAX; position.board.hex_count()];
    let mut reached: Vec<HexId> =
        field.on_map(position).filter(|(_, _, force)| !force.ours).map(|(_, hex, _)| hex).collect();
    reached.iter().for_each(|hex| gaps[hex.index()] = 0);
    let mut next = 0;
    while let Some(hex) = reached.get(next).filter(|hex| gaps[hex.index()] < farthest).copied() {
        for near in position.board.ring(hex) {
            if gaps[near.index()] == u8::MAX {
                gaps[near.index()] = gaps[hex.index()] + 1;
                reached.push(near);
            }
        }
        next += 1;
    }
    gaps
}
