//! An open scenario: its files as they were read, and the edits made since.
//!
//! Invariant: the text first read is never changed. What is saved is that text with only the
//! differences written into it, so undoing every edit gives back the same bytes.

#[cfg(feature = "editor")]
mod disk;
mod locate;
pub(super) mod pack;
mod picture;
pub(super) mod sharing;
#[cfg(feature = "editor")]
pub(super) mod unsaved;
mod variant;

use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::history::{Draft, History};
use super::read::read;
use super::source::Parsed;
use super::store::{self, Texts};
use super::{Edit, Map, Scenario, write};
use crate::catalog::Catalog;
use crate::files::{
    Folder, IMPORT_FILE, MAIN_FILE, Root, SHIPPED, TESTS, names_beside, shipped_scenarios,
};
use crate::hex::Grid;
use crate::problem::{Problem, did_you_mean, suggest};
use sharing::MapCopy;

/// What a save does with a file that another program has changed.
#[derive(Clone, Copy, PartialEq)]
enum Theirs {
    Kept,
    Replaced,
}

/// A scenario that can be read, edited, checked and saved.
#[derive(Clone)]
pub struct Document {
    /// The files as they are stored.
    stored: Folder,
    /// The folder is another scenario's, to be read but never written.
    is_borrowed: bool,
    /// What each file held when it was last read or written, to notice another program's changes.
    known: Texts,
    original: Arc<Parsed>,
    /// `None` unless the original names a shipped map.
    map_copy: Option<MapCopy>,
    /// The files with the edits written into them, once somebody has asked.
    revised: OnceLock<Result<Arc<Parsed>, Problem>>,
    draft: Draft,
    history: History,
    /// Its pictures, for as long as it has no folder.
    pub(crate) pictures: crate::art::Gallery,
}

impl Document {
    /// Opens a folder, a YAML file, a pack or, if there is no such path, a shipped scenario by its name.
    ///
    /// This fails only if there is no usable scenario. One with bad items opens, and
    /// [`Document::problems`] lists them.
    pub fn open(source: &Path) -> Result<Document, Vec<Problem>> {
        let (folder, main) = Document::locate(source).map_err(|problem| vec![problem])?;
        Document::read(folder, &main)
    }

    /// The folder and main file that [`Document::open`] reads. [`Problem::render`] needs the
    /// folder to show the problems of a scenario that doesn't open.
    pub(crate) fn locate(source: &Path) -> Result<(Folder, String), Problem> {
        let given = source.to_string_lossy();
        let (root, main) = if source.is_dir() {
            if !source.join(MAIN_FILE).exists() {
                return Err(Problem::error(given, format!("this folder has no {MAIN_FILE}"))
                    .with_help("Name a scenario's folder, or its YAML file."));
            }
            (Root::Disk(source.into()), MAIN_FILE.into())
        } else if pack::is_zip(source) {
            return Ok((pack::open(source)?, MAIN_FILE.into()));
        } else if let Some(name) = source.file_name().filter(|_| source.exists()) {
            let parent = source.parent().filter(|parent| !parent.as_os_str().is_empty());
            let parent = parent.unwrap_or(Path::new("."));
            if source.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua")) {
                let help = match parent.join(MAIN_FILE).exists() {
                    true => format!("Name its scenario's folder, \"{}\".", parent.display()),
                    false => "Name the folder of the scenario that uses it.".into(),
                };
                let cause = "this is a script, not a scenario";
                return Err(Problem::error(given, cause).with_help(help));
            }
            (Root::Disk(parent.into()), name.to_string_lossy().into())
        } else if shipped_scenarios().contains(&&*given) {
            (Root::Shipped(given.into()), MAIN_FILE.into())
        } else {
            let (name, beside) = (source.file_name().unwrap_or_default(), names_beside(source));
            let known = beside.iter().map(String::as_str).chain(shipped_scenarios());
            let help = did_you_mean(&name.to_string_lossy(), &known.collect::<Vec<_>>())
                .unwrap_or_else(|| suggest(&given, shipped_scenarios()));
            let cause = "there is no such file, folder or shipped scenario";
            return Err(Problem::error(given, cause).with_help(help));
        };
        Ok((Folder::new(root), main))
    }

    /// Opens the scenario whose main file in `folder` is `main`.
    pub fn read(folder: Folder, main: &str) -> Result<Document, Vec<Problem>> {
        let original = Arc::new(Parsed::load(&folder, main)?);
        let draft = Draft::new(original.scenario.clone());
        let (known, history) = (unshipped(original.source.all_texts()), History::default());
        Ok(Document {
            map_copy: MapCopy::plan(&original.source, &folder),
            is_borrowed: false,
            stored: folder,
            known,
            original,
            revised: OnceLock::new(),
            draft,
            history,
            pictures: Default::default(),
        })
    }

    /// [`Document::read`], as a new scenario that can be saved only in another folder.
    pub(crate) fn copy_of(folder: Folder, main: &str) -> Result<Document, Vec<Problem>> {
        Ok(Document { is_borrowed: true, ..Document::read(folder, main)? })
    }

    /// A new scenario with a map of one terrain, and no folder yet.
    ///
    /// # Panics
    ///
    /// If the grid is one that no file may hold, such as one past [`Grid::MAX_SIDE`].
    pub fn blank(
        title: &str,
        rules: &str,
        sides: &[String],
        grid: Grid,
        terrain: &str,
    ) -> Document {
        Document::try_blank(title, rules, sides, grid, terrain).expect("the grid is valid")
    }

    /// [`Document::blank`], for a grid that may be invalid.
    pub(crate) fn try_blank(
        title: &str,
        rules: &str,
        sides: &[String],
        grid: Grid,
        terrain: &str,
    ) -> Result<Document, Vec<Problem>> {
        let scenario = Scenario {
            title: title.into(),
            author: None,
            version: None,
            licence: None,
            briefing: None,
            briefings: Default::default(),
            notes: None,
            rules: rules.into(),
            mods: Vec::new(),
            script: None,
            sides: sides.to_vec(),
            turns: 10,
            calendar: None,
            tracks: Default::default(),
            markers: Default::default(),
            owners: Default::default(),
            params: Default::default(),
            map: Map::new(grid, terrain),
            units: Vec::new(),
            objectives: Vec::new(),
            exits: Vec::new(),
            victory_levels: Vec::new(),
            events: Vec::new(),
            start: None,
        };
        let held = [(MAIN_FILE.into(), write::fresh(&scenario))].into();
        Document::read(Folder { root: Root::Memory, held }, MAIN_FILE)
    }

    pub fn scenario(&self) -> &Scenario {
        &self.draft.scenario
    }

    /// The name of the YAML file that names all the others.
    pub fn main_file(&self) -> &str {
        &self.original.source.main().name
    }

    pub fn root(&self) -> &Root {
        &self.stored.root
    }

    fn revised(&self) -> Result<&Parsed, Problem> {
        let revised = self.revised.get_or_init(|| {
            let revised = match self.draft.scenario == self.original.scenario {
                true => self.original.clone(),
                false => Arc::new(write::revise(&self.original, &self.draft)?),
            };
            match &self.map_copy {
                Some(copy) => copy.substitute(revised),
                None => Ok(revised),
            }
        });
        revised.as_deref().map_err(Problem::clone)
    }

    /// The YAML files and the edited scripts, as they would be saved now.
    fn own_texts(&self) -> Result<Texts, Problem> {
        Ok(self.draft.scripts.clone().into_iter().chain(self.revised()?.source.texts()).collect())
    }

    /// The scenario's files as they would be saved now.
    pub fn folder(&self) -> Result<Folder, Problem> {
        let mut folder = self.stored.clone();
        folder.held.extend(self.own_base().iter().flat_map(|it| it.parsed.source.all_texts()));
        folder.held.extend(self.own_texts()?);
        Ok(folder)
    }

    /// A script's text, with any unsaved edits.
    pub fn text(&self, name: &str) -> io::Result<String> {
        self.draft.scripts.get(name).cloned().map_or_else(|| self.stored.read(name), Ok)
    }

    /// The scenario's own scripts by name, with any unsaved edits.
    #[cfg(feature = "editor")]
    pub(crate) fn own_scripts(&self) -> Texts {
        let mut folder = self.stored.clone();
        folder.held.extend(self.draft.scripts.clone());
        let mut scripts = store::scripts(self.scenario(), &folder);
        scripts.retain(|name, _| !self.is_read_only(name));
        scripts
    }

    /// All that is wrong with the scenario as it would be saved now. With a catalog, the names
    /// and typed values that the rules declare are checked too.
    pub fn problems(&self, catalog: Option<&Catalog>) -> Vec<Problem> {
        let mut problems =
            self.revised().map_or_else(|e| vec![e], |now| read(&now.source, catalog).problems);
        problems.extend(self.scan_warning());
        problems.extend(catalog.into_iter().flat_map(|catalog| self.art_warnings(catalog)));
        problems
    }

    /// Makes an edit that can be undone. One that changes nothing is not recorded.
    pub fn apply(&mut self, edit: Edit) {
        if matches!(&edit, Edit::ScriptText { name, .. } if self.is_read_only(name)) {
            return;
        }
        if let Edit::ScriptText { name, .. } = &edit
            && !self.draft.scripts.contains_key(name)
        {
            self.known.extend(self.stored.read(name).ok().map(|text| (name.clone(), text)));
        }
        let changes = edit.changes(&self.draft, &self.stored);
        if !changes.is_empty() {
            self.revised.take();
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
        self.revised.take();
        self.history.undo(&mut self.draft)
    }

    /// Makes the step last undone again, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        self.revised.take();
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

    /// A number that changes with every edit, undo and redo, and that no other document has had.
    pub fn revision(&self) -> u64 {
        self.history.revision
    }

    /// What has changed since a revision, if it is one of the latest and the grid is the same.
    #[cfg(feature = "editor")]
    pub(crate) fn since(&self, revision: u64) -> Option<super::Since<'_>> {
        let nothing = (revision == self.revision()).then(Default::default);
        nothing.or_else(|| self.history.journal.since(revision))
    }

    /// Writes the files that have changed. If it fails, the work is still open.
    pub fn save(&mut self) -> Result<(), Problem> {
        self.save_over(Theirs::Kept)
    }

    fn save_over(&mut self, theirs: Theirs) -> Result<(), Problem> {
        let is_outside = self.has_scan_to_bring_in();
        match self.root().clone() {
            Root::Disk(folder) if is_outside && !self.is_borrowed && self.is_modified() => {
                self.with_picture_in(&folder, |document| document.save_texts(theirs))
            }
            _ => self.save_texts(theirs),
        }
    }

    fn save_texts(&mut self, theirs: Theirs) -> Result<(), Problem> {
        let (Root::Disk(folder), false) = (&self.stored.root, self.is_borrowed) else {
            return Err(Problem::error(
                self.main_file(),
                "this scenario has no folder of its own yet",
            )
            .with_help("Choose a folder to save it in."));
        };
        let texts = unshipped(self.own_texts()?);
        store::update(folder, &texts, (theirs == Theirs::Kept).then_some(&self.known))?;
        self.stored.held.retain(|name, _| !texts.contains_key(name));
        self.mark_saved(texts);
        Ok(())
    }

    /// Writes the scenario and every file that it needs to `folder`, which becomes its root. The
    /// main file is then `scenario.yaml`. This never overwrites another scenario.
    ///
    /// Files from outside the old folder go under `imported`. The scenario is then opened again
    /// with their new names, and earlier edits can't be undone. The same goes for a variant, which
    /// becomes a scenario that needs no base.
    pub fn save_as(&mut self, folder: &Path) -> Result<(), Problem> {
        let is_own = |own: &Path| {
            !self.is_borrowed
                && own.canonicalize().is_ok_and(|own| folder.canonicalize().ok() == Some(own))
        };
        if self.main_file() == MAIN_FILE && matches!(self.root(), Root::Disk(own) if is_own(own)) {
            return self.save();
        }
        self.with_art_in(folder, |document| {
            document.with_picture_in(folder, |document| document.save_texts_as(folder))
        })
    }

    fn save_texts_as(&mut self, folder: &Path) -> Result<(), Problem> {
        if let Some(base) = self.own_base() {
            self.standing_alone(base)?.save_texts_as(folder)?;
            let saved = Document::read(Folder::new(Root::Disk(folder.into())), MAIN_FILE);
            *self = saved.map_err(|mut problems| problems.remove(0))?;
            return Ok(());
        }
        let (files, renamed) = self.files_inside()?;
        let mut held = if renamed { files.clone() } else { self.original.source.texts() };
        if !renamed {
            held.insert(MAIN_FILE.into(), self.original.source.main().text.clone());
        }
        let copy = Document::read(Folder { root: Root::Memory, held }, MAIN_FILE)
            .map_err(|mut problems| problems.remove(0))?;
        store::create(folder, &files, MAIN_FILE)?;
        if renamed {
            (self.draft, self.map_copy) = (copy.draft, copy.map_copy);
            self.history.forget();
        }
        self.original = copy.original;
        self.revised.take();
        (self.stored, self.is_borrowed) = (Folder::new(Root::Disk(folder.into())), false);
        self.mark_saved(files);
        Ok(())
    }

    /// Every text that a copy needs, under a name inside its folder, and whether any was renamed.
    fn files_inside(&self) -> Result<(Texts, bool), Problem> {
        let mut texts = store::scripts(self.scenario(), &self.folder()?);
        // A shipped scenario's tests would not hold for a copy that is made to be changed.
        if !matches!(self.root(), Root::Shipped(_)) {
            let tests = self.stored.scripts_in(TESTS).into_iter();
            texts.extend(tests.filter_map(|name| Some((name.clone(), self.text(&name).ok()?))));
        }
        texts.extend(self.text(IMPORT_FILE).ok().map(|text| (IMPORT_FILE.into(), text)));
        texts.extend(unshipped(self.own_texts()?));
        texts.remove(self.main_file());
        let main = self.revised()?.source.main();
        let main_text = write::rename_files(main, |_, name| store::name_inside(name));
        let renamed = main_text != main.text;
        let mut files = Texts::from([(MAIN_FILE.into(), main_text)]);
        for (name, text) in texts {
            let name = store::name_inside(&name).unwrap_or(name);
            if files.insert(name.clone(), text).is_some() {
                let cause = "two of the scenario's files would be saved under this name";
                return Err(Problem::error(name, cause).with_help("Rename one of them."));
            }
        }
        Ok((files, renamed))
    }

    fn mark_saved(&mut self, texts: Texts) {
        self.history.mark_saved(&mut self.draft, &self.known);
        if let Some(copy) = &mut self.map_copy {
            copy.is_saved = texts.contains_key(&copy.file);
        }
        self.known.extend(texts);
    }
}

/// The files that have a place in a folder.
fn unshipped(mut texts: Texts) -> Texts {
    texts.retain(|name, _| !name.starts_with(SHIPPED));
    texts
}
