//! OR-34 to OR-39: gunboats and bombardment.

use crate::table::Table;
use crate::trial::trial;

const CHAIN: [&str; 6] =
    ["james-west", "james-east", "hampton-roads", "chesapeake", "yorktown", "york-river"];

/// The Gunboat phase, with a spare gunboat, so that the Union is asked even if `Ub` can do nothing.
fn gunboats(turn: u32, words: &str) -> Table {
    trial("gunboats", turn, &format!("{words} Ubz@chesapeake"))
}

/// For each zone along the chain, `legal` or the rule against moving `Ub` there.
fn moves(words: &str) -> String {
    let mut t = gunboats(2, words);
    t.run("steam Ub; ?gunboat_zone");
    CHAIN.map(|zone| t.verdict(zone)).join(" ")
}

#[test]
fn or_34_a_gunboat_moves_up_to_two_zones_through_open_ones() {
    assert_eq!(moves("Ub@hampton-roads"), "legal legal OR-34 legal legal OR-34");
    assert_eq!(moves("Ub@chesapeake"), "OR-34 legal legal OR-34 legal legal");
    assert_eq!(moves("Ub@chesapeake C1@S5408"), "OR-34 legal legal OR-34 OR-27 OR-27");
    assert_eq!(moves("Ub@hampton-roads Cv@norfolk"), "OR-23 OR-23 OR-34 legal legal OR-34");
    let forts = "Ub@hampton-roads+monitor C1@S4815 C2@S4617";
    assert_eq!(moves(forts), "OR-26 legal OR-34 legal legal OR-34");
}

#[test]
fn or_23_the_monitor_stays_in_hampton_roads_while_the_virginia_is_afloat() {
    gunboats(2, "Ub@hampton-roads+monitor Cv@norfolk").run("steam Ub !OR-23");
}

#[test]
fn or_34_one_in_a_zone_that_closes_goes_to_the_nearest_open_one() {
    gunboats(2, "Ub@james-west C1@S4815 C2@S4617").has("Ub", "james-east");
    gunboats(2, "Ub@yorktown C1@S5310").has("Ub", "chesapeake");
}

#[test]
fn or_30_or_35_each_zone_has_its_shore() {
    let hexes =
        "N0627 S1906 S3509 S5217 S4815 S4617 S5318 S5821 N5119 S5604 S5310 S5810 S5209 N2726 S5815";
    let enemies = (1..).zip(hexes.split(' ')).map(|(n, hex)| format!("Cc{n}@{hex} "));
    let enemies = String::from_iter(enemies);
    for (turn, zone, shore) in [
        (35, "james-west", "N0627 S1906 S3509 S5217"),
        (36, "james-west", "S1906 S3509 S5217"),
        (36, "james-east", "S4617 S4815 S5318 S5821"),
        (36, "chesapeake", "N5119 S5604"),
        (36, "yorktown", "S5310 S5810"),
        (36, "york-river", "N2726 S5209"),
    ] {
        let mut t = gunboats(turn, &format!("Ub@{zone} {enemies}"));
        assert_eq!(t.run("bombard Ub").hexes_offered(), shore, "{zone}");
    }
    gunboats(2, &format!("Ub@hampton-roads {enemies}")).run("bombard Ub !OR-36");
}

#[test]
fn or_36_a_gunboat_moves_or_bombards_once_in_each_turn() {
    let mut t = gunboats(2, "Ub@hampton-roads Ubx@chesapeake C5@N5119");
    t.run("steam Ub; chesapeake; bombard Ub !OR-36; steam Ub !OR-36");
    t.run("bombard Ubx [1]; bombard Ubx !OR-36; steam Ubx !OR-36");
    t.on_turn(3, &[]).run("bombard Ub [1]; steam Ubx");
}

#[test]
fn or_36_support_adds_4_artillery_to_an_attack_or_a_defence() {
    for (words, id, gain) in [
        ("U5@N5018 C5@N5119", "U5", 0),
        ("U5@N5018+artillery=1 C5@N5119", "U5", 1),
        ("U5@N5018 C5@N5119+artillery=2", "U5", 1),
        ("C5@N5018+artillery=5 U5@N5119", "C5", -2),
    ] {
        let mut t = trial("action_cycle", 2, &format!("{words} Ub@chesapeake"));
        let [with, without] = ["support", "hold"].map(|answer| {
            t.afresh().run(&format!("march {id} [6]; {id} v N5119"));
            assert_eq!(t.asked(), "2 union support");
            t.play(answer).added_to("attacker").unwrap()
        });
        assert_eq!(with - without, gain, "{words}");
    }
}

#[test]
fn or_36_support_is_for_one_combat_on_the_shore_by_a_gunboat_that_has_not_bombarded() {
    let words = "Ub@hampton-roads Ubx@chesapeake U5@N5018 U6@N5018 C9@N5119 U7@S5811 C7@S5812";
    let mut t = trial("gunboats", 2, words);
    t.run("steam Ub; chesapeake; bombard Ubx [1]").until("action");
    for (id, hex, is_offered) in
        [("U7", "S5812", false), ("U5", "N5119", true), ("U6", "N5119", false)]
    {
        t.run(&format!("march {id} [6]; {id} v {hex} [1,6,1,6]"));
        if is_offered {
            t.run("?support; support");
        }
        assert_ne!(t.kind(), "support", "{id}");
        t.until("action");
    }
}

#[test]
fn or_37_or_39_each_modifier_and_each_row_of_the_table() {
    for (words, modifier) in [
        ("Ub@chesapeake C5@N5119", 2),
        ("Ub@chesapeake C5@N5632", 1),
        ("Ub@chesapeake C5@N3201", 0),
        ("Ub@chesapeake C5@N3505+entrenchment=unfinished-fort", 0),
        ("Ub@chesapeake C5@N3201+entrenchment=fort", -1),
        ("Ub@james-east C5@S4815 battery:S4815", 1),
        ("Ub@james-east C5@S4815+kind=cavalry battery:S4815", 2),
        ("Ub@james-east C5@S4819", 2), // Fort Boykin is scenery.
        ("Ub@yorktown C5@S5310+kind=cavalry", 1),
    ] {
        let mut t = gunboats(2, words);
        for die in 1..=6 {
            t.again(&[]).run(&format!("bombard Ub [{die}]"));
            let (disorganized, manpower) = match die + modifier {
                ..=3 => ("false", "5"),
                4 | 5 => ("true", "5"),
                _ => ("true", "4"),
            };
            assert_eq!(t.added_to("bombardment"), Some(modifier), "{words}");
            t.reads("C5", "disorganized", disorganized).reads("C5", "manpower", manpower);
            t.reads("C5", "fatigue", "0");
        }
    }
}
