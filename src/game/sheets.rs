//! Record sheets and the players' notes on them.

use std::fmt;

use super::{Game, Sheet, SheetCell, SheetInfo};
use crate::problem::{Problem, suggest};
use crate::state::number_text;

impl Game {
    /// The record sheets that the rules declare.
    pub fn sheets(&self) -> Vec<SheetInfo> {
        self.runtime.sheets().cloned().collect()
    }

    /// A record sheet as it stands.
    pub fn sheet(&self, name: &str) -> Result<Sheet, Problem> {
        let sheet = self.runtime.sheet(self.find_sheet(name)?).map_err(|problem| *problem)?;
        Ok(Sheet { notes: self.notes.get(name).cloned().unwrap_or_default(), ..sheet })
    }

    /// Replaces the players' notes on a sheet. They are saved with the game, but are no part of
    /// the position: undo leaves them, and scripts never see them.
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
