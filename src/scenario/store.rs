//! Putting a scenario's files on disk.
//!
//! Invariant: the files are all replaced or none is, and nothing that somebody else wrote is
//! replaced unasked.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Scenario;
use crate::files::{
    Folder, MAX_BYTES, Root, SHIPPED, folder_of, is_missing, leaves_folder, replace_all,
};
use crate::problem::Problem;

/// Texts by their files' names.
pub(super) type Texts = BTreeMap<String, String>;

/// Writes each file that is missing or has changed from the text that it is `known` to have had.
/// With nothing known, it writes each that differs from the one on disk, whoever wrote that.
pub(super) fn update(folder: &Path, files: &Texts, known: Option<&Texts>) -> Result<(), Problem> {
    let (disk, mut changed) = (Folder::new(Root::Disk(folder.into())), Vec::new());
    for (name, text) in files {
        let (overwrites, known) = (known.is_none(), known.and_then(|known| known.get(name)));
        match disk.read(name) {
            Err(error) if is_missing(&error) => changed.push((name, text)),
            _ if known == Some(text) => {}
            Ok(stored) if stored == *text => {}
            stored if overwrites || stored.as_ref().is_ok_and(|it| known == Some(it)) => {
                changed.push((name, text))
            }
            _ => {
                return Err(failure(
                    folder,
                    name,
                    "another program has changed it since it was read",
                )
                .with_help("Save to another folder to keep both. To keep one alone, choose Reload or Overwrite in the editor's bar."));
            }
        }
    }
    write(folder, changed)
}

/// Writes a scenario into a folder that has none, and no other file of the same names.
pub(super) fn create(folder: &Path, files: &Texts, main: &str) -> Result<(), Problem> {
    let (disk, mut missing) = (Folder::new(Root::Disk(folder.into())), Vec::new());
    // The main file comes last, so that a folder which has it is whole.
    let (last, first): (Vec<_>, Vec<_>) = files.iter().partition(|(name, _)| *name == main);
    for (name, text) in last.into_iter().chain(first) {
        let stored = disk.read(name).ok();
        if folder.join(name).symlink_metadata().is_err() {
            missing.insert(0, (name, text));
        } else if name == main || stored.as_ref() != Some(text) {
            let what = if name == main { "a scenario" } else { "another file of that name" };
            return Err(failure(folder, name, format!("there is {what} there already"))
                .with_help("Choose a new or empty folder."));
        }
    }
    write(folder, missing)
}

fn write(folder: &Path, files: Vec<(&String, &String)>) -> Result<(), Problem> {
    if let Some((name, _)) = files.iter().find(|(_, text)| text.len() as u64 > MAX_BYTES) {
        let cause = format!("it is over the limit of {} MiB, and would not open", MAX_BYTES >> 20);
        return Err(failure(folder, name, cause).with_help("Undo what made it so large."));
    }
    let files = Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())));
    replace_all(folder, &files)
        .map_err(|(name, error)| failure(folder, name, error).with_help("Save to another folder."))
}

fn failure(folder: &Path, name: &str, cause: impl std::fmt::Display) -> Problem {
    let path = Folder::new(Root::Disk(folder.into())).path_of(name);
    // The path is in the message, as a problem's file is read as one of the open scenario's.
    Problem::error(name, format!("cannot save {path}: {cause}"))
}

/// The scenario's own scripts: those that it names, and those that they name in turn.
pub(super) fn scripts(scenario: &Scenario, folder: &Folder) -> Texts {
    let own = entries(scenario).filter(|name| !name.starts_with(SHIPPED));
    own.flat_map(|name| family(name, folder)).collect()
}

/// The names of the rule set, the mods and the script.
pub(super) fn entries(scenario: &Scenario) -> impl Iterator<Item = &String> {
    [&scenario.rules].into_iter().chain(&scenario.mods).chain(&scenario.script)
}

/// [`entries`], each with its key.
pub(super) fn entries_mut(
    scenario: &mut Scenario,
) -> impl Iterator<Item = (&'static str, &mut String)> {
    let mods = scenario.mods.iter_mut().map(|name| ("mods", name));
    let script = scenario.script.iter_mut().map(|name| ("script", name));
    [("rules", &mut scenario.rules)].into_iter().chain(mods).chain(script)
}

/// The script of this name, and those that it names in turn.
pub(super) fn family(name: &str, folder: &Folder) -> Texts {
    let mut open = vec![name.to_owned()];
    let mut tried = BTreeSet::new();
    let mut found = Texts::new();
    while let Some(name) = open.pop() {
        if !tried.insert(name.clone()) {
            continue;
        }
        let stem = name.trim_end_matches('/');
        for file in [name.clone(), format!("{stem}.lua"), format!("{stem}/init.lua")] {
            let Ok(text) = folder.read(&file) else { continue };
            // Any quoted word may be what a `require` is given.
            let beside = folder_of(&file);
            let is_name = |c: char| c.is_alphanumeric() || "_-./".contains(c);
            for word in text.split(['"', '\'']).filter(|word| word.chars().all(is_name)) {
                let module = word.trim_end_matches(".lua").replace('.', "/");
                if !module.split('/').any(str::is_empty) {
                    open.extend([".lua", "/init.lua"].map(|end| format!("{beside}{module}{end}")));
                }
            }
            found.insert(file, text);
        }
    }
    found
}

/// Where a file from outside the scenario's folder goes in a copy of it.
pub(super) fn name_inside(name: &str) -> Option<String> {
    let parts = name.split(['/', '\\', ':']).filter(|part| !matches!(*part, "" | "." | ".."));
    leaves_folder(name).then(|| ["imported"].into_iter().chain(parts).collect::<Vec<_>>().join("/"))
}
