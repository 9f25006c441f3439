//! The report's maps. They share one drawing of the ground.

use std::collections::BTreeMap;

use maud::{Markup, PreEscaped, html};

use super::css;
use crate::draw::heat::{HeatMap, Scale, TINTS};
use crate::hex::Hex;
use crate::playtest::words::mean;
use crate::playtest::{Heat, Run, words};

/// With more sides than this, all their movement is on one map.
const MOST_SIDES: usize = 4;

pub(super) fn section(run: &Run) -> Markup {
    let mut heats = vec![
        ("Battles".to_owned(), "Attacks on each hex", run.heat(Heat::Battles, None)),
        ("Losses".to_owned(), "The worth lost in each hex", run.heat(Heat::Losses, None)),
    ];
    let (sides, entering) = (&run.subject.sides, "Units that enter each hex");
    if sides.len() > MOST_SIDES {
        heats.push(("Movement".into(), entering, run.heat(Heat::Movement, None)));
    } else {
        heats.extend(sides.iter().enumerate().map(|(side, name)| {
            (format!("{name} movement"), entering, run.heat(Heat::Movement, Some(side)))
        }));
    }
    let falls = Scale { inks: Scale::FIRE, most: 1.0 };
    let badges: Vec<_> = (run.objectives().iter())
        .map(|it| {
            (it.hex, words::percent(it.fell.estimate), falls.tint(falls.step(it.fell.estimate)))
        })
        .collect();
    let busy = heats.iter().flat_map(|(.., (figures, _))| figures.keys().copied());
    let mut map =
        HeatMap::new(run.subject.scene(), busy.chain(badges.iter().map(|(hex, ..)| *hex)));
    let ([width, height], ground) = (map.size(), map.ground());
    let sheet = |title: &str, under: String, over: String| {
        html! {
            label.zoom title="Click to change the map's size" {
                input type="checkbox";
                svg.map viewBox={ "0 0 " (width) " " (height) } role="img" aria-label=(title) {
                    use href="#ground" {} (PreEscaped(under)) use href="#names" {} (PreEscaped(over))
                }
            }
        }
    };
    html! {
        section {
            h2 { "On the map" small { "Click one to enlarge it" } }
            svg.shared aria-hidden="true" {
                defs { g #ground { (PreEscaped(ground)) } g #names { (PreEscaped(map.names())) } }
            }
            div.pair {
                figure {
                    h3 { "The set-up" }
                    p.note { "Where the units start." }
                    (sheet("The set-up", String::new(), map.counters()))
                }
                @if !badges.is_empty() {
                    figure {
                        h3 { "Objectives" }
                        p.note { "The share of games in which each changes hands." }
                        (sheet("Objectives", map.tints(&BTreeMap::new(), &falls), map.badges(&badges)))
                    }
                }
                @for (title, what, (figures, scale)) in &heats {
                    figure {
                        h3 { (title) }
                        @if figures.is_empty() {
                            p.note { "None in any game." }
                        } @else {
                            p.note { (what) ", in an average game." }
                            (sheet(title, map.tints(figures, scale), String::new()))
                            (key(scale))
                            p.note { "Most at " (busiest(run, figures)) "." }
                        }
                    }
                }
            }
        }
    }
}

fn key(scale: &Scale) -> Markup {
    html! {
        div.key {
            @for step in 0..TINTS {
                span style={ "border-color:" (css(scale.tint(step))) } { (mean(scale.top(step))) }
            }
        }
    }
}

fn busiest(run: &Run, figures: &BTreeMap<Hex, f64>) -> String {
    let mut hexes: Vec<_> = figures.iter().collect();
    hexes.sort_by(|a, b| b.1.total_cmp(a.1));
    words::list(hexes.iter().take(3).map(|(hex, _)| run.hex_title(**hex)))
}
