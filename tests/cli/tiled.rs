//! Tiled's maps, in and out.

use sandtable::internals::hex::Top;
use sandtable::internals::scenario::{Document, Map};
use serde_json::json;

use crate::{Desk, holds};

const TILES: &str = r#"name="land" tilewidth="32" tileheight="32" tilecount="4" columns="4">
  <image source="missing.png" width="128" height="32"/>
  <tile id="0" type="Clear"/><tile id="1" class="FOREST"/>
  <tile id="2"><properties><property name="name" value="Lava field"/></properties></tile>"#;

fn tmx(attributes: &str, layers: &str) -> String {
    let head = r#"<map version="1.10" orientation="hexagonal" tilewidth="32" tileheight="32" hexsidelength="16""#;
    format!("{head} {attributes}>\n<tileset firstgid=\"1\" {TILES}</tileset>\n{layers}</map>")
}

/// A map of 3 by 2.
fn small(data: &str) -> String {
    let layer = format!(r#"<layer name="Ground" width="3" height="2">{data}</layer>"#);
    tmx(r#"width="3" height="2" staggeraxis="x" staggerindex="odd""#, &layer)
}

pub fn map_of(desk: &Desk, folder: &str) -> Map {
    Document::open(&desk.path(folder)).unwrap().scenario().map.clone()
}

fn import(name: &str, text: &str) -> Map {
    let desk = Desk::new();
    desk.write(name, text);
    desk.run(0, &format!("import {name} --into made"));
    desk.run(0, "check made").prints(&["no problems"]);
    map_of(&desk, "made")
}

/// Each row's terrain, with a dash for a hex that is off the map.
fn rows(map: &Map) -> Vec<String> {
    let name = |hex| if map.off_map.contains(&hex) { "-" } else { map.terrain_at(hex) };
    let row = |y| {
        Vec::from_iter((0..map.grid.columns as i32).map(|x| name(map.grid.hex(x, y)))).join(" ")
    };
    (0..map.grid.rows as i32).map(row).collect()
}

const SMALL: [&str; 2] = ["clear forest lava-field", "land-3 - forest"];

/// The tiles 1, 2, 3, 4, 0 and 2, of which the last is flipped and turned by all four bits.
const PACKED: [(&str, &str); 4] = [
    ("", "AQAAAAIAAAADAAAABAAAAAAAAAACAADw"),
    ("zlib", "eJxjZGBgYAJiZiBmYYAAIP8DAAGwAP0="),
    ("gzip", "H4sIAAAAAAACA2NkYGBgAmJmIGZhgAAg/wMAkWxQ1RgAAAA="),
    ("zstd", "KLUv/QRYwQAAAQAAAAIAAAADAAAABAAAAAAAAAACAADwozmLnA=="),
];

#[test]
fn every_encoding_of_a_layer_gives_the_same_map() {
    let listed = r#"<tile gid="1"/><tile gid="2"/><tile gid="3"/><tile gid="4"/><tile/><tile gid="4026531842"/>"#;
    for data in [
        r#"<data encoding="csv">1,2,3,
4,0,4026531842</data>"#
            .to_owned(),
        format!("<data>{listed}</data>"),
    ] {
        assert_eq!(rows(&import("map.tmx", &small(&data))), SMALL);
    }
    let tiles = json!([{ "id": 0, "type": "clear" }, { "id": 1, "class": "forest" }, { "id": 2, "type": "lava field" }]);
    let json = |layer| {
        let tileset = json!({ "firstgid": 1, "name": "land", "tilewidth": 32, "tileheight": 32, "tilecount": 4, "columns": 4, "tiles": tiles });
        json!({
            "version": "1.10", "orientation": "hexagonal", "width": 3, "height": 2, "tilewidth": 32, "tileheight": 32,
            "hexsidelength": 16, "staggeraxis": "x", "staggerindex": "odd", "tilesets": [tileset], "layers": [layer],
        })
    };
    let layer = json!({ "type": "tilelayer", "name": "Ground", "width": 3, "height": 2 });
    for (compression, text) in PACKED {
        let how = if compression.is_empty() {
            String::new()
        } else {
            format!(" compression=\"{compression}\"")
        };
        let data = format!("<data encoding=\"base64\"{how}>\n   {text}\n  </data>");
        assert_eq!(rows(&import("map.tmx", &small(&data))), SMALL, "{compression}");
        let mut layer = layer.clone();
        (layer["encoding"], layer["compression"], layer["data"]) =
            ("base64".into(), compression.into(), text.into());
        assert_eq!(rows(&import("map.tmj", &json(layer).to_string())), SMALL, "{compression}");
    }
    let mut chunked = json(layer);
    chunked["infinite"] = true.into();
    chunked["layers"][0]["chunks"] =
        json!([{ "x": -4, "y": -2, "width": 3, "height": 2, "data": [1, 2, 3, 4, 0, 2] }]);
    assert_eq!(rows(&import("map.tmj", &chunked.to_string())), SMALL);
}

/// Whether two cells touch in Tiled, by their centres as its manual lays them out.
fn touch(axis: &str, index: &str, cells: [[i32; 2]; 2]) -> bool {
    let [a, b] = cells.map(|[x, y]| {
        let (line, place) = if axis == "x" { (x, y) } else { (y, x) };
        (line, 2 * place + i32::from((line % 2 != 0) == (index == "odd")))
    });
    matches!([a.0.abs_diff(b.0), a.1.abs_diff(b.1)], [0, 2] | [1, 1])
}

#[test]
fn hexes_that_touch_in_tiled_touch_here() {
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        for [left, top] in [[0, 0], [-3, -2], [4, -5], [7, 9]] {
            let cells = ["1"; 12].join(",");
            let chunk =
                format!(r#"<chunk x="{left}" y="{top}" width="4" height="3">{cells}</chunk>"#);
            let layer = format!(
                r#"<layer name="A" width="9" height="9"><data encoding="csv">{chunk}</data></layer>"#
            );
            let attributes = format!(
                r#"width="9" height="9" infinite="1" staggeraxis="{axis}" staggerindex="{index}""#
            );
            let grid = import("map.tmx", &tmx(&attributes, &layer)).grid;
            assert_eq!((grid.columns, grid.rows, grid.top == Top::Flat), (4, 3, axis == "x"));
            let all = || (0..4).flat_map(|x| (0..3).map(move |y| [x, y]));
            for pair in all().flat_map(|a| all().map(move |b| [a, b])) {
                let [a, b] = pair.map(|[x, y]| grid.hex(x, y));
                let in_tiled = touch(axis, index, pair.map(|[x, y]| [x + left, y + top]));
                assert_eq!(
                    a.distance(b) == 1,
                    in_tiled,
                    "{axis} {index} from {left},{top}: {pair:?}"
                );
            }
        }
    }
}

#[test]
fn tiles_are_mapped_or_declared_and_what_is_left_out_is_told() {
    let desk = Desk::new();
    let layers = r#"<layer name="Ground" width="3" height="2"><data encoding="csv">1,2,3,4,1,1</data></layer>
        <layer name="Draft" visible="0" width="3" height="2"><data encoding="csv">2,2,2,2,2,2</data></layer>
        <objectgroup name="Notes"><object id="1" x="3" y="3"/></objectgroup><imagelayer name="Sky"/>"#;
    desk.write(
        "map.tmx",
        tmx(r#"width="3" height="2" staggeraxis="y" staggerindex="even""#, layers),
    );
    desk.run(0, "import map.tmx --into made --mapping land-3=town").prints(&[
        "Left out: 1 object",
        "Left out: 1 image layer",
        "Layers left out: Draft",
        "lava-field (new)",
    ]);
    assert_eq!(rows(&map_of(&desk, "made")), ["clear forest lava-field", "town clear clear"]);
    let declared = desk.read("made/imported.lua");
    holds(&declared, &["name = \"lava-field\", like = \"clear\""]);

    desk.run(0, "import map.tmx --into made");
    assert_eq!(rows(&map_of(&desk, "made"))[1], "town clear clear");
    assert_eq!(desk.read("made/imported.lua"), declared);
    desk.run(0, "import map.tmx --into made --layer Draft");
    assert_eq!(rows(&map_of(&desk, "made")), ["forest forest forest"; 2]);
}

#[test]
fn a_tile_set_may_lie_elsewhere_or_be_missing() {
    let desk = Desk::new();
    let inline = small(r#"<data encoding="csv">1,2,3,4,0,2</data>"#);
    desk.write(
        "stony/map.tmx",
        inline.replace(&format!("{TILES}</tileset>"), "source=\"../my land.tsx\"/>"),
    );
    desk.run(0, "import stony/map.tmx --into without").prints(&["Not found", "my land.tsx"]);
    assert_eq!(rows(&map_of(&desk, "without"))[0], "my-land-0 my-land-1 my-land-2");
    desk.write("my land.tsx", format!("<tileset {TILES}</tileset>"));
    desk.run(0, "import stony/map.tmx --into with");
    assert_eq!(rows(&map_of(&desk, "with")), SMALL);
}

#[test]
fn a_map_that_cannot_be_taken_is_refused_by_its_cause() {
    let desk = Desk::new();
    let (good, before) =
        (small(r#"<data encoding="csv">1,2,3,4,0,2</data>"#), desk.read("stony/scenario.yaml"));
    for (text, cause) in [
        (good.replace("hexagonal", "isometric"), "this map is isometric, not hexagonal"),
        (good.replace("hexagonal", "staggered"), "this map is staggered, not hexagonal"),
        (good.replace("1,2,3,4,0,2", "1,2,3"), "fewer tiles"),
        (good.replace("1,2,3,4,0,2", "0,0,0,0,0,0"), "no tile is painted"),
        (good.replace("width=\"3\"", "width=\"100000\""), "limit"),
        (good[..200].to_owned(), "XML is broken"),
        (format!("<tileset {TILES}</tileset>"), "no Tiled map"),
        (good.clone(), "no hex for the units"),
    ] {
        desk.write("map.tmx", text);
        desk.run(1, "import map.tmx --into stony").only_tells(&["map.tmx", cause]);
        assert_eq!(desk.read("stony/scenario.yaml"), before);
    }
    desk.run(0, "import map.tmx --into stony --move-units").prints(&["the place of oak"]);
    assert_eq!(rows(&map_of(&desk, "stony")), SMALL);
}

#[test]
fn an_exported_map_imports_as_it_was() {
    let desk = Desk::new();
    desk.change("top: flat, shifted: even", "top: pointy, shifted: odd");
    desk.change("  hexsides:\n    creek: [\"0401/0501\", \"0401/0502\", \"0402/0502\"]\n    bridge: [\"0402/0502\"]\n", "  off_map: [\"0306\"]\n  hexsides:\n    creek: [\"0401/0501\"]\n");
    desk.change("[[\"0202\", \"0303\", \"0402\", \"0502\"]]", "[[\"0202\", \"0302\", \"0402\"]]");
    desk.change("Stony Town: [", "\"<b>&\\\"Town\": [\"0101\"]\n    Stony Town: [");
    for (name, end) in
        [("stony", "tmx"), ("stony", "tmj"), ("antietam", "tmx"), ("peninsula", "tmj")]
    {
        desk.run(0, &format!("export {name} -o {name}.{end}"))
            .tells(&[&format!("{name}-tiles.png")]);
        desk.run(0, &format!("import {name}.{end} --into {name}-{end}"));
        let source = if name == "stony" { desk.path(name) } else { name.into() };
        let (old, new) = (
            Document::open(&source).unwrap().scenario().map.clone(),
            map_of(&desk, &format!("{name}-{end}")),
        );
        assert_eq!(
            (&new.grid, rows(&new), &new.off_map),
            (&old.grid, rows(&old), &old.off_map),
            "{name}"
        );
        assert!(old.grid.hexes().all(|hex| new.terrain_at(hex) == old.terrain_at(hex)));
        assert_eq!((new.hexsides, new.routes), (old.hexsides, old.routes), "{name}");
        assert_eq!(
            (new.places, new.areas, new.labels),
            (old.places, old.areas, old.labels),
            "{name}"
        );
    }
}

#[test]
fn an_edited_map_lists_its_changes_and_spares_those_who_share_it() {
    let desk = Desk::new();
    desk.run(0, "export stony -o map.tmj");
    let mut map: serde_json::Value = serde_json::from_str(&desk.read("map.tmj")).unwrap();
    let layers = map["layers"].as_array_mut().unwrap();
    layers.retain(|layer| layer["name"] != "Places" && layer["name"] != "bridge");
    layers[0]["data"][0] = 2.into();
    // It is drawn to the right from 0101, and turned to run down the column.
    let line = json!({ "x": 52, "y": 45, "rotation": 90, "polyline": [{ "x": 0, "y": 0 }, { "x": 180, "y": 0 }] });
    layers.iter_mut().find(|layer| layer["name"] == "road").unwrap()["objects"]
        .as_array_mut()
        .unwrap()
        .push(line);
    desk.write("map.tmj", map.to_string());
    desk.run(0, "import map.tmj --into stony --dry-run").prints(&[
        "terrain: 1 hex",
        "hexsides bridge: 1 hexside removed",
        "route road: 2 steps added",
        "place Stony Town: 1 hex removed",
        "It leaves an error to mend",
    ]);
    desk.run(0, "import map.tmj --into turned");
    let turned = map_of(&desk, "turned");
    assert_eq!(
        Vec::from_iter(turned.routes["road"][1].iter().map(|hex| turned.grid.label(*hex))),
        ["0101", "0102", "0103"]
    );

    desk.write(
        "shared.yaml",
        "grid: {top: flat, shifted: even, columns: 3, rows: 2}\nterrain: {default: clear}\n",
    );
    desk.write("stony/scenario.yaml", "format: 1\ntitle: T\nrules: blue-and-gray\nsides: [union, confederate]\nturns: 1\nmap: ../shared.yaml\n");
    desk.write("lava.tmx", small(r#"<data encoding="csv">1,2,3,1,1,1</data>"#));
    desk.run(1, "import lava.tmx --into stony").only_tells(&["../shared.yaml", "would break them"]);
    desk.run(0, "import lava.tmx --into stony --mapping lava-field=rough")
        .prints(&["every scenario that shares it"]);
}

#[test]
fn an_infinite_map_is_as_large_as_its_painted_cells_and_not_as_its_chunks() {
    let is_painted = |cell: usize| (4..7).contains(&(cell % 16)) && (2..4).contains(&(cell / 16));
    let cells = Vec::from_iter((0..256).map(|cell| if is_painted(cell) { "2" } else { "0" }));
    let chunk =
        format!(r#"<chunk x="-16" y="-16" width="16" height="16">{}</chunk>"#, cells.join(","));
    let layer = format!(
        r#"<layer name="Ground" width="30" height="20"><data encoding="csv">{chunk}</data></layer>"#
    );
    let head = r#"width="30" height="20" infinite="1" staggeraxis="x" staggerindex="odd""#;
    assert_eq!(rows(&import("map.tmx", &tmx(head, &layer))), ["forest forest forest"; 2]);
}
