//! The editor, killed while a designer works, autosaves and saves.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use egui::Key;
use rand::RngExt;
use sandtable::internals::editor::App;
use sandtable::internals::scenario::{Document, Scenario};

use crate::driver::Editor;
use crate::{apart, cases, is_apart};

fn window(desk: &Path, document: Option<Document>) -> Editor {
    Editor::new(App::new(document).with_home(&desk.join("home")))
}

/// How many of the designer's edits a scenario has. They paint a town and remove a unit by turns,
/// and so change two files.
fn edits_in(scenario: &Scenario) -> usize {
    let shipped = Document::open("antietam".as_ref()).unwrap();
    let towns = |it: &Scenario| it.map.terrain.values().filter(|name| *name == "town").count();
    let painted = towns(scenario) - towns(shipped.scenario());
    let removed = shipped.scenario().units.len() - scenario.units.len();
    assert!(painted == removed || painted == removed + 1, "a mixture: {painted} and {removed}");
    painted + removed
}

fn edit_twice(editor: &mut Editor) {
    let Scenario { map, units, .. } = editor.scenario().clone();
    let plain = map.grid.hexes().find(|hex| map.terrain_at(*hex) != "town").unwrap();
    editor.tab("Map");
    editor.click("Town");
    editor.click_hex(&map.grid.label(plain));
    let is_alone = |hex: &_| units.iter().filter(|unit| unit.at == Some(*hex)).count() == 1;
    editor.tab("Forces");
    editor.click_hex(
        &map.grid.label(units.iter().filter_map(|unit| unit.at).find(is_alone).unwrap()),
    );
    editor.key(Key::Delete);
}

/// Says before and after each write how many edits it holds.
fn work_for_ever() {
    let mut editor = window(".".as_ref(), Some(Document::open("battle".as_ref()).unwrap()));
    for edits in (4..).step_by(4) {
        edit_twice(&mut editor);
        println!("\ncopying {}", edits - 2);
        // An autosave is due after two seconds, and these are three by the window's clock.
        editor.harness.run_steps(60);
        editor.settle();
        println!("\ncopied {}", edits - 2);
        edit_twice(&mut editor);
        assert_eq!(edits_in(editor.scenario()), edits);
        println!("\nsaving {edits}");
        editor.command(Key::S);
        println!("\nsaved {edits}");
    }
}

#[test]
fn work_is_on_the_disk_or_recovered_wherever_the_editor_is_killed() {
    if is_apart() {
        return work_for_ever();
    }
    let (mut kills, mut recoveries) = (0, 0);
    for mut rng in cases(4) {
        let desk = tempfile::tempdir().unwrap();
        let folder = desk.path().join("battle");
        Document::open("antietam".as_ref()).unwrap().save_as(&folder).unwrap();
        let test = "recovery::work_is_on_the_disk_or_recovered_wherever_the_editor_is_killed";
        let mut child = apart(test, desk.path()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut news = lines.filter_map(|line| {
            let (what, edits) = line.split_once(' ')?;
            Some((what.to_owned(), edits.parse::<usize>().ok()?, Instant::now()))
        });
        // The first round gives the measure of the second, in one of whose parts the kill falls.
        let part = kills % 4;
        let mut heard = Vec::from_iter(news.by_ref().take(5 + part));
        std::thread::sleep((heard[part + 1].2 - heard[part].2).mul_f64(rng.random()));
        child.kill().and_then(|()| child.wait()).unwrap();
        heard.extend(news);
        let last = |what: &str| heard.iter().rfind(|it| it.0 == what).unwrap().1;

        let stored = Document::open(&folder).unwrap();
        let mut edits = edits_in(stored.scenario());
        assert!([last("saved"), last("saving")].contains(&edits), "{edits}: {heard:?}");
        let mut editor = window(desk.path(), None);
        if editor.shows("Sandtable stopped with unsaved changes") {
            editor.click("Recover");
            edits = edits.max(edits_in(editor.scenario()));
            editor.command(Key::S);
            recoveries += 1;
        }
        assert!(edits >= last("copied"), "{edits}: {heard:?}");
        assert_eq!(edits_in(Document::open(&folder).unwrap().scenario()), edits, "{heard:?}");
        kills += 1;
    }
    assert!(recoveries > 0);
    println!("{kills} kills, after {recoveries} of which work was recovered");
}
