//! A spreadsheet's cells as text, whatever file they came in.

use std::io::Cursor;

use calamine::{Data, Reader, Sheets};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::{bulk, open_document};
use crate::files::csv::revived;
use crate::problem::Problem;
use crate::state::json_number;

#[derive(Clone, Default)]
pub struct Cell {
    /// On one line, with no space at either end.
    pub text: String,
    /// The spreadsheet holds it as a number, so its decimal mark is certain.
    pub is_number: bool,
    /// What the spreadsheet holds in place of a value that could be used.
    pub fault: Option<&'static str>,
}

pub struct Row {
    /// As a spreadsheet numbers it.
    pub number: u32,
    pub cells: Vec<Cell>,
}

/// One worksheet, without its empty rows.
pub struct Table {
    pub name: String,
    pub is_hidden: bool,
    pub rows: Vec<Row>,
}

impl Table {
    fn new(name: String, rows: impl IntoIterator<Item = Row>) -> Table {
        let is_filled = |row: &Row| row.cells.iter().any(|cell| !cell.text.is_empty());
        Table { name, is_hidden: false, rows: rows.into_iter().filter(is_filled).collect() }
    }
}

fn text_cell(text: &str) -> Cell {
    Cell {
        text: revived(text.trim()).replace("\r\n", " ").replace(['\r', '\n'], " "),
        ..Cell::default()
    }
}

fn too_much(file: &str, cause: String) -> Problem {
    Problem::error(file, format!("cannot read it: {cause}"))
        .with_help("Delete any stray cells, or copy the roster alone to a new file.")
}

pub fn read_text(file: &str, bytes: &[u8]) -> Result<Table, Problem> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let sniffed = csv_nose::Sniffer::new().sniff_bytes(text.as_bytes());
    let separator = sniffed.map(|it| it.dialect.delimiter).ok().filter(|it| b",;\t|".contains(it));
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator.unwrap_or(b','));
    let (mut rows, mut number, mut cells) = (Vec::new(), 0, 0);
    for record in reader.from_reader(text.as_bytes()).into_records() {
        let record =
            record.map_err(|error| Problem::error(file, format!("cannot read it: {error}")))?;
        cells += record.len() as u64;
        if cells > bulk::MAX_CELLS {
            return Err(too_much(file, bulk::too_many_cells()));
        }
        // The reader passes over empty lines, which a spreadsheet numbers.
        let (before, rest) = text.split_at(record.position().map_or(0, |at| at.byte() as usize));
        let gap = &rest[..rest.len() - rest.trim_start_matches(['\r', '\n']).len()];
        let gap = gap.strip_prefix('\n').filter(|_| before.ends_with('\r')).unwrap_or(gap);
        number += 1 + gap.replace("\r\n", "\n").len() as u32;
        rows.push(Row { number, cells: record.iter().map(text_cell).collect() });
    }
    Ok(Table::new("Roster".into(), rows))
}

fn cell(data: &Data) -> Cell {
    let faulty = |fault| Cell { text: data.to_string(), is_number: false, fault: Some(fault) };
    match data {
        Data::Float(n) => {
            // A spreadsheet shows 15 figures, and the rest are a formula's rounding errors.
            let shown = format!("{n:.14e}").parse().unwrap_or(*n);
            Cell { text: json_number(shown).to_string(), is_number: true, fault: None }
        }
        Data::Error(_) => faulty("its formula has an error. Mend that in the spreadsheet"),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => faulty(
            "the spreadsheet has made it a date. Format the column as text, and type it again",
        ),
        other => text_cell(&other.to_string()),
    }
}

/// The row and column, from 0, of each cell that is merged down a column, and the last row that it covers.
fn merged(
    book: &mut Sheets<Cursor<&[u8]>>,
    of_open_document: &[open_document::Sheet],
    sheet: &str,
) -> Vec<[u32; 3]> {
    let regions = match book {
        Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(sheet).ok(),
        Sheets::Xls(book) => book.merge_cells_by_sheet_name(sheet).ok(),
        _ => None,
    };
    let cells = of_open_document.iter().filter(|it| it.0 == sheet).flat_map(|it| &it.1);
    let spans = (cells.filter(|cell| cell.height > 1))
        .map(|cell| [cell.at[0], cell.at[1], cell.at[0].saturating_add(cell.height - 1)]);
    regions
        .into_iter()
        .flatten()
        .map(|it| [it.start.0, it.start.1, it.end.0])
        .chain(spans)
        .collect()
}

pub fn read_book(file: &str, bytes: &[u8]) -> Result<Vec<Table>, Problem> {
    let unreadable = |error: calamine::Error| {
        Problem::error(file, format!("this is no workbook that can be read: {error}"))
            .with_help("Save it again as .xlsx, .ods or .csv, with no password.")
    };
    let of_open_document = bulk::check(bytes).map_err(|cause| too_much(file, cause))?;
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut tables, mut copied) = (Vec::new(), 0);
    for calamine::Sheet { name, visible, .. } in book.sheets_metadata().to_vec() {
        // A chart has a sheet of its own, with no cells.
        let mut range = book.worksheet_range(&name).map_err(unreadable)?;
        let bottom = range.end().unwrap_or_default().0;
        for [row, column, last] in merged(&mut book, &of_open_document, &name) {
            let value = range.get_value((row, column)).cloned();
            let copies = u64::from(last.min(bottom).saturating_sub(row));
            copied += copies * (1 + value.as_ref().map_or(0, |it| it.to_string().len() as u64));
            if copied > bulk::MAX_UNPACKED {
                return Err(too_much(file, bulk::too_large()));
            }
            for (below, value) in (row..=last.min(bottom)).zip(value.iter().cycle()) {
                range.set_value((below, column), value.clone());
            }
        }
        let (top, left) = range.start().unwrap_or_default();
        let row = |(cells, number): (&[Data], u32)| {
            let margin = std::iter::repeat_n(Cell::default(), left as usize);
            Row { number, cells: margin.chain(cells.iter().map(cell)).collect() }
        };
        let table = Table::new(name, range.rows().zip(top + 1..).map(row));
        tables.push(Table { is_hidden: visible != calamine::SheetVisible::Visible, ..table });
    }
    Ok(tables)
}

/// A column as a spreadsheet letters it: A, B, and after Z, AA.
pub fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    (column / 26).checked_sub(1).map(letters).unwrap_or_default() + last.encode_utf8(&mut [0; 4])
}
