//! The lie of the land: how far each hex is from what matters, and where the enemy can come.

use std::rc::Rc;

use super::field::{Field, Force};
use crate::board::{Board, EdgeTable, Fallible, Position, Queue, directions_where, opposite};
use crate::hex::Hex;
use crate::state::HexId;

/// For each hex, the movement points to the nearest of some others.
pub(super) type Distances = Rc<[f32]>;

/// For each hex, what it costs one class to enter it from each direction.
pub(super) struct Approaches(Vec<[f32; 6]>);

impl Approaches {
    pub fn new(position: Position, costs: &EdgeTable) -> Fallible<Approaches> {
        let mut all = vec![[f32::INFINITY; 6]; position.board.hex_count()];
        for from in (0..all.len()).map(HexId::new) {
            let steps = position.edges(costs, from)?;
            for (direction, to) in position.board.around(from) {
                all[to.index()][opposite(direction)] = steps[direction] as f32;
            }
        }
        Ok(Approaches(all))
    }

    /// The cost from each hex to the nearest of `goals`, if there are any. `toll` is added for
    /// entering a hex.
    pub fn distances_to(
        &self,
        board: &Board,
        goals: &[HexId],
        toll: impl Fn(HexId) -> f64,
    ) -> Option<Distances> {
        goals.first()?;
        let (mut best, mut queue) = (vec![f32::INFINITY; self.0.len()], Queue::default());
        for goal in goals {
            best[goal.index()] = 0.0;
            queue.push(0.0, goal.index() as u32);
        }
        while let Some((cost, index)) = queue.pop() {
            let hex = HexId::new(index as usize);
            if cost as f32 > best[hex.index()] {
                continue;
            }
            let entered = (cost + toll(hex)) as f32;
            let (ring, totals) = (board.ring(hex), self.0[hex.index()].map(|step| entered + step));
            let known = ring.map(|next| best[next.index()]);
            for way in directions_where(|way| totals[way] < known[way]) {
                best[ring[way].index()] = totals[way];
                queue.push(totals[way].into(), ring[way].index() as u32);
            }
        }
        Some(best.into())
    }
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
const BAND: i32 = 3;

/// The band round a hex, of some enemies that are sorted by their hexes.
fn band(enemies: &[((i32, i32), f32)], Hex { q, r }: Hex) -> Menace {
    let mut sum = Menace::default();
    for step in -BAND..=BAND {
        let [first, last] =
            [(-BAND).max(-BAND - step), BAND.min(BAND - step)].map(|it| (q + step, r + it));
        let from_first = &enemies[enemies.partition_point(|(at, _)| *at < first)..];
        for (_, worth) in from_first.iter().take_while(|(at, _)| *at <= last) {
            sum = Menace { worth: sum.worth + worth, are_several: sum.worth > 0.0, gate: None };
        }
    }
    sum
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
    let place = |hex: HexId| (position.board.hex(hex).q, position.board.hex(hex).r);
    let mut sorted: Vec<_> = enemies.iter().map(|it| (place(it.0), it.1.worth as f32)).collect();
    sorted.sort_by_key(|(at, _)| *at);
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
                best[hex.index()] = (spent, band(&sorted, position.board.hex(hex)));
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
            let totals = position.edges(&costs, hex)?.map(|step| spent + step);
            let known = ring.map(|next| best[next.index()].0);
            for way in directions_where(|way| (totals[way] <= most) & (totals[way] < known[way])) {
                let (next, total) = (ring[way], totals[way]);
                if !field.is_held(position, next, true) {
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
