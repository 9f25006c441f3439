//! What `quick` does on drawn positions where a wargamer would know what to do, and under orders.

use sandtable::internals::ai::{Level, Player};
use sandtable::internals::game::{Answer, Game, Setup, check};
use sandtable::internals::hex::Hex;

use crate::driver::*;

const SEEDS: std::ops::Range<u64> = 0..4;

/// A Blue & Gray map of 16 by 9. Red moves first.
#[derive(Default)]
struct Field<'a> {
    turns: u32,
    /// Each written `red 4 0303`. They are `u0`, `u1` and so on.
    units: &'a [&'a str],
    /// More keys of the map, each after a comma, and more lines of the scenario.
    terrain: &'a str,
    map: &'a str,
    rest: &'a str,
    script: &'a str,
}

impl Field<'_> {
    fn start(&self, seed: u64) -> Game {
        let Field { turns, terrain, map, rest, .. } = self;
        let units = self.units.iter().enumerate().map(|(index, unit)| {
            let [side, strength, at] = unit.split(' ').collect::<Vec<_>>()[..] else { panic!() };
            format!("  - {{id: u{index}, side: {side}, kind: infantry, strength: {strength}, at: \"{at}\"}}\n")
        });
        let scenario = format!(
            "format: 1\ntitle: T\nrules: blue-and-gray\nscript: s.lua\nsides: [red, blue]\nturns: {turns}\n\
             {rest}\nmap: {{grid: {{columns: 16, rows: 9}}, terrain: {{default: clear{terrain}}}{map}}}\nunits:\n{}",
            units.collect::<String>()
        );
        let document = files(&[("scenario.yaml", &scenario), ("s.lua", self.script)]);
        Game::start(&document, &Setup::with_seed(seed)).unwrap()
    }

    /// The game once red has made its first moves.
    fn after_moves(&self, seed: u64) -> Game {
        let (mut game, mut player) = (self.start(seed), Player::new(Level::Quick, seed, 0));
        while game.decision().is_some_and(|it| it.side == "red" && it.kind == "move")
            && game.turn() == 1
        {
            let answer = player.choose(&mut game).unwrap();
            game.answer(answer).unwrap();
        }
        game
    }
}

fn hexes_of(game: &Game, side: &str) -> Vec<Hex> {
    let units = game.view(None).unwrap().units;
    units.iter().filter(|it| it.side == side).filter_map(|it| it.at).collect()
}

#[test]
fn it_cuts_off_a_retreat_with_two_units() {
    let field =
        Field { turns: 4, units: &["red 4 0504", "red 4 0506", "blue 4 0705"], ..Field::default() };
    for game in SEEDS.map(|seed| field.after_moves(seed)) {
        let (red, target) = (hexes_of(&game, "red"), hex(&game, "0705"));
        assert!(target.neighbors().iter().all(|way| red.iter().any(|at| at.distance(*way) <= 1)));
    }
}

#[test]
fn it_falls_on_one_wing_and_leaves_the_other_alone() {
    let units = ["red 4 0403", "red 4 0405", "red 4 0407", "blue 3 0802", "blue 9 0808"];
    for game in
        SEEDS.map(|seed| Field { turns: 4, units: &units, ..Field::default() }.after_moves(seed))
    {
        let beside = |label| {
            hexes_of(&game, "red").iter().filter(|at| at.distance(hex(&game, label)) == 1).count()
        };
        assert!(beside("0802") == 0 || beside("0808") == 0);
        assert!(beside("0802") + beside("0808") >= 2);
    }
}

const HELD: &str = "objectives: [{at: [\"0205\"], points: 10, held_by: red}]";
const HORDE: [&str; 4] = ["blue 9 1404", "blue 9 1405", "blue 9 1406", "blue 9 1505"];

#[test]
fn it_screens_what_it_holds_with_a_line_that_has_no_gap() {
    let units = [&["red 3 0204", "red 3 0205", "red 3 0205", "red 3 0206"][..], &HORDE].concat();
    for game in SEEDS.map(|seed| {
        Field { turns: 6, units: &units, rest: HELD, ..Field::default() }.after_moves(seed)
    }) {
        let red = hexes_of(&game, "red");
        let is_between = |at: &&Hex| at.distance(hex(&game, "1405")) < 12;
        assert!(red.iter().filter(is_between).count() >= 3, "{red:?}");
        for at in red.iter().filter(is_between) {
            assert_eq!(red.iter().filter(|other| *other == at).count(), 1, "{red:?}");
            assert!(red.iter().any(|other| (1..=2).contains(&other.distance(*at))), "{red:?}");
        }
    }
}

#[test]
fn it_waits_for_a_stronger_enemy_on_the_best_ground() {
    let units = ["red 3 0505", "red 1 0205", "blue 9 1105", "blue 9 1106"];
    let field = Field {
        turns: 6,
        units: &units,
        rest: HELD,
        terrain: ", town: [\"0705\"]",
        ..Field::default()
    };
    for game in SEEDS.map(|seed| field.after_moves(seed)) {
        assert_eq!(hexes_of(&game, "red"), ["0705", "0205"].map(|label| hex(&game, label)));
    }
}

#[test]
fn it_guards_a_bridge_from_its_own_bank() {
    let creek = (1..=9).flat_map(|row| [(row, row), (row, row + 1)]).filter(|it| it.1 <= 9);
    let creek: Vec<_> = creek.map(|(west, east)| format!("\"06{west:02}/07{east:02}\"")).collect();
    let map = format!(", hexsides: {{creek: [{}], bridge: [\"0605/0705\"]}}", creek.join(", "));
    let units = ["red 4 0305", "red 1 0205", "blue 6 1105", "blue 6 1106"];
    let field = Field { turns: 6, units: &units, rest: HELD, map: &map, ..Field::default() };
    for game in SEEDS.map(|seed| field.after_moves(seed)) {
        assert_eq!(hexes_of(&game, "red"), ["0605", "0205"].map(|label| hex(&game, label)));
    }
}

#[test]
fn it_gambles_for_an_objective_only_when_time_runs_out() {
    let rest = "objectives: [{at: [\"0705\"], points: 4, held_by: blue}]\nparams: {attack_effectiveness: true}";
    let attacks = |turns, seed| {
        let game = Field { turns, units: &["red 5 0505", "blue 9 0705"], rest, ..Field::default() }
            .after_moves(seed);
        hexes_of(&game, "red")[0].distance(hex(&game, "0705")) == 1
    };
    assert!(SEEDS.into_iter().all(|seed| attacks(1, seed) && !attacks(12, seed)));
}

fn ordering(orders: &str) -> String {
    format!(
        "rules:wrap('standing_orders', function(inner, g, side) return side == 'red' and {orders} or inner(g, side) end)"
    )
}

/// Red's paths and attacks in a whole game against a blue that stands still, each with its turn.
fn red_orders(orders: &str, seed: u64) -> (Game, Vec<(u32, Answer)>) {
    let script =
        ordering(orders) + " rules:on('game_start', function(g) g:unit('u2').held = true end)";
    let (units, map) = (
        ["red 6 0504", "red 6 0506", "blue 1 0905"],
        ", places: {Hill: [\"0201\"], Mire: [\"0702-0709\"]}",
    );
    let mut game =
        Field { turns: 4, units: &units, map, script: &script, ..Field::default() }.start(seed);
    let (mut players, mut given) =
        ([0, 1].map(|side| Player::new(Level::Quick, seed, side)), Vec::new());
    while let Some(is_red) = game.decision().map(|decision| decision.side == "red") {
        let answer = players[usize::from(!is_red)].choose(&mut game).unwrap();
        if is_red && !matches!(answer, Answer::Label(_)) {
            given.push((game.turn(), answer.clone()));
        }
        game.answer(answer).unwrap();
    }
    (game, given)
}

fn is_attack(order: &&(u32, Answer)) -> bool {
    matches!(order.1, Answer::Attack(_))
}

#[test]
fn it_attacks_from_the_turn_that_it_is_told_to() {
    for seed in SEEDS {
        assert_eq!(red_orders("{}", seed).1.iter().find(is_attack).unwrap().0, 1);
        let (_, waiting) = red_orders("{ { stance = g.turn < 3 and 'wait' or 'attack' } }", seed);
        assert_eq!((waiting[0].0, waiting.iter().find(is_attack).unwrap().0), (3, 3));
        assert!(!red_orders("{ { stance = 'defend' } }", seed).1.iter().any(|it| is_attack(&it)));
    }
}

#[test]
fn it_holds_and_avoids_the_places_that_it_is_told_to() {
    for seed in SEEDS {
        let (game, given) =
            red_orders("{ { avoid = 'Mire' }, { hold = 'Hill', units = { id = 'u0' } } }", seed);
        assert_eq!(hexes_of(&game, "red")[0], hex(&game, "0201"));
        assert!(given.iter().any(|it| is_attack(&it)), "the other goes round by 0701");
        let mire = &game.scenario().map.places["Mire"];
        for (_, answer) in &given {
            assert!(
                !matches!(answer, Answer::Move(order) if order.path.iter().any(|it| mire.contains(it)))
            );
        }
    }
}

#[test]
fn it_does_not_advance_against_its_orders() {
    let advances = |orders: &str| {
        let script = ordering(orders) + " rules:wrap('resolve_attack', function() return 'De' end)";
        let (units, rest) =
            (["red 6 0504", "blue 1 0505"], "objectives: [{at: \"0505\", points: 50}]");
        let mut game =
            Field { turns: 1, units: &units, rest, script: &script, ..Field::default() }.start(1);
        computer_plays(&mut game, [Level::Quick; 2], usize::MAX);
        hexes_of(&game, "red") == [hex(&game, "0505")]
    };
    assert!(advances("{}"));
    assert!(!advances("{ { avoid = '0505' } }") && !advances("{ { stance = 'wait' } }"));
}

#[test]
fn a_slip_in_a_standing_order_is_named() {
    for (orders, words) in [
        ("{ { stance = 'defnd' } }", "Did you mean \"defend\"?"),
        ("{ { hodl = '0101' } }", "Did you mean \"hold\"?"),
        ("{ { hold = 'Nowhere' } }", "there is no place or area \"Nowhere\""),
        ("{ { hold = '0101', take = '0102' } }", "both hold and take"),
        ("{ hold = '0101' }", "missing braces"),
    ] {
        let script = ordering(orders);
        let mut game =
            Field { turns: 1, units: &["red 1 0101"], script: &script, ..Field::default() }
                .start(1);
        let problem = Player::new(Level::Quick, 1, 0).choose(&mut game).unwrap_err();
        assert!(problem.to_string().contains(words), "{problem}");
        assert_eq!((&*problem.file, problem.line), ("s.lua", Some(1)), "{problem}");
        let scenario = game.files().read("scenario.yaml").unwrap();
        let checked = check(&files(&[("scenario.yaml", &scenario), ("s.lua", &script)]));
        assert!(checked.problems.iter().any(|it| it.to_string().contains(words)), "{orders}");
    }
}
