//! The scripts that a scenario runs, found by reading them.
//!
//! Invariant: no Lua is run, so a broken script takes no file off the list.

use std::collections::{HashMap, HashSet};
use std::io::{self, ErrorKind};
use std::sync::Arc;

use super::script::USUAL_NAME;
use crate::files::{SHIPPED, required_file, script_files};
use crate::scenario::Document;
use crate::script::source::{Api, Source};
use crate::words;

#[derive(Default)]
pub(super) struct Library {
    /// In the order of loading.
    sources: Vec<Arc<Source>>,
    pub api: Arc<Api>,
    /// A number that changes whenever the scripts or the scenario may have.
    pub edition: u64,
    /// The scenario's script, if it names one. There may be no such file.
    script: Option<String>,
    /// The name for a script that is yet to be made.
    pub free_name: String,
    /// The files that are a variant's base's.
    inherited: HashSet<String>,
    files: HashMap<String, Arc<File>>,
    revision: Option<u64>,
}

pub(super) struct File {
    /// The text with its own line ends, or why it can't be read.
    pub stored: io::Result<String>,
    pub source: Arc<Source>,
}

impl File {
    /// Only a file that has changed is read through again.
    fn read(document: &Document, name: &str, before: Option<Arc<File>>) -> Arc<File> {
        let stored = document.text(name);
        let text = stored.as_deref().ok();
        match before.filter(|old| text.is_some() && old.stored.as_deref().ok() == text) {
            Some(same) => same,
            None => Arc::new(File {
                source: Source::new(name, text.unwrap_or_default()).into(),
                stored,
            }),
        }
    }
}

impl Library {
    pub fn forget(&mut self) {
        self.revision = None;
    }

    pub fn refresh(&mut self, document: &Document) {
        if self.revision.replace(document.revision()) == Some(document.revision()) {
            return;
        }
        let scenario = document.scenario();
        (self.script, self.free_name) = (script_of(document), free_name(document));
        let mods = scenario.mods.iter().map(|name| first_file(document, "mods", name));
        let firsts = [
            Some(format!("{SHIPPED}std/init.lua")),
            first_file(document, "rules", &scenario.rules),
        ];
        let firsts = firsts.into_iter().chain(mods).chain([named_script(document)]);
        let mut pending: Vec<String> = firsts.flatten().rev().collect();
        let mut before = std::mem::take(&mut self.files);
        self.sources.clear();
        while let Some(name) = pending.pop() {
            if self.files.contains_key(&name) {
                continue;
            }
            let file = File::read(document, &name, before.remove(&name));
            let source = &file.source;
            let required = source.calls_with_text("require");
            let required = required.filter_map(|(_, module)| required_file(&name, module));
            let extended = source.calls_with_text("extends");
            let extended = extended.flat_map(|(_, set)| shipped_files("rules", set));
            let next: Vec<String> = extended.chain(required).collect();
            pending.extend(next.into_iter().rev().filter(|file| exists(document, file)));
            self.sources.push(source.clone());
            self.files.insert(name, file);
        }
        let is_inherited = |name: &&String| document.is_inherited(name);
        self.inherited = self.files.keys().filter(is_inherited).cloned().collect();
        self.api = Api::new(self.sources.clone()).into();
        self.edition += 1;
    }

    /// Any file, whether it is on the list or not.
    pub fn open(&mut self, document: &Document, name: &str) -> Arc<File> {
        self.files.entry(name.into()).or_insert_with(|| File::read(document, name, None)).clone()
    }

    pub fn find(&self, name: &str) -> Option<&Arc<Source>> {
        self.files.get(name).map(|file| &file.source)
    }

    /// The scenario's own files, its script first.
    pub fn own(&self) -> impl Iterator<Item = &Arc<Source>> {
        let script = self.script.as_deref().and_then(|name| self.find(name));
        let is_other = |source: &&Arc<Source>| {
            !self.is_read_only(&source.name) && Some(&source.name) != self.script.as_ref()
        };
        script.into_iter().chain(self.sources.iter().filter(is_other))
    }

    pub fn is_read_only(&self, name: &str) -> bool {
        name.starts_with(SHIPPED) || self.inherited.contains(name)
    }

    /// The files of a variant's base.
    pub fn inherited(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.sources.iter().filter(|source| self.inherited.contains(&source.name))
    }

    /// The standard scripts come last, though they load first: a rule set is read more often.
    pub fn shipped(&self) -> impl Iterator<Item = &Arc<Source>> {
        let shipped = self.sources.iter().filter(|source| source.name.starts_with(SHIPPED));
        let shipped = shipped.filter(|source| !self.inherited.contains(&source.name));
        let (standard, others): (Vec<_>, Vec<_>) =
            shipped.partition(|source| source.name[SHIPPED.len()..].starts_with("std/"));
        others.into_iter().chain(standard)
    }

    /// Whether the scenario lacks a script of its own.
    pub fn may_add_script(&self) -> bool {
        self.script.is_none() && self.find(&self.free_name).is_none()
    }

    /// The file to show, or nothing for a script that is yet to be made.
    pub fn shown(&self, document: &Document, chosen: Option<&str>) -> Option<String> {
        match chosen {
            Some(name) if name == self.free_name && self.may_add_script() => None,
            // A `require` of a computed name loads a file that is not on the list.
            Some(name)
                if self.find(name).is_some()
                    || name.ends_with(".lua") && exists(document, name) =>
            {
                Some(name.into())
            }
            _ => self.own().next().map(|source| source.name.clone()),
        }
    }
}

/// The scenario's script, by the name that its problems carry.
fn named_script(document: &Document) -> Option<String> {
    Some(document.scenario().script.as_ref()?.trim_start_matches("./").to_owned())
}

/// [`named_script`], unless that is the one of a variant's base.
pub(super) fn script_of(document: &Document) -> Option<String> {
    named_script(document).filter(|name| !document.is_inherited(name))
}

/// The name for a new script: the usual one, unless the rule set or a mod has it. A variant's is
/// named after it, as its folder may be shared.
pub(super) fn free_name(document: &Document) -> String {
    if document.base_name().is_some() {
        let main = document.main_file();
        let stem = main.rsplit_once('.').map_or(main, |(stem, _)| stem);
        return words::free_name(stem, |name| exists(document, &format!("{name}.lua"))) + ".lua";
    }
    let scenario = document.scenario();
    let mut taken =
        scenario.mods.iter().chain([&scenario.rules]).flat_map(|name| script_files(name));
    if taken.any(|file| file == USUAL_NAME) { "scenario-script.lua" } else { USUAL_NAME }.into()
}

fn exists(document: &Document, file: &str) -> bool {
    let missing = [ErrorKind::NotFound, ErrorKind::NotADirectory, ErrorKind::IsADirectory];
    !document.text(file).is_err_and(|error| missing.contains(&error.kind()))
}

fn shipped_files(shelf: &str, name: &str) -> [String; 2] {
    script_files(&format!("{SHIPPED}{shelf}/{name}"))
}

fn first_file(document: &Document, shelf: &str, name: &str) -> Option<String> {
    let mut files = script_files(name).into_iter().chain(shipped_files(shelf, name));
    files.find(|file| exists(document, file))
}
