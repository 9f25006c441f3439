//! Ending a game early, and matches.

use sandtable::internals::game::{Game, Rejection, Setup};

use crate::driver::{document, label, log};

/// A side may wait or roll for as long as it likes. Red is ahead.
const SCRIPT: &str = r#"
rules:on("game_start", function(g) g:add_score("red", 3, "A head start") end)
rules:wrap("act", function(_, g, side)
  local answer = g:choose(side, "act", { "wait", "roll", "go" })
  if answer == "roll" then g:roll("1d6", "luck") end
  return answer ~= "go"
end)"#;

fn game(is_match: bool, orders: &[&str]) -> Game {
    let mut setup = Setup::default();
    setup.is_match = is_match;
    let mut game = Game::start(&document(SCRIPT), &setup).unwrap();
    orders.iter().for_each(|order| game.answer(label(order)).unwrap());
    game
}

fn mailed(game: &Game) -> Game {
    let loaded = Game::from_save(&game.to_save(), "the save").unwrap();
    assert_eq!(loaded.mismatch, None);
    loaded.game
}

#[test]
fn a_side_that_concedes_loses_whatever_the_score_and_whoever_is_to_decide() {
    let mut game = game(false, &["go"]);
    assert!(matches!(game.concede("green"), Err(Rejection::Refused(_))));
    game.concede("red").unwrap();
    for game in [&game, &mailed(&game), &game.replay_under(&document(SCRIPT)).unwrap().game] {
        let result = game.result().unwrap();
        assert_eq!((result.winner.as_deref(), &*result.level), (Some("blue"), "Concession"));
        assert!(log(game).last().unwrap().ends_with("concedes."));
    }
    assert!(matches!(game.concede("blue"), Err(Rejection::Refused(_))));
    assert!(game.undo().unwrap() && game.decision().unwrap().side == "blue");
}

#[test]
fn an_offer_to_stop_stands_until_the_other_side_agrees_or_plays_on() {
    let mut game = game(false, &[]);
    game.offer_to_stop("red").unwrap();
    game.offer_to_stop("red").unwrap();
    game.answer(label("go")).unwrap();
    let mut agreed = mailed(&game);
    assert_eq!(agreed.offers_to_stop(), ["red"]);
    agreed.offer_to_stop("blue").unwrap();
    assert_eq!(agreed.result().unwrap().winner.as_deref(), Some("red"));

    game.answer(label("wait")).unwrap();
    assert!(game.offers_to_stop().is_empty());
    game.offer_to_stop("blue").unwrap();
    assert!(game.result().is_none() && game.offers_to_stop() == ["blue"]);
}

#[test]
fn a_match_has_no_undo_past_a_roll_no_branch_and_no_console() {
    let orders = ["wait", "roll", "wait", "wait"];
    let taken_back =
        |mut game: Game| std::iter::from_fn(|| game.undo().unwrap().then_some(())).count();
    assert_eq!(taken_back(game(false, &orders)), 4);
    assert_eq!(taken_back(mailed(&game(true, &orders))), 2);

    let mut game = game(true, &orders);
    game.go_to(1).unwrap();
    assert!(matches!(game.answer(label("go")), Err(Rejection::Refused(it)) if it.rule == "match"));
    assert!(game.concede("red").is_err() && !game.undo().unwrap());
    game.go_to(4).unwrap();
    assert!(game.undo().unwrap());
    game.answer(label("go")).unwrap();

    assert!(game.try_lua("1 + 1").failure.unwrap().message.contains("off in a match"));
    assert!(game.replay_under(&document(SCRIPT)).is_err());
}
