//! Where text comes from: a scenario's folder, the program itself, a pack or a saved game.
//!
//! Invariant: a file is replaced whole or not at all.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use include_dir::{Dir, include_dir};
use zip::ZipArchive;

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

/// The size of the largest file that is read.
const MAX_BYTES: u64 = 64 << 20;

/// Where a [`Folder`] looks for a file that it doesn't hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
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
            (None, Root::Disk(folder)) => return read_text(&folder.join(name)),
            (None, Root::Memory | Root::Pack(_)) => None,
        };
        let text = embedded.and_then(|file| file.contents_utf8());
        text.map(str::to_owned)
            .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "there is no such file"))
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
            (None, Root::Disk(root)) => {
                names_beside(&root.join(folder).join("any")).into_iter().collect()
            }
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

/// A title as a name for a file or an id: "Mill Creek" gives `mill-creek`.
pub(crate) fn slug(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// The end of a file's name in lower case, without its dot. It is empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The part of a file's name up to and including its last `/`.
pub(crate) fn folder_of(name: &str) -> &str {
    &name[..name.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The name of what is called `name` in the folder `within`, with no needless `.` or `..`.
pub(crate) fn join(within: &str, name: &str) -> String {
    let is_rooted = name.starts_with(['/', '<']) || name.get(1..2) == Some(":");
    if within.is_empty() && !name.starts_with('.') || is_rooted {
        return name.into();
    }
    let mut parts = Vec::from_iter(within.starts_with('/').then_some(""));
    for part in within.split('/').chain(name.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| !matches!(*last, ".." | "")) => {
                parts.truncate(parts.len() - 1)
            }

            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Whether a file's name points outside the scenario's folder, on any system.
pub(crate) fn leaves_folder(name: &str) -> bool {
    let inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    name.get(1..2) == Some(":") || !Path::new(&name.replace('\\', "/")).components().all(inside)
}

/// What the folder `within` calls a file: the reverse of [`join`], where names alone can tell it.
pub(crate) fn relative(within: &str, name: &str) -> Option<String> {
    match name.strip_prefix(within) {
        Some(inside) => Some(inside.into()),
        None if name.starts_with(SHIPPED) => Some(name.into()),
        None if within.starts_with(SHIPPED) => None,
        None => {
            let path = pathdiff::diff_paths(name, within)?;
            Some(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
        }
    }
}

/// The files and the scenarios' folders that lie where a path points, in order.
pub(crate) fn names_beside(path: &Path) -> BTreeSet<String> {
    const MOST: usize = 10_000;
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty());
    let entries = folder.unwrap_or(Path::new(".")).read_dir().into_iter().flatten().flatten();
    (entries.take(MOST))
        .filter(|entry| entry.path().is_file() || entry.path().join(MAIN_FILE).exists())
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect()
}

/// The files that the name of a rule set or mod may mean, the likelier first.
pub(crate) fn script_files(name: &str) -> [String; 2] {
    let path = name.trim_start_matches("./").trim_end_matches('/');
    [format!("{path}/init.lua"), format!("{}.lua", path.strip_suffix(".lua").unwrap_or(path))]
}

/// The files that the name of a map may mean. A designer's own come first, so that no later
/// shipped name can take their place.
pub(crate) fn map_files(name: &str) -> [String; 3] {
    [name.into(), format!("{name}.yaml"), format!("{SHIPPED}maps/{name}.yaml")]
}

/// Whether a read failed only because no file has that name.
pub(crate) fn is_missing(error: &io::Error) -> bool {
    use io::ErrorKind::*;
    matches!(error.kind(), NotFound | NotADirectory | IsADirectory)
}

/// The file that `require(name)` means in `file`, unless the name would lead out of its folder.
pub(crate) fn required_file(file: &str, name: &str) -> Option<String> {
    let parts: Vec<&str> = name.strip_suffix(".lua").unwrap_or(name).split(['.', '/']).collect();
    let folder = if matches!(parts[..], ["std", _]) { SHIPPED } else { folder_of(file) };
    let is_sound = parts.iter().all(|part| !part.is_empty() && !part.contains(['\\', ':']));
    is_sound.then(|| format!("{folder}{}.lua", parts.join("/")))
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

/// Reads a file, refusing one of more than `most` bytes.
pub(crate) fn read_bytes(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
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
    String::from_utf8(read_bytes(path, MAX_BYTES)?).map_err(|error| {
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

/// Writes beside `path` and then swaps, so a failure leaves the old file whole.
pub(crate) fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    Staged::write(path, contents)?.swap()
}

/// A file's next contents, written beside it. They are removed unless they are swapped in.
pub(crate) struct Staged {
    file: tempfile::NamedTempFile,
    path: PathBuf,
}

impl Staged {
    pub fn write(path: &Path, contents: &[u8]) -> io::Result<Staged> {
        // Following a link first replaces the file that it points to, and keeps the link.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().ok_or_else(|| io::Error::other("that is not a file's name"))?;
        // A file made in the usual way gets the usual permissions, where tempfile's own is private.
        let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        match path.metadata() {
            Ok(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            Ok(old) => file.as_file().set_permissions(old.permissions())?,
            Err(_) => {}
        }
        file.write_all(contents)?;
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
