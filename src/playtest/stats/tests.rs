use statrs::distribution::{Binomial, Discrete, DiscreteCDF};

use super::super::margins::Margins;
use super::super::sums::{moments, parts};
use super::*;

#[track_caller]
fn assert_near(found: Estimate, [low, high]: [f64; 2], within: f64) {
    assert!((found.low - low).abs() < within && (found.high - high).abs() < within, "{found:?}");
}

fn chance(count: u64, trials: u64, rate: f64) -> f64 {
    Binomial::new(rate, trials).unwrap().pmf(count)
}

/// The chance of each count of `more` and `fewer`.
fn tables(trials: u64, [up, down]: [f64; 2]) -> impl Iterator<Item = (u64, u64, f64)> {
    (0..=trials).flat_map(move |more| {
        let first = chance(more, trials, up);
        (0..=trials - more).filter(move |_| first > 1e-12).map(move |fewer| {
            (more, fewer, first * chance(fewer, trials - more, down / (1.0 - up)))
        })
    })
}

/// From statsmodels: `proportion_confint(count, games, method="wilson")`.
#[test]
fn a_rate_has_wilsons_interval() {
    for (count, games, low, high) in [
        (0, 10, 0.0, 0.277532799863),
        (1, 1, 0.206549314377, 1.0),
        (7, 20, 0.181191824101, 0.567145723315),
        (46, 100, 0.365608083090, 0.557351396766),
        (81, 263, 0.255288519878, 0.366209576983),
        (999, 1000, 0.994357441402, 0.999823453629),
        (5_000_000, 10_000_000, 0.499690102543, 0.500309897457),
    ] {
        assert_near(Estimate::rate(count, games).unwrap(), [low, high], 1e-11);
    }
    assert_eq!(Estimate::rate(0, 0), None);
}

/// From scipy: `t.interval(0.95, len(x) - 1, mean(x), sem(x))`, and numpy's `std(x, ddof=1)`.
#[test]
fn a_mean_has_students_interval() {
    for (sample, spread, interval) in [
        (&[1.0, 2.0][..], std::f64::consts::FRAC_1_SQRT_2, [-4.853102368, 7.853102368]),
        (&[3.0, -1.0, 4.0, 1.0, -5.0, 9.0, 2.0, 6.0], 4.274091382, [-1.198229816, 5.948229816]),
        (&[1e8 + 0.25, 1e8 + 0.5, 1e8 + 1.5], 0.661437828, [99999999.106897, 100000002.393103]),
    ] {
        let sum = |power| sample.iter().map(|it| i128::from(parts(*it)).pow(power)).sum();
        let (mean, deviation) = moments(sum(1), sum(2), sample.len() as u64);
        assert!((deviation - spread).abs() < 1e-8, "{deviation}");
        assert_near(Estimate::mean(mean, deviation, sample.len() as u64).unwrap(), interval, 1e-6);
    }
    // `t.ppf(0.975, count - 1)`.
    for (count, t) in [(100, 1.984217), (5000, 1.960439), (10_000_000, 1.959964)] {
        assert_near(Estimate::mean(0.0, (count as f64).sqrt(), count).unwrap(), [-t, t], 5e-5);
    }
    assert_eq!(Estimate::mean(3.0, 0.0, 1), None);
}

/// From the R package contingencytables: `Wald_CI_BonettPrice_paired_2x2(cavo_2012)`.
#[test]
fn a_difference_has_bonett_and_prices_interval() {
    let found = Estimate::paired(6, 16, 161).unwrap();
    assert!((found.estimate + 0.0621).abs() < 5e-5);
    assert_near(found, [-0.1195, -0.0032], 5e-5);
}

#[test]
fn a_rate_is_covered_about_95_times_in_100() {
    for games in [30, 100, 1000] {
        for rate in [0.03, 0.2, 0.5, 0.62, 0.9] {
            let covers = |count: &u64| !Estimate::rate(*count, games).unwrap().excludes(rate);
            let covered: f64 = (0..=games).filter(covers).map(|it| chance(it, games, rate)).sum();
            assert!((0.93..0.975).contains(&covered), "{covered} at {rate} of {games}");
        }
    }
}

#[test]
fn a_difference_is_covered_even_when_few_pairs_disagree() {
    for trials in [10, 30, 100, 400] {
        for rates in [[0.01, 0.0], [0.05, 0.0], [0.02, 0.02], [0.1, 0.03], [0.25, 0.25], [0.5, 0.1]]
        {
            let covers = |(more, fewer, _): &(u64, u64, f64)| {
                let found = Estimate::paired(*more, *fewer, trials).unwrap();
                assert!(!found.excludes(found.estimate));
                !found.excludes(rates[0] - rates[1])
            };
            let covered: f64 = tables(trials, rates).filter(covers).map(|it| it.2).sum();
            let most = if trials as f64 * rates[1] >= 10.0 { 0.965 } else { 1.0 + 1e-9 };
            assert!((0.94..=most).contains(&covered), "{covered} at {rates:?} of {trials}");
        }
    }
}

#[test]
fn a_few_pairs_that_all_go_one_way_are_clear_only_when_the_sign_test_agrees() {
    for more in 1..12 {
        let is_clear = 2.0 * Binomial::new(0.5, more).unwrap().cdf(0) < 0.05;
        assert_eq!(Estimate::paired(more, 0, 200).unwrap().excludes(0.0), is_clear, "{more}");
    }
}

#[test]
fn the_games_that_it_would_take_do_tell_four_times_in_five() {
    // statsmodels' `TTestPower` asks for 936, which is 940 to two figures.
    let needed = trials_to_tell(35, 25, 200, 0.05);
    assert!((930..=970).contains(&needed), "{needed}");
    let tells = |it: &(u64, u64, f64)| Estimate::paired(it.0, it.1, needed).unwrap().low > 0.0;
    let power: f64 = tables(needed, [0.175, 0.125]).filter(tells).map(|it| it.2).sum();
    assert!((0.78..0.84).contains(&power), "{power}");
}

#[test]
fn endlessly_varied_margins_are_pooled_alike_in_any_order() {
    let margin = |seed: u64| (seed * 7919 % 10_007) as i64 * 1013 - 5_000_000;
    let of = |seeds: &mut dyn Iterator<Item = u64>| {
        let mut margins = Margins::default();
        seeds.for_each(|seed| margins.add(seed, margin(seed), Some((margin(seed) < 0).into())));
        margins
    };
    let (whole, mut joined) = (of(&mut (0..10_007)), of(&mut (9000..10_007).rev()));
    joined.merge(&of(&mut (0..9000)));
    assert_eq!(whole, joined);
    assert!(whole.counts().count() <= 2048);
    assert_eq!(whole.range(), Some([-5.0, 5.136078]));
    assert!((whole.quantile(0.5).unwrap() - 0.068039).abs() < 0.01);
}
