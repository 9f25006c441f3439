//! Entering and leaving the map: BG-62 to BG-65, and the arrivals that any rule set gets.

use crate::position::{Position, position};
use crate::table::table;

#[test]
fn w40_reinforcements_enter_in_column() {
    let units: String = (1..=7).map(|n| format!("U{n}>1:0301 ")).collect();
    let mut t = table(format!("{units} U9@0808"));
    let road = ["0301", "0302", "0303", "0304", "0305", "0306", "0307"];
    for (n, left) in (1..).zip([5, 4, 3, 2, 1, 0]) {
        t.refuses(&format!("U{n} {}", road[..left + 2].join(" ")), "BG-7");
        t.play(&format!("U{n} {}", road[..=left].join(" ")));
    }
    t.refuses("U7 0301", "BG-63");
    assert_eq!(t.skip_to("2 union move").cost("U7", "0301"), "1");
    assert_eq!(t.play("U7 0301").at("U7"), "0301");
}

#[test]
fn bg62_a_unit_enters_on_its_turn_or_later_and_may_fight() {
    let mut t = table("U4>2:0301 U1@0808 C1@0304");
    t.refuses("U4 0301", "BG-62");
    assert_eq!(t.skip_to("3 union move").at("U4"), "waiting");
    t.play("U4 0301 0302 0303").play("end");
    assert_eq!(t.battles(), ["U4 v 0304"]);
}

#[test]
fn bg63_each_entry_hex_has_its_own_column_whatever_its_terrain() {
    let mut t = table("U1>1:0301 U2>1:0301,0801 forest:0801");
    t.play("U1 0301");
    assert_eq!([t.cost("U2", "0301"), t.cost("U2", "0801")], ["2", "1"]);
}

#[test]
fn bg64_an_enemy_zone_stops_an_entry_and_an_enemy_blocks_it() {
    let mut zone = table("U4>1:0301 C1@0302");
    assert_eq!(zone.reach("U4"), "0301");
    zone.refuses("U4 0301 0201", "BG-17");

    let mut blocked = table("U4>1:0301 C1@0301 U1@0808");
    blocked.refuses("U4 0301", "BG-64");
    assert!(blocked.log().contains("U4 must wait: the way in at 0301 is blocked."));
}

#[test]
fn bg64_friends_in_the_entry_hex_only_keep_a_unit_from_stopping() {
    let mut t = table("U4>1:0301 U1@0301 U2@0301");
    t.refuses("U4 0301", "BG-13");
    assert_eq!(t.play("U4 0301 0302").at("U4"), "0302");
}

fn with_exit(units: &str) -> Position {
    position(units).with("exits: [{side: union, at: ['0308'], points: 2}]")
}

#[test]
fn bg65_leaving_costs_a_point_and_is_no_loss() {
    let mut t = table(with_exit("U4@0303 U3@0302 U2@0308"));
    t.refuses("U3 0303 0304 0305 0306 0307 0308 off", "BG-7");
    t.play("U4 0304 0305 0306 0307 0308 off").play("U2 off");
    assert_eq!(t.at("U4 U2"), "exited exited");
    assert_eq!(t.score(), "12-0");
    assert_eq!(t.skip_to("2 union move").cost("U4", "0308"), "BG-65");
}

#[test]
fn bg65_there_is_no_leaving_from_an_enemy_zone_or_by_anothers_exit() {
    table(with_exit("U4@0307 C1@0408")).refuses("U4 0308 off", "BG-17");
    table(with_exit("U4@0308 C1@0408 U1@0101")).refuses("U4 off", "BG-18");
    let mut t = table(with_exit("U4@0301 C1@0308"));
    assert!(t.try_play("U4 off").is_err());
    assert!(t.play("end").try_play("C1 off").is_err());
}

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
