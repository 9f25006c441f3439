//! Pictures that a designer brings: a scanned map, and art for counters.
//!
//! Invariant: no game depends on one, and a picture past the limits is refused before it is decoded.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use resvg::tiny_skia::{ColorU8, Pixmap};
use serde::{Deserialize, Serialize};

use crate::files::{
    Root, archive, extension, join, leaves_folder, names_beside, read_bytes, unpacked,
};
use crate::problem::did_you_mean;

/// The folder of a scenario that holds its counters' pictures.
pub(crate) const FOLDER: &str = "pictures";

/// The size of the largest picture that is read.
pub(crate) const MAX_BYTES: u64 = 256 << 20;
const MAX_PIXELS: u64 = 150_000_000;

/// The most pixels that are kept along a side of a board, and of a counter's picture.
const BOARD_SIDE: u32 = 6000;
const COUNTER_SIDE: u32 = 256;

/// How many pixels may be kept decoded, before all are dropped.
const MOST_KEPT: u64 = 80_000_000;

/// How many bytes of a save may be pictures. It is half of the largest save that can be opened.
const MOST_CARRIED: usize = 32 << 20;

/// The file at a path, which may lead into a pack.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let Some(pack) = pack_of(path) else { return read_bytes(path, MAX_BYTES) };
    unpacked(&mut archive(pack)?, &name_in(pack, path), MAX_BYTES)
}

pub(crate) fn exists(path: &Path) -> bool {
    let holds =
        |pack| archive(pack).is_ok_and(|it| it.index_for_name(&name_in(pack, path)).is_some());
    path.is_file() || pack_of(path).is_some_and(holds)
}

fn pack_of(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|it| it.is_file())
}

fn name_in(pack: &Path, path: &Path) -> String {
    path.strip_prefix(pack).unwrap_or(path).to_string_lossy().replace('\\', "/")
}

/// Whether a name in a scenario's folder is that of a counter's picture.
pub(crate) fn is_for_counters(name: &str) -> bool {
    name.split_once('/').is_some_and(|(folder, file)| folder == FOLDER && !file.contains('/'))
        && ["png", "jpg", "jpeg"].contains(&&*extension(name.as_ref()))
}

fn cause(error: ImageError) -> String {
    match error {
        ImageError::Unsupported(_) => "it is not a PNG or JPEG picture. Save it as one".into(),
        error => format!("it is damaged ({})", error.to_string().trim()),
    }
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, String> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let decoder = reader.map_err(|error| error.to_string())?.into_decoder().map_err(cause)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        let most = MAX_PIXELS / 1_000_000;
        return Err(format!(
            "{width} × {height} is over the limit of {most} million pixels. Save it smaller"
        ));
    }
    Ok(decoder)
}

/// What the start of a file shows to be wrong with it as a picture.
pub(crate) fn fault(path: &Path) -> Option<String> {
    read(path).map_or_else(|error| Some(error.to_string()), |bytes| decoder(&bytes).err())
}

/// The error is a cause.
pub(crate) fn decode(bytes: &[u8]) -> Result<DynamicImage, String> {
    let mut decoder = decoder(bytes)?;
    // A camera stores which way is up apart from the pixels.
    let orientation = decoder.orientation().map_err(cause)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(cause)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// A picture, and then each half of the last until no side is over `smallest`.
pub(crate) fn halvings(image: DynamicImage, smallest: u32) -> impl Iterator<Item = DynamicImage> {
    std::iter::successors(Some(image), move |image| {
        let (width, height) = (image.width(), image.height());
        (width.max(height) > smallest)
            .then(|| image.thumbnail_exact(width.div_ceil(2), height.div_ceil(2)))
    })
}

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
        let base64 = BASE64_STANDARD.encode(&art.0.levels[0].file().bytes);
        Carried { size: art.size(), base64, art: OnceLock::new() }
    }

    fn art(&self, side: u32) -> Option<Art> {
        let decoded = || {
            let whole = Decoded::of(&BASE64_STANDARD.decode(&self.base64).ok()?, side)?;
            Some(Art(Arc::new(Decoded { size: self.size.map(|side| side.max(1)), ..whole })))
        };
        self.art.get_or_init(decoded).clone()
    }
}

/// Where a scenario's pictures are found.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Gallery {
    pub root: Root,
    /// The scenario's own folder and then those of its bases, by their names in the root.
    pub homes: Vec<String>,
    pub carried: Arc<Album>,
}

impl Gallery {
    /// Where a file of the scenario should be, if it has a place on the disk.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        match &self.root {
            Root::Disk(folder) => Some(folder.join(name)),
            Root::Pack(pack) => (!leaves_folder(name)).then(|| pack.join(name)),
            _ => Path::new(name).is_absolute().then(|| name.into()),
        }
    }

    /// Whether the scenario has a place for pictures at all.
    pub fn has_folder(&self) -> bool {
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
                let files = folders.flat_map(|folder| names_beside(&folder.join("any")));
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
        match self.carried.get(&format!("{FOLDER}/{file}")) {
            Some(carried) => carried.art(COUNTER_SIDE),
            None => Art::of(self.counter_path(file)?, COUNTER_SIDE),
        }
    }

    pub fn board(&self, name: &str) -> Option<Art> {
        match self.carried.get(name) {
            Some(carried) => carried.art(BOARD_SIDE),
            None => Art::of(self.path(name)?, BOARD_SIDE),
        }
    }

    /// Every counter's picture and the board of this name, as far as a save has room.
    pub fn album(&self, board: Option<&str>) -> Album {
        let counters = self.all_counters().into_iter().map(|(name, at)| (name, at, COUNTER_SIDE));
        // A mailed save could name any picture of its reader's, and the reply would carry it off.
        let board = board.filter(|_| self.has_folder());
        let board = board.and_then(|name| Some((name.to_owned(), self.path(name)?, BOARD_SIDE)));
        let carry = |(name, path, side)| Some((name, Carried::of(&Art::of(path, side)?)));
        let all = counters.chain(board).filter_map(carry).chain((*self.carried).clone());
        let mut room = MOST_CARRIED;
        let fits = |(_, it): &(String, Carried)| {
            room.checked_sub(it.base64.len()).inspect(|left| room = *left).is_some()
        };
        all.filter(fits).collect()
    }
}

/// A picture, ready to be drawn. Two are equal if their files were.
#[derive(Clone)]
pub(crate) struct Art(Arc<Decoded>);

struct Decoded {
    hash: u64,
    /// The file's own width and height.
    size: [u32; 2],
    /// Each is half as wide as the one before.
    levels: Vec<Level>,
}

impl Decoded {
    fn of(bytes: &[u8], side: u32) -> Option<Decoded> {
        const SMALLEST: u32 = 32;
        let whole = decode(bytes).ok()?;
        let size = [whole.width(), whole.height()];
        let largest = if size[0].max(size[1]) > side { whole.thumbnail(side, side) } else { whole };
        let levels = halvings(largest, SMALLEST).map(|image| Level::new(&image));
        let (hash, levels) =
            (rustc_hash::FxBuildHasher.hash_one(bytes), levels.collect::<Option<_>>()?);
        Some(Decoded { hash, size, levels })
    }
}

/// A picture at one size.
pub(crate) struct Level {
    pub pixels: Pixmap,
    file: OnceLock<Encoded>,
}

pub(crate) struct Encoded {
    pub is_jpeg: bool,
    pub bytes: Vec<u8>,
}

impl Level {
    fn new(image: &DynamicImage) -> Option<Level> {
        let mut pixels = Pixmap::new(image.width(), image.height())?;
        for (pixel, color) in pixels.pixels_mut().iter_mut().zip(image.to_rgba8().pixels()) {
            let [r, g, b, a] = color.0;
            *pixel = ColorU8::from_rgba(r, g, b, a).premultiply();
        }
        Some(Level { pixels, file: OnceLock::new() })
    }

    /// As a JPEG file or, if any of it can be seen through, a PNG.
    pub fn file(&self) -> &Encoded {
        self.file.get_or_init(|| {
            let (pixels, mut bytes) = (self.pixels.pixels(), Vec::new());
            if !pixels.iter().all(|pixel| pixel.is_opaque()) {
                let bytes = self.pixels.encode_png().expect("memory can be written");
                return Encoded { is_jpeg: false, bytes };
            }
            let rgb: Vec<u8> =
                pixels.iter().flat_map(|it| [it.red(), it.green(), it.blue()]).collect();
            let (width, height) = (self.pixels.width(), self.pixels.height());
            JpegEncoder::new_with_quality(&mut bytes, 88)
                .encode(&rgb, width, height, image::ExtendedColorType::Rgb8)
                .expect("its size is capped");
            Encoded { is_jpeg: true, bytes }
        })
    }
}

impl Art {
    /// A file is decoded once, for as long as it stays the same.
    fn of(path: PathBuf, side: u32) -> Option<Art> {
        type Key = (PathBuf, SystemTime, u32);
        static KEPT: Mutex<BTreeMap<Key, Option<Art>>> = Mutex::new(BTreeMap::new());
        let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let stored = pack_of(&path).unwrap_or(&path).metadata().ok()?.modified().ok()?;
        let key = (path, stored, side);
        if let Some(known) = kept().get(&key) {
            return known.clone();
        }
        let art = Decoded::of(&read(&key.0).ok()?, side).map(|it| Art(Arc::new(it)));
        let mut kept = kept();
        let pixels =
            kept.values().flatten().map(|art| art.0.levels[0].pixels.pixels().len() as u64);
        if pixels.sum::<u64>() > MOST_KEPT {
            kept.clear();
        }
        kept.insert(key, art.clone());
        art
    }

    pub fn size(&self) -> [u32; 2] {
        self.0.size
    }

    /// The smallest level that is at least so many pixels wide, or else the largest.
    pub fn level(&self, width: f32) -> &Level {
        let levels = &self.0.levels;
        levels.iter().rfind(|level| level.pixels.width() as f32 >= width).unwrap_or(&levels[0])
    }

    /// A number that only the same file has.
    pub fn number(&self) -> u64 {
        self.0.hash
    }
}

impl PartialEq for Art {
    fn eq(&self, other: &Art) -> bool {
        self.number() == other.number()
    }
}

impl Eq for Art {}

impl Hash for Art {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number().hash(state);
    }
}

impl std::fmt::Debug for Art {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Art({:x})", self.number())
    }
}
