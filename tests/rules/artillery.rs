//! Artillery: BG-47 to BG-56.

use crate::table::table;

const CLEAR_SHOT: &str = "4 to 2: 2-1";

/// The odds of a gun's shot at a hex, or the rule against it.
fn shot(from: &str, at: &str, map: &str) -> String {
    table(format!("Ua4@{from} C2@{at} {map}")).odds(&format!("Ua4 v {at}"))
}

#[test]
fn w31_range_and_sight() {
    assert_eq!(shot("0301", "0305", ""), "BG-47");
    for (map, near, far) in [
        ("", CLEAR_SHOT, CLEAR_SHOT),
        ("forest:0302", "BG-55", "BG-55"),
        ("town:0302", "BG-55", "BG-55"),
        ("rough-forest:0302", "BG-55", "BG-55"),
        ("rough:0302", CLEAR_SHOT, CLEAR_SHOT),
        ("river:0302", CLEAR_SHOT, CLEAR_SHOT),
        ("forest:0301,0303", CLEAR_SHOT, "BG-55"),
        ("U1@0302", "BG-27", CLEAR_SHOT),
    ] {
        assert_eq!([shot("0301", "0303", map), shot("0301", "0304", map)], [near, far], "{map}");
    }
    // The friend hides nothing, but it touches 0303, so the gun must fire in its support.
    assert_eq!(table("Ua4@0301 C2@0303 U1@0302").odds("Ua4 U1 v 0303"), "5 to 2: 2-1");
    assert_eq!(shot("0301", "0303", "U1@0302 creek:0302/0303"), CLEAR_SHOT);
}

#[test]
fn w32_a_line_along_a_hexside_needs_both_hexes_to_block_it() {
    assert_eq!(shot("0303", "0503", "forest:0402"), CLEAR_SHOT);
    assert_eq!(shot("0303", "0503", "forest:0403"), CLEAR_SHOT);
    assert_eq!(shot("0303", "0503", "forest:0402 town:0403"), "BG-56");
}

#[test]
fn w33_two_hexes_lie_between_at_range_three() {
    assert_eq!(shot("0303", "0505", "forest:0403"), "BG-55");
    assert_eq!(shot("0303", "0505", "forest:0404"), "BG-55");
    assert_eq!(shot("0303", "0505", "forest:0304,0504"), CLEAR_SHOT);
}

#[test]
fn w34_a_gun_in_contact_cannot_bombard() {
    let mut a = table("Ua4@0303 C2@0304 C1@0301");
    assert_eq!(a.battles(), ["Ua4 v 0304"]);
    assert_eq!(a.odds("Ua4 v 0304"), "4 to 2: 2-1");
    a.refuses("Ua4 v 0301", "BG-48");
    a.refuses("end", "BG-26");

    let mut b = table("Ua4@0303 C2@0304 C1@0301 creek:0303/0304");
    assert_eq!(b.play("end").battles(), ["Ua4 v 0301", "Ua4 v 0304"]);
    assert_eq!(b.odds("Ua4 v 0304"), "4 to 2: 2-1");
    assert_eq!(b.odds("Ua4 v 0301"), "4 to 1: 4-1");
    assert_eq!(b.play("end").asked(), "1 confederate move");
}

#[test]
fn w35_an_exchange_by_bombardment_costs_nothing() {
    let mut t = table("Ua4@0301 C1@0303 dice:5");
    assert_eq!(t.odds("Ua4 v 0303"), "4 to 1: 4-1");
    t.play("end").play("Ua4 v 0303");
    assert_eq!(t.at("C1 Ua4"), "eliminated 0301");
    assert_eq!(t.asked(), "2 union move");
}

#[test]
fn w36_a_supporting_gun_needs_a_shot_at_only_one_hex() {
    let t = table("U4@0303 C2@0302 C2b@0304 Ua4@0307");
    assert_eq!(t.odds("U4 Ua4 v 0302 0304"), "8 to 4: 2-1");
    let t = table("U4@0303 C2@0302 C2b@0304 Ua4@0308");
    assert_eq!(t.odds("U4 Ua4 v 0302 0304"), "BG-47");
}

#[test]
fn bg47_a_gun_may_move_and_then_fire() {
    let mut t = table("Ua6@0301 C1@0307 dice:1");
    assert_eq!(t.play("Ua6 0302 0303 0304").play("Ua6 v 0307").at("C1"), "eliminated");
}

#[test]
fn bg48_a_gun_in_contact_suffers_the_result() {
    assert_eq!(table("Ua1@0303 C5@0304 dice:4").play("Ua1 v 0304").at("Ua1"), "eliminated");
}

#[test]
fn bg48_a_gun_in_contact_must_touch_every_hex_as_infantry_must() {
    let t = table("Ua4@0303 U4@0503 C2@0403 C3@0603");
    assert_eq!(t.odds("Ua4 U4 v 0403 0603"), "BG-21");
}

#[test]
fn bg50_a_gun_with_no_shot_is_told_what_hides_the_nearest_hex() {
    let mut t = table("U4@0303 C2@0302 C1@0304 Ua4@0306 forest:0305");
    assert!(t.play("end").refuses("U4 Ua4 v 0302 0304", "BG-55").contains("forest in 0305"));
}

#[test]
fn bg49_guns_alone_fire_at_one_hex_and_a_stack_fires_once() {
    let mut t = table("Ua1@0301 Ua2@0301 Ua3@0306 C9@0303 C8@0304 dice:6");
    t.play("end").refuses("Ua1 Ua3 v 0303 0304", "BG-49");
    assert_eq!(t.odds("Ua1 Ua2 Ua3 v 0303"), "6 to 9: 1-2");
    t.play("Ua1 v 0303").refuses("Ua2 v 0304", "BG-49");
    assert_eq!(t.battles(), ["Ua3 v 0304"]);
}

#[test]
fn bg53_a_gun_may_fall_back_after_a_repulse() {
    let fire = || {
        let position = "Ua2@0302 C4@0304 U1@0301 U2@0301 river:0201,0202 dice:3";
        let mut t = table(crate::position::position(position).with(crate::night::EFFECTIVENESS));
        t.play("end").play("Ua2 v 0304");
        t
    };
    // 0301 is full, and 0303 is in an enemy zone.
    assert_eq!(fire().choices(), ["Ua2 0401", "Ua2 0402", "stay"]);
    assert_eq!(fire().play("stay").at("Ua2"), "0302");
    let mut t = fire();
    assert_eq!(t.play("Ua2 0402").at("Ua2"), "0402");
    assert!(!t.is("Ua2", "ineffective"));
    assert_eq!(t.asked(), "1 confederate move");
}

#[test]
fn bg54_a_gun_defends_only_its_own_hex() {
    assert_eq!(table("U6@0303 Ca3@0304 Ca9@0306").odds("U6 v 0304"), "6 to 3: 2-1");
}

#[test]
fn bg56_a_hex_off_the_map_does_not_block() {
    assert_eq!(shot("0101", "0301", "forest:0201"), CLEAR_SHOT);
}
