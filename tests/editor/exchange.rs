//! Import, export, packs, rule tests and mailed games, in the window.

use std::fs;

use egui::Key;
use sandtable::internals::editor::App;
use sandtable::internals::game::{Game, Setup};
use sandtable::internals::scenario::Document;

use crate::driver::Editor;
use crate::files::{copy_of, enter_path};

#[test]
fn a_roster_is_mapped_previewed_and_imported_as_one_undo() {
    let temp = tempfile::tempdir().unwrap();
    let (folder, file) = (temp.path().join("creek"), temp.path().join("forces.csv"));
    let mut editor = copy_of("mill-creek", &folder);
    let before = editor.scenario().clone();
    fs::write(&file, "id;Punch;side\nadams;9;union\nnovel;2;Rebels\n").unwrap();
    editor.pick("File", "Import a roster or a Tiled map…");
    enter_path(&mut editor, &temp.path().join("none.csv"));
    assert!(editor.shows("cannot read it"));
    enter_path(&mut editor, &file);
    assert!(editor.shows("row 3, column C (side)"));
    editor.click("Import");
    assert_eq!(*editor.scenario(), before);

    editor.pick("Rebels", "confederate");
    editor.pick("Punch", "strength");
    assert!(editor.shows("1 new, 1 changed") && editor.shows("→ 9"));
    editor.click("Import");
    assert_eq!(
        (&editor.unit("adams").fields["strength"], &*editor.unit("novel").side),
        (&9.into(), "confederate")
    );
    assert_eq!(editor.unit("adams").at, Some(editor.hex("0304")));
    editor.command(Key::Z);
    assert!(*editor.scenario() == before && !editor.document().is_modified());

    editor.command(Key::Y);
    editor.command(Key::S);
    editor.drop_file(&file);
    assert!(editor.shows("0 new, 0 changed, 2 the same"));
}

#[test]
fn a_map_that_is_exported_and_dropped_on_the_start_screen_becomes_a_scenario() {
    let temp = tempfile::tempdir().unwrap();
    let mut editor = Editor::open("mill-creek");
    editor.pick("File", "Export…");
    editor.click("Map for Tiled");
    enter_path(&mut editor, &temp.path().join("creek.pdf"));
    assert!(editor.shows("must end in .tmx or .tmj"));
    enter_path(&mut editor, &temp.path().join("creek"));
    assert!(editor.shows("creek-tiles.png"));

    let mut fresh = Editor::new(App::new(None));
    fresh.drop_file(&temp.path().join("creek.tmx"));
    fresh.click("Import");
    assert_eq!(fresh.scenario().map, editor.scenario().map);
    assert!(fresh.document().is_modified() && fresh.scenario().title == "Creek");
}

#[test]
fn unsaved_work_is_printed_and_packed_and_a_dropped_pack_opens() {
    let temp = tempfile::tempdir().unwrap();
    let mut editor = Editor::open("mill-creek");
    editor.tab("Forces");
    editor.drag_hexes(&["0304", "0404"]);
    editor.pick("File", "Print and play…");
    enter_path(&mut editor, &temp.path().join("paper"));
    editor.click("Done");
    assert!(fs::read(temp.path().join("paper.pdf")).unwrap().starts_with(b"%PDF"));
    editor.pick("File", "Export…");
    editor.click("Board for VASSAL");
    enter_path(&mut editor, &temp.path().join("board"));
    assert!(editor.shows("Hex height: 100"));
    editor.click("Done");
    editor.pick("File", "Pack…");
    enter_path(&mut editor, &temp.path().join("gift"));
    editor.click("Done");

    let mut friend = Editor::blank();
    friend.click_hex("0101");
    friend.drop_file(&temp.path().join("gift.sandtable"));
    if friend.document().is_modified() {
        friend.click("Don't save");
    }
    assert_eq!(friend.unit("adams").at, Some(friend.hex("0404")));
    friend.command(Key::S);
    enter_path(&mut friend, &temp.path().join("mine"));
    assert_eq!(Document::open(&temp.path().join("mine")).unwrap().scenario(), editor.scenario());
}

#[test]
fn a_new_mod_opens_at_its_lua_and_its_tests_follow_each_change() {
    let temp = tempfile::tempdir().unwrap();
    let mut editor = Editor::new(App::new(None));
    editor.pick("File", "New mod or rule set…");
    enter_path(&mut editor, &temp.path().join("fog"));
    assert!(editor.shows("init.lua") && temp.path().join("fog/.luarc.json").exists());
    editor.click("Tests");
    assert!(editor.shows("passed") && !editor.shows("failed"));

    let tests = temp.path().join("fog/tests/more.lua");
    fs::write(&tests, "test('two and two', function()\n  expect(2 + 2, 5)\nend)\n").unwrap();
    editor.click("Run again");
    assert!(editor.shows("1 of") && editor.shows("expected 5, but got 4"));
    editor.click("two and two");
    assert!(editor.text_in("Lua script").contains("expect(2 + 2, 5)"));

    fs::remove_file(tests).unwrap();
    editor.click("Tests");
    editor.click("Add a file of tests");
    editor.click("Tests");
    assert!(editor.shows("the computer can play the scenario") && !editor.shows("failed"));
    editor.command(Key::S);
    assert!(temp.path().join("fog/tests/scenario.lua").exists());
}

#[test]
fn a_mailed_game_shows_what_the_other_side_did_and_steps_through_it() {
    use sandtable::internals::ai::{Level, Player};

    let temp = tempfile::tempdir().unwrap();
    let document = Document::open("mill-creek".as_ref()).unwrap();
    let (mut game, mut player) =
        (Game::start(&document, &Setup::with_seed(1)).unwrap(), Player::new(Level::Quick, 1, 0));
    let mut play_while = |game: &mut Game, side: &str| {
        while game.decision().unwrap().side == side {
            let answer = player.choose(game).unwrap();
            game.answer(answer).unwrap();
        }
    };
    let (mut orders, mut lines) = (0, 0);
    while game.orders_given() < orders + 3 {
        play_while(&mut game, "union");
        (orders, lines) = (game.orders_given(), game.log_len());
        play_while(&mut game, "confederate");
    }
    assert_eq!(game.first_unseen_order(), Some(orders));
    game.save(&temp.path().join("mail.json")).unwrap();

    let mut editor = Editor::new(App::new(None));
    editor.drop_file(&temp.path().join("mail.json"));
    assert!(editor.shows("Since your last order") && editor.shows(&game.log()[lines].text));
    editor.click("Step through it");
    editor.click("Next order");
    let given = |editor: &Editor| {
        editor.harness.state().ask_game(|game| game.orders_given()).unwrap().recv().unwrap()
    };
    assert_eq!(given(&editor), orders + 1);
    editor.click("To the end");
    assert_eq!(given(&editor), game.orders_given());
    editor.click("Hide");
    assert!(!editor.shows("Since your last order"));
}

#[test]
fn a_cancelled_import_leaves_nothing_to_undo_or_to_save() {
    let temp = tempfile::tempdir().unwrap();
    let mut editor = copy_of("mill-creek", &temp.path().join("creek"));
    fs::write(temp.path().join("forces.csv"), "id,strength\nadams,9\n").unwrap();
    editor.drop_file(&temp.path().join("forces.csv"));
    assert!(editor.shows("1 changed"));
    editor.click("Cancel");
    assert!(!editor.document().can_undo() && !editor.document().is_modified());
}

#[test]
fn an_export_asks_before_it_replaces_a_file() {
    let temp = tempfile::tempdir().unwrap();
    let mine = temp.path().join("forces.csv");
    for typed in ["forces.csv", "forces"] {
        std::fs::write(&mine, "mine").unwrap();
        let mut editor = Editor::open("mill-creek");
        editor.pick("File", "Export…");
        editor.click("Roster");
        enter_path(&mut editor, &temp.path().join(typed));
        assert!(editor.shows("there is a file of that name"));
        assert_eq!(std::fs::read_to_string(&mine).unwrap(), "mine");
        editor.key(egui::Key::Enter);
        assert!(std::fs::read_to_string(&mine).unwrap().contains("adams"));
    }
}
