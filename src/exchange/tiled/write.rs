//! A scenario's map for Tiled: terrain as tiles, and all else as layers of objects.

use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value as Json, json};

use super::frame::Frame;
use super::{DEFAULT, NUMBERING, PART, RULES, SHEETS, xml};
use crate::catalog::{Catalog, Color};
use crate::draw::{Scene, sample};
use crate::hex::{Hex, Hexside, Shifted, Top};
use crate::scenario::{Label, Scenario};

/// A tile's size from corner to corner and from side to side, in pixels. Tiled needs even ones.
const TILE: [u32; 2] = [104, 90];

fn properties(all: &[(&str, Json)]) -> Json {
    let kind = |value: &Json| if value.is_number() { "float" } else { "string" };
    all.iter()
        .map(|(name, value)| json!({ "name": name, "type": kind(value), "value": value }))
        .collect()
}

fn color(color: Option<Color>, usual: &str) -> String {
    color.map_or(usual.into(), |Color([r, g, b])| format!("#{r:02x}{g:02x}{b:02x}"))
}

/// Writes layers and objects, each with an id of its own.
struct Writer<'a> {
    scenario: &'a Scenario,
    frame: Frame,
    layers: Vec<Json>,
    objects: u32,
}

impl Writer<'_> {
    fn layer(&mut self, name: &str, kind: &str, is_visible: bool, part: Option<&str>) -> &mut Json {
        let id = self.layers.len() + 1;
        let mut layer = json!({ "id": id, "name": name, "type": kind, "visible": is_visible, "opacity": 1, "x": 0, "y": 0 });
        part.into_iter().for_each(|part| layer["properties"] = properties(&[(PART, part.into())]));
        self.layers.push(layer);
        &mut self.layers[id - 1]
    }

    /// A point, or with several a line.
    fn object(&mut self, name: &str, points: impl IntoIterator<Item = [f32; 2]>) -> Json {
        let rounded = |point| self.frame.pixel(point).map(|it| f64::from((it * 4.0).round() / 4.0));
        let pixels: Vec<[f64; 2]> = points.into_iter().map(rounded).collect();
        let [x, y] = pixels.first().copied().unwrap_or_default();
        self.objects += 1;
        let mut object = json!({ "id": self.objects, "name": name, "x": x, "y": y, "width": 0, "height": 0, "rotation": 0, "visible": true });
        match pixels.len() {
            1 => object["point"] = true.into(),
            _ => {
                object["polyline"] =
                    pixels.iter().map(|it| json!({ "x": it[0] - x, "y": it[1] - y })).collect()
            }
        }
        object
    }

    fn drawing(&mut self, part: &str, name: &str, color: String, objects: Vec<Json>) {
        // Many points would hide the map.
        let is_visible = ["hexsides", "routes"].contains(&part);
        let layer = self.layer(name, "objectgroup", is_visible, Some(part));
        (layer["color"], layer["draworder"], layer["objects"]) =
            (color.into(), "index".into(), objects.into());
    }

    /// It runs so that its first hex is on the right.
    fn hexside(&mut self, hexside: Hexside) -> Json {
        let ([first, second], grid) = (hexside.hexes(), &self.scenario.map.grid);
        let (corners, way) = (grid.outline(first), first.direction_to(second).unwrap_or(0));
        self.object("", [corners[way], corners[(way + 1) % 6]])
    }

    fn points(&mut self, part: &str, title: &str, groups: &IndexMap<String, Vec<Hex>>) {
        let grid = &self.scenario.map.grid;
        let all = groups
            .iter()
            .flat_map(|(name, hexes)| hexes.iter().map(move |hex| (name, grid.center(*hex))));
        let objects = all.map(|(name, center)| self.object(name, [center])).collect();
        self.drawing(part, title, "#3a2e20".into(), objects);
    }

    fn label(&mut self, label: &Label) -> Json {
        let mut object = self.object(&label.text, [self.scenario.map.grid.center(label.at)]);
        object["properties"] = properties(&[
            ("offset_x", label.offset[0].into()),
            ("offset_y", label.offset[1].into()),
            ("size", label.size.into()),
            ("angle", label.angle.into()),
            ("style", json!(label.style)),
        ]);
        object
    }

    fn drawings(&mut self, catalog: &Catalog) {
        let map = &self.scenario.map;
        for (name, hexsides) in &map.hexsides {
            let look =
                catalog.hexsides.iter().find(|kind| kind.name == *name).map(|kind| &kind.look);
            let objects = hexsides.iter().map(|hexside| self.hexside(*hexside)).collect();
            self.drawing("hexsides", name, color(look.and_then(|it| it.color), "#202020"), objects);
        }
        for (name, chains) in &map.routes {
            let look = catalog.routes.iter().find(|kind| kind.name == *name).map(|kind| &kind.look);
            let line =
                |chain: &Vec<Hex>| self.object("", chain.iter().map(|hex| map.grid.center(*hex)));
            let objects = chains.iter().map(line).collect();
            self.drawing("routes", name, color(look.and_then(|it| it.color), "#8a5a2b"), objects);
        }
        self.points("places", "Places", &map.places);
        self.points("areas", "Areas", &map.areas);
        let labels = map.labels.iter().map(|label| self.label(label)).collect();
        self.drawing("labels", "Labels", "#3a2e20".into(), labels);
    }
}

/// The map, and the picture of its tiles.
pub fn write(
    scenario: &Scenario,
    catalog: &Catalog,
    path: &Path,
    as_xml: bool,
) -> Vec<(PathBuf, Vec<u8>)> {
    let (map, grid) = (&scenario.map, &scenario.map.grid);
    let declared = catalog.terrain.iter().map(|kind| &kind.name);
    let terrains: IndexSet<&str> = declared
        .chain([&map.default_terrain])
        .chain(map.terrain.values())
        .map(|it| &**it)
        .collect();
    let ([long, short], side) = (TILE, TILE[0] / 2);
    let [width, height] = if grid.top == Top::Flat { [long, short] } else { [short, long] };
    let frame = Frame::new(grid, [width as f32, height as f32], side as f32, [0, 0]);
    let mut writer = Writer { scenario, frame, layers: Vec::new(), objects: 0 };
    for (name, is_off) in [("Terrain", false), ("Off the map", true)]
        .into_iter()
        .take(1 + usize::from(!map.off_map.is_empty()))
    {
        let hexes = (0..grid.rows as i32)
            .flat_map(|y| (0..grid.columns as i32).map(move |x| grid.hex(x, y)));
        let tile = |hex: Hex| {
            terrains
                .get_index_of(map.terrain_at(hex))
                .filter(|_| map.off_map.contains(&hex) == is_off)
        };
        let layer = writer.layer(name, "tilelayer", !is_off, is_off.then_some("off_map"));
        layer["data"] = hexes.map(|hex| tile(hex).map_or(0, |tile| tile + 1)).collect();
        (layer["width"], layer["height"]) = (grid.columns.into(), grid.rows.into());
    }
    writer.drawings(catalog);

    let picture = format!("{}-tiles.png", path.file_stem().unwrap_or_default().to_string_lossy());
    let tiles: Json =
        terrains.iter().zip(0..).map(|(name, id)| json!({ "id": id, "type": name })).collect();
    let file = json!({
        "type": "map", "version": "1.8", "orientation": "hexagonal", "renderorder": "right-down",
        "width": grid.columns, "height": grid.rows, "infinite": false,
        "tilewidth": width, "tileheight": height, "hexsidelength": side,
        "staggeraxis": if grid.top == Top::Flat { "x" } else { "y" },
        // Tiled counts from 0.
        "staggerindex": if grid.shifted == Shifted::Even { "odd" } else { "even" },
        "nextlayerid": writer.layers.len() + 1, "nextobjectid": writer.objects + 1,
        "properties": properties(&[
            (RULES, json!(scenario.rules)),
            (DEFAULT, json!(map.default_terrain)),
            (NUMBERING, json!(grid.numbering).to_string().into()),
            (SHEETS, json!(grid.sheets).to_string().into()),
        ]),
        "tilesets": [{
            "firstgid": 1, "name": "terrain", "tilewidth": width, "tileheight": height,
            "tilecount": terrains.len(), "columns": terrains.len(), "margin": 0, "spacing": 0,
            "image": picture, "imagewidth": width as usize * terrains.len(), "imageheight": height,
            "tiles": tiles,
        }],
        "layers": writer.layers,
    });
    let text = if as_xml { xml::of(&file) } else { format!("{file}\n") };
    let names: Vec<&str> = terrains.into_iter().collect();
    let tiles = sample::tiles(&Scene::new(scenario, catalog), &names, [width, height]);
    vec![(path.to_owned(), text.into_bytes()), (path.with_file_name(picture), tiles)]
}
