//! One part of a study, played elsewhere, and the joining of the parts.
//!
//! Invariant: the parts are joined only if they are all there, once each, of one study and
//! unchanged. The result is then exactly that of one run. A shard carries its scenario and scripts,
//! and its rows are never all in memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde::de::{self, DeserializeSeed, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};

use super::report::StoredReport;
use super::results::{Pairs, Series};
use super::subject::Subject;
use super::{Batch, Report, Results, Run, words};
use crate::files::{Folder, Root};
use crate::game::Setup;
use crate::problem::Problem;
use crate::scenario::Document;

const ENGINE: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("SANDTABLE_FINGERPRINT"));

/// The keys of a shard's file that `merge` reads, but for its `rows`.
#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    sandtable_shard: String,
    checksum: String,
    shard: T,
}

#[derive(Serialize, Deserialize)]
struct Shard {
    part: u64,
    parts: u64,
    cancelled: bool,
    rows_checksum: String,
    /// The scenario, and then the other of a pair.
    contents: Vec<Content>,
    runs: Vec<StoredRun>,
    pairs: Option<Pairs>,
    series: Option<Series>,
    levels: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct Content {
    root: Root,
    main_file: String,
    files: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct StoredRun {
    name: String,
    games: u64,
    setup: Setup,
    players: Vec<String>,
    #[serde(with = "StoredReport")]
    report: Report,
}

/// FNV-1a, which tells an accident and is no defence against a forger.
struct Checksum(u64);

impl Checksum {
    const NEW: Checksum = Checksum(0xcbf2_9ce4_8422_2325);

    fn add(&mut self, value: &impl Serialize) -> &Checksum {
        let bytes = serde_json::to_vec(value).unwrap_or_default().into_iter();
        self.0 = bytes.fold(self.0, |sum, it| (sum ^ u64::from(it)).wrapping_mul(0x0100_0000_01b3));
        self
    }

    fn text(&self) -> String {
        format!("{:016x}", self.0)
    }

    fn of(value: &impl Serialize) -> String {
        { Checksum::NEW }.add(value).text()
    }
}

/// A line of CSV, after its [`Results::stage`].
type Row = (usize, String);

/// Writes a shard as one JSON object: its own results, what `merge` needs, and then `rows`, which
/// is read as one [`Row`] in JSON on each line.
pub(crate) fn write(
    out: &mut impl Write,
    results: &Results,
    (part, parts): (u64, u64),
    mut rows: impl BufRead + io::Seek,
) -> io::Result<()> {
    let mut sum = Checksum::NEW;
    for row in rows.by_ref().lines() {
        sum.add(&serde_json::from_str::<Row>(&row?)?);
    }
    rows.rewind()?;
    let content = |Run { subject, .. }: &Run| Content {
        root: match &subject.files.root {
            Root::Disk(folder) => Root::Disk(folder.to_string_lossy().into_owned().into()),
            other => other.clone(),
        },
        main_file: subject.document.main_file().into(),
        files: subject.files.held.clone(),
    };
    let run = |Run { name, batch, report, .. }: &Run| StoredRun {
        name: name.clone(),
        games: batch.games,
        setup: batch.setup.clone(),
        players: batch.levels.iter().map(|level| level.name().into()).collect(),
        report: report.clone(),
    };
    let shard = Shard {
        part,
        parts,
        cancelled: results.was_cancelled,
        rows_checksum: sum.text(),
        contents: results.runs[..=usize::from(results.pairs.is_some())]
            .iter()
            .map(content)
            .collect(),
        runs: results.runs.iter().map(run).collect(),
        pairs: results.pairs.clone(),
        series: results.series.clone(),
        levels: results.levels.clone(),
    };
    let envelope =
        Envelope { sandtable_shard: ENGINE.into(), checksum: Checksum::of(&shard), shard };
    let [own, envelope] = [results.to_json().to_string(), serde_json::to_string(&envelope)?];
    write!(out, "{},{},\"rows\":[", &own[..own.len() - 1], &envelope[1..envelope.len() - 1])?;
    for (index, row) in rows.lines().enumerate() {
        write!(out, "{}{}", if index == 0 { "" } else { "," }, row?)?;
    }
    writeln!(out, "]}}")?;
    out.flush()
}

fn problem(path: &Path, cause: impl Into<String>, help: impl Into<String>) -> Problem {
    Problem::error(path.display().to_string(), cause).with_help(help)
}

fn damaged(path: &Path, cause: impl std::fmt::Display) -> Problem {
    let help =
        "Give what `playtest --shard` printed, unchanged. If its job was cut short, run it again.";
    problem(path, format!("this is not a whole shard: {cause}"), help)
}

fn open(path: &Path) -> Result<BufReader<File>, Problem> {
    let opened = match path.metadata() {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a file")),
        _ => File::open(path),
    };
    opened.map(BufReader::new).map_err(|error| {
        problem(path, format!("cannot read the shard: {error}"), "Name the file of each shard.")
    })
}

impl Shard {
    fn read(path: &Path) -> Result<Shard, Problem> {
        // Another engine's shard may have another shape, so the engine is looked at first.
        let outline: Envelope<IgnoredAny> =
            serde_json::from_reader(open(path)?).map_err(|error| match error.is_data() {
                true => damaged(path, "it is some other JSON"),
                false => damaged(path, error),
            })?;
        if outline.sandtable_shard != ENGINE {
            let engine = outline.sandtable_shard;
            let cause = format!("this shard comes from engine {engine}, and this is {ENGINE}");
            return Err(problem(
                path,
                cause,
                "Play and merge all shards with one version of Sandtable.",
            ));
        }
        let Envelope::<Shard> { shard, checksum, .. } =
            serde_json::from_reader(open(path)?).map_err(|error| damaged(path, error))?;
        if checksum != Checksum::of(&shard) {
            return Err(damaged(path, "it has been changed since it was written"));
        } else if shard.cancelled {
            let help = format!("Run --shard {}/{} again, to its end.", shard.part, shard.parts);
            return Err(problem(path, "this shard was cancelled before its last game", help));
        }
        Ok(shard)
    }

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
                let mut each = |row: Row| {
                    sum.add(&row);
                    (row.0 == stage).then(|| take(&row.1));
                };
                let mut json = serde_json::Deserializer::from_reader(open(path)?);
                Rows(&mut each).deserialize(&mut json).map_err(|error| damaged(path, error))?;
                if sum.text() != *checksum {
                    return Err(damaged(path, "its rows have been changed since it was written"));
                }
            }
        }
        Ok(())
    }
}

/// Reads a shard's object for the list under `rows`, one row at a time.
struct Rows<'a>(&'a mut dyn FnMut(Row));

impl<'de> DeserializeSeed<'de> for Rows<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> de::Visitor<'de> for Rows<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match key == "rows" {
                true => map.next_value_seed(Rows(self.0))?,
                false => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut rows: A) -> Result<(), A::Error> {
        while let Some(row) = rows.next_element()? {
            self.0(row);
        }
        Ok(())
    }
}
