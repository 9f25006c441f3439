//! Antietam's special rules, on its own map: AN-1 to AN-12.

use crate::position::position;
use crate::table::{Table, antietam};

/// Sixteen Union units, two to a hex along the north edge, far from any fighting.
fn reserve() -> String {
    (0..16).map(|n| format!("U{}@{}01 ", 101 + n, 11 + n / 2)).collect()
}

/// Moves this many of the reserve, each one hex south.
fn march(t: &mut Table, units: u32) {
    for id in (101..101 + units).map(|n| format!("U{n}")) {
        let south = t.at(&id).parse::<u32>().unwrap() + 1;
        t.play(&format!("{id} {south}"));
    }
}

#[test]
fn w41_the_union_has_15_moves_and_then_10() {
    let mut t = antietam(format!("{} C1@1513", reserve()));
    assert_eq!(t.status(), ["Union moves left: 15"]);
    march(&mut t, 15);
    assert_eq!(t.cost("U116", "1802"), "AN-4");
    assert_eq!(t.asked(), "1 confederate move");
    march(t.skip_to("2 union move"), 10);
    assert_eq!(t.cost("U111", "1603"), "AN-4");
    assert_eq!(t.asked(), "2 confederate move");
}

#[test]
fn w41_a_confederate_across_the_creek_lifts_the_limit_for_good() {
    let mut t = antietam(format!("{} C3@1915 U1@2116 U30@2117 dice:4,1", reserve()));
    t.skip_to("2 union move").play("U1 2015");
    assert_eq!(t.status(), ["Union moves left: 9"]);
    t.play("end").play("U1 v 1915").play("C3 2015").skip_to("3 union move").play("U30 2116");
    march(&mut t, 16);
    assert_eq!(t.play("U30 v 2015").at("C3"), "eliminated");
    assert_eq!(t.skip_to("4 union move").status(), ["Union moves: no limit"]);
    march(&mut t, 16);
}

#[test]
fn the_count_of_moves_is_shown_only_while_the_union_moves() {
    let mut t = antietam("Ua1@1101 Ca1@1104");
    assert_eq!(t.status(), ["Union moves left: 15"]);
    for asked in ["1 union attack", "1 confederate move", "1 confederate attack"] {
        assert!(t.skip_to(asked).status().is_empty(), "{asked}");
    }
    assert_eq!(t.skip_to("2 union move").status(), ["Union moves left: 10"]);
}

#[test]
fn an05_an_entry_counts_and_nothing_is_saved() {
    let mut t = antietam("U1>2:2803 U2@1101");
    assert_eq!(t.skip_to("2 union move").play("U1 2803").status(), ["Union moves left: 9"]);
}

#[test]
fn an06_crossing_and_coming_back_counts_but_attacking_across_does_not() {
    let mut t = antietam("C3@1915 Ua1@1101+immobile U1@2801");
    t.play("end").play("C3 2015 1915");
    assert_eq!(t.skip_to("2 union move").status(), ["Union moves: no limit"]);
    assert_eq!(t.cost("Ua1", "1102"), "AN-7");

    let across = position("C9@1915 U1@2015 U2@2801 dice:1").with("sides: [confederate, union]");
    let mut t = antietam(across);
    assert_eq!(t.play("C9 v 2015").play("stay").status(), ["Union moves left: 15"]);
}

#[test]
fn w42_a_union_gun_that_must_retreat_is_lost() {
    let position = position("C4@1104 Ua4@1103+immobile dice:1").with("sides: [confederate, union]");
    let mut t = antietam(position);
    assert_eq!(t.odds("C4 v 1103"), "4 to 4: 1-1");
    assert_eq!(t.play("C4 v 1103").at("Ua4"), "eliminated");
    assert_eq!(t.score(), "0-24", "4 for the gun, and 20 for the town");
}

#[test]
fn an07_a_union_gun_never_advances_falls_back_or_is_displaced() {
    let mut t = antietam("Ua6@1103+immobile C1@1104 C2@1513 dice:1");
    assert_eq!(t.play("Ua6 v 1104").asked(), "1 confederate move");

    let mut t = antietam("Ua2@1102+immobile C4@1104 dice:3");
    assert_eq!(t.play("Ua2 v 1104").asked(), "1 confederate move");

    // On the map's west edge, the only safe hex is 0103.
    let mut t = antietam("C4@0201 U2@0102 Ua1@0103+immobile U3@0103 dice:3");
    t.play("end").play("U2 v 0201");
    assert_eq!(t.choices(), ["U3 0104", "U3 0203"]);
}

#[test]
fn an07_and_an08_bind_the_units_that_they_name() {
    let mut t = antietam("");
    let (guns, frozen) = (t.units_with("immobile"), t.units_with("frozen_turn_1"));
    assert_eq!((guns.len(), frozen.len()), (6, 10));
    assert!(guns.iter().all(|gun| t.cost(gun, "1513") == "AN-7"));
    t.skip_to("1 confederate move");
    assert!(frozen.iter().all(|unit| t.cost(unit, "1513") == "AN-8"));
    t.skip_to("2 confederate move");
    assert!(frozen.iter().all(|unit| !t.reach(unit).is_empty()));
}

#[test]
fn an08_a_frozen_unit_still_retreats_and_advances() {
    let mut t = antietam("U4@1103 C4@1104+frozen_turn_1 dice:1");
    assert_eq!(t.play("U4 v 1104").play("C4 1105").at("C4"), "1105");
    let mut t = antietam("U1@1103 C5@1104+frozen_turn_1 dice:4");
    assert_eq!(t.play("U1 v 1104").play("C5 1103").at("C5"), "1103");
}

#[test]
fn an09_the_sixth_corps_and_a_p_hill_arrive_on_time() {
    let mut t = antietam("");
    for turn in 1..=7 {
        t.skip_to(&format!("{turn} union move"));
        let due = |hex| t.waiting().iter().filter(|unit| t.cost(unit, hex) == "1").count();
        let expected = [(0, 0), (0, 0), (0, 0), (3, 0), (6, 0), (6, 0), (6, 6)][turn - 1];
        assert_eq!((due("2803"), due("0822")), expected, "turn {turn}");
    }
}

#[test]
fn an01_to_an03_twelve_hours_with_the_union_first_and_no_recovery() {
    let mut t = antietam("U2@1103 C4@1104 dice:3");
    assert_eq!([t.asked(), t.turn_title()], ["1 union attack", "06:00"]);
    t.play("U2 v 1104").play("U2 1102").skip_to("12 confederate move");
    assert_eq!(t.turn_title(), "17:00");
    assert!(t.is("U2", "ineffective"));
    assert_eq!(t.play("end").asked(), "over");
}

/// The score and the result after these losses, with the Union in these hexes.
fn outcome(union_losses: u32, confederate_losses: u32, more: &str) -> [String; 2] {
    let lose = |side, losses| if losses > 0 { format!("{side}{losses}>") } else { String::new() };
    let units =
        format!("{} {} U99@2822 {more}", lose("U", union_losses), lose("C", confederate_losses));
    let lua = r#"rules:on("game_start", function(g)
      for _, unit in ipairs(g:units({ status = "waiting" })) do g:eliminate(unit) end
    end)"#;
    let mut t = antietam(position(&units).script(lua));
    t.skip_to("over");
    [t.score(), t.result()]
}

#[test]
fn w43_victory_levels() {
    assert_eq!(outcome(15, 10, ""), ["10-35", "confederate Substantive"]);
    assert_eq!(outcome(40, 10, ""), ["10-60", "confederate Decisive"]);
    assert_eq!(outcome(0, 0, ""), ["0-20", "confederate Marginal"]);
    assert_eq!(outcome(0, 0, "U1@1612 U2@1613"), ["10-10", "Draw"]);
}

#[test]
fn an12_each_level_starts_at_its_lead() {
    for (union_losses, confederate_losses, result) in [
        (0, 11, "Draw"),
        (0, 10, "confederate Marginal"),
        (4, 0, "confederate Marginal"),
        (5, 0, "confederate Substantive"),
        (24, 0, "confederate Substantive"),
        (25, 0, "confederate Decisive"),
        (0, 30, "union Marginal"),
    ] {
        assert_eq!(outcome(union_losses, confederate_losses, "")[1], result);
    }
}

#[test]
fn an12_a_game_stopped_early_is_scored_as_it_stands() {
    assert_eq!(antietam("").stop().result(), "confederate Marginal");
}

#[test]
fn every_union_gun_starts_with_a_target() {
    let t = antietam("");
    let guns = t.units_with("immobile");
    assert_eq!(guns.len(), 6);
    for gun in guns {
        let targets = t.enemy_hexes("union");
        assert!(
            targets.iter().any(|hex| t.odds(&format!("{gun} v {hex}")).contains(" to ")),
            "{gun}"
        );
    }
}

#[test]
fn the_cheapest_routes_across_the_empty_map() {
    for (from, to, cost) in [
        ("1501", "1513", "12"),
        ("2803", "1513", "17"),
        ("0822", "1513", "15"),
        ("2015", "1613", "4"),
        ("2407", "1508", "10"),
    ] {
        let t = antietam(position(&format!("U1@{from}")).with("params: {movement_points: 99}"));
        assert_eq!(t.cost("U1", to), cost, "{from} to {to}");
    }
}
