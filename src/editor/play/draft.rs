//! The answer that a person is putting together, and what each click adds to it.

use indexmap::IndexSet;

use super::shown::Notice;
use super::umpire::Umpire;
use super::why::obstacle;
use crate::game::{Answer, Attack, Decision, Move, Odds, Proposal, Rejection, UnitId};
use crate::hex::{Hex, Hexside};

/// Above this many, choices that can be clicked on the map get no buttons.
const MOST_BUTTONS: usize = 12;

/// What is under the pointer.
#[derive(Clone, Copy)]
pub struct Spot {
    pub hex: Option<Hex>,
    pub hexside: Option<Hexside>,
    /// The counter there or, between counters, the top one of the hex.
    pub unit: Option<UnitId>,
}

/// A move that the chosen unit may make. One that the rules list has no cost.
#[derive(Clone)]
pub struct Way {
    pub hex: Hex,
    pub cost: Option<f64>,
    pub order: Move,
}

#[derive(Clone, Default)]
pub struct Draft {
    pub decision: Decision,
    /// The units of the moves that the decision lists.
    pub listed: IndexSet<UnitId>,
    /// The unit to move, and where it may go.
    pub unit: Option<UnitId>,
    pub ways: Vec<Way>,
    /// Whether that unit's counter is being dragged.
    pub is_lifted: bool,
    pub attack: Attack,
    /// The attack's odds, even while it is not legal.
    pub odds: Option<Odds>,
    pub set: Vec<Answer>,
    /// Whether the attack or set would be taken, once it has been begun.
    pub ruling: Option<Result<(), Notice>>,
    /// The choices that have buttons, with what each says.
    pub buttons: Vec<(Answer, String)>,
    proposals: Vec<Proposal>,
}

impl Draft {
    pub fn way_to(&self, hex: Hex) -> Option<&Way> {
        self.ways.iter().find(|way| way.hex == hex && !way.order.exit)
    }

    /// Whether something is an option, or an item of the set.
    pub fn offers(&self, answer: &Answer) -> bool {
        self.choices().any(|choice| choice == answer)
    }

    pub fn choices(&self) -> impl Iterator<Item = &Answer> {
        self.decision.options.iter().chain(self.decision.set.iter().flat_map(|set| &set.items))
    }

    /// The units and hexes of the legal attacks that include all that has been picked.
    pub fn candidates(&self) -> Attack {
        let (mut units, mut hexes) = (Vec::new(), Vec::new());
        for Proposal { attack, optional, .. } in &self.proposals {
            let may_join = |unit| attack.units.contains(unit) || optional.contains(unit);
            if self.attack.units.iter().all(may_join)
                && self.attack.hexes.iter().all(|hex| attack.hexes.contains(hex))
            {
                units.extend(attack.units.iter().chain(optional));
                hexes.extend(&attack.hexes);
            }
        }
        Attack::new(units, hexes, None)
    }
}

fn toggle<T: PartialEq>(items: &mut Vec<T>, item: T, wanted: bool) {
    items.retain(|other| *other != item);
    items.extend(wanted.then_some(item));
}

impl Umpire {
    /// Begins an empty answer to the pending decision.
    pub fn start_draft(&mut self) {
        let decision = self.game.decision().cloned().unwrap_or_default();
        let mover = |option: &Answer| {
            if let Answer::Move(order) = option { Some(order.unit) } else { None }
        };
        let listed: IndexSet<UnitId> = decision.options.iter().filter_map(mover).collect();
        let first = listed.first().copied().filter(|_| decision.movers.is_empty());
        self.draft = Draft { decision, listed, ..Draft::default() };
        if !self.awaits_person(&self.seats) {
            return;
        }
        let are_few = self.draft.choices().nth(MOST_BUTTONS).is_none();
        let has_button = |choice: &&Answer| match choice {
            Answer::Move(_) | Answer::Unit(_) => false,
            Answer::Hex(_) | Answer::Hexside(_) => are_few,
            _ => true,
        };
        let button = |choice: &Answer| {
            let text = self.game.describe(choice);
            (choice.clone(), self.draft.decision.labels.get(&text).cloned().unwrap_or(text))
        };
        self.draft.buttons = self.draft.choices().filter(has_button).map(button).collect();
        match self.game.proposals() {
            Ok(proposals) => self.draft.proposals = proposals,
            Err(problem) => self.tell(Some(Notice::Failed(problem))),
        }
        first.into_iter().for_each(|unit| self.choose_unit(unit));
    }

    /// Lets go of whatever has been picked.
    pub fn let_go(&mut self) {
        self.notice = None;
        self.start_draft();
    }

    /// Chooses the unit to move, from a list.
    pub fn take_up(&mut self, unit: UnitId) {
        self.notice = None;
        self.choose_unit(unit);
    }

    /// Gives the attack or the set that has been put together.
    pub fn confirm(&mut self) {
        let Draft { attack, set, decision, .. } = &self.draft;
        if !attack.units.is_empty() {
            self.give(Answer::Attack(attack.clone()));
        } else if decision.set.is_some() {
            self.give(Answer::Set(set.clone()));
        }
    }

    pub fn click(&mut self, Spot { hex, hexside, unit }: Spot) {
        self.notice = None;
        let Some(hex) = hex else { return self.start_draft() };
        let draft = &self.draft;
        if let Some(way) = draft.way_to(hex) {
            return self.give(Answer::Move(way.order.clone()));
        }
        let things = [unit.map(Answer::Unit), Some(Answer::Hex(hex))].into_iter().flatten();
        let edge = draft.choices().find(|choice| {
            matches!(choice, Answer::Hexside(side) if Some(side.undirected()) == hexside.map(Hexside::undirected))
        });
        if let Some(choice) = things.into_iter().find(|thing| draft.offers(thing)).or(edge.cloned())
        {
            return self.pick(choice);
        }
        let own = |unit: &UnitId| {
            draft.listed.contains(unit) || self.unit(*unit).side == draft.decision.side
        };
        let moves = !(draft.decision.movers.is_empty() && draft.listed.is_empty());
        let is_target =
            draft.decision.attacks && (unit.is_some() || draft.candidates().hexes.contains(&hex));
        match (unit.filter(own), draft.unit) {
            (Some(unit), _)
                if draft.decision.attacks && !(moves && draft.attack.hexes.is_empty()) =>
            {
                self.toggle_attacker(unit);
            }
            // A second click on a stack goes down through it, and a click elsewhere that can't
            // choose a unit was meant as a move.
            (Some(unit), Some(chosen)) if self.unit(chosen).at == Some(hex) => {
                let below = self.ids[..chosen.index()]
                    .iter()
                    .rev()
                    .find(|id| self.unit(**id).at == Some(hex));
                match if unit.index() < chosen.index() { Some(unit) } else { below.copied() } {
                    Some(next) => self.choose_unit(next),
                    None => self.start_draft(),
                }
            }
            (Some(unit), _) if moves && (draft.ways.is_empty() || self.may_move(unit)) => {
                self.choose_unit(unit)
            }
            (None, _) if is_target => self.toggle_target(hex),
            (_, Some(chosen)) => self.tell(obstacle(&self.game, chosen, hex)),
            _ => {}
        }
    }

    /// Begins to drag a counter, if its side has a move to make.
    pub fn lift(&mut self, pressed: UnitId) {
        let draft = &self.draft;
        let is_own = self.unit(pressed).side == draft.decision.side;
        let has_moves = self.may_move(pressed) || (is_own && !draft.decision.movers.is_empty());
        if !has_moves || !draft.attack.hexes.is_empty() {
            return;
        }
        // A unit that was chosen from lower in the stack is the one that is meant.
        let is_under = |unit: &UnitId| {
            self.unit(*unit).at == self.unit(pressed).at && unit.index() < pressed.index()
        };
        let unit = draft.unit.filter(is_under).unwrap_or(pressed);
        self.take_up(unit);
        // The map must not pan under the pointer.
        (self.draft.is_lifted, self.reveal) = (true, None);
    }

    /// Ends a drag. A unit that is put back, or let go off the map, stays chosen.
    pub fn put_down(&mut self, hex: Option<Hex>) {
        let was_lifted = std::mem::take(&mut self.draft.is_lifted);
        let Some(unit) = self.draft.unit.filter(|_| was_lifted) else { return };
        let Some(hex) = hex.filter(|hex| self.unit(unit).at != Some(*hex)) else { return };
        match self.draft.way_to(hex) {
            Some(way) => self.give(Answer::Move(way.order.clone())),
            None => self.tell(obstacle(&self.game, unit, hex)),
        }
    }

    fn may_move(&self, unit: UnitId) -> bool {
        self.draft.listed.contains(&unit) || self.draft.decision.movers.contains(&unit)
    }

    /// Gives an option, or adds an item to the set or takes it out.
    pub fn pick(&mut self, choice: Answer) {
        if self.draft.decision.options.contains(&choice) {
            return self.give(choice);
        }
        let wanted = !self.draft.set.contains(&choice);
        toggle(&mut self.draft.set, choice, wanted);
        let ruling = || self.game.check(&Answer::Set(self.draft.set.clone())).map_err(Notice::from);
        self.draft.ruling = (!self.draft.set.is_empty()).then(ruling);
        self.notice = None;
    }

    /// Chooses the unit to move. One that can't move is chosen all the same, with the reason.
    pub fn choose_unit(&mut self, unit: UnitId) {
        let from = self.unit(unit).at;
        let listed = self.draft.decision.options.iter().filter_map(|option| match option {
            Answer::Move(order) if order.unit == unit => Some(Way {
                hex: order.path.last().copied().or(from)?,
                cost: None,
                order: order.clone(),
            }),
            _ => None,
        });
        let mut ways: Vec<Way> = listed.collect();
        if !self.draft.decision.movers.is_empty() {
            match self.game.reach(unit) {
                Ok(reach) if self.may_move(unit) => {
                    ways.extend(reach.into_iter().map(|to| Way {
                        hex: to.hex,
                        cost: Some(to.cost),
                        order: to.order,
                    }));
                }
                Err(rejection) if ways.is_empty() => self.tell(Some(rejection)),
                _ => {}
            }
        }
        if ways.is_empty() && self.notice.is_none() {
            self.tell(Some(Notice::Note(format!(
                "{} has nowhere to go now.",
                self.unit(unit).title()
            ))));
        }
        self.reveal = from
            .or(ways.first().map(|way| way.hex))
            .filter(|_| from.is_none() || self.draft.listed.contains(&unit));
        (self.draft.unit, self.draft.ways) = (Some(unit), ways);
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

    fn toggle_target(&mut self, hex: Hex) {
        let draft = &mut self.draft;
        draft.attack.units.extend(draft.unit.take());
        draft.ways.clear();
        let wanted = !draft.attack.hexes.contains(&hex);
        toggle(&mut draft.attack.hexes, hex, wanted);
        self.assess(None);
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
