//! The after-action report: one game as one page of HTML, with a map for each turn.
//!
//! Invariant: it needs no other file and runs no script, and the same save gives the same bytes. What
//! people wrote reaches it only through the template's escaping, or that of the SVG writer.

mod maps;

use maud::{Markup, html};

use crate::draw::Scene;
use crate::draw::picture::Ink;
use crate::draw::plot::{Axis, Mark, Plot};
use crate::game::{Chapter, Game, HeldHex, LogLine, UnitStatus};
use crate::hex::Hex;
use crate::playtest::html::{WIDE, figure, page, swatch};
use crate::playtest::words::count;
use crate::problem::Problem;
use crate::scenario::{Objective, Unit};
use crate::state::number_text;
use maps::Maps;

/// The most turns whose scores are also given as a table.
const MOST_COLUMNS: usize = 24;

struct Account<'a> {
    game: &'a Game,
    scene: Scene<'a>,
    chapters: Vec<Chapter>,
}

/// The report of a game as far as it has gone, as a self-contained HTML document.
pub fn to_html(game: &Game) -> Result<String, Problem> {
    let scenario = game.scenario();
    if game.has_secrets() && game.decision().is_some() {
        let problem = Problem::error(game.main_file(), "a report would show what the rules hide");
        return Err(problem.with_help("Write it once the game is over."));
    }
    let account =
        &Account { game, scene: Scene::new(scenario, game.catalog()), chapters: game.story()? };
    let free = |held: &HeldHex| Objective { held_by: None, ..held.objective() };
    let objectives = Vec::from_iter(
        account.chapters.iter().take(1).flat_map(|it| &it.view.objectives).map(free),
    );
    let (maps, log) = (Maps::new(account, &objectives), game.log());
    let (moves, battles) = game.moves_and_battles();
    let by = [("by", &scenario.author), ("version", &scenario.version)];
    let meta = html! {
        @for (word, text) in by { @if let Some(text) = text { span { (word) " " (text) } } }
        span { (count(moves as u64, "move")) " and " (count(battles as u64, "battle")) }
        @if game.setup().is_match { span { "a match" } } @else { span { "seed " (game.setup().seed) } }
    };
    let main = html! {
        (account.verdict())
        @if let Some(briefing) = &scenario.briefing { section { h2 { "The situation" } p.told { (briefing.trim()) } } }
        @if game.result().is_some() && !scenario.briefings.is_empty() {
            section.pair {
                @for (side, text) in &scenario.briefings { div { h3 { (game.side_title(side)) " was told" } p.told { (text.trim()) } } }
            }
        }
        (account.track())
        (maps.shared)
        @for index in 0..account.chapters.len() { (account.chapter(index, &maps, &log)) }
        (account.all_losses())
    };
    let footer =
        html! { "Arrows are moves, bursts are battles, and crosses are units that were lost." };
    Ok(page(
        "After-action report",
        &scenario.title,
        include_str!("style.css"),
        [meta, main, footer],
    ))
}

impl Account<'_> {
    fn ink(&self, side: &str) -> Ink {
        self.scene.side_color(side).into()
    }

    fn verdict(&self) -> Markup {
        let Some(result) = self.game.result() else {
            let turns = self.game.scenario().turns;
            return html! { section.verdict { h2 { "The game goes on" } p { "It stands in turn " (self.game.turn()) " of " (turns) "." } } };
        };
        html! {
            section.verdict {
                h2 { @if let Some(side) = &result.winner { (self.game.side_title(side)) " wins: " } (result.level) }
                p { (result.reason.unwrap_or_default()) }
            }
            section.cards {
                @for score in &result.scores {
                    div.card style={ "border-color:" (crate::playtest::html::css(self.ink(&score.side))) } {
                        h3 { (self.game.side_title(&score.side)) }
                        p.big { (number_text(score.total)) }
                        p.note { (Vec::from_iter(score.parts.iter().map(|(part, n)| format!("{part} {}", number_text(*n)))).join(" · ")) }
                    }
                }
            }
        }
    }

    /// The victory point track.
    fn track(&self) -> Markup {
        let sides = || self.scene.sides.iter().enumerate();
        let points = |side: usize| {
            self.chapters.iter().map(move |it| [it.turn.into(), it.view.scores[side].total])
        };
        let range = |axis: usize, start: [f64; 2]| {
            sides()
                .flat_map(|(side, _)| points(side))
                .fold(start, |[low, high], it| [low.min(it[axis]), high.max(it[axis])])
        };
        let [low, high] = range(1, [0.0, 1.0]);
        let plot = Plot {
            x: Axis::new("After turn", range(0, [f64::MAX, 1.0]), 1.0, number_text),
            y: Axis::new("Points", [low, high + (high - low) * 0.04], 1.0, number_text),
            marks: sides()
                .map(|(side, name)| Mark::Line(points(side).collect(), self.ink(name)))
                .collect(),
            legend: sides()
                .map(|(_, name)| (self.game.side_title(name).into(), self.ink(name)))
                .collect(),
        };
        html! {
            section {
                h2 { "Victory points" }
                (figure(&plot, WIDE, 280.0, "The score after each turn", ""))
                @if self.chapters.len() <= MOST_COLUMNS {
                    div.scroll { table {
                        tr { th { "Turn" } @for it in &self.chapters { th { @if it.turn == 0 { "Start" } @else { (it.turn) } } } }
                        @for (side, name) in sides() {
                            tr { td { (self.game.side_title(name)) } @for [_, total] in points(side) { td { (number_text(total)) } } }
                        }
                    } }
                }
            }
        }
    }

    /// The units that were lost in a chapter, each with the hex where it last stood.
    fn losses(&self, index: usize) -> impl Iterator<Item = (&Unit, Option<Hex>)> {
        let (now, before) = (&self.chapters[index], &self.chapters[index.saturating_sub(1)].view);
        let is_new = |at: &usize| before.statuses.get(*at) != Some(&UnitStatus::Eliminated);
        let lost =
            (0..now.view.units.len()).filter(|at| now.view.statuses[*at] == UnitStatus::Eliminated);
        lost.filter(is_new).map(|at| {
            let moved = now
                .deeds
                .trails
                .get(&crate::game::UnitId::new(at))
                .and_then(|it| it.last().copied());
            (&now.view.units[at], moved.or_else(|| before.units.get(at)?.at))
        })
    }

    /// What changed hands in a chapter, in words.
    fn captures(&self, index: usize) -> Vec<String> {
        let (before, map) =
            (&self.chapters[index.saturating_sub(1)].view.objectives, self.scene.map);
        let was = std::collections::HashMap::<Hex, _>::from_iter(
            before.iter().map(|it| (it.hex, &it.held_by)),
        );
        let changed = self.chapters[index]
            .view
            .objectives
            .iter()
            .filter(|it| was.get(&it.hex) != Some(&&it.held_by));
        let told = changed.filter_map(|it| {
            let (side, label) =
                (self.game.side_title(it.held_by.as_ref()?), map.grid.label(it.hex));
            Some(match map.places.iter().find(|(_, hexes)| hexes.contains(&it.hex)) {
                Some((place, _)) => format!("{side} takes {label}, {place}."),
                None => format!("{side} takes {label}."),
            })
        });
        told.collect()
    }

    fn chapter(&self, index: usize, maps: &Maps, log: &[LogLine]) -> Markup {
        let Chapter { turn, view, deeds, .. } = &self.chapters[index];
        let title = if *turn == 0 { "The set-up".into() } else { format!("Turn {turn}") };
        let lines = &log
            [log.partition_point(|it| it.turn < *turn)..log.partition_point(|it| it.turn <= *turn)];
        let moved = deeds.trails.values().filter(|trail| trail.len() > 1).count();
        let note = self.game.turn_note(*turn).trim();
        html! {
            section.chapter {
                h2 {
                    (title)
                    @if let Some(name) = view.turn_title.as_ref().filter(|_| *turn > 0) { small { (name) } }
                    span.legend { @for it in &view.scores { span { (swatch(self.ink(&it.side))) (self.game.side_title(&it.side)) " " b { (number_text(it.total)) } } } }
                }
                figure {
                    (maps.after(index, &title))
                    figcaption {
                        @if *turn > 0 {
                            p { (count(moved as u64, "unit")) " moved, and " (count(deeds.battles.len() as u64, "battle")) " took place. " (self.captures(index).join(" ")) }
                        }
                        @for side in self.scene.sides {
                            @let lost = Vec::from_iter(self.losses(index).filter(|it| it.0.side == *side).map(|it| it.0.title()));
                            @if !lost.is_empty() { p { b { (self.game.side_title(side)) " lost: " } (lost.join(", ")) } }
                        }
                        @if !note.is_empty() { blockquote.told { (note) } }
                        @if !lines.is_empty() {
                            details {
                                summary { "The log" }
                                @for phase in lines.chunk_by(|a, b| a.phase == b.phase) {
                                    @if let Some(name) = &phase[0].phase { h3 { (name) } }
                                    ul { @for line in phase { li { (line.text) } } }
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    fn all_losses(&self) -> Markup {
        let all = || {
            self.chapters
                .iter()
                .enumerate()
                .flat_map(|(index, it)| self.losses(index).map(|lost| (it.turn, lost)))
        };
        html! {
            section {
                h2 { "Losses" }
                div.pair {
                    @for side in self.scene.sides {
                        @let own = Vec::from_iter(all().filter(|(_, (unit, _))| unit.side == *side));
                        div {
                            h3 { (swatch(self.ink(side))) (self.game.side_title(side)) ": " (count(own.len() as u64, "unit")) }
                            @if !own.is_empty() {
                                table {
                                    tr { th { "Unit" } th { "Turn" } th { "Hex" } }
                                    @for (turn, (unit, hex)) in own {
                                        tr {
                                            td { (unit.title()) @if let Some(formation) = &unit.formation { " " small { (formation) } } }
                                            td { (turn) }
                                            td { (hex.map(|hex| self.scene.map.grid.label(hex)).unwrap_or_default()) }
                                        }
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Writes the report to a file whose name ends in `.html`, whole or not at all.
pub fn write(game: &Game, path: &std::path::Path) -> Result<(), Problem> {
    let refuse =
        |cause: String, help: &str| Problem::error(path.to_string_lossy(), cause).with_help(help);
    if !path
        .extension()
        .is_some_and(|end| ["html", "htm"].iter().any(|it| end.eq_ignore_ascii_case(it)))
    {
        return Err(refuse("a report's name ends in .html".into(), "Choose another name."));
    } else if Game::is_save(path) {
        return Err(refuse(
            "this file is a saved game".into(),
            "Choose another name, so that it is not lost.",
        ));
    }
    crate::files::write_atomically(path, to_html(game)?.as_bytes()).map_err(|error| {
        refuse(
            format!("cannot write it: {error}"),
            "Choose a folder that exists and can be written.",
        )
    })
}
