//! Reads each row of a roster as a unit.

use indexmap::IndexMap;

use super::cells;
use super::columns::{Column, Layout, is_own_key};
use super::table::{Cell, Row, letters};
use crate::exchange::names::{is_alike, kind_named};
use crate::exchange::{Match, Sort, Target};
use crate::files::slug;
use crate::problem::{Problem, suggest};
use crate::scenario::{Arrival, Unit};
use crate::script::worded;

pub struct Reader<'a> {
    pub target: &'a Target<'a>,
    pub layout: &'a Layout<'a>,
    /// Each side and kind, by the words that the roster has for it.
    pub matches: IndexMap<(bool, String), Match>,
    pub problems: Vec<Problem>,
}

impl Reader<'_> {
    /// Notes what is wrong with a cell. `cause` is written as "cause. Mend."
    pub fn refuse(&mut self, row: &Row, key: &str, cause: &str) {
        let column = self.layout.column(key);
        let column = column.map(|it| format!(", column {} ({})", letters(it.index), it.heading));
        let mut problem = worded(self.target.file, cause).at_line(row.number);
        problem.message =
            format!("row {}{}: {}", row.number, column.unwrap_or_default(), problem.message);
        self.problems.push(problem);
    }

    /// What `read` makes of a cell that is not empty.
    fn read<T>(
        &mut self,
        row: &Row,
        key: &str,
        read: impl FnOnce(&mut Self, &Cell) -> Result<T, String>,
    ) -> Option<T> {
        let cell =
            row.cells.get(self.layout.column(key)?.index).filter(|it| !it.text.is_empty())?;
        let value = cell.fault.map_or_else(|| read(self, cell), |fault| Err(format!("{fault}.")));
        value.map_err(|cause| self.refuse(row, key, &cause)).ok()
    }

    fn text(&mut self, row: &Row, key: &str) -> Option<String> {
        self.read(row, key, |_, cell| Ok(cell.text.clone()))
    }

    /// The side or kind that a cell names.
    fn named(&mut self, sort: Sort, text: &str) -> Result<String, String> {
        let Target { catalog, document, choices, .. } = self.target;
        let (name, sides) =
            (self.target.mapped(sort, text).unwrap_or(text), &document.scenario().sides);
        let (what, known): (_, Vec<&str>) = match sort {
            Sort::Side => ("side", sides.iter().map(String::as_str).collect()),
            _ => ("unit kind", catalog.kinds.iter().map(|kind| &*kind.name).collect()),
        };
        let found = self.matches.entry((sort == Sort::Side, slug(text))).or_insert_with(|| {
            let titled = match sort {
                Sort::Side => kind_named(&catalog.sides, name),
                _ => kind_named(&catalog.kinds, name),
            };
            let found = known.iter().find(|it| is_alike(it, name) || Some(**it) == titled);
            let new = Some(slug(name)).filter(|it| choices.declare && !it.is_empty());
            let to = found.map(|it| it.to_string()).or(new);
            Match { sort, from: text.into(), is_new: found.is_none() && to.is_some(), to }
        });
        found.to.clone().ok_or_else(|| {
            let mend = suggest(name, known.iter().copied());
            format!("there is no {what} \"{name}\". {mend} Or map it to one, or have it declared.")
        })
    }

    fn box_name(&mut self, row: &Row, key: &str) -> Option<String> {
        self.read(row, key, |reader, Cell { text, .. }| {
            let boxes = &reader.target.catalog.boxes;
            let found =
                boxes.iter().find(|it| is_alike(&it.name, text) || is_alike(&it.title, text));
            found.map(|it| it.name.clone()).ok_or_else(|| {
                format!(
                    "there is no box \"{text}\". {}",
                    suggest(text, boxes.iter().map(|it| &*it.name))
                )
            })
        })
    }

    /// The unit in a row. Its id, side and kind are empty if the row doesn't give them.
    pub fn unit(&mut self, row: &Row) -> Unit {
        let layout = self.layout;
        let last = layout.columns.last().map_or(0, |column| column.index);
        if let Some(extra) = row.cells.iter().skip(last + 1).find(|cell| !cell.text.is_empty()) {
            let mend =
                "Give its column a heading or, if a cell holds the separator, put that in quotes.";
            self.refuse(
                row,
                "",
                &format!("\"{}\" lies beyond the last heading. {mend}", extra.text),
            );
        }
        let mut unit = Unit {
            id: self.text(row, "id").unwrap_or_default(),
            name: self.text(row, "name"),
            side: self
                .read(row, "side", |it, cell| it.named(Sort::Side, &cell.text))
                .unwrap_or_default(),
            kind: self
                .read(row, "kind", |it, cell| it.named(Sort::Kind, &cell.text))
                .unwrap_or_default(),
            formation: self.text(row, "formation"),
            ..Unit::default()
        };
        for Column { key, new_field, .. } in &layout.columns {
            let Some(key) = key.as_ref().filter(|key| !is_own_key(key)) else { continue };
            let declared = self.target.catalog.fields.iter().find(|field| field.name == *key);
            let Some(field) = new_field.as_ref().or(declared) else { continue };
            let value = self.read(row, key, |_, cell| cells::value(field, cell));
            unit.fields.extend(value.map(|value| (key.clone(), value)));
        }
        self.place(row, &mut unit);
        unit
    }

    fn place(&mut self, row: &Row, unit: &mut Unit) {
        let (map, faults) = (&self.target.document.scenario().map, self.problems.len());
        let turn = self.read(row, "arrives", |_, cell| cells::turn(cell));
        // A roster with one column of hexes has a reinforcement's entry there.
        let entry = if self.layout.column("arrives_at").is_some() { "arrives_at" } else { "at" };
        let entries = (turn.is_some() || entry != "at")
            .then(|| self.read(row, entry, |_, cell| cells::hexes(map, &cell.text)))
            .flatten();
        if turn.is_none() || entry != "at" {
            unit.at = self.read(row, "at", |_, cell| cells::hex(map, &cell.text));
        }
        unit.in_box = self.box_name(row, "box");
        unit.deploys = self.read(row, "deploys", |_, Cell { text, .. }| {
            let names = || map.places.keys().chain(map.areas.keys());
            names()
                .find(|it| *it == text)
                .or(names().find(|it| is_alike(it, text)))
                .cloned()
                .ok_or_else(|| {
                    format!(
                        "there is no place or area \"{text}\". {}",
                        suggest(text, names().map(|it| &**it))
                    )
                })
        });
        let (in_box, via) = (self.box_name(row, "arrives_box"), self.text(row, "via"));
        let in_transit =
            self.read(row, "in_transit", |_, cell| cells::flag(&cell.text)) == Some(true);
        let (has_way, has_both) =
            (entries.is_some() || in_box.is_some(), entries.is_some() && in_box.is_some());
        unit.arrives = turn.map(|turn| Arrival {
            turn,
            at: entries.unwrap_or_default(),
            in_box,
            in_transit,
            via,
        });
        let places =
            [unit.at.is_some(), unit.in_box.is_some(), unit.deploys.is_some(), turn.is_some()];
        let fault = match (turn, has_way) {
            _ if self.problems.len() > faults => return,
            (None, true) => {
                ("arrives_at", "it has an entry but no turn. Give one, in a column arrives.")
            }
            _ if has_both || places.iter().filter(|it| **it).count() > 1 => {
                ("at", "it starts in two ways. Give a hex, a box, a set-up zone or an arrival.")
            }
            _ => return,
        };
        self.refuse(row, fault.0, fault.1);
    }
}
