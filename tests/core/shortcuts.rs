//! The API's shortcuts give what its ordinary functions do. A label or an id in place of an object
//! takes a call the ordinary way, and so does the first call that asks about a hexside.

use crate::driver::*;

const MAP_RULES: &str = "
    function rules.step_cost(_, from, to) return to.terrain == 'bog' and 2.5 or 1 end
    function rules.zone_reaches(_, from, to) return not from:has('wall', to) end
";

#[test]
fn objects_and_labels_get_the_same_answers_as_the_position_changes() {
    let body = "
        local function same(a, b, what)
          if type(a) == 'table' then a, b = table.concat(a, ' '), table.concat(b, ' ') end
          assert(a == b and tostring(a) == tostring(b), what)
          g.vars.compared = (g.vars.compared or 0) + 1
        end
        local function labels(list)
          for i, item in ipairs(list) do list[i] = tostring(item) end
          return list
        end
        for round = 1, 4 do
          local zone = g:zone({ side = 'red' }, 'any')
          local areas = { zone, g:occupied({ kind = 'foot' }), zone:minus(g:terrain('bog')) }
          for _, hex in ipairs(g:everywhere():hexes()) do
            for _, area in ipairs(areas) do
              same(area:has(hex), area:has(hex.label), 'has')
              same(labels(area:near(hex)), labels(area:near(hex.label)), 'near')
              same(labels(area:near(hex, 2)), labels(area:near(hex.label, 2)), 'far')
            end
            for _, next in ipairs(hex.neighbors) do
              local a, b = hex.label, next.label
              same(g:step_cost('any', a, b), g:step_cost('any', hex, next), 'cost')
              same(g:zone_reaches('any', a, b), g:zone_reaches('any', hex, next), 'zone')
              same(hex:has('wall', b), hex:has('wall', next), 'wall')
              same(hex:hexsides(b), hex:hexsides(next), 'hexsides')
              same(hex:routes(b), hex:routes(next), 'routes')
              same(hex:distance(b), hex:distance(next), 'distance')
            end
          end
          g:move('a', '020' .. round + 1)
          g:set_terrain('030' .. round, 'bog')
          g:set_hexside('0404', '0405', round % 2 == 0 and 'wall' or 'lane', true)
        end";
    let script = MAP_RULES.to_owned() + &at_start(body);
    // A 6 by 6 map has 85 hexsides.
    assert_eq!(vars(&start(&script))["compared"], 4 * (36 * 9 + 2 * 85 * 6));
}

#[test]
fn units_can_be_found_within_an_area_and_hexes_near_another() {
    let body = "g:move('x', '0202')
        local zone = g:zone({ side = 'red' }, 'any')
        g:log('{}', g:units({ side = 'blue' }, zone))
        g:move('x', '0102')
        g:log('{}', g:units({ side = 'blue' }, zone))
        g:log('{}; {}', g:occupied():near('0103'), g:occupied():near('0103', 2))";
    let game = start(&(MAP_RULES.to_owned() + &at_start(body)));
    assert_eq!(log(&game)[1..], ["x", "0102; 0101 and 0102"]);
    assert!(!log(&game)[0].contains('x'));
}

#[test]
fn a_table_that_is_changed_between_calls_makes_another_area() {
    let game = run("local filter = { side = 'red' }
        local red = g:occupied(filter)
        filter.side = 'blue'
        g:log('{}; {}', red:hexes(), g:occupied(filter):hexes())");
    assert_eq!(log(&game), ["0101 and 0601; 0606"]);
}

#[test]
fn areas_and_refusals_stay_true_when_there_are_too_many_to_keep() {
    let game = run("local first, refusals = g:occupied({ side = 'blue' }), {}
        for n = 1, 20000 do
          refusals[n] = refuse('R', 'Number {}.', n % 9000)
          assert(g:occupied({ might = n % 7000 }):has(g:hex('0101')) == (n % 7000 == 3))
        end
        assert(first:has(g:hex('0606')) and first:plus(first):has(g:hex('0606')))
        g:log('{} {}', refusals[1].reason, refusals[19999].reason)");
    assert_eq!(log(&game), ["Number 1. Number 1999."]);
}

#[test]
fn an_id_means_the_unit_that_has_it_now() {
    let mut game = start(
        "function rules.act(g, side)
           if g:choose(side, 'k', { 'one', 'two' }) == 'two' then
             g:move(g:create({ id = 'm', side = side, kind = 'foot' }), '0303')
           end
           g:move(g:create({ id = 'n', side = side, kind = 'foot' }), '0404')
           g:log('{}', g:occupied({ id = 'n' }):hexes())
         end",
    );
    for answer in ["one", "two"] {
        game.answer(label(answer)).unwrap();
        assert_eq!(log(&game).last().unwrap(), "0404");
        assert!(game.undo().unwrap());
    }
}

#[test]
fn a_family_of_moves_takes_a_filter_and_says_whether_it_has_any() {
    let script = MAP_RULES.to_owned()
        + "function rules.reach(g, unit)
             return g:reach({ unit = unit, class = 'any', points = unit.might - 1, rule = 'R' })
           end "
        + &at_start(
            "for _, filter in ipairs({ { side = 'red' }, { kind = 'horse' } }) do
               g:log(tostring(g:moves(filter):any()))
             end
             g:choose('red', 'k', { g:moves({ side = 'red' }) }, {
               about = function() return { 'x' } end,
             })",
        );
    let game = start(&script);
    assert_eq!(log(&game), ["true", "false"]);
    let [a, b, x] = ["a", "b", "x"].map(|id| game.find_unit(id).unwrap());
    let decision = game.decision().unwrap();
    assert_eq!((&decision.movers[..], &decision.about[..]), (&[a, b][..], &[x][..]));
}

#[test]
fn changes_made_with_objects_and_with_labels_are_the_same_and_are_undone() {
    let played = |unit: &str, hex: &str| {
        let mut game = start(&format!(
            "rules:on('enter', function(g, unit, hex, from) g:log('{{}} {{}} {{}}', unit, from, hex) end)
             function rules.act(g, side)
               g:choose(side, 'k', {{ 'go' }})
               g:move({unit}, {hex})
               g:unit({unit}).tired = true
               g.vars.where, g.vars.count = g:hex({hex}), #g:units({{ tired = true }})
               g:log('{{}}, {{}} and {{}}', g:unit({unit}).at, {{ 1, 2.5 }}, g.vars.count)
             end"
        ));
        let before = (vars(&game), game.view(None).unwrap().units);
        game.answer(label("go")).unwrap();
        let after = (vars(&game), log(&game));
        assert!(game.undo().unwrap());
        assert_eq!((vars(&game), game.view(None).unwrap().units), before);
        after
    };
    let (vars, log) = played("g:unit('a')", "g:hex('0102')");
    assert_eq!(log[1..], ["Alfa 0101 0102", "0102, 1 and 2.5 and 1"]);
    assert_eq!((vars, log), played("'a'", "'0102'"));
}
