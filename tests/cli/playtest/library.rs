use sandtable::internals::playtest::{Batch, Question, Study};
use sandtable::internals::scenario::Document;

use super::coin::coin;
use crate::Desk;

fn open(desk: &Desk) -> Document {
    Document::open(&desk.path("coin")).unwrap()
}

#[test]
fn the_interval_covers_a_known_rate_in_about_95_batches_of_100() {
    let desk = coin("");
    let document = open(&desk);
    let covers = |batch: &u64| {
        let results = Study::new(document.clone(), Batch::new(60, batch * 60)).run(1).unwrap();
        let rate = results.main().report.win_rate(0).unwrap();
        (rate.low..=rate.high).contains(&0.3)
    };
    // 285 are expected, with a standard deviation of 3.8.
    let covered = (0..300).filter(covers).count();
    assert!((274..=296).contains(&covered), "{covered}");
}

#[test]
fn a_game_is_played_again_as_it_was_whatever_has_been_edited_since() {
    let desk = coin("");
    let results = Study::new(open(&desk), Batch::new(5, 1)).run(1).unwrap();
    desk.write("coin/scenario.lua", "error('edited')");
    assert!(results.main().game(3).unwrap().result().is_some());
}

#[test]
fn a_sweep_reuses_the_run_of_the_scenario_as_it_stands() {
    let desk = coin("");
    let mut study = Study::new(open(&desk), Batch::new(10, 1));
    study.question =
        Question::Sweep { param: "chance".into(), values: "20..40:10".parse().unwrap() };
    let results = study.run(2).unwrap();
    assert_eq!((results.sweep().len(), results.runs().len()), (3, 3));
}
