//! Retreat and displacement: BG-38 to BG-43.

use crate::table::table;

#[test]
fn w23_a_retreat_goes_to_any_safe_hex_whatever_it_costs() {
    for map in ["", "rough-forest:0203,0304,0403"] {
        let mut t = table(format!("U4@0302 C2@0303 dice:1 {map}"));
        assert_eq!(t.play("U4 v 0303").choices(), ["C2 0203", "C2 0304", "C2 0403"]);
    }
}

#[test]
fn w24_a_unit_with_no_safe_hex_is_eliminated() {
    let fight = |map| {
        let mut t = table(format!("U2@0302 U2b@0304 C2@0303 dice:1 {map}"));
        t.skip_to("1 union attack").play("U2 U2b v 0303");
        t
    };
    assert_eq!(fight("").at("C2"), "eliminated");
    assert_eq!(fight("").choices(), ["U2 0303", "U2b 0303", "stay"]);
    assert_eq!(fight("creek:0304/0403").at("C2"), "0403");
    assert_eq!(fight("creek:0304/0403,0303/0403").at("C2"), "eliminated");
}

#[test]
fn w25_a_friend_does_not_make_a_hex_safe() {
    let mut t = table("U4@0302 C2@0303 C1@0304 U1@0305 river:0203,0403 dice:1");
    assert_eq!(t.play("U4 v 0303").at("C2"), "eliminated");
}

#[test]
fn w26_a_retreat_into_a_full_hex_displaces_a_friend() {
    let fight = |rivers| {
        let mut t = table(format!("U4@0302 C2@0303 C3@0304 C4@0304 river:{rivers} dice:1"));
        t.play("U4 v 0303");
        t
    };
    let mut a = fight("0203,0403");
    assert_eq!(a.asked(), "1 confederate displace");
    assert_eq!(a.choices(), ["C3 0204", "C3 0305", "C3 0404", "C4 0204", "C4 0305", "C4 0404"]);
    assert_eq!(a.play("C4 0305").at("C2 C3 C4"), "0304 0304 0305");
    assert_eq!(fight("0203,0403,0204,0305,0404").at("C2 C3 C4"), "eliminated 0304 0304");
    assert_eq!(fight("0203").at("C2 C3 C4"), "0403 0304 0304");
}

#[test]
fn w27_a_unit_that_has_retreated_adds_nothing_but_shares_the_result() {
    let mut t = table("U4@0302 C2@0303 C1@0304 Ua3@0306 dice:1,1");
    t.play("end").play("U4 v 0303").play("C2 0304").play("stay");
    assert_eq!(t.odds("Ua3 v 0304"), "3 to 1: 3-1");
    t.play("Ua3 v 0304");
    assert_eq!(t.at("C2 C1"), "eliminated eliminated");
    assert_eq!(t.score(), "3-0");
}

#[test]
fn bg38_a_stack_retreats_in_its_owners_order_and_may_split() {
    let mut t = table("U4@0302 C1@0303 C2@0303 dice:1");
    t.play("U4 v 0303").play("C2 0203");
    assert_eq!(t.choices(), ["C1 0203", "C1 0304", "C1 0403"]);
    assert_eq!(t.play("C1 0403").at("C1 C2"), "0403 0203");
}

#[test]
fn bg39_no_unit_retreats_off_the_map_or_on_to_a_ferry() {
    let mut t = table("U4@0102 C2@0101 dice:1");
    assert_eq!(t.play("U4 v 0101").at("C2"), "eliminated");
    let mut t = table("U4@0302 C2@0303 ferry:0304 dice:1");
    assert_eq!(t.play("U4 v 0303").choices(), ["C2 0203", "C2 0403"]);
}

/// Column 3 is a lane between rivers, with two full hexes behind the defender.
const LANE: &str = "U4@0302 C2@0303 C3@0304 C4@0304 C5@0305 C6@0305 dice:1
    river:0203,0403,0204,0404,0205,0405";

#[test]
fn bg40_a_displaced_unit_may_displace_another() {
    let mut t = table(LANE);
    assert_eq!(t.play("U4 v 0303").choices(), ["C3 0305", "C4 0305"]);
    assert_eq!(t.play("C3 0305").choices(), ["C5 0306", "C6 0306"]);
    assert_eq!(t.play("C6 0306").at("C2 C4 C3 C5 C6"), "0304 0304 0305 0305 0306");
}

#[test]
fn bg41_a_chain_with_no_room_at_its_end_moves_nobody() {
    let mut t = table(format!("{LANE} river:0306"));
    assert_eq!(t.play("U4 v 0303").at("C2 C3 C4 C5 C6"), "eliminated 0304 0304 0305 0305");
}

#[test]
fn bg40_a_chain_may_not_end_where_it_began() {
    // The bombarded hex is in no enemy zone, and will have room.
    let rivers = "river:0202,0302,0402,0203,0403,0204,0305,0404";
    let mut t = table(format!("Ua4@0301 C2@0303 C3@0304 C4@0304 {rivers} dice:1"));
    assert_eq!(t.play("end").play("Ua4 v 0303").at("C2 C3 C4"), "eliminated 0304 0304");
}

#[test]
fn bg42_a_displaced_unit_may_be_attacked_but_not_one_that_retreated_alone() {
    let mut t = table("U4@0302 C2@0303 C3@0304 C4@0304 river:0203,0403 Ua8@0307 dice:1");
    t.play("end").play("U4 v 0303").play("C4 0305").play("stay");
    assert_eq!(t.odds("Ua8 v 0305"), "8 to 4: 2-1");

    let mut t = table("U4@0302 C2@0303 Ua8@0307 C1@0507 dice:1");
    t.play("end").play("U4 v 0303").play("C2 0304").play("stay");
    t.refuses("Ua8 v 0304", "BG-22");
}

#[test]
fn bg43_a_displaced_gun_cannot_fire_in_that_phase() {
    let mut t = table("C4@0302 U2@0303 Ua3@0304 Ua4@0304 river:0203,0403 C1@0307 dice:3");
    t.play("end").play("U2 v 0302").play("Ua3 0305").play("stay");
    t.refuses("Ua3 v 0307", "BG-43");
    assert_eq!(t.odds("Ua4 v 0307"), "4 to 1: 4-1");
    t.skip_to("2 union attack");
    assert_eq!(t.odds("Ua3 v 0307"), "3 to 1: 3-1");
}

#[test]
fn a_refused_retreat_names_the_hex_and_the_cause() {
    let mut t = table("U9@0303 C3@0304 C1@0808 dice:2");
    assert_eq!(t.play("U9 v 0304").asked(), "1 confederate retreat");
    assert!(t.refuses("C3 0203", "BG-39").contains("0203, in an enemy zone"));
    assert!(t.refuses("C1 0807", "BG-38").contains("0807: only C3 may give ground"));
}
