//! OR-54 to OR-62: the Valley, and the release of McDowell's corps.

use crate::table::Table;
use crate::trial::{departures, trial};

const JACKSON: &str = "Cl@valley+id=jackson";
const WITHHELD: &str =
    "Ul@rappahannock+held+id=mcdowell U18@rappahannock+held U18b@rappahannock+held
    U8@rappahannock+held U8b@rappahannock+held U1@rappahannock+held
    Uc1@rappahannock+held Uc1b@rappahannock+held Uc1c@rappahannock+held";

/// The segment with this much Confederate manpower in the two boxes, and the track before step 1.
fn valley(valley: u32, rappahannock: u32, track: u32, words: &str) -> Table {
    let mut words = format!("{words} track:valley={track} $manpower_cap=50");
    for (id, place, manpower) in [("Cx", "valley", valley), ("Cy", "rappahannock", rappahannock)] {
        if manpower > 0 {
            words += &format!(" {id}@{place}+manpower={manpower}");
        }
    }
    trial("valley", 35, &words)
}

#[test]
fn or_55_the_track_drops_by_1_and_stays_within_0_and_6() {
    valley(0, 0, 0, "").tracks("valley", 0);
    valley(0, 0, 6, "").tracks("valley", 5).says("(stand-in)");
    valley(30, 0, 6, JACKSON).run("attack [1]").tracks("valley", 6);
}

#[test]
fn or_56_or_57_or_58_each_band_of_manpower_and_each_row_of_the_offensive() {
    for (manpower, modifier) in [(8, 2), (15, 2), (16, 1), (28, 1), (29, 0), (42, 0), (43, -1)] {
        let mut t = valley(manpower, 20, 0, JACKSON);
        for die in 1..=6 {
            let (result, track, loss) = match die + modifier {
                ..=1 => ("Overwhelming Victory", 4, 1),
                2 => ("Decisive Victory", 3, 1),
                3 => ("Substantive Victory", 2, 1),
                4 | 5 => ("Marginal Victory", 1, 1),
                _ => ("Failure", 0, 2),
            };
            t.again(&[]).run(&format!("attack [{die}]")).says(result).tracks("valley", track);
            assert_eq!(t.added_to("Confederate offensive"), Some(modifier));
            t.reads("Cx", "manpower", &(manpower - loss).to_string());
        }
    }
}

#[test]
fn or_58_the_offensive_is_optional_and_needs_jackson_and_a_loss_may_eliminate_a_unit() {
    valley(24, 0, 0, JACKSON).run("decline; ?after").reads("Cx", "manpower", "24");
    valley(24, 5, 0, "Cl@rappahannock+id=jackson").run("?after").says("Jackson is not there");
    let mut t = valley(7, 0, 0, &format!("{JACKSON} Cc1@valley"));
    t.run("attack [1]; pick Cc1").has("Cc1 jackson", "eliminated, valley").scores(1);
}

#[test]
fn or_60_each_modifier_of_the_release() {
    for (in_valley, on_rappahannock, track, modifier) in [
        (29, 18, 0, 0),
        (29, 19, 0, 1),
        (29, 39, 0, 1),
        (29, 40, 0, 2),
        (28, 0, 0, -1),
        (16, 0, 0, -1),
        (15, 0, 0, -2),
        (0, 0, 0, -2),
        (29, 0, 6, 5),
    ] {
        let t = valley(in_valley, on_rappahannock, track, &format!("{WITHHELD} dice:6,6"));
        assert_eq!(t.added_to("Union release"), Some(modifier), "{in_valley} {on_rappahannock}");
    }
}

#[test]
fn or_54_or_61_the_release_counts_what_the_offensive_left_and_adds_to_earlier_ones() {
    let mut t = valley(16, 0, 0, &format!("{JACKSON} {WITHHELD}"));
    t.run("attack [4,2,4]");
    assert_eq!(t.added_to("Union release"), Some(1 - 2));
    t.run("with U8").on_turn(42, &[]).run("decline [1,5]; with U8b");
    t.reads("U8 U8b U18", "held", "false false true");
}

#[test]
fn or_15_a_leader_freed_after_all_his_units_have_left_joins_the_largest() {
    let mut t = valley(0, 0, 0, "Ul@rappahannock+held+id=mcdowell U8@S5512 U18@S5613");
    t.again(&[1, 1]).run("?after").has("mcdowell", "S5613");
}

#[test]
fn or_62_freed_units_march_to_the_map_or_ship_to_fort_monroe_outside_the_limit() {
    let words = "$phases=valley,off_map_movement U21@fort-monroe U21b@fort-monroe dice:1,2";
    let mut t = valley(0, 0, 0, &format!("{WITHHELD} {words}"));
    t.run("with U18 U18b").until("departure").has("U18", "rappahannock").run("transfer U8 !OR-59");
    t.send("sail U21", "N2726").send("transfer U18", "fort-monroe").play("go");
    t.send("sail U21b", "N2726").send("transfer U18b", "north-edge");
    t.has("U18 mcdowell U18b", "fort-monroe on 41, fort-monroe on 41, N0101-N5801 on 40");
}

#[test]
fn or_13_or_57_units_on_their_way_to_or_from_the_valley_do_not_count_in_it() {
    let words = "C9@valley C20@valley C21@N0109 $phases=off_map_movement,valley";
    let mut t = departures(34, &format!("{words} {JACKSON}"));
    t.run("transfer C21").send("transfer C20", "rappahannock").play("stay");
    t.until("offensive").play("attack");
    assert_eq!(t.added_to("Confederate offensive"), Some(2));
}
