//! The computer under rules that advise it: Great Campaigns, on a field that no script knows.

use sandtable::internals::ai::{Level, Player};
use sandtable::internals::game::{Answer, Game, Setup};

use crate::driver::{computer_plays, files, log};

/// Clear ground with a road along row 4. Units are written `union infantry 0104 manpower: 9`.
fn field(turns: u32, units: &[&str], objectives: &str, seed: u64) -> Game {
    let units = units.iter().enumerate().map(|(index, unit)| {
        let [side, kind, at, rest] = Vec::from_iter(unit.splitn(4, ' '))[..] else {
            panic!("{unit}")
        };
        format!("  - {{id: u{index}, side: {side}, kind: {kind}, at: \"{at}\", {rest}}}\n")
    });
    let road = Vec::from_iter((1..=30).map(|column| format!("\"{column:02}04\""))).join(", ");
    let scenario = format!(
        "format: 1\ntitle: T\nrules: gcacw\nsides: [union, confederate]\nturns: {turns}\n\
         objectives: [{objectives}]\nunits:\n{}\
         map: {{grid: {{columns: 30, rows: 7}}, terrain: {{default: clear}}, routes: {{road: [[{road}]]}}}}\n",
        units.collect::<String>()
    );
    Game::start(&files(&[("scenario.yaml", &scenario)]), &Setup::with_seed(seed)).unwrap()
}

fn played(mut game: Game) -> Game {
    computer_plays(&mut game, [Level::Quick; 2], usize::MAX);
    game
}

fn count(game: &Game, words: &str) -> usize {
    log(game).iter().filter(|line| line.contains(words)).count()
}

#[test]
fn it_marches_on_an_objective_under_its_leader_and_then_rests() {
    let units =
        ["union corps-leader 0104 formation: I", "union infantry 0104 formation: I, manpower: 9"];
    for seed in 0..4 {
        let game = played(field(5, &units, "{at: \"1404\", points: 10}", seed));
        assert_eq!(game.result().unwrap().winner.as_deref(), Some("union"));
        assert!(count(&game, "u0 activates u1") > 0 && count(&game, "u1 marches") == 0);
        assert!(game.log().iter().all(|line| line.turn < 5 || !line.text.contains("activates")));
    }
}

#[test]
fn it_does_not_march_a_worn_out_unit_to_pieces() {
    let unit = "union infantry 0104 manpower: 9, fatigue: 3, exhausted: true, disorganized: true";
    let game = played(field(3, &[unit], "{at: \"1404\", points: 10}", 1));
    assert!(game.log().iter().all(|line| line.turn > 1 || !line.text.contains("marches")));
    assert!(count(&game, "marches") > 0);
}

#[test]
fn it_attacks_at_a_good_modifier_and_not_at_a_bad_one() {
    for seed in 0..4 {
        let units = ["union infantry 0504 manpower: 18", "confederate infantry 0804 manpower: 4"];
        let mut game = field(2, &units, "{at: \"0804\", points: 5, held_by: confederate}", seed);
        let (mut players, mut attacks) = ([0, 1].map(|n| Player::new(Level::Quick, seed, n)), 0);
        while let Some(decision) = game.decision() {
            let side = usize::from(decision.side != "union");
            let answer = players[side].choose(&mut game).unwrap();
            if let Answer::Attack(attack) = &answer {
                assert!(game.odds(attack).unwrap().terms["modifier"].as_i64().unwrap() >= 0);
                attacks += 1;
            }
            game.answer(answer).unwrap();
        }
        assert!(attacks > 0, "seed {seed}");

        let units = [
            "union infantry 0704 manpower: 6",
            "confederate infantry 0804 manpower: 6, entrenchment: fort",
        ];
        let game = played(field(2, &units, "{at: \"0804\", points: 5}", seed));
        assert_eq!(count(&game, "Result "), 0);
    }
}
