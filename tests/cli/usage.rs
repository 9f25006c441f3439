//! What all the commands share.

use std::process::Stdio;

use crate::Desk;

#[test]
fn wrong_usage_exits_with_2() {
    let desk = Desk::new();
    for arguments in [
        "conquer",
        "check",
        "new mine --rules blue-and-gray --from stony",
        "explain stony",
        "explain stony move oak",
        "render stony",
        "play stony --ai union=clever",
        "play stony --ai =quick",
        "play stony --dice 3,x",
        "play stony --dice 0",
        "play stony --seed soon",
        "playtest stony --games 0",
        "playtest stony --games 99999999999",
        "playtest stony --jobs 0",
        "playtest stony --jobs 9999",
        "playtest stony --set night_turns",
        "playtest stony --set night_turns=[1",
    ] {
        let ran = desk.run(2, arguments);
        assert!(ran.out.is_empty() && !ran.err.is_empty(), "{arguments}");
    }
}

#[test]
fn an_unknown_side_gets_a_suggestion() {
    for command in ["play", "playtest"] {
        Desk::new().run(1, &format!("{command} stony --ai onion=quick")).only_tells(&["\"union\""]);
    }
}

#[test]
fn help_names_the_commands_and_the_shipped_scenarios() {
    Desk::new().run(0, "--help").prints(&["playtest", "explain", "antietam", "mill-creek"]);
}

/// Other systems always have a display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_editor_names_the_commands_that_need_none() {
    for arguments in ["", "edit", "edit stony"] {
        Desk::new().run(1, arguments).only_tells(&["no display", "check", "playtest"]);
    }
}

#[test]
fn edit_says_why_a_scenario_does_not_open() {
    Desk::new().run(1, "edit antietan").only_tells(&["\"antietam\""]);
}

#[test]
fn a_closed_output_changes_no_exit_status() {
    let desk = Desk::new();
    for (arguments, status) in
        [("show stony --json", 0), ("check missing", 1), ("play stony --save game", 0)]
    {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = desk.command(arguments);
        let ended = command.stdin(Stdio::null()).stdout(closed).output().unwrap();
        assert_eq!(ended.status.code(), Some(status), "{arguments}");
    }
    desk.run(0, "replay game");
}
