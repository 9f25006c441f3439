//! Units that are created or renamed in play, and actions as options.

use sandtable::internals::ai::{Level, Player};
use sandtable::internals::game::{Action, Answer, Game, Pick, Picking, Setup};
use serde_json::json;

use crate::driver::{assert_faults_in_play, document, label, log, run, start, vars};

/// Each side may raise a levy beside its first unit, or have any unit rest.
const LEVIES: &str = r#"
  function rules.act(g, side)
    local units, options = g:units({ side = side }), { "raise", "pass" }
    for _, unit in ipairs(units) do
      options[#options + 1] = { unit = unit, action = "rest" }
    end
    local answer = g:choose(side, "act", options, {
      labels = { rest = "Lie down" },
      check = function(answer)
        return answer.action and answer.unit.tired and refuse("R-1", "{} has rested.", answer.unit)
      end,
    })
    if answer == "raise" then
      local levy = g:create({ id = "levy", name = "Levy", side = side, kind = "foot", might = 2 })
      g:move(levy, units[1].at)
      g.vars.last = levy
      g:log("{} is raised.", levy)
    elseif answer ~= "pass" then
      answer.unit.tired = true
    end
    return answer ~= "pass"
  end"#;

fn rest(game: &Game, id: &str) -> Answer {
    Answer::Action(Action::new(game.find_unit(id).unwrap(), "rest"))
}

fn ids(game: &Game) -> Vec<String> {
    game.view(None).unwrap().units.into_iter().map(|unit| unit.id).collect()
}

#[test]
fn a_created_unit_gets_a_free_id_and_goes_again_on_undo() {
    let mut game = start(LEVIES);
    game.answer(label("raise")).unwrap();
    game.answer(label("raise")).unwrap();
    assert_eq!(ids(&game), ["a", "b", "x", "levy", "levy-2"]);
    assert_eq!(vars(&game), json!({ "last": "levy-2" }));
    let levy = game.view(None).unwrap().units.remove(3);
    assert_eq!((levy.title(), &*levy.side, &levy.fields["might"]), ("Levy", "red", &json!(2)));
    assert_eq!(levy.at, game.scenario().units[0].at);

    game.undo().unwrap();
    assert_eq!(ids(&game), ["a", "b", "x", "levy"]);
    assert!(game.find_unit("levy-2").is_err());
}

#[test]
fn orders_to_a_created_unit_survive_a_save_a_replay_and_a_sequel() {
    let mut game = start(LEVIES);
    game.answer(label("raise")).unwrap();
    game.answer(rest(&game, "levy")).unwrap();
    assert_eq!(game.last_order().unwrap(), "Levy: Lie down");
    let units = game.view(None).unwrap().units;

    let loaded = Game::from_save(&game.to_save(), "save").unwrap();
    assert_eq!((loaded.mismatch, &loaded.game.view(None).unwrap().units), (None, &units));

    let unplayable = game.to_save().replace(r#"{"label":"raise"}"#, r#"{"label":"muster"}"#);
    let loaded = Game::from_save(&unplayable, "save").unwrap();
    assert!(loaded.mismatch.is_some());
    assert_eq!(loaded.game.view(None).unwrap().units, units);

    let again = game.replay_under(&document(LEVIES)).unwrap();
    assert_eq!((again.stop, &again.game.view(None).unwrap().units), (None, &units));

    let sequel = Game::start(&game.to_scenario().unwrap().document, &Setup::default()).unwrap();
    assert_eq!(sequel.view(None).unwrap().units, units);
}

#[test]
fn an_action_is_one_pick_and_one_that_is_refused_is_not_offered() {
    let mut game = start(LEVIES);
    game.answer(rest(&game, "a")).unwrap();
    let picks = game.picks(&Picking::default()).unwrap();
    assert_eq!(Vec::from_iter(picks.iter().map(|pick| &*pick.0)), ["raise", "pass", "rest b"]);
    assert_eq!(picks[2].1, Pick::Complete(rest(&game, "b")));
    assert_eq!(game.check(&rest(&game, "a")).unwrap_err().to_string(), "R-1: Alfa has rested.");
    let refusal = game.check(&rest(&game, "x")).unwrap_err().to_string();
    assert_eq!(refusal, "order: \"rest\" is not one of the options for x.");
}

#[test]
fn a_unit_can_be_renamed_and_change_formation() {
    let game = run(r#"
      local unit = g:unit("b")
      unit.name, unit.formation = "Bravo", "Reserve"
      g:log("{}", g:units({ formation = "Reserve" }))"#);
    assert_eq!(log(&game), ["Bravo"]);
}

#[test]
fn a_line_of_the_log_keeps_the_name_that_a_unit_had() {
    let game = run(r#"
      local unit = g:unit("b")
      for _, name in ipairs({ "Bravo", "Baker", "Beer" }) do
        unit.name = "Never logged"
        unit.name = name
        g:log("{} and {}", unit, { unit })
      end
      unit.name = "Last""#);
    assert_eq!(log(&game), ["Bravo and Bravo", "Baker and Baker", "Beer and Beer"]);
}

#[test]
fn a_slip_in_a_template_is_found_before_any_unit_is_made_from_it() {
    for (keys, words) in [
        ("mihgt = 2", "Did you mean \"might\"?"),
        ("might = 'two'", "might must be"),
        ("kind = 'fot'", "Did you mean \"foot\"?"),
    ] {
        let script = format!("\nrules:declare('templates', {{ {{ name = 'levy', {keys} }} }}) --!");
        crate::driver::assert_faults(&[(&script, words), (&script, "levy")]);
    }
}

#[test]
fn a_template_gives_what_a_new_unit_leaves_out() {
    let game = start(
        r#"rules:declare("templates", {
             { name = "levy", title = "Levy", help = "Raised.", kind = "foot", side = "red", might = 2 },
             { name = "guard", like = "levy", might = 4 },
           })
           rules:patch("templates", { levy = { might = 3 } })
           rules:on("game_start", function(g)
             g:create({ template = "levy" })
             g:create({ template = "levy", name = "Second", side = "blue", might = 1 })
             g:create({ template = "guard" })
           end)"#,
    );
    let units = game.view(None).unwrap().units;
    let made = units[3..].iter().map(|it| json!([it.id, it.title(), it.side, it.fields["might"]]));
    assert_eq!(
        Vec::from_iter(made),
        [
            json!(["levy", "Levy", "red", 3]),
            json!(["levy-2", "Second", "blue", 1]),
            json!(["guard", "guard", "red", 4]),
        ]
    );
}

#[test]
fn a_bad_new_unit_is_an_error_at_its_line() {
    assert_faults_in_play(&[
        (r#"g:create({ side = "red", kind = "foot" })"#, "\"id\" is missing"),
        (r#"g:create({ id = "a,b", side = "red", kind = "foot" })"#, "no comma"),
        (r#"g:create({ id = "n", side = "rde", kind = "foot" })"#, "no side \"rde\""),
        (r#"g:create({ id = "n", side = "red", kind = "fot" })"#, "\"foot\""),
        (r#"g:create({ id = "n", side = "red", kind = "foot", mite = 1 })"#, "no field \"mite\""),
        (r#"g:create({ id = "n", side = "red", kind = "foot", might = -1 })"#, "at least 0"),
        (r#"g:create({ id = "n", side = "red", kind = "foot", at = "0101" })"#, "g:move"),
        (r#"g:create({ template = "levy" })"#, "no template \"levy\""),
        (r#"g:unit("a").name = 3"#, "text is needed"),
    ]);
}

#[test]
fn the_computer_takes_the_first_legal_advice() {
    for (advice, expected) in [
        ("return 'nonsense', nil, { unit = g:unit('b'), action = 'rest' }, 'pass'", "rest b"),
        ("return { g:unit('a'), g:unit('b') }, { g:unit('b') }", "b"),
    ] {
        let mut game = start(&format!(
            "function rules.act(g, side)
               local options = {{ 'pass', {{ unit = g:unit('b'), action = 'rest' }} }}
               options[3] = g:sets(g:units(), {{ max = 1 }})
               g:choose(side, 'act', options, {{ advice = function() {advice} end }})
             end"
        ));
        let answer = Player::new(Level::Quick, 1, 0).choose(&mut game).unwrap();
        let set = Answer::Set(vec![Answer::Unit(game.find_unit("b").unwrap())]);
        assert_eq!(answer, if expected == "b" { set } else { rest(&game, "b") });
    }
}

#[test]
fn advice_may_be_a_list_where_no_set_is_offered() {
    let mut game = start(
        "function rules.act(g, side)
           g:choose(side, 'act', { 'x', 'y' }, { advice = function() return { 'z', 'y', 'x' } end })
         end",
    );
    for seed in 0..8 {
        assert_eq!(Player::new(Level::Quick, seed, 0).choose(&mut game).unwrap(), label("y"));
    }
}

#[test]
fn a_unit_changes_side_or_comes_back_and_undo_restores_it() {
    let script = r#"
      rules:on("game_start", function(g) g:eliminate("b") end)
      rules:wrap("act", function(inner, g, side)
        inner(g, side)
        g:unit("a").side = "blue"
        g:move("b", "0602")
        g.vars.blue = #g:units({ side = "blue" })
        g.vars.held = g:occupied({ side = "blue" }):has(g:hex("0101"))
        g.vars.is_red = g:occupied({ side = "red" }):has(g:hex("0101"))
      end)"#;
    let mut game = start(script);
    game.answer(label("go")).unwrap();
    assert_eq!(vars(&game), json!({ "blue": 2, "held": true, "is_red": false }));
    let sides = |game: &Game| {
        Vec::from_iter(
            game.view(None).unwrap().units.into_iter().map(|it| (it.side, it.at.is_some())),
        )
    };
    let loaded = Game::from_save(&game.to_save(), "the save").unwrap();
    assert_eq!(loaded.mismatch, None);
    assert_eq!(sides(&loaded.game)[..2], [("blue".into(), true), ("red".into(), true)]);
    game.undo().unwrap();
    assert_eq!(sides(&game)[..2], [("red".into(), true), ("red".into(), false)]);
}

#[test]
fn chits_are_drawn_without_being_put_back() {
    let script = r#"rules:on("game_start", function(g)
      rules.fill_cup(g, "orders", { "left", "centre" })
      rules.fill_cup(g, "orders", { g:unit("a") })
      g.vars.first = rules.draw_chit(g, "orders")
      g.vars.rest = rules.chits_in(g, "orders")
      g.vars.next = { rules.draw_chit(g, "orders"), rules.draw_chit(g, "orders") }
      g.vars.none = rules.draw_chit(g, "orders")
    end)"#;
    let mut setup = Setup::default();
    setup.dice = vec![2, 2];
    let game = Game::start(&document(script), &setup).unwrap();
    assert_eq!(
        vars(&game),
        json!({ "first": "centre", "next": ["a", "left"], "rest": ["left", "a"] })
    );
    assert_eq!(log(&game), ["Roll 1d3 (draw from orders): 2", "Roll 1d2 (draw from orders): 2"]);
}
