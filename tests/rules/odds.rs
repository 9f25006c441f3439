//! Odds and the table: BG-29 to BG-35.

use crate::table::table;

#[test]
fn w10_odds_round_in_the_defenders_favour() {
    for (attack, defence, column) in [
        (13, 4, "3-1"),
        (7, 4, "1-1"),
        (4, 4, "1-1"),
        (4, 5, "1-2"),
        (4, 8, "1-2"),
        (4, 9, "1-3"),
        (20, 2, "6-1"),
        (1, 9, "1-5"),
    ] {
        let t = table(format!("U{attack}@0303 C{defence}@0304"));
        let expected = format!("{attack} to {defence}: {column}");
        assert_eq!(t.odds(&format!("U{attack} v 0304")), expected);
    }
}

#[test]
fn w11_rough_and_town_double_the_defender() {
    for (map, odds) in [
        ("forest:0304", "6 to 3: 2-1"),
        ("rough:0304", "6 to 6: 1-1"),
        ("town:0304", "6 to 6: 1-1"),
        ("rough-forest:0304", "6 to 6: 1-1"),
        ("rough:0303", "6 to 3: 2-1"),
    ] {
        assert_eq!(table(format!("U6@0303 C3@0304 {map}")).odds("U6 v 0304"), odds, "{map}");
    }
}

#[test]
fn w12_doublings_do_not_multiply() {
    let t = table("U6@0303 C3@0304 town:0304 bridge:0303/0304");
    assert_eq!(t.odds("U6 v 0304"), "6 to 6: 1-1");
}

#[test]
fn w13_a_crossing_doubles_only_if_all_in_contact_use_one() {
    for (more, attack, odds) in [
        ("", "U6 v 0304", "6 to 6: 1-1"),
        ("U3@0403", "U6 U3 v 0304", "9 to 3: 3-1"),
        ("U3@0403 ford:0403/0304", "U6 U3 v 0304", "9 to 6: 1-1"),
        ("Ua3@0306", "U6 Ua3 v 0304", "9 to 6: 1-1"),
    ] {
        let t = table(format!("U6@0303 C3@0304 bridge:0303/0304 {more}"));
        assert_eq!(t.odds(attack), odds, "{more}");
    }
}

#[test]
fn w14_each_hex_is_doubled_on_its_own_merits() {
    let t = table("U8@0303 C2@0304 C3@0403 rough:0304");
    assert_eq!(t.odds("U8 v 0304 0403"), "8 to 7: 1-1");
}

#[test]
fn w15_the_attacker_may_take_a_lower_column() {
    let position = "U8@0303 C2@0304 dice:5";
    assert_eq!(table(position).play("U8 v 0304").at("U8 C2"), "eliminated eliminated");
    assert_eq!(table(position).play("U8 v 0304 at 3-1").asked(), "1 confederate retreat");
    table(position).refuses("U8 v 0304 at 5-1", "BG-34");
    table(position).refuses("U8 v 0304 at 3-2", "BG-34");
}

#[test]
fn bg30_terrain_doubles_against_guns_but_bg31_a_bridge_does_not() {
    assert_eq!(table("Ua6@0301 C3@0303 town:0303").odds("Ua6 v 0303"), "6 to 6: 1-1");
    assert_eq!(table("Ua6@0301 C3@0303 bridge:0302/0303").odds("Ua6 v 0303"), "6 to 3: 2-1");
}

const STRENGTHS: [(u32, u32); 10] =
    [(1, 5), (1, 4), (1, 3), (1, 2), (1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1)];

const TABLE: [&str; 6] = [
    "Ar Ar Dr Dr Dr Dr De De De De",
    "Ar Ar Ar Dr Dr Dr Dr Dr De De",
    "Ar Ar Ar Ar Dr Dr Dr Dr Dr De",
    "Ae Ar Ar Ar Ar Dr Dr Dr Dr Dr",
    "Ae Ae Ar Ar Ar Ar Dr Ex Ex Dr",
    "Ae Ae Ae Ae Ar Ar Ex Ex Ex Ex",
];

/// Fights one battle, and names its result from what happens on the map.
fn result_of(attack: u32, defence: u32, die: usize) -> &'static str {
    let mut t = table(format!("U{attack}@0303 C{defence}@0304 dice:{die}"));
    t.play(&format!("U{attack} v 0304"));
    match (t.at(&format!("U{attack} C{defence}")).as_str(), t.asked().as_str()) {
        ("0303 eliminated", "1 union advance") => "De",
        ("eliminated 0304", "1 confederate advance") => "Ae",
        ("0303 0304", "1 confederate retreat") => "Dr",
        ("0303 0304", "1 union retreat") => "Ar",
        ("eliminated eliminated", _) => "Ex",
        other => panic!("{attack} against {defence} on a {die} left {other:?}"),
    }
}

#[test]
fn bg35_all_sixty_cells_of_the_table() {
    for (die, row) in (1..).zip(TABLE) {
        let results = STRENGTHS.map(|(attack, defence)| result_of(attack, defence, die));
        assert_eq!(results.join(" "), row, "on a roll of {die}");
    }
}

#[test]
fn the_chances_shown_are_those_of_the_table() {
    for (column, (attack, defence)) in STRENGTHS.into_iter().enumerate() {
        let t = table(format!("U{attack}@0303 C{defence}@0304"));
        let cells = TABLE.map(|row| row.split(' ').nth(column).unwrap());
        for result in ["De", "Dr", "Ex", "Ar", "Ae"] {
            let faces = cells.iter().filter(|cell| **cell == result).count();
            let chance = t.chance(&format!("U{attack} v 0304"), result);
            assert!((chance * 6.0 - faces as f64).abs() < 1e-9, "{result} at {attack}-{defence}");
        }
    }
}
