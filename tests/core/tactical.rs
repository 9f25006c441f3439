//! Hex fields, facing and the choice of a path.

use std::collections::BTreeMap;

use sandtable::internals::ai::Level;
use sandtable::internals::game::{Answer, Game, Move, Setup};
use sandtable::internals::hex::Hex;
use sandtable::internals::scenario::{Document, Edit};

use crate::driver::{
    RULES, SCENARIO, assert_faults, at_start, computer_plays, files, hex, label, log, start,
};

const HEIGHT: &str =
    r#"rules:declare("hex_fields", { { name = "height", default = 0, min = 0, max = 9 } })"#;

fn hilly(heights: &str, script: &str) -> Document {
    let scenario = SCENARIO.replace("  places:", &format!("  fields: {heights}\n  places:"));
    let rules = format!("{RULES}{HEIGHT}");
    files(&[("scenario.yaml", &scenario), ("rules.lua", &rules), ("script.lua", script)])
}

#[test]
fn a_hexs_field_changes_its_price_and_goes_through_undo_and_a_save() {
    let script = r#"
      function rules.step_cost(_, _, to) return 1 + to.height end
      rules:wrap("act", function(inner, g, side)
        local way = g:trace({ from = "0101", class = "any", points = 9 })
        g:log("{} {} {}", g:hex("0102").height, g:hex("0101").height, way:cost("0102"))
        inner(g, side)
        g:hex("0102").height = g:hex("0102").height + 1
      end)"#;
    let document = hilly(r#"{height: {2: ["0102"]}}"#, script);
    let mut game = Game::start(&document, &Setup::default()).unwrap();
    let height = |game: &Game| game.map().field_at("height", hex(game, "0102")).unwrap().to_owned();
    game.answer(label("go")).unwrap();
    game.answer(label("go")).unwrap();
    assert_eq!(Vec::from_iter(log(&game).into_iter().step_by(2)), ["2 0 3", "3 0 4", "4 0 5"]);
    let loaded = Game::from_save(&game.to_save(), "the save").unwrap();
    assert_eq!((height(&loaded.game), loaded.mismatch), ("4".into(), None));
    game.undo().unwrap();
    assert_eq!(height(&game), "3");
}

#[test]
fn a_value_that_a_hexs_field_cannot_have_is_named_in_a_file_and_in_a_script() {
    for (fields, words) in [
        (r#"{height: {12: ["0102"]}}"#, "12"),
        (r#"{height: {high: ["0102"]}}"#, "high"),
        (r#"{hieght: {1: ["0102"]}}"#, "hieght"),
    ] {
        let problems = sandtable::internals::game::check(&hilly(fields, "")).problems;
        assert!(problems[0].to_string().contains(words), "{fields} gave {problems:?}");
        assert_eq!(problems[0].line, Some(12), "{fields}");
    }
    for (change, words) in
        [("height = 10", "9"), ("height = 'high'", "height"), ("hieght = 1", "\"height\"")]
    {
        let script = format!("{HEIGHT}\n{}", at_start(&format!("g:hex('0101').{change} --!")));
        assert_faults(&[(&script, words)]);
    }
}

#[test]
fn check_tries_each_overlay_and_knows_its_keys() {
    for (keys, words) in [("pointed = true", "withn"), ("pointer = true", "\"pointed\"")] {
        let script = format!(
            "rules:declare('overlays', {{ {{ name = 'sight', {keys}, show = function(_, hex)
               local way = 'withn'
               return {{ {{ title = 'Seen', hexes = hex[way](hex, 2) }} }}
             end }} }})"
        );
        let problems = sandtable::internals::game::check(&hilly("{}", &script)).problems;
        assert!(problems.iter().any(|it| it.to_string().contains(words)), "{problems:?}");
    }
}

/// Red's unit `a` stands in 0303 facing north-east, with 4 points. A bog costs 2.
fn turning(cost: f64, free: u32) -> Game {
    start(&format!(
        r#"
      rules:declare("fields", {{ {{ name = "bow", type = "direction", default = 2 }} }})
      function rules.step_cost(_, _, to) return rules.charts.terrain[to.terrain].cost end
      function rules.reach(g, unit)
        local turning = {{ field = "bow", cost = {cost}, free = {free} }}
        return g:reach({{ unit = unit, points = 4, class = "any", rule = "1", turning = turning }})
      end
      rules:on("game_start", function(g) g:move(g:unit("a"), "0303") end)
      rules:wrap("act", function(_, g, side)
        local move = g:choose(side, "move", {{ g:moves({{ g:unit("a") }}), "go" }})
        g:log("{{}} {{}} {{}}", #move.path, move.facing, move.cost)
      end)"#
    ))
}

/// Every way of up to four steps from 0303, with each last facing and what that costs.
fn every_move(game: &Game, cost: f64, free: u32) -> Vec<(Vec<Hex>, u8, f64)> {
    let turn = |from: usize, to: usize| {
        let sixths = from.abs_diff(to).min(6 - from.abs_diff(to)) as u32;
        cost * f64::from(sixths.saturating_sub(free))
    };
    let (map, mut moves) = (&game.scenario().map, Vec::new());
    let mut ways = vec![(Vec::new(), 1, 0.0)];
    while let Some((path, facing, spent)) = ways.pop() {
        let at = path.last().copied().unwrap_or(hex(game, "0303"));
        for (direction, next) in at.neighbors().into_iter().enumerate() {
            let spent = spent + turn(facing, direction);
            moves.push((path.clone(), direction as u8 + 1, spent));
            if path.len() < 4 && map.grid.contains(next) {
                let step = if map.terrain_at(next) == "bog" { 2.0 } else { 1.0 };
                ways.push(([&path[..], &[next]].concat(), direction, spent + step));
            }
        }
    }
    moves
}

#[test]
fn a_unit_that_turns_may_go_by_any_way_that_it_can_pay_for_and_is_offered_the_cheapest() {
    for (cost, free) in [(1.0, 0), (1.0, 1), (0.5, 0), (3.0, 2), (0.0, 0)] {
        let game = turning(cost, free);
        let (unit, home) = (game.find_unit("a").unwrap(), hex(&game, "0303"));
        let mut least = BTreeMap::new();
        for (path, facing, spent) in every_move(&game, cost, free) {
            if path.is_empty() && facing == 2 {
                continue;
            }
            let order = Answer::Move(Move::new(unit, path.clone()).and_face(facing));
            assert_eq!(game.check(&order).is_ok(), spent <= 4.0, "{order:?} at {cost}, {free}");
            if let Some(end) = path.last().filter(|end| spent <= 4.0 && **end != home) {
                let known = least.entry((*end, facing)).or_insert(spent);
                *known = spent.min(*known);
            }
        }
        let ends = game.reach(unit).unwrap().into_iter().filter(|end| end.hex != home);
        let offered = ends.map(|end| ((end.hex, end.order.facing.unwrap()), end.cost));
        assert_eq!(offered.collect::<BTreeMap<_, _>>(), least, "at {cost}, {free}");
    }
}

#[test]
fn the_rules_are_told_a_moves_path_facing_and_cost_and_a_save_keeps_them() {
    let mut game = turning(1.0, 0);
    let (unit, north) = (game.find_unit("a").unwrap(), hex(&game, "0302"));
    game.answer(Answer::Move(Move::new(unit, vec![north]))).unwrap();
    game.answer(Answer::Move(Move::new(unit, vec![north]).and_face(5))).unwrap();
    game.answer(Answer::Move(Move::new(unit, vec![]).and_face(5))).unwrap();
    let loaded = Game::from_save(&game.to_save(), "the save").unwrap().game;
    assert_eq!(log(&loaded), ["1 1 2", "1 5 4", "0 5 3"]);
}

#[test]
fn a_zone_with_an_arc_turns_with_its_unit() {
    let game = start(
        r#"
      rules:declare("fields", { { name = "bow", type = "direction", default = 1 } })
      function rules.zone_reaches() return true end
      rules:on("game_start", function(g)
        local unit = g:unit("x")
        g:move(unit, "0303")
        for _, bow in ipairs({ 1, 3, 6 }) do
          unit.bow = bow
          local zone, held = g:zone({ side = "blue" }, "any", { field = "bow", arc = { 0, 1 } }), {}
          for direction = 1, 6 do
            local hex = unit.at:neighbor(direction)
            held[#held + 1] = zone:has(hex) and hex.label or nil
          end
          g:log(table.concat(held, " "))
        end
      end)"#,
    );
    assert_eq!(log(&game), ["0302 0402", "0403 0304", "0302 0202"]);
}

#[test]
fn heights_and_the_high_sides_of_banks_outlast_saving() {
    let mut document = Document::open("hill-farm".as_ref()).unwrap();
    let at = document.scenario().map.grid.parse("0101").unwrap();
    let value = Some("5".into());
    document.apply(Edit::PaintField { hexes: vec![at], field: "height".into(), value });
    let folder = tempfile::tempdir().unwrap();
    document.save_as(folder.path()).unwrap();
    let opened = Document::open(folder.path()).unwrap();
    let map = &opened.scenario().map;
    let high_sides = map.hexsides["bank"].iter().map(|side| map.grid.label(side.hexes()[0]));
    let mut high_sides = Vec::from_iter(high_sides);
    high_sides.sort();
    assert_eq!(high_sides, ["0905", "0905", "1004", "1004", "1104", "1104"]);
    assert_eq!(map.field_at("height", at), Some("5"));
    assert_eq!(map.fields, document.scenario().map.fields);
}

#[test]
fn quick_beats_random_at_hill_farm_from_either_side() {
    let document = Document::open("hill-farm".as_ref()).unwrap();
    for (levels, side) in
        [([Level::Quick, Level::Random], "blue"), ([Level::Random, Level::Quick], "red")]
    {
        let is_won = |seed: &u64| {
            let mut game = Game::start(&document, &Setup::with_seed(*seed)).unwrap();
            computer_plays(&mut game, levels, usize::MAX);
            game.result().unwrap().winner.as_deref() == Some(side)
        };
        let wins = (0..20).filter(is_won).count();
        assert!(wins >= 18, "{side} won {wins} of 20");
    }
}
