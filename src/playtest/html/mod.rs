//! The report: one page of HTML with its plots and maps.
//!
//! Invariant: it needs no other file and runs no script, and the same results give the same bytes.
//! Names from a scenario reach it only through the template's escaping, or that of the SVG writer.

mod maps;
mod tables;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::words::{count, interval, percent};
use super::{Results, Run};
use crate::draw::picture::{Ink, point};
use crate::draw::plot::Plot;
use crate::state::number_text;

/// The pixels across a plot that has the page's width, and one that has half of it.
pub(crate) const WIDE: f32 = 1000.0;
const HALF: f32 = 480.0;

impl Results {
    /// The report as a self-contained HTML document.
    pub fn to_html(&self) -> String {
        let (main, findings) = (self.main(), self.findings());
        let (scenario, report) = (main.scenario(), &main.report);
        let leading = findings.iter().position(|it| !it.topic.is_caution()).unwrap_or(0);
        let (verdict, working) = findings[leading].parts();
        let by = [
            scenario.author.as_ref().map(|it| format!("by {it}")),
            scenario.version.as_ref().map(|it| format!("version {it}")),
        ];
        let meta = html! {
            @for part in by.iter().flatten() { span { (part) } }
            span { (count(report.games, "game")) " from seed " (main.batch.setup.seed) }
            span { "played by the computer, " (main.who_played()) }
            @for (name, value) in &main.batch.setup.params {
                span { (super::words::setting(name, value)) }
            }
        };
        let body = html! {
            @for finding in &findings[..leading] { p.warning { (finding.text) } }
            section.verdict { h2 { (verdict) } p { (working) } }
            (self.comparison_section().unwrap_or_default())
            (self.sweep_section().unwrap_or_default())
            @if report.finished() > 0 {
                section {
                    h2 { "Who wins" @if self.pairs.is_some() || self.series.is_some() { small { (main.name) } } }
                    (outcomes(main))
                }
            }
            section {
                h2 { "Findings" }
                dl.findings {
                    @for finding in &findings[leading + 1..] {
                        dt { (finding.topic.title()) }
                        dd { (finding.text) }
                    }
                }
            }
            @if report.finished() > 0 {
                (margins(main).unwrap_or_default())
                (turns(main).unwrap_or_default())
                (maps::section(main))
                (tables::objectives(main).unwrap_or_default())
                (self.level_section().unwrap_or_default())
                (tables::events(main).unwrap_or_default())
                (tables::units(main).unwrap_or_default())
            }
            (tables::games(main).unwrap_or_default())
            (tables::failures(self).unwrap_or_default())
        };
        let footer = html! {
            "Every interval is at 95%: Wilson's for a rate, Student's for a mean, and Bonett and Price's for a "
            "difference on the same seeds. They allow for the luck of the dice, and not for the ways in which "
            "people play otherwise."
        };
        page("Playtest report", &scenario.title, "", [meta, body, footer])
    }

    fn comparison_section(&self) -> Option<Markup> {
        let (comparison, plot) = self.comparison().zip(self.difference_plot())?;
        let rates = self.rate_plot(&[comparison.other], |run| run.name.clone());
        let height = 130.0 + 40.0 * comparison.difference.len() as f32;
        Some(html! {
            section {
                h2 { "What the change does" }
                div.pair {
                    (figure(&rates, HALF, height, "Win rates", "Each played on the same seeds."))
                    (figure(&plot, HALF, height, "The difference", "An interval that crosses the line is too close to tell."))
                }
                (tables::comparison(self.main(), &comparison))
            }
        })
    }

    fn sweep_section(&self) -> Option<Markup> {
        let (param, plot) = self.param().zip(self.sweep_plot())?;
        let title = format!("Win rate against {param}");
        let help = self.main().subject.param(param).map_or("", |param| &param.help);
        let note = format!("{help} Each value is played on the same seeds.");
        let rows = self.sweep().into_iter().map(|(value, run)| (super::words::value(value), run));
        let check = self
            .tuning()
            .map(|it| (format!("{}, on fresh seeds", super::words::value(it.value)), it.check));
        Some(html! {
            section {
                h2 { "What " (param) " does" }
                (figure(&plot, WIDE, 380.0, &title, &note))
                (tables::runs(self.main(), param, rows.chain(check)))
            }
        })
    }

    fn level_section(&self) -> Option<Markup> {
        let others = Some(self.other_levels()).filter(|others| !others.is_empty())?;
        let plot = self.rate_plot(&others, Run::who_played);
        let height =
            70.0 + 22.0 * ((others.len() + 1) * (self.main().report.wins.len() + 1)) as f32;
        let rows = [self.main()].into_iter().chain(others).map(|run| (run.who_played(), run));
        Some(html! {
            section {
                h2 { "Other players" }
                (figure(&plot, WIDE, height, "Win rates by the players' level", "A verdict that holds at every level is the more likely to hold for people."))
                (tables::runs(self.main(), "Players", rows))
            }
        })
    }
}

/// A whole document, of the line under its title, its body and its footer. `style` adds to the usual.
pub(crate) fn page(
    kind: &str,
    title: &str,
    style: &'static str,
    [meta, body, footer]: [Markup; 3],
) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) ": " (kind.to_lowercase()) }
                style { (PreEscaped(include_str!("style.css"))) (PreEscaped(style)) }
            }
            body {
                header { p.kicker { (kind) } h1 { (title) } p.meta { (meta) } }
                main { (body) }
                footer { "Made by Sandtable " (env!("CARGO_PKG_VERSION")) ". " (footer) }
            }
        }
    };
    page.into_string() + "\n"
}

pub(crate) fn css(Ink([r, g, b, a]): Ink) -> String {
    format!("#{r:02x}{g:02x}{b:02x}{a:02x}")
}

pub(crate) fn swatch(ink: Ink) -> Markup {
    html! { i.swatch style={ "background:" (css(ink)) } {} }
}

pub(crate) fn figure(plot: &Plot, width: f32, height: f32, title: &str, note: &str) -> Markup {
    html! {
        figure {
            h3 { (title) }
            p.note { (note) }
            div.plot role="img" aria-label=(title) { (PreEscaped(plot.to_svg(point(width, height)))) }
            p.legend { @for (name, ink) in &plot.legend { span { (swatch(*ink)) (name) } } }
        }
    }
}

/// Each outcome's rate, and one bar of the victory levels from the first side's best to its worst.
fn outcomes(run: &Run) -> Markup {
    let (report, levels) = (&run.report, run.levels());
    let mut parts = Vec::new();
    for side in run.outcomes() {
        let own: Vec<_> = levels.iter().filter(|(winner, ..)| *winner == side).collect();
        let start = parts.len();
        parts.extend(own.iter().zip(0_u8..).map(|((_, level, games), rank)| {
            let ink = run.ink(side).mix(Ink::WHITE, 0.6 * f32::from(rank) / own.len() as f32);
            (side, *level, *games, ink)
        }));
        if side != Some(0) {
            parts[start..].reverse();
        }
    }
    html! {
        div.cards {
            @for side in run.outcomes() {
                @let games = side.map_or(report.draws, |side| report.wins[side]);
                @if let Some(rate) = report.rate(games) {
                    div.card style={ "border-color:" (css(run.ink(side))) } {
                        h3 { (run.outcome_title(side)) @if side.is_some() { " wins" } }
                        p.big { (percent(rate.estimate)) }
                        p.note { (interval(rate)) " · " (count(games, "game")) }
                    }
                }
            }
        }
        div.spectrum {
            @for (side, level, games, ink) in &parts {
                @let share = *games as f64 / report.finished() as f64;
                div style={ "flex:" (games) ";background:" (css(*ink)) ";color:" (css(ink.contrast())) }
                    title={ (run.outcome_title(*side)) ": " (level) ", " (percent(share)) } {
                    @if share >= 0.09 { (level) " " } @if share >= 0.035 { b { (percent(share)) } }
                }
            }
        }
    }
}

fn margins(run: &Run) -> Option<Markup> {
    let (plot, margin) = run.margin_plot().zip(run.report.margin())?;
    let [least, lower, _, upper, most] = margin.quartiles.map(number_text);
    let within = margin.interval.map(|it| format!(" ({:.1} to {:.1})", it.low, it.high));
    let note = format!(
        "The mean is {:.1}{}, with a standard deviation of {:.1}. The middle half of the games lie \
         from {lower} to {upper}, and all from {least} to {most}.",
        margin.mean,
        within.unwrap_or_default(),
        margin.deviation
    );
    Some(html! {
        section {
            h2 { "By how much" }
            div.pair {
                (figure(&plot, HALF, 290.0, "Final margins", &note))
                div { h3 { "Victory levels" } (tables::levels(run)) }
            }
        }
    })
}

fn turns(run: &Run) -> Option<Markup> {
    let (scores, leads) = run.score_plot().zip(run.lead_plot())?;
    let each_game = |total: u64| format!("{:.0}", total as f64 / run.report.finished() as f64);
    Some(html! {
        section {
            h2 { "Turn by turn" }
            div.pair {
                (figure(&scores, HALF, 290.0, "The score", "The mean, in a band of one standard deviation."))
                (figure(&leads, HALF, 290.0, "Who is ahead", "The result if the game ended after each turn."))
            }
            p.note {
                "A game has about " (each_game(run.report.moves)) " moves and " (each_game(run.report.battles)) " battles."
            }
        }
    })
}
