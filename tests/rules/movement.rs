//! The grid, movement and zones of control: BG-1 to BG-19.

use crate::position::position;
use crate::table::table;

#[test]
fn w01_even_columns_sit_half_a_hex_lower() {
    let one_step = |unit| table(position(unit).with("params: {movement_points: 1}")).reach("U4");
    assert_eq!(one_step("U4@0303"), "0202 0203 0302 0304 0402 0403");
    assert_eq!(one_step("U4@0404"), "0304 0305 0403 0405 0504 0505");
    let far = table(position("U4@0101").with("params: {movement_points: 20}"));
    assert_eq!(far.cost("U4", "0808"), "11");
}

#[test]
fn w02_a_unit_pays_for_each_hex_in_full() {
    let mut a = table("U4@0301 forest:0302,0303");
    a.refuses("U4 0302 0303 0304", "BG-7");
    assert_eq!(a.price("U4 0302 0303"), 6);
    a.play("U4 0302 0303");
    assert_eq!(a.at("U4"), "0303");

    let mut b = table("U4@0301 forest:0306");
    b.refuses("U4 0302 0303 0304 0305 0306", "BG-7");
    assert_eq!(b.price("U4 0302 0303 0304 0305 0306"), 7);
}

#[test]
fn w03_a_road_or_trail_helps_only_along_it() {
    let map = "forest:0303 road:0302-0303-0304,0402-0502 trail:0203-0303";
    for (from, cost) in [("0302", 1), ("0402", 3), ("0203", 2)] {
        assert_eq!(table(format!("{map} U4@{from}")).price("U4 0303"), cost, "from {from}");
    }
}

#[test]
fn w04_creeks_bridges_and_fords() {
    table("U4@0303 creek:0303/0304").refuses("U4 0304", "BG-8");
    for (map, cost) in [
        ("bridge:0303/0304", 1),
        ("ford:0303/0304", 2),
        ("ford:0303/0304 forest:0304", 4),
        ("ford:0303/0304 forest:0304 road:0303-0304", 2),
        ("bridge:0303/0304 forest:0304", 3),
    ] {
        assert_eq!(table(format!("U4@0303 {map}")).price("U4 0304"), cost, "{map}");
    }
}

#[test]
fn w05_a_ferry_is_only_passed_through() {
    let map = "river:0104,0204,0404,0504,0604,0704,0804 ferry:0304 road:0303-0304-0305";
    let mut near = table(format!("{map} U4@0303"));
    assert_eq!(near.cost("U4", "0305"), "4");
    near.refuses("U4 0304", "BG-12");
    assert_eq!(table(format!("{map} U4@0301")).cost("U4", "0305"), "6");
}

#[test]
fn w06_a_full_hex_is_only_passed_through() {
    let mut t = table("U2@0302 U3@0302 U4@0301");
    t.refuses("U4 0302", "BG-13");
    assert_eq!(t.price("U4 0302 0303"), 2);
    t.play("U4 0302 0303");
}

#[test]
fn w07_a_friend_does_not_cancel_an_enemy_zone() {
    let mut t = table("C3@0404 U2@0304 U4@0302");
    t.refuses("U4 0303 0304 0204", "BG-17");
    t.play("U4 0303 0304");
    assert_eq!(t.at("U4"), "0304");
}

#[test]
fn w08_a_unit_in_an_enemy_zone_cannot_move() {
    let mut t = table("C3@0404 U4@0304 U1@0808");
    t.refuses("U4 0204", "BG-18");
    t.refuses("U4 0305", "BG-18");
    assert_eq!(t.reach("U4"), "");
}

#[test]
fn w09_a_plain_creek_breaks_contact() {
    let mut a = table("U4@0303 C3@0304 creek:0303/0304");
    assert_eq!(a.cost("U4", "0302"), "1");
    assert_eq!(a.odds("U4 v 0304"), "BG-19");
    a.play("end");
    assert_eq!(a.asked(), "1 confederate move");

    for crossing in ["bridge", "ford"] {
        let mut b = table(format!("U4@0303 C3@0304 {crossing}:0303/0304"));
        assert_eq!(b.cost("U4", "0302"), "BG-18");
        assert_eq!(b.asked(), "1 union attack");
        b.refuses("end", "BG-26");
    }
}

#[test]
fn each_terrain_costs_what_the_chart_says() {
    for (terrain, open, road, trail) in [
        ("clear", 1, 1, 1),
        ("forest", 3, 1, 2),
        ("rough", 3, 1, 2),
        ("rough-forest", 6, 1, 2),
        ("town", 1, 1, 1),
    ] {
        for (route, cost) in [("", open), ("road:0303-0304", road), ("trail:0303-0304", trail)] {
            let t = table(format!("Uc4@0303 {terrain}:0304 {route}"));
            assert_eq!(t.price("Uc4 0304"), cost, "{terrain} {route}");
        }
    }
}

#[test]
fn bg03_each_side_moves_and_then_fights() {
    let mut t = table("Ua1@0301 Ca1@0304");
    for step in ["union move", "union attack", "confederate move", "confederate attack"] {
        assert_eq!(t.asked(), format!("1 {step}"));
        t.play("end");
    }
    assert_eq!(t.asked(), "2 union move");
}

#[test]
fn bg06_a_unit_moves_once_in_each_of_its_phases() {
    let mut t = table("U4@0301 U1@0808");
    t.play("U4 0302").refuses("U4 0303", "BG-6");
    t.skip_to("2 union move").play("U4 0303");
    assert_eq!(t.at("U4"), "0303");
}

#[test]
fn bg08_enemies_and_rivers_are_closed_even_along_a_road() {
    let mut t = table("U4@0303 C1@0304 creek:0303/0304 river:0302 road:0302-0303-0304");
    t.refuses("U4 0302", "BG-8");
    t.refuses("U4 0304", "BG-8");
    assert_eq!(t.cost("U4", "0304"), "BG-8");
}

#[test]
fn bg15_a_zone_covers_forest_but_no_ferry() {
    table("U4@0302 C1@0403 forest:0303").refuses("U4 0303 0203", "BG-17");
    let mut t = table("U4@0302 C1@0403 ferry:0303");
    t.play("U4 0303 0203");
    assert_eq!(t.at("U4"), "0203");
}

#[test]
fn bg17_a_full_hex_in_an_enemy_zone_cannot_be_entered() {
    let mut t = table("C3@0404 U2@0304 U3@0304 U4@0303");
    t.refuses("U4 0304", "BG-13");
    t.refuses("U4 0304 0204", "BG-17");
}

#[test]
fn a_bad_set_up_is_warned_of() {
    for (units, warning) in [
        ("U1@0303 U2@0303 U3@0303", "3 units start in 0303, and the limit is 2"),
        ("U1@0303 C2@0303", "C2 starts in 0303 with an enemy, U1"),
        ("U1@0303 river:0303", "U1 starts in 0303, a river hex"),
        ("U1@0303 ferry:0303", "U1 starts in 0303, a ferry hex"),
        ("U1>2:0301 river:0301", "U1 cannot enter at 0301, a river hex"),
    ] {
        let warnings = crate::table::warnings(units);
        assert!(warnings.contains(warning), "{units}: {warnings}");
    }
    assert_eq!(crate::table::warnings("U1@0303 U2@0303 C1@0304"), "");
}
