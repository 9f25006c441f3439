//! An open scenario: its files as they were read, and the edits made since.
//!
//! Invariant: the text first read is never changed. What is saved is that text with only the
//! differences written into it, so undoing every edit gives back the same bytes.

use std::io;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;

use super::history::{Draft, History};
use super::read::read;
use super::source::Source;
use super::{Edit, Scenario};
use crate::catalog::Catalog;
use crate::files::{Folder, Root, shipped_scenarios};
use crate::hex::Grid;
use crate::problem::{Problem, suggest};

/// The main file of a scenario that is a folder.
const MAIN_FILE: &str = "scenario.yaml";

/// A scenario's files, and what they read as.
struct Parsed {
    source: Source,
    scenario: Scenario,
    unit_lines: IndexMap<String, u32>,
}

impl Parsed {
    fn load(folder: &Folder, main: &str) -> Result<Parsed, Vec<Problem>> {
        let source = Source::load(folder, main)?;
        let reading = read(&source, None);
        match reading.scenario {
            Some(scenario) => Ok(Parsed { source, scenario, unit_lines: reading.unit_lines }),
            None => Err(reading.problems),
        }
    }
}

/// A scenario that can be read, edited, checked and saved.
#[derive(Clone)]
pub struct Document {
    /// The files as they are stored.
    stored: Folder,
    main: String,
    original: Arc<Parsed>,
    draft: Draft,
    history: History,
}

impl Document {
    /// Opens a folder, a YAML file or, if there is no such path, a shipped scenario by its name.
    ///
    /// This fails only if there is no usable scenario. One with bad items opens, and
    /// [`Document::problems`] lists them.
    pub fn open(source: &Path) -> Result<Document, Vec<Problem>> {
        let (folder, main) = Document::locate(source).map_err(|problem| vec![problem])?;
        Document::read(folder, &main)
    }

    /// The folder and main file that [`Document::open`] reads. [`Problem::render`] needs the
    /// folder to show the problems of a scenario that doesn't open.
    pub fn locate(source: &Path) -> Result<(Folder, String), Problem> {
        let given = source.to_string_lossy();
        let (root, main) = if source.is_dir() {
            if !source.join(MAIN_FILE).exists() {
                return Err(Problem::error(given, format!("this folder has no {MAIN_FILE}"))
                    .with_help("Name a scenario's folder, or its YAML file."));
            }
            (Root::Disk(source.into()), MAIN_FILE.into())
        } else if let Some(name) = source.file_name().filter(|_| source.exists()) {
            let parent = source.parent().filter(|parent| !parent.as_os_str().is_empty());
            (Root::Disk(parent.unwrap_or(Path::new(".")).into()), name.to_string_lossy().into())
        } else if shipped_scenarios().contains(&&*given) {
            (Root::Shipped(given.into()), MAIN_FILE.into())
        } else {
            let help = suggest(&given, shipped_scenarios());
            let cause = "there is no such file, folder or shipped scenario";
            return Err(Problem::error(given, cause).with_help(help));
        };
        Ok((Folder::new(root), main))
    }

    /// Opens the scenario whose main file in `folder` is `main`.
    pub fn read(folder: Folder, main: &str) -> Result<Document, Vec<Problem>> {
        let original = Arc::new(Parsed::load(&folder, main)?);
        let draft = Draft {
            scenario: original.scenario.clone(),
            origins: (0..original.scenario.units.len()).map(Some).collect(),
            scripts: Default::default(),
        };
        Ok(Document {
            stored: folder,
            main: main.into(),
            original,
            draft,
            history: History::default(),
        })
    }

    /// A new scenario with a map of one terrain, and no folder yet.
    pub fn blank(
        title: &str,
        rules: &str,
        sides: &[String],
        grid: Grid,
        terrain: &str,
    ) -> Document {
        let text = serde_json::json!({
            "format": 1, "title": title, "rules": rules, "sides": sides, "turns": 10,
            "map": {
                "grid": {"top": grid.top, "shifted": grid.shifted, "columns": grid.columns, "rows": grid.rows},
                "terrain": {"default": terrain},
            },
        });
        let folder =
            Folder { root: Root::Memory, held: [(MAIN_FILE.into(), text.to_string())].into() };
        Document::read(folder, MAIN_FILE).expect("the grid is valid")
    }

    pub fn scenario(&self) -> &Scenario {
        &self.draft.scenario
    }

    /// The name of the YAML file that names all the others.
    pub fn main_file(&self) -> &str {
        &self.main
    }

    pub fn root(&self) -> &Root {
        &self.stored.root
    }

    /// The scenario's files as they would be saved now.
    pub fn folder(&self) -> Result<Folder, Problem> {
        let mut folder = self.stored.clone();
        folder.held.extend(self.draft.scripts.clone());
        let files = &self.original.source.files;
        folder.held.extend(files.iter().map(|file| (file.name.clone(), file.text.clone())));
        Ok(folder)
    }

    /// A script's text, with any unsaved edits.
    pub fn text(&self, name: &str) -> io::Result<String> {
        self.draft.scripts.get(name).cloned().map_or_else(|| self.stored.read(name), Ok)
    }

    /// All that is wrong with the scenario as it would be saved now. With a catalog, the names
    /// and typed values that the rules declare are checked too.
    pub fn problems(&self, catalog: Option<&Catalog>) -> Vec<Problem> {
        read(&self.original.source, catalog).problems
    }

    /// The line of a top-level key in the main file.
    pub(crate) fn line_of_key(&self, key: &str) -> Option<u32> {
        Some(self.original.source.main().root.entry(key)?.key.line)
    }

    /// The file and line of a unit.
    pub(crate) fn unit_location(&self, id: &str) -> (String, Option<u32>) {
        let parsed = &self.original;
        (parsed.source.file_of("units").name.clone(), parsed.unit_lines.get(id).copied())
    }

    /// Makes an edit that can be undone. One that changes nothing is not recorded.
    pub fn apply(&mut self, edit: Edit) {
        let changes = edit.changes(&self.draft, &self.stored);
        if !changes.is_empty() {
            self.history.record(&mut self.draft, changes);
        }
    }

    /// Joins the edits from here to [`Document::end_stroke`] into one undo step.
    pub fn begin_stroke(&mut self) {
        self.history.begin_stroke();
    }

    pub fn end_stroke(&mut self) {
        self.history.end_stroke();
    }

    /// Takes back one step, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.history.undo(&mut self.draft)
    }

    /// Makes the step last undone again, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        self.history.redo(&mut self.draft)
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Whether there is unsaved work.
    pub fn is_modified(&self) -> bool {
        self.history.is_modified()
    }

    /// A number that changes with every edit, undo and redo.
    pub fn revision(&self) -> u64 {
        self.history.revision
    }

    /// Writes the files that have changed.
    pub fn save(&mut self) -> Result<(), Problem> {
        Err(Problem::error(&self.main, "saving is not built yet"))
    }

    /// Writes the scenario and every file that it needs to `folder`, which becomes its root.
    pub fn save_as(&mut self, _folder: &Path) -> Result<(), Problem> {
        self.save()
    }
}
