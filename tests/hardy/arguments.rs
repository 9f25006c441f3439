//! Every function that the Lua API declares, called with arguments that are sound in part.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use sandtable::internals::ai::{Level, Player};
use sandtable::internals::game::Answer;
use sandtable::internals::game::{Game, Picking, Rejection, Setup, check};
use sandtable::internals::problem::Problem;

use crate::{STONY_RUN, cases, read};

const DECLARATIONS: [&str; 5] = [
    include_str!("../../scripts/types/sandtable.lua"),
    include_str!("../../scripts/std/events.lua"),
    include_str!("../../scripts/std/objectives.lua"),
    include_str!("../../scripts/std/reinforcements.lua"),
    include_str!("../../scripts/std/cups.lua"),
];

/// Adds one of each thing that Stony Run lacks.
const PRELUDE: &str = "rules:declare('boxes', { { name = 'port' } }) \
    rules:declare('tracks', { { name = 'mood', min = 0, max = 9 } }) \
    rules:declare('markers', { { name = 'mine' } }) \
    rules:declare('fields', { { name = 'bow', type = 'direction', default = 1 } }) \
    rules:declare('sheets', { { name = 'tally', columns = { 1 }, rows = { 'Hits' } } }) \
    local function ring() local t = {} t[1], t.t = t, t return t end\n";

/// What is absurd anywhere.
const ABSURD: &str = "nil | true | false | 0 | -1 | 7 | 256 | 2147483647 | -2147483648 | 4294967296 | \
    math.maxinteger | math.mininteger | 0.5 | 1e99 | -1e99 | 1e308 | 1/0 | -1/0 | 0/0 | '' | ' ' | '{}{' | \
    '\\0' | '\\xff' | 'é' | ('x'):rep(70000) | {} | { {} } | { 1, nil, 3 } | { [0.5] = 1 } | ring() | print | rules";

const ABSURD_IN_PLAY: &str = "g | g.vars | g:unit('fir') | g:hex('0101') | g:everywhere() | refuse('r', 'No.') | g:attacks()";

/// Values for each type, or for a parameter's name. `<Type>` stands for one of that type.
const SOUND: &[(&str, &str)] = &[
    ("dice", "'2d6'"),
    ("class", "'land'"),
    ("sheet", "'tally'"),
    ("row", "'Hits'"),
    ("column", "1"),
    ("aid", "'combat'"),
    ("field", "'bow' | 'moved' | 'strength'"),
    ("size", "{ min = <integer>, max = <integer> }"),
    ("items", "g:units() | { <any>, <any> }"),
    (
        "what",
        "'terrain' | 'hexsides' | 'routes' | 'areas' | 'kinds' | 'sides' | 'results' | 'fields' | 'hex_fields' | 'params' | 'boxes' | 'tracks' | 'markers' | 'templates' | 'overlays' | 'aids' | 'sheets'",
    ),
    (
        "rows",
        "{ { name = 'new', <Key> = <any> } } | { { name = 'new', default = <any>, <Key> = <any>, <Key> = <any> } }",
    ),
    (
        "Key",
        "default | min | max | title | like | color | width | steps | choices | type | kinds | cost | pattern | interval | columns | rows | inputs | counter | back | attacker",
    ),
    ("changes", "{ forest = { <Key> = <any> } } | { <any> }"),
    ("where", "{ before = <PhaseName> }"),
    ("scope", "'map' | 'unit'"),
    ("Game", "g"),
    ("HexRef[]", "{ <HexRef>, <HexRef> } | <HexRef>"),
    ("HexRef", "'0202' | '0303' | '0806' | g:hex('0101')"),
    ("Hex", "g:hex('0202') | g:hex('0806')"),
    (
        "UnitFilter",
        "{ side = <Side> } | { strength = <any> } | { status = <any> } | { except = <UnitRef>, formation = <string> } | { id = <any> }",
    ),
    (
        "NewUnit",
        "{ side = <Side>, kind = 'infantry', id = <string>, strength = <integer>, bow = <Direction>, name = <string> }",
    ),
    ("Unit", "g:unit('oak') | g:unit('ash') | g:unit('fir')"),
    ("Side", "'union' | 'confederate'"),
    ("Area", "g:everywhere() | g:zone({}, 'land') | g:area({ '0303' })"),
    ("Reach", "g:reach(<MoveTerms>)"),
    ("MoveTerms", "{ unit = <Unit>, points = <number>, class = 'land', rule = 'r', <Term> }"),
    (
        "Term",
        "minimum_move = <boolean> | entering = { { area = <Area>, cost = <number> } } | exits = { { area = <Area>, cost = <number> } } | entries = { { hex = <Hex>, cost = <number> } } | turning = { field = <field>, cost = <number>, free = <integer> }",
    ),
    (
        "TraceTerms",
        "{ from = <HexRef[]>, class = 'land', points = <number> } | { to = <HexRef[]>, class = 'land', closed = <Area> }",
    ),
    ("Trace", "g:trace(<TraceTerms>)"),
    ("Family", "g:moves(<UnitFilter>)"),
    ("Arc", "{ field = <field>, arc = { <integer> } }"),
    (
        "Working",
        "{ modifiers = { { name = <string>, value = <integer> } } } | { details = { { <string>, <any> } } } | { seen_by = <Side>, needs = <string> }",
    ),
    ("ChartCell", "{ row = <integer>, columns = { <any> }, numbers = { <any> } }"),
    ("Assessment", "{ column = '1-1', summary = <any> } | { column = <any> }"),
    (
        "Option",
        "{ 'yes', <any> } | { { unit = <Unit>, path = <HexRef[]>, facing = <Direction> } } | { { hexside = <HexRef[]> } } | { g:sets(<items>, <size>) } | { <Family>, 'end' }",
    ),
    (
        "Question",
        "{ prompt = <string>, about = { <Unit> } } | { labels = { yes = <any> }, moves_left = <integer> } | { check = <fun>, hint = <fun> } | { advice = <fun> }",
    ),
    (
        "Destination",
        "{ turn = <integer>, at = <HexRef[]>, via = <string> } | { turn = <integer>, box = <BoxName> }",
    ),
    ("Verdict", "{ winner = <Side>, level = <string>, reason = <string> }"),
    (
        "About",
        "{ name = <string>, version = '1.0', requires = <any> } | { name = 'a', version = <any> }",
    ),
    ("PhaseName", "'movement'"),
    ("Phase[]", "{ <Phase> }"),
    (
        "Phase",
        "{ name = <string>, step = <fun>, when = <fun> } | { name = 'new', phases = { { name = 'in', step = 'movement' } }, repeat_until = <fun> }",
    ),
    ("EventName", "'turn_start' | 'enter'"),
    (
        "RuleName",
        "'worth' | 'verdict' | 'status' | 'reach' | 'outlook' | 'objectives' | 'step_cost' | 'turn_title' | 'veil' | 'propose_attacks' | 'standing_orders' | 'check_setup'",
    ),
    ("ChartName", "'terrain' | 'crt'"),
    ("HexsideName", "'creek' | 'road'"),
    ("TerrainName", "'forest'"),
    ("PlaceName", "'Stony Town'"),
    ("OwnedName", "'Stony Town' | 'port'"),
    ("BoxName", "'port'"),
    ("TrackName", "'mood'"),
    ("MarkerName", "'mine'"),
    ("Direction", "1 | 6"),
    ("fun", "function() return <any> end"),
    ("boolean", "true | false"),
    ("integer", "1 | 2"),
    ("number", "1 | 2.5"),
    ("string", "'word' | 'moved'"),
];

/// What scripts may write besides calls.
const ASSIGNMENTS: [&str; 6] = [
    "g.vars[<any>] = <any>",
    "g:store('s').key = { <any>, [<string>] = <any> }",
    "(<Unit>)[<field>] = <any>",
    "(<Unit>).side = <Side>",
    "(<Unit>).formation = <string>",
    "(<Unit>).arrives = <Destination>",
];

struct Writer<R> {
    rng: R,
    is_in_play: bool,
}

impl<R: Rng> Writer<R> {
    fn one_of(&mut self, choices: &str) -> String {
        let choice = *Vec::from_iter(choices.split(" | ")).choose(&mut self.rng).unwrap();
        let mut parts = choice.split(['<', '>']).enumerate();
        parts
            .by_ref()
            .map(|(place, part)| if place % 2 == 1 { self.value(part, part) } else { part.into() })
            .collect()
    }

    fn value(&mut self, name: &str, of_type: &str) -> String {
        let by_name = SOUND.iter().find(|(key, _)| *key == name);
        let sound = by_name.or(SOUND.iter().find(|(key, _)| of_type.starts_with(key)));
        match sound
            .filter(|_| ["Key", "Term", "Game"].contains(&of_type) || self.rng.random_bool(0.8))
        {
            Some((_, choices)) => self.one_of(choices),
            None if self.is_in_play && self.rng.random_bool(0.15) => self.one_of(ABSURD_IN_PLAY),
            None => self.one_of(ABSURD),
        }
    }
}

/// Each declared function, as a call whose arguments are `<name type>`.
fn calls() -> Vec<(String, Vec<(&'static str, &'static str)>)> {
    let (mut calls, mut params) = (Vec::new(), Vec::new());
    for line in DECLARATIONS.iter().flat_map(|text| text.lines()) {
        if let Some((name, of_type)) =
            line.strip_prefix("---@param ").and_then(|it| it.split_once(' '))
        {
            params.push((name.trim_end_matches('?'), of_type));
        } else if let Some((name, _)) =
            line.strip_prefix("function ").and_then(|it| it.split_once('('))
        {
            let called = match name.split_once(':') {
                Some(("Game", method)) => format!("g:{method}"),
                Some((class, method)) if class != "rules" => format!("(<{class}>):{method}"),
                _ => name.into(),
            };
            calls.extend((!name.starts_with("effects.")).then(|| (called, params.clone())));
        }
        params.retain(|_| line.starts_with("---"));
    }
    calls
}

/// A line of Lua for each of the functions of play, or of loading.
fn lines(rng: impl Rng, is_in_play: bool) -> Vec<String> {
    let mut writer = Writer { rng, is_in_play };
    let assignments = ASSIGNMENTS.iter().filter(|_| is_in_play);
    let mut lines: Vec<String> = assignments.map(|line| writer.one_of(line)).collect();
    for (called, params) in
        calls().into_iter().filter(|it| it.0.starts_with("rules:") != is_in_play)
    {
        let arguments =
            Vec::from_iter(params.iter().map(|(name, of_type)| writer.value(name, of_type)));
        lines.push(format!("local _ = {}({})", writer.one_of(&called), arguments.join(", ")));
    }
    lines
}

fn assert_blames_a_script(problem: &Problem, line: &str) {
    assert!(problem.file.ends_with(".lua"), "{line}\ngave {:.500}", problem.to_string());
}

/// Whatever a script has made of the game can be shown, saved and played on, or else blamed on it.
fn look_at(game: &mut Game, line: &str) {
    let _ = (game.log(), game.result(), game.sheet("tally"));
    let mut problems = Vec::from_iter(game.to_json().err());
    if game.decision().is_some() {
        problems.extend(game.picks(&Picking::default()).err());
        problems.extend(Player::new(Level::Quick, 1, 0).choose(game).err());
    }
    problems.iter().for_each(|problem| assert_blames_a_script(problem, line));
}

#[test]
fn in_play() {
    let (mut passed, mut failed) = (0, 0);
    for rng in cases(40) {
        let lines = lines(rng, true);
        let script = format!(
            "{PRELUDE}local cases = {{\n{}}}\nlocal numbers = {{}} for n = 1, #cases do numbers[n] = n end\n\
             rules:insert_phase({{ before = 'movement' }}, {{ name = 'try', step = function(g)\n\
             cases[g:choose('union', 'case', numbers)](g) end }})",
            String::from_iter(lines.iter().map(|line| format!("function(g) {line} end,\n")))
        );
        let document = read(&[("scenario.yaml", STONY_RUN), ("scenario.lua", &script)]).unwrap();
        let mut game = Game::start(&document, &Setup::default()).unwrap();
        let before = game.to_json().unwrap();
        for (line, number) in lines.iter().zip(1..) {
            println!("{line}");
            match game.answer(Answer::Number(number)) {
                Ok(()) => {
                    passed += 1;
                    look_at(&mut game, line);
                    if game.to_json().ok().as_ref() != Some(&before) && number % 4 == passed % 4 {
                        assert_eq!(
                            Game::from_save(&game.to_save(), "save").unwrap().mismatch,
                            None,
                            "{line}"
                        );
                    }
                    game.undo().unwrap();
                }
                Err(Rejection::Failed(problem)) => {
                    failed += 1;
                    assert_blames_a_script(&problem, line);
                }
                Err(refused) => panic!("{line}\ngave {refused}"),
            }
            assert_eq!(game.to_json().unwrap(), before, "{line}");
        }
    }
    println!("{passed} calls were taken, and {failed} refused");
    assert!(passed > failed / 3 && failed > passed / 10, "the cases miss one side of the checks");
}

#[test]
fn while_loading() {
    for line in cases(20).flat_map(|rng| lines(rng, false)) {
        println!("{line}");
        let script = format!("{PRELUDE}{line}");
        let document = read(&[("scenario.yaml", STONY_RUN), ("scenario.lua", &script)]).unwrap();
        let problems = check(&document).problems;
        match Game::start(&document, &Setup::default()) {
            Ok(mut game) => look_at(&mut game, &line),
            Err(_) => assert!(problems.iter().any(Problem::is_error), "{line}"),
        }
    }
}
