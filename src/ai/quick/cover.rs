//! How well ground protects a defender, found by supposing a few even fights on it.

use super::field::Field;
use crate::board::{Board, Fallible};
use crate::script::Runtime;
use crate::state::{Attack, HexId, State, UnitId};

/// The exposure of ground of which nothing is known.
const EVEN: f64 = 0.5;

/// How many units of each side the fights are made up from.
const CHOICE: usize = 8;

#[derive(Default)]
pub(super) struct Cover {
    /// For each terrain met so far, how often a defender in it is beaten across a bare hexside.
    bare: Vec<Option<f64>>,
    /// The same for a terrain behind some features.
    behind: Vec<((u16, u32), f64)>,
    /// The attackers and defenders that are supposed, chosen once.
    pairs: Option<Vec<[UnitId; 2]>>,
}

impl Cover {
    /// The exposure of a hex with nothing on its hexsides, if that of its terrain is known.
    #[inline]
    pub fn plain(&self, board: &Board, state: &State, hex: HexId) -> Option<f64> {
        let ground = state.ground(hex);
        let features = ground.edges.iter().fold(0, |all, edge| all | edge) & board.feature_bits();
        self.bare.get(usize::from(ground.terrain)).copied().flatten().filter(|_| features == 0)
    }

    #[inline]
    pub fn exposure(
        &mut self,
        runtime: &Runtime,
        field: &Field,
        hex: HexId,
        directions: u8,
    ) -> Fallible<f64> {
        let known = self.plain(runtime.board(), &runtime.state(), hex);
        if known.is_some() || directions == 0 {
            return known.map_or_else(|| self.from(runtime, field, hex, None), Ok);
        }
        let mut ways = (0..6).filter(|way| directions >> way & 1 == 1);
        ways.try_fold(0.0, |worst, way| Ok(self.from(runtime, field, hex, Some(way))?.max(worst)))
    }

    fn from(
        &mut self,
        runtime: &Runtime,
        field: &Field,
        hex: HexId,
        from: Option<usize>,
    ) -> Fallible<f64> {
        let (state, board) = (runtime.state(), runtime.board());
        let (terrain, edges) = (state.ground(hex).terrain, &state.ground(hex).edges);
        let features = from.map_or(0, |direction| edges[direction] & board.feature_bits());
        let known = match features {
            0 => self.bare.get(usize::from(terrain)).copied().flatten(),
            _ => self.behind.iter().find(|it| it.0 == (terrain, features)).map(|it| it.1),
        };
        if let Some(known) = known {
            return Ok(known);
        }
        let bare =
            || board.around(hex).map(|it| it.0).find(|way| edges[*way] & board.feature_bits() == 0);
        let Some(direction) = from.or_else(bare) else { return Ok(EVEN) };
        drop(state);
        let found = self.try_out(runtime, field, hex, direction)?;
        if features == 0 {
            self.bare.resize(self.bare.len().max(usize::from(terrain) + 1), None);
            self.bare[usize::from(terrain)] = Some(found);
        } else {
            self.behind.push(((terrain, features), found));
        }
        Ok(found)
    }

    /// Units on the map of about equal worth, the attacker a little the stronger in some.
    fn pairs(runtime: &Runtime, field: &Field) -> Vec<[UnitId; 2]> {
        runtime.survey(|position| {
            let fighters = |ours: bool| {
                let all = field.on_map(position).filter(move |it| it.2.ours == ours);
                all.filter(|it| it.2.outlook.attacks).map(|(unit, _, force)| (unit, force.worth))
            };
            let pair = |odds: f64| {
                let defenders = fighters(true).take(CHOICE);
                let pairs = defenders
                    .flat_map(|ours| fighters(false).take(CHOICE).map(move |it| (it, ours)));
                let misses = pairs.map(|(a, d)| ((a.1 / d.1 - odds).abs(), [a.0, d.0]));
                misses.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pair)| pair)
            };
            [1.0, 1.4, 2.0].into_iter().filter_map(pair).collect()
        })
    }

    #[cold]
    fn try_out(
        &mut self,
        runtime: &Runtime,
        field: &Field,
        hex: HexId,
        direction: usize,
    ) -> Fallible<f64> {
        let is_there = |pair: &[UnitId; 2]| pair.iter().all(|unit| field.force(*unit).is_some());
        self.pairs.take_if(|pairs| pairs.is_empty() || !pairs.iter().all(is_there));
        let pairs = self.pairs.get_or_insert_with(|| Cover::pairs(runtime, field));
        if pairs.is_empty() || !runtime.defines("assess_attack") {
            return Ok(EVEN);
        }
        let (from, mut beaten) = (runtime.board().ring(hex)[direction], 0.0);
        let present = runtime.state().stack(hex).to_vec();
        for [attacker, defender] in pairs.iter() {
            let trial = runtime.suppose();
            present.iter().for_each(|unit| trial.place(*unit, None));
            trial.place(*defender, Some(hex));
            trial.place(*attacker, Some(from));
            let attack = Attack::new(vec![*attacker], vec![runtime.board().hex(hex)], None);
            let Ok(chances) = runtime.chances(&attack)? else { return Ok(EVEN) };
            for (result, chance) in runtime.board().catalog.results.iter().zip(chances.iter()) {
                beaten += chance * result.defender.loss.max(result.defender.retreats.into());
            }
        }
        Ok(beaten / pairs.len() as f64)
    }
}
