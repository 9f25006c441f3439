//! `cargo bench --bench campaign`: what a whole campaign between two computer players costs, and
//! whether an order, an undo or a save costs more as the game goes on.

#[path = "../src/allocator.rs"]
mod allocator;
mod machine;

use cpu_time::ProcessTime;
use sandtable::internals::ai::{Level, Player};
use sandtable::internals::game::{Answer, Game, Setup};
use sandtable::internals::scenario::Document;

/// The turns that are looked at closely.
const TURNS: [u32; 3] = [10, 50, 100];

/// Campaigns are played from seed 1 on, until one lasts through all of [`TURNS`].
const MOST_SEEDS: u64 = 20;

/// How often each order of such a turn is given and taken back.
const PASSES: usize = 10;

fn main() {
    let document = Document::open("peninsula".as_ref()).expect("a shipped scenario opens");
    println!("seed  turns  orders  CPU (s)  of which choosing (s)  peak memory so far (MiB)");
    let (seed, answers) = (1..=MOST_SEEDS)
        .find_map(|seed| {
            let game = campaign(&document, seed);
            let is_long = TURNS.iter().all(|turn| *turn < game.turn());
            is_long.then(|| (seed, game.answers().cloned().collect::<Vec<_>>()))
        })
        .expect("some campaign is long enough");

    println!("\nSeed {seed}, saved at the start of a turn.");
    println!("turn  orders  log lines  save (KiB)  bytes/new line  saving (ms)  loading (ms)");
    let mut game = start(&document, seed);
    let mut earlier = (game.log_len(), game.to_save().len());
    for turn in TURNS {
        play_to(turn, &mut game, &answers);
        println!("{turn:4}  {}", saving(&game, &mut earlier));
    }

    println!("\nSeed {seed}, in milliseconds: the median, then the mean.");
    println!("turn  its orders        order  with no past         undo  with no past");
    let mut game = start(&document, seed);
    for turn in TURNS {
        play_to(turn, &mut game, &answers);
        println!("{turn:4}  {}", ordering(&mut game, &answers));
    }
}

fn start(document: &Document, seed: u64) -> Game {
    Game::start(document, &Setup::with_seed(seed)).expect("a shipped scenario starts")
}

fn give(game: &mut Game, answer: Answer) {
    game.answer(answer).expect("the computer's answer is legal");
}

/// Plays a whole game, and prints its row.
fn campaign(document: &Document, seed: u64) -> Game {
    let (started, mut choosing) = (ProcessTime::now(), 0.0);
    let mut game = start(document, seed);
    let sides = &document.scenario().sides;
    let mut players: Vec<_> =
        (0..sides.len()).map(|side| Player::new(Level::Quick, seed, side)).collect();
    while let Some(decision) = game.decision() {
        let side = sides.iter().take_while(|side| **side != decision.side).count();
        let (answer, taken) = timed(|| players[side].choose(&mut game));
        choosing += taken / 1e3;
        give(&mut game, answer.expect("the computer decides"));
    }
    let (turns, orders, all) = (game.turn(), game.orders_given(), started.elapsed().as_secs_f64());
    let peak = machine::peak_kib().map_or("unknown".into(), |kib| (kib / 1024).to_string());
    println!("{seed:4}  {turns:5}  {orders:6}  {all:7.1}  {choosing:21.1}  {peak:>24}");
    game
}

fn play_to(turn: u32, game: &mut Game, answers: &[Answer]) {
    while game.turn() < turn {
        give(game, answers[game.orders_given()].clone());
    }
}

/// Times the present turn's orders. Turns differ in what is ordered, so it also times the same
/// orders in a new game that starts from this position, and has no history.
fn ordering(game: &mut Game, answers: &[Answer]) -> String {
    let sequel = game.to_scenario().expect("a position makes a scenario");
    let (first, line) = (game.orders_given(), game.log_len());
    play_to(game.turn() + 1, game, answers);
    let answers = &answers[first..game.orders_given()];
    let mut setup = Setup::default();
    let rolls = game.log_from(line).into_iter().filter_map(|line| line.roll);
    setup.dice = rolls.flat_map(|roll| roll.faces).collect();
    let mut young = Game::start(&sequel.document, &setup).expect("it starts");
    answers.iter().for_each(|answer| give(&mut young, answer.clone()));

    let [mut orders, mut undos] = [(); 2].map(|()| [Vec::new(), Vec::new()]);
    for _ in 0..PASSES {
        for (which, (game, first)) in [(&mut *game, first), (&mut young, 0)].into_iter().enumerate()
        {
            game.go_to(first).expect("it goes back");
            for answer in answers {
                orders[which].push(timed(|| give(game, answer.clone())).1);
                undos[which].push(timed(|| assert_eq!(game.undo(), Ok(true))).1);
                assert_eq!(game.redo(), Ok(true));
            }
        }
    }
    let [orders, undos] = [orders, undos].map(|both| both.map(averages).join("   "));
    format!("{:10}  {orders}  {undos}", answers.len())
}

/// Saves and loads. `earlier` has the log lines and the bytes of the save before.
fn saving(game: &Game, earlier: &mut (usize, usize)) -> String {
    let (text, save) = timed(|| game.to_save());
    let (loaded, load) = timed(|| Game::from_save(&text, "save").expect("a save opens"));
    assert_eq!(loaded.mismatch, None);
    let (orders, lines, kib) = (game.orders_given(), game.log_len(), text.len() / 1024);
    let growth = (text.len() - earlier.1) / (lines - earlier.0);
    *earlier = (lines, text.len());
    format!("{orders:6}  {lines:9}  {kib:10}  {growth:14}  {save:11.0}  {load:12.0}")
}

fn averages(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    format!("{:4.2} / {mean:4.2}", times[times.len() / 2])
}

/// What some work gives, and the CPU milliseconds that it takes.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = ProcessTime::now();
    (work(), started.elapsed().as_secs_f64() * 1e3)
}
