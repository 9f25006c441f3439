//! Reading a map's shape and numbering. Labels mean nothing without them, so any error is final.

use super::Reader;
use crate::hex::{Grid, Numbering, Order, Sheet, Shifted, Top};
use crate::scenario::yaml::Node;

const MAX_SHEETS: usize = 26;

impl Reader<'_> {
    pub(super) fn grid(&mut self, map: &Node) -> Option<Grid> {
        let node = self.require(map, "the map", "grid", "{columns: 20, rows: 15}")?;
        self.as_map(node, "grid")?;
        let keys = ["top", "shifted", "columns", "rows", "numbering", "sheets"];
        self.check_keys(node, "the grid", &keys);
        let top = self.choice(node, "top", &[("flat", Top::Flat), ("pointy", Top::Pointy)]);
        let shifted =
            self.choice(node, "shifted", &[("even", Shifted::Even), ("odd", Shifted::Odd)]);
        let [columns, rows] = ["columns", "rows"].map(|key| self.extent(node, "the grid", key));
        let numbering = match node.get("numbering") {
            Some(numbering) => self.numbering(numbering),
            None => Some(Numbering::default()),
        };
        let mut grid = Grid {
            top: top?,
            shifted: shifted?,
            numbering: numbering?,
            ..Grid::new(columns?, rows?)
        };
        for item in node.get("sheets").into_iter().flat_map(Node::items) {
            let sheet = self.sheet(item, &grid)?;
            grid.sheets.push(sheet);
        }
        Some(grid)
    }

    /// One of a few words. The first is the default.
    pub(super) fn choice<T: Copy>(
        &mut self,
        parent: &Node,
        key: &str,
        words: &[(&str, T)],
    ) -> Option<T> {
        let Some(node) = parent.get(key) else { return Some(words[0].1) };
        let found = words.iter().find(|(word, _)| node.text() == Some(word));
        found.map(|(_, meaning)| *meaning).or_else(|| {
            let words: Vec<&str> = words.iter().map(|(word, _)| *word).collect();
            self.wrong(node, key, &words.join(" or "))
        })
    }

    fn extent(&mut self, node: &Node, what: &str, key: &str) -> Option<u32> {
        let value = self.require(node, what, key, "20")?;
        self.whole(value, key, 1..=Grid::MAX_SIDE)
    }

    fn numbering(&mut self, node: &Node) -> Option<Numbering> {
        self.as_map(node, "numbering")?;
        let keys = ["order", "first_column", "first_row", "reverse_columns", "reverse_rows"];
        self.check_keys(node, "the numbering", &keys);
        let orders = [("column-row", Order::ColumnRow), ("row-column", Order::RowColumn)];
        let order = self.choice(node, "order", &orders);
        let [first_column, first_row] = ["first_column", "first_row"].map(|key| {
            node.get(key).map_or(Some(1), |n| self.whole(n, key, 0..=Numbering::MAX_FIRST))
        });
        Some(Numbering {
            reverse_columns: self.flag(node, "reverse_columns"),
            reverse_rows: self.flag(node, "reverse_rows"),
            order: order?,
            first_column: first_column?,
            first_row: first_row?,
        })
    }

    fn sheet(&mut self, node: &Node, grid: &Grid) -> Option<Sheet> {
        self.as_map(node, "a sheet")?;
        self.check_keys(node, "a sheet", &["prefix", "column", "row", "columns", "rows"]);
        let prefix = self.required_text(node, "the sheet", "prefix", "N");
        let [column, row] = ["column", "row"]
            .map(|key| node.get(key).map_or(Some(1), |n| self.whole(n, key, 1..=Grid::MAX_SIDE)));
        let [columns, rows] = ["columns", "rows"].map(|key| self.extent(node, "the sheet", key));
        let sheet = Sheet { prefix, column: column?, row: row?, columns: columns?, rows: rows? };
        let overlaps = |other: &Sheet| {
            sheet.column < other.column + other.columns
                && other.column < sheet.column + sheet.columns
                && sheet.row < other.row + other.rows
                && other.row < sheet.row + sheet.rows
        };
        let prefix = &sheet.prefix;
        let (cause, help) = if grid.sheets.len() == MAX_SHEETS {
            (format!("the map has more than the limit of {MAX_SHEETS} sheets"), "Join some.")
        } else if !(1..=8).contains(&prefix.len())
            || !prefix.bytes().all(|b| b.is_ascii_alphabetic())
        {
            (format!("\"{prefix}\" cannot be a sheet's prefix"), "Use 1 to 8 letters from A to Z.")
        } else if grid.sheets.iter().any(|other| other.prefix.eq_ignore_ascii_case(prefix)) {
            (format!("two sheets have the prefix \"{prefix}\""), "Give each its own.")
        } else if sheet.column + sheet.columns > grid.columns + 1
            || sheet.row + sheet.rows > grid.rows + 1
        {
            (
                format!("sheet \"{prefix}\" runs off the grid"),
                "Make it smaller, or the grid larger.",
            )
        } else if let Some(other) = grid.sheets.iter().find(|other| overlaps(other)) {
            let cause = format!("sheet \"{prefix}\" overlaps sheet \"{}\"", other.prefix);
            (cause, "Set column and row to its top left hex, counted from 1 over the whole grid.")
        } else {
            return Some(sheet);
        };
        self.error(node, cause, help);
        None
    }
}
