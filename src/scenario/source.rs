//! The YAML files of one scenario: the main file, and those that it names for its map and units.
//! A variant has one file, and its base's beneath it.

use std::sync::Arc;

use super::Scenario;
use super::read::{UnitLines, read};
use super::store::Texts;
use super::variant::base::{Base, rename_in};
use super::variant::{BASE, merge};
use super::yaml::{self, Node};
use crate::files::{Folder, bad_line, folder_of, is_missing, join, map_files, shipped_maps};
use crate::problem::Problem;

/// The version of the file format that this program reads and writes.
pub(super) const FORMAT: u32 = 1;

/// The keys whose values may name a file.
pub(super) const FILE_KEYS: [&str; 5] = ["rules", "mods", "script", "map", "units"];

/// A scenario's files, and what they read as.
pub(super) struct Parsed {
    pub source: Source,
    pub scenario: Scenario,
    pub unit_lines: UnitLines,
    /// Whether some label leaves it to the bounds to tell its sheet.
    pub has_short_labels: bool,
}

impl Parsed {
    pub fn load(folder: &Folder, main: &str) -> Result<Parsed, Vec<Problem>> {
        Parsed::of(Source::load_under(folder, main, &[])?)
    }

    /// A variant with another text in its file, if that can be read.
    pub fn variant_with(&self, text: String) -> Option<Parsed> {
        let file = File::parse(&self.source.main().name, text).ok()?;
        Parsed::of(Source::on_base(file, self.source.variant.as_ref()?.base.clone())).ok()
    }

    pub fn of(source: Source) -> Result<Parsed, Vec<Problem>> {
        let reading = read(&source, None);
        let (unit_lines, has_short_labels) = (reading.unit_lines, !reading.short_labels.is_empty());
        match reading.scenario {
            Some(scenario) => Ok(Parsed { source, scenario, unit_lines, has_short_labels }),
            None => Err(reading.problems),
        }
    }
}

pub(super) struct File {
    pub name: String,
    pub text: String,
    pub root: Node,
    /// Errors that left the tree usable.
    pub problems: Vec<Problem>,
}

impl File {
    fn parse(name: &str, text: String) -> Result<File, Problem> {
        let (root, problems) = yaml::parse(name, &text)?;
        Ok(File { name: name.into(), text, root, problems })
    }
}

pub(super) struct Source {
    /// Its own files. The main file comes first.
    pub files: Vec<File>,
    /// For `map` and `units`, the position of the file that the key names.
    named: Vec<(&'static str, usize)>,
    variant: Option<Variant>,
}

struct Variant {
    base: Arc<Base>,
    /// The base with the changes made.
    tree: Node,
    /// Those of the changes.
    problems: Vec<Problem>,
}

impl Source {
    /// `above` are the variants that stand on it. It names its files as the first of them would.
    pub fn load_under(folder: &Folder, main: &str, above: &[&str]) -> Result<Source, Vec<Problem>> {
        let text = folder.read(main).map_err(|error| vec![unreadable(main, &error)])?;
        let mut file = File::parse(main, text).and_then(check_format).map_err(|e| vec![e])?;
        rename_in(&mut file.root, folder, main);
        if file.root.entry(BASE).is_some() {
            let base = Base::load(folder, &file, above)?;
            return Ok(Source::on_base(file, base.into()));
        }
        let mut source = Source { files: vec![file], named: Vec::new(), variant: None };
        let mut problems = Vec::new();
        for key in ["map", "units"] {
            let Some(node) = source.main().root.get(key) else { continue };
            let Some(name) = node.text() else { continue };
            if let Some(position) = source.position(&source.path_of(name)) {
                source.named.push((key, position));
                continue;
            }
            let (file, text) = source.find(folder, key, name);
            let text = text.map_err(|error| {
                if bad_line(&error).is_some() {
                    return unreadable(&file, &error);
                }
                let mut help =
                    String::from("Name a file in the scenario's folder, in the same letter case");
                if key == "map" {
                    help = format!("{help}, or a shipped map: {}", shipped_maps().join(", "));
                }
                Problem::error(main, format!("cannot read the {key} file \"{file}\": {error}"))
                    .at_line(node.line)
                    .with_help(folder.case_help(&file).unwrap_or(format!("{help}.")))
            });
            match text.and_then(|text| File::parse(&file, text)) {
                Ok(mut file) => {
                    rename_in(&mut file.root, folder, main);
                    source.named.push((key, source.files.len()));
                    source.files.push(file);
                }
                Err(problem) => problems.push(problem),
            }
        }
        if problems.is_empty() { Ok(source) } else { Err(problems) }
    }

    fn on_base(file: File, base: Arc<Base>) -> Source {
        let (tree, problems) = merge(&base, &file.root);
        let variant = Some(Variant { base, tree, problems });
        Source { files: vec![file], named: Vec::new(), variant }
    }

    fn path_of(&self, name: &str) -> String {
        match folder_of(&self.main().name) {
            "" => name.into(),
            within => join(within, name),
        }
    }

    /// The file that a key's `name` means, and its text.
    fn find(&self, folder: &Folder, key: &str, name: &str) -> (String, std::io::Result<String>) {
        let units = self.main().root.get("units").and_then(Node::text);
        let units = units.map(|units| self.path_of(units));
        let is_free = |file: &String| self.position(file).is_none() && units.as_ref() != Some(file);
        let files = map_files(name).into_iter().map(|file| self.path_of(&file));
        let files = files.filter(|file| key == "map" && is_free(file));
        let mut tried = files.map(|file| (folder.read(&file), file));
        match tried.find(|(text, _)| !text.as_ref().is_err_and(is_missing)) {
            Some((text, file)) => (file, text),
            None => (self.path_of(name), folder.read(&self.path_of(name))),
        }
    }

    pub fn texts(&self) -> Texts {
        self.files.iter().map(|file| (file.name.clone(), file.text.clone())).collect()
    }

    pub fn base(&self) -> Option<&Base> {
        self.variant.as_ref().map(|variant| &*variant.base)
    }

    /// Its own files, and then those of its bases.
    pub fn all_files(&self) -> Vec<&File> {
        let below = self.base().map(|base| base.parsed.source.all_files());
        self.files.iter().chain(below.into_iter().flatten()).collect()
    }

    pub fn all_texts(&self) -> Texts {
        self.all_files().iter().map(|file| (file.name.clone(), file.text.clone())).collect()
    }

    /// What is wrong with the files as YAML, and with a variant's changes.
    pub fn problems(&self) -> Vec<&Problem> {
        let own = self.files.iter().flat_map(|file| &file.problems);
        let changes = self.variant.iter().flat_map(|variant| &variant.problems);
        let below = self.base().map(|base| base.parsed.source.problems());
        own.chain(changes).chain(below.into_iter().flatten()).collect()
    }

    /// The top-level keys: for a variant, those of its base as well.
    pub fn root(&self) -> &Node {
        self.variant.as_ref().map_or(&self.main().root, |variant| &variant.tree)
    }

    pub fn main(&self) -> &File {
        &self.files[0]
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.files.iter().position(|file| file.name == name)
    }

    /// The file that holds `map` or `units`.
    pub fn file_of(&self, key: &str) -> &File {
        let named = self.named.iter().find(|(named, _)| *named == key);
        &self.files[named.map_or(0, |(_, position)| *position)]
    }

    /// The value of `map` or `units`. A file of its own may repeat the key or leave it out.
    pub fn part(&self, key: &str) -> Option<&Node> {
        if let Some(variant) = &self.variant {
            return variant.tree.get(key);
        }
        let file = self.file_of(key);
        match file.root.entry(key) {
            Some(entry) => Some(&entry.value),
            None => (file.name != self.main().name).then_some(&file.root),
        }
    }
}

fn unreadable(file: &str, error: &std::io::Error) -> Problem {
    Problem::error(file, format!("cannot read it: {error}")).at_line(bad_line(error))
}

/// Refuses a file that is no scenario, or whose keys may mean something else than they do here.
fn check_format(file: File) -> Result<File, Problem> {
    let refuse = |line: u32, cause: String, help: &str| {
        Err(Problem::error(&file.name, cause).at_line(line).with_help(help))
    };
    if !file.root.is_map() {
        let cause = if file.root.is_null() { "is empty" } else { "is not a scenario" };
        let help = "A scenario has keys such as format, title, rules, sides, turns and map.";
        return refuse(file.root.line, format!("the file {cause}"), help);
    }
    let format = file.root.get("format").and_then(|n| Some((n.line, n.text()?.parse().ok()?)));
    match format {
        Some((line, format @ 2_u64..)) => refuse(
            line,
            format!("the scenario has format {format}, and this program reads format {FORMAT}"),
            "Open it with a newer version of Sandtable.",
        ),
        _ => Ok(file),
    }
}
