use serde_json::json;

use crate::{Desk, STONY_RUN, has};

#[test]
fn a_new_scenario_is_sound_and_playable_under_every_rule_set() {
    for rules in sandtable::internals::game::rule_sets() {
        let desk = Desk::new();
        desk.run(0, &format!("new battles/bull-run --rules {rules}"));
        assert_eq!(desk.run(0, "check battles/bull-run --json").json(), json!({ "problems": [] }));
        assert_eq!(desk.run(0, "show battles/bull-run --json").json()["title"], "Bull Run");
        let report =
            desk.run(0, "playtest battles/bull-run --games 4 --set supplies=5 --json").json();
        has(&report, json!({ "games": 4, "errors": 0 }));
        assert!(report["battles"].as_u64() > Some(0));
    }
}

#[test]
fn any_folder_name_makes_a_title() {
    let desk = Desk::new();
    for (name, title) in [("1862", "1862"), ("#lee's,[day]", "#lee's,[day]"), ("_", "Untitled")] {
        desk.run(0, &format!("new {name}"));
        assert_eq!(desk.run(0, &format!("show {name} --json")).json()["title"], title);
    }
}

#[test]
fn a_copy_is_the_same_scenario() {
    let desk = Desk::with_script("-- Mine.\n");
    desk.run(0, "new copy --from stony");
    assert_eq!(desk.read("copy/scenario.yaml"), STONY_RUN);
    assert_eq!(desk.read("copy/scenario.lua"), "-- Mine.\n");

    desk.run(0, "new sharpsburg --from antietam");
    assert_eq!(desk.run(0, "show sharpsburg --json").out, desk.run(0, "show antietam --json").out);
}

#[test]
fn nothing_is_overwritten() {
    let desk = Desk::with_script("-- Mine.\n");
    for arguments in ["new stony", "new stony --from antietam", "new stony --from stony"] {
        desk.run(1, arguments).only_tells(&["already"]);
    }
    assert_eq!(desk.read("stony/scenario.yaml"), STONY_RUN);

    std::fs::remove_file(desk.path("stony/scenario.yaml")).unwrap();
    desk.run(1, "new stony").only_tells(&["scenario.lua", "already"]);
    assert_eq!(desk.read("stony/scenario.lua"), "-- Mine.\n");
    assert!(!desk.path("stony/scenario.yaml").exists());
}

#[test]
fn an_unknown_name_makes_no_folder() {
    let desk = Desk::new();
    desk.run(1, "new mine --rules blue-and-grey").only_tells(&["\"blue-and-gray\""]);
    desk.run(1, "new mine --from mill-crek").only_tells(&["\"mill-creek\""]);
    assert!(!desk.path("mine").exists());
}

#[test]
fn the_command_suggested_can_be_typed() {
    let told = Desk::new().command("new").arg("a b").output().unwrap().stderr;
    crate::holds(&String::from_utf8(told).unwrap(), &["sandtable edit 'a b'"]);
}

#[test]
fn a_generated_scenario_is_sound_at_any_size_and_its_seed_repeats_it() {
    let desk = Desk::new();
    for size in ["1x1", "2x3", "40x2", "24X18"] {
        desk.run(0, &format!("new {size} --generate --seed 5 --size {size}"));
        assert_eq!(desk.run(0, &format!("check {size} --json")).json(), json!({ "problems": [] }));
    }
    let told = desk.run(0, "new first/map --generate").err;
    let seed = told.lines().find_map(|line| line.strip_prefix("Seed: ")).unwrap();
    desk.run(0, &format!("new second/map --generate --seed {seed}"));
    assert_eq!(desk.read("first/map/scenario.yaml"), desk.read("second/map/scenario.yaml"));
    has(&desk.run(0, "show first/map --json").json()["grid"], json!({"columns": 20, "rows": 15}));
    has(&desk.run(0, "playtest 24X18 --games 2 --json").json(), json!({ "games": 2, "errors": 0 }));
}

#[test]
fn a_size_or_seed_needs_generate_and_must_make_sense() {
    let desk = Desk::new();
    for size in ["20", "0x5", "20x1000", "axb"] {
        desk.run(2, &format!("new mine --generate --size {size}")).only_tells(&["like 20x15"]);
    }
    for arguments in ["--seed 3", "--size 9x9", "--generate --from antietam"] {
        desk.run(2, &format!("new mine {arguments}")).only_tells(&["--generate"]);
    }
    assert!(!desk.path("mine").exists());
}

#[test]
fn show_leaves_out_off_map_hexes() {
    let desk = Desk::new();
    desk.run(0, "new mine");
    let text =
        desk.read("mine/scenario.yaml").replace("  places:", "  off_map: 0101-0102\n  places:");
    std::fs::write(desk.path("mine/scenario.yaml"), text).unwrap();
    let shown = desk.run(0, "show mine --json").json();
    let hexes = shown["hexes"].as_object().unwrap();
    assert!(hexes.len() == 78 && !hexes.contains_key("0102"));
}
