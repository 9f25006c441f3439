//! Input past each limit is refused by name, within 2 GiB. With `--nocapture`, each case's time is shown.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use rand::Rng;
use sandtable::internals::scenario::{Document, Edit};

use crate::{STONY_RUN, desk, said, sandtable_after};

#[track_caller]
fn assert_refused(folder: &Path, command: &str, words: &[&str]) {
    let began = std::time::Instant::now();
    // The cap on time only keeps a hang from going on for ever.
    let output = sandtable_after("ulimit -v 2097152; ulimit -t 120", folder, command);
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
    let labels = numbered(20_001, |_| "{at: 0101, text: Long River}".into());
    let sheets = numbered(27, |row| {
        let prefix = String::from_iter([row / 9, row % 9].map(|n| char::from(b'A' + n as u8)));
        format!("{{prefix: {prefix}, row: {row}, columns: 8, rows: 1}}")
    });
    let objectives = numbered(5000, |_| "{place: a, points: 1}".into());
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
        (with("  places:", &format!("  labels: [{labels}]\n  places:")), "200000 letters"),
        (with("rows: 6}", &format!("rows: 27, sheets: [{sheets}]}}")), "26 sheets"),
        (
            format!("{vast}\n  areas: {{a: [001001-001999]}}\nobjectives: [{objectives}]"),
            "100000 hexes",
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
        (map(3, &"<a/>".repeat(8_000_000)), "8000000"),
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
    let many = "local t = {} for n = 1, 1001 do t[n] = { name = 'p' .. n, step = 'movement' } end";
    assert_script_refused(&format!("{many} rules:sequence(t)"), "limit of 1000");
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
        ("g:roll('1d1001', 'x')", "1000 sides"),
        ("local s = ('x'):rep(1e3):rep(3e4) while true do local _ = s < s end", "10 seconds"),
        (
            "local t = {} for n = 1, 20 do t[n] = n end \
             g:choose('union', 'k', { g:sets(t) }, { check = function() return refuse('1', 'No.') end })",
            "100000 sets",
        ),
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
    let rolls =
        |body| format!("rules:wrap('resolve_attack', function(_, g) {body} return 'Dr' end)");
    for (script, command, words) in [
        (
            "rules:wrap('turn_title', function() return ('x'):rep(201) end)".into(),
            "show stony",
            "200 letters",
        ),
        (
            rolls("g:roll('1d400', 'x') g:roll('1d400', 'x')"),
            "explain stony attack elm 0806",
            "100000 ways",
        ),
        (rolls("g:roll('2d501', 'x')"), "explain stony attack elm 0806", "dice times sides"),
    ] {
        fs::write(desk.path().join("stony/scenario.lua"), script).unwrap();
        assert_refused(desk.path(), command, &[words, "scenario.lua:1"]);
    }
    for layout in ["{ columns = ('x'):rep(101), rows = 1 }", "{ columns = 'x', rows = 1001 }"] {
        let script = format!(
            "rules:wrap('combat_layout', function() local size, columns, rows = {layout}, {{}}, {{}} \
             for n = 1, #size.columns do columns[n] = 'c' .. n end \
             for n = 1, size.rows do rows[n] = columns end return {{ columns = columns, rows = rows }} end)"
        );
        fs::write(desk.path().join("stony/scenario.lua"), script).unwrap();
        assert_refused(desk.path(), "render stony -o a.pdf", &["1000 rows and 100 columns"]);
    }
}

#[test]
fn a_shard() {
    let desk = desk();
    let mut file = File::create(desk.path().join("shard.json")).unwrap();
    file.write_all(br#"{"rows": [], "sandtable_shard": ""#).unwrap();
    std::io::copy(&mut std::io::Read::take(std::io::repeat(b'x'), 257 << 20), &mut file).unwrap();
    assert_refused(desk.path(), "merge shard.json", &["limit of 256 MiB", "shard.json"]);
}

#[test]
fn a_line_to_play() {
    let desk = desk();
    fs::write(desk.path().join("typed"), format!("end{}junk\n", " ".repeat(64 << 10))).unwrap();
    let told = said(&sandtable_after("true", desk.path(), "play stony --json <typed"));
    let lines = Vec::from_iter(told.lines());
    assert!(lines[1].contains("limit of 64 KiB") && lines[0] == lines[2], "{told}");
}

#[test]
fn a_drawing_or_a_record_sheet() {
    let wide = STONY_RUN.replace("columns: 8, rows: 6", "columns: 99, rows: 99");
    assert_file_refused(
        "stony/scenario.yaml",
        wide,
        "render stony -o a.pdf --hex 60",
        "limit is 400",
    );
    for (flags, words) in [
        ("a.pdf --hex 4", "from 5 to 60"),
        ("a.pdf --counter 61", "from 5 to 60"),
        ("a.png --board 7", "8 to 1000"),
        ("a.png --board 1001", "8 to 1000"),
    ] {
        assert_refused(desk().path(), &format!("render stony -o {flags}"), &[words]);
    }
    for (rows, words) in [
        ("for n = 1, 501 do t[n] = n end", "500 rows"),
        ("t[1] = ('x'):rep(1001)", "1000 characters"),
    ] {
        let script = format!(
            "local t = {{}} {rows} rules:declare('sheets', {{ {{ name = 's', rows = t, columns = {{ 1 }} }} }})"
        );
        assert_file_refused("stony/scenario.lua", script, "sheet stony s", words);
    }
}

#[test]
fn problems_without_end() {
    let desk = desk();
    let keys = String::from_iter((0..250).map(|n| format!("stray{n}: 1\n")));
    fs::write(desk.path().join("stony/scenario.yaml"), format!("{STONY_RUN}{keys}")).unwrap();
    let told = said(&sandtable_after("true", desk.path(), "check stony"));
    assert_eq!(told.matches("unknown key").count(), 200);
    assert!(told.contains("50 more problems"), "{told}");
}

#[test]
fn a_file_that_would_not_open_is_not_written() {
    let desk = desk();
    // JSON takes six bytes for each of these characters.
    let script = "rules:on('game_start', function(g) g.vars.t = ('\\1'):rep(1e3):rep(45e3) end)";
    fs::write(desk.path().join("stony/scenario.lua"), script).unwrap();
    assert_refused(desk.path(), "play stony --json --save game.json", &["limit of 256 MiB"]);
    assert!(!desk.path().join("game.json").exists());

    let mut document = Document::open(&desk.path().join("stony")).unwrap();
    let text = " ".repeat((64 << 20) + 1);
    document.apply(Edit::ScriptText { name: "scenario.lua".into(), text });
    assert!(document.save().unwrap_err().message.contains("limit of 64 MiB"));
    assert_eq!(fs::read_to_string(desk.path().join("stony/scenario.lua")).unwrap(), script);
}

#[test]
fn a_save_leaves_out_the_pictures_that_it_has_no_room_for() {
    let desk = desk();
    let folder = desk.path().join("stony/pictures");
    fs::create_dir(&folder).unwrap();
    // Noise cannot be packed, and what can be seen through is kept as a PNG.
    let mut noise = image::RgbaImage::new(256, 256);
    crate::cases(1).next().unwrap().fill_bytes(&mut noise);
    noise.save(folder.join("0.png")).unwrap();
    (1..110)
        .for_each(|n| _ = fs::copy(folder.join("0.png"), folder.join(format!("{n}.png"))).unwrap());
    let output = sandtable_after("ulimit -v 2097152", desk.path(), "play stony --save game.json");
    assert!(output.status.success(), "{}", said(&output));
    let save = fs::read(desk.path().join("game.json")).unwrap();
    let pictures = &serde_json::from_slice::<serde_json::Value>(&save).unwrap()["pictures"];
    let sizes =
        pictures.as_object().unwrap().values().map(|it| it["base64"].as_str().unwrap().len());
    let (total, each) = (sizes.clone().sum::<usize>(), sizes.max().unwrap());
    assert!(total <= 32 << 20 && total + each > 32 << 20, "{total}");
    assert!(sandtable_after("true", desk.path(), "replay game.json").status.success());
}

#[test]
fn a_signal_reaches_a_player_that_is_deep_in_thought() {
    let desk = desk();
    // Once it has spoken, this would run on to its limit and be told as a stopped game.
    let script = "rules:wrap('outlook', function(inner, g, unit) if g.turn < 2 then return inner(g, unit) end \
        print('thinking') \
        local s = ('x'):rep(1e3):rep(3e4) while true do local _ = s < s end end)";
    fs::write(desk.path().join("stony/scenario.lua"), script).unwrap();
    fs::write(desk.path().join("old.csv"), "earlier games").unwrap();
    let mut command =
        crate::sandtable(desk.path(), &["playtest", "stony", "--games", "1", "--csv", "old.csv"]);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut told = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    told.find(|line| line == "thinking").unwrap();
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    let told = String::from_iter(told);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(told.contains("Cancelled, and kept 0 games") && !told.contains("budget"), "{told}");
    assert_eq!(fs::read_to_string(desk.path().join("old.csv")).unwrap(), "earlier games");
}

#[test]
fn questions_without_end_to_a_player_that_thinks() {
    let ask = "g:choose('union', 'again', { 'yes', 'aye' })";
    for (step, limit) in [
        (format!("while true do {ask} end"), "5500 decisions"),
        (format!("{ask} return true"), "5500 decisions"),
        (format!("for _ = 1, 1e6 do end {ask} return true"), "1005 million instructions"),
        (format!("g:log(('x'):rep(1e5)) {ask} return true"), "1005 million instructions"),
    ] {
        let desk = desk();
        let script = format!("rules:wrap('movement', function(_, g) {step} end)");
        fs::write(desk.path().join("stony/scenario.lua"), script).unwrap();
        assert_refused(desk.path(), "playtest stony --games 1", &[limit, "scenario.lua:1"]);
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
        ([png(1, ExtendedColorType::L8), vec![0; 256 << 20]].concat(), "256 MiB"),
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
