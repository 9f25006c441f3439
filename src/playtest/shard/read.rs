//! Reading a shard's file.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IgnoredAny};
use serde::{Deserialize, Deserializer};

use super::{Checksum, ENGINE, Envelope, Row, Shard};
use crate::problem::Problem;

/// The most that is ever in memory: all of a shard but its rows, with any one of those.
const MAX_BYTES: usize = 256 << 20;

pub(super) fn problem(path: &Path, cause: impl Into<String>, help: impl Into<String>) -> Problem {
    Problem::error(path.display().to_string(), cause).with_help(help)
}

pub(super) fn damaged(path: &Path, cause: impl std::fmt::Display) -> Problem {
    let help =
        "Give what `playtest --shard` printed, unchanged. If its job was cut short, run it again.";
    problem(path, format!("this is not a whole shard: {cause}"), help)
}

fn open(path: &Path) -> Result<BufReader<impl Read + use<>>, Problem> {
    let opened = match path.metadata() {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a file")),
        _ => File::open(path),
    };
    // PowerShell gives a byte order mark to what it redirects, and may make it UTF-16.
    let as_text = |file| DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    opened.map(|file| BufReader::new(as_text(file))).map_err(|error| {
        problem(path, format!("cannot read the shard: {error}"), "Name the file of each shard.")
    })
}

impl Shard {
    pub(super) fn read(path: &Path) -> Result<Shard, Problem> {
        let refuse = |error: serde_json::Error| match error.io_error_kind() {
            Some(io::ErrorKind::FileTooLarge) => {
                let cause =
                    format!("without its rows, this is over the limit of {} MiB", MAX_BYTES >> 20);
                problem(path, cause, "Give what `playtest --shard` printed, unchanged.")
            }
            _ if error.is_data() => damaged(path, "it is some other JSON"),
            _ => damaged(path, error),
        };
        visit_rows(open(path)?, |_: IgnoredAny| {}).map_err(refuse)?;
        // Another engine's shard may have another shape, so the engine is looked at first.
        let outline: Envelope<IgnoredAny> = serde_json::from_reader(open(path)?).map_err(refuse)?;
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
}

/// Hands on each row of a shard.
pub(super) fn rows(path: &Path, take: impl FnMut(Row)) -> Result<(), Problem> {
    visit_rows(open(path)?, take).map_err(|error| damaged(path, error))
}

fn visit_rows<T: DeserializeOwned>(
    file: impl Read,
    mut take: impl FnMut(T),
) -> serde_json::Result<()> {
    let (room, mut after_first) = (Cell::new(MAX_BYTES), None);
    let mut each = |row| {
        room.set(*after_first.get_or_insert(room.get()));
        take(row);
    };
    Rows(&mut each).deserialize(&mut serde_json::Deserializer::from_reader(Limited(file, &room)))
}

/// A reader that fails when it has used up its room.
struct Limited<'a, R>(R, &'a Cell<usize>);

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.set(self.1.get().checked_sub(count).ok_or(io::ErrorKind::FileTooLarge)?);
        Ok(count)
    }
}

/// Reads a shard's object for the list under `rows`, one row at a time.
struct Rows<'a, T>(&'a mut dyn FnMut(T));

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Rows<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Rows<'_, T> {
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
