use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree;
use serde_json::{from_value, json};

use super::*;
use crate::hex::{Grid, Hexside, Top};
use crate::scenario::{Label, LabelStyle};

fn catalog() -> Catalog {
    let kinds = |key: &str, looks: &[&str]| {
        let value = |name: &&str| if key == "patterns" { json!([name]) } else { json!(name) };
        looks.iter().map(|name| json!({"name": name, "look": {key: value(name)}})).collect()
    };
    Catalog {
        terrain: from_value(kinds("patterns", &TERRAIN)).unwrap(),
        hexsides: from_value(kinds("style", &HEXSIDES)).unwrap(),
        routes: from_value(kinds("style", &ROUTES)).unwrap(),
        areas: from_value(kinds("symbol", &["bastion", "earthwork"])).unwrap(),
        sides: from_value(json!([{"name": "north", "look": {"color": "#123456"}}])).unwrap(),
        fields: from_value(json!([
            {"name": "attack", "title": "", "type": "integer", "default": 1, "counter": "factor"},
            {"name": "speed", "title": "", "type": "integer", "default": 6, "counter": "factor"},
        ]))
        .unwrap(),
        ..Catalog::default()
    }
}

const TERRAIN: [&str; 11] = [
    "fields",
    "trees",
    "hills",
    "peaks",
    "marsh",
    "buildings",
    "water",
    "boat",
    "water",
    "swells",
    "scrub",
];
const HEXSIDES: [&str; 8] = ["stream", "line", "ridge", "bridge", "ford", "boat", "weir", "ruin"];
const ROUTES: [&str; 4] = ["road", "trail", "railway", "highway"];

/// A map with every look, and names that the catalog lacks.
fn sampler(top: Top) -> Map {
    let mut map = Map::new(Grid { top, ..Grid::new(12, 10) }, "fields");
    let grid = map.grid.clone();
    for hex in grid.hexes() {
        let (column, row) = grid.offset(hex);
        let terrain = TERRAIN.get((column / 2 + row / 3 * 3) as usize % 13).unwrap_or(&"unknown");
        map.terrain.insert(hex, terrain.to_string());
        let name = HEXSIDES.get(column as usize * 3 / 4).unwrap_or(&"unknown");
        if row == 1 {
            let hexsides = [2, 3].map(|side| Hexside::new(hex, hex.neighbors()[side]).unwrap());
            map.hexsides.entry(name.to_string()).or_default().extend(hexsides);
        }
    }
    for (name, row) in ROUTES.into_iter().chain(["unknown"]).zip([0, 3, 6, 7, 9]) {
        map.routes.insert(name.into(), vec![grid.hex(0, row).line_to(grid.hex(11, 9 - row))]);
    }
    map.places.insert("Longmeadow".into(), vec![grid.hex(4, 4)]);
    map.areas.insert("bastion".into(), vec![grid.hex(2, 7)]);
    map.areas.insert("earthwork".into(), vec![grid.hex(8, 7), grid.hex(9, 7)]);
    map.places.insert("Nowhere".into(), Vec::new());
    map
}

fn scene<'a>(map: &'a Map, units: &'a [Unit], catalog: &'a Catalog) -> Scene<'a> {
    static NO_MARKERS: std::sync::LazyLock<Markers> = std::sync::LazyLock::new(Markers::new);
    Scene {
        title: "Sampler",
        markers: &NO_MARKERS,
        map,
        units,
        sides: &[],
        objectives: &[],
        catalog,
        veil: None,
        color_blind: false,
        uncropped: false,
    }
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(String::from)).collect()
}

#[test]
fn a_sheet_shows_labels_names_and_factors_as_text() {
    for top in [Top::Flat, Top::Pointy] {
        let map = sampler(top);
        let fields = [("attack".to_string(), json!(4))].into();
        let unit =
            Unit { id: "guard".into(), at: Some(map.grid.hex(1, 1)), fields, ..Unit::default() };
        let absent = Unit { id: "late".into(), ..Unit::default() };
        let texts = texts(&scene(&map, &[unit, absent], &catalog()).to_svg());
        for wanted in ["Sampler", "0101", "1210", "Longmeadow", "guard", "4-6"] {
            assert!(texts.contains(&wanted.into()), "{wanted} is missing");
        }
        assert!(!texts.contains(&"late".into()));
    }
}

#[test]
fn markup_and_control_characters_in_a_name_stay_text() {
    let (mut map, catalog) = (Map::new(Grid::new(20, 3), "fields"), catalog());
    map.places.insert("<b>A&B</b>\u{1}]]>".into(), vec![map.grid.hex(9, 1)]);
    let texts =
        texts(&Scene { title: "\"1\"\0<2>\u{ffff}", ..scene(&map, &[], &catalog) }.to_svg());
    assert!(texts.contains(&"<b>A&B</b> ]]>".into()), "{texts:?}");
    assert!(texts.contains(&"\"1\" <2>".into()), "{texts:?}");
}

#[test]
fn a_png_shows_a_counter_in_its_sides_colour() {
    let (map, catalog) = (Map::new(Grid::new(1, 1), "fields"), catalog());
    let unit = Unit { side: "north".into(), at: Some(map.grid.hex(0, 0)), ..Unit::default() };
    let cards = |units: &[Unit]| {
        let image = Pixmap::decode_png(&scene(&map, units, &catalog).to_png().unwrap()).unwrap();
        image.data().chunks(4).filter(|pixel| *pixel == [0x12, 0x34, 0x56, 255]).count()
    };
    assert_eq!(cards(&[]), 0);
    assert!(cards(&[unit]) > 1000);
}

#[test]
fn a_huge_map_is_drawn_smaller() {
    for (columns, rows) in [(999, 999), (999, 1)] {
        let svg = scene(&Map::new(Grid::new(columns, rows), "trees"), &[], &catalog()).to_svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let pixels =
            |name| document.root_element().attribute(name).unwrap().parse::<u32>().unwrap();
        assert!(pixels("width") <= 16_001 && pixels("width") * pixels("height") < 37_000_000);
    }
}

/// The screen's tiles rely on both halves of this.
#[cfg(feature = "editor")]
#[test]
fn parts_join_exactly_and_an_edit_shows_only_where_it_is_said_to() {
    use atlas::Atlas;
    use picture::{Area, Picture, point};

    const SCALE: f32 = 16.0;
    let tile = |x: u32, y: u32| Area::around(point(x as f32 * 2.0, y as f32 * 2.0), 1.0, 1.0);
    let paint = |atlas: &Atlas, asked: Area, shown: Area| {
        let mut picture = Picture::default();
        map::draw(&mut picture, atlas, asked, SCALE);
        raster::paint(&picture, shown.min, SCALE, [32, 32])
    };
    let alike =
        |a: Pixmap, b: Pixmap| a.data().iter().zip(b.data()).all(|(a, b)| a.abs_diff(*b) < 40);
    for top in [Top::Flat, Top::Pointy] {
        let (mut map, catalog) = (sampler(top), catalog());
        let before = Atlas::new(&scene(&map, &[], &catalog));
        map.terrain.insert(map.grid.hex(3, 7), "trees".into());
        map.routes["road"][0].pop();
        map.hexsides["stream"].remove(1);
        let after = Atlas::new(&scene(&map, &[], &catalog));
        let changes = before.changes(&after);
        let mut untouched = 0;
        for area in (0..10).flat_map(|x| (0..8).map(move |y| tile(x, y))) {
            assert!(
                alike(paint(&after, area, area), paint(&after, area.grow(6.0), area)),
                "{area:?}"
            );
            if !changes.iter().any(|change| change.overlaps(area)) {
                assert!(alike(paint(&before, area, area), paint(&after, area, area)), "{area:?}");
                untouched += 1;
            }
        }
        assert!(untouched > 10);
    }
}

/// An attribute of the element that holds a text.
fn attribute(svg: &str, text: &str, name: &str) -> Option<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let node = document.descendants().find(|node| node.is_element() && node.text() == Some(text));
    node.expect("the text is on the sheet").attribute(name).map(String::from)
}

#[test]
fn a_label_is_printed_where_and_how_it_says() {
    let (mut map, catalog) = (Map::new(Grid::new(8, 6), "fields"), catalog());
    let plain = Label::new("North\nRidge", map.grid.hex(0, 0));
    let (text, style) = ("<Run>".into(), LabelStyle::Water);
    map.labels = vec![
        Label { text, style, offset: [3.0, 2.0], size: 2.0, angle: 90.0, ..plain.clone() },
        plain,
    ];
    let svg = scene(&map, &[], &catalog).to_svg();
    let number = |text, name| attribute(&svg, text, name).unwrap().parse::<i32>().unwrap();
    assert_eq!(number("<Run>", "font-size"), 2 * number("North", "font-size"));
    assert!(number("North", "y") < number("Ridge", "y"));
    // A sheet has 500 units to a hex radius.
    assert_eq!(number("<Run>", "y"), 1000);
    assert!(attribute(&svg, "<Run>", "transform").unwrap().starts_with("rotate(90.0 "));
    assert_ne!(attribute(&svg, "<Run>", "fill"), attribute(&svg, "North", "fill"));

    let upright = map::label::Lettering::new(&map.grid, &map.labels[0]);
    assert!(upright.covers([3.0, 2.8].into(), 0.0) && !upright.covers([3.8, 2.0].into(), 0.0));
}

#[test]
fn a_hex_off_the_map_is_bare_paper() {
    let (mut map, catalog) = (Map::new(Grid::new(3, 3), "water"), catalog());
    map.off_map = map.grid.hexes().filter(|hex| *hex != map.grid.hex(0, 0)).collect();
    let sheet = scene(&map, &[], &catalog);
    assert_eq!(texts(&sheet.to_svg()), ["0101", "Sampler"]);
    let image = Pixmap::decode_png(&sheet.to_png().unwrap()).unwrap();
    let row = image.data().chunks(4 * image.width() as usize).nth(image.height() as usize * 2 / 3);
    let pixels: Vec<_> = row.unwrap().chunks(4).collect();
    assert!(pixels[60..pixels.len() - 60].iter().all(|pixel| *pixel == map::MARGIN.0));
}

#[test]
fn a_name_steps_aside_for_a_counter_and_a_big_stack_shows_its_count() {
    let (mut map, catalog) = (Map::new(Grid::new(7, 7), "fields"), catalog());
    let hex = map.grid.hex(3, 3);
    map.places.insert("Mill".into(), vec![hex]);
    let counter = picture::Area::around(map.grid.center(hex).into(), counter::HALF, counter::HALF);
    let is_hidden = |units: &[Unit]| {
        let at = atlas::Atlas::new(&scene(&map, units, &catalog)).names[0].1.at;
        counter.overlaps(picture::Area::around(at, 0.0, 0.0))
    };
    let units = vec![Unit { at: Some(hex), ..Unit::default() }; 17];
    assert!(is_hidden(&[]) && !is_hidden(&units));
    assert!(texts(&scene(&map, &units, &catalog).to_svg()).contains(&"17".into()));
}

#[test]
fn for_the_colour_blind_sides_take_the_nearest_safe_colours_and_never_the_same() {
    let (map, mut catalog) = (Map::new(Grid::new(1, 1), "fields"), catalog());
    let sides = [("a", "#d03010"), ("b", "#d83818"), ("c", "#5f8a4a")];
    let looks = sides.map(|(name, color)| json!({"name": name, "look": {"color": color}}));
    catalog.sides = from_value(json!(looks)).unwrap();
    let sides = sides.map(|(name, _)| name.to_string());
    let scene = Scene { sides: &sides, color_blind: true, ..scene(&map, &[], &catalog) };
    // Okabe and Ito's vermilion, orange and bluish green.
    let safe = [[0xd5, 0x5e, 0x00], [0xe6, 0x9f, 0x00], [0x00, 0x9e, 0x73]];
    assert_eq!(sides.each_ref().map(|side| scene.side_color(side).0), safe);
}

/// The pixels of a sheet with a pile of two counters. The lower one has this value in a field.
fn pile_showing(slot: &str, value: i32) -> Vec<u8> {
    let (map, mut catalog) = (Map::new(Grid::new(1, 1), "fields"), catalog());
    let field = json!({
        "name": "wear", "title": "", "type": "integer", "default": 0, "max": 4,
        "counter": slot, "look": {"color": "#ff00ff"},
    });
    catalog.fields.push(from_value(field).unwrap());
    let top = Unit { at: Some(map.grid.hex(0, 0)), ..Unit::default() };
    let lower = Unit { fields: [("wear".to_string(), json!(value))].into(), ..top.clone() };
    Pixmap::decode_png(&scene(&map, &[lower, top], &catalog).to_png().unwrap()).unwrap().take()
}

#[test]
fn pips_rims_and_tabs_show_from_under_another_counter() {
    let inked = |slot, value| {
        pile_showing(slot, value).chunks(4).filter(|pixel| *pixel == [255, 0, 255, 255]).count()
    };
    for slot in ["pips", "rim"] {
        let areas = [0, 1, 2, 4].map(|value| inked(slot, value));
        assert!(areas[0] == 0 && areas.is_sorted_by(|a, b| a + 30 < *b), "{slot}: {areas:?}");
    }
    assert!(inked("tab", 0) == 0 && inked("tab", 1) > 100);
    assert_ne!(pile_showing("tab", 1), pile_showing("tab", 2));
}

#[test]
fn a_round_counter_joins_its_figures_to_its_factors_and_a_mark_goes_before_a_number() {
    let (map, mut catalog) = (Map::new(Grid::new(2, 1), "fields"), catalog());
    catalog.kinds = from_value(json!([{"name": "disc", "look": {"shape": "round"}}])).unwrap();
    catalog.fields[0].counter = Some(crate::catalog::CounterSlot::Figure);
    let field = json!({
        "name": "wear", "title": "", "type": "integer", "default": 0,
        "counter": "tab", "look": {"mark": "W"},
    });
    catalog.fields.push(from_value(field).unwrap());
    let fields = [("wear".to_string(), json!(2))].into();
    let square = Unit { at: Some(map.grid.hex(0, 0)), fields, ..Unit::default() };
    let round = Unit { at: Some(map.grid.hex(1, 0)), kind: "disc".into(), ..Unit::default() };
    let texts = texts(&scene(&map, &[square, round], &catalog).to_svg());
    for wanted in ["1", "6", "W2", "1-6"] {
        assert!(texts.contains(&wanted.into()), "{wanted} is not in {texts:?}");
    }
}

#[cfg(feature = "editor")]
#[test]
fn a_counter_without_factors_has_its_stripe_in_their_place() {
    let (map, mut catalog) = (Map::new(Grid::new(1, 1), "fields"), catalog());
    catalog.fields = from_value(json!([{
        "name": "armored", "title": "", "type": "boolean", "default": false,
        "counter": "stripe", "look": {"color": "#000000", "mark": "M"},
    }]))
    .unwrap();
    let plain = Unit { at: Some(map.grid.hex(0, 0)), ..Unit::default() };
    let striped = Unit { fields: [("armored".to_string(), json!(true))].into(), ..plain.clone() };
    // Too small for a name. The upper half has the symbol.
    let halves = |unit: &Unit| {
        let picture = counter::Face::new(&scene(&map, &[], &catalog), unit).picture(24.0);
        [-0.5, 0.0].map(|top| raster::paint(&picture, [-0.5, top].into(), 24.0, [24, 12]).take())
    };
    let ([symbol, _], [upper, lower]) = (halves(&plain), halves(&striped));
    assert!(symbol == upper);
    let has = |is_it: fn(&u8) -> bool| lower.chunks(4).any(|pixel| pixel[..3].iter().all(is_it));
    assert!(has(|level| *level == 0) && has(|level| *level > 200), "white lettering on black");
    assert!(!texts(&scene(&map, &[plain], &catalog).to_svg()).contains(&"…".into()));
}
