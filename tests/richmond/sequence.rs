//! OR-2 to OR-6, OR-10, OR-40 and OR-90: the sequence of play.

use crate::table::{Table, table, warnings};
use crate::trial::{case, scripted, trial};

/// The printed chart's number or letter for each phase and segment.
const NUMBERS: &str = r#"
local NUMBERS = {
  union_invasion = "1", random_events = "2", leader_transfer = "3", off_map_movement = "4",
  county_control = "5", gunboats = "6", attachment = "7", initiative = "8A", activation = "8B",
  recovery = "9", strategic = "A", reinforcement = "B", valley = "C", virginia = "D", norfolk = "E",
  siege_artillery = "F", depot = "G", supply_status = "H", ammunition = "I", posture = "J",
  reorganization = "K", a_p_hill = "L", victory_points = "M", end_game = "N", turn_indication = "11",
}
rules:on("phase_start", function(g, name, side)
  if NUMBERS[name] and side ~= "confederate" then
    local key = "turn " .. g.turn
    g.vars[key] = (g.vars[key] and g.vars[key] .. " " or "") .. NUMBERS[name]
  end
end)"#;

fn played(t: &Table, turn: u32) -> String {
    t.view().vars[format!("turn {turn}")].as_str().unwrap().into()
}

#[test]
fn or_5_the_union_goes_first_and_a_choice_with_no_option_is_skipped_with_its_reason() {
    let mut t = trial("attachment", 4, "C5@N0627 U5@S5815");
    assert_eq!(t.asked(), "4 union attachment");
    assert_eq!(t.play("end").asked(), "4 confederate attachment");

    let mut t = trial("leader_transfer", 49, "$phases='' track:command_points=0 dice:1,1,3");
    t.skip_to("50 union before");
    for why in [
        "No Union leader has another unit to transfer to.",
        "No Confederate unit can transfer or sail.",
        "No gunboat can move or fire.",
        "No Union unit can merge, detach or join a leader.",
        "No Confederate unit can build or repair a crossing.",
        "There is no offensive in the Valley",
        "Lincoln withholds nothing.",
        "The Virginia is not afloat.",
        "Fort Monroe lacks the 10 infantry manpower for an attack on Norfolk (stand-in).",
        "The Union has no depot to dismantle.",
        "No depot is started",
        "An Active posture takes 3 command points",
        "The Union has no new corps to form.",
        "A. P. Hill has no command to take.",
    ] {
        t.says(why);
    }
}

#[test]
fn or_6_a_short_scenario_lists_its_phases_or_segments() {
    for (phases, expected) in [
        ("recovery", "8A 8B 9 11"),
        ("gunboats,depot,victory-points", "6 8A 8B G M 11"),
        ("strategic_cycle", "8A 8B A B D E F G H I J M 11"),
    ] {
        let mut t = scripted("turn_indication", 13, &format!("$phases={phases}"), NUMBERS);
        assert_eq!(played(t.skip_to("14 union after"), 14), expected);
    }
    let slip = warnings(case("recovery", 1, "$phases=recovery,gunboat"));
    assert!(slip.contains("There is no phase \"gunboat\""), "{slip}");
}

#[test]
fn or_6_a_game_survives_a_save_in_every_phase() {
    let words = "$phases='' U9@fort-monroe Ub@chesapeake C9@valley Cl@valley+id=jackson
        U8@rappahannock+held Cv@norfolk union:Hanover";
    let mut position = case("random_events", 49, words);
    position.script =
        "rules:on('phase_start', function(g) g:choose('union', 'pause', { 'end' }) end)".into();
    position.dice = vec![3, 3];
    let mut t = table(position);
    t.until("departure").send("sail U9", "N2726");
    let state = |t: &Table| (t.view(), t.log(), t.asked(), t.column("summary", "7"));
    while t.seen().turn() == 49 {
        let before = state(&t);
        assert_eq!(state(t.saved_and_loaded()), before);
        t.decline();
        t.until("pause");
    }
}

#[test]
fn or_10_the_cap_is_21_and_a_leader_off_the_map_does_not_transfer() {
    let mut t = trial("attachment", 4, "U15@S5815 U6@S5815 U7@S5815");
    // U15 has no room for it, so nobody is asked where it goes.
    t.run("merge U7").shows("U6", "13@S5815 F0");
    t.again(&[]).run("merge U6; pick U15").shows("U15", "21@S5815 F0");
    trial("leader_transfer", 4, "Ul@fort-monroe U5@fort-monroe U6@S5815").run("?after");
}

#[test]
fn or_40_the_entrench_action_is_allowed() {
    trial("action_cycle", 2, "U5@S5815").run("entrench U5").shows("U5", "5@S5815 F1 abatis");
}

#[test]
fn a_scenario_with_fewer_turns_ends_with_its_last_and_has_smaller_sheets() {
    let mut t = table(case("victory_points", 7, "union:Henrico").with("turns: 10"));
    assert_eq!(t.until("over").scores(50).result(), "confederate Substantive");
    assert_eq!(t.seen().sheet("summary").unwrap().columns.len(), 2);
}
