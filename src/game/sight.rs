//! Hidden information: the position as one side believes it to be.
//!
//! While a side looks at the game, the state wears a mask: ordinary changes that take away what the
//! side cannot see, and put what it assumes in their place. So every question, from a unit's reach to
//! the computer's plan, is answered from that side's view with no case of its own.
//!
//! Invariant: an order is judged under the mask of the side that gives it, and carried out with none.
//! Only a rehearsal plays on under a mask, and it is taken back.

use std::rc::Rc;

use super::{Answer, Game, Rejection, UnitStatus, View};
use crate::board::Fallible;
use crate::problem::Problem;
use crate::script::{Progress, Secrets};
use crate::state::{Change, Key, Mark, TableId, Value};

pub(super) struct Mask {
    side: usize,
    /// The true position.
    pub before: Mark,
    secrets: Rc<Secrets>,
}

impl Game {
    /// Whether the rules hide any part of the position. They may keep lines of the log secret without.
    pub(crate) fn has_secrets(&self) -> bool {
        self.runtime.keeps_secrets
    }

    /// The side that is looking at the game, if any.
    pub(crate) fn viewer(&self) -> Option<&str> {
        self.viewer.map(|side| &*self.scenario().sides[side])
    }

    /// From now on, answers every question as this side sees the game or, with `None`, as it is. That
    /// goes for the view, the log, odds, reaches, refusals, overlays and sheets, until the game is over.
    pub fn view_as(&mut self, side: Option<&str>) -> Result<(), Problem> {
        let side = side.map(|side| self.side_named(side)).transpose()?;
        self.wear(side).map_err(|problem| *problem)?;
        self.viewer = side;
        Ok(())
    }

    pub(super) fn side_named(&self, side: &str) -> Result<usize, Problem> {
        self.board().find_side(side).map_err(|cause| Problem::error(&self.main_file, cause))
    }

    /// Does something as the side that must decide sees the game.
    pub(crate) fn as_decider<T>(&mut self, work: impl FnOnce(&mut Game) -> T) -> Fallible<T> {
        if !self.has_secrets() {
            return Ok(work(self));
        }
        let (viewer, decider) = (self.viewer, self.decider());
        self.wear(decider)?;
        self.viewer = decider;
        let done = work(self);
        self.viewer = viewer;
        self.wear(viewer).map(|()| done)
    }

    fn decider(&self) -> Option<usize> {
        self.board().find_side(&self.decision()?.side).ok()
    }

    /// Puts on a side's mask in place of any other. Nothing is hidden once the game is over.
    pub(super) fn wear(&self, side: Option<usize>) -> Fallible<()> {
        let side =
            side.filter(|_| self.has_secrets() && !self.runtime.state().clock.agenda.is_empty());
        if self.mask.borrow().as_ref().map(|mask| mask.side) == side {
            return Ok(());
        } else if let Some(mask) = self.mask.take() {
            self.runtime.state_mut().rewind(&mask.before);
        }
        let Some(side) = side else { return Ok(()) };
        let secrets = self.runtime.secrets(side)?;
        let state = &mut *self.runtime.state_mut();
        let before = state.mark();
        for &unit in &secrets.units {
            state.change(Change::Place(unit, None, UnitStatus::Waiting));
            state.change(Change::Box(unit, None));
            state.change(Change::Schedule(unit, None));
            for (index, field) in self.catalog().fields.iter().enumerate() {
                state.change(Change::Field(unit, index, Value::from_scalar(&field.default)));
            }
        }
        for (field, assumed, units) in &secrets.fields {
            units
                .iter()
                .for_each(|unit| state.change(Change::Field(*unit, *field, assumed.clone())));
        }
        for (table, names) in [(TableId::VARS, &secrets.vars), (TableId::STORES, &secrets.stores)] {
            for name in names {
                state.change(Change::Entry(table, Key::Text(name.as_str().into()), Value::Nil));
            }
        }
        self.mask.replace(Some(Mask { side, before, secrets: secrets.into() }));
        Ok(())
    }

    /// After an order, keeps what it has logged of unseen units from those who don't see them, and
    /// puts the viewer's mask on.
    pub(super) fn settle_secrets(&self) -> Fallible<()> {
        let first = self.history.orders.last().map_or(0, |given| given.log);
        if self.runtime.is_seen()
            && self.decision.is_some()
            && self.runtime.state().log().len() > first
        {
            for side in 0..self.scenario().sides.len() {
                let unseen = self.runtime.secrets(side)?.units;
                self.runtime.state_mut().keep_from(side, &unseen, first);
            }
        }
        if self.watchful {
            self.wear(self.decider())?;
            self.check_answerable()?;
        }
        self.wear(self.viewer)
    }

    /// Fails if the pending decision has no legal answer.
    pub(crate) fn check_answerable(&self) -> Fallible<()> {
        self.runtime.check_answerable().map_err(|problem| match &*self.mask.borrow() {
            Some(mask) if !mask.secrets.units.is_empty() => {
                let help = "Its side cannot see some units. Have rules.secrets show it each one that it must deal with.";
                problem.with_help(help).into()
            }
            _ => problem,
        })
    }

    /// Whether the position is a true one, and not one that a rehearsal has reached under a mask.
    pub(super) fn is_true(&self) -> bool {
        self.believed_after.is_none_or(|orders| self.orders_given() <= orders)
    }

    /// Whether the next order is carried out on the true position.
    pub(super) fn acts_truly(&self) -> bool {
        self.has_secrets() && self.believed_after.is_none_or(|orders| self.orders_given() < orders)
    }

    /// Gives an answer to the paused step, if its side could see nothing against it. Also gives what
    /// that side could not see.
    pub(super) fn resume_unmasked(
        &self,
        answer: &Answer,
    ) -> Result<(Progress, Option<Rc<Secrets>>), Rejection> {
        self.wear(self.decider())?;
        let admitted = self.ruled(self.runtime.admit(answer));
        let secrets = self.mask.borrow().as_ref().map(|mask| mask.secrets.clone());
        self.wear(self.viewer.filter(|_| admitted.is_err()))?;
        Ok((self.runtime.resume_with(answer, admitted?)?, secrets))
    }

    /// Whether a side now sees something that it did not.
    pub(super) fn has_learnt(&self, side: &str, before: &Secrets) -> Fallible<bool> {
        self.wear(self.board().find_side(side).ok())?;
        let has_learnt =
            self.mask.borrow().as_ref().is_none_or(|now| before.hides_more_than(&now.secrets));
        self.wear(self.viewer).map(|()| has_learnt)
    }

    /// Marks what the mask stands in for, so that no assumption is shown as a fact.
    pub(super) fn mark_unknowns(&self, view: &mut View) {
        let Some(Mask { secrets, .. }) = &*self.mask.borrow() else { return };
        for unit in &secrets.units {
            view.statuses[unit.index()] = UnitStatus::Unseen;
            let unit = &mut view.units[unit.index()];
            unit.fields.values_mut().for_each(|value| *value = serde_json::Value::Null);
            unit.deploys = None;
        }
        for (field, _, units) in &secrets.fields {
            units
                .iter()
                .for_each(|unit| view.units[unit.index()].fields[*field] = serde_json::Value::Null);
        }
    }

    /// The entries of the log that the viewer may not read, in order.
    pub(super) fn unread_entries(&self) -> Vec<usize> {
        let state = self.runtime.state();
        let viewer = self.viewer.filter(|_| !state.clock.agenda.is_empty());
        viewer.into_iter().flat_map(|side| state.entries_kept_from(side)).collect()
    }
}
