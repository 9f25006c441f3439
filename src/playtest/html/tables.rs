//! The report's tables.

use maud::{Markup, html};

use super::{css, swatch};
use crate::draw::picture::Ink;
use crate::playtest::words::{self, count, interval, number, percent};
use crate::playtest::{Comparison, Estimate, Notable, Results, Run};
use crate::state::number_text;

/// The most failures that are listed for one run.
const FAILURES: usize = 20;

/// `first` is the heading of a column of names, and the `others` are those of figures.
fn table(first: &str, others: &[&str], rows: Markup) -> Markup {
    html! {
        div.scroll {
            table {
                thead { tr { th { (first) } @for heading in others { th { (heading) } } } }
                tbody { (rows) }
            }
        }
    }
}

fn rate(rate: Option<Estimate>) -> Markup {
    html! {
        td { @if let Some(rate) = rate { b { (percent(rate.estimate)) } " " small { (interval(rate)) } } }
    }
}

/// A share with a bar of its length.
fn meter(share: f64, ink: Ink) -> Markup {
    let style = format!("width:{:.1}%;background:{}", share * 100.0, css(ink));
    html! { td { span { (percent(share)) } span.meter { i style=(style) {} } } }
}

fn side(run: &Run, side: Option<usize>) -> Markup {
    html! { (swatch(run.ink(side))) (run.outcome_title(side)) }
}

pub(super) fn levels(run: &Run) -> Markup {
    let levels = run.levels();
    let rows = html! {
        @for outcome in run.outcomes() {
            @for (_, level, games) in levels.iter().filter(|(winner, ..)| *winner == outcome) {
                tr {
                    td { (side(run, outcome)) @if *level != run.outcome_title(outcome) { ": " (level) } }
                    td { (number(*games)) }
                    (rate(run.report.rate(*games)))
                }
            }
        }
    };
    table("Result", &["Games", "Share"], rows)
}

pub(super) fn comparison(main: &Run, comparison: &Comparison) -> Markup {
    let rows = html! {
        @for (index, by) in comparison.difference.iter().enumerate() {
            tr {
                td { (side(main, Some(index))) }
                (rate(main.report.win_rate(index)))
                (rate(comparison.other.report.win_rate(comparison.places[index])))
                td { b { (words::signed(by.estimate)) } " " small { (words::signed(by.low)) " to " (words::signed(by.high)) } }
            }
        }
    };
    table("Wins", &[&main.name, &comparison.other.name, "Difference in points"], rows)
}

/// Runs of one scenario, each under its own caption.
pub(super) fn runs<'a>(
    main: &Run,
    heading: &str,
    runs: impl Iterator<Item = (String, &'a Run)>,
) -> Markup {
    let rows = html! {
        @for (caption, Run { report, .. }) in runs {
            tr {
                td { (caption) }
                td { (number(report.finished())) }
                @for side in main.outcomes() { (rate(report.rate(side.map_or(report.draws, |it| report.wins[it])))) }
                td { @if let Some(margin) = report.margin() { (format!("{:+.1}", margin.mean)) } }
                td { (report.favoured().map_or("–", |side| &main.subject.sides[side])) }
            }
        }
    };
    let outcomes = main.outcomes().map(|side| main.outcome_title(side));
    let headings: Vec<_> =
        ["Games"].into_iter().chain(outcomes).chain(["Mean margin", "Favours"]).collect();
    table(heading, &headings, rows)
}

pub(super) fn objectives(run: &Run) -> Option<Markup> {
    let objectives = Some(run.objectives()).filter(|all| !all.is_empty())?;
    let rows = html! {
        @for objective in &objectives {
            tr {
                td { (run.hex_title(objective.hex)) }
                td { (objective.first.map_or("nobody", |side| &run.subject.sides[side])) }
                (rate(Some(objective.fell)))
                @for (side, share) in objective.held.iter().enumerate() { (meter(*share, run.ink(Some(side)))) }
            }
        }
    };
    let ends: Vec<_> = run.subject.sides.iter().map(|side| format!("Ends with {side}")).collect();
    let headings: Vec<_> =
        ["Starts with", "Changes hands"].into_iter().chain(ends.iter().map(|it| &**it)).collect();
    Some(html! { section { h2 { "Objectives" } (table("Hex", &headings, rows)) } })
}

pub(super) fn events(run: &Run) -> Option<Markup> {
    let events = Some(run.events()).filter(|all| !all.is_empty())?;
    let rows = html! {
        @for (name, games) in events {
            tr {
                td { (name) @if games == 0 { " " mark { "never fired" } } }
                td { (number(games)) }
                (rate(run.report.rate(games)))
            }
        }
    };
    Some(html! { section { h2 { "Events" } (table("Event", &["Games", "Fires in"], rows)) } })
}

pub(super) fn units(run: &Run) -> Option<Markup> {
    let units = Some(run.judged_units()).filter(|all| !all.is_empty())?;
    let of_side = |(index, name): (usize, &String)| {
        let own: Vec<_> = units.iter().filter(|record| record.unit.side == *name).collect();
        let rows = html! {
            @for record in &own {
                tr {
                    td {
                        (record.unit.title())
                        @if let Some(remark) = record.remark() { " " mark { (remark) } }
                    }
                    @for games in [record.moved, record.fought, record.lost] {
                        (meter(games as f64 / run.report.finished() as f64, run.ink(Some(index))))
                    }
                }
            }
        };
        html! {
            details open[units.len() <= 30] {
                summary { (side(run, Some(index))) ": " (count(own.len() as u64, "unit")) }
                (table("Unit", &["Moves", "Fights", "Is lost"], rows))
            }
        }
    };
    Some(html! {
        section {
            h2 { "Units" }
            p.note { "The share of games in which each unit does each thing. Those that least often fight or score come first." }
            div.pair { @for side in run.scenario().sides.iter().enumerate() { (of_side(side)) } }
        }
    })
}

pub(super) fn games(run: &Run) -> Option<Markup> {
    let seed = Notable::ALL.iter().find_map(|which| run.report.notable(*which))?;
    let rows = html! {
        @for which in Notable::ALL {
            @if let Some(seed) = run.report.notable(*which) {
                tr {
                    td { (which.title()) }
                    td { (seed) }
                    td { @if let Some((_, margin)) = run.report.margins.notable(*which) { (number_text(margin)) } }
                }
            }
        }
    };
    let scenario = match &run.subject.files.root {
        crate::files::Root::Shipped(name) => name,
        _ => "SCENARIO",
    };
    Some(html! {
        section {
            h2 { "Games to watch" }
            div.pair {
                (table("Game", &["Seed", "Margin"], rows))
                div {
                    p.note { "A seed gives the same game every time. To watch one in the editor:" }
                    pre { (run.command_to_save(scenario, seed)) "\nsandtable edit game.json" }
                }
            }
        }
    })
}

pub(super) fn failures(results: &Results) -> Option<Markup> {
    let failed: Vec<_> = results.runs().iter().filter(|run| run.report.errors > 0).collect();
    let rows = |run: &Run| {
        html! {
            @for (seed, problem) in run.report.failures.iter().take(FAILURES) {
                tr { td { (seed) } td.prose { @if problem.is_limit { mark { "stopped at a limit" } " " } (problem) } }
            }
        }
    };
    (!failed.is_empty()).then(|| html! {
        section {
            h2 { "Games that did not finish" }
            @for run in &failed {
                h3 { (run.name) ": " (count(run.report.errors, "game")) }
                @if run.report.errors > FAILURES as u64 { p.note { "These are the first " (FAILURES) "." } }
                (table("Seed", &[""], rows(run)))
            }
        }
    })
}
