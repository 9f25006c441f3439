//! The answer that a person is putting together, and what each click adds to it.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::menu::Menu;
use super::shown::Notice;
use super::umpire::Umpire;
use super::why::obstacle;
use crate::game::{Answer, Attack, Decision, Destination, Move, Odds, Proposal, UnitId};
use crate::hex::{Hex, Hexside};

/// What is under the pointer.
#[derive(Clone, Copy)]
pub struct Spot {
    pub hex: Option<Hex>,
    pub hexside: Option<Hexside>,
    /// The counter there or, between counters, the top one of the hex.
    pub unit: Option<UnitId>,
    /// The direction of the hexside that the pointer is near, from 1. There is none in the middle.
    pub toward: Option<u8>,
}

/// A move that the chosen unit may make. One that the rules list has no cost.
#[derive(Clone)]
pub struct Way {
    pub hex: Hex,
    pub cost: Option<f64>,
    pub order: Move,
}

impl From<Destination> for Way {
    fn from(Destination { hex, cost, order }: Destination) -> Way {
        Way { hex, cost: Some(cost), order }
    }
}

/// An option or an item that has a button.
#[derive(Clone)]
pub struct Choice {
    pub answer: Answer,
    pub text: String,
    pub refusal: Option<Notice>,
}

#[derive(Clone, Default)]
pub struct Draft {
    pub decision: Decision,
    /// The options that the rules would refuse, and the items that can't be added to the set.
    pub closed: HashSet<Answer>,
    /// The units of the legal moves that the decision lists.
    pub listed: IndexSet<UnitId>,
    /// Other units to mark as having something to do.
    pub ready: IndexSet<UnitId>,
    pub menu: Option<Menu>,
    /// The unit to move, and where it may go.
    pub unit: Option<UnitId>,
    pub ways: Vec<Way>,
    /// The hexes that its move has been told to begin with.
    pub begun: Vec<Hex>,
    /// Whether that unit's counter is being dragged.
    pub is_lifted: bool,
    pub attack: Attack,
    /// The attackers that it can't do without, which were added unasked.
    pub filled: Vec<UnitId>,
    /// The attack's odds, even while it is not legal.
    pub odds: Option<Odds>,
    pub set: Vec<Answer>,
    /// Whether the attack or set would be taken, once it has been begun.
    pub ruling: Option<Result<(), Notice>>,
    pub buttons: Vec<Choice>,
    pub proposals: Vec<Proposal>,
}

impl Draft {
    /// The cheapest way into a hex.
    pub fn way_to(&self, hex: Hex) -> Option<&Way> {
        self.ways.iter().find(|way| way.hex == hex && !way.order.exit && !way.order.path.is_empty())
    }

    /// The way that a click would take: with the facing pointed at, if the unit can take it there.
    pub fn way_at(&self, Spot { hex, toward, .. }: Spot) -> Option<&Way> {
        let faces = |way: &&Way| Some(way.hex) == hex && way.order.facing == toward;
        toward.and_then(|_| self.ways.iter().find(faces)).or(self.way_to(hex?))
    }

    pub fn has_facing(&self) -> bool {
        self.ways.iter().any(|way| way.order.facing.is_some())
    }

    /// Whether something is an option, or an item of the set.
    pub fn offers(&self, answer: &Answer) -> bool {
        self.choices().any(|choice| choice == answer)
    }

    pub fn choices(&self) -> impl Iterator<Item = &Answer> {
        self.decision.options.iter().chain(self.decision.set.iter().flat_map(|set| &set.items))
    }

    /// Whether the rules would take an option, or a legal set could hold an item.
    pub fn is_open(&self, choice: &Answer) -> bool {
        !self.closed.contains(choice)
    }

    /// The one unit that the decision is about moving, which stays chosen.
    pub fn sole_mover(&self) -> Option<UnitId> {
        self.unit.filter(|unit| self.decision.movers == [*unit])
    }
}

pub(super) fn toggle<T: PartialEq>(items: &mut Vec<T>, item: T, wanted: bool) {
    items.retain(|other| *other != item);
    items.extend(wanted.then_some(item));
}

impl Umpire {
    /// Lets go of whatever has been picked.
    pub fn let_go(&mut self) {
        self.notice = None;
        self.start_again();
    }

    /// Begins the answer again, and leaves the view where it is.
    fn start_again(&mut self) {
        self.start_draft();
        self.reveal = None;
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

    /// Has the chosen unit's move go by way of a hex, or else takes an ordinary click.
    pub fn go_by(&mut self, spot: Spot) {
        let way = spot.hex.and_then(|hex| self.draft.way_to(hex)).filter(|way| way.cost.is_some());
        let Some(Move { unit, path, .. }) = way.map(|way| way.order.clone()) else {
            return self.click(spot);
        };
        self.notice = None;
        match self.game.reach_after(unit, &path) {
            Ok(reach) => {
                (self.draft.begun, self.draft.ways) =
                    (path, reach.into_iter().map(Way::from).collect());
            }
            Err(rejection) => self.tell(Some(rejection)),
        }
    }

    /// Says why the chosen unit can't go to a hex.
    fn refuse_way(&mut self, unit: UnitId, hex: Hex) {
        match self.draft.begun.is_empty() {
            true => self.tell(obstacle(&self.game, unit, hex)),
            false => self.note(
                "The way that you have chosen does not reach there. Esc starts again.".into(),
            ),
        }
    }

    pub fn click(&mut self, spot @ Spot { hex, hexside, unit, .. }: Spot) {
        self.notice = None;
        let Some(hex) = hex else { return self.start_again() };
        if let Some(way) = self.draft.way_at(spot) {
            return self.give(Answer::Move(way.order.clone()));
        }
        if let Some(actor) = self.click_for_menu(unit) {
            if self.may_move(actor) {
                return self.choose_unit(actor);
            } else if !self.draft.decision.attacks {
                return;
            }
        }
        let draft = &self.draft;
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
            (Some(_), Some(only)) if draft.sole_mover().is_some() => match self.unit(only).at {
                Some(at) if at == hex => self.start_again(),
                _ => self.refuse_way(only, hex),
            },
            (Some(unit), _)
                if draft.decision.attacks && !(moves && draft.attack.hexes.is_empty()) =>
            {
                self.click_attacker(unit);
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
                    None => self.start_again(),
                }
            }
            (Some(unit), _) if moves && (draft.ways.is_empty() || self.may_move(unit)) => {
                self.choose_unit(unit)
            }
            (None, _) if is_target => self.aim(hex),
            (_, Some(chosen)) => self.refuse_way(chosen, hex),
            (Some(unit), None) if draft.has_actions() => {
                self.note(format!("{} has nothing to do now.", self.unit(unit).title()));
            }
            _ => {}
        }
    }

    /// A click on a counter in a box or in transit.
    pub fn click_off_map(&mut self, unit: UnitId) {
        self.notice = None;
        let has_menu = self.click_for_menu(Some(unit)).is_some();
        if !has_menu && self.draft.offers(&Answer::Unit(unit)) {
            self.pick(Answer::Unit(unit));
        } else if self.may_move(unit) {
            self.choose_unit(unit);
        } else if !has_menu {
            self.note(format!("{} has nothing to do now.", self.unit(unit).title()));
        }
    }

    /// Begins to drag a counter, if its side has a move to make.
    pub fn lift(&mut self, pressed: UnitId) {
        let draft = &self.draft;
        let is_own = self.unit(pressed).side == draft.decision.side;
        let has_moves = self.may_move(pressed) || (is_own && !draft.decision.movers.is_empty());
        let only = draft.sole_mover();
        let is_elsewhere = only.is_some_and(|only| self.unit(only).at != self.unit(pressed).at);
        if !has_moves || is_elsewhere || !draft.attack.hexes.is_empty() {
            return;
        }
        // A unit that was chosen from lower in the stack is the one that is meant.
        let is_under = |unit: &UnitId| {
            self.unit(*unit).at == self.unit(pressed).at && unit.index() < pressed.index()
        };
        let unit = only.or(draft.unit.filter(is_under)).unwrap_or(pressed);
        self.take_up(unit);
        // The map must not pan under the pointer.
        (self.draft.is_lifted, self.reveal) = (true, None);
    }

    /// Ends a drag. A unit that is put back, or let go off the map, stays chosen.
    pub fn put_down(&mut self, spot: Option<Spot>) {
        let was_lifted = std::mem::take(&mut self.draft.is_lifted);
        let Some(unit) = self.draft.unit.filter(|_| was_lifted) else { return };
        let Some(spot @ Spot { hex: Some(hex), .. }) =
            spot.filter(|it| it.hex != self.unit(unit).at)
        else {
            return;
        };
        match self.draft.way_at(spot) {
            Some(way) => self.give(Answer::Move(way.order.clone())),
            None if self.draft.targets().contains(&hex) => self.aim(hex),
            None => self.refuse_way(unit, hex),
        }
    }

    pub(super) fn may_move(&self, unit: UnitId) -> bool {
        self.draft.listed.contains(&unit) || self.draft.decision.movers.contains(&unit)
    }

    /// Gives an option, or adds an item to the set or takes it out.
    pub fn pick(&mut self, choice: Answer) {
        if self.draft.decision.options.contains(&choice) {
            return self.give(choice);
        }
        let wanted = !self.draft.set.contains(&choice);
        if wanted && !self.draft.is_open(&choice) {
            return self.tell(Some(self.why_closed(&choice)));
        }
        toggle(&mut self.draft.set, choice, wanted);
        self.weigh_set();
    }

    /// Adds to the set each item that a legal one can still hold.
    pub fn pick_all(&mut self) {
        let Some(offer) = self.draft.decision.set.clone() else { return };
        for item in offer.items {
            let grown = [&self.draft.set[..], std::slice::from_ref(&item)].concat();
            let is_new = self.draft.is_open(&item) && !self.draft.set.contains(&item);
            if is_new && grown.len() <= offer.max && self.may_gather(&grown) {
                self.draft.set = grown;
            }
        }
        self.weigh_set();
    }

    fn weigh_set(&mut self) {
        self.sift_items();
        let is_item = |choice: &Choice| !self.draft.decision.options.contains(&choice.answer);
        let again = |it: &Choice| if is_item(it) { self.choice(&it.answer) } else { it.clone() };
        self.draft.buttons = self.draft.buttons.iter().map(again).collect();
        if let Some(menu) = &self.draft.menu {
            self.open_menu(menu.unit);
        }
        let ruling = || self.game.check(&Answer::Set(self.draft.set.clone())).map_err(Notice::from);
        self.draft.ruling = (!self.draft.set.is_empty()).then(ruling);
        self.notice = None;
    }

    /// Chooses the unit to move. One that can't move is chosen all the same, with the reason.
    pub fn choose_unit(&mut self, unit: UnitId) {
        let from = self.unit(unit).at;
        let listed = self.draft.decision.options.iter().filter_map(|option| match option {
            Answer::Move(order) if order.unit == unit && self.game.allows(option) != Ok(false) => {
                Some(Way {
                    hex: order.path.last().copied().or(from)?,
                    cost: None,
                    order: order.clone(),
                })
            }
            _ => None,
        });
        let mut ways: Vec<Way> = listed.collect();
        if !self.draft.decision.movers.is_empty() {
            match self.game.reach(unit) {
                Ok(reach) if self.may_move(unit) => ways.extend(reach.into_iter().map(Way::from)),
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
        (self.draft.unit, self.draft.ways, self.draft.begun) = (Some(unit), ways, Vec::new());
    }
}
