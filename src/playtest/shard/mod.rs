//! One part of a study, played elsewhere: what its file holds.
//!
//! Invariant: the parts are joined only if they are all there, once each, of one study and
//! unchanged. The result is then exactly that of one run. A shard carries its scenario and scripts,
//! and its rows are never all in memory.

mod merge;
mod read;

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize};

pub(crate) use merge::Merged;

use super::report::StoredReport;
use super::results::{Pairs, Series};
use super::{Report, Results, Run};
use crate::files::Root;
use crate::game::Setup;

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
