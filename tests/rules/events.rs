//! Each trigger and effect of a scenario's `events`.

use crate::position::position;
use crate::table::{Table, table, warnings};

fn with_events(words: &str, events: &str) -> Table {
    table(position(words).with(&format!("events: [{events}]")))
}

/// A game in which the Union scores 100 whenever an event with these keys happens.
fn scoring(words: &str, keys: &str) -> Table {
    with_events(words, &format!("{{{keys}, then: [{{score: 100, side: union}}]}}"))
}

fn scores_by_turn(mut t: Table) -> [String; 4] {
    [1, 2, 3, 4].map(|turn| t.skip_to(&format!("{turn} union move")).score().replace("-0", ""))
}

#[test]
fn an_event_happens_once_unless_it_repeats() {
    for (keys, scores) in [
        ("when: {turn: 2}", ["0", "100", "100", "100"]),
        ("when: {turn: 2}, repeats: true", ["0", "100", "200", "300"]),
        ("when: {before_turn: 3}, repeats: true", ["100", "200", "200", "200"]),
    ] {
        assert_eq!(scores_by_turn(scoring("U1@0101", keys)), scores, "{keys}");
    }
}

#[test]
fn a_roll_is_made_once_a_turn_while_the_rest_holds() {
    let t = scoring("U1@0101 dice:3,2,1", "when: {turn: 2, roll: 1d6, at_most: 2}");
    assert_eq!(scores_by_turn(t), ["0", "0", "100", "100"]);
}

#[test]
fn entered_waits_for_a_unit_of_its_side_to_pass_through() {
    let mut t = scoring("U1@0301 C1@0306 Mill=0303", "when: {entered: Mill, side: confederate}");
    assert_eq!(t.play("U1 0302 0303 0202 0102").score(), "0-0");
    assert_eq!(t.play("C1 0305 0304 0303 0402").score(), "100-0");
}

#[test]
fn entered_counts_only_while_the_rest_holds() {
    let mut t = scoring("U1@0302 Mill=0303,0304", "when: {entered: Mill, turn: 2}");
    assert_eq!(t.play("U1 0303").skip_to("2 union move").score(), "0-0");
    assert_eq!(t.play("U1 0304").score(), "100-0");
}

#[test]
fn taken_waits_for_every_hex_of_the_place() {
    let mut t =
        scoring("U1@0302 U2@0305 U3@0808 Mill=0303,0304", "when: {taken: Mill, side: union}");
    assert_eq!(t.play("U1 0303 0202").score(), "0-0");
    assert_eq!(t.play("U2 0304").score(), "100-0");
}

#[test]
fn losses_count_strength_and_wait_for_the_battle_to_end() {
    let fight = |losses| {
        let event = format!(
            "{{when: {{losses: {losses}, side: confederate}}, then: [{{finish: Rout, winner: union}}]}}"
        );
        let mut t = with_events("U9@0303 C3@0304 C1@0808 dice:6", &event);
        t.play("U9 v 0304");
        t
    };
    assert_eq!(fight(4).asked(), "1 confederate move");
    assert_eq!([fight(3).result(), fight(3).score()], ["union Rout", "3-9"]);
}

#[test]
fn a_flag_sets_off_another_event_and_none_runs_for_ever() {
    let events = "{when: {flag: b}, repeats: true, then: [{set_flag: a}, {score: 1, side: union}]},
        {when: {flag: a}, repeats: true, then: [{set_flag: b}]},
        {when: {turn: 2}, then: [{set_flag: a}]}";
    assert_eq!(scores_by_turn(with_events("U1@0101", events)), ["0", "1", "2", "3"]);
}

#[test]
fn a_script_can_set_a_flag() {
    let position = position("U1@0101")
        .with("events: [{when: {flag: rain}, then: [{score: 1, side: union}]}]")
        .script(r#"rules:on("turn_start", function(g) g.vars.rain = g.turn == 3 end)"#);
    assert_eq!(scores_by_turn(table(position)), ["0", "0", "1", "1"]);
}

#[test]
fn a_message_is_logged_as_typed() {
    let t = with_events("U1@0101", "{when: {turn: 1}, then: [{message: 'Rain {} 100%'}]}");
    assert!(t.log().contains("Rain {} 100%"), "{}", t.log());
}

#[test]
fn bring_in_makes_units_due_now() {
    let effects = "{bring_in: [U2, U1], at: ['0801']}, {bring_in: [U3]}";
    let event = format!("{{when: {{turn: 2}}, then: [{effects}]}}");
    let mut t = with_events("U1@0101 U2> U3>4:0808", &event);
    assert_eq!([t.cost("U2", "0801"), t.cost("U3", "0808")], ["BG-62", "BG-62"]);
    t.skip_to("2 union move");
    assert_eq!([t.cost("U2", "0801"), t.cost("U3", "0808")], ["1", "1"]);
    assert_eq!(t.at("U1"), "0101");
}

#[test]
fn release_frees_held_units() {
    let event = "{when: {turn: 2}, then: [{release: [U2, U3]}]}";
    let mut t = with_events("U1@0101 U2@0303+held U3>1:0808+held", event);
    t.refuses("U2 0304", "held");
    t.refuses("U3 0808", "held");
    assert_eq!(t.skip_to("2 union move").play("U2 0304").play("U3 0808").at("U2 U3"), "0304 0808");
}

#[test]
fn terrain_and_hexsides_change_what_a_move_costs() {
    let effects = "{terrain: forest, at: ['0302']}, {remove_hexside: bridge, at: ['0303/0304']},
        {add_hexside: ford, at: ['0303/0403']}";
    let event = format!("{{when: {{turn: 2}}, then: [{effects}]}}");
    let mut t = with_events("U1@0303 bridge:0303/0304 creek:0303/0403", &event);
    assert_eq!([t.price("U1 0302"), t.price("U1 0304")], [1, 1]);
    t.refuses("U1 0403", "BG-8");
    t.skip_to("2 union move").refuses("U1 0304", "BG-8");
    assert_eq!([t.price("U1 0302"), t.price("U1 0403")], [3, 2]);
}

#[test]
fn finish_with_no_winner_is_a_draw() {
    let mut t = with_events("U1@0101", "{when: {turn: 2}, then: [{finish: Truce}]}");
    assert_eq!(t.play("end").asked(), "over");
    assert_eq!(t.result(), "Truce");
}

#[test]
fn a_script_waits_for_a_place_that_is_no_objective() {
    let script = r#"rules:on("event_check", function(g)
      local unit = rules.entered(g, "Mill")
      if unit and rules.taken_by(g, "Mill") == "union" and rules.once(g, "mill") then
        rules.award(g, "union", unit.strength)
      end
    end)"#;
    let mut t = table(position("U1@0303 U7@0305 U2@0808 Mill=0303,0304").script(script));
    assert_eq!(t.play("U1 0302").score(), "0-0");
    assert_eq!(t.play("U7 0304 0404").score(), "7-0");
    assert_eq!(t.skip_to("2 union move").play("U1 0303").score(), "7-0");
}

#[test]
fn an_undo_takes_back_a_capture_and_lets_its_events_happen_again() {
    let script = r#"rules:on("event_check", function(g)
      if rules.entered(g, "Mill") and rules.once(g, 1) then rules.award(g, "union", 20) end
    end)"#;
    let data = "{objectives: [{place: Mill, points: 3}],
        events: [{when: {entered: Mill}, then: [{score: 100, side: union}]}]}";
    let mut t = table(position("U7@0305 U2@0808 Mill=0304").with(data).script(script));
    for _ in 0..2 {
        assert_eq!(t.play("U7 0304").score(), "123-0");
        assert!(t.game().undo().unwrap());
        assert_eq!((t.score(), t.view().objectives[0].held_by.clone()), ("0-0".into(), None));
    }
}

#[test]
fn a_side_that_qualifies_nothing_is_warned_of() {
    let event = "events: [{when: {turn: 2, side: union}, then: [{message: Dawn}]}]";
    assert!(warnings(position("U1@0101").with(event)).contains("side does nothing here"));
}

#[test]
fn a_script_releases_and_brings_in_units_by_their_ids() {
    let script = r#"rules:on("turn_start", function(g)
      if g.turn == 2 then
        rules.release(g, "U2")
        rules.bring_in(g, "U3")
      end
    end)"#;
    let mut t = table(position("U1@0101 U2@0303+held U3>4:0808").script(script));
    t.refuses("U2 0304", "held");
    assert_eq!(t.skip_to("2 union move").play("U2 0304").play("U3 0808").at("U2 U3"), "0304 0808");
}

#[test]
fn the_standard_rules_take_ids_and_labels() {
    let script = r#"rules:on("turn_start", function(g)
      assert(rules.worth(g, "U2") == 2 and rules.check_held(g, "U2") and rules.is_due(g, "U3"))
      assert(rules.may_arrive(g, "U3", "0808") and not rules.may_deploy(g, "U3", "0505"))
      rules.set_holder(g, "0707", "union")
      assert(rules.holder(g, "0707") == "union")
    end)"#;
    table(position("U1@0101 U2@0303+held U3>1:0808 C1@0505").script(script));
}

#[test]
fn an_unknown_id_fails_in_play() {
    for rule in ["release", "bring_in"] {
        let script = format!("rules:on('moved', function(g) rules.{rule}(g, 'U' .. 9) end)");
        let why = table(position("U1@0101").script(&script)).try_play("U1 0102").unwrap_err();
        assert!(why.contains("there is no unit \"U9\""), "{why}");
    }
}

/// What `check` says of an event with these effects.
fn warned(effects: &str, script: &str, more: &str) -> String {
    let units = position("U1@0101 U2@0202+held U3>3:0808 bridge:0404/0405").script(script);
    warnings(units.with(&format!("events: [{{when: {{turn: 2}}, then: [{effects}]}}]\n{more}")))
}

#[test]
fn check_warns_of_an_effect_that_can_do_nothing() {
    for (effects, cause) in [
        ("{release: []}", "releases no units"),
        ("{bring_in: []}", "brings in no units"),
        ("{bring_in: [U3, U1]}", "brings in U1, which starts on the map"),
        ("{release: [U2, U3]}", "releases U3, which is not held"),
        (
            "{remove_hexside: ford, at: ['0404/0405']}",
            "removes the ford at 0404/0405, where there is none",
        ),
    ] {
        assert_eq!(warned(effects, "-- held", ""), format!("the event {cause}\n"));
    }
}

#[test]
fn an_effect_that_may_have_a_use_gets_no_warning() {
    let remove = "{remove_hexside: ford, at: ['0404/0405']}";
    let on_move = |body| format!("rules:on('moved', function(g, unit) {body} end)");
    for (effects, script, more) in [
        ("{release: [U2]}, {bring_in: [U3]}", "", ""),
        ("{remove_hexside: bridge, at: ['0405/0404']}", "", ""),
        (&format!("{remove}, {{add_hexside: ford, at: ['0405/0404']}}"), "", ""),
        (remove, &on_move("g:set_hexside('0404', '0405', 'ford', true)"), ""),
        ("{release: [U1]}", &on_move("unit.held = true"), ""),
        ("{bring_in: [U1]}", "rules:wrap('bring_in', function() end)", ""),
        (&format!("{{release: [U1]}}, {{bring_in: [U1]}}, {remove}"), "", "start: {turn: 3}"),
    ] {
        assert_eq!(warned(effects, script, more), "", "{effects}");
    }
}

#[test]
fn a_roll_is_logged_with_what_it_needed() {
    let t = scoring("U1@0101 dice:3", "name: Demolition, when: {roll: 1d6, at_most: 2}");
    assert!(t.log().contains("Roll 1d6 (Demolition): 3, needing 2 or less\n"), "{}", t.log());
}
