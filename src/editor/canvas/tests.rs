use egui::{Event, Modifiers};
use egui_kittest::Harness;

use super::*;
use crate::catalog::Catalog;
use crate::scenario::{Map, Unit};

struct Table {
    map: Map,
    units: Vec<Unit>,
    canvas: Canvas,
    pointed: (Option<Hex>, Option<usize>),
}

fn table(columns: u32, rows: u32) -> Harness<'static, Table> {
    let map = Map::new(Grid::new(columns, rows), "plain");
    let unit = Unit { at: Some(map.grid.hex(2, 2)), ..Unit::default() };
    let table =
        Table { map, units: vec![unit; 3], canvas: Canvas::default(), pointed: (None, None) };
    let show = |ui: &mut Ui, table: &mut Table| {
        let (map, units, catalog) = (&table.map, &table.units, &Catalog::default());
        let scene = Scene {
            title: "",
            map,
            units,
            sides: &[],
            objectives: &[],
            catalog,
            color_blind: false,
        };
        let view = table.canvas.show(ui, &scene);
        if let Some(pointer) = view.pointer() {
            table.pointed = (view.hex_at(pointer), view.unit_at(pointer));
        }
    };
    Harness::builder().with_size([1000.0, 760.0]).build_ui_state(show, table)
}

#[test]
fn each_counter_of_a_stack_can_be_pointed_at() {
    let mut harness = table(6, 6);
    let hex = harness.state().map.grid.hex(2, 2);
    let Camera { zoom, .. } = harness.state().canvas.camera;
    let center = harness.state().canvas.hex_center(hex);
    for (unit, up) in [(0, 0.7), (1, 0.5), (2, 0.0)] {
        harness.hover_at(center - vec2(0.0, up * zoom));
        harness.run();
        assert_eq!(harness.state().pointed, (Some(hex), Some(unit)));
    }
}

#[test]
fn zooming_keeps_the_hex_under_the_pointer_and_a_middle_drag_pans() {
    let mut harness = table(20, 16);
    let hex = harness.state().map.grid.hex(5, 4);
    let (at, zoom) = (harness.state().canvas.hex_center(hex), harness.state().canvas.camera.zoom);
    harness.hover_at(at);
    harness.event(Event::Zoom(2.0));
    harness.run();
    assert_eq!(harness.state().canvas.camera.zoom, 2.0 * zoom);
    assert!(harness.state().canvas.hex_center(hex).distance(at) < 0.1);

    let (button, modifiers, to) = (PointerButton::Middle, Modifiers::NONE, at + vec2(60.0, 40.0));
    harness.event(Event::PointerButton { pos: at, button, pressed: true, modifiers });
    harness.hover_at(to);
    harness.event(Event::PointerButton { pos: to, button, pressed: false, modifiers });
    harness.run();
    assert!(harness.state().canvas.hex_center(hex).distance(to) < 0.1);
}

#[test]
fn an_edit_repaints_the_tiles_near_it_at_once_and_no_others() {
    let mut harness = table(60, 40);
    harness.run();
    let textures = |harness: &Harness<Table>| -> Vec<_> {
        harness.ctx.tex_manager().read().allocated().map(|(id, _)| *id).collect()
    };
    let before = textures(&harness);
    let hex = harness.state().map.grid.hex(30, 20);
    harness.state_mut().map.terrain.insert(hex, "other".into());
    harness.step();
    let repainted = textures(&harness).iter().filter(|id| !before.contains(id)).count();
    assert!((1..=4).contains(&repainted) && before.len() > 12, "{repainted} of {}", before.len());
}
