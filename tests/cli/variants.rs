//! A variant, given to the commands that take a scenario.

use crate::{Desk, ELM_ATTACKS};

const LONGER: &str = "format: 1
base: stony
title: A strong Elm
script: strong.lua
units:
  change:
    elm: {strength: 8}
";

fn desk() -> Desk {
    let desk = Desk::with_script("function rules.motto() return 'Stand' end");
    desk.write("strong.yaml", LONGER);
    desk.write(
        "strong.lua",
        "rules:on('game_start', function(g) g:log(rules.motto() .. ' fast.') end)",
    );
    desk
}

#[test]
fn every_command_takes_a_variant() {
    let desk = desk();
    desk.run(0, "check strong.yaml");
    let shown = desk.run(0, "show strong.yaml --json").json();
    let elm = shown["units"].as_array().unwrap().iter().find(|unit| unit["id"] == "elm").unwrap();
    assert_eq!((&shown["title"], &elm["strength"]), (&"A strong Elm".into(), &8.into()));
    desk.run(0, "render strong.yaml -o map.svg");
    assert_eq!(desk.run(0, "playtest strong.yaml --games 2 --seed 1 --json").json()["games"], 2);
    desk.run(0, "new whole --from strong.yaml");
    std::fs::remove_dir_all(desk.path("stony")).unwrap();
    assert_eq!(desk.run(0, "show whole --json").json()["units"], shown["units"]);
}

#[test]
fn a_save_replays_after_the_variant_and_its_base_are_gone() {
    let desk = desk();
    desk.answer(0, "play strong.yaml --seed 1 --save game.json", ELM_ATTACKS);
    std::fs::remove_dir_all(desk.path("stony")).unwrap();
    let refusal = desk.run(1, "show strong.yaml").err;
    assert!(
        refusal.contains("no scenario \"stony\"") && refusal.contains("strong.yaml:2"),
        "{refusal}"
    );
    for file in ["strong.yaml", "strong.lua"] {
        std::fs::remove_file(desk.path(file)).unwrap();
    }
    desk.run(0, "replay game.json").prints(&["Stand fast."]);
}

#[test]
fn problems_quote_the_file_that_has_them() {
    let desk = desk();
    let line = desk.change("kind: infantry", "kind: infantree");
    desk.write("strong.yaml", LONGER.replace("elm:", "elms:"));
    let base = format!("stony/scenario.yaml:{line}");
    desk.run(1, "check strong.yaml").prints(&[&base, "strong.yaml:7", "Did you mean \"elm\"?"]);
    desk.run(1, "new whole --from strong.yaml");
    assert!(!desk.path("whole").exists());
}
