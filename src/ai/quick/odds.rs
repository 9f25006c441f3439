//! The odds of an attack, asked of the rules or guessed from what they have said before.
//!
//! A guess holds that in one setting the odds follow the ratio of the two sides' worth. It is made
//! between two ratios that had the same odds, or from one with no round ratio in between, since
//! tables have their columns at round ones. None is made once the rules have often belied it.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::field::Field;
use crate::board::Fallible;
use crate::script::Runtime;
use crate::state::{Attack, HexId, UnitId};

/// The chance of each declared result.
pub(super) type Chances = Rc<[f64]>;

/// What, besides worth, the odds may depend on: how exposed the hexes attacked are, each with its
/// share of the defenders' worth, to the nearest quarter.
type Setting = Vec<(f64, f64)>;

#[derive(Default)]
pub(super) struct Odds {
    /// The odds met in each setting, by rising ratio.
    known: Vec<(Setting, Vec<(f64, Chances)>)>,
    /// How many guesses the rules have borne out, and how many belied.
    right: u32,
    wrong: u32,
    /// How many battles have been fought.
    fought: u32,
    /// The odds that each type of attack first had, how often one has had them again, and whether
    /// any has had others.
    types: Vec<(Option<String>, Chances)>,
    repeats: u32,
    has_varied: bool,
    /// The shots that the rules have allowed: each unit, its hex and its target.
    shots: FxHashSet<(UnitId, Option<HexId>, HexId)>,
}

/// How many guesses must be borne out before any is relied on, and for each that is belied.
const TRUST: u32 = 2;

/// How many must be for each, before only one in [`SAMPLED`] of the battles fought is checked.
const FAITH: u32 = 12;
const SAMPLED: u32 = 8;

/// A number that rises at each round ratio: 1 to 1, 3 to 2, 2 to 1 and so on, and their inverses.
fn band(ratio: f64) -> f64 {
    const SLACK: f64 = 1e-9;
    if ratio < 1.0 { -(2.0 / ratio - SLACK).ceil() } else { (2.0 * ratio + SLACK).floor() }
}

/// An attack's setting, and its ratio of worth.
fn describe(
    runtime: &Runtime,
    field: &Field,
    (units, hexes): (&[UnitId], &[HexId]),
) -> Fallible<(Setting, f64)> {
    let (mut setting, mut defence) = (Setting::new(), 0.0);
    for hex in hexes {
        let direction =
            |unit: &UnitId| runtime.board().direction(*hex, runtime.state().unit(*unit).at?);
        let directions = units.iter().filter_map(direction).fold(0, |bits, way| bits | 1 << way);
        let exposure = field.exposure(runtime, *hex, directions)?;
        let worth = runtime.survey(|position| field.worth_in(position, *hex, false));
        match setting.binary_search_by(|known| known.0.total_cmp(&exposure)) {
            Ok(place) => setting[place].1 += worth,
            Err(place) => setting.insert(place, (exposure, worth)),
        }
        defence += worth;
    }
    let defence = f64::max(defence, f64::MIN_POSITIVE);
    setting.iter_mut().for_each(|(_, worth)| *worth = (4.0 * *worth / defence).round());
    let attack: f64 = units.iter().filter_map(|unit| field.force(*unit)).map(|it| it.worth).sum();
    Ok((setting, attack / defence))
}

impl Odds {
    /// Whether a unit could fire on a hex. A shot that was allowed once is taken to be so still.
    pub fn has_shot(&mut self, runtime: &Runtime, unit: UnitId, target: HexId) -> Fallible<bool> {
        let key = (unit, runtime.state().unit(unit).at, target);
        let shot = || Attack::new(vec![unit], vec![runtime.board().hex(target)], None);
        let has_shot = self.shots.contains(&key) || runtime.check_attack(&shot())?.is_ok();
        self.shots.extend(has_shot.then_some(key));
        Ok(has_shot)
    }

    /// The odds of an attack of a stated type. Where types are a table's columns, they are guessed.
    pub fn of_type(&mut self, runtime: &Runtime, attack: Attack) -> Fallible<Option<Chances>> {
        let known = self.types.iter().find(|known| known.0 == attack.kind).map(|it| it.1.clone());
        if known.is_some() && self.repeats >= TRUST && !self.has_varied {
            return Ok(known);
        }
        let Ok(chances) = runtime.chances(&attack)? else { return Ok(None) };
        match known {
            Some(known) if known == chances => self.repeats += 1,
            Some(_) => self.has_varied = true,
            None => self.types.push((attack.kind, chances.clone())),
        }
        Ok(Some(chances))
    }

    /// Whether the odds of a battle that is about to be fought may be guessed too.
    pub fn spares_check(&mut self) -> bool {
        self.fought += 1;
        self.right >= FAITH * (self.wrong + 1) && !self.fought.is_multiple_of(SAMPLED)
    }

    /// The odds of an attack of no stated type. With `may_guess`, the rules may be spared the question.
    pub fn of(
        &mut self,
        runtime: &Runtime,
        field: &Field,
        (units, hexes): (&[UnitId], &[HexId]),
        may_guess: bool,
    ) -> Fallible<Option<Chances>> {
        let (setting, ratio) = describe(runtime, field, (units, hexes))?;
        let index = self.known.iter().position(|known| known.0 == setting).unwrap_or_else(|| {
            self.known.push((setting, Vec::new()));
            self.known.len() - 1
        });
        let met = &mut self.known[index].1;
        let place = met.binary_search_by(|known| known.0.total_cmp(&ratio));
        let guess = match place {
            Ok(place) => Some(&met[place].1),
            Err(place) => {
                let is_alike = |it: &&(f64, _)| band(it.0) == band(ratio);
                let (below, above) = (met[..place].last(), met.get(place));
                let known = match (below.filter(is_alike), above.filter(is_alike)) {
                    (Some(one), None) | (None, Some(one)) => Some(one),
                    _ => below.filter(|below| above.is_some_and(|above| below.1 == above.1)),
                };
                known.map(|known| &known.1)
            }
        };
        if may_guess && guess.is_some() && self.right >= TRUST * (self.wrong + 1) {
            return Ok(guess.cloned());
        }
        let hexes = hexes.iter().map(|hex| runtime.board().hex(*hex)).collect();
        let Ok(chances) = runtime.chances(&Attack::new(units.to_vec(), hexes, None))? else {
            return Ok(None);
        };
        match guess {
            Some(guess) if *guess == chances => self.right += 1,
            Some(_) => self.wrong += 1,
            None => {}
        }
        if let Err(place) = place {
            met.insert(place, (ratio, chances.clone()));
        }
        Ok(Some(chances))
    }
}
