//! Reading files and archives.
//!
//! Invariant: nothing past a limit on its size is ever held in memory.

use std::collections::BTreeSet;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use zip::ZipArchive;

use super::MAIN_FILE;

/// The size of the largest file that is read.
pub(crate) const MAX_BYTES: u64 = 64 << 20;

/// The names of what a folder holds, in order.
pub(crate) fn names_in(folder: &Path) -> BTreeSet<String> {
    const MOST: usize = 10_000;
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.take(MOST).filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

/// The files and the scenarios' folders that lie where a path points, in order.
pub(crate) fn names_beside(path: &Path) -> BTreeSet<String> {
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    let mut names = names_in(folder);
    names.retain(|name| folder.join(name).is_file() || folder.join(name).join(MAIN_FILE).exists());
    names
}

/// A text without its byte order mark.
pub(crate) fn unmarked(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// Whether a read failed only because no file has that name.
pub(crate) fn is_missing(error: &io::Error) -> bool {
    use io::ErrorKind::*;
    matches!(error.kind(), NotFound | NotADirectory | IsADirectory)
}

/// Reads a file, refusing one of more than `most` bytes.
pub(crate) fn read_bytes(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(format!("it is over the limit of {} MiB", most >> 20)));
    }
    Ok(bytes)
}

pub(crate) fn archive(path: &Path) -> io::Result<ZipArchive<File>> {
    Ok(ZipArchive::new(File::open(path)?)?)
}

/// One file of an archive, unless it has more than `most` bytes.
pub(crate) fn unpacked(zip: &mut ZipArchive<File>, name: &str, most: u64) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (zip.by_name(name)?, Vec::new());
    if file.size() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        let most = most.div_ceil(1 << 20);
        return Err(io::Error::other(format!("unpacked, it is over the limit of {most} MiB")));
    }
    Ok(bytes)
}

/// Reads a UTF-8 file, refusing one past the size limit.
pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    text_of(read_bytes(path, MAX_BYTES)?)
}

pub(crate) fn text_of(bytes: Vec<u8>) -> io::Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = good.iter().filter(|byte| **byte == b'\n').count() as u32 + 1;
        io::Error::other(NotUtf8 { line })
    })
}

/// The line of a file's first byte that is not UTF-8, if that is why it could not be read.
pub(crate) fn bad_line(error: &io::Error) -> Option<u32> {
    Some(error.get_ref()?.downcast_ref::<NotUtf8>()?.line)
}

#[derive(Debug)]
struct NotUtf8 {
    line: u32,
}

impl fmt::Display for NotUtf8 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} is not UTF-8 text; save the file as UTF-8", self.line)
    }
}

impl std::error::Error for NotUtf8 {}
