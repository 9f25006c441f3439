//! The first page of results: the verdict, the rates, the findings and the plots.

use egui::{Align2, FontId, Frame, Label, Margin, Rect, RichText, Sense, Ui, vec2};

use super::digest::Digest;
use super::inks::{Inks, contrast};
use super::{parts, plot};
use crate::editor::{form, theme};
use crate::playtest::{Results, Run, Topic, words};
use crate::scenario::{Edit, Scenario};

/// Gives the edit that takes up a param's value.
pub fn show(ui: &mut Ui, digest: &Digest, now: &Scenario) -> Option<Edit> {
    let (results, run) = (&*digest.results, digest.run());
    let (inks, main_inks) = (Inks::of(ui, run), Inks::of(ui, results.main()));
    let leading = digest.findings.iter().position(|it| !it.topic.is_caution()).unwrap_or(0);
    for finding in &digest.findings[..leading] {
        ui.colored_label(theme::of(ui).warning, &finding.text);
    }
    let (verdict, working) = digest.findings[leading].parts();
    ui.add(Label::new(RichText::new(verdict).font(theme::serif(20.0))).wrap());
    if !working.is_empty() {
        ui.add(Label::new(working).wrap());
    }
    let mut edit = tuned(ui, results, now);
    if let Some(plots) = &digest.comparison {
        let height = 90.0 + 36.0 * results.main().report.wins.len() as f32;
        let words = [
            ("Win rates", "Both are played on the same seeds."),
            ("The difference", "An interval that crosses the line is too close to tell."),
        ];
        parts::pair(ui, |ui, at| {
            plot::figure(ui, &main_inks, &plots[at], height, words[at].0, words[at].1)
        });
    }
    if let Some((param, plot)) = results.param().zip(digest.sweep.as_ref()) {
        ui.add_space(8.0);
        let (title, note) =
            (format!("Win rate against {param}"), "Each value is played on the same seeds.");
        plot::figure(ui, &main_inks, plot, 260.0, &title, note);
        edit = values(ui, results, param, now).or(edit);
    }
    if run.report.finished() > 0 {
        if results.runs().len() > 1 {
            theme::section(ui, &format!("Who wins with {}", run.name));
        }
        ui.add_space(4.0);
        cards(ui, run, &inks);
        spectrum(ui, run, &inks);
    }
    findings(ui, digest, leading + 1);
    if let Some((plot, note)) = &digest.margins {
        parts::pair(ui, |ui, at| match at {
            0 => plot::figure(ui, &inks, plot, 220.0, "Final margins", note),
            _ => levels(ui, run, &inks),
        });
    }
    if let Some(plots) = &digest.turns {
        let words = [
            ("The score by turn", "The mean, in a band of one standard deviation."),
            ("Who is ahead", "The result if the game ended after each turn."),
        ];
        parts::pair(ui, |ui, at| {
            plot::figure(ui, &inks, &plots[at], 220.0, words[at].0, words[at].1)
        });
    }
    if let Some(plot) = &digest.levels {
        ui.add_space(10.0);
        let height = 64.0 + 18.0 * (plot.y.ticks.len() * (plot.legend.len() + 1)) as f32;
        let note = "A verdict that holds at every level is the more likely to hold for people.";
        plot::figure(ui, &main_inks, plot, height, "Win rates by the players' level", note);
    }
    edit
}

fn has_value(now: &Scenario, results: &Results, value: &serde_json::Value) -> bool {
    let declared = results.param().and_then(|name| results.main().subject.param(name).ok());
    declared.is_some_and(|param| {
        let own = now.params.get(&param.name).unwrap_or(&param.default);
        own == value || own.as_f64().is_some_and(|own| Some(own) == value.as_f64())
    })
}

fn tuned(ui: &mut Ui, results: &Results, now: &Scenario) -> Option<Edit> {
    let (param, value) = (results.param()?, results.tuning()?.value);
    let setting = words::setting(param, value);
    if has_value(now, results, value) {
        ui.colored_label(theme::of(ui).accent, format!("✔ The scenario has {setting}."));
        return None;
    }
    let button = ui.add(theme::main_button(ui, &format!("Set {setting}")));
    let is_clicked = button.on_hover_text("Changes the scenario. Undo takes it back.").clicked();
    is_clicked.then(|| Edit::Param { name: param.into(), value: Some(value.clone()) })
}

/// A row for each value that was tried.
fn values(ui: &mut Ui, results: &Results, param: &str, now: &Scenario) -> Option<Edit> {
    let (main, points, mut edit) = (results.main(), results.sweep(), None);
    let outcomes: Vec<_> = main.outcomes().collect();
    let mut columns = vec![(param, 1.0), ("Games", 0.5)];
    columns.extend(outcomes.iter().map(|side| (main.outcome_title(*side), 1.0)));
    columns.push(("", 0.6));
    parts::table(ui, &columns, points.len(), |ui, row, column| {
        let (value, Run { report, .. }) = points[row];
        match (column, column.checked_sub(2).and_then(|at| outcomes.get(at))) {
            (0, _) => drop(ui.label(form::written(value))),
            (1, _) => drop(ui.label(words::number(report.finished()))),
            (_, Some(side)) => {
                parts::rate(ui, report.rate(side.map_or(report.draws, |it| report.wins[it])))
            }
            _ if has_value(now, results, value) => drop(ui.weak("In use")),
            _ => {
                let name = format!("Use {}", words::setting(param, value));
                if ui.button("Use").accessible_name(name).clicked() {
                    edit = Some(Edit::Param { name: param.into(), value: Some(value.clone()) });
                }
            }
        }
    });
    edit
}

/// Each outcome's rate, in large figures.
fn cards(ui: &mut Ui, run: &Run, inks: &Inks) {
    let outcomes: Vec<_> = run.outcomes().collect();
    let across = ((ui.available_width() / 170.0) as usize).clamp(1, outcomes.len());
    for row in outcomes.chunks(across) {
        ui.columns(across, |columns| {
            for (ui, side) in columns.iter_mut().zip(row) {
                let games = side.map_or(run.report.draws, |side| run.report.wins[side]);
                let Some(rate) = run.report.rate(games) else { continue };
                let margin = Margin { left: 16, ..Margin::symmetric(10, 6) };
                let frame = Frame::new().fill(theme::of(ui).sheet).corner_radius(4);
                let card = frame.inner_margin(margin).show(ui, |ui| {
                    ui.take_available_width();
                    ui.spacing_mut().item_spacing.y = 0.0;
                    let verb = if side.is_some() { " wins" } else { "" };
                    ui.add(Label::new(format!("{}{verb}", run.outcome_title(*side))).truncate());
                    ui.label(RichText::new(words::percent(rate.estimate)).font(theme::serif(26.0)));
                    let small =
                        format!("{} · {}", words::interval(rate), words::count(games, "game"));
                    ui.add(Label::new(RichText::new(small).size(12.5).weak()).truncate());
                });
                let rect = card.response.rect;
                ui.painter().rect_filled(rect.with_max_x(rect.left() + 5.0), 2, inks.side(*side));
            }
        });
    }
}

/// One bar of the victory levels, from the first side's best to its worst.
fn spectrum(ui: &mut Ui, run: &Run, inks: &Inks) {
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    let (levels, mut left) = (run.levels(), bar.left());
    for side in run.outcomes() {
        let mut own: Vec<_> = levels.iter().filter(|it| it.0 == side).zip(0_u8..).collect();
        let count = own.len() as f32;
        if side != Some(0) {
            own.reverse();
        }
        for ((_, level, games), rank) in own {
            let share = *games as f64 / run.report.finished() as f64;
            let right = left + bar.width() * share as f32;
            let part = Rect::from_x_y_ranges(left..=(right - 1.0).max(left), bar.y_range());
            let color =
                inks.side(side).lerp_to_gamma(theme::LIGHT.sheet, 0.6 * f32::from(rank) / count);
            ui.painter().rect_filled(part, 2, color);
            let (font, percent) = (FontId::proportional(12.0), words::percent(share));
            let fits = |text: &String| {
                ui.painter().layout_no_wrap(text.clone(), font.clone(), color).size().x + 6.0
                    < part.width()
            };
            let named = format!("{level} {percent}");
            if let Some(text) = [named.clone(), percent].into_iter().find(fits) {
                ui.painter().text(
                    part.center(),
                    Align2::CENTER_CENTER,
                    text,
                    font,
                    contrast(color),
                );
            }
            let id = ui.make_persistent_id(("level", side, rank));
            ui.interact(part, id, Sense::hover())
                .on_hover_text(format!("{}: {named}", run.outcome_title(side)));
            left = right;
        }
    }
}

fn findings(ui: &mut Ui, digest: &Digest, first: usize) {
    ui.add_space(4.0);
    theme::section(ui, "Findings");
    for finding in &digest.findings[first..] {
        // The library's own words for this name a flag of the command line.
        let text = match finding.topic {
            Topic::Levels if finding.text.contains("--") => {
                "To see whether the verdict depends on the players' skill, tick “Try the other levels too”."
            }
            _ => &finding.text,
        };
        ui.horizontal_top(|ui| {
            let colors = theme::of(ui);
            let color =
                if finding.topic == Topic::Failures { colors.error } else { colors.faded_ink };
            let heading = ui.label(RichText::new(finding.topic.title()).color(color));
            ui.add_space((76.0 - heading.rect.width()).max(0.0));
            ui.add(Label::new(text).wrap());
        });
    }
}

fn levels(ui: &mut Ui, run: &Run, inks: &Inks) {
    ui.label(theme::title(ui, "Victory levels"));
    let all = run.levels();
    let of = |side| all.iter().filter(move |(winner, ..)| *winner == side);
    let rows: Vec<_> = run.outcomes().flat_map(of).collect();
    let columns = [("Result", 2.2), ("Games", 0.7), ("Share", 1.5)];
    parts::table(ui, &columns, rows.len(), |ui, row, column| {
        let (side, level, games) = *rows[row];
        match (column, run.outcome_title(side)) {
            (0, title) if title == level => parts::keyed(ui, inks.side(side), title),
            (0, title) => parts::keyed(ui, inks.side(side), &format!("{title}: {level}")),
            (1, _) => drop(ui.label(words::number(games))),
            _ => parts::rate(ui, run.report.rate(games)),
        }
    });
}
