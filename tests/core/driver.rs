//! Starts games of a tiny rule set, which each test extends with a script.

use sandtable::internals::ai::{Level, Player};
use sandtable::internals::files::{Folder, Root};
use sandtable::internals::game::{Answer, Game, Rejection, Setup};
use sandtable::internals::hex::Hex;
use sandtable::internals::problem::Problem;
use sandtable::internals::scenario::Document;

/// Each turn, each side is asked to "go".
pub const RULES: &str = r#"
rules:declare("terrain", { { name = "plain", cost = 1 }, { name = "bog", cost = 2 } })
rules:declare("hexsides", { { name = "wall" } })
rules:declare("routes", { { name = "lane" } })
rules:declare("kinds", { { name = "foot" }, { name = "horse" } })
rules:declare("fields", { { name = "might", default = 1, min = 0 }, { name = "tired", default = false } })
rules:declare("params", { { name = "bonus", default = 0 } })
function rules.act(g, side)
  g:choose(side, "act", { "go" })
end
rules:sequence({ { name = "action", each_side = true, step = "act" } })
"#;

pub const SCENARIO: &str = r#"
format: 1
title: Test
rules: rules.lua
script: script.lua
sides: [red, blue]
turns: 2
map:
  grid: {top: flat, shifted: even, columns: 6, rows: 6}
  terrain: {default: plain, bog: ["0103"]}
  hexsides: {wall: ["0101/0201"]}
  places: {Mill: ["0404"]}
units:
  - {id: a, name: Alfa, side: red, kind: foot, might: 3, at: "0101"}
  - {id: b, side: red, kind: horse, at: "0601"}
  - {id: x, side: blue, kind: foot, might: 2, at: "0606"}
"#;

pub fn files(files: &[(&str, &str)]) -> Document {
    let held = files.iter().map(|(name, text)| (name.to_string(), text.to_string())).collect();
    Document::read(Folder { root: Root::Memory, held }, "scenario.yaml").unwrap()
}

pub fn document(script: &str) -> Document {
    files(&[("scenario.yaml", SCENARIO), ("rules.lua", RULES), ("script.lua", script)])
}

pub fn start(script: &str) -> Game {
    Game::start(&document(script), &Setup::default()).unwrap()
}

/// Starts a game whose `game_start` handler has this body.
pub fn run(body: &str) -> Game {
    start(&at_start(body))
}

pub fn at_start(body: &str) -> String {
    format!("rules:on('game_start', function(g) {body}\nend)")
}

pub fn label(text: &str) -> Answer {
    Answer::Label(text.into())
}

pub fn hex(game: &Game, label: &str) -> Hex {
    game.scenario().map.grid.parse(label).unwrap()
}

/// Gives the first option of every decision, to the end of the game.
pub fn play_out(game: &mut Game) -> Result<(), Rejection> {
    while let Some(decision) = game.decision() {
        game.answer(decision.options[0].clone())?;
    }
    Ok(())
}

/// Lets the computer play both sides for up to `most` decisions.
pub fn computer_plays(game: &mut Game, levels: [Level; 2], most: usize) {
    let seed = game.setup().seed;
    let mut players = [0, 1].map(|side| Player::new(levels[side], seed, side));
    for _ in 0..most {
        let Some(decision) = game.decision() else { return };
        let side = usize::from(decision.side != game.scenario().sides[0]);
        let answer = players[side].choose(game).unwrap();
        game.answer(answer).unwrap();
    }
}

pub fn log(game: &Game) -> Vec<String> {
    game.log().into_iter().map(|line| line.text).collect()
}

pub fn vars(game: &Game) -> serde_json::Value {
    game.view(None).unwrap().vars
}

/// The problem that a script meets, on loading or in play.
pub fn failure(script: &str) -> Problem {
    match Game::start(&document(script), &Setup::default()).map(|mut game| play_out(&mut game)) {
        Err(mut problems) => problems.remove(0),
        Ok(Err(Rejection::Failed(problem))) => problem,
        Ok(other) => panic!("{script}\ngave {other:?}"),
    }
}

/// Each script must fail at the line marked `--!`, with a problem that holds the words given.
pub fn assert_faults(cases: &[(&str, &str)]) {
    for (script, words) in cases {
        let problem = failure(script);
        let line = script.lines().position(|line| line.contains("--!")).unwrap_or(0) as u32 + 1;
        assert!(problem.to_string().contains(words), "{script}\ngave {problem}");
        assert_eq!(
            (problem.file.as_str(), problem.line),
            ("script.lua", Some(line)),
            "{script}\ngave {problem}"
        );
    }
}

/// [`assert_faults`] for bodies of a `game_start` handler.
pub fn assert_faults_in_play(cases: &[(&str, &str)]) {
    for (body, words) in cases {
        assert_faults(&[(&at_start(body), words)]);
    }
}
