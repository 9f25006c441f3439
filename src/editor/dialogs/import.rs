//! Asks for a roster or a Tiled map, and shows all that importing it would do.
//!
//! Invariant: what is imported is what was on show, for the scenario as it then was.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Image, RichText, ScrollArea, TextureHandle, Ui, Vec2, vec2};

use super::path::PathDialog;
use super::picker::FilePicker;
use super::{Reply, buttons, modal};
use crate::draw::{Scene, map};
use crate::editor::survey::{self, Latest};
use crate::editor::{form, problems, theme};
use crate::exchange::{Choices, Incoming, Match, Preview, Sort, targets};
use crate::game::{declared, rule_sets};
use crate::problem::Problem;
use crate::scenario::Document;
use crate::words::some_of;

const COLUMN: Vec2 = vec2(400.0, 420.0);
const PICTURE: Vec2 = vec2(400.0, 240.0);
const SORTS: [(Sort, &str); 4] = [
    (Sort::Column, "Columns"),
    (Sort::Side, "Sides"),
    (Sort::Kind, "Unit kinds"),
    (Sort::Tile, "Tiles"),
];

/// The most changed units that are listed.
const LISTED: usize = 200;

#[derive(Default)]
pub(in crate::editor) struct ImportDialog {
    path: PathDialog,
    file: Option<PathBuf>,
    incoming: Latest<PathBuf, Result<Arc<Incoming>, Problem>>,
    choices: Choices,
    /// The rule set of a new scenario, once one is chosen.
    rules: Option<String>,
    trial: Latest<Asked, Result<Trial, Vec<Problem>>>,
}

/// What a trial depends on: the choices, the rule set of a new scenario, and the revision of an open one.
type Asked = (Choices, Option<String>, Option<u64>);

/// An import that has been worked out.
struct Trial {
    /// The scenario before it.
    document: Document,
    preview: Preview,
    /// What a name of each of the [`SORTS`] may stand for.
    targets: [Vec<String>; 4],
    picture: Option<TextureHandle>,
}

/// An import that the designer has agreed to.
pub(in crate::editor) struct Agreed {
    pub preview: Preview,
    /// The scenario to open for it, if none is.
    pub new: Option<Document>,
    pub is_map: bool,
}

impl Trial {
    fn new(ctx: &Context, incoming: &Incoming, document: Document, choices: &Choices) -> Trial {
        let preview = incoming.preview(&document, choices);
        let catalog = declared(&document).unwrap_or_default();
        let picture = (incoming.is_map() && preview.problems.is_empty()).then(|| {
            let mut after = document.clone();
            preview.apply(&mut after);
            let catalog = declared(&after).unwrap_or_default();
            let frame = map::whole_frame(&after.scenario().map.grid);
            let zoom = (PICTURE / vec2(frame.size().x, frame.size().y)).min_elem();
            let scene = Scene { uncropped: true, ..Scene::new(after.scenario(), &catalog) };
            survey::picture(ctx, &scene, frame, zoom * ctx.pixels_per_point())
        });
        let targets = SORTS.map(|(sort, _)| targets(sort, &document, &catalog));
        Trial { document, preview, targets, picture }
    }
}

impl ImportDialog {
    pub fn of(file: &Path) -> ImportDialog {
        ImportDialog { path: PathDialog::at(file), file: Some(file.into()), ..Default::default() }
    }

    /// With no `open` scenario, the import makes one.
    pub fn show(
        &mut self,
        ui: &Ui,
        picker: &dyn FilePicker,
        open: Option<&Document>,
    ) -> Reply<Agreed> {
        let Some((file, incoming)) = self.read(ui) else {
            let title = "Import";
            return modal(ui, title, |ui| {
                ui.label(
                    "A roster (.csv, .tsv, .xlsx, .ods), or a hexagonal Tiled map (.tmx, .tmj).",
                );
                theme::note(ui, "You see what would change before anything does.");
                let verb = if self.file.is_some() { "Reading…" } else { "Next" };
                self.file =
                    self.path.ask(ui, verb, |start| picker.pick(title, start)).or(self.file.take());
                None
            });
        };
        self.choices.declare |= open.is_none();
        let key = (self.choices.clone(), self.rules.clone(), open.map(Document::revision));
        self.trial.ask(ui, key.clone(), || {
            let (ctx, incoming, open, (choices, rules, _)) =
                (ui.ctx().clone(), incoming.clone(), open.cloned(), key);
            let title = crate::kit::title(&file.with_extension(""));
            move || {
                let new = || incoming.new_scenario(&title, rules.as_deref(), &choices);
                Ok(Trial::new(&ctx, &incoming, open.map_or_else(new, Ok)?, &choices))
            }
        });
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        modal(ui, &format!("Import {name}"), |ui| {
            ui.set_width(2.0 * COLUMN.x + 20.0);
            ui.horizontal_top(|ui| {
                column(ui, "choices", |ui| self.form(ui, &incoming, open.is_none()));
                ui.add_space(12.0);
                column(ui, "outcome", |ui| match self.trial.last() {
                    Some(Ok(trial)) => outcome(ui, trial),
                    Some(Err(problems)) => {
                        problems.iter().for_each(|it| drop(problems::line(ui, it)))
                    }
                    None => theme::note(ui, "Working it out…"),
                });
            });
            let trial = self.trial.current().and_then(|it| it.as_ref().ok());
            let trial = trial.filter(|it| it.preview.problems.is_empty());
            let Trial { document, preview, .. } =
                buttons(ui, "Import", trial.is_some(), |_| {}).then_some(trial)??;
            let new = open.is_none().then(|| document.clone());
            Some(Agreed { preview: preview.clone(), new, is_map: incoming.is_map() })
        })
    }

    /// The file, once it has been named and read.
    fn read(&mut self, ctx: &Context) -> Option<(PathBuf, Arc<Incoming>)> {
        let file = self.file.clone()?;
        self.incoming.ask(ctx, file.clone(), || {
            let file = file.clone();
            move || Incoming::read(&file).map(Arc::new)
        });
        match self.incoming.current()?.clone() {
            Ok(incoming) => Some((file, incoming)),
            Err(problem) => {
                (self.file, self.incoming) = Default::default();
                self.path.fail(vec![problem]);
                None
            }
        }
    }

    fn form(&mut self, ui: &mut Ui, incoming: &Incoming, is_new: bool) {
        let trial = self.trial.last().and_then(|it| it.as_ref().ok());
        if let Some(trial) = trial.filter(|_| is_new) {
            let options = rule_sets().into_iter().map(|name| (name, name));
            let list = |ui: &mut Ui| form::choice(ui, &trial.document.scenario().rules, options);
            if let Some(rules) = form::row(ui, "Rule set", "That of the new scenario.", list) {
                self.rules = Some(rules);
                self.choices.names.clear();
            }
        }
        let (parts, choices) = (incoming.parts(), &mut self.choices);
        if parts.len() > 1 {
            let [label, all] = if incoming.is_map() {
                ["Layer", "All that show"]
            } else {
                ["Worksheet", "The likeliest"]
            };
            let options = [("", all)].into_iter().chain(parts.iter().map(|it| (*it, *it)));
            let list = |ui: &mut Ui| {
                form::choice(ui, choices.part.as_deref().unwrap_or_default(), options)
            };
            if let Some(part) = form::row(ui, label, "", list) {
                choices.part = Some(part).filter(|it| !it.is_empty());
                choices.names.clear();
            }
        }
        match (is_new, incoming.is_map()) {
            (true, _) => {}
            (_, true) => drop(
                ui.checkbox(&mut choices.move_units, "Lift units from hexes that the map lacks"),
            ),
            (_, false) => {
                ui.checkbox(&mut choices.declare, "Declare unknown columns, kinds and sides");
                ui.checkbox(&mut choices.move_units, "Move units to the roster's hexes");
                ui.checkbox(&mut choices.remove_missing, "Remove the units that the roster lacks");
            }
        }
        let Some(Trial { preview, targets, .. }) = trial else { return };
        for ((sort, title), targets) in SORTS.into_iter().zip(targets) {
            for (index, found) in preview.matches.iter().filter(|it| it.sort == sort).enumerate() {
                if index == 0 {
                    theme::section(ui, title);
                }
                let picked = ui.push_id((title, index), |ui| mapping(ui, found, targets)).inner;
                if let Some(to) = picked {
                    // The sides and kinds that were chosen may be those of another column.
                    let is_column = |name: &String| {
                        preview.matches.iter().any(|it| it.sort == sort && it.from == *name)
                    };
                    let is_moved = sort == Sort::Column
                        && [Some(&to), found.to.as_ref()]
                            .iter()
                            .flatten()
                            .any(|it| ["side", "kind"].contains(&it.as_str()));
                    choices.names.retain(|name, _| !is_moved || is_column(name));
                    choices.names.insert(found.from.clone(), to);
                }
            }
        }
    }
}

fn column(ui: &mut Ui, id: &str, add: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ui.set_width(COLUMN.x);
        let height = COLUMN.y.min(ui.content_rect().height() - 200.0).max(120.0);
        ScrollArea::vertical()
            .id_salt(id)
            .auto_shrink(false)
            .min_scrolled_height(height)
            .max_height(height)
            .show(ui, add);
    });
}

/// A name in the file, and the list of what it may stand for.
fn mapping(ui: &mut Ui, found: &Match, targets: &[String]) -> Option<String> {
    let to = found.to.as_deref().unwrap_or_default();
    let own = format!("{to} (new)");
    let none = match found.sort {
        Sort::Column => Some(("", "Left out")),
        _ if found.is_new => None,
        Sort::Tile => Some(("", "A terrain of its own")),
        _ => found.to.is_none().then_some(("", "Choose one")),
    };
    let known = targets.iter().map(|name| (&**name, &**name));
    let options = found.is_new.then_some((to, &*own)).into_iter().chain(none).chain(known);
    form::row(ui, &found.from, "", |ui| {
        ui.visuals_mut().override_text_color = found.to.is_none().then(|| theme::of(ui).warning);
        form::choice(ui, to, options)
    })
}

fn outcome(ui: &mut Ui, Trial { preview, picture, .. }: &Trial) {
    if !preview.problems.is_empty() {
        ui.label(RichText::new("Nothing is imported until these are mended.").strong());
        for problem in &preview.problems {
            let file = problem.file.rsplit(std::path::is_separator).next().unwrap_or_default();
            problems::line(ui, &Problem { file: file.into(), ..problem.clone() });
        }
        return;
    }
    ui.label(RichText::new(&preview.summary).strong());
    if let Some(picture) = picture {
        ui.add(
            Image::new(picture)
                .fit_to_exact_size(picture.resolution_vec2() / ui.pixels_per_point()),
        );
    }
    preview.notes.iter().for_each(|note| theme::note(ui, note));
    for (title, ids) in [("New", &preview.added), ("Missing from the roster", &preview.missing)] {
        if !ids.is_empty() {
            theme::section(ui, title);
            ui.label(some_of(ids));
        }
    }
    for (index, (id, changes)) in preview.changed.iter().take(LISTED).enumerate() {
        if index == 0 {
            theme::section(ui, "Changed");
        }
        ui.label(format!("{id}: {}", changes.join(", ")));
    }
    if preview.changed.len() > LISTED {
        theme::note(ui, &format!("And {} more.", preview.changed.len() - LISTED));
    }
}
