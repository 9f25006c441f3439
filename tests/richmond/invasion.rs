//! OR-7 and OR-8: the Union's landing.

use crate::table::Table;
use crate::trial::trial;

fn invasion() -> Table {
    let army = "Ug@S5815 Ul@S5815 U21@S5815 U21b@S5815 U20@S5815 Uc1@S5815 Ua1@S5815 Ud@S5810";
    trial("union_invasion", 1, &format!("{army} Ulx@S5816+formation=X U5@S5816+formation=X"))
}

#[test]
fn or_7_there_are_three_landings_and_the_peninsula_keeps_the_set_up() {
    let mut t = invasion();
    assert_eq!(t.choices(), ["mobjack", "peninsula", "urbanna"]);
    t.run("peninsula; ?after").has("Ug U21 U5 Ud", "S5815, S5815, S5816, S5810");
}

#[test]
fn or_8_up_to_63_land_with_their_leaders_and_the_depot_and_the_rest_go_to_fort_monroe() {
    let mut t = invasion();
    t.run("urbanna; with U21 U21b U20 Uc1 Ua1 !OR-8; with U21 U21b U20 Uc1");
    assert_eq!(t.hexes_offered(), "N5018 N5019 N5119 N5120 N5219");
    t.run("pick N5020 !OR-8; pick N5019; pick N5119; pick N5120; pick N5120; ?after");
    t.has("U21 U21b U20 Uc1 Ul Ug Ud", "N5019, N5119, N5120, N5120, N5019, N5019, N5119");
    t.has("Ua1 U5 Ulx", "fort-monroe, fort-monroe, fort-monroe");
    t.reads("Ud", "unfinished", "false").scores(0);
}

#[test]
fn or_7_mobjack_bay_is_at_ware_neck() {
    let mut t = invasion();
    assert!(t.play("mobjack").prompt().contains("stand-in"));
    t.run("with U5; pick N5632").has("U5 Ulx Ud Ul", "N5632, N5632, N5632, fort-monroe");
}
