//! Picks the next battle, with an eye to the battles that it would leave to be fought.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::field::{Field, Moment};
use super::odds::{Chances, Odds};
use super::share::{Offer, share_out};
use crate::board::Fallible;
use crate::game::{Answer, Attack, Game, Proposal, UnitId};
use crate::script::{Runtime, Stance};
use crate::state::HexId;

/// The least gain for which a unit that could fight elsewhere is added, or a type is changed.
const WORTHWHILE: f64 = 0.02;

/// The least share of the defenders' worth for which a battle is started by choice.
const TRIFLE: f64 = 0.02;

/// After this many vain looks, a phase's battles are taken not to open up others.
const PATIENCE: u32 = 2;

#[derive(Clone)]
struct Battle {
    proposal: Proposal,
    hexes: Vec<HexId>,
    /// With every optional unit, as things stood when it was listed.
    worth: f64,
}

impl Battle {
    /// A gain too small to start a battle for.
    fn trifle(&self, runtime: &Runtime, field: &Field) -> f64 {
        let worth = |hex: &HexId| runtime.survey(|position| field.worth_in(position, *hex, false));
        TRIFLE * self.hexes.iter().map(worth).sum::<f64>()
    }

    fn all_units(&self) -> Vec<UnitId> {
        [&self.proposal.attack.units[..], &self.proposal.optional].concat()
    }

    fn weigh(&self, runtime: &Runtime, field: &Field, odds: &mut Odds) -> Fallible<f64> {
        let units = self.all_units();
        match &self.proposal.attack.kind {
            None => field.weigh(runtime, odds, &units, &self.hexes),
            Some(_) => {
                let attack = &self.proposal.attack;
                let attack = Attack::new(units, attack.hexes.clone(), attack.kind.clone());
                let clash =
                    runtime.survey(|position| field.clash(position, &attack.units, &self.hexes))?;
                Ok(runtime.chances(&attack)?.map_or(0.0, |chances| clash.gain(runtime, &chances)))
            }
        }
    }
}

/// The battles on offer in this phase. Listing them costs as much as the whole front is long, so
/// the list is kept, and a battle strikes off only those that it has a part in.
#[derive(Default)]
pub(super) struct Combat {
    /// Battles that between them settle all that must be fought, in the order to fight them.
    owed: VecDeque<Battle>,
    /// The rest, best first.
    others: VecDeque<Battle>,
    /// The units and hexes that have been in a battle since the list was made.
    spent: (Vec<UnitId>, Vec<HexId>),
    listed: Option<Moment>,
    /// How often in a row listing again within a phase has found nothing more.
    vain_looks: u32,
    /// For the odds of each attack met, the other types that it could be given, with their odds.
    types: Vec<(Chances, Vec<(String, Chances)>)>,
}

impl Combat {
    pub fn forget(&mut self) {
        self.listed = None;
    }

    /// The attack to make next, and its expected gain.
    pub fn best_attack(
        &mut self,
        game: &Game,
        field: &mut Field,
        odds: &mut Odds,
    ) -> Fallible<Option<(Answer, f64)>> {
        field.glance(game.runtime())?;
        let may_decline = || -> Fallible<bool> {
            for option in game.decision().into_iter().flat_map(|decision| &decision.options) {
                if game.allows(option)? {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        let is_again = self.listed == field.moment;
        if is_again {
            if let Some(found) = self.pick(game, field, odds)? {
                return Ok(Some(found));
            } else if self.vain_looks >= PATIENCE && may_decline()? {
                return Ok(None);
            }
            field.catch_up(game.runtime(), false)?;
        }
        let all = self.list(game.runtime(), field, odds)?;
        if let Some(found) = self.pick(game, field, odds)? {
            self.vain_looks *= u32::from(!is_again);
            return Ok(Some(found));
        } else if may_decline()? {
            self.vain_looks += u32::from(is_again);
            return Ok(None);
        }
        // Any legal battle will do.
        for battle in all {
            if let Some(found) = self.settle(game, field, odds, &battle)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// How the battles still to be fought near a hex would change with a unit in it.
    pub fn effect_of(
        &self,
        runtime: &Runtime,
        (field, odds): (&Field, &mut Odds),
        unit: UnitId,
        to: HexId,
    ) -> Fallible<f64> {
        let is_near = |battle: &&Battle| {
            battle.hexes.iter().any(|hex| runtime.board().distance(*hex, to) <= 2)
                && !battle.proposal.attack.units.contains(&unit)
        };
        let mut effect = 0.0;
        for battle in self.owed.iter().filter(|_| self.listed == field.moment).filter(is_near) {
            effect -= battle.weigh(runtime, field, odds)?;
            let trial = runtime.suppose();
            trial.place(unit, Some(to));
            effect += battle.weigh(runtime, field, odds)?;
        }
        Ok(effect)
    }

    /// Lists the battles afresh, and gives them all, best first.
    fn list(&mut self, runtime: &Runtime, field: &Field, odds: &mut Odds) -> Fallible<Vec<Battle>> {
        let mut battles = Vec::new();
        for proposal in runtime.proposals(field.side)? {
            let hexes = proposal.attack.hexes.iter().filter_map(|hex| runtime.board().id(*hex));
            let mut battle = Battle { hexes: hexes.collect(), proposal, worth: 0.0 };
            battle.worth = battle.weigh(runtime, field, odds)?;
            battles.push(battle);
        }
        battles.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        let (offers, count) = offers(runtime, field, &battles)?;
        let mut chosen = share_out(&offers, count);
        // Fire that only draws off an enemy goes first, as the battle beside it may count on that.
        chosen.sort_by_key(|index| (offers[*index].also.is_empty(), *index));
        self.owed = chosen.iter().map(|index| battles[*index].clone()).collect();
        let is_free = |battle: &&Battle| {
            let holds_back = |unit: &UnitId| {
                field.force(*unit).is_some_and(|force| {
                    force.outlook.range == 0
                        && force.stance().is_some_and(|it| it != Stance::Attack)
                })
            };
            battle.worth > battle.trifle(runtime, field)
                && !battle.proposal.attack.units.iter().any(holds_back)
        };
        self.others = battles.iter().filter(is_free).cloned().collect();
        (self.listed, self.spent) = (field.moment, Default::default());
        Ok(battles)
    }

    /// The first listed battle that is still legal.
    fn pick(
        &mut self,
        game: &Game,
        field: &Field,
        odds: &mut Odds,
    ) -> Fallible<Option<(Answer, f64)>> {
        loop {
            let is_owed = !self.owed.is_empty();
            let Some(mut battle) = self.owed.pop_front().or_else(|| self.others.pop_front()) else {
                return Ok(None);
            };
            let (units, hexes) = &self.spent;
            let is_promised = |unit: &UnitId| {
                self.owed.iter().any(|other| other.proposal.attack.units.contains(unit))
            };
            battle.proposal.optional.retain(|unit| !units.contains(unit) && !is_promised(unit));
            if battle.proposal.attack.units.iter().any(|unit| units.contains(unit))
                || battle.hexes.iter().any(|hex| hexes.contains(hex))
                || !is_owed
                    && battle.weigh(game.runtime(), field, odds)?
                        <= battle.trifle(game.runtime(), field)
            {
                continue;
            }
            match self.settle(game, field, odds, &battle)? {
                // Whatever else the decision offers, what is owed must be fought sooner or later.
                Some((answer, worth)) if is_owed => {
                    return Ok(Some((answer, worth.max(WORTHWHILE))));
                }
                Some(found) => return Ok(Some(found)),
                // The sharing was wrong, so only battles that are legal as they stand will serve.
                None if is_owed && self.owed.is_empty() => return Ok(None),
                None => {}
            }
        }
    }

    /// A battle without the optional units that add nothing, and of its best type, if it is legal.
    fn settle(
        &mut self,
        game: &Game,
        field: &Field,
        odds: &mut Odds,
        battle: &Battle,
    ) -> Fallible<Option<(Answer, f64)>> {
        let (runtime, mut battle) = (game.runtime(), battle.clone());
        let mut worth = battle.weigh(runtime, field, odds)?;
        for place in (0..battle.proposal.optional.len()).rev() {
            let spare = battle.proposal.optional.remove(place);
            match battle.weigh(runtime, field, odds)? {
                without if without > worth - WORTHWHILE => worth = without,
                _ => battle.proposal.optional.insert(place, spare),
            }
        }
        let Proposal { attack: least, .. } = &battle.proposal;
        let plain = Attack::new(battle.all_units(), least.hexes.clone(), least.kind.clone());
        let typed = self.retyped(runtime, (field, odds), &plain, &battle.hexes)?;
        let is_more = plain != *least;
        let candidates = typed.into_iter().chain([(plain, worth)]);
        for (attack, worth) in candidates.chain(is_more.then(|| (least.clone(), worth))) {
            let (units, answer) = (attack.units.clone(), Answer::Attack(attack));
            if game.allows(&answer)? {
                self.spent.0.extend(units);
                self.spent.1.extend(&battle.hexes);
                return Ok(Some((answer, worth)));
            }
        }
        Ok(None)
    }

    /// The attack as another of the types that the rules list, if that is better.
    fn retyped(
        &mut self,
        runtime: &Runtime,
        (field, odds): (&Field, &mut Odds),
        attack: &Attack,
        hexes: &[HexId],
    ) -> Fallible<Option<(Attack, f64)>> {
        /// How many of the types are tried. They come best first.
        const TYPES: usize = 4;
        let as_type = |kind: &str| Attack { kind: Some(kind.into()), ..attack.clone() };
        let chances = match attack.kind {
            None => {
                let may_guess = odds.spares_check();
                odds.of(runtime, field, (&attack.units, hexes), may_guess)?
            }
            Some(_) => runtime.chances(attack)?.ok(),
        };
        let Some(chances) = chances else { return Ok(None) };
        let known = self.types.iter().position(|(known, _)| *known == chances);
        if known.is_none() {
            let mut others = Vec::new();
            for kind in runtime.attack_types(attack)?.into_iter().take(TYPES) {
                others.extend(odds.of_type(runtime, as_type(&kind))?.map(|it| (kind, it)));
            }
            self.types.push((chances.clone(), others));
        }
        let clash = runtime.survey(|position| field.clash(position, &attack.units, hexes))?;
        let others = &self.types[known.unwrap_or(self.types.len() - 1)].1;
        let gains = others.iter().map(|(kind, chances)| (kind, clash.gain(runtime, chances)));
        let bar = clash.gain(runtime, &chances) + WORTHWHILE;
        let Some((kind, _)) = gains.filter(|it| it.1 > bar).max_by(|a, b| a.1.total_cmp(&b.1))
        else {
            return Ok(None);
        };
        let worth = runtime.chances(&as_type(kind))?.map(|chances| clash.gain(runtime, &chances));
        Ok(worth.ok().filter(|worth| *worth > bar).map(|worth| (as_type(kind), worth)))
    }
}

/// What each battle takes up, and how many things there are. A unit is owed a battle if contact
/// obliges it to attack, and so is a hex that such a unit could attack.
fn offers(runtime: &Runtime, field: &Field, battles: &[Battle]) -> Fallible<(Vec<Offer>, usize)> {
    #[derive(PartialEq, Eq, Hash)]
    enum Thing {
        Unit(UnitId),
        Hex(HexId),
    }
    let mut owed: FxHashMap<Thing, usize> = FxHashMap::default();
    let number = |things: &mut FxHashMap<Thing, usize>, thing, first: usize| {
        let next = first + things.len();
        *things.entry(thing).or_insert(next)
    };
    runtime.survey(|position| -> Fallible<()> {
        for battle in battles {
            for unit in &battle.proposal.attack.units {
                if field.force(*unit).is_some_and(|force| force.outlook.must_attack)
                    && let Some(hex) = position.state.unit(*unit).at
                    && !field.zones_on(position, hex, false)?.is_empty()
                {
                    number(&mut owed, Thing::Unit(*unit), 0);
                    battle.hexes.iter().for_each(|hex| _ = number(&mut owed, Thing::Hex(*hex), 0));
                }
            }
        }
        Ok(())
    })?;
    let mut free = FxHashMap::default();
    let offers = battles.iter().map(|battle| {
        let mut offer = Offer { owed: Vec::new(), also: Vec::new(), worth: battle.worth };
        let units = battle.proposal.attack.units.iter().map(|unit| Thing::Unit(*unit));
        for thing in units.chain(battle.hexes.iter().map(|hex| Thing::Hex(*hex))) {
            match owed.get(&thing) {
                Some(known) => offer.owed.push(*known),
                None => offer.also.push(number(&mut free, thing, owed.len())),
            }
        }
        offer
    });
    Ok((offers.collect(), owed.len() + free.len()))
}
