//! Hidden information.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable::internals::ai::{Level, Player};
use sandtable::internals::game::{Answer, Game, Move, Picking, Rejection, Setup, UnitStatus};
use sandtable::internals::scenario::{Document, Edit};

use crate::driver::{assert_faults_in_play, document, hex, label, log};

/// Each side sees enemies within two hexes, and blue has a plan. A move stops short of an enemy.
const AMBUSH: &str = r#"
function rules.step_cost() return 1 end
function rules.zone_reaches() return false end
function rules.outlook() return { class = "foot", points = 4 } end
function rules.reach(g, unit)
  local enemies = g:occupied({ side = unit.side == "red" and "blue" or "red" })
  return g:reach({ unit = unit, points = 4, class = "foot", rule = "1", closed = { { area = enemies, refusal = refuse("2", "Held.") } } })
end
rules:wrap("secrets", function(inner, g, side)
  local secrets = inner(g, side)
  for _, unit in ipairs(g:units()) do
    if unit.side ~= side and #g:units({ side = side }, g:area(unit.at:within(2))) == 0 then
      table.insert(secrets.units, unit)
    end
  end
  secrets.vars = side == "red" and { "plan" } or {}
  return secrets
end)
rules:on("game_start", function(g)
  g.vars.plan = g:roll("1d6", "plan", { seen_by = "blue" }) + g.params.bonus
  for _ = 0, g.params.bonus do g:tell("blue", "The plan is {}.", g.vars.plan) end
  g:log("Dawn.")
  g:tell({ "red" }, "Go east.")
end)
rules:wrap("status", function(_, g) return { "Plan " .. tostring(g.vars.plan) } end)
rules:wrap("act", function(_, g, side)
  local move = g:choose(side, "move", { g:moves({ side = side }), "go" })
  for _, hex in ipairs(move ~= "go" and move.path or {}) do
    if hex.units[1] and hex.units[1].side ~= side then break end
    g:move(move.unit, { hex })
  end
end)"#;

/// Blue's unit stands in a hex, with a plan that is `bonus` higher.
fn ambush(at: &str, bonus: u32, setup: &Setup) -> Game {
    let mut document = document(AMBUSH);
    let mut unit = document.scenario().units[2].clone();
    unit.at = document.scenario().map.grid.parse(at).ok();
    unit.fields.insert("might".into(), bonus.into());
    document.apply(Edit::ReplaceUnits(vec![(2, unit)]));
    document.apply(Edit::Param { name: "bonus".into(), value: Some(bonus.into()) });
    Game::start(&document, setup).unwrap()
}

/// All that the side which must decide can learn, and what each computer player would do.
fn as_seen(game: &mut Game) -> String {
    let side = game.decision().unwrap().side.clone();
    let place = game.scenario().sides.iter().position(|it| *it == side).unwrap();
    let save = game.to_save();
    let moves = [Level::Random, Level::Quick]
        .map(|level| Player::new(level, 1, place).choose(game).unwrap());
    game.view_as(Some(&side)).unwrap();
    let picks =
        Vec::from_iter(game.picks(&Picking::default()).unwrap().into_iter().map(|pick| pick.0));
    let reaches = Vec::from_iter(
        game.decision().unwrap().movers.iter().take(3).map(|unit| game.reach(*unit)),
    );
    let odds =
        Vec::from_iter(game.proposals().unwrap_or_default().iter().map(|it| game.odds(&it.attack)));
    let seen =
        format!("{:?}", (game.view(None), game.log(), game.moments(), picks, reaches, odds, moves));
    assert_eq!(game.to_save(), save, "looking changes nothing");
    game.view_as(None).unwrap();
    seen
}

#[test]
fn positions_that_differ_only_in_unseen_units_and_variables_are_alike_to_a_side() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let expected = as_seen(&mut ambush("0606", 0, &Setup::default()));
    for seed in 0..12 {
        let at = format!("0{}0{}", rng.random_range(1..=6), rng.random_range(5..=6));
        let mut game = ambush(&at, rng.random_range(0..4), &Setup::with_seed(seed));
        assert_eq!(as_seen(&mut game), expected, "{at}");
    }
    assert_ne!(as_seen(&mut ambush("0103", 0, &Setup::default())), expected);
}

fn with_hidden_strength(name: &str) -> Document {
    let mut document = Document::open(name.as_ref()).unwrap();
    document.apply(Edit::Mods(vec!["hidden-strength".into()]));
    document
}

#[test]
fn games_that_differ_only_in_unknown_strengths_are_alike_to_a_side_until_those_fight() {
    for seed in 0..4 {
        let (mut rng, mut other) =
            (ChaCha8Rng::seed_from_u64(seed), with_hidden_strength("mill-creek"));
        let enemies =
            other.scenario().units.iter().cloned().enumerate().filter(|it| it.1.side != "union");
        let mut enemies: Vec<_> = enemies.collect();
        let mut strengths: Vec<u32> = (4..).take(enemies.len()).collect();
        strengths.shuffle(&mut rng);
        enemies.iter_mut().zip(strengths).for_each(|(it, n)| it.1.fields["strength"] = n.into());
        other.apply(Edit::ReplaceUnits(enemies));
        let mut games = [with_hidden_strength("mill-creek"), other]
            .map(|it| Game::start(&it, &Setup::with_seed(seed)).unwrap());
        let deep =
            games.each_mut().map(|game| Player::new(Level::Deep, seed, 0).choose(game).unwrap());
        assert_eq!(deep[0], deep[1]);
        let mut players = [0, 1].map(|side| Player::new(Level::Quick, seed, side));
        while games[0].moves_and_battles().1 == 0 {
            let side = usize::from(games[0].decision().unwrap().side != "union");
            if side == 0 {
                let [first, second] = games.each_mut().map(as_seen);
                assert_eq!(first, second);
            }
            let answer = players[side].choose(&mut games[0]).unwrap();
            games.iter_mut().for_each(|game| game.answer(answer.clone()).unwrap());
        }
        assert!(games[0].orders_given() > 3);
    }
}

#[test]
fn antietam_with_hidden_strength_is_sound_under_random_play() {
    for seed in 0..2 {
        crate::any_scenario::assert_sound(&with_hidden_strength("antietam"), seed);
    }
}

#[test]
fn where_unseen_squads_stand_and_face_at_hill_farm_is_nothing_to_blue() {
    /// They lie behind the hill, or in terrain that hides.
    const HIDDEN: [&str; 6] = ["1408", "1502", "1503", "1202", "1505", "1010"];
    let placed = |seed: u64| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut document = Document::open("hill-farm".as_ref()).unwrap();
        let mut hexes = HIDDEN.map(|at| document.scenario().map.grid.parse(at).unwrap());
        hexes.shuffle(&mut rng);
        let units = document.scenario().units.iter().cloned().enumerate();
        let mut reds: Vec<_> = units.filter(|it| it.1.side == "red").collect();
        for ((_, unit), at) in reds.iter_mut().zip(hexes) {
            unit.at = Some(at);
            unit.fields["facing"] = rng.random_range(1..=6).into();
        }
        document.apply(Edit::ReplaceUnits(reds));
        document
    };
    let mut compared = 0;
    for seed in 0..6 {
        let start = |it| Game::start(&placed(it), &Setup::with_seed(seed)).unwrap();
        let mut games = [seed, seed + 100].map(start);
        if games[0].decision().unwrap().side == "blue" {
            let [first, second] = games.each_mut().map(as_seen);
            assert_eq!(first, second);
            compared += 1;
        }
    }
    assert!(compared > 0);
}

#[test]
fn a_game_is_the_same_whoever_looks_at_it_and_replays() {
    let document = with_hidden_strength("mill-creek");
    for level in [Level::Random, Level::Quick] {
        let saves = [None, Some("union"), Some("confederate")].map(|viewer| {
            let mut game = Game::start(&document, &Setup::with_seed(3)).unwrap();
            game.view_as(viewer).unwrap();
            let mut players = [0, 1].map(|side| Player::new(level, 3, side));
            while let Some(side) = game.decision().map(|it| usize::from(it.side != "union")) {
                let answer = players[side].choose(&mut game).unwrap();
                game.answer(answer).unwrap();
                let orders = game.orders_given();
                game.go_to(orders - 1).and_then(|()| game.go_to(orders)).unwrap();
            }
            game.to_save()
        });
        assert!(saves[1..].iter().all(|save| *save == saves[0]));
        assert_eq!(Game::from_save(&saves[0], "the save").unwrap().mismatch, None);
    }
}

fn walk(game: &Game, path: &[&str]) -> Answer {
    Answer::Move(Move::new(
        game.find_unit("a").unwrap(),
        path.iter().map(|at| hex(game, at)).collect(),
    ))
}

#[test]
fn an_order_is_judged_by_what_its_side_sees_and_meets_what_is_there() {
    let mut setup = Setup::default();
    setup.is_match = true;
    let mut game = ambush("0105", 0, &setup);
    let seen = game.view(Some("red")).unwrap();
    assert_eq!((seen.statuses[2], seen.units[2].at), (UnitStatus::Unseen, None));
    assert!(seen.units[2].fields["might"].is_null() && seen.vars.get("plan").is_none());
    game.answer(walk(&game, &["0201"])).unwrap();
    assert!(game.undo().unwrap());

    game.answer(walk(&game, &["0102", "0103", "0104", "0105"])).unwrap();
    let seen = game.view(Some("red")).unwrap();
    assert_eq!(
        [seen.units[0].at, seen.units[2].at],
        ["0104", "0105"].map(|at| Some(hex(&game, at)))
    );
    assert!(!game.undo().unwrap(), "a match takes back nothing that has revealed a unit");
    game.answer(label("go")).unwrap();
    assert!(
        matches!(game.answer(walk(&game, &["0105"])), Err(Rejection::Refused(it)) if it.rule == "2")
    );
}

#[test]
fn each_side_reads_its_own_lines_until_the_game_is_over() {
    let mut setup = Setup::default();
    setup.dice = vec![4];
    let mut game = ambush("0606", 0, &setup);
    let all = ["Roll 1d6 (plan): 4", "The plan is 4.", "Dawn.", "Go east."];
    for (viewer, lines) in [(None, &all[..]), (Some("blue"), &all[..3]), (Some("red"), &all[2..])] {
        game.view_as(viewer).unwrap();
        assert_eq!(log(&game), lines);
        assert_eq!(game.log_from(1).len(), lines.len() - 1);
    }
    game.stop_early().unwrap();
    assert_eq!(log(&game), all);
    assert_eq!(game.view(Some("red")).unwrap().statuses[2], UnitStatus::OnMap);

    let script = r#"rules:wrap("act", function(_, g, side) g:choose(side, "plan", { "left", "right" }, { secret = true }) end)"#;
    let mut game = Game::start(&document(script), &setup).unwrap();
    game.answer(label("left")).unwrap();
    assert_eq!(
        ["red", "blue"].map(|side| game.view_as(Some(side)).map(|()| game.log_len()).unwrap()),
        [1, 0]
    );
}

#[test]
fn slips_in_what_is_secret_are_named() {
    assert_faults_in_play(&[
        ("g:tell('green', 'x')", "no side \"green\""),
        ("g:roll('1d6', 'x', { seen_by = 3 })", "side"),
    ]);
    for (secrets, cause) in [
        ("{ unit = {} }", "\"unit\""),
        ("{ fields = { { name = 'mihgt', units = {} } } }", "mihgt"),
        ("{ fields = { { name = 'might', units = {}, assume = -1 } } }", "at least 0"),
    ] {
        let script = format!("rules:wrap('secrets', function() return {secrets} end)");
        let problems = sandtable::internals::game::check(&document(&script)).problems;
        assert!(problems.iter().any(|it| it.message.contains(cause)), "{secrets}: {problems:?}");
    }
}

#[test]
fn what_an_unseen_unit_does_is_not_in_the_other_sides_log() {
    let script = format!(
        "{AMBUSH}\nrules:on('enter', function(g, unit, hex) g:log('{{}} reaches {{}}.', unit, hex) end)"
    );
    let mut game = Game::start(&document(&script), &Setup::default()).unwrap();
    game.view_as(Some("red")).unwrap();
    for (at, is_told) in [("0605", false), ("0604", false), ("0603", true)] {
        let mut game = Game::from_save(&game.to_save(), "the save").unwrap().game;
        game.view_as(Some("red")).unwrap();
        game.answer(label("go")).unwrap();
        let path =
            ["0605", "0604", "0603"].into_iter().filter(|it| *it >= at).map(|it| hex(&game, it));
        game.answer(Answer::Move(Move::new(game.find_unit("x").unwrap(), path.collect()))).unwrap();
        assert_eq!(log(&game).contains(&format!("x reaches {at}.")), is_told);
        assert_eq!(Game::from_save(&game.to_save(), "the save").unwrap().mismatch, None);
    }
}

#[test]
fn antietam_with_hidden_strength_ends_under_random_play_and_replays() {
    let mut game = Game::start(&with_hidden_strength("antietam"), &Setup::with_seed(1)).unwrap();
    crate::driver::computer_plays(&mut game, [Level::Random; 2], usize::MAX);
    assert!(game.result().is_some());
    assert_eq!(Game::from_save(&game.to_save(), "the save").unwrap().mismatch, None);
}
