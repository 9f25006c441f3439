//! `docs/tutorial.md`, step by step. The roster and the script are read from the page itself.

use egui::{Key, Role};
use egui_kittest::kittest::Queryable;
use sandtable::internals::editor::App;
use sandtable::internals::game::check;

use crate::driver::Editor;
use crate::files::enter_path;
use crate::rules::paste_script;

const PAGE: &str = include_str!("../../docs/tutorial.md");

fn draw_the_map(editor: &mut Editor) {
    editor.pick("File", "New…");
    editor.fill("Title", "Stone Bridge");
    editor.click("Create");
    editor.click("Forest");
    editor.key(Key::CloseBracket);
    editor.drag_hexes(&["0403", "0503"]);
    editor.drag_hexes(&["1712", "1812"]);
    editor.click_hex("0513");
    editor.click("Rough");
    editor.drag_hexes(&["1403", "1603"]);
    editor.key(Key::OpenBracket);
    editor.drag_hexes(&["1210", "1310"]);
    editor.click("Town");
    editor.drag_hexes(&["1408", "1508"]);
    editor.pick("Hexsides", "Creek");
    let (top, bottom) = (editor.between(&["1001", "1101"]), editor.between(&["1015", "1115"]));
    editor.drag(&[top - egui::vec2(0.0, 25.0), bottom + egui::vec2(0.0, 25.0)]);
    editor.pick("Routes", "Road");
    editor.drag_hexes(&["0108", "0707", "1007", "1108", "1408", "2008"]);
    editor.key(Key::F8);
    assert!(editor.shows("1 warning") && editor.shows("the road has no crossing at 1007/1108"));
    editor.key(Key::F8);

    editor.pick("Hexsides", "Bridge");
    editor.drag(&[editor.between(&["1007", "1108"])]);
    editor.click("Ford");
    editor.drag(&[editor.between(&["1012", "1113"])]);
    editor.pick("Routes", "Trail");
    editor.drag_hexes(&["0707", "0710", "1012", "1113", "1410", "1408"]);
    editor.click("Places");
    editor.type_text("Millbrook");
    editor.drag_hexes(&["1408", "1508"]);
    for (name, hex) in [("Stone Bridge", "1108"), ("Low Ford", "1113")] {
        editor.click("New place");
        editor.type_text(name);
        editor.click_hex(hex);
    }
    assert!(editor.shows("No problems"));
}

fn raise_the_forces(editor: &mut Editor) {
    editor.tab("Forces");
    editor.click("Name of a new unit");
    for row in PAGE.lines().filter(|line| line.starts_with("| ")).skip(2) {
        let cells: Vec<&str> = row.trim_matches('|').split('|').map(str::trim).collect();
        let [name, strength, hex, kind, side] = cells[..] else { panic!("{row}") };
        editor.rattle(&format!("{name}\t{strength}\t{hex}\t{kind:.1}\t{side:.1}\n"));
    }
    editor.carry(editor.position_of("Lane in the tray"), editor.position_of("Turn 3"));
    editor.click_hex("2008");
    editor.click("Done");
}

fn write_the_rules(editor: &mut Editor) {
    editor.tab("Rules");
    editor.fill("Turns", "6");
    editor.click("Victory");
    editor.click_hexes(&["1408", "1108"]);
    editor.pick("Holder of Millbrook", "Confederate");
    editor.pick("Holder of Stone Bridge", "Confederate");
    editor.click("Add a level");
    editor.click("Add a level");
    assert!(editor.shows("Confederate holds 15"));

    editor.click("Events");
    editor.pick("Add an event", "If a place falls early, release units");
    editor.click_hex("1508");
    editor.click("Takes: click on the map");
    editor.click_hex("1113");
    editor.click("Hold it until then");
    assert!(editor.shows("If Union takes Low Ford before turn 5, release King."));

    editor.click("Lua");
    editor.click("Create scenario.lua");
    let script = PAGE.split("```").nth(1).unwrap().strip_prefix("lua\n").unwrap();
    paste_script(editor, &script.replace("\"ford\"", "\"frod\""));
    assert!(editor.shows("Did you mean \"ford\"?"));
    paste_script(editor, script);
}

fn play(editor: &mut Editor) {
    // This is F5, but with dice that are the same in every run.
    editor.click("▶ New game");
    editor.fill("Seed", "1");
    editor.click("Start");
    editor.click_hexes(&["0710", "0513"]);
    // Two clear hexes at 1 and two of forest at 3.
    assert!(editor.shows("Dunn needs 8 movement points and has 6"));
    editor.key(Key::Escape);
    for [from, to] in
        [["0707", "1007"], ["0607", "1007"], ["0807", "0907"], ["0711", "1012"], ["0710", "1012"]]
    {
        editor.click_hexes(&[from, to]);
    }
    editor.click("End movement");
    editor.click_hexes(&["1007", "1108", "0907"]);
    // 6 + 6 + 4, against 4 doubled by the bridge.
    assert!(editor.shows("16 to 8"));
    editor.click("Roll the attack");

    let log = editor.game().log();
    editor.tab("Rules");
    editor.click("Scenario");
    editor.fill("Movement points", "3");
    editor.tab("Play");
    assert!(editor.shows("Replay stopped") && editor.shows("Baker needs 4 movement points"));
    editor.tab("Rules");
    editor.fill("Movement points", "");
    editor.tab("Play");
    // The computer may have gone on since, with a retreat.
    assert!(editor.game().log().starts_with(&log) && !editor.shows("Replay stopped"));

    editor.pick("Union player", "Computer");
    editor.wait_for("the end", |editor| {
        let speed = editor.harness.query_by_role_and_label(Role::Button, "Instant");
        speed.inspect(|button| button.click());
        editor.shows("The game is over")
    });
}

#[test]
fn stone_bridge_is_built_from_nothing_and_played_to_the_end() {
    let temp = tempfile::tempdir().unwrap();
    let folder = temp.path().join("stone-bridge");
    let mut editor = Editor::new(App::new(None));
    draw_the_map(&mut editor);
    raise_the_forces(&mut editor);
    write_the_rules(&mut editor);
    editor.command(Key::S);
    enter_path(&mut editor, &folder);

    let saved = Editor::open(&folder);
    let scenario = saved.scenario();
    assert_eq!((scenario, &check(saved.document()).problems[..]), (editor.scenario(), &[][..]));
    assert_eq!((scenario.map.grid.columns, scenario.map.grid.rows), (20, 15));
    // Fifteen rows have 29 hexsides between two columns.
    assert_eq!((scenario.map.hexsides["creek"].len(), scenario.units.len()), (29, 12));
    assert_eq!(saved.unit("gray").kind, "artillery");
    let arrival = saved.unit("lane").arrives.as_ref().unwrap();
    assert_eq!((arrival.turn, &arrival.at[..]), (3, &[saved.hex("2008")][..]));
    let levels = scenario.victory_levels.iter().map(|level| (&*level.name, level.lead));
    assert_eq!(Vec::from_iter(levels), [("Marginal", 1.0), ("Substantial", 10.0)]);

    play(&mut editor);
    let game = editor.game();
    let flood = game.log().into_iter().find(|line| line.text == "Rain floods the ford.");
    assert_eq!(flood.map(|line| line.turn), Some(5));
    let result = game.result().unwrap();
    let lead = (result.scores[0].total - result.scores[1].total).abs();
    let level = [(10.0, "Substantial"), (1.0, "Marginal")].into_iter().find(|at| lead >= at.0);
    assert_eq!(result.winner.map(|_| result.level), level.map(|at| at.1.to_owned()));
}
