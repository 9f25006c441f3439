//! What `playtest` and `merge` print and write.
//!
//! Invariant: a file that can't be written is refused before any game is played, and each is
//! replaced whole or not at all. One that fails all the same costs none of the others.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use super::text;
use crate::cli::output::{Failure, Result, note, print};
use crate::cli::words;
use crate::files::{Root, Staged, write_atomically};
use crate::game::Game;
use crate::playtest::{Notable, Results, Run};
use crate::problem::Problem;

#[derive(clap::Args)]
#[command(next_help_heading = "Files")]
pub struct Outputs {
    /// Write a report with plots and maps, as one page of HTML
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Write a row for each game
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
    /// Write a game as a save. GAME is typical, closest, lopsided, failed or a seed
    #[arg(long, value_name = "GAME=FILE", value_parser = wanted)]
    save: Vec<(Wanted, PathBuf)>,
}

#[derive(Clone, Copy)]
enum Wanted {
    Notable(Notable),
    Seed(u64),
}

fn wanted(text: &str) -> std::result::Result<(Wanted, PathBuf), String> {
    let read =
        text.split_once('=').filter(|(_, file)| !file.is_empty()).and_then(|(game, file)| {
            let notable = Notable::ALL.iter().find(|which| which.name().eq_ignore_ascii_case(game));
            let game =
                notable.copied().map(Wanted::Notable).or(game.parse().ok().map(Wanted::Seed));
            Some((game?, file.into()))
        });
    read.ok_or("write typical, closest, lopsided, failed or a seed, then \"=\" and a file".into())
}

fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::new(format!("cannot write {}: {cause}", path.display()))
}

/// Rows on their way to a file, kept on disk under no name.
pub struct Spool(io::Result<BufWriter<File>>);

impl Spool {
    pub fn for_shard() -> Result<Spool> {
        let file = tempfile::tempfile().map_err(|error| {
            Failure::new(format!(
                "cannot make a temporary file: {error}. Set TMPDIR to a folder that can be written."
            ))
        })?;
        Ok(Spool(Ok(BufWriter::new(file))))
    }

    /// Says whether all has gone well so far.
    pub fn add(&mut self, row: &str) -> bool {
        if let Ok(Err(error)) = self.0.as_mut().map(|file| file.write_all(row.as_bytes())) {
            self.0 = Err(error);
        }
        self.0.is_ok()
    }

    /// The rows, to be read from the first.
    pub fn finish(self) -> io::Result<File> {
        let mut file = self.0?.into_inner()?;
        file.rewind().map(|()| file)
    }
}

impl Outputs {
    /// Refuses a file that can't be written, or whose name suggests that it holds something else.
    pub fn check(&self) -> Result {
        for (path, endings) in [(&self.report, &["html", "htm"][..]), (&self.csv, &["csv"])] {
            let Some(path) = path else { continue };
            let ending = path.extension().unwrap_or_default();
            if !endings.iter().any(|known| ending.eq_ignore_ascii_case(known)) {
                return Err(cannot_write(path, format!("its name must end in .{}.", endings[0])));
            }
        }
        let saves = self.save.iter().map(|(_, path)| path);
        saves.clone().try_for_each(|path| Game::check_replaceable(path))?;
        let mut seen = Vec::new();
        for path in self.report.iter().chain(&self.csv).chain(saves) {
            Staged::write(path, b"")
                .map_err(|error| Problem::unwritable(path, "write it", error))?;
            let whole = std::path::absolute(path).unwrap_or_else(|_| path.clone());
            if seen.contains(&whole) {
                return Err(cannot_write(
                    path,
                    "it is named twice. Give each output its own file.",
                ));
            }
            seen.push(whole);
        }
        Ok(())
    }

    /// Where the rows of `--csv` go until the last is in, which is on the same disk.
    pub fn spool(&self) -> Result<Option<Spool>> {
        let Some(path) = &self.csv else { return Ok(None) };
        let file =
            std::path::absolute(path).and_then(|it| tempfile::tempfile_in(it.with_file_name("")));
        Ok(Some(Spool(Ok(BufWriter::new(file.map_err(|error| cannot_write(path, error))?)))))
    }

    /// Prints the results and writes each file. It fails if any of that does, or if a game did.
    pub fn deliver(&self, results: &Results, rows: Option<Spool>, json: bool) -> Result {
        let mut done = vec![match json {
            true => print(results.to_json()),
            false => print(text::summary(results)),
        }];
        if results.was_cancelled() && results.main().report.games == 0 {
            note("No game was finished, so no file is written.");
            return done.remove(0);
        }
        let wrote = |path: &Path, written: io::Result<()>| {
            written
                .map(|()| note(format!("Wrote {}.", path.display())))
                .map_err(|it| cannot_write(path, it))
        };
        if let Some((path, rows)) = self.csv.as_ref().zip(rows) {
            let written = rows.finish().and_then(|mut rows| {
                let mut file = Staged::write(path, results.csv_heading().as_bytes())?;
                file.append(&mut rows).and_then(|()| file.swap())
            });
            done.push(wrote(path, written));
        }
        if let Some(path) = &self.report {
            done.push(wrote(path, write_atomically(path, results.to_html().as_bytes())));
        }
        done.extend(self.save.iter().map(|(wanted, path)| save(results, *wanted, path)));
        done.push(failed_games(results));
        let failures: Vec<_> = done.into_iter().filter_map(|it| Some(it.err()?.0)).collect();
        if failures.is_empty() { Ok(()) } else { Err(Failure(failures.join("\n"))) }
    }
}

fn first_to_fail(results: &Results) -> Option<&Run> {
    results.runs().iter().find(|run| run.report.errors > 0)
}

fn save(results: &Results, wanted: Wanted, path: &Path) -> Result {
    let run = match wanted {
        Wanted::Notable(Notable::Failed) => first_to_fail(results).unwrap_or(results.main()),
        _ => results.main(),
    };
    let seed = match wanted {
        Wanted::Seed(seed) => seed,
        Wanted::Notable(which) => {
            let Some(seed) = run.report.notable(which) else {
                note(format!(
                    "There is no {} game, so {} is not written.",
                    which.name(),
                    path.display()
                ));
                return Ok(());
            };
            seed
        }
    };
    let game = run.game(seed).map_err(|problems| {
        let cause = format!("the game with seed {seed} fails before its first decision, so it has no position to save");
        Failure(format!("{}\n{}", cannot_write(path, cause), Failure::of(&problems, &run.subject.files)))
    })?;
    game.save_with(run.players(), path)?;
    note(format!("Wrote the game with seed {seed} to {}.", path.display()));
    Ok(())
}

/// Fails if any game did, with the first one's problem and the way to see it again.
pub fn failed_games(results: &Results) -> Result {
    let Some(run) = first_to_fail(results) else { return Ok(()) };
    let Some((seed, problem)) = run.report.failures.first_key_value() else { return Ok(()) };
    let (files, main_file) = (&run.subject.files, run.subject.document.main_file());
    let scenario = match &files.root {
        Root::Shipped(name) => name.clone(),
        Root::Pack(path) => words::argument(path),
        _ => words::argument(files.path_of(main_file).as_ref()),
    };
    let total = |count: fn(&Run) -> u64| results.runs().iter().map(count).sum::<u64>();
    Err(Failure(format!(
        "\n{}\n\n{} of {} did not finish. To save that game as it was just before:\n  {}",
        problem.render(files),
        total(|run| run.report.errors),
        total(|run| run.report.games),
        text::printable(&run.command_to_save(&scenario, *seed)),
    )))
}
