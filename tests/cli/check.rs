use serde_json::{Value, json};

use crate::{Desk, STONY_RUN, has, holds};

const YAML: &str = "stony/scenario.yaml";
const LUA: &str = "stony/scenario.lua";

#[track_caller]
fn has_error(report: &Value, file: &str, line: usize, words: &[&str]) {
    let is_there = |problem: &&Value| {
        problem["file"].as_str().unwrap().replace('\\', "/") == file && problem["line"] == line
    };
    let problem = report["problems"].as_array().unwrap().iter().find(is_there);
    let problem = problem.unwrap_or_else(|| panic!("nothing at {file}:{line} in {report}"));
    assert_eq!(problem["severity"], "error");
    holds(problem["message"].as_str().unwrap(), words);
}

#[test]
fn a_sound_scenario_has_no_problems_however_it_is_named() {
    let desk = Desk::new();
    for arguments in ["check stony --json", "--json check stony/scenario.yaml"] {
        assert_eq!(desk.run(0, arguments).json(), json!({ "problems": [] }));
    }
    for name in sandtable::internals::files::shipped_scenarios() {
        desk.run(0, &format!("check {name}")).prints(&["no problems"]);
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let desk = Desk::new();
    let clean = desk.run(0, "show stony --json").out;
    desk.write(YAML, format!("\u{feff}{}", STONY_RUN.replace('\n', "\r\n")));
    assert_eq!(desk.run(0, "show stony --json").out, clean);
}

#[test]
fn every_problem_is_listed_at_once_with_its_place_and_mend() {
    let desk = Desk::with_script("local fine = 1\nrules:wrap(\"wrth\", function() end)\n");
    let terrain = desk.change("forest:", "forrest:");
    let hex = desk.change("at: \"0202\"", "at: \"0902\"");
    let id = desk.change("id: yew", "id: elm");

    let report = desk.run(1, "check --json stony").json();
    has_error(&report, YAML, terrain, &["forrest", "\"forest\""]);
    has_error(&report, YAML, hex, &["0902", "0802"]);
    has_error(&report, YAML, id, &["elm"]);
    has_error(&report, LUA, 2, &["wrth", "\"worth\""]);

    let place = format!("scenario.yaml:{terrain}");
    let quoted = "forrest: [\"0302\", \"0304-0306\"]";
    desk.run(1, "check stony")
        .prints(&[&place, quoted, "scenario.lua:2"])
        .tells(&["4 errors", "Further checks wait"]);
}

#[test]
fn broken_yaml_still_gets_json() {
    let desk = Desk::new();
    let line = desk.change("turns: 5", "turns: 5: 6");
    has_error(&desk.run(1, "check stony --json").json(), YAML, line, &[]);
}

#[test]
fn a_scenario_that_is_not_there_still_gets_json() {
    let report = Desk::new().run(1, "check antietan --json").json();
    has(&report["problems"][0], json!({ "severity": "error", "file": "antietan", "line": null }));
    holds(report["problems"][0]["message"].as_str().unwrap(), &["\"antietam\""]);
}

#[test]
fn a_fault_in_lua_has_its_line() {
    for (script, line, word) in [
        ("local a = 1\nlocal b = = 2\n", 2, "="),
        ("\n\nwhile true do end\n", 3, "endless loop"),
        ("rules:on(\"turn_start\", function(g)\n  g:unit(\"oka\")\nend)\n", 2, "\"oak\""),
    ] {
        has_error(
            &Desk::with_script(script).run(1, "check stony --json").json(),
            LUA,
            line,
            &[word],
        );
    }
}

#[test]
fn a_warning_stops_nothing() {
    let desk = Desk::new();
    let line = desk.change("mods: []", "weather: fine");
    let report = desk.run(0, "check stony --json").json();
    has(&report["problems"][0], json!({ "severity": "warning", "line": line }));
    desk.run(0, "check stony").prints(&["weather", "0 errors, 1 warning."]);
    desk.run(0, "playtest stony --games 1");
}

#[test]
fn an_error_stops_every_command_that_plays_or_draws() {
    let desk = Desk::new();
    let place = format!("scenario.yaml:{}", desk.change("forest:", "forrest:"));
    for arguments in [
        "show stony --json",
        "explain stony move oak 0303",
        "play stony --json",
        "render stony -o map.svg",
        "playtest stony --json",
    ] {
        desk.run(1, arguments).only_tells(&[&place, "forrest"]);
    }
    assert!(!desk.path("map.svg").exists());
}

#[test]
fn a_file_that_is_not_utf8_has_the_line_of_its_first_bad_byte() {
    let desk = Desk::new();
    let latin = b"# One\n# Two\n# Caf\xe9\n# \xe9\n";
    desk.write(LUA, latin);
    desk.run(1, "check stony").prints(&["scenario.lua", "line 3 is not UTF-8"]);

    desk.change("units:", "units: units.yaml\nx-units:");
    for file in ["stony/units.yaml", YAML] {
        desk.write(file, latin);
        has_error(&desk.run(1, "check stony --json").json(), file, 3, &["UTF-8"]);
    }
}

#[test]
fn a_script_is_not_taken_for_a_scenario() {
    Desk::new().run(1, "check stony/scenario.lua").prints(&["is a script", "folder, \"stony\""]);
}

#[test]
fn a_script_that_the_scenario_does_not_name_gets_a_warning() {
    let desk = Desk::with_script("rules:patch('terrain', { forest = { cost = 2 } })");
    desk.change("script: scenario.lua\n", "");
    desk.run(0, "check stony").prints(&["scenario.lua is never run", "script: scenario.lua"]);
    desk.change("mods: []", "mods: [scenario.lua]");
    desk.run(0, "check stony").prints(&["no problems"]);
}

#[test]
fn a_script_that_defines_a_shipped_rule_again_is_warned() {
    let desk = Desk::with_script("\nfunction rules.release(g) g:log('Mine.') end");
    desk.run(0, "check stony").prints(&[
        "replaces the rule \"release\"",
        "scenario.lua:2",
        "rules:wrap",
    ]);
}

#[test]
fn a_script_may_name_the_first_parts_of_a_formation() {
    let desk = Desk::with_script(
        "rules:on('turn_end', function(g) g:units({ formation = 'I Corps' }) end)",
    );
    desk.run(0, "check stony").prints(&["there is no formation"]);
    desk.change("id: elm,", "id: elm, formation: I Corps / Meade,");
    desk.run(0, "check stony").prints(&["no problems"]);
}

#[test]
fn a_rule_test_with_a_slip_in_it_fails() {
    for (body, words) in [
        ("setup({ param = { stacking = 3 } })", "Did you mean \"params\"?"),
        ("expect(nil)", "what is wanted"),
    ] {
        let desk = Desk::new();
        std::fs::create_dir(desk.path("stony/tests")).unwrap();
        desk.write("stony/tests/slip.lua", format!("test('slip', function() {body} end)"));
        desk.run(1, "test stony").prints(&[words]);
    }
}
