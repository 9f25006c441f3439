//! The file that holds one window's unsaved work.
//!
//! Invariant: a slot is locked for as long as its window lives, and the system unlocks it if the
//! program dies. So work in an unlocked slot was left by a crash.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::files::write_atomically;
use crate::scenario::Unsaved;

const WORK: &str = "work.json";
const LOCK: &str = "lock";

#[derive(Serialize, Deserialize)]
pub(super) struct Work {
    pub scenario: Unsaved,
    /// Each unsaved line of play, as the text of a save.
    pub lines: Vec<String>,
}

/// A folder with a lock and, while there is any, the work.
pub(super) struct Slot {
    folder: PathBuf,
    _lock: File,
}

impl Slot {
    pub fn new(parent: &Path) -> io::Result<Slot> {
        fs::create_dir_all(parent)?;
        Slot::lock(tempfile::Builder::new().prefix("window-").tempdir_in(parent)?.keep())
    }

    fn lock(folder: PathBuf) -> io::Result<Slot> {
        let lock = File::create(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Slot { folder, _lock: lock })
    }

    /// The slots that no window holds, with when they were written, the latest first.
    pub fn abandoned(parent: &Path) -> Vec<(SystemTime, Slot)> {
        let folders = fs::read_dir(parent).into_iter().flatten().flatten().map(|item| item.path());
        let written = |folder: &Path| folder.join(WORK).metadata().ok()?.modified().ok();
        let mut slots: Vec<_> =
            folders.filter_map(|at| Some((written(&at)?, Slot::lock(at).ok()?))).collect();
        slots.sort_by_key(|(written, _)| std::cmp::Reverse(*written));
        slots
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(WORK)
    }

    pub fn write(&self, work: &Work) -> io::Result<()> {
        write_atomically(&self.path(), &serde_json::to_vec(work)?)
    }

    pub fn read(&self) -> io::Result<Work> {
        Ok(serde_json::from_slice(&fs::read(self.path())?)?)
    }

    pub fn remove(self) {
        let Slot { folder, _lock: lock } = self;
        // The work goes while it is locked, so that no other window offers it.
        let _ = fs::remove_file(folder.join(WORK));
        drop(lock);
        let _ = fs::remove_dir_all(folder);
    }
}
