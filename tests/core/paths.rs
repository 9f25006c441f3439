//! Traces, combined areas, the high side of a hexside and the minimum move.

use sandtable::internals::game::{Game, Setup};

use crate::driver::{assert_faults_in_play, at_start, hex, log, run, start};

/// Going up a wall costs 5 more. The wall's high side is 0101, and 0103 is a bog that costs 2.
const COSTS: &str = r#"
  function rules.step_cost(_, from, to)
    return rules.charts.terrain[to.terrain].cost + (to:is_above("wall", from) and 5 or 0)
  end
"#;

fn told(body: &str) -> Vec<String> {
    log(&start(&format!("{COSTS}{}", at_start(body))))
}

#[test]
fn a_trace_prices_paths_away_from_its_start_or_towards_its_end() {
    let lines = told(
        r#"
      local away = g:trace({ from = "0101", class = "any", points = 3 })
      g:log("{} {} {} {}", away:cost("0101"), away:cost("0201"), away:cost("0103"), away:cost("0606"))
      g:log("{}", away:path("0103"))
      local home = g:trace({ to = { "0101", "0606" }, class = "any" })
      g:log("{} {} {}", home:cost("0201"), home:cost("0103"), home:cost("0605"))
      g:log("{}", home:path("0201"))
      g:log("{}", g:trace({ from = "0101", class = "any", points = 1 }):hexes())"#,
    );
    assert_eq!(lines[..4], ["0 1 3 nothing", "0102 and 0103", "2 2 1", "0102 and 0101"]);
    assert!(lines[4].starts_with("0101, ") && lines[4].len() == "0101, 0102 and 0201".len());
}

#[test]
fn a_trace_ends_in_a_stop_and_never_enters_a_closed_hex() {
    let lines = told(
        r#"
      local closed, stop = g:area({ "0101", "0201" }), g:area({ "0101", "0102" })
      g:log("{}", g:trace({ from = "0101", class = "any", closed = closed, stop = stop }):hexes())"#,
    );
    assert_eq!(lines, ["0101 and 0102"]);
}

#[test]
fn areas_combine() {
    let game = run(r#"
      local red, foot = g:occupied({ side = "red" }), g:occupied({ kind = "foot" })
      g:log("{} {} {}", #red:plus(foot):hexes(), red:minus(foot):hexes(), red:intersect(foot):hexes())
      g:log("{} {}", #g:everywhere():minus(red):hexes(), red:minus(foot):has("0101"))"#);
    assert_eq!(log(&game), ["3 0601 0101", "34 false"]);
}

#[test]
fn a_hexside_set_in_play_keeps_its_high_side_in_a_sequel() {
    let script = r#"
      rules:on("game_start", function(g) g:set_hexside("0201", "0101", "wall", true) end)
      rules:on("phase_end", function(g)
        g:log("{} {}", g:hex("0101"):is_above("wall", "0201"), g:hex("0201"):is_above("wall", "0101"))
      end)"#;
    let game = start(script);
    let sequel = Game::start(&game.to_scenario().unwrap().document, &Setup::default()).unwrap();
    for mut game in [game, sequel] {
        game.answer(crate::driver::label("go")).unwrap();
        assert_eq!(log(&game).last().unwrap(), "false true");
    }
}

#[test]
fn a_minimum_move_is_one_hex_at_any_price() {
    for (minimum, reached) in [(true, 2), (false, 0)] {
        let game = start(&format!(
            "{COSTS} function rules.reach(g, unit)
               return g:reach({{ unit = unit, points = 0.5, minimum_move = {minimum}, class = 'any', rule = 'M' }})
             end"
        ));
        let unit = game.find_unit("a").unwrap();
        assert_eq!(game.reach(unit).unwrap().len(), reached);
        assert_eq!(game.route(unit, hex(&game, "0102")).is_ok(), minimum);
        assert!(game.route(unit, hex(&game, "0103")).is_err());
    }
}

#[test]
fn a_bad_trace_or_area_is_an_error_at_its_line() {
    assert_faults_in_play(&[
        ("g:trace({ class = 'any' })", "either \"from\" or \"to\""),
        ("g:trace({ from = '0101', class = 'any', pionts = 1 })", "\"points\""),
        ("g:everywhere():minus({ '0101' })", "an area is needed"),
        ("local a = g:everywhere() for _ = 1, 99 do a = a:plus(a) end", "limit of 256 parts"),
    ]);
}
