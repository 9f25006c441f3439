//! GC-83 to GC-86: cavalry retreat.

use crate::day::day;
use crate::table::Table;

/// Infantry has come next to 0505, with 6 points left.
fn approached(words: &str) -> Table {
    let mut t = day(format!("C5@0503 road:0503-0504-0505-0506 {words}"));
    t.run("march C5 [6]; C5 0504");
    t
}

#[test]
fn gc_83_the_hex_must_hold_only_cavalry_and_have_the_enemy_in_its_zone() {
    approached("Uc3@0505 Uc2@0505 Ul@0505").run("?cavalry_retreat");
    approached("Uc3@0505 U1@0505").run("?march");
    approached("Uc3@0505 Ua1@0505").run("?march");
    approached("Uc3@0505 river:0504/0505").run("?march");
}

#[test]
fn gc_83_it_may_try_as_a_march_begins_but_only_once_in_that_march() {
    let mut t = day("C5@0504 Uc1@0505 road:0503-0504");
    t.run("march C5 [6]; retreat [1]; C5 0503; C5 0504; ?march; end; march C5; ?cavalry_retreat");
}

#[test]
fn gc_83_each_hex_has_its_own_try() {
    let mut t = approached("Uc2@0505 Uc2b@0404");
    t.run("retreat [1]; retreat [1]; ?march");
    assert_eq!(t.rolls("cavalry retreat").len(), 2);
}

#[test]
fn gc_84_the_roll_goes_by_combat_value_mountains_and_the_enemys_arm() {
    for (words, expected) in [
        ("Uc3@0505", 2),
        ("Uc2@0505", 0),
        ("Uc1@0505", -1),
        ("Uc1@0505+disorganized", -1),
        ("Uc3@0505+disorganized", 0),
        ("Uc2@0505 Uc1@0505", 2),
        ("Uc2@0505 mountain:0505", 3),
    ] {
        let added = approached(words).run("retreat [1]").added_to("cavalry retreat");
        assert_eq!(added, Some(expected), "{words}");
    }
    let mut t = day("Cc5@0504 Uc2@0505");
    t.run("march Cc5; retreat [3]; ?march").shows("Uc2", "2@0505 F0");
    assert_eq!(t.added_to("cavalry retreat"), Some(-2));
}

#[test]
fn gc_85_the_enemy_loses_half_the_roll_rounded_down() {
    for (die, left) in [(2, 5), (3, 5), (5, 4)] {
        let mut t = approached("Uc2@0505 Ul@0505");
        t.run(&format!("retreat [{die}]; to 0509")).has_points(left).shows("Uc2", "2@0509 F1");
        assert_eq!(t.at("Ul"), "0509");
    }
    let mut t = day("C5@0504 Uc3@0505");
    t.run("march C5 [1]; retreat [6]; to 0509").has_points(0);
}

#[test]
fn gc_85_an_assault_is_cancelled_with_its_fatigue_spent() {
    let words = "C5@0504 Cl@0504 Uc2@0505";
    let mut t = day(words);
    t.run("assault Cl; C5 v 0505; retreat [4]; to 0509; ?action").shows("C5", "5@0504 F1");
    assert_eq!(t.added_to("attacker"), None);
    let mut t = day(words);
    assert_eq!(t.run("assault Cl; C5 v 0505; retreat [1,1,1,1]").added_to("attacker"), Some(2));
}

#[test]
fn gc_86_weak_or_worn_out_cavalry_is_disorganized_too() {
    for (unit, expected) in [
        ("manpower=1", "1@0509 F1 disorganized"),
        ("manpower=2+fatigue=3", "2@0509 F4"),
        ("manpower=2+fatigue=4", "2@0509 F4 disorganized"),
    ] {
        approached(&format!("Uc@0505+{unit}")).run("retreat [6]; to 0509").shows("Uc", expected);
    }
}

#[test]
fn gc_86_cavalry_with_no_path_cannot_try() {
    approached("Uc3@0505 default:water clear:0503-0508").run("?march").shows("Uc3", "3@0505 F0");
}
