//! Objectives and victory levels: BG-66 to BG-68, most of which is `scripts/std`.

use crate::position::{Position, position};
use crate::table::table;

fn with_objective(units: &str) -> Position {
    position(units).with("objectives: [{at: ['0304'], points: 5, held_by: confederate}]")
}

#[test]
fn bg67_a_hex_belongs_to_the_last_side_to_pass_through() {
    let mut t = table(with_objective("U4@0302 C1@0808"));
    assert_eq!(t.score(), "0-5");
    assert_eq!(t.play("U4 0303").score(), "0-5", "a zone of control takes nothing");
    assert_eq!(t.skip_to("2 union move").play("U4 0304 0203 0103").score(), "5-0");
    assert_eq!(t.skip_to("3 confederate move").score(), "5-0", "points do not pile up");
    assert_eq!(t.play("C1 0708 0607 0507 0406 0306 0305").score(), "5-0");
    assert_eq!(t.skip_to("4 confederate move").play("C1 0304").score(), "0-5");
}

#[test]
fn bg67_retreats_displacements_and_advances_take_a_hex() {
    let mut retreat = table(with_objective("C4@0302 U2@0303 dice:3"));
    assert_eq!(retreat.play("U2 v 0302").play("U2 0304").score(), "5-0");

    let mut pushed =
        table(with_objective("C4@0301 U2@0302 U3@0303 U4@0303 river:0202,0402 dice:3"));
    assert_eq!(pushed.play("end").play("U2 v 0301").play("U3 0304").score(), "5-0");

    let mut advance = table(with_objective("U6@0303 C1@0304 dice:1"));
    assert_eq!(advance.play("U6 v 0304").score(), "1-5");
    assert_eq!(advance.play("U6 0304").score(), "6-0");
}

#[test]
fn an_objective_starts_with_whoever_stands_in_it_or_else_with_nobody() {
    assert_eq!(table(with_objective("U4@0304")).score(), "5-0");
    let mut t = table(position("U4@0303").with("objectives: [{at: ['0304'], points: 2.5}]"));
    assert_eq!(t.score(), "0-0");
    assert_eq!(t.play("U4 0304").score(), "2.5-0");
}

#[test]
fn bg66_a_third_sides_loss_scores_for_both_the_others() {
    let three_sides = "
        sides: [union, confederate, militia]
        units:
          - {id: U12, side: union, kind: infantry, strength: 12, at: '0303'}
          - {id: M2, side: militia, kind: infantry, strength: 2, at: '0304'}";
    assert_eq!(table(position("dice:1").with(three_sides)).play("U12 v 0304").score(), "2-2");
}

/// The result of a game in which the sides hold hexes worth these points.
fn result(points: &[u32], levels: &str) -> String {
    let sides = &["red", "green", "blue"][..points.len()];
    let objectives = sides.iter().zip(points).zip(1..).map(|((side, points), row)| {
        format!("{{at: ['010{row}'], points: {points}, held_by: {side}}}")
    });
    let (sides, objectives) = (sides.join(","), Vec::from_iter(objectives).join(","));
    let yaml = format!(
        "{{sides: [{sides}], objectives: [{objectives}], victory: {{levels: [{levels}]}}}}"
    );
    table(position("").with(&yaml)).result()
}

#[test]
fn with_no_levels_the_higher_score_wins() {
    assert_eq!(result(&[3, 4], ""), "green Victory");
    assert_eq!(result(&[4, 3], ""), "red Victory");
    assert_eq!(result(&[4, 4], ""), "Draw");
}

#[test]
fn the_lead_over_the_next_side_sets_the_level() {
    let levels = "{name: Great, lead: 10}, {name: Narrow, lead: 3}";
    assert_eq!(result(&[3, 1], levels), "Draw");
    assert_eq!(result(&[4, 1], levels), "red Narrow");
    assert_eq!(result(&[1, 10], levels), "green Narrow");
    assert_eq!(result(&[1, 11], levels), "green Great");
    assert_eq!(result(&[1, 15, 20], levels), "blue Narrow");
    assert_eq!(result(&[20, 1, 20], levels), "Draw");
    assert_eq!(result(&[5, 5], "{name: Any, lead: 0}"), "Draw");
}

#[test]
fn the_score_has_its_parts_and_the_ending_its_reason() {
    let scoring = "
        objectives: [{place: Mill, points: 5}]
        victory: {levels: [{name: Narrow, lead: 6}, {name: Great, lead: 10}]}
        events: [{name: Dawn, when: {turn: 2}, then: [{score: 2, side: union}]}]";
    let start = || table(position("U4@0303 Mill=0303").with(scoring));
    assert_eq!(
        start().stop().reason(),
        "Union leads by 5 points to 0, which is not enough to win. \"Narrow\" takes a lead of 6."
    );
    let mut t = start();
    assert_eq!(t.skip_to("2 union move").score_parts(0), "Mill 5, Dawn 2");
    assert_eq!(t.stop().reason(), "Union leads by 7 points to 0. \"Great\" takes a lead of 10.");
}
