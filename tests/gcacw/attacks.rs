//! GC-48 and GC-49: attacks on the march.

use crate::day::{day, net};

#[test]
fn gc_48_the_target_is_one_enemy_hex_in_the_attackers_zone() {
    let mut t = day("U5@0504 C5@0505 C4@0604 C3@0507 C2@0404 swamp:0404");
    t.run("march U5 [6]; U5 v 0505 0604 !GC-48; U5 v 0507 !GC-48; U5 v 0503 !GC-48");
    t.run("U5 v 0404 !GC-48; end; ?action").shows("C5", "5@0505 F0");
}

#[test]
fn gc_48_all_the_units_in_the_hex_defend() {
    assert_eq!(net("U3@0504 C3@0505 Cc3@0505 Ca3@0505"), "-2");
}

#[test]
fn gc_48_only_the_marching_unit_attacks_and_artillery_never() {
    let mut t = day("U5@0504 U4@0504 Ua3@0504 C5@0505");
    t.run("march U5 [6]; U4 v 0505 !GC-48; U5 U4 v 0505 as normal !GC-48; U5 U4 v 0505 !GC-48");
    t.run("U5 v 0505 as assault !GC-48; end; march Ua3 [6]; Ua3 v 0505 as column !GC-48");
}

#[test]
fn gc_49_each_type_has_its_modifier_and_its_cost() {
    let even = day("U5@0504 Uc5@0504 C5@0505");
    let mut t = day("U5@0504+tactical=3 Uc5@0504+tactical=3 C1@0505");
    for (kind, modifier, costs) in [
        ("column", "-3", [0, 0]),
        ("hasty", "-1", [1, 2]),
        ("normal", "0", [2, 4]),
        ("prepared", "1", [4, 8]),
    ] {
        for ((id, points), cost) in [("U5", 6), ("Uc5", 12)].into_iter().zip(costs) {
            let attack = format!("{id} v 0505 as {kind}");
            assert_eq!(even.net(&attack), modifier, "{attack}");
            t.afresh()
                .run(&format!("march {id} [6,6]; {attack} =+8; stay"))
                .has_points(points - cost);
        }
    }
}

#[test]
fn gc_49_a_unit_must_be_able_to_pay() {
    let mut t = day("U5@0504 Uc5@0504 C5@0505");
    for (id, dice, expected) in [
        ("U5", "1", "hasty column"),
        ("U5", "2", "normal hasty column"),
        ("U5", "4", "prepared normal hasty column"),
        ("Uc5", "1,2", "hasty column"),
        ("Uc5", "3,4", "normal hasty column"),
        ("Uc5", "4,4", "prepared normal hasty column"),
    ] {
        t.afresh().run(&format!("march {id} [{dice}]"));
        for kind in ["prepared", "normal", "hasty", "column"] {
            let verdict = if expected.contains(kind) { "legal" } else { "GC-49" };
            assert_eq!(t.verdict(&format!("{id} v 0505 as {kind}")), verdict, "{id} {dice} {kind}");
        }
    }
    let mut t = day("U5@0503 C5@0505");
    t.run("march U5 [1]; U5 0504; U5 v 0505 as hasty !GC-49; U5 v 0505 as sly !GC-49");
    assert_eq!(t.verdict("U5 v 0505 as column"), "legal");
}
