//! Reach, zones and lines, on terms that a script sets.

use sandtable::internals::game::{Answer, Game, Move, Rejection};

use crate::driver::*;

/// Unit `a` starts in 0101, with a wall towards 0201 and a bog in 0103.
fn moving(points: &str, terms: &str, set_up: &str) -> Game {
    start(&format!(
        "function rules.step_cost(class, from, to)
           if from:has('wall', to) then return refuse('wall', 'A wall.') end
           return from:has('lane', to) and 1 / 3 or rules.charts.terrain[to.terrain].cost
         end
         function rules.zone_reaches(class, from, to) return to.terrain ~= 'bog' end
         function rules.reach(g, unit)
           local function limit(area, rule) return {{ {{ area = area, refusal = refuse(rule, 'No.') }} }} end
           return g:reach({{ unit = unit, points = {points}, class = 'all', rule = 'points', {terms} }})
         end
         function rules.act(g, side)
           local move = g:choose(side, 'move', {{ g:moves({{ 'a' }}), 'wait' }})
           if move == 'wait' then g:set_hexside('0101', '0201', 'wall', false) else g:log('{{}}', move.cost) end
         end
         {}",
        at_start(set_up)
    ))
}

/// The cost of the cheapest way to a hex, or the rule that refuses it.
fn route(game: &Game, to: &str) -> Result<f64, String> {
    match game.route(game.find_unit("a").unwrap(), hex(game, to)) {
        Ok(destination) => Ok(destination.cost),
        Err(Rejection::Refused(refusal)) => Err(refusal.rule),
        Err(Rejection::Failed(problem)) => panic!("{problem}"),
    }
}

#[test]
fn each_term_limits_a_move_and_explains_itself() {
    let gate = "g:area({ '0102' })";
    for (terms, to, expected) in [
        (String::new(), "0103", Ok(3.0)),
        (String::new(), "0201", Ok(2.0)),
        (String::new(), "0104", Err("points")),
        (String::new(), "0101", Err("order")),
        (format!("closed = limit({gate}, 'shut')"), "0102", Err("shut")),
        (format!("closed = limit({gate}, 'shut')"), "0202", Err("shut")),
        (format!("stop = limit({gate}, 'halt')"), "0102", Ok(1.0)),
        (format!("stop = limit({gate}, 'halt')"), "0202", Err("halt")),
        (format!("no_end = limit({gate}, 'pass')"), "0102", Err("pass")),
        (format!("no_end = limit({gate}, 'pass')"), "0202", Ok(2.0)),
        (format!("entering = {{ {{ area = {gate}, cost = 0.5 }} }}"), "0102", Ok(1.5)),
        (format!("leaving = {{ {{ area = {gate}, cost = 0.5 }} }}"), "0102", Ok(1.0)),
        (format!("leaving = {{ {{ area = {gate}, cost = 0.5 }} }}"), "0202", Ok(2.5)),
        ("closed = limit(g:terrain('bog'), 'wet')".into(), "0103", Err("wet")),
    ] {
        assert_eq!(
            route(&moving("3", &terms, ""), to),
            expected.map_err(String::from),
            "{terms} to {to}"
        );
    }
}

#[test]
fn a_move_that_costs_too_much_is_itemised() {
    let game = moving("2", "", "");
    let refusal = game.route(game.find_unit("a").unwrap(), hex(&game, "0103")).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "points: Alfa needs 3 movement points and has 2: plain 1, bog 2."
    );
}

#[test]
fn a_hex_that_is_too_far_says_so_whatever_else_is_in_the_way() {
    let game = moving("2", "stop = limit(g:area({ '0102' }), 'halt')", "");
    assert_eq!(route(&game, "0505"), Err("points".into()));
    let refusal = game.route(game.find_unit("a").unwrap(), hex(&game, "0202")).unwrap_err();
    assert_eq!(refusal.to_string(), "halt: No. The way is barred at 0102.");
}

#[test]
fn thirds_add_up_to_a_whole_point() {
    let lane = "for row = 1, 4 do g:set_hexside('010' .. row, '010' .. row + 1, 'lane', true) end";
    let game = moving("1", "", lane);
    assert_eq!((route(&game, "0104"), route(&game, "0105")), (Ok(1.0), Err("points".into())));
}

#[test]
fn costs_follow_the_map_as_it_changes_and_is_undone() {
    let mut game = moving("1", "", "");
    assert_eq!(route(&game, "0201"), Err("wall".into()));
    game.answer(label("wait")).unwrap();
    assert_eq!(route(&game, "0201"), Ok(1.0));
    game.undo().unwrap();
    assert_eq!(route(&game, "0201"), Err("wall".into()));
}

#[test]
fn a_player_may_take_any_legal_path_and_pays_for_that_one() {
    let mut game = moving("4", "", "");
    let order = |path: &[&str]| {
        Answer::Move(Move::new(
            game.find_unit("a").unwrap(),
            path.iter().map(|label| hex(&game, label)).collect(),
        ))
    };
    for illegal in [&["0201"][..], &["0202"], &[]] {
        assert!(matches!(game.check(&order(illegal)), Err(Rejection::Refused(_))), "{illegal:?}");
    }
    game.answer(order(&["0102", "0103", "0202"])).unwrap();
    assert_eq!(log(&game), ["4"]);
}

#[test]
fn a_unit_enters_and_leaves_the_map_for_a_price() {
    let terms = "entries = { { hex = '0301', cost = 2 } }, exits = { { area = g:area({ '0302', '0303' }), cost = 1 } }";
    let game = moving("4", terms, "g:exit('a')");
    assert_eq!((route(&game, "0301"), route(&game, "0303")), (Ok(2.0), Ok(4.0)));
    let exits =
        game.reach(game.find_unit("a").unwrap()).unwrap().into_iter().filter(|end| end.order.exit);
    assert_eq!(
        exits.map(|end| (end.hex, end.cost)).collect::<Vec<_>>(),
        [(hex(&game, "0302"), 4.0)]
    );
}

#[test]
fn areas_and_filters_follow_the_position() {
    let game = moving(
        "1",
        "",
        "local zone = g:zone({ enemy_of = 'red', tired = false }, 'all')
         g:log('{}', zone:hexes())
         g:move('x', '0102')
         g:log('{}', zone:hexes())
         g:unit('x').tired = true
         g:log('{}', zone:hexes())
         g:log('{}; {}; {}', g:units({ kind = 'foot' }), g:units({ might = { 1, 2 } }), g:units({ side = 'red', except = 'a' }))
         g:move('b', '0101')
         g:log('{}', g:occupied({}, 2):hexes())
         g:log('{}', g:hex('0101'):within(2, 2))",
    );
    assert_eq!(
        log(&game),
        [
            "0506 and 0605",
            "0101, 0201 and 0202",
            "none",
            "Alfa and x; b and x; b",
            "0101",
            "0103, 0202, 0301 and 0302"
        ]
    );
}

#[test]
fn a_cached_rule_may_not_look_at_units() {
    assert_faults(&[(
        "function rules.step_cost(class, from, to)\nreturn #to.units --!\nend
         function rules.act(g) g:step_cost('all', '0101', '0102') end",
        "only at the map",
    )]);
}

#[test]
fn the_board_is_cut_to_the_bounds_and_has_every_declared_area() {
    let marked =
        "  places: {Mill: [0404]}\n  areas: {keep: [0102, 0403]}\nbounds: {from: 0101, to: 0302}";
    let scenario = SCENARIO.replace("  places: {Mill: [\"0404\"]}", marked);
    let scenario = &scenario[..scenario.find("units:").unwrap()];
    let start = |body: &str| {
        let declared =
            "rules:declare('areas', { { name = 'keep' }, { name = 'moat', depth = 2 } })";
        let script = format!("{declared}\n{}", at_start(body));
        let all = [("scenario.yaml", scenario), ("rules.lua", RULES), ("script.lua", &script)];
        Game::start(&files(&all), &Default::default())
    };
    let game = start(
        "g.vars.near = #g:hex('0101'):within(9)
         g.vars.sizes = { #g:area('Mill'):hexes(), #g:place('keep'), #g:place('moat') }
         g.vars.moat = { g:hex('0102'):is_in('moat'), rules.charts.areas.moat.depth }",
    );
    assert_eq!(
        vars(&game.unwrap()),
        serde_json::json!({"near": 6, "sizes": [0, 1, 0], "moat": [false, 2]})
    );
    let problems = start("g:hex('0103')").err().unwrap();
    assert!(
        problems[0].message.contains("outside the scenario's bounds, 0101 to 0302"),
        "{problems:?}"
    );
}

#[test]
fn an_off_map_hex_is_no_part_of_the_board() {
    let marked = "  off_map: [0102-0103, 0201]\n  places: {Mill: [0404, 0103]}";
    let scenario = SCENARIO.replace("  places: {Mill: [\"0404\"]}", marked);
    let start = |body: &str| {
        let script = at_start(body);
        let all = [("scenario.yaml", &*scenario), ("rules.lua", RULES), ("script.lua", &script)];
        Game::start(&files(&all), &Default::default())
    };
    let game = start(
        "g.vars.near = g:hex('0101'):within(2)
         g.vars.sizes = { #g:hex('0101').neighbors, #g:terrain('bog'):hexes(), #g:area('Mill'):hexes() }
         g.vars.line = #g:hex('0101'):line_to('0104')",
    );
    let near = ["0101", "0202", "0301", "0302"];
    assert_eq!(
        vars(&game.unwrap()),
        serde_json::json!({"near": near, "sizes": [0, 0, 1], "line": 0})
    );
    let problems = start("g:hex('0102')").err().unwrap();
    assert!(problems[0].message.contains("hex 0102 is off the map"), "{problems:?}");
}

#[test]
fn a_filter_takes_a_formation_with_its_parts_and_a_zone_may_be_refused() {
    let game = start(&format!(
        "function rules.zone_reaches() return refuse('1', 'No.') end {}",
        at_start(
            "g:unit('a').formation, g:unit('b').formation = 'I Corps / Meade', 'I Corps'
             g:unit('x').formation = 'I Corps Reserve'
             for _, name in ipairs({ 'I Corps', 'I Corps/Meade', 'Meade' }) do
               g:log('{}', g:units({ formation = name }))
             end
             g:log('{}', g:zone_reaches('all', '0101', '0102'))"
        )
    ));
    assert_eq!(log(&game), ["Alfa and b", "Alfa", "none", "false"]);
}
