//! Writes a playtest's results to a file.
//!
//! Invariant: a file is replaced whole or not at all, and only by one of its own kind.

use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Ui;

use super::trial::{Rows, lock};
use crate::editor::dialogs::Reply;
use crate::editor::dialogs::path::PathDialog;
use crate::editor::dialogs::picker::FilePicker;
use crate::editor::job::Job;
use crate::files::{Staged, write_atomically};
use crate::game::Game;
use crate::playtest::Results;
use crate::problem::Problem;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Html,
    Csv,
    Json,
}

impl Format {
    pub const ALL: [Format; 3] = [Format::Html, Format::Csv, Format::Json];

    /// Its entry in the menu, its extension and what it is for.
    pub fn words(self) -> [&'static str; 3] {
        match self {
            Format::Html => {
                ["Report, as HTML…", "html", "One page with the plots and maps, for any browser."]
            }
            Format::Csv => {
                ["Every game, as CSV…", "csv", "A row for each game, for any spreadsheet."]
            }
            Format::Json => ["Figures, as JSON…", "json", "What sandtable playtest --json prints."],
        }
    }
}

pub struct Export {
    format: Format,
    results: Arc<Results>,
    rows: Option<Rows>,
    form: PathDialog,
    writing: Option<Job<Result<PathBuf, Problem>>>,
}

impl Export {
    pub fn new(format: Format, results: Arc<Results>, rows: Option<Rows>) -> Export {
        let name = format!("{} playtest", results.main().scenario().title);
        let form = PathDialog::for_file(&name, format.words()[1]);
        Export { format, results, rows, form, writing: None }
    }

    /// Gives the file, once it is written.
    pub fn show(&mut self, ui: &Ui, picker: &dyn FilePicker) -> Reply<PathBuf> {
        match Job::take(&mut self.writing) {
            None => {}
            Some(Ok(path)) => return Reply::Given(path),
            Some(Err(problem)) => self.form.fail(vec![problem]),
        }
        let [_, extension, about] = self.format.words();
        match self.form.export_results(ui, picker, extension, about) {
            Reply::Given(path) if self.writing.is_none() => {
                let (format, results, rows) =
                    (self.format, self.results.clone(), self.rows.clone());
                self.writing = Some(Job::spawn(ui, move || write(format, &results, rows, path)));
                Reply::Waiting
            }
            Reply::Cancelled => Reply::Cancelled,
            _ => Reply::Waiting,
        }
    }
}

fn write(
    format: Format,
    results: &Results,
    rows: Option<Rows>,
    mut path: PathBuf,
) -> Result<PathBuf, Problem> {
    let extension = format.words()[1];
    if path.extension().is_none() && !path.is_dir() {
        path.set_extension(extension);
    }
    let refuse = |cause: String, help: &str| {
        Problem::error(path.display().to_string(), cause).with_help(help)
    };
    if !path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)) {
        return Err(refuse(format!("the file's name must end in .{extension}"), "Choose another."));
    } else if Game::is_save(&path) {
        let help = "Choose another name, so that it is not lost.";
        return Err(refuse("this file is a saved game".into(), help));
    }
    let written = match format {
        Format::Html => write_atomically(&path, results.to_html().as_bytes()),
        Format::Json => write_atomically(&path, format!("{:#}\n", results.to_json()).as_bytes()),
        Format::Csv => write_rows(results, rows, &path),
    };
    written.map_err(|error| Problem::unwritable(&path, "write it", error))?;
    Ok(path)
}

fn write_rows(results: &Results, rows: Option<Rows>, path: &Path) -> io::Result<()> {
    let rows = rows.ok_or_else(|| io::Error::other("the games were not kept"))?;
    let mut rows = lock(&rows);
    let lost = |error: &mut io::Error| {
        io::Error::other(format!("the games could not be kept in a temporary file: {error}"))
    };
    let rows = rows.as_mut().map_err(lost)?;
    let mut file = Staged::write(path, results.csv_heading().as_bytes())?;
    rows.rewind().and_then(|()| file.append(rows)).and_then(|()| file.swap())
}
