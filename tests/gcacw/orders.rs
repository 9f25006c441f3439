//! The computer's standing orders, under rules whose advice is Lua.

use sandtable::internals::ai::{Level, Player};
use sandtable::internals::game::{Answer, Game, Setup};
use sandtable::internals::scenario::Document;

/// Gaines's Mill, played to its end with these orders for the Confederates, and their answers.
fn played(orders: &str) -> (Game, Vec<Answer>) {
    let shipped = Document::open("gaines-mill".as_ref()).unwrap();
    let script = shipped.text("scenario.lua").unwrap()
        + &format!(
            "rules:wrap('standing_orders', function(_, g, side)
               return side == 'confederate' and {orders} or {{}}
             end)"
        );
    let mut folder = shipped.folder().unwrap();
    folder.held.insert("scenario.lua".into(), script);
    let document = Document::read(folder, shipped.main_file()).unwrap();
    let mut game = Game::start(&document, &Setup::with_seed(1)).unwrap();
    let (sides, mut given) = (game.scenario().sides.clone(), Vec::new());
    let mut players = [0, 1].map(|side| Player::new(Level::Quick, 1, side));
    while let Some(asked) = game.decision().map(|decision| decision.side.clone()) {
        let answer = players[usize::from(asked != sides[0])].choose(&mut game).unwrap();
        given.extend((asked == "confederate").then(|| answer.clone()));
        game.answer(answer).unwrap();
    }
    (game, given)
}

fn attacks(answers: &[Answer]) -> usize {
    answers.iter().filter(|answer| matches!(answer, Answer::Attack(_))).count()
}

#[test]
fn a_side_that_is_told_to_defend_makes_no_attack() {
    assert!(attacks(&played("{}").1) > 0);
    assert_eq!(attacks(&played("{ { stance = 'defend' } }").1), 0);
}

#[test]
fn a_unit_goes_to_the_place_that_it_is_to_hold_while_the_rest_wait() {
    let orders = "{ { stance = 'wait' }, { units = { 'branch' }, hold = 'N0834' } }";
    let (game, _) = played(orders);
    let (goal, now) = (game.scenario().map.grid.parse("N0834").unwrap(), game.view(None).unwrap());
    for (before, after) in game.scenario().units.iter().zip(&now.units) {
        if before.id == "branch" {
            assert!(after.at.unwrap().distance(goal) < before.at.unwrap().distance(goal));
        } else if before.id == "longstreet-division" {
            assert_eq!(after.at, before.at);
        }
    }
}
