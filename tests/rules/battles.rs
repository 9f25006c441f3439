//! BG-28, by random fights. The other cases of who must fight are among the rule set's Lua tests.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::table::table;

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
