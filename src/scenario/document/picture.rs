//! The files of a map's scan and of counters' pictures: finding them, and bringing them into the
//! scenario's folder.
//!
//! Invariant: no other file is overwritten, and a save that fails leaves no copy behind.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Document;
use crate::art::{self, Gallery};
use crate::catalog::Catalog;
use crate::files::{Root, SHIPPED, folder_of, leaves_folder, read_bytes, write_atomically};
use crate::problem::{Problem, Severity};
use crate::scenario::Scan;
use crate::scenario::store::name_inside;

impl Document {
    /// Where the picture of the map's scan should be. That of a saved game is in no such file.
    pub fn scan_path(&self) -> Option<PathBuf> {
        self.gallery().path(&self.scenario().map.scan.as_ref()?.file)
    }

    pub(crate) fn gallery(&self) -> Gallery {
        if *self.root() == Root::Memory {
            return self.pictures.clone();
        }
        let bases = std::iter::successors(self.own_base(), |base| base.parsed.source.base());
        let mains = std::iter::once(self.main_file()).chain(bases.map(|base| base.main_file()));
        let homes = mains.filter(|main| !main.starts_with(SHIPPED)).map(|it| folder_of(it).into());
        Gallery { root: self.root().clone(), homes: homes.collect(), ..Gallery::default() }
    }

    /// A warning for each picture that the rules name for counters, and that cannot be shown.
    pub(super) fn art_warnings(&self, catalog: &Catalog) -> Vec<Problem> {
        let of_kinds = catalog.kinds.iter().filter_map(|kind| kind.look.picture.as_deref());
        let fields = catalog.fields.iter().filter(|field| field.is_picture());
        let warning = |file: &str| {
            let (cause, help) = catalog.gallery.counter_fault(file)?;
            let problem = Problem::warning(self.main_file(), cause).with_help(help);
            Some(problem.at_line(self.line_of_key("rules")))
        };
        of_kinds.chain(fields.filter_map(|it| it.default.as_str())).filter_map(warning).collect()
    }

    /// Whether the scan lies outside the folder, and not because it is that of a variant's base.
    pub(super) fn has_scan_to_bring_in(&self) -> bool {
        let inherited = self.own_base().and_then(|base| base.scenario().map.scan.as_ref());
        self.scenario().map.scan.as_ref().is_some_and(|Scan { file, .. }| {
            leaves_folder(file) && inherited.is_none_or(|scan| scan.file != *file)
        })
    }

    pub(super) fn scan_warning(&self) -> Option<Problem> {
        let (scan, path) = (self.scenario().map.scan.as_ref()?, self.scan_path()?);
        let damage = || self.gallery().board(&scan.file).is_none().then(|| "it is damaged".into());
        let fault = scan.is_board.then(|| art::fault(&path).or_else(damage)).flatten();
        let (name, fault) =
            (&scan.file, fault.map(|cause| format!("cannot be the board: {cause}")));
        let (cause, help) = if !art::exists(&path) {
            ("is missing", "Put it back, in the same letter case, or choose another in Map mode.")
        } else if let Some(fault) = &fault {
            (&**fault, "Choose another in Map mode.")
        } else if self.has_scan_to_bring_in() && !self.is_modified() {
            (
                "is outside the scenario's folder",
                "Move it inside, or a copy of the folder will lack it.",
            )
        } else {
            return None;
        };
        let source = &self.revised().ok()?.source;
        let node = source.part("map")?.get("scan")?.get("file")?;
        let problem = node
            .error(format!("the scan \"{name}\" {cause}"))
            .with_help(self.stored.case_help(name).unwrap_or(help.into()));
        Some(Problem { severity: Severity::Warning, ..problem })
    }

    /// Copies the scan's picture into `folder`, names the copy in its place, and then saves.
    pub(super) fn with_picture_in(
        &mut self,
        folder: &Path,
        save: impl FnOnce(&mut Document) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let source = self.scan_path().filter(|path| art::exists(path));
        // Unpacked, a name that leads outside would bring in a file of the reader's own.
        if let (Root::Pack(_), Some(Scan { file, .. })) =
            (self.root(), self.scenario().map.scan.clone())
        {
            self.rename_scan(&file, &name_inside(&file).unwrap_or(file.clone()));
        }
        let (Some(Scan { file: old, .. }), Some(source)) =
            (self.scenario().map.scan.clone(), source)
        else {
            return save(self);
        };
        let own_name = source.file_name().unwrap_or_default().to_string_lossy();
        let name =
            if leaves_folder(&old) { own_name.replace(['\\', ':'], "-") } else { old.clone() };
        let (new, is_fresh) = copy(&source, folder, &name).map_err(|error| {
            Problem::error(&old, format!("cannot copy the scan to {}: {error}", folder.display()))
                .with_help("Save to another folder, or remove the scan.")
        })?;
        self.rename_scan(&old, &new);
        save(self).inspect_err(|_| {
            self.rename_scan(&new, &old);
            // If this fails too, the save's own error is still the one to tell.
            let _ = is_fresh.then(|| fs::remove_file(folder.join(&new)));
        })
    }

    /// Saves, and then gives `folder` each of the counters' pictures that it lacks.
    pub(super) fn with_art_in(
        &mut self,
        folder: &Path,
        save: impl FnOnce(&mut Document) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let pictures = self.gallery().all_counters();
        save(self)?;
        for (name, source) in pictures.iter().filter(|(name, _)| !folder.join(name).exists()) {
            copy(source, folder, name).map_err(|error| {
                let cause = format!("the scenario is saved, but not this picture: {error}");
                Problem::error(name, cause).with_help(format!("Copy it from {}.", source.display()))
            })?;
        }
        Ok(())
    }

    fn rename_scan(&mut self, old: &str, new: &str) {
        if old != new {
            self.revised.take();
            self.history.rename_scan(&mut self.draft, old, new);
        }
    }
}

/// Puts a file in `folder` as `name` or, if another has that, with a number added. Gives the name,
/// and whether the file had to be written.
fn copy(source: &Path, folder: &Path, name: &str) -> io::Result<(String, bool)> {
    let bytes = art::read(source)?;
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let mut name = name.to_owned();
    for number in 2.. {
        let path = folder.join(&name);
        if path.symlink_metadata().is_err() {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            return write_atomically(&path, &bytes).map(|()| (name, true));
        } else if read_bytes(&path, art::MAX_BYTES).is_ok_and(|there| there == bytes) {
            break;
        }
        name = format!("{stem}-{number}{extension}");
    }
    Ok((name, false))
}
