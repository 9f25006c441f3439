//! Lua tried on a position.

use sandtable::internals::ai::Level;
use sandtable::internals::game::{Game, Reply, Setup, Trial};
use sandtable::internals::scenario::Document;

use crate::driver::{computer_plays, label, log, start, vars};

fn value(game: &mut Game, lua: &str) -> String {
    match game.try_lua(lua) {
        Trial { replies, failure: None, .. } => match &replies[..] {
            [Reply::Value(value)] => value.clone(),
            other => panic!("{lua} gave {other:?}"),
        },
        failed => panic!("{lua} gave {failed:?}"),
    }
}

#[test]
fn values_are_written_to_be_read() {
    let mut game = start("");
    for (lua, expected) in [
        ("1 + 1", "2"),
        ("local n = 3 return n / 2", "1.5"),
        ("g.side", r#""red""#),
        ("g.vars.nothing", "nil"),
        ("g:units({ side = 'red' })", "{ unit a, unit b }"),
        (
            "{ 7, x = { g:hex('0103') }, ['a b'] = true }",
            r#"{ 7, ["a b"] = true, x = { hex 0103 } }"#,
        ),
        ("refuse('R-1', '{} is tired.', g:unit('a'))", "refusal R-1: Alfa is tired."),
        ("g:terrain('bog')", "area { hex 0103 }"),
        ("rules.charts.terrain.bog", r#"{ cost = 2, name = "bog" }"#),
        ("rules.act", "function at rules.lua:8"),
        ("local t = {} t.again = t return t", "{ again = { ... } }"),
    ] {
        assert_eq!(value(&mut game, lua), expected);
    }
    let unit = value(&mut game, "g:unit('a')");
    assert!(unit.contains("at = hex 0101") && unit.contains("might = 3"), "{unit}");
    assert!(value(&mut game, "g:hex('0103')").contains(r#"terrain = "bog""#));
    let long = value(&mut game, "local t = {} for i = 1, 100000 do t[i] = i end return t");
    assert!(long.len() < 20_000 && long.contains(" more"));
}

#[test]
fn prints_and_log_lines_come_in_order_with_those_of_pushed_steps() {
    let mut game = start("function rules.later(g, n) print('step', n) g:log('Later.') end");
    game.fix_next_dice(&[4]);
    let trial = game.try_lua("g:push('later', 2) print('a', {1}) g:roll('1d6', 'luck') return 5");
    let expected = [
        Reply::Printed("a  { 1 }".into()),
        Reply::Logged("Roll 1d6 (luck): 4".into()),
        Reply::Printed("step\t2".into()),
        Reply::Logged("Later.".into()),
        Reply::Value("5".into()),
    ];
    assert_eq!((trial.replies, trial.failure), (expected.into(), None));
}

#[test]
fn a_fault_is_told_plainly_and_the_game_goes_on() {
    let mut game = start("local n = 0\nfunction rules.count() n = n + 1 return n end");
    for (lua, words) in [
        ("g:unit('aa')", "there is no unit \"aa\""),
        ("if then", "unexpected symbol"),
        ("io.open('x')", "sandbox"),
        ("g.vars.n = 1 while true do end", "budget"),
        ("function rules.new() end", "read-only"),
        ("rules:on('turn_end', print)", "cannot be called in play"),
        ("local s = 'x' while true do s = s .. s end", "memory"),
        ("rules.count()", "the local variable \"n\" changed"),
    ] {
        let failure = game.try_lua(lua).failure.expect(lua);
        assert!(failure.to_string().contains(words), "{lua} gave {failure}");
    }
    let failure = game.try_lua("local a\nreturn a.b").failure.unwrap();
    assert_eq!((&*failure.file, failure.line), (Trial::FILE, Some(2)));
    for (lua, words) in
        [("g:choose('blue', 'pick', { 1 })", "blue would decide"), ("g:finish()", "would end")]
    {
        assert!(
            matches!(&game.try_lua(lua).replies[..], [Reply::Note(note)] if note.contains(words))
        );
    }
    game.answer(label("go")).unwrap();
    assert_eq!((&*game.decision().unwrap().side, vars(&game)), ("blue", serde_json::json!({})));
}

#[test]
fn a_game_with_entries_between_its_orders_is_the_same_game() {
    let document = Document::open("mill-creek".as_ref()).unwrap();
    let [mut plain, mut tried] =
        [(); 2].map(|()| Game::start(&document, &Setup::with_seed(3)).unwrap());
    computer_plays(&mut plain, [Level::Quick; 2], 1000);
    let meddling = "
        g.vars.list = { g:roll('3d6', 'x') }
        g:set_terrain('0404', 'river')
        g:eliminate('reed')
        g:add_score('union', 9, 'x')
        g:move('adams', '0905')
        g:unit('polk').strength = 9
        return rules.reach(g, g:unit('baker'))";
    for answer in plain.answers() {
        assert_eq!(tried.try_lua(meddling).failure, None);
        tried.answer(answer.clone()).unwrap();
    }
    assert_eq!(tried.try_lua(meddling).failure, None);
    assert!(plain.moves_and_battles().1 > 0, "dice were rolled");
    assert_eq!((log(&tried), tried.view(None)), (log(&plain), plain.view(None)));
    let folder = tempfile::tempdir().unwrap();
    let saved = [(plain, "plain"), (tried, "tried")].map(|(game, name)| {
        game.save(&folder.path().join(name)).unwrap();
        std::fs::read(folder.path().join(name)).unwrap()
    });
    assert!(saved[0] == saved[1]);
}
