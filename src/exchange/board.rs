//! The bare map as a picture, for the board of a VASSAL module.

use std::fmt;
use std::io;

use super::picture::Position;
use crate::draw::atlas::Atlas;
use crate::draw::picture::{Picture, Point};
use crate::draw::{Scene, map, raster};
use crate::game::Game;
use crate::hex::Top;
use crate::problem::Problem;
use crate::script::worded;

/// The most pixels in a board.
const MAX_PIXELS: f32 = 200e6;

/// The figures of VASSAL's Hex Grid, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct VassalGrid {
    /// For hexes with a corner at the top. VASSAL then takes each figure with its axes exchanged.
    pub sideways: bool,
    /// The centre of the top left hex.
    pub x_offset: u32,
    pub y_offset: u32,
    /// From one hex's centre to its neighbour's.
    #[serde(serialize_with = "as_number")]
    pub hex_height: f64,
    /// From one line of hexes to the next.
    #[serde(serialize_with = "as_number")]
    pub hex_width: f64,
}

fn as_number<S: serde::Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&crate::state::json_number(*number), serializer)
}

impl fmt::Display for VassalGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let VassalGrid { sideways, x_offset, y_offset, hex_height, hex_width } = self;
        writeln!(f, "Sideways: {}", if *sideways { "yes" } else { "no" })?;
        writeln!(f, "X offset: {x_offset}\nY offset: {y_offset}")?;
        write!(f, "Hex height: {hex_height}\nHex width: {hex_width:.4}")
    }
}

/// A map with no title and no counters.
pub struct Board {
    pub png: Vec<u8>,
    pub size: [u32; 2],
    pub grid: VassalGrid,
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Board { size: [width, height], grid, .. } = self;
        write!(f, "The board is {width} by {height} pixels. For VASSAL's Hex Grid:\n{grid}")
    }
}

impl Board {
    /// The pixels from one hex's centre to the next that may be asked for.
    pub const HEX_PIXELS: std::ops::RangeInclusive<u32> = 8..=1000;

    pub const USUAL_PIXELS: u32 = 100;

    /// `hex` is the number of pixels from one hex's centre to the next.
    pub fn draw(game: &Game, hex: u32) -> Result<Board, Problem> {
        let board = Board::of(&Position::of(game)?.bare(), hex);
        board.map_err(|error| worded(game.main_file(), &error.to_string()))
    }

    fn of(scene: &Scene, hex: u32) -> io::Result<Board> {
        let grid = &scene.map.grid;
        let (frame, scale) = (map::frame(scene), hex as f32 / 3_f32.sqrt());
        let first =
            scene.map.bounds.map_or([0, 0], |bounds| bounds.lines(grid).map(|it| *it.start()));
        let center = Point::from(grid.center(grid.hex(first[0], first[1])));
        // VASSAL takes only whole offsets, so that centre lies on a whole pixel.
        let offset = (center - frame.min) * scale;
        let (offset, rest) =
            (Point { x: offset.x.floor(), y: offset.y.floor() }, (frame.max - center) * scale);
        let size = [offset.x + rest.x.floor(), offset.y + rest.y.floor()];
        if !Board::HEX_PIXELS.contains(&hex) || size[0] * size[1] > MAX_PIXELS {
            let (most, [width, height]) = (MAX_PIXELS / 1e6, size);
            let (least, largest) = Board::HEX_PIXELS.into_inner();
            return Err(io::Error::other(format!(
                "a board of {width} by {height} pixels, at {hex} to a hex, is past the limits: {least} to {largest} \
                 to a hex, and {most} million in all. Choose another size."
            )));
        }
        let (mut picture, size) = (Picture::default(), size.map(|length| length as u32));
        map::draw(&mut picture, &Atlas::new(scene), frame, scale);
        let pixels = raster::paint(&picture, center - offset * (1.0 / scale), scale, size);
        let sideways = grid.top == Top::Pointy;
        let [x_offset, y_offset] =
            if sideways { [offset.y, offset.x] } else { [offset.x, offset.y] }.map(|it| it as u32);
        let (hex_height, hex_width) = (hex.into(), f64::from(hex) * 3_f64.sqrt() / 2.0);
        let grid = VassalGrid { sideways, x_offset, y_offset, hex_height, hex_width };
        Ok(Board { png: pixels.encode_png().map_err(io::Error::other)?, size, grid })
    }
}
