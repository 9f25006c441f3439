//! The arrivals that any rule set gets.

use crate::position::{Position, position};
use crate::table::table;

/// A rule set with nothing in it but `scripts/std` and one pause in each turn.
pub fn bare(units: &str) -> Position {
    position(units).with("{rules: case.lua, script: null}").script(
        r#"
        rules:declare("terrain", { { name = "clear" } })
        rules:declare("kinds", { { name = "infantry" } })
        rules:declare("fields", { { name = "strength", default = 1 } })
        rules:sequence({ { name = "pause", step = function(g)
          if g:choose("union", "pause", { "end", "rout" }) == "rout" then g:eliminate("C1") end
        end } })
        "#,
    )
}

#[test]
fn by_default_a_unit_is_placed_as_its_turn_starts() {
    let mut t = table(bare("U1>1:0301 C1>3:0808 C2>"));
    assert_eq!(t.at("U1 C1"), "0301 waiting");
    assert_eq!(t.skip_to("2 union pause").at("C1"), "waiting");
    assert_eq!(t.skip_to("3 union pause").at("C1 C2"), "0808 waiting");
}

#[test]
fn by_default_a_blocked_arrival_diverts_or_waits() {
    let mut t = table(bare("C1@0301 U1>1:0301,0401 U2>1:0301 U3>1:0501+held"));
    assert_eq!(t.at("C1 U1 U2 U3"), "0301 0401 waiting waiting");
    assert!(t.log().contains("U2 must wait: the way in at 0301 is blocked."));
    assert_eq!(t.play("rout").at("U2 U3"), "0301 waiting");
}

#[test]
fn by_default_an_arrival_obeys_may_arrive() {
    let mut position = bare("U1>1:0301 U2>1:0301");
    position.script += r#"rules:wrap("may_arrive", function(inner, g, unit, hex)
      return #hex.units == 0 and inner(g, unit, hex)
    end)"#;
    assert_eq!(table(position).at("U1 U2"), "0301 waiting");
}

#[test]
fn by_default_an_event_brings_a_unit_in_at_once_and_a_loss_counts_for_one() {
    let events = "events: [{when: {losses: 1}, then: [{bring_in: [C2], at: ['0808']}]},
                           {when: {losses: 2}, then: [{set_flag: two}]}]";
    let mut t = table(bare("C1@0301 C2>").with(events));
    t.play("rout");
    assert_eq!(t.at("C2"), "0808");
    assert!(t.log().find("C2 arrives").is_some() && !t.flag("two"));
}

#[test]
fn a_unit_that_an_event_brings_in_waits_for_its_hex_and_erases_nobody() {
    let event = "events: [{when: {turn: 1}, then: [{bring_in: [U1], at: ['0301']}]}]";
    let mut t = table(bare("U1> C1@0301").with(event));
    assert_eq!(t.at("U1 C1"), "waiting 0301");
    assert!(t.log().contains("must wait"));
    assert_eq!(t.play("rout").at("U1"), "0301");
}

#[test]
fn a_unit_that_a_script_makes_and_brings_in_obeys_the_same_rule() {
    let mut position = bare("C1@0301");
    position.script += r#"rules:on("game_start", function(g)
      rules.bring_in(g, g:create({ id = "U1", side = "union", kind = "infantry" }), { "0301" })
    end)"#;
    let mut t = table(position);
    assert!(t.log().contains("U1 must wait: the way in at 0301 is blocked."));
    assert_eq!(t.at("C1"), "0301");
    assert!(t.play("rout").log().contains("U1 arrives at 0301."));
}
