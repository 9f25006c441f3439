//! Rule tests written in Lua, and the random play that stands in for them.
//!
//! Invariant: a test drives the same [`Game`](crate::game::Game) as a player does, and gives the
//! same result each time. One that fails stops no other.

mod bench;
mod orders;
mod position;
mod random;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use crate::files::{
    Folder, INIT, MAIN_FILE, Root, SHIPPED, TESTS, shipped_scenarios, shipped_scripts,
};
use crate::problem::{Problem, suggest};
use crate::scenario::Document;
use crate::script::{CaseFile, Host};
use bench::Bench;

const SHELVES: [&str; 2] = ["rules", "mods"];

/// What a folder's tests are about.
#[derive(Clone)]
enum Subject {
    /// The scenario with this main file.
    Scenario(String),
    /// The rule set or mod of this name.
    Script(String),
    Nothing,
}

/// The tests of one scenario, mod or rule set.
#[derive(Clone)]
pub struct Suite {
    folder: Folder,
    subject: Subject,
    files: Vec<String>,
}

/// What came of one test.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub file: String,
    pub line: Option<u32>,
    pub name: String,
    pub failure: Option<Problem>,
}

impl Outcome {
    /// That of a scenario whose files cannot be written out to be tested.
    #[cfg(feature = "editor")]
    pub(crate) fn unwritten(problem: Problem) -> Outcome {
        Outcome {
            file: problem.file.clone(),
            line: None,
            name: "the scenario is whole".into(),
            failure: Some(problem),
        }
    }
}

impl Suite {
    /// The tests of a folder, a file of tests, a scenario, or a shipped rule set or mod.
    pub fn find(path: &Path) -> Result<Suite, Problem> {
        let given = path.to_string_lossy();
        if path.is_dir() && !path.join(MAIN_FILE).exists() && path.ends_with(TESTS) {
            let above = path.parent().filter(|it| it.is_dir());
            return Ok(Suite::in_folder(above.unwrap_or(Path::new("."))));
        } else if path.is_dir() {
            return Ok(Suite::in_folder(path));
        } else if path.is_file() && path.extension().is_some_and(|it| it == "lua") {
            let parent = path.parent().filter(|it| it.is_dir()).unwrap_or(Path::new("."));
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_in_tests = std::path::absolute(parent).is_ok_and(|it| it.ends_with(TESTS));
            let above = parent.parent().filter(|it| it.is_dir() && parent.ends_with(TESTS));
            return Ok(match is_in_tests {
                true => Suite {
                    files: vec![format!("{TESTS}/{name}")],
                    ..Suite::in_folder(&above.map_or_else(|| parent.join(".."), Path::to_owned))
                },
                false if name == INIT => Suite::in_folder(parent),
                false => Suite { files: vec![name.into()], ..Suite::in_folder(parent) },
            });
        }
        match Suite::shipped(&given).filter(|_| !path.exists()) {
            Some(suite) => Ok(suite),
            None if path.exists() || shipped_scenarios().contains(&&*given) => {
                Document::locate(path).map(|(folder, main)| Suite::of_scenario(folder, &main))
            }
            None => {
                let known =
                    SHELVES.into_iter().flat_map(shipped_scripts).chain(shipped_scenarios());
                let cause = "there is no such file, folder, or shipped scenario, rule set or mod";
                Err(Problem::error(&*given, cause).with_help(suggest(&given, known)))
            }
        }
    }

    /// The tests of the shipped rule set or mod of this name.
    pub fn shipped(name: &str) -> Option<Suite> {
        let shelf = SHELVES.into_iter().find(|shelf| shipped_scripts(shelf).contains(&name))?;
        let folder = Folder::default();
        let files = folder.scripts_in(&format!("{SHIPPED}{shelf}/{name}/{TESTS}"));
        Some(Suite { folder, subject: Subject::Script(name.into()), files })
    }

    /// Whether it has any file of tests.
    pub fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    /// The tests of an open scenario, with its unsaved edits.
    pub fn of(document: &Document) -> Result<Suite, Problem> {
        Ok(Suite::of_scenario(document.folder()?, document.main_file()))
    }

    fn of_scenario(folder: Folder, main: &str) -> Suite {
        Suite { files: folder.scripts_in(TESTS), subject: Subject::Scenario(main.into()), folder }
    }

    fn in_folder(path: &Path) -> Suite {
        let suite = Suite::of_scenario(Folder::new(Root::Disk(path.into())), MAIN_FILE);
        match [MAIN_FILE, INIT].map(|file| path.join(file).exists()) {
            [true, _] => suite,
            [_, true] => Suite { subject: Subject::Script(INIT.into()), ..suite },
            _ => Suite { subject: Subject::Nothing, ..suite },
        }
    }

    /// The files that the outcomes' problems speak of.
    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// Runs each test whose name holds `only`, in any letter case, until `tell` gives false. A
    /// scenario with no tests gets a short check by random play.
    pub fn run(&self, only: &str, mut tell: impl FnMut(Outcome) -> bool) {
        let bench = Rc::new(RefCell::new(Bench::new(self.folder.clone(), self.subject.clone())));
        let (shared, only) = (bench.clone(), only.to_lowercase());
        let host: Rc<Host> = Rc::new(move |name, args| shared.borrow_mut().serve(name, args));
        let mut has_tests = false;
        for file in &self.files {
            let outcome = |name: &str, line, failure| {
                let (file, name) = (file.clone(), name.into());
                Outcome { file, line, name, failure }
            };
            let loaded = match CaseFile::load(&self.folder, file, host.clone()) {
                Ok(loaded) => loaded,
                Err(problem) => match tell(outcome("the file loads", None, Some(problem))) {
                    true => {
                        has_tests = true;
                        continue;
                    }
                    false => return,
                },
            };
            has_tests |= !loaded.cases.is_empty();
            for case in loaded.cases.iter().filter(|it| it.name.to_lowercase().contains(&only)) {
                bench.borrow_mut().clear();
                if !tell(outcome(&case.name, Some(case.line), loaded.run(case).err())) {
                    return;
                }
            }
        }
        if let (Subject::Scenario(main), false) = (&self.subject, has_tests) {
            tell(random::check(&self.folder, main));
        }
    }
}
