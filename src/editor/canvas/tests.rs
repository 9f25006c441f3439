use egui::{
    ColorImage, Event, ImageData, Modifiers, PointerButton, RawInput, Rect, TextureId, vec2,
};

use super::*;
use crate::editor::job;
use crate::hex::Hexside;
use crate::scenario::{Edit, Label, Unit};

/// A canvas in a window of its own, with a copy of each texture as the screen would have it.
struct Table {
    ctx: Context,
    document: Document,
    canvas: Canvas,
    textures: std::collections::HashMap<TextureId, ColorImage>,
    /// What the last frame painted.
    shapes: Vec<Shape>,
    pointed: (Option<Hex>, Option<usize>),
    /// How many pixels have been sent to the screen.
    sent: usize,
    time: f64,
}

impl Table {
    fn of(document: Document) -> Table {
        let (ctx, canvas, textures, shapes, pointed, sent, time) = Default::default();
        let mut table = Table { ctx, document, canvas, textures, shapes, pointed, sent, time };
        table.settle();
        table
    }

    /// An empty map with a stack in its third column and row.
    fn new(columns: u32, rows: u32, units: usize) -> Table {
        let grid = Grid::new(columns, rows);
        let at = Some(grid.hex(2, 2));
        let mut document = Document::blank("", "none", &["a".into()], grid, "plain");
        for id in (0..units).map(|id| id.to_string()) {
            document.apply(Edit::AddUnit(Unit { id, at, ..Unit::default() }));
        }
        Table::of(document)
    }

    fn hex(&self, column: i32, row: i32) -> Hex {
        self.document.scenario().map.grid.hex(column, row)
    }

    fn step(&mut self, events: Vec<Event>) {
        self.time += 0.05;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0)));
        let input = RawInput { events, screen_rect, time: Some(self.time), ..RawInput::default() };
        let mut output = self.ctx.run_ui(input, |ui| {
            let catalog = Catalog::default();
            let scene = Scene::new(self.document.scenario(), &catalog);
            let view = self.canvas.show(ui, &scene, Source::Document(&self.document));
            if let Some(pointer) = view.pointer() {
                self.pointed = (view.hex_at(pointer), view.unit_at(pointer));
            }
        });
        for (id, deltas) in &output.textures_delta.set {
            for delta in deltas {
                let ImageData::Color(patch) = &delta.image;
                let [x, y] = delta.pos.unwrap_or_else(|| {
                    self.textures.insert(*id, (**patch).clone());
                    [0, 0]
                });
                let texture = self.textures.get_mut(id).unwrap();
                for (i, pixel) in patch.pixels().iter().enumerate() {
                    texture[(x + i % patch.width(), y + i / patch.width())] = *pixel;
                }
                self.sent += patch.pixels().len();
            }
        }
        output.textures_delta.clear();
        self.shapes = output.shapes.into_iter().map(|clipped| clipped.shape).collect();
    }

    /// Runs frames until no tile has been ordered for some time.
    fn settle(&mut self) {
        let mut quiet = 0;
        while quiet < 8 {
            self.step(Vec::new());
            quiet += 1;
            while job::any_running(&self.ctx) {
                std::thread::sleep(std::time::Duration::from_millis(1));
                quiet = 0;
            }
        }
    }

    fn point_at(&mut self, at: Pos2) {
        self.step(vec![Event::PointerMoved(at)]);
    }

    /// The pixels of the tiles on the screen, from the top left.
    fn tiles(&self) -> Vec<Color32> {
        let meshes = self.shapes.iter().filter_map(|shape| match shape {
            Shape::Mesh(mesh) => {
                Some((mesh.calc_bounds().min, self.textures.get(&mesh.texture_id)?))
            }
            _ => None,
        });
        let mut tiles: Vec<_> =
            meshes.filter(|(_, image)| image.resolution() == [256; 2]).collect();
        tiles.sort_by_key(|(at, _)| [at.x as i32, at.y as i32]);
        tiles.into_iter().flat_map(|(_, image)| image.pixels().to_vec()).collect()
    }
}

#[test]
fn each_counter_of_a_stack_can_be_pointed_at() {
    let mut table = Table::new(6, 6, 3);
    let (hex, zoom) = (table.hex(2, 2), table.canvas.lens.camera.zoom);
    for (unit, up) in [(0, 0.7), (1, 0.5), (2, 0.0)] {
        table.point_at(table.canvas.hex_center(hex) - vec2(0.0, up * zoom));
        assert_eq!(table.pointed, (Some(hex), Some(unit)));
    }
}

#[test]
fn all_of_a_big_stack_spreads_out_within_the_view_however_far_it_is() {
    let mut table = Table::new(60, 40, 14);
    let (hex, center) = (table.hex(2, 2), table.canvas.hex_center(table.hex(2, 2)));
    let mut found = std::collections::BTreeSet::new();
    for (x, y) in (-2..=4).flat_map(|x| (-2..=4).map(move |y| (x as f32, y as f32))) {
        table.point_at(center);
        table.settle();
        table.point_at((center + vec2(x, y) * 53.0).max(Pos2::ZERO));
        found.extend(table.pointed.1.filter(|_| table.pointed.0 == Some(hex)));
    }
    assert_eq!(found, (0..14).collect());
}

#[test]
fn zooming_keeps_the_hex_under_the_pointer_and_a_middle_drag_pans() {
    let mut table = Table::new(20, 16, 0);
    let hex = table.hex(5, 4);
    let (at, zoom) = (table.canvas.hex_center(hex), table.canvas.lens.camera.zoom);
    table.point_at(at);
    table.step(vec![Event::Zoom(2.0)]);
    assert_eq!(table.canvas.lens.camera.zoom, 2.0 * zoom);
    assert!(table.canvas.hex_center(hex).distance(at) < 0.1);

    let (button, modifiers, to) = (PointerButton::Middle, Modifiers::NONE, at + vec2(60.0, 40.0));
    table.step(vec![Event::PointerButton { pos: at, button, pressed: true, modifiers }]);
    table.point_at(to);
    table.step(vec![Event::PointerButton { pos: to, button, pressed: false, modifiers }]);
    assert!(table.canvas.hex_center(hex).distance(to) < 0.1);
}

#[test]
fn a_stroke_shows_in_the_next_frame_and_only_its_surroundings_are_printed_again() {
    let mut table = Table::new(60, 40, 0);
    let hex = table.hex(30, 20);
    let is_wet = |table: &Table| {
        let center = table.canvas.hex_center(hex);
        let is_plain = |shape: &&Shape| matches!(shape, Shape::Path(_));
        table.shapes.iter().filter(is_plain).any(|it| it.visual_bounding_rect().contains(center))
    };
    let (before, sent) = (table.tiles(), table.sent);
    table.document.apply(Edit::Paint { hexes: vec![hex], terrain: "other".into() });
    table.step(Vec::new());
    assert!(is_wet(&table));
    table.settle();
    assert!(!is_wet(&table) && table.tiles() != before);
    // The two pictures of the whole map are at most 281 pixels square.
    assert!(table.sent - sent < 2 * 281 * 281 + 100 * 100, "{}", table.sent - sent);
}

#[test]
fn after_any_edit_undo_or_change_of_layers_the_tiles_are_as_if_printed_afresh() {
    let mut table = Table::new(16, 10, 1);
    let [a, b, c, d] = [(3, 3), (3, 4), (9, 6), (15, 0)].map(|(x, y)| table.hex(x, y));
    let hexside = Hexside::new(a, b).unwrap();
    let edits = [
        Edit::Paint { hexes: vec![a, c], terrain: "other".into() },
        Edit::Hexside { hexside, feature: "wall".into(), present: true },
        Edit::Route { hexside, route: "way".into(), present: true },
        Edit::Place { name: "Long Meadow".into(), hexes: vec![c] },
        Edit::AddUnit(Unit { id: "new".into(), at: Some(c), ..Unit::default() }),
        Edit::Area { name: "Zone".into(), hexes: vec![a, b] },
        Edit::OffMap { hexes: vec![d], off: true },
        Edit::Labels(vec![Label { size: 5.0, angle: 30.0, ..Label::new("Far and wide", c) }]),
    ];
    let check = |table: &mut Table, what: &str| {
        let before = table.tiles();
        table.settle();
        let mut fresh = Table::of(table.document.clone());
        fresh.canvas.style.layers = table.canvas.style.layers;
        fresh.settle();
        let (kept, fresh) = (table.tiles(), fresh.tiles());
        let is_like = |(a, b): (&Color32, &Color32)| (0..3).all(|i| a[i].abs_diff(b[i]) < 48);
        assert!(kept != before, "nothing shows of {what}");
        assert!(kept.len() == fresh.len() && kept.iter().zip(&fresh).all(is_like), "{what}");
    };
    table.canvas.set_shown(Layer::Areas, true);
    for edit in edits {
        table.document.apply(edit.clone());
        check(&mut table, &format!("{edit:?}"));
    }
    table.canvas.set_shown(Layer::Terrain, false);
    check(&mut table, "hiding terrain");
    table.canvas.set_shown(Layer::Terrain, true);
    while table.document.undo() {}
    check(&mut table, "undoing");
}

#[test]
fn a_hex_that_is_pointed_out_is_ringed_until_the_next_click() {
    let mut table = Table::new(120, 90, 0);
    let hex = table.hex(100, 70);
    let is_ringed = |table: &Table| {
        let center = table.canvas.hex_center(hex);
        table
            .shapes
            .iter()
            .any(|it| matches!(it, Shape::Circle(it) if it.center.distance(center) < 1.0))
    };
    table.canvas.point_out(hex);
    table.settle();
    assert!(is_ringed(&table) && table.canvas.lens.camera.zoom >= POINTING_ZOOM);
    assert!(table.canvas.hex_center(hex).distance(table.canvas.lens.rect.center()) < 1.0);
    let (pos, button, modifiers) = (Pos2::new(90.0, 90.0), PointerButton::Primary, Modifiers::NONE);
    table.step(vec![Event::PointerButton { pos, button, pressed: true, modifiers }]);
    assert!(!is_ringed(&table));
}

#[test]
fn a_hex_in_the_corner_is_revealed_clear_of_the_minimap_with_nothing_beyond_the_map() {
    let mut table = Table::new(60, 40, 0);
    let hex = table.hex(59, 39);
    table.canvas.zoom_by(3.0);
    table.canvas.reveal(hex);
    table.settle();
    let Lens { camera, rect, frame, .. } = table.canvas.lens;
    assert!(camera.rect(frame).expand(1.0).contains_rect(rect));
    table.point_at(table.canvas.hex_center(hex));
    assert_eq!(table.pointed.0, Some(hex));
}
