//! OR-63 to OR-66: the Virginia, and Norfolk.

use crate::trial::{departures, trial};

const IRONCLADS: &str = "Cv@norfolk Ub@hampton-roads+monitor";

#[test]
fn or_63_with_norfolk_lost_she_is_scuttled_on_1_to_5() {
    let mut t = trial("virginia", 14, &format!("{IRONCLADS} union:norfolk"));
    t.again(&[5]).run("?after").has("Cv", "eliminated").scores(15).says("a stand-in");
    t.again(&[6]).run("?after").has("Cv", "norfolk").scores(0);
}

#[test]
fn or_64_each_roll_of_a_duel_after_a_challenge_or_a_sortie() {
    let mut t = trial("virginia", 14, IRONCLADS);
    for orders in ["challenge", "decline; sortie"] {
        for die in 1..=6 {
            let (places, points) = match die {
                1 => ("eliminated, hampton-roads", 15),
                6 => ("norfolk, eliminated", -15),
                _ => ("norfolk, hampton-roads", 0),
            };
            t.again(&[])
                .run(&format!("{orders} [{die}]; ?after"))
                .has("Cv Ub", places)
                .scores(points);
        }
    }
    assert_eq!(t.again(&[]).asked(), "14 union challenge");
    assert_eq!(t.play("decline").asked(), "14 confederate sortie");
    assert_eq!(t.run("decline; ?after").rolls(""), []);
    trial("virginia", 14, "Cv@norfolk Ub@hampton-roads").run("?after");
}

#[test]
fn or_65_it_takes_10_infantry_and_an_empty_norfolk_falls_at_once() {
    trial("norfolk", 14, "U9@fort-monroe Uc5@fort-monroe U8@S5815").run("?after");
    trial("norfolk", 14, "U20@fort-monroe union:norfolk").run("?after");
    let mut t = trial("norfolk", 14, "U10@fort-monroe Cv@norfolk confederate:norfolk");
    assert!(t.prompt().contains("stand-in"));
    assert_eq!(t.play("decline").owner("norfolk"), "confederate");
    assert_eq!(t.again(&[]).play("attack").owner("norfolk"), "union");
    assert_eq!(t.has("U10 Cv", "fort-monroe, norfolk").rolls(""), []);
}

#[test]
fn or_65_the_ratio_is_of_infantry_and_a_failure_costs_2() {
    for (words, modifier) in
        [("C10@norfolk Ca9@norfolk", 0), ("C11@norfolk", -1), ("C3@norfolk", 2)]
    {
        let mut t = trial("norfolk", 14, &format!("U10@fort-monroe {words} confederate:norfolk"));
        assert!(t.prompt().contains("stand-in"));
        for die in 1..=6 {
            let falls = die + modifier >= 6;
            t.again(&[]).run(&format!("attack [{die}]")).scores(if falls { 0 } else { -2 });
            t.reads("U10", "manpower", if falls { "10" } else { "8" });
            assert_eq!(t.owner("norfolk") == "union", falls, "{words} on a {die}");
        }
    }
}

#[test]
fn or_66_units_on_their_way_turn_back_and_wool_waits_for_the_fall() {
    let words = "U20@fort-monroe+garrison C5@S3024 $phases=off_map_movement,norfolk";
    let mut t = departures(13, words);
    t.run("transfer U20 !OR-66; sail U20 !OR-66; end; transfer C5").has("C5", "norfolk on 17");
    t.until("norfolk").play("attack").has("C5", "S2524-S4924 on 18");
    t.on_turn(15, &[]).run("transfer U20").has("U20", "S5810-S5821 on 16");
}
