//! Record sheets.

use sandtable::internals::game::{Game, Setup, SheetCell, check};

use crate::driver::{assert_faults, at_start, document, label, start, vars};

const SHEET: &str = r#"
function rules.days(g)
  local days = {}
  for turn = 1, g.turn do
    days[turn] = { name = turn, title = "Day " .. turn, group = "May" }
  end
  return days
end
rules:declare("sheets", {
  { name = "diary", columns = "days", rows = { "Sky", { name = "net", title = "Net" } }, notes = true },
  { name = "tally", columns = { 1 }, rows = { "Hits" } },
})
rules:on("turn_start", function(g)
  g.vars.before = g.turn > 1 and g:cell("diary", "net", g.turn - 1)
  g:set_cell("diary", "Sky", g.turn, g.turn == 1 and "007" or "Fog")
  g:set_cell("diary", "net", g.turn, -1.5 * g.turn)
end)
"#;

fn on_turn_two() -> Game {
    let mut game = start(SHEET);
    (0..2).for_each(|_| game.answer(label("go")).unwrap());
    game
}

#[test]
fn cells_are_filled_read_and_taken_back() {
    let mut game = on_turn_two();
    let text = |text: &str| Some(SheetCell::Text(text.into()));
    let number = |n| Some(SheetCell::Number(n));
    let sheet = game.sheet("diary").unwrap();
    assert_eq!(sheet.cells, [[text("007"), text("Fog")], [number(-1.5), number(-3.0)]]);
    assert_eq!((&*sheet.columns[1].title, sheet.latest), ("Day 2", Some((1, 1))));
    assert_eq!(vars(&game)["before"], -1.5);

    game.undo().unwrap();
    let sheet = game.sheet("diary").unwrap();
    assert_eq!(sheet.cells, [[text("007")], [number(-1.5)]]);
    assert_eq!(sheet.latest, Some((1, 0)));
}

#[test]
fn nil_clears_a_cell() {
    let body = "g:set_cell('tally', 'Hits', 1, 4) g:set_cell('tally', 'Hits', '1', nil)";
    let game = start(&format!("{SHEET}{}", at_start(body)));
    assert_eq!(game.sheet("tally").unwrap().cells, [[None]]);
}

#[test]
fn a_save_keeps_cells_and_notes_and_a_sequel_keeps_cells() {
    let mut game = on_turn_two();
    game.set_notes("diary", "Mind the bog.").unwrap();
    assert!(game.set_notes("tally", "No room").is_err());
    let sheet = game.sheet("diary").unwrap();
    let loaded = Game::from_save(&game.to_save(), "save").unwrap();
    assert_eq!((loaded.mismatch, &loaded.game.sheet("diary").unwrap()), (None, &sheet));

    let folder = tempfile::tempdir().unwrap();
    game.to_scenario().unwrap().document.save_as(folder.path()).unwrap();
    let saved = sandtable::internals::scenario::Document::open(folder.path()).unwrap();
    let sequel = Game::start(&saved, &Setup::default()).unwrap().sheet("diary").unwrap();
    assert_eq!((sequel.cells, sequel.latest), (sheet.cells, sheet.latest));

    game.undo().unwrap();
    assert_eq!(game.sheet("diary").unwrap().notes, "Mind the bog.");
}

#[test]
fn notes_are_exported_as_text() {
    let mut game = start(SHEET);
    game.set_notes("diary", "=1+1\nSo, \"no\"").unwrap();
    let csv = String::from_utf8(game.sheet("diary").unwrap().to_csv()).unwrap();
    assert!(csv.ends_with("Net,-1.5\n,\nNotes,\n'=1+1,\n\"So, \"\"no\"\"\",\n"), "{csv}");
}

#[test]
fn a_wrong_cell_is_told_at_its_line() {
    for (call, words) in [
        ("g:set_cell('dairy', 'Sky', 1, 0)", "no sheet \"dairy\". Did you mean \"diary\"?"),
        ("g:cell('diary', 'Ski', 1)", "no row \"Ski\". Did you mean \"Sky\"?"),
        ("g:set_cell('diary', 'Sky', 2, 0)", "no column \"2\""),
        ("g:set_cell('diary', 'Sky', 1.5, 0)", "text or a whole number is needed"),
        ("g:set_cell('diary', 'Sky', 1, true)", "text, a finite number or nil is needed"),
        ("g:set_cell('diary', 'Sky', 1, 0 / 0)", "text, a finite number or nil is needed"),
        ("g:set_cell('diary', 'Sky', 1, string.rep('x', 1001))", "limit of 1000"),
    ] {
        assert_faults(&[(&format!("{SHEET}{}", at_start(&format!("{call} --!"))), words)]);
    }
}

#[test]
fn a_wrong_declaration_is_told_at_its_line() {
    for (keys, words) in [
        ("columns = { 'A' }", "it has no rows"),
        ("columns = { 'A', 'A' }, rows = {}", "two headings are named \"A\""),
        ("columns = { { name = 'a' } }, rows = {}", "a heading has no title"),
        ("columns = { { titel = 'a' } }, rows = {}", "Did you mean \"title\"?"),
        ("columns = 'nowhere', rows = {}", "there is no rule \"nowhere\""),
        ("columns = {}, rows = {}, note = true", "Did you mean \"notes\"?"),
        ("columns = { 1 }, rows = function(g) g:cell('s', 1, 1) end", "its own cells"),
        ("columns = { 1 }, rows = function(g) g.vars.x = 1 end", "only answers a question"),
    ] {
        let script = format!(
            "rules:declare('sheets', {{ {{ name = 's', {keys} }} }}) --!\n{}",
            at_start("g:cell('s', 1, 1)")
        );
        assert_faults(&[(&script, words)]);
    }
}

#[test]
fn check_tries_each_sheet() {
    let script = "rules:declare('sheets', { { name = 's', columns = {}, rows = function() end } })";
    let problems = check(&document(script)).problems;
    assert!(problems[0].message.contains("a list is needed"), "{problems:?}");
}
