//! Other tools' files: rosters from spreadsheets, Tiled's maps, paper, and boards for VASSAL.
//!
//! Invariant: an import is worked out in full before anything changes, and is then one undo step.
//! Whatever it leaves out is told. Users' text stays text in all that is written.

mod board;
mod declare;
mod effects;
mod names;
mod picture;
mod print;
mod roster;
mod sheet;
mod tiled;

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

pub use board::Board;
pub use picture::{picture, write_drawing};
pub use print::{Paper, Print};

use crate::catalog::Catalog;
use quick_xml::events::Event;
use roxmltree::ParsingOptions;

use crate::files::{MAX_BYTES, Root, Staged, extension, read_bytes};
use crate::game::{declared, errors};
use crate::hex::Grid;
use crate::problem::{Problem, suggest};
use crate::scenario::{Document, Edit};
use crate::words::{self, count, some_of};
use names::Remembered;

/// What the user has chosen for an import.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// What headings, sides, kinds and tiles of the file stand for. An empty name leaves a column
    /// out. They are remembered in the scenario.
    pub names: IndexMap<String, String>,
    /// The one worksheet or tile layer to take.
    pub part: Option<String>,
    /// Whether a roster's unknown columns, kinds and sides are added to the scenario.
    pub declare: bool,
    /// Whether units that a roster lacks are removed.
    pub remove_missing: bool,
    /// Whether units may lose their places: to a roster's own, or to a map that lacks their hexes.
    pub move_units: bool,
}

/// What sort of name a [`Match`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Column,
    Side,
    Kind,
    Tile,
}

/// A name in the file, and what it is taken for.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Match {
    pub sort: Sort,
    pub from: String,
    /// `None` if it is left out, or unknown.
    pub to: Option<String>,
    /// Whether the import declares it.
    #[serde(rename = "new")]
    pub is_new: bool,
}

/// All that an import would do.
#[derive(Clone, Debug, Default)]
pub struct Preview {
    pub matches: Vec<Match>,
    /// The ids of the units that are new.
    pub added: Vec<String>,
    /// For each unit or part of the map that differs, each difference in words.
    pub changed: IndexMap<String, Vec<String>>,
    /// The ids of the scenario's units that the roster lacks.
    pub missing: Vec<String>,
    /// What is done in all, in a sentence.
    pub summary: String,
    /// What was left out or taken for granted, a sentence for each.
    pub notes: Vec<String>,
    /// With any of these, nothing is changed.
    pub problems: Vec<Problem>,
    edits: Vec<Edit>,
}

impl Preview {
    /// Makes the changes as one undo step, unless there is a problem.
    pub fn apply(&self, document: &mut Document) {
        if self.problems.is_empty() {
            document.begin_stroke();
            self.edits.iter().for_each(|edit| document.apply(edit.clone()));
            document.end_stroke();
        }
    }
}

/// What an import is worked out against.
struct Target<'a> {
    /// What to call the imported file.
    file: &'a str,
    document: &'a Document,
    catalog: &'a Catalog,
    choices: &'a Choices,
    remembered: &'a Remembered,
}

impl Target<'_> {
    /// Whether the scenario has nothing yet that the import could change.
    fn is_new(&self) -> bool {
        let scenario = self.document.scenario();
        *self.document.root() == Root::Memory
            && scenario.units.is_empty()
            && scenario.map.terrain.is_empty()
    }
}

enum Contents {
    Roster(Vec<roster::Table>),
    Map(Box<tiled::Map>),
}

/// A roster or a Tiled map that has been read.
pub struct Incoming {
    file: String,
    contents: Contents,
}

impl Incoming {
    /// The ends of the names of the files that can be imported.
    pub const EXTENSIONS: [&str; 9] =
        ["csv", "tsv", "txt", "xlsx", "xls", "ods", "tmx", "tmj", "json"];

    pub fn read(path: &Path) -> Result<Incoming, Problem> {
        let file = path.display().to_string();
        let bytes = read_bytes(path, MAX_BYTES)
            .map_err(|error| Problem::error(&file, format!("cannot read it: {error}")))?;
        let contents = match &*extension(path) {
            "csv" | "tsv" | "txt" => Contents::Roster(vec![roster::read_text(&file, &bytes)?]),
            "xlsx" | "xlsm" | "xls" | "ods" => Contents::Roster(roster::read_book(&file, &bytes)?),
            "tmx" | "tmj" | "json" | "xml" => Contents::Map(tiled::read(path)?.into()),
            _ => {
                let help = "A roster is .csv, .tsv, .xlsx or .ods, and a Tiled map .tmx or .tmj.";
                return Err(Problem::error(file, "its format is unknown").with_help(help));
            }
        };
        Ok(Incoming { file, contents })
    }

    pub fn is_map(&self) -> bool {
        matches!(self.contents, Contents::Map(_))
    }

    /// The names of its worksheets or tile layers.
    pub fn parts(&self) -> Vec<&str> {
        match &self.contents {
            Contents::Roster(tables) => tables.iter().map(|table| &*table.name).collect(),
            Contents::Map(map) => map.layers.iter().map(|layer| &*layer.name).collect(),
        }
    }

    /// An empty scenario that suits it. Without `rules`, it takes those that the file names.
    pub fn new_scenario(
        &self,
        title: &str,
        rules: Option<&str>,
        choices: &Choices,
    ) -> Result<Document, Vec<Problem>> {
        let own = if let Contents::Map(map) = &self.contents { map.rules() } else { None };
        let rules = rules.or(own).unwrap_or(crate::game::rule_sets()[0]);
        let sides = Catalog::default().usual_sides().map(String::from);
        let mut document = Document::blank(title, rules, &sides, Grid::new(1, 1), "clear");
        let catalog = catalog_of(&document)?;
        document.apply(Edit::Sides(catalog.usual_sides().map(String::from).into()));
        let (file, remembered) = (&*self.file, &Remembered::default());
        let target = Target { file, document: &document, catalog: &catalog, choices, remembered };
        let (sides, grid, terrain) = match &self.contents {
            Contents::Roster(tables) => roster::outline(tables, &target),
            Contents::Map(map) => tiled::outline(map, &target),
        };
        let made = Document::try_blank(title, rules, &sides, grid, &terrain)?;
        // Some rules are written for their own sides.
        let cause =
            format!("the rules {rules} cannot be played by the sides {}", words::list(&sides[..]));
        let help = format!("Map each to {}.", document.scenario().sides.join(" or "));
        match sides == document.scenario().sides || errors(&made).is_empty() {
            true => Ok(made),
            false => Err(vec![Problem::error(&self.file, cause).with_help(help)]),
        }
    }

    /// What importing it into a scenario would do.
    pub fn preview(&self, document: &Document, choices: &Choices) -> Preview {
        let preview = || {
            if let Some(part) =
                choices.part.as_ref().filter(|it| !self.parts().contains(&it.as_str()))
            {
                let cause = format!("it has no worksheet or tile layer \"{part}\"");
                return Err(vec![
                    Problem::error(&self.file, cause).with_help(suggest(part, self.parts())),
                ]);
            }
            let (catalog, remembered) = (&catalog_of(document)?, &Remembered::of(document)?);
            let target = Target { file: &self.file, document, catalog, choices, remembered };
            let mut preview = match &self.contents {
                Contents::Roster(tables) => roster::preview(tables, &target),
                Contents::Map(map) => tiled::preview(map, &target),
            };
            names::remember(&mut preview, &target);
            if preview.problems.is_empty() {
                effects::add(&mut preview, &target);
            }
            Ok(preview)
        };
        preview().unwrap_or_else(|problems| Preview { problems, ..Preview::default() })
    }
}

/// What a name of one sort may be taken for in a scenario.
pub fn targets(sort: Sort, document: &Document, catalog: &Catalog) -> Vec<String> {
    match sort {
        Sort::Column => roster::keys(catalog),
        Sort::Side => document.scenario().sides.clone(),
        Sort::Kind => catalog.kinds.iter().map(|kind| kind.name.clone()).collect(),
        Sort::Tile => catalog.terrain.iter().map(|kind| kind.name.clone()).collect(),
    }
}

fn catalog_of(document: &Document) -> Result<Catalog, Vec<Problem>> {
    declared(document).ok_or_else(|| crate::game::check(document).problems)
}

/// Writes a scenario's map for Tiled or its roster as CSV, by the end of the file's name. Gives the
/// files written: a map's tiles are a picture beside it.
pub fn export(document: &Document, path: &Path) -> Result<Vec<PathBuf>, Vec<Problem>> {
    let refuse = |cause: String| vec![Problem::error(path.to_string_lossy(), cause)];
    let (scenario, catalog) = (document.scenario(), catalog_of(document)?);
    let files = match &*extension(path) {
        "csv" => vec![(path.to_owned(), roster::write(scenario, &catalog))],
        end @ ("tmx" | "tmj") => tiled::write(scenario, &catalog, path, end == "tmx"),
        _ => {
            return Err(refuse(
                "its format is unknown. End its name in .tmx, .tmj or .csv.".into(),
            ));
        }
    };
    let is_free = |(path, _): &(PathBuf, _)| picture::check_not_own(scenario, &catalog, path);
    files.iter().try_for_each(is_free).map_err(|problem| vec![problem])?;
    let staged = files.iter().map(|(path, bytes)| Staged::write(path, bytes));
    let written = staged
        .collect::<Result<Vec<_>, _>>()
        .and_then(|all| all.into_iter().try_for_each(Staged::swap));
    written.map_err(|error| refuse(format!("cannot write it: {error}")))?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

/// The error is a cause.
fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>, String> {
    const MAX_NODES: u32 = 8_000_000;
    const MAX_DEPTH: usize = 64;
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(text), 0_usize);
    // Whatever reads the tree goes down it by recursion.
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) if depth == MAX_DEPTH => {
                return Err(format!("it is nested past the limit of {MAX_DEPTH} deep"));
            }
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => format!("it is over the limit of {MAX_NODES} parts"),
        error => format!("its XML is broken: {error}"),
    })
}
