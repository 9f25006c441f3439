//! The Events page of Rules mode.

use egui::Key;
use egui_kittest::kittest::Queryable;
use sandtable::internals::editor::App;
use sandtable::internals::game::{Game, Setup};
use sandtable::internals::hex::Grid;
use sandtable::internals::scenario::{Document, Edit, Effect, Event, Unit};

use crate::driver::Editor;
use crate::forms::{assert_saves, mill_creek, on_page};

fn last(editor: &Editor) -> &Event {
    editor.scenario().events.last().unwrap()
}

fn with_empty_event() -> Editor {
    let mut editor = mill_creek("Events");
    editor.pick("Add an event", "An empty event");
    editor
}

#[test]
fn the_reserve_is_held_until_the_ford_falls() {
    let mut editor = mill_creek("Events");
    editor.pick("Add an event", "If a place falls early, release units");
    editor.click_hex("0803");
    editor.click("Takes: click on the map");
    editor.click_hex("0507");
    assert!(editor.shows("If Union takes Miller's Ford before turn 5, release Tate."));
    assert!(editor.shows("Tate is not held"));
    editor.click("Hold it until then");
    assert!(editor.unit("tate").fields["held"] == true && !editor.shows("is not held"));
    assert!(editor.shows("No problems"));
    assert_saves(&editor);
}

#[test]
fn conditions_mix_and_a_roll_shows_its_chance() {
    let mut editor = with_empty_event();
    for condition in
        ["A turn has come", "Losses are reached", "A flag is set", "A die roll succeeds"]
    {
        editor.pick("Add a condition", condition);
    }
    editor.fill("From turn", "3");
    editor.fill("Has lost", "7");
    editor.pick("Side", "Any side");
    editor.click("Flag");
    editor.type_text("rain");
    editor.key(Key::Enter);
    editor.fill("Dice", "2d6");
    editor.fill("At most", "4");
    // 6 of the 36 ways.
    assert!(editor.shows("Chance each turn: 17%"));
    editor.fill("Dice", "two");
    editor.click("Repeats");
    assert!(editor.shows(
        "Each turn from turn 3 on, if any side has lost 7 or more, the flag rain is set and 2d6 \
         shows 4 or less, do nothing."
    ));
    editor.click("Remove the condition “Roll”");
    assert_eq!((&last(&editor).when.roll, last(&editor).when.at_most), (&None, None));
    assert_saves(&editor);
}

#[test]
fn a_place_that_has_no_name_yet_is_painted_as_an_area() {
    let mut editor = on_page(Editor::blank(), "Events");
    editor.pick("Add an event", "If a place is entered, bring in units");
    assert!(editor.shows("Unknown place"));
    assert_saves(&editor);
    editor.drag_hexes(&["0302", "0304"]);
    editor.right_click(editor.at("0303"));
    let area = last(&editor).when.entered.as_ref().unwrap();
    assert_eq!(editor.scenario().map.areas[area], [editor.hex("0302"), editor.hex("0304")]);
    assert!(!editor.shows("Unknown place"));
}

#[test]
fn hexes_and_hexsides_are_clicked_on_the_map() {
    let mut editor = with_empty_event();
    editor.pick("Add an effect", "Change terrain");
    assert!(editor.shows("The terrain effect has no hexes"));
    editor.drag_hexes(&["0202", "0203"]);
    editor.pick("New terrain", "Town");
    editor.pick("Add an effect", "Change a hexside");
    for hexside in [["0504", "0604"], ["0101", "0102"], ["0102", "0101"]] {
        editor.drag(&[editor.between(&hexside)]);
    }
    editor.pick("Feature", "Ford");
    assert!(editor.shows("The map starts with none to remove at"));
    editor.pick("Add or remove", "Add");
    let [Effect::Terrain { terrain, at }, Effect::Hexside { feature, present, at: hexsides }] =
        &last(&editor).then[..]
    else {
        panic!("{:?}", last(&editor))
    };
    assert_eq!((&**terrain, &at[..]), ("town", &[editor.hex("0202"), editor.hex("0203")][..]));
    assert_eq!((&**feature, *present, hexsides.len()), ("ford", true, 1));
    assert!(hexsides[0].hexes().contains(&editor.hex("0604")));
    editor.key(Key::Escape);
    editor.click_hex("0805");
    assert_eq!(editor.text_in("Name"), "The mill's stores");
}

#[test]
fn effects_are_filled_in_and_reordered_and_then_played() {
    let mut editor = with_empty_event();
    editor.pick("Add an effect", "End the game");
    editor.pick("Winner", "Confederate");
    editor.fill("Result", "Escape");
    editor.pick("Add an effect", "Score points");
    editor.fill("Points", "4");
    editor.click("Move effect 2 up");
    editor.pick("Add an effect", "Show a message");
    editor.fill("Message", "Away, all!");
    editor.click("Move effect 3 up");
    editor.pick("Add an effect", "Set a flag");
    editor.click("Remove effect 4");
    assert_eq!(last(&editor).then.len(), 3);
    let game = Game::start(editor.document(), &Setup::default()).unwrap();
    let log = Vec::from_iter(game.log().into_iter().map(|line| line.text));
    assert_eq!(log[..2], ["Union scores 4.", "Away, all!"]);
    let result = game.result().unwrap();
    assert_eq!((result.winner.as_deref(), &*result.level), (Some("confederate"), "Escape"));
}

#[test]
fn units_are_found_among_thousands_and_enter_where_clicked() {
    let sides = ["union".into(), "confederate".into()];
    let mut document = Document::blank("Big", "blue-and-gray", &sides, Grid::new(8, 8), "clear");
    for number in 0..3000 {
        let mut unit = Unit::default();
        (unit.id, unit.side, unit.kind) = (format!("u{number}"), "union".into(), "infantry".into());
        unit.formation = (number >= 2998).then(|| "Light Division".into());
        document.apply(Edit::AddUnit(unit));
    }
    let mut editor = on_page(Editor::new(App::new(Some(document))), "Events");
    editor.pick("Add an event", "On a die roll, bring in units");
    editor.click("Units to bring in");
    assert!(editor.shows("u5") && !editor.shows("u50"), "only the rows in sight are laid out");
    editor.click("u5");
    editor.type_text("light div");
    editor.click("Add all 2");
    editor.key(Key::Escape);
    editor.click("Take out u2998");
    editor.click("Entry hexes: click on the map");
    editor.click_hex("0801");
    let (units, at) = (vec!["u5".into(), "u2999".into()], vec![editor.hex("0801")]);
    assert_eq!(last(&editor).then, [Effect::BringIn { units, at }]);
}

#[test]
fn events_are_duplicated_reordered_and_removed() {
    let mut editor = with_empty_event();
    let names = |editor: &Editor| {
        Vec::from_iter(editor.scenario().events.iter().map(|event| event.name.clone().unwrap()))
    };
    editor.click("The mill's stores");
    editor.click("Duplicate");
    editor.fill("Name", "Twin");
    editor.click("Move the event down");
    assert_eq!(names(&editor), ["The mill's stores", "New event", "Twin"]);
    assert_eq!(last(&editor).then, editor.scenario().events[0].then);
    for left in [2, 1, 0] {
        editor.click("Remove the event");
        assert_eq!(names(&editor), ["The mill's stores", "New event"][..left]);
    }
}

#[test]
fn an_event_is_shown_as_lua_and_moved_to_the_script_in_one_undo() {
    let mut editor = mill_creek("Events");
    editor.click("Show as Lua");
    let line = r#"rules.award(g, "union", 2, "The mill's stores")"#;
    assert!(editor.shows(line));
    editor.harness.get_by_label("Copy").click();
    editor.harness.step();
    let copied = format!("{:?}", editor.harness.output().platform_output.commands);
    assert!(copied.contains("rules.award"), "{copied}");
    editor.click("Move to the script");
    assert!(editor.text_in("Lua script").contains(line) && editor.scenario().events.is_empty());
    assert!(editor.shows("No problems"));
    editor.command(Key::Z);
    assert!(!editor.document().is_modified());
}

#[test]
fn a_click_on_a_problem_shows_its_event_or_objective() {
    let mut document = Document::open("mill-creek".as_ref()).unwrap();
    let mut events = vec![document.scenario().events[0].clone(); 40];
    (events[30].name, events[30].when.entered) = (Some("Lost".into()), Some("Atlantis".into()));
    let mut objectives = vec![document.scenario().objectives[0].clone(); 40];
    objectives[35].place = Some("Avalon".into());
    document.apply(Edit::Events(events));
    document.apply(Edit::Objectives(objectives));
    let mut editor = Editor::new(App::new(Some(document)));
    for (problem, control) in [("Atlantis", "Lost"), ("Avalon", "Remove Avalon")] {
        editor.harness.get_by_label_contains(&format!("unknown place \"{problem}\"")).click();
        editor.settle();
        assert!(editor.harness.ctx.content_rect().contains(editor.position_of(control)));
        assert!(editor.shows(&format!("Unknown place \"{problem}\"")));
    }
}
