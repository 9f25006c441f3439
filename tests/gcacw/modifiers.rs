//! GC-54 to GC-59 and GC-65 to GC-68: the combat modifiers, but for flanks.

use crate::day::{day, net};
use crate::position::position;

#[track_caller]
pub fn check(base: &str, rows: &[(&str, i32)]) {
    for (words, expected) in rows {
        assert_eq!(net(&format!("{base}{words}")), expected.to_string(), "{base}{words}");
    }
}

#[test]
fn gc_54_the_result_is_the_attackers_die_less_the_defenders_and_the_modifiers() {
    let mut t = day("U3@0504+tactical=3 C3@0505");
    t.run("march U3 [6]; U3 v 0505 [2,5]").was_read(-1, ("F", 0), ("D", 0));
}

#[test]
fn gc_55_gc_56_each_whole_multiple_is_a_step() {
    for (attack, defence, expected) in [
        (5, 5, 0),
        (10, 5, 1),
        (14, 5, 1),
        (15, 5, 2),
        (13, 1, 12),
        (15, 1, 13),
        (5, 6, -1),
        (5, 10, -1),
        (5, 15, -2),
        (5, 16, -3),
        (1, 12, -11),
        (1, 14, -12),
    ] {
        assert_eq!(net(&format!("U{attack}@0504 C{defence}@0505")), expected.to_string());
    }
    check("", &[("U7@0504+disorganized C5@0505", 0), ("U10@0504 C7@0505+disorganized", 1)]);
}

#[test]
fn gc_57_the_best_tactical_values_of_units_and_their_corps_leaders_are_compared() {
    check(
        "U4@0504+tactical=2 C2@0505+tactical=0 C2b@0505+tactical=1",
        &[
            ("", 1),
            (" Ul@0504+tactical=4", 3),
            (" Ul@0504+tactical=1", 1),
            (" Cl@0505+tactical=4", -2),
            (" U1@0504+tactical=5", 1),
            (" Ul@0504+tactical=4+formation=II U1@0504+formation=II", 1),
            (" Ul@0503+tactical=4 U1@0503", 1),
            (" Ug@0504+tactical=4", 1),
            (" Cg@0505+tactical=4", 1),
        ],
    );
}

#[test]
fn gc_58_every_cell_of_the_artillery_table_at_both_edges_of_its_row() {
    let rows = [
        ([8, 30], ["2", "1", "1*", "0"]),
        ([5, 7], ["1", "1*", "0", "0"]),
        ([2, 4], ["0", "0", "0", "0"]),
        ([-3, 1], ["-1", "-1", "-1*", "0"]),
        ([-11, -4], ["-2", "-2", "-1", "0"]),
        ([-20, -12], ["-3", "-2", "-1", "0"]),
    ];
    // A unit for each difference, named by its guns.
    let guns = rows.iter().flat_map(|row| row.0).map(|difference: i32| 20 + difference);
    let units: String = guns.map(|n| format!("U{n}@0504+manpower=5+artillery={n} ")).collect();
    let others = ["woods", "city", "swamp", "provisional-swamp", "mountain"].map(|name| (name, 3));
    for (ground, column) in
        [("clear", 0), ("rolling", 1), ("rough", 2), ("hill", 2)].into_iter().chain(others)
    {
        let t = day(format!("{units} C5@0505+artillery=20 {ground}:0504,0505 road:0504-0505"));
        for (differences, cells) in rows {
            for difference in differences {
                let terms = t.assess(&format!("U{} v 0505", 20 + difference)).unwrap().terms;
                let sure = terms["modifier"].as_i64().unwrap() + i64::from(ground == "mountain");
                let cell = match terms["chancy"].as_i64().unwrap() {
                    0 => sure.to_string(),
                    chancy => format!("{}*", sure + chancy),
                };
                assert_eq!(cell, cells[column], "{difference} in {ground}");
            }
        }
    }
}

#[test]
fn gc_58_the_difference_is_rounded_down_after_entrenchment() {
    // 3 guns behind an abatis are 4.5.
    let base = "U6@0504+artillery=";
    let defender = "C4@0505+artillery=3+entrenchment=abatis";
    check(base, &[(&format!("6 {defender}"), -1), (&format!("7 {defender}"), 0)]);
    check(base, &[(&format!("1 {defender}"), -2), (&format!("2 {defender}"), -1)]);
}

#[test]
fn gc_59_a_starred_value_needs_an_even_die_which_is_rolled_first() {
    for (guns, ground, value) in [(9, "rough", 1), (6, "rolling", 1), (1, "rough", -1)] {
        let mut t = day(format!("U5@0504+artillery={guns} C5@0505+artillery=1 {ground}:0505"));
        for die in 1..=6 {
            t.afresh().run(&format!("march U5 [6]; U5 v 0505 [{die},2,3]"));
            assert_eq!(t.added_to("attacker"), Some(if die % 2 == 0 { value } else { 0 }));
            assert_eq!(t.rolls("attacker")[0].faces, [2]);
        }
    }
}

#[test]
fn gc_59_a_defender_with_no_guns_causes_no_minus_and_a_plain_cell_no_die() {
    check("U5@0504+artillery=1 C5@0505", &[("", 0), (" rolling:0505", 0), ("+artillery=1", -1)]);
    let mut t = day("U5@0504+artillery=9 C5@0505+artillery=1");
    assert!(t.run("march U5 [6]; U5 v 0505 [1,3]").rolls("artillery").is_empty());
}

#[test]
fn gc_65_creeks_crossings_and_ridges() {
    check(
        "U5@0504 C5@0505 ",
        &[
            ("creek:0504/0505", -1),
            ("minor-river+bridge:0504/0505", -2),
            ("minor-river+dam:0504/0505", -2),
            ("major-river+ferry:0504/0505", -2),
            ("minor-river+ford:0504/0505", -2),
            ("minor-river+ford+bridge:0504/0505", -2),
            ("ridge:0505/0504", -2),
            ("ridge:0504/0505", 0),
            ("creek:0505/0506", 0),
        ],
    );
}

#[test]
fn gc_66_mountains_and_hills() {
    check(
        "U5@0504 C5@0505 road:0504-0505 ",
        &[
            ("mountain:0505", -2),
            ("mountain:0505 hill:0504", -2),
            ("mountain:0504,0505", -1),
            ("mountain:0504", 0),
            ("hill:0505", -1),
            ("hill:0504,0505", 0),
            ("hill:0505 mountain:0504", 0),
            ("hill:0505 ridge:0504/0505", 0),
            ("woods:0505", 0),
            ("city:0505", 0),
        ],
    );
}

#[test]
fn gc_67_rain_and_a_defence_half_at_demoralized_2() {
    check(
        "U8@0504 ",
        &[
            ("C8@0505 rain", -1),
            ("C8@0505+demoralized=1", 0),
            ("C8@0505+demoralized=2", 1),
            ("C4@0505+demoralized=2 C4b@0505", 1),
            ("C3@0505+demoralized=2 C5@0505", 0),
            ("C4@0505+demoralized=2+disorganized C4b@0505", 0),
        ],
    );
}

#[test]
fn gc_67_a_panic_is_off_by_default_and_touches_only_union_attacks() {
    check("U5@0504 C5@0505", &[("", 0), (" $union_panic", -1)]);
    check("C5@0504 U5@0505", &[(" $union_panic", 0)]);
    let event = "events: [{name: Panic, when: {turn: 1}, then: [{set_flag: union_panic}]}]";
    assert_eq!(day(position("U5@0504 C5@0505").with(event)).net("U5 v 0505"), "-1");
}

#[test]
fn gc_68_modifiers_add_but_a_road_bridge_over_a_creek_is_only_a_creek() {
    check(
        "U5@0504 C5@0505 road:0504-0505 ",
        &[("creek+bridge:0504/0505", -1), ("creek+ridge:0505/0504 hill:0505 rain", -5)],
    );
}
