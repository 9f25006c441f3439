//! A newcomer's slips in a command or a scenario, and the mends that they get.

use crate::Desk;

const MOOD: &str =
    "rules:declare('tracks', { { name = 'mood', min = 3, steps = { 'Calm', 'Angry' } } })";

#[test]
fn a_hex_with_no_sheet_letter_gets_both_candidates() {
    let ran = Desk::new().run(1, "explain peninsula move porter 5411");
    ran.only_tells(&["no sheet letter", "N5411 or S5411"]);
}

#[test]
fn a_name_that_begins_with_the_word_is_suggested_first() {
    let desk = Desk::new();
    desk.change("  places:", "  places:\n    Story Bay: [\"0101\"]\n    Stow: [\"0102\"]");
    desk.change("mods: []", "owners: {union: [Stony]}");
    desk.run(1, "check stony").prints(&["Did you mean \"Stony Town\"?"]);
}

#[test]
fn boxes_in_the_scenario_are_sent_to_the_script() {
    let desk = Desk::new();
    desk.change("mods: []", "boxes: [washington]");
    desk.run(0, "check stony").prints(&["declared in Lua", "rules:declare(\"boxes\""]);
}

#[test]
fn a_misspelt_path_gets_the_file_beside_it() {
    let desk = Desk::new();
    desk.run(0, "play stony --save campaign.json");
    desk.run(1, "sheet campain.json").only_tells(&["Did you mean \"campaign.json\"?"]);
    desk.run(1, "show stoney").only_tells(&["Did you mean \"stony\"?"]);
    desk.run(1, "show waterloo").only_tells(&["Choose from: antietam"]);
}

#[test]
fn a_track_may_start_at_a_named_step() {
    let desk = Desk::with_script(MOOD);
    desk.change("mods: []", "tracks: {mood: ANGRY}");
    assert_eq!(desk.run(0, "show stony --json").json()["tracks"]["mood"], 4);
    desk.change("ANGRY", "Cross");
    desk.run(1, "check stony")
        .prints(&["Calm, Angry or a whole number from 3 to 4, not \"Cross\""]);
}

#[test]
fn a_track_s_unknown_key_is_refused() {
    let desk = Desk::with_script(&MOOD.replace("min = 3", "start = 1"));
    desk.run(1, "check stony").prints(&["no key \"start\"", "default"]);
}

#[test]
fn many_units_that_come_too_late_share_a_warning() {
    let desk = Desk::new();
    let line = desk.change("turns: 5", "turns: 2");
    desk.run(0, "check stony").prints(&["turn 3 never comes", "remove the unit"]);
    let late = |id| {
        format!(
            "  - {{id: {id}, side: union, kind: infantry, arrives: {{turn: 4, at: ['0101']}}}}\n"
        )
    };
    desk.change("objectives:", &format!("{}{}objectives:", late("box"), late("bay")));
    let told = desk.run(0, "check stony --json").json();
    let [warning] = &told["problems"].as_array().unwrap()[..] else { panic!("{told}") };
    assert_eq!(warning["line"], line);
    let words = ["3 units are due after the last turn, 2", "remove them: fir, box, bay."];
    crate::holds(warning["message"].as_str().unwrap(), &words);
}

#[test]
fn a_misspelt_key_is_told_by_whatever_plays_or_passes_on_the_scenario() {
    let desk = Desk::new();
    desk.change("strength: 5", "strenght: 5");
    for command in ["show stony", "play stony --json", "render stony -o a.svg"] {
        desk.run(0, command).tells(&["strenght", "Did you mean \"strength\""]);
    }
    desk.run(0, "pack stony -o a.sandtable").tells(&["keys that mean nothing"]);
}

#[test]
fn a_save_of_another_game_is_kept_when_a_person_goes_on_with_one() {
    let desk = Desk::new();
    desk.run(0, "play stony --seed 1 --save one.json");
    desk.run(0, "play stony --seed 2 --save two.json");
    let two = desk.read("two.json");
    for _ in 0..2 {
        desk.run(0, "play one.json --save two.json");
    }
    assert_eq!((desk.read("two.json.1"), desk.read("two.json")), (two, desk.read("one.json")));
    assert!(!desk.path("two.json.2").exists());
}
