//! OR-41 to OR-43 and OR-46 to OR-50 on the real map. The `gcacw` tests have the mods in full.

use crate::day::first_id;
use crate::table::Table;
use crate::trial::trial;

const BARRETTS: &str = "S3409/S3509";
const LONG_BRIDGE: &str = "N2131/N2132";
const PARAMS: &str = "$bridging_base=N0627 $wide_crossings=S3409/S3509";

/// The dice on which the first unit builds or repairs a crossing, from the hexside's first hex.
fn works(verb: &str, crossing: &str, hexside: &str, words: &str) -> Vec<u32> {
    let order = format!("{verb} {}", first_id(words));
    let job = format!("say {crossing} {}", &hexside[6..]);
    let mut t = trial("recovery", 2, &format!("{words} {PARAMS}"));
    let succeeds = |die: &u32| {
        if t.again(&[]).kind() == "river_work" {
            t.run(&format!("{order} [{die}]"));
        }
        if t.kind() == verb && t.verdict(&job) == "legal" {
            t.play(&job);
        }
        t.has_hexside(crossing, hexside)
    };
    (1..=6).filter(succeeds).collect()
}

fn destroyed(mut t: Table, orders: &str, crossing: &str, hexside: &str) -> Vec<u32> {
    let succeeds = |die: &u32| {
        !t.afresh().run(&format!("{orders}; destroy [{die}]")).has_hexside(crossing, hexside)
    };
    (1..=6).filter(succeeds).collect()
}

#[test]
fn case_11_a_bridge_between_roads_at_a_ford_and_without_one() {
    let roads = "U5@N1930 road:N1929/N1930,N1931/N1932";
    assert_eq!(works("build", "bridge", "N1930/N1931", roads), [1, 2, 3, 4, 5]);
    assert_eq!(works("build", "bridge", "N0412/N0413", "U5@N0412"), [1, 2, 3]);
}

#[test]
fn case_12_a_bridge_at_barretts_ferry() {
    assert_eq!(works("build", "bridge", BARRETTS, "U5@S3409"), [1, 2]);
    assert_eq!(works("build", "bridge", BARRETTS, "U5@S3409 $rain_turns=[1]"), [1]);
}

#[test]
fn case_13_a_roadless_major_river_10_and_11_hexes_from_richmond() {
    assert!(works("build", "bridge", "S0902/S1002", "U5@S0902").is_empty());
    assert_eq!(works("build", "bridge", "S0902/S1002", "C5@S0902"), [1, 2]);
    assert!(works("build", "bridge", "S1002/S0902", "C5@S1002").is_empty());
}

#[test]
fn case_14_destroying_a_ferry_or_a_bridge() {
    let day = |words| trial("action_cycle", 2, words);
    assert_eq!(destroyed(day("C5@S3409"), "march C5", "ferry", BARRETTS), [1, 2, 3, 4, 5]);
    assert_eq!(destroyed(day("C5@N2131"), "march C5", "bridge", LONG_BRIDGE), [1, 2, 3, 4]);
    let orders = "march U5 [6]; U5 S3409";
    assert_eq!(destroyed(day("U5@S3309 C5@S3608"), orders, "ferry", BARRETTS), [1]);
}

#[test]
fn case_15_repairs() {
    for (crossing, hexside, rain, best) in [
        ("ferry", BARRETTS, "$rain_turns=[2]", 3),
        ("bridge", "N2726/N2725", "$rain_turns=[2]", 1),
        ("ferry", "N1820/N1920", "", 5),
        ("bridge", LONG_BRIDGE, "", 3),
    ] {
        let words = format!("U5@{} broken-{crossing}:{hexside} {rain}", &hexside[..5]);
        assert_eq!(works("repair", crossing, hexside, &words), Vec::from_iter(1..=best), "{words}");
    }
}
