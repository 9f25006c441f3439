//! The Tests page: the rule tests of the scenario, and of the shipped scripts that it loads.
//!
//! Invariant: what is on show is of the scenario as it is now. A run that is outdated stops after
//! the test that it is at.

use std::sync::mpsc::{Receiver, channel};

use egui::{Button, CentralPanel, RichText, ScrollArea, Ui};

use super::files;
use crate::editor::job::Job;
use crate::editor::jump::Jump;
use crate::editor::{problems, theme};
use crate::files::{Root, TESTS};
use crate::scenario::{Document, Edit};
use crate::testing::{Outcome, Suite};
use crate::words;

const FIRST_TEST: &str = r#"-- Each test starts a game, gives orders, and expects a result.

test("the computer can play the scenario to its end", function()
  local t = setup({ seed = 1 })
  t:play_out("quick")
  expect(t:decision(), nil)
end)
"#;

struct Run {
    /// The document's revision, and the shipped script that is tested in its place.
    of: (u64, Option<String>),
    coming: Receiver<Outcome>,
    job: Option<Job<()>>,
    outcomes: Vec<Outcome>,
}

#[derive(Default)]
pub(super) struct TestsPage {
    shipped: Option<String>,
    run: Option<Run>,
}

impl Run {
    fn start(ui: &Ui, document: &Document, shipped: Option<String>) -> Run {
        let ((sender, coming), ctx) = (channel(), ui.ctx().clone());
        let suite =
            shipped.as_deref().and_then(Suite::shipped).map_or_else(|| Suite::of(document), Ok);
        let job = Job::spawn(ui, move || {
            let tell = |outcome| sender.send(outcome).inspect(|()| ctx.request_repaint()).is_ok();
            match suite {
                Ok(suite) => suite.run("", tell),
                Err(problem) => drop(tell(Outcome::unwritten(problem))),
            }
        });
        Run { of: (document.revision(), shipped), coming, job: Some(job), outcomes: Vec::new() }
    }

    fn summary(&self, ui: &Ui) -> RichText {
        let (colors, all) = (theme::of(ui), self.outcomes.len());
        match (self.outcomes.iter().filter(|it| it.failure.is_some()).count(), &self.job) {
            (0, Some(_)) => RichText::new(format!("Running: {all} passed so far…")),
            (0, None) => RichText::new(format!("{all} passed")).color(colors.accent),
            (failed, _) => RichText::new(format!("{failed} of {all} failed")).color(colors.error),
        }
    }
}

impl TestsPage {
    pub fn show(&mut self, ui: &mut Ui, document: &Document) -> Option<Edit> {
        let scenario = document.scenario();
        let has_tests = |name: &&String| Suite::shipped(name).is_some_and(|it| it.has_files());
        let shipped: Vec<&String> =
            [&scenario.rules].into_iter().chain(&scenario.mods).filter(has_tests).collect();
        self.shipped.take_if(|name| !shipped.contains(&&*name));
        self.run.take_if(|run| run.of != (document.revision(), self.shipped.clone()));
        let run = self.run.get_or_insert_with(|| Run::start(ui, document, self.shipped.clone()));
        Job::take(&mut run.job);
        run.outcomes.extend(run.coming.try_iter());

        let (mut edit, mut is_again) = (None, false);
        CentralPanel::default().frame(theme::panel(ui)).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.shipped, None, "This scenario");
                for name in shipped {
                    ui.selectable_value(&mut self.shipped, Some(name.clone()), name).on_hover_text("Its own tests, which are examples too.");
                }
                ui.separator();
                is_again = ui.button("Run again").clicked();
                if ui.button("Add a file of tests").clicked() {
                    let file = |name: &str| format!("{TESTS}/{name}.lua");
                    let name = file(&words::free_name("scenario", |name| document.text(&file(name)).is_ok()));
                    Jump::Script(name.clone(), Some(3)).go(ui);
                    edit = Some(Edit::ScriptText { name, text: FIRST_TEST.into() });
                }
                ui.label(run.summary(ui).strong());
            });
            if self.shipped.is_none() && matches!(document.root(), Root::Shipped(_)) && document.is_modified() {
                theme::note(ui, "These are the tests of the shipped scenario, which your changes may rightly fail.");
            }
            ui.separator();
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| list(ui, &run.outcomes));
        });
        self.run.take_if(|_| is_again);
        edit
    }
}

/// Failures come first.
fn list(ui: &mut Ui, outcomes: &[Outcome]) {
    files::close_rows(ui);
    let (failed, passed): (Vec<_>, Vec<_>) = outcomes.iter().partition(|it| it.failure.is_some());
    let mut last = None;
    for Outcome { file, line, name, failure } in failed.into_iter().chain(passed) {
        let heading = if failure.is_some() { "Failed" } else { files::title(file) };
        if last.replace(heading) != Some(heading) {
            ui.add_space(6.0);
            theme::section(ui, heading);
        }
        let mark = match failure {
            Some(_) => RichText::new("✖").color(theme::of(ui).error),
            None => RichText::new("✔").color(theme::of(ui).accent),
        };
        let row = ui.add(Button::new((mark, name)).frame_when_inactive(false).truncate());
        if row.accessible_name(name).clicked() && file.ends_with(".lua") {
            Jump::Script(file.clone(), *line).go(ui);
        }
        if let Some(problem) = failure {
            ui.indent((file, name), |ui| problems::link(ui, problem));
            ui.add_space(4.0);
        }
    }
}
