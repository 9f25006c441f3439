//! Gaines's Mill: PM-25 to PM-28.

use crate::day::NOTE_PHASES;
use crate::position::{Position, position};
use crate::table::{Table, shipped};

/// Union infantry in Hanover County, so that nothing scores unless a case adds it.
const QUIET: &str = "U1@N1020 C1@N0834";

fn gaines_mill(position: impl Into<Position>) -> Table {
    let mut table = shipped("gaines-mill", position);
    table.until("action");
    table
}

/// The Confederates' points, if nobody stirs again.
fn final_score(t: &mut Table) -> String {
    t.until("over").score().strip_prefix("0-").unwrap().into()
}

#[test]
fn pm_25_the_union_starts_with_191_manpower_and_the_confederates_with_149() {
    let view = shipped("gaines-mill", "").view();
    let manpower = |side: &str| -> u64 {
        let is_troops = |kind: &str| ["infantry", "cavalry", "artillery"].contains(&kind);
        let units = view.units.iter().filter(|unit| unit.side == side && unit.at.is_some());
        let troops = units.filter(|unit| is_troops(&unit.kind));
        troops.map(|unit| unit.fields["manpower"].as_u64().unwrap()).sum()
    };
    assert_eq!(["union", "confederate"].map(manpower), [191, 149]);
}

#[test]
fn pm_25_pm_26_three_dry_days_with_no_random_events() {
    let mut t = gaines_mill(position(QUIET).script(NOTE_PHASES));
    for (index, title) in
        ["Thursday 26 June", "Friday 27 June", "Saturday 28 June"].iter().enumerate()
    {
        if index > 0 {
            t.next_day();
        }
        assert_eq!(
            (t.turn_title().as_str(), t.prints("print(rules.weather(g))").as_str()),
            (*title, "dry")
        );
    }
    assert_eq!(t.run("pass; pass").asked(), "over");
    assert_eq!(
        t.view().vars["phases"],
        "leader_transfer:union leader_transfer:confederate attachment:union \
         attachment:confederate action_cycle recovery "
    );
}

#[test]
fn pm_26_only_the_first_initiative_is_the_confederates_without_a_roll() {
    let mut t = gaines_mill("");
    assert_eq!((t.asked(), t.rolls("").len()), ("1 confederate action".into(), 0));
    assert_eq!(t.run("entrench branch [5,1]").asked(), "1 union action");
    t.run("activate porter; with mccall morell sykes !OR-41; with morell sykes");
}

#[test]
fn pm_26_the_confederates_bridge_more_easily_near_richmond() {
    let mut t = gaines_mill("C5@N0824 U1@N1020");
    t.until("river_work");
    let modifiers = "rules.building_modifiers(g, g:unit('C5'), g:hex('N0924'))";
    assert_eq!(t.prints(&format!("print({modifiers}[1].value)")), "-3");
}

#[test]
fn pm_27_each_place_scores_by_who_stands_there_at_the_end() {
    for (words, expected) in [
        ("C2@N1425", "5"),
        ("Cc2@N1425 Uc2@N0627 Ua2@N0527 C3@N1427 C4@N2725 U2@N1928", "0"),
        ("C2@N1528", "10"),
        ("Cc2@N2127 Ca2@N2726", "10"),
        ("U2@N0627", "-40"),
        ("U2@N0527", "-40"),
        ("U2@N0728 U3@N0627", "-40"),
    ] {
        assert_eq!(final_score(&mut gaines_mill(format!("{QUIET} {words}"))), expected, "{words}");
    }
    assert_eq!(final_score(&mut gaines_mill("Uc2@N1020 U1@N1630 C1@N0834")), "10", "Hanover");
}

#[test]
fn pm_27_a_place_that_is_left_again_scores_nothing() {
    let mut t = gaines_mill(format!("{QUIET} C2@N1425"));
    assert_eq!(final_score(t.run("march C2; C2 N1525")), "0");
}

#[test]
fn pm_27_the_railway_bridge_scores_while_it_is_down() {
    let mut t = gaines_mill(format!("{QUIET} U5@N1628"));
    assert_eq!(final_score(t.run("march U5; destroy [1]")), "10");
    let mut t = gaines_mill(format!("{QUIET} U5@N1628"));
    t.run("march U5; destroy [1]").next_day().until("river_work").run("repair U5 [1]");
    assert_eq!(final_score(&mut t), "0");
}

#[test]
fn pm_27_the_depot_scores_once_it_is_destroyed() {
    let mut t = gaines_mill(format!("{QUIET} Ud@N2726 Cc2@N2626"));
    assert_eq!(final_score(t.run("march Cc2 [6,6]; Cc2 N2726 N2626")), "10");
}

#[test]
fn pm_27_losses_in_a_fight_count_for_and_against() {
    let mut t = gaines_mill(format!("{QUIET} C12@N1424 U12@N1425"));
    t.run("march C12 [6]; C12 v N1425 =+4").was_read(4, ("DR", 2), ("fa", 1));
    assert_eq!(t.score(), "0-1");
}

#[test]
fn pm_28_the_confederates_win_with_20_and_lose_with_9() {
    // Turkey Hill, Hanover County and the railway give 25. The first row is the rule's example.
    for (union, confederate, score, result) in [
        (14, 18, "21", "confederate Victory"),
        (0, 5, "20", "confederate Victory"),
        (0, 6, "19", "Draw"),
        (0, 15, "10", "Draw"),
        (0, 16, "9", "union Victory"),
    ] {
        let losses = format!(
            "rules:on('game_start', function(g)
               rules.lose(g, g:unit('U21'), {union})
               rules.lose(g, g:unit('C21'), {confederate})
             end)"
        );
        let mut t = gaines_mill(position("U21@N1630 C21@N1425 C1@N1528").script(&losses));
        assert_eq!((final_score(&mut t), t.result()), (score.into(), result.into()));
    }
}
