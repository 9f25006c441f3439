//! Asks what to call a variant, and where to save it.

use std::path::PathBuf;

use egui::Ui;

use super::path::PathDialog;
use super::picker::FilePicker;
use super::{Reply, first_box, modal};
use crate::editor::theme;
use crate::files::Root;
use crate::scenario::{Document, Edit};
use crate::words;

pub(in crate::editor) struct VariantDialog {
    title: String,
    has_had_keyboard: bool,
    /// The title of the scenario as it is stored.
    base: String,
    folder: PathBuf,
    /// The path that goes with the title. It follows the title until another is typed.
    proposed: PathBuf,
    path: PathDialog,
}

impl VariantDialog {
    pub fn new(document: &Document) -> VariantDialog {
        let now = &document.scenario().title;
        let base = document.as_stored().map_or(now.clone(), |it| it.scenario().title.clone());
        let here = std::env::current_dir().unwrap_or_default();
        let mut dialog = VariantDialog {
            title: if *now == base { format!("{now}, variant") } else { now.clone() },
            has_had_keyboard: false,
            base,
            folder: match document.root() {
                Root::Disk(folder) => here.join(folder).components().collect(),
                _ => here,
            },
            proposed: PathBuf::new(),
            path: PathDialog::default(),
        };
        dialog.propose();
        dialog
    }

    fn propose(&mut self) {
        let file = |name: &str| self.folder.join(format!("{name}.yaml"));
        let name = Some(crate::files::slug(&self.title)).filter(|name| !name.is_empty());
        let name =
            words::free_name(name.as_deref().unwrap_or("variant"), |name| file(name).exists());
        self.proposed = file(&name);
        self.path = PathDialog::at(&self.proposed).without_keyboard();
    }

    pub fn show(&mut self, ui: &Ui, picker: &dyn FilePicker, document: &mut Document) -> Reply<()> {
        let heading = "Save as a variant";
        modal(ui, heading, |ui| {
            let base = &self.base;
            ui.label(match document.is_modified() {
                true => {
                    format!("Your unsaved changes go in a small file. \"{base}\" stays as it is.")
                }
                false => {
                    format!("What you change next goes in a small file. \"{base}\" stays as it is.")
                }
            });
            theme::note(
                ui,
                "A variant follows later edits of its base. Playtest compares the two.",
            );
            let before = self.title.clone();
            ui.weak("Title");
            ui.name_inputs("Title", |ui| {
                first_box(ui, &mut self.title, &mut self.has_had_keyboard)
            });
            if self.title != before && self.path.path() == self.proposed {
                self.propose();
            }
            ui.weak("File");
            let mut path = self.path.ask(ui, "Save", |start| picker.pick_new(heading, start))?;
            if path.extension().is_none() && !path.is_dir() {
                path.set_extension("yaml");
            }
            let mut variant = document.clone();
            if !self.title.trim().is_empty() {
                variant.apply(Edit::Title(self.title.trim().into()));
            }
            variant.save_as_variant(&path).map_err(|problem| self.path.fail(vec![problem])).ok()?;
            *document = variant;
            Some(())
        })
    }
}
