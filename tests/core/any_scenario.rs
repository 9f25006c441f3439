//! What must hold of any scenario under random play.

use std::collections::{BTreeMap, BTreeSet};

use assert_cmd::cargo::cargo_bin_cmd;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable::internals::files::shipped_scenarios;
use sandtable::internals::game::{Answer, Game, Pick, Picking, Setup, View, check};
use sandtable::internals::scenario::Document;

/// The decisions that each phase may take at leisure in a whole game, shared among its turns.
const LEISURE: u32 = 3000;

/// Loading replays every order, so a game with more than these is saved only in a new phase.
const SHORT_GAME: usize = 600;

/// The phases of the campaign that ask for a decision in their ordinary course.
const CAMPAIGN_ASKS_IN: [&str; 15] = [
    "union_invasion",
    "leader_transfer",
    "arrivals",
    "departures",
    "gunboats",
    "attachment",
    "activation",
    "recovery",
    "valley",
    "virginia",
    "norfolk",
    "depot",
    "posture",
    "reorganization",
    "a_p_hill",
];

/// The titles of those that seldom or never ask, and so may be saved only at the next decision.
const CAMPAIGN_PASSES: [&str; 10] = [
    "Random events",
    "County control",
    "Strategic event",
    "Reinforcements",
    "Siege artillery",
    "Supply status",
    "Ammunition",
    "Victory points",
    "End game",
    "Turn indication",
];

/// Everything that a player can see, with the end of the log less its notes of rolls taken back.
#[derive(Debug, PartialEq)]
struct Seen {
    view: View,
    decision: Option<sandtable::internals::game::Decision>,
    log: Vec<String>,
}

fn seen(game: &Game) -> Seen {
    const LINES: usize = 20;
    // No two such notes are together.
    let end = game.log_from(game.log_len().saturating_sub(2 * LINES + 1));
    let log = end.into_iter().rev().map(|line| line.text);
    let log = log.filter(|text| !text.contains("taken back")).take(LINES).collect();
    Seen { view: game.view(None).unwrap(), decision: game.decision().cloned(), log }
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

/// A legal answer that is only a word, such as one that passes or ends a phase.
fn hasty_answer(game: &Game, rng: &mut ChaCha8Rng) -> Option<Answer> {
    let is_legal_word = |it: &&Answer| matches!(it, Answer::Label(_)) && game.check(it).is_ok();
    let words: Vec<_> = game.decision()?.options.iter().filter(is_legal_word).collect();
    words.choose(rng).map(|word| (*word).clone())
}

fn assert_undo_and_redo_agree(game: &mut Game, past: &[Seen], depth: usize) {
    for earlier in past.iter().rev().skip(1).take(depth) {
        assert!(game.undo().unwrap());
        assert_eq!(&seen(game), earlier);
    }
    while game.redo().unwrap() {}
    assert_eq!(Some(&seen(game)), past.last());
}

fn assert_alike(loaded: &Game, game: &Game) {
    assert_eq!(seen(loaded), seen(game));
    assert!(loaded.map() == game.map() && loaded.log() == game.log());
    assert_eq!(loaded.result(), game.result());
}

/// Opens a save in both ways: from its snapshot, as when an order no longer works, and by replay.
fn reloaded(game: &Game) -> Game {
    let save = game.to_save();
    if !save.contains(r#""snapshot_after":0,"#) {
        let mut spoilt: serde_json::Value = serde_json::from_str(&save).unwrap();
        spoilt["orders"][0] = serde_json::json!({ "label": "no such order" });
        let loaded = Game::from_save(&spoilt.to_string(), "save").unwrap();
        assert!(loaded.mismatch.is_some());
        assert_alike(&loaded.game, game);
    }
    let loaded = Game::from_save(&save, "save").unwrap();
    assert_eq!(loaded.mismatch, None);
    assert_alike(&loaded.game, game);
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

/// Where games have been saved and loaded.
#[derive(Default)]
struct Saved {
    /// The names of the phases that were asking for a decision.
    within: BTreeSet<String>,
    /// Their titles, and those of the phases that had written in the log since the last decision.
    near: BTreeSet<String>,
}

impl Saved {
    /// Notes the phases met since a line of the log, and says whether any is new.
    fn meets_new_phase(&mut self, game: &Game, now: &Seen, line: usize) -> bool {
        let known = self.within.len() + self.near.len();
        self.within.extend(game.phase().map(String::from));
        let logged = game.log_from(line).into_iter().filter_map(|line| line.phase);
        self.near.extend(logged.chain(now.view.phase.clone()));
        self.within.len() + self.near.len() > known
    }

    /// The phases that are listed for a scenario's rule set, and have had no save.
    fn lacks(&self, document: &Document) -> Vec<&'static str> {
        if document.scenario().rules != "on-to-richmond" {
            return Vec::new();
        }
        let asking = CAMPAIGN_ASKS_IN.into_iter().filter(|name| !self.within.contains(*name));
        let passing = CAMPAIGN_PASSES.into_iter().filter(|title| !self.near.contains(*title));
        asking.chain(passing).collect()
    }
}

pub fn assert_sound(document: &Document, seed: u64) {
    play_soundly(document, seed, &mut Saved::default());
}

/// Plays a whole game, which goes on from a save in each new phase, and at first in each turn.
fn play_soundly(document: &Document, seed: u64, saved: &mut Saved) {
    const MOST_DECISIONS: usize = 50_000;
    let turns = document.scenario().turns;
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut game = Game::start(document, &Setup::with_seed(seed)).unwrap();
    let (mut past, mut saved_on) = (vec![seen(&game)], game.turn());
    let (mut asked, mut lines) = (BTreeMap::new(), 0);
    loop {
        let is_due = game.turn() != saved_on && game.orders_given() < SHORT_GAME;
        if saved.meets_new_phase(&game, &past[past.len() - 1], lines)
            || game.decision().is_none()
            || (is_due && rng.random_bool(0.15))
        {
            (saved_on, game) = (game.turn(), reloaded(&game));
        }
        if game.decision().is_none() {
            break;
        } else if game.can_undo() && rng.random_bool(0.1) {
            assert_undo_and_redo_agree(&mut game, &past, rng.random_range(1..=5));
        }
        assert!(game.orders_given() < MOST_DECISIONS, "the game does not end");
        let count = asked.entry((game.turn(), game.phase().map(String::from))).or_insert(0);
        *count += 1;
        let hasty = (*count > LEISURE / turns).then(|| hasty_answer(&game, &mut rng)).flatten();
        lines = game.log_len();
        game.answer(hasty.unwrap_or_else(|| random_answer(&game, &mut rng))).unwrap();
        past.push(seen(&game));
        past.drain(..past.len().saturating_sub(6));
    }
    assert!(game.result().is_some());
    assert_undo_and_redo_agree(&mut game, &past, 3);
    assert_another_process_agrees(&game);
}

#[test]
fn every_shipped_scenario_is_sound_under_random_play() {
    /// Chance may keep a phase from asking in one game, as when a leader has only one unit to join.
    const SPARE_GAMES: usize = 3;
    for name in shipped_scenarios() {
        let document = Document::open(name.as_ref()).unwrap();
        assert_eq!(check(&document).problems, [], "{name}");
        let (units, turns) = (document.scenario().units.len().max(1), document.scenario().turns);
        let games = (200 / units).max(2).min(10_000usize.div_ceil(units * turns as usize));
        let mut saved = Saved::default();
        for seed in 0..games + SPARE_GAMES {
            if seed < games || !saved.lacks(&document).is_empty() {
                play_soundly(&document, seed as u64, &mut saved);
            }
        }
        assert_eq!(saved.lacks(&document), [""; 0], "{name} was not saved in these phases");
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
