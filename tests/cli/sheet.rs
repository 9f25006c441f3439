//! `sheet`.

use serde_json::json;

use crate::{Desk, has};

const SCRIPT: &str = r#"
rules:declare("sheets", { {
  name = "ledger", title = "The Ledger", help = "Gains and losses.",
  columns = { { title = "5", group = "April" }, { title = "12", group = "April" }, "Sum" },
  rows = { { title = "Sky", group = "Events" }, { name = "net", title = "+/-", group = "Points" } },
} })
rules:on("game_start", function(g)
  g:set_cell("ledger", "Sky", 5, "Fog, then sun")
  g:set_cell("ledger", "Sky", 12, "=A1")
  g:set_cell("ledger", "net", 5, -15)
end)
rules:on("turn_start", function(g) g:set_cell("ledger", "net", "Sum", 2.5) end)
"#;

#[test]
fn sheets_are_listed_and_printed() {
    let desk = Desk::with_script(SCRIPT);
    desk.run(0, "sheet stony").prints(&["ledger  The Ledger  Gains and losses."]);
    has(&desk.run(0, "sheet stony --json").json()["sheets"][0], json!({ "name": "ledger" }));
    let table = "The Ledger

                April
                    5   12  Sum
Events
  Sky   Fog, then sun  =A1
Points
  +/-             -15
";
    assert_eq!(desk.run(0, "sheet stony ledger").out, table);
    let sheet = desk.run(0, "sheet stony ledger --json").json();
    has(&sheet, json!({ "cells": [["Fog, then sun", "=A1", null], [-15, null, null]] }));
    assert_eq!(sheet["rows"][1], json!({ "name": "net", "title": "+/-", "group": "Points" }));
    Desk::new().run(0, "sheet stony").prints(&["no record sheets"]);
}

#[test]
fn a_save_s_sheet_is_exported_with_no_formula() {
    let desk = Desk::with_script(SCRIPT);
    desk.run(0, "play stony --seed 1 --save game");
    assert_eq!(desk.run(0, "sheet game ledger -o ledger.csv").out, "");
    let records = [
        "\u{feff}The Ledger,,April,April,",
        ",,5,12,Sum",
        "Events,Sky,\"Fog, then sun\",'=A1,",
        "Points,'+/-,-15,,2.5",
        "",
    ];
    assert_eq!(desk.read("ledger.csv"), records.join("\n"));
}

#[test]
fn a_wide_sheet_is_printed_in_blocks() {
    let desk = Desk::with_script(
        "local columns = {}
         for n = 1, 30 do columns[n] = { title = ('week%02d'):format(n), group = 'May' } end
         rules:declare('sheets', { { name = 'wide', columns = columns, rows = { 'Gain' } } })
         rules:on('game_start', function(g) g:set_cell('wide', 'Gain', 'week30', 77) end)",
    );
    let out = desk.run(0, "sheet stony wide").out;
    assert!(out.lines().all(|line| line.len() <= 120), "{out}");
    // Beside the title's 4 characters there is room for 14 columns of 8.
    let counts = ["Gain", "May", "week", "77"].map(|word| out.matches(word).count());
    assert_eq!(counts, [3, 3, 30, 1], "{out}");
}

#[test]
fn sheets_can_be_read_during_play() {
    let ran =
        Desk::with_script(SCRIPT).answer(0, "play stony", "sheet\nsheet leger\nSheet ledger\n");
    ran.prints(&["Gains and losses.", "Did you mean \"ledger\"?", "Fog, then sun"]);
}

#[test]
fn a_wrong_name_or_file_is_refused() {
    let desk = Desk::with_script(SCRIPT);
    let ran = desk.run(1, "sheet stony leger");
    ran.only_tells(&["Did you mean \"ledger\"?"]);
    assert!(!ran.err.contains("scenario.yaml"), "the slip is in the command");
    desk.run(2, "sheet stony -o all.csv").only_tells(&["NAME"]);
    desk.run(1, "sheet stony ledger -o missing/a.csv").only_tells(&["cannot write"]);
    desk.run(1, "sheet stony ledger -o stony/scenario.lua").only_tells(&[".csv"]);
    assert_eq!(desk.read("stony/scenario.lua"), SCRIPT);
}
