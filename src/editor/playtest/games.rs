//! The page of games to watch: those that stand out, any by its seed, and those that failed.

use egui::Ui;

use super::parts;
use crate::editor::{form, problems, theme};
use crate::playtest::{Notable, Results, Run, words};
use crate::state::number_text;

/// The most failures that are listed for one run.
const FAILURES: usize = 20;

/// How a game that stands out ended.
fn ending(run: &Run, which: Notable) -> String {
    let first = &run.subject.sides[0];
    match run.report.notable_margin(which) {
        None => "It opens at its last good position.".into(),
        Some(0.0) => "It ends level on points.".into(),
        Some(margin) => {
            let (points, how) =
                (number_text(margin.abs()), if margin > 0.0 { "ahead" } else { "behind" });
            format!("{first} ends {points} {how} on points.")
        }
    }
}

fn watch(ui: &mut Ui, what: &str) -> bool {
    ui.button("▶ Watch").accessible_name(format!("Watch {what}")).clicked()
}

/// `seed` is the one that has been typed. Gives the game that is asked for.
pub fn show<'a>(
    ui: &mut Ui,
    results: &'a Results,
    run: &'a Run,
    seed: &mut Option<u64>,
) -> Option<(&'a Run, u64)> {
    let mut wanted = None;
    ui.label(theme::title(ui, "Games to watch"));
    theme::note(ui, "Each opens in Play mode, where the timeline steps through it.");
    let notable = Notable::ALL.iter().filter_map(|it| Some((*it, run.report.notable(*it)?)));
    let notable: Vec<_> = notable.collect();
    let columns = [("", 0.8), ("Game", 1.0), ("Seed", 0.7), ("Result", 3.4)];
    parts::table(ui, &columns, notable.len(), |ui, row, column| {
        let (which, seed) = notable[row];
        match column {
            0 if watch(ui, &format!("the {} game", which.name())) => wanted = Some((run, seed)),
            1 => drop(ui.label(which.title())),
            2 => drop(ui.label(seed.to_string())),
            3 => drop(ui.label(ending(run, which))),
            _ => {}
        }
    });
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        let shown = seed.unwrap_or(run.batch.setup.seed);
        let parse = |text: &str| text.parse().map_err(|_| "Type a whole number.".into());
        let typed = ui.allocate_ui(egui::vec2(280.0, 24.0), |ui| {
            form::row(ui, "Any seed", "", |ui| form::parsed(ui, &shown.to_string(), "", parse))
        });
        *seed = typed.inner.or(*seed);
        wanted = watch(ui, "the game with this seed").then_some((run, shown)).or(wanted);
    });
    for run in results.runs().iter().filter(|run| run.report.errors > 0) {
        ui.add_space(10.0);
        let which =
            if results.runs().len() > 1 { format!(" with {}", run.name) } else { "".into() };
        let count = words::count(run.report.errors, "game");
        theme::section(ui, &format!("{count} did not finish{which}"));
        if run.report.errors > FAILURES as u64 {
            theme::note(ui, &format!("These are the first {FAILURES}."));
        }
        for (seed, problem) in run.report.failures.iter().take(FAILURES) {
            ui.horizontal_top(|ui| {
                wanted = watch(ui, &format!("seed {seed}")).then_some((run, *seed)).or(wanted);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    let how = if problem.is_limit { "was stopped at a limit" } else { "failed" };
                    ui.label(format!("Seed {seed} {how}"));
                    problems::link(ui, problem);
                });
            });
        }
    }
    wanted
}
