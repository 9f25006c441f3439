//! Forces mode: the map, the form, the tray, the turn track and set-up zones.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::Queryable;

use crate::driver::Editor;

pub fn forces(scenario: &str) -> Editor {
    let mut editor = Editor::open(scenario);
    editor.tab("Forces");
    editor
}

impl Editor {
    /// The hex of each of these units, or `-` for one that is off the map.
    pub fn hexes_of(&self, ids: &str) -> String {
        let label = |hex| self.scenario().map.grid.label(hex);
        let place = |id| self.unit(id).at.map_or("-".into(), label);
        Vec::from_iter(ids.split(' ').map(place)).join(" ")
    }

    /// Such as `3: 0101 0102`.
    fn arrival_of(&self, id: &str) -> String {
        let arrival = self.unit(id).arrives.as_ref().expect("it is a reinforcement");
        let labels = arrival.at.iter().map(|hex| self.scenario().map.grid.label(*hex));
        format!("{}: {}", arrival.turn, Vec::from_iter(labels).join(" "))
    }

    /// Drags as a hand does, which moves a little before it gets there.
    pub fn carry(&mut self, from: Pos2, to: Pos2) {
        self.drag(&[from, from + vec2(9.0, 0.0), to + vec2(1.0, 0.0), to]);
    }

    pub fn carry_to(&mut self, from: &str, to: &str) {
        self.carry(self.position_of(from), self.position_of(to));
    }

    pub fn click_holding(&mut self, modifiers: Modifiers, at: Pos2) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        self.drag_with(PointerButton::Primary, modifiers, &[at]);
        self.harness.event(Event::ModifiersChanged(Modifiers::NONE));
    }

    /// A rubber band round Mill Creek's Union units, but for Ellis.
    fn select_four(&mut self) {
        self.drag(&[self.at("0402"), self.at("0303"), self.between(&["0107", "0207"])]);
        assert!(self.shows("4 units selected"));
    }
}

#[test]
fn a_unit_is_placed_edited_dragged_and_deleted_and_each_step_undoes() {
    let mut editor = Editor::blank();
    editor.tab("Forces");
    editor.click("Confederate");
    editor.click("Cavalry");
    editor.click_hex("0403");
    editor.fill("Id", "stuart");
    editor.fill("Name", "Jeb Stuart");
    editor.fill("Strength", "12");
    editor.click("Held");
    let unit = editor.unit("stuart");
    assert_eq!((&*unit.side, &*unit.kind, unit.title()), ("confederate", "cavalry", "Jeb Stuart"));
    assert_eq!((&unit.fields["strength"], &unit.fields["held"]), (&12.into(), &true.into()));
    assert!(!editor.shows("Has moved"), "internal fields are left out");

    editor.drag_hexes(&["0403", "0604", "0806"]);
    assert_eq!(editor.scenario().units.len(), 1);
    assert_eq!(editor.hexes_of("stuart"), "0806");
    editor.key(Key::Delete);
    assert!(editor.scenario().units.is_empty());

    editor.command(Key::Z);
    assert_eq!(editor.hexes_of("stuart"), "0806");
    editor.command(Key::Z);
    assert_eq!(editor.hexes_of("stuart"), "0403");
    for _held_strength_name_id_and_placing in 0..5 {
        assert_eq!(editor.scenario().units.len(), 1);
        editor.command(Key::Z);
    }
    assert!(editor.scenario().units.is_empty() && !editor.document().is_modified());
}

#[test]
fn either_counter_of_a_stack_can_be_picked() {
    let mut editor = forces("mill-creek");
    editor.drag_hexes(&["0203", "0304"]);
    assert_eq!(editor.unit("baker").at, editor.unit("adams").at);
    let radius = (editor.at("0404").x - editor.at("0304").x) / 1.5;
    let corner = vec2(0.58, 0.58) * radius;
    for (at, id) in [(editor.at("0304") - corner, "adams"), (editor.at("0304"), "baker")] {
        editor.drag(&[at]);
        assert_eq!(editor.text_in("Id"), id);
    }
}

#[test]
fn any_counter_of_a_stack_that_has_fanned_out_can_be_dragged() {
    let mut editor = forces("mill-creek");
    editor.drag_hexes(&["0203", "0304"]);
    editor.drag_hexes(&["0205", "0304"]);
    let (stack, radius) = (editor.at("0304"), (editor.at("0404").x - editor.at("0304").x) / 1.5);
    editor.harness.hover_at(stack + vec2(8.0, 0.0));
    editor.harness.run_steps(30);
    editor.carry(stack - vec2(1.4 * radius, 0.0), editor.at("0308"));
    assert_eq!(editor.hexes_of("adams baker clark"), "0308 0304 0304");
}

#[test]
fn a_wrong_value_shows_its_cause_and_leaves_the_old_one() {
    let mut editor = forces("mill-creek");
    let before = editor.unit("adams").clone();
    editor.click_hex("0304");
    for (field, text, cause) in [
        ("Id", "baker", "Another unit has this id"),
        ("Strength", "0", "at least 1"),
        ("Strength", "7x", "whole number"),
        ("Hex", "1904", "1904"),
    ] {
        editor.fill(field, text);
        assert!(editor.shows(cause), "{field}: {text}");
        assert_eq!(*editor.unit("adams"), before, "{field}: {text}");
    }
    editor.fill("Hex", "0508");
    assert_eq!(editor.hexes_of("adams"), "0508");
    editor.key(Key::Escape);
    assert_eq!(*editor.unit("adams"), before);
}

#[test]
fn the_form_sets_many_units_at_once_and_leaves_mixed_values_alone() {
    let mut editor = forces("mill-creek");
    let before = editor.scenario().clone();
    editor.select_four();
    assert_eq!([editor.text_in("Side"), editor.text_in("Kind")], ["Union", "Mixed"]);
    assert_eq!(editor.text_in("Strength"), "");
    editor.fill("Strength", "9");
    assert_eq!(editor.unit("dunn").fields["strength"], 9);
    editor.key(Key::Escape);
    assert_eq!(*editor.scenario(), before, "each gets its own value back");

    editor.click("Kind");
    // A button over the map has the same name.
    let entries = editor.harness.query_all_by_role_and_label(Role::Button, "Artillery");
    let entry = entries.map(|node| node.rect().center()).find(|at| at.y > 200.0).unwrap();
    editor.drag(&[entry]);
    let guns = editor.scenario().units.iter().filter(|unit| unit.kind == "artillery");
    assert_eq!(guns.count(), 2 + 4);
    assert_eq!(editor.unit("dunn").fields["strength"], 3);
    editor.command(Key::Z);
    assert_eq!(*editor.scenario(), before);
}

#[test]
fn selected_counters_move_together_in_their_shape_or_not_at_all() {
    let mut editor = forces("mill-creek");
    editor.select_four();
    editor.click_holding(Modifiers::COMMAND, editor.at("0306"));
    editor.drag_hexes(&["0304", "0404", "0104"]);
    assert!(!editor.document().is_modified(), "two would leave the map");
    // One step down and to the right: from an odd column it keeps the row, and from an even adds 1.
    editor.drag_hexes(&["0304", "0305", "0404"]);
    assert_eq!(editor.hexes_of("adams baker clark dunn"), "0404 0304 0306 0306");
    editor.command(Key::Z);
    assert!(!editor.document().is_modified());
}

#[test]
fn an_overfull_hex_is_allowed_and_flagged() {
    let mut editor = forces("mill-creek");
    editor.drag_hexes(&["0203", "0304"]);
    assert!(!editor.shows("the limit is 2"));
    editor.drag_hexes(&["0205", "0304"]);
    assert_eq!(editor.hexes_of("adams baker clark"), "0304 0304 0304");
    assert!(editor.shows("⚠ 3 units start in 0304, and the limit is 2"));
}

#[test]
fn units_go_to_the_tray_and_placing_one_picks_up_the_next() {
    let mut editor = forces("mill-creek");
    editor.select_four();
    editor.carry(editor.at("0304"), editor.position_of("Tray"));
    assert!(editor.shows("Unplaced (4)"));
    editor.carry(editor.position_of("Baker in the tray"), editor.at("0202"));
    assert_eq!(editor.hexes_of("baker"), "0202");
    let baker = editor.hex("0202");
    for id in ["adams", "clark", "dunn"] {
        assert_eq!(
            editor.unit(id).at.unwrap().distance(baker),
            1,
            "the selection spreads round it"
        );
    }

    editor.command(Key::Z);
    editor.click("Clark in the tray");
    for hex in ["0101", "0102", "0201"] {
        editor.click_hex(hex);
    }
    editor.key(Key::Escape);
    editor.click_hex("0202");
    assert_eq!(editor.hexes_of("clark dunn adams baker"), "0101 0102 0201 -");
}

#[test]
fn a_unit_is_dragged_on_to_the_track_along_it_and_off_again() {
    let mut editor = forces("mill-creek");
    assert!(editor.shows("Vance on turn 3") && editor.shows("An enemy in an entry hex shuts it"));
    editor.carry(editor.at("0304"), editor.position_of("Turn 4"));
    for hex in ["0104", "0105", "0106", "0105"] {
        editor.click_hex(hex);
    }
    editor.click("Done");
    assert_eq!(
        (editor.hexes_of("adams"), editor.arrival_of("adams")),
        ("-".into(), "4: 0104 0106".into())
    );

    editor.carry_to("Name of Baker", "Turn 4");
    assert_eq!(editor.arrival_of("baker"), "4: 0104 0106", "it joins the others");
    editor.click_hex("0101");
    assert_eq!(editor.arrival_of("baker"), "4: 0101");

    editor.carry_to("Adams on turn 4", "Turn 2");
    assert_eq!(editor.arrival_of("adams"), "2: 0104 0106");
    editor.carry_to("Adams on turn 2", "Tray");
    editor.carry(editor.position_of("Baker on turn 4"), editor.at("0505"));
    assert_eq!(editor.hexes_of("adams baker"), "- 0505");
    assert!(editor.unit("adams").arrives.is_none() && editor.unit("baker").arrives.is_none());
}

#[test]
fn a_new_reinforcement_has_an_entry_hex_wherever_the_designer_stops() {
    let mut editor = Editor::blank();
    editor.tab("Forces");
    editor.click("Infantry");
    editor.click_hex("0907");
    editor.click_hex("0204");
    editor.key(Key::Escape);
    editor.carry(editor.at("0204"), editor.position_of("Turn 4"));
    assert!(editor.shows("Click the entry hexes of union-2, or keep 0104."));
    editor.key(Key::Escape);
    assert_eq!(editor.arrival_of("union-2"), "4: 0104", "the nearest edge");

    editor.carry(editor.at("0907"), editor.position_of("Turn 2"));
    assert_eq!(editor.arrival_of("union-1"), "2: 0104", "its side's usual entry");
    editor.click_hex("1201");
    editor.click_hex("1201");
    assert_eq!(editor.arrival_of("union-1"), "2: 1201", "the last one stays");
    editor.click_hex("1202");
    assert_eq!(editor.arrival_of("union-1"), "2: 1202");
}

#[test]
fn the_error_of_a_missing_entry_hex_says_what_to_click() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = "
format: 1
title: Lost
rules: blue-and-gray
sides: [union, confederate]
turns: 3
map: {grid: {columns: 8, rows: 6}, terrain: {default: clear}}
units: [{id: late, side: union, kind: infantry, arrives: {turn: 2, at: []}}]";
    std::fs::write(folder.path().join("scenario.yaml"), scenario).unwrap();
    let mut editor = forces(folder.path().to_str().unwrap());
    let said = editor.document().problems(None)[0].to_string();
    assert!(said.contains("\"late\" has no entry hex"), "{said}");
    assert!(said.contains("click its counter on the turn track and then a hex"), "{said}");
    editor.click("late on turn 2");
    editor.click_hex("0103");
    assert_eq!(editor.document().problems(None), []);
}

#[test]
fn with_nothing_selected_the_sides_are_totalled_and_a_total_selects_its_units() {
    let mut editor = Editor::blank();
    editor.tab("Forces");
    editor.click("Infantry");
    for (hex, strength) in [("0202", "3"), ("0303", "4"), ("0404", "9")] {
        editor.click_hex(hex);
        editor.fill("Strength", strength);
    }
    editor.fill("Turn", "2");
    editor.click("Select and move");
    editor.click_hex("0808");
    let totals = ["Union, On the map", "Union, Arriving", "Union, In all"];
    assert_eq!(totals.map(|total| editor.text_in(total)), ["2 (7)", "1 (9)", "3 (16)"]);
    let row = editor.position_of("Name of union-3");
    editor.click("Union, On the map");
    assert!(editor.shows("2 units selected"));
    assert_eq!(editor.position_of("Name of union-3"), row, "no row moves");
}

#[test]
fn the_roster_opens_on_whole_columns() {
    let editor = forces("antietam");
    let edge = editor.harness.get_by_role_and_label(Role::Button, "Delete").rect().right();
    let cut = |rect: egui::Rect| rect.left() < edge - 1.0 && rect.right() > edge + 1.0;
    assert!(!editor.harness.query_all_by_label_contains("Sort by").any(|head| cut(head.rect())));
}

#[test]
fn the_form_makes_a_reinforcement_too() {
    let mut editor = forces("mill-creek");
    editor.click_hex("0304");
    editor.fill("Turn", "4");
    assert!(editor.shows("No problems"), "it has an entry hex from the start");
    editor.fill("Entry hexes", "0104");
    editor.click("Pick entry hexes");
    editor.click_hex("0105");
    assert_eq!(
        (editor.hexes_of("adams"), editor.arrival_of("adams")),
        ("-".into(), "4: 0104 0105".into())
    );
}

#[test]
fn the_track_has_the_rules_words_and_events_and_rolls_to_turn_112() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = "
format: 1
title: Long
rules: blue-and-gray
script: own.lua
sides: [union, confederate]
turns: 112
map: {grid: {columns: 8, rows: 6}, terrain: {default: clear}}
units:
  - {id: early, side: union, kind: infantry, at: '0303'}
  - {id: called, side: confederate, kind: infantry}
events: [{name: Alarm, when: {losses: 1}, then: [{bring_in: [called], at: ['0806']}]}]";
    let lua = r#"rules:patch("notes", { blocked_entry = { text = "It goes home." } })
        rules:wrap("turn_title", function(_, _, turn) return "Day " .. turn end)"#;
    std::fs::write(folder.path().join("scenario.yaml"), scenario).unwrap();
    std::fs::write(folder.path().join("own.lua"), lua).unwrap();
    let mut editor = forces(folder.path().to_str().unwrap());
    assert!(editor.shows("If the entry is blocked: It goes home."));
    assert!(editor.shows("called by event \"Alarm\"") && editor.shows("Unplaced (0)"));
    assert_eq!(editor.text_in("Turn 2"), "Day 2");
    assert!(!editor.shows("Turn 112"));

    let (from, end) = (editor.at("0303"), egui::pos2(1262.0, editor.position_of("Turn 2").y));
    editor.harness.hover_at(from);
    editor.harness.drag_at(from);
    editor.harness.hover_at(end);
    editor.harness.run_steps(300);
    editor.harness.drop_at(editor.position_of("Turn 112"));
    editor.settle();
    editor.click_hex("0101");
    assert_eq!(editor.arrival_of("early"), "112: 0101");
}

#[test]
fn a_zone_is_painted_given_units_renamed_played_and_removed() {
    let mut editor = forces("mill-creek");
    editor.click("Set-up zones");
    editor.click("New zone");
    editor.type_text("West");
    editor.drag_hexes(&["0201", "0204"]);
    editor.right_click(editor.at("0204"));
    editor.key(Key::Escape);
    assert_eq!(
        editor.scenario().map.areas["West"],
        ["0201", "0202", "0203"].map(|hex| editor.hex(hex))
    );

    editor.click_hex("0304");
    editor.click("Give it the selected units");
    editor.carry(editor.at("0306"), editor.position_of("West"));
    editor.fill("Zone's name", "Left bank");
    for id in ["adams", "dunn"] {
        assert_eq!(
            (editor.unit(id).at, editor.unit(id).deploys.as_deref()),
            (None, Some("Left bank"))
        );
    }
    assert!(editor.shows("No problems") && editor.shows("If a zone is full"));

    editor.key(Key::F5);
    assert!(editor.shows("Set up Adams in Left bank"));
    editor.click_hex("0202");
    assert!(editor.shows("Adams sets up at 0202") && editor.shows("Set up Dunn"));

    editor.tab("Forces");
    editor.click("Remove the zone");
    assert!(editor.scenario().map.areas.is_empty() && editor.shows("Unplaced (2)"));
}
