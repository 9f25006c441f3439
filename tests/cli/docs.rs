//! The manual's examples, run as its reader would run them.
//!
//! Some pages are walked from top to bottom, in an empty folder:
//!
//! - A `lua` or `yaml` block starts with a comment that is a path, and is that file. With
//!   `, continued` after the path, it is added to the file's end.
//! - An `sh` block holds `sandtable` commands, which must succeed.
//! - Each line of a `text` block straight after an `sh` block is part of what that printed.

use std::path::{Path, PathBuf};

use crate::{Desk, holds};

/// The pages that are walked if they have any Lua or YAML.
const WALKED: [&str; 8] = [
    "docs/export.md",
    "docs/hidden.md",
    "docs/import.md",
    "docs/modding.md",
    "docs/rule-sets.md",
    "docs/sharing.md",
    "docs/tactical.md",
    "docs/testing.md",
];

/// The other pages with Lua or YAML, each with the test file that runs it. Where that picks the
/// blocks one by one, this has their number, so that a new one is not passed over.
const RUN: [(&str, &str, Option<usize>); 16] = [
    ("README.md", "core/modding.rs", Some(1)),
    ("docs/antietam-study.md", "cli/docs.rs", Some(2)),
    ("docs/blue-and-gray.md", "rules/mods.rs", None),
    ("docs/campaigns.md", "core/campaign.rs", Some(1)),
    ("docs/charts.md", "rules/charts.rs", Some(1)),
    ("docs/computer.md", "rules/mods.rs", None),
    ("docs/cookbook.md", "cli/docs.rs", None),
    ("docs/gcacw-modding.md", "core/names.rs", None),
    ("docs/gcacw.md", "cli/docs.rs", Some(2)),
    ("docs/lua-api.md", "rules/mods.rs", None),
    ("docs/mods.md", "cli/docs.rs", Some(1)),
    ("docs/on-to-richmond-modding.md", "cli/docs.rs", Some(4)),
    ("docs/scenario-format.md", "scenario/problems.rs", Some(7)),
    ("docs/sheets.md", "cli/docs.rs", Some(1)),
    ("docs/tutorial.md", "editor/tutorial.rs", Some(1)),
    ("docs/variants.md", "cli/docs.rs", Some(5)),
];

/// A fenced block, with the heading that it stands under.
struct Block {
    language: String,
    heading: String,
    text: String,
}

impl Block {
    fn is_example(&self) -> bool {
        self.language == "lua" || self.language == "yaml"
    }
}

fn in_repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn source(name: &str) -> String {
    std::fs::read_to_string(in_repository(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The names of the files in one of the repository's folders.
fn names_in(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(in_repository(folder)).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn blocks(page: &str) -> Vec<Block> {
    let mut found = Vec::new();
    let mut heading = String::new();
    let mut open: Option<Block> = None;
    for line in source(page).lines() {
        match (open.take(), line.trim().strip_prefix("```")) {
            (Some(block), Some(_)) => found.push(block),
            (Some(mut block), None) => {
                block.text.push_str(line);
                block.text.push('\n');
                open = Some(block);
            }
            (None, Some(language)) => {
                let (language, heading) = (language.to_owned(), heading.clone());
                open = Some(Block { language, heading, text: String::new() });
            }
            (None, None) if line.starts_with('#') => {
                heading = line.trim_start_matches('#').trim().to_owned();
            }
            (None, None) => {}
        }
    }
    assert!(open.is_none(), "{page} has a block with no end");
    found
}

/// The text of each `lua` and `yaml` block, of which the page must have `N`.
fn examples<const N: usize>(page: &str) -> [String; N] {
    let texts: Vec<String> =
        blocks(page).into_iter().filter(Block::is_example).map(|block| block.text).collect();
    assert_eq!(texts.len(), N, "the examples of {page} have changed, so its test must too");
    texts.try_into().unwrap()
}

fn empty_desk() -> Desk {
    Desk(tempfile::tempdir().unwrap())
}

/// Writes a file, and any folders that it needs.
fn put(desk: &Desk, name: &str, text: &str) {
    std::fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
    desk.write(name, text);
}

fn append(desk: &Desk, name: &str, text: &str) {
    desk.write(name, desk.read(name) + text);
}

/// Gives some top-level keys of a YAML file the values that they have in `keys`.
fn set_keys(desk: &Desk, name: &str, keys: &str) {
    let mut kept = String::new();
    let mut is_replaced = false;
    for line in desk.read(name).lines() {
        if !line.starts_with(' ') {
            let key = line.split(':').next().unwrap();
            is_replaced = keys.lines().any(|new| new.split(':').next() == Some(key));
        }
        if !is_replaced {
            kept.push_str(line);
            kept.push('\n');
        }
    }
    desk.write(name, kept + keys);
}

#[track_caller]
fn assert_no_problem(desk: &Desk, scenario: &str) {
    let checked = desk.run(0, &format!("check {scenario} --json")).json();
    assert_eq!(checked["problems"], serde_json::json!([]), "{scenario}");
}

/// Runs some Lua as a rule test of a scenario, in which `t` is its game at the set-up.
#[track_caller]
fn assert_lua(desk: &Desk, scenario: &str, lua: &str) {
    let start = format!("local t = setup({{ scenario = '{scenario}' }})");
    desk.write("example.lua", format!("test('the example', function()\n{start}\n{lua}\nend)\n"));
    desk.run(0, "test example.lua");
}

fn walk(page: &str) {
    let desk = empty_desk();
    // What the last block printed, if it was one of commands.
    let mut printed: Option<String> = None;
    let mut unrun: Option<String> = None;
    for block in blocks(page) {
        let before = printed.take();
        let place = format!("{page}, under \"{}\"", block.heading);
        if block.is_example() {
            let mark = if block.language == "lua" { "-- " } else { "# " };
            let comment = block.text.lines().next().and_then(|line| line.strip_prefix(mark));
            let comment = comment.unwrap_or_default();
            let name = comment.trim_end_matches(", continued");
            assert!(
                name.ends_with(&format!(".{}", block.language)) && !name.contains(' '),
                "{place}: start the block with a comment that is its file's path"
            );
            if name == comment {
                put(&desk, name, &block.text);
            } else {
                append(&desk, name, &block.text);
            }
            unrun = Some(place);
        } else if block.language == "sh" {
            let mut all = String::new();
            for line in block.text.lines() {
                println!("{place}: {line}");
                let command = line.split(" #").next().unwrap();
                let Some(arguments) = command.strip_prefix("sandtable ") else {
                    panic!("{place}: \"{line}\" is no sandtable command");
                };
                let ran = desk.run(0, arguments);
                all.push_str(&ran.out);
                all.push_str(&ran.err);
            }
            printed = Some(all);
            unrun = None;
        } else if let ("text", Some(before)) = (block.language.as_str(), before) {
            holds(&before, &block.text.lines().collect::<Vec<_>>());
        }
    }
    assert_eq!(unrun, None, "no command comes after this example, so nothing runs it");
}

#[test]
fn the_pages_that_name_their_files_can_be_followed_from_top_to_bottom() {
    for page in WALKED {
        if in_repository(page).exists() && blocks(page).iter().any(Block::is_example) {
            walk(page);
        }
    }
}

#[test]
fn every_page_with_lua_or_yaml_is_run_by_some_test() {
    let names = names_in("docs").into_iter().filter(|name| name.ends_with(".md"));
    for page in names.map(|name| format!("docs/{name}")).chain(["README.md".to_owned()]) {
        let count = blocks(&page).into_iter().filter(Block::is_example).count();
        if count == 0 || WALKED.contains(&page.as_str()) {
            continue;
        }
        let Some((_, file, known)) = RUN.into_iter().find(|run| run.0 == page) else {
            panic!("no test runs the examples of {page}. Add it to WALKED, or test it and to RUN.");
        };
        assert!(source(&format!("tests/{file}")).contains(&page), "{file} does not read {page}");
        assert_eq!(count, known.unwrap_or(count), "have tests/{file} run each example of {page}");
    }
}

#[test]
fn the_reference_is_what_the_program_prints() {
    assert!(
        empty_desk().run(0, "reference").out == source("docs/lua-reference.md"),
        "docs/lua-reference.md is out of date. Regenerate it with: \
         cargo run -- reference > docs/lua-reference.md"
    );
}

#[test]
fn each_recipe_does_what_the_cookbook_says() {
    let mut files = Vec::new();
    for recipe in blocks("docs/cookbook.md").into_iter().filter(Block::is_example) {
        let heading = recipe.heading.to_lowercase();
        let words = heading.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        let file = format!("{}.lua", words.collect::<Vec<_>>().join("-"));
        let path = format!("tests/cli/cookbook/{file}");
        assert!(in_repository(&path).exists(), "the recipe \"{heading}\" needs a test in {path}");
        println!("{path}");

        let desk = empty_desk();
        desk.run(0, "new creek --from mill-creek");
        append(&desk, "creek/scenario.yaml", "script: scenario.lua\n");
        desk.write("creek/scenario.lua", &recipe.text);
        assert_no_problem(&desk, "creek");
        desk.run(0, "playtest creek --games 4").prints(&["Errors: 0"]);
        put(&desk, &format!("creek/tests/{file}"), &source(&path));
        desk.run(0, "test creek").prints(&[file.as_str()]);
        // A test that passes without the recipe shows nothing.
        desk.write("creek/scenario.lua", "");
        desk.run(1, "test creek");
        files.push(file);
    }
    files.sort();
    assert_eq!(files, names_in("tests/cli/cookbook"), "each test must have one recipe");
}

/// Checks a variant that is to lift the Union's move limit at Antietam.
fn assert_no_limit(variant: &str, script: &str) {
    let desk = empty_desk();
    desk.write("no-limit.yaml", variant);
    desk.write("no-limit.lua", script);
    assert_no_problem(&desk, "no-limit.yaml");
    assert_lua(&desk, "antietam", "expect(t:ask('rules.union_moves_left(g)'), 15)");
    assert_lua(&desk, "no-limit.yaml", "expect(t:ask('rules.union_moves_left(g)'), nil)");
    desk.run(0, "playtest no-limit.yaml --games 1").prints(&["Errors: 0"]);
}

#[test]
fn the_study_of_antietam_lifts_the_move_limit() {
    let [variant, script] = examples::<2>("docs/antietam-study.md");
    assert_no_limit(&variant, &script);
}

#[test]
fn the_variants_change_what_they_name() {
    let [late, values, lists, no_limit, script] = examples::<5>("docs/variants.md");
    assert_no_limit(&no_limit, &script);

    let desk = empty_desk();
    desk.write("fog.lua", "rules:on('game_start', function(g) g.vars.fog = true end)");
    let late_holds = "expect(t:ask([[g:unit('c-gregg').arrives.turn]]), 8)";
    let values_hold = "expect({ t:ask('g.turns, g.params.attack_effectiveness') }, { 8, true })
        expect(t:ask([[g:hex('0606').terrain]]), 'forest')";
    let lists_hold = "expect(t:ask('g.vars.fog'), true)
        expect(t:unit('u-gibbon').strength, 4)
        expect({ t:at('c-gregg'), t:at('u-reserve') }, { '1010', 'waiting' })
        expect(t:score('confederate'), 32)";
    for (variant, lua) in [(late, late_holds), (values, values_hold), (lists, lists_hold)] {
        desk.write("variant.yaml", variant);
        assert_no_problem(&desk, "variant.yaml");
        assert_lua(&desk, "variant.yaml", lua);
    }
}

#[test]
fn the_shipped_mods_are_taken_up_by_one_line() {
    let [line] = examples::<1>("docs/mods.md");
    let desk = empty_desk();
    desk.run(0, "new creek --from mill-creek");
    append(&desk, "creek/scenario.yaml", &line);
    assert_no_problem(&desk, "creek");
    desk.run(0, "playtest creek --games 2").prints(&["Errors: 0"]);
}

#[test]
fn the_diary_fills_itself_in() {
    let [script] = examples::<1>("docs/sheets.md");
    let desk = Desk::with_script(&script);
    assert_no_problem(&desk, "stony");
    let lua = "t:play_out('quick', { turn = 2 })
        expect(t:ask([[g:cell('diary', 'Weather', 1)]]), 'Fog')
        expect(t:ask([[g:cell('diary', 'union', 1)]]), (t:score('union')))";
    assert_lua(&desk, "stony", lua);
}

/// The page's other blocks make up one scenario, in `tests/scenario/problems.rs`.
#[test]
fn the_formats_scan_and_sheets_are_keys_of_a_map() {
    let [_, _, scan, grid, ..] = examples::<7>("docs/scenario-format.md");
    let mut scenario =
        String::from("format: 1\ntitle: T\nrules: blue-and-gray\nsides: [a, b]\nturns: 1\n");
    scenario.push_str("units:\n  - {id: a, side: a, kind: infantry, at: N0134}\n");
    scenario.push_str("  - {id: b, side: b, kind: infantry, at: S0901}\n");
    scenario.push_str("map:\n  terrain: {default: clear}\n");
    for line in scan.lines().chain(grid.lines()) {
        scenario.push_str(&format!("  {line}\n"));
    }
    let desk = empty_desk();
    put(&desk, "sheets/scenario.yaml", &scenario);
    put(&desk, "sheets/old-map.jpg", "");
    assert_no_problem(&desk, "sheets");
    assert_lua(&desk, "sheets", "expect(t:cost('a', 'S0101'), 1)");
}

#[test]
fn gaines_mill_grows_into_the_seven_days() {
    let [keys, holmes] = examples::<2>("docs/gcacw.md");
    let desk = empty_desk();
    desk.run(0, "new seven-days --from gaines-mill");
    set_keys(&desk, "seven-days/scenario.yaml", &keys);
    append(&desk, "seven-days/units.yaml", &holmes);
    assert_no_problem(&desk, "seven-days");
    let lua = "expect({ t:ask('g.turns'), t:at('holmes') }, { 7, 'waiting' })
        expect(t:play_out('quick', { turn = 5 }):at('holmes') ~= 'waiting', true)
        expect(t:play_out():result() ~= nil, true)";
    assert_lua(&desk, "seven-days", lua);
}

#[test]
fn the_peninsula_is_cut_to_a_week_and_modded() {
    let [press, keys, patches, cheers] = examples::<4>("docs/on-to-richmond-modding.md");
    let desk = empty_desk();
    desk.run(0, "new week --from peninsula");
    append(&desk, "week/scenario.yaml", "script: scenario.lua\n");
    desk.write("week/scenario.lua", [press, patches, cheers].concat());
    assert_no_problem(&desk, "week");
    let lua = "expect(t:ask('rules.charts.shipping.union'), 63)
        expect(t:ask([[
          local before = g:track('command_points')
          rules:emit('county_taken', g, 'York County', 'union')
          rules:emit('county_taken', g, 'York County', 'union')
          return g:track('command_points') - before
        ]]), 2)";
    assert_lua(&desk, "week", lua);

    set_keys(&desk, "week/scenario.yaml", &keys);
    let lua = "expect(t:ask('g.turns'), 7)
        expect(select(2, t:play_out():score('union'))['All quiet on the Peninsula'], -2)";
    assert_lua(&desk, "week", lua);
}
