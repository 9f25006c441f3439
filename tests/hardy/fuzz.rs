//! Damaged and random input for each parser of our own. It is read or refused, and never a panic.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use sandtable::internals::ai::{Level, Player};
use sandtable::internals::game::{Game, Picking, Setup, check};
use sandtable::internals::hex::{Grid, Numbering, Order};
use sandtable::internals::scenario::Document;
use serde_json::{Value, json};

use crate::{STONY_RUN, cases, desk, read, said, sandtable};

const SCRAPS: [&str; 30] = [
    "0",
    "1",
    "9",
    "01",
    "08",
    "99",
    "0101",
    "0806",
    "4294967296",
    "99999999999999999999",
    "-",
    "+",
    "/",
    " ",
    "\t",
    "d",
    "D",
    "N",
    "é",
    "０",
    "٣",
    "\u{feff}",
    "\u{0}",
    ".",
    ",",
    ":",
    "[",
    "{",
    "\"",
    "*",
];

fn scraps(rng: &mut impl Rng) -> String {
    (0..rng.random_range(0..5)).map(|_| *SCRAPS.choose(rng).unwrap()).collect()
}

/// A text with a few pieces cut, doubled or put in.
fn mangled(text: &str, rng: &mut impl Rng) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..rng.random_range(1..3) {
        let from = rng.random_range(0..=letters.len());
        let to = (from + rng.random_range(0..3)).min(letters.len());
        let new = match rng.random_bool(0.2) {
            true => letters[from..to].repeat(2),
            false => scraps(rng).chars().collect(),
        };
        letters.splice(from..to, new);
    }
    letters.into_iter().collect()
}

#[test]
fn labels() {
    for mut rng in cases(20_000) {
        let mut grid = Grid::new(rng.random_range(1..130), rng.random_range(1..130));
        grid.numbering = Numbering {
            order: *[Order::ColumnRow, Order::RowColumn].choose(&mut rng).unwrap(),
            first_column: rng.random_range(0..3),
            reverse_rows: rng.random(),
            ..Numbering::default()
        };
        let hex = grid
            .hex(rng.random_range(0..grid.columns) as i32, rng.random_range(0..grid.rows) as i32);
        assert_eq!(grid.parse(&grid.label(hex)).ok(), Some(hex));
        let text = mangled(&grid.label(hex), &mut rng);
        match grid.parse(&text) {
            Ok(found) => assert!(grid.contains(found), "{text:?}"),
            Err(error) => assert!(!error.cause.is_empty(), "{text:?}"),
        }
        let text = mangled(
            &format!("{}/{}", grid.label(hex), grid.label(grid.nearest(hex.neighbors()[1]))),
            &mut rng,
        );
        if let Ok([a, b]) = grid.parse_hexside(&text).map(|side| side.hexes()) {
            assert_eq!(a.distance(b), 1, "{text:?}");
        }
    }
}

#[test]
fn runs_of_hexes() {
    for mut rng in cases(3000) {
        let run = mangled("0304-0306", &mut rng);
        let text = STONY_RUN.replace(r#""0302", "0304-0306""#, &json!(run).to_string());
        let Ok(document) = read(&[("scenario.yaml", &text)]) else { continue };
        let map = &document.scenario().map;
        let forest = map.grid.hexes().filter(|hex| map.terrain_at(*hex) == "forest");
        let forest = Vec::from_iter(forest.map(|hex| map.grid.offset(hex)));
        assert!(forest.windows(2).all(|two| two[1] == (two[0].0, two[0].1 + 1)), "{run:?}");
        assert!(!forest.is_empty() || !document.problems(None).is_empty(), "{run:?}");
    }
}

#[test]
fn scenarios() {
    for mut rng in cases(1500) {
        let text = mangled(STONY_RUN, &mut rng);
        match read(&[("scenario.yaml", &text), ("scenario.lua", "")]) {
            Err(problems) => assert!(problems.iter().any(|it| it.is_error()), "{text}"),
            Ok(mut document) => {
                assert_eq!(document.folder().unwrap().read("scenario.yaml").unwrap(), text);
                if rng.random_bool(0.1) {
                    check(&document);
                }
                document.apply(sandtable::internals::scenario::Edit::Title("New".into()));
                if let Ok(saved) = document.folder() {
                    let again = Document::read(saved, "scenario.yaml").ok();
                    assert_eq!(
                        again.as_ref().map(Document::scenario),
                        Some(document.scenario()),
                        "{text}"
                    );
                }
            }
        }
    }
}

#[test]
fn dice() {
    let document = read(&[("scenario.yaml", STONY_RUN), ("scenario.lua", "")]).unwrap();
    let mut game = Game::start(&document, &Setup::default()).unwrap();
    for mut rng in cases(3000) {
        let text = mangled(["2d6", "1d100+3", "d8 - 1"].choose(&mut rng).unwrap(), &mut rng);
        let line = format!("assert(math.type(g:roll([==[{text}]==], 'x')) == 'integer')");
        let failure = game.try_lua(&line).failure;
        assert!(
            failure.as_ref().is_none_or(|it| it.to_string().contains("Write it like")),
            "{failure:?}"
        );
    }
}

/// The save of a game in which the computer has given some orders.
fn save_of(name: &str, orders: usize) -> Value {
    let mut game = Game::start(&Document::open(name.as_ref()).unwrap(), &Setup::default()).unwrap();
    let mut player = Player::new(Level::Random, 1, 0);
    for _ in 0..orders {
        let answer = player.choose(&mut game).unwrap();
        game.answer(answer).unwrap();
    }
    serde_json::from_str(&game.to_save()).unwrap()
}

/// Changes one value somewhere within another.
fn spoil(value: &mut Value, rng: &mut impl Rng) {
    let goes_in = rng.random_bool(0.95);
    match value {
        Value::Array(items) if goes_in && !items.is_empty() => {
            let place = rng.random_range(0..items.len());
            match rng.random_range(0..10) {
                0 => drop(items.remove(place)),
                1 => items.push(items[place].clone()),
                _ => spoil(&mut items[place], rng),
            }
        }
        Value::Object(entries) if goes_in && !entries.is_empty() => {
            let place = rng.random_range(0..entries.len());
            spoil(entries.values_mut().nth(place).unwrap(), rng);
        }
        Value::String(text) if goes_in => *text = mangled(text, rng),
        Value::Bool(flag) if goes_in => *flag = !*flag,
        Value::Number(_) | Value::Null if goes_in => {
            let numbers =
                [0, 1, 2, 3, 7, 40, 255, 65_535, u32::MAX.into(), i64::MAX as u64, u64::MAX];
            *value = json!(numbers.choose(rng));
        }
        _ => {
            *value = [json!(null), json!(-1), json!(1e300), json!(""), json!([]), json!({})]
                .choose(rng)
                .unwrap()
                .clone()
        }
    }
}

#[test]
fn saves() {
    let saves = [save_of("mill-creek", 25), save_of("hill-farm", 25), save_of("gaines-mill", 40)];
    for (case, mut rng) in cases(300).enumerate() {
        let mut save = saves[[0, 0, 1, 1, 2][case % 5]].clone();
        let parts = [
            "/snapshot",
            "/snapshot",
            "/snapshot/clock",
            "/orders",
            "/setup",
            "/undone_rolls",
            "/snapshot_after",
            "",
        ];
        spoil(save.pointer_mut(parts.choose(&mut rng).unwrap()).unwrap(), &mut rng);
        let mut text = save.to_string();
        if rng.random_bool(0.03) {
            text.truncate(text.floor_char_boundary(rng.random_range(0..text.len())));
        }
        println!("case {case}");
        let mut game = match Game::from_save(&text, "save") {
            Ok(loaded) => loaded.game,
            Err(problems) => {
                assert!(problems[0].is_error());
                continue;
            }
        };
        let _ = (game.to_json(), game.log(), game.result(), game.moments(), game.sequence());
        for _ in 0..3 {
            if game.decision().is_some() && game.picks(&Picking::default()).is_ok() {
                let _ = Player::new(Level::Quick, 1, 0).choose(&mut game).map(|it| game.answer(it));
            }
        }
        let _ = (game.undo(), game.to_save());
    }
}

#[test]
fn packs() {
    let desk = desk();
    let (document, path) =
        (Document::open(&desk.path().join("stony")).unwrap(), desk.path().join("pack"));
    assert!(sandtable(desk.path(), &["pack", "stony", "-o", "pack"]).status().unwrap().success());
    let whole = std::fs::read(&path).unwrap();
    for mut rng in cases(2000) {
        let mut bytes = whole.clone();
        for _ in 0..rng.random_range(1..4) {
            let place = rng.random_range(4..bytes.len());
            bytes[place] = *[0, 255, rng.random(), bytes[place] ^ 1].choose(&mut rng).unwrap();
        }
        if rng.random_bool(0.1) {
            bytes.truncate(rng.random_range(4..bytes.len()));
        }
        std::fs::write(&path, bytes).unwrap();
        match Document::open(&path) {
            Ok(opened) => assert_eq!(opened.scenario(), document.scenario()),
            Err(problems) => assert!(problems[0].is_error()),
        }
    }
}

#[test]
fn answers_to_play() {
    const WORDS: [&str; 22] = [
        "end",
        "move oak",
        "move",
        "oak",
        "0303",
        "0402",
        "0502",
        "attack 0806",
        "with elm",
        "roll",
        "back",
        "undo",
        "redo",
        "help",
        "log",
        "why",
        "show",
        "1",
        "2",
        "stay",
        "face NE",
        "via 0303",
    ];
    let desk = desk();
    for (case, mut rng) in cases(20).enumerate() {
        let mut input = Vec::new();
        for _ in 0..200 {
            let word = WORDS.choose(&mut rng).unwrap();
            input.extend(match rng.random_range(0..10) {
                0 => Vec::from_iter((0..20).map(|_| rng.random::<u8>())),
                1..4 => mangled(word, &mut rng).into(),
                _ => word.as_bytes().into(),
            });
            input.extend(*[&b"\n"[..], b"\n", b"\r\n", b" "].choose(&mut rng).unwrap());
        }
        let mut command =
            sandtable(desk.path(), &["play", "stony", "--seed", "1", "--save", "game"]);
        let is_json = case % 2 == 0;
        command.args(is_json.then_some("--json"));
        let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
        assert!(output.status.success(), "case {case}: {}", said(&output));
        for line in String::from_utf8(output.stdout).unwrap().lines().filter(|_| is_json) {
            let line: Value = serde_json::from_str(line).unwrap();
            assert!(
                ["options", "error", "result"].iter().any(|key| line.get(key).is_some()),
                "{line}"
            );
        }
        assert_eq!(Game::load(&desk.path().join("game")).unwrap().mismatch, None);
    }
}
