//! A scanned map under the grid.

use std::path::{Path, PathBuf};

use egui::{Key, Pos2, Vec2};
use sandtable::internals::scenario::{Fit, Scan};

use crate::driver::Editor;

/// A blank picture, which is wider than the largest texture of the tests' window.
fn picture(folder: &Path, name: &str) -> PathBuf {
    let path = folder.join(name);
    image::DynamicImage::new_luma8(2400, 1800).save(&path).unwrap();
    path
}

fn scan(editor: &Editor) -> &Scan {
    editor.scenario().map.scan.as_ref().expect("there is a scan")
}

/// Where a hex's centre is in a scan that is tilted by 2° and a little too tall.
fn scanned(editor: &Editor, label: &str, stretch: f32) -> Vec2 {
    let [x, y] = editor.scenario().map.grid.center(editor.hex(label));
    let tilt = egui::emath::Rot2::from_angle(2_f32.to_radians());
    Vec2::new(260.0, 170.0) + tilt * Vec2::new(x, y * stretch) * 105.0
}

/// Where a pixel of the picture is on the screen. Until it is fitted, it is centred on the map.
fn on_screen(editor: &Editor, pixel: Vec2) -> Pos2 {
    let (grid, origin) = (&editor.scenario().map.grid, editor.at("0101"));
    let [min, max] = grid.bounds().map(Vec2::from);
    let size = Vec2::new(2400.0, 1800.0);
    let centred = (min + max) / 2.0 + (pixel - size / 2.0) / (size / (max - min)).max_elem();
    let fitted = |fit: Fit| fit.paper([pixel.x.into(), pixel.y.into()]).into();
    origin + scan(editor).fit.map_or(centred, fitted) * (editor.at("0301").x - origin.x) / 3.0
}

fn mark(editor: &mut Editor, label: &str, stretch: f32) {
    editor.drag(&[on_screen(editor, scanned(editor, label, stretch))]);
    editor.type_text(label);
}

/// How far the scan's hex is from the grid's, in points.
fn gap(editor: &Editor, label: &str, stretch: f32) -> f32 {
    on_screen(editor, scanned(editor, label, stretch)).distance(editor.at(label))
}

#[test]
fn two_clicks_fit_a_tilted_scan_and_a_third_its_stretch() {
    let folder = tempfile::tempdir().unwrap();
    let path = picture(folder.path(), "scan.png");
    for stretch in [1.0, 1.05] {
        let mut editor = Editor::blank();
        editor.click("Scan");
        editor.fill("Picture", &format!("\"{}\"", path.display()));
        editor.key(Key::Enter);
        mark(&mut editor, "0101", stretch);
        assert_eq!(scan(&editor).fit, None);
        mark(&mut editor, "1208", stretch);
        if stretch != 1.0 {
            assert!(gap(&editor, "0108", stretch) > 10.0);
            mark(&mut editor, "1201", stretch);
        }
        assert!(gap(&editor, "0108", stretch) < 1.5, "the far corner lines up");
        assert!(editor.shows("tilt 2.0°") && !editor.shows("far from square"));
    }
}

#[test]
fn a_dropped_picture_is_the_scan_and_its_slider_is_there_in_every_tool() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = Editor::blank();
    editor.key(Key::F2);
    editor.drop_file(&picture(folder.path(), "old map.jpg"));
    assert!(editor.shows("old map.jpg, 2400 × 1800"));

    editor.click("Terrain");
    let slider =
        egui_kittest::kittest::Queryable::get_by_role(&editor.harness, egui::Role::Slider).rect();
    editor.drag(&[slider.center(), slider.left_center() - Vec2::new(9.0, 0.0)]);
    assert_eq!(scan(&editor).opacity, 0.0);
    editor.command(Key::Z);
    editor.command(Key::Z);
    assert_eq!(editor.scenario().map.scan, None);
}

#[test]
fn a_file_that_is_no_picture_or_too_large_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let png = std::fs::read(picture(folder.path(), "whole.png")).unwrap();
    let mut huge = std::fs::read(picture(folder.path(), "whole.jpg")).unwrap();
    // A JPEG's height and width come five bytes into its frame header.
    let frame = huge.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    huge[frame + 5..frame + 9].copy_from_slice(&[0x36, 0xb0, 0x36, 0xb0]);
    let mut editor = Editor::blank();
    editor.click("Scan");
    for (bytes, said) in [
        (&b"%PDF-1.4"[..], "not a PNG or JPEG"),
        (&png[..png.len() / 2], "damaged"),
        (&huge[..], "14000 × 14000 is over the limit"),
    ] {
        let path = folder.path().join("scan.png");
        std::fs::write(&path, bytes).unwrap();
        editor.fill("Picture", path.to_str().unwrap());
        editor.click("Load");
        assert!(editor.shows(said), "{said}");
    }
    assert!(!editor.document().is_modified());
}

/// Opens a scan on the blank map, and types these numbers at the hexes with these places in it.
fn numbered(folder: &Path, marks: [(&str, &str); 2]) -> Editor {
    let mut editor = Editor::blank();
    editor.click_hex("0403");
    editor.click("Scan");
    editor.fill("Picture", picture(folder, "scan.png").to_str().unwrap());
    editor.key(Key::Enter);
    for (place, number) in marks {
        editor.drag(&[on_screen(&editor, scanned(&editor, place, 1.0))]);
        editor.type_text(number);
    }
    editor
}

/// The numbers of the top left and bottom right hexes.
fn corners(editor: &Editor) -> [String; 2] {
    let grid = &editor.scenario().map.grid;
    [(0, 0), (grid.columns as i32 - 1, grid.rows as i32 - 1)]
        .map(|(x, y)| grid.label(grid.hex(x, y)))
}

#[test]
fn one_click_gives_the_grid_the_numbers_that_are_printed_on_the_scan() {
    let folder = tempfile::tempdir().unwrap();
    for (why, printed) in [
        ("other first numbers", ["2110", "3217"]),
        ("rows from the foot", ["0108", "1201"]),
        ("the row first", ["0101", "0812"]),
        ("columns from the right", ["4220", "3127"]),
    ] {
        let mut editor = numbered(folder.path(), [("0101", printed[0]), ("1208", printed[1])]);
        let far = scanned(&editor, "0108", 1.0);
        assert_eq!(corners(&editor), ["0101", "1208"], "{why}: nothing changes yet");
        editor.click("Renumber the grid");
        assert_eq!(corners(&editor), printed, "{why}");
        let map = &editor.scenario().map;
        let [x, y] = scan(&editor).fit.unwrap().pixel(map.grid.center(map.grid.hex(0, 7)));
        assert!((Vec2::new(x as f32, y as f32) - far).length() < 4.0, "{why}: a third corner fits");
        editor.command(Key::Z);
        assert_eq!(
            (corners(&editor), scan(&editor).fit),
            (["0101", "1208"].map(String::from), None)
        );
    }
}

#[test]
fn one_click_grows_the_grid_to_hold_a_larger_scan() {
    let folder = tempfile::tempdir().unwrap();
    // Twice as many hexes lie between the marks, so the scan's are half the size.
    let mut editor = numbered(folder.path(), [("0101", "0101"), ("1208", "2316")]);
    let painted = editor.terrain("0403").to_owned();
    editor.click("Grow the grid");
    assert_eq!(corners(&editor), ["0101", "2316"]);
    assert!(editor.shows("tilt 2.0°") && editor.terrain("0403") == painted);
}

#[test]
fn typing_the_top_left_number_slides_the_grid_over_the_scan() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = numbered(folder.path(), [("0303", "0202"), ("1107", "1006")]);
    editor.fill("Top left", "0000");
    editor.click("Renumber the grid");
    assert_eq!(corners(&editor), ["0000", "1107"]);
    let [x, y] = scan(&editor).fit.unwrap().pixel([0.0, 0.0]);
    assert!((x - 260.0).hypot(y - 170.0) < 4.0, "the grid starts at the scan's first hex");
}

#[test]
fn a_scan_that_is_upside_down_can_be_turned_instead() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = numbered(folder.path(), [("0101", "1208"), ("1208", "0101")]);
    editor.click("Turn the scan instead");
    let [_, across, _] = scan(&editor).fit.unwrap().parts();
    assert!(across[0] < -100.0 && corners(&editor) == ["0101", "1208"]);
}

#[test]
fn a_hidden_layer_is_not_traced_over_the_scan() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = Editor::open("mill-creek");
    editor.click("Scan");
    editor.fill("Picture", picture(folder.path(), "scan.png").to_str().unwrap());
    editor.key(Key::Enter);
    mark(&mut editor, "0101", 1.0);
    mark(&mut editor, "1008", 1.0);
    editor.click("Terrain");
    fn lines(shape: &egui::Shape) -> usize {
        match shape {
            egui::Shape::Vec(shapes) => shapes.iter().map(lines).sum(),
            shape => usize::from(matches!(shape, egui::Shape::LineSegment { .. })),
        }
    }
    let drawn = |editor: &Editor| -> usize {
        editor.harness.output().shapes.iter().map(|clipped| lines(&clipped.shape)).sum()
    };
    editor.click("Layers");
    let with_all = drawn(&editor);
    editor.click("Show hexsides");
    let hexsides: usize = editor.scenario().map.hexsides.values().map(|all| all.len()).sum();
    // Each hexside is a line on a casing.
    assert!(drawn(&editor) <= with_all - 2 * hexsides);
    let with_grid = drawn(&editor);
    editor.click("Show the grid");
    assert!(drawn(&editor) < with_grid - 3 * 10 * 8);
}
