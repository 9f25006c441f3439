//! `sandtable sheet`.

use std::ops::Range;
use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::output::{Failure, Result, print};
use super::{input, words};
use crate::game::{Game, Heading, Sheet, SheetCell, SheetInfo};
use crate::problem::suggest;
use crate::state::json_number;

/// A sheet that is wider than this is printed in blocks of columns.
const WIDTH: usize = 120;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario or a save
    game: PathBuf,
    /// The sheet to print. Without it, the sheets are listed
    name: Option<String>,
    /// Write the sheet to this file, whose name ends in .csv
    #[arg(short, long, value_name = "FILE", requires = "name")]
    output: Option<PathBuf>,
}

pub fn run(Args { game, name, output }: Args, json: bool) -> Result {
    let game = input::position(&game)?;
    let Some(name) = name else { return list(&game.sheets(), json) };
    let sheet = find(&game, &name)?;
    if let Some(path) = &output {
        sheet.export(path)?;
    }
    match (json, output) {
        (true, _) => print(sheet_json(&sheet)),
        (false, None) => print(sheet_text(&sheet).join("\n")),
        (false, Some(_)) => Ok(()),
    }
}

pub fn find(game: &Game, name: &str) -> Result<Sheet> {
    let sheets = game.sheets();
    if sheets.iter().all(|sheet| sheet.name != name) {
        let mend = suggest(name, sheets.iter().map(|sheet| sheet.name.as_str()));
        return Err(Failure::new(format!("the rules keep no sheet \"{name:.80}\". {mend}")));
    }
    game.sheet(name).map_err(Failure::in_game(game))
}

pub fn list(sheets: &[SheetInfo], json: bool) -> Result {
    if json {
        return print(json!({ "sheets": sheets.iter().map(info_json).collect::<Json>() }));
    } else if sheets.is_empty() {
        return print("These rules keep no record sheets.");
    }
    let row = |sheet: &SheetInfo| vec![sheet.name.clone(), sheet.title.clone(), sheet.help.clone()];
    print(words::table(&sheets.iter().map(row).collect::<Vec<_>>()).join("\n"))
}

fn info_json(sheet: &SheetInfo) -> Json {
    json!({ "name": sheet.name, "title": sheet.title, "help": sheet.help })
}

fn sheet_json(sheet: &Sheet) -> Json {
    let cell = |cell: &Option<SheetCell>| match cell {
        Some(SheetCell::Text(text)) => text.as_str().into(),
        Some(SheetCell::Number(n)) => json_number(*n),
        None => Json::Null,
    };
    let mut json = info_json(&sheet.info);
    json["columns"] = json!(sheet.columns);
    json["rows"] = json!(sheet.rows);
    json["cells"] = sheet.cells.iter().map(|row| row.iter().map(cell).collect::<Json>()).collect();
    json["notes"] = json!(sheet.info.takes_notes.then_some(&sheet.notes));
    json
}

/// The group that begins at this heading, or an empty one where the last ends.
fn opens(headings: &[Heading], index: usize) -> Option<&str> {
    let before = headings[..index].last().and_then(|heading| heading.group.as_deref());
    let group = headings[index].group.as_deref();
    (group != before).then(|| group.unwrap_or_default())
}

pub fn sheet_text(sheet: &Sheet) -> Vec<String> {
    let fits = |lines: &[String]| lines.iter().all(|line| line.chars().count() <= WIDTH);
    let (mut lines, count) = (vec![sheet.info.title.clone()], sheet.columns.len());
    let mut start = 0;
    loop {
        let mut end = count.min(start + 1);
        while end < count && fits(&block(sheet, start..end + 1)) {
            end += 1;
        }
        lines.push(String::new());
        lines.extend(block(sheet, start..end));
        if end == count {
            break;
        }
        start = end;
    }
    if !sheet.notes.is_empty() {
        lines.push("\nNotes".into());
        lines.extend(sheet.notes.lines().map(|line| format!("  {line}")));
    }
    lines
}

/// Some of a sheet's columns, beside the titles of its rows.
fn block(sheet: &Sheet, range: Range<usize>) -> Vec<String> {
    let (columns, rows) = (&sheet.columns[range.clone()], &sheet.rows);
    let mut table: Vec<Vec<String>> = Vec::new();
    let mut add = |title: &str, cells: Vec<String>| {
        let texts = [title].into_iter().chain(cells.iter().map(String::as_str));
        table.push(texts.map(|text| text.replace(char::is_control, " ")).collect());
    };
    if columns.iter().any(|column| column.group.is_some()) {
        add("", (0..columns.len()).map(|at| opens(columns, at).unwrap_or("").into()).collect());
    }
    add("", columns.iter().map(|column| column.title.clone()).collect());
    for (index, (row, cells)) in rows.iter().zip(&sheet.cells).enumerate() {
        if let Some(group) = opens(rows, index) {
            add(group, Vec::new());
        }
        let text = |cell: &Option<SheetCell>| cell.iter().map(SheetCell::to_string).collect();
        let indent = if row.group.is_some() { "  " } else { "" };
        add(&format!("{indent}{}", row.title), cells[range.clone()].iter().map(text).collect());
    }
    // The titles stand to the left and the cells to the right, so that numbers line up.
    let width = |at: usize| {
        table.iter().filter_map(|row| row.get(at)).map(|text| text.chars().count()).max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(at, (text, width))| match at {
            0 => format!("{text:width$}"),
            _ => format!("  {text:>width$}"),
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    table.iter().map(line).collect()
}
