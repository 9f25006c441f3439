//! The API as the comments describe it, and what it tells of a script's expressions.
//!
//! Invariant: where a type can't be told, there is none. The only guesses are the parameters in
//! [`USUAL_NAMES`].

use std::sync::{Arc, LazyLock};

use super::annotation::{Entry, Param, Sort, alternatives, item_type, table_type};
use super::lexer::Kind;
use super::scopes::Origin;
use super::{Source, before};
use crate::files::{Folder, SHIPPED};

/// What a parameter holds if no comment says.
const USUAL_NAMES: [(&str, &str); 3] = [("g", "Game"), ("unit", "Unit"), ("hex", "Hex")];

/// How many fields, calls and variables a type is followed through.
const DEPTH: usize = 24;

static CORE: LazyLock<Arc<Source>> = LazyLock::new(|| {
    let name = format!("{SHIPPED}types/sandtable.lua");
    Arc::new(Source::new(&name, &Folder::default().read(&name).expect("it is embedded")))
});

pub(crate) struct Api {
    /// The core's declarations, and then the scripts in the order of loading.
    pub sources: Vec<Arc<Source>>,
}

impl Default for Api {
    fn default() -> Api {
        Api::new([])
    }
}

impl Api {
    pub fn new(scripts: impl IntoIterator<Item = Arc<Source>>) -> Api {
        Api { sources: [CORE.clone()].into_iter().chain(scripts).collect() }
    }

    pub fn core(&self) -> &Source {
        &self.sources[0]
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.sources.iter().flat_map(|source| &source.outline.entries)
    }

    /// The functions that scripts put in `rules`.
    pub fn rules(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        let entries = self.sources[1..].iter().flat_map(|source| &source.outline.entries);
        entries.filter(|entry| entry.owner == "Rules" && entry.sort == Sort::Function)
    }

    /// The entries of a name, the last to be loaded first.
    fn named(&self, name: &str) -> impl Iterator<Item = &Entry> {
        self.sources.iter().rev().flat_map(move |source| source.outline.named(name).rev())
    }

    /// The first to be loaded, since a later script only adds to a class or a declaration.
    pub fn find(&self, sort: Sort, name: &str) -> Option<&Entry> {
        self.named(name).filter(|entry| entry.sort == sort && entry.owner.is_empty()).last()
    }

    /// The classes that a value of a type may belong to, with those that they build on.
    pub fn classes<'a>(&'a self, ty: &'a str) -> Vec<&'a str> {
        let mut classes: Vec<&str> = alternatives(ty).collect();
        for index in 0..DEPTH {
            let Some(class) = classes.get(index) else { break };
            classes
                .extend(self.find(Sort::Type, class).into_iter().flat_map(|e| alternatives(&e.ty)));
        }
        classes
    }

    pub fn member(&self, ty: &str, name: &str) -> Option<&Entry> {
        let of = |class: &&str| self.named(name).find(|entry| entry.owner == *class);
        self.classes(ty).iter().find_map(of)
    }

    /// The type of the keys of a `table<K, V>`.
    pub fn key_type(ty: &str) -> Option<&str> {
        alternatives(ty).find_map(|one| Some(table_type(one)?.0))
    }

    fn field_type(&self, ty: &str, name: &str) -> Option<String> {
        let written_out = |one: &str| {
            let fields = Param::list(one.strip_prefix('{')?.strip_suffix('}')?);
            Some(fields.into_iter().find(|field| field.name == name)?.ty)
        };
        let member = self.member(ty, name).filter(|entry| entry.sort == Sort::Field);
        member.map(|entry| entry.ty.clone()).or_else(|| alternatives(ty).find_map(written_out))
    }

    /// What the name at a token stands for.
    pub fn entry_at<'a>(&'a self, source: &'a Source, at: usize) -> Option<&'a Entry> {
        self.entry_within(source, at, DEPTH)
    }

    fn entry_within<'a>(
        &'a self,
        source: &'a Source,
        at: usize,
        depth: usize,
    ) -> Option<&'a Entry> {
        let name = source.is(at, Kind::Name).then(|| source.word(at))?;
        if matches!(source.word(before(at)), "." | ":") {
            return self.member(&self.type_within(source, before(at - 1), depth)?, name);
        }
        let is_function = |entry: &&Entry| entry.sort == Sort::Function && entry.owner.is_empty();
        let own = source.outline.named(name).find(is_function);
        let is_hidden = source.scopes.find(name, at).is_some();
        own.or_else(|| self.core().outline.named(name).find(is_function).filter(|_| !is_hidden))
    }

    /// The type of the expression that ends at a token.
    pub fn type_at(&self, source: &Source, at: usize) -> Option<String> {
        self.type_within(source, at, DEPTH)
    }

    fn type_within(&self, source: &Source, at: usize, depth: usize) -> Option<String> {
        let depth = depth.checked_sub(1)?;
        let item_of = |list| Some(item_type(&self.type_within(source, list, depth)?)?.to_owned());
        match source.word(at) {
            ")" | "}" => {
                let called = self.entry_within(source, before(source.partner(at)?), depth)?;
                Some(called.ty.clone())
            }
            "]" => item_of(before(source.partner(at)?)),
            _ if source.is(at, Kind::Text) => {
                Some(self.entry_within(source, before(at), depth)?.ty.clone())
            }
            _ if !source.is(at, Kind::Name) => None,
            name if matches!(source.word(before(at)), "." | ":") => {
                self.field_type(&self.type_within(source, before(at - 1), depth)?, name)
            }
            name => match source.scopes.find(name, at) {
                Some(Origin::Value(end)) => self.type_within(source, end, depth),
                Some(Origin::Item(list)) => item_of(list),
                Some(Origin::Parameter { function, index }) => {
                    let stated = self.stated_param(source, function, index);
                    let typed = stated.map(|param| &param.ty).filter(|ty| !ty.is_empty());
                    let name = stated.map_or(name, |param| &param.name).trim_start_matches('_');
                    let usual = USUAL_NAMES.iter().find(|usual| usual.0 == name);
                    typed.cloned().or(usual.map(|usual| usual.1.into()))
                }
                Some(Origin::Unknown) => None,
                None if name == "rules" => Some("Rules".into()),
                // The console has a global of this name.
                None => (name == "g").then(|| "Game".into()),
            },
        }
    }

    /// What is said of a function's parameter: by its own comment, or else by that of the event
    /// which it handles or the rule which it wraps.
    fn stated_param<'a>(
        &'a self,
        source: &'a Source,
        function: usize,
        index: usize,
    ) -> Option<&'a Param> {
        let own = source.outline.functions.get(&function).and_then(|entry| entry.params.get(index));
        own.filter(|param| !param.ty.is_empty()).or_else(|| {
            let open = source.parent(function).filter(|open| open + 3 == function)?;
            let name = source.literal(open + 1)?;
            match source.word(before(open)) {
                "on" => self.find(Sort::Event, name)?.params.get(index),
                "wrap" => self.member("Rules", name)?.params.get(index.checked_sub(1)?),
                _ => None,
            }
        })
    }

    /// The call that a token lies directly within, and which of its arguments it is part of.
    pub fn call_round<'a>(&'a self, source: &'a Source, at: usize) -> Option<(&'a Entry, usize)> {
        let open = source.parent(at).filter(|open| source.word(*open) == "(")?;
        Some((self.entry_at(source, before(open))?, source.position_in(open, at)))
    }

    /// The type that is wanted of the string or table that starts at a token, if it stands alone
    /// as an argument, a part of one, or one side of a comparison.
    pub fn wanted(&self, source: &Source, at: usize) -> Option<String> {
        self.wanted_within(source, at, DEPTH)
    }

    fn wanted_within(&self, source: &Source, at: usize, depth: usize) -> Option<String> {
        let (last, next) = (before(at), source.partner(at).unwrap_or(at) + 1);
        let depth = depth.checked_sub(1)?;
        let within = || {
            let table = source.parent(at).filter(|open| source.word(*open) == "{")?;
            self.wanted_within(source, table, depth)
        };
        // An object never equals text, so only a field that holds a name says what is wanted.
        let compared = |end: usize| self.type_at(source, end).filter(|ty| !ty.ends_with("Ref"));
        match (source.word(last), source.word(next)) {
            (_, "..") | ("..", _) => None,
            ("==" | "~=", _) => {
                let is_whole = source.word(before(source.chain_start(before(last)))) != "..";
                compared(before(last)).filter(|_| is_whole)
            }
            _ if source.is(last, Kind::Name) => {
                Some(self.entry_at(source, last)?.param(0)?.ty.clone())
            }
            (_, "==" | "~=") => {
                compared(source.chain_end(next + 1).filter(|end| source.word(end + 1) != "..")?)
            }
            _ if source.is_operator(next) => None,
            ("=", _) => self.field_type(&within()?, source.word(before(last))),
            ("(" | "{" | "," | ";", _) => match self.call_round(source, at) {
                Some((called, index)) => Some(called.param(index)?.ty.clone()),
                None => Some(item_type(&within()?)?.into()),
            },
            _ => None,
        }
    }
}
