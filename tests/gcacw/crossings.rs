//! The `crossings` mod: OR-42, OR-43 and OR-46 to OR-50. The river runs between 0511 and 0512.

use crate::day::{day, first_id};
use crate::table::Table;

const ROADS: &str = "road:0510-0511,0512-0612";

/// A position with these features on the river's hexside.
fn river(features: &str, words: &str) -> Table {
    day(format!("{words} {features}:0511/0512 mod:crossings"))
}

/// The same at Recovery. The first unit's side has another who could build, so it is asked.
fn recovery(features: &str, words: &str) -> Table {
    let side = &words[..1];
    let mut t = river(features, &format!("{words} {side}9@0202 river:0202/0203 road:0202-0203"));
    t.until("river_work");
    t
}

fn has(t: &mut Table, feature: &str) -> bool {
    t.prints(&format!("print(g:hex('0511'):has('{feature}', g:hex('0512')))")) == "true"
}

/// Checks that an attempt works on a die of `best`, and fails on one more.
#[track_caller]
fn works_up_to(best: u32, about: &str, mut attempt: impl FnMut(u32) -> bool) {
    for die in [best, best + 1].into_iter().filter(|die| (1..=6).contains(die)) {
        assert_eq!(attempt(die), die <= best, "a {die} with {about}");
    }
}

#[track_caller]
fn destroys(best: u32, crossing: &str, words: &str) {
    let id = first_id(words);
    let mut t = river(&format!("minor-river+{crossing}"), &format!("{words} {ROADS}"));
    works_up_to(best, &format!("{crossing} {words}"), |die| {
        if t.afresh().run(&format!("march {id} [6]")).at(id) == "0510" {
            t.run(&format!("{id} 0511"));
        }
        !has(t.run(&format!("destroy [{die}]; ?action")), crossing)
    });
}

/// With a `best` of 0, the try is not even offered.
#[track_caller]
fn makes(best: u32, verb: &str, crossing: &str, features: &str, words: &str) {
    let order = format!("{verb} {}", first_id(words));
    let mut t = recovery(features, words);
    works_up_to(best, &format!("{features} {words}"), |die| {
        t.afresh().until("river_work");
        let outcome = if best == 0 { "!OR-46".into() } else { format!("[{die}]") };
        has(t.run(&format!("{order} {outcome}")), crossing)
    });
}

#[track_caller]
fn builds(best: u32, features: &str, words: &str) {
    makes(best, "build", "bridge", features, words);
}

#[test]
fn or_42_each_modifier_to_destroy() {
    destroys(2, "bridge", "U5@0510 C1@0612");
    destroys(2, "bridge", "C5@0510 U1@0612");
    destroys(3, "ferry", "C5@0510 U1@0612");
    destroys(2, "ferry", "U5@0510");
    destroys(3, "bridge", "U5@0511 C1@0612");
    destroys(3, "bridge", "U5@0511 C1@0510");
    destroys(4, "bridge", "Uc5@0512");
}

#[test]
fn or_43_it_takes_infantry_or_cavalry_with_a_point_left_at_a_bridge_or_ferry() {
    river("minor-river+bridge", "Ua5@0511").run("march Ua5; destroy !OR-43");
    river("minor-river+bridge", "U5@0510")
        .run("march U5 [3]; destroy !OR-43; U5 0511; destroy !OR-43");
    river("minor-river+dam", "U5@0511").run("march U5; destroy !OR-43");
    river("minor-river+ford", "U5@0511").run("march U5; destroy !OR-43");
}

#[test]
fn gc_44_a_destroyed_crossing_counts_as_none() {
    let mut t = river("minor-river+bridge", "U5@0511 C5@0512 road:0511-0512");
    t.run("march U5 [1]; destroy [1]; march U5; U5 v 0512 !GC-44");
    let mut t = river("minor-river+ferry", "U5@0511");
    t.run("march U5; destroy [1]; march U5; U5 0512 !GC-44");
}

#[test]
fn or_43_a_unit_at_two_crossings_picks_one() {
    let mut t = river("minor-river+bridge", "U5@0511 minor-river+ferry:0511/0510");
    assert!(has(t.run("march U5; destroy; say ferry 0510 [1]"), "bridge"));
    t.run("march U5; U5 0510 !GC-44");
}

#[test]
fn or_46_it_takes_rested_steady_infantry_of_5_and_an_open_far_bank() {
    for (words, expected) in [
        ("Ux@0511+manpower=5", "legal"),
        ("Ux@0511+manpower=5+disorganized", "legal"),
        ("Ux@0511+manpower=4", "OR-46"),
        ("Ux@0511+manpower=5+fatigue=1", "OR-46"),
        ("Ux@0511+manpower=5+demoralized=1", "OR-46"),
        ("Ux@0511+manpower=5+kind=cavalry", "OR-46"),
        ("Ux@0511+manpower=5+kind=artillery", "OR-46"),
        ("Ux@0511+manpower=5 C1@0512", "OR-46"),
        ("Ux@0511+manpower=5 water:0512", "OR-46"),
        ("Ux@0510+manpower=5", "OR-46"),
    ] {
        assert_eq!(recovery("minor-river", words).verdict("build Ux"), expected, "{words}");
    }
}

#[test]
fn or_46_a_try_takes_the_place_of_entrenching_and_a_side_gets_one_for_each_hexside() {
    let mut t = recovery("minor-river", "U5@0511 U6@0511 U7@0512");
    t.run("build U5 [6]; build U6 !OR-46; build U7 !OR-46").next_day();
    t.shows("U5", "5@0511 F0").shows("U6", "6@0511 F0 breastwork");
    assert!(has(t.until("river_work").run("build U6 [1]"), "bridge"));
}

#[test]
fn or_47_or_48_one_line_for_roads_applies_and_a_lost_crossing_still_counts() {
    builds(2, "minor-river+ford", "U5@0511 trail:0510-0511");
    builds(2, "minor-river", "U5@0511 railway:0512-0612");
    builds(1, "minor-river+ford", "U5@0511");
    builds(5, "minor-river+broken-ferry", &format!("U5@0511 {ROADS}"));
    builds(4, "minor-river+ford", &format!("U5@0511 {ROADS} rain"));
    builds(6, "minor-river+ford", &format!("C5@0511 {ROADS} $bridging_base='0501'"));
}

#[test]
fn or_49_the_river_is_still_unfordable_on_the_turn_after_rain() {
    let mut t = river("minor-river+ford", &format!("U5@0511 {ROADS} rain"));
    t.next_day().until("river_work").run("build U5");
    assert_eq!(t.added_to("build"), Some(1));
}

#[test]
fn or_49_a_new_bridge_serves_both_sides_joins_two_roads_and_can_be_destroyed() {
    for (roads, left) in [(ROADS, 5), ("road:0510-0511", 3)] {
        let mut t = recovery("minor-river", &format!("U5@0511 {roads}"));
        t.run("build U5 [1]").next_day().run("march U5 [6]; U5 0512").has_points(left);
    }
    let mut t = recovery("minor-river", "U5@0511 C1@0612");
    t.run("build U5 [1]").next_day().run("march C1 [6]; C1 0512");
    assert_eq!(t.verdict("C1 v 0511"), "legal");
    assert!(!has(t.run("destroy [1]"), "bridge"));
}
