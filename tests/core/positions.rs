//! A scenario's `start`, and positions saved as scenarios.

use sandtable::internals::ai::Level;
use sandtable::internals::game::{Answer, Game, Setup, UnitStatus, check};
use sandtable::internals::scenario::Document;

use crate::driver::{RULES, SCENARIO, computer_plays, document, files, label, log, vars};

/// Saves the position after each count of `whole`'s orders. Each must pass `check` and, given the
/// same dice and orders, end as `whole` does. Gives the first turn of each.
fn assert_sequels_match(document: &Document, whole: &Game, counts: &[usize]) -> Vec<u32> {
    let orders: Vec<Answer> = whole.answers().cloned().collect();
    let faces = |game: &Game| -> Vec<u32> {
        game.log().into_iter().filter_map(|line| line.roll).flat_map(|roll| roll.faces).collect()
    };
    let mut game = Game::start(document, whole.setup()).unwrap();
    let sequel_at = |count: &usize| {
        orders[game.answers().count()..*count].iter().for_each(|o| game.answer(o.clone()).unwrap());
        let mut sequel = game.to_scenario().unwrap();
        let folder = tempfile::tempdir().unwrap();
        sequel.document.save_as(folder.path()).unwrap();
        let saved = Document::open(folder.path()).unwrap();
        assert_eq!(check(&saved).problems, [], "after {count} orders");

        // The step in progress is played again, with the dice that it has rolled.
        let again = &orders[count - sequel.orders_left_out..*count];
        let mut trial = Game::start(&saved, &Setup::default()).unwrap();
        let used = faces(&game).len();
        let fits = |rolled_again: &usize| {
            let mut setup = Setup::default();
            setup.dice = faces(whole)[used - rolled_again..].to_vec();
            trial = Game::start(&saved, &setup).unwrap();
            again.iter().all(|order| trial.answer(order.clone()).is_ok())
                && faces(&trial).len() == *rolled_again
        };
        (0..=used.min(3)).find(fits).expect("the step plays again");
        assert_eq!(trial.decision(), game.decision(), "after {count} orders");
        orders[*count..].iter().for_each(|order| trial.answer(order.clone()).unwrap());
        let [ours, theirs] = [&trial, whole].map(|game| {
            let mut view = game.view(None).unwrap();
            for (unit, status) in view.units.iter_mut().zip(&view.statuses) {
                unit.arrives.take_if(|_| *status != UnitStatus::Waiting);
            }
            let mut map = game.map().into_owned();
            map.hexsides.retain(|_, hexsides| !hexsides.is_empty());
            (view, game.result(), map)
        });
        assert_eq!(ours, theirs, "after {count} orders");
        assert!(whole.log().ends_with(&trial.log()), "after {count} orders");
        saved.scenario().start.as_ref().unwrap().turn
    };
    counts.iter().map(sequel_at).collect()
}

fn played(document: &Document, seed: u64) -> Game {
    let mut game = Game::start(document, &Setup::with_seed(seed)).unwrap();
    computer_plays(&mut game, [Level::Quick; 2], usize::MAX);
    game
}

#[test]
fn mill_creek_plays_on_the_same_from_any_order() {
    let document = Document::open("mill-creek".as_ref()).unwrap();
    let whole = played(&document, 3);
    let counts = Vec::from_iter((0..whole.answers().count()).step_by(3));
    let mut turns = assert_sequels_match(&document, &whole, &counts);
    turns.dedup();
    assert_eq!(turns, [1, 2, 3, 4, 5]);
}

#[test]
fn antietam_plays_on_the_same_from_the_start_of_a_turn() {
    let document = Document::open("antietam".as_ref()).unwrap();
    let whole = played(&document, 1);
    let mut game = Game::start(&document, whole.setup()).unwrap();
    let count = whole.answers().position(|order| {
        game.answer(order.clone()).unwrap();
        game.turn() == 6
    });
    assert!(game.view(None).unwrap().statuses.contains(&UnitStatus::Eliminated));
    assert_eq!(assert_sequels_match(&document, &whole, &[count.unwrap() + 1]), [6]);
}

#[test]
fn variables_the_map_and_questions_at_any_moment_carry_over() {
    let script = r#"
function rules.aside(g, unit, note) g:choose("red", "aside", { unit.id .. note.at }) end
rules:sequence({ { name = "round", each_side = true,
  repeat_until = function(g) return g.vars.acts % 2 == 0 end,
  phases = { { name = "reply", each_side = true, step = "act" }, { name = "count",
    step = function(g) g.vars.acts = g.vars.acts + 1; g:push("aside", g:unit("b"), { at = g:hex("0202") }) end } } } })
for _, event in ipairs({ "game_start", "turn_start", "phase_start", "phase_end", "turn_end" }) do
  rules:on(event, function(g, phase)
    if phase ~= "reply" then g:choose("blue", event, { "yes" }) end
  end)
end
rules:on("game_start", function(g)
  g.vars.acts = 0
  g.vars.odd = { 2.0, "0809", { unit = "text" }, { [g:unit("a")] = g:hex("0303"), [7] = false }, {} }
  g:store("mine")["x-y"] = g:roll("1d6", "luck")
  g:set_terrain("0103", "plain"); g:set_terrain("0505", "bog")
  g:set_hexside("0101", "0201", "wall", false); g:set_hexside("0303", "0304", "lane", true)
  g:unit("a").tired = true; g:exit("x"); g:add_score("blue", 1.5, "Luck")
end)
rules:on("game_end", function(g)
  local odd = g.vars.odd
  g:log("{} {} {} {} {}", math.type(odd[1]), odd[3].unit, odd[4][g:unit("a")].row, odd[4][7], g:store("mine")["x-y"])
end)"#;
    let document = document(script);
    let whole = played(&document, 1);
    assert!(log(&whole).last().unwrap().starts_with("float text 3 false "));
    let first_turn = Vec::from_iter(0..whole.answers().count() / 2 + 2);
    assert_sequels_match(&document, &whole, &first_turn);
}

#[test]
fn a_position_that_cannot_be_kept_says_why() {
    let why = |script: &str, orders| {
        let mut game = Game::start(&document(script), &Setup::default()).unwrap();
        (0..orders).for_each(|_| game.answer(label("go")).unwrap());
        game.to_scenario().map(|sequel| sequel.tables_copied).map_err(|problem| problem.message)
    };
    assert!(why("", 4).unwrap_err().ends_with("the game is over"));
    let at_start =
        |body| format!("rules:on('game_start', function(g) g.vars.a = {{}}; {body} end)");
    let deep = at_start("for _ = 1, 17 do g.vars.a = { g.vars.a } end");
    assert!(why(&deep, 0).unwrap_err().contains("more than 16 deep"));
    let many = at_start("for _ = 1, 11 do g.vars.a = { g.vars.a, g.vars.a, g.vars.a } end");
    assert!(why(&many, 0).unwrap_err().contains("limit of 100000 values"));
    assert_eq!(why(&at_start("g.vars.b = g.vars.a"), 0), Ok(true));
}

fn starting(start: &str) -> Document {
    let scenario = format!("{SCENARIO}start: {start}\n");
    let script = "rules:on('game_start', function(g) g.vars.set_up = g.turn end)";
    files(&[("scenario.yaml", &scenario), ("rules.lua", RULES), ("script.lua", script)])
}

#[test]
fn a_written_start_begins_with_its_turn_side_scores_and_variables() {
    let start = "{turn: 2, side: blue, scores: {red: {Head start: 3}}, vars: {fog: true}}";
    let mut game = Game::start(&starting(start), &Setup::default()).unwrap();
    assert_eq!((game.turn(), game.decision().unwrap().side.as_str()), (2, "blue"));
    assert_eq!(vars(&game), serde_json::json!({ "fog": true, "set_up": 2 }));
    game.answer(label("go")).unwrap();
    assert_eq!(game.result().unwrap().winner.as_deref(), Some("red"));
}

#[test]
fn a_bad_start_is_told_at_its_line() {
    for (start, words) in [
        ("{turn: 3}", "comes after the last"),
        ("{phase: acton}", "\"action\""),
        ("{side: green}", "unknown side"),
        ("{stage: middle}", "start, play, repeat or end"),
        ("{vars: {a: {hex: '0909'}}}", "0909"),
        ("{vars: {a: {pairs: 3}}}", "a list of keys and values"),
        ("{steps: [{rule: nap}]}", "no rule \"nap\""),
    ] {
        let problem = check(&starting(start)).problems.remove(0);
        assert!(problem.is_error() && problem.to_string().contains(words), "{start}: {problem}");
        assert_eq!(problem.line, Some(SCENARIO.lines().count() as u32 + 1), "{start}");
    }
}
