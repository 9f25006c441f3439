//! From an edited scenario back to the designer's own text.
//!
//! Invariant: only what differs is rewritten, and no text is handed on unless it reads back as
//! the scenario that it was written from.
//!
//! [`layout`] spells out the old and new scenarios, [`diff`] finds a patch between them that fits
//! the file, and [`splice`] makes that patch in the text. If the grid has changed, [`relabel`]
//! first puts the old text on the new grid. For a [`variant`], what is patched is its [`difference`]
//! from its base.

mod diff;
mod difference;
mod emit;
mod layout;
mod patch;
mod relabel;
mod splice;
pub(super) mod variant;

use super::Scenario;
use super::history::Draft;
use super::source::{File, Parsed};
use super::yaml::Node;
use crate::files::Folder;
use crate::hex::Regrid;
use crate::problem::Problem;
pub(super) use diff::longest_rising;
use emit::Out;
use patch::Patch;
use splice::Care;

/// The text of a scenario that has no file yet.
pub(super) fn fresh(scenario: &Scenario) -> String {
    layout::whole(scenario).document()
}

/// As [`fresh`], with the name of a map in place of the scenario's own.
#[cfg(feature = "editor")]
pub(super) fn fresh_on(scenario: &Scenario, map: &str) -> String {
    let mut whole = layout::whole(scenario);
    layout::set(&mut whole, "map", Out::Text(map.into()));
    whole.document()
}

/// The files of `original` with the edits in `draft` written into them.
pub(super) fn revise(original: &Parsed, draft: &Draft) -> Result<Parsed, Problem> {
    if let Some(base) = original.source.base() {
        return variant::revise(original, base, &draft.scenario);
    }
    // Labels get their sheets' prefixes first, so that other bounds can't change their meaning.
    let in_full = original
        .has_short_labels
        .then(|| patched(original, &relabel::in_full(original), |read| *read == original.scenario));
    let in_full = in_full.transpose()?;
    let original = in_full.as_ref().unwrap_or(original);
    let (from, to) = (original.scenario.map.grid.clone(), draft.scenario.map.grid.clone());
    if from == to && draft.shift == [0, 0] {
        return rewrite(original, draft);
    }
    let regrid = Regrid { from, to, shift: draft.shift };
    // What is cut off goes first, while its labels still mean something.
    let kept = original.scenario.regridded(&regrid).0.regridded(&regrid.reversed()).0;
    let is_cut = kept != original.scenario;
    let cropped = is_cut.then(|| rewrite(original, &Draft::new(kept))).transpose()?;
    let cropped = cropped.as_ref().unwrap_or(original);
    let patches = relabel::files(&cropped.source, &regrid);
    rewrite(&patched(cropped, &patches, |read| read.map.grid == regrid.to)?, draft)
}

/// [`revise`], for a draft on the same grid.
fn rewrite(original: &Parsed, draft: &Draft) -> Result<Parsed, Problem> {
    patched(original, &diff::files(original, draft), |read| *read == draft.scenario)
}

/// The files with a patch made in each, with as little care as makes them read back right.
fn patched(
    original: &Parsed,
    patches: &[Patch],
    is_right: impl Fn(&Scenario) -> bool,
) -> Result<Parsed, Problem> {
    let main = &original.source.main().name;
    for care in [Care::Usual, Care::Cautious, Care::Afresh] {
        let mut folder = Folder::default();
        for (file, patch) in original.source.files.iter().zip(patches) {
            folder.held.insert(file.name.clone(), splice::file(file, patch, care));
        }
        match Parsed::load(&folder, main) {
            Ok(parsed) if is_right(&parsed.scenario) => return Ok(parsed),
            _ => {}
        }
    }
    Err(unwritable(main))
}

fn unwritable(file: &str) -> Problem {
    Problem::error(file, "the edits cannot be written so that they read back the same")
        .with_help("No file has been changed. Undo the last edits and try again.")
}

/// The main file's text, with other names for some of the files that it names. `rename` is given
/// the key and the old name.
pub(super) fn rename_files(main: &File, rename: impl Fn(&str, &str) -> Option<String>) -> String {
    let keys = super::source::FILE_KEYS.iter().filter_map(|key| {
        let patch = |node: &Node| {
            let name = node.text().and_then(|name| rename(key, name));
            name.map_or(Patch::Keep, |name| Patch::Set(Out::Text(name)))
        };
        let node = main.root.get(key)?;
        let items = || Patch::items(node.items().iter().map(patch));
        Some((key.to_string(), if *key == "mods" { items() } else { patch(node) }))
    });
    splice::file(main, &Patch::keys(keys.collect()), Care::Usual)
}
