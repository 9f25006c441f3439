//! Saves that are cut short, and disks that refuse them.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use rand::RngExt;
use sandtable::internals::scenario::Document;
use sandtable::internals::scenario::Edit;

use crate::{apart, cases, desk, is_apart, said, sandtable};

/// Puts a number in each of Antietam's four files.
fn stamp(document: &mut Document, number: u64) {
    let scenario = document.scenario().clone();
    let mut unit = scenario.units[0].clone();
    unit.name = Some(format!("No. {number}"));
    let terrain = ["forest", "rough", "town"][number as usize % 3].into();
    document.apply(Edit::Title(format!("No. {number}")));
    document.apply(Edit::ReplaceUnit { id: unit.id.clone(), unit });
    document.apply(Edit::Paint { hexes: vec![scenario.map.grid.hex(0, 0)], terrain });
    document.apply(Edit::ScriptText { name: "scenario.lua".into(), text: format!("-- {number}") });
}

fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
    files.map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap())).collect()
}

fn assert_stamped_alike(folder: &Path) -> u64 {
    let mut document = Document::open(folder).unwrap();
    let number = document.scenario().title.strip_prefix("No. ").unwrap().parse().unwrap();
    stamp(&mut document, number);
    assert!(!document.is_modified(), "a mixture of saves: {:?}", contents(folder).keys());
    number
}

fn antietam_in(folder: &Path) -> Document {
    let mut document = Document::open("antietam".as_ref()).unwrap();
    stamp(&mut document, 0);
    document.save_as(folder).unwrap();
    document
}

#[test]
fn a_scenario_is_whole_wherever_its_saving_is_killed() {
    if is_apart() {
        let mut document = Document::open(".".as_ref()).unwrap();
        for number in assert_stamped_alike(".".as_ref()) + 1.. {
            stamp(&mut document, number);
            // The texts are made first, so that the kill falls among the writes.
            document.folder().unwrap();
            println!("saving");
            document.save().unwrap();
        }
    }
    let folder = tempfile::tempdir().unwrap();
    antietam_in(folder.path());
    let (mut kills, mut in_the_middle, mut last) = (0, 0, 0);
    for mut rng in cases(40) {
        let mut saver =
            apart("disk::a_scenario_is_whole_wherever_its_saving_is_killed", folder.path());
        let mut saver = saver.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(saver.stdout.take().unwrap()).lines();
        let mut saves = lines.by_ref().filter(|line| line.as_ref().unwrap().ends_with("saving"));
        // The first save gives the measure of the second, in which the kill is to fall.
        saves.next().expect("it saves").unwrap();
        let began = std::time::Instant::now();
        saves.next().expect("it saves again").unwrap();
        std::thread::sleep(Duration::mul_f64(began.elapsed(), rng.random()));
        saver.kill().and_then(|()| saver.wait()).unwrap();
        kills += 1;
        in_the_middle += u32::from(folder.path().join(".sandtable-saving").exists());
        let number = assert_stamped_alike(folder.path());
        assert!(std::mem::replace(&mut last, number) < number, "a finished save was lost");
    }
    println!("{kills} kills, of which {in_the_middle} fell among the swaps");
}

#[test]
fn a_save_that_stopped_between_two_swaps_is_finished_by_the_next_reader() {
    let (old, new) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut document = antietam_in(new.path());
    stamp(&mut document, 1);
    document.save().unwrap();
    let files = contents(new.path());
    for swapped in 0..=files.len() {
        let folder = old.path().join(swapped.to_string());
        antietam_in(&folder);
        for (place, (name, bytes)) in files.iter().enumerate() {
            let name = if place < swapped { name.clone() } else { format!(".{name}.saving") };
            fs::write(folder.join(name), bytes).unwrap();
        }
        if swapped == 0 {
            assert_eq!(assert_stamped_alike(&folder), 0, "with no list, the save does not count");
        }
        let list = serde_json::to_vec(&Vec::from_iter(files.keys())).unwrap();
        fs::write(folder.join(".sandtable-saving"), list).unwrap();
        assert_eq!(assert_stamped_alike(&folder), 1);
        assert_eq!(contents(&folder), files);
    }
}

#[test]
fn a_file_that_another_program_has_saved_in_another_encoding_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let mut document = antietam_in(folder.path());
    fs::write(folder.path().join("units.yaml"), b"# L\xe9gion").unwrap();
    document.apply(Edit::Title("Another".into()));
    document.save().unwrap();
    let before = contents(folder.path());
    stamp(&mut document, 1);
    assert!(document.save().unwrap_err().message.contains("another program"));
    assert_eq!(contents(folder.path()), before);
    assert_eq!(before["units.yaml"], b"# L\xe9gion");
}

/// An import that changes the main file and adds a script, and a game saved over another.
const WRITERS: [&str; 2] =
    ["import forces.csv --into stony --declare", "play stony --save stony/game.json"];

fn desk_with_a_roster_and_a_save() -> tempfile::TempDir {
    let desk = desk();
    fs::write(desk.path().join("forces.csv"), "id,morale\noak,3\n").unwrap();
    let saved = sandtable(desk.path(), &["play", "stony", "--save", "stony/game.json"]).output();
    assert!(saved.unwrap().status.success());
    desk
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_leaves_the_old_files_and_no_others() {
    let desk = desk_with_a_roster_and_a_save();
    let before = contents(&desk.path().join("stony"));
    for command in WRITERS {
        // There is room for the new script, and then for a part of the next file.
        let output = crate::sandtable_after("trap '' XFSZ; ulimit -f 1", desk.path(), command);
        assert_eq!(output.status.code(), Some(1), "{}", said(&output));
        assert!(said(&output).contains("too large"), "{}", said(&output));
        assert_eq!(contents(&desk.path().join("stony")), before);
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_refused_with_the_cause() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let desk = desk_with_a_roster_and_a_save();
    let (stony, program) = (desk.path().join("stony"), desk.path().join("sandtable"));
    let allow = |path: &Path, mode| fs::set_permissions(path, PermissionsExt::from_mode(mode));
    let before = contents(&stony);
    // Root may write anywhere, so it has a user with no rights run a copy that such a one can reach.
    let is_root = stony.metadata().unwrap().uid() == 0;
    let copy = std::process::Command::new("cp")
        .arg(env!("CARGO_BIN_EXE_sandtable"))
        .arg(&program)
        .status();
    assert!(copy.unwrap().success());
    allow(desk.path(), 0o755).and(allow(&stony, 0o555)).unwrap();
    for arguments in WRITERS {
        let mut command = std::process::Command::new(&program);
        if is_root {
            command.uid(65534);
        }
        let output = command.args(arguments.split(' ')).current_dir(desk.path()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{}", said(&output));
        assert!(said(&output).contains("Permission denied"), "{}", said(&output));
        assert_eq!(contents(&stony), before);
    }
    allow(&stony, 0o755).unwrap();
}

#[test]
fn a_file_in_another_letter_case_is_named_on_any_system() {
    let units = &crate::STONY_RUN[crate::STONY_RUN.find("units:").unwrap()..];
    let units = &units[..units.find("objectives:").unwrap()];
    for (old, new, file, text) in [
        ("scenario.lua", "extra.lua", "Extra.lua", ""),
        ("mods: []", "mods: [fog]", "Fog.lua", ""),
        ("mods: []", "mods: [needs]", "Needed.lua", ""),
        (units, "units: army.yaml\n", "Army.yaml", units),
    ] {
        let desk = desk();
        let write =
            |name, text: &str| fs::write(desk.path().join("stony").join(name), text).unwrap();
        write("scenario.yaml", &crate::STONY_RUN.replace(old, new));
        write("needs.lua", "require('needed')");
        write(file, text);
        let told = said(&sandtable(desk.path(), &["check", "stony"]).output().unwrap());
        assert!(told.contains(&format!("The file is \"{file}\"")), "{told}");
    }
}

#[test]
fn a_path_and_names_with_spaces_accents_and_other_scripts_go_through_every_command() {
    let desk = desk();
    let text = crate::STONY_RUN.replace("id: oak, name: Oak Brigade", "id: дуб, name: Légion 樫");
    fs::write(desk.path().join("stony/scenario.yaml"), text.replace("turns: 5", "turns:\t5"))
        .unwrap();
    let (name, pack, save) = ("ma bataille é 戦", "à toi.sandtable", "partie un.json");
    for arguments in [
        &["new", name, "--from", "stony"][..],
        &["check", name],
        &["explain", name, "move", "дуб", "0303"],
        &["pack", name, "-o", pack],
        &["playtest", pack, "--games", "1", "--report", "le bilan.html"],
        &["play", pack, "--ai", "union=quick", "--ai", "confederate=quick", "--save", save],
        &["replay", save],
        &["report", save, "-o", "le récit.html"],
        &["render", save, "-o", "la carte.pdf"],
        &["export", name, "-o", "l'armée.csv"],
        &["import", "l'armée.csv", "--into", name],
    ] {
        let output = sandtable(desk.path(), arguments).output().unwrap();
        assert!(output.status.success(), "{arguments:?}: {}", said(&output));
    }
    let document = Document::open(&desk.path().join(name)).unwrap();
    let unit = &document.scenario().units[0];
    assert_eq!((&*unit.id, unit.title()), ("дуб", "Légion 樫"));
}
