//! Where text comes from: a scenario's folder, the program itself, a pack or a saved game.
//!
//! Invariant: a file is replaced whole or not at all.

pub(crate) mod csv;
mod names;
mod read;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;

use include_dir::{Dir, include_dir};

pub(crate) use names::*;
pub(crate) use read::*;
pub(crate) use write::*;

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps");
static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// The name of every shipped file starts with this: `<shipped>/std/victory.lua`, or, for a variant
/// of a shipped scenario, `<shipped>/antietam/units.yaml`.
pub(crate) const SHIPPED: &str = "<shipped>/";

/// The main file of a scenario that is a folder.
pub(crate) const MAIN_FILE: &str = "scenario.yaml";

/// The folder of a scenario, a mod or a rule set that holds its tests.
pub(crate) const TESTS: &str = "tests";

/// The file in which a scenario remembers what the names in imported files stand for.
pub(crate) const IMPORT_FILE: &str = "import.yaml";

/// The first file of a mod or a rule set that is a folder.
pub(crate) const INIT: &str = "init.lua";

/// Where a [`Folder`] looks for a file that it doesn't hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Root {
    /// Nowhere: a new scenario, or the files that a saved game carries.
    #[default]
    Memory,
    /// The shipped scenario of this name.
    Shipped(String),
    Disk(PathBuf),
    /// Nowhere, since all the text of this pack is held.
    Pack(PathBuf),
}

/// A scenario's files, by names relative to its folder, with `/` between the parts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Folder {
    pub root: Root,
    /// Text that stands in for the root's: unsaved work, or what a saved game carries.
    pub held: BTreeMap<String, String>,
}

impl Folder {
    pub fn new(root: Root) -> Folder {
        Folder { root, held: BTreeMap::new() }
    }

    /// A file's text as it is stored, with any byte order mark.
    pub fn read(&self, name: &str) -> io::Result<String> {
        if let Some(text) = self.held.get(name) {
            return Ok(text.clone());
        }
        let embedded = match (name.strip_prefix(SHIPPED), &self.root) {
            (Some(file), _) => match file.strip_prefix("maps/") {
                Some(map) => MAPS.get_file(map),
                None => SCRIPTS.get_file(file).or_else(|| SCENARIOS.get_file(file)),
            },
            (None, Root::Shipped(scenario)) => SCENARIOS.get_file(format!("{scenario}/{name}")),
            (None, Root::Disk(folder)) => {
                let path = folder.join(name);
                finish_replacing(path.parent().unwrap_or(folder))?;
                return read_text(&path);
            }
            (None, Root::Memory | Root::Pack(_)) => None,
        };
        let text = embedded.and_then(|file| file.contents_utf8());
        text.map(str::to_owned)
            .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "there is no such file"))
    }

    /// The mend for a name that differs from its file's in letter case alone.
    pub(crate) fn case_help(&self, name: &str) -> Option<String> {
        let found = self.other_case(name)?;
        Some(format!("The file is \"{found}\". Write it in that letter case, which Linux minds."))
    }

    fn other_case(&self, name: &str) -> Option<String> {
        let Root::Disk(root) = &self.root else { return None };
        let (mut folder, mut parts) = (root.clone(), Vec::new());
        for part in name.split('/') {
            let beside = names_in(&folder);
            let alike = beside.iter().find(|it| it.to_lowercase() == part.to_lowercase());
            let is_right = matches!(part, "." | "..") || beside.contains(part);
            parts.push(if is_right { part.to_owned() } else { alike?.clone() });
            folder.extend(parts.last());
        }
        Some(parts.join("/")).filter(|found| found != name)
    }

    /// The Lua files that lie directly in one of its folders, in order.
    pub(crate) fn scripts_in(&self, folder: &str) -> Vec<String> {
        let embedded = |dir: Option<&Dir<'static>>| {
            let files = dir.into_iter().flat_map(Dir::files);
            files.filter_map(|file| Some(file.path().file_name()?.to_str()?.into())).collect()
        };
        let stored: Vec<String> = match (folder.strip_prefix(SHIPPED), &self.root) {
            (Some(folder), _) => embedded(SCRIPTS.get_dir(folder)),
            (None, Root::Shipped(name)) => embedded(SCENARIOS.get_dir(format!("{name}/{folder}"))),
            (None, Root::Disk(root)) => names_in(&root.join(folder)).into_iter().collect(),
            (None, _) => Vec::new(),
        };
        let stored = stored.into_iter().map(|name| format!("{folder}/{name}"));
        let held =
            self.held.keys().filter(|name| folder_of(name).strip_suffix('/') == Some(folder));
        let all: BTreeSet<String> = stored.chain(held.cloned()).collect();
        all.into_iter().filter(|name| name.ends_with(".lua")).collect()
    }

    /// What to call a file on the command line: its path, where it is on disk.
    pub fn path_of(&self, name: &str) -> String {
        match &self.root {
            _ if name.starts_with(SHIPPED) => name.into(),
            Root::Memory => name.into(),
            Root::Shipped(scenario) => format!("{SHIPPED}{scenario}/{name}"),
            Root::Disk(folder) | Root::Pack(folder) => {
                folder.strip_prefix(".").unwrap_or(folder).join(name).display().to_string()
            }
        }
    }
}

/// The names in a folder of shipped scripts, without `.lua`: `rules` or `mods`.
pub(crate) fn shipped_scripts(folder: &str) -> Vec<&'static str> {
    SCRIPTS.get_dir(folder).map(stems).unwrap_or_default()
}

/// The names of the shipped maps.
pub fn shipped_maps() -> Vec<&'static str> {
    stems(&MAPS)
}

/// The names of the shipped scenarios.
pub fn shipped_scenarios() -> Vec<&'static str> {
    stems(&SCENARIOS)
}

fn stems(folder: &Dir<'static>) -> Vec<&'static str> {
    let mut names: Vec<_> =
        folder.entries().iter().filter_map(|e| e.path().file_stem()?.to_str()).collect();
    names.sort_unstable();
    names
}
