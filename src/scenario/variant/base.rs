//! Finding a variant's base, and naming the base's files from the variant's folder.
//!
//! Invariant: a file's name depends only on what the YAML says and on which files there are, so a
//! saved game that carries those files finds them under the same names.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::{BASE, REMOVE};
use crate::files::{
    Folder, MAIN_FILE, Root, SHIPPED, folder_of, is_missing, join, names_beside, script_files,
    shipped_scenarios, shipped_scripts,
};
use crate::problem::{Problem, did_you_mean};
use crate::scenario::read::read;
use crate::scenario::source::{File, Parsed, Source};
use crate::scenario::yaml::{Body, Entry, Node};
use crate::scenario::{Scenario, store};

/// The most variants that may stand on one another.
const MAX_DEPTH: usize = 16;

/// A scenario as its variant sees it.
pub(in crate::scenario) struct Base {
    pub parsed: Parsed,
    /// All of it as one tree, with every label in full.
    pub tree: Node,
    /// The Lua files that it runs, apart from the shipped rule sets and mods.
    pub scripts: HashSet<String>,
}

impl Base {
    /// Loads the base that `variant` names. `above` are the variants that led to this one.
    pub fn load(folder: &Folder, variant: &File, above: &[&str]) -> Result<Base, Vec<Problem>> {
        let chain = [above, &[&variant.name]].concat();
        let main = find(folder, variant, &chain).map_err(|problem| vec![problem])?;
        let parsed = Parsed::of(Source::load_under(folder, &main, &chain)?)?;
        let families = store::entries(&parsed.scenario).map(|name| store::family(name, folder));
        let scripts = families.flat_map(|family| family.into_keys()).collect();
        Ok(Base { tree: one_tree(&parsed), parsed, scripts })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.parsed.scenario
    }

    pub fn main_file(&self) -> &str {
        &self.parsed.source.main().name
    }
}

/// The base's main file. A designer's own come first, so that no later shipped name can take their
/// place.
fn find(folder: &Folder, variant: &File, chain: &[&str]) -> Result<String, Problem> {
    let node = variant.root.entry(BASE).map_or(&variant.root, |entry| &entry.value);
    let refuse = |cause: String, help: String| node.error(cause).with_help(help);
    let any = || {
        format!(
            "Give the path of its folder or YAML file, from this file's folder, or a shipped \
             name: {}.",
            shipped_scenarios().join(", ")
        )
    };
    let Some(name) = node.text() else {
        return Err(refuse("base must name one scenario".into(), any()));
    };
    let path = join(folder_of(&variant.name), name);
    let files = [path.clone(), join(&path, MAIN_FILE), format!("{SHIPPED}{name}/{MAIN_FILE}")];
    let exists = |file: &String| !folder.read(file).is_err_and(|error| is_missing(&error));
    let Some(main) = files.into_iter().find(exists) else {
        let cause = format!("there is no scenario \"{name}\" to be the base");
        return Err(refuse(cause, meant(folder, variant, name).unwrap_or_else(any)));
    };
    let place = |file: &str| match &folder.root {
        Root::Disk(root) => root.join(file).canonicalize().unwrap_or_else(|_| file.into()),
        _ => PathBuf::from(file),
    };
    if let Some(first) = chain.iter().position(|file| place(file) == place(&main)) {
        let ring = [&chain[first..], &[chain[first]]].concat().join(", which is based on ");
        let cause = match first + 1 == chain.len() {
            true => "this variant names itself as its base".into(),
            false => format!("the bases go round in a circle: {}", ring.replacen(", which", "", 1)),
        };
        return Err(refuse(cause, "Name a scenario that is not made from this one.".into()));
    }
    if chain.len() > MAX_DEPTH {
        let cause = format!("variants stand on one another past the limit of {MAX_DEPTH} deep");
        return Err(refuse(cause, "Make one a whole scenario, with sandtable new --from.".into()));
    }
    Ok(main)
}

/// Asks after a scenario, shipped or on disk, whose name is like this one.
fn meant(folder: &Folder, variant: &File, name: &str) -> Option<String> {
    let name = name.trim_end_matches('/');
    let (within, mut known) = (folder_of(name), Vec::new());
    if let Root::Disk(root) = &folder.root {
        let beside = names_beside(&root.join(folder_of(&variant.name)).join(name));
        let is_scenario = |file: &String| !file.ends_with(".lua");
        known.extend(beside.into_iter().filter(is_scenario).map(|it| format!("{within}{it}")));
        known.retain(|other| join(folder_of(&variant.name), other) != variant.name);
    }
    let known = known.iter().map(String::as_str).chain(shipped_scenarios());
    did_you_mean(name, &known.collect::<Vec<_>>())
}

/// The name, from a variant's folder, of what a scenario in its folder `within` names under `key`.
pub(in crate::scenario) fn rename(folder: &Folder, within: &str, key: &str, name: &str) -> String {
    let is_there = |name: &str| script_files(name).iter().any(|file| folder.read(file).is_ok());
    let path = join(within, name);
    let is_shipped = matches!(key, "rules" | "mods") && shipped_scripts(key).contains(&name);
    match is_shipped && !is_there(&path) {
        false => path,
        // A file of the variant's own must not take its place.
        true if is_there(name) => format!("{SHIPPED}{key}/{name}"),
        true => name.into(),
    }
}

/// Makes the names of scripts and scans in a file start from the variant's folder. `main` is the
/// main file of the scenario that it belongs to.
pub(in crate::scenario) fn rename_in(node: &mut Node, folder: &Folder, main: &str) {
    fn names(node: &mut Node, rename: &dyn Fn(&str) -> String) {
        let is_null = node.is_null();
        match &mut node.body {
            Body::Scalar { text, .. } if !is_null => *text = rename(text),
            Body::Scalar { .. } => {}
            Body::List(items) => items.iter_mut().for_each(|item| names(item, rename)),
            Body::Map(entries) => (entries.iter_mut().filter(|entry| entry.name() != REMOVE))
                .for_each(|entry| names(&mut entry.value, rename)),
        }
    }
    let (within, Body::Map(entries)) = (folder_of(main), &mut node.body) else { return };
    for entry in entries.iter_mut().filter(|_| !within.is_empty()) {
        match entry.name().to_owned().as_str() {
            key @ ("rules" | "mods" | "script" | "file") => {
                names(&mut entry.value, &|name| rename(folder, within, key, name));
            }
            "map" | "replace" | "scan" | "<<" => rename_in(&mut entry.value, folder, main),
            _ => {}
        }
    }
}

/// A scenario with its map and units in place, and with no label that depends on its bounds.
fn one_tree(parsed: &Parsed) -> Node {
    fn copy(node: &Node, full: &HashMap<*const Node, String>) -> Node {
        let entry = |old: &Entry| Entry::new(&old.key, copy(&old.value, full));
        match (full.get(&std::ptr::from_ref(node)), &node.body) {
            (Some(label), _) => node.with_text(label),
            (_, Body::Scalar { .. }) => node.clone(),
            (_, Body::List(items)) => node.with_items(items.iter().map(|item| copy(item, full))),
            (_, Body::Map(_)) => node.with_entries(node.entries().into_iter().map(entry)),
        }
    }
    let source = &parsed.source;
    let short = parsed.has_short_labels.then(|| read(source, None).short_labels);
    let full = short.into_iter().flatten().collect();
    source.root().with_entries(source.root().entries().into_iter().map(|entry| {
        let part = matches!(entry.name(), "map" | "units").then(|| source.part(entry.name()));
        Entry::new(&entry.key, copy(part.flatten().unwrap_or(&entry.value), &full))
    }))
}
