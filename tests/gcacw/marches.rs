//! GC-25, GC-26 and GC-31 to GC-36: the allowance, extended marches and force marches.

use crate::day::day;

#[test]
fn gc_25_a_march_tires_then_rolls_its_allowance_then_its_check() {
    let mut t = day("U5@0505+fatigue=2");
    t.run("march U5 [2,5]").has_points(2).shows("U5", "5@0505 F3 disorganized");
}

#[test]
fn gc_25_a_unit_may_stay_put_and_its_unspent_points_are_lost() {
    let mut t = day("U5@0505");
    t.run("march U5 [6]; end; ?action").shows("U5", "5@0505 F1");
    t.run("march U5 [1]").has_points(1);
}

#[test]
fn gc_31_gc_32_the_check_is_due_and_modified_by_side_state_and_fatigue() {
    // By the fatigue that the march brings, from 1 to 4.
    for (id, state, expected) in [
        ("C5", "", [None, None, Some(0), Some(1)]),
        ("U5", "", [None, None, Some(1), Some(2)]),
        ("C5", "+exhausted", [None, Some(0), Some(1), Some(3)]),
        ("U5", "+exhausted", [None, Some(1), Some(2), Some(4)]),
    ] {
        let mut t = day(format!("{id}@0505{state}"));
        let added = [(); 4].map(|()| {
            let added = t.run(&format!("march {id} [3,1]")).added_to("extended march");
            t.run("end");
            added
        });
        assert_eq!(added, expected, "{id}{state}");
    }
}

#[test]
fn gc_31_fatigue_from_anything_but_a_march_needs_no_check() {
    let mut t = day("U5@0504+fatigue=2 Ul@0504 U4@0101+fatigue=3 C5@0505");
    t.run("entrench U4; assault Ul; U5 v 0505 [1,1,2]; stay").shows("C5", "5@0505 F3 disorganized");
    assert_eq!(t.added_to("extended march"), None);
}

#[test]
fn gc_33_every_result_of_the_check() {
    // An exhausted Confederate who reaches fatigue 4 adds 3.
    let mut t = day("C9@0505+fatigue=3+exhausted C9b@0505+fatigue=3+exhausted+disorganized");
    for (modified, organized, disorganized) in [
        (5, "9@0505 F4", 9),
        (6, "9@0505 F4 disorganized", 8),
        (7, "9@0505 F4 disorganized", 7),
        (8, "8@0505 F4 disorganized", 6),
        (9, "8@0505 F4 disorganized", 6),
    ] {
        let disorganized = format!("{disorganized}@0505 F4 disorganized");
        for (id, expected) in [("C9", organized), ("C9b", &disorganized)] {
            t.afresh().run(&format!("march {id} [3,{}]; ?march", modified - 3)).has_points(4);
            t.shows(id, &format!("{expected} exhausted"));
        }
    }
}

#[test]
fn gc_34_the_points_that_a_force_march_gains() {
    let infantry = [("2", 2), ("3", 2), ("4", 3), ("5", 4), ("6", 5)];
    let cavalry = [("1,1", 4), ("2,3", 4), ("3,3", 5), ("6,6", 11)];
    for (id, rows) in [("U5", &infantry[..]), ("Uc5", &cavalry)] {
        let mut t = day(format!("{id}@0505"));
        for (dice, gain) in rows {
            let before = t.afresh().run(&format!("march {id}")).points();
            t.run(&format!("force_march [{dice},1]")).has_points(before + gain);
        }
    }
}

#[test]
fn gc_34_only_organized_infantry_or_cavalry_clear_of_the_enemy_force_marches_and_once() {
    day("Ua5@0505").run("march Ua5; force_march !GC-34");
    day("U5@0505+disorganized").run("march U5; force_march !GC-34");
    day("U5@0505").run("march U5; force_march; force_march !GC-34");
    day("U5@0504 C1@0505")
        .run("march U5 [4]; force_march !GC-34; U5 0503; force_march [6,1]")
        .has_points(5);
}

#[test]
fn gc_35_every_cell_of_the_straggler_table() {
    for (manpower, losses) in [(6, [0, 1, 1, 1, 1, 2]), (5, [0, 0, 1, 1, 1, 1])] {
        let mut t = day(format!("Ux@0505+manpower={manpower}"));
        for (die, loss) in (1..).zip(losses) {
            t.afresh().run(&format!("march Ux; force_march [3,{die}]"));
            t.shows("Ux", &format!("{}@0505 F1 disorganized", manpower - loss));
        }
    }
}

#[test]
fn gc_36_marching_never_costs_a_unit_its_last_point() {
    let mut t = day("U2@0505+fatigue=3+disorganized");
    t.run("march U2 [3,6]").shows("U2", "1@0505 F4 disorganized");
    day("U1@0505").run("march U1; force_march [3,6]").shows("U1", "1@0505 F1 disorganized");
    let mut t = day("U1@0504+disorganized C5@0505");
    t.run("march U1; U1 0604").shows("U1", "1@0604 F1 disorganized");
}
