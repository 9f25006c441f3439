//! Resizing, cropping and renumbering.

use std::path::Path;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable::internals::hex::{Grid, Margins, Numbering, Order, Regrid, Sheet, Shifted, Top};
use sandtable::internals::scenario::{Document, Edit, Losses};

use crate::{SAMPLE, read, text_of};

fn resize(document: &Document, [left, top, right, bottom]: [i32; 4]) -> Regrid {
    Regrid::resize(&document.scenario().map.grid, Margins { left, top, right, bottom }).unwrap()
}

fn apply(document: &mut Document, regrid: Regrid) -> Losses {
    let losses = document.scenario().regridded(&regrid).1;
    document.apply(Edit::Regrid(Box::new(regrid)));
    losses
}

fn assert_holds(document: &Document, parts: &[&str]) {
    let text = text_of(document);
    parts.iter().for_each(|part| assert!(text.contains(part), "{part} is not in\n{text}"));
}

#[test]
fn a_resize_keeps_every_distance_and_tells_truly_whether_labels_change() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut tried = 0;
    while tried < 400 {
        let mut grid = Grid::new(rng.random_range(2..7), rng.random_range(2..7));
        grid.top = if rng.random() { Top::Flat } else { Top::Pointy };
        grid.shifted = if rng.random() { Shifted::Even } else { Shifted::Odd };
        (grid.numbering.reverse_columns, grid.numbering.reverse_rows) = rng.random();
        grid.numbering.first_row = [1, 4, 93][rng.random_range(0..3)];
        if rng.random_bool(0.3) {
            let (columns, rows) = (grid.columns - 1, rng.random_range(1..grid.rows));
            grid.sheets.push(Sheet { prefix: "N".into(), column: 2, row: 1, columns, rows });
        }
        let [left, top, right, bottom] = [(); 4].map(|()| rng.random_range(-3..=3));
        let Some(resize) = Regrid::resize(&grid, Margins { left, top, right, bottom }) else {
            continue;
        };
        tried += 1;
        let kept = |regrid: &Regrid| -> Vec<_> {
            grid.hexes().filter_map(|hex| Some((hex, regrid.hex(hex)?))).collect()
        };
        let columns = grid.columns as i32 + left.min(0) + right.min(0);
        let rows = grid.rows as i32 + top.min(0) + bottom.min(0);
        assert!(resize.keeps_neighbors());
        let moves = kept(&resize);
        assert_eq!(moves.len() as i32, columns * rows);
        for ((a, new_a), (b, new_b)) in moves.iter().flat_map(|a| moves.iter().map(move |b| (a, b)))
        {
            assert_eq!(a.distance(*b), new_a.distance(*new_b), "{resize:?}");
        }
        let keeps = |regrid: &Regrid| {
            kept(regrid).iter().all(|(old, new)| grid.label(*old) == regrid.grid().label(*new))
        };
        assert_eq!(resize.relabelled().is_none(), keeps(&resize), "{resize:?}");
        assert!(resize.keeping_labels().is_none_or(|regrid| keeps(&regrid)), "{resize:?}");
    }
}

#[test]
fn a_resize_must_keep_a_hex_and_stay_within_the_limit() {
    for (left, right) in [(-8, 0), (-8, 8), (-4, -4), (0, 992), (i32::MAX, i32::MAX), (i32::MIN, 0)]
    {
        let margins = Margins { left, right, ..Margins::default() };
        assert_eq!(Regrid::resize(&Grid::new(8, 6), margins), None, "{margins:?}");
    }
}

#[test]
fn everything_moves_with_its_hex_and_keeps_its_comment() {
    let more = "  areas: {Bank: 0101}\n  off_map: [1201]\n  labels: [{text: A, at: 0505, x-by: me}]\n\
                exits: [{side: union, at: [1205-1207]}]\n\
                events: [{then: [{terrain: town, at: [0707]}, {add_hexside: ford, at: 0401/0501}]}]\n\
                units:";
    let text = SAMPLE.replace("units:", more);
    let mut document = read(&text).unwrap();
    let wider = resize(&document, [1, 2, 0, 0]);
    assert_eq!(apply(&mut document, wider), Losses::default());
    assert_holds(
        &document,
        &[
            "{top: flat, shifted: odd, columns: 13, rows: 12}",
            r#"forest: ["0404", "0406-0410"]   # the woods"#,
            r#"creek: ["0503/0603", "0503/0604", "0504/0604"]"#,
            r#"road: [["0304", "0405", "0504", "0604"]]"#,
            r#"Mill Town: ["1112"]"#,
            r#"{Bank: "0203"}"#,
            r#"off_map: ["1303"]"#,
            r#"{text: A, at: "0607", x-by: me}"#,
            r#"at: ["1307-1309"]"#,
            r#"{terrain: town, at: ["0809"]}, {add_hexside: ford, at: "0503/0603"}"#,
            r#"at: "0911", x-men: 1150}"#,
            r#"arrives: {turn: 3, at: ["0908"]}}  # late"#,
        ],
    );
    assert_eq!(document.problems(None), []);
    assert!(document.undo());
    assert_eq!(text_of(&document), text);
}

#[test]
fn labels_are_kept_where_the_numbers_allow() {
    let mut document = read(SAMPLE).unwrap();
    assert_eq!(resize(&document, [2, 0, 0, 0]).keeping_labels(), None);
    let kept = resize(&document, [1, -1, 3, 0]).keeping_labels().unwrap();
    apply(&mut document, kept);
    let parts = ["first_column: 0, first_row: 2", r#"["0302", "0304-0308"]"#, r#"at: "0202""#];
    assert_holds(&document, &parts);
}

#[test]
fn labels_grow_to_three_digits_and_shrink_again() {
    let mut document = read(SAMPLE).unwrap();
    let wider = resize(&document, [0, 0, 88, 0]);
    assert_eq!(wider.relabelled(), Some(["0101".into(), "001001".into()]));
    apply(&mut document, wider);
    assert_holds(&document, &[r#"["003002", "003004-003008"]   # the woods"#, "004001/005001"]);
    let mut reopened = read(&text_of(&document)).unwrap();
    let narrower = resize(&reopened, [0, 0, -88, 0]);
    apply(&mut reopened, narrower);
    assert_eq!(text_of(&reopened), SAMPLE);
}

#[test]
fn a_crop_tells_what_it_removes_and_leaves_units_unplaced() {
    let mut document =
        read(&SAMPLE.replace("    town:", "    clear: [0101, 0505]\n    town:")).unwrap();
    let crop = resize(&document, [-2, 0, 0, -5]);
    let losses = apply(&mut document, crop);
    assert_eq!(losses.unplaced, ["iron", "lawton", "gregg"]);
    assert_eq!(losses.places, ["Mill Town"]);
    let counts: Vec<_> = losses.counts.iter().map(|([name, _], count)| (*name, *count)).collect();
    let expected = [
        ("painted hex", 4),
        ("step of a route", 1),
        ("hex of a place or area", 1),
        ("entry hex", 1),
        ("whole objective", 1),
    ];
    assert_eq!(counts, expected);
    assert_eq!(document.scenario().units.len(), 3);
    assert_holds(&document, &["# the woods", r#"clear: ["0305"]"#, "x-men: 1150", "# late"]);
    assert!(document.problems(None).iter().all(|problem| !problem.is_error()));
}

#[test]
fn another_stagger_drops_what_joined_hexes_that_no_longer_touch() {
    let mut document = read(SAMPLE).unwrap();
    let grid = &document.scenario().map.grid;
    let flipped = Regrid::layout(grid, Top::Flat, Shifted::Odd, Numbering::default());
    assert!(!flipped.keeps_neighbors());
    apply(&mut document, flipped);
    assert_holds(&document, &[r#"creek: ["0401/0501", "0402/0502"]"#, r#"[["0402", "0502"]]"#]);
    assert_eq!(document.problems(None), []);
}

#[test]
fn hexes_in_the_starts_variables_move_or_go() {
    let vars = "start: {vars: {a: {hex: '0505'}, b: {hex: '0101'}, c: [{hex: '0102'}, 7, {hex: '0202'}],\n\
                \x20 d: {pairs: [[{hex: '0103'}, 1], [{hex: '0203'}, 2]]}}}\n";
    let mut document = read(&(SAMPLE.to_owned() + vars)).unwrap();
    let crop = resize(&document, [-1, 0, 0, 0]);
    assert_eq!(apply(&mut document, crop).counts.values().collect::<Vec<_>>(), [&3]);
    let start = read(&text_of(&document)).unwrap().scenario().start.clone().unwrap();
    let expected = serde_json::json!({
        "a": {"hex": "0405"}, "c": [7, {"hex": "0102"}], "d": {"pairs": [[{"hex": "0103"}, 2]]},
    });
    assert_eq!(serde_json::Value::from(start.vars), expected);
}

#[test]
fn antietam_grown_and_cropped_back_is_antietam() {
    let original = Document::open(Path::new("antietam")).unwrap();
    let mut document = original.clone();
    let grown = resize(&document, [3, 1, 2, 5]);
    apply(&mut document, grown);
    let mut reopened = Document::read(document.folder().unwrap(), crate::MAIN).unwrap();
    let back = resize(&reopened, [-3, -1, -2, -5]);
    assert_eq!(apply(&mut reopened, back), Losses::default());
    for name in [crate::MAIN, "map.yaml", "units.yaml"] {
        let [now, first] = [&reopened, &original].map(|d| d.folder().unwrap().read(name).unwrap());
        assert_eq!(now, first);
    }
}

#[test]
fn one_printed_number_sets_the_numbering() {
    let grid = Grid::new(12, 10);
    let solved = |label: &str| {
        let n = grid.numbering_with(grid.parse("0803").unwrap(), label)?;
        Some((n.order, n.first_column, n.first_row, n.reverse_columns, n.reverse_rows))
    };
    assert_eq!(solved(" 2712 "), Some((Order::ColumnRow, 20, 10, false, false)));
    assert_eq!(solved("0308"), Some((Order::RowColumn, 1, 1, false, false)));
    assert_eq!(solved("0503"), Some((Order::ColumnRow, 1, 1, true, false)));
    assert_eq!(solved("108003"), Some((Order::ColumnRow, 101, 1, false, false)));
    for impossible in ["", "803", "0000", "9999", "008003", "é1", "+1+1"] {
        assert_eq!(solved(impossible), None, "{impossible}");
    }
}
