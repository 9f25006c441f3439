//! GC-21 to GC-24: the action cycle. GC-95: the log, and illegal orders.

use crate::day::day;
use crate::table::table;

#[test]
fn gc_21_the_higher_die_has_the_initiative_and_the_confederates_win_ties() {
    for (dice, side) in
        [("2,1", "union"), ("6,5", "union"), ("1,1", "confederate"), ("5,6", "confederate")]
    {
        assert_eq!(day(format!("dice:{dice}")).asked(), format!("1 {side} action"), "{dice}");
    }
}

#[test]
fn gc_23_a_side_that_passed_may_act_later() {
    let mut t = day("U1@0505 C1@0101 dice:6,1");
    t.run("pass; entrench C1 [6,1]; entrench U1").shows("U1", "1@0505 F1 abatis");
    assert_eq!(t.seen().turn(), 1);
}

#[test]
fn gc_23_a_side_with_no_legal_action_must_pass() {
    let mut t = table("U1@0505+fatigue=4 C1@0101 dice:6,1");
    assert_eq!(t.asked(), "1 confederate action");
    assert_eq!(t.run("pass").seen().turn(), 2);
}

#[test]
fn gc_24_there_are_four_actions() {
    let mut t = table("U1@0504 Ul@0504 C1@0505 dice:6,1");
    assert_eq!(t.choices(), ["activate Ul", "assault Ul", "entrench U1", "march U1", "pass"]);
    t.refuses("march C1", "GC-24");
}

#[test]
fn gc_24_a_unit_may_act_again_until_it_reaches_fatigue_4() {
    let mut t = day("U5@0505");
    for fatigue in 1..=4 {
        t.run("march U5 [1,1]; end").shows("U5", &format!("5@0505 F{fatigue}"));
    }
    t.run("march U5 !GC-6");
}

#[test]
fn gc_95_a_roll_is_logged_with_its_dice_and_each_modifier_by_name() {
    let mut t = day("U8@0504+tactical=4 C4@0505 hill:0505 creek:0504/0505");
    t.run("march U8 [6]; U8 v 0505 as hasty [5,2]");
    let roll = t.rolls("attacker").remove(0);
    let named = |word: &str| roll.modifiers.iter().find(|m| m.0.contains(word)).map(|m| m.1);
    let expected = [-1, 1, 3, -1, -1].map(Some);
    assert_eq!(["Hasty", "Ratio", "Tactical", "creek", "Hill"].map(named), expected);
    assert_eq!((&roll.faces[..], roll.total), (&[5][..], 6));
    assert_eq!(t.rolls("defender")[0].faces, [2]);
    t.was_read(4, ("DR", 1), ("fa", 0));
}

#[test]
fn gc_95_illegal_orders_leave_the_game_and_its_dice_as_they_were() {
    let start = "U5@0503+fatigue=2 U4@0101+fatigue=4 C5@0505 road:0503-0504 dice:6,1,3";
    let (mut plain, mut fumbled) = (day(start), day(start));
    plain.run("march U5; U5 0504; U5 v 0505");
    fumbled.run("march U4 !GC-6; march U5; U5 v 0505 !GC-48; U5 0504 0604 !GC-41; U5 0504");
    fumbled.run("force_march !GC-34; U5 v 0505 as prepared !GC-49; U5 v 0505");
    assert_eq!(plain.rolls("defender").len(), 1);
    assert_eq!((fumbled.log(), fumbled.view()), (plain.log(), plain.view()));
}
