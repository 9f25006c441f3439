//! OR-17 to OR-31: movement by water, and who controls the waterways.

use crate::table::Table;
use crate::trial::{departures, scripted, trial};

const JAMES_FORTS: &str = "C1@S4815 C2@S4617";

/// For each landing, `legal` or the rule against a voyage there by `U5`, from Fort Monroe.
fn landings(turn: u32, words: &str, hexes: &str) -> String {
    let mut t = departures(turn, &format!("U5@fort-monroe {words}"));
    verdicts(t.run("sail U5"), hexes)
}

/// The same for a depot, with Union infantry in each of them.
fn depot_sites(turn: u32, words: &str, hexes: &str) -> String {
    let units = (1..).zip(hexes.split(' ')).map(|(n, hex)| format!("U{n}@{hex} "));
    verdicts(
        &trial("depot", turn, &format!("{} Uz@N5119 {words}", String::from_iter(units))),
        hexes,
    )
}

fn verdicts(t: &Table, hexes: &str) -> String {
    Vec::from_iter(hexes.split(' ').map(|hex| t.verdict(&format!("pick {hex}")))).join(" ")
}

#[test]
fn or_17_or_18_or_19_the_distances_by_water() {
    let mut t = departures(10, "");
    for (from, to, hexes) in [
        ("'fort-monroe'", "S5821", 8 + 1),
        ("'fort-monroe'", "N0627", 8 + 64),
        ("'fort-monroe'", "S5810", 15 + 1),
        ("'fort-monroe'", "S5604", 15 + 2),
        ("'fort-monroe'", "N5632", 15 + 4),
        ("'fort-monroe'", "N5524", 20 + 3),
        ("'fort-monroe'", "N3506", 20 + 27),
        ("g:hex('N2726')", "N3927", 39 - 28),
        ("g:hex('N3927')", "N2726", 39 - 28),
        ("g:hex('S5310')", "S5408", 1),
        ("g:hex('N2726')", "S1906", 15 + 39 + 8 + 43),
    ] {
        let lua = format!("print((rules.sailing_distance({from}, g:hex('{to}'))))");
        assert_eq!(t.prints(&lua), hexes.to_string(), "{from} to {to}");
    }
}

#[test]
fn or_20_a_voyage_takes_a_turn_for_each_40_hexes_or_part() {
    let mut t = departures(10, "U1@S5604 U2@S5610 U3@N2726 U4@N2726");
    assert!(t.run("sail U1").prompt().contains("stand-in"));
    t.run("pick N5524").send("sail U2", "N5524").send("sail U3", "N5119");
    t.send("sail U4", "fort-monroe");
    t.has("U1 U2 U3 U4", "N5524 on 11, N5524 on 12, N5119 on 13, fort-monroe on 12"); // 40, 41, 81, 54
}

#[test]
fn or_20_at_most_42_union_and_10_confederate_manpower_are_at_sea() {
    let mut t = departures(10, "U21@fort-monroe U20@fort-monroe U2@fort-monroe U1@fort-monroe");
    t.send("sail U21", "N2726").send("sail U20", "N5119").run("sail U2 !OR-20");
    t.send("sail U1", "N5119").on_turn(11, &[]).send("sail U2", "N5119");
    let mut t = departures(10, "C9@N0627 C2@N0627 C1@N0627 Cv@norfolk");
    t.send("sail C9", "S4511").run("sail C2 !OR-20").send("sail C1", "S4511");
    t.has("C9 C1", "S4511 on 12, S4511 on 12");
}

#[test]
fn or_20_or_22_the_confederates_keep_to_one_waterway_and_off_the_other_four() {
    let words = "C5@N0627 C1@S5604 C2@N5632 C3@N5524 C4@N5119 C6@S5310 C7@S5408 Cv@norfolk";
    let mut t = departures(10, words);
    t.run("sail C1 !OR-22; sail C2 !OR-22; sail C3 !OR-22; sail C4 !OR-22");
    t.run("sail C5; pick N2726 !OR-20; fort-monroe !OR-20");
    let closed = format!("Cv@norfolk {JAMES_FORTS} C3@S5310 C4@S5408");
    assert_eq!(landings(10, &closed, "S5604 N5632 N5524 N3506"), "legal legal legal legal");
}

#[test]
fn or_21_each_end_is_a_landing_with_no_enemy_and_nobody_embarks_in_an_enemy_zone() {
    let mut t = departures(10, "U5@S5815 U6@N5119 C5@N5019 U7@rappahannock U8@S5810 C6@N3506");
    t.run("sail U5 !OR-21; sail U6 !OR-21; sail U7 !OR-21");
    t.run("sail U8; pick N3506 !OR-21; pick S5815 !OR-21; pick N5119");
}

#[test]
fn or_21_from_a_closed_landing_units_sail_back_or_else_to_fort_monroe_or_richmond() {
    let seize = |moves: &str| format!("rules:on('turn_end', function(g) {moves} end)");
    let (words, far) = ("U5@N5119 Ul@N5119 C1@N2001 C2@N2001", "g:move('C1', 'N2726')");
    let mut t = scripted("off_map_movement", 10, words, &seize(far));
    t.send("sail U5", "N2726").play("go").on_turn(13, &[]).has("U5 Ul", "N5119 on 16, N5119 on 16");
    t.on_turn(16, &[]).shows("U5", "5@N5119 F2").has("Ul", "N5119");

    let both = seize(&format!("{far} g:move('C2', 'N5119')"));
    let mut t = scripted("off_map_movement", 10, words, &both);
    t.send("sail U5", "N2726").play("go").on_turn(16, &[]).has("U5 Ul", "fort-monroe, fort-monroe");

    let sunk = seize("if g.turn == 10 then g:eliminate('Cv') end");
    let mut t = scripted("off_map_movement", 10, "C5@S4511 Cv@norfolk", &sunk);
    t.send("sail C5", "S4012").on_turn(12, &[]).shows("C5", "5@N0627 F2");
}

#[test]
fn or_27_or_28_infantry_or_artillery_in_either_fort_leaves_only_the_mouth_of_the_york() {
    let hexes = "S5810 S5808 S5710 S5610 N3927 N2717";
    for fort in ["C5@S5310", "Ca5@S5310", "Ca5@S5408"] {
        assert_eq!(landings(10, fort, hexes), "legal legal legal OR-27 OR-27 OR-27");
        assert_eq!(depot_sites(7, fort, hexes), "legal legal legal legal OR-28 OR-28");
    }
    departures(10, "U5@N2726 C5@S5310").run("sail U5 !OR-27");
}

#[test]
fn or_29_the_confederates_sail_the_york_only_while_they_hold_both_forts() {
    departures(10, "C5@N2726 C1@S5310 Ca1@S5408").send("sail C5", "S5310").has("C5", "S5310 on 11");
    departures(10, "C5@N2726 C1@S5310 Cc1@S5408").run("sail C5 !OR-29");
}

#[test]
fn or_24_without_her_the_confederates_cannot_sail_the_james() {
    departures(10, "C5@N0627 Cv> gone:Cv").run("sail C5 !OR-24");
}

#[test]
fn or_31_that_battery_is_in_place_from_turn_36_until_union_infantry_enters() {
    assert_eq!(landings(35, "", "N0627"), "legal");
    let mut t = departures(35, "U5@N0634 Uc5@N0634");
    assert_eq!(t.on_turn(36, &[]).says("in place (stand-in)").marked("battery"), "N0734");
    t.until("action").run("march Uc5 [3,3]; Uc5 N0734");
    assert_eq!(t.marked("battery"), "N0734");
    t.until("action").run("march U5 [6]; U5 N0734; U5 N0634");
    assert_eq!(t.on_turn(37, &[]).marked("battery"), "");
    assert_eq!(t.run("sail Uz").verdict("pick N0627"), "legal");
    assert_eq!(departures(40, "U5@N0734").marked("battery"), "");
}

#[test]
fn or_31_a_battery_that_union_infantry_has_passed_through_is_gone_for_good() {
    let mut t = trial("action_cycle", 2, "U5@S5410 C5@S5009 battery:S5310,S5408");
    assert_eq!(t.run("march U5 [6]; U5 S5310 S5410").marked("battery"), "S5408");
    let reoccupied = "g:move('C5', 'S5310') print(rules.has_battery(g, g:hex('S5310')))";
    assert_eq!(t.prints(reoccupied), "false");
}
