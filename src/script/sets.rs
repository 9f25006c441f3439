//! `g:sets`, and the search for the sets that a question allows.

use std::ops::ControlFlow;

use mlua::{Result, Table, Value as LuaValue};

use super::choose::{Family, Question};
use super::convert::check_keys;
use super::world::Context;
use crate::board::Fallible;
use crate::problem::Problem;
use crate::state::{Answer, SetOffer};

/// The most sets that are tried in search of a legal one.
const MAX_SETS: usize = 100_000;

impl Context<'_> {
    pub fn set_family(self, items: Vec<LuaValue>, size: Option<Table>) -> Result<Family> {
        let size = size.map_or_else(|| self.lua.create_table(), Ok)?;
        check_keys(self.lua, &size, "the size of a set", &["min", "max"])?;
        let mut distinct = Vec::new();
        for item in &items {
            let item = self.simple_option(item)?;
            if !distinct.contains(&item) {
                distinct.push(item);
            }
        }
        let (min, max) = (size.get::<Option<usize>>("min")?, size.get::<Option<usize>>("max")?);
        Ok(Family::Sets(SetOffer {
            min: min.unwrap_or(1),
            max: max.unwrap_or(items.len()),
            items: distinct,
        }))
    }

    /// A legal set that holds these items, if there is one.
    pub fn complete_set(
        self,
        question: &Question,
        picked: &[Answer],
    ) -> Fallible<Option<Vec<Answer>>> {
        let mut found = None;
        self.visit_sets(question, picked, |set| {
            found = Some(set.to_vec());
            ControlFlow::Break(())
        })?;
        Ok(found)
    }

    /// Shows `visit` each legal set that holds these items, until it has seen enough.
    pub fn visit_sets(
        self,
        question: &Question,
        picked: &[Answer],
        mut visit: impl FnMut(&[Answer]) -> ControlFlow<()>,
    ) -> Fallible<()> {
        let Some(offer) = &question.decision.set else { return Ok(()) };
        let rest: Vec<&Answer> = offer.items.iter().filter(|item| !picked.contains(item)).collect();
        // Each set waits with the index of the first item that may still be added to it.
        let mut waiting = vec![(picked.to_vec(), 0)];
        for _ in 0..MAX_SETS {
            let Some((set, next)) = waiting.pop() else { return Ok(()) };
            let mut hopeless = set.len() >= offer.max;
            if (offer.min..=offer.max).contains(&set.len()) {
                let value = self.checked(self.set_value(offer, &set))?;
                let (ruling, no_larger) = self.run_check(question, &value)?;
                hopeless |= no_larger;
                if ruling.is_ok() && visit(&set).is_break() {
                    return Ok(());
                }
            }
            let useful =
                (next..rest.len()).filter(|i| !hopeless && set.len() + rest.len() - i >= offer.min);
            waiting.extend(
                useful.rev().map(|i| ([&set[..], std::slice::from_ref(rest[i])].concat(), i + 1)),
            );
        }
        let problem = Problem::error(
            &self.world.scripts.home,
            format!("more than {MAX_SETS} sets were tried, which is the limit"),
        );
        let problem =
            Box::new(problem.with_help(
                "Have the check return true after a refusal that no larger set can mend.",
            ));
        Err(question
            .check
            .iter()
            .fold(problem, |problem, check| self.world.scripts.placed(problem, check)))
    }
}
