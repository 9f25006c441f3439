//! Whatever is remembered for speed never outlives what it was worked out from.

use sandtable::internals::ai::{Level, Player};

use crate::driver::*;

#[test]
fn a_unit_reads_true_after_each_change_and_each_undo() {
    let mut game = start(
        "function rules.act(g, side)
           local unit = g:unit('a')
           g:choose(side, 'k', { g.turn .. ' ' .. unit.might .. ' ' .. unit.at })
           unit.might = unit.might + 1
           g:move(unit, unit.at == g:hex('0101') and '0102' or '0101')
           g:log('{} {}', unit.might, unit.at)
         end",
    );
    for offered in ["1 3 0101", "1 4 0102"] {
        game.answer(label(offered)).unwrap();
    }
    assert_eq!(game.decision().unwrap().options, [label("2 5 0101")]);
    assert_eq!(log(&game).last().unwrap(), "5 0101");
    assert!(game.undo().unwrap());
    assert_eq!(game.decision().unwrap().options, [label("1 4 0102")]);
}

#[test]
fn a_unit_created_in_place_of_one_that_was_undone_has_its_own_fields() {
    let mut game = start(
        "function rules.act(g, side)
           local might = g:choose(side, 'k', { '5', '7' })
           local unit = g:create({ id = 'n', side = side, kind = 'foot', might = tonumber(might) })
           g:log('{}', unit.might)
         end",
    );
    game.answer(label("5")).unwrap();
    assert!(game.undo().unwrap());
    game.answer(label("7")).unwrap();
    assert_eq!(log(&game).last().unwrap(), "7");
}

const REMEMBERED: &str = "
    function rules.team(g, side) return g:units({ side = side }) end
    function rules.ground(g) return g:everywhere() end
    function rules.luck(g) return g:roll('1d6', 'luck') and g:everywhere() end
    function rules.rows() return { { size = 1 } } end
    for _, name in ipairs({ 'team', 'ground', 'luck', 'rows' }) do rules:remember(name) end
";

fn told(body: &str) -> Vec<String> {
    log(&start(&format!("{REMEMBERED}{}", at_start(body))))
}

#[test]
fn a_remembered_rule_gives_the_same_answer_until_the_game_changes() {
    let lines = told(
        "local first, second = rules.ground(g), rules.ground(g)
         g.vars.changed = true
         g:log('{} {}', first == second, first == rules.ground(g))
         table.remove(rules.team(g, 'red'))
         g:log('{}; {}', rules.team(g, 'red'), rules.team(g, 'blue'))
         rules.rows(g)[1].size = 2
         assert(rules.rows(g)[1].size == 1)
         local before = #rules.team(g, 'red')
         g:eliminate('b')
         g:log('{} {}', before, #rules.team(g, 'red'))",
    );
    assert_eq!(lines, ["true false", "Alfa and b; x", "2 1"]);
}

#[test]
fn a_remembered_rule_that_rolls_does_so_every_time() {
    let lines = told("g:log('{}', rules.luck(g) == rules.luck(g))");
    assert_eq!((lines.len(), &*lines[2]), (3, "false"));
}

#[test]
fn an_answer_that_cannot_be_copied_is_refused() {
    let script = |answer: &str| {
        format!(
            "function rules.odd() return {answer} end rules:remember('odd')
             rules:on('game_start', function(g)\nrules.odd(g) --!\nend)"
        )
    };
    for answer in ["{ print }", "1, 2", "print", "(function(t) t[1] = t return t end)({})"] {
        assert_faults(&[(&script(answer), "rules.odd is remembered")]);
    }
    assert_faults(&[("rules:remember('atc')", "Did you mean \"act\"?")]);
}

#[test]
fn notes_last_for_one_side_and_one_turn_and_only_advice_has_them() {
    let mut game = start(
        "function rules.count(g)
           local notes = g:plans()
           notes.count = (notes.count or 0) + 1
           return tostring(notes.count)
         end
         rules:remember('count')
         function rules.act(g, side)
           for _ = 1, 2 do
             g:choose(side, 'k', { '1', '2', '3' }, { advice = function() return rules.count(g) end })
             assert(rules.count(g) == '1')
           end
         end",
    );
    let mut players = [0, 1].map(|side| Player::new(Level::Quick, 1, side));
    for (side, advised) in [(0, "1"), (0, "2"), (1, "1"), (1, "2"), (0, "1")] {
        assert_eq!(players[side].choose(&mut game).unwrap(), label(advised));
        game.answer(label(advised)).unwrap();
    }
    assert!(game.undo().unwrap());
    assert_eq!(players[0].choose(&mut game).unwrap(), label("1"));
}

#[test]
fn a_step_is_priced_again_when_any_ground_that_it_looked_at_changes() {
    let told = |looks_at: &str| {
        let costs = format!(
            "function rules.step_cost(_, from, to) return {looks_at}.terrain == 'bog' and 5 or 1 end "
        );
        log(&start(
            &(costs
                + &at_start(
                    "local function say()
                       g:log('{}', g:trace({ from = '0301', class = 'any' }):cost('0302'))
                     end
                     say()
                     g:set_terrain('0305', 'bog') say()
                     g:set_terrain('0302', 'bog') say()",
                )),
        ))
    };
    assert_eq!(told("to"), ["1", "1", "5"]);
    // Of the hexes three away from 0302, 0305 is the only one in its column. Every way to 0302 pays.
    let afar = "(function() for _, hex in ipairs(to:within(3, 3)) do
        if hex.column == to.column then return hex end end return to end)()";
    assert_eq!(told(afar), ["1", "5", "5"]);
}

#[test]
fn a_long_trace_follows_the_units_that_bar_it() {
    let script = "function rules.step_cost() return 1 end ".to_owned()
        + &at_start(
            "local function say()
               local closed = g:occupied({ side = 'blue' })
               g:log('{}', g:trace({ from = '0101', class = 'any', closed = closed }):cost('0103'))
             end
             say()
             g:move('x', '0102') say()
             g:move('x', '0103') say()",
        );
    assert_eq!(log(&start(&script)), ["2", "3", "nothing"]);
}

#[test]
fn a_reach_gives_costs_for_the_position_as_it_is() {
    let script = "function rules.step_cost() return 1 end ".to_owned()
        + &at_start(
            "local reach = g:reach({ unit = 'a', points = 2, class = 'any', rule = 'R' })
             g:log('{} {} {}', reach:cost('0101'), reach:cost('0103'), reach:cost('0104'))
             g:move('a', '0102')
             g:log('{}', reach:cost('0104'))",
        );
    assert_eq!(log(&start(&script)), ["nothing 2 nothing", "2"]);
}

#[test]
fn a_rule_remembered_for_the_map_follows_the_map_and_whatever_else_it_looks_at() {
    let told = |answer: &str, change: &str| {
        let script = format!(
            "function rules.inner(g, hex) return {answer} end
             function rules.asked(g, hex) return rules.inner(g, hex) end
             rules:remember('inner', 'map') rules:remember('asked', 'map') "
        );
        let say = "g:log('{}', rules.asked(g, g:hex('0102')))";
        log(&start(&(script + &at_start(&format!("{say} {say} {change} {say}")))))
    };
    for (answer, change, before, after) in [
        ("hex.terrain", "g:set_terrain('0102', 'bog')", "plain", "bog"),
        ("#hex.units", "g:move('a', '0102')", "0", "1"),
        ("g.vars.n or 0", "g.vars.n = 5", "0", "5"),
        ("g:unit('a').might", "g:unit('a').might = 9", "3", "9"),
        ("g:occupied():has(hex) and 1 or 0", "g:move('x', '0102')", "0", "1"),
    ] {
        assert_eq!(told(answer, change), [before, before, after], "{answer}");
    }
    let mut game = start(
        "function rules.now(g) return g.turn end rules:remember('now', 'map')
         rules:on('turn_start', function(g) local _ = g.turn g:log('{}', rules.now(g)) end)",
    );
    play_out(&mut game).unwrap();
    assert_eq!(log(&game).iter().filter(|line| line.len() == 1).collect::<Vec<_>>(), ["1", "2"]);
    assert_faults(&[
        ("rules:remember('act', 'turn')", "takes \"map\", \"unit\" or nothing"),
        (
            "function rules.many(a, b, c, d) end rules:remember('many', 'map')",
            "more than 3 arguments",
        ),
    ]);
}

#[test]
fn a_rule_remembered_for_a_unit_follows_that_unit_and_whatever_else_it_looks_at() {
    for (answer, change, before, after) in [
        ("unit.might", "g:unit('a').might = 9", "3", "9"),
        ("unit.at", "g:move('a', '0102')", "0101", "0102"),
        ("unit.status", "g:eliminate('a')", "on_map", "eliminated"),
        ("unit.at.terrain", "g:set_terrain('0101', 'bog')", "plain", "bog"),
        ("unit.tired and unit.might or 0", "g:unit('a').tired = true", "0", "3"),
        ("#unit.at.units", "g:move('b', '0101')", "1", "2"),
        ("g:unit('x').might", "g:unit('x').might = 9", "2", "9"),
        ("g.vars.n or 0", "g.vars.n = 5", "0", "5"),
        ("g:store('s').n or 0", "g:store('s').n = 5", "0", "5"),
        ("g:score('red')", "g:add_score('red', 4, 'gift')", "0", "4"),
    ] {
        let script = format!(
            "function rules.inner(g, unit) return {answer} end
             function rules.asked(g, unit) return rules.inner(g, unit) end
             rules:remember('inner', 'unit') rules:remember('asked', 'unit') "
        );
        let say = "g:log('{}', rules.asked(g, g:unit('a')))";
        let mut game = start(&(script + &at_start(&format!("{say} {say} {change} {say}"))));
        assert_eq!(log(&game), [before, before, after], "{answer}");
        game.restart(2).unwrap();
        assert_eq!(log(&game), [before, before, after], "{answer}, in another game");
    }
}

#[test]
fn a_rule_remembered_for_a_unit_follows_the_clock_and_tells_units_apart() {
    let mut game = start(
        "function rules.now(g, unit) return unit.id .. g.turn .. g.side end
         rules:remember('now', 'unit')
         rules:on('phase_start', function(g)
           g:log('{} {}', rules.now(g, g:unit('a')), rules.now(g, g:unit('x')))
         end)",
    );
    play_out(&mut game).unwrap();
    let told: Vec<_> = log(&game).into_iter().filter(|line| line.starts_with('a')).collect();
    assert_eq!(told, ["a1red x1red", "a1blue x1blue", "a2red x2red", "a2blue x2blue"]);
    let changes = "function rules.tire(g, unit) unit.tired = true end --!
                   rules:remember('tire', 'unit') ";
    assert_faults(&[(&(changes.to_owned() + &at_start("rules.tire(g, g:unit('a'))")), "cannot")]);
}
