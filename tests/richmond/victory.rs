//! OR-80 to OR-83, OR-88 and OR-89: victory points, and the end of the game.

use crate::trial::trial;

#[track_caller]
fn week(turn: u32, cases: &[(&str, i32)]) {
    for (words, points) in cases {
        assert_eq!(trial("victory_points", turn, words).score(), format!("{points}-0"), "{words}");
    }
}

#[test]
fn or_80_or_81_each_county_with_and_without_its_objective() {
    week(
        7,
        &[
            ("U5@N0527 U6@N0728", 15),
            ("union:Henrico Uc5@N0627", 50),
            ("union:Chesterfield", 25),
            ("union:Chesterfield U5@N0734", 30),
            ("union:Dinwiddie", 15),
            ("union:Dinwiddie U5@S0810", 20),
            ("U5@N0734 U6@S0810", 0),
            ("union:Hanover", 5),
            ("union:Prince_George", 2),
            ("union:York,Gloucester", 2),
            ("union:York confederate:Gloucester", 0),
            ("union:Gloucester,Warwick,New_Kent confederate:York", 0),
            ("union:norfolk", 1),
        ],
    );
}

#[test]
fn or_80_the_james_scores_7_once_the_virginia_and_its_three_batteries_are_gone() {
    week(
        35,
        &[
            ("Cv@norfolk", 0),
            ("Cv> gone:Cv battery:S4815,S4617,S5310 C5@S5310 C6@S4819", 7),
            ("Cv> gone:Cv battery:S4815 C5@S4815", 0),
            ("Cv> gone:Cv battery:S4617 C5@S4617", 0),
            ("Cv> gone:Cv C5@S4617", 7),
        ],
    );
    week(42, &[("Cv> gone:Cv", 0), ("Cv> gone:Cv U5@N0734", 7)]);
}

#[test]
fn or_88_the_game_ends_on_1_then_on_1_to_2_then_on_1_to_3_and_always_on_turn_112() {
    for (turn, most) in [(91, 1), (98, 2), (105, 3), (112, 6)] {
        let mut t = trial("end_game", turn, "");
        for die in 1..=6 {
            assert_eq!(t.again(&[die]).kind() == "over", die <= most, "a {die} on turn {turn}");
        }
    }
}

#[test]
fn or_88_union_infantry_in_richmond_ends_it_with_no_roll() {
    assert_eq!(trial("end_game", 91, "U5@N0627 dice:6").run("?over").rolls(""), []);
    trial("end_game", 91, "Uc5@N0627 U5@N0728 dice:6").run("?after").says("a stand-in");
    trial("victory_points", 84, "U5@N0627 $phases=strategic_cycle").skip_to("85 union action");
}

#[test]
fn or_89_each_level_at_both_ends() {
    for (scores, expected) in [
        (&[300][..], "union Decisive"),
        (&[299, 200], "union Substantive"),
        (&[199, 120], "union Marginal"),
        (&[119, 60], "confederate Marginal"),
        (&[59, 0], "confederate Substantive"),
        (&[-1], "confederate Decisive"),
    ] {
        for score in scores {
            let t = trial("end_game", 112, &format!("score:{score}"));
            assert_eq!(t.result(), expected, "{score}");
            assert!(t.reason().contains("stand-in"));
        }
    }
}
