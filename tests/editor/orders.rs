//! Orders given on the map, by the types of a decision's options.

use egui::{Key, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

use crate::driver::Editor;
use crate::play::start;

/// Starts the skirmish with a script that asks before the first turn, and then waits.
fn asking(body: &str) -> (Editor, TempDir) {
    let script = format!(
        r#"rules:on("game_start", function(g)
          local adams, baker, clark = g:unit("adams"), g:unit("baker"), g:unit("clark")
          {body}
          g:choose("union", "wait", {{ "go on" }})
        end)"#
    );
    start(&script, "Human")
}

impl Editor {
    fn buttons(&self, name: &str) -> Vec<bool> {
        let found = self.harness.query_all_by_role_and_label(Role::Button, name);
        found.map(|button| !button.accesskit_node().is_disabled()).collect()
    }

    pub fn has_logged(&self, text: &str) -> bool {
        self.game().log().iter().any(|line| line.text.contains(text))
    }
}

const ACTIONS: &str = r#"
  local options = {}
  for _, unit in ipairs({ adams, baker, clark }) do
    options[#options + 1] = { unit = unit, action = "dig" }
    options[#options + 1] = { unit = unit, action = "rest" }
  end
  options[#options + 1] = "pass"
  local answer = g:choose("union", "act", options, {
    labels = { dig = "Dig in", pass = "Pass" },
    check = function(answer)
      if answer.action == "dig" and answer.unit ~= baker then
        return refuse("H-1", "{} has no spade.", answer.unit)
      end
    end,
  })
  g:log("Did {} {}.", answer.action or answer, answer.unit or "")"#;

#[test]
fn a_counter_opens_its_actions_and_a_refused_one_is_grey_with_its_rule() {
    let (mut editor, _folder) = asking(ACTIONS);
    assert!(editor.buttons("Dig in").is_empty());
    editor.click_hex("0303");
    assert_eq!(editor.buttons("Dig in"), [false, false], "on the map and in the panel");
    assert!(editor.shows("H-1: Adams has no spade."));
    assert!(editor.position_of("rest").distance(editor.at("0303")) < 260.0);
    editor.click("Dig in");
    assert!(editor.shows("Open scenario.lua:") && !editor.has_logged("Did"));
    editor.key(Key::Escape);
    assert!(editor.buttons("rest").is_empty());
    editor.click_hex("0303");
    editor.click("rest");
    assert!(editor.has_logged("Did rest Adams."));
}

#[test]
fn the_lower_counter_of_a_stack_is_reached_from_the_menu_and_space_passes() {
    let (mut editor, _folder) = asking(ACTIONS);
    editor.click_hex("0106");
    assert!(editor.shows("Clark has no spade."));
    editor.click("Actions of Baker");
    editor.click("Dig in");
    assert!(editor.has_logged("Did dig Baker."));
    editor.command(Key::Z);
    editor.key(Key::Space);
    assert!(editor.has_logged("Did pass"));
}

#[test]
fn all_picks_what_a_legal_set_can_hold_and_enter_confirms_it() {
    let (mut editor, _folder) = asking(
        r#"local set = g:choose("union", "guard", { g:sets({ adams, baker, clark }) }, {
          check = function(set)
            for _, unit in ipairs(set) do
              if unit == adams then return refuse("H-2", "Adams is too far off.") end
            end
          end,
        })
        g:log("Guards: {}.", set)"#,
    );
    editor.click_hex("0303");
    assert!(editor.shows("H-2: Adams is too far off."));
    editor.click("All");
    assert_eq!(editor.buttons("All"), [false]);
    editor.key(Key::Enter);
    assert!(editor.has_logged("Guards: Baker and Clark."));
}

#[test]
fn the_only_mover_stays_chosen_and_two_clicks_on_a_target_attack_it() {
    let (mut editor, _folder) = asking(
        r#"local answer
        repeat
          answer = g:choose("union", "go", { g:moves({ adams }), g:attacks(), "end" })
          if answer.to then g:move(adams, answer.to) end
        until not answer.to
        g:log("{} attacks {}.", answer.units, answer.hexes)"#,
    );
    editor.click_hexes(&["0403", "0503"]);
    assert_eq!(editor.place_of("adams"), "0503");
    editor.click_hex("0603");
    assert!(editor.shows("6 to 2: 3-1") && !editor.has_logged("attacks"));
    editor.click_hex("0603");
    assert!(editor.has_logged("Adams attacks 0603."));
}

#[test]
fn in_free_combat_a_target_brings_in_its_attackers_and_a_second_click_takes_it_out() {
    let (mut editor, _folder) = start("", "Human");
    editor.click_hexes(&["0303", "0503"]);
    editor.key(Key::Space);
    assert_eq!(editor.buttons("End combat"), [false], "Adams must attack");
    editor.click_hex("0603");
    assert!(editor.shows("Attack on 0603") && editor.shows("6 to 2: 3-1"));
    editor.click_hex("0603");
    assert!(!editor.shows("Attack on 0603"));
    assert_eq!(editor.game().moves_and_battles(), (1, 0));
    editor.click_hex("0603");
    editor.key(Key::Enter);
    assert_eq!(editor.game().moves_and_battles(), (1, 1));
}

#[test]
fn a_listed_move_that_is_refused_is_not_made_and_a_whole_path_takes_one_click() {
    let (mut editor, _folder) = asking(
        r#"local north, south = { g:hex("0302"), g:hex("0301") }, { g:hex("0304") }
        local options = { { unit = adams, path = north }, { unit = adams, path = south } }
        local move = g:choose("union", "flee", options, {
          check = function(move)
            return #move.path == 1 and refuse("H-3", "That is not far enough.") or nil
          end,
        })
        g:log("Fled by {}.", move.path)"#,
    );
    editor.click_hex("0304");
    assert!(editor.shows("H-3: That is not far enough."));
    editor.click_hex("0301");
    assert!(editor.has_logged("Fled by 0302 and 0301."));
}

#[test]
fn a_question_about_a_unit_brings_it_into_view_with_its_answers_beside_it() {
    let (mut editor, _folder) = asking(
        r#"g:choose("union", "first", { "begin" })
        g:log("Said {}.", g:choose("union", "ask", { "yes", "no" }, { about = { baker } }))"#,
    );
    (0..4).for_each(|_| editor.pick("View", "Zoom in"));
    let map = editor.harness.get_all_by_label("Map").last().unwrap().rect();
    assert!(!map.contains(editor.at("0106")));
    editor.click("begin");
    assert!(map.contains(editor.at("0106")) && map.contains(editor.position_of("no")));
    editor.click("no");
    assert!(editor.has_logged("Said no."));
}

#[test]
fn the_view_takes_in_all_of_a_few_choices() {
    let (mut editor, _folder) = asking(
        r#"g:choose("union", "first", { "begin" })
        g:choose("union", "camp", { g:hex("0303"), g:hex("0306") })"#,
    );
    (0..2).for_each(|_| editor.pick("View", "Zoom in"));
    let map = editor.harness.get_all_by_label("Map").last().unwrap().rect();
    assert!(map.contains(editor.at("0303")) && !map.shrink(30.0).contains(editor.at("0306")));
    editor.click("begin");
    assert!(["0303", "0306"].iter().all(|hex| map.shrink(30.0).contains(editor.at(hex))));
}

#[test]
fn the_view_zooms_out_for_hexes_that_lie_far_apart_and_comes_back_after_the_answer() {
    let (mut editor, _folder) = asking(
        r#"g:choose("union", "first", { "begin" })
        g:choose("union", "camp", { g:hex("0201"), g:hex("0806") })"#,
    );
    (0..4).for_each(|_| editor.pick("View", "Zoom in"));
    let map = editor.harness.get_all_by_label("Map").last().unwrap().rect();
    let places = |editor: &Editor| ["0201", "0806"].map(|hex| editor.at(hex));
    let before = places(&editor);
    assert!(before[1].y - before[0].y > map.height());
    editor.click("begin");
    assert!(places(&editor).iter().all(|at| map.shrink(20.0).contains(*at)));
    editor.click_hex("0806");
    assert!(editor.shows("go on"));
    assert!(places(&editor).iter().zip(before).all(|(now, then)| now.distance(then) < 1.0));
}

#[test]
fn back_or_escape_takes_back_an_order_that_only_led_to_another_question() {
    let (mut editor, _folder) = asking(
        r#"g:choose("union", "first", { "sail", clark })
        g:choose("union", "who", { g:sets({ adams, baker }) })"#,
    );
    let orders = |editor: &Editor| editor.game().orders_given();
    assert!(!editor.shows("‹ Back"));
    editor.click("sail");
    editor.click("‹ Back");
    assert_eq!(orders(&editor), 0);

    editor.click("sail");
    editor.click_hex("0303");
    editor.key(Key::Escape);
    assert_eq!(orders(&editor), 1, "it only lets go of Adams");
    editor.click("Layers");
    editor.key(Key::Escape);
    assert_eq!(orders(&editor), 1, "it only closes the list");
    editor.command(Key::F);
    editor.key(Key::Escape);
    assert_eq!(orders(&editor), 1, "it only ends the search");
    editor.key(Key::Escape);
    assert_eq!(orders(&editor), 0);
}

#[test]
fn escape_takes_back_nothing_that_was_rolled_logged_or_handed_on_or_that_ended_a_step() {
    let (mut editor, _folder) = asking(
        r#"g:choose("union", "first", { "roll", clark }) g:roll("1d6", "Luck")
        g:choose("union", "second", { "tell", clark }) g:log("Told.")
        g:choose("union", "third", { "hand over", clark })
        g:choose("confederate", "fourth", { "hand back", clark })"#,
    );
    for (given, order) in (1..).zip(["roll", "tell", "hand over", "hand back", "go on"]) {
        editor.click(order);
        editor.key(Key::Escape);
        assert_eq!(editor.game().orders_given(), given, "{order}");
        assert_eq!(editor.shows("‹ Back"), order == "tell", "{order}");
    }
}
