//! What a save does to the designer's files.

use std::fs;
use std::path::Path;

use sandtable::internals::files::Root;
use sandtable::internals::hex::Grid;
use sandtable::internals::scenario::{Document, Edit, Unit};
use tempfile::{TempDir, tempdir};

use crate::{MAIN, SAMPLE, change_unit, hex, move_unit, paint, read, road, text_of};

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn stored(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn antietam_on_disk() -> (TempDir, Document) {
    let folder = tempdir().unwrap();
    let mut document = Document::open(Path::new("antietam")).unwrap();
    document.save_as(folder.path()).unwrap();
    (folder, document)
}

#[test]
fn an_edit_rewrites_only_its_own_words() {
    type Case = (fn(&mut Document), &'static str, &'static str);
    let cases: &[Case] = &[
        (|d| paint(d, "0101", "town"), r#"town: ["1010"]"#, r#"town: ["1010", "0101"]"#),
        (|d| paint(d, "0302", "clear"), r#""0302", "#, ""),
        (|d| paint(d, "0305", "clear"), r#""0304-0308""#, r#""0304", "0306-0308""#),
        (|d| paint(d, "1010", "rough"), r#"town: ["1010"]"#, r#"rough: ["1010"]"#),
        (|d| move_unit(d, "lawton", "1010"), r#""0809""#, r#""1010""#),
        (|d| change_unit(d, "lawton", |unit| unit.id = "no".into()), "lawton", r#""no""#),
        (|d| change_unit(d, "iron", |unit| unit.name = None), "name: Iron Brigade, ", ""),
        (|d| road(d, "0502/0602", true), r#""0502"]]"#, r#""0502", "0602"]]"#),
        (|d| road(d, "0303/0202", false), r#"[["0202", "#, "[["),
        (|d| d.apply(Edit::Title("A: B".into())), "Sample", r#""A: B""#),
        (|d| d.apply(Edit::Script(Some("a.lua".into()))), "sides:", "script: a.lua\nsides:"),
        (|d| d.apply(Edit::Notes(Some("a\nb\n".into()))), "map:", "notes: |\n  a\n  b\nmap:"),
        (
            |d| crate::remove_unit(d, "iron"),
            "  - {id: iron, name: Iron Brigade, side: union, kind: infantry, strength: 5, at: \"0202\"}\n",
            "",
        ),
        (
            |d| {
                let mut unit = Unit::default();
                (unit.id, unit.side, unit.kind) = ("new".into(), "union".into(), "cavalry".into());
                unit.at = Some(hex(d, "0101"));
                d.apply(Edit::AddUnit(unit));
            },
            "# late\n",
            "# late\n  - {id: new, side: union, kind: cavalry, at: \"0101\"}\n",
        ),
    ];
    for (edit, old, new) in cases {
        let mut document = read(SAMPLE).unwrap();
        edit(&mut document);
        assert_eq!(text_of(&document), SAMPLE.replacen(old, new, 1));
    }
}

#[test]
fn a_new_hex_does_not_take_the_comment_of_the_one_before() {
    let mut document = Document::open(Path::new("antietam")).unwrap();
    let before = document.folder().unwrap();
    paint(&mut document, "0202", "town");
    let after = document.folder().unwrap();
    let comment = "# Shepherdstown\n";
    let expected =
        before.held["map.yaml"].replacen(comment, &format!("{comment}    \"0202\",\n"), 1);
    assert_eq!(after.held["map.yaml"], expected);
    assert_eq!(after.held["units.yaml"], before.held["units.yaml"]);
}

#[test]
fn editing_an_anchor_leaves_its_aliases_as_they_were() {
    let text = SAMPLE
        .replace("town: [\"1010\"]", "town: &town [\"1010\"]")
        .replace("Town: [\"1010\"]", "Town: *town");
    let mut document = read(&text).unwrap();
    paint(&mut document, "0101", "town");
    let expected = text
        .replace("&town [\"1010\"]", "&town [\"1010\", \"0101\"]")
        .replace("*town", "[\"1010\"]");
    assert_eq!(text_of(&document), expected);
}

#[test]
fn a_file_that_cannot_be_patched_is_laid_out_again_above_its_old_text() {
    // A map of one pair, with no braces, has no room for a second key.
    let text = format!("{SAMPLE}events: [then: [message: Hello]]  # terse\n");
    let mut document = read(&text).unwrap();
    let mut events = document.scenario().events.clone();
    events[0].repeats = true;
    document.apply(Edit::Events(events));
    let saved = text_of(&document);
    assert_eq!(read(&saved).unwrap().scenario(), document.scenario());
    assert!(text.lines().all(|line| saved.contains(&format!("# {line}\n"))), "{saved}");
}

#[test]
fn a_blank_scenario_is_written_like_a_typed_one() {
    let sides = ["blue".into(), "red".into()];
    let mut document = Document::blank("New", "blue-and-gray", &sides, Grid::new(8, 6), "clear");
    for label in ["0201", "0203", "0202"] {
        paint(&mut document, label, "forest");
    }
    road(&mut document, "0101/0102", true);
    let expected = r#"format: 1
title: New
rules: blue-and-gray
sides: [blue, red]
turns: 10
map:
  grid: {top: flat, shifted: even, columns: 8, rows: 6}
  terrain:
    default: clear
    forest: ["0201-0203"]
  routes:
    road:
      - ["0101", "0102"]
"#;
    assert_eq!(text_of(&document), expected);
    assert!(document.save().unwrap_err().message.contains("no folder"));
}

#[test]
fn a_copy_has_the_same_bytes_and_undo_reaches_back_past_a_save() {
    let (folder, mut document) = antietam_on_disk();
    let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios/antietam");
    let assert_as_shipped = || {
        for name in [MAIN, "map.yaml", "units.yaml", "scenario.lua"] {
            assert_eq!(stored(folder.path(), name), stored(&shipped, name));
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
    };
    assert_as_shipped();
    paint(&mut document, "0202", "forest");
    move_unit(&mut document, "u-gibbon", "1503");
    document.apply(Edit::ScriptText { name: "scenario.lua".into(), text: "-- new".into() });
    document.save().unwrap();
    assert!(!document.is_modified());
    assert_eq!(Document::open(folder.path()).unwrap().scenario(), document.scenario());
    assert_eq!(stored(folder.path(), "scenario.lua"), "-- new");
    while document.undo() {}
    assert!(document.is_modified());
    document.save().unwrap();
    assert_as_shipped();
}

#[test]
fn a_failed_save_changes_no_file_and_keeps_the_work() {
    let (folder, mut document) = antietam_on_disk();
    let map = stored(folder.path(), "map.yaml");
    paint(&mut document, "0202", "forest");
    move_unit(&mut document, "u-gibbon", "1503");
    fs::remove_file(folder.path().join("units.yaml")).unwrap();
    fs::create_dir(folder.path().join("units.yaml")).unwrap();
    assert!(document.save().unwrap_err().message.contains("units.yaml: it is a folder"));
    assert_eq!(stored(folder.path(), "map.yaml"), map);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
    assert!(document.is_modified());
    let other = folder.path().join("new/place");
    document.save_as(&other).unwrap();
    assert_eq!(Document::open(&other).unwrap().scenario(), document.scenario());
}

#[test]
fn another_programs_changes_are_never_overwritten() {
    let (folder, mut document) = antietam_on_disk();
    fs::write(folder.path().join("units.yaml"), "[]").unwrap();
    paint(&mut document, "0202", "forest");
    document.save().unwrap();
    move_unit(&mut document, "u-gibbon", "1503");
    assert!(document.save().unwrap_err().message.contains("another program"));
    assert_eq!(stored(folder.path(), "units.yaml"), "[]");
}

#[test]
fn saving_elsewhere_refuses_a_folder_that_is_in_use() {
    for name in [MAIN, "map.yaml"] {
        let folder = folder_of(&[(name, "theirs")]);
        let mut document = Document::open(Path::new("antietam")).unwrap();
        assert!(document.save_as(folder.path()).unwrap_err().message.contains("already"));
        assert_eq!(stored(folder.path(), name), "theirs");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(*document.root(), Root::Shipped("antietam".into()));
    }
}

#[test]
fn saving_elsewhere_takes_every_script_that_is_needed() {
    for (modification, copied) in
        [("fog.lua", "fog.lua"), ("../all/mud.lua", "imported/all/mud.lua")]
    {
        let text = SAMPLE.replace("blue-and-gray", &format!("own\nmods: [{modification}]"));
        let old = folder_of(&[
            ("battle/battle.yaml", &text),
            ("battle/own/init.lua", "require('combat')"),
            ("battle/own/combat.lua", "require('init')"),
            ("battle/fog.lua", "-- a mod"),
            ("battle/unrelated.lua", ""),
            ("all/mud.lua", "-- a mod"),
        ]);
        let new = old.path().join("copy");
        let mut document = Document::open(&old.path().join("battle/battle.yaml")).unwrap();
        document.save_as(&new).unwrap();
        assert_eq!(stored(&new, MAIN), text.replace(modification, copied));
        assert_eq!(stored(&new, copied), "-- a mod");
        assert_eq!(stored(&new, "own/combat.lua"), "require('init')");
        assert!(!new.join("unrelated.lua").exists());
        paint(&mut document, "0101", "town");
        document.save().unwrap();
        assert_eq!(Document::open(&new).unwrap().scenario(), document.scenario());
        assert_eq!(stored(old.path(), "battle/battle.yaml"), text);
    }
}

#[test]
fn a_units_file_may_be_empty_or_repeat_its_key() {
    let main = format!("{}units: units.yaml\n", SAMPLE.split("units:").next().unwrap());
    let line = "- {id: a, side: union, kind: cavalry}\n";
    for (before, after) in [
        ("", line.to_owned()),
        ("# None yet.", format!("# None yet.\n{line}")),
        ("[]\n", line.to_owned()),
        ("units: []\n", format!("units:\n  {line}")),
    ] {
        let folder = folder_of(&[(MAIN, &main), ("units.yaml", before)]);
        let mut document = Document::open(folder.path()).unwrap();
        let mut unit = Unit::default();
        (unit.id, unit.side, unit.kind) = ("a".into(), "union".into(), "cavalry".into());
        document.apply(Edit::AddUnit(unit));
        document.save().unwrap();
        assert_eq!(stored(folder.path(), "units.yaml"), after);
        assert_eq!(stored(folder.path(), MAIN), main);
    }
}

#[test]
fn a_large_scenario_is_edited_and_read_back() {
    let sides = ["blue".into(), "red".into()];
    let grid = Grid::new(300, 300);
    let mut document = Document::blank("Large", "blue-and-gray", &sides, grid.clone(), "clear");
    document
        .apply(Edit::Paint { hexes: grid.hexes().step_by(2).collect(), terrain: "forest".into() });
    for (number, hex) in grid.hexes().take(3000).enumerate() {
        let mut unit = Unit::default();
        (unit.id, unit.side, unit.kind) = (format!("u{number}"), "red".into(), "infantry".into());
        unit.at = Some(hex);
        document.apply(Edit::AddUnit(unit));
    }
    let before = text_of(&document);
    let mut document = read(&before).unwrap();
    assert_eq!(document.problems(None), []);
    paint(&mut document, "150151", "clear");
    move_unit(&mut document, "u1500", "300300");
    let after = text_of(&document);
    assert_eq!(before.lines().zip(after.lines()).filter(|(old, new)| old != new).count(), 2);
}
