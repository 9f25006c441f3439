//! The hexsides, routes, places, areas and labels that a map's layers of objects hold.

use indexmap::IndexMap;
use tiled::PropertyValue;

use super::read::{Drawing, Map, Object, text};
use crate::exchange::{Preview, count};
use crate::hex::{Hex, Hexside};
use crate::scenario::{Edit, Label};

/// The most hexes that one stretch of a line is followed through.
const LONGEST: f32 = 2000.0;

/// Points along a line, each in the middle of a stretch of about `step`, with the way that it runs.
fn along(map: &Map, object: &Object, step: f32) -> Vec<([f32; 2], [f32; 2])> {
    let points: Vec<[f32; 2]> = object.points.iter().map(|pixel| map.frame.point(*pixel)).collect();
    let mut middles = Vec::new();
    for pair in points.windows(2) {
        let [x, y] = [0, 1].map(|axis| pair[1][axis] - pair[0][axis]);
        let parts = (x.hypot(y) / step).round().min(LONGEST);
        let shares = (0..parts as u32).map(|part| (part as f32 + 0.5) / parts);
        middles.extend(
            shares.map(|it| ([pair[0][0] + x * it, pair[0][1] + y * it], [x / parts, y / parts])),
        );
    }
    middles
}

/// A hexside's first hex lies to the right of the line.
fn hexsides(map: &Map, object: &Object) -> Vec<Hexside> {
    let beside = |([x, y], [dx, dy]): ([f32; 2], [f32; 2])| {
        map.grid.hexside_at([x - dy * 0.4, y + dx * 0.4])
    };
    along(map, object, 1.0).into_iter().map(beside).collect()
}

fn chain(map: &Map, object: &Object) -> Vec<Hex> {
    let end = |pixel: Option<&[f32; 2]>| pixel.map(|pixel| map.frame.hex(&map.grid, *pixel));
    let between = along(map, object, 0.43).into_iter().map(|(point, _)| map.grid.hex_at(point));
    let hexes =
        end(object.points.first()).into_iter().chain(between).chain(end(object.points.last()));
    let mut chain: Vec<Hex> = hexes.collect();
    chain.dedup();
    chain
}

fn label(map: &Map, object: &Object) -> Option<Label> {
    let number = |name: &str, usual: f64| match object.properties.get(name) {
        // The shortest decimal that gives the same single-precision number is the one that was written.
        Some(PropertyValue::FloatValue(n)) => n.to_string().parse().unwrap_or(usual),
        _ => usual,
    };
    let style =
        text(&object.properties, "style").and_then(|it| serde_json::from_value(it.into()).ok());
    Some(Label {
        offset: [number("offset_x", 0.0), number("offset_y", 0.0)],
        size: number("size", 1.0),
        angle: number("angle", 0.0),
        style: style.unwrap_or_default(),
        ..Label::new(&object.name, map.frame.hex(&map.grid, *object.points.first()?))
    })
}

/// What each layer of one part holds, by the layer's name.
fn lists<T>(map: &Map, part: &str, read: impl Fn(&Object) -> Vec<T>) -> IndexMap<String, Vec<T>> {
    let mut lists = IndexMap::<String, Vec<T>>::new();
    for Drawing { name, objects, .. } in map.drawings.iter().filter(|it| it.part == part) {
        lists.entry(name.clone()).or_default().extend(objects.iter().flat_map(&read));
    }
    lists
}

/// Adds an edit for each part that the file has. In one that was exported, that is all of them.
pub fn add_edits(map: &Map, preview: &mut Preview) {
    let has = |part: &str| map.is_numbered || map.drawings.iter().any(|it| it.part == part);
    let named = |part: &str| {
        let mut groups = IndexMap::<String, Vec<Hex>>::new();
        for object in map.drawings.iter().filter(|it| it.part == part).flat_map(|it| &it.objects) {
            let hexes = object.points.iter().map(|pixel| map.frame.hex(&map.grid, *pixel));
            groups.entry(object.name.clone()).or_default().extend(hexes);
        }
        groups.retain(|name, _| !name.is_empty());
        groups
    };
    let labels = lists(map, "labels", |it| Vec::from_iter(label(map, it))).into_values().flatten();
    let edits = [
        ("hexsides", Edit::Hexsides(lists(map, "hexsides", |it| hexsides(map, it)))),
        ("routes", Edit::Routes(lists(map, "routes", |it| vec![chain(map, it)]))),
        ("places", Edit::Places(named("places"))),
        ("areas", Edit::Areas(named("areas"))),
        ("labels", Edit::Labels(labels.collect())),
    ];
    let unknown = map.drawings.iter().filter(|it| edits.iter().all(|(part, _)| *part != it.part));
    let note = |it: &Drawing| {
        format!("Left out: {} of the layer {}.", count(it.objects.len(), "object"), it.name)
    };
    preview.notes.extend(unknown.map(note));
    preview.edits.extend(edits.into_iter().filter(|(part, _)| has(part)).map(|(_, edit)| edit));
}
