//! Packs: a scenario and all that it needs, as one zip file.
//!
//! Invariant: a pack is read into memory whole, and no name in it leads to anything outside it.

use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Document;
use crate::art;
use crate::files::{
    Folder, MAIN_FILE, MAX_BYTES, Root, archive, leaves_folder, unpacked, write_atomically,
};
use crate::problem::Problem;
use crate::scenario::store::Texts;
use crate::scenario::{Edit, Scan};

/// The file by which a pack is known, and its format.
const MANIFEST: &str = "sandtable-pack.json";
const FORMAT: u64 = 1;

/// The most files in a pack, and the most bytes of text.
const MAX_FILES: usize = 10_000;
const MAX_TEXT: u64 = 256 << 20;

/// Whether a file starts as a zip file does.
pub(super) fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut it| it.read_exact(&mut start)).is_ok()
        && start == *b"PK\x03\x04"
}

pub(super) fn open(path: &Path) -> Result<Folder, Problem> {
    let refuse =
        |cause: String, help: &str| Problem::error(path.to_string_lossy(), cause).with_help(help);
    let damaged = |error: io::Error| {
        refuse(format!("cannot read the pack: {error}"), "Ask for it to be packed again.")
    };
    let mut archive = archive(path).map_err(damaged)?;
    let Ok(manifest) = unpacked(&mut archive, MANIFEST, 1 << 20) else {
        return Err(refuse(
            "this is no Sandtable pack".into(),
            "Unpack it, or import it if it is a spreadsheet.",
        ));
    };
    let manifest: serde_json::Value =
        serde_json::from_slice(&manifest).map_err(|it| damaged(it.into()))?;
    if manifest["format"].as_u64().is_none_or(|format| format > FORMAT) {
        let cause = format!(
            "the pack has format {}, and this program reads up to {FORMAT}",
            manifest["format"]
        );
        return Err(refuse(cause, "Open it with a later Sandtable."));
    } else if archive.len() > MAX_FILES {
        return Err(damaged(io::Error::other(format!(
            "it is over the limit of {MAX_FILES} files"
        ))));
    }
    let (mut held, mut room) = (Texts::new(), MAX_TEXT);
    for index in 0..archive.len() {
        let name = archive.by_index_raw(index).and_then(|it| Ok(it.name()?.into_owned()));
        let name = name.map_err(|it| damaged(it.into()))?;
        if leaves_folder(&name) || name.starts_with('<') {
            return Err(damaged(io::Error::other(format!(
                "its file \"{name}\" would lie outside it"
            ))));
        }
        let is_picture = manifest["scan"] == *name || art::is_for_counters(&name);
        if name != MANIFEST && !is_picture && !name.ends_with('/') {
            let bytes = unpacked(&mut archive, &name, MAX_BYTES).map_err(damaged)?;
            room = room.checked_sub(bytes.len() as u64).ok_or_else(|| {
                let most = MAX_TEXT >> 20;
                damaged(io::Error::other(format!("unpacked, it is over the limit of {most} MiB")))
            })?;
            // Only text is ever asked for.
            held.extend(String::from_utf8(bytes).ok().map(|text| (name, text)));
        }
    }
    Ok(Folder { root: Root::Pack(path.into()), held })
}

impl Document {
    /// Whether a path is a file that holds a pack, by its content.
    pub(crate) fn is_pack(path: &Path) -> bool {
        is_zip(path) && archive(path).is_ok_and(|it| it.index_for_name(MANIFEST).is_some())
    }

    /// Writes the scenario as it is now, with all that it needs, to one file. Only a pack or an empty
    /// file is ever written over.
    pub(crate) fn pack(&self, path: &Path, with_scan: bool) -> Result<(), Problem> {
        let refuse = |cause: String, help: &str| {
            Problem::error(path.to_string_lossy(), cause).with_help(help)
        };
        if path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0)
            && !Document::is_pack(path)
        {
            return Err(refuse(
                "there is another file of that name".into(),
                "Choose another name, so that it is not lost.",
            ));
        }
        let mut copy =
            self.own_base().map_or_else(|| Ok(self.clone()), |base| self.standing_alone(base))?;
        let is_board = self.scenario().map.scan.as_ref().is_some_and(|scan| scan.is_board);
        let source = self.scan_path().filter(|it| (with_scan || is_board) && art::exists(it));
        let mut picture = None;
        let scan = copy.scenario().map.scan.clone().zip(source).map(|(scan, source)| {
            let own =
                source.file_name().unwrap_or_default().to_string_lossy().replace(['\\', ':'], "-");
            let file =
                if leaves_folder(&scan.file) { own } else { crate::files::join("", &scan.file) };
            picture = Some((file.clone(), source));
            Scan { file, ..scan }
        });
        copy.apply(Edit::Scan(scan));
        let (texts, _) = copy.files_inside()?;
        let manifest = serde_json::json!({
            "format": FORMAT,
            "engine": env!("CARGO_PKG_VERSION"),
            "scan": picture.as_ref().map(|it| &it.0),
        });
        let mut pictures = self.gallery().all_counters();
        pictures.extend(picture);
        let write = || -> io::Result<()> {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            let mut add = |name: &str, bytes: &[u8]| -> io::Result<()> {
                zip.start_file(
                    name,
                    SimpleFileOptions::default().last_modified_time(Default::default()),
                )?;
                zip.write_all(bytes)
            };
            add(MANIFEST, format!("{manifest:#}\n").as_bytes())?;
            texts.iter().try_for_each(|(name, text)| add(name, text.as_bytes()))?;
            pictures.iter().try_for_each(|(name, source)| add(name, &art::read(source)?))?;
            write_atomically(path, zip.finish()?.get_ref())
        };
        debug_assert!(texts.contains_key(MAIN_FILE));
        write().map_err(|error| {
            refuse(
                format!("cannot write the pack: {error}"),
                "Choose a folder that exists and can be written.",
            )
        })
    }
}
