//! A document and its base: making a variant of a scenario, and a whole scenario of a variant.
//!
//! Invariant: a base's files are read and never written.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::{Document, unshipped};
use crate::files::{Folder, MAIN_FILE, Root, SHIPPED, folder_of, join, relative};
use crate::problem::Problem;
use crate::scenario::history::Draft;
use crate::scenario::store::{self, Texts};
use crate::scenario::variant::base::{Base, rename};
use crate::scenario::{variant, write};
use crate::words::free_name;

fn first(mut problems: Vec<Problem>) -> Problem {
    problems.remove(0)
}

impl Document {
    pub(super) fn own_base(&self) -> Option<&Base> {
        self.original.source.base()
    }

    /// What the file calls its base, if it is a variant.
    pub fn base_name(&self) -> Option<&str> {
        self.original.source.main().root.get(variant::BASE)?.text()
    }

    /// The scenario that this is a variant of, as it was when this was read. It can be saved only
    /// in another folder.
    pub fn base(&self) -> Option<Result<Document, Vec<Problem>>> {
        let base = self.own_base()?;
        let within = folder_of(base.main_file());
        let root = match (within.strip_prefix(SHIPPED), self.root()) {
            (Some(name), _) => Root::Shipped(name.trim_end_matches('/').into()),
            (None, Root::Disk(folder)) => Root::Disk(folder.join(within)),
            (None, root) => root.clone(),
        };
        let texts = self.stored.held.clone().into_iter().chain(base.parsed.source.all_texts());
        let held = texts.filter_map(|(name, text)| Some((relative(within, &name)?, text)));
        let folder = Folder { root, held: held.collect() };
        Some(Document::copy_of(folder, &base.main_file()[within.len()..]))
    }

    /// The scenario as its files are now, without the unsaved work.
    pub(crate) fn as_stored(&self) -> Result<Document, Vec<Problem>> {
        Document::copy_of(self.stored.clone(), self.main_file())
    }

    /// The errors in what a variant asks of its base, such as a change to a unit that isn't there.
    pub(crate) fn failed_changes(&self) -> Vec<Problem> {
        let problems = self.own_base().map(|_| self.original.source.problems());
        problems.into_iter().flatten().filter(|problem| problem.is_error()).cloned().collect()
    }

    /// Whether a script is shipped or belongs to a variant's base, so that it can't be edited here.
    pub(super) fn is_read_only(&self, file: &str) -> bool {
        file.starts_with(SHIPPED) || self.is_inherited(file)
    }

    /// Whether a script is one that a variant's base runs, and no shipped rule set or mod.
    pub(crate) fn is_inherited(&self, file: &str) -> bool {
        self.own_base().is_some_and(|base| base.scripts.contains(file))
    }

    /// The script of a variant's base.
    pub(crate) fn base_script(&self) -> Option<&str> {
        self.own_base()?.scenario().script.as_deref()
    }

    /// The edits that give the scenario a script. In a variant it runs after the base's.
    #[cfg(feature = "editor")]
    pub(crate) fn script_edits(&self, name: &str) -> Vec<crate::scenario::Edit> {
        use crate::scenario::Edit;
        let (mods, script) = (&self.scenario().mods, &self.scenario().script);
        let kept = script.as_ref().filter(|it| Some(&***it) == self.base_script() && *it != name);
        let mods = kept.map(|script| Edit::Mods(mods.iter().chain([script]).cloned().collect()));
        mods.into_iter().chain([Edit::Script(Some(name.into()))]).collect()
    }

    /// Writes the unsaved work to a new file, as a variant of the scenario as it is stored. That is
    /// left as it is, and the document becomes the variant, with nothing to undo.
    ///
    /// A script that has been edited is copied beside the variant, and takes the other's place.
    pub fn save_as_variant(&mut self, path: &Path) -> Result<(), Problem> {
        let refuse = |cause: String, help: &str| {
            Problem::error(path.display().to_string(), cause).with_help(help)
        };
        let file = path.file_name().and_then(|name| name.to_str());
        let Some(file) = file.filter(|_| path.symlink_metadata().is_err()) else {
            let cause = "there is a file or folder of this name already".into();
            return Err(refuse(cause, "Name a new file, such as late-reserve.yaml."));
        };
        let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty());
        let parent = parent.unwrap_or(Path::new("."));
        let unwritable = |error: io::Error| {
            refuse(format!("cannot save the variant: {error}"), "Save to another folder.")
        };
        let base = match self.root() {
            Root::Memory | Root::Pack(_) => {
                let cause = "a variant needs a base, and this scenario has no folder yet".into();
                return Err(refuse(cause, "Save the scenario first."));
            }
            Root::Shipped(name)
                if parent.join(name).is_file() || parent.join(name).join(MAIN_FILE).exists() =>
            {
                let cause = format!("the \"{name}\" in that folder would be taken for the base");
                return Err(refuse(cause, "Save to another folder."));
            }
            Root::Shipped(name) => name.clone(),
            Root::Disk(folder) => {
                std::fs::create_dir_all(parent).map_err(unwritable)?;
                path_to(parent, folder, self.main_file()).map_err(unwritable)?
            }
        };
        let held = [(file.to_owned(), write::variant::fresh(&base))].into();
        let mut variant = Document::read(Folder { root: Root::Disk(parent.into()), held }, file)
            .map_err(first)?;
        variant.draft = self.draft_for(&variant)?;
        let write =
            |variant: &mut Document| store::create(parent, &unshipped(variant.own_texts()?), file);
        match variant.has_scan_to_bring_in() {
            true => variant.with_picture_in(parent, write)?,
            false => write(&mut variant)?,
        }
        *self = Document::read(Folder::new(Root::Disk(parent.into())), file).map_err(first)?;
        Ok(())
    }

    /// The scenario as it is now, with the names that its files have in a new variant of it.
    fn draft_for(&self, variant: &Document) -> Result<Draft, Problem> {
        let within = variant.own_base().map_or("", |base| folder_of(base.main_file()));
        let (files, main) = (self.folder()?, variant.main_file());
        let stem = main.rsplit_once('.').map_or(main, |(stem, _)| stem);
        let mut draft = Draft::new(self.scenario().clone());
        let Draft { scenario, scripts, .. } = &mut draft;
        scenario.map.scan.iter_mut().for_each(|scan| scan.file = join(within, &scan.file));
        for (key, name) in store::entries_mut(scenario) {
            let family = store::family(name, &files);
            if !family.keys().any(|file| self.draft.scripts.contains_key(file)) {
                *name = rename(&variant.stored, within, key, name);
                continue;
            }
            let is_alone = family.len() == 1 && family.contains_key(name);
            let place = |stem: &str, file: &str| {
                let file = &file[folder_of(name.trim_end_matches('/')).len()..];
                match (is_alone, key) {
                    (true, "script") => format!("{stem}.lua"),
                    (true, _) => format!("{stem}-{file}"),
                    (false, _) => format!("{stem}-lua/{file}"),
                }
            };
            let is_taken = |file: &str| variant.text(file).is_ok();
            *name = copy_family(name, &family, stem, place, is_taken, scripts);
        }
        Ok(draft)
    }

    /// A variant as a scenario that stands alone, in the files and comments of its first base.
    pub(super) fn standing_alone(&self, base: &Base) -> Result<Document, Problem> {
        let mut within = base;
        while let Some(lower) = within.parsed.source.base() {
            within = lower;
        }
        let (inherited, within) = (&within.scripts, folder_of(within.main_file()));
        let mut whole = self.clone();
        while let Some(lower) = whole.base() {
            whole = lower.map_err(first)?;
        }
        let files = self.folder()?;
        let mut draft = Draft::new(self.scenario().clone());
        let Draft { scenario, scripts, origins, .. } = &mut draft;
        let mut entries: Vec<_> = store::entries_mut(scenario).map(|(_, name)| name).collect();
        let is_inherited = |family: &Texts| family.keys().any(|file| inherited.contains(file));
        // The base's scripts keep their names, and a variant's give way to them.
        entries.sort_by_cached_key(|name| !is_inherited(&store::family(name, &files)));
        for name in entries {
            let family = store::family(name, &files);
            if family.is_empty() {
                continue;
            }
            let home = if is_inherited(&family) { within } else { "" };
            let inside = |file: &str| {
                let file = relative(home, file).unwrap_or_else(|| file.into());
                store::name_inside(&file).unwrap_or(file)
            };
            let is_free = family.keys().all(|file| !scripts.contains_key(&inside(file)));
            let place = |stem: &str, file: &str| match is_free {
                true => inside(file),
                false => format!("{stem}/{}", inside(file)),
            };
            *name = copy_family(name, &family, "variant", place, |_| false, scripts);
        }
        let units = whole.scenario().units.iter().enumerate();
        let places: HashMap<&str, usize> = units.map(|(index, unit)| (&*unit.id, index)).collect();
        let found: Vec<_> = scenario.units.iter().map(|it| places.get(&*it.id).copied()).collect();
        *origins = write::longest_rising(&found);
        whole.draft = draft;
        if whole.revised().is_err() {
            let held = [(MAIN_FILE.into(), write::fresh(whole.scenario()))].into();
            let scripts = whole.draft.scripts;
            whole =
                Document::read(Folder { root: Root::Memory, held }, MAIN_FILE).map_err(first)?;
            whole.draft.scripts = scripts;
        }
        Ok(whole)
    }
}

/// Adds a script and those that it loads to `copies`, each where `place` puts it, given `stem` or
/// the first numbered stem that leaves every name free. Gives the new name for `name`.
fn copy_family(
    name: &str,
    family: &Texts,
    stem: &str,
    place: impl Fn(&str, &str) -> String,
    is_taken: impl Fn(&str) -> bool,
    copies: &mut Texts,
) -> String {
    let is_free = |file: String| !copies.contains_key(&file) && !is_taken(&file);
    let stem = free_name(stem, |stem| !family.keys().all(|file| is_free(place(stem, file))));
    copies.extend(family.iter().map(|(file, text)| (place(&stem, file), text.clone())));
    place(&stem, name)
}

/// What a variant in the folder `from` calls the scenario with this folder and main file.
fn path_to(from: &Path, folder: &Path, main: &str) -> io::Result<String> {
    let (from, folder) = (from.canonicalize()?, folder.canonicalize()?);
    let mut path: PathBuf = pathdiff::diff_paths(&folder, from).unwrap_or(folder);
    if main != MAIN_FILE || path.as_os_str().is_empty() {
        path.push(main);
    }
    Ok(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
