//! `g.vars` behaves like a Lua table, and is saved and undone with the game.

use serde_json::json;

use crate::driver::*;

#[test]
fn tables_nest_and_keep_their_identity() {
    let game = run("local mine = { list = { 'p', 'q' } }
         g.vars.mine = mine
         mine.later = 1.5
         table.insert(g.vars.mine.list, 'r')
         g.vars.first = table.remove(mine.list, 1)
         g.vars.same = g.vars.mine == mine and type(mine) == 'table'
         g.vars.where = { [g:unit('a')] = g:hex('0404') }
         g.vars.count = #mine.list");
    let mine = json!({ "later": 1.5, "list": ["q", "r"] });
    assert_eq!(
        vars(&game),
        json!({ "count": 2, "first": "p", "mine": mine, "same": true, "where": { "a": "0404" } })
    );
}

#[test]
fn a_chart_is_copied_and_a_table_may_be_in_two_places() {
    let game = run("g.vars.bog = rules.charts.terrain.bog
         g.vars.bog.cost = 7
         g.vars.chart = rules.charts.terrain.bog.cost
         g.vars.twice = { g.vars.bog, { g.vars.bog } }
         g.vars.twice[1].cost = 8
         g.vars.twice = g.vars.twice[2][1].cost");
    assert_eq!(vars(&game), json!({ "bog": { "cost": 8, "name": "bog" }, "chart": 2, "twice": 8 }));
}

#[test]
fn a_store_is_kept_out_of_vars() {
    let game = run("g:store('mine').n = 3 g:log('{}', g:store('mine').n)");
    assert_eq!((vars(&game), log(&game)), (json!({}), vec!["3".into()]));
}

#[test]
fn what_cannot_be_saved_is_refused() {
    assert_faults_in_play(&[
        ("g.vars.f = print", "function cannot be saved"),
        ("g.vars.t = { inner = { print } }", "function cannot be saved"),
        ("g.vars.n = 0 / 0", "finite"),
        ("g.vars[{}] = 1", "a key"),
    ]);
}

#[test]
fn undo_takes_back_all_that_an_answer_set_off() {
    let mut game = start(
        "rules:wrap('act', function(inner, g, side)
           inner(g, side)
           g.vars.seen = { g:roll('1d6', 'luck') }
           g:unit('a').tired = true
           g:move('a', '0404')
           g:eliminate('x')
           g:add_score('red', 5, 'deeds')
           g:set_terrain('0101', 'bog')
           g:set_hexside('0101', '0201', 'wall', false)
           g:set_hexside('0101', '0102', 'lane', true)
         end)",
    );
    let (view, map) = (game.view(None).unwrap(), game.map().into_owned());
    game.answer(label("go")).unwrap();
    let (changed, changed_map) = (game.view(None).unwrap(), game.map().into_owned());
    assert_eq!(changed_map.terrain_at(hex(&game, "0101")), "bog");
    assert_eq!(changed_map.hexsides["wall"], []);
    assert_eq!(changed_map.routes["lane"], [[hex(&game, "0101"), hex(&game, "0102")]]);
    assert_eq!((changed.units[0].at, changed.units[2].at), (Some(hex(&game, "0404")), None));

    assert!(game.undo().unwrap());
    assert_eq!((game.view(None).unwrap(), game.map().into_owned()), (view, map));
    assert_eq!(log(&game), ["A roll was seen here, and then taken back."]);
    assert!(!game.undo().unwrap());
    assert!(game.redo().unwrap());
    assert_eq!((game.view(None).unwrap(), game.map().into_owned()), (changed, changed_map));
}

#[test]
fn no_table_may_hold_itself() {
    let cycles = [
        "g.vars.all = g.vars",
        "local t = {} t.own = t g.vars.t = t",
        "local a, b = {}, {} a.b, b.a = b, a g.vars.a = a",
        "g.vars.a = { b = { c = {} } } g.vars.a.b.c.a = g.vars.a",
        "g.vars.a = {} g.vars.a.b = { { g.vars.a } }",
        "g.vars.a = {} g:store('my/own').a = g.vars.a table.insert(g.vars.a, g:store('my/own'))",
    ];
    assert_faults_in_play(&cycles.map(|script| (script, "hold itself")));
}

#[test]
fn text_and_areas_are_no_lists() {
    assert_faults_in_play(&[
        ("for _ in ipairs('0101') do end", "a list is needed here, not text"),
        ("for _, it in ipairs(g.vars.none) do end", "a list is needed here, not nil"),
        ("for _, it in ipairs(5) do end", "a list is needed here, not a number"),
        ("rules.fill_cup(g, 'chits', { red = 3 })", "a list of chits"),
        ("for _, hex in ipairs(g:everywhere()) do end", ":hexes()"),
    ]);
}

#[test]
fn a_side_has_its_place_in_the_order_of_play() {
    let game = run("g.vars.places = { g:side_index('red'), g:side_index('blue') }");
    assert_eq!(vars(&game), json!({ "places": [1, 2] }));
    assert_faults_in_play(&[("g:side_index('bleu')", "Did you mean \"blue\"")]);
}

#[test]
fn looking_for_cycles_leaves_room_for_everyday_work() {
    let game = run("for n = 1, 20000 do
           g.vars.seen = g.vars.seen or {}
           g.vars.seen[n] = { n, n, n }
         end
         g.vars.rows = {}
         for _ = 1, 300 do table.insert(g.vars.rows, 1, { ('x'):rep(120):byte(1, -1) }) end
         g.vars.seen, g.vars.rows = #g.vars.seen, #g.vars.rows");
    assert_eq!(vars(&game), json!({ "rows": 300, "seen": 20000 }));
}
