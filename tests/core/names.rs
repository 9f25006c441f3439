//! Names that a script gets wrong, caught before the line runs.

use sandtable::internals::ai::Level;
use sandtable::internals::game::{Game, Setup, check};
use sandtable::internals::problem::Problem;
use sandtable::internals::scenario::{Document, Edit};

use crate::driver::{RULES, SCENARIO, at_start, document, files};

/// The problems of a handler that the check doesn't run. Its body is on line 2.
fn in_handler(body: &str) -> Vec<Problem> {
    check(&document(&format!("rules:on('enter', function(g, who, there)\n{body}\nend)"))).problems
}

#[test]
fn a_misspelt_name_is_given_with_its_line_and_a_suggestion() {
    for (body, words) in [
        ("g:eliminate('Alfa')", "there is no unit \"Alfa\". Did you mean \"a\"?"),
        ("g:move('y', '0101')", "there is no unit \"y\""),
        ("g:move('a', { '0101', '0909' })", "0909"),
        ("if there:is_in('Mil') then end", "place or area \"Mil\". Did you mean \"Mill\"?"),
        ("if who.at:is_in 'mill' then end", "Did you mean \"Mill\"?"),
        ("g:area('Mall')", "Did you mean \"Mill\"?"),
        ("g:add_score('rde', 1, 'x')", "side \"rde\". Did you mean \"red\"?"),
        ("g:units({ kind = 'foot', side = 'bleu' })", "Did you mean \"blue\"?"),
        ("g:units { kind = { 'foot', 'hors' } }", "kind of unit \"hors\""),
        ("g:zone({ enemy_of = 'Red' }, 'land')", "Did you mean \"red\"?"),
        ("g:finish({ winner = 'blu' })", "Did you mean \"blue\"?"),
        ("g:terrain('plain', 'bogg')", "terrain \"bogg\". Did you mean \"bog\"?"),
        ("g:set_hexside(there, '0101', 'wal', true)", "Did you mean \"wall\"?"),
        ("if who.side == 'Blue' and true then end", "Did you mean \"blue\"?"),
        ("if 'bogs' ~= there.terrain then end", "Did you mean \"bog\"?"),
        ("if g:unit('a').at.label == '0707' then end", "0707"),
        ("local u = g:unit('a') local at = u.at print(at:is_in('Mil'))", "\"Mil\""),
        ("for _, u in ipairs(g:units()) do print(u.id == 'z') end", "unit \"z\""),
        ("g:elimnate(who)", "g has no \"elimnate\". Did you mean \"eliminate\"?"),
        ("g:push('atc')", "there is no rule \"atc\". Did you mean \"act\"?"),
        ("rules.release(g, 'Alfa')", "there is no unit \"Alfa\". Did you mean \"a\"?"),
        ("rules.bring_in(g, 'y')", "there is no unit \"y\""),
        ("print(g.params.bonsu)", "there is no param \"bonsu\". Did you mean \"bonus\"?"),
        ("if g.params.bonu then end", "Did you mean \"bonus\"?"),
        ("local p = g.params print(p.weather + 1)", "there is no param \"weather\""),
        ("rules.relase(g, who)", "there is no rule \"relase\". Did you mean \"release\"?"),
        ("rules:release(g, who)", "Write rules.release(...), with a dot."),
        ("rules:act(g, 'red')", "Write rules.act(...), with a dot."),
        ("rules.side_title('rad')", "Did you mean \"red\"?"),
    ] {
        let problems = in_handler(body);
        let [problem] = &problems[..] else { panic!("{body} gave {problems:?}") };
        assert!(problem.to_string().contains(words), "{body} gave {problem}");
        assert_eq!(
            (&*problem.file, problem.line, problem.is_error()),
            ("script.lua", Some(2), false)
        );
    }
}

#[test]
fn comments_computed_names_and_other_text_are_left_alone() {
    for body in [
        "-- g:unit('nobody')",
        "--[[ g:place('Nowhere') ]] g:log(\"g:unit('nobody')\")",
        "g:unit('brigade-' .. g.turn) g:hex(g.turn .. '01') g:place(('%s'):format('x'))",
        "g:unit('\\97')",
        "g:move('a', '0102', 'flight') g:add_score('red', 1, 'Mills') g:store('bleu')",
        "g:units({ side = g.vars.names['odd'], might = 2 })",
        "if who.name == 'Nobody' or 'the ' .. who.side == 'the red' then end",
        "local unit = { side = 'left' } print(unit.side == 'left')",
        "local function turn(side) return side == 'left' end",
        "local g = { unit = print } g:unit('nobody')",
        "print(g.params.bonus, g.params.weather or 'fine', rules:is_handled('enter'))",
        "if g.params.weather then print(g.params.weather) end",
        "local weather = g.params.weather print(weather or 'fine')",
        "if rules.supply then rules.supply(g) end print(rules.charts.terrain)",
        "local rules = { own = print } rules.own() rules:own()",
        "print(g:terrain('bog'):has('0103'), there:has('lane', '0101'))",
    ] {
        assert_eq!(in_handler(body), [], "{body}");
    }
}

#[test]
fn an_error_in_the_scenario_hides_no_misspelt_name() {
    let script = "rules:on('enter', function(g)\ng:place('Mil') g:unit('b') g:elimnate('a')\nend)";
    for (right, wrong) in [("kind: horse", "kind: hors"), ("0601", "0909"), ("t: plain", "t: plan")]
    {
        let scenario = SCENARIO.replace(right, wrong);
        let all = [("scenario.yaml", &*scenario), ("rules.lua", RULES), ("script.lua", script)];
        let problems = check(&files(&all)).problems;
        let [error, place, method] = &problems[..] else { panic!("{wrong} gave {problems:?}") };
        assert!(error.is_error() && error.file == "scenario.yaml");
        assert!(place.to_string().contains("Did you mean \"Mill\"?"));
        assert!(method.to_string().contains("Did you mean \"eliminate\"?"));
    }
}

#[test]
fn a_name_that_has_already_failed_is_reported_once() {
    for (body, meant) in [
        ("g:place('Mil')", "Mill"),
        ("rules.taken_by(g, 'Mil')", "Mill"),
        ("rules.relase(g, 'a')", "release"),
        ("print(g.params.bonsu + 1)", "bonus"),
    ] {
        let problems = check(&document(&at_start(body))).problems;
        let [problem] = &problems[..] else { panic!("{body} gave {problems:?}") };
        assert!(problem.is_error());
        assert_eq!(problem.help, Some(format!("Did you mean \"{meant}\"?")));
    }
}

#[test]
fn the_shipped_scripts_and_the_manuals_examples_raise_no_alarm() {
    let read = |path: &std::path::Path| std::fs::read_to_string(path).unwrap();
    let files = |folder: &str| std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    // Each is wrapped in a function that never runs, so that only its names are looked at.
    let scripts = files("scripts/std").chain(files("scripts/rules/blue-and-gray"));
    let scripts = scripts.filter(|path| path.is_file());
    let text: String =
        scripts.map(|path| format!("local function _()\n{}\nend\n", read(&path))).collect();
    // The examples are loaded, as some declare what others name.
    let mut examples = Vec::new();
    for page in ["docs/lua-api.md", "docs/blue-and-gray.md"] {
        let page = read(page.as_ref());
        let blocks = page.split("```lua").skip(1);
        examples.extend(blocks.map(|block| block.split("```").next().unwrap().to_owned()));
    }
    for name in ["antietam", "mill-creek"] {
        let applies = |lua: &&String| name == "antietam" || !lua.contains("At Antietam");
        let text = text.clone() + &String::from_iter(examples.iter().filter(applies).cloned());
        let mut document = Document::open(name.as_ref()).unwrap();
        assert_eq!(check(&document).problems, [], "{name}");
        document.apply(Edit::Mods(vec!["all.lua".into()]));
        document.apply(Edit::ScriptText { name: "all.lua".into(), text });
        assert_eq!(check(&document).problems, [], "{name}");
    }
}

#[test]
fn nor_do_those_of_great_campaigns_whose_examples_also_play() {
    let blocks = include_str!("../../docs/gcacw-modding.md").split("```lua").skip(1);
    let mut text: String = blocks.map(|block| block.split("```").next().unwrap()).collect();
    for folder in ["scripts/rules/gcacw", "scripts/mods"] {
        for file in std::fs::read_dir(folder).unwrap().flatten().filter(|it| it.path().is_file()) {
            let script = std::fs::read_to_string(file.path()).unwrap();
            text += &format!("do local function _()\n{script}\nend end\n");
        }
    }
    let mut document = Document::open("gaines-mill".as_ref()).unwrap();
    let mods = [&document.scenario().mods[..], &["all.lua".into()]].concat();
    document.apply(Edit::Mods(mods));
    document.apply(Edit::ScriptText { name: "all.lua".into(), text });
    assert_eq!(check(&document).problems, []);
    let mut game = Game::start(&document, &Setup::with_seed(1)).unwrap();
    crate::driver::computer_plays(&mut game, [Level::Random; 2], 20_000);
    assert!(game.result().is_some());
}

#[test]
fn a_rule_that_takes_self_may_be_called_with_a_colon() {
    let script = "function rules:own(g) end function rules.other(self, g) end
        rules:on('enter', function(g) rules:own(g) rules:other(g) end)";
    assert_eq!(check(&document(script)).problems, []);
}
