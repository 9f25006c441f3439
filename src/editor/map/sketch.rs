//! A quick, see-through drawing of a map, for a ghost or for tracing over a scan.

use std::collections::BTreeMap;

use egui::{Color32, FontId, Mesh, Pos2, Rect, Shape, TextureId, Vec2};

use super::patch::{Paint, Patch, add_hex, in_view};
use crate::catalog::{Color, HexsideStyle, RouteStyle};
use crate::draw::layers::{Layer, Layers};
use crate::draw::sample::Sample;
use crate::editor::canvas::{Swatch, View};
use crate::editor::theme::LIGHT;
use crate::editor::tool::Subject;
use crate::hex::Hex;
use crate::scenario::Map;

/// The size of a terrain's badge, in hex radii.
const BADGE: f32 = 0.4;

/// A picture of a terrain, for [`add_hex`].
pub(super) fn texture(view: &View, subject: Subject, terrain: &str) -> TextureId {
    Swatch::Map(Sample::Terrain(terrain)).texture(view.painter.ctx(), &subject.scene(), 96.0)
}

/// Shows the view's layers of the scenario's map, and hides little of what is under them.
pub(super) fn tracing(view: &View, subject: Subject, opacity: f32) {
    let (map, no_shift) = (&subject.scenario.map, Hex { q: 0, r: 0 });
    let [qs, rs] = in_view(view, &map.grid);
    let off_map =
        qs.flat_map(|q| map.off_map.range(Hex { q, r: *rs.start() }..=Hex { q, r: *rs.end() }));
    let wash = LIGHT.ink.gamma_multiply(0.45 * opacity);
    Patch::from_iter(off_map.copied()).paint(
        view,
        &map.grid,
        Paint { texture: None, wash, edge: None },
    );
    if view.layers.shows(Layer::Terrain) {
        badges(view, subject, opacity);
    }
    lines(view, subject, map, no_shift, opacity, view.layers);
    names(view, subject, map, no_shift, opacity, view.layers);
}

/// Writes the labels and place names of `map` on plates, with each hex moved by `shift`.
pub(super) fn names(
    view: &View,
    subject: Subject,
    map: &Map,
    shift: Hex,
    opacity: f32,
    layers: Layers,
) {
    let center = |hex: Hex| {
        view.center(hex) + Vec2::from(subject.scenario.map.grid.center(shift)) * view.radius()
    };
    let labels = map.labels.iter().filter(|_| layers.shows(Layer::Labels)).map(|label| {
        let offset = Vec2::from(label.offset.map(|part| part as f32)) * view.radius();
        (&label.text, center(label.at) + offset)
    });
    let below = Vec2::DOWN * 0.6 * view.radius();
    let places = map.places.iter().filter(|_| layers.shows(Layer::Places));
    let places = places.filter_map(|(name, hexes)| Some((name, center(*hexes.first()?) + below)));
    let is_seen = |at| view.radius() >= 22.0 && view.response.rect.contains(at);
    for (text, at) in labels.chain(places).filter(|(_, at)| is_seen(*at)) {
        let ink = LIGHT.ink.gamma_multiply(opacity);
        let galley = view.painter.layout_no_wrap(text.clone(), FontId::proportional(11.5), ink);
        let plate = Rect::from_center_size(at, galley.size());
        let paper = LIGHT.sheet.gamma_multiply(0.85 * opacity);
        view.add_under(Shape::rect_filled(plate.expand2(Vec2::RIGHT * 3.0), 3, paper));
        view.add_under(Shape::galley(plate.min, galley, ink));
    }
}

/// Marks each hex that is not of the default terrain with a small hexagon of its own.
fn badges(view: &View, subject: Subject, opacity: f32) {
    let (map, radius) = (&subject.scenario.map, (BADGE * view.radius()).min(18.0));
    let corners = map.grid.outline(Hex { q: 0, r: 0 }).map(Vec2::from);
    let [qs, rs] = in_view(view, &map.grid);
    let hexes =
        qs.flat_map(|q| map.terrain.range(Hex { q, r: *rs.start() }..=Hex { q, r: *rs.end() }));
    let (mut rims, mut meshes) = (Mesh::default(), BTreeMap::new());
    for (hex, name) in hexes {
        let new = || Mesh::with_texture(texture(view, subject, name));
        let (mesh, center) = (meshes.entry(name).or_insert_with(new), view.center(*hex));
        add_hex(&mut rims, center, corners, radius + 1.5, LIGHT.ink.gamma_multiply(opacity));
        add_hex(mesh, center, corners, radius, Color32::WHITE.gamma_multiply(opacity));
    }
    [rims].into_iter().chain(meshes.into_values()).for_each(|mesh| view.add_under(mesh));
}

/// Draws the hexsides and routes of `map` as plain lines, with each hex moved by `shift`.
pub(super) fn lines(
    view: &View,
    subject: Subject,
    map: &Map,
    shift: Hex,
    opacity: f32,
    layers: Layers,
) {
    let (grid, catalog) = (&subject.scenario.map.grid, subject.catalog);
    let shift = Vec2::from(grid.center(shift)) * view.radius();
    let screen = |point| view.to_screen(point) + shift;
    let ink = |color: Option<Color>, usual| {
        let [r, g, b] = color.map_or(usual, |color| color.0);
        Color32::from_rgb(r, g, b)
    };
    let bounds = view.response.rect.expand(2.0 * view.radius());
    let mut lines: Vec<([Pos2; 2], Color32)> = Vec::new();
    let mut add =
        |ends: [Pos2; 2], color| lines.extend(bounds.contains(ends[0]).then_some((ends, color)));
    for (name, chains) in map.routes.iter().filter(|_| layers.shows(Layer::Routes)) {
        let look = catalog.routes.iter().find(|kind| kind.name == *name).map(|kind| &kind.look);
        let color = match look.map(|look| look.style) {
            Some(RouteStyle::Trail) => [0x7a, 0x52, 0x30],
            Some(RouteStyle::Railway) => [0x2e, 0x2a, 0x26],
            Some(RouteStyle::Highway) => [0xc0, 0x38, 0x20],
            _ => [0xd0, 0x7a, 0x10],
        };
        for step in chains.iter().flat_map(|chain| chain.array_windows::<2>()) {
            add(step.map(|hex| screen(grid.center(hex))), ink(look.and_then(|it| it.color), color));
        }
    }
    for (name, hexsides) in map.hexsides.iter().filter(|_| layers.shows(Layer::Hexsides)) {
        let look = catalog.hexsides.iter().find(|kind| kind.name == *name).map(|kind| &kind.look);
        let style = look.map(|look| look.style).unwrap_or_default();
        let usual =
            if style == HexsideStyle::Stream { [0x1c, 0x74, 0xd4] } else { [0x5c, 0x3a, 0x1c] };
        let color = ink(look.and_then(|look| look.color), usual);
        for hexside in hexsides {
            let [first, second] = hexside.hexes().map(|hex| screen(grid.center(hex)));
            let across = |from, to| [first.lerp(second, from), first.lerp(second, to)];
            match style {
                _ if style.is_crossing() => add(across(0.34, 0.66), color),
                _ => add(hexside.corners().map(|corner| screen(grid.corner(corner))), color),
            }
            // A tick points downhill.
            if style == HexsideStyle::Ridge {
                add(across(0.5, 0.66), color);
            }
        }
    }
    let width = (view.radius() * 0.11).clamp(1.5, 5.0);
    let casing = lines.iter().map(|(ends, _)| (ends, width + 2.5, Color32::WHITE));
    for (ends, width, color) in
        casing.chain(lines.iter().map(|(ends, color)| (ends, width, *color)))
    {
        view.add_under(Shape::line_segment(*ends, (width, color.gamma_multiply(opacity))));
    }
}
