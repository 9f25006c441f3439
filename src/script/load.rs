//! Finds a scenario's scripts and runs them: the standard scripts, the rule set, its mods and the
//! scenario's own script, in that order.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use mlua::{Function, ObjectLike};

use super::about::{About, Patched};
use super::declared;
use super::phases::{self, Phase};
use super::sandbox::Sandbox;
use crate::catalog::Catalog;
use crate::files::{Folder, SHIPPED, is_missing, required_file, script_files, shipped_scripts};
use crate::problem::{Problem, suggest};
use crate::scenario::Document;

/// The files that scripts come from, and those read so far.
#[derive(Default)]
pub(super) struct Scripts {
    folder: Folder,
    /// The scenario's main file, which takes the blame when no script can.
    pub home: String,
    pub loaded: RefCell<BTreeMap<String, String>>,
    /// The names in `rules`, for suggestions.
    pub rule_names: RefCell<Vec<String>>,
    /// The designer's own wraps and patches: the first suspects when a shipped rule fails.
    pub changes: RefCell<Vec<RuleChange>>,
    /// The file of each wrap of `verdict`, shipped or not.
    pub verdict_wraps: RefCell<Vec<String>>,
    /// Which is being loaded: the standard scripts, the rule set, each mod, and then the script.
    pub entry: Cell<usize>,
    pub abouts: RefCell<Vec<About>>,
    pub patched: RefCell<Vec<Patched>>,
}

pub(super) struct RuleChange {
    /// `wrap`, `patch` or `remembering`.
    pub how: String,
    /// The rule or chart.
    pub name: String,
    pub place: (Rc<str>, u32),
}

impl Scripts {
    pub fn new(folder: Folder, home: &str) -> Rc<Scripts> {
        Rc::new(Scripts { folder, home: home.into(), ..Scripts::default() })
    }

    pub fn load(&self, file: &str) -> Result<String, String> {
        let text =
            self.folder.read(file).map_err(|error| format!("cannot read {file}: {error}"))?;
        self.loaded.borrow_mut().insert(file.into(), text.clone());
        Ok(text)
    }

    pub fn texts(&self) -> Vec<(String, String)> {
        self.loaded.borrow().clone().into_iter().collect()
    }

    fn exists(&self, file: &str) -> bool {
        !self.folder.read(file).is_err_and(|error| is_missing(&error))
    }

    /// The mend, if any of some missing files is there in another letter case.
    fn case_help(&self, files: impl IntoIterator<Item = String>) -> Option<String> {
        files.into_iter().find_map(|file| self.folder.case_help(&file))
    }

    /// The file that `require(name)` means in `file`.
    pub fn beside(&self, file: &str, name: &str) -> Result<String, String> {
        let wanted = required_file(file, name).ok_or_else(|| {
            format!(
                "require cannot load \"{name}\". Name a file in this script's folder or below it."
            )
        })?;
        if !self.exists(&wanted) {
            return Err(format!(
                "there is no file {wanted} for require to load. {}",
                self.case_help([wanted.clone()]).unwrap_or("Check its name.".into())
            ));
        }
        Ok(wanted)
    }

    /// The first file of a shipped rule set or mod. `shelf` is `rules` or `mods`.
    pub fn find_shipped(&self, shelf: &str, name: &str) -> Result<String, String> {
        self.on_shelf(shelf, name, " among the shipped ones, which alone can be built on by name")
    }

    /// `places` says where it was looked for.
    fn on_shelf(&self, shelf: &str, name: &str, places: &str) -> Result<String, String> {
        let shipped = shipped_scripts(shelf);
        self.first_file(&format!("{SHIPPED}{shelf}/{name}")).ok_or_else(|| {
            let what = if shelf == "rules" { "rule set" } else { "mod" };
            let mend = self.case_help(script_files(name)).unwrap_or_else(|| suggest(name, shipped));
            format!("there is no {what} \"{name}\"{places}. {mend}")
        })
    }

    /// A designer's own files come first, so that no later shipped name can take their place.
    fn find(&self, shelf: &str, name: &str) -> Result<String, String> {
        self.first_file(name)
            .map_or_else(|| self.on_shelf(shelf, name, ", shipped or beside the scenario"), Ok)
    }

    fn first_file(&self, path: &str) -> Option<String> {
        script_files(path).into_iter().find(|file| self.exists(file))
    }
}

/// A scenario's scripts, run and frozen.
pub(crate) struct Rules {
    pub catalog: Catalog,
    pub(super) phases: Vec<Phase>,
    pub(super) overlays: Vec<super::overlays::Declared>,
    pub(super) aids: Vec<super::aids::Declared>,
    pub(super) sheets: Vec<super::sheets::Declared>,
    /// Each function in `rules`, with its wraps.
    pub(super) named: HashMap<String, Function>,
    pub(super) rule_set_file: String,
    pub(super) sandbox: Sandbox,
}

impl Rules {
    pub fn load(document: &Document, folder: Folder) -> Result<Rules, Vec<Problem>> {
        Rules::load_first(usize::MAX, document, folder)
    }

    /// The rule set alone, without the mods and the scenario's script.
    pub fn load_rule_set(document: &Document, folder: Folder) -> Result<Rules, Vec<Problem>> {
        Rules::load_first(2, document, folder)
    }

    fn load_first(
        count: usize,
        document: &Document,
        folder: Folder,
    ) -> Result<Rules, Vec<Problem>> {
        let scripts = Scripts::new(folder, document.main_file());
        let files = first_files(count, document, &scripts)?;
        let sandbox =
            Sandbox::new(scripts.clone()).map_err(|error| vec![scripts.problem(&error)])?;
        let failed = |error: mlua::Error| vec![scripts.problem(&error)];
        let (catalog, phases, overlays, aids, sheets, named) = sandbox.budget.run(|| {
            let ran = files.iter().enumerate().try_for_each(|(entry, file)| {
                scripts.entry.set(entry);
                sandbox.run_file(file)
            });
            let named: HashMap<String, Function> =
                sandbox.engine.call_function("named_rules", ()).unwrap_or_default();
            let mut names: Vec<String> = named.keys().cloned().collect();
            names.sort();
            scripts.rule_names.replace(names);
            ran.map_err(|problem| vec![*problem])?;
            let catalog =
                Catalog { gallery: document.gallery(), ..declared::catalog(&sandbox, &named)? };
            let overlays = declared::overlays(&sandbox, &named)?;
            let aids = declared::aids(&sandbox, &named)?;
            let sheets = declared::sheets(&sandbox, &named)?;
            let phases = phases::read(&sandbox).map_err(failed)?;
            sandbox.engine.call_function::<()>("end_loading", ()).map_err(failed)?;
            Ok::<_, Vec<Problem>>((catalog, phases, overlays, aids, sheets, named))
        })?;
        if catalog.terrain.is_empty() {
            let problem = Problem::error(&files[1], "the rules declare no terrain").at_line(1);
            return Err(vec![
                problem.with_help("Add rules:declare(\"terrain\", { { name = \"clear\" } })."),
            ]);
        }
        let rule_set_file = files[1].clone();
        Ok(Rules { catalog, phases, overlays, aids, sheets, named, rule_set_file, sandbox })
    }

    /// The name and text of every script that was loaded.
    pub fn scripts(&self) -> Vec<(String, String)> {
        self.sandbox.scripts.texts()
    }
}

/// The file to run for the standard scripts, the rule set, each mod and the scenario's script.
fn first_files(
    count: usize,
    document: &Document,
    scripts: &Scripts,
) -> Result<Vec<String>, Vec<Problem>> {
    let scenario = document.scenario();
    let own_script = |name: &String| match scripts.exists(name) {
        true => Ok(name.trim_start_matches("./").to_owned()),
        false => Err(format!(
            "there is no script \"{name}\". {}",
            scripts
                .case_help([name.clone()])
                .unwrap_or("Put it beside the scenario, or check its name.".into())
        )),
    };
    let wanted = [
        ("rules", Ok(format!("{SHIPPED}std/init.lua"))),
        ("rules", scripts.find("rules", &scenario.rules)),
    ]
    .into_iter()
    .chain(scenario.mods.iter().map(|name| ("mods", scripts.find("mods", name))))
    .chain(scenario.script.iter().map(|name| ("script", own_script(name))));
    let (mut files, mut problems) = (Vec::new(), Vec::new());
    for (key, found) in wanted.take(count) {
        match found {
            Ok(file) => files.push(file),
            Err(text) => problems.push(
                super::error::worded(&scripts.home, &text).at_line(document.line_of_key(key)),
            ),
        }
    }
    if problems.is_empty() { Ok(files) } else { Err(problems) }
}
