//! Finds a roster's headings, and what each column gives.

use super::table::{Row, Table};
use crate::catalog::{Catalog, Property, PropertyType};
use crate::exchange::names::is_alike;
use crate::exchange::{Sort, Target};
use crate::files::slug;

/// What a column may give besides a field, each with the other headings that it is known by.
const KEYS: [(&str, &[&str]); 13] = [
    ("id", &["unit id", "key", "code"]),
    ("name", &["unit name", "unit", "label", "title", "designation"]),
    ("side", &["army", "faction", "player", "nation"]),
    ("kind", &["type", "unit type", "class", "arm"]),
    ("formation", &["command"]),
    ("at", &["hex", "start hex", "starting hex", "set-up", "setup", "position", "location"]),
    ("box", &[]),
    ("deploys", &["set-up zone", "zone"]),
    ("arrives", &["arrives turn", "arrival", "arrival turn", "entry turn", "turn"]),
    ("arrives_at", &["entry", "entry hex", "entry hexes"]),
    ("arrives_box", &[]),
    ("in_transit", &[]),
    ("via", &[]),
];

/// The headings may lie below this many other rows.
const ABOVE: usize = 50;

pub fn is_own_key(key: &str) -> bool {
    KEYS.iter().any(|known| known.0 == key)
}

/// All that a column can give.
pub fn keys(catalog: &Catalog) -> Vec<String> {
    let fields = catalog.fields.iter().filter(|field| !field.internal).map(|field| &*field.name);
    let (first, rest) = KEYS.split_at(5);
    let names = first.iter().map(|it| it.0).chain(fields).chain(rest.iter().map(|it| it.0));
    names.map(String::from).collect()
}

/// The key that a heading names, and how surely: the lower, the surer.
fn key_named<'a>(heading: &str, target: &'a Target) -> Option<(u8, &'a str)> {
    let fields = || target.catalog.fields.iter();
    let by_name = |name: &str| {
        let mut all = KEYS.iter().map(|key| key.0).chain(fields().map(|field| &*field.name));
        all.find(|key| is_alike(key, name))
    };
    if let Some(name) = target.mapped(Sort::Column, heading) {
        return Some((0, by_name(name)?));
    }
    let by_title = || fields().find(|field| !field.internal && is_alike(&field.title, heading));
    let by_other = || KEYS.iter().find(|key| key.1.iter().any(|other| is_alike(other, heading)));
    (by_name(heading).map(|key| (1, key)))
        .or_else(|| Some((2, &*by_title()?.name)))
        .or_else(|| Some((3, by_other()?.0)))
}

pub struct Column {
    pub index: usize,
    pub heading: String,
    /// `None` if it is left out.
    pub key: Option<String>,
    /// The field that is to be declared for it.
    pub new_field: Option<Property>,
}

/// A table, split at its headings.
pub struct Layout<'a> {
    pub table: &'a Table,
    pub heading_row: u32,
    pub columns: Vec<Column>,
    /// Those that are units.
    pub rows: Vec<&'a Row>,
    /// The numbers of the others.
    pub passed_over: Vec<String>,
    /// The places in `columns` of two that both name one key outright.
    pub twins: Option<[usize; 2]>,
}

impl Layout<'_> {
    pub fn column(&self, key: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.key.as_deref() == Some(key))
    }

    /// The text in each row of the column with this key.
    pub fn texts(&self, key: &str) -> impl Iterator<Item = &str> {
        self.column(key).into_iter().flat_map(|column| texts(&self.rows, column.index))
    }
}

fn texts<'a>(rows: &'a [&Row], index: usize) -> impl Iterator<Item = &'a str> {
    rows.iter()
        .filter_map(move |row| Some(&*row.cells.get(index)?.text))
        .filter(|it| !it.is_empty())
}

/// The headings are the first row that has the most known ones, and of those the most cells.
pub fn lay_out<'a>(tables: &'a [Table], target: &Target) -> Option<Layout<'a>> {
    let is_wanted = |table: &&Table| {
        target.choices.part.as_ref().map_or(!table.is_hidden, |it| *it == table.name)
    };
    let rows = tables.iter().filter(is_wanted).flat_map(|table| {
        table.rows.iter().enumerate().take(ABOVE).map(move |(place, row)| (table, place, row))
    });
    let (table, place, row) = rows.min_by_key(|(.., row)| {
        let filled = || row.cells.iter().filter(|cell| !cell.text.is_empty());
        let known = filled().filter_map(|cell| Some(key_named(&cell.text, target)?.1));
        std::cmp::Reverse((
            std::collections::HashSet::<_>::from_iter(known).len(),
            filled().count(),
        ))
    })?;
    let headings = row.cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty());
    let named: Vec<_> =
        headings.map(|(index, it)| (index, &it.text, key_named(&it.text, target))).collect();
    let column =
        |key: &str| named.iter().find(|it| it.2.is_some_and(|it| it.1 == key)).map(|it| it.0);
    let sorting = [column("side"), column("kind")];
    let (others, rows): (Vec<&Row>, Vec<&Row>) =
        table.rows[place + 1..].iter().partition(|it| is_no_unit(it, row, sorting, target));
    let (mut columns, mut twins) = (Vec::<Column>::new(), None);
    for (place, (index, heading, key)) in named.iter().enumerate() {
        let rivals = named.iter().enumerate().filter_map(|(at, other)| Some((other.2?, at)));
        let best = rivals.filter(|(other, _)| key.is_some_and(|key| key.1 == other.1)).min();
        if let Some(((sureness, _), first)) = best.filter(|best| best.1 != place)
            && key.is_some_and(|key| key.0 == sureness && sureness < 2)
        {
            twins.get_or_insert([first, place]);
        }
        let key = best.filter(|best| best.1 == place).map(|best| best.0.1.to_owned());
        let is_free = |field: &Property| {
            let mut taken = columns.iter().filter_map(|column| column.key.as_ref());
            !(is_own_key(&field.name)
                || field.name == "status"
                || taken.any(|it| *it == field.name))
                && target.catalog.fields.iter().all(|other| other.name != field.name)
        };
        let name = target.mapped(Sort::Column, heading).unwrap_or(heading);
        let has_dates =
            rows.iter().any(|row| row.cells.get(*index).is_some_and(|it| it.fault.is_some()));
        let new_field = (key.is_none() && target.choices.declare && !has_dates)
            .then(|| field_for(name, texts(&rows, *index).collect()).filter(is_free))
            .flatten();
        let key = key.or(new_field.as_ref().map(|field| field.name.clone()));
        columns.push(Column { index: *index, heading: heading.to_string(), key, new_field });
    }
    let passed_over = others.iter().map(|row| row.number.to_string()).collect();
    Some(Layout { table, heading_row: row.number, columns, rows, passed_over, twins })
}

/// Whether a row is the headings again, a total or a subheading. `sorting` has the columns of sides
/// and kinds, which a unit would fill.
fn is_no_unit(row: &Row, headings: &Row, sorting: [Option<usize>; 2], target: &Target) -> bool {
    fn filled(row: &Row) -> Vec<&str> {
        row.cells.iter().map(|cell| &*cell.text).filter(|it| !it.is_empty()).collect()
    }
    let own = filled(row);
    let is_sorted = sorting
        .iter()
        .flatten()
        .any(|at| row.cells.get(*at).is_some_and(|it| !it.text.is_empty() && it.text != own[0]));
    let is_total =
        slug(own[0]).split('-').any(|word| ["total", "totals", "subtotal"].contains(&word));
    let is_subheading = own.len() == 1 && sorting[0].is_some();
    let is_known = || {
        target
            .document
            .scenario()
            .units
            .iter()
            .any(|it| is_alike(&it.id, own[0]) || is_alike(it.title(), own[0]))
    };
    own == filled(headings) || !is_sorted && (is_total || is_subheading) && !is_known()
}

/// A field of the narrowest type that holds these values as they are written.
fn field_for(heading: &str, values: Vec<&str>) -> Option<Property> {
    let name = slug(heading).replace('-', "_");
    let is_number = |text: &&str| serde_json::from_str::<f64>(text).is_ok();
    let kind = match values.iter().all(is_number) {
        _ if name.is_empty() || values.is_empty() => return None,
        true if values.iter().all(|text| text.parse::<i32>().is_ok()) => "integer",
        true => "number",
        false if values.iter().all(|text| ["true", "false"].contains(&&*text.to_lowercase())) => {
            "boolean"
        }
        false => "text",
    };
    let default = match kind {
        "text" => serde_json::json!(""),
        "boolean" => false.into(),
        _ => 0.into(),
    };
    let field =
        serde_json::json!({ "name": name, "title": heading, "type": kind, "default": default });
    serde_json::from_value(field).ok()
}

/// A new field as a row of `rules:declare`.
pub fn declaration(field: &Property) -> String {
    use crate::script::source::lexer::quote;
    let kind = match field.kind {
        PropertyType::Integer => "integer",
        PropertyType::Number => "number",
        PropertyType::Boolean => "boolean",
        _ => "text",
    };
    let (name, title, default) = (quote(&field.name), quote(&field.title), &field.default);
    format!("name = {name}, title = {title}, type = \"{kind}\", default = {default}")
}
