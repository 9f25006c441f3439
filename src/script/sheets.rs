//! Record sheets: tables that the rules fill in as a game goes on.
//!
//! Invariant: the cells lie in the store `sheet/NAME`, so they are undone, saved and carried into
//! a sequel as any variable is. A scenario or a script may put anything in a store, so whatever is
//! not a cell there is passed over.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;

use mlua::{Error, FromLua, Function, Lua, Result, Value as LuaValue};

use super::Runtime;
use super::convert::{List, charge, check_keys, expected, key, plain};
use super::world::{Context, Mode};
use crate::board::Fallible;
use crate::problem::suggest;
use crate::state::{Change, Key, State, TableId, Value};

/// The most rows, and the most columns.
const MAX_HEADINGS: usize = 500;
/// The most characters in a cell or a heading.
const MAX_TEXT: usize = 1000;

/// A record sheet that the rules declare.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
pub struct SheetInfo {
    pub name: String,
    pub title: String,
    #[serde(default)]
    pub help: String,
    /// Whether players may write notes on it.
    #[serde(default, rename = "notes")]
    pub takes_notes: bool,
}

/// What heads a row or a column of a sheet.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Heading {
    pub name: String,
    pub title: String,
    /// A heading that it shares with its neighbours.
    pub group: Option<String>,
}

/// What a cell of a sheet holds.
#[derive(Clone, Debug, PartialEq)]
pub enum SheetCell {
    Text(String),
    Number(f64),
}

/// A record sheet as it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub info: SheetInfo,
    pub columns: Vec<Heading>,
    pub rows: Vec<Heading>,
    /// For each row, a cell for each column.
    pub cells: Vec<Vec<Option<SheetCell>>>,
    /// The row and column of the cell that changed last.
    pub latest: Option<(usize, usize)>,
    /// What the players have written on it.
    pub notes: String,
}

/// The rows or the columns of a sheet.
#[derive(Clone)]
pub(super) enum Headings {
    Listed(Rc<[Heading]>),
    Asked(Function),
}

#[derive(Clone)]
pub(super) struct Declared {
    pub info: SheetInfo,
    pub columns: Headings,
    pub rows: Headings,
    /// Set while one of its functions runs.
    pub is_asked: Cell<bool>,
}

/// Text, or a whole number as text.
pub(super) struct Name(String);

impl FromLua for Name {
    fn from_lua(value: LuaValue, _: &Lua) -> Result<Self> {
        match key(&value) {
            Ok(Key::Text(text)) => within_limit(&text).map(|()| Name(text.to_string())),
            Ok(Key::Int(n)) => Ok(Name(n.to_string())),
            _ => Err(expected("text or a whole number", &value)),
        }
    }
}

fn within_limit(text: &str) -> Result<()> {
    match text.chars().nth(MAX_TEXT) {
        None => Ok(()),
        Some(_) => Err(Error::runtime(format!(
            "this text is over a sheet's limit of {MAX_TEXT} characters. Shorten it."
        ))),
    }
}

impl FromLua for Heading {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        let LuaValue::Table(table) = value else {
            let Name(title) = Name::from_lua(value, lua)?;
            return Ok(Heading { name: title.clone(), title, group: None });
        };
        check_keys(lua, &table, "a heading", &["name", "title", "group"])?;
        let text = |key| table.get::<Option<Name>>(key).map(|text| text.map(|text| text.0));
        let title = text("title")?.ok_or_else(|| {
            Error::runtime("a heading has no title. Write it like { title = \"Losses\" }.")
        })?;
        let name = text("name")?.unwrap_or_else(|| title.clone());
        Ok(Heading { name, title, group: text("group")? })
    }
}

/// Reads a list of rows or of columns.
pub(super) fn headings(lua: &Lua, list: LuaValue) -> Result<Rc<[Heading]>> {
    let List(headings) = List::<Heading>::from_lua(list, lua)?;
    if headings.len() > MAX_HEADINGS {
        return Err(Error::runtime(format!(
            "a sheet is over its limit of {MAX_HEADINGS} rows or columns"
        )));
    }
    let mut seen = HashSet::new();
    if let Some(twin) = headings.iter().find(|heading| !seen.insert(&heading.name)) {
        return Err(Error::runtime(format!(
            "two headings are named \"{}\". Give each a name of its own.",
            twin.name
        )));
    }
    Ok(headings.into())
}

fn text_key(text: &str) -> Key {
    Key::Text(text.into())
}

/// The name of a sheet's store.
fn store_key(sheet: &str) -> Key {
    text_key(&format!("sheet/{sheet}"))
}

/// What lies at the end of a path of keys among the stores.
fn stored<'a>(state: &'a State, path: &[Key]) -> Option<&'a Value> {
    path.iter().try_fold(&Value::Table(TableId::STORES), |within, key| match within {
        Value::Table(table) => state.table(*table).get(key),
        _ => None,
    })
}

/// Sets what lies at the end of a path of keys, and makes the tables on the way.
fn store(state: &mut State, path: &[Key], value: Value) {
    let Some((last, outer)) = path.split_last() else { return };
    let mut table = TableId::STORES;
    for key in outer {
        table = match state.table(table).get(key) {
            Some(Value::Table(inner)) => *inner,
            _ => {
                let inner = state.new_table();
                state.change(Change::Entry(table, key.clone(), Value::Table(inner)));
                inner
            }
        };
    }
    state.change(Change::Entry(table, last.clone(), value));
}

fn cell_path(sheet: &str, row: &str, column: &str) -> [Key; 4] {
    [store_key(sheet), text_key("cells"), text_key(row), text_key(column)]
}

/// Where the name of the `row` or the `column` that changed last is kept.
fn latest_path(sheet: &str, axis: &str) -> [Key; 3] {
    [store_key(sheet), text_key("latest"), text_key(axis)]
}

fn cell_of(value: &Value) -> Option<SheetCell> {
    match value {
        Value::Text(text) => Some(SheetCell::Text(text.to_string())),
        Value::Int(n) => Some(SheetCell::Number(*n as f64)),
        Value::Float(n) => Some(SheetCell::Number(*n)),
        _ => None,
    }
}

impl Context<'_> {
    fn headings(self, sheet: &Declared, which: &Headings) -> Fallible<Rc<[Heading]>> {
        let function = match which {
            Headings::Listed(listed) => return Ok(listed.clone()),
            Headings::Asked(function) => function,
        };
        sheet.is_asked.set(true);
        let asked = self.in_mode(Mode::Read, || headings(self.lua, function.call(&self.world.g)?));
        sheet.is_asked.set(false);
        asked.map_err(|problem| self.world.scripts.placed(problem, function))
    }

    /// Where a cell is kept. Fails unless the sheet has it.
    fn find_cell(self, name: &str, row: &str, column: &str) -> Result<[Key; 4]> {
        drop(self.read()?);
        charge(self.lua, 200)?;
        let sheets = &self.world.sheets;
        let sheet = sheets.iter().find(|sheet| sheet.info.name == name).ok_or_else(|| {
            let mend = match sheets.is_empty() {
                true => "Add it with rules:declare(\"sheets\", ...).".into(),
                false => suggest(name, sheets.iter().map(|sheet| sheet.info.name.as_str())),
            };
            Error::runtime(format!("there is no sheet \"{name}\". {mend}"))
        })?;
        if sheet.is_asked.get() {
            return Err(Error::runtime(format!(
                "the rows and columns of sheet \"{name}\" cannot depend on its own cells. Keep what \
                 they depend on in g.vars."
            )));
        }
        for (what, wanted, which) in [("row", row, &sheet.rows), ("column", column, &sheet.columns)]
        {
            let known = self.headings(sheet, which).map_err(|problem| Error::external(*problem))?;
            if !known.iter().any(|heading| heading.name == wanted) {
                let mend = suggest(wanted, known.iter().map(|heading| heading.name.as_str()));
                return Err(Error::runtime(format!(
                    "sheet \"{name}\" has no {what} \"{wanted}\". {mend}"
                )));
            }
        }
        Ok(cell_path(name, row, column))
    }

    /// `g:cell`.
    pub(super) fn cell(self, sheet: &str, row: Name, column: Name) -> Result<LuaValue> {
        let path = self.find_cell(sheet, &row.0, &column.0)?;
        let state = self.read()?;
        let value = stored(&state, &path).filter(|value| cell_of(value).is_some());
        self.lua_value(value.unwrap_or(&Value::Nil))
    }

    /// `g:set_cell`.
    pub(super) fn set_cell(self, sheet: &str, at: [Name; 2], given: &LuaValue) -> Result<()> {
        let [Name(row), Name(column)] = at;
        let path = self.find_cell(sheet, &row, &column)?;
        let value = match plain(given) {
            Ok(Value::Text(text)) => within_limit(&text).map(|()| Value::Text(text))?,
            Ok(value @ (Value::Nil | Value::Int(_) | Value::Float(_))) => value,
            _ => return Err(expected("text, a finite number or nil", given)),
        };
        let mut state = self.write("fill in a sheet")?;
        if !stored(&state, &path).unwrap_or(&Value::Nil).same(&value) {
            store(&mut state, &path, value);
            for (axis, name) in [("row", row), ("column", column)] {
                store(&mut state, &latest_path(sheet, axis), Value::Text(name.into()));
            }
        }
        Ok(())
    }
}

impl Runtime {
    pub fn sheets(&self) -> impl Iterator<Item = &SheetInfo> {
        self.world.sheets.iter().map(|sheet| &sheet.info)
    }

    /// The sheet at this index, with no notes.
    pub fn sheet(&self, index: usize) -> Fallible<Sheet> {
        let (context, sheet) = (self.context(), &self.world.sheets[index]);
        let columns = context.headings(sheet, &sheet.columns)?.to_vec();
        let rows = context.headings(sheet, &sheet.rows)?.to_vec();
        let (state, name) = (self.state(), &sheet.info.name);
        let cells_of = |row: &Heading| {
            let paths = columns.iter().map(|column| cell_path(name, &row.name, &column.name));
            paths.map(|path| stored(&state, &path).and_then(cell_of)).collect()
        };
        let latest = |axis, known: &[Heading]| match stored(&state, &latest_path(name, axis))? {
            Value::Text(name) => known.iter().position(|heading| *heading.name == **name),
            _ => None,
        };
        Ok(Sheet {
            info: sheet.info.clone(),
            cells: rows.iter().map(cells_of).collect(),
            latest: latest("row", &rows).zip(latest("column", &columns)),
            notes: String::new(),
            columns,
            rows,
        })
    }
}
