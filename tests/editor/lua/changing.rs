//! Wraps and patches started from the shipped scripts, and the examples.

use egui::Key;
use sandtable::internals::game::{Game, Reply, Setup};

use super::*;

/// What the console would answer in a new game.
fn replies(editor: &Editor, lua: &str) -> Vec<Reply> {
    let mut game = Game::start(editor.document(), &Setup::default()).unwrap();
    let trial = game.try_lua(lua);
    assert_eq!(trial.failure, None, "{lua}");
    trial.replies
}

fn value(text: &str) -> [Reply; 1] {
    [Reply::Value(text.into())]
}

#[test]
fn a_cost_is_changed_with_a_click_and_one_digit() {
    let mut editor = on_lua_page(Editor::open("mill-creek"));
    let across = "return (rules.reach(g, g:unit('dunn')):to('0507'))";
    // A trail hex, and then the ford for 1 and 1 more.
    assert_eq!(replies(&editor, across), value("3"));
    editor.click("blue-and-gray/terrain.lua");
    find(&mut editor, "name = \"ford\"");
    editor.click("Patch hexsides ford");
    editor.type_text("0");
    let row = "ford = { barrier = false, cost = 0, crossing = true, defence = 2 }";
    assert_eq!(script(&editor), format!("rules:patch(\"hexsides\", {{\n  {row},\n}})\n"));
    assert_eq!(replies(&editor, across), value("2"));
    editor.command(Key::Z);
    editor.command(Key::Z);
    assert!(editor.scenario().script.is_none() && !editor.document().is_modified());
}

#[test]
fn a_patch_holds_the_values_in_force_and_waits_for_a_script_that_loads() {
    let mut editor = with_script("rules:patch('terrain', { clear = { defence = 4 } })");
    editor.click("blue-and-gray/terrain.lua");
    editor.click("Patch terrain clear defence");
    assert!(
        script(&editor)
            .ends_with("})\n\nrules:patch(\"terrain\", {\n  clear = { defence = 4 },\n})\n")
    );
    editor.type_text("=");
    let broken = script(&editor);
    editor.click("blue-and-gray/terrain.lua");
    editor.click("Patch terrain");
    assert!(editor.shows("until this is mended") && script(&editor) == broken);
}

#[test]
fn a_wrap_has_the_rules_own_parameters_and_the_cursor_in_its_body() {
    let mut editor = on_lua_page(Editor::open("antietam"));
    let before = script(&editor);
    editor.click("blue-and-gray/zones.lua");
    editor.click("Wrap zone_reaches");
    assert!(editor.shows(&format!("Marked line {}", before.lines().count() + 2)));
    editor.type_text("if to.row == 1 then return false end ");
    let body = "if to.row == 1 then return false end return inner(class, from, to)";
    let wrap =
        format!("rules:wrap(\"zone_reaches\", function(inner, class, from, to)\n  {body}\nend)\n");
    assert_eq!(script(&editor), format!("{before}\n{wrap}"));
    assert!(editor.shows("No problems"));
}

#[test]
fn each_example_does_what_its_title_says() {
    let take_the_town = "g:eliminate('reed') g:move('adams', '0805') g:move('baker', '0905')";
    for (title, deed, expected) in [
        (
            "Release the reserve if a place falls",
            "g:unit('vance').held = true g:move('adams', '0905') return g:unit('vance').held",
            Reply::Value("false".into()),
        ),
        (
            "Roll for the weather",
            "table.concat(rules.status(g)):find(g.vars.fog and 'Fog' or 'Clear') ~= nil",
            Reply::Value("true".into()),
        ),
        // Polk's strength is 3.
        (
            "Score for the loss of a unit",
            "g:eliminate('polk') return g:score('union')",
            Reply::Value("8".into()),
        ),
        ("Change the terrain", "g:hex('0101').terrain", Reply::Value("\"forest\"".into())),
        (
            "Win at once by taking a place",
            &format!(
                "rules:emit('turn_end', g) print('goes on') {take_the_town} rules:emit('turn_end', g)"
            ),
            Reply::Note("The game would end here.".into()),
        ),
    ] {
        let mut editor = on_lua_page(Editor::open("mill-creek"));
        editor.pick("Insert an example", title);
        assert!(editor.shows("No problems"), "{title}");
        let replies = replies(&editor, deed);
        assert_eq!(replies.last(), Some(&expected), "{title}");
        assert_eq!(replies.contains(&Reply::Printed("goes on".into())), deed.contains("goes on"));
    }
}
