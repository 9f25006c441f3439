//! Who must fight: BG-20 to BG-28.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::table::table;

#[test]
fn w16_every_enemy_in_contact_must_be_attacked() {
    let mut t = table("U6@0303 C2@0304 C2b@0302");
    t.refuses("U6 v 0304", "BG-27");
    t.refuses("U6 v 0302", "BG-27");
    t.refuses("end", "BG-26");
    assert_eq!(t.battles(), ["U6 v 0302 0304"]);
    assert_eq!(t.odds("U6 v 0302 0304"), "6 to 4: 1-1");
}

const TWO_PAIRS: &str = "U4@0303 U4b@0503 C2@0403 C3@0603";

#[test]
fn w17_no_battle_may_strand_a_unit() {
    let mut t = table(TWO_PAIRS);
    assert_eq!(t.battles(), ["U4 v 0403", "U4b v 0603"]);
    assert_eq!(t.odds("U4 v 0403"), "4 to 2: 2-1");
    assert_eq!(t.odds("U4b v 0603"), "4 to 3: 1-1");
    assert!(t.refuses("U4 U4b v 0403", "BG-27").contains("in 0603"));
    assert!(t.refuses("U4b v 0403 0603", "BG-27").contains("in 0303"));
    t.refuses("U4 U4b v 0403 0603", "BG-21");

    // Either may come first. On a 6, each is repulsed.
    let repulse = || table(format!("{TWO_PAIRS} dice:6"));
    assert_eq!(repulse().play("U4 v 0403").play("U4 0202").play("stay").battles(), ["U4b v 0603"]);
    assert_eq!(repulse().play("U4b v 0603").play("stay").battles(), ["U4 v 0403"]);
}

#[test]
fn w18_a_bombardment_is_a_diversion_once_it_is_made() {
    let mut t = table(format!("{TWO_PAIRS} Ua1@0605 dice:6"));
    t.play("end").refuses("U4 U4b v 0403", "BG-27");
    assert_eq!(t.odds("Ua1 v 0603"), "1 to 3: 1-3");
    t.play("Ua1 v 0603");
    assert_eq!(t.at("Ua1 C3"), "0605 0603");
    assert_eq!(t.battles(), ["U4 U4b v 0403"]);
    assert_eq!(t.odds("U4 U4b v 0403"), "8 to 2: 4-1");
    t.refuses("end", "BG-26");
}

#[test]
fn w19_stacks_attack_and_defend_whole() {
    let mut t = table("U3@0303 U4@0303 C2@0302 C1@0304 C2b@0304");
    t.refuses("U3 v 0302", "BG-23");
    t.refuses("U4 v 0304", "BG-23");
    assert_eq!(t.battles(), ["U3 U4 v 0302 0304"]);
    assert_eq!(t.odds("U3 U4 v 0302 0304"), "7 to 5: 1-1");
}

#[test]
fn w20_a_bombardment_may_not_strand_a_friend() {
    let mut t = table("U2@0303 C4@0304 Ua4@0306");
    t.play("end").refuses("Ua4 v 0304", "BG-27");
    assert_eq!(t.battles(), ["U2 Ua4 v 0304", "U2 v 0304"]);
    assert_eq!(t.odds("U2 v 0304"), "2 to 4: 1-2");
    assert_eq!(t.odds("U2 Ua4 v 0304"), "6 to 4: 1-1");
}

#[test]
fn bg21_a_battle_needs_own_units_and_an_enemy() {
    let mut t = table("U4@0303 C2@0304 U1@0808 U2>3:0101");
    t.play("end").refuses("U4 v 0302", "BG-21");
    t.refuses("U4 U1 v 0304", "BG-21");
    t.refuses("U4 U2 v 0304", "BG-21");
    assert_eq!(t.odds("U4 C2 v 0304"), "BG-21");
    assert_eq!(t.battles(), ["U4 v 0304"]);
}

#[test]
fn bg22_nobody_attacks_or_is_attacked_twice() {
    let mut t = table("Ua1@0301 Ua2@0305 C9@0303 C8@0503 dice:6");
    t.play("end").play("Ua1 v 0303");
    t.refuses("Ua1 v 0503", "BG-22");
    t.refuses("Ua2 v 0303", "BG-22");
    t.skip_to("2 union attack");
    assert_eq!(t.odds("Ua1 v 0303"), "1 to 9: 1-5");
}

/// `battles` also checks that the rules propose exactly the battles that they allow.
#[test]
fn bg28_a_crowded_fight_always_has_a_legal_battle_until_it_is_over() {
    let mut fought = 0;
    for seed in 0..25 {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let mut hexes: Vec<_> = (0..16).map(|n| format!("0{}0{}", 3 + n / 4, 3 + n % 4)).collect();
        hexes.shuffle(&mut rng);
        let ids = ["U2", "U3", "U4", "U5", "Ua3", "C2", "C3", "C4", "Ca2"];
        let mut words: Vec<_> = ids.iter().zip(&hexes).map(|(u, h)| format!("{u}@{h}")).collect();
        words.push(format!("U1@{} C1@{} Ua2@0202", hexes[0], hexes[5]));
        words.extend((0..12).map(|_| format!("dice:{}", rng.random_range(1..=6))));
        let mut t = table(words.join(" "));
        t.skip_to("1 union attack");
        while t.phase() == "Union: Combat" {
            let mut orders = if t.asked() == "1 union attack" { t.battles() } else { t.choices() };
            fought += usize::from(t.asked() == "1 union attack");
            orders.shuffle(&mut rng);
            t.play(orders.first().unwrap_or_else(|| panic!("stuck with seed {seed}")));
        }
    }
    assert!(fought > 50, "only {fought} battles");
}
