//! A decoded picture, at each size that it may be drawn.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use image::DynamicImage;
use image::codecs::jpeg::JpegEncoder;
use resvg::tiny_skia::{ColorU8, Pixmap};

use super::{decode, halvings, pack_of, read};

/// How many pixels may be kept decoded, before all are dropped.
const MOST_KEPT: u64 = 80_000_000;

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
    pub(super) fn of(path: PathBuf, side: u32) -> Option<Art> {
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

    /// A file that holds a smaller copy of a picture of this `size`.
    pub(super) fn of_copy(bytes: &[u8], size: [u32; 2], side: u32) -> Option<Art> {
        Some(Art(Arc::new(Decoded { size: size.map(|it| it.max(1)), ..Decoded::of(bytes, side)? })))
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
