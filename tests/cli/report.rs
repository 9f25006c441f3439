//! Notes, briefings, ending a game, and the after-action report.

use crate::{Desk, holds};

/// The part of a report about one turn.
fn chapter<'a>(page: &'a str, title: &str) -> &'a str {
    let mut chapters = page.split("<section class=\"chapter\">").skip(1);
    let found = chapters.find(|it| it.starts_with(&format!("<h2>{title}<"))).expect(title);
    found.split("</section>").next().unwrap()
}

#[test]
fn a_report_tells_each_turn_with_its_battles_losses_score_and_notes() {
    let desk = Desk::new();
    desk.change("Oak Brigade", "\"<i>Oak</i>\"");
    // At 3-1, a 1 eliminates the defender, which is worth its strength of 2.
    let orders = "note Straight at them <script>alert(1)</script>\nnote & no reserve\nmove oak to 0502\nattack 0806 with elm roll\n";
    desk.answer(0, "play stony --seed 1 --dice 1 --save game.json", orders);
    desk.run(0, "report game.json -o early.html");
    holds(&desk.read("early.html"), &["The game goes on", "turn 1 of 5"]);

    desk.run(0, "play game.json --ai union --ai confederate --save game.json");
    desk.run(0, "report game.json -o report.html");
    let page = desk.read("report.html");
    assert_eq!(page.matches("<section class=\"chapter\">").count(), 6);
    holds(chapter(&page, "The set-up"), &["Union <b>0</b>", "Confederate <b>5</b>"]);
    let notes = "Straight at them &lt;script&gt;alert(1)&lt;/script&gt;\n&amp; no reserve";
    holds(
        chapter(&page, "Turn 1"),
        &["Confederate lost: </b>ash", "Union <b>2</b>", notes, "moves from 0202 to 0502"],
    );
    holds(&page, &["<td>ash</td><td>1</td><td>0806</td>", "Victory points"]);
    assert!(!chapter(&page, "Turn 2").contains("blockquote"));
    for unsafe_part in ["<script", "<i>Oak", "src=", "href=\"http"] {
        assert!(!page.contains(unsafe_part), "{unsafe_part}");
    }
    desk.run(0, "report game.json -o again.html");
    assert_eq!(desk.read("again.html"), page);

    desk.run(1, "report stony -o a.html").only_tells(&["not a saved game"]);
    desk.run(1, "report game.json -o game.json").only_tells(&[".html"]);
}

#[test]
fn each_side_reads_its_own_briefing() {
    let desk = Desk::new();
    desk.change(
        "turns: 5",
        "turns: 5\nbriefing: A ford.\nbriefings: {union: Take it., confederate: Hold it.}",
    );
    let read = desk.answer(0, "play stony --seed 1 --ai confederate", "briefing\n");
    assert_eq!([read.out.matches("A ford.").count(), read.out.matches("Take it.").count()], [2, 2]);
    assert!(!read.out.contains("Hold it."));

    desk.write("bold.yaml", "base: stony\nbriefings: {union: Rush it.}\n");
    desk.answer(0, "play bold.yaml --seed 1 --ai union", "briefing\n").prints(&["Hold it."]);
    desk.answer(0, "play bold.yaml --seed 1 --ai confederate", "").prints(&["Rush it."]);
    desk.change("union: Take", "onion: Take");
    desk.run(1, "check stony").prints(&["onion", "\"union\""]);
}

#[test]
fn people_concede_or_agree_to_stop() {
    let desk = Desk::new();
    desk.answer(0, "play stony --seed 1", "concede\n")
        .prints(&["Confederate wins (Concession). Union concedes."]);
    desk.answer(0, "play stony --seed 1 --ai confederate", "stop\n")
        .prints(&["Confederate leads by 5 points to 0"]);
    let orders = "stop\nend\nattack 0806 with elm roll\n0806\n";
    desk.answer(0, "play stony --seed 1 --dice 1 --save mail.json", orders).prints(&["Play on."]);
    let rest = desk.answer(0, "play mail.json --json", "").lines();
    let last = rest[0]["options"].as_array().unwrap().last().unwrap().as_str().unwrap();
    let first = if rest[0]["side"] == "union" { format!("{last}\n") } else { String::new() };
    desk.answer(0, "play mail.json", first + "stop\n")
        .prints(&["Union would stop here", "Confederate leads by 5 points to 2"]);
}

#[test]
fn a_match_keeps_its_dice_secret_and_its_rolls() {
    let desk = Desk::new();
    let played = desk.answer(
        0,
        "play stony --match --ai confederate --save match.json",
        "end\nattack 0806 with elm roll\nundo\n",
    );
    assert!(!played.err.contains("Seed"));
    desk.run(0, "replay match.json").prints(&["(a match)", "Roll 1d6"]);
    desk.run(1, "play match.json --dice 6").only_tells(&["off in a match"]);
    desk.run(2, "play stony --match --dice 6");
    desk.run(2, "play stony --match --seed 6");
    desk.answer(0, "play stony --save casual.json", "");
    desk.run(1, "play casual.json --match").only_tells(&["cannot become one"]);
}

#[test]
fn each_command_keeps_a_sides_secrets() {
    let desk = Desk::new();
    desk.change("mods: []", "mods: [hidden-strength]");
    let strength = |flags: &str| {
        desk.run(0, &format!("show stony --json {flags}")).json()["units"][2]["strength"].clone()
    };
    assert!(
        strength("") == 2
            && strength("--side confederate") == 2
            && strength("--side union").is_null()
    );
    desk.run(0, "show stony --side union").prints(&["strength ?", "strength 6"]);
    desk.run(0, "explain stony attack elm 0806").prints(&["6 to 3"]);

    let orders = "show\nready\nend\nattack 0806 with elm\nroll\nstay\n";
    let played = desk.answer(
        0,
        "play stony --seed 1 --dice 2 --save game.json",
        format!("{orders}ready\nshow\n"),
    );
    let (union, confederate) = played.out.split_once("Confederate is to decide").unwrap();
    holds(union, &["6 to 3: 2-1 (if each unknown is 3)", "at 6 to 2: 3-1"]);
    holds(confederate, &["Oak Brigade  infantry  0202  strength ?"]);
    desk.run(1, "report game.json -o a.html").only_tells(&["once the game is over"]);
}
