//! A scan's pixels, at full size and at each half of that.

use std::path::Path;

use egui::ColorImage;
use image::DynamicImage;

use crate::art;

/// The side of the squares that a level is cut into. Every GPU can hold one.
pub const TILE: u32 = 510;

pub struct Picture {
    /// Each is half as wide as the one before, and the last is one tile.
    levels: Vec<DynamicImage>,
}

impl Picture {
    /// The error is a sentence for the designer.
    pub fn read(path: &Path) -> Result<Picture, String> {
        let name = path.file_name().unwrap_or(path.as_os_str()).display();
        let image =
            art::read(path).map_err(|error| error.to_string()).and_then(|it| art::decode(&it));
        let image = image.map_err(|cause| format!("Cannot read \"{name}\": {cause}."))?;
        Ok(Picture { levels: art::halvings(image, TILE).collect() })
    }

    pub fn smallest_level(&self) -> usize {
        self.levels.len() - 1
    }

    /// A level's width and height. Level 0 is the full size.
    pub fn size(&self, level: usize) -> [u32; 2] {
        [self.levels[level].width(), self.levels[level].height()]
    }

    /// The part of a level from `min` up to `max`.
    pub fn part(&self, level: usize, min: [u32; 2], max: [u32; 2]) -> ColorImage {
        let part = self.levels[level].crop_imm(min[0], min[1], max[0] - min[0], max[1] - min[1]);
        let size = [part.width() as usize, part.height() as usize];
        ColorImage::from_rgba_unmultiplied(size, &part.into_rgba8())
    }
}
