//! GC-78 to GC-82: retreat and rout.

use crate::day::day;
use crate::table::Table;

/// Land in column 5 only.
const CAUSEWAY: &str = "default:water clear:0504-0512";

/// `C6` in 0505 has to retreat, and has lost nothing yet.
fn beaten(words: &str) -> Table {
    let mut t = day(format!("U6@0504 C6@0505 {words}"));
    t.run("march U6 [6]; U6 v 0505 =+3");
    t
}

#[test]
fn gc_78_a_retreat_is_2_to_4_hexes_and_a_rout_4_to_6() {
    let mut t = beaten(CAUSEWAY);
    assert_eq!((t.asked(), t.ends()), ("1 confederate retreat".into(), "0507 0508 0509".into()));
    t.run("C6 0506 0507 0508 0509 0510 !GC-78; C6 0506; stop !GC-78; C6 0507; stop; ?advance");

    let mut t = day(format!("U6@0504 C6@0505 {CAUSEWAY}"));
    assert_eq!(t.run("march U6 [6]; U6 v 0505 =+4").ends(), "0509 0510 0511");
    t.run("C6 0506 0507 0508 !GC-78");
}

#[test]
fn gc_78_the_stack_goes_together_with_its_leaders_whatever_the_terrain_costs() {
    let mut t = day("U6@0504 C3@0505+entrenchment=abatis Ca1@0505 Cl@0505 Cg@0505 default:hill");
    t.run("march U6 [6]; U6 v 0505 =+3; to 0509").shows("C3", "3@0509 F3 disorganized");
    assert_eq!(t.at("Ca1 Cl Cg"), "0509 0509 0509");
}

#[test]
fn gc_79_a_retreat_never_turns_back_meets_the_attacker_or_crosses_closed_ground() {
    beaten("").run("C6 0504 !GC-79; C6 0506 0505 !GC-79");
    for words in ["river:0505/0506", "swamp:0506", "water:0506", "creek:0505/0506 rain"] {
        assert_eq!(beaten(words).run("C6 0506 !GC-79").steps(), "0405 0605", "{words}");
    }
}

#[test]
fn gc_79_a_stack_with_no_whole_path_surrenders() {
    for words in [
        "default:water clear:0504-0506",
        "default:water clear:0504-0507 U1@0507",
        "default:water clear:0504-0512 U1@0506 U1b@0507 U1c@0508 U1d@0509",
    ] {
        let mut t = beaten(&format!("{words} Cl@0505"));
        assert_eq!(t.run("?advance").at("C6 Cl"), "eliminated exited", "{words}");
        assert_eq!(t.score(), "6-0");
    }
    let mut t = day("U6@0102 C6@0101 water:0201");
    t.run("march U6 [6]; U6 v 0101 =+3").shows("C6", "eliminated");
}

#[test]
fn gc_80_a_route_that_leads_farther_comes_first() {
    assert_eq!(beaten("").steps(), "0405 0506 0605");
    let mut t = beaten("trail:0505-0605-0506 road:0505-0604");
    assert_eq!(t.run("C6 0506 !GC-80").steps(), "0605");
    assert_eq!(t.run("C6 0605").steps(), "0606 0706");
}

#[test]
fn gc_80_a_step_that_gets_no_farther_costs_1_and_comes_before_a_zone() {
    let mut t = beaten("default:water clear:0504-0508,0605 U1@0508");
    assert_eq!(t.run("C6 0506").kind(), "advance");
    t.shows("C6", "5@0605 F3 disorganized");
}

#[test]
fn gc_80_a_zone_costs_nothing_where_a_friend_stands() {
    let mut t = beaten(&format!("{CAUSEWAY},0605 U1@0605 C1@0506"));
    t.run("C6 0506 0507").shows("C6", "6@0507 F3 disorganized").shows("C1", "1@0506 F0");
}

#[test]
fn gc_80_a_step_through_the_enemy_costs_3() {
    let mut t = beaten(&format!("{CAUSEWAY} U1@0506"));
    t.run("C6 0506 0507; stop").shows("C6", "2@0507 F3 disorganized").shows("U1", "1@0506 F0");
    let mut t = beaten(&format!("{CAUSEWAY} U1@0506 U2@0507"));
    t.run("C6 0506 0507 0508; stop; ?advance").shows("C6", "eliminated");
}

#[test]
fn gc_80_a_better_step_into_a_dead_end_does_not_count() {
    let mut t = beaten("default:water clear:0504,0505,0405,0605,0706 road:0505-0405");
    assert_eq!(t.run("C6 0405 !GC-79").steps(), "0605");
}

#[test]
fn gc_81_an_extra_step_is_any_that_leads_farther_and_clear() {
    let mut t = beaten("road:0507-0508 U1@0308");
    t.run("C6 0506; C6 0507; C6 0606 !GC-81; C6 0407 !GC-81");
    assert_eq!(t.steps(), "0508 0607");
}

#[test]
fn gc_81_a_retreat_that_would_end_on_an_enemy_goes_on() {
    let mut t = beaten(&format!("{CAUSEWAY} U1@0507"));
    assert_eq!(t.ends(), "0508 0509");
    t.run("C6 0506 0507 !GC-79; to 0508").shows("C6", "1@0508 F3 disorganized");
}

#[test]
fn gc_82_a_defender_may_retreat_by_choice_and_nobody_advances() {
    let mut t = day(format!("U6@0504 C6@0505 {CAUSEWAY}"));
    assert_eq!(t.run("march U6 [6]; U6 v 0505 =-3").ends(), "0507 0508 0509");
    t.run("C6 0506; stay !GC-78; stop !GC-78; to 0508; ?action").shows("C6", "6@0508 F0");
    assert_eq!(t.at("U6"), "0504");

    let mut t = day("U6@0504 C6@0505 default:water clear:0504,0505");
    t.run("march U6 [6]; U6 v 0505 =-3; ?action").shows("C6", "6@0505 F0");
}
