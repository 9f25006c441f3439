//! Scripts that go wrong are stopped, and told where and why.

use sandtable::internals::game::{Game, Rejection, Setup};

use crate::driver::*;

#[test]
fn a_fault_on_loading_has_its_line_and_a_mend() {
    assert_faults(&[
        ("local a = 1\nif a then a = = 2 end --!", "missing"),
        ("\u{feff}local a = 1\r\nerror('boom') --!\r\n", "boom"),
        ("\nrules:wrap('atc', print) --!", "Did you mean \"act\"?"),
        ("\nrules:on('turn_strat', print) --!", "Did you mean \"turn_start\"?"),
        ("rules.on('turn_start', print)", "with a colon"),
        ("rules:on('turn_start')", "argument 2 of rules:on must be a function"),
        ("rules:remember('verdict', 'unit')", "takes no unit"),
        ("rules:warp('act', print)", "Did you mean \"wrap\"?"),
        ("if 1 != 2 then end", "`~=`"),
        ("rules:wrap('act', function(g, side) end)", "function(inner, g, ...)"),
        ("require('missing')", "there is no file missing.lua"),
        ("require('../outside')", "in this script's folder"),
        ("require('script')", "requires itself"),
        ("\nwhile true do end --!", "endless loop"),
    ]);
}

#[test]
fn a_fault_in_play_has_its_line_and_a_mend() {
    assert_faults_in_play(&[
        ("\ng.vars.n = g.vars.n + 1 --!", "no value yet"),
        ("\n\ng:hex('0707') --!", "the nearest is 0606"),
        ("g:hex(0101)", "Put its label in quotes"),
        ("g:unit('alfa')", "there is no unit \"alfa\""),
        ("g:place('Mil')", "Did you mean \"Mill\"?"),
        ("g:choose('rde', 'k', { 'a' })", "Did you mean \"red\"?"),
        ("local _ = g:unit('a').migth", "Did you mean \"might\"?"),
        ("g:unit('a').might = 'lots'", "might must be a whole number"),
        ("g:unit('a').might = -1", "at least 0"),
        ("g:unit('a').at = g:hex('0202')", "Use g:move"),
        ("local _ = g:hex('0101').terain", "Did you mean \"terrain\"?"),
        ("g:rol('1d6')", "Did you mean \"roll\"?"),
        ("g.roll('1d6', 'x')", "Use a colon"),
        ("g:roll('six', 'x')", "Write it like \"1d6\""),
        ("g:roll()", "text is needed here"),
        ("g.turn = 3", "g.vars"),
        ("g:units({ kind = 'fot' })", "Did you mean \"foot\"?"),
        ("g:finish({ winer = 'red' })", "Did you mean \"winner\"?"),
        ("for _, unit in g:units() do end", "ipairs"),
        ("g:reach({ unit = 'a', points = 1, class = 'all' })", "\"rule\" is missing"),
        ("rules.change_terrain(g, 'bog', { '0101' })", "no place"),
        ("rules.fill_cup(g, 'cup', 'abc')", "a list of chits"),
        ("g:push('atc')", "Did you mean \"act\"?"),
        ("rules:on('turn_end', print)", "top level"),
    ]);
}

#[test]
fn a_runaway_script_is_stopped() {
    assert_faults_in_play(&[
        ("\nwhile true do end --!", "endless loop"),
        ("\nrepeat until false --!", "endless loop"),
        ("\n::again:: goto again --!", "endless loop"),
        ("\nfor _ = 1, math.maxinteger do end --!", "endless loop"),
        ("\nlocal function f() return f() end --!\nf()", "endless loop"),
        ("local function f(n) if n > 0 then f(n - 1) f(n - 1) end end f(60)", "endless loop"),
        ("local _counts_left0, _refuel = 1, print while true do _counts_left0 = 9 end", "budget"),
        ("local _ = 'a\\z\n  b' --[[ ' ]] while true do end --!", "endless loop"),
        ("\nwhile true do g:log('again') end --!", "budget"),
        ("\nlocal function f() return 1 + f() end --!\nf()", "calls itself"),
        ("local s = 'x' while true do s = s .. s end", "MiB of memory"),
        ("local _ = (''):rep(1e15)", "budget"),
        ("local _ = ('a'):rep(300):match(('a*'):rep(30) .. 'b')", "budget"),
        ("while true do g.vars[#g.vars + 1] = ('x'):rep(1000):rep(1000) end", "budget"),
    ]);
    assert_faults(&[
        ("\nfunction rules.act() return true end --!", "asks nobody anything"),
        (
            "\nfunction rules.loop(g) g:push('loop') end --!\nfunction rules.act(g) g:push('loop') end",
            "endless loop",
        ),
        (
            "function rules.act(g, side)\nwhile true do g:choose(side, 'k', { 'a' }) end end --!",
            "decisions",
        ),
        (
            "rules:on('enter', function(g, unit, hex) g:move(unit, hex) end) --!\nfunction rules.act(g) g:move('a', '0102') end",
            "each other off",
        ),
    ]);
}

#[test]
fn everyday_patterns_are_within_the_budget() {
    let game = run(r#"local long = ('word '):rep(2e4)
        g:log('{}', (long .. '17-9-1862 at dawn, fog'):match('(%d+)%-(%d+)%-(%d+) (%a+) (%a+), (%a+)'))
        g:log('{}', #(' ' .. long):match('^%s*(.-)%s*$'))
        g:log('{}', (long .. 'a-b'):find('a-b', 1, true))
        for key, value in (long .. 'x_1 = 7'):gmatch('%s*([a-zA-Z0-9_]+)%s*=%s*(%d+)') do g:log('{}', key .. value) end"#);
    assert_eq!(
        Vec::from_iter(log(&game).iter().map(|it| it.split(' ').next().unwrap())),
        ["17", "99999", "100001", "x_17"]
    );
}

#[test]
fn counting_a_script_s_work_changes_none_of_its_text() {
    let game =
        run("g:log('do \\z\n  repeat ' .. [[goto function() ]] .. \"\\\r\ndo\") -- do\rg:log('x')");
    assert_eq!(log(&game), ["do repeat goto function() \ndo", "x"]);
    assert!(failure("-- A note.\rwhile true do end").to_string().contains("endless loop"));
}

#[test]
fn loops_lists_and_libraries_mean_what_they_do_in_plain_lua() {
    let walk = "local s = '' for i, v in ipairs";
    for (body, told) in [
        (format!("{walk}({{ 5, false, nil, 7 }}) do s = s .. i .. tostring(v) end"), "152false"),
        (
            format!("local t = {{ 1 }} {walk}(t) do t[i + 1] = i < 3 and 2 or nil s = s .. v end"),
            "122",
        ),
        (format!("local t = {{ 1, 2 }} {walk}(t) do t, i = {{}}, 9 s = s .. v end"), "12"),
        (format!("{walk}({{ 1, 2 }}) do if i == 1 then goto on end s = s .. v ::on:: end"), "2"),
        (format!("{walk}({{ {{ 1, 2 }} }}) do for i, v in ipairs(v) do s = s .. v end end"), "12"),
        (format!("{walk}(g.sides) do repeat s = s .. v until true break end"), "red"),
        (format!("local ipairs = pairs {walk}({{ a = 1 }}) do s = s .. i end"), "a"),
        ("local t = {} t[4] = 1 t[4] = nil local s = #t .. tostring(next(t))".into(), "0nil"),
        ("local t = {} t[1] = 1 t[2] = 2 table.insert(t, 3) local s = #t".into(), "3"),
        ("local math = { max = function() return 'mine' end } local s = math.max()".into(), "mine"),
    ] {
        assert_eq!(log(&run(&format!("{body} g:log('{{}}', s)"))), [told], "{body}");
    }
    assert_faults(&[
        (&at_start("rules.act = nil --!"), "cannot"),
        (&at_start("function math.max() end --!"), "cannot"),
        (&at_start("for i, v in ipairs(g.vars.none) do end --!"), "nil"),
    ]);
}

#[test]
fn nothing_outside_the_game_can_be_reached() {
    let game = run("g.vars.found = (io or os or load or dofile or loadfile or debug or package or coroutine
        or pcall or setmetatable or getmetatable or rawset or collectgarbage or _G or string.dump or ('').dump) ~= nil");
    assert_eq!(vars(&game)["found"], false);
    assert_faults_in_play(&[
        ("os.execute('true')", "has no `os`"),
        ("math.random(6)", "g:roll"),
        ("string.format('%p', {})", "address"),
    ]);
}

#[test]
fn state_that_a_save_would_lose_is_refused() {
    assert_faults(&[
        (
            "local count = 0\nrules:on('turn_end', function(g)\ncount = count + 1 --!\nend)",
            "g.vars.count",
        ),
        (
            "local seen = {}\nrules:on('turn_end', function(g)\nseen[g.turn] = true --!\nend)",
            "read-only in play",
        ),
        (
            "local seen = {}\nrules:on('turn_end', function(g)\ntable.insert(seen, 1) --!\nend)",
            "read-only in play",
        ),
        (
            "total = 0\nrules:on('turn_end', function(g)\ntotal = total + 1 --!\nend)",
            "cannot set \"total\"",
        ),
        (
            "rules:wrap('act', function()\nrules.charts.terrain.bog.cost = 9 --!\nend)",
            "cannot set \"cost\"",
        ),
        ("rules:on('turn_end', function(g)\nmath.kept = 1 --!\nend)", "cannot set \"kept\""),
    ]);
    let iterator = failure(
        "local letters = ('abc'):gmatch('.')\nrules:on('turn_end', function() letters() end)",
    );
    assert!(iterator.message.contains("iterator"), "{iterator}");
}

#[test]
fn globals_and_constants_made_while_loading_can_be_read_in_play() {
    let game = start(
        "NAMES = { 'p', 'q' }\nfunction both() return table.concat(NAMES, '+') .. #NAMES end
         rules:on('game_start', function(g) g:log(both()) g:choose('red', 'k', NAMES) end)",
    );
    assert_eq!(log(&game), ["p+q2"]);
    assert_eq!(game.decision().unwrap().options, [label("p"), label("q")]);
}

#[test]
fn a_question_may_not_change_the_game() {
    let in_check = |deed: &str| {
        format!("g:choose('red', 'k', {{ 'a' }}, {{ check = function() {deed} end }})")
    };
    for deed in [
        "g.vars.n = 1",
        "g:roll('1d6')",
        "g:move('a', '0102')",
        "g:log('x')",
        "g:choose('red', 'k', { 'a' })",
    ] {
        assert_faults_in_play(&[(&in_check(deed), "only answers a question")]);
    }
}

#[test]
fn order_never_depends_on_addresses() {
    let game = run(
        "local t = { z = 1, [10] = 1, a = 1, [2.5] = 1, [2] = 1, [g:hex('0102')] = 1, [g:unit('x')] = 1, [g:unit('a')] = 1 }
         local keys = {}
         for key in pairs(t) do keys[#keys + 1] = tostring(key) end
         g:log(table.concat(keys, ' '))
         g:log('{} {} {}', next(t), next(t, 10), tostring(next({})))
         g:log(tostring(t) .. string.format(' %s %s', t, print))
         local list = {}
         for i = 1, 1000 do list[i] = i end
         table.sort(list, function(a, b) return a % 3 < b % 3 end)
         g:log('{}', { list[1], list[2], list[333], list[334], list[1000] })",
    );
    assert_eq!(
        log(&game),
        ["2 2.5 10 a z Alfa x 0102", "2 a nil", "table table function", "3, 6, 999, 1 and 998"]
    );
}

#[test]
fn a_step_that_fails_is_rolled_back_and_the_game_goes_on() {
    let script = "function rules.act(g, side)
        g.vars.first = g:choose(side, 'first', { 'one' })
        local second = g:choose(side, 'second', { 'bad', 'good' })
        g:eliminate('x')
        g.vars.die = g:roll('1d6', 'luck')
        assert(second == 'good', 'no good')
      end";
    let mut setup = Setup::default();
    setup.dice = vec![4, 2];
    let mut game = Game::start(&document(script), &setup).unwrap();
    game.answer(label("one")).unwrap();
    let before = game.to_save();
    let Err(Rejection::Failed(problem)) = game.answer(label("bad")) else { panic!() };
    assert_eq!((problem.line, problem.message.as_str()), (Some(6), "no good"));
    assert_eq!(game.to_save(), before);
    game.answer(label("good")).unwrap();
    assert_eq!(vars(&game), serde_json::json!({ "die": 4, "first": "one" }));
}

#[test]
fn a_slip_that_lua_would_let_pass_is_an_error() {
    assert_faults_in_play(&[
        ("g:units({ tired = 'false' })", "for \"tired\", true or false is needed"),
        ("rules.bring_in('a')", "Give the rule the game first"),
        ("rules:emit(g, 'turn_end')", "name comes first"),
        ("g:roll('1d6', 'x', { { name = 'a', value = 1 } })", "is no list"),
    ]);
    assert_faults(&[
        (
            "rules:wrap('may_arrive', function() return refuse('1', 'No.') end) --!
             rules:on('game_start', function(g) rules.may_arrive(g, 'a', '0101') end)",
            "never a refusal",
        ),
        (
            "rules:declare('markers', { { name = 'wreck' } })
             rules:on('game_start', function(g) g:set_marker('0101', 'wreck') end) --!",
            "a marker needs a value",
        ),
    ]);
}
