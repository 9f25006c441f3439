//! Putting an attack together from clicks.
//!
//! Invariant: a click on the map rolls an attack only where the map says that it will.

use super::draft::{Draft, toggle};
use super::shown::Notice;
use super::umpire::Umpire;
use crate::game::{Answer, Attack, Game, Proposal, Rejection, UnitId};
use crate::hex::Hex;

/// Whether a proposal has room for all that has been picked.
pub fn includes(Proposal { attack, optional, .. }: &Proposal, picked: &Attack) -> bool {
    picked.units.iter().all(|unit| attack.units.contains(unit) || optional.contains(unit))
        && picked.hexes.iter().all(|hex| attack.hexes.contains(hex))
}

/// A proposal's attack, with each optional unit that the rules let join it.
pub fn fullest(game: &Game, proposal: &Proposal) -> Attack {
    let mut attack = proposal.attack.clone();
    for unit in &proposal.optional {
        let Attack { units, hexes, kind, .. } = attack.clone();
        let grown = Attack::new([&units[..], &[*unit]].concat(), hexes, kind);
        if game.allows(&Answer::Attack(grown.clone())) == Ok(true) {
            attack = grown;
        }
    }
    attack
}

impl Draft {
    /// The legal attacks that include all that has been picked.
    fn open_proposals(&self) -> impl Iterator<Item = &Proposal> {
        self.proposals.iter().filter(|proposal| includes(proposal, &self.attack))
    }

    /// The units and hexes of those attacks.
    pub fn candidates(&self) -> Attack {
        let (mut units, mut hexes) = (Vec::new(), Vec::new());
        for Proposal { attack, optional, .. } in self.open_proposals() {
            units.extend(attack.units.iter().chain(optional));
            hexes.extend(&attack.hexes);
        }
        Attack::new(units, hexes, None)
    }

    /// Whether the rules have settled who acts, and ask only for one hex to attack: the decision
    /// has one mover, or nothing but attacks.
    pub fn is_one_attack(&self) -> bool {
        let (movers, options) = (&self.decision.movers, &self.decision.options);
        (movers.len() == 1 || movers.is_empty() && options.is_empty())
            && self.proposals.iter().all(|proposal| proposal.attack.hexes.len() == 1)
    }

    /// The hexes on which a click begins an attack, or adds to it.
    pub fn targets(&self) -> Vec<Hex> {
        match self.is_one_attack() {
            true => {
                let hexes = self.proposals.iter().map(|proposal| proposal.attack.hexes[0]);
                Attack::new(Vec::new(), hexes.collect(), None).hexes
            }
            false => self.candidates().hexes,
        }
    }

    /// The units that could attack the one target in place of those picked, but not with them.
    pub fn rivals(&self) -> Vec<UnitId> {
        let allies = self.candidates().units;
        let same = |it: &&Proposal| self.is_one_attack() && it.attack.hexes == self.attack.hexes;
        let groups = self.proposals.iter().filter(same);
        let units = groups.flat_map(|it| it.attack.units.iter().chain(&it.optional));
        let is_rival = |unit: &&UnitId| !allies.contains(unit) && !self.attack.units.contains(unit);
        units.filter(is_rival).copied().collect()
    }

    /// The hex on which a click rolls the attack.
    pub fn rolls_at(&self) -> Option<Hex> {
        let is_ready = self.is_one_attack() && matches!(self.ruling, Some(Ok(())));
        self.attack.hexes.first().copied().filter(|_| is_ready)
    }
}

impl Umpire {
    /// A unit that was filled in stays at its first click, which is taken for picking it. One of
    /// another group that could make the attack takes it over, with its group.
    pub(super) fn click_attacker(&mut self, unit: UnitId) {
        let draft = &mut self.draft;
        if draft.filled.contains(&unit) {
            draft.filled.retain(|other| *other != unit);
        } else if draft.rivals().contains(&unit) {
            draft.attack.units = vec![unit];
            self.fill_attack();
            self.assess(None);
        } else {
            self.toggle_attacker(unit);
        }
    }

    /// Adds a unit to the attack or takes it out, with those of its stack that it never attacks without.
    pub fn toggle_attacker(&mut self, unit: UnitId) {
        let with_it = self
            .draft
            .proposals
            .iter()
            .filter(|p| p.attack.units.contains(&unit) || p.optional.contains(&unit));
        let needed: Vec<&[UnitId]> = with_it.map(|proposal| &proposal.attack.units[..]).collect();
        let inseparable = |other: &UnitId| {
            self.unit(*other).at == self.unit(unit).at
                && needed.iter().all(|units| units.contains(other))
        };
        let group: Vec<UnitId> = needed
            .first()
            .into_iter()
            .copied()
            .flatten()
            .copied()
            .filter(inseparable)
            .chain([unit])
            .collect();
        let wanted = !self.draft.attack.units.contains(&unit);
        group.into_iter().for_each(|unit| toggle(&mut self.draft.attack.units, unit, wanted));
        self.assess(None);
    }

    /// Adds a hex to the attack or takes it out. Where that can mean nothing else, a click on the
    /// target of an attack that is ready gives it.
    pub(super) fn aim(&mut self, hex: Hex) {
        let draft = &mut self.draft;
        let wanted = !draft.attack.hexes.contains(&hex);
        if !wanted && draft.rolls_at() == Some(hex) {
            return self.confirm();
        }
        let filled = std::mem::take(&mut draft.filled);
        if draft.is_one_attack() && !draft.attack.hexes.is_empty() {
            draft.attack = Attack::default();
        } else if !wanted {
            draft.attack.units.retain(|unit| !filled.contains(unit));
        }
        if draft.sole_mover().is_none() {
            draft.attack.units.extend(draft.unit.take());
            draft.ways.clear();
        }
        toggle(&mut draft.attack.hexes, hex, wanted);
        if wanted && draft.attack.units.is_empty() {
            self.fill_attack();
        }
        self.assess(None);
    }

    /// Adds the units that every attack on the picked hexes needs. Of one group, it adds the most
    /// that may go.
    fn fill_attack(&mut self) {
        let draft = &self.draft;
        let open: Vec<&Proposal> = draft.open_proposals().collect();
        let size = |proposal: &&&Proposal| proposal.attack.units.len() + proposal.optional.len();
        let Some(&largest) = open.iter().rev().max_by_key(size) else {
            // The rules will say why it can't.
            let only = draft.sole_mover();
            return self.draft.attack.units.extend(only);
        };
        let is_needed = |unit: &UnitId| open.iter().all(|it| it.attack.units.contains(unit));
        let needed: Vec<UnitId> = largest.attack.units.iter().copied().filter(is_needed).collect();
        let units =
            if draft.is_one_attack() { fullest(&self.game, largest).units } else { needed.clone() };
        (self.draft.attack.units, self.draft.filled) = (units, needed);
    }

    /// Asks the rules about the attack as it stands, as one of this type.
    pub fn assess(&mut self, kind: Option<String>) {
        let Attack { units, hexes, .. } = std::mem::take(&mut self.draft.attack);
        let mut attack = Attack::new(units, hexes, kind);
        if attack.kind.is_none() {
            let mut proposed = self.draft.proposals.iter().map(|proposal| &proposal.attack);
            attack.kind = proposed
                .find(|proposed| proposed.hexes == attack.hexes)
                .and_then(|proposed| proposed.kind.clone());
        }
        let is_begun = !attack.units.is_empty() && !attack.hexes.is_empty();
        let ruling = || self.game.check(&Answer::Attack(attack.clone())).map_err(Notice::from);
        self.draft.ruling = is_begun.then(ruling);
        let odds = is_begun.then(|| self.game.preview(&attack));
        self.tell(
            odds.clone().and_then(Result::err).filter(|why| matches!(why, Rejection::Failed(_))),
        );
        (self.draft.odds, self.draft.attack) = (odds.and_then(Result::ok), attack);
    }
}
