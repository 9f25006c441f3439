//! OR-84 to OR-87: the two record sheets.

use sandtable::internals::game::Heading;

use crate::trial::{scripted, trial};

fn titles(headings: &[Heading]) -> Vec<&str> {
    headings.iter().map(|heading| heading.title.as_str()).collect()
}

#[test]
fn or_84_or_85_the_summary_has_16_weeks_and_20_rows() {
    let sheet = trial("recovery", 1, "").seen().sheet("summary").unwrap();
    let dates = sheet.columns.iter().map(|c| format!("{} {}", c.group.as_ref().unwrap(), c.title));
    assert_eq!(
        Vec::from_iter(dates).join(", "),
        "April 5, April 12, April 19, April 26, May 3, May 10, May 17, May 24, May 31, \
         June 7, June 14, June 21, June 28, July 5, July 12, July 19"
    );
    let rows = "Saturday, Sunday, Monday, Tuesday, Wednesday, Thursday, Friday, Strategic event, \
        South Carolina, Richmond, Baltimore, Command points, Posture, Union losses, \
        Confederate losses, Week VP, Union losses, Confederate losses, Total VP, Overall VP";
    assert_eq!(sheet.rows.len(), 20);
    for (title, start) in titles(&sheet.rows).into_iter().zip(rows.split(", ")) {
        assert!(title.starts_with(start), "{title} is not {start}");
    }
}

#[test]
fn or_87_the_game_fills_the_summary_week_by_week() {
    let words =
        "U9@S5815 C9@N0627 C5>7:S0810+pool=south-carolina+name=Gregg C6>7:N0627+pool=richmond
        Ud@S5810 union:Hanover score:100
        $phases=random_events,strategic,reinforcement,depot,posture,victory_points";
    let desertion = "rules:on('turn_start', function(g)
      if g.turn == 10 then rules.lose(g, g:unit('C9'), 3) end
    end)";
    let mut t = scripted("random_events", 1, words, desertion);
    for (turn, dice) in (2..).zip([[1, 1], [1, 2], [2, 2], [3, 4], [5, 6], [6, 6]]) {
        t.on_turn(turn, &dice);
    }
    t.until("action").run("pass [2,1,6]").until("dismantle").run("pick Ud; active");
    assert_eq!(
        t.column("summary", "1").join("|"),
        "-|Union paralysis|Downpour|Rain|None|Confederate muddle|Gale|Camp fever|Gregg|None|No roll|\
         0|Active|1|1|-1|1|1|99|99"
    );
    t.on_turn(8, &[2, 2]).on_turn(14, &[3, 3]).until("action").run("pass [3,6]");
    let week = t.skip_to("15 union before").saved_and_loaded().column("summary", "2");
    assert_eq!(week[0], "Rain");
    assert_eq!(week[11..], ["1", "Passive", "0", "3", "5", "1", "4", "104", "107"]);
}

#[test]
fn or_86_the_second_sheet_marks_what_scored_on_which_turn_and_takes_notes() {
    let words = "union:Hanover,Henrico Ud@S5810 Udx@N5119 $phases=depot,victory_points";
    let mut t = trial("depot", 7, words);
    t.run("pick Ud").on_turn(14, &[]).run("pick Udx").skip_to("21 union before");
    t.game().set_notes("victory-points", "Hold the bridges.").unwrap();
    let sheet = t.saved_and_loaded().seen().sheet("victory-points").unwrap();
    let turns = (1..=16).map(|week| (7 * week).to_string());
    assert_eq!(
        titles(&sheet.columns),
        Vec::from_iter(turns.chain(["Turn".into(), "Total".into()]))
    );
    let points = titles(&sheet.rows).into_iter().map(|title| title.split_once(" (").unwrap().1);
    assert_eq!(String::from_iter(points), "50/100)25/30)15/20)15)5)2)2)1)7)15)-6)-8)-15)-15)");
    assert_eq!(sheet.notes, "Hold the bridges.");
    for (column, expected) in [
        ("7", "50|-|-|-|5|-|-|-|-|-|-|-|-|-"),
        ("14", "50|-|-|-|5|-|-|-|-|-|-|-|-|-"),
        ("21", "-|-|-|-|-|-|-|-|-|-|-|-|-|-"),
        ("turn", "-|-|-|-|-|-|-|-|-|-|7, 14|-|-|-"),
        ("total", "100|-|-|-|10|-|-|-|-|-|-12|-|-|-"),
    ] {
        assert_eq!(t.column("victory-points", column).join("|"), expected);
    }
}
