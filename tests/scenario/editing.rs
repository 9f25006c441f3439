//! Edits, undo and the unsaved mark.

use sandtable::internals::scenario::{Document, Edit, Effect};

use crate::{SAMPLE, change_unit, hex, hexside, move_unit, paint, read, road, text_of};

#[test]
fn a_document_can_go_to_other_threads() {
    let document = read(SAMPLE).unwrap();
    let title = std::thread::scope(|scope| scope.spawn(|| &document.scenario().title).join());
    assert_eq!(title.unwrap(), "Sample");
}

#[test]
fn an_edit_that_changes_nothing_records_nothing() {
    let mut document = read(SAMPLE).unwrap();
    let revision = document.revision();
    document.begin_stroke();
    paint(&mut document, "0302", "forest");
    road(&mut document, "0303/0202", true);
    road(&mut document, "0101/0102", false);
    move_unit(&mut document, "iron", "0202");
    let off_map = document.scenario().map.grid.hex(-1, 0);
    for edit in [
        Edit::Paint { hexes: vec![off_map], terrain: "town".into() },
        Edit::Hexside {
            hexside: hexside(&document, "0501/0401"),
            feature: "creek".into(),
            present: true,
        },
        Edit::RemoveUnits(vec![99]),
        Edit::Turns(6),
        Edit::Param { name: "fog".into(), value: None },
    ] {
        document.apply(edit);
    }
    document.end_stroke();
    assert!(!document.can_undo() && !document.is_modified());
    assert_eq!(document.revision(), revision);
}

#[test]
fn a_stroke_is_one_step_and_a_new_edit_ends_redo() {
    let mut document = read(SAMPLE).unwrap();
    let start = document.scenario().clone();
    document.begin_stroke();
    for (terrain, step) in [("town", "0101/0102"), ("rough", "0102/0103")] {
        paint(&mut document, "0302", terrain);
        road(&mut document, step, true);
    }
    document.end_stroke();
    let (end, revision) = (document.scenario().clone(), document.revision());
    assert!(document.undo() && !document.can_undo() && !document.is_modified());
    assert_eq!(*document.scenario(), start);
    assert!(document.redo() && document.is_modified() && document.revision() > revision);
    assert_eq!(*document.scenario(), end);
    document.undo();
    paint(&mut document, "0101", "town");
    assert!(!document.can_redo() && !document.redo());
}

#[test]
fn roads_grow_join_and_split() {
    let chains = |document: &Document| {
        let map = &document.scenario().map;
        let labels = |chain: &Vec<_>| {
            chain.iter().map(|at| map.grid.label(*at)).collect::<Vec<_>>().join(" ")
        };
        map.routes.values().flatten().map(labels).collect::<Vec<_>>().join(" | ")
    };
    let mut document = read(SAMPLE).unwrap();
    for (step, present, expected) in [
        ("0201/0202", true, "0201 0202 0303 0402 0502"),
        ("0504/0503", true, "0201 0202 0303 0402 0502 | 0504 0503"),
        ("0503/0502", true, "0201 0202 0303 0402 0502 0503 0504"),
        ("0303/0304", true, "0201 0202 0303 0402 0502 0503 0504 | 0303 0304"),
        ("0502/0402", false, "0201 0202 0303 0402 | 0502 0503 0504 | 0303 0304"),
        ("0303/0304", false, "0201 0202 0303 0402 | 0502 0503 0504"),
    ] {
        road(&mut document, step, present);
        assert_eq!(chains(&document), expected, "{step}");
    }
}

#[test]
fn events_follow_a_unit_to_its_new_id() {
    let mut document = read(&format!("{SAMPLE}events: [{{then: [{{release: [iron]}}]}}]")).unwrap();
    change_unit(&mut document, "iron", |unit| unit.id = "steel".into());
    assert_eq!(document.scenario().events[0].then, [Effect::Release(vec!["steel".into()])]);
    document.undo();
    assert_eq!(document.scenario().events[0].then, [Effect::Release(vec!["iron".into()])]);
}

#[test]
fn problems_follow_unsaved_edits() {
    let mut document = read(&SAMPLE.replace("0809", "1309")).unwrap();
    assert_eq!(document.problems(None)[0].line, Some(21));
    crate::remove_unit(&mut document, "iron");
    assert_eq!(document.problems(None)[0].line, Some(20));
    move_unit(&mut document, "lawton", "1209");
    assert_eq!(document.problems(None), []);
    assert_eq!(document.scenario().units[0].at, Some(hex(&document, "1209")));
}

#[test]
fn unsaved_script_text_stands_in_for_the_file() {
    let mut document = read(SAMPLE).unwrap();
    document.apply(Edit::ScriptText { name: "a.lua".into(), text: "-- a".into() });
    assert_eq!(document.text("a.lua").unwrap(), "-- a");
    assert_eq!(document.folder().unwrap().read("a.lua").unwrap(), "-- a");
    document.undo();
    assert!(document.text("a.lua").is_err());
}

#[test]
fn the_start_follows_a_renamed_unit_and_forgets_a_removed_one() {
    let start = "start: {eliminated: [iron, lawton], exited: [iron],\n\
                 \x20 vars: {a: [{unit: iron}, iron], b: {unit: iron, n: 1}}}\n";
    let mut document = read(&(SAMPLE.to_owned() + start)).unwrap();
    let before = document.scenario().clone();
    document.begin_stroke();
    let mut unit = before.units[0].clone();
    unit.id = "steel".into();
    document.apply(Edit::ReplaceUnit { id: "iron".into(), unit });
    crate::remove_unit(&mut document, "lawton");

    let start = read(&crate::text_of(&document)).unwrap().scenario().start.clone().unwrap();
    assert_eq!([start.eliminated, start.exited], [["steel"], ["steel"]]);
    let vars = serde_json::json!({"a": [{"unit": "steel"}, "iron"], "b": {"unit": "iron", "n": 1}});
    assert_eq!(serde_json::Value::from(start.vars), vars);
    document.undo();
    assert_eq!(*document.scenario(), before);
}

#[test]
fn a_place_with_no_good_hex_keeps_its_name_so_that_the_work_can_be_saved() {
    let text = SAMPLE.replace("Mill Town: [\"1010\"]", "Mill Town: [\"9999\"]");
    let mut document = read(&text).unwrap();
    document.apply(Edit::RenamePlace { from: "Mill Town".into(), to: "Millton".into() });
    assert_eq!(text_of(&document), text);
}
