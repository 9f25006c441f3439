//! Plain charts as tables, and what is said of an aid that is wrong.

use sandtable::internals::game::{Chart, check};
use serde_json::json;

use crate::driver::{assert_faults, document, label, start};

fn lines(chart: Chart) -> Vec<String> {
    let titles: Vec<String> = chart.columns.into_iter().map(|column| column.title).collect();
    let rows = chart.rows.into_iter().map(|row| row.cells);
    [titles].into_iter().chain(rows).map(|cells| cells.join("|")).collect()
}

#[test]
fn any_chart_or_declaration_is_a_table() {
    let game = start(
        "rules:chart('list', { 'x', 2.5 })
         rules:chart('mixed', { [-1] = { hit = true, by = { 1, 2 } }, [3] = { far = { a = 1 } } })
         local ring = {}; ring.me = { ring }; rules:chart('ring', ring)
         local long = {}; for n = 1, 1500 do long[n] = n end; rules:chart('long', long)
         rules:patch('terrain', { bog = { cost = 5 } })",
    );
    let chart = |name| game.chart(name).unwrap();
    assert_eq!(lines(chart("list")), ["|value", "1|x", "2|2.5"]);
    assert_eq!(lines(chart("mixed")), ["|by|hit|far", "-1|1, 2|yes|", "3|||{ a = 1 }"]);
    assert_eq!(lines(chart("terrain")), ["|cost", "plain|1", "bog|5"]);
    assert_eq!(chart("ring").rows.len(), 1);
    assert!(chart("long").rows.len() == 1000 && chart("long").note.is_some());
    assert!(game.chart("mixd").unwrap_err().to_string().contains("\"mixed\""));
}

#[test]
fn a_bad_declaration_or_mark_fails_at_its_line() {
    assert_faults(&[
        ("rules:declare('aids', { { name = 'a' } })", "it has no layout"),
        ("rules:declare('aids', { { name = 'a', layout = 'akt' } })", "there is no rule \"akt\""),
        ("rules:declare('aids', { { name = 'a', layout = 'act', rol = 'act' } })", "\"roll\""),
        (
            "rules:declare('aids', { { name = 'a', layout = 'act', inputs = { { name = 'n' } } } })",
            "input \"n\": it has no default",
        ),
        (
            "rules:on('game_start', function(g) g:mark_cell('a', {}, { row = 1 }) end)",
            "there is no aid \"a\"",
        ),
    ]);
}

/// An aid with these bodies, on lines 2 and 3.
fn aid(layout: &str, roll: &str) -> String {
    format!(
        "rules:declare('aids', {{ {{ name = 'a', inputs = {{ {{ name = 'n', default = 1, max = 3 }} }},
         layout = function(g) {layout} end,
         roll = function(g, terms) {roll} end }} }})"
    )
}

const TWO_ROWS: &str = "return { columns = { 'die' }, rows = { { 1 }, { 2 } } }";

#[test]
fn check_warns_of_an_aid_that_fails() {
    for (layout, roll, line, words) in [
        ("return 3", "", 2, "a layout"),
        ("return { columns = { 'x', 'y' }, rows = { { 1 } } }", "", 2, "1 cells for 2 columns"),
        ("return { columns = {}, rows = {}, best = 'left' }", "", 2, "\"top\" or \"bottom\""),
        ("while true do end", "", 2, "endless loop"),
        (TWO_ROWS, "g:mark_cell('a', terms, { row = g:roll('1d3', 'x') })", 3, "no row \"3\""),
        (TWO_ROWS, "g:mark_cell('a', terms, { row = 1, column = 'die' })", 3, "\"columns\""),
        (TWO_ROWS, "g.vars.x = 1", 3, "only answers a question"),
        (TWO_ROWS, "g:chances(terms)", 3, "cannot ask for chances"),
    ] {
        let problems = check(&document(&aid(layout, roll))).problems;
        let found = problems.iter().find(|problem| problem.to_string().contains(words));
        let found = found.unwrap_or_else(|| panic!("{words} is not in {problems:#?}"));
        assert_eq!((&*found.file, found.line, found.is_error()), ("script.lua", Some(line), false));
    }
}

#[test]
fn a_what_if_refuses_what_its_inputs_do_not_allow() {
    let game = start(&aid(TWO_ROWS, ""));
    for (name, inputs, words) in [
        ("a", json!({ "n": 4 }), "at most 3"),
        ("a", json!({ "m": 1 }), "no input \"m\""),
        ("b", json!({}), "there is no aid \"b\""),
    ] {
        let problem = game.what_if(name, inputs.as_object().unwrap()).unwrap_err();
        assert!(problem.to_string().contains(words), "{problem}");
    }
}

#[test]
fn a_mark_never_reaches_back_past_a_decision() {
    let step = "function rules.act(g, side)
      g:roll('1d2', 'x')
      g:choose(side, 'act', { 'go' })
      g:mark_cell('a', {}, { row = 1 })
    end";
    let mut game = start(&format!("{}\n{step}", aid(TWO_ROWS, "")));
    game.answer(label("go")).unwrap();
    assert_eq!(game.log()[0].roll.as_ref().unwrap().cell, None);
}
