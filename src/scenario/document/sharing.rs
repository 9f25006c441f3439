//! A map that other scenarios may use too: a shipped one, or a file outside the folder.
//!
//! Invariant: a shipped map is never written. While it differs from the program's own, the
//! scenario's files have a copy in its place, under a name that no other file had.

use std::sync::Arc;

use super::Document;
use crate::files::{Folder, SHIPPED, leaves_folder};
use crate::problem::Problem;
use crate::scenario::source::{Parsed, Source};
use crate::scenario::write;

/// Whose a scenario's map is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapHome<'a> {
    /// It lies in the scenario's own files.
    Own,
    /// It is the shipped map of this `name`. Saving a change to it writes the file `copy`.
    Shipped { name: &'a str, copy: &'a str },
    /// It was a shipped map, until a save gave the scenario this file.
    Copied(&'a str),
    /// It is this file, outside the scenario's folder.
    Shared(&'a str),
}

impl Document {
    /// A [`Document::blank`] that names a shipped map in place of its own, if there is such a map.
    #[cfg(feature = "editor")]
    pub(crate) fn on_shipped_map(&self, map: &str) -> Option<Document> {
        let held = [(super::MAIN_FILE.into(), write::fresh_on(self.scenario(), map))].into();
        Document::read(Folder { root: crate::files::Root::Memory, held }, super::MAIN_FILE).ok()
    }

    /// Whose the map is, as the files were last read or saved.
    pub fn map_home(&self) -> MapHome<'_> {
        let source = &self.original.source;
        let file = &source.file_of("map").name;
        match &self.map_copy {
            Some(MapCopy { file, is_saved: true }) => MapHome::Copied(file),
            Some(MapCopy { file: copy, .. }) => {
                let name = source.main().root.get("map").and_then(|node| node.text());
                MapHome::Shipped { name: name.unwrap_or(file), copy }
            }
            None if leaves_folder(file) => MapHome::Shared(file),
            None => MapHome::Own,
        }
    }
}

/// The file that takes a shipped map's place once it is changed.
#[derive(Clone)]
pub(super) struct MapCopy {
    pub file: String,
    /// Whether the stored scenario names it.
    pub is_saved: bool,
}

impl MapCopy {
    /// `None` if the map is not a shipped one.
    pub fn plan(source: &Source, folder: &Folder) -> Option<MapCopy> {
        source.file_of("map").name.starts_with(SHIPPED).then(|| {
            let is_taken = |name: &str| folder.read(name).is_ok();
            let mut file = "map.yaml".to_owned();
            for number in 2.. {
                if !is_taken(&file) {
                    break;
                }
                file = format!("map-{number}.yaml");
            }
            MapCopy { file, is_saved: false }
        })
    }

    /// The files with the copy in the shipped map's place, if that has been changed.
    pub fn substitute(&self, parsed: Arc<Parsed>) -> Result<Arc<Parsed>, Problem> {
        let (main, map) = (parsed.source.main(), parsed.source.file_of("map"));
        if Folder::default().read(&map.name).is_ok_and(|shipped| shipped == map.text) {
            return Ok(parsed);
        }
        let mut held = parsed.source.texts();
        let rename = |key: &str, _: &str| (key == "map").then(|| self.file.clone());
        held.insert(main.name.clone(), write::rename_files(main, rename));
        held.insert(self.file.clone(), map.text.clone());
        let folder = Folder { held, ..Folder::default() };
        Parsed::load(&folder, &main.name).map(Arc::new).map_err(|mut problems| problems.remove(0))
    }
}
