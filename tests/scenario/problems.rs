//! Bad input, and good input as people really type it.

use std::path::Path;

use sandtable::internals::catalog::{Catalog, Kind};
use sandtable::internals::problem::Problem;
use sandtable::internals::problem::Severity::{self, Error, Warning};
use sandtable::internals::scenario::Document;
use serde_json::json;

use crate::{SAMPLE, hex, read};

fn catalog() -> Catalog {
    fn kinds<Look: Default>(names: &[&str]) -> Vec<Kind<Look>> {
        let kind = |name: &&str| Kind { name: name.to_string(), ..Kind::default() };
        names.iter().map(kind).collect()
    }
    let property = |json| vec![serde_json::from_value(json).unwrap()];
    let mut catalog = Catalog::default();
    catalog.terrain = kinds(&["clear", "forest", "town"]);
    catalog.hexsides = kinds(&["creek"]);
    catalog.routes = kinds(&["road"]);
    catalog.kinds = kinds(&["infantry"]);
    catalog.fields = property(
        json!({"name": "strength", "title": "", "type": "integer", "default": 1, "min": 1}),
    );
    catalog.params =
        property(json!({"name": "fog", "title": "", "type": "boolean", "default": false}));
    catalog
}

/// Some text of the sample, what replaces it, and the one problem's line, cause and mend.
type Case = (&'static str, &'static str, u32, &'static str, &'static str);

fn check(cases: &[Case], severity: Severity, problems: fn(&str) -> Vec<Problem>) {
    for (old, new, line, cause, mend) in cases {
        assert!(SAMPLE.contains(old), "{old}");
        let found = problems(&SAMPLE.replacen(old, new, 1));
        let [problem] = &found[..] else { panic!("{new}: {found:#?}") };
        assert_eq!((problem.severity, problem.line), (severity, Some(*line)), "{problem}");
        assert!(problem.message.contains(cause), "{problem}");
        assert!(problem.help.as_deref().unwrap_or_default().contains(mend), "{problem}");
    }
}

fn problems_once_open(text: &str) -> Vec<Problem> {
    read(text).unwrap().problems(Some(&catalog()))
}

#[test]
fn a_bad_label_is_an_error_with_its_line() {
    const AT: &str = "  places:";
    #[rustfmt::skip]
    let cases = [
        (AT, "  labels: [{at: 0101}]\n  places:", 16, "has no text", "Add it"),
        (AT, "  labels: [{text: A}]\n  places:", 16, "has no at", "0101"),
        (AT, "  labels: [{text: A, at: 0101, offset: 2}]\n  places:", 16, "two numbers", "radii"),
        (AT, "  labels: [{text: A, at: 0101, size: 9}]\n  places:", 16, "from 0.25 to 8", ""),
        (AT, "  labels: [{text: A, at: 0101, style: bold}]\n  places:", 16, "water or title", ""),
    ];
    check(&cases, Error, problems_once_open);
}

#[test]
fn what_lies_on_an_off_map_hex_is_an_error_with_its_line() {
    const AT: &str = "  places:";
    #[rustfmt::skip]
    let cases = [
        (AT, "  off_map: [0201-0203]\n  places:", 21, "unit \"iron\" is on hex 0202", "off_map"),
        (AT, "  off_map: 0806\n  places:", 23, "entry of unit \"gregg\" is on hex 0806", "off_map"),
        (AT, "  off_map: 1010\n  places:", 25, "objective is on hex 1010", "off_map"),
        ("units:", "  off_map: 0102\nexits: {side: union, at: 0101-0103}\nunits:", 19, "exit is on hex 0102", ""),
        ("units:", "  off_map: 0102\nevents: {then: {bring_in: gregg, at: 0102}}\nunits:", 19, "brought in", ""),
    ];
    check(&cases, Error, problems_once_open);
}

#[test]
fn a_file_with_no_usable_scenario_is_refused() {
    #[rustfmt::skip]
    let cases = [
        ("confederate]", "confederate", 4, "not valid YAML", "bracket"),
        ("    town:", "\ttown:", 11, "not valid YAML", "tabs"),
        ("Sample", "Day: one", 2, "not valid YAML", "quotes"),
        ("turns: 6", "turns:6", 5, "not valid YAML", "colon and a space"),
        ("Sample", "*star", 2, "no anchor", "quotes"),
        ("Sample", "a\0b", 2, "control character", "UTF-8"),
        ("objectives:", "---\nobjectives:", 24, "second YAML document", "dashes"),
        ("format: 1", "format: 2", 1, "format 2", "newer"),
        ("  grid:", "  x-grid:", 7, "no grid", "columns"),
        ("columns: 12", "columns: 1000", 7, "from 1 to 999", ""),
        ("rows: 10", "rows: 0", 7, "from 1 to 999", ""),
        ("top: flat", "top: Flat", 7, "flat or pointy", ""),
        ("rows: 10", "rows: 10, sheets: [{prefix: N, columns: 13, rows: 1}]", 7, "off the grid", "smaller"),
        ("map:", "map: gone.yaml\nx-map:", 6, "gone.yaml", "folder"),
        (SAMPLE, "# nothing", 1, "empty", "title"),
        (SAMPLE, "- a list", 1, "not a scenario", "title"),
    ];
    check(&cases, Error, |text| read(text).err().unwrap());
}

#[test]
fn a_bad_item_is_an_error_in_a_scenario_that_opens() {
    #[rustfmt::skip]
    let cases = [
        ("\"0809\"", "1309", 21, "off the map", "1209"),
        ("\"0809\"", "809", 21, "not a hex label", "0101"),
        ("0304-0308", "0304-0408", 10, "one column", "each column"),
        ("0402/0502", "0402/0602", 13, "do not touch", "0502"),
        ("\"0303\", ", "", 15, "route is broken", "0303"),
        ("forest:", "Forest:", 10, "unknown terrain", "\"forest\""),
        ("clear", "claer", 9, "unknown terrain", "\"clear\""),
        ("creek:", "crick:", 13, "unknown hexside", "\"creek\""),
        ("road:", "roads:", 15, "unknown route", "\"road\""),
        ("side: union", "side: Union", 20, "unknown side", "\"union\""),
        ("kind: infantry", "kind: infantery", 20, "unknown unit kind", "\"infantry\""),
        ("id: lawton", "id: iron", 21, "duplicate unit id", "line 20"),
        ("id: lawton, ", "", 21, "no id", "id:"),
        ("strength: 5", "strength: five", 20, "whole number", ""),
        ("strength: 5", "strength: 0", 20, "at least 1", ""),
        ("arrives:", "deploys: Mill Town, arrives:", 22, "both arrives and deploys", "Remove arrives"),
        ("at: \"0202\"", "deploys: Mil Town", 20, "Mil Town", "Mill Town"),
        ("arrives:", "at: 0101, arrives:", 22, "both at and arrives", "Keep"),
        ("turn: 3", "turn: 0", 22, "turn 0", "from 1"),
        ("turns: 6", "turns: 1000", 5, "from 1 to 999", ""),
        ("turns: 6", "turns: 6\nturns: 7", 6, "duplicate key", "line 5"),
        ("turns: 6", "turns: 6\nparams: {fog: yes}", 6, "true or false", ""),
        ("[union, confederate]", "union, confederate", 4, "not 1", "brackets, like sides: [union, confederate]"),
        ("turns: 6", "turns: 6\nparams:\n  fog:true", 7, "keys and values", "space after the colon"),
        ("turns: 6", "turns: 6\nevents: [{then: [{message:Help}]}]", 6, "unknown effect", "space after the colon"),
        ("confederate]", "confederate, union]", 4, "twice", "Remove"),
        ("place: Mill Town", "place: Milltown", 24, "unknown place", "\"Mill Town\""),
        ("points: 5", "points: .nan", 24, "a number", ""),
        ("turns: 6", "turns: 6\nevents: [{then: [{mesage: a}]}]", 6, "unknown effect", "\"message\""),
        ("turns: 6", "turns: 6\nevents: [{then: [{release: [irn]}]}]", 6, "unknown unit", "\"iron\""),
        ("turns: 6", "turns: 6\nevents: [{when: {roll: 1d6}, then: {message: a}}]", 6, "at_most", "Add"),
    ];
    check(&cases, Error, problems_once_open);
}

#[test]
fn an_oddity_is_a_warning() {
    #[rustfmt::skip]
    let cases = [
        ("turns: 6", "turns: 6\nlicense: MIT", 6, "unknown key", "\"licence\""),
        ("strength: 5", "strength:5", 20, "unknown unit key", "space after the colon, like strength: 5"),
        ("Iron Brigade", "Iron Brigade, at 10:30", 20, "unknown unit key", "quotes"),
        ("turns: 6", "turns: 6\nevents: [{then: [{message: Help comes, at last.}]}]", 6, "\"at last.\"", "quotes"),
        ("turns: 6", "turns: 6\nlicense:", 6, "unknown key", "\"licence\""),
        ("strength: 5", "strenght: 5", 20, "unknown unit key", "\"strength\""),
        ("turns: 6", "turns: 6\nparams: {fogg: true}", 6, "unknown param", "\"fog\""),
        ("town: [\"1010\"]", "town: [\"0305\"]", 11, "two terrains", "last"),
        ("0402/0502", "0501/0401", 13, "twice", "once"),
        (", at: \"0202\"", "", 20, "never arrives", "on the turn track (arrives)"),
        (", arrives: {turn: 3, at: [\"0806\"]}}", "}\nevents: [{then: {bring_in: gregg}}]", 23, "no hex to enter", "entry hexes for this effect (at)"),
        ("turn: 3", "turn: 7", 22, "never comes", "earlier"),
        ("turns: 6", "turns: 6\nscript: ../a.lua", 6, "outside", "Move"),
    ];
    check(&cases, Warning, problems_once_open);
}

#[test]
fn a_gap_in_a_creek_is_a_warning() {
    let oddities = |map: &str| -> Vec<String> {
        let head = "format: 1\ntitle: T\nrules: blue-and-gray\nsides: [a, b]\nturns: 1\nmap:";
        let ground = "  grid: {columns: 8, rows: 6}\n  terrain: {default: clear}";
        let problems = sandtable::internals::game::check(
            &read(&format!("{head}\n{ground}\n  {map}")).unwrap(),
        )
        .problems;
        problems
            .iter()
            .inspect(|problem| assert_eq!((problem.severity, problem.line), (Warning, Some(9))))
            .map(|problem| problem.message.clone())
            .collect()
    };
    let creek = "creek: [0401/0501, 0401/0502, 0402/0503, 0403/0503]";
    assert_eq!(oddities(&format!("hexsides: {{{creek}}}")), ["the creek has a gap at 0402/0502"]);
    assert_eq!(oddities(&format!("hexsides: {{{creek}, bridge: [0502/0402]}}")), [""; 0]);
    let short = "hexsides: {creek: [0401/0502, 0402/0502]}";
    assert_eq!(oddities(short), ["the creek has a gap at 0401/0501"], "units could slip round it");
}

#[test]
fn an_events_dice_are_checked_before_play() {
    let event = "turns: 6\nevents: [{when: {turn: 5, roll: six, at_most: 1}, then: {message: a}}]";
    check(&[("turns: 6", event, 6, "not a roll of dice", "")], Error, |text| {
        let problems = sandtable::internals::game::check(&read(text).unwrap()).problems;
        problems.into_iter().filter(Problem::is_error).collect()
    });
}

#[test]
fn all_problems_come_at_once_in_the_order_of_their_lines() {
    let text =
        SAMPLE.replace("0809", "9999").replace("forest", "woods").replace("turns: 6", "turns: x");
    let lines: Vec<_> = problems_once_open(&text).iter().map(|p| p.line.unwrap()).collect();
    assert_eq!(lines, [5, 10, 21]);
}

#[test]
fn a_unit_that_an_event_brings_in_needs_no_hex() {
    let text =
        SAMPLE.replace(", at: \"0202\"", "") + "events: [{then: [{bring_in: iron, at: 0101}]}]";
    assert_eq!(problems_once_open(&text), []);
}

#[test]
fn a_file_as_people_save_it_reads_like_the_clean_one() {
    let clean = read(SAMPLE).unwrap();
    assert_eq!(clean.scenario().map.terrain_at(hex(&clean, "0306")), "forest");
    assert_eq!(clean.scenario().units[1].fields.keys().collect::<Vec<_>>(), ["strength"]);
    for text in [
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")),
        format!("---\n{SAMPLE}...\n"),
        format!("{}\nx-last: |\n  no line break", SAMPLE.trim_end()),
        SAMPLE.replace('"', ""),
        SAMPLE.replace('"', "'"),
        SAMPLE.replace("[\"1010\"]", "1010").replace("[\"0806\"]", "0806"),
        SAMPLE.replace("[\"1010\"]", "[\n      1010,\n    ]"),
        SAMPLE.replace("0304-0308", "0308 - 0304"),
        SAMPLE.replace("[[", "[").replace("]]", "]"),
        SAMPLE
            .replace("map:", "x-foot: &foot {kind: infantry}\nmap:")
            .replace("kind: infantry,", "<<: *foot,"),
    ] {
        let document = read(&text).unwrap();
        assert_eq!(document.scenario(), clean.scenario(), "{text}");
        assert_eq!(document.problems(Some(&catalog())), [], "{text}");
        assert_eq!(crate::text_of(&document), text);
    }
}

#[test]
fn a_grid_may_be_numbered_otherwise_and_in_sheets() {
    let grid = "columns: 12, rows: 14, numbering: {order: row-column, first_row: 0},
        sheets: [{prefix: S, row: 13, columns: 12, rows: 2}]";
    let document = read(&SAMPLE.replace("columns: 12, rows: 10", grid)).unwrap();
    let offset = |label| document.scenario().map.grid.offset(hex(&document, label));
    assert_eq!([offset("0003"), offset("S0105")], [(2, 0), (4, 13)]);
}

#[test]
fn input_past_a_limit_is_refused() {
    let wide = format!("x-a: &a [{}]\nx-b: [{}]", "0,".repeat(2000), "*a,".repeat(2000));
    let tower: String = (1..30).map(|n| format!("x-{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    let units = SAMPLE.replace("  # The attackers.\n", &"  - {}\n".repeat(30_000));
    for text in [
        format!("{SAMPLE}{wide}"),
        format!("{SAMPLE}x-0: &a0 a\n{tower}"),
        format!("{SAMPLE}x-deep: {}", "[".repeat(100_000)),
        units,
    ] {
        let problems = read(&text).err().unwrap();
        assert!(problems[0].message.contains("limit"), "{}", problems[0]);
    }
    let problems = problems_once_open(&SAMPLE.replace("\"0302\",", &"9999,".repeat(1000)));
    assert_eq!(problems.len(), 201);
    assert_eq!(problems[200].message, "800 more problems are not listed");
}

#[test]
fn a_tag_that_runs_into_a_comma_is_refused() {
    let problems = read(&SAMPLE.replace("Iron Brigade", "!")).err().unwrap();
    assert_eq!((problems[0].line, &*problems[0].message), (Some(20), "this is not valid YAML"));
}

#[test]
fn the_manuals_example_has_no_problem() {
    let manual = include_str!("../../docs/scenario-format.md");
    let blocks = manual.split("```yaml").skip(1).filter_map(|rest| rest.split("```").next());
    let is_in_map = |block: &str| ["grid", "scan"].iter().any(|key| block.trim().starts_with(key));
    let whole: String = blocks.filter(|block| !is_in_map(block)).collect();
    let document = read(&whole).unwrap();
    assert_eq!(document.problems(None), []);
    assert_eq!(document.scenario().events.len(), 2);
}

#[test]
fn an_unknown_scenario_suggests_a_shipped_one() {
    let problems = Document::open(Path::new("antietem")).err().unwrap();
    assert_eq!(problems[0].help.as_deref(), Some("Did you mean \"antietam\"?"));
}

#[test]
fn a_rendered_problem_shows_its_place_line_cause_and_mend() {
    let document = read(&SAMPLE.replace("forest:", "forrest:")).unwrap();
    let text = document.problems(Some(&catalog()))[0].render(&document.folder().unwrap());
    for part in [
        "error: unknown terrain",
        "scenario.yaml:10",
        "# the woods",
        " ^^^^^^^\n",
        "mean \"forest\"?",
    ] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_needed_key_that_runs_into_its_value_is_not_just_missing() {
    let problems = problems_once_open(&SAMPLE.replace("side: union", "side:union"));
    let error = problems.iter().find(|problem| problem.is_error()).unwrap();
    assert_eq!(error.help.as_deref(), Some("Add a space after the colon, like side: union."));
}

#[test]
fn a_short_label_on_a_large_map_is_told_why() {
    let problems = problems_once_open(&SAMPLE.replace("rows: 10", "rows: 100"));
    let problem = problems.iter().find(|problem| problem.message.contains("0809")).unwrap();
    let help = problem.help.as_deref().unwrap();
    assert!(help.contains("rows run past 99") && help.contains("008009"), "{help}");
}

#[test]
fn a_mend_speaks_of_the_form_and_names_the_key() {
    #[rustfmt::skip]
    let cases = [
        ("turns: 6", "turns: 6\nevents: [{then: [{remove_hexside: creek}]}]", 6, "where to remove the creek", "on the map, or list them beside remove_hexside, like at:"),
        ("turns: 6", "turns: 6\nevents: [{then: [{terrain: town}]}]", 6, "has no hexes", "on the map, or list them like at:"),
        ("units:", "  off_map: 0202\nunits:", 21, "marked off-map", "Off-map brush, or take it out of the off_map list"),
    ];
    check(&cases, Error, problems_once_open);
}

#[test]
fn a_list_param_says_how_several_are_written() {
    let list = json!({"name": "nights", "title": "", "type": "integers", "default": []});
    let list: sandtable::internals::catalog::Property = serde_json::from_value(list).unwrap();
    for typed in [json!("5-6"), json!(["5-6"])] {
        let cause = list.accept(&typed).unwrap_err();
        assert!(cause.starts_with("nights must be whole numbers, not \"5-6\""), "{cause}");
        assert!(cause.contains("commas"), "{cause}");
    }
}
