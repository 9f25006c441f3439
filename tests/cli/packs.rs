//! Packs, and saves that are sent by mail.

use std::io::Write;

use crate::{Desk, ELM_ATTACKS};

/// The smallest PNG that there is: one pixel.
const PIXEL: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0:~\x9bU\0\0\0\nIDATx\x9cc`\0\0\0\x02\0\x01H\xaf\xa4q\0\0\0\0IEND\xaeB`\x82";

fn write_zip(desk: &Desk, name: &str, files: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path(name)).unwrap());
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

fn names_in(desk: &Desk, pack: &str) -> Vec<String> {
    let zip = zip::ZipArchive::new(std::fs::File::open(desk.path(pack)).unwrap()).unwrap();
    zip.file_names().map(|name| name.unwrap().into_owned()).collect()
}

#[test]
fn a_pack_brings_files_from_elsewhere_and_opens_by_any_command_under_any_name() {
    let home = Desk::with_script(
        "local words = require('words')\nrules:on('turn_start', function(g) g:log(words) end)",
    );
    home.write("stony/words.lua", "return 'Dawn breaks.'");
    home.write("stony/private.txt", "not for others");
    home.write("woods.lua", "rules:patch('terrain', { forest = { cost = 5 } })");
    home.write("scan.png", PIXEL);
    home.change("mods: []", "mods: [../woods.lua, weather]");
    home.change("  terrain:", "  scan: {file: ../scan.png}\n  terrain:");
    home.run(0, "pack stony -o with.sandtable");
    home.run(0, "pack stony -o without.sandtable --no-scan");
    let mut names = vec![
        "sandtable-pack.json",
        "imported/woods.lua",
        "scenario.lua",
        "scenario.yaml",
        "words.lua",
    ];
    assert_eq!(names_in(&home, "without.sandtable"), names);
    names.push("scan.png");
    assert_eq!(names_in(&home, "with.sandtable"), names);

    let away = Desk(tempfile::tempdir().unwrap());
    std::fs::copy(home.path("with.sandtable"), away.path("gift.bin")).unwrap();
    let played = home.run(0, "playtest stony --games 3 --json").json();
    drop(home);
    away.run(0, "check gift.bin").prints(&["no problems"]);
    assert_eq!(away.run(0, "explain gift.bin move oak 0302 --json").json()["cost"], 5);
    assert_eq!(away.run(0, "playtest gift.bin --games 3 --json").json()["wins"], played["wins"]);
    for command in [
        "show gift.bin",
        "test gift.bin",
        "render gift.bin -o a.svg",
        "export gift.bin -o a.csv",
        "pack gift.bin -o b",
    ] {
        away.run(0, command);
    }
    away.run(0, "play gift.bin --seed 1 --ai union --ai confederate --save game.json");
    away.run(0, "replay game.json").prints(&["Dawn breaks."]);
    away.run(1, "import a.csv --into gift.bin").only_tells(&["sandtable new DIR --from gift.bin"]);
    away.run(0, "new mine --from gift.bin");
    away.run(0, "check mine").prints(&["no problems"]);
    assert_eq!(std::fs::read(away.path("mine/scan.png")).unwrap(), PIXEL);
}

#[test]
fn a_variant_is_packed_whole() {
    let desk = Desk::new();
    desk.write("long.yaml", "base: stony\nturns: 9\n");
    desk.run(0, "pack long.yaml -o long.sandtable");
    std::fs::remove_dir_all(desk.path("stony")).unwrap();
    assert_eq!(desk.run(0, "show long.sandtable --json").json()["turns"], 9);
}

#[test]
fn nothing_in_a_pack_reaches_outside_it() {
    let desk = Desk::new();
    desk.write("secret.lua", "error('the secret was read')");
    desk.write("secret.png", PIXEL);
    let (yaml, manifest) =
        (desk.read("stony/scenario.yaml"), ("sandtable-pack.json", r#"{"format": 1}"#));
    let whole = desk.path("secret.lua").display().to_string();
    for name in ["secret.lua", "../secret.lua", &whole] {
        let yaml = yaml.replace("script: scenario.lua", &format!("script: '{name}'"));
        write_zip(&desk, "p", &[manifest, ("scenario.yaml", &yaml)]);
        let ran = desk.run(1, "check p");
        assert!(ran.out.contains("secret.lua") && !ran.out.contains("was read"), "{}", ran.out);
    }
    let scan = format!("  scan: {{file: '{}'}}\n  terrain:", desk.path("secret.png").display());
    write_zip(
        &desk,
        "p",
        &[manifest, ("scenario.yaml", &yaml.replace("  terrain:", &scan)), ("scenario.lua", "")],
    );
    desk.run(0, "new unpacked --from p");
    assert!(!desk.path("unpacked/secret.png").exists());
    let unpacked = sandtable::internals::scenario::Document::open(&desk.path("unpacked")).unwrap();
    assert!(unpacked.scan_path().unwrap().starts_with(desk.path("unpacked")));

    write_zip(&desk, "p", &[manifest, ("scenario.yaml", &yaml), ("../scenario.lua", "")]);
    desk.run(1, "new elsewhere --from p").only_tells(&["would lie outside it"]);
}

#[test]
fn a_pack_that_cannot_be_read_or_made_is_refused() {
    let desk = Desk::new();
    desk.run(0, "pack stony -o good");
    let bytes = std::fs::read(desk.path("good")).unwrap();
    desk.write("cut", &bytes[..bytes.len() / 2]);
    desk.run(1, "show cut").only_tells(&["cannot read the pack"]);
    write_zip(&desk, "later", &[("sandtable-pack.json", r#"{"format": 2}"#)]);
    desk.run(1, "show later").only_tells(&["format 2", "a later Sandtable"]);
    write_zip(&desk, "other", &[("readme.txt", "")]);
    desk.run(1, "show other").only_tells(&["no Sandtable pack"]);

    desk.run(1, "pack stony -o stony/scenario.yaml").only_tells(&["another file of that name"]);
    desk.change("kind: cavalry", "kind: camels");
    desk.run(1, "pack stony -o good").only_tells(&["camels"]);
    assert_eq!(std::fs::read(desk.path("good")).unwrap(), bytes);
}

#[test]
fn a_mailed_save_starts_with_what_the_other_player_did() {
    let desk = Desk::new();
    let attack = ELM_ATTACKS.strip_prefix("end\n").unwrap();
    desk.answer(
        0,
        "play stony --json --seed 1 --dice 1 --save mail.json",
        format!("move oak\n0502\n{attack}"),
    );
    let shown = desk.answer(0, "play mail.json --json", "").lines();
    let rest = if shown[0]["side"] == "union" {
        format!("{}\n", shown[0]["options"].as_array().unwrap().last().unwrap())
    } else {
        String::new()
    };
    desk.answer(0, "play mail.json --json --save mail.json", rest);
    let read = desk.answer(0, "play mail.json --save mail.json", "move yew 0603\n");
    read.prints(&["Since your last order:", "Oak Brigade", "0502", "elm"]);

    let read = desk.answer(0, "play mail.json", "");
    let news = read.out.split_once("Since your last order:").expect("there is news").1;
    assert!(news.contains("0603") && !news.contains("0502"), "{news}");
}
