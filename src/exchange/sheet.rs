//! A record sheet as CSV.

use std::path::Path;

use crate::files::csv::{self, inert};
use crate::files::{extension, write_atomically};
use crate::game::{Heading, Sheet, SheetCell};
use crate::problem::Problem;
use crate::state::json_number;

impl Sheet {
    /// The sheet as CSV with records of one length. Groups take a row and a column of their own,
    /// and notes come last.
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
        records.iter_mut().for_each(|it| it.resize(margin + self.columns.len(), String::new()));
        csv::file(records)
    }

    /// Writes [`Sheet::to_csv`] to a file, whole or not at all. Its name must end in `.csv`, so
    /// that a slip never replaces a save or a scenario.
    pub fn export(&self, path: &Path) -> Result<(), Problem> {
        if extension(path) != "csv" {
            let problem = Problem::error(path.display().to_string(), "a sheet is written as CSV");
            return Err(problem.with_help("End the file's name in .csv."));
        }
        write_atomically(path, &self.to_csv())
            .map_err(|cause| Problem::unwritable(path, "write the sheet", cause))
    }
}
