//! Exact odds: runs `rules.resolve_attack` once for every way that its dice can fall.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::{BorrowedStr, Error, FromLua, Table};
use rustc_hash::FxHashMap;

use super::world::{Context, Mode};
use crate::board::Fallible;
use crate::state::{Dice, MarkedCell};

/// The most ways that the dice of one attack may fall.
const MAX_BRANCHES: usize = 100_000;

/// The most assessments whose odds are remembered at once.
const MAX_REMEMBERED: usize = 10_000;

/// One roll along the branch being tried.
struct Fork {
    chances: Vec<f64>,
    taken: usize,
}

#[derive(Default)]
pub(super) struct Forecaster {
    branch: RefCell<Vec<Fork>>,
    /// How many rolls the current run has made.
    depth: Cell<usize>,
    /// How many branches have been begun.
    tried: Cell<usize>,
    remembered: RefCell<FxHashMap<Vec<u8>, Rc<[f64]>>>,
    /// The aid whose cells are wanted, and the one that the current run has marked.
    pub watched: RefCell<Option<String>>,
    pub marked: RefCell<Option<MarkedCell>>,
}

fn too_many() -> Error {
    Error::runtime(format!(
        "the dice of one attack can fall in more than {MAX_BRANCHES} ways, which is the limit. Roll them together, as \"3d6\"."
    ))
}

impl Forecaster {
    /// The total that this branch has for the next roll.
    pub fn roll(&self, dice: Dice) -> mlua::Result<i64> {
        const MAX_SPREAD: u32 = 1000;
        let (depth, mut branch) =
            (self.depth.replace(self.depth.get() + 1), self.branch.borrow_mut());
        if depth == branch.len() {
            if dice.count * dice.sides > MAX_SPREAD {
                return Err(Error::runtime(format!(
                    "in an attack, dice times sides is limited to {MAX_SPREAD}. Use fewer or smaller dice."
                )));
            }
            branch.push(Fork { chances: dice.chances(), taken: 0 });
        }
        Ok(dice.lowest() + branch[depth].taken as i64)
    }

    /// Calls `run` once for each way that the rolls which it makes can fall.
    pub fn each_branch(&self, mut run: impl FnMut() -> Fallible<()>) -> Fallible<()> {
        self.branch.borrow_mut().clear();
        for tried in 1.. {
            self.tried.set(tried);
            self.depth.set(0);
            run()?;
            if !self.advance() {
                break;
            }
        }
        Ok(())
    }

    /// Drops the odds that are remembered.
    pub fn forget(&self) {
        self.remembered.borrow_mut().clear();
    }

    /// Fails once there have been too many branches.
    pub fn check_count(&self) -> mlua::Result<()> {
        if self.tried.get() > MAX_BRANCHES { Err(too_many()) } else { Ok(()) }
    }

    /// The chance of the branch that has just been run.
    pub fn chance(&self) -> f64 {
        self.branch.borrow().iter().map(|fork| fork.chances[fork.taken]).product()
    }

    /// Moves to the next branch, if there is one.
    fn advance(&self) -> bool {
        let mut branch = self.branch.borrow_mut();
        while let Some(fork) = branch.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.chances.len() {
                return true;
            }
            branch.pop();
        }
        false
    }
}

impl Context<'_> {
    /// The chance of each declared result. `key` is the same for assessments that are alike.
    pub fn forecast(self, assessment: &Table, key: Vec<u8>) -> Fallible<Rc<[f64]>> {
        let forecaster = &self.world.forecaster;
        if let Some(chances) = forecaster.remembered.borrow().get(&key) {
            return Ok(chances.clone());
        }
        let mut chances = vec![0.0; self.board().catalog.results.len()];
        self.checked(self.world.forget_all())?;
        self.world.was_read.set(false);
        forecaster.each_branch(|| {
            let args = (&self.world.g, assessment);
            let result = self.ask_rule(Mode::Forecast, "resolve_attack", args, |name| {
                let name = BorrowedStr::from_lua(name, self.lua)?;
                forecaster.check_count()?;
                self.board().find_result(&name).map_err(Error::runtime)
            })?;
            chances[result] += forecaster.chance();
            Ok(())
        })?;
        let chances: Rc<[f64]> = chances.into();
        // Odds that looked past the assessment, at the position, may not hold next time.
        if !self.world.was_read.get() {
            let mut remembered = forecaster.remembered.borrow_mut();
            if remembered.len() == MAX_REMEMBERED {
                remembered.clear();
            }
            remembered.insert(key, chances.clone());
        }
        Ok(chances)
    }
}
