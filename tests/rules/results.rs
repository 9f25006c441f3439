//! Exchanges and advances: BG-36, BG-37 and BG-44 to BG-46.

use crate::table::table;

#[test]
fn w21_an_exchange_costs_the_printed_strength() {
    let mut t = table("U3@0303 U4@0403 U5@0203 U6@0305 U6b@0305 C3@0304 rough:0304 dice:5");
    assert_eq!(t.odds("U3 U4 U5 U6 U6b v 0304"), "24 to 6: 4-1");
    t.play("U3 U4 U5 U6 U6b v 0304");
    assert_eq!(t.choices(), ["lose U3", "lose U4", "lose U5", "lose U6", "lose U6b"]);
    t.refuses("lose U3 U4", "BG-37");
    t.play("lose U3");
    assert_eq!(t.at("U3 C3 U4"), "eliminated eliminated 0403");
    assert_eq!(t.score(), "3-3");
    assert_eq!(t.choices(), ["U4 0304", "U5 0304", "U6 0304", "U6b 0304", "stay"]);
}

#[test]
fn w22_guns_that_bombard_pay_nothing_in_an_exchange() {
    let mut t = table("U2@0303 Ua5@0306 Ua5b@0306 C4@0304 dice:6");
    assert_eq!(t.odds("U2 Ua5 Ua5b v 0304"), "12 to 4: 3-1");
    t.play("end").play("U2 Ua5 Ua5b v 0304");
    assert_eq!(t.at("C4 U2 Ua5 Ua5b"), "eliminated eliminated 0306 0306");
    assert_eq!(t.asked(), "2 union move");
    assert_eq!(t.score(), "4-2");
}

#[test]
fn bg37_an_exchange_need_not_be_the_cheapest_but_has_no_unit_to_spare() {
    let mut t = table("U1@0303 U2@0303 U9@0305 C3@0304 dice:6");
    t.play("U1 U2 U9 v 0304").refuses("lose U2", "BG-37");
    assert_eq!(t.choices(), ["lose U1 U2", "lose U9"]);
}

#[test]
fn bg37_an_exchange_with_one_answer_is_not_asked() {
    let mut t = table("U1@0303 U8@0303 C3@0304 dice:6");
    t.play("U1 U8 v 0304");
    assert_eq!(t.at("U1 U8"), "0303 eliminated");
    assert_eq!(t.choices(), ["U1 0304", "stay"]);
}

#[test]
fn w28_one_unit_advances_however_many_hexes_are_emptied() {
    let mut t = table("U6@0303 U6b@0303 C1@0304 C1b@0403 dice:1");
    assert_eq!(t.odds("U6 U6b v 0304 0403"), "12 to 2: 6-1");
    t.play("U6 U6b v 0304 0403");
    assert_eq!(t.choices(), ["U6 0304", "U6 0403", "U6b 0304", "U6b 0403", "stay"]);
    t.play("U6 0403");
    assert_eq!(t.at("U6 U6b"), "0403 0303");
    assert_eq!(t.asked(), "2 union move");
}

#[test]
fn w29_the_defender_may_advance_after_a_repulse() {
    let mut t = table("U2@0303 C4@0304 dice:3");
    assert_eq!(t.odds("U2 v 0304"), "2 to 4: 1-2");
    t.play("U2 v 0304");
    assert_eq!(t.choices(), ["U2 0202", "U2 0302", "U2 0402"]);
    t.play("U2 0302");
    assert_eq!(t.asked(), "1 confederate advance");
    assert_eq!(t.choices(), ["C4 0303", "stay"]);
    assert_eq!(t.play("C4 0303").at("C4"), "0303");
}

#[test]
fn w30_an_advance_makes_no_new_duty_to_attack() {
    let mut t = table("U6@0302 C1@0303 C5@0304 dice:1");
    t.play("U6 v 0303").play("U6 0303");
    assert_eq!(t.asked(), "1 confederate attack");
    assert_eq!(t.cost("C5", "0305"), "BG-18");
    t.refuses("end", "BG-26");
}

#[test]
fn bg46_a_unit_that_has_advanced_is_not_attacked_again() {
    let mut t = table("U1@0303 C5@0304 Ua30@0301 C1@0501 dice:4");
    t.play("end").play("U1 v 0304").play("C5 0303");
    t.refuses("Ua30 v 0303", "BG-22");
}

#[test]
fn bg46_the_zone_of_a_unit_that_advances_silences_a_gun_at_once() {
    let mut t = table("U1@0303 C5@0304 Ua4@0302 C1@0502 dice:4");
    t.play("end");
    assert_eq!(t.odds("Ua4 v 0502"), "4 to 1: 4-1");
    t.play("U1 v 0304").play("C5 0303");
    assert_eq!(t.asked(), "1 confederate move");
}
