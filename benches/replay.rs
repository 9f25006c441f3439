//! `cargo bench --bench replay`: how long a whole game of each shipped scenario takes to replay
//! under a change, and to step through.

#[path = "../src/allocator.rs"]
mod allocator;

use std::time::Instant;

use sandtable::internals::ai::{Level, Player};
use sandtable::internals::files::shipped_scenarios;
use sandtable::internals::game::{Game, Setup};
use sandtable::internals::scenario::{Document, Edit};

/// Every hex that is entered now takes a roll, so no later die is where it was in the stream.
const CHANGE: &str = "\nrules:on('enter', function(g) g:roll('1d6', 'stragglers') end)";

fn main() {
    println!("scenario      turns  orders  replay (ms)  to the start (ms)  back to the end (ms)");
    for name in shipped_scenarios() {
        let mut document = Document::open(name.as_ref()).expect("a shipped scenario opens");
        let mut game = played(&document);
        let script = document.scenario().script.clone().unwrap_or("scenario.lua".into());
        let text = document.text(&script).unwrap_or_default() + CHANGE;
        document.apply(Edit::ScriptText { name: script.clone(), text });
        document.apply(Edit::Script(Some(script)));

        let (turns, orders) = (game.turn(), game.orders_given());
        let replay = millis(|| {
            let replayed = game.replay_under(&document).expect("the change has no error");
            assert_eq!((replayed.stop, replayed.game.result()), (None, game.result()));
        });
        let [back, on] = [0, orders].map(|count| millis(|| game.go_to(count).expect("it replays")));
        println!("{name:12}  {turns:5}  {orders:6}  {replay:11.0}  {back:17.0}  {on:20.0}");
    }
}

fn played(document: &Document) -> Game {
    let mut game = Game::start(document, &Setup::with_seed(1)).expect("a shipped scenario starts");
    let sides = &document.scenario().sides;
    let mut players: Vec<_> =
        (0..sides.len()).map(|side| Player::new(Level::Quick, 1, side)).collect();
    while let Some(decision) = game.decision() {
        let side = sides.iter().take_while(|side| **side != decision.side).count();
        let answer = players[side].choose(&mut game).expect("the computer decides");
        game.answer(answer).expect("its answer is legal");
    }
    game
}

fn millis(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1e3
}
