//! Players that look ahead: decisions that a mod invents, and `deep`.

use sandtable::internals::ai::{Level, Player};
use sandtable::internals::game::{Answer, Game, Setup};
use sandtable::internals::scenario::Document;

use crate::driver::*;

/// What each level answers to the first decision, on each of some seeds.
fn assert_answers(script: &str, expected: Answer) {
    for (level, seed) in
        [Level::Quick, Level::Deep].into_iter().flat_map(|it| [(it, 1), (it, 2), (it, 3)])
    {
        let mut game = Game::start(&document(script), &Setup::with_seed(seed)).unwrap();
        let before = game.to_save();
        assert_eq!(Player::new(level, seed, 0).choose(&mut game).unwrap(), expected, "{script}");
        assert_eq!(game.to_save(), before, "thinking changes nothing");
    }
}

fn asking(options: &str, then: &str) -> String {
    at_start(&format!("local answer = g:choose('red', 'offer', {options}) {then}"))
}

#[test]
fn an_invented_decision_goes_by_what_its_options_do() {
    let finish =
        |winner| format!("if answer == 'accept' then g:finish({{ winner = '{winner}' }}) end");
    assert_answers(&asking("{ 'accept', 'refuse' }", &finish("blue")), label("refuse"));
    assert_answers(&asking("{ 'refuse', 'accept' }", &finish("red")), label("accept"));
    let bid = "g:add_score('red', answer * (14 - answer))";
    assert_answers(&asking("{ 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }", bid), Answer::Number(7));
    let give_up = "g:eliminate(({ own = 'a', theirs = 'x' })[answer])";
    assert_answers(&asking("{ 'own', 'theirs' }", give_up), label("theirs"));
}

#[test]
fn an_option_that_pays_only_later_is_found() {
    let script = asking(
        "{ 'spend', 'save' }",
        "g.vars.saved = answer == 'save' g:add_score('red', g.vars.saved and 0 or 2)",
    ) + " rules:on('turn_start', function(g)
              if g.turn == 2 and g.vars.saved then g:add_score('red', 5) end
            end)";
    assert_answers(&script, label("save"));
}

#[test]
fn a_late_reward_is_found_though_it_turns_only_some_games() {
    // Either way a die then gives Blue 0, 3, 6, 9, 12 or 15, so the reward turns one game in three.
    let script = asking(
        "{ 'spend', 'save' }",
        "g.vars.saved = answer == 'save' g:add_score('red', g.vars.saved and 0 or 1)",
    ) + " rules:on('turn_start', function(g)
              if g.turn == 2 then
                g:add_score('red', g.vars.saved and 8 or 0)
                g:add_score('blue', 3 * (g:roll('1d6') - 1))
              end
            end)";
    assert_answers(&script, label("save"));
}

#[test]
fn a_gamble_is_judged_by_its_odds_and_not_by_the_die_to_come() {
    for (prize, die, expected) in
        [("die > 1 and 9 or -9", 1, "gamble"), ("die > 5 and 9 or -9", 6, "pass")]
    {
        let then = format!(
            "if answer == 'gamble' then local die = g:roll('1d6') g:add_score('red', {prize}) end"
        );
        for level in [Level::Quick, Level::Deep] {
            let mut setup = Setup::default();
            setup.dice = vec![die];
            let mut game =
                Game::start(&document(&asking("{ 'gamble', 'pass' }", &then)), &setup).unwrap();
            assert_eq!(Player::new(level, 1, 0).choose(&mut game).unwrap(), label(expected));
            game.answer(label("gamble")).unwrap();
            assert_eq!(game.log().iter().find_map(|line| line.roll.clone()).unwrap().faces, [die]);
        }
    }
}

#[test]
fn an_option_that_breaks_the_script_is_still_played_sometimes() {
    let script = asking("{ 'fine', 'broken' }", "assert(answer == 'fine')");
    let answers = Vec::from_iter((0..16).map(|seed| {
        let mut game = start(&script);
        let answer = Player::new(Level::Quick, seed, 0).choose(&mut game).unwrap();
        game.answer(label("fine")).unwrap();
        answer
    }));
    assert!(answers.contains(&label("fine")) && answers.contains(&label("broken")));
}

#[test]
fn deep_overrules_advice_only_for_a_clear_gain() {
    for (gain, level, expected) in
        [(5.0, Level::Deep, "other"), (0.5, Level::Deep, "advised"), (5.0, Level::Quick, "advised")]
    {
        let options = "{ 'advised', 'other' }, { advice = function() return 'advised' end }";
        // Red wins either way.
        let then = format!("g:add_score('red', 10 + (answer == 'other' and {gain} or 0))");
        let mut game = start(&asking(options, &then));
        assert_eq!(Player::new(level, 1, 0).choose(&mut game).unwrap(), label(expected));
    }
}

#[test]
fn deep_plans_the_same_moves_whatever_dice_are_to_come() {
    let document = Document::open("mill-creek".as_ref()).unwrap();
    let [lucky, unlucky] = [(1, 1), (2, 6)].map(|(seed, face)| {
        let mut setup = Setup::with_seed(seed);
        setup.dice = vec![face; 50];
        let (mut game, mut player) =
            (Game::start(&document, &setup).unwrap(), Player::new(Level::Deep, 7, 0));
        while game
            .decision()
            .is_some_and(|decision| !decision.movers.is_empty() && decision.side == "union")
        {
            let before = game.to_save();
            let answer = player.choose(&mut game).unwrap();
            assert_eq!(game.to_save(), before, "thinking changes nothing");
            game.answer(answer).unwrap();
        }
        game.answers().cloned().collect::<Vec<_>>()
    });
    assert!(!lucky.is_empty());
    assert_eq!(lucky, unlucky);
}

#[test]
fn deep_sees_a_trap_that_only_a_script_knows_of() {
    // The odds are good, but any battle loses the game, and to wait is to win.
    let scenario = "format: 1\ntitle: T\nrules: blue-and-gray\nscript: s.lua\nsides: [red, blue]\nturns: 3\n\
        map: {grid: {columns: 12, rows: 3}, terrain: {default: clear}}\n\
        objectives: [{at: [\"0102\"], points: 5, held_by: red}]\n\
        units:\n  - {id: a, side: red, kind: infantry, strength: 12, at: \"0102\"}\n  \
        - {id: x, side: blue, kind: infantry, strength: 2, held: true, at: \"0702\"}\n";
    let script = "rules:on('battle', function(g) g:finish({ winner = 'blue' }) end)";
    let document = files(&[("scenario.yaml", scenario), ("s.lua", script)]);
    let winners = [Level::Quick, Level::Deep].map(|level| {
        let mut game = Game::start(&document, &Setup::with_seed(1)).unwrap();
        computer_plays(&mut game, [level, Level::Quick], usize::MAX);
        game.result().unwrap().winner.unwrap()
    });
    assert_eq!(winners, ["blue", "red"]);
}
