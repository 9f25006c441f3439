//! Replacing files.
//!
//! Invariant: a file is replaced whole or not at all, and so is a set of them, wherever the program
//! is stopped.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{is_missing, read_text};

/// While a folder has this file, the new contents of each file that it lists are ready to be swapped in.
const PENDING: &str = ".sandtable-saving";

/// Writes beside `path` and then swaps, so a failure leaves the old file whole.
pub(crate) fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    Staged::write(path, contents)?.swap()
}

/// Replaces some files of a folder, all or none. An error comes with the name of the file at fault.
///
/// All are first written beside their places, and then listed in [`PENDING`]. From that moment they
/// count as saved: whoever next reads the folder makes any swaps that are left.
pub(crate) fn replace_all<'a>(
    folder: &Path,
    files: &[(&'a str, &[u8])],
) -> Result<(), (&'a str, io::Error)> {
    let Some((first, _)) = files.first() else { return Ok(()) };
    fs::create_dir_all(folder).map_err(|error| (*first, error))?;
    let _turn = wait_for_turn(folder);
    let stage = |(name, contents): &(&'a str, &[u8])| {
        let path = folder.join(name);
        let made = fs::create_dir_all(path.parent().unwrap_or(folder));
        made.and_then(|()| Staged::by_name(&path, contents)).map_err(|error| (*name, error))
    };
    let mut staged = files.iter().map(stage).collect::<Result<Vec<_>, _>>()?;
    let mut commit = || {
        if staged.len() == 1 {
            return staged.drain(..).try_for_each(Staged::swap);
        }
        let names = Vec::from_iter(files.iter().map(|(name, _)| name));
        Staged::by_name(&folder.join(PENDING), &serde_json::to_vec(&names)?)?.swap()?;
        staged.iter_mut().for_each(|it| it.file.disable_cleanup(true));
        staged.clear();
        swap_pending(folder)
    };
    commit().map_err(|error| (*first, error))
}

/// Ends a [`replace_all`] in this folder that was cut short, if there was one.
pub(crate) fn finish_replacing(folder: &Path) -> io::Result<()> {
    if !folder.join(PENDING).exists() {
        return Ok(());
    }
    let _turn = wait_for_turn(folder);
    swap_pending(folder).map_err(|error| {
        io::Error::other(format!("a save was cut short, and cannot be finished: {error}"))
    })
}

fn swap_pending(folder: &Path) -> io::Result<()> {
    let names: Vec<String> = match read_text(&folder.join(PENDING)) {
        Err(error) if is_missing(&error) => return Ok(()),
        list => serde_json::from_str(&list?)?,
    };
    // A cut in the power must not find the swaps on the disk without the list, or the reverse.
    let flush = || File::open(folder).and_then(|it| it.sync_all()).ok();
    flush();
    for name in names {
        let path = place_of(&folder.join(name))?;
        fs::rename(waiting_place(&path), path)
            .or_else(|error| if is_missing(&error) { Ok(()) } else { Err(error) })?;
    }
    flush();
    fs::remove_file(folder.join(PENDING))
}

/// Keeps other Sandtables from changing a folder, on the systems that can lock one.
fn wait_for_turn(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|folder| folder.lock().is_ok())
}

/// Following a link replaces the file that it points to, and keeps the link.
fn place_of(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

fn waiting_place(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.saving", path.file_name().unwrap_or_default().display()))
}

/// A file's next contents, written beside it. They are removed unless they are swapped in.
pub(crate) struct Staged {
    file: NamedTempFile,
    path: PathBuf,
}

impl Staged {
    pub fn write(path: &Path, contents: &[u8]) -> io::Result<Staged> {
        Staged::named(&tempfile::Builder::new(), place_of(path)?, contents)
    }

    /// In the file's [`waiting_place`], where it can be found again.
    fn by_name(path: &Path, contents: &[u8]) -> io::Result<Staged> {
        let path = place_of(path)?;
        let waiting = waiting_place(&path);
        // Whatever is there was left by a save that never came to count.
        fs::remove_file(&waiting).ok();
        let name = waiting.file_name().unwrap_or_default();
        Staged::named(tempfile::Builder::new().prefix(name).rand_bytes(0), path, contents)
    }

    fn named(name: &tempfile::Builder, path: PathBuf, contents: &[u8]) -> io::Result<Staged> {
        let folder = path.parent().ok_or_else(|| io::Error::other("that is not a file's name"))?;
        // A file made in the usual way gets the usual permissions, where tempfile's own is private.
        let mut file = name.make_in(folder, |name| File::create_new(name))?;
        match path.metadata() {
            Ok(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            Ok(old) => file.as_file().set_permissions(old.permissions())?,
            Err(_) => {}
        }
        file.as_file_mut().write_all(contents)?;
        file.as_file().sync_all()?;
        Ok(Staged { file, path })
    }

    /// Adds all that is left of `more` to the contents.
    pub fn append(&mut self, more: &mut impl Read) -> io::Result<()> {
        io::copy(more, self.file.as_file_mut())?;
        self.file.as_file().sync_all()
    }

    pub fn swap(self) -> io::Result<()> {
        self.file.persist(&self.path)?;
        Ok(())
    }
}
