//! A game goes on under changed rules, and its orders can be stepped through.

use sandtable::internals::ai::Level;
use sandtable::internals::game::{Answer, Game, Move, Replayed, Setup};
use sandtable::internals::hex::{Margins, Regrid};
use sandtable::internals::scenario::{Document, Edit};

use crate::driver::*;

/// A script in which every "go" then does this.
fn after_each(body: &str) -> String {
    format!("rules:wrap('act', function(inner, g, side)\ninner(g, side)\n{body}\nend)")
}

fn played(script: &str, orders: usize) -> Game {
    let mut game = start(script);
    (0..orders).for_each(|_| game.answer(label("go")).unwrap());
    game
}

/// Replays a game, and checks that the outcome is one that a save can hold.
fn replay(old: &Game, document: &Document) -> Replayed {
    let replayed = old.replay_under(document).unwrap();
    let loaded = Game::from_save(&replayed.game.to_save(), "save").unwrap();
    assert_eq!(loaded.mismatch, None);
    assert_eq!(loaded.game.log(), replayed.game.log());
    replayed
}

/// The faces of the rolls whose labels start with this.
fn faces(game: &Game, label: &str) -> Vec<Vec<u32>> {
    let rolls = game.log().into_iter().filter_map(|line| line.roll);
    rolls.filter(|roll| roll.label.starts_with(label)).map(|roll| roll.faces).collect()
}

const FIGHT: &str = "g:roll('1d1000', 'fight at 2-1')";

#[test]
fn an_order_keeps_its_dice_whatever_is_rolled_round_them() {
    let before = after_each(&format!("g:roll('1d1000', 'wind') {FIGHT}"));
    let (old, whole) = (played(&before, 3), played(&before, 4));
    for (change, body) in [
        ("a roll is dropped", FIGHT.into()),
        ("one is added", format!("g:roll('1d1000', 'wind') g:roll('2d1000', 'fear') {FIGHT}")),
        ("they change places", format!("{FIGHT} g:roll('1d1000', 'wind')")),
        ("all at once", "g:roll('1d1000', 'fear') g:roll('1d1000', 'fight at 3-1')".into()),
    ] {
        let Replayed { game, stop, .. } = replay(&old, &document(&after_each(&body)));
        assert_eq!((faces(&game, "fight"), stop), (faces(&old, "fight"), None), "{change}");
        let fear = faces(&game, "fear").concat();
        assert!(faces(&game, "fight").concat().iter().all(|face| !fear.contains(face)), "{change}");

        let mut game = replay(&game, &document(&before)).game;
        game.answer(label("go")).unwrap();
        assert_eq!(faces(&game, "fight"), faces(&whole, "fight"), "{change}, and back");
    }
}

#[test]
fn a_roll_at_the_start_and_a_change_of_die_keep_their_luck() {
    let old = played(&(at_start(FIGHT) + &after_each("g:roll('1d1000', 'aim')")), 2);
    let script = at_start("g:roll('1d6', 'omen') g:roll('1d1000', 'fight at 9-1')")
        + &after_each("g:roll('1d10', 'aim')");
    let new = replay(&old, &document(&script)).game;
    assert_eq!(faces(&new, "fight"), faces(&old, "fight"));
    let tenths: Vec<u32> = faces(&old, "aim").concat().iter().map(|n| n.div_ceil(100)).collect();
    assert_eq!(faces(&new, "aim").concat(), tenths);
}

#[test]
fn all_that_an_order_set_off_follows_the_new_rules_and_is_undone_with_it() {
    let script = |points: u32| {
        after_each(&format!(
            "g.vars.count = (g.vars.count or 0) + {points}
             if not g.vars.once then g.vars.once = true g:add_score(side, {points}, 'first') end"
        ))
    };
    let old = played(&script(1), 3);
    let mut new = replay(&old, &document(&script(10))).game;
    assert_eq!(new.to_save(), played(&script(10), 3).to_save());
    assert_eq!((vars(&old)["count"].clone(), vars(&new)["count"].clone()), (3.into(), 30.into()));
    while new.undo().unwrap() {}
    assert_eq!(new.view(None), start(&script(10)).view(None));
}

#[test]
fn a_script_with_a_fault_is_told_at_its_line_and_the_old_game_goes_on() {
    let mut old = played("", 3);
    let before = old.to_save();
    for (script, words) in [
        ("\n\nlocal = 1".into(), "near"),
        (after_each("assert(g.turn < 2, 'boom')"), "boom"),
        (after_each("while true do end"), "endless loop"),
    ] {
        let problems = old.replay_under(&document(&script)).err().expect("a problem");
        assert_eq!(problems.len(), 1);
        assert_eq!((&*problems[0].file, problems[0].line), ("script.lua", Some(3)));
        assert!(problems[0].to_string().contains(words), "{}", problems[0]);
    }
    let hidden = format!("local tally = 0\n{}", after_each("tally = tally + 1"));
    let problems = old.replay_under(&document(&hidden)).err().expect("a problem");
    assert!(problems[0].to_string().contains("tally"), "{}", problems[0]);
    assert_eq!(old.to_save(), before);
    play_out(&mut old).unwrap();
}

#[test]
fn an_answer_is_never_given_to_another_decision() {
    let old = played("", 3);
    let script = after_each("if side == 'blue' then g:choose(side, 'gamble', { 'go' }) end");
    let Replayed { game, stop, .. } = replay(&old, &document(&script));
    let stop = stop.unwrap();
    assert_eq!((game.orders_given(), stop.moment.turn, &*stop.side.unwrap()), (2, 2, "red"));
    assert!(stop.refusal.reason.contains("gamble"), "{}", stop.refusal.reason);
}

/// Adams, with 6 movement points, has marched down column 2 to the last row.
fn march() -> Game {
    let mut game = Game::start(&field(&[]), &Setup::default()).unwrap();
    let path = ["0202", "0203", "0204", "0205"].map(|label| hex(&game, label));
    game.answer(Answer::Move(Move::new(game.find_unit("adams").unwrap(), path.into()))).unwrap();
    game
}

fn field(changes: &[(&str, &str)]) -> Document {
    let text = r#"
format: 1
title: Field
rules: blue-and-gray
sides: [union, confederate]
turns: 2
map:
  grid: {top: flat, shifted: even, columns: 6, rows: 5}
  terrain: {default: clear}
units:
  - {id: adams, name: Adams, side: union, kind: infantry, at: "0201"}
  - {id: polk, side: confederate, kind: infantry, at: "0601"}
"#;
    let text = changes.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
    files(&[("scenario.yaml", &text)])
}

fn place_of_adams(game: &Game) -> String {
    let unit = &game.view(None).unwrap().units[game.find_unit("adams").unwrap().index()];
    game.scenario().map.grid.label(unit.at.unwrap())
}

#[test]
fn a_move_goes_round_a_new_obstacle_or_stops_the_replay_with_the_rule() {
    let pond = field(&[("default: clear", "default: clear, river: ['0203']")]);
    let Replayed { game, stop, rerouted, .. } = replay(&march(), &pond);
    assert_eq!((place_of_adams(&game), stop, rerouted), ("0205".into(), None, 1));

    let flood = field(&[("default: clear", "default: clear, river: ['0205']")]);
    let Replayed { game, stop, .. } = replay(&march(), &flood);
    let stop = stop.unwrap();
    assert_eq!(place_of_adams(&game), "0201");
    assert_eq!(
        (stop.moment.turn, &*stop.side.unwrap(), &*stop.order),
        (1, "union", "Adams to 0205")
    );
    assert_eq!(stop.refusal.rule, "BG-8");
    assert!(stop.refusal.source.unwrap().0.contains("blue-and-gray"));
}

#[test]
fn units_and_hexes_are_followed_through_changes_to_the_scenario() {
    let first = "units:\n  - {id: new, side: union, kind: infantry, at: '0101'}";
    let wider = [("columns: 6", "columns: 8"), ("0601", "0801"), ("0201", "0401")];
    let staggered = [("shifted: even", "shifted: odd"), ("0601", "0503")];
    for (changes, end) in [
        (&[("units:", first)][..], "0205"),
        (&wider, "0405"),
        (&staggered, "0205"),
        (&[("0201", "0301"), ("0601", "0602")], "0205"),
    ] {
        let Replayed { game, stop, .. } = replay(&march(), &field(changes));
        assert_eq!((&*place_of_adams(&game), stop), (end, None), "{changes:?}");
    }
    for (change, words) in [
        (("id: adams", "id: ames"), "Adams is no longer in the scenario"),
        (("rows: 5", "rows: 4"), "0205 is no longer on the map"),
    ] {
        let stop = replay(&march(), &field(&[change])).stop.unwrap();
        assert!(stop.refusal.reason.contains(words), "{}", stop.refusal.reason);
    }
}

#[test]
fn a_stop_names_the_patch_that_made_the_order_illegal() {
    let mut document = field(&[("turns: 2", "turns: 2\nscript: own.lua")]);
    let text = "\nrules:patch('terrain', { clear = { cost = 2 } })".into();
    document.apply(Edit::ScriptText { name: "own.lua".into(), text });
    let refusal = replay(&march(), &document).stop.unwrap().refusal;
    assert!(refusal.reason.contains("needs 8"), "{}", refusal.reason);
    assert_eq!(refusal.changes[0].source, ("own.lua".into(), 2));
}

#[test]
fn a_game_follows_its_map_through_any_resize() {
    for (left, top, end) in [(1, 0, "0305"), (0, 3, "0208"), (3, 1, "0506"), (-1, 0, "0105")] {
        let mut document = field(&[]);
        let margins = Margins { left, top, right: 0, bottom: 0 };
        let regrid = Regrid::resize(&document.scenario().map.grid, margins).unwrap();
        document.apply(Edit::Regrid(regrid.into()));
        let Replayed { game, stop, rerouted, .. } = replay(&march(), &document);
        assert_eq!((&*place_of_adams(&game), stop, rerouted), (end, None, 0), "{left}, {top}");
    }
}

#[test]
fn a_battle_replays_unchanged_and_each_of_its_positions_can_be_gone_back_to() {
    let document = Document::open("mill-creek".as_ref()).unwrap();
    let mut game = Game::start(&document, &Setup::with_seed(3)).unwrap();
    let mut views = vec![(game.view(None), game.log())];
    while game.decision().is_some() {
        computer_plays(&mut game, [Level::Quick; 2], 1);
        views.push((game.view(None), game.log()));
    }
    let (save, moments) = (game.to_save(), game.moments());
    assert_eq!(replay(&game, &document).game.to_save(), save);

    for count in (0..views.len()).map(|step| step * 37 % views.len()).take(25) {
        game.go_to(count).unwrap();
        assert_eq!((game.view(None), game.log()), views[count], "after {count} orders");
        assert_eq!(game.moments(), moments);
    }
    assert!(moments.iter().zip(&views).all(|(moment, (_, log))| moment.lines == log.len()));
    game.go_to(usize::MAX).unwrap();
    assert_eq!(game.to_save(), save);
}

#[test]
fn moves_are_ended_for_a_new_unit_and_not_for_one_that_has_gone() {
    let wind = "rules:on('turn_start', function(g) g:roll('1d1000', 'wind') end)";
    let field = |changes: &[(&str, &str)]| {
        let mut document = field(&[changes, &[("turns: 2", "turns: 4")]].concat());
        document.apply(Edit::ScriptText { name: "wind.lua".into(), text: wind.into() });
        document.apply(Edit::Script(Some("wind.lua".into())));
        document
    };
    let alone = field(&[]);
    let more = field(&[(
        "units:",
        "units:\n  - {id: new, side: confederate, kind: infantry, at: '0605'}",
    )]);
    // Each side's one move ends its movement, and Polk's ends the turn.
    let moves = [("adams", "0202"), ("polk", "0602"), ("adams", "0203"), ("polk", "0601")];
    let mut old = Game::start(&alone, &Setup::default()).unwrap();
    for (id, to) in moves.into_iter().chain([("adams", "0204")]) {
        let order = Move::new(old.find_unit(id).unwrap(), vec![hex(&old, to)]);
        old.answer(Answer::Move(order)).unwrap();
    }
    assert_eq!(faces(&old, "wind").len(), 3);

    let Replayed { game, stop, .. } = replay(&old, &more);
    assert_eq!((stop, game.orders_given(), &*place_of_adams(&game)), (None, 7, "0204"));
    assert_eq!(faces(&game, "wind"), faces(&old, "wind"));
    let Replayed { game, stop, .. } = replay(&game, &alone);
    assert_eq!((stop, game.orders_given(), game.log()), (None, 5, old.log()));
}
