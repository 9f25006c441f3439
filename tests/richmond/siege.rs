//! OR-44, OR-67 and OR-68: the siege train.

use crate::trial::trial;

#[test]
fn or_67_it_digs_in_from_its_arrival_but_not_out_of_supply_or_off_the_map() {
    let words = "Us2>10:S5810 Us3@S5815+unsupplied Us4@fort-monroe Us5@S5815+emplacement=3";
    trial("siege_artillery", 7, words).on_turn(14, &[]).reads(
        "Us2 Us3 Us4 Us5",
        "emplacement",
        "1 0 0 3",
    );
}

#[test]
fn or_67_or_68_it_marches_only_along_routes_and_a_move_undoes_its_steps() {
    let mut t = trial("action_cycle", 2, "Us2@S5810+emplacement=3");
    t.run("march Us2 [6]; Us2 S5811 !OR-68").reads("Us2", "emplacement", "3");
    t.run("Us2 S5711").reads("Us2", "emplacement", "0");
}

#[test]
fn or_44_a_ready_train_at_f0_gains_a_fatigue_and_bombards_within_2_hexes() {
    let words =
        "Us2@S5810+emplacement=3 Us3@S5820+emplacement=3 Ua3@S5810 C1@S5811 C5@S5812 C6@S5813";
    let mut t = trial("action_cycle", 2, words);
    t.run("siege_fire Us3 !OR-44; siege_fire Ua3 !OR-44; siege_fire Us2");
    assert_eq!(t.hexes_offered(), "S5811 S5812");
    t.run("pick S5812 [3]; siege_fire Us2 !OR-44").shows("C5", "5@S5812 F0 disorganized");
    assert_eq!(t.seen().decision().unwrap().labels["siege_fire"], "Siege fire (stand-in)");
    t.reads("Us2", "fatigue", "1");
}

#[test]
fn or_68_it_never_joins_an_assault() {
    let mut t = trial("action_cycle", 2, "Ul@S5811 U5@S5811 Us2@S5811 C5@S5812 track:posture=1");
    t.run("assault Ul; U5 Us2 v S5812 !OR-68; U5 v S5812");
}

#[test]
fn or_68_or_82_it_is_eliminated_if_it_must_retreat_for_8_vp() {
    let mut t = trial("action_cycle", 2, "C3@S5811 U1@S5812 Us2@S5812");
    t.run("march C3 [6]; C3 v S5812 =+3; ?retreat")
        .has("Us2 U1", "eliminated, S5812")
        .scores(-8 - 2);
    t.afresh().run("march C3 [6]; C3 v S5812 =+0").has("Us2", "S5812");
}
