//! Writing the calendar, tracks, markers, owners and boxes, and keeping them with their map.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable::internals::catalog::TrackValue;
use sandtable::internals::hex::{Margins, Regrid};
use sandtable::internals::scenario::{
    Arrival, Bounds, Calendar, Document, Edit, Moment, TurnLength,
};

use crate::{SAMPLE, change_unit, hex, read, seeds, text_of};

const MORE: &str = r#"calendar: {start: 1862-04-05, turn: 1 day}   # a Saturday
tracks: {stores: 2}
markers:
  mine: ["0101", "0505"]   # laid early
  cache: {3: ["0202-0204"], plain: ["1210"]}
owners:
  union: [Mill Town, port]   # at first
"#;

fn campaign() -> Document {
    read(&format!("{SAMPLE}{MORE}")).unwrap()
}

fn assert_holds(document: &Document, parts: &[&str]) {
    let text = text_of(document);
    parts.iter().for_each(|part| assert!(text.contains(part), "{part} is not in\n{text}"));
    assert_eq!(read(&text).unwrap().scenario(), document.scenario());
}

#[test]
fn an_edit_changes_only_its_own_words() {
    let mut document = campaign();
    let (start, turn) = (Moment::parse("1862-04-05 06:30"), TurnLength::parse("2 hours"));
    document.apply(Edit::Calendar(Some(Calendar::new(start.unwrap(), turn.unwrap()))));
    let mut markers = document.scenario().markers.clone();
    markers["mine"].insert(hex(&document, "0606"), None);
    document.apply(Edit::Markers(markers));
    document.apply(Edit::RenamePlace { from: "Mill Town".into(), to: "Milton".into() });
    change_unit(&mut document, "iron", |unit| (unit.at, unit.in_box) = (None, Some("port".into())));
    change_unit(&mut document, "gregg", |unit| {
        let mut arrival = Arrival::new(3, Vec::new());
        (arrival.in_box, arrival.via) = (Some("port".into()), Some("by barge".into()));
        arrival.in_transit = true;
        unit.arrives = Some(arrival);
    });
    let parts = [
        "calendar: {start: 1862-04-05 06:30, turn: 2 hours}   # a Saturday",
        "mine: [\"0101\", \"0505\", \"0606\"]   # laid early",
        "union: [Milton, port]   # at first",
        "strength: 5, box: port}",
        "arrives: {turn: 3, box: port, in_transit: true, via: by barge}}  # late",
    ];
    assert_holds(&document, &parts);
}

#[test]
fn a_crop_moves_markers_and_drops_those_and_the_owners_that_it_cuts_off() {
    let mut document = campaign();
    let margins = Margins { left: 0, top: -2, right: -3, bottom: 0 };
    let regrid = Regrid::resize(&document.scenario().map.grid, margins).unwrap();
    assert_eq!(document.scenario().regridded(&regrid).1.counts[&["marker", "markers"]], 3);
    document.apply(Edit::Regrid(Box::new(regrid)));
    let cache = "cache: {3: [\"0201\", \"0202\"]}";
    assert_holds(&document, &["mine: [\"0503\"]", cache, "union: [port]"]);
}

#[test]
fn a_marker_outside_the_bounds_is_an_error() {
    let mut document = campaign();
    let (from, to) = (hex(&document, "0101"), hex(&document, "1110"));
    document.apply(Edit::Bounds(Some(Bounds { from, to })));
    let causes: Vec<String> = document.problems(None).into_iter().map(|it| it.message).collect();
    assert_eq!(causes, ["marker \"cache\" is on hex 1210, outside the bounds 0101 to 1110"]);
}

#[test]
fn random_edits_read_back_and_undo() {
    for seed in 0..seeds() * 2 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut document = if seed % 2 == 0 { campaign() } else { read(SAMPLE).unwrap() };
        let (first, mut reopened) = (text_of(&document), document.clone());
        for _ in 0..40 {
            let mut now = document.scenario().clone();
            let name = ["mine", "cache", "no", "Mill Town"].choose(rng).unwrap().to_string();
            let at = now.map.grid.hex(rng.random_range(0..2), rng.random_range(0..4));
            let number = *[None, None, Some(3), Some(-1)].choose(rng).unwrap();
            let side = now.sides.choose(rng).unwrap().clone();
            match rng.random_range(0..9) {
                0..3 => drop(now.markers.entry(name).or_default().insert(at, number)),
                3 => drop(now.markers.entry(name).or_default().pop()),
                4 => drop(now.markers.shift_remove(&name)),
                5 => drop(now.owners.insert(name, side)),
                6 => drop(now.owners.shift_remove(&name)),
                7 => drop(
                    now.tracks.insert(name, number.map_or("On: fire".into(), TrackValue::Number)),
                ),
                _ => drop(now.tracks.pop()),
            }
            let edits =
                [Edit::Markers(now.markers), Edit::Owners(now.owners), Edit::Tracks(now.tracks)];
            for open in [&mut document, &mut reopened] {
                edits.iter().for_each(|edit| open.apply(edit.clone()));
                assert!(!text_of(open).contains("laid out again"), "seed {seed}");
                assert_holds(open, &[]);
            }
            reopened = read(&text_of(&reopened)).unwrap();
        }
        while document.undo() {}
        assert_eq!(text_of(&document), first);
    }
}
