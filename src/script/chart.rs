//! Charts as tables of text: as an aid lays one out, or as a script happens to hold it.

use indexmap::IndexSet;
use mlua::{Error, FromLua, Lua, Result, Table, Value as LuaValue};

use super::Runtime;
use super::convert::{List, check_keys, contents, expected, needed, ordered_keys};
use super::values::Writer;
use super::world::Mode;
use crate::board::Fallible;
use crate::state::number_text;

const MAX_ROWS: usize = 1000;
const MAX_COLUMNS: usize = 100;
/// The most characters that are kept of a cell.
const MAX_TEXT: usize = 200;

/// Headings and rows of cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    pub columns: Vec<Column>,
    pub rows: Vec<ChartRow>,
    /// Which end has the best row, if the rows are ranked.
    pub best: Option<End>,
    /// A key or a remark, to go under it.
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// What the rules call it.
    pub name: String,
    pub title: String,
    /// A heading that it shares with its neighbours.
    pub group: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChartRow {
    /// What the rules call it.
    pub name: String,
    /// One for each column.
    pub cells: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Top,
    Bottom,
}

/// Text or a number, as a cell shows it.
pub(super) struct Text(pub String);

impl FromLua for Text {
    fn from_lua(value: LuaValue, _: &Lua) -> Result<Self> {
        Ok(Text(match &value {
            LuaValue::String(text) => cut(&text.to_string_lossy()),
            LuaValue::Integer(n) => n.to_string(),
            LuaValue::Number(n) if n.is_finite() => number_text(*n),
            _ => return Err(expected("text or a number", &value)),
        }))
    }
}

/// Text on one line, of a length that a table can show.
fn cut(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(MAX_TEXT) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

fn text_at(table: &Table, key: &str) -> Result<Option<String>> {
    Ok(table.get::<Option<Text>>(key)?.map(|text| text.0))
}

impl Column {
    fn plain(title: String) -> Column {
        Column { name: title.clone(), title, group: None }
    }
}

impl FromLua for Column {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        let LuaValue::Table(table) = value else {
            return Ok(Column::plain(Text::from_lua(value, lua)?.0));
        };
        check_keys(lua, &table, "a column", &["title", "name", "group"])?;
        let title = needed::<Text>(&table, "title")?.0;
        let name = text_at(&table, "name")?.unwrap_or_else(|| title.clone());
        Ok(Column { name, title, group: text_at(&table, "group")? })
    }
}

impl FromLua for ChartRow {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        let LuaValue::Table(table) = &value else {
            return Err(expected("a row, as a list of cells,", &value));
        };
        let name = text_at(table, "name")?;
        let cells = List::<Text>::from_lua(value, lua)?.0;
        let cells: Vec<String> = cells.into_iter().map(|cell| cell.0).collect();
        Ok(ChartRow { name: name.or_else(|| cells.first().cloned()).unwrap_or_default(), cells })
    }
}

impl FromLua for Chart {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        let LuaValue::Table(table) = value else {
            return Err(expected("a layout, with columns and rows,", &value));
        };
        check_keys(lua, &table, "a layout", &["columns", "rows", "best", "note"])?;
        let columns = needed::<List<Column>>(&table, "columns")?.0;
        let rows = needed::<List<ChartRow>>(&table, "rows")?.0;
        if rows.len() > MAX_ROWS || columns.len() > MAX_COLUMNS {
            return Err(Error::runtime(format!(
                "the layout is over the limit of {MAX_ROWS} rows and {MAX_COLUMNS} columns. Split it in two."
            )));
        }
        if let Some(ChartRow { name, cells }) = rows.iter().find(|r| r.cells.len() != columns.len())
        {
            return Err(Error::runtime(format!(
                "row \"{name}\" has {} cells for {} columns. Write \"\" for an empty cell.",
                cells.len(),
                columns.len()
            )));
        }
        let best = match text_at(&table, "best")?.as_deref() {
            None => None,
            Some("top") => Some(End::Top),
            Some("bottom") => Some(End::Bottom),
            Some(other) => {
                let text = format!("best cannot be \"{other}\". Write \"top\" or \"bottom\".");
                return Err(Error::runtime(text));
            }
        };
        Ok(Chart { columns, rows, best, note: table.get("note")? })
    }
}

/// Any value, briefly.
fn cell(lua: &Lua, value: LuaValue) -> Result<String> {
    let list = || List::<Text>::from_lua(value.clone(), lua).ok();
    Ok(match &value {
        LuaValue::Nil => String::new(),
        LuaValue::Boolean(flag) => if *flag { "yes" } else { "no" }.into(),
        _ => match Text::from_lua(value.clone(), lua).ok().map(|one| List(vec![one])).or_else(list)
        {
            Some(List(items)) => {
                cut(&items.into_iter().map(|item| item.0).collect::<Vec<_>>().join(", "))
            }
            None => cut(&Writer::new(lua, MAX_TEXT).brief(&value)?),
        },
    })
}

/// A row for each entry of a table. Where those are tables too, their keys are the columns.
fn tabulate(lua: &Lua, entries: Vec<(LuaValue, LuaValue)>) -> Result<Chart> {
    let (mut titles, mut held) = (IndexSet::from([String::new()]), Vec::new());
    let mut is_cut = entries.len() > MAX_ROWS;
    for (key, value) in entries.into_iter().take(MAX_ROWS) {
        let name = cell(lua, key)?;
        let mut cells = vec![(0, name.clone())];
        let fields = match &value {
            LuaValue::Table(row) => entries_of(lua, row)?,
            _ => vec![(LuaValue::String(lua.create_string("value")?), value)],
        };
        for (key, value) in fields {
            let (title, text) = (cell(lua, key)?, cell(lua, value)?);
            if titles.len() == MAX_COLUMNS && !titles.contains(&title) {
                is_cut = true;
            } else if title != "name" || text != name {
                cells.push((titles.insert_full(title).0, text));
            }
        }
        held.push((name, cells));
    }
    // Prose goes last, so that it pushes no figure out of sight.
    let mut order: Vec<usize> = (0..titles.len()).collect();
    order.sort_by_key(|column| ["help", "text", "look"].contains(&titles[*column].as_str()));
    let row = |(name, cells): (String, Vec<(usize, String)>)| {
        let at = |column: &usize| cells.iter().find(|cell| cell.0 == *column);
        let cells = order.iter().map(|column| at(column).map_or(String::new(), |c| c.1.clone()));
        ChartRow { name, cells: cells.collect() }
    };
    Ok(Chart {
        columns: order.iter().map(|column| Column::plain(titles[*column].clone())).collect(),
        rows: held.into_iter().map(row).collect(),
        best: None,
        note: is_cut.then(|| {
            format!("Only the first {MAX_ROWS} rows and {MAX_COLUMNS} columns are shown.")
        }),
    })
}

fn entries_of(lua: &Lua, table: &Table) -> Result<Vec<(LuaValue, LuaValue)>> {
    let keys = ordered_keys(lua, (LuaValue::Table(table.clone()), LuaValue::Nil))?;
    keys.into_iter().map(|key| Ok((key.clone(), table.get(key)?))).collect()
}

impl Runtime {
    fn charts(&self) -> Result<Table> {
        self.world.engine.get::<Table>("rules")?.get("charts")
    }

    /// Whether a chart is one that `rules:declare` fills.
    pub fn is_declaration(&self, name: &str) -> bool {
        let declared = self.sandbox.engine.get::<Table>("declared");
        declared.and_then(|declared| declared.contains_key(name)).unwrap_or(false)
    }

    /// The name of each chart and declaration that has a row.
    pub fn chart_names(&self) -> Fallible<Vec<String>> {
        let lua = &self.sandbox.lua;
        self.context().in_mode(Mode::Read, || {
            let mut names = Vec::new();
            for (name, chart) in entries_of(lua, &self.charts()?)? {
                if let (LuaValue::String(name), LuaValue::Table(chart)) = (name, chart)
                    && !contents(lua, chart)?.is_empty()
                {
                    names.push(name.to_string_lossy());
                }
            }
            Ok(names)
        })
    }

    /// One of [`Runtime::chart_names`], as it is held. A declaration keeps its order.
    pub fn plain_chart(&self, name: &str) -> Fallible<Chart> {
        let lua = &self.sandbox.lua;
        self.context().in_mode(Mode::Read, || {
            let declared = self.world.engine.get::<Table>("declared")?;
            let Some(List::<Table>(declared)) = declared.get(name)? else {
                return tabulate(lua, entries_of(lua, &self.charts()?.get(name)?)?);
            };
            let entry = |entry: Table| {
                let row: Table = entry.get("row")?;
                Ok((row.get("name")?, LuaValue::Table(row)))
            };
            tabulate(lua, declared.into_iter().map(entry).collect::<Result<_>>()?)
        })
    }
}
