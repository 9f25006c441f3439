//! Input past each limit is refused by name, within 2 GiB. With `--nocapture`, each case's time is shown.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::{STONY_RUN, desk, said, sandtable_after};

#[track_caller]
fn assert_refused(folder: &Path, command: &str, words: &[&str]) {
    let began = std::time::Instant::now();
    let output = sandtable_after("ulimit -v 2097152", folder, command);
    let told = said(&output);
    assert_eq!(output.status.code(), Some(1), "{words:?}: {told:.2000}");
    assert!(words.iter().all(|part| told.contains(part)), "no {words:?} in {told:.2000}");
    println!("{:5.1} s  {}", began.elapsed().as_secs_f64(), words[0]);
}

fn assert_file_refused(name: &str, contents: impl AsRef<[u8]>, command: &str, words: &str) {
    let desk = desk();
    fs::write(desk.path().join(name), contents).unwrap();
    assert_refused(desk.path(), command, &[words]);
}

fn zipped(files: impl IntoIterator<Item = (impl ToString, impl AsRef<[u8]>)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in files {
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        zip.start_file(name.to_string(), options).unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((1..=count).map(item)).join(",")
}

#[test]
fn a_scenario() {
    let with = |old: &str, new: &str| STONY_RUN.replacen(old, new, 1);
    let tower: String = (1..30).map(|n| format!("x-{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    let areas = numbered(4100, |n| format!("a{n}: [001001-001999]"));
    let vast = "format: 1\ntitle: Vast\nrules: blue-and-gray\nsides: [a, b]\nturns: 1\nmap:\n  \
        grid: {top: flat, shifted: even, columns: 999, rows: 999}\n  terrain: {default: clear}";
    for (text, words) in [
        (with("columns: 8", "columns: 1000"), "from 1 to 999"),
        (with("turns: 5", "turns: 1000"), "from 1 to 999"),
        (with("union, confederate", &numbered(13, |n| format!("s{n}"))), "2 to 12 sides"),
        (with("units:\n", &format!("units:\n{}", "  - {}\n".repeat(30_000))), "30000 units"),
        (format!("{vast}\n  areas: {{{areas}}}"), "4000000 hexes"),
        (
            with(
                "  places:",
                &format!("  labels: [{{at: 0101, text: {}}}]\n  places:", "x".repeat(1001)),
            ),
            "1000 letters",
        ),
        (format!("{STONY_RUN}x-many: [{}]", "0,".repeat(2_000_000)), "2000000 values"),
        (format!("{STONY_RUN}x-deep: {}", "[".repeat(100_000)), "64 deep"),
        (format!("{STONY_RUN}x-0: &a0 a\n{tower}"), "aliases copy more than"),
    ] {
        assert_file_refused("stony/scenario.yaml", text, "check stony", words);
    }
    let desk = desk();
    for n in 1..=17 {
        let base = if n == 1 { "stony".into() } else { format!("{}.yaml", n - 1) };
        fs::write(desk.path().join(format!("{n}.yaml")), format!("format: 1\nbase: {base}"))
            .unwrap();
    }
    assert_refused(desk.path(), "check 17.yaml", &["stand on one another past the limit"]);
}

#[test]
fn a_file_of_any_kind() {
    for (name, mib, command) in [
        ("stony/scenario.yaml", 64, "check stony"),
        ("stony/scenario.lua", 64, "check stony"),
        ("forces.csv", 64, "import forces.csv --into stony"),
        ("map.tmx", 64, "import map.tmx --into stony"),
        ("game.json", 256, "replay game.json"),
    ] {
        let desk = desk();
        File::create(desk.path().join(name)).unwrap().set_len((mib << 20) + 1).unwrap();
        assert_refused(
            desk.path(),
            command,
            &[&format!("limit of {mib} MiB"), name.trim_start_matches("stony/")],
        );
    }
}

#[test]
fn a_pack() {
    let manifest = || [("sandtable-pack.json".to_owned(), &br#"{"format": 1}"#[..])].into_iter();
    let spaces = vec![b' '; 60 << 20];
    let large = manifest().chain((0..5).map(|n| (format!("{n}.lua"), &spaces[..])));
    assert_file_refused("pack", zipped(large), "check pack", "over the limit of 256 MiB");
    let many = manifest().chain((0..10_000).map(|n| (format!("{n}.lua"), &b""[..])));
    assert_file_refused("pack", zipped(many), "check pack", "10000 files");
}

#[test]
fn a_roster() {
    let book = |row, column| {
        let mut book = rust_xlsxwriter::Workbook::new();
        book.add_worksheet().write(0, 0, "id").unwrap().write(row, column, "stray").unwrap();
        book.save_to_buffer().unwrap()
    };
    let open_document = |rows: &str| {
        let content = format!(
            r#"<content xmlns:table="t"><table:table table:name="A">{rows}</table:table></content>"#
        );
        zipped([
            ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
            ("content.xml", &content),
        ])
    };
    let repeated = r#"<table:table-row table:number-rows-repeated="90000">
        <table:table-cell table:number-columns-repeated="1000"><p>x</p></table:table-cell></table:table-row>"#;
    let mut merged = rust_xlsxwriter::Workbook::new();
    let sheet = merged.add_worksheet().write(49_999, 0, "stray").unwrap();
    sheet.merge_range(1, 1, 49_999, 1, &"x".repeat(3000), &Default::default()).unwrap();
    let rows = numbered(30_001, |n| format!("u{n},union\n")).replace("\n,", "\n");
    for (name, contents, words) in [
        ("a.xlsx", book(1_048_575, 94), "5000000 cells, as far as CQ1048576"),
        ("a.xlsx", book(99_999, 16_383), "5000000 cells, as far as XFD100000"),
        ("a.xlsx", zipped([("xl/workbook.xml", vec![b' '; 129 << 20])]), "limit of 128 MiB"),
        ("a.xlsx", merged.save_to_buffer().unwrap(), "limit of 128 MiB"),
        ("a.ods", open_document(repeated), "5000000 cells"),
        ("a.csv", "id,,,,,,,,,\n".repeat(500_001).into(), "5000000 cells"),
        ("a.csv", format!("id,side\n{rows}").into(), "30000 units"),
    ] {
        assert_file_refused(name, contents, &format!("import {name} --into stony"), words);
    }
}

#[test]
fn a_tiled_map() {
    let map = |side: u32, inside: &str| {
        format!(
            r#"<map version="1.10" orientation="hexagonal" tilewidth="32" tileheight="32" hexsidelength="16"
            width="{side}" height="{side}" staggeraxis="x" staggerindex="odd">{inside}</map>"#
        )
    };
    let layer = |side: u32, compression: &str, packed: &[u8]| {
        let text = BASE64_STANDARD.encode(packed);
        let data = format!(r#"<data encoding="base64" compression="{compression}">{text}</data>"#);
        format!(r#"<layer name="A" width="{side}" height="{side}">{data}</layer>"#)
    };
    let zstd =
        |bytes: u64| zstd::encode_all(std::io::Read::take(std::io::repeat(0), bytes), 1).unwrap();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(&vec![0; 1 << 20]).unwrap();
    let groups = "<group>".repeat(20_000) + &"</group>".repeat(20_000);
    let tiles = r#"<tileset firstgid="1" name="a" tilewidth="1" tileheight="1" tilecount="100001" columns="1"/>"#;
    for (text, words) in [
        (map(1000, &layer(1000, "zstd", &[])), "999 columns and rows"),
        (map(3, &layer(3, "zstd", &zstd(3 << 30))), "more cells than its size"),
        (map(3, &layer(3, "zlib", &zlib.finish().unwrap())), "more cells than its size"),
        (map(999, &layer(999, "zstd", &zstd(4 * 999 * 999)).repeat(13)), "12000000 cells"),
        (map(3, &groups), "64 deep"),
        (map(3, tiles), "100000 tiles"),
        (
            map(3, r#"<objectgroup><object id="1" template="self.tx"/></objectgroup>"#),
            "names itself",
        ),
        (map(3, "").replace("map", "abé"), "no Tiled map"),
        (
            map(3, r#"<layer width="3" height="3"><data><layer><data/></layer></data></layer>"#),
            "a.tmx",
        ),
    ] {
        let desk = desk();
        fs::write(desk.path().join("a.tmx"), text).unwrap();
        let template = r#"<template><object template="self.tx"/></template>"#;
        fs::write(desk.path().join("self.tx"), template).unwrap();
        assert_refused(desk.path(), "import a.tmx --into made", &[words]);
    }
}

fn assert_script_refused(script: &str, words: &str) {
    let desk = desk();
    fs::write(desk.path().join("stony/scenario.lua"), script).unwrap();
    assert_refused(desk.path(), "check stony", &[words, "scenario.lua:1"]);
}

#[test]
fn a_script_as_it_loads() {
    let rows = |what: &str, count: u32| {
        format!("for n = 1, {count} do rules:declare('{what}', {{ {{ name = 'n' .. n }} }}) end")
    };
    let phases = "local p = { name = 'p', step = 'movement' } \
        for n = 1, 5000 do p = { name = 'p' .. n, phases = { p } } end rules:sequence({ p })";
    assert_script_refused(&rows("terrain", 1001), "1000 rows");
    assert_script_refused(&rows("hexsides", 33), "32 kinds");
    assert_script_refused(phases, "32 deep");
    assert_script_refused(
        "rules:sequence({ { name = ('x'):rep(201), step = 'movement' } })",
        "200 letters",
    );
    let choices = "rules:declare('params', { { name = 'p', default = 1, choices = MANY } })";
    assert_script_refused(&choices.replace("MANY", MANY), "budget");
}

/// A list that takes 1 MB in Lua, and would take 5 GB if each item were copied.
const MANY: &str = "(function() local s, t = ('x'):rep(1e3):rep(1e3), {} \
    for n = 1, 5000 do t[n] = s end return t end)()";

#[test]
fn a_script_in_play() {
    for (body, words) in [
        ("while true do end", "100 million instructions"),
        ("local s = 'x' while true do s = s .. s end", "128 MiB of memory"),
        ("local function f() return 1 + f() end f()", "calls itself"),
        ("('('):rep(1e6):find('%b()')", "budget"),
        ("('a'):rep(1e6):find('(a*)%1%1b')", "budget"),
        ("local s = ('x'):rep(1e3):rep(3e4) while true do s:upper() end", "budget"),
        ("local s = ('x'):rep(1e3):rep(3e4) while true do local _ = s .. 'x' end", "budget"),
        ("('a'):rep(5e4):gsub('', ('%0'):rep(5e5))", "budget"),
        (
            "local t = {} for n = 1, 2e6 do t[n] = n end while true do table.insert(t, 1, table.remove(t, 1)) end",
            "10 seconds",
        ),
        ("while true do print('again') end", "budget"),
        ("g:log('{}', MANY)", "budget"),
        ("g:log('{}', table.unpack(MANY))", "budget"),
        ("g:roll('1d6', 'x', { details = MANY })", "budget"),
        ("g:choose('union', 'k', MANY)", "budget"),
        ("g.vars.many = MANY", "budget"),
        (
            "local t = MANY for n, s in ipairs(t) do t[n] = { name = s, value = 1 } end g:roll('1d6', 'x', { modifiers = t })",
            "budget",
        ),
        ("local t = {} for _ = 1, 70 do t = { t } end g.vars.t = t", "64 deep"),
        ("for n = 1, 70 do g:zone({}, 'class ' .. n) end", "64 movement and zone classes"),
        ("local a = g:everywhere() for _ = 1, 9 do a = a:plus(a) end", "256 parts"),
        ("g:roll('101d6', 'x')", "at most 100 dice"),
    ] {
        let body = body.replace("MANY", MANY);
        assert_script_refused(&format!("rules:on('game_start', function(g) {body} end)"), words);
    }
}

#[test]
fn a_game_as_it_goes_on() {
    let hoard = "g.vars[#g.vars + 1] = ('x'):rep(1e3):rep(1e4)";
    let create = "for _ = 1, 100 do g:create({ side = 'union', kind = 'infantry', id = 'u' .. g.vars.n }) \
        g.vars.n = g.vars.n + 1 end";
    for (body, words) in [
        ("", "5500 decisions"),
        ("for _ = 1, 5e6 do end", "1005 million instructions"),
        (hoard, "variables and log are over their limit of 256 MiB"),
        (
            "g:log('{}', ('x'):rep(1e3):rep(1e4))",
            "variables and log are over their limit of 256 MiB",
        ),
        (create, "limit of 30000"),
    ] {
        let desk = desk();
        let script = format!(
            "rules:on('turn_start', function(g) g.vars.n = 0 while true do {body} \
             g:choose('union', 'again', {{ 'yes' }}) end end)"
        );
        fs::write(desk.path().join("stony/scenario.lua"), script).unwrap();
        assert_refused(
            desk.path(),
            "play stony --ai union=random --json",
            &[words, "scenario.lua"],
        );
    }
}

#[test]
fn what_a_rule_returns() {
    let desk = desk();
    let script = format!("rules:wrap('status', function() return {MANY} end)");
    fs::write(desk.path().join("stony/scenario.lua"), script).unwrap();
    assert_refused(desk.path(), "show stony", &["budget", "scenario.lua:1"]);
}

#[test]
fn questions_without_end_to_a_player_that_thinks() {
    let ask = "g:choose('union', 'again', { 'yes', 'aye' })";
    for step in [format!("while true do {ask} end"), format!("{ask} return true")] {
        let desk = desk();
        let script = format!("rules:wrap('movement', function(_, g) {step} end)");
        fs::write(desk.path().join("stony/scenario.lua"), script).unwrap();
        assert_refused(
            desk.path(),
            "playtest stony --games 1",
            &["5500 decisions", "scenario.lua:1"],
        );
    }
}

#[test]
fn a_rule_test_without_end() {
    let desk = desk();
    fs::create_dir(desk.path().join("stony/tests")).unwrap();
    let test = "test('on and on', function() while true do setup() end end)";
    fs::write(desk.path().join("stony/tests/on.lua"), test).unwrap();
    assert_refused(desk.path(), "test stony", &["budget", "on.lua:1"]);
}

#[test]
fn a_picture() {
    use image::{ExtendedColorType, ImageEncoder};
    let png = |side: u32, color: ExtendedColorType| {
        let (mut bytes, pixel) = (Vec::new(), vec![0; color.bits_per_pixel() as usize / 8]);
        image::codecs::png::PngEncoder::new(&mut bytes).write_image(&pixel, 1, 1, color).unwrap();
        // The header is given another size, and the checksum to go with it.
        bytes.splice(16..24, side.to_be_bytes().repeat(2));
        let mut sum = flate2::Crc::new();
        sum.update(&bytes[12..29]);
        bytes.splice(29..33, sum.sum().to_be_bytes());
        bytes
    };
    for (bytes, words) in [
        (png(13_000, ExtendedColorType::L8), "150 million pixels"),
        (png(12_000, ExtendedColorType::Rgba16), "600 MB"),
        (png(100, ExtendedColorType::L8), "damaged"),
    ] {
        let desk = desk();
        let scan = "  scan: {file: scan.png, board: true, fit: {origin: [9, 9], across: [9, 0], down: [0, 9]}}\n  places:";
        fs::write(desk.path().join("stony/scenario.yaml"), STONY_RUN.replace("  places:", scan))
            .unwrap();
        fs::write(desk.path().join("stony/scan.png"), bytes).unwrap();
        let told = said(&sandtable_after("ulimit -v 2097152", desk.path(), "check stony"));
        assert!(told.contains(words), "{told}");
    }
}
