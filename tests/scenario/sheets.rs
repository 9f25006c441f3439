//! Labels that leave out their sheet's prefix.

use sandtable::internals::scenario::{Document, Edit};

use crate::{hex, move_unit, read, text_of};

const TWO_SHEETS: &str = r#"format: 1
title: Two sheets
rules: blue-and-gray
sides: [union, confederate]
turns: 6
map:
  grid:
    columns: 8
    rows: 10
    sheets: [{prefix: N, columns: 8, rows: 5}, {prefix: S, row: 6, columns: 8, rows: 5}]
  terrain: {default: clear}
units:
  - {id: iron, side: union, kind: infantry, at: "0202"}   # short
markers: {mine: ["0301-0302"]}
"#;

fn told(text: &str) -> Vec<String> {
    read(text).unwrap().problems(None).iter().map(ToString::to_string).collect()
}

fn on_the_south_sheet() -> Document {
    read(&format!("{TWO_SHEETS}bounds: {{from: S0101, to: S0805}}\n")).unwrap()
}

#[test]
fn a_label_that_fits_two_sheets_is_an_error_that_names_both() {
    let cause = "has no sheet letter, and fits more than one sheet";
    let expected = [
        format!("scenario.yaml:13: hex 0202 {cause}. Write N0202 or S0202."),
        format!("scenario.yaml:14: hex 0301 {cause}. Write N0301 or S0301."),
    ];
    assert_eq!(told(TWO_SHEETS), expected);
    assert_eq!(told(&format!("{TWO_SHEETS}bounds: {{from: N0101, to: S0805}}")), expected);
}

#[test]
fn bounds_on_one_sheet_settle_it() {
    let document = on_the_south_sheet();
    assert_eq!(document.problems(None), []);
    assert_eq!(document.scenario().units[0].at, Some(hex(&document, "S0202")));
    assert!(document.scenario().markers["mine"].contains_key(&hex(&document, "S0302")));
}

#[test]
fn an_edit_writes_in_the_prefixes_that_the_bounds_gave() {
    let mut document = on_the_south_sheet();
    let first = text_of(&document);
    document.apply(Edit::Bounds(None));
    let text = text_of(&document);
    assert!(text.contains("at: \"S0202\"}   # short") && text.contains("S0301-S0302"), "{text}");
    move_unit(&mut document, "iron", "N0202");
    assert_eq!(read(&text_of(&document)).unwrap().scenario(), document.scenario());
    while document.undo() {}
    assert_eq!(text_of(&document), first);
}
