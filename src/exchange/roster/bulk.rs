//! Refuses a workbook that would take too much memory, before its sheets are laid out.
//!
//! A sheet is held as one block from its first cell to its last, so two cells far apart are enough.

use std::io::{self, Cursor, Read};

use calamine::{Cell, DataRef, Reader, Xls, XlsError, XlsOptions, Xlsb, Xlsx};

use super::open_document;
use super::table::letters;

/// The most cells in a file, with the empty ones above and to the left of the rest.
pub const MAX_CELLS: u64 = 5_000_000;

/// The most that a workbook may unpack to, and the most text that its cells may then hold.
pub const MAX_UNPACKED: u64 = 128 << 20;

#[derive(Default)]
struct Bulk {
    /// The cells of the sheets before.
    cells: u64,
    /// The rows and columns of this one, so far.
    size: [u64; 2],
    text: u64,
}

pub fn too_many_cells() -> String {
    format!("it is over the limit of {MAX_CELLS} cells")
}

pub fn too_large() -> String {
    format!("unpacked, it is over the limit of {} MiB", MAX_UNPACKED >> 20)
}

impl Bulk {
    fn next_sheet(&mut self) {
        self.cells += std::mem::take(&mut self.size).iter().product::<u64>();
    }

    /// Adds a cell at a row and column, counted from 1.
    fn add(&mut self, [row, column]: [u64; 2], text: u64) -> Result<(), String> {
        self.size = [self.size[0].max(row), self.size[1].max(column)];
        self.text = self.text.saturating_add(text);
        if self.size[0].saturating_mul(self.size[1]) > MAX_CELLS - self.cells {
            let cell = letters(column.saturating_sub(1) as usize);
            return Err(format!("{}, as far as {cell}{row}", too_many_cells()));
        }
        if self.text > MAX_UNPACKED { Err(too_large()) } else { Ok(()) }
    }

    fn add_sheet<'a>(
        &mut self,
        cells: impl Iterator<Item = Cell<DataRef<'a>>>,
    ) -> Result<(), String> {
        self.next_sheet();
        cells.filter(|cell| *cell.get_value() != DataRef::Empty).try_for_each(|cell| {
            let (row, column) = cell.get_position();
            let text =
                if let DataRef::SharedString(text) = cell.get_value() { text.len() } else { 0 };
            self.add([row, column].map(|place| u64::from(place) + 1), text as u64)
        })
    }
}

/// Gives the sheets of an .ods file, which it has had to read. The error is a cause. What cannot be
/// read is left for the reader to refuse.
pub fn check(bytes: &[u8]) -> Result<Vec<open_document::Sheet>, String> {
    let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(bytes)) else {
        let mut options = XlsOptions::default();
        options.max_cells = MAX_CELLS as usize;
        return match Xls::new_with_options(Cursor::new(bytes), options) {
            Err(XlsError::CellLimitExceeded { .. }) => Err(too_many_cells()),
            _ => Ok(Vec::new()),
        };
    };
    let mut room = MAX_UNPACKED;
    for index in 0..zip.len() {
        let Ok(file) = zip.by_index(index) else { continue };
        let size = io::copy(&mut file.take(room + 1), &mut io::sink()).unwrap_or(0);
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    let mut bulk = Bulk::default();
    if let Ok(mut book) = Xlsx::new(Cursor::new(bytes)) {
        for name in book.sheet_names() {
            let Ok(mut cells) = book.worksheet_cells_reader(&name) else { continue };
            bulk.add_sheet(std::iter::from_fn(|| cells.next_cell().ok()?))?;
        }
    } else if let Ok(mut book) = Xlsb::new(Cursor::new(bytes)) {
        for name in book.sheet_names() {
            let Ok(mut cells) = book.worksheet_cells_reader(&name) else { continue };
            bulk.add_sheet(std::iter::from_fn(|| cells.next_cell().ok()?))?;
        }
    }
    let sheets = open_document::sheets(bytes)?;
    for (_, cells) in &sheets {
        bulk.next_sheet();
        for cell in cells.iter().filter(|cell| cell.text > 0) {
            let [rows, columns] = cell.repeats.map(u64::from);
            let last = [u64::from(cell.at[0]) + rows, u64::from(cell.at[1]) + columns];
            bulk.add(last, (rows * columns).saturating_mul(cell.text))?;
        }
    }
    Ok(sheets)
}
