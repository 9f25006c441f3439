//! Where a scenario's pictures are: in its folder, its pack or a saved game.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::{Art, FOLDER, exists, fault, is_for_counters};
use crate::files::{Root, archive, join, leaves_folder, names_in};
use crate::problem::did_you_mean;

/// The most pixels that are kept along a side of a board, and of a counter's picture.
const BOARD_SIDE: u32 = 6000;
const COUNTER_SIDE: u32 = 256;

/// How many bytes of a save may be pictures.
const MOST_CARRIED: usize = 32 << 20;

/// The pictures that a saved game carries, by their names in a scenario's folder.
pub(crate) type Album = BTreeMap<String, Carried>;

/// A picture in a save, no larger than it is ever drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Carried {
    /// The width and height of the original, which a scan's fit refers to.
    size: [u32; 2],
    base64: String,
    #[serde(skip)]
    art: OnceLock<Option<Art>>,
}

impl Carried {
    fn of(art: &Art) -> Carried {
        let base64 = BASE64_STANDARD.encode(&art.level(f32::MAX).file().bytes);
        Carried { size: art.size(), base64, art: OnceLock::new() }
    }

    fn art(&self, side: u32) -> Option<Art> {
        let decoded = || Art::of_copy(&BASE64_STANDARD.decode(&self.base64).ok()?, self.size, side);
        self.art.get_or_init(decoded).clone()
    }
}

/// Where a scenario's pictures are found.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Gallery {
    pub root: Root,
    /// The scenario's own folder and then those of its bases, by their names in the root.
    pub homes: Vec<String>,
    /// All that there is, for the scenario of a saved game.
    pub carried: Option<Arc<Album>>,
}

impl Gallery {
    pub fn of_save(album: Album) -> Gallery {
        Gallery { carried: Some(album.into()), ..Gallery::default() }
    }

    fn carried(&self, name: &str) -> Option<&Carried> {
        self.carried.as_ref()?.get(name)
    }

    /// Where a file of the scenario should be, if it has a place on the disk.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        match &self.root {
            Root::Disk(folder) => Some(folder.join(name)),
            Root::Pack(pack) => (!leaves_folder(name)).then(|| pack.join(name)),
            // A mailed save could name any picture of its reader's, and a reply would carry it off.
            _ => (self.carried.is_none() && Path::new(name).is_absolute()).then(|| name.into()),
        }
    }

    /// Whether the scenario has a place for pictures at all.
    fn has_folder(&self) -> bool {
        matches!(self.root, Root::Disk(_) | Root::Pack(_))
    }

    fn counter_path(&self, file: &str) -> Option<PathBuf> {
        let name = Some(format!("{FOLDER}/{file}")).filter(|name| is_for_counters(name))?;
        self.homes.iter().filter_map(|home| self.path(&join(home, &name))).find(|it| exists(it))
    }

    /// Why a counter cannot show a picture, as a cause and a mend.
    pub fn counter_fault(&self, file: &str) -> Option<(String, String)> {
        match self.counter_path(file) {
            _ if file.is_empty() || !self.has_folder() => None,
            Some(path) => fault(&path).map(|cause| {
                (format!("cannot read the picture \"{file}\": {cause}"), "Replace the file.".into())
            }),
            None => {
                let all = self.all_counters();
                let known = Vec::from_iter(all.keys().map(|name| &name[FOLDER.len() + 1..]));
                let own = file.rsplit(['/', '\\']).next().unwrap_or(file);
                let mend = did_you_mean(own, &known).unwrap_or_else(|| {
                    format!("Put a PNG or JPEG of that name in the scenario's folder \"{FOLDER}\".")
                });
                Some((format!("there is no picture \"{file}\""), mend))
            }
        }
    }

    /// Every counter's picture, by its name in a scenario's folder.
    pub fn all_counters(&self) -> BTreeMap<String, PathBuf> {
        let names: Vec<String> = match &self.root {
            Root::Pack(pack) => {
                let names = |mut pack: zip::ZipArchive<_>| {
                    let name = |at| Some(pack.by_index_raw(at).ok()?.name().ok()?.into_owned());
                    (0..).map_while(name).collect()
                };
                archive(pack).map(names).unwrap_or_default()
            }
            _ => {
                let folders = self.homes.iter().filter_map(|home| self.path(&join(home, FOLDER)));
                let files = folders.flat_map(|folder| names_in(&folder));
                files.map(|file| format!("{FOLDER}/{file}")).collect()
            }
        };
        let found = |name: String| {
            let path = self.counter_path(name.strip_prefix(FOLDER)?.strip_prefix('/')?)?;
            Some((name, path))
        };
        names.into_iter().filter_map(found).collect()
    }

    pub fn counter(&self, file: &str) -> Option<Art> {
        match self.carried(&format!("{FOLDER}/{file}")) {
            Some(carried) => carried.art(COUNTER_SIDE),
            None => Art::of(self.counter_path(file)?, COUNTER_SIDE),
        }
    }

    pub fn board(&self, name: &str) -> Option<Art> {
        match self.carried(name) {
            Some(carried) => carried.art(BOARD_SIDE),
            None => Art::of(self.path(name)?, BOARD_SIDE),
        }
    }

    /// Every counter's picture and the board of this name, as far as a save has room.
    pub fn album(&self, board: Option<&str>) -> Album {
        let counters = self.all_counters().into_iter().map(|(name, at)| (name, at, COUNTER_SIDE));
        let board = board.and_then(|name| Some((name.to_owned(), self.path(name)?, BOARD_SIDE)));
        let carry = |(name, path, side)| Some((name, Carried::of(&Art::of(path, side)?)));
        let all = counters
            .chain(board)
            .filter_map(carry)
            .chain(self.carried.as_deref().cloned().unwrap_or_default());
        let mut room = MOST_CARRIED;
        let fits = |(_, it): &(String, Carried)| {
            room.checked_sub(it.base64.len()).inspect(|left| room = *left).is_some()
        };
        all.filter(fits).collect()
    }
}
