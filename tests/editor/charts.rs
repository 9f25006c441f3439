//! The chart viewer, in play and in Rules mode. The figures are those of the Blue & Gray table.

use egui::{Key, Rect, Vec2};
use egui_kittest::kittest::Queryable;

use crate::driver::Editor;
use crate::play::{open, start};

impl Editor {
    pub fn point_at(&mut self, at: egui::Pos2) {
        self.harness.hover_at(at);
        self.settle();
    }

    /// Whether any row of the chart on show lies over one of these hexes.
    pub fn chart_hides(&self, labels: &[&str]) -> bool {
        let hexes =
            || labels.iter().map(|it| Rect::from_center_size(self.at(it), Vec2::splat(40.0)));
        let mut rows = self.harness.get_all_by_label_contains("Row ");
        rows.any(|row| hexes().any(|hex| hex.intersects(row.rect())))
    }
}

/// Adams, with 6, stands next to Polk, with 2, in the combat phase.
fn in_contact(script: &str) -> (Editor, tempfile::TempDir) {
    let (mut editor, folder) = start(script, "Human");
    editor.click_hexes(&["0303", "0503"]);
    editor.click("End movement");
    (editor, folder)
}

#[test]
fn pointing_at_an_enemy_shows_the_attack_on_the_chart() {
    let (mut editor, _folder) = in_contact(
        "rules:wrap('column_shifts', function() return { { name = 'flank', value = 1 } } end)",
    );
    assert!(!editor.shows("Lit: "));
    editor.point_at(editor.at("0603"));
    for text in [
        "If Adams attacked 0603",
        "Modifiers: +1 flank",
        "Lit: Odds 4-1",
        "Row 2 (exact 17%, or better 33%, or worse 83%)",
        "At least: Dr 67%",
    ] {
        assert!(editor.shows(text), "{text}");
    }
    assert!(!editor.chart_hides(&["0503", "0603"]));
    editor.point_at(editor.at("0205"));
    assert!(!editor.shows("Lit: "));
}

#[test]
fn pointing_at_a_type_previews_it_and_a_click_takes_it() {
    let (mut editor, _folder) = in_contact("");
    editor.click_hexes(&["0503", "0603"]);
    editor.point_at(editor.position_of("1-1"));
    assert!(editor.shows("Lit: Odds 1-1") && editor.shows("Attacker retreats: 50%"));
    editor.point_at(editor.at("0205"));
    assert!(editor.shows("Lit: Odds 3-1"));
    editor.click("2-1");
    editor.point_at(editor.at("0205"));
    assert!(editor.shows("Lit: Odds 2-1"));
}

#[test]
fn the_roll_shows_its_cell_and_the_log_brings_it_back() {
    let (mut editor, _folder) = in_contact("");
    editor.click_hexes(&["0503", "0603"]);
    editor.click("Roll the attack");
    let line = editor.game().log().into_iter().find(|line| line.roll.is_some()).unwrap();
    let die = line.roll.unwrap().total as usize;
    let cell = format!("Rolled: row {die}: {}", ["De", "Dr", "Dr", "Dr", "Dr", "Ex"][die - 1]);
    assert!(editor.shows(&cell) && !editor.chart_hides(&["0503", "0603"]));
    editor.click("Close the chart");
    assert!(!editor.shows(&cell));
    editor.click(&line.text);
    editor.click("Show it on the chart");
    assert!(editor.shows(&cell));
    editor.command(Key::Z);
    assert!(!editor.shows(&cell));
}

#[test]
fn a_jump_along_the_timeline_shows_no_roll_but_that_of_the_last_order() {
    let (mut editor, _folder) =
        in_contact("rules:patch('crt', { ['3-1'] = { 'Ae', 'Ae', 'Ae', 'Ae', 'Ae', 'Ae' } })");
    editor.click_hexes(&["0503", "0603"]);
    editor.click("Roll the attack");
    editor.click("Close the chart");
    editor.click("Do not advance");
    editor.key(Key::Home);
    editor.key(Key::End);
    assert!(!editor.shows("Rolled: "));
    editor.key(Key::Home);
    (0..3).for_each(|_| editor.key(Key::Period));
    assert!(editor.shows("Rolled: "));
}

#[test]
fn a_what_if_starts_from_the_attack_and_leaves_it_alone() {
    let (mut editor, _folder) = in_contact("");
    editor.click_hexes(&["0503", "0603"]);
    editor.click("What if…");
    editor.click("More Defence");
    assert!(editor.shows("6 to 3: 2-1") && editor.shows("Lit: Odds 2-1"));
    editor.fill("Attack", "16");
    assert!(editor.shows("Lit: Odds 5-1"));
    editor.click("Close the chart");
    assert!(editor.shows("Lit: Odds 3-1"));
}

#[test]
fn no_key_gives_an_order_while_a_what_if_is_open() {
    let (mut editor, _folder) = in_contact("");
    editor.click_hexes(&["0503", "0603"]);
    editor.click("What if…");
    let before = editor.game().to_save();
    editor.fill("Attack", "10");
    for key in [Key::Enter, Key::Enter, Key::Space, Key::A] {
        editor.key(key);
        assert!(editor.game().to_save() == before && editor.shows("Lit: Odds 5-1"), "{key:?}");
    }
    editor.click("Close the chart");
    editor.key(Key::Enter);
    assert_eq!(editor.game().moves_and_battles(), (1, 1));
}

#[test]
fn enter_in_the_go_to_box_does_not_roll_the_attack() {
    let (mut editor, _folder) = in_contact("");
    editor.click_hexes(&["0503", "0603"]);
    editor.click("Close the chart");
    editor.click("Go to a hex or place…");
    editor.type_text("0205");
    editor.key(Key::Enter);
    assert_eq!(editor.game().moves_and_battles(), (1, 0));
}

#[test]
fn the_card_is_put_away_and_brought_back() {
    let (mut editor, _folder) = in_contact("");
    editor.click_hexes(&["0503", "0603"]);
    editor.click("Close the chart");
    assert!(!editor.shows("Lit: ") && editor.shows("Defender retreats: 67%"));
    editor.click("Show the chart");
    assert!(editor.shows("Lit: Odds 3-1"));
    editor.key(Key::F9);
    editor.pick("Chart", "crt");
    assert!(editor.shows("Row 6-1: 6-1 De De De Dr Dr Ex"));
}

#[test]
fn with_no_game_the_rules_mode_shows_every_chart_with_its_patches() {
    let (mut editor, _folder) =
        open("rules:patch('crt', { ['1-1'] = { 'De' } }) rules:chart('fog', { dawn = 3 })");
    editor.key(Key::F9);
    editor.click("Less Shift");
    assert!(editor.shows("Lit: Odds 1-1") && editor.shows("At least: De 17%"));
    editor.click("fog");
    assert!(editor.shows("Row dawn: dawn 3"));
}

#[test]
fn an_aid_that_fails_says_where_and_the_attack_goes_on() {
    let (mut editor, _folder) =
        in_contact("rules:wrap('combat_layout', function() error('torn') end)");
    editor.click_hexes(&["0503", "0603"]);
    assert!(editor.shows("torn"));
    editor.click("Roll the attack");
    assert_eq!(editor.game().moves_and_battles(), (1, 1));
}

#[test]
fn a_large_chart_leaves_a_battle_in_mid_map_in_sight_and_under_the_pointer() {
    let widen = "rules:wrap('combat_layout', function(inner, g)
      local layout = inner(g)
      for row = 7, 20 do layout.rows[row] = { row, table.unpack(layout.rows[6], 2) } end
      for _ = 1, 9 do
        table.insert(layout.columns, 'xx')
        for _, row in ipairs(layout.rows) do table.insert(row, '') end
      end
      return layout
    end)";
    let (mut editor, _folder) = in_contact(widen);
    let target = editor.at("0603");
    editor.click_hex("0603");
    assert_eq!(editor.at("0603"), target);
    assert!(!editor.chart_hides(&["0503", "0603"]));
    editor.point_at(editor.position_of("Roll the attack"));
    assert!(editor.at("0603").x < target.x && !editor.chart_hides(&["0503", "0603"]));
    editor.click("Roll the attack");
    assert!(editor.shows("Rolled: row") && !editor.chart_hides(&["0503", "0603"]));
}
