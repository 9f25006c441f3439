//! Small pieces of map that each show one thing, for palettes, keys and tile sets.

use resvg::tiny_skia::{FillRule, Mask, PathBuilder, Pixmap, PixmapPaint, Transform};

use super::atlas::Atlas;
use super::picture::{Area, Ink, Pen, Picture, Point, point};
use super::{Scene, map, raster};
use crate::catalog::HexsideStyle;
use crate::hex::{Grid, Hexside, Top};
use crate::scenario::Map;

/// A thing by its name.
#[derive(Clone, Copy, Debug)]
pub enum Sample<'a> {
    Terrain(&'a str),
    /// A hex's field, and a value as it is written.
    Field(&'a str, &'a str),
    Hexside(&'a str),
    Route(&'a str),
    Area(&'a str),
}

impl Sample<'_> {
    /// A map that has this on it, and the square of that to show.
    pub fn atlas(self, scene: &Scene) -> (Atlas, Area) {
        let mut sample = Map::new(Grid::new(5, 5), &scene.map.default_terrain);
        let hex = sample.grid.hex(2, 2);
        let around = hex.neighbors();
        let mut area = Area::around(sample.grid.center(hex).into(), 0.8, 0.8);
        match self {
            Sample::Terrain(name) => drop(sample.terrain.insert(hex, name.into())),
            Sample::Field(name, value) => {
                sample.set_field(name, hex, Some(value.into()));
                area = area.grow(0.5);
            }
            Sample::Hexside(name) => {
                let kinds = &scene.catalog.hexsides;
                let crosses = kinds.iter().any(|it| it.name == name && it.look.style.is_crossing());
                let stream =
                    kinds.iter().find(|it| crosses && it.look.style == HexsideStyle::Stream);
                for name in stream.map(|kind| &*kind.name).into_iter().chain([name]) {
                    sample
                        .hexsides
                        .insert(name.into(), Vec::from_iter(Hexside::new(around[0], hex)));
                }
                area = Area::around(area.min + point(0.8, -0.066), 0.6, 0.6);
            }
            Sample::Area(name) => {
                sample.areas.insert(name.into(), vec![hex]);
                area = area.grow(0.15);
            }
            Sample::Route(name) => {
                sample.routes.insert(name.into(), vec![vec![around[4], hex, around[2]]]);
            }
        }
        (Atlas::new(&Scene { map: &sample, units: &[], objectives: &[], ..*scene }), area)
    }
}

/// A PNG file with a hexagonal tile for each terrain, side by side, each `size` pixels.
pub fn tiles(scene: &Scene, terrains: &[&str], size @ [width, height]: [u32; 2]) -> Vec<u8> {
    let mut sheet = Pixmap::new(width * terrains.len() as u32, height).expect("there is a terrain");
    let scale = width.max(height) as f32 / 2.0;
    let grid =
        Grid { top: if width > height { Top::Flat } else { Top::Pointy }, ..Grid::new(5, 5) };
    let hex = grid.hex(2, 2);
    let origin = Point::from(grid.center(hex)) - point(width as f32, height as f32) * (0.5 / scale);
    let corners = grid.outline(hex).map(Point::from);
    for (name, place) in terrains.iter().zip(0..) {
        let (sample, mut picture) = (Map::new(grid.clone(), name), Picture::default());
        let atlas = Atlas::new(&Scene { map: &sample, units: &[], objectives: &[], ..*scene });
        map::draw(
            &mut picture,
            &atlas,
            Area::around(grid.center(hex).into(), 1.0, 1.0),
            map::SAMPLE,
        );
        picture.stroke(Pen::default().polygon(&corners), Ink::SEPIA.alpha(0.3), 0.03);
        let mut tile = raster::paint(&picture, origin, scale, size);
        let (mut outline, mut mask) =
            (PathBuilder::new(), Mask::new(width, height).expect("it has a size"));
        for (corner, pixel) in
            corners.map(|corner| (corner - origin) * scale).into_iter().enumerate()
        {
            if corner == 0 {
                outline.move_to(pixel.x, pixel.y)
            } else {
                outline.line_to(pixel.x, pixel.y)
            }
        }
        // A hard edge leaves no seam between tiles.
        mask.fill_path(
            &outline.finish().expect("it has corners"),
            FillRule::Winding,
            false,
            Transform::identity(),
        );
        tile.apply_mask(&mask);
        sheet.draw_pixmap(
            place * width as i32,
            0,
            tile.as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
    }
    sheet.encode_png().expect("memory can be written")
}
