//! Joining the shards of one study.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::read::{self, damaged, problem};
use super::{Checksum, Content, Row, Shard, StoredRun};
use crate::files::{Folder, Root};
use crate::playtest::subject::Subject;
use crate::playtest::{Batch, Results, Run, words};
use crate::problem::Problem;
use crate::scenario::Document;

impl Shard {
    /// How this shard's study differs from another's, if it does.
    fn difference(&self, other: &Shard) -> Option<String> {
        for (own, theirs) in self.contents.iter().zip(&other.contents) {
            let mut names = own.files.keys().chain(theirs.files.keys());
            let name = names.find(|name| own.files.get(*name) != theirs.files.get(*name));
            if let Some(name) =
                name.or((own.main_file != theirs.main_file).then_some(&own.main_file))
            {
                return Some(format!("different content: {name} is not the same"));
            }
        }
        let shape =
            |it: &Shard| (it.runs.len(), it.contents.len(), it.series.clone(), it.levels.clone());
        let differ = |what: &str, own: String, theirs: String| {
            (own != theirs).then(|| format!("different {what}: {own} and {theirs}"))
        };
        let params = |run: &StoredRun| {
            serde_json::json!(run.setup.params.iter().collect::<BTreeMap<_, _>>()).to_string()
        };
        let of_runs = self.runs.iter().zip(&other.runs).map(|(own, theirs)| {
            differ("params", params(own), params(theirs))
                .or(differ("players", own.players.join("/"), theirs.players.join("/")))
                .or(differ(
                    "first seeds",
                    own.setup.seed.to_string(),
                    theirs.setup.seed.to_string(),
                ))
                .or(differ("numbers of games", own.games.to_string(), theirs.games.to_string()))
        });
        let mut of_runs = of_runs.collect::<Vec<_>>().into_iter();
        let question =
            "different questions: --against, --sweep or --compare-levels is not the same";
        (of_runs.next().flatten())
            .or((shape(self) != shape(other)).then(|| question.into()))
            .or(of_runs.flatten().next())
            .or(differ("numbers of shards", self.parts.to_string(), other.parts.to_string()))
    }

    fn add(&mut self, other: &Shard) {
        self.runs
            .iter_mut()
            .zip(&other.runs)
            .for_each(|(run, more)| run.report.merge(&more.report));
        if let (Some(pairs), Some(more)) = (&mut self.pairs, &other.pairs) {
            pairs.merge(more);
        }
    }

    fn into_results(self, path: &Path) -> Result<Results, Vec<Problem>> {
        let subject = |Content { root, main_file, files }| {
            let document = Document::read(Folder { root: Root::Memory, held: files }, &main_file)?;
            Subject::load_from(&document, root)
        };
        let subjects = self.contents.into_iter().map(subject).collect::<Result<Vec<_>, _>>()?;
        let run = |(index, StoredRun { name, games, setup, players, report }): (usize, _)| {
            let levels =
                players.iter().map(|level| level.parse()).collect::<Result<_, String>>()?;
            let subject = subjects.get(index).or(subjects.first()).ok_or("it has no scenario")?;
            Ok(Run {
                name,
                batch: Batch { games, setup, levels },
                report,
                subject: subject.clone(),
            })
        };
        let runs: Result<_, String> = self.runs.into_iter().enumerate().map(run).collect();
        Ok(Results {
            runs: runs.map_err(|cause| vec![damaged(path, cause)])?,
            pairs: self.pairs,
            series: self.series,
            levels: self.levels,
            until: None,
            was_cancelled: false,
        })
    }
}

/// The shards of one study, joined.
pub(crate) struct Merged {
    pub results: Results,
    files: Files,
}

/// By part, each file with the checksum of its rows.
type Files = BTreeMap<u64, (PathBuf, String)>;

impl Merged {
    /// `paths` may come in any order, and there is at least one.
    pub fn read(paths: &[PathBuf]) -> Result<Merged, Vec<Problem>> {
        let (whole, files) = Merged::join(paths).map_err(|problem| vec![problem])?;
        Ok(Merged { results: whole.into_results(&paths[0])?, files })
    }

    fn join(paths: &[PathBuf]) -> Result<(Shard, Files), Problem> {
        let (first, mut whole) = (&paths[0], Shard::read(&paths[0])?);
        let mut files =
            BTreeMap::from([(whole.part, (first.clone(), whole.rows_checksum.clone()))]);
        for path in &paths[1..] {
            let mut shard = Shard::read(path)?;
            if let Some(how) = shard.difference(&whole) {
                let cause = format!("this shard and {} come from {how}", first.display());
                return Err(problem(
                    path,
                    cause,
                    "Play every shard with the same files and flags.",
                ));
            }
            if let Some((twin, _)) =
                files.insert(shard.part, (path.clone(), shard.rows_checksum.clone()))
            {
                let (twin, part, parts) = (twin.display(), shard.part, shard.parts);
                let cause = format!("this shard and {twin} overlap: both are {part}/{parts}");
                return Err(problem(path, cause, "Give each shard once."));
            }
            // The paths that are told are those of the first part, in whatever order they came.
            if shard.part < whole.part {
                std::mem::swap(&mut shard, &mut whole);
            }
            whole.add(&shard);
        }
        let parts = whole.parts;
        let missing = (1..=parts).filter(|part| !files.contains_key(part));
        let missing: Vec<_> = missing.map(|part| format!("{part}/{parts}")).collect();
        if missing.is_empty() {
            return Ok((whole, files));
        }
        let verb = if missing.len() == 1 { "is" } else { "are" };
        let cause = format!("of this study's shards, {} {verb} missing", words::list(missing));
        Err(problem(first, cause, "Play what is missing, and name every shard's file."))
    }

    /// Hands on every line of CSV, in the order of one run.
    pub fn rows(&self, mut take: impl FnMut(&str)) -> Result<(), Problem> {
        let stages = (0..self.results.runs.len()).filter(|run| self.results.stage(*run) == *run);
        for stage in stages {
            for (path, checksum) in self.files.values() {
                let mut sum = Checksum::NEW;
                read::rows(path, |row: Row| {
                    sum.add(&row);
                    (row.0 == stage).then(|| take(&row.1));
                })?;
                if sum.text() != *checksum {
                    return Err(damaged(path, "its rows have been changed since it was written"));
                }
            }
        }
        Ok(())
    }
}
