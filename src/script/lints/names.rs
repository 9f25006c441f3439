//! Names in the designer's scripts that the scenario doesn't have.
//!
//! Invariant: only text that stands alone in quotes, where the API wants a name, is looked up,
//! and the members of `g` and `rules`. Nothing is run, so the scenario may have errors.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::members::Members;
use crate::catalog::Catalog;
use crate::files::SHIPPED;
use crate::problem::{Problem, Severity, suggest};
use crate::scenario::{Scenario, Unit};
use crate::script::Rules;
use crate::script::error::worded;
use crate::script::source::{Api, Named, Source};

/// The most that are reported, since each suggestion looks through a whole roster.
const REPORTED: usize = 100;

impl Rules {
    pub fn misspelt_names(&self, scenario: &Scenario) -> Vec<Problem> {
        let texts = self.sandbox.scripts.loaded.borrow();
        if texts.keys().all(|file| file.starts_with(SHIPPED)) {
            return Vec::new();
        }
        let api = Api::new(texts.iter().map(|(file, text)| Arc::new(Source::new(file, text))));
        let mut known = Known { scenario, catalog: &self.catalog, names: HashMap::new() };
        let members = Members::new(&api, self);
        let own = api.sources.iter().filter(|source| !source.name.starts_with(SHIPPED));
        let tokens = own.flat_map(|source| (0..source.tokens.len()).map(move |at| (source, at)));
        let warnings = tokens.filter_map(|(source, at)| {
            let fault = match source.literal(at) {
                Some(name) => match &*api.wanted(source, at)? {
                    "RuleName" => lacking(
                        "there is no rule",
                        name,
                        &self.sandbox.scripts.rule_names.borrow(),
                    )?,
                    ty => known.fault(Named::of(ty)?, name)?,
                },
                None => members.fault(source, at)?,
            };
            Some(worded(&source.name, &fault).at_line(source.line_of(at)))
        });
        let soften = |problem| Problem { severity: Severity::Warning, ..problem };
        warnings.map(soften).take(REPORTED).collect()
    }
}

/// What to say of a name that is not among those known.
pub(super) fn lacking(words: &str, name: &str, known: &[String]) -> Option<String> {
    let known = || known.iter().map(String::as_str);
    known()
        .all(|other| other != name)
        .then(|| format!("{words} \"{name}\". {}", suggest(name, known())))
}

struct Known<'a> {
    scenario: &'a Scenario,
    catalog: &'a Catalog,
    names: HashMap<Named, HashSet<String>>,
}

impl Known<'_> {
    /// What is wrong with a name, as "cause. Mend."
    fn fault(&mut self, named: Named, name: &str) -> Option<String> {
        let Known { scenario, catalog, .. } = *self;
        if named == Named::Hex {
            return scenario.map.find_hex(name).err();
        }
        let all = || named.all(scenario, catalog).into_iter().map(|(name, _)| name);
        if self.names.entry(named).or_insert_with(|| all().collect()).contains(name)
            || named == Named::Formation && all().any(|own| Unit::is_within(&own, name))
        {
            return None;
        }
        let titled =
            scenario.units.iter().find(|unit| named == Named::Unit && unit.title() == name);
        let mend = match titled {
            Some(unit) => format!("Did you mean \"{}\"? Scripts go by a unit's id.", unit.id),
            None => suggest(name, all().collect::<Vec<_>>().iter().map(String::as_str)),
        };
        Some(format!("there is no {} \"{name}\". {mend}", named.noun()))
    }
}
