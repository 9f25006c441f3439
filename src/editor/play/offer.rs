//! What the pending decision offers a person, and what of that the rules would refuse.
//!
//! Invariant: nothing is shown as open unless the rules have been asked, and would take it.

use indexmap::IndexSet;

use super::draft::{Choice, Draft};
use super::shown::{Notice, Shown};
use super::umpire::Umpire;
use crate::game::{Answer, UnitId};
use crate::hex::Hex;
use crate::problem::Problem;

/// Above this many, choices that can be clicked on the map don't move the view, and get buttons only
/// if they are open and the rules have named them.
const MOST_BUTTONS: usize = 12;
/// Above this many, the units that can move are not marked.
const MOST_MARKED: usize = 40;

impl Shown {
    /// What to have in view: the units that the decision is about, and what may be clicked for it.
    /// Where the player has a whole side to choose from, the view is left to the player.
    pub fn hexes_in_question(&self) -> Vec<Hex> {
        let draft = &self.draft;
        let open = draft.choices().filter(|choice| draft.is_open(choice));
        let things = open.filter_map(|choice| match choice {
            Answer::Unit(unit) => self.unit(*unit).at,
            Answer::Hex(hex) => Some(*hex),
            _ => None,
        });
        let mut things: Vec<Hex> = things.take(MOST_BUTTONS + 1).collect();
        if things.len() > MOST_BUTTONS {
            things.clear();
        }
        let about = draft.decision.about.iter().filter_map(|unit| self.unit(*unit).at);
        let targets = if draft.is_one_attack() { draft.targets() } else { Vec::new() };
        let ways = draft.ways.iter().map(|way| way.hex);
        about.chain(things).chain(targets).chain(ways).collect()
    }
}

impl Umpire {
    /// Begins an empty answer to the pending decision.
    pub fn start_draft(&mut self) {
        let decision = self.game.decision().cloned().unwrap_or_default();
        self.draft = Draft { decision, ..Draft::default() };
        if self.awaits_person(&self.seats)
            && let Err(problem) = self.lay_out()
        {
            self.tell(Some(Notice::Failed(problem)));
        }
    }

    fn lay_out(&mut self) -> Result<(), Problem> {
        self.sift_options()?;
        self.sift_items();
        let are_few = self.draft.choices().nth(MOST_BUTTONS).is_none();
        let has_button = |choice: &&Answer| match choice {
            Answer::Move(_) | Answer::Unit(_) | Answer::Action(_) => false,
            Answer::Hex(_) | Answer::Hexside(_) => {
                let is_named =
                    || self.draft.decision.labels.contains_key(&self.game.describe(choice));
                are_few || self.draft.is_open(choice) && is_named()
            }
            _ => true,
        };
        let buttons = self.draft.choices().filter(has_button).map(|choice| self.choice(choice));
        self.draft.buttons = buttons.collect();
        self.draft.proposals = self.game.proposals()?;
        self.draft.ready = self.ready()?;

        let Draft { decision, listed, .. } = &self.draft;
        match (&decision.movers[..], listed.first()) {
            ([], Some(&unit)) => self.choose_unit(unit),
            (&[unit], None) => self.hold(unit),
            _ => {}
        }
        self.reveal = self.reveal.or(self.hexes_in_question().first().copied());
        Ok(())
    }

    /// Notes the options that are refused, and the units of the legal moves.
    fn sift_options(&mut self) -> Result<(), Problem> {
        let Draft { decision, closed, listed, .. } = &mut self.shown.draft;
        for option in &decision.options {
            match option {
                // A unit's other moves are looked at when it is chosen.
                Answer::Move(order) if listed.contains(&order.unit) => {}
                _ if !self.game.allows(option)? => drop(closed.insert(option.clone())),
                Answer::Move(order) => drop(listed.insert(order.unit)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether some legal set holds these items. One that is too hard to find is taken to exist.
    pub(super) fn may_gather(&self, items: &[Answer]) -> bool {
        !matches!(self.game.runtime().complete_set(items), Ok(None))
    }

    /// Notes the items that no legal set holds together with those picked.
    pub(super) fn sift_items(&mut self) {
        let Draft { decision, set, .. } = &self.draft;
        let items = decision.set.iter().flat_map(|offer| &offer.items);
        let with = |item: &Answer| [&set[..], std::slice::from_ref(item)].concat();
        let verdicts: Vec<_> = (items.filter(|item| !decision.options.contains(item)))
            .map(|item| (item.clone(), set.contains(item) || self.may_gather(&with(item))))
            .collect();
        for (item, is_open) in verdicts {
            match is_open {
                true => self.draft.closed.remove(&item),
                false => self.draft.closed.insert(item),
            };
        }
    }

    /// The units with a legal action and, where most of the side can't move, those that can.
    fn ready(&self) -> Result<IndexSet<UnitId>, Problem> {
        let (draft, movers) = (&self.draft, &self.draft.decision.movers);
        let actor = |choice: &Answer| match choice {
            Answer::Action(action) if draft.is_open(choice) => Some(action.unit),
            _ => None,
        };
        let mut ready: IndexSet<UnitId> = draft.choices().filter_map(actor).collect();
        let units = self.now.view.units.iter().filter(|unit| unit.at.is_some());
        let side = units.filter(|unit| unit.side == draft.decision.side).count();
        for unit in movers.iter().filter(|_| movers.len() <= (side / 2).min(MOST_MARKED)) {
            let moves = self.game.runtime().legal_moves(*unit, 1).map_err(|problem| *problem)?;
            ready.extend((!moves.is_empty()).then_some(*unit));
        }
        Ok(ready)
    }

    /// Chooses a decision's only mover, if it has something to do, and leaves the notice as it is.
    fn hold(&mut self, unit: UnitId) {
        let notice = self.notice.clone();
        self.choose_unit(unit);
        if !matches!(self.notice, Some(Notice::Failed(_))) {
            self.notice = notice;
        }
        match self.draft.ways.is_empty() && !self.draft.decision.attacks {
            true => self.draft.unit = None,
            false => self.reveal = self.reveal.or(self.unit(unit).at),
        }
    }

    /// An option or an item as a button.
    pub(super) fn choice(&self, answer: &Answer) -> Choice {
        let name = match answer {
            Answer::Action(action) => action.name.clone(),
            _ => self.game.describe(answer),
        };
        Choice {
            answer: answer.clone(),
            text: self.draft.decision.labels.get(&name).cloned().unwrap_or(name),
            refusal: (!self.draft.is_open(answer)).then(|| self.why_closed(answer)),
        }
    }

    pub(super) fn why_closed(&self, choice: &Answer) -> Notice {
        let Draft { decision, set, .. } = &self.draft;
        let refusal = match decision.set.as_ref().filter(|_| !decision.options.contains(choice)) {
            None => self.game.check(choice).err(),
            Some(offer) => {
                // Made up to the least size, so that it is not refused for being too small.
                let mut items = [&set[..], std::slice::from_ref(choice)].concat();
                let mut rest: Vec<_> =
                    offer.items.iter().filter(|it| !items.contains(it)).collect();
                rest.sort_by_key(|item| !self.draft.is_open(item));
                items.extend(rest.into_iter().take(offer.min.saturating_sub(items.len())).cloned());
                self.game.check(&Answer::Set(items)).err()
            }
        };
        refusal.map_or_else(|| Notice::Note("The rules don't allow that now.".into()), Notice::from)
    }
}
