//! Record sheets, the players' notes on them, and their export.

use std::fmt;
use std::path::Path;

use super::{Game, Heading, Sheet, SheetCell, SheetInfo};
use crate::files::write_atomically;
use crate::problem::{Problem, suggest};
use crate::state::{json_number, number_text};

impl Game {
    /// The record sheets that the rules declare.
    #[doc(hidden)]
    pub fn sheets(&self) -> Vec<SheetInfo> {
        self.runtime.sheets().cloned().collect()
    }

    /// A record sheet as it stands.
    #[doc(hidden)]
    pub fn sheet(&self, name: &str) -> Result<Sheet, Problem> {
        let sheet = self.runtime.sheet(self.find_sheet(name)?).map_err(|problem| *problem)?;
        Ok(Sheet { notes: self.notes.get(name).cloned().unwrap_or_default(), ..sheet })
    }

    /// Replaces the players' notes on a sheet. They are saved with the game, but are no part of
    /// the position: undo leaves them, and scripts never see them.
    #[doc(hidden)]
    pub fn set_notes(&mut self, sheet: &str, notes: &str) -> Result<(), Problem> {
        if !self.sheets()[self.find_sheet(sheet)?].takes_notes {
            return Err(Problem::error(
                &self.main_file,
                format!("sheet \"{sheet}\" takes no notes"),
            )
            .with_help("Declare it with notes = true."));
        }
        self.notes.insert(sheet.into(), notes.into());
        self.notes.retain(|_, notes| !notes.is_empty());
        Ok(())
    }

    /// Takes another game's notes in place of its own.
    pub(crate) fn copy_notes(&mut self, other: &Game) {
        self.notes.clone_from(&other.notes);
        self.diary.clone_from(&other.diary);
    }

    fn find_sheet(&self, name: &str) -> Result<usize, Problem> {
        let names = || self.runtime.sheets().map(|sheet| sheet.name.as_str());
        names().position(|known| known == name).ok_or_else(|| {
            Problem::error(&self.main_file, format!("the rules declare no sheet \"{name}\""))
                .with_help(suggest(name, names()))
        })
    }
}

/// A number has at most two decimal places.
impl fmt::Display for SheetCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SheetCell::Text(text) => f.write_str(text),
            SheetCell::Number(n) => f.write_str(&number_text(*n)),
        }
    }
}

/// Whether text is a formula to a spreadsheet, once any apostrophes before it are gone.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

/// Text that a spreadsheet will not take for a formula.
pub(crate) fn inert(text: &str) -> String {
    format!("{}{text}", if needs_guard(text) { "'" } else { "" })
}

/// The reverse of [`inert`].
pub(crate) fn revived(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}

impl Sheet {
    /// The sheet as CSV for a spreadsheet: UTF-8 with a byte order mark, and records of one length.
    /// Groups take a row and a column of their own, and notes come last.
    pub fn to_csv(&self) -> Vec<u8> {
        let has_groups = |all: &[Heading]| all.iter().any(|heading| heading.group.is_some());
        let group = |heading: &Heading| inert(heading.group.as_deref().unwrap_or_default());
        let title = |heading: &Heading| inert(&heading.title);
        let margin = 1 + usize::from(has_groups(&self.rows));
        let head = |text: &dyn Fn(&Heading) -> String| {
            [vec![String::new(); margin], self.columns.iter().map(text).collect()].concat()
        };
        let mut records: Vec<Vec<String>> = Vec::new();
        records.extend(has_groups(&self.columns).then(|| head(&group)));
        records.push(head(&title));
        records[0][0] = inert(&self.info.title);
        for (row, cells) in self.rows.iter().zip(&self.cells) {
            let cells = cells.iter().map(|cell| match cell {
                Some(SheetCell::Text(text)) => inert(text),
                Some(SheetCell::Number(n)) => json_number(*n).to_string(),
                None => String::new(),
            });
            let titles = (margin > 1).then(|| group(row)).into_iter().chain([title(row)]);
            records.push(titles.chain(cells).collect());
        }
        if !self.notes.is_empty() {
            let lines = ["", "Notes"].into_iter().chain(self.notes.lines());
            records.extend(lines.map(|line| vec![inert(line)]));
        }
        let mut writer = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from("\u{feff}"));
        for mut record in records {
            record.resize(margin + self.columns.len(), String::new());
            writer.write_record(record).expect("the records are of one length");
        }
        writer.into_inner().expect("memory can be written")
    }

    /// Writes [`Sheet::to_csv`] to a file, whole or not at all. Its name must end in `.csv`, so
    /// that a slip never replaces a save or a scenario.
    pub fn export(&self, path: &Path) -> Result<(), Problem> {
        let error = |cause: String| Problem::error(path.display().to_string(), cause);
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
            return Err(
                error("a sheet is written as CSV".into()).with_help("End the file's name in .csv.")
            );
        }
        write_atomically(path, &self.to_csv()).map_err(|cause| {
            error(format!("cannot write the sheet: {cause}"))
                .with_help("Choose a file in a folder that exists and can be written.")
        })
    }
}
