//! Mods state only the difference.

use sandtable::internals::game::{Game, Setup, check};
use sandtable::internals::playtest::{Batch, Study};

use crate::driver::*;

#[test]
fn wraps_nest_in_the_order_rule_set_then_mods_then_script() {
    let wrap = |name: &str| {
        format!("rules:wrap('word', function(inner) return '{name}(' .. inner() .. ')' end)\n")
    };
    let document = files(&[
        ("scenario.yaml", &format!("{SCENARIO}mods: [mods/first.lua, second]")),
        ("rules.lua", &format!("{RULES}function rules.word() return 'base' end")),
        ("mods/first.lua", &wrap("first")),
        ("second/init.lua", "require('parts.wrap') require('parts/wrap')"),
        ("second/parts/wrap.lua", &wrap("second")),
        ("script.lua", &(wrap("script") + &at_start("g:log(rules.word())"))),
    ]);
    assert_eq!(
        log(&Game::start(&document, &Setup::default()).unwrap()),
        ["script(second(first(base)))"]
    );
}

#[test]
fn a_rule_set_can_build_on_a_shipped_one() {
    let script =
        "rules:extends('blue-and-gray') rules:declare('terrain', { { name = 'swamp', cost = 4 } })";
    let scenario = "{format: 1, title: T, rules: mine.lua, sides: [a, b], turns: 1, map: {grid: {columns: 2, rows: 2}, terrain: {default: swamp}}}";
    let checked = check(&files(&[("scenario.yaml", scenario), ("mine.lua", script)]));
    let terrain = checked.catalog.unwrap().terrain;
    assert_eq!((&*terrain[0].name, &*terrain.last().unwrap().title), ("clear", "Swamp"));
}

#[test]
fn a_rule_set_can_include_a_shipped_mod_which_loads_once() {
    let script = "rules:extends('gcacw') rules:include('depots') rules:include('depots')";
    for mods in ["[]", "[depots]"] {
        let scenario = format!(
            "{{format: 1, title: T, rules: mine.lua, mods: {mods}, sides: [union, confederate], turns: 1, map: {{grid: {{columns: 2, rows: 2}}, terrain: {{default: clear}}}}}}"
        );
        let checked = check(&files(&[("scenario.yaml", &scenario), ("mine.lua", script)]));
        assert!(!checked.problems.iter().any(|problem| problem.is_error()), "{mods}");
        let kinds = checked.catalog.unwrap().kinds;
        assert_eq!(kinds.iter().filter(|kind| kind.name == "depot").count(), 1);
    }
    assert_faults(&[("\nrules:include('depot') --!", "\"depots\"")]);
}

#[test]
fn a_patch_changes_only_what_it_names() {
    let patches = "rules:chart('table', { low = { 'a', 'b' }, high = { 'c', 'd' } })
        rules:patch('table', { high = { [2] = 'e' } })
        rules:patch('terrain', { bog = { cost = 5, look = { color = '#102030' } } })
        rules:patch('params', { bonus = 4 })";
    let game = start(
        &(patches.to_owned()
            + &at_start(
                "local c = rules.charts g:log('{}; {}; {} {} {}', c.table.low, c.table.high, c.terrain.bog.cost, c.terrain.plain.cost, g.params.bonus)",
            )),
    );
    assert_eq!(log(&game), ["a and b; c and e; 5 1 4"]);
    assert_eq!(game.catalog().terrain[1].look.color.unwrap().0, [16, 32, 48]);
}

#[test]
fn a_slip_in_a_patch_or_a_declaration_fails_at_its_line() {
    assert_faults(&[
        ("rules:patch('terain', {})", "Did you mean \"terrain\"?"),
        ("rules:patch('terrain', { bag = { cost = 1 } })", "Did you mean \"bog\"?"),
        ("rules:patch('terrain', { bog = { cots = 1 } })", "Did you mean \"cost\"?"),
        ("rules:patch('terrain', { bog = { cost = 'two' } })", "must be a number"),
        ("rules:patch('terrain', { bog = 2 })", "must be a table"),
        ("\nrules:patch('terrain', { bog = { look = { color = 'green' } } }) --!", "not a colour"),
        ("rules:declare('terrain', { { name = 'bog' } })", "already declared"),
        ("rules:declare('terrain', { name = 'fen' })", "a list of rows"),
        ("\nrules:declare('fields', { { name = 'rank' } }) --!", "no default"),
        ("rules:declare('fields', { { name = 'side', default = 1 } })", "the core uses that name"),
        ("rules:declare('params', { { name = 'p', default = 9, max = 3 } })", "at most 3"),
        ("rules:declare('routes', { { name = 'wall' } })", "a hexside has this name"),
        ("function rules.wrap() end", "part of `rules` itself"),
    ]);
}

#[test]
fn a_param_comes_from_the_set_up_or_else_the_scenario() {
    let script = at_start("g:log('{}', g.params.bonus)");
    let document = files(&[
        ("scenario.yaml", &format!("{SCENARIO}params: {{bonus: 2}}")),
        ("rules.lua", RULES),
        ("script.lua", &script),
    ]);
    let started = |params: &[(&str, serde_json::Value)]| {
        let mut setup = Setup::default();
        setup.params.extend(params.iter().map(|(name, value)| (name.to_string(), value.clone())));
        Game::start(&document, &setup)
            .map(|game| log(&game).remove(0))
            .map_err(|problems| problems[0].to_string())
    };
    assert_eq!(started(&[]).unwrap(), "2");
    assert_eq!(started(&[("bonus", 3.into())]).unwrap(), "3");
    assert!(started(&[("bonsu", 3.into())]).unwrap_err().contains("Did you mean \"bonus\"?"));
    assert!(started(&[("bonus", "x".into())]).unwrap_err().contains("whole number"));
}

#[test]
fn check_lists_the_problems_of_data_and_script_together() {
    let scenario =
        SCENARIO.replace("bog:", "bug:").replace("id: b", "id: a").replace("0606", "0607");
    let document =
        files(&[("scenario.yaml", &scenario), ("rules.lua", RULES), ("script.lua", "\nnot lua")]);
    let errors = check(&document).problems.into_iter().filter(|problem| problem.is_error());
    let places: Vec<_> =
        errors.map(|problem| format!("{}:{}", problem.file, problem.line.unwrap())).collect();
    assert_eq!(
        places,
        ["scenario.yaml:10", "scenario.yaml:15", "scenario.yaml:16", "script.lua:2"]
    );
}

#[test]
fn a_missing_rule_set_or_script_is_named_at_its_key() {
    let problems =
        check(&files(&[("scenario.yaml", &SCENARIO.replace("rules.lua", "blue-and-grey"))]))
            .problems;
    let found: Vec<String> = problems.iter().map(ToString::to_string).collect();
    assert!(
        found[0].starts_with("scenario.yaml:4:")
            && found[0].contains("Did you mean \"blue-and-gray\"?"),
        "{found:?}"
    );
    assert!(
        found[1].starts_with("scenario.yaml:5: there is no script \"script.lua\""),
        "{found:?}"
    );
}

#[test]
fn a_fault_in_a_shipped_rule_names_the_designers_changes() {
    let scenario =
        "{format: 1, title: T, rules: blue-and-gray, script: s.lua, sides: [a, b], turns: 1,
        map: {grid: {columns: 2, rows: 2}, terrain: {default: clear}},
        units: [{id: u, side: a, kind: infantry, at: 0101}]}";
    let script = "rules:patch('crt', {})\nrules:wrap('movement_points', function(inner, g, unit) inner(g, unit) end)";
    let problem =
        check(&files(&[("scenario.yaml", scenario), ("s.lua", script)])).problems.remove(0);
    assert!(problem.file.starts_with("<shipped>/"), "{problem}");
    assert!(
        problem
            .to_string()
            .ends_with("the wrap of movement_points at s.lua:2, the patch of crt at s.lua:1."),
        "{problem}"
    );
}

#[test]
fn rules_that_load_but_cannot_work_get_a_warning() {
    let warnings = |script: &str| -> Vec<String> {
        check(&document(script)).problems.iter().map(ToString::to_string).collect()
    };
    assert_eq!(warnings("function rules.helper() end"), [""; 0]);
    for (script, start) in [
        (
            "\nfunction rules.wroth() end",
            "script.lua:2: nothing calls rules.wroth. Did you mean \"worth\"?",
        ),
        (
            "function rules.reach() end function rules.step_cost() end",
            "script.lua:1: there is a rules.reach but no rules.outlook",
        ),
        ("rules:remove_phase('action')", "rules.lua:1: the rules have no phases"),
    ] {
        let found = warnings(script);
        assert!(found.len() == 1 && found[0].starts_with(start), "{script}\ngave {found:?}");
    }
}

#[test]
fn the_manuals_rule_set_is_sound_and_the_computer_can_play_it() {
    let manual = include_str!("../../docs/rule-sets.md");
    // The page builds each file from the blocks that start with its name.
    let file = |start: &str| -> String {
        let blocks = manual.split("```").filter(|block| block.starts_with(start));
        blocks.map(|block| block.split_once('\n').unwrap().1).collect()
    };
    let (scenario, rules) = (file("yaml\n# duel/scenario.yaml"), file("lua\n-- duel/duel.lua"));
    let document = files(&[("scenario.yaml", scenario.as_str()), ("duel.lua", rules.as_str())]);
    assert_eq!(check(&document).problems, []);
    crate::any_scenario::assert_sound(&document, 1);
    let report = Study::new(document, Batch::new(10, 1)).run(1).unwrap().main().report.clone();
    assert!(report.errors == 0 && report.battles >= 30, "{report:?}");
}

#[test]
fn the_readmes_script_plays() {
    let script = include_str!("../../README.md")
        .split("```lua")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let scenario =
        format!("{}\nscript: s.lua", include_str!("../../scenarios/mill-creek/scenario.yaml"));
    let document = files(&[("scenario.yaml", &scenario), ("s.lua", script)]);
    assert_eq!(check(&document).problems, []);
    assert_eq!(Study::new(document, Batch::new(10, 1)).run(1).unwrap().main().report.errors, 0);
}
