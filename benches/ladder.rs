//! `cargo bench --bench ladder`: the share of the points that each player takes from the one below
//! it, playing both sides. Name `generated` or some shipped scenarios to measure only those.

#[path = "../src/allocator.rs"]
mod allocator;
mod battlefield;

use battlefield::Battlefields;
use sandtable::internals::ai::Level;
use sandtable::internals::playtest::{Batch, Study};
use sandtable::internals::scenario::Document;

const RUNGS: [[Level; 2]; 2] = [[Level::Quick, Level::Random], [Level::Deep, Level::Quick]];

/// The generated maps have the seeds from 0 up to this. No player's weights were fitted on them.
const MAPS: u64 = 60;

/// Each scenario, with its games from each side on each rung.
const SHIPPED: [(&str, [u64; 2]); 4] = [
    ("mill-creek", [200, 50]),
    ("antietam", [50, 8]),
    ("gaines-mill", [20, 40]),
    ("peninsula", [1, 1]),
];

fn main() {
    let named: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let is_wanted = |name: &str| named.is_empty() || named.iter().any(|it| it == name);
    println!("scenario     player  against  games  points  as first side  as second side");
    if is_wanted("generated") {
        let fields = Battlefields::new();
        let maps: Vec<Document> = (0..MAPS).map(|seed| fields.any(seed)).collect();
        RUNGS.into_iter().for_each(|rung| measure("generated", &maps, rung, 1));
    }
    for (name, games) in SHIPPED.into_iter().filter(|(name, _)| is_wanted(name)) {
        let document = [Document::open(name.as_ref()).expect("a shipped scenario opens")];
        RUNGS
            .into_iter()
            .zip(games)
            .for_each(|(rung, games)| measure(name, &document, rung, games));
    }
}

/// A win is a point, and a draw half of one. The two sides are played at once.
fn measure(name: &str, documents: &[Document], [player, against]: [Level; 2], games: u64) {
    let points = |side: usize| -> f64 {
        let each = documents.iter().zip(0..).map(|(document, number)| {
            let mut batch = Batch::new(games, 1 + number * games);
            batch.levels = if side == 0 { vec![player, against] } else { vec![against, player] };
            let results = Study::new(document.clone(), batch).run(1).expect("it has no errors");
            let report = &results.main().report;
            assert_eq!(report.errors, 0, "{:?}", report.failures);
            report.wins[side] as f64 + report.draws as f64 / 2.0
        });
        100.0 * each.sum::<f64>() / (documents.len() as u64 * games) as f64
    };
    let (first, second) = std::thread::scope(|scope| {
        let second = scope.spawn(|| points(1));
        (points(0), second.join().expect("no thread has panicked"))
    });
    let (total, both) = (2 * games * documents.len() as u64, (first + second) / 2.0);
    let (player, against) = (player.name(), against.name());
    println!(
        "{name:11}  {player:6}  {against:7}  {total:5}  {both:5.1}%  {first:12.1}%  {second:13.1}%"
    );
}
