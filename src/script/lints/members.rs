//! What follows `g.`, `g.params.` or `rules.` in the designer's scripts, and is not there.
//!
//! Invariant: a script may ask whether a rule or a param exists, as a mod for several rule sets
//! must. Such a name is let be wherever it stands, unless it is a slip away from a param.

use std::collections::HashSet;

use super::is_slip;
use super::names::lacking;
use crate::files::SHIPPED;
use crate::script::Rules;
use crate::script::source::lexer::Kind;
use crate::script::source::{Api, Sort, Source, before};

pub(super) struct Members<'a> {
    api: &'a Api,
    of_g: Vec<String>,
    /// The named rules, and the methods of `rules` itself.
    of_rules: Vec<String>,
    params: Vec<String>,
    /// The names that some script tests, sets or passes on, and so may know to be missing.
    optional: HashSet<(Owner, &'a str)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    Game,
    Params,
    Rules,
}

impl<'a> Members<'a> {
    pub fn new(api: &'a Api, rules: &Rules) -> Members<'a> {
        let core = || api.core().outline.entries.iter();
        let methods = core().filter(|entry| entry.owner == "Rules" && entry.sort == Sort::Method);
        let mut of_rules = rules.sandbox.scripts.rule_names.borrow().clone();
        of_rules.extend(methods.map(|entry| entry.name.clone()));
        let own = api.sources.iter().filter(|source| !source.name.starts_with(SHIPPED));
        let tokens = own.flat_map(|source| (0..source.tokens.len()).map(move |at| (source, at)));
        let optional = tokens.filter_map(|(source, at)| {
            let owner = owner(api, source, at)?;
            let is_optional = match owner {
                Owner::Game => false,
                Owner::Params => is_tested(source, at),
                Owner::Rules => !is_called(source, at),
            };
            is_optional.then(|| (owner, source.word(at)))
        });
        Members {
            api,
            of_g: core().filter(|e| e.owner == "Game").map(|entry| entry.name.clone()).collect(),
            of_rules,
            params: rules.catalog.params.iter().map(|param| param.name.clone()).collect(),
            optional: optional.collect(),
        }
    }

    /// What is wrong with the name at a token, as "cause. Mend."
    pub fn fault(&self, source: &Source, at: usize) -> Option<String> {
        let (owner, name) = (owner(self.api, source, at)?, source.word(at));
        let is_optional = self.optional.contains(&(owner, name));
        match owner {
            Owner::Game => lacking("g has no", name, &self.of_g),
            Owner::Params if is_optional && !self.params.iter().any(|p| is_slip(name, p)) => None,
            Owner::Params => lacking("there is no param", name, &self.params),
            Owner::Rules if !is_called(source, at) => None,
            Owner::Rules => lacking("there is no rule", name, &self.of_rules)
                .filter(|_| !is_optional)
                .or_else(|| self.needless_colon(source, at)),
        }
    }

    /// A colon would give a rule `rules` in place of `g`.
    fn needless_colon(&self, source: &Source, at: usize) -> Option<String> {
        let name = Some(source.word(at)).filter(|_| source.word(before(at)) == ":")?;
        let rule = self.api.member("Rules", name).filter(|rule| rule.sort == Sort::Function)?;
        let takes_g = rule.params.first().is_some_and(|first| first.name == "g");
        (takes_g || rule.file.starts_with(SHIPPED)).then(|| {
            format!("rules:{name} is called with a colon. Write rules.{name}(...), with a dot.")
        })
    }
}

/// What the name at a token is a member of.
fn owner(api: &Api, source: &Source, at: usize) -> Option<Owner> {
    let is_member = source.is(at, Kind::Name) && matches!(source.word(before(at)), "." | ":");
    match &*is_member.then(|| api.type_at(source, before(at - 1)))?? {
        "Game" => Some(Owner::Game),
        "Rules" => Some(Owner::Rules),
        ty => (Api::key_type(ty) == Some("ParamName")).then_some(Owner::Params),
    }
}

fn is_called(source: &Source, at: usize) -> bool {
    let is_defined = source.word(before(before(before(at)))) == "function";
    !is_defined && (matches!(source.word(at + 1), "(" | "{") || source.is(at + 1, Kind::Text))
}

/// Whether the value that ends at a token is used in a way that allows for nil.
fn is_tested(source: &Source, at: usize) -> bool {
    let start = source.chain_start(at);
    match (source.word(before(start)), source.word(at + 1)) {
        (_, "or" | "and" | "then" | "==" | "~=") | ("not", _) => true,
        // A variable may be tested later.
        ("=", _) => !source.is(at + 1, Kind::Sign),
        ("(", ")") => source.word(before(before(start))) == "type",
        _ => false,
    }
}
