//! The computer players, on positions where a wargamer would know what to do.

use sandtable::internals::ai::{Level, Player};
use sandtable::internals::game::{Answer, Game, Setup};

use crate::driver::*;

/// A clear 12 by 8 map. Units are written `red 4 0303`.
fn position(turns: u32, units: &[&str], rest: &str, seed: u64) -> Game {
    let units = units.iter().enumerate().map(|(index, unit)| {
        let [side, strength, at] = unit.split(' ').collect::<Vec<_>>()[..] else { panic!("{unit}") };
        format!("  - {{id: u{index}, side: {side}, kind: infantry, strength: {strength}, at: \"{at}\"}}\n")
    });
    let scenario = format!(
        "format: 1\ntitle: T\nrules: blue-and-gray\nsides: [red, blue]\nturns: {turns}\n{rest}\n\
         map: {{grid: {{columns: 12, rows: 8}}, terrain: {{default: clear}}}}\nunits:\n{}",
        units.collect::<String>()
    );
    Game::start(&files(&[("scenario.yaml", &scenario)]), &Setup::with_seed(seed)).unwrap()
}

/// The column of each attack that red's `quick` player makes on the first turn.
fn red_attacks(mut game: Game) -> Vec<String> {
    let (mut player, mut columns) = (Player::new(Level::Quick, game.setup().seed, 0), Vec::new());
    while game.decision().is_some_and(|decision| decision.side == "red") {
        let before = game.to_save();
        let answer = player.choose(&mut game).unwrap();
        assert_eq!(game.to_save(), before, "thinking changes nothing");
        if let Answer::Attack(attack) = &answer {
            columns.push(game.odds(attack).unwrap().terms["column"].as_str().unwrap().into());
        }
        game.answer(answer).unwrap();
    }
    columns
}

#[test]
fn quick_marches_on_an_objective() {
    for seed in 0..5 {
        let objective = "objectives: [{at: [\"1207\"], points: 5, held_by: blue}]";
        let mut game = position(2, &["red 3 0102"], objective, seed);
        computer_plays(&mut game, [Level::Quick; 2], usize::MAX);
        assert_eq!(game.result().unwrap().winner.as_deref(), Some("red"));
    }
}

#[test]
fn quick_gangs_up_at_good_odds_and_keeps_away_from_bad_ones() {
    for seed in 0..5 {
        let strong =
            red_attacks(position(3, &["red 5 0303", "red 5 0305", "blue 3 0604"], "", seed));
        assert_eq!(strong, ["3-1"]);
        let weak =
            red_attacks(position(3, &["red 2 0303", "red 2 0305", "blue 14 0604"], "", seed));
        assert_eq!(weak, [""; 0]);
    }
}

#[test]
fn quick_beats_random_from_either_side_of_an_even_field() {
    let units = [
        "red 5 0202",
        "red 4 0204",
        "red 3 0206",
        "red 3 0105",
        "blue 5 1107",
        "blue 4 1105",
        "blue 3 1103",
        "blue 3 1204",
    ];
    let objectives = "objectives: [{at: [\"0604\", \"0705\"], points: 5}]";
    let mut wins = 0;
    for seed in 0..20 {
        let (levels, side) =
            [([Level::Quick, Level::Random], "red"), ([Level::Random, Level::Quick], "blue")]
                [seed % 2];
        let mut game = position(6, &units, objectives, seed as u64);
        computer_plays(&mut game, levels, usize::MAX);
        wins += usize::from(game.result().unwrap().winner.as_deref() == Some(side));
    }
    assert!(wins >= 18, "{wins} of 20");
}

#[test]
fn quick_follows_a_hint_in_a_game_that_it_knows_nothing_of() {
    let mut game = start(
        "function rules.act(g, side)
           g:log('{}', g:choose(side, 'bid', { 1, 2, 3, 4 }, { hint = function(n) return -math.abs(n - 3) end }))
         end",
    );
    computer_plays(&mut game, [Level::Quick; 2], 1);
    assert_eq!(log(&game), ["red decides on bid: 3.", "3"]);
}

#[test]
fn a_restarted_game_plays_as_a_new_one_does() {
    let document = sandtable::internals::scenario::Document::open("mill-creek".as_ref()).unwrap();
    let [mut reused, mut fresh] =
        [1, 2].map(|seed| Game::start(&document, &Setup::with_seed(seed)).unwrap());
    computer_plays(&mut reused, [Level::Quick; 2], usize::MAX);
    reused.restart(2).unwrap();
    for game in [&mut reused, &mut fresh] {
        computer_plays(game, [Level::Quick; 2], usize::MAX);
    }
    assert_eq!(reused.to_save(), fresh.to_save());
}

#[test]
fn with_no_outlook_quick_moves_by_the_hint() {
    let script = r#"
        function rules.step_cost() return 1 end
        function rules.reach(g, unit) return g:reach({ unit = unit, class = "foot", points = 2, rule = "1" }) end
        rules:wrap("act", function(_, g, side)
          local hint = function(answer) return answer ~= "go" and answer.to.label == "0603" and 1 or 0 end
          g:choose(side, "act", { "go", g:moves(g:units({ side = side })) }, { hint = hint })
        end)"#;
    for seed in 0..5 {
        let mut game = start(script);
        let answer = Player::new(Level::Quick, seed, 0).choose(&mut game).unwrap();
        let Answer::Move(order) = answer else { panic!("{answer:?}") };
        assert_eq!(game.scenario().map.grid.label(*order.path.last().unwrap()), "0603");
    }
}
