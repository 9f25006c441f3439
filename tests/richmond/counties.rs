//! OR-33: who takes a county.

use crate::trial::trial;

fn owner(county: &str, before: &str, words: &str) -> String {
    trial("county_control", 2, &format!("{before}:{county} {words}"))
        .owner(&format!("{county} County"))
}

#[test]
fn or_33_only_undemoralized_infantry_in_the_county_counts_for_either_side() {
    for (words, expected) in [
        ("C2@N0409 C3@N1325+disorganized", "confederate"),
        ("C4@N0409 Cc9@N0409 Ca9@N0409 C9@N0409+demoralized=1 C8@N0627", "union"),
        ("C5@N0409 Uc9@N1325 U9@N1325+demoralized=1", "confederate"),
        ("", "union"),
    ] {
        assert_eq!(owner("Hanover", "union", words), expected, "{words}");
    }
}

#[test]
fn or_33_infantry_in_its_fort_keeps_york_or_gloucester() {
    for (county, words, expected) in [
        ("York", "U20@S5815 C1@S5310", "confederate"),
        ("York", "U20@S5815 Ca1@S5310 C1@S5408", "union"),
        ("Gloucester", "U20@N5632 C1@S5408", "confederate"),
        ("Gloucester", "U20@N5632 C1@S5310", "union"),
    ] {
        assert_eq!(owner(county, "confederate", words), expected, "{words}");
    }
}
