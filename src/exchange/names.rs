//! How a file's names are matched with a scenario's, and the matches that are remembered.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Preview, Sort, Target, targets};
use crate::catalog::Kind;
use crate::files::{IMPORT_FILE, is_missing, slug};
use crate::problem::{Problem, suggest};
use crate::scenario::{Document, Edit};

const HEAD: &str =
    "# What the names in imported files stand for. An empty one leaves a column out.\n";

type Names = IndexMap<String, String>;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Remembered {
    #[serde(skip_serializing_if = "Names::is_empty")]
    columns: Names,
    /// Of sides and kinds.
    #[serde(skip_serializing_if = "Names::is_empty")]
    values: Names,
    #[serde(skip_serializing_if = "Names::is_empty")]
    tiles: Names,
}

/// Whether two names differ only in letter case, spaces and punctuation.
pub fn is_alike(a: &str, b: &str) -> bool {
    a == b || !slug(a).is_empty() && slug(a) == slug(b)
}

/// The name of the kind that some text names, or that has it as its title.
pub fn kind_named<'a, Look>(kinds: &'a [Kind<Look>], text: &str) -> Option<&'a str> {
    let find = |is_it: &dyn Fn(&Kind<Look>) -> bool| kinds.iter().find(|kind| is_it(kind));
    let found =
        find(&|kind| kind.name == text).or_else(|| find(&|kind| is_alike(&kind.name, text)));
    found.or_else(|| find(&|kind| is_alike(&kind.title, text))).map(|kind| &*kind.name)
}

impl Remembered {
    pub fn of(document: &Document) -> Result<Remembered, Vec<Problem>> {
        let refuse =
            |cause: String| Problem::error(IMPORT_FILE, cause).with_help("Mend it, or remove it.");
        match document.text(IMPORT_FILE) {
            Err(error) if is_missing(&error) => Ok(Remembered::default()),
            Err(error) => Err(vec![refuse(format!("cannot read it: {error}"))]),
            Ok(text) => serde_yaml::from_str::<Option<Remembered>>(&text)
                .map(Option::unwrap_or_default)
                .map_err(|it| {
                    vec![refuse(it.to_string()).at_line(it.location().map(|at| at.line() as u32))]
                }),
        }
    }

    fn of_sort(&mut self, sort: Sort) -> &mut Names {
        match sort {
            Sort::Column => &mut self.columns,
            Sort::Side | Sort::Kind => &mut self.values,
            Sort::Tile => &mut self.tiles,
        }
    }
}

impl Target<'_> {
    /// What the user has said that a name stands for, now or at an earlier import.
    pub fn mapped(&self, sort: Sort, name: &str) -> Option<&str> {
        let remembered = match sort {
            Sort::Column => &self.remembered.columns,
            Sort::Side | Sort::Kind => &self.remembered.values,
            Sort::Tile => &self.remembered.tiles,
        };
        let mut all = self.choices.names.iter().chain(remembered);
        all.find(|(from, _)| is_alike(from, name)).map(|(_, to)| to.as_str())
    }
}

/// Adds the edit that remembers the user's matches, and a problem for each that fits nothing.
pub fn remember(preview: &mut Preview, target: &Target) {
    let mut remembered = target.remembered.clone();
    for (from, to) in &target.choices.names {
        let refuse = |cause, help| Problem::error(target.file, cause).with_help(help);
        let Some(found) = preview.matches.iter().find(|it| is_alike(&it.from, from)) else {
            let mend = suggest(from, preview.matches.iter().map(|it| &*it.from));
            preview
                .problems
                .push(refuse(format!("it has no column, side, kind or tile \"{from}\""), mend));
            continue;
        };
        if found.to.is_none() && !to.is_empty() {
            let known = targets(found.sort, target.document, target.catalog);
            let mend = suggest(to, known.iter().map(String::as_str));
            preview
                .problems
                .insert(0, refuse(format!("there is no \"{to}\" for {from} to stand for"), mend));
        }
        let names = remembered.of_sort(found.sort);
        names.retain(|known, _| *known == found.from || !is_alike(known, from));
        names.insert(found.from.clone(), to.clone());
    }
    if remembered != *target.remembered {
        let text = HEAD.to_owned() + &serde_yaml::to_string(&remembered).expect("names are text");
        preview.edits.push(Edit::ScriptText { name: IMPORT_FILE.into(), text });
    }
}
