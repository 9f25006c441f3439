//! What must hold of any scenario under random play.

use assert_cmd::cargo::cargo_bin_cmd;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable::files::shipped_scenarios;
use sandtable::game::{Answer, Game, Pick, Picking, Setup, View, check};
use sandtable::scenario::Document;

/// Everything that a player can see, less the log's notes of rolls taken back.
#[derive(Debug, PartialEq)]
struct Seen {
    view: View,
    decision: Option<sandtable::game::Decision>,
    log: Vec<String>,
}

fn seen(game: &Game) -> Seen {
    let log =
        game.log().into_iter().map(|line| line.text).filter(|text| !text.contains("taken back"));
    Seen { view: game.view(None).unwrap(), decision: game.decision().cloned(), log: log.collect() }
}

/// Builds an answer as a text client does. No pick may lead to a dead end.
fn random_answer(game: &Game, rng: &mut ChaCha8Rng) -> Answer {
    let mut picking = Picking::default();
    loop {
        let mut picks = game.picks(&picking).unwrap();
        assert!(!picks.is_empty(), "no option for {:?} after {picking:?}", game.decision());
        match picks.swap_remove(rng.random_range(0..picks.len())).1 {
            Pick::Partial(further) => picking = further,
            Pick::Complete(answer) => return answer,
        }
    }
}

fn assert_undo_and_redo_agree(game: &mut Game, past: &[Seen], depth: usize) {
    for earlier in past.iter().rev().skip(1).take(depth) {
        assert!(game.undo().unwrap());
        assert_eq!(&seen(game), earlier);
    }
    while game.redo().unwrap() {}
    assert_eq!(Some(&seen(game)), past.last());
}

fn reloaded(game: &Game) -> Game {
    let loaded = Game::from_save(&game.to_save(), "save").unwrap();
    assert_eq!(loaded.mismatch, None);
    assert_eq!(seen(&loaded.game), seen(game));
    loaded.game
}

fn assert_another_process_agrees(game: &Game) {
    let folder = tempfile::tempdir().unwrap();
    let (save, again) = (folder.path().join("save"), folder.path().join("again"));
    game.save(&save).unwrap();
    cargo_bin_cmd!("sandtable").arg("replay").arg(&save).assert().success();
    cargo_bin_cmd!("sandtable").arg("play").arg(&save).arg("--save").arg(&again).assert().success();
    assert_eq!(std::fs::read_to_string(again).unwrap(), game.to_save());
}

pub fn assert_sound(document: &Document, seed: u64) {
    const MOST_DECISIONS: usize = 50_000;
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut game = Game::start(document, &Setup::with_seed(seed)).unwrap();
    let (mut past, mut turn) = (vec![seen(&game)], game.turn());
    for decisions in 0.. {
        assert!(decisions < MOST_DECISIONS, "the game does not end");
        game.answer(random_answer(&game, &mut rng)).unwrap();
        past.push(seen(&game));
        past.drain(..past.len().saturating_sub(6));
        if game.decision().is_none() {
            break;
        } else if rng.random_bool(0.1) {
            assert_undo_and_redo_agree(&mut game, &past, rng.random_range(1..=5));
        }
        // Once a turn or so, at whatever point, the game goes on from a save.
        if turn != game.turn() && rng.random_bool(0.15) {
            (turn, game) = (game.turn(), reloaded(&game));
        }
    }
    assert!(game.result().is_some());
    assert_undo_and_redo_agree(&mut game, &past, 3);
    assert_eq!(reloaded(&game).result(), game.result());
    assert_another_process_agrees(&game);
}

#[test]
fn every_shipped_scenario_is_sound_under_random_play() {
    for name in shipped_scenarios() {
        let document = Document::open(name.as_ref()).unwrap();
        assert_eq!(check(&document).problems, [], "{name}");
        let games = (200 / document.scenario().units.len().max(1)).max(2);
        for seed in 0..games as u64 {
            assert_sound(&document, seed);
        }
    }
}

#[test]
fn so_is_a_scenario_whose_script_keeps_tables_and_changes_the_map() {
    let script = r#"
      function rules.act(g, side)
        local seen = g.vars.seen or {}
        g.vars.seen = seen
        for _, unit in ipairs(g:choose(side, "pick", { g:sets(g:units(), { max = 2 }) })) do
          seen[unit] = (seen[unit] or 0) + g:roll("2d6", "luck")
          g:move(unit, g:choose(side, "jump", unit.at.neighbors))
          g:set_terrain(unit.at, "bog")
        end
        for unit, luck in pairs(seen) do
          g:log("{} has {}", unit, luck)
          g:add_score(unit.side, luck, "luck")
        end
        return g:choose(side, "more", { "yes", "no" }) == "yes"
      end"#;
    for seed in 0..5 {
        assert_sound(&crate::driver::document(script), seed);
    }
}
