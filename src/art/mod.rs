//! Pictures that a designer brings: a scanned map, and art for counters.
//!
//! Invariant: no game depends on one, and a picture past the limits is refused before it is decoded.

mod gallery;
mod levels;

use std::io::{self, Cursor};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

use crate::files::{archive, extension, read_bytes, unpacked};
pub(crate) use gallery::{Album, Gallery};
pub(crate) use levels::Art;

/// The folder of a scenario that holds its counters' pictures.
pub(crate) const FOLDER: &str = "pictures";

/// The size of the largest picture that is read.
pub(crate) const MAX_BYTES: u64 = 256 << 20;
const MAX_PIXELS: u64 = 150_000_000;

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
    if decoder.total_bytes() > 4 * MAX_PIXELS {
        let most = 4 * MAX_PIXELS / 1_000_000;
        return Err(format!(
            "unpacked, it is over the limit of {most} MB. Save it with 8 bits a channel"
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
