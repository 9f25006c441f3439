//! The Grid tool, and the map in File > New.

use egui::Key;
use egui_kittest::kittest::Queryable;
use sandtable::internals::editor::App;
use sandtable::internals::game::check;
use sandtable::internals::hex::{Grid, Order, Shifted, Top};
use sandtable::internals::scenario::{Document, Edit, Landscape, Recipe};

use crate::driver::Editor;

fn grid_tool(scenario: &str, page: &str) -> Editor {
    let mut editor = Editor::open(scenario);
    editor.key(Key::G);
    editor.click(page);
    editor
}

fn grid(editor: &Editor) -> &Grid {
    &editor.scenario().map.grid
}

fn label_of(editor: &Editor, place: &str) -> String {
    grid(editor).label(editor.scenario().map.places[place][0])
}

fn assert_one_undo(editor: &mut Editor) {
    editor.command(Key::Z);
    assert!(!editor.document().is_modified() && !editor.document().can_undo());
}

#[test]
fn dragging_an_edge_outwards_grows_the_map_and_keeps_its_numbers() {
    let mut editor = grid_tool("mill-creek", "Size");
    let (before, town) = (grid(&editor).clone(), label_of(&editor, "Mill Town"));
    let column = (editor.at("0304") - editor.at("0104")) / 2.0;
    let edge = editor.at("0104") - column * 0.7;
    editor.drag(&[edge, edge - column]);
    assert!(editor.shows("Nothing is removed") && editor.shows("Every hex keeps its number"));
    assert_eq!(*grid(&editor), before);

    editor.click("Resize");
    let after = grid(&editor);
    assert_eq!((after.columns, after.rows), (before.columns + 1, before.rows));
    assert_eq!((after.shifted, after.numbering.first_column), (Shifted::Odd, 0));
    assert_eq!(label_of(&editor, "Mill Town"), town);
    assert_one_undo(&mut editor);
}

#[test]
fn a_crop_says_what_it_removes_before_it_does() {
    let mut editor = grid_tool("mill-creek", "Size");
    let units = editor.scenario().units.len();
    editor.fill("Right", "-99");
    assert!(editor.shows("Keep at least one hex"));
    editor.click("Reset");
    editor.fill("Right", &(2 - grid(&editor).columns as i32).to_string());
    assert!(editor.shows("Removes all of") && editor.shows("Leaves unplaced"));
    assert!(!editor.document().is_modified());

    editor.click("Resize");
    assert_eq!((grid(&editor).columns, editor.scenario().units.len()), (2, units));
    assert!(!editor.scenario().map.places.contains_key("Mill Town"));
    assert_one_undo(&mut editor);
}

#[test]
fn a_script_that_names_hexes_is_warned_of_and_can_be_renumbered() {
    let sides = ["union".into(), "confederate".into()];
    let mut document = Document::blank("A", "blue-and-gray", &sides, Grid::new(12, 8), "clear");
    let script = "-- 1862\nlocal _ = { \"0302\", '1208', \"9999\" }\n";
    document.apply(Edit::Script(Some("a.lua".into())));
    document.apply(Edit::ScriptText { name: "a.lua".into(), text: script.into() });
    let mut editor = Editor::new(App::new(Some(document)));
    editor.key(Key::G);
    editor.click("Add a row at the top");
    assert!(!editor.shows("a.lua names"));
    editor.click("Keep the printed numbers");
    editor.click("Cut a column at the right");
    assert!(editor.shows(
        "a.lua names hexes, such as 0302 on line 2: 1 will be renumbered and 1 will be cut off"
    ));

    editor.click("Renumber the scripts too");
    editor.click("Resize");
    assert_eq!(editor.document().text("a.lua").unwrap(), script.replace("0302", "0303"));
    editor.command(Key::Z);
    assert_eq!((&*editor.document().text("a.lua").unwrap(), grid(&editor).rows), (script, 8));
}

#[test]
fn a_hexs_printed_number_sets_the_numbering() {
    let mut editor = Editor::blank();
    editor.key(Key::G);
    editor.click("Layout");
    editor.click_hex("0503");
    editor.type_text("25");
    assert!(editor.shows("No numbering gives that"));
    editor.type_text("13");
    assert!(editor.shows("0101 becomes 2111"));
    editor.click("Apply");
    assert_eq!(grid(&editor).label(grid(&editor).hex(4, 2)), "2513");

    editor.pick("Numbers", "Row, column");
    editor.click("At foot");
    editor.fill("First column", "0");
    editor.click("Apply");
    assert_eq!(grid(&editor).numbering.order, Order::RowColumn);
    assert_eq!(grid(&editor).label(grid(&editor).hex(0, 0)), "1800");
}

#[test]
fn another_top_or_stagger_warns_that_neighbours_change() {
    for (list, entry) in [("Hex tops", "Pointy"), ("Stagger", "Odd lower")] {
        let mut editor = grid_tool("mill-creek", "Layout");
        let before = editor.scenario().map.clone();
        editor.pick(list, entry);
        assert!(editor.shows("changes which hexes touch") && editor.shows("hexside features"));
        editor.click("Apply");
        assert_ne!((grid(&editor).top, grid(&editor).shifted), (Top::Flat, Shifted::Even));
        assert!(editor.scenario().map.hexsides["creek"].len() < before.hexsides["creek"].len());
        assert_one_undo(&mut editor);
    }
}

#[test]
fn a_generated_map_is_previewed_and_then_one_undo() {
    let mut editor = grid_tool("mill-creek", "Generate");
    editor.fill("Seed", "42");
    let catalog = check(editor.document()).catalog.unwrap();
    let expected = Landscape::generate(editor.scenario(), &catalog, Recipe::new(42));
    assert!(!editor.document().is_modified());
    editor.click("Use this map");
    assert_eq!(editor.scenario().map, *expected.map());
    assert!(editor.shows("It is in use"));
    assert_one_undo(&mut editor);
}

#[test]
fn file_new_offers_the_shipped_maps_that_suit_the_rule_set() {
    let mut editor = Editor::new(App::new(None));
    assert!(editor.shows("28 × 29 hexes"), "a card gives the size within the bounds");
    editor.click("New scenario…");
    editor.pick("Rule set", "gcacw");
    editor.click("Peninsula");
    editor.pick("Rule set", "blue-and-gray");
    assert!(editor.harness.query_by_label("Peninsula").is_none());
    editor.pick("Rule set", "gcacw");
    editor.click("Peninsula");
    editor.click("Create");
    assert_eq!(editor.terrain("N0627"), "city");
    let folder = tempfile::tempdir().unwrap();
    editor.document().clone().save_as(folder.path()).unwrap();
    let text = std::fs::read_to_string(folder.path().join("scenario.yaml")).unwrap();
    assert!(text.lines().any(|line| line == "map: peninsula"), "{text}");
}

#[test]
fn file_new_makes_the_generated_map_that_it_shows() {
    let mut editor = Editor::new(App::new(None));
    editor.click("New scenario…");
    editor.fill("Columns", "14");
    editor.pick("Hex tops", "Pointy");
    editor.pick("Stagger", "Odd to right");
    editor.click("Generated");
    editor.fill("Seed", "1234567");
    editor.click("Another");
    let mut recipe = Recipe::new(editor.text_in("Seed").parse().unwrap());
    assert_ne!(recipe.seed, 1234567);
    editor.fill("Woods", "0");
    recipe.woods = 0;
    editor.click("Create");

    assert_eq!(
        *grid(&editor),
        Grid { top: Top::Pointy, shifted: Shifted::Odd, ..Grid::new(14, 15) }
    );
    let checked = check(editor.document());
    let expected = Landscape::generate(editor.scenario(), &checked.catalog.unwrap(), recipe);
    assert_eq!((&editor.scenario().map, checked.problems), (expected.map(), vec![]));
}
