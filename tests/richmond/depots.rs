//! OR-69 to OR-71: depots.

use crate::trial::trial;

#[test]
fn or_69_one_is_started_in_each_week_and_is_complete_in_the_next() {
    let mut t = trial("depot", 7, "U5@N5119 U6@N2726 U7@N3927");
    assert!(t.prompt().contains("stand-in"));
    t.run("pick N5119; ?after").reads("urbanna-depot", "unfinished", "true");
    t.on_turn(14, &[]).reads("urbanna-depot", "unfinished", "false");
    assert!(t.prompt().contains("stand-in"));
    t.run("keep; pick N5119 !OR-70; pick N2726; ?after").scores(0);
    t.on_turn(21, &[]).run("keep; ?after").says("only 2 may stand");
}

#[test]
fn or_69_or_82_dismantling_makes_room_and_costs_6_for_each() {
    let mut t = trial("depot", 7, "Ud@S5810 Udx@N5119 U5@N2726");
    t.run("pick Ud; keep; pick N2726").scores(-6).has("Ud white-house-depot", "exited, N2726");
    t.again(&[]).run("pick Ud; pick Udx; none; ?after").scores(-12);
}

#[test]
fn or_70_a_site_is_a_landing_that_holds_union_infantry_outside_enemy_zones() {
    let mut t = trial("depot", 7, "U5@N2726 Uc5@N3927 U6@N5119 C5@N5019 U7@S5815");
    assert_eq!(t.verdict("pick N2726"), "legal");
    t.run("pick N3927 !OR-70; pick N5119 !OR-70; pick S5815 !OR-70; pick S5810 !OR-70");
}

#[test]
fn or_71_or_82_a_march_destroys_a_depot_finished_or_not_for_15_each() {
    let mut t = trial("action_cycle", 2, "C5@S5711 Ud@S5810 Udx@S5710+unfinished");
    t.run("march C5 [6]; C5 S5810 S5710").has("Ud Udx", "eliminated, eliminated").scores(-30);
}
