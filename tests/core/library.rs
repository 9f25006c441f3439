//! All that the library promises to other Rust programs. A test here may grow, but never change.

use sandtable::{Decision, Game, Level, LogLine, Outcome, Playtest, Scenario, Setup};

fn stony_run(terrain: &str, script: &str) -> (tempfile::TempDir, Scenario) {
    let folder = tempfile::tempdir().unwrap();
    let text = include_str!("../cli/stony-run.yaml").replace("forest", terrain);
    std::fs::write(folder.path().join("scenario.yaml"), text).unwrap();
    std::fs::write(folder.path().join("scenario.lua"), script).unwrap();
    let scenario = Scenario::open(folder.path()).unwrap();
    (folder, scenario)
}

/// The game ends at once. The Union gets a die's worth of points and the bonus, against the town's 5.
const ONE_ROLL: &str = "rules:declare('params', { { name = 'bonus', default = 0 } })
    rules:on('turn_start', function(g)
      local points = g:roll('1d6', 'luck') + g.params.bonus
      g:add_score('union', points, 'Luck')
      g:finish(rules.verdict(g))
    end)";

#[test]
fn a_scenario_tells_its_problems() {
    let (_folder, scenario) = stony_run("forrest", "");
    assert_eq!(
        (scenario.title(), scenario.sides().join(" ")),
        ("Stony Run", "union confederate".into())
    );
    let problem = &scenario.check()[0];
    assert_eq!((problem.is_error, &*problem.file, problem.line), (true, "scenario.yaml", Some(13)));
    assert!(
        problem.message.contains("forrest")
            && problem.help.as_ref().unwrap().contains("\"forest\"")
    );
    let error = Game::start(&scenario, &Setup::default()).unwrap_err();
    assert_eq!((&error.problems()[0], error.to_string()), (problem, problem.to_string()));
    assert!(Scenario::open("nowhere").is_err());
}

#[test]
fn a_game_is_played_by_its_options_and_saved() {
    let (folder, scenario) = stony_run("forest", "");
    let mut game = Game::start(&scenario, &Setup::with_seed(1)).unwrap();
    let oak = |game: &Game| game.to_json().unwrap()["units"][0]["at"].clone();
    let Decision { side, kind, prompt: _, .. } = game.decision().unwrap();
    assert_eq!((&*side, &*kind, game.turn()), ("union", "move", 1));
    assert!(game.pick("move oka").unwrap_err().to_string().contains("\"move oak\""));
    game.pick("move oak").unwrap();
    assert!(game.undo().unwrap() && game.options().unwrap().contains(&"move oak".into()));
    game.pick("move oak").and_then(|()| game.pick("0303")).unwrap();
    let LogLine { turn, phase, text, .. } = game.log().pop().unwrap();
    assert!(turn == 1 && phase.is_some() && text.contains("0303"), "{text}");

    game.save(folder.path().join("game.json")).unwrap();
    let mut game = Game::load(folder.path().join("game.json")).unwrap();
    assert_eq!((game.mismatch(), oak(&game)), (None, "0303".into()));
    assert!(game.undo().unwrap() && !game.undo().unwrap());
    assert_eq!(oak(&game), "0202");
    assert!(game.view_as(Some("union")).is_ok() && game.view_as(Some("prussia")).is_err());
    while game.outcome().is_none() {
        game.let_computer_decide(Level::Quick).unwrap();
    }
    assert!(game.options().unwrap().is_empty() && game.let_computer_decide(Level::Deep).is_err());
}

#[test]
fn a_set_up_gives_the_dice_and_the_params() {
    let (_folder, scenario) = stony_run("forest", ONE_ROLL);
    let mut setup = Setup::with_seed(1);
    setup.dice.push(4);
    setup.params.insert("bonus".into(), 10.into());
    let Outcome { winner, level: _, reason: _, scores, .. } =
        Game::start(&scenario, &setup).unwrap().outcome().unwrap();
    assert_eq!(winner.as_deref(), Some("union"));
    assert_eq!(scores, [("union".into(), 14.0), ("confederate".into(), 5.0)]);

    let mut playtest = Playtest::new(6, setup);
    playtest.levels.insert("union".into(), Level::Random);
    let results = playtest.run(&scenario, 2).unwrap();
    assert_eq!(results.to_json()["wins"]["union"], 6);
    assert_eq!(playtest.run(&scenario, 0).unwrap().to_json(), results.to_json());
    assert_eq!(
        Playtest::new(0, Setup::default()).run(&scenario, usize::MAX).unwrap().to_json()["games"],
        0
    );
    assert!(results.to_html().contains("Stony Run"));
    playtest.levels.insert("prussia".into(), Level::Random);
    assert!(playtest.run(&scenario, 0).is_err());
}
