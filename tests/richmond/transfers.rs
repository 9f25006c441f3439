//! OR-11 to OR-15: the boxes, and transfers between them and the map.

use crate::trial::{departures, scripted};

#[test]
fn or_11_or_12_each_route_runs_both_ways_from_each_end_of_its_hexes() {
    for (side, more, routes) in [
        (
            "U",
            "union:norfolk",
            &[
                ("fort-monroe", "east-edge", "S5810-S5821 on 11"),
                ("S5810", "fort-monroe", "fort-monroe on 11"),
                ("S5821", "fort-monroe", "fort-monroe on 11"),
                ("rappahannock", "north-edge", "N0101-N5801 on 14"),
                ("N0101", "rappahannock", "rappahannock on 14"),
                ("N5801", "rappahannock", "rappahannock on 14"),
                ("norfolk", "south-edge", "S2524-S4924 on 14"),
                ("S2524", "norfolk", "norfolk on 14"),
            ][..],
        ),
        (
            "C",
            "",
            &[
                ("valley", "rappahannock", "rappahannock on 15"),
                ("rappahannock", "valley", "valley on 15"),
                ("valley", "hanover-junction", "N0101-N0111 on 17"),
                ("N0101", "valley", "valley on 17"),
                ("N0111", "valley", "valley on 17"),
                ("valley", "richmond", "N0112-N0126 on 19"),
                ("N0112", "valley", "valley on 19"),
                ("N0126", "valley", "valley on 19"),
                ("rappahannock", "north-edge", "N0101-N5801 on 14"),
                ("N2001", "rappahannock", "rappahannock on 14"),
                ("norfolk", "south-edge", "S2524-S4924 on 14"),
                ("S2524", "norfolk", "norfolk on 14"),
                ("S4924", "norfolk", "norfolk on 14"),
            ],
        ),
    ] {
        let units = (1..).zip(routes).map(|(n, route)| format!("{side}{n}@{} ", route.0));
        let mut t = departures(10, &(String::from_iter(units) + more));
        for (n, (_, to, expected)) in (1..).zip(routes) {
            t.send(&format!("transfer {side}{n}"), to).has(&format!("{side}{n}"), expected);
        }
    }
}

#[test]
fn or_11_or_14_nobody_leaves_from_another_hex_by_the_enemys_route_or_in_an_enemy_zone() {
    for words in [
        "U1@N0109 U2@N0120 U3@S3024 U4@S5711 U5@S5811 C9@S5812",
        "C1@S5815 C2@S2424 C3@S5024 C4@N2002 C5@N2001 U9@N2101",
        "C1@S3024 C2@N0127 C3@N0209 C4@N0627 C5@S5810 union:norfolk",
    ] {
        let mut t = departures(10, words);
        for n in 1..=5 {
            t.run(&format!("transfer {}{n} !OR-14", &words[..1]));
        }
    }
}

#[test]
fn or_14_the_owner_picks_a_free_hex_and_the_unit_arrives_fresh_and_may_act() {
    let mut t = departures(10, "U5@fort-monroe+fatigue=4 C5@S5811 C6@S5820");
    t.run("transfer U5").on_turn(11, &[]);
    assert_eq!(t.hexes_offered(), "S5813 S5814 S5815 S5816 S5817 S5818");
    t.run("pick S5815").shows("U5", "5@S5815 F0").until("action").run("march U5; ?march");
}

#[test]
fn or_14_with_no_free_hex_it_waits_a_turn() {
    let mut t = departures(10, "U5@fort-monroe C1@S5811 C2@S5814 C3@S5817 C4@S5820");
    t.run("transfer U5").on_turn(11, &[]).has("U5", "S5810-S5821 on 12").says("U5 must wait");
}

#[test]
fn or_13_a_unit_that_leaves_loses_its_works_and_rests_on_the_way() {
    let words = "C5@N0109+entrenchment=fort+disorganized $phases=off_map_movement,recovery";
    let mut t = departures(10, words);
    t.run("transfer C5").on_turn(11, &[]).reads("C5", "disorganized", "false");
    t.reads("C5", "entrenchment", "\"none\"");
}

#[test]
fn or_15_a_leader_travels_only_with_a_subordinate_and_both_sides_share_the_rappahannock() {
    let words = "C5@valley C6@valley+formation=X Cl@valley U5@rappahannock";
    let mut t = departures(10, words);
    t.run("transfer Cl !OR-11").send("transfer C6", "rappahannock").has("Cl", "valley");
    t.send("transfer C5", "hanover-junction").run("?travel; go");
    t.on_turn(15, &[]).has("C6 U5", "rappahannock, rappahannock");
    t.on_turn(17, &[]).run("pick N0105; ?departure").has("C5 Cl", "N0105, N0105");
    t.reads("C6 U5", "manpower", "6 5");
}

#[test]
fn or_15_of_several_leaders_any_may_go_and_one_left_alone_joins_another_unit() {
    let mut t = departures(10, "U5@S5815 Ul@S5815 Ug@S5815 U6@S5613");
    t.run("transfer U5; with Ul").has("U5 Ul Ug", "fort-monroe on 11, fort-monroe on 11, S5613");
}

#[test]
fn a_leader_goes_on_alone_if_a_script_eliminates_his_unit_on_the_way() {
    let wreck = "rules:on('turn_end', function(g) if g.turn == 10 then g:eliminate('U21') end end)";
    let words = "U21@fort-monroe Ul@fort-monroe U5@S5815";
    let mut t = scripted("off_map_movement", 10, words, wreck);
    t.send("sail U21", "N5119").play("go").on_turn(11, &[]).has("Ul", "S5815").scores(-21);
    assert_eq!(t.prints("print(rules.free_shipping(g, 'union'))"), "42");
}
