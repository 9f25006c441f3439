//! The shipped campaign, against its order of battle and its places.

use crate::table::{Table, shipped};

fn peninsula() -> Table {
    shipped("peninsula", "")
}

#[test]
fn pm_24_the_manpower_at_the_start() {
    let t = peninsula();
    let manpower = |side: &str, place: &str| -> i64 {
        let troops = t.view().units.into_iter().filter(|unit| {
            let is_there = unit.in_box.as_deref().or(unit.at.map(|_| "map")) == Some(place);
            is_there
                && unit.side == side
                && ["infantry", "cavalry", "artillery"].contains(&&*unit.kind)
        });
        troops.map(|unit| unit.fields["manpower"].as_i64().unwrap()).sum()
    };
    let union = ["map", "fort-monroe", "rappahannock"].map(|place| manpower("union", place));
    assert_eq!(union, [133, 20, 72]);
    let places = ["map", "norfolk", "rappahannock", "valley"];
    assert_eq!(places.map(|place| manpower("confederate", place)), [37, 22, 22, 24]);
    assert_eq!(t.view().units.len(), 81);
}

#[test]
fn some_units_of_the_order_of_battle() {
    let mut t = peninsula();
    t.has("mcclellan porter rains ship-point-depot", "S5613, S5512, S5310, S5810");
    t.has("gunboat-1 gunboat-2 virginia jackson", "chesapeake, hampton-roads, norfolk, valley");
    t.reads("porter hunt jackson", "tactical", "2 2 4").reads(
        "hunt siege-train",
        "artillery",
        "16 8",
    );
    t.reads("gunboat-2", "monitor", "true").reads("wool", "garrison", "true");
    t.reads("mcdowell mccall king shields ricketts hartsuff", "held", &["true"; 6].join(" "));
    for (id, pool, turn) in [
        ("siege-train", "none", 8),
        ("johnston", "none", 9),
        ("franklin", "baltimore", 14),
        ("j-r-anderson", "south-carolina", 14),
        ("pendleton", "richmond", 35),
    ] {
        let unit = t.unit(id);
        assert_eq!((unit.fields["pool"].as_str(), unit.arrives.unwrap().turn), (Some(pool), turn));
    }
}

#[test]
fn or_31_or_32_or_47_or_76_the_campaign_starts_as_the_rules_say() {
    let mut t = peninsula();
    assert_eq!(
        (t.asked(), t.turn_title()),
        ("1 union invasion".into(), "Saturday 5 April 1862".into())
    );
    t.tracks("valley", 0).tracks("command_points", 2).tracks("posture", 0).scores(0);
    assert_eq!(t.marked("battery"), "S4617 S4815 S5310 S5408");
    let scenario = t.seen().scenario();
    assert_eq!(scenario.turns, 112);
    for county in scenario.map.areas.keys().filter(|name| name.ends_with(" County")) {
        let is_union = ["Warwick County", "Elizabeth City County"].contains(&county.as_str());
        assert_eq!(t.owner(county), if is_union { "union" } else { "confederate" }, "{county}");
    }
    let params =
        "print(g.params.bridging_base .. ' ' .. g.params.wide_crossings .. g.params.phases)";
    assert_eq!(t.prints(params), "N0627 S3409/S3509");
}

#[test]
fn every_one_of_the_32_landings_is_on_a_waterway() {
    let mut t = peninsula();
    assert_eq!(t.seen().scenario().map.areas["landing"].len(), 32);
    assert_eq!(t.prints("print(#rules.landings(g))"), "32");
    for (hex, expected) in [
        ("S1906", "james 43"),
        ("S0810", "james 56"),
        ("N3728", "york 29"),
        ("N2717", "york 44"),
        ("N5632", "mobjack 4"),
    ] {
        let lua =
            format!("local l = rules.landing(g:hex('{hex}')) print(l.waterway .. ' ' .. l.sail)");
        assert_eq!(t.prints(&lua), expected);
    }
}

#[test]
fn the_first_ten_days_bring_in_the_scheduled_units() {
    let mut t = peninsula();
    t.game().fix_next_dice(&[3; 200]);
    t.skip_to("11 union departure");
    t.has("early rodes d-h-hill johnston stuart", "S4511, S4511, S4511, N0627, N0627");
    t.has(
        "hooker siege-train richardson franklin",
        "fort-monroe, fort-monroe, fort-monroe, waiting",
    );
    assert!(t.units_with("unsupplied").is_empty());
}
