//! How `scripts/std` explains a score and an ending.

use crate::position::position;
use crate::table::table;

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
