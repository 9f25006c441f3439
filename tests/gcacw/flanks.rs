//! GC-60 to GC-64: flanks. The attacker in 0504 covers three hexes on his own.

use crate::day::day;
use crate::modifiers::check;

const EVEN: &str = "U8@0504 C8@0505 ";

#[test]
fn gc_61_five_hexes_give_2_and_six_give_4_if_a_quarter_of_the_defence_covers_each() {
    check(
        EVEN,
        &[
            ("U2@0706", 0),
            ("U2@0606", 2),
            ("U2@0506", 4),
            ("U2@0606 U2b@0306", 4),
            ("U1@0506", 0),
            ("U1@0506 U1b@0506", 4),
            ("U2@0506+disorganized", 0),
            ("U2@0506+fatigue=4", 4),
            ("U2@0506+demoralized=1", 0),
        ],
    );
}

#[test]
fn gc_60_gc_62_closed_ground_covers_a_hex_but_takes_1_off() {
    // Five hexes are covered, and 0405 is the sixth. Rain is -1.
    check(
        "U8@0504 C8@0505 U2@0606 ",
        &[
            ("swamp:0405", 3),
            ("mountain:0405", 3),
            ("water:0405", 3),
            ("swamp:0405 trail:0505-0405", 2),
            ("river:0505/0405", 3),
            ("minor-river+ford:0505/0405", 2),
            ("creek:0505/0405", 2),
            ("provisional-swamp:0405", 2),
            ("rain", 2 - 1),
            ("rain minor-river+ford:0505/0405", 3 - 1),
            ("rain creek:0505/0405", 3 - 1),
            ("rain creek:0505/0405 road:0505-0405", 2 - 1),
            ("rain provisional-swamp:0405", 3 - 1),
            ("swamp:0405 river:0505/0405 C1@0405", 3),
        ],
    );
}

#[test]
fn gc_60_the_maps_edge_covers_a_flank() {
    assert_eq!(day("U8@0104 C8@0105 U2@0106").net("U8 v 0105"), "2");
    assert_eq!(day("U8@0102 C8@0101").net("U8 v 0101"), "1");
}

#[test]
fn gc_62_the_defenders_friends_and_restricted_zones_take_1_off_each() {
    check(
        "U8@0504 C8@0505 U2@0506 ",
        &[
            ("C1@0605 C2@0405", 2),
            ("C1@0605+demoralized=1", 4),
            ("woods:0506,0605", 3),
            ("woods:0506,0605 trail:0506-0605", 4),
            ("woods:0506,0605 U1@0706", 4),
            ("woods:0506,0605 C1@0605", 3),
            ("woods:0506,0605 C1@0605+demoralized=1", 4),
            ("river:0505/0605", 4),
        ],
    );
}

#[test]
fn gc_62_six_covered_never_give_less_than_1_nor_five_less_than_0() {
    check(
        EVEN,
        &[
            ("U2@0706 swamp:0405", 1),
            ("swamp:0405,0506", 0),
            ("swamp:0404,0405,0506,0604", 0),
            ("swamp:0405,0506,0605", 1),
            ("swamp:0404,0405,0506,0605,0604", 1),
        ],
    );
}

#[test]
fn gc_63_refused_flanks_give_1_or_2_in_place_of_the_bonus() {
    check(
        "U8@0504 C8@0505+flanks_refused ",
        &[("", 1), ("U2@0606", 1), ("U2@0606 swamp:0405", 2), ("U2@0506", 2)],
    );
    check("U8@0504 U2@0506 C4@0505+flanks_refused C4b@0505", &[("", 4), ("+flanks_refused", 2)]);
}

#[test]
fn gc_64_infantry_refuses_its_flanks_for_2_points_which_ends_its_march() {
    day("U5@0505")
        .run("march U5 [2]; refuse_flanks; ?action")
        .shows("U5", "5@0505 F1 flanks_refused");
    day("U5@0505").run("march U5 [1]; refuse_flanks !GC-64");
    day("Uc5@0505").run("march Uc5; refuse_flanks !GC-64");
    day("Ua5@0505").run("march Ua5 [6]; refuse_flanks !GC-64");
}

#[test]
fn gc_64_the_mark_goes_when_the_unit_moves_attacks_or_retreats() {
    let both = "U3@0504+flanks_refused C3@0505+flanks_refused";
    day(both).run("march U3; end").shows("U3", "3@0504 F1 flanks_refused");
    day(both).run("march U3; U3 0503").shows("U3", "3@0503 F1");
    let mut t = day(both);
    t.run("march U3 [6]; U3 v 0505 =-2").shows("U3", "3@0504 F4 disorganized");
    t.shows("C3", "3@0505 F1 flanks_refused").run("to 0507").shows("C3", "3@0507 F1");
}
