//! Variants on disk: saving one, following its base, and making it a whole scenario.

use std::fs;
use std::path::Path;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use sandtable::internals::game::{Game, Setup, check};
use sandtable::internals::scenario::{Document, Edit, Scenario};

use crate::random_edits::random_edit;
use crate::variants::meaning;
use crate::{SAMPLE, change_unit, move_unit};

fn write(folder: &Path, name: &str, text: &str) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn text(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

/// A folder with the sample in `base`, which has a script that loads another.
fn with_base() -> tempfile::TempDir {
    let temp = tempfile::tempdir().unwrap();
    let bridged = SAMPLE.replace("  routes:", "    bridge: [0402/0502]\n  routes:");
    write(temp.path(), "base/scenario.yaml", &format!("{bridged}script: scenario.lua\n"));
    write(temp.path(), "base/scenario.lua", "require('lib.more')");
    write(temp.path(), "base/lib/more.lua", "function rules.luck() return 1 end");
    temp
}

#[test]
fn a_variant_takes_the_unsaved_work_and_follows_its_base() {
    let temp = with_base();
    let (at, stored) = (temp.path(), text(temp.path(), "base/scenario.yaml"));
    let mut document = Document::open(&at.join("base")).unwrap();
    change_unit(&mut document, "gregg", |unit| unit.arrives.as_mut().unwrap().turn = 4);
    document.save_as_variant(&at.join("tries/late.yaml")).unwrap();
    let expected =
        "format: 1\nbase: \"../base\"\nunits:\n  change:\n    gregg: {arrives: {turn: 4}}\n";
    assert_eq!(text(at, "tries/late.yaml"), expected);
    assert!(!document.is_modified() && document.base_name() == Some("../base"));
    assert_eq!(check(&document).problems, []);

    move_unit(&mut document, "iron", "0101");
    document.apply(Edit::ScriptText { name: "../base/lib/more.lua".into(), text: "oops".into() });
    document.save().unwrap();
    assert_eq!(text(at, "base/scenario.yaml"), stored);
    assert!(text(at, "base/lib/more.lua").contains("luck"));

    write(at, "base/scenario.yaml", &stored.replace("strength: 5", "strength: 8"));
    let later = Document::open(&at.join("tries/late.yaml")).unwrap();
    assert_eq!(later.scenario().units[0].fields["strength"], 8);
    assert_eq!(later.scenario().units[0].at, document.scenario().units[0].at);

    let refusal = document.save_as_variant(&at.join("tries/late.yaml")).unwrap_err();
    assert!(refusal.message.contains("already"), "{refusal}");
}

#[test]
fn an_edited_script_is_copied_with_what_it_loads() {
    let temp = with_base();
    let at = temp.path();
    let mut document = Document::open(&at.join("base")).unwrap();
    document.apply(Edit::ScriptText { name: "lib/more.lua".into(), text: "-- none".into() });
    document.save_as_variant(&at.join("base/v.yaml")).unwrap();
    let expected = "format: 1\nbase: scenario.yaml\nscript: {replace: v-lua/scenario.lua}\n";
    assert_eq!(text(at, "base/v.yaml"), expected);
    assert_eq!(text(at, "base/v-lua/lib/more.lua"), "-- none");
    assert!(text(at, "base/lib/more.lua").contains("luck"));
    assert_eq!(check(&document).problems, []);

    let mut document = Document::open("antietam".as_ref()).unwrap();
    let script = document.text("scenario.lua").unwrap() + "-- more\n";
    document.apply(Edit::ScriptText { name: "scenario.lua".into(), text: script.clone() });
    document.save_as_variant(&at.join("more.yaml")).unwrap();
    assert_eq!(text(at, "more.yaml"), "format: 1\nbase: antietam\nscript: {replace: more.lua}\n");
    assert_eq!(text(at, "more.lua"), script);
}

#[test]
fn a_copy_of_a_variant_of_a_variant_stands_alone_with_the_bases_comments() {
    let temp = with_base();
    let at = temp.path();
    write(at, "mid/scenario.yaml", "base: ../base\nturns: 8\nscript: scenario.lua\n");
    write(at, "mid/scenario.lua", "rules:wrap('luck', function(inner) return inner() + 1 end)");
    write(at, "top.yaml", "base: mid\nunits: {remove: [lawton]}\n");
    let mut document = Document::open(&at.join("top.yaml")).unwrap();
    assert_eq!(document.base().unwrap().unwrap().scenario().turns, 8);
    document.save_as(&at.join("whole")).unwrap();
    for folder in ["base", "mid"] {
        fs::remove_dir_all(at.join(folder)).unwrap();
    }
    let whole = Document::open(&at.join("whole")).unwrap();
    assert_eq!((whole.base_name(), whole.scenario().turns), (None, 8));
    assert_eq!(meaning(&whole).mods, ["scenario.lua", "mid/scenario.lua"]);
    assert_eq!((whole.scenario().units.len(), check(&whole).problems), (2, vec![]));
    assert!(text(at, "whole/scenario.yaml").contains("# the woods"));
}

#[test]
fn a_position_in_a_variants_saved_game_becomes_a_whole_scenario() {
    for base in ["base", "gaines-mill"] {
        let temp = with_base();
        let at = temp.path();
        write(at, "v.yaml", &format!("base: {base}\nscript: scenario.lua\n"));
        write(at, "scenario.lua", "-- The variant's own.");
        let variant = Document::open(&at.join("v.yaml")).unwrap();
        let save = Game::start(&variant, &Setup::default()).unwrap().to_save();
        fs::remove_dir_all(at.join("base")).unwrap();
        let loaded = Game::from_save(&save, "the save").unwrap();
        assert_eq!(loaded.mismatch, None);
        loaded.game.to_scenario().unwrap().document.save_as(&at.join("later")).unwrap();
        let later = Document::open(&at.join("later")).unwrap();
        assert_eq!(later.scenario().script.as_deref(), Some("variant/scenario.lua"));
        assert!(Game::start(&later, &Setup::default()).is_ok(), "{:?}", check(&later).problems);
    }
}

#[test]
fn random_edits_survive_as_a_variant_and_as_its_copy() {
    /// All but the names of files, which depend on the folder.
    fn data(document: &Document) -> Scenario {
        let mut scenario = meaning(document);
        scenario.rules.clear();
        scenario.mods.iter_mut().for_each(String::clear);
        scenario.map.scan.iter_mut().for_each(|scan| scan.file.clear());
        scenario
    }
    for seed in 0..crate::seeds() * 2 {
        let (temp, rng) = (with_base(), &mut ChaCha8Rng::seed_from_u64(seed));
        let source = [temp.path().join("base"), "antietam".into(), "gaines-mill".into()];
        let mut document = Document::open(&source[seed as usize % 3]).unwrap();
        for _ in 0..20 {
            document.apply(random_edit(rng, document.scenario()));
        }
        let edited = data(&document);
        document.save_as_variant(&temp.path().join("v.yaml")).unwrap();
        assert_eq!(data(&document), edited, "seed {seed}");
        document.save_as(&temp.path().join("whole")).unwrap();
        assert_eq!(data(&document), edited, "seed {seed}");
    }
}
