//! GC-69 to GC-77: the combat chart, and what its results do.

use crate::day::day;

/// The printed chart. Each row has its result, the defender's and the attacker's letters, the
/// defender's losses and the attacker's.
const CHART: &str = "
    +10 DR* a  |  3  4  5  5  6  8  9 11 |  0  0  0  0  0  0  0  0  1  1
     +9 DR* a  |  2  3  4  4  5  7  8 10 |  0  0  0  0  0  0  0  1  1  1
     +8 DR* a  |  2  2  3  4  5  7  7  9 |  0  0  0  0  0  0  1  1  1  2
     +7 DR  a  |  1  2  2  3  4  6  7  8 |  0  0  0  0  0  1  1  1  2  2
     +6 DR  a  |  1  2  2  3  3  4  6  6 |  0  0  0  0  1  1  1  2  2  3
     +5 DR  Ea |  1  2  2  3  3  3  4  5 |  0  0  0  0  1  1  2  2  3  3
     +4 DR  fa |  0  1  1  2  3  3  4  5 |  0  0  0  1  1  2  3  3  4  5
     +3 Dr  Fa |  0  0  1  1  2  2  3  4 |  0  0  0  1  2  2  3  4  5  6
     +2 Dr  Da |  0  0  1  1  2  2  2  3 |  0  0  1  1  2  2  3  4  5  6
     +1 D   D  |  0  0  0  1  1  2  2  2 |  0  1  1  1  2  3  3  4  5  7
     +0 D   D  |  0  0  0  0  1  1  2  2 |  0  1  1  1  2  3  4  5  6  8
     -1 F   D  |  0  0  0  0  1  1  1  2 |  0  1  1  1  2  3  5  6  7  8
     -2 f   D  |  0  0  0  0  0  1  1  1 |  0  1  2  2  3  3  5  7  8  9
     -3 -   D  |  0  0  0  0  0  1  1  1 |  1  2  2  2  3  4  5  7  8  9
     -4 -   D  |  0  0  0  0  0  0  1  1 |  1  2  2  2  3  5  6  8  9 10
     -5 -   D  |  0  0  0  0  0  0  0  1 |  1  2  2  3  4  6  7  9 11 12
     -6 -   D  |  0  0  0  0  0  0  0  0 |  2  2  3  3  5  6  8 10 12 13
     -7 -   D  |  0  0  0  0  0  0  0  0 |  2  3  4  4  5  7  9 11 13 15
     -8 -   D  |  0  0  0  0  0  0  0  0 |  3  4  5  5  6  8 10 12 14 16";

const DEFENDER_LIMITS: [f64; 8] = [3., 6., 11., 18., 26., 37., 49., 500.];
const ATTACKER_LIMITS: [f64; 10] = [3., 6., 11., 18., 26., 37., 49., 59., 69., 500.];

struct Row {
    result: i32,
    defender: &'static str,
    attacker: &'static str,
    defender_losses: Vec<u32>,
    attacker_losses: Vec<u32>,
}

fn chart() -> Vec<Row> {
    let row = |line: &'static str| {
        let words = Vec::from_iter(line.split_whitespace());
        let losses = |words: &[&str]| words.iter().map(|word| word.parse().unwrap()).collect();
        Row {
            result: words[0].parse().unwrap(),
            defender: words[1],
            attacker: words[2],
            defender_losses: losses(&words[4..12]),
            attacker_losses: losses(&words[13..]),
        }
    };
    let rows = Vec::from_iter(CHART.lines().skip(1).map(row));
    assert_eq!(rows.len(), 19);
    rows
}

/// The least and the greatest combat value of each column, with the column.
fn edges(limits: &[f64]) -> Vec<(f64, usize)> {
    let least = |column: usize| if column == 0 { 0.5 } else { limits[column - 1] + 0.5 };
    (0..limits.len())
        .flat_map(|column| [(least(column), column), (limits[column], column)])
        .collect()
}

#[test]
fn gc_69_gc_70_every_cell_of_the_chart_at_both_edges_of_its_column() {
    let mut t = day("");
    for row in chart() {
        let (mut lua, mut expected) = (String::new(), Vec::new());
        // Each side's columns in turn, while the other side's go round too.
        let defences = edges(&DEFENDER_LIMITS).into_iter().rev().cycle();
        for ((attack, ours), (defence, theirs)) in edges(&ATTACKER_LIMITS).into_iter().zip(defences)
        {
            lua += &format!(
                "r = rules.read_chart({}, {attack}, {defence})
                 print(r.defender, r.defender_loss, r.attacker, r.attacker_loss)\n",
                row.result
            );
            let (theirs, ours) = (row.defender_losses[theirs], row.attacker_losses[ours]);
            expected.push(format!("{}  {theirs}  {}  {ours}", row.defender, row.attacker));
        }
        assert_eq!(t.prints(&format!("local r {lua}")), expected.join("\n"), "row {}", row.result);
    }
}

#[test]
fn gc_72_a_fight_on_each_row_does_what_its_letters_say() {
    for row in chart() {
        let (theirs, ours) = (row.defender_losses[3], row.attacker_losses[3]);
        let tactical = 9 + row.result;
        let mut t = day(format!("U12@0504+tactical={tactical} C12@0505+tactical=9"));
        t.run("march U12 [6]; U12 v 0505 [3,3]");
        t.was_read(row.result, (row.defender, theirs), (row.attacker, ours));

        let (orders, defender) = match row.defender {
            "DR*" => ("to 0509", "0509 F3 disorganized demoralized-2"),
            "DR" => ("to 0509", "0509 F3 disorganized demoralized-1"),
            "Dr" => ("stay !GC-78; to 0507", "0507 F3 disorganized"),
            "D" => ("stay", "0505 F3 disorganized"),
            "F" => ("stay", "0505 F2"),
            "f" => ("stay", "0505 F1"),
            _ => ("stay", "0505 F0"),
        };
        t.run(orders).shows("C12", &format!("{}@{defender}", 12 - theirs));
        // The march itself gave the attacker a level of fatigue.
        let (orders, attacker) = match row.attacker {
            "a" => ("U12 0505; ?march", "0505 F1"),
            "Ea" => ("U12 0505; ?action", "0505 F1"),
            "fa" => ("U12 0505; ?action", "0505 F2"),
            "Fa" => ("U12 0505; ?action", "0505 F3"),
            "Da" => ("U12 0505; ?action", "0505 F4 disorganized"),
            _ => ("?action", "0504 F4 disorganized"),
        };
        t.run(orders).shows("U12", &format!("{}@{attacker}", 12 - ours));
        assert_eq!(t.score(), format!("{theirs}-{ours}"));
    }
}

#[test]
fn gc_71_the_columns_ignore_entrenchment_and_use_the_values_before_the_combat() {
    let mut t = day("U7@0504 C6@0505+entrenchment=fort");
    t.run("march U7 [2]; U7 v 0505 =+2").was_read(2, ("Dr", 0), ("Da", 1));
    let mut t = day("U9@0504+disorganized C9@0505+disorganized");
    t.run("march U9 [2]; U9 v 0505 =+2").was_read(2, ("Dr", 0), ("Da", 0));
    t.shows("U9", "9@0504 F4 disorganized").shows("C9", "9@0505 F3 disorganized"); // GC-73
}

#[test]
fn gc_73_a_result_stops_only_the_unit_that_attacked() {
    let mut t = day("Ul@0504 U3@0504 U2@0504 C3@0505");
    t.run("activate Ul; with U3 U2 [5]; pick U3; U3 v 0505 =-1; stay; ?march").has_points(6);
    t.run("U2 v 0505 =-2; stay; ?action").shows("C3", "3@0505 F3");
    t.run("march C3; ?march");
}

#[test]
fn gc_74_the_owner_shares_a_loss_and_the_letters_fall_on_all() {
    let mut t = day("U12@0504+tactical=7 C1@0505 C5@0505 C6@0505");
    t.run("march U12 [2]; U12 v 0505 =+6");
    assert_eq!(t.asked(), "1 confederate loss");
    t.run("pick U12 !GC-74; pick C1; pick C1 !GC-74; pick C5; pick C5; to 0509");
    t.shows("C1", "eliminated").shows("C5", "3@0509 F3 disorganized demoralized-1");
    t.shows("C6", "6@0509 F3 disorganized demoralized-1");
}

#[test]
fn gc_74_a_surplus_loss_is_ignored() {
    let mut t = day("U12@0504+tactical=5 C1@0505 C1b@0505");
    t.run("march U12 [2]; U12 v 0505 =+10; ?advance").was_read(10, ("DR*", 3), ("a", 0));
    assert_eq!((t.at("C1 C1b"), t.score()), ("eliminated eliminated".into(), "2-0".into()));
}

#[test]
fn gc_75_an_advance_is_free_and_ignores_zones_and_then_the_zone_holds_the_unit() {
    let mut t = day("U9@0504 Ul@0504 U1@0504 C1@0505 C2@0604 hill:0505");
    t.run("march U9 [6]; U9 v 0505 =+8; U9 0505; ride").has_points(4).shows("U9", "9@0505 F1");
    assert_eq!(t.at("Ul"), "0505");
    assert_eq!(t.run("U9 0506 !GC-41").verdict("U9 v 0604 as prepared"), "legal");
}

#[test]
fn gc_75_after_a_bare_a_the_unit_marches_on() {
    let mut t = day("U9@0503 C1@0505 road:0503-0504-0505-0506-0507");
    t.run("march U9 [6]; U9 0504; U9 v 0505 =+6; U9 0505; U9 0506 0507").has_points(1);
}

#[test]
fn gc_75_any_of_an_assaults_units_may_advance() {
    let mut t = day("Ul@0504 U4@0504 U5@0504 U6@0504 C1@0505");
    t.run("assault Ul; U4 U5 v 0505 [1,1,1]; with U6 !GC-75; with U5; stay; ?action");
    assert_eq!(t.at("U4 U5 Ul"), "0504 0505 0504");
}
