//! Pictures on counters, and a scan as the board.

use image::{Rgb, RgbImage};

use crate::Desk;

const CARD: [u8; 3] = [255, 0, 255];
const BOARD: [u8; 3] = [0, 255, 255];

/// Oak is a magenta card, on a cyan board.
fn illustrated() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("stony/pictures")).unwrap();
    RgbImage::from_pixel(300, 300, Rgb(CARD)).save(desk.path("stony/pictures/oak.png")).unwrap();
    // It is too wide to be kept whole, and only its right end lies under the map.
    let board = RgbImage::from_fn(7000, 200, |x, _| Rgb(if x > 6700 { BOARD } else { [0; 3] }));
    board.save(desk.path("stony/map.png")).unwrap();
    let fit = "{origin: [6800, 40], across: [10, 0], down: [0, 10]}";
    desk.change(
        "  terrain:",
        &format!("  scan: {{file: map.png, board: true, fit: {fit}}}\n  terrain:"),
    );
    desk.change("mods: []", "mods: [pictures]");
    desk.change("id: oak,", "id: oak, card: oak.png,");
    desk
}

#[track_caller]
fn assert_illustrated(desk: &Desk, game: &str) {
    desk.run(0, &format!("render {game} -o seen.png"));
    let seen = image::open(desk.path("seen.png")).unwrap().to_rgb8();
    let share = |color: [u8; 3]| {
        let is_near = |pixel: &&Rgb<u8>| (0..3).all(|at| pixel[at].abs_diff(color[at]) < 12);
        seen.pixels().filter(is_near).count() as f32 / seen.pixels().len() as f32
    };
    // A counter covers about half of one of the 48 hexes.
    assert!((0.002..0.02).contains(&share(CARD)), "{game}: {}", share(CARD));
    assert!(share(BOARD) > 0.4, "{game}: {}", share(BOARD));
}

#[test]
fn pictures_are_drawn_in_each_format() {
    let desk = illustrated();
    desk.run(0, "check stony").prints(&["no problems"]);
    assert_illustrated(&desk, "stony");
    desk.run(0, "render stony -o seen.svg");
    assert_eq!(desk.read("seen.svg").matches("href=\"data:image/").count(), 2);
    desk.run(0, "render stony -o seen.pdf");
    let pdf = std::fs::read(desk.path("seen.pdf")).unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("/DCTDecode"));
}

#[test]
fn packs_copies_and_saves_carry_their_pictures() {
    let desk = illustrated();
    desk.run(0, "pack stony -o gift.sandtable --no-scan");
    desk.answer(0, "play stony --save first.json", "end\n");
    desk.run(0, "playtest stony --games 1 --save typical=tested.json");
    std::fs::remove_dir_all(desk.path("stony")).unwrap();
    desk.run(0, "new copy --from gift.sandtable");
    desk.run(0, "play first.json --save second.json");
    assert_eq!(desk.read("first.json"), desk.read("second.json"));
    for game in ["gift.sandtable", "copy", "second.json", "tested.json"] {
        assert_illustrated(&desk, game);
    }
}

#[test]
fn a_save_from_another_takes_in_no_picture_that_it_names_on_this_disk() {
    let desk = illustrated();
    let own = desk.path("stony/map.png").display().to_string();
    desk.change("file: map.png", &format!("file: '{own}'"));
    desk.run(0, "play stony --save sent.json");
    let mut sent: serde_json::Value = serde_json::from_str(&desk.read("sent.json")).unwrap();
    assert!(sent["pictures"].as_object_mut().unwrap().remove(&own).is_some());
    desk.write("sent.json", sent.to_string());
    desk.run(0, "play sent.json --save reply.json");
    let reply: serde_json::Value = serde_json::from_str(&desk.read("reply.json")).unwrap();
    assert_eq!(reply["pictures"], sent["pictures"]);
}

#[test]
fn a_picture_that_cannot_be_shown_is_a_warning_and_stops_no_game() {
    for (file, words) in [
        ("Oak.png", "Did you mean \"oak.png\"?"),
        ("pictures/oak.png", "Did you mean \"oak.png\"?"),
        ("../map.png", "there is no picture"),
        ("words.png", "not a PNG or JPEG"),
    ] {
        let desk = illustrated();
        desk.write("stony/pictures/words.png", "only words");
        let line = desk.change("card: oak.png", &format!("card: {file}"));
        let told = desk.run(0, "check stony");
        crate::holds(&(told.out + &told.err), &[words, &format!("scenario.yaml:{line}:")]);
        desk.run(0, "render stony -o seen.png");
        desk.answer(0, "play stony --save game.json", "end\n");
    }
}

#[test]
fn no_drawing_is_written_over_the_scenarios_own_pictures() {
    let desk = illustrated();
    for name in ["stony/map.png", "stony/pictures/../pictures/oak.png"] {
        let before = std::fs::read(desk.path(name)).unwrap();
        desk.run(1, &format!("render stony -o {name}")).tells(&["the scenario's own pictures"]);
        assert!(std::fs::read(desk.path(name)).unwrap() == before);
    }
    std::fs::rename(desk.path("stony/map.png"), desk.path("stony/map-tiles.png")).unwrap();
    desk.change("map.png", "map-tiles.png");
    desk.run(1, "export stony -o stony/map.tmx").tells(&["own pictures", "> stony/map-tiles.png"]);
}
