//! OR-9 and OR-51: random and strategic events.

use crate::table::Table;
use crate::trial::trial;

const ARMIES: &str = "Ul@S5811 U5@S5811+fatigue=2 Cl@S5812 C5@S5812";

/// The first action of a turn whose event has this total. The initiative dice are tied.
fn event(t: &mut Table, total: u32) -> &mut Table {
    t.again(&[total / 2, total - total / 2, 3, 3]).until("action")
}

/// All the effects that can be seen at that action.
fn effects(t: &mut Table) -> String {
    let mut effects = vec![t.weather()];
    if t.asked().contains("union") {
        effects.push("muddle".into());
    } else {
        assert_eq!(t.verdict("activate Cl"), "legal");
        t.play("pass");
    }
    if [t.verdict("activate Ul"), t.verdict("assault Ul")] == ["OR-9", "OR-9"] {
        effects.push("paralysis".into());
    }
    if t.status().join("").contains("Gale (stand-in)") {
        effects.push("gale".into());
    }
    if t.run("march U5 [1,1]").added_to("extended march") == Some(2) {
        effects.push("heat".into());
    }
    effects.join(" ")
}

#[test]
fn or_9_each_roll_of_the_table_before_turn_71_and_from_it() {
    for (turn, ten) in [(70, "rain"), (71, "dry heat")] {
        let mut t = trial("random_events", turn, ARMIES);
        for total in 2..=12 {
            let expected = match total {
                2 => "dry paralysis",
                3 | 4 => "rain",
                10 => ten,
                11 => "dry muddle",
                12 => "dry gale",
                _ => "dry",
            };
            assert_eq!(effects(event(&mut t, total)), expected, "{total} on turn {turn}");
        }
    }
}

#[test]
fn or_9_only_a_downpour_lasts_into_the_next_turn_which_still_rolls() {
    let mut t = trial("random_events", 71, ARMIES);
    for (total, next) in [(2, "dry"), (3, "rain"), (4, "flood"), (10, "dry"), (11, "dry")] {
        event(&mut t, total).on_turn(72, &[3, 4, 3, 3]).until("action");
        assert_eq!((effects(&mut t), t.rolls("Random event, a stand-in").len()), (next.into(), 2));
    }
}

#[test]
fn or_9_the_first_turn_has_no_event() {
    assert_eq!(trial("random_events", 1, "dice:1,2").run("?after").rolls(""), []);
}

#[test]
fn or_9_in_a_gale_nobody_embarks_ships_slip_a_turn_and_gunboats_do_nothing() {
    let words = "$phases=random_events,off_map_movement,gunboats dice:3,4
        U5@fort-monroe U6@fort-monroe U7@fort-monroe Ub@chesapeake U8@N5018 C5@N5119";
    let mut t = trial("random_events", 4, words);
    t.until("departure").send("sail U5", "S5810").run("transfer U6");
    t.on_turn(5, &[6, 6]).until("arrival").run("pick S5815; sail U7 !OR-9");
    t.has("U5 U6", "S5810 on 6, S5815").run("end; ?action; march U8 [6]; U8 v N5119 [1,1]");
    assert_ne!(t.kind(), "support");
    t.on_turn(6, &[3, 4]).until("departure").has("U5", "S5810");
}

#[test]
fn or_51_each_roll_of_the_strategic_table() {
    let words = "$phases=strategic,reinforcement U9@S5815 U8@S5815 Uc12@S5815 U12@fort-monroe
        C4@N0627 C5>7:S0810+pool=south-carolina C6>7:N0627+pool=richmond";
    let mut t = trial("strategic", 7, words);
    for (die, points) in (1..).zip([1, 2, 2, 2, 4, 2]) {
        t.again(&[die, 1, 1]).tracks("command_points", points).says("Strategic event, a stand-in");
        let manpower = if die == 2 { "8 8 12 12 3" } else { "9 8 12 12 4" };
        t.reads("U9 U8 Uc12 U12 C4", "manpower", manpower).play("end");
        t.has("C5 C6", if die == 6 { "waiting, N0627" } else { "S0810, N0627" });
    }
    t.on_turn(14, &[3, 1]).play("end").has("C5", "S0810");
}

#[test]
fn or_51_command_points_stay_within_0_and_6_and_the_owner_breaks_a_tie_for_fever() {
    trial("strategic", 7, "track:command_points=0 dice:1").tracks("command_points", 0);
    trial("strategic", 7, "track:command_points=5 dice:5").tracks("command_points", 6);
    let mut t = trial("strategic", 7, "C5@N0627 C5b@N0627 C4@N0627 dice:2");
    assert_eq!(
        (t.asked(), t.choices()),
        ("7 confederate fever".into(), vec!["C5".into(), "C5b".into()])
    );
    t.run("pick C5b").reads("C5 C5b", "manpower", "5 4").scores(1);
}
