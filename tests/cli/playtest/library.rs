use std::sync::mpsc::channel;

use sandtable::internals::playtest::{Batch, Question, Study};
use sandtable::internals::scenario::Document;

use super::coin::{coin, each_turn};
use crate::Desk;

fn open(desk: &Desk) -> Document {
    Document::open(&desk.path("coin")).unwrap()
}

#[test]
fn the_interval_covers_a_known_rate_in_about_95_batches_of_100() {
    let desk = coin("");
    let document = open(&desk);
    let covers = |batch: &u64| {
        let report = Batch::new(60, batch * 60).run(&document, 1, |_, _| {}).unwrap();
        let rate = report.win_rate(0).unwrap();
        (rate.low..=rate.high).contains(&0.3)
    };
    // 285 are expected, with a standard deviation of 3.8.
    let covered = (0..300).filter(covers).count();
    assert!((274..=296).contains(&covered), "{covered}");
}

#[test]
fn a_study_can_be_watched_and_cancelled_and_ignores_later_edits() {
    let (desk, (wake, woken)) = (coin(""), channel());
    let document = open(&desk);
    let running =
        Study::new(document.clone(), Batch::new(10_000_000, 1)).start(3, move || _ = wake.send(()));
    while running.progress().played < 50 {
        woken.recv().unwrap();
    }
    let (early, progress) = (running.results().unwrap(), running.progress());
    assert!(progress.total == 10_000_000 && progress.time_left.is_some() && !running.is_finished());
    running.cancel();
    let last = running.wait().unwrap();
    assert!(last.was_cancelled() && last.main().report.games >= early.main().report.games);
    for report in [&early.main().report, &last.main().report] {
        assert_eq!(*report, Batch::new(report.games, 1).run(&document, 1, |_, _| {}).unwrap());
    }
    desk.write("coin/scenario.lua", "error('edited')");
    assert!(last.main().game(3).unwrap().result().is_some());
}

#[test]
fn the_last_wake_finds_the_study_finished() {
    let (desk, (wake, woken)) = (coin(&each_turn("if then")), channel());
    let running = Study::new(open(&desk), Batch::new(5, 1)).start(1, move || _ = wake.send(()));
    woken.recv().unwrap();
    assert!(running.is_finished() && running.results().is_none());
    assert_eq!(running.wait().err().unwrap()[0].file, "scenario.lua");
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
