//! `cargo bench --bench scale`: what it costs to open, check, save and play a scenario of the usual
//! size, of ten and a hundred times that, and of the largest that designers are known to make.

#[path = "../src/allocator.rs"]
mod allocator;
#[allow(dead_code, reason = "the ladder uses the rest")]
mod battlefield;
mod machine;

use battlefield::{Battlefields, Size};
use cpu_time::ProcessTime;
use sandtable::internals::ai::{Level, Player};
use sandtable::internals::game::{Game, Setup, check};
use sandtable::internals::scenario::Document;
use sandtable::internals::scenario::Edit;

/// The work's result, and its CPU milliseconds.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = ProcessTime::now();
    (work(), 1e3 * began.elapsed().as_secs_f64())
}

fn play_a_turn(game: &mut Game) {
    let (turn, first) = (game.turn(), game.scenario().sides[0].clone());
    let mut players = [0, 1].map(|side| Player::new(Level::Quick, 1, side));
    while let Some(decision) = game.decision().filter(|_| game.turn() == turn) {
        let answer =
            players[usize::from(decision.side != first)].choose(game).expect("no script fails");
        game.answer(answer).expect("the order is legal");
    }
}

fn main() {
    println!(
        "  hexes   units     open    check     save    start   a turn  orders  save game  open game  peak MiB"
    );
    let fields = Battlefields::new();
    for (columns, rows, units) in
        [(28, 22, 50), (88, 70, 500), (280, 220, 5000), (700, 700, 10_000)]
    {
        let folder = tempfile::tempdir().expect("there is a place for it");
        let (scenario, save) = (folder.path().join("scenario"), folder.path().join("game"));
        let size = Size { columns, rows, units, objectives: 4 };
        fields.of_size(0, size).save_as(&scenario).expect("it can be written");

        let (mut document, open) = timed(|| Document::open(&scenario).expect("it is sound"));
        let (checked, check) = timed(|| check(&document));
        assert!(!checked.problems.iter().any(|it| it.is_error()), "{:?}", checked.problems);
        let hexes = vec![document.scenario().map.grid.hex(1, 1)];
        document.apply(Edit::Paint { hexes, terrain: "rough-forest".into() });
        let (_, saving) = timed(|| document.save().expect("it can be written"));
        let (mut game, start) =
            timed(|| Game::start(&document, &Setup::with_seed(1)).expect("it starts"));
        let ((), turn) = timed(|| play_a_turn(&mut game));
        let (_, saving_game) = timed(|| game.save(&save).expect("it can be written"));
        let orders = game.orders_given();
        drop(game);
        let (_, loading) =
            timed(|| assert!(Game::load(&save).is_ok_and(|it| it.mismatch.is_none())));
        let peak = machine::peak_kib().unwrap_or(0) / 1024;
        println!(
            "{:7} {:7} {open:8.0} {check:8.0} {saving:8.0} {start:8.0} {turn:8.0} {orders:7} {saving_game:10.0} {loading:10.0} {peak:9}",
            columns * rows,
            2 * units
        );
    }
}
