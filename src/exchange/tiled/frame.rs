//! Where Tiled's cells and pixels lie on a grid.

use crate::hex::{Grid, Hex, Top};

const ROOT_3: f32 = 1.732_050_8;

/// Turns a grid's points into Tiled's pixels, and back.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The centre of the top left hex.
    origin: [f32; 2],
    /// Pixels to a hex radius, across and down.
    scale: [f32; 2],
}

impl Frame {
    /// `tile` is a tile's size, `side` the length of its straight side, and `first` the cell that is
    /// the grid's top left hex.
    pub fn new(grid: &Grid, tile: [f32; 2], side: f32, first: [i32; 2]) -> Frame {
        // Lines of hexes interlock along one axis, and every other one is shifted along the other.
        let along = usize::from(grid.top == Top::Pointy);
        let (mut steps, mut radii) = (tile, [ROOT_3; 2]);
        (steps[along], radii[along]) = ((tile[along] + side) / 2.0, 1.5);
        let mut origin = [0, 1].map(|axis| first[axis] as f32 * steps[axis] + tile[axis] / 2.0);
        if grid.shifted == crate::hex::Shifted::Odd {
            origin[1 - along] += tile[1 - along] / 2.0;
        }
        Frame { origin, scale: [0, 1].map(|axis| steps[axis].max(1.0) / radii[axis]) }
    }

    pub fn pixel(self, point: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.origin[axis] + point[axis] * self.scale[axis])
    }

    pub fn point(self, pixel: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| ((pixel[axis] - self.origin[axis]) / self.scale[axis]).clamp(-1e5, 1e5))
    }

    pub fn hex(self, grid: &Grid, pixel: [f32; 2]) -> Hex {
        grid.hex_at(self.point(pixel))
    }
}
