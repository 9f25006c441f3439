//! GC-15 to GC-20: the turn, leader transfer and attachment.

use crate::day::NOTE_PHASES;
use crate::position::position;
use crate::table::table;

#[test]
fn gc_15_the_phases_of_a_day_come_in_order() {
    let mut t = table(position("U1@0101 C1@0909").script(NOTE_PHASES));
    assert_eq!(
        t.next_day().view().vars["phases"],
        "random_events leader_transfer:union leader_transfer:confederate attachment:union \
         attachment:confederate action_cycle recovery "
    );
}

#[test]
fn gc_16_each_leader_may_transfer_once_up_to_ten_hexes_to_a_subordinate() {
    let mut t = table(
        "Ul@0501 Ug@0501 U5@0501 U6@0511 U7@0512 U8@0503+formation=II default:hill \
         Cl@0101 C1@0101 C2@0102",
    );
    assert_eq!(t.asked(), "1 union leader_transfer");
    assert_eq!(["0511", "0512", "0502"].map(|hex| t.cost("Ul", hex)), ["10", "GC-16", "GC-16"]);
    t.run("Ul 0502 0503 !GC-16; Ul 0502 0503 0504 0505 0506 0507 0508 0509 0510 0511");
    t.run("Ul 0512 !GC-16; Ug 0502 0503").shows("U6", "6@0511 F0").shows("U5", "5@0501 F0");
    assert_eq!(t.at("Ul Ug"), "0511 0503");
    assert_eq!(t.asked(), "1 confederate leader_transfer");
    assert_eq!(t.skip_to("2 union leader_transfer").run("Ul 0512").at("Ul"), "0512");
}

#[test]
fn gc_16_a_transfer_is_barred_as_a_line_of_command_is() {
    for (words, expected) in [
        ("C1@0603", "GC-9"),
        ("C1@0603 default:woods", "legal"),
        ("C1@0603 U2@0503 U3@0504", "legal"),
        ("C1@0503 default:woods", "GC-9"),
        ("river:0503/0504", "GC-44"),
    ] {
        let t = table(format!("Ul@0502 U1@0502 U4@0501 U5@0505 {words}"));
        assert_eq!(t.verdict("Ul 0503 0504 0505"), expected, "{words}");
    }
}

#[test]
fn gc_17_a_merge_is_within_one_hex_and_one_type_and_is_no_loss() {
    let mut t = table("U5@0505+artillery=2 U4@0505+artillery=3 Uc3@0505 U2@0506 C5@0101");
    assert_eq!(t.asked(), "1 union attachment");
    t.run("merge Uc3 !GC-17; merge U2 !GC-17; merge U4").shows("U4", "exited");
    assert_eq!(t.shows("U5", "9@0505 F0").unit("U5").fields["artillery"], 5);
    assert_eq!(t.score(), "0-0");
    assert_eq!(t.prints("print(rules.losses(g, 'union'))"), "0");
    assert_eq!(t.run("end").asked(), "1 confederate attachment");
}

#[test]
fn gc_18_the_receiver_keeps_its_tactical_value_and_takes_the_worse_states() {
    let worse = "tactical=1+fatigue=2+disorganized+exhausted+demoralized=1+entrenchment=abatis";
    for (giver, receiver, tactical) in [("U4", "U5", 3), ("U5", "U4", 1)] {
        let mut t = table(format!("U5@0505+tactical=3+entrenchment=fort U4@0505+{worse}"));
        t.run(&format!("merge {giver}"));
        t.shows(receiver, "9@0505 F2 disorganized exhausted demoralized-1 abatis");
        assert_eq!(t.unit(receiver).fields["tactical"], tactical);
    }
}

#[test]
fn gc_19_a_detachment_has_its_parents_hex_command_and_states() {
    let states = "fatigue=1+disorganized+exhausted+demoralized=1+entrenchment=breastwork";
    let mut t = table(format!("U9@0505+tactical=3+artillery=4+{states}"));
    t.run("detach U9; pick 6 !GC-19; pick 0 !GC-19; pick 5");
    let marks = "F1 disorganized exhausted demoralized-1 breastwork";
    t.shows("U9", &format!("4@0505 {marks}")).shows("U9-det1", &format!("5@0505 {marks}"));
    let (parent, part) = (t.unit("U9"), t.unit("U9-det1"));
    assert_eq!([&part.fields["tactical"], &part.fields["artillery"]], [1, 0]);
    assert_eq!([&parent.fields["tactical"], &parent.fields["artillery"]], [3, 4]);
    assert_eq!(part.formation, parent.formation);
    assert_eq!(t.score(), "0-0");
}

#[test]
fn gc_19_only_infantry_detaches_and_it_keeps_a_point() {
    let mut t = table("U3@0505 U1@0101 Uc5@0202 Ua5@0303");
    t.run("detach U1 !GC-19; detach Uc5 !GC-19; detach Ua5 !GC-19");
    t.run("detach U3; pick 3 !GC-19; pick 2").shows("U3", "1@0505 F0");
}

#[test]
fn gc_19_a_side_has_at_most_six_detachments_at_once() {
    let mut t = table("U18@0505 C5@0101");
    for _ in 0..6 {
        t.run("detach U18; pick 1");
    }
    t.run("detach U18 !GC-19; merge U18-det1; pick U18; detach U18; pick 2");
    t.shows("U18", "11@0505 F0").run("end; detach C5; pick 1").shows("C5", "4@0101 F0");
}

#[test]
fn gc_20_a_unit_with_no_leader_may_join_one_of_its_type_in_reach() {
    for (words, expected) in [
        ("Ux@0505+formation=II", "legal"),
        ("Ux@0506+formation=II", "GC-20"),
        ("Ux@0505+formation=II C1@0603", "GC-20"),
        ("Ux@0505+formation=II+kind=artillery", "legal"),
        ("Ux@0505+formation=II+kind=cavalry", "GC-20"),
        ("Ux@0505+formation=II Ulb@0505+formation=II", "GC-20"),
        ("Ux@0509+formation=II+kind=cavalry Ulc@0510+formation=C Uc1@0510+formation=C", "legal"),
        ("Ux@0509+formation=II Ulc@0510+formation=C Uc1@0510+formation=C", "GC-20"),
    ] {
        let mut t = table(format!("Ul@0502 U5@0502 {words}"));
        assert_eq!(t.until("attachment").verdict("join Ux"), expected, "{words}");
    }
    let mut t = table("Ul@0502 U5@0502 U4@0505+formation=II dice:6,1");
    t.run("join U4").until("action").run("activate Ul; with U4; stay [3]").has_points(4);
}
