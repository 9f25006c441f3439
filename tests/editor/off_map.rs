//! Boxes, transit, tracks, markers, owners and the calendar, in design and in play.

use egui::{Key, Role, Shape, vec2};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::driver::Editor;

const SCENARIO: &str = r#"
format: 1
title: Long haul
rules: blue-and-gray
script: scenario.lua
sides: [union, confederate]
turns: 112
calendar: {start: 1862-04-05, turn: 1 day}
map:
  grid: {top: flat, shifted: even, columns: 9, rows: 6}
  terrain: {default: clear}
  places: {Mill: ["0505"]}
  areas: {North Shire: ["0201", "0202"], South Shire: ["0203", "0204"]}
units:
  - {id: adams, name: Adams, side: union, kind: infantry, strength: 6, at: "0303"}
  - {id: baker, name: Baker, side: union, kind: infantry, strength: 1, box: port}
  - {id: clark, name: Clark, side: union, kind: infantry, strength: 1, box: port}
  - {id: dunn, name: Dunn, side: union, kind: cavalry,
     arrives: {turn: 3, box: camp, in_transit: true, via: by barge}}
  - {id: polk, name: Polk, side: confederate, kind: infantry, strength: 2, at: "0906"}
markers: {mine: {2: ["0702"]}}
owners: {union: [port, Mill]}
"#;

const DECLARED: &str = r#"
rules:declare("boxes", { { name = "port" }, { name = "camp", group = "Inland" } })
rules:declare("tracks", { { name = "stores", max = 4, default = 1 }, { name = "mood", steps = { "Calm", "Angry" } } })
rules:declare("markers", { { name = "mine", help = "Mind your step." } })
"#;

fn open(script: &str, tab: &str) -> (Editor, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("scenario.yaml"), SCENARIO).unwrap();
    std::fs::write(folder.path().join("scenario.lua"), format!("{DECLARED}{script}")).unwrap();
    let mut editor = Editor::open(folder.path());
    editor.tab(tab);
    (editor, folder)
}

/// Starts a game that runs this before its first turn, and then waits.
fn asking(body: &str) -> (Editor, TempDir) {
    let script = format!(
        "rules:on('game_start', function(g)
          local baker, clark, dunn = g:unit('baker'), g:unit('clark'), g:unit('dunn')
          {body}
          g:choose('union', 'wait', {{ 'go on' }})
        end)"
    );
    let (mut editor, folder) = open(&script, "Map");
    editor.click("▶ New game");
    editor.click("Start");
    (editor, folder)
}

const DUNN: &str = "Dunn (Turn 3: Camp by barge)";

impl Editor {
    /// Rests the pointer somewhere for long enough to bring up a tooltip.
    fn rest_at(&mut self, at: egui::Pos2) {
        self.harness.hover_at(at);
        self.harness.run_steps(30);
    }

    /// Such as `port`, `3 camp` or `3 0101`.
    fn start_of(&self, id: &str) -> String {
        let (unit, grid) = (self.unit(id), &self.scenario().map.grid);
        let mut words = Vec::from_iter(unit.in_box.clone().or(unit.at.map(|at| grid.label(at))));
        if let Some(due) = &unit.arrives {
            words.extend([due.turn.to_string()].into_iter().chain(due.in_box.clone()));
            words.extend(due.at.iter().map(|hex| grid.label(*hex)));
        }
        words.join(" ")
    }
}

#[test]
fn play_shows_boxes_transit_and_tracks_and_follows_the_game() {
    let (mut editor, _folder) = asking(
        "g:choose('union', 'act', { 'sail' })
        g:put_in_box(baker, 'camp') g:set_track('mood', 1) g:set_owner('port', 'confederate')",
    );
    let first = ["Baker (Port)", DUNN, "Port, owned by Union", "Stores: 1", "Mood: Calm"];
    first.iter().for_each(|text| assert!(editor.shows(text), "{text}"));
    editor.click("sail");
    for text in ["Baker (Camp)", "Port, owned by Confederate", "Mood: Angry"] {
        assert!(editor.shows(text), "{text}");
    }
    editor.command(Key::Z);
    first.iter().for_each(|text| assert!(editor.shows(text), "{text}"));

    editor.rest_at(editor.position_of(DUNN));
    assert!(editor.shows("Cavalry"));
    editor.rest_at(editor.at("0702"));
    assert!(editor.shows("Mine 2") && editor.shows("Mind your step."));
    editor.click("Boxes and tracks");
    assert!(!editor.shows("Baker (Port)"));
}

#[test]
fn a_unit_in_transit_goes_to_its_box_when_its_turn_comes() {
    let (mut editor, _folder) = asking("dunn.arrives = { turn = 1, box = 'port' }");
    assert!(editor.shows("Dunn (Turn 1: Port)"));
    editor.click("go on");
    assert!(editor.shows("Dunn (Port)"));
}

#[test]
fn a_journey_is_called_after_its_place_or_the_ends_of_its_hexes() {
    let (editor, _folder) = asking(
        "g:send(baker, { turn = 4, at = { '0505' } })
        g:send(clark, { turn = 4, at = { '0101', '0201', '0301', '0401' } })",
    );
    assert!(editor.shows("Baker (Turn 4: Mill)"));
    assert!(editor.shows("Clark (Turn 4: 4 hexes, 0101 to 0401)"));
}

#[test]
fn among_many_hexes_those_that_are_named_and_open_have_buttons() {
    let (mut editor, _folder) = asking(
        "g:log('To {}.', g:choose('union', 'port', g:hex('0503'):within(2), {
          labels = { ['0502'] = 'Old Quay', ['0504'] = 'New Quay' },
          check = function(hex) return hex.label == '0504' and refuse('1', 'Silted up.') end,
        }))",
    );
    assert!(!editor.shows("New Quay"));
    editor.click("Old Quay");
    assert!(editor.shows("To 0502."));
}

#[test]
fn the_status_bar_names_first_what_is_owned_and_says_whose_it_is() {
    let (mut editor, _folder) = asking("g:set_owner('North Shire', 'confederate')");
    editor.point_at(editor.at("0202"));
    assert!(editor.shows("0202 · North Shire (Confederate) · Clear"));
    editor.tab("Map");
    editor.point_at(editor.at("0505"));
    assert!(editor.harness.query_by_label("0505 · Mill (Union) · Clear").is_some());
}

#[test]
fn the_overlay_of_owners_draws_a_border_between_two_areas_of_one_side() {
    let (mut editor, _folder) =
        asking("g:set_owner('North Shire', 'union') g:set_owner('South Shire', 'union')");
    fn crosses(shape: &Shape, at: egui::Pos2) -> bool {
        match shape {
            Shape::Vec(shapes) => shapes.iter().any(|shape| crosses(shape, at)),
            Shape::LineSegment { points: [a, b], .. } => a.lerp(*b, 0.5).distance(at) < 2.0,
            _ => false,
        }
    }
    let is_parted = |editor: &Editor, hexes: [&str; 2]| {
        editor.harness.output().shapes.iter().any(|it| crosses(&it.shape, editor.between(&hexes)))
    };
    assert!(!is_parted(&editor, ["0202", "0203"]));
    editor.click("Who owns what");
    assert!(editor.shows("Union: 5 hexes") && is_parted(&editor, ["0202", "0203"]));
    assert!(!is_parted(&editor, ["0201", "0202"]) && !is_parted(&editor, ["0203", "0204"]));
}

#[test]
fn a_game_that_declares_none_of_them_shows_none() {
    let (mut editor, _folder) = crate::play::start("", "Human");
    assert!(!editor.shows("Boxes and tracks") && !editor.shows("Who owns what"));
    editor.tab("Forces");
    assert!(!editor.shows("Boxes") && !editor.shows("Markers"));
}

#[test]
fn a_counter_off_the_map_answers_as_a_unit_an_action_or_a_member_of_a_set() {
    let (mut editor, _folder) = asking(
        "g:log('Unit {}.', g:choose('union', 'one', { baker, dunn }))
        local did = g:choose('union', 'act', { { unit = clark, action = 'embark' }, 'pass' })
        g:log('Did {} {}.', did.action, did.unit)
        g:log('Set {}.', g:choose('union', 'some', { g:sets({ baker, clark, dunn }) }))
        g:log('Box {}.', g:choose('union', 'where', { 'port', 'camp' }))",
    );
    editor.click("Clark (Port)");
    assert!(editor.shows("Clark has nothing to do now."));
    editor.click(DUNN);
    editor.click("Clark (Port)");
    assert!(editor.position_of("embark").distance(editor.position_of("Clark (Port)")) < 160.0);
    editor.click("embark");
    editor.click("Baker (Port)");
    editor.click(DUNN);
    editor.click("Confirm");
    editor.click("Camp");
    for line in ["Unit Dunn.", "Did embark Clark.", "Set Baker and Dunn.", "Box camp."] {
        assert!(editor.has_logged(line), "{line}");
    }
}

#[test]
fn a_unit_is_dragged_into_a_box_to_a_turn_and_back_to_the_map() {
    let (mut editor, _folder) = open("", "Forces");
    editor.click("Boxes");
    editor.carry(editor.at("0303"), editor.position_of("Units in Camp"));
    assert_eq!(editor.start_of("adams"), "camp");
    editor.carry_to("Adams in Camp", "Turn 4");
    assert_eq!(editor.start_of("adams"), "4 camp");
    editor.carry_to("Adams on turn 4", "Units bound for Port");
    assert_eq!(editor.start_of("adams"), "4 port");
    editor.carry_to("Dunn on turn 3", "Turn 2");
    let due = editor.unit("dunn").arrives.clone().unwrap();
    assert_eq!((due.turn, due.in_transit, due.via.as_deref()), (2, true, Some("by barge")));
    editor.carry(editor.position_of("Baker in Port"), editor.at("0404"));
    assert_eq!(editor.start_of("baker"), "0404");
    (0..5).for_each(|_| editor.command(Key::Z));
    assert!(!editor.document().is_modified());
}

#[test]
fn the_form_puts_a_unit_in_a_box_or_on_its_way_to_one() {
    let (mut editor, _folder) = open("", "Forces");
    editor.click_hex("0303");
    editor.pick("Box", "Camp");
    assert_eq!(editor.start_of("adams"), "camp");
    editor.pick("Entry box", "Port");
    editor.fill("Turn", "9");
    assert_eq!(editor.start_of("adams"), "9 port");
    editor.harness.get_by_label("In transit").scroll_to_me();
    editor.settle();
    editor.fill("Travels", "by rail");
    editor.click("In transit");
    editor.fill("Entry hexes", "0101");
    let due = editor.unit("adams").arrives.clone().unwrap();
    assert_eq!((due.in_transit, due.via.as_deref()), (true, Some("by rail")));
    assert_eq!(editor.start_of("adams"), "9 0101");
}

#[test]
fn the_last_turn_of_a_long_track_is_one_click_away_and_has_its_date() {
    let (mut editor, _folder) = open("", "Forces");
    assert_eq!(editor.text_in("Turn 1"), "Saturday 5 April 1862");
    assert!(!editor.shows("Turn 112"));
    let bar = editor.harness.get_by_role_and_label(Role::Button, "All 112 turns").rect();
    editor.drag(&[bar.right_center() - vec2(2.0, 0.0)]);
    assert_eq!(editor.text_in("Turn 112"), "Friday 25 July 1862");
}

#[test]
fn clicks_put_markers_down_and_take_them_off() {
    let (mut editor, _folder) = open("", "Forces");
    let placed =
        |editor: &Editor, label| editor.scenario().markers["mine"].get(&editor.hex(label)).copied();
    editor.pick("Markers", "Mine");
    editor.click_hex("0303");
    editor.fill("Marker's number", "2");
    editor.click_hex("0404");
    editor.click_hex("0702");
    let all = ["0303", "0404", "0702"].map(|label| placed(&editor, label));
    assert_eq!(all, [Some(None), Some(Some(2)), None]);
    editor.click("Remove all");
    assert!(editor.scenario().markers.is_empty());
    (0..4).for_each(|_| editor.command(Key::Z));
    assert!(!editor.document().is_modified());
}

#[test]
fn the_campaign_page_sets_the_calendar_tracks_and_owners() {
    let (mut editor, _folder) = open("", "Rules");
    editor.click("Campaign");
    editor.fill("First date", "1815-06-31");
    assert!(editor.shows("Give a date like"));
    editor.fill("First date", "1815-06-18 11:00");
    editor.fill("A turn lasts", "1 hour");
    assert!(editor.shows("The last turn, 112, is Friday 23 June 1815, 02:00."));
    editor.click("Stores track");
    editor.fill("Mood", "1");
    let tracks = ["stores", "mood"].map(|name| editor.scenario().tracks[name].clone());
    assert_eq!(tracks, [2, 1].map(sandtable::internals::catalog::TrackValue::Number));
    editor.pick("Owner of Camp", "Confederate");
    editor.pick("Owner of Port", "Nobody");
    editor.click("Scenario");
    editor.fill("Side 1", "north");
    let owners: Vec<_> = editor.scenario().owners.iter().map(|(a, b)| format!("{a} {b}")).collect();
    assert_eq!(owners, ["Mill north", "camp confederate"]);
    while editor.document().can_undo() {
        editor.click("Campaign");
        editor.command(Key::Z);
    }
    assert!(!editor.document().is_modified());
}
