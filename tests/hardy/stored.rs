//! Work that was stored in format 1, and the names that mods were promised. `tests/format-1` is never
//! written again: if a test here fails, mend the program.

use std::path::{Path, PathBuf};

use sandtable::internals::ai::{Level, Player};
use sandtable::internals::game::{Game, Setup, check};
use sandtable::internals::scenario::Document;

/// Each scenario with its title, its units, and the turn on which its game was saved.
const STORED: [(&str, &str, usize, u32); 5] = [
    ("antietam", "Antietam", 102, 6),
    ("mill-creek", "Mill Creek", 10, 4),
    ("gaines-mill", "Gaines's Mill", 43, 2),
    ("peninsula", "The Peninsula", 81, 20),
    ("hill-farm", "Hill Farm", 12, 3),
];

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn stored(name: &str, file: &str) -> PathBuf {
    in_project("tests/format-1").join(name).join(file)
}

fn play_on(game: &mut Game, orders: usize) {
    let mut player = Player::new(Level::Random, 1, 0);
    for _ in 0..orders {
        if game.decision().is_some() {
            let answer = player.choose(game).unwrap();
            game.answer(answer).unwrap();
        }
    }
}

#[test]
fn each_scenario_and_its_pack_open_whole_and_play_with_their_mod() {
    for (name, title, units, _) in STORED {
        let [folder, pack] =
            ["scenario", "pack.sandtable"].map(|it| Document::open(&stored(name, it)).unwrap());
        assert_eq!((&*folder.scenario().title, folder.scenario().units.len()), (title, units));
        assert_eq!(folder.scenario(), pack.scenario());
        for document in [folder, pack] {
            assert!(!check(&document).problems.iter().any(|it| it.is_error()), "{name}");
            let mut game = Game::start(&document, &Setup::with_seed(1)).unwrap();
            play_on(&mut game, 60);
            assert!(game.log().iter().any(|line| line.text == "The keepsake is loaded."), "{name}");
        }
    }
}

#[test]
fn each_save_replays_to_its_position_and_goes_on() {
    for (name, title, _, turn) in STORED {
        let mut loaded = Game::load(&stored(name, "game.json")).unwrap();
        assert_eq!(loaded.mismatch, None, "{name}");
        assert_eq!((&*loaded.game.scenario().title, loaded.game.turn()), (title, turn));
        assert!(loaded.game.decision().is_some());
        play_on(&mut loaded.game, 30);
    }
}

#[test]
fn the_rules_and_charts_that_mods_may_rely_on_are_there() {
    for (page, scenario) in [
        ("blue-and-gray", "antietam"),
        ("gcacw-modding", "gaines-mill"),
        ("on-to-richmond-modding", "peninsula"),
        ("skirmish", "hill-farm"),
    ] {
        let text = std::fs::read_to_string(in_project(&format!("docs/{page}.md"))).unwrap();
        let section =
            text.split("\n## ").find(|it| it.starts_with("What mods may rely on")).unwrap();
        let is_name = |name: &&str| name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
        let check = |code: &str| match code.strip_prefix("charts.").filter(is_name) {
            Some(chart) => Some(format!("assert(rules.charts.{chart}, '{code}')")),
            None => Some(format!(
                "assert(rules.{}, [[{code}]])",
                code.split_once('(').map(|it| it.0).filter(is_name)?
            )),
        };
        let checks = Vec::from_iter(section.split('`').skip(1).step_by(2).filter_map(check));
        assert!(checks.len() > 10, "{page}");
        let document = Document::open(scenario.as_ref()).unwrap();
        let mut game = Game::start(&document, &Setup::default()).unwrap();
        assert_eq!(game.try_lua(&checks.join("\n")).failure, None, "{page}");
    }
}
