//! A scenario as a study found it.
//!
//! Invariant: it holds every file that its games need, so a file that is changed during a study
//! changes nothing in it.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use serde_json::Value as Json;

use crate::catalog::{Catalog, Property};
use crate::draw::Scene;
use crate::files::{Folder, MAIN_FILE, Root};
use crate::game::{EventName, Game, Setup, check};
use crate::problem::{Problem, suggest};
use crate::scenario::{Document, Scenario};

pub(crate) struct Subject {
    pub document: Document,
    pub catalog: Catalog,
    /// Every file, with the root that says what to call each.
    pub files: Folder,
    /// What people call each side.
    pub sides: Vec<String>,
    /// What people call each of [`Game::event_names`].
    pub events: Vec<String>,
    warnings: OnceLock<Vec<Problem>>,
}

impl Subject {
    pub fn load(document: &Document) -> Result<Arc<Subject>, Vec<Problem>> {
        Subject::load_from(document, document.root().clone())
    }

    /// `root` is where the files first came from.
    pub fn load_from(document: &Document, root: Root) -> Result<Arc<Subject>, Vec<Problem>> {
        let game = Game::compile(document, &Setup::default())?;
        let (scenario, held) = (game.scenario(), game.files().held.clone());
        let title = |event| match event {
            EventName::Scripted(name) => name,
            EventName::Listed(index) => {
                scenario.events[index].name.clone().unwrap_or(format!("Event {}", index + 1))
            }
        };
        let apart = Folder { root: Root::Memory, held: held.clone() };
        let mut document = Document::read(apart, document.main_file())?;
        document.pictures = game.catalog().gallery.clone();
        Ok(Arc::new(Subject {
            document,
            catalog: game.catalog().clone(),
            files: Folder { root, held },
            sides: scenario.sides.iter().map(|side| game.side_title(side).into()).collect(),
            events: game.event_names().into_iter().map(title).collect(),
            warnings: OnceLock::new(),
        }))
    }

    /// What `check` finds odd.
    pub fn warnings(&self) -> &[Problem] {
        self.warnings.get_or_init(|| check(&self.document).problems)
    }

    /// The name of its file or, if that is the usual one, of its folder.
    pub fn source_name(&self) -> Option<String> {
        match (self.document.main_file(), &self.files.root) {
            (MAIN_FILE, Root::Disk(folder) | Root::Pack(folder)) => {
                Some(folder.file_name()?.to_string_lossy().into())
            }
            (MAIN_FILE, Root::Shipped(name)) => Some(name.clone()),
            (file, _) => Some(file.into()),
        }
    }

    pub fn scenario(&self) -> &Scenario {
        self.document.scenario()
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene::new(self.scenario(), &self.catalog)
    }

    /// A problem that lies in no one line.
    pub fn error(&self, cause: impl Into<String>) -> Problem {
        Problem::error(self.document.main_file(), cause)
    }

    pub fn param(&self, name: &str) -> Result<&Property, Problem> {
        let params = &self.catalog.params;
        params.iter().find(|param| param.name == name).ok_or_else(|| {
            let nearest = suggest(name, params.iter().map(|param| param.name.as_str()));
            self.error(format!("the rules declare no param \"{name}\""))
                .with_help(format!("{nearest} To try any other change, make a variant."))
        })
    }

    /// Refuses a set-up with a param that the rules don't declare, or a value that they don't take.
    pub fn check(&self, setup: &Setup) -> Result<(), Problem> {
        setup.params.iter().try_for_each(|(name, value)| {
            self.param(name)?.accept(value).map(drop).map_err(|cause| self.error(cause))
        })
    }

    /// The value that a param has in a game with this set-up.
    pub fn value(&self, param: &Property, setup: &Setup) -> Json {
        let given = setup.params.get(&param.name).or(self.scenario().params.get(&param.name));
        let value = given.unwrap_or(&param.default);
        super::values::plain(param.accept(value).unwrap_or_else(|_| value.clone()))
    }

    /// All that bears on a game with this set-up, but for its seed.
    pub fn essence(&self, setup: &Setup) -> (Scenario, Vec<Json>, BTreeSet<&String>) {
        let mut scenario = self.scenario().clone();
        (scenario.title, scenario.params, scenario.script, scenario.map.scan) = Default::default();
        // A variant reaches its base's scripts by other paths.
        for path in scenario.mods.iter_mut().chain([&mut scenario.rules]) {
            path.drain(..crate::files::folder_of(path).len());
        }
        (scenario.briefing, scenario.notes, scenario.author, scenario.version) = Default::default();
        scenario.briefings.clear();
        let values = self.catalog.params.iter().map(|param| self.value(param, setup));
        let scripts = self.files.held.iter().filter(|(name, _)| name.ends_with(".lua"));
        (scenario, values.collect(), scripts.map(|(_, text)| text).collect())
    }
}
