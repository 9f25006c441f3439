//! Rosters: a row of a spreadsheet for each unit.
//!
//! Invariant: a unit is known by its id, or by a name that nothing else has, and never by its row. It
//! keeps its place, and all that the roster has no column for.

mod bulk;
mod cells;
mod columns;
mod open_document;
mod rows;
mod table;
mod write;

use std::collections::{HashMap, HashSet};

use serde_json::Value;

pub(super) use columns::keys;
pub(super) use table::{Table, read_book, read_text};
pub(super) use write::write;

use super::{Choices, Match, Preview, Sort, Target, count, declare, some_of};
use crate::catalog::CounterSlot;
use crate::files::slug;
use crate::hex::Grid;
use crate::problem::Problem;
use crate::scenario::{Arrival, Edit, Scenario, Unit};
use crate::script::source::lexer::quote;
use columns::Layout;
use rows::Reader;
use table::{Row, letters};

/// The most bad cells that are listed.
const MOST_PROBLEMS: usize = 50;

/// The sides, grid and terrain of a new scenario for a roster.
pub(super) fn outline(tables: &[Table], target: &Target) -> (Vec<String>, Grid, String) {
    let (mut sides, mut size) = (target.document.scenario().sides.clone(), [20, 15]);
    let choices = &Choices { declare: true, ..target.choices.clone() };
    let target = &Target { choices, ..*target };
    if let Some(layout) = &columns::lay_out(tables, target) {
        let mut reader =
            Reader { target, layout, matches: Default::default(), problems: Vec::new() };
        let own: indexmap::IndexSet<String> =
            layout.rows.iter().map(|row| reader.unit(row).side).collect();
        let own: Vec<String> = own.into_iter().filter(|side| !side.is_empty()).collect();
        if own.iter().any(|side| !sides.contains(side)) {
            sides.retain(|side| !own.contains(side));
            sides = own
                .iter()
                .cloned()
                .chain(sides)
                .take(own.len().clamp(2, Scenario::MAX_SIDES))
                .collect();
        }
        let labels = layout.texts("at").chain(layout.texts("arrives_at")).flat_map(cells::labels);
        for label in labels.flat_map(|run| run.split('-')).map(cells::whole_label) {
            let Some((column, row)) = label.split_at_checked(label.len() / 2) else { continue };
            let lines = [column, row].map(|it| it.parse().ok().filter(|it| *it <= Grid::MAX_SIDE));
            size = [0, 1].map(|axis| size[axis].max(lines[axis].unwrap_or(0)));
        }
    }
    (sides, Grid::new(size[0], size[1]), target.catalog.terrain[0].name.clone())
}

pub(super) fn preview(tables: &[Table], target: &Target) -> Preview {
    let mut preview = Preview::default();
    let refuse = |cause: String, help: &str| Problem::error(target.file, cause).with_help(help);
    let Some(layout) = &columns::lay_out(tables, target) else {
        preview.problems.push(refuse(
            "it is empty".into(),
            "Give it a row of headings, and a row for each unit.",
        ));
        return preview;
    };
    preview.matches.extend(layout.columns.iter().map(|column| {
        let (from, to) = (column.heading.clone(), column.key.clone());
        Match { sort: Sort::Column, from, to, is_new: column.new_field.is_some() }
    }));
    let fault = if let Some(twins) = layout.twins {
        let [a, b] = twins.map(|place| &layout.columns[place]);
        let (key, a, b) =
            (a.key.as_deref().unwrap_or_default(), letters(a.index), letters(b.index));
        Some(refuse(format!("the columns {a} and {b} both give {key}"), "Rename or remove one."))
    } else if layout.column("id").or(layout.column("name")).is_none() {
        Some(refuse(
            "no column gives the units' ids or names".into(),
            "Head one \"id\" or \"name\", or map one to that.",
        ))
    } else if layout.rows.is_empty() {
        Some(refuse("there is no unit below the headings".into(), "Give each unit a row."))
    } else if layout.rows.len() > Scenario::MAX_UNITS {
        Some(refuse(
            format!("it has more than the limit of {} units", Scenario::MAX_UNITS),
            "Remove some.",
        ))
    } else {
        None
    };
    preview.problems.extend(fault.map(|problem| problem.at_line(layout.heading_row)));
    if !preview.problems.is_empty() {
        return preview;
    }

    let mut reader = Reader { target, layout, matches: Default::default(), problems: Vec::new() };
    let mut units: Vec<Unit> = layout.rows.iter().map(|row| reader.unit(row)).collect();
    identify(&mut reader, &mut units);
    merge(&mut reader, units, &mut preview);
    reader.matches.sort_by_key(|(is_side, _), _| !is_side);
    preview.matches.extend(reader.matches.into_values());
    preview.problems = reader.problems;
    preview.problems.sort_by_key(|problem| problem.line);
    if let Some(more) = preview.problems.len().checked_sub(MOST_PROBLEMS).filter(|more| *more > 0) {
        preview.problems.truncate(MOST_PROBLEMS);
        preview
            .problems
            .push(refuse(format!("{more} more cells are bad"), "Mend those above first."));
    }
    guard_other_sheets(tables, layout, target, &mut preview);
    add_declarations(layout, target, &mut preview);
    add_notes(tables, layout, target, &mut preview);
    preview
}

/// Gives each unit the id by which the scenario knows it, or a new one.
fn identify(reader: &mut Reader, units: &mut [Unit]) {
    let (layout, known) = (reader.layout, &reader.target.document.scenario().units);
    // A spreadsheet takes the zeros from the start of a number, and a typist changes letter case.
    let loose = |text: &str| text.trim_start_matches('0').to_lowercase();
    let has_ids = layout.column("id").is_some();
    // Namesakes are told apart by their sides and formations, where the roster has those.
    let mut names: HashMap<String, usize> = HashMap::new();
    units.iter().for_each(|unit| *names.entry(unit.title().to_lowercase()).or_default() += 1);
    let key = |unit: &Unit| {
        let name = unit.title().to_lowercase();
        let side = layout.column("side").map(|_| &unit.side);
        let formation = layout.column("formation").and(unit.formation.as_ref());
        match names.get(&name) {
            _ if has_ids => loose(&unit.id),
            Some(2..) => format!("{:?}", (name, side, formation)),
            _ => name,
        }
    };
    let mut namesakes: HashMap<String, Vec<&Unit>> = HashMap::new();
    known.iter().for_each(|unit| namesakes.entry(key(unit)).or_default().push(unit));
    let mut uses: HashMap<String, usize> = HashMap::new();
    units.iter().for_each(|unit| *uses.entry(key(unit)).or_default() += 1);
    let mut taken: HashSet<String> = known.iter().map(|unit| unit.id.clone()).collect();
    let mut rows: HashMap<String, u32> = HashMap::new();
    for (unit, row) in units.iter_mut().zip(&layout.rows) {
        let (column, key) = (if has_ids { "id" } else { "name" }, key(unit));
        match namesakes.get(&key).map_or(&[][..], Vec::as_slice) {
            _ if unit.id.is_empty() && (has_ids || unit.name.is_none()) => {
                let mend = "Give every unit one, and remove any row that is no unit.";
                reader.refuse(row, column, &format!("it is empty. {mend}"));
                continue;
            }
            [only] if uses[&key] == 1 => unit.id.clone_from(&only.id),
            _ if has_ids => {}
            [] => {
                let stem =
                    Some(slug(unit.title())).filter(|it| !it.is_empty()).unwrap_or("unit".into());
                unit.id = crate::words::free_name(&stem, |id| !taken.insert(id.into()));
            }
            _ => {
                let mend = "Add a column of ids: an export of the scenario has them.";
                reader.refuse(
                    row,
                    column,
                    &format!("several units are called \"{}\". {mend}", unit.title()),
                );
                continue;
            }
        }
        let id = &unit.id;
        if id.contains(|c: char| c == ',' || c.is_control()) {
            reader.refuse(
                row,
                column,
                &format!("\"{id}\" cannot be an id. Write it with no comma."),
            );
        } else if let Some(first) = rows.insert(id.clone(), row.number) {
            reader.refuse(
                row,
                column,
                &format!("row {first} has the id \"{id}\" too. Give each unit its own."),
            );
        }
    }
}

/// Where a unit starts, in words.
fn place_of(unit: &Unit, target: &Target) -> String {
    let map = &target.document.scenario().map;
    let arrival = unit
        .arrives
        .as_ref()
        .map(|it| format!("turn {} at {}", it.turn, it.journey(map, target.catalog)));
    let place = unit.at.map(|hex| map.grid.label(hex)).or(arrival);
    place.or(unit.in_box.clone()).or(unit.deploys.clone()).unwrap_or_default()
}

/// A unit as the row changes it, and each change in words.
fn revise(old: &Unit, row: &Unit, layout: &Layout, target: &Target) -> (Unit, Vec<String>) {
    let (mut new, mut changes) = (old.clone(), Vec::new());
    let mut tell = |key: &str, old: &str, new: &str| {
        let [old, new] = [old, new].map(|text| if text.is_empty() { "nothing" } else { text });
        changes.extend((old != new).then(|| format!("{key} {old} → {new}")));
    };
    for (key, own, given) in
        [("name", &mut new.name, &row.name), ("formation", &mut new.formation, &row.formation)]
    {
        if layout.column(key).is_some() {
            tell(key, own.as_deref().unwrap_or_default(), given.as_deref().unwrap_or_default());
            own.clone_from(given);
        }
    }
    for (key, own, given) in
        [("side", &mut new.side, &row.side), ("kind", &mut new.kind, &row.kind)]
    {
        if !given.is_empty() {
            tell(key, own, given);
            own.clone_from(given);
        }
    }
    let new_fields = layout.columns.iter().filter_map(|column| column.new_field.as_ref());
    for field in target
        .catalog
        .fields
        .iter()
        .chain(new_fields)
        .filter(|it| layout.column(&it.name).is_some())
    {
        let given = row.fields.get(&field.name);
        let text = |value: Option<&Value>| write::text(value.unwrap_or(&field.default));
        if text(old.fields.get(&field.name)) != text(given) {
            tell(&field.name, &text(old.fields.get(&field.name)), &text(given));
            match given {
                Some(value) => new.fields.insert(field.name.clone(), value.clone()),
                None => new.fields.shift_remove(&field.name),
            };
        }
    }
    if let Some((own, given)) = new.arrives.as_mut().zip(row.arrives.as_ref()) {
        tell("arrives", &own.turn.to_string(), &given.turn.to_string());
        own.turn = given.turn;
    }
    let [was, given] = [&new, row].map(|unit| place_of(unit, target));
    if !given.is_empty() && (was.is_empty() || target.choices.move_units) {
        tell("place", &was, &given);
        let Unit { at, in_box, arrives, deploys, .. } = row.clone();
        new = Unit { at, in_box, arrives, deploys, ..new };
    }
    (new, changes)
}

fn merge(reader: &mut Reader, units: Vec<Unit>, preview: &mut Preview) {
    let (layout, target) = (reader.layout, reader.target);
    let scenario = target.document.scenario();
    let mut unseen: HashMap<&str, usize> =
        scenario.units.iter().map(|it| &*it.id).zip(0..).collect();
    let (mut replaced, mut added, mut kept, rows) =
        (Vec::new(), Vec::new(), Vec::new(), units.len());
    for (mut unit, row) in units.into_iter().zip(&layout.rows) {
        if let Some(arrival) =
            unit.arrives.as_mut().filter(|it| it.at.is_empty() && it.in_box.is_none())
        {
            match unseen.get(&*unit.id).and_then(|index| scenario.units[*index].arrives.clone()) {
                Some(old) => *arrival = Arrival { turn: arrival.turn, ..old },
                None if reader.problems.iter().any(|it| it.line == Some(row.number)) => {}
                None => reader.refuse(
                    row,
                    "arrives",
                    "it arrives, but nowhere. Give its entry hexes, in a column arrives_at.",
                ),
            }
        }
        let Some(index) = unseen.remove(&*unit.id) else {
            complete(reader, row, &mut unit);
            preview.added.push(unit.id.clone());
            added.push(Edit::AddUnit(unit));
            continue;
        };
        let (new, changes) = revise(&scenario.units[index], &unit, layout, target);
        if ![String::new(), place_of(&new, target)].contains(&place_of(&unit, target)) {
            kept.push(unit.id.clone());
        }
        preview.changed.extend((!changes.is_empty()).then_some((unit.id, changes)));
        replaced.extend((new != scenario.units[index]).then_some((index, new)));
    }
    let mut missing: Vec<usize> = unseen.into_values().collect();
    missing.sort_unstable();
    preview.missing = missing.iter().map(|index| scenario.units[*index].id.clone()).collect();
    let staying = if target.choices.remove_missing { 0 } else { missing.len() };
    if rows + staying > Scenario::MAX_UNITS {
        let cause =
            format!("the scenario would be over the limit of {} units", Scenario::MAX_UNITS);
        reader.problems.push(Problem::error(target.file, cause));
    }
    preview.edits.push(Edit::ReplaceUnits(replaced));
    preview.edits.extend(target.choices.remove_missing.then_some(Edit::RemoveUnits(missing)));
    preview.edits.extend(added);
    let (new, changed, missing) =
        (preview.added.len(), preview.changed.len(), preview.missing.len());
    let fate = if missing == 0 {
        ""
    } else if staying > 0 {
        " and kept"
    } else {
        " and removed"
    };
    let (all, same) = (count(rows, "unit"), rows - new - changed);
    preview.summary =
        format!("{all}: {new} new, {changed} changed, {same} the same. {missing} missing{fate}.");
    if !kept.is_empty() {
        preview.notes.push(format!(
            "These stay where they are, though the roster has them elsewhere: {}. To move them, choose that (--move-units).",
            some_of(&kept)
        ));
    }
}

/// Gives a new unit the first side and kind, where the roster has no column for them.
fn complete(reader: &mut Reader, row: &Row, unit: &mut Unit) {
    let side = reader.target.document.scenario().sides.first();
    let kind = reader.target.catalog.kinds.first().map(|kind| &kind.name);
    for (key, own, first) in [("side", &mut unit.side, side), ("kind", &mut unit.kind, kind)] {
        match reader.layout.column(key).map(|column| row.cells.get(column.index)) {
            None => *own = first.cloned().unwrap_or_default(),
            Some(Some(cell)) if !cell.text.is_empty() => {}
            Some(_) => reader.refuse(
                row,
                key,
                &format!("it is empty. Give the unit's {key}, or remove the row."),
            ),
        }
    }
}

/// Refuses to remove units that are only on another worksheet.
fn guard_other_sheets(tables: &[Table], layout: &Layout, target: &Target, preview: &mut Preview) {
    let missing: HashSet<&String> =
        preview.missing.iter().filter(|_| target.choices.remove_missing).collect();
    let units = target.document.scenario().units.iter().filter(|unit| missing.contains(&unit.id));
    let names: HashSet<String> =
        units.flat_map(|unit| [slug(&unit.id), slug(unit.title())]).collect();
    let others = tables
        .iter()
        .filter(|it| !names.is_empty() && it.name != layout.table.name && !it.is_hidden);
    let lists_one = |table: &&Table| {
        table
            .rows
            .iter()
            .flat_map(|row| &row.cells)
            .any(|cell| !cell.is_number && names.contains(&slug(&cell.text)))
    };
    if let Some(table) = others.filter(|_| target.choices.part.is_none()).find(lists_one) {
        let cause = format!(
            "units that would be removed are on the worksheet {}, and only {} is read",
            table.name, layout.table.name
        );
        let help = "Import each worksheet in turn, and remove no units. Or name the one that is the whole roster.";
        preview.problems.push(Problem::error(target.file, cause).with_help(help));
    }
}

fn add_declarations(layout: &Layout, target: &Target, preview: &mut Preview) {
    let new = |sort: Sort| -> indexmap::IndexSet<String> {
        let new = preview.matches.iter().filter(|it| it.is_new && it.sort == sort);
        new.filter_map(|it| it.to.clone()).collect()
    };
    let like = target.catalog.kinds.first().map(|kind| format!(", like = {}", quote(&kind.name)));
    let kind =
        |name: &String| format!("name = {}{}", quote(name), like.as_deref().unwrap_or_default());
    let fields = layout.columns.iter().filter_map(|column| column.new_field.as_ref());
    let (kinds, sides) = (new(Sort::Kind).iter().map(kind).collect(), new(Sort::Side));
    let sides: Vec<String> =
        target.document.scenario().sides.iter().cloned().chain(sides).collect();
    if sides.len() > Scenario::MAX_SIDES {
        let cause = format!("it would make more than the limit of {} sides", Scenario::MAX_SIDES);
        preview
            .problems
            .push(Problem::error(target.file, cause).with_help("Map some to one side."));
    }
    preview.edits.insert(0, Edit::Sides(sides));
    declare::add(
        preview,
        target,
        &[("kinds", kinds), ("fields", fields.map(columns::declaration).collect())],
    );
}

fn add_notes(tables: &[Table], layout: &Layout, target: &Target, preview: &mut Preview) {
    let unused = layout.columns.iter().filter(|column| column.key.is_none());
    let unused: Vec<&str> = unused.map(|column| &*column.heading).collect();
    preview
        .notes
        .extend((!unused.is_empty()).then(|| format!("Columns left out: {}.", some_of(&unused))));
    let rows = &layout.passed_over;
    preview.notes.extend(
        (!rows.is_empty())
            .then(|| format!("Rows left out, as headings or totals: {}.", some_of(rows))),
    );
    let sides = target.document.scenario().sides.join(", ");
    preview.notes.extend(target.is_new().then(|| format!("The sides are {sides}.")));
    let has_kinds = preview.matches.iter().any(|it| it.is_new && it.sort == Sort::Kind);
    let first = target.catalog.kinds.first().filter(|_| has_kinds);
    preview.notes.extend(
        first.map(|kind| format!("Each new kind plays like {} until you change it.", kind.name)),
    );
    let others = tables.iter().filter(|it| it.name != layout.table.name && !it.rows.is_empty());
    let others: Vec<&str> = others.map(|table| &*table.name).collect();
    preview.notes.extend(
        (!others.is_empty()).then(|| format!("Worksheets left out: {}.", some_of(&others))),
    );
    let factors = target.catalog.fields.iter().filter(|it| it.counter == Some(CounterSlot::Factor));
    let usual = factors.map(|field| (&*field.name, write::text(&field.default)));
    let first = |names: &[String]| names.first().cloned().unwrap_or_default();
    let own = [("side", Sort::Side), ("kind", Sort::Kind)];
    let own =
        own.map(|(key, sort)| (key, first(&super::targets(sort, target.document, target.catalog))));
    for (key, value) in own.into_iter().chain(usual).filter(|it| layout.column(it.0).is_none()) {
        let note = format!("No column gives {key}, so for each new unit it is {value}.");
        preview.notes.extend((!preview.added.is_empty()).then_some(note));
    }
}
