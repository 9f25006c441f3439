//! OR-41, OR-45 and OR-76 to OR-79: posture, and changes of command.

use crate::table::Table;
use crate::trial::{departures, trial};

const CORPS: &str = "Ul@S5811 U1@S5811 U2@S5811 U3@S5811 U4@S5811";
const NEW_LEADERS: &str = "Ul>+id=porter-corps+held Ul>+id=franklin-corps+held";
const HILL: &str = "Cl>+id=a-p-hill+held";
const LEE: &str = "Cg>+id=lee+held";

fn formations(t: &Table, ids: &str) -> String {
    Vec::from_iter(ids.split(' ').map(|id| t.unit(id).formation.unwrap())).join(", ")
}

#[test]
fn or_76_or_77_it_gains_1_a_week_up_to_6_and_needs_3_to_be_active() {
    trial("posture", 7, "track:command_points=1").run("?after").tracks("command_points", 2);
    let mut t = trial("posture", 7, "track:command_points=6");
    assert!(t.prompt().contains("stand-in"));
    t.play("passive").tracks("command_points", 6);
    t.again(&[]).play("active").tracks("command_points", 3);
}

#[test]
fn or_77_two_new_counties_give_1_in_that_week_and_one_that_it_has_held_gives_none() {
    let phases = "track:command_points=0 $phases=county_control,posture";
    let mut t =
        trial("county_control", 7, &format!("U5@S5815 U6@N0409 confederate:York,Hanover {phases}"));
    t.on_turn(8, &[]).tracks("command_points", 2).on_turn(15, &[]).tracks("command_points", 3);

    let words = format!("C5@S5820 U10@fort-monroe union:Warwick {phases},off_map_movement");
    let mut t = trial("county_control", 4, &words);
    assert_eq!(t.owner("Warwick County"), "confederate");
    t.until("departure").send("sail U10", "S5318").on_turn(8, &[]).tracks("command_points", 1);
    assert_eq!(t.owner("Warwick County"), "union");
}

#[test]
fn or_41_or_77_an_active_posture_lifts_the_limits_for_seven_turns() {
    let mut t = trial("posture", 7, &format!("{CORPS} U8@S5815 U14@S5815 U15@S5815"));
    t.play("active");
    for (turn, expected) in [(8, "legal"), (14, "legal"), (15, "OR-41")] {
        // A spare unit's action brings on a fresh initiative roll, of 1.
        t.skip_to(&format!("{turn} union action")).run(&format!("entrench U{turn} [1,1]"));
        assert_eq!(t.run("activate Ul").verdict("with U2 U3 U4"), expected, "turn {turn}");
        t.play("with U2");
    }
}

#[test]
fn or_78_the_union_may_form_two_corps_once() {
    let units =
        "U5@S5815+id=porter U6@S5816+id=sykes U7@fort-monroe+id=franklin U8@S5613+id=w-f-smith";
    let mut t = trial("reorganization", 42, &format!("{units} {NEW_LEADERS} Ul@S5815 U9@S5821"));
    assert!(t.prompt().contains("stand-in"));
    t.play("decline").has("porter-corps", "waiting").on_turn(49, &[]).play("reorganize");
    t.run("pick U9 !OR-78; pick sykes; pick franklin; ?after");
    t.has("porter-corps franklin-corps Ul", "S5816, fort-monroe, S5821");
    assert_eq!(formations(&t, "porter sykes porter-corps"), "V Corps, V Corps, V Corps");
    assert_eq!(formations(&t, "franklin w-f-smith franklin-corps"), "VI Corps, VI Corps, VI Corps");
    assert_eq!(["porter", "franklin"].map(|id| t.unit(id).name.unwrap()), ["Morell", "Slocum"]);
    t.until("action").run("activate porter-corps");
}

#[test]
fn or_78_a_corps_with_no_unit_in_play_is_not_formed_and_a_leader_may_appear_at_sea() {
    let words = "U5@fort-monroe+id=porter U7>60:fort-monroe+id=franklin $phases=off_map_movement,reorganization";
    let mut t = departures(42, &format!("{words} {NEW_LEADERS}"));
    t.send("sail porter", "N2726").until("reorganize").play("reorganize");
    t.has("porter-corps franklin-corps", "N2726 on 44, waiting");
    t.on_turn(44, &[]).has("porter porter-corps", "N2726, N2726");
}

#[test]
fn or_79_hill_leads_four_brigades_including_those_yet_to_arrive() {
    let units = "C5@rappahannock+id=field C6@S0810+id=gregg C7>60:S0810+id=branch C8>60:S0810+id=j-r-anderson";
    let mut t = trial("a_p_hill", 49, &format!("{units} C9@N0627 {HILL}"));
    assert_eq!(
        (t.asked(), t.choices().join(" ")),
        ("49 confederate new_leader".into(), "field gregg".into())
    );
    t.play("pick field").has("a-p-hill", "rappahannock").says("(stand-in)");
    assert_eq!(
        formations(&t, "a-p-hill field gregg branch j-r-anderson"),
        ["A. P. Hill"; 5].join(", ")
    );
}

#[test]
fn or_79_if_none_is_in_play_any_infantry_unit_joins_him() {
    let mut t =
        trial("a_p_hill", 49, &format!("C5@N0627 C6@S0810 Cc1@S0810 C7>60:S0810+id=branch {HILL}"));
    assert_eq!(t.choices(), ["C5", "C6"]);
    t.play("pick C6").has("a-p-hill", "S0810");
    assert_eq!(formations(&t, "C5 C6 branch"), "I, A. P. Hill, A. P. Hill");
}

#[test]
fn or_45_lee_replaces_johnston_at_the_start_of_turn_63_wherever_he_is() {
    for place in ["N0627", "valley"] {
        let mut t = trial("recovery", 61, &format!("C5@{place} Cg@{place}+id=johnston {LEE}"));
        t.on_turn(62, &[]).has("lee", "waiting").on_turn(63, &[]).says("(stand-in)");
        t.has("lee johnston", &format!("{place}, exited")).reads("lee", "held", "false").scores(0);
    }
    let mut t = departures(60, &format!("C5@N0109 Cg@N0109+id=johnston {LEE}"));
    t.run("transfer C5; go").on_turn(63, &[]).has("lee johnston", "valley on 67, exited");
    t.on_turn(67, &[]).has("lee johnston", "valley, exited");
}

#[test]
fn or_45_lee_comes_back_in_the_place_of_a_johnston_who_had_no_unit_on_the_map() {
    let mut t = departures(60, &format!("C5@N0109 C6>64:N0627 Cg@N0109+id=johnston {LEE}"));
    t.run("transfer C5; stay").on_turn(64, &[]).has("lee johnston", "N0627, exited");
}

#[test]
fn or_41_only_an_active_posture_allows_a_grand_assault() {
    for (posture, is_offered) in [(0, false), (1, true)] {
        let words = format!("{CORPS} Ug@S5811 U5@S5712 C9@S5812 track:posture={posture} dice:6,1");
        let mut t = trial("action_cycle", 2, &words);
        t.run("assault Ul; U4 v S5812 [1,1,1]");
        assert_eq!(t.kind() == "grand_assault", is_offered, "posture {posture}");
    }
}
