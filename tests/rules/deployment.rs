//! Set-up zones, as `scripts/std` runs them under Blue & Gray.

use sandtable::internals::ai::{Level, Player};

use crate::position::position;
use crate::reinforcements::bare;
use crate::table::{table, warnings};

const ZONES: &str = "West=0101,0102,0103 East=0807,0808";

#[test]
fn each_side_in_order_sets_up_in_its_zone_before_the_first_turn() {
    let mut t = table(format!("{ZONES} C1~East U1~West U2~West U3>1:0301"));
    assert_eq!(t.asked(), "1 union deploy");
    assert_eq!(t.choices(), ["U1 0101", "U1 0102", "U1 0103", "U2", "auto"]);
    assert!(t.refuses("U1 0201", "set-up").contains("0201 is not in West"));
    assert!(t.refuses("U2 0101", "set-up").contains("U1 is being set up now"));
    t.play("pick U2").play("U2 0103").play("U1 0101");
    assert_eq!(t.asked(), "1 confederate deploy");
    assert_eq!(t.play("C1 0808").at("U1 U2 C1 U3"), "0101 0103 0808 waiting");
    assert_eq!(t.asked(), "1 union move");
    assert_eq!(t.cost("U1", "0201"), "1", "setting up is not a move");
    assert!(t.log().contains("U2 sets up at 0103 in West."));
}

#[test]
fn water_an_enemy_and_a_full_stack_each_shut_a_hex() {
    let zone = "Z=0101,0102,0103,0104,0105 river:0101 ferry:0102";
    let mut t = table(format!("{zone} C1@0103 U1@0104 U2~Z U3~Z"));
    assert_eq!(t.choices(), ["U2 0104", "U2 0105", "U3", "auto"]);
    assert!(t.refuses("U2 0101", "set-up").contains("0101, a river hex"));
    assert!(t.refuses("U2 0103", "set-up").contains("0103, which holds C1"));
    assert_eq!(t.play("U2 0104").choices(), ["U3 0105", "auto"]);
}

#[test]
fn a_full_zone_spills_into_the_nearest_open_hexes_and_check_warns() {
    let case = "Z=0101 river:0102 U1~Z U2~Z U3~Z C1@0808";
    assert!(warnings(case).contains("3 units set up in Z, which has room for 2 (BG-13)"));
    assert_eq!(warnings("Z=0101 U1~Z U2~Z C1@0808"), "");
    let mut t = table(case);
    assert_eq!(t.play("U1 0101").play("U2 0101").choices(), ["U3 0201", "auto"]);
    assert!(
        t.refuses("U3 0505", "set-up").contains("Z is full, and 0505 is not among the nearest")
    );
    assert!(t.play("U3 0201").log().contains("U3 sets up at 0201, since Z is full."));
}

#[test]
fn a_mod_can_keep_the_surplus_off_the_map() {
    let lua = r#"rules:wrap("overflow_hexes", function() return {} end)"#;
    let mut t = table(position("Z=0101 U1@0101 U2@0101 U3~Z C1@0808").script(lua));
    assert_eq!((t.asked(), t.at("U3")), ("1 union move".into(), "waiting".into()));
    assert!(t.log().contains("U3 stays off the map: there is no room in Z."));
    t.refuses("U3 0101", "BG-62");
}

#[test]
fn a_rule_set_with_only_may_arrive_has_its_limit_obeyed() {
    let mut case = bare("Z=0101,0102 U1~Z U2~Z");
    case.script += r#"rules:wrap("may_arrive", function(_, _, _, hex) return #hex.units == 0 end)"#;
    assert_eq!(table(case).play("U1 0102").choices(), ["U2 0101", "auto"]);
}

#[test]
fn setting_up_holds_an_objective_but_sets_off_no_entered_event() {
    let keys = "{objectives: [{place: West, points: 2}],
                 events: [{when: {entered: West}, then: [{set_flag: seen}]}]}";
    let mut t = table(position(&format!("{ZONES} U1~West C1@0808")).with(keys));
    assert_eq!(t.play("U1 0101").score(), "2-0");
    assert!(!t.flag("seen"));
    assert!(t.play("U1 0102").flag("seen"));
}

/// The zone runs down the first column, with the objective below it: each hex is a step nearer.
const COLUMN: &str = "Z=0101,0102,0103,0104,0105 U1~Z U2~Z C1~Far Far=0801";
const OBJECTIVE: &str = "objectives: [{at: ['0108'], points: 1}]";

#[test]
fn auto_sets_up_one_side_spread_out_and_near_the_objective() {
    let mut t = table(position(COLUMN).with(OBJECTIVE));
    assert_eq!(t.play("auto").at("U1 U2"), "0105 0104");
    assert_eq!(t.asked(), "1 confederate deploy");
}

#[test]
fn the_computer_follows_the_hint_and_its_orders_undo_and_save() {
    let mut t = table(position(COLUMN).with(OBJECTIVE));
    let mut player = Player::new(Level::Quick, 1, 0);
    for _ in 0..2 {
        let answer = player.choose(t.game()).unwrap();
        t.game().answer(answer).unwrap();
    }
    assert_eq!(t.at("U1 U2"), "0105 0104");
    t.game().undo().unwrap();
    assert_eq!((t.at("U1 U2"), t.asked()), ("0105 waiting".into(), "1 union deploy".into()));
    assert_eq!(t.saved_and_loaded().play("U2 0101").at("U1 U2"), "0105 0101");
}

#[test]
fn the_computer_follows_the_hint_under_rules_with_no_outlook() {
    for seed in 0..5 {
        let mut t = table(bare(COLUMN).with(OBJECTIVE));
        let mut player = Player::new(Level::Quick, seed, 0);
        for _ in 0..2 {
            let answer = player.choose(t.game()).unwrap();
            t.game().answer(answer).unwrap();
        }
        assert_eq!(t.at("U1 U2"), "0105 0104");
    }
}
