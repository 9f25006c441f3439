//! Night and Attack Effectiveness: BG-57 to BG-61.

use crate::position::position;
use crate::table::table;

pub const EFFECTIVENESS: &str = "params: {attack_effectiveness: true}";
const NIGHT: &str = "params: {night_turns: [1]}";

#[test]
fn w37_nobody_enters_or_leaves_an_enemy_zone_at_night() {
    let mut t = table(position("U4@0301 C3@0304").with(NIGHT));
    t.refuses("U4 0302 0303", "BG-57");
    assert_eq!(t.play("U4 0302").at("U4"), "0302");

    let mut t = table(position("U4@0303 C3@0304 U1@0808").with(NIGHT));
    t.refuses("U4 0302", "BG-18");
    assert_eq!(t.odds("U4 v 0304"), "BG-57");
    assert_eq!(t.play("end").asked(), "2 union move");
    assert_eq!(t.play("end").asked(), "2 union attack");
}

#[test]
fn bg57_night_stops_guns_and_reinforcements_too() {
    let mut t = table(position("Ua4@0305 C3@0302 U1>1:0301").with(NIGHT));
    t.refuses("U1 0301", "BG-57");
    assert_eq!(t.turn_title(), "Night");
    assert_eq!(t.play("end").asked(), "1 confederate move");
}

#[test]
fn w38_a_repulsed_attacker_becomes_ineffective() {
    let mut t = table(position("U2@0303 Ua2@0306 C4@0304 dice:4").with(EFFECTIVENESS));
    assert_eq!(t.odds("U2 Ua2 v 0304"), "4 to 4: 1-1");
    t.play("end").play("U2 Ua2 v 0304").play("U2 0302").skip_to("2 union move");
    assert!(t.is("U2", "ineffective") && !t.is("Ua2", "ineffective"));
    t.refuses("U2 0303", "BG-59");
    t.play("U2 0301");
}

#[test]
fn bg58_nobody_else_becomes_ineffective() {
    let mut off = table("U2@0303 C4@0304 dice:3");
    assert!(!off.play("U2 v 0304").play("U2 0302").is("U2", "ineffective"));

    let mut defender = table(position("U2@0303 C4@0304 dice:1").with(EFFECTIVENESS));
    assert!(!defender.play("U2 v 0304").play("C4 0305").is("C4", "ineffective"));

    let crowd = "C4@0302 U2@0303 U3@0304 U4@0304 river:0203,0403 dice:3";
    let mut t = table(position(crowd).with(EFFECTIVENESS));
    t.play("end").play("U2 v 0302").play("U3 0305");
    assert!(t.is("U2", "ineffective") && !t.is("U3", "ineffective"));
}

#[test]
fn bg59_an_ineffective_unit_stays_out_of_its_stacks_attack() {
    let mut t = table(position("U4@0303+ineffective U1@0303 C5@0304 dice:4").with(EFFECTIVENESS));
    t.refuses("U4 U1 v 0304", "BG-59");
    assert_eq!(t.battles(), ["U1 v 0304"]);
    t.play("U1 v 0304");
    assert_eq!(t.at("U1 U4"), "eliminated 0303");
    assert_eq!(t.asked(), "1 union retreat");
}

#[test]
fn bg59_an_ineffective_unit_defends_in_full_but_does_not_bombard_or_advance() {
    assert_eq!(table("Ua4@0301+ineffective C1@0303").odds("Ua4 v 0303"), "BG-59");
    let mut t = table(position("U1@0303 C5@0304+ineffective dice:4").with(EFFECTIVENESS));
    assert_eq!(t.cost("U1", "0302"), "BG-18");
    assert_eq!(t.odds("U1 v 0304"), "1 to 5: 1-5");
    assert_eq!(t.play("U1 v 0304").asked(), "1 confederate move");
}

#[test]
fn w39_an_ineffective_unit_must_break_contact() {
    let mut a = table(position("U4@0303+ineffective C2@0304").with(EFFECTIVENESS));
    assert_eq!(a.odds("U4 v 0304"), "BG-59");
    assert_eq!(a.choices(), ["U4 0202", "U4 0302", "U4 0402"]);
    assert_eq!(a.play("U4 0302").asked(), "1 confederate move");

    let mut b = table(position("U4@0303+ineffective C2@0304 Ua6@0306 dice:1").with(EFFECTIVENESS));
    assert_eq!(b.odds("Ua6 v 0304"), "6 to 2: 3-1");
    b.play("end").play("Ua6 v 0304");
    assert_eq!(b.at("U4 C2"), "0303 eliminated");
    assert_eq!(b.asked(), "2 union move");
}

#[test]
fn bg60_an_ineffective_unit_that_cannot_get_away_is_lost_and_bg66_scored() {
    let t = table(position("U4@0101+ineffective C2@0102").with(EFFECTIVENESS));
    assert_eq!((t.at("U4").as_str(), t.score().as_str()), ("eliminated", "0-4"));
}

#[test]
fn bg61_only_the_end_of_a_night_restores_effectiveness() {
    let params = "params: {attack_effectiveness: true, night_turns: [2]}";
    let mut t = table(position("U4@0101+ineffective C2@0808+ineffective").with(params));
    assert!(t.skip_to("2 confederate move").is("U4", "ineffective"));
    t.skip_to("3 union move");
    assert!(!t.is("U4", "ineffective") && !t.is("C2", "ineffective"));
}
