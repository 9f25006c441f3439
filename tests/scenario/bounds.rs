//! Playing on a part of a map.

use sandtable::internals::draw::Scene;
use sandtable::internals::game::{Game, Setup};
use sandtable::internals::hex::{Margins, Numbering, Regrid};
use sandtable::internals::scenario::{Bounds, Document, Edit};

use crate::{SAMPLE, hex, read, text_of};

fn bounded(bounds: &str) -> Document {
    read(&SAMPLE.replace("units:", &format!("bounds: {bounds}\nunits:"))).unwrap()
}

#[test]
fn either_pair_of_opposite_corners_gives_the_same_hexes() {
    for corners in ["{from: 0202, to: 1010}", "{from: 1002, to: 0210}", "{from: 1010, to: 0202}"] {
        let document = bounded(corners);
        let map = &document.scenario().map;
        assert_eq!(document.problems(None), [], "{corners}");
        assert_eq!(map.grid.hexes().filter(|hex| map.in_play(*hex)).count(), 9 * 9, "{corners}");
        assert!(["0102", "0201", "1105"].iter().all(|at| !map.in_play(hex(&document, at))));
    }
}

#[test]
fn bad_bounds_and_what_lies_outside_good_ones_are_errors() {
    for (bounds, line, cause) in [
        ("[0202, 1010]", 18, "bounds must be keys and values"),
        ("{from: 0202}", 18, "the bounds have no \"to\""),
        ("{from: 0202, to: 1310}", 18, "1310"),
        ("{from: 0302, to: 1010}", 21, "\"iron\" is on hex 0202, outside the bounds 0302 to 1010"),
        ("{from: 0202, to: 1009}", 25, "objective is on hex 1010, outside the bounds 0202 to 1009"),
    ] {
        let problems = bounded(bounds).problems(None);
        let [problem] = &problems[..] else { panic!("{bounds}: {problems:?}") };
        assert!(problem.is_error() && problem.message.contains(cause), "{bounds}: {problem:?}");
        assert_eq!(problem.line, Some(line), "{bounds}");
    }
}

#[test]
fn a_place_that_is_wholly_cut_off_can_be_neither_a_zone_nor_waited_for() {
    let text = SAMPLE.replace(
        "units:",
        "  areas: {Far: 1201, Half: [1201, 0202]}\nbounds: {from: 0202, to: 1010}\nunits:",
    );
    let problems = |area: &str| {
        let text = text.replace("at: \"0202\"", &format!("deploys: {area}"));
        let event = format!("events: {{when: {{taken: {area}}}, then: {{message: Hi}}}}");
        read(&(text + &event)).unwrap().problems(None)
    };
    assert_eq!(problems("Half"), []);
    let found: Vec<_> = problems("Far").into_iter().map(|it| (it.is_error(), it.message)).collect();
    let cause = "all of \"Far\" is outside the bounds 0202 to 1010";
    assert_eq!(found, [(true, cause.into()), (false, cause.into())]);
}

#[test]
fn bounds_follow_a_resize_and_new_numbers() {
    let resize = |left, right| {
        let mut document = bounded("{from: 0202, to: 1010}");
        let margins = Margins { left, right, ..Margins::default() };
        let regrid = Regrid::resize(&document.scenario().map.grid, margins).unwrap();
        document.apply(Edit::Regrid(Box::new(regrid)));
        text_of(&document).lines().find_map(|l| l.strip_prefix("bounds: ").map(String::from))
    };
    assert_eq!(resize(3, 0).unwrap(), r#"{from: "0502", to: "1310"}"#);
    assert_eq!(resize(-4, -3).unwrap(), r#"{from: "0102", to: "0510"}"#);
    assert_eq!(resize(-10, 0), None);

    let mut document = bounded("{from: 0202, to: 1010}");
    let grid = &document.scenario().map.grid;
    let numbering = Numbering { first_column: 21, ..Numbering::default() };
    document.apply(Edit::Regrid(Box::new(Regrid::layout(grid, grid.top, grid.shifted, numbering))));
    assert!(text_of(&document).contains(r#"bounds: {from: "2202", to: "3010"}"#));
}

#[test]
fn the_sheet_is_cropped_to_the_bounds_and_keeps_its_numbers() {
    let mut document = read(SAMPLE).unwrap();
    let game = Game::at_set_up(&document, &Setup::default()).unwrap();
    let [from, to] = ["0303", "0605"].map(|label| hex(&document, label));
    document.apply(Edit::Bounds(Some(Bounds { from, to })));
    let scene = Scene { units: &[], ..Scene::new(document.scenario(), game.catalog()) };
    let (part, whole) = (scene.to_svg(), Scene { uncropped: true, ..scene }.to_svg());
    for (text, is_in_part) in
        [("0303", true), ("0605", true), ("0302", false), ("0705", false), ("Mill Town", false)]
    {
        let text = format!(">{text}<");
        assert_eq!((part.contains(&text), whole.contains(&text)), (is_in_part, true), "{text}");
    }
}
