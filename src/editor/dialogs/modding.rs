//! Asks for a new mod or rule set, and makes its folder.

use egui::Ui;

use super::path::PathDialog;
use super::picker::FilePicker;
use super::{Reply, modal};
use crate::editor::{form, survey, theme};
use crate::game::rule_sets;
use crate::kit::{self, Template};
use crate::scenario::Document;
use crate::words;

pub(in crate::editor) struct ModdingDialog {
    template: Template,
    rules: String,
    path: PathDialog,
}

impl Default for ModdingDialog {
    fn default() -> ModdingDialog {
        let here = std::env::current_dir().unwrap_or_default();
        let folder = here.join(words::free_name("my-rules", |name| here.join(name).exists()));
        ModdingDialog {
            template: Template::Mod,
            rules: rule_sets()[0].into(),
            path: PathDialog::at(&folder),
        }
    }
}

impl ModdingDialog {
    pub fn show(&mut self, ui: &Ui, picker: &dyn FilePicker) -> Reply<Document> {
        let title = "New mod or rule set";
        modal(ui, title, |ui| {
            let sorts = [
                (Template::Mod, "A mod of a shipped rule set"),
                (Template::RuleSet, "A whole rule set"),
            ];
            survey::either(ui, ["Make", ""], &mut self.template, sorts);
            if self.template == Template::Mod {
                let options = rule_sets().into_iter().map(|name| (name, name));
                let picked =
                    form::row(ui, "Rule set", "", |ui| form::choice(ui, &self.rules, options));
                self.rules = picked.unwrap_or(self.rules.clone());
            }
            theme::note(
                ui,
                "It comes with tests, and a small scenario to try it in. Name a new or empty folder.",
            );
            let folder =
                self.path.ask_for_folder(ui, "Create", |start| picker.pick_new(title, start))?;
            let made = kit::start(self.template, &kit::title(&folder), &self.rules, None).and_then(
                |mut document| {
                    document
                        .save_as(&folder)
                        .and_then(|()| kit::write(&document, &folder))
                        .map_err(|it| vec![it])?;
                    Ok(document)
                },
            );
            made.map_err(|problems| self.path.fail(problems)).ok()
        })
    }
}
