//! The computer's conduct of the shipped campaign.

use sandtable::internals::ai::{Level, Player};
use sandtable::internals::game::{Answer, Game, Setup};
use sandtable::internals::scenario::Document;

/// The log of `quick` against `quick`, from a landing to the end of a turn or of the game.
fn campaign(landing: &str, last_turn: u32) -> (Game, Vec<String>) {
    let document = Document::open("peninsula".as_ref()).unwrap();
    let mut game = Game::start(&document, &Setup::with_seed(1)).unwrap();
    let mut players = [0, 1].map(|side| Player::new(Level::Quick, 1, side));
    game.answer(Answer::Label(landing.into())).unwrap();
    while let Some(decision) = game.decision().filter(|_| game.turn() <= last_turn) {
        let side = usize::from(decision.side != "union");
        let answer = players[side].choose(&mut game).unwrap();
        game.answer(answer).unwrap();
    }
    let log = game.log().into_iter().map(|line| line.text).collect();
    (game, log)
}

fn count(log: &[String], words: &str) -> usize {
    log.iter().filter(|line| line.contains(words)).count()
}

#[test]
fn in_a_whole_campaign_the_union_lands_builds_and_fights_and_jackson_uses_the_valley() {
    let (game, log) = campaign("peninsula", 112);
    assert!(game.result().is_some());
    for words in ["by sea", "depot is complete", "Jackson's offensive", "bombards"] {
        assert!(count(&log, words) > 0, "{words}");
    }
    assert!(count(&log, "Defender: ") > 15);
    assert!(count(&log, "passes to the Union") > count(&log, "passes to the Confederate"));
}

#[test]
fn from_either_other_landing_the_union_takes_a_county_and_keeps_its_depot() {
    for landing in ["urbanna", "mobjack"] {
        let (_, log) = campaign(landing, 10);
        assert!(count(&log, "passes to the Union") > 0, "{landing}");
        assert!(count(&log, "detaches") > 0, "{landing}");
        assert_eq!(count(&log, "Depot destroyed"), 0, "{landing}");
    }
}
