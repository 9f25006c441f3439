//! The chart viewer's figures, for Blue & Gray's table and for the example of `docs/charts.md`.

use sandtable::internals::game::{Attack, Game, Reading};
use serde_json::{Value, json};

use crate::position::position;
use crate::table::table;

fn what_if(game: &Game, aid: &str, inputs: Value) -> Reading {
    game.what_if(aid, inputs.as_object().unwrap()).unwrap()
}

fn sixths(chance: f64) -> f64 {
    (chance * 6e6).round() / 1e6
}

/// The titles of the lit columns, and the cells under them.
fn lit(Reading { chart, columns, .. }: &Reading) -> String {
    let column = |at: &usize| {
        let cells: Vec<&str> = chart.rows.iter().map(|row| row.cells[*at].as_str()).collect();
        format!("{}: {}", chart.columns[*at].title, cells.join(" "))
    };
    columns.iter().map(column).collect::<Vec<_>>().join("; ")
}

/// Each result with its chance or a better one's, in sixths.
fn at_least(reading: &Reading) -> String {
    let each = reading.outcomes.iter().map(|it| format!("{} {}", it.name, sixths(it.at_least)));
    each.collect::<Vec<_>>().join(", ")
}

#[test]
fn an_attack_is_read_in_its_column_with_its_shifts_by_name() {
    let lua =
        r#"rules:wrap("column_shifts", function() return { { name = "flank", value = 1 } } end)"#;
    let t = table(position("U9@0303 C2@0304 town:0304").script(lua));
    let game = t.seen();
    let hex = game.scenario().map.grid.parse("0304").unwrap();
    let attack = Attack::new(vec![game.find_unit("U9").unwrap()], vec![hex], None);
    let reading = game.read_attack(&attack).unwrap().unwrap();
    assert_eq!(lit(&reading), "3-1: De Dr Dr Dr Dr Ex");
    assert_eq!(reading.modifiers, [("flank".into(), 1)]);
    assert_eq!(at_least(&reading), "De 1, Dr 5, Ex 6, Ar 6, Ae 6");
    let second = reading.rows[1].unwrap();
    assert_eq!([second.exactly, second.or_better, second.or_worse].map(sixths), [1.0, 2.0, 5.0]);
    let inputs = reading.aid.inputs_from(&reading.assessment);
    assert_eq!(Value::from(inputs), json!({ "attack": 9, "defence": 4, "shift": 1 }));
}

#[test]
fn a_what_if_takes_any_strengths_and_shows_a_patch() {
    let t =
        table(position("U1@0101").script(r#"rules:patch("crt", { ["1-2"] = { [6] = "Ex" } })"#));
    for (inputs, column) in [
        (json!({ "attack": 4, "defence": 5 }), "1-2: Dr Dr Ar Ar Ar Ex"),
        (json!({ "attack": 13, "defence": 4, "shift": -2 }), "1-1: Dr Dr Dr Ar Ar Ar"),
        (json!({ "attack": 900, "defence": 0, "shift": 40 }), "6-1: De De De Dr Dr Ex"),
    ] {
        assert_eq!(lit(&what_if(t.seen(), "combat", inputs)), column);
    }
}

#[test]
fn a_roll_keeps_its_cell_through_a_save() {
    let mut t = table("U8@0303 C2@0304 dice:5");
    let game = t.play("U8 v 0304 at 3-1").saved_and_loaded().seen();
    let cell = game.log().into_iter().find_map(|line| line.roll?.cell).unwrap();
    let reading = game.read_roll(&cell).unwrap();
    let landed = reading.landed.as_ref().unwrap();
    assert_eq!(reading.summary, "8 to 2: 3-1");
    assert_eq!((landed.row, &*reading.chart.columns[landed.columns[0]].title), (4, "3-1"));
}

#[test]
fn the_manuals_forage_table_gives_its_chances_and_marks_its_rolls() {
    let example = include_str!("../../docs/charts.md").split("```lua").nth(1).unwrap();
    let t =
        table(position("Uc1@0101 C1@0808 dice:6,4").script(example.split("```").next().unwrap()));
    let reading = what_if(t.seen(), "forage", json!({ "land": "rich", "cavalry": true }));
    assert_eq!(lit(&reading), "rich: 0 1 1 2 2 3 5");
    assert_eq!(reading.rows[0], None, "with cavalry, the die is at least 2");
    assert_eq!(sixths(reading.rows[5].unwrap().or_better), 2.0);
    assert_eq!(at_least(&reading), "5 1, 3 2, 2 4, 1 6");
    assert_eq!((&*reading.expected[0].0, sixths(reading.expected[0].1)), ("wagons", 14.0));

    let cells = t.seen().log().into_iter().filter_map(|line| line.roll?.cell);
    let landed = cells.map(|cell| t.seen().read_roll(&cell).unwrap().landed.unwrap());
    assert_eq!(
        landed.map(|it| (it.row, it.numbers[0].1)).collect::<Vec<_>>(),
        [(6, 5.0), (3, 2.0)]
    );
}
