//! Picks the next battle, with an eye to the battles that it would leave to be fought.

use super::field::{Field, Moment};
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
    /// With every optional unit, as things stood when it was listed.
    worth: f64,
}

impl Battle {
    fn is_owed(&self) -> bool {
        !self.bound.is_empty()
    }

    fn all_units(&self) -> Vec<UnitId> {
        [&self.proposal.attack.units[..], &self.proposal.optional].concat()
    }

    fn weigh(&self, runtime: &Runtime, field: &Field) -> Fallible<f64> {
        field.weigh(runtime, &self.all_units(), &self.hexes, self.proposal.attack.kind.clone())
    }

    fn clashes(&self, other: &Battle) -> bool {
        self.hexes.iter().any(|hex| other.hexes.contains(hex))
            || self.bound.iter().any(|unit| other.bound.contains(unit))
    }
}

/// The battles on offer in this phase. Listing them costs as much as the whole front is long, so
/// the list is kept, and a battle strikes off only those near it.
#[derive(Default)]
pub(super) struct Combat {
    /// Best first, with those that must be fought ahead of the rest: free units may be needed
    /// to help in them.
    battles: Vec<Battle>,
    listed: Option<Moment>,
    /// Whether battles that must be fought have been struck off since, and may have successors.
    owing: bool,
}

impl Combat {
    /// The attack to make next, and its expected gain.
    pub fn best_attack(&mut self, game: &Game, field: &Field) -> Fallible<Option<(Answer, f64)>> {
        let is_next = |lead: &Battle| lead.is_owed() || !self.owing;
        if self.listed == Some(field.moment) && self.battles.first().is_some_and(is_next) {
            let owed = self.battles[0].is_owed();
            if let Some(found) = self.pick(game, field)?.filter(|(_, worth)| owed || *worth > 0.0) {
                return Ok(Some(found));
            }
        }
        self.list(game.runtime(), field)?;
        self.pick(game, field)
    }

    fn list(&mut self, runtime: &Runtime, field: &Field) -> Fallible<()> {
        *self = Combat { listed: Some(field.moment), ..Combat::default() };
        for proposal in runtime.proposals(field.side)? {
            let hexes =
                proposal.attack.hexes.iter().filter_map(|hex| runtime.board().id(*hex)).collect();
            let mut battle = Battle {
                bound: bound(runtime, field, &proposal.attack.units)?,
                proposal,
                hexes,
                worth: 0.0,
            };
            battle.worth = battle.weigh(runtime, field)?;
            self.battles.push(battle);
        }
        self.battles
            .sort_by(|a, b| b.is_owed().cmp(&a.is_owed()).then(b.worth.total_cmp(&a.worth)));
        Ok(())
    }

    /// The best legal battle among the first and its rivals or, failing those, any legal one.
    fn pick(&mut self, game: &Game, field: &Field) -> Fallible<Option<(Answer, f64)>> {
        let runtime = game.runtime();
        let rivals: Vec<&Battle> =
            self.battles.first().map(|lead| self.near(lead)).unwrap_or_default();
        let mut ranked = Vec::new();
        for battle in &rivals {
            ranked.push((battle.worth + aftermath(runtime, field, battle, &rivals)?, *battle));
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        for battle in ranked.into_iter().map(|(_, battle)| battle).chain(&self.battles) {
            if !game.allows(&Answer::Attack(battle.proposal.attack.clone()))? {
                continue;
            }
            let (attack, worth) = trimmed(game, field, battle)?;
            let answer = Answer::Attack(attack.clone());
            if game.allows(&answer)? {
                let stale: Vec<Attack> =
                    self.near(battle).iter().map(|near| near.proposal.attack.clone()).collect();
                self.strike_off(&stale, &attack.units);
                return Ok(Some((answer, worth)));
            }
        }
        Ok(None)
    }

    /// The battles that clash with one, or with an owed battle that does.
    fn near(&self, battle: &Battle) -> Vec<&Battle> {
        let rivals: Vec<&Battle> =
            self.battles.iter().filter(|other| other.is_owed() && other.clashes(battle)).collect();
        let is_near = |other: &&Battle| {
            other.clashes(battle) || rivals.iter().any(|rival| rival.clashes(other))
        };
        self.battles.iter().filter(is_near).collect()
    }

    fn strike_off(&mut self, stale: &[Attack], spent: &[UnitId]) {
        self.battles.retain_mut(|battle| {
            let Proposal { attack, optional } = &mut battle.proposal;
            optional.retain(|unit| !spent.contains(unit));
            let stays =
                !stale.contains(attack) && !attack.units.iter().any(|unit| spent.contains(unit));
            self.owing |= !stays && battle.is_owed();
            stays
        });
    }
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

/// A guess at what the rest of a tangle of battles is worth, once `first` is fought.
fn aftermath(
    runtime: &Runtime,
    field: &Field,
    first: &Battle,
    rivals: &[&Battle],
) -> Fallible<f64> {
    let mut fought = vec![first];
    for battle in rivals.iter().filter(|battle| battle.is_owed()) {
        if !fought.iter().any(|other| other.clashes(battle)) {
            fought.push(battle);
        }
    }
    // What no listed battle covers will be fought in ways that are not legal yet: take it as one.
    let owed = || rivals.iter().filter(|battle| battle.is_owed());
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

/// A battle without the optional units that add nothing, and of its best type, with its worth.
fn trimmed(game: &Game, field: &Field, battle: &Battle) -> Fallible<(Attack, f64)> {
    /// How many of the types that the rules list are tried. They come best first.
    const TYPES: usize = 4;
    let Proposal { attack, optional } = &battle.proposal;
    let weigh = |units: &[UnitId], kind: &Option<String>| {
        field.weigh(game.runtime(), units, &battle.hexes, kind.clone())
    };
    let (mut units, mut kind, mut worth) =
        (battle.all_units(), attack.kind.clone(), battle.weigh(game.runtime(), field)?);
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
    Ok((as_type(kind), worth))
}
