//! `cargo bench --bench playtest`: how fast `quick` plays itself, beside Battle for Wesnoth's AI if
//! that is installed, on more threads, over more games and on a larger battle.

#[path = "../src/allocator.rs"]
mod allocator;
#[allow(dead_code, reason = "the ladder uses the rest")]
mod battlefield;
mod machine;
mod wesnoth;

use std::time::Instant;

use battlefield::{Battlefields, Size};
use cpu_time::ProcessTime;
use sandtable::internals::playtest::{Batch, Study};
use sandtable::internals::scenario::Document;

/// What a batch took, from loading the rules to its last game.
struct Run {
    games: f64,
    moves: f64,
    battles: f64,
    cpu: f64,
    wall: f64,
}

fn play(document: &Document, games: u64, jobs: usize) -> Run {
    let (cpu, wall) = (ProcessTime::now(), Instant::now());
    let results = Study::new(document.clone(), Batch::new(games, 1)).run(jobs);
    let report = results.expect("it has no errors").main().report.clone();
    assert_eq!(report.errors, 0, "{:?}", report.failures);
    let (cpu, wall) = (cpu.elapsed().as_secs_f64(), wall.elapsed().as_secs_f64());
    Run {
        games: games as f64,
        moves: report.moves as f64,
        battles: report.battles as f64,
        cpu,
        wall,
    }
}

fn open(name: &str) -> Document {
    Document::open(name.as_ref()).expect("a shipped scenario opens")
}

fn main() {
    let antietam = open("antietam");
    println!("Antietam: games  threads  games/s  games/CPU s  moves/CPU s  peak so far (MiB)");
    let [.., one, two] = [(50, 2), (1000, 1), (1000, 2)].map(|(games, jobs)| {
        let run = play(&antietam, games, jobs);
        let (rate, each, moves) = (run.games / run.wall, run.games / run.cpu, run.moves / run.cpu);
        let peak = machine::peak_kib().map_or("?".into(), |kib| (kib / 1024).to_string());
        println!("{games:15}  {jobs:7}  {rate:7.1}  {each:11.1}  {moves:11.0}  {peak:>17}");
        run
    });
    println!(
        "Two threads play {:.2} times as fast as one.",
        two.games / two.wall * one.wall / one.games
    );
    match wesnoth::rates() {
        Some([games, moves]) => println!(
            "Wesnoth: {games:.2} games and {moves:.0} moves a CPU second. Antietam has {:.1} times its games.",
            one.games / one.cpu / games
        ),
        None => println!("To compare with Wesnoth, install Debian's wesnoth-1.16-core."),
    }

    println!("\nscenario     games  games/CPU s  moves/game  battles/game");
    let others = [("mill-creek", 1000), ("gaines-mill", 20), ("peninsula", 2)];
    let others = others.map(|(name, games)| (name, play(&open(name), games, 1)));
    for (name, run) in [("antietam", one)].into_iter().chain(others) {
        let Run { games, moves, battles, cpu, .. } = run;
        println!(
            "{name:11}  {games:5}  {:11.2}  {:10.0}  {:12.0}",
            games / cpu,
            moves / games,
            battles / games
        );
    }
    scaling();
}

/// The front is made ten times as long, so that the armies meet as soon and fight as hard.
fn scaling() {
    const MAPS: u64 = 4;
    println!("\nhexes  units  moves/turn  battles/turn  CPU ms/turn");
    let fields = Battlefields::new();
    let [small, large] = [(1, 20), (10, 3)].map(|(times, games)| {
        let size = Size { columns: 28, rows: 22 * times, units: 40 * times, objectives: 4 * times };
        let [mut turns, mut moves, mut battles, mut cpu] = [0.0; 4];
        for document in (0..MAPS).map(|map| fields.of_size(2 * map, size)) {
            // A batch of one game stands for loading the rules and learning the map.
            let (first, all) = (play(&document, 1, 1), play(&document, 1 + games, 1));
            turns += f64::from(document.scenario().turns) * games as f64;
            moves += all.moves - first.moves;
            battles += all.battles - first.battles;
            cpu += all.cpu - first.cpu;
        }
        let (hexes, units, each) = (size.columns * size.rows, 2 * size.units, 1e3 * cpu / turns);
        println!(
            "{hexes:5}  {units:5}  {:10.0}  {:12.0}  {each:11.1}",
            moves / turns,
            battles / turns
        );
        each
    });
    println!("Ten times the hexes and units cost {:.1} times as much a turn.", large / small);
}
