//! Which local variable a name means.

use std::collections::HashMap;
use std::ops::Range;

use super::lexer::Kind;
use super::{Source, before};

/// Where a local variable gets its value.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// The parameter at this index, of the function that starts at this token.
    Parameter {
        function: usize,
        index: usize,
    },
    /// The expression that ends at this token.
    Value(usize),
    /// Each item of the list that ends at this token.
    Item(usize),
    Unknown,
}

#[derive(Default)]
pub(crate) struct Scopes(HashMap<String, Vec<(Range<usize>, Origin)>>);

impl Scopes {
    pub(super) fn of(source: &Source) -> Scopes {
        let mut scopes = Scopes::default();
        let mut bind = |name: usize, seen: Range<usize>, origin| {
            scopes.0.entry(source.word(name).into()).or_default().push((seen, origin));
        };
        let end_of =
            |block: Option<usize>| block.and_then(|at| source.partner(at)).unwrap_or(usize::MAX);
        let names_after = |at: usize| {
            let next = |at: &usize| (source.word(at + 1) == ",").then_some(at + 2);
            let names = std::iter::successors(Some(at + 1), next);
            names.take_while(|at| source.is(*at, Kind::Name)).collect::<Vec<_>>()
        };
        for at in (0..source.tokens.len()).filter(|at| source.is(*at, Kind::Keyword)) {
            match source.word(at) {
                "function" => {
                    if source.word(before(at)) == "local" {
                        bind(at + 1, at..end_of(source.parent(at)), Origin::Unknown);
                    }
                    for (index, name) in source.parameters(at).enumerate() {
                        bind(
                            name,
                            name..end_of(Some(at)),
                            Origin::Parameter { function: at, index },
                        );
                    }
                }
                "local" => {
                    let names = names_after(at);
                    let mut after = names.last().map_or(at, |last| last + 1);
                    let mut sign = "=";
                    for name in names {
                        let value =
                            source.chain_end(after + 1).filter(|_| source.word(after) == sign);
                        let value = value.filter(|end| !source.is_operator(end + 1));
                        (after, sign) = value.map_or((after, "no more"), |end| (end + 1, ","));
                        let origin = value.map_or(Origin::Unknown, Origin::Value);
                        bind(name, after..end_of(source.parent(at)), origin);
                    }
                }
                "for" => {
                    let names = names_after(at);
                    let head = names.last().map_or(at, |last| last + 2);
                    let is_walk = matches!(source.word(head), "ipairs" | "pairs");
                    let list = source
                        .chain_end(head + 2)
                        .filter(|end| is_walk && source.word(end + 1) == ")");
                    let body = (at..).take(200).find(|at| source.word(*at) == "do");
                    for (index, name) in names.into_iter().enumerate() {
                        let origin =
                            list.filter(|_| index == 1).map_or(Origin::Unknown, Origin::Item);
                        bind(name, body.unwrap_or(head)..end_of(body), origin);
                    }
                }
                _ => {}
            }
        }
        scopes.0.values_mut().for_each(|all| all.sort_by_key(|(seen, _)| seen.start));
        scopes
    }

    /// The local variable of this name that is in sight at a token.
    pub(super) fn find(&self, name: &str, at: usize) -> Option<Origin> {
        /// How many others of its name may come between a variable and its use.
        const PASSED: usize = 64;
        let all = self.0.get(name)?;
        let earlier = &all[..all.partition_point(|(seen, _)| seen.start <= at)];
        earlier.iter().rev().take(PASSED).find(|(seen, _)| seen.contains(&at)).map(|found| found.1)
    }

    /// The local variables that are in sight at a token.
    pub fn names_at(&self, at: usize) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(move |name| self.find(name, at).is_some())
    }
}
