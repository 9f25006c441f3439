//! `cargo bench --bench playtest`: how long each shipped scenario takes to load, and how many
//! games of it one thread plays in a second.

use std::time::{Duration, Instant};

use sandtable::ai::Level;
use sandtable::files::shipped_scenarios;
use sandtable::game::{Game, Setup};
use sandtable::playtest::Batch;
use sandtable::scenario::Document;

/// As in the program itself.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A batch is doubled until it takes this long.
const LONG_ENOUGH: Duration = Duration::from_secs(5);

const LOADS: usize = 11;

fn main() {
    println!("scenario      load (ms)  players  games  games/s  moves/game  battles/game");
    for name in shipped_scenarios() {
        let open = || Document::open(name.as_ref()).expect("a shipped scenario opens");
        let mut loads = [(); LOADS].map(|()| {
            let started = Instant::now();
            Game::start(&open(), &Setup::default()).expect("a shipped scenario starts");
            started.elapsed()
        });
        loads.sort();
        let load = loads[LOADS / 2].as_secs_f64() * 1e3;
        for level in Level::ALL {
            println!("{name:12}  {load:9.1}  {:7}  {}", level.name(), play(&open(), *level));
        }
    }
}

fn play(document: &Document, level: Level) -> String {
    let mut batch = Batch::new(1, 1);
    batch.levels = vec![level; document.scenario().sides.len()];
    loop {
        let started = Instant::now();
        let report = batch.run(document, 1, |_, _| {}).expect("a shipped scenario has no errors");
        let taken = started.elapsed();
        assert_eq!(report.errors, 0, "{:?}", report.failures);
        if taken >= LONG_ENOUGH {
            let games = report.games as f64;
            let (moves, battles) = (report.moves as f64 / games, report.battles as f64 / games);
            let rate = games / taken.as_secs_f64();
            return format!("{games:5}  {rate:7.1}  {moves:10.1}  {battles:12.1}");
        }
        batch.games *= 2;
    }
}
