//! `show`, `explain` and `render`.

use serde_json::json;

use crate::{Desk, ELM_ATTACKS, has, holds, unit};

#[test]
fn show_gives_the_set_up() {
    let desk = Desk::with_script("rules:on(\"game_start\", function(g) g.vars.fog = 2 end)");
    let shown = desk.run(0, "show stony --json").json();
    has(
        &shown,
        json!({
            "title": "Stony Run",
            "turn": 1,
            "grid": { "top": "flat", "shifted": "even", "columns": 8, "rows": 6 },
            "vars": { "fog": 2 },
            "score": { "union": 0, "confederate": 5 },
        }),
    );
    assert_eq!(shown["hexes"].as_object().unwrap().len(), 8 * 6);
    has(&shown["hexes"], json!({ "0101": "clear", "0305": "forest", "0604": "town" }));
    let oak = json!({ "side": "union", "at": "0202", "name": "Oak Brigade", "strength": 5 });
    has(unit(&shown, "oak"), oak);
    has(unit(&shown, "fir"), json!({ "at": null, "kind": "infantry", "status": "waiting" }));

    assert_eq!(desk.run(0, "show stony --side union --json").json(), shown);
    desk.run(0, "show stony").prints(&["Stony Run", "Oak Brigade", "due turn 3", "Confederate 5"]);
    desk.run(1, "show stony --side onion").only_tells(&["\"union\""]);
}

#[test]
fn a_move_has_its_cost_and_path() {
    let desk = Desk::new();
    let by_road = json!({ "legal": true, "cost": 3, "path": ["0303", "0402", "0502"] });
    has(&desk.run(0, "explain stony move oak 0502 --json").json(), by_road);
    desk.run(0, "explain stony move oak 0502").prints(&["cost of 3", "0303 0402 0502"]);
}

#[test]
fn a_patch_changes_the_cost() {
    for (script, cost) in [("", 3), ("rules:patch(\"terrain\", { forest = { cost = 2 } })", 2)] {
        let told = Desk::with_script(script).run(0, "explain --json stony move oak 0302").json();
        assert_eq!(told["cost"], cost);
    }
}

#[test]
fn a_move_too_dear_gives_its_steps_and_the_patch_that_made_it_so() {
    let desk = Desk::with_script("rules:patch(\"terrain\", { forest = { cost = 7 } })");
    let told = desk.run(0, "explain --json stony move oak 0302").json();
    let step = json!({ "hex": "0302", "total": 7, "parts": [{ "name": "forest", "cost": 7 }] });
    has(&told, json!({ "rule": "BG-7", "fails_at": "0302", "steps": [step] }));
    has(&told["changes"][0], json!({ "what": "patch of terrain.forest.cost", "line": 1 }));
    desk.run(0, "explain stony move oak 0302").prints(&["has 6: forest 7.", "fails here"]);
}

#[test]
fn an_attack_has_its_column_and_exact_chances() {
    let desk = Desk::new();
    let outcomes = json!({ "De": 1.0 / 6.0, "Dr": 4.0 / 6.0, "Ex": 1.0 / 6.0 });
    let lower = json!({ "Dr": 0.5, "Ar": 0.5 });
    for (flags, column, expected) in [("", "3-1", outcomes), ("--as 1-1", "1-1", lower)] {
        let told = desk.run(0, &format!("explain stony attack elm 0806 {flags} --json")).json();
        has(&told, json!({ "legal": true, "column": column }));
        let chances = told["outcomes"].as_object().unwrap();
        assert_eq!(chances.len(), expected.as_object().unwrap().len());
        for (result, chance) in chances {
            assert!((chance.as_f64().unwrap() - expected[result].as_f64().unwrap()).abs() < 1e-12);
        }
    }
    desk.run(0, "explain stony attack elm 0806").prints(&[
        "3-1",
        "66.7%  Dr",
        "At least: De 16.7%, Dr 83.3%",
    ]);
}

#[test]
fn an_illegal_order_is_an_answer_and_no_error() {
    let desk = Desk::new();
    for (order, rule) in [
        ("move oak 0604", "BG-8"),
        ("move elm 0606", "BG-18"),
        ("attack elm,oak 0806", "BG-21"),
        ("attack elm 0806,0604", "BG-21"),
        ("attack elm 0806 --as 6-1", "BG-34"),
    ] {
        let told = desk.run(0, &format!("explain stony {order} --json")).json();
        has(&told, json!({ "legal": false, "rule": rule }));
        let reason = told["reason"].as_str().unwrap();
        desk.run(0, &format!("explain stony {order}")).prints(&["Illegal", rule, reason]);
    }
}

#[test]
fn an_unknown_unit_or_hex_gets_a_suggestion() {
    let desk = Desk::new();
    desk.run(1, "explain stony move oka 0303 --json").only_tells(&["\"oak\""]);
    desk.run(1, "explain stony move oak 0903").only_tells(&["off the map", "0803"]);
    desk.run(1, "explain stony attack elm,eln 0806").only_tells(&["\"elm\""]);
    desk.run(1, "explain stony attack elm 0806,here").only_tells(&["not a hex label"]);
}

#[test]
fn render_goes_by_the_extension_in_any_case() {
    let desk = Desk::new();
    desk.change("Stony Run", "Stony <Run> & Co");
    desk.run(0, "render stony -o map.Svg");
    holds(&desk.read("map.Svg"), &["<svg", "Stony &lt;Run", "&amp; Co", "Stony Town"]);
    desk.run(0, "render stony -o map.PNG");
    assert!(std::fs::read(desk.path("map.PNG")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn render_draws_a_save_as_it_stands() {
    let desk = Desk::new();
    desk.change("id: ash,", "id: ash, name: Ashby,");
    desk.answer(0, "play stony --dice 1 --save game", ELM_ATTACKS);
    desk.run(0, "render stony -o before.svg");
    desk.run(0, "render game -o after.svg");
    assert!(desk.read("before.svg").contains("Ashby"));
    assert!(!desk.read("after.svg").contains("Ashby"));
}

#[test]
fn render_says_why_it_cannot_write() {
    let desk = Desk::new();
    desk.write("map.jpg", "mine");
    desk.run(1, "render stony -o map.jpg").only_tells(&["map.jpg", ".png", ".svg"]);
    assert_eq!(desk.read("map.jpg"), "mine");
    desk.run(1, "render stony -o nowhere/map.svg")
        .only_tells(&["no such folder", "nowhere/map.svg"]);
}

#[test]
fn internal_fields_are_shown_only_to_programs() {
    let desk = Desk::with_script(
        "rules:declare('fields', { { name = 'tally', default = 0, internal = true },\n\
           { name = 'wagons', default = 0 } })\n\
         rules:on('game_start', function(g) g:unit('oak').tally = 7 g:unit('oak').wagons = 3 end)",
    );
    assert!(!desk.run(0, "show stony").prints(&["wagons 3"]).out.contains("tally"));
    has(unit(&desk.run(0, "show stony --json").json(), "oak"), json!({ "tally": 7 }));
}

#[test]
fn a_field_that_a_kind_lacks_is_shown_only_to_programs() {
    let field = "name = 'wagons', default = 3, counter = 'figure', kinds = {}";
    let desk = Desk::with_script(&format!("rules:declare('fields', {{ {{ {field} }} }})"));
    assert!(!desk.run(0, "show stony").prints(&["strength 5"]).out.contains("wagons"));
    has(unit(&desk.run(0, "show stony --json").json(), "oak"), json!({ "wagons": 3 }));
}

#[test]
fn render_veils_the_map_by_night_and_in_rain() {
    let (night, rain) = (r##"fill="#1b2550""##, r##"stroke="#3d5470""##);
    let drawn = |desk: &Desk, scenario: &str| {
        desk.run(0, &format!("render {scenario} -o map.svg"));
        desk.read("map.svg")
    };
    assert!(!drawn(&Desk::new(), "stony").contains(night));
    let desk = Desk::with_script("rules:patch('params', { night_turns = { 1 } })");
    assert!(drawn(&desk, "stony").contains(night));
    for (turn, is_wet) in [(1, true), (2, false)] {
        let text = format!(
            "{{format: 1, title: T, rules: gcacw, sides: [union, confederate], turns: 2,
              params: {{rain_turns: [{turn}]}},
              map: {{grid: {{columns: 3, rows: 3}}, terrain: {{default: clear}}}},
              units: [{{id: a, side: union, kind: infantry, at: \"0101\"}}]}}"
        );
        desk.write("wet.yaml", text);
        assert_eq!(drawn(&desk, "wet.yaml").contains(rain), is_wet);
    }
}

#[test]
fn show_and_render_give_boxes_tracks_markers_owners_and_the_date() {
    let desk = Desk::with_script(
        r#"rules:declare("boxes", { { name = "port" } })
        rules:declare("tracks", { { name = "mood", steps = { "Calm", "Angry" }, default = 1 } })
        rules:declare("markers", { { name = "mine", look = { mark = "XQ" } } })
        rules:on("game_start", function(g)
          g:put_in_box("oak", "port")
          g:send("fir", { turn = 4, box = "port", via = "by barge" })
          g:set_marker("0101", "mine", 3)
          g:set_owner("port", "union")
        end)"#,
    );
    desk.change("turns:", "calendar: {start: 1862-04-05, turn: 1 day}\nturns:");
    let shown = desk.run(0, "show stony --json").json();
    let chits = json!({
        "tracks": { "mood": 1 }, "markers": { "mine": { "0101": 3 } }, "owners": { "port": "union" },
    });
    has(&shown, chits);
    has(&shown["date"], json!({ "year": 1862, "month": 4, "day": 5, "weekday": "Saturday" }));
    has(unit(&shown, "oak"), json!({ "at": null, "box": "port", "status": "in_box" }));
    let arrives = json!({ "turn": 4, "at": [], "box": "port", "via": "by barge" });
    has(unit(&shown, "fir"), json!({ "status": "in_transit", "arrives": arrives }));
    let words =
        ["5 April 1862", "in Port", "to Port by barge, turn 4", "Angry", "0101 (3)", "Owners"];
    desk.run(0, "show stony").prints(&words);
    desk.run(0, "render stony -o map.svg");
    assert!(desk.read("map.svg").contains(">XQ3<"));
}
