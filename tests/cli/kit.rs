//! Starting a mod or a rule set, testing it, and loading it beside others.

use serde_json::{Value, json};

use crate::{Desk, has, holds};

const MODS: [&str; 5] =
    ["weather", "step-losses", "supply-lines", "command-range", "random-reinforcements"];

#[test]
fn each_template_is_sound_tested_and_playable() {
    let desk = Desk::new();
    for (name, flags) in [
        ("a", "--mod"),
        ("b", "--mod --rules gcacw"),
        ("c", "--rule-set"),
        ("d", "--rule-set --generate --seed 3"),
    ] {
        desk.run(0, &format!("new {name} {flags}")).tells(&["init.lua", "sandtable test"]);
        desk.run(0, &format!("check {name}")).prints(&["no problems"]);
        assert!(desk.run(0, &format!("test {name} --json")).json()["passed"].as_u64().unwrap() > 1);
        desk.run(0, &format!("playtest {name} --games 2"));
        holds(&desk.read(&format!("{name}/.sandtable/types/sandtable.lua")), &["---@meta"]);
        holds(&desk.read(&format!("{name}/.luarc.json")), &[".sandtable"]);
    }
    desk.write("a/.luarc.json", "{}");
    desk.run(0, "kit a");
    assert_eq!(desk.read("a/.luarc.json"), "{}");
}

fn assert_passes(name: &str, least: u64) {
    let told = Desk::new().command(&format!("test {name} --json")).output().unwrap();
    let told: Value = serde_json::from_slice(&told.stdout).unwrap();
    let failed = told["tests"].as_array().unwrap().iter().filter(|test| !test["problem"].is_null());
    assert_eq!(Vec::from_iter(failed), Vec::<&Value>::new(), "{name}");
    assert!(told["passed"].as_u64().unwrap() >= least, "{name} has lost tests");
}

#[test]
fn the_cases_of_blue_and_gray_pass() {
    assert_passes("blue-and-gray", 100);
    assert_passes("antietam", 20);
    MODS.iter().chain(&["hidden-strength"]).for_each(|name| assert_passes(name, 4));
}

#[test]
fn the_cases_of_great_campaigns_pass() {
    assert_passes("gcacw", 50);
}

#[test]
fn the_cases_of_on_to_richmond_pass() {
    assert_passes("on-to-richmond", 40);
}

#[test]
fn the_cases_of_skirmish_pass() {
    assert_passes("skirmish", 80);
}

#[test]
fn the_five_mods_play_antietam_alone_and_together() {
    let desk = Desk::new();
    for mods in MODS.map(String::from).into_iter().chain([MODS.join(", ") + ", hidden-strength"]) {
        desk.write("modded.yaml", format!("base: antietam\nmods: {{add: [{mods}]}}\n"));
        desk.run(0, "check modded.yaml").prints(&["no problems"]);
        desk.run(0, "playtest modded.yaml --games 1 --ai confederate=random");
    }
}

#[test]
fn a_failed_test_gives_its_line_and_stops_no_other() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("stony/tests")).unwrap();
    desk.write(
        "stony/tests/help.lua",
        "return function(t, hex)\n  expect(t:at('oak'), hex)\nend\n",
    );
    let tests = r#"local stands = require("help")
test("wrong", function()
  stands(setup(), "0101")
end)
test("illegal", function() setup():give("move elm to 0101") end)
test("endless", function() while true do end end)
test("right", function() stands(setup():give("move oak to 0502"), "0502") end)
"#;
    desk.write("stony/tests/oak.lua", tests);
    desk.run(1, "test stony")
        .prints(&[
            "expected \"0101\", but got \"0202\"",
            "help.lua:2",
            "tests/oak.lua:3",
            "is refused by rule",
            "instructions",
            "ok      stony/tests/oak.lua: right",
        ])
        .tells(&["3 of 4 tests failed"]);
    has(
        &desk.run(0, "test stony/tests --only RIGHT --json").json(),
        json!({ "passed": 1, "failed": 0 }),
    );
    desk.run(1, "test stony --only nothing").only_tells(&["no test's name"]);
    desk.run(1, "test wether").only_tells(&["\"weather\""]);
}

#[test]
fn a_scenario_with_no_tests_is_checked_by_random_play() {
    Desk::new().run(0, "test stony").prints(&["random play"]);
    let late =
        "rules:on('turn_start', function(g)\n  if g.turn == 4 then g:unit('okk'):fly() end\nend)";
    Desk::with_script(&late.replace("'okk'", "'o' .. 'kk'"))
        .run(1, "test stony")
        .prints(&["seed 1", "scenario.lua:2"]);
}

#[test]
fn check_says_which_of_two_mods_wins_unless_one_builds_on_the_other() {
    let desk = Desk::new();
    let woods = |about: &str, cost: u32| {
        format!(
            "rules:about({{ {about} }})\nrules:patch('terrain', {{ forest = {{ cost = {cost} }} }})"
        )
    };
    desk.write("stony/thin.lua", woods("name = 'thin', version = '1.2'", 2));
    desk.write("stony/thick.lua", woods("name = 'thick', version = '1'", 4));
    desk.change("mods: []", "mods: [thin.lua, thick.lua]");
    desk.run(0, "check stony").prints(&[
        "both patch terrain.forest.cost",
        "thick.lua wins: it sets 4",
        "thin.lua:2 has set 2",
    ]);
    assert_eq!(desk.run(0, "explain stony move oak 0302 --json").json()["cost"], 4);

    for (requires, status, words) in [
        ("'thin >=1.1', 'blue-and-gray'", 0, "no problems"),
        ("'thin >=2'", 1, "thick requires thin >=2, and this is version 1.2.0"),
        ("'weather'", 1, "thick requires weather, which is not loaded"),
        ("'sandtable >=99'", 1, "requires sandtable >=99"),
    ] {
        desk.write(
            "stony/thick.lua",
            woods(&format!("name = 'thick', version = '1', requires = {{ {requires} }}"), 4),
        );
        desk.run(status, "check stony").prints(&[words]);
    }
}

#[test]
fn the_schema_takes_the_shipped_scenarios_and_refuses_slips() {
    let desk = Desk::new();
    for name in sandtable::internals::files::shipped_scenarios() {
        desk.run(0, &format!("new {name}-copy --from {name}"));
        let schema = desk.read(&format!("{name}-copy/.sandtable/scenario.schema.json"));
        let mut compiler = boon::Compiler::new();
        compiler.add_resource("urn:schema", serde_json::from_str(&schema).unwrap()).unwrap();
        let mut accepts = |part: &str, yaml: &str| {
            let mut schemas = boon::Schemas::new();
            let index = compiler.compile(&format!("urn:schema{part}"), &mut schemas).unwrap();
            let value =
                serde_json::to_value(serde_yaml::from_str::<serde_yaml::Value>(yaml).unwrap())
                    .unwrap();
            schemas.validate(&value, index).map_err(|error| format!("{error:#}"))
        };
        for (file, part) in
            [("scenario", ""), ("map", "#/definitions/map"), ("units", "#/definitions/units")]
        {
            if let Ok(yaml) =
                std::fs::read_to_string(desk.path(&format!("{name}-copy/{file}.yaml")))
            {
                assert_eq!(accepts(part, &yaml), Ok(()), "{name}/{file}");
            }
        }
        assert_eq!(accepts("", "base: antietam\nunits: {change: {a: {at: '0101'}}}"), Ok(()));
        for (old, slip) in
            [("turns: 5", "turns: many"), ("turns: 5", "trns: 5"), ("top: flat", "top: round")]
        {
            assert!(accepts("", &crate::STONY_RUN.replace(old, slip)).is_err(), "{slip}");
        }
    }
}

#[test]
fn each_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Desk::new().run(0, &format!("completions {shell}")).prints(&["playtest", "remove-missing"]);
    }
}
