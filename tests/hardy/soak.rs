//! Random games of every shipped scenario and mod, each of which must end and then replay.

use std::sync::atomic::{AtomicUsize, Ordering};

use sandtable::internals::ai::{Level, Player};
use sandtable::internals::files::shipped_scenarios;
use sandtable::internals::game::{Game, Setup};
use sandtable::internals::scenario::Document;

use crate::{amount, read};

const OF_BLUE_AND_GRAY: &str = "command-range, hidden-strength, pictures, random-reinforcements, step-losses, supply-lines, weather";
const OF_GREAT_CAMPAIGNS: &str = "crossings, depots, passive-command";

/// Each scenario with its mods, and its games in every 10,000. The longer its games, the fewer.
fn tables() -> Vec<(&'static str, &'static str, u64)> {
    let mut tables = vec![
        ("peninsula", "", 10),
        ("gaines-mill", "", 150),
        ("gaines-mill", OF_GREAT_CAMPAIGNS, 90),
        ("antietam", "", 400),
        ("antietam", OF_BLUE_AND_GRAY, 200),
        ("hill-farm", "", 1000),
        ("mill-creek", "", 1490),
        ("mill-creek", OF_BLUE_AND_GRAY, 1000),
    ];
    tables.extend(OF_GREAT_CAMPAIGNS.split(", ").map(|name| ("gaines-mill", name, 20)));
    tables.extend(OF_BLUE_AND_GRAY.split(", ").map(|name| ("mill-creek", name, 800)));
    tables
}

fn with_mods(name: &str, mods: &str) -> Document {
    read(&[("scenario.yaml", &format!("format: 1\nbase: {name}\nmods: {{add: [{mods}]}}"))])
        .unwrap()
}

/// Gives the number of orders.
fn play(document: &Document, seed: u64) -> Result<usize, String> {
    let mut game =
        Game::start(document, &Setup::with_seed(seed)).map_err(|it| it[0].to_string())?;
    let sides = game.scenario().sides.clone();
    let mut players =
        Vec::from_iter((0..sides.len()).map(|it| Player::new(Level::Random, seed, it)));
    while let Some(decision) = game.decision() {
        let side = sides.iter().position(|side| *side == decision.side).unwrap();
        let answer = players[side].choose(&mut game).map_err(|it| it.to_string())?;
        game.answer(answer).map_err(|it| it.to_string())?;
    }
    let loaded = Game::from_save(&game.to_save(), "its save").map_err(|it| it[0].to_string())?;
    loaded.mismatch.map_or(Ok(game.orders_given()), Err)
}

#[test]
fn the_tables_have_all_that_is_shipped() {
    let mods = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/mods")).unwrap();
    for file in mods.map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap();
        assert!(tables().iter().any(|table| table.1 == name), "{name:?}");
    }
    assert!(shipped_scenarios().iter().all(|name| tables().iter().any(|table| table.0 == *name)));
    assert_eq!(tables().iter().map(|table| table.2).sum::<u64>(), 10_000);
}

#[test]
fn no_game_fails_or_replays_differently() {
    let total = amount("SANDTABLE_GAMES", 120);
    let tables =
        tables().into_iter().map(|(name, mods, share)| (name, mods, with_mods(name, mods), share));
    let tables = Vec::from_iter(tables);
    let games = tables
        .iter()
        .flat_map(|table| (0..table.3 * total / 10_000).map(move |seed| (table, seed)));
    let (games, next, orders) = (Vec::from_iter(games), AtomicUsize::new(0), AtomicUsize::new(0));
    let work = || {
        let mut failures = Vec::new();
        while let Some(((name, mods, document, _), seed)) =
            games.get(next.fetch_add(1, Ordering::Relaxed))
        {
            match play(document, *seed) {
                Ok(given) => drop(orders.fetch_add(given, Ordering::Relaxed)),
                Err(cause) => failures.push(format!("{name} [{mods}], seed {seed}: {cause}")),
            }
        }
        failures
    };
    let failures: Vec<String> = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = Vec::from_iter((0..cores).map(|_| scope.spawn(work)));
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    println!("{} games, with {orders:?} orders", games.len());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
