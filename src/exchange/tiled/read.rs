//! A Tiled map as plain data: its tiles by name, and the objects that stand for parts of a map.

use std::collections::HashMap;
use std::path::Path;

use indexmap::IndexSet;
use tiled::{
    ChunkData, LayerType, ObjectShape, Properties, PropertyValue, StaggerAxis, StaggerIndex,
};

use super::files::Files;
use super::frame::Frame;
use super::{NUMBERING, PART, RULES, SHEETS};
use crate::exchange::{count, some_of};
use crate::hex::{Grid, Hex, Shifted, Top};
use crate::problem::Problem;
use crate::script::worded;

/// The top four bits of a tile's id flip and turn it.
const ID_BITS: u32 = 0x0fff_ffff;

/// The properties that a tile may be named by.
const NAMING: [&str; 2] = ["terrain", "name"];

pub struct Layer {
    pub name: String,
    pub is_visible: bool,
    /// It has the terrain of hexes that are no part of the game.
    pub is_off_map: bool,
    /// Each painted cell, with its place in [`Map::tiles`].
    pub cells: Vec<([i32; 2], usize)>,
}

pub struct Object {
    pub name: String,
    /// In pixels.
    pub points: Vec<[f32; 2]>,
    pub properties: Properties,
}

/// A layer of objects that says which part of a map it holds.
pub struct Drawing {
    pub part: String,
    pub name: String,
    pub objects: Vec<Object>,
}

pub struct Map {
    pub grid: Grid,
    /// The cell that is the grid's top left hex.
    first: [i32; 2],
    pub frame: Frame,
    /// Whether the file says how the grid is numbered.
    pub is_numbered: bool,
    /// The name of each tile that is used.
    pub tiles: IndexSet<String>,
    /// The lowest first.
    pub layers: Vec<Layer>,
    pub drawings: Vec<Drawing>,
    pub properties: Properties,
    /// What was left out, a sentence for each.
    pub notes: Vec<String>,
}

pub fn text<'a>(properties: &'a Properties, name: &str) -> Option<&'a str> {
    match properties.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1 {
        PropertyValue::StringValue(text) => Some(text.as_str()).filter(|text| !text.is_empty()),
        _ => None,
    }
}

impl Map {
    pub fn hex(&self, [x, y]: [i32; 2]) -> Hex {
        self.grid.hex(x - self.first[0], y - self.first[1])
    }

    /// The shipped rule set that it was exported from.
    pub fn rules(&self) -> Option<&str> {
        text(&self.properties, RULES).filter(|name| crate::game::rule_sets().contains(name))
    }
}

struct Walk<'a> {
    map: &'a tiled::Map,
    first_ids: &'a [u32],
    /// The place in `tiles` of each id that has been met.
    places: HashMap<u32, usize>,
    tiles: IndexSet<String>,
    layers: Vec<Layer>,
    drawings: Vec<Drawing>,
    objects: usize,
    pictures: usize,
}

impl Walk<'_> {
    /// A tile's class, or else its name or its picture's, or else its set's name and its number.
    fn name_of(&self, id: u32) -> String {
        let sets =
            self.first_ids.iter().zip(self.map.tilesets()).filter(|(first, _)| **first <= id);
        let Some((first, set)) = sets.max_by_key(|(first, _)| **first) else {
            return format!("tile-{id}");
        };
        let named = set.get_tile(id - first).and_then(|tile| {
            let picture = tile.image.as_ref().and_then(|it| it.source.file_stem()?.to_str());
            let class = Some(&*tile.user_type).filter(|class| !class.is_empty());
            let name = NAMING.iter().find_map(|key| text(&tile.properties, key));
            class.or(name).or(picture).map(String::from)
        });
        named.unwrap_or_else(|| format!("{}-{}", set.name, id - first))
    }

    fn cells(&mut self, layer: tiled::InfiniteTileLayer) -> Vec<([i32; 2], usize)> {
        let ([width, height], mut ids) =
            ([ChunkData::WIDTH, ChunkData::HEIGHT].map(|it| it as i32), Vec::new());
        for ((column, row), chunk) in layer.chunk_data() {
            for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
                // The crate clears only three of the four bits.
                let id = chunk
                    .get_tile_data(x, y)
                    .map(|it| (self.first_ids[it.tileset_index()] + it.id()) & ID_BITS);
                ids.extend(
                    id.filter(|id| *id != 0).map(|id| (id, [column * width + x, row * height + y])),
                );
            }
        }
        ids.sort_unstable();
        let place = |(id, cell)| {
            if !self.places.contains_key(&id) {
                let name = self.name_of(id);
                self.places.insert(id, self.tiles.insert_full(name).0);
            }
            (cell, self.places[&id])
        };
        ids.into_iter().map(place).collect()
    }

    fn layer(&mut self, layer: tiled::Layer, is_visible: bool) {
        let (name, is_visible) = (layer.name.clone(), is_visible && layer.visible);
        match (layer.layer_type(), text(&layer.properties, PART)) {
            (LayerType::Tiles(tiled::TileLayer::Infinite(tiles)), part) => {
                let cells = self.cells(tiles);
                self.layers.push(Layer {
                    name,
                    is_visible,
                    is_off_map: part == Some("off_map"),
                    cells,
                });
            }
            (LayerType::Objects(objects), Some(part)) => {
                let offset = [layer.offset_x, layer.offset_y];
                let all = objects.object_data();
                let objects: Vec<_> =
                    all.iter().filter_map(|it| object(it, part, offset)).collect();
                self.objects += all.len() - objects.len();
                self.drawings.push(Drawing { part: part.into(), name, objects });
            }
            (LayerType::Objects(objects), None) => self.objects += objects.object_data().len(),
            (LayerType::Group(group), _) => {
                group.layers().for_each(|it| self.layer(it, is_visible))
            }
            _ => self.pictures += 1,
        }
    }
}

/// `None` for one that means nothing in that part of a map.
fn object(object: &tiled::ObjectData, part: &str, offset: [f32; 2]) -> Option<Object> {
    let (mut name, is_line) = (object.name.clone(), ["hexsides", "routes"].contains(&part));
    let steps = match &object.shape {
        ObjectShape::Polyline { points } => points.clone(),
        ObjectShape::Polygon { points } if is_line => {
            points.iter().chain(points.first()).copied().collect()
        }
        ObjectShape::Text { text, width, height, .. } if part == "labels" => {
            name.clone_from(text);
            vec![(width / 2.0, height / 2.0)]
        }
        ObjectShape::Point(..) if !is_line => vec![(0.0, 0.0)],
        _ => return None,
    };
    // Tiled turns an object clockwise, about its own position.
    let (sin, cos) = object.rotation.to_radians().sin_cos();
    let placed = |(x, y): (f32, f32)| {
        [offset[0] + object.x + x * cos - y * sin, offset[1] + object.y + x * sin + y * cos]
    };
    let points = steps.into_iter().map(placed).collect();
    (is_line || !name.is_empty()).then(|| Object {
        name,
        points,
        properties: object.properties.clone(),
    })
}

pub fn read(path: &Path) -> Result<Map, Problem> {
    let file = path.display().to_string();
    let mut loader = tiled::Loader::with_reader(Files::default());
    let map = loader.load_tmx_map(path).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path, err } => {
            worded(&path.to_string_lossy(), &err.to_string())
        }
        tiled::Error::InvalidTileFound => worded(
            &file,
            "a layer has fewer tiles than its size calls for. Save it again in Tiled.",
        ),
        error => worded(&file, &format!("it cannot be read as a Tiled map: {error}")),
    })?;
    let Files { size, first_ids, missing, .. } = loader.reader();
    let (places, tiles, layers, drawings) = Default::default();
    let mut walk =
        Walk { map: &map, first_ids, places, tiles, layers, drawings, objects: 0, pictures: 0 };
    map.layers().for_each(|layer| walk.layer(layer, true));

    let cells = || walk.layers.iter().flat_map(|layer| &layer.cells).map(|cell| cell.0);
    let ends = |axis: usize| cells().map(|it| it[axis]).min().zip(cells().map(|it| it[axis]).max());
    let (Some((left, right)), Some((top, bottom))) = (ends(0), ends(1)) else {
        return Err(worded(&file, "no tile is painted on it. Paint its terrain in a tile layer."));
    };
    let painted = ([left, top], [right.abs_diff(left) + 1, bottom.abs_diff(top) + 1]);
    let (first, [columns, rows]) = size.map_or(painted, |size| ([0, 0], size));
    if columns.min(rows) == 0 || columns.max(rows) > Grid::MAX_SIDE {
        let most = Grid::MAX_SIDE;
        return Err(worded(
            &file,
            &format!("it is {columns} by {rows} hexes, and the limit is 1 to {most} each way"),
        ));
    }
    let is_flat = map.stagger_axis == StaggerAxis::X;
    let is_first_shifted =
        (first[usize::from(!is_flat)] % 2 != 0) == (map.stagger_index == StaggerIndex::Odd);
    let mut grid = Grid {
        top: if is_flat { Top::Flat } else { Top::Pointy },
        shifted: if is_first_shifted { Shifted::Odd } else { Shifted::Even },
        ..Grid::new(columns, rows)
    };
    let numbering = text(&map.properties, NUMBERING).and_then(|it| serde_json::from_str(it).ok());
    let sheets = text(&map.properties, SHEETS).and_then(|it| serde_json::from_str(it).ok());
    let is_numbered = numbering.is_some();
    (grid.numbering, grid.sheets) = (numbering.unwrap_or_default(), sheets.unwrap_or_default());

    let left_out = [(walk.objects, "object"), (walk.pictures, "image layer")].into_iter();
    let mut notes: Vec<String> = left_out
        .filter(|it| it.0 > 0)
        .map(|(n, noun)| format!("Left out: {}.", count(n, noun)))
        .collect();
    notes.extend(
        (!missing.is_empty())
            .then(|| format!("Not found, so tiles go by their numbers: {}.", some_of(missing))),
    );
    let (tile, side) =
        ([map.tile_width, map.tile_height].map(|it| it as f32), map.hex_side_length.unwrap_or(0));
    let Walk { tiles, layers, drawings, .. } = walk;
    let (frame, properties) = (Frame::new(&grid, tile, side as f32, first), map.properties.clone());
    Ok(Map { grid, first, frame, is_numbered, tiles, layers, drawings, properties, notes })
}
