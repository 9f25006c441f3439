//! The numbers printed in hexes, such as `0302` and `N0627`.

use std::fmt;

use super::{Grid, Hex, Hexside};

/// Which half of a label comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    #[default]
    ColumnRow,
    RowColumn,
}

/// How a sheet's hexes are numbered.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Numbering {
    pub order: Order,
    /// The lowest column number.
    pub first_column: u32,
    /// The lowest row number.
    pub first_row: u32,
    /// Column numbers rise from right to left.
    pub reverse_columns: bool,
    /// Row numbers rise from bottom to top.
    pub reverse_rows: bool,
}

impl Numbering {
    /// The highest that a first number may be.
    pub const MAX_FIRST: u32 = 999;
}

impl Default for Numbering {
    fn default() -> Self {
        Numbering {
            order: Order::ColumnRow,
            first_column: 1,
            first_row: 1,
            reverse_columns: false,
            reverse_rows: false,
        }
    }
}

/// A rectangle of the grid whose labels have a prefix and count from its own corner.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Sheet {
    pub prefix: String,
    /// The grid column of the sheet's left edge, counted from 1.
    pub column: u32,
    /// The grid row of the sheet's top edge, counted from 1.
    pub row: u32,
    pub columns: u32,
    pub rows: u32,
}

/// Why some text names no hex or hexside of a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelError {
    pub cause: String,
    /// The likely mend.
    pub help: String,
}

impl fmt::Display for LabelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. {}", self.cause, self.help)
    }
}

impl std::error::Error for LabelError {}

/// One sheet's columns or rows, and the numbers printed along them.
#[derive(Clone, Copy)]
struct Axis {
    name: &'static str,
    start: i32,
    count: i32,
    first: i32,
    reversed: bool,
}

impl Axis {
    fn last(self) -> i32 {
        self.first + self.count - 1
    }

    fn holds(self, position: i32) -> bool {
        (self.start..self.start + self.count).contains(&position)
    }

    fn number(self, position: i32) -> i32 {
        let along = position - self.start;
        if self.reversed { self.last() - along } else { self.first + along }
    }

    fn position(self, number: i32) -> i32 {
        self.start + if self.reversed { self.last() - number } else { number - self.first }
    }
}

impl Grid {
    /// Each sheet's prefix, columns and rows. The whole grid, with no prefix, comes last and
    /// numbers any hex that no sheet covers.
    fn numbered_parts(&self) -> impl Iterator<Item = (&str, Axis, Axis)> {
        let n = &self.numbering;
        let axis = |name, start: u32, count: u32, first: u32, reversed| Axis {
            name,
            start: start as i32 - 1,
            count: count as i32,
            first: first as i32,
            reversed,
        };
        let sheets = self.sheets.iter().map(|s| (&*s.prefix, s.column, s.row, s.columns, s.rows));
        sheets.chain([("", 1, 1, self.columns, self.rows)]).map(
            move |(prefix, x, y, wide, high)| {
                let columns = axis("column", x, wide, n.first_column, n.reverse_columns);
                (prefix, columns, axis("row", y, high, n.first_row, n.reverse_rows))
            },
        )
    }

    pub(super) fn in_label_order<T>(&self, column: T, row: T) -> (T, T) {
        match self.numbering.order {
            Order::ColumnRow => (column, row),
            Order::RowColumn => (row, column),
        }
    }

    /// The label printed in a hex.
    ///
    /// ```
    /// let grid = sandtable::internals::hex::Grid::new(8, 6);
    /// assert_eq!(grid.label(grid.hex(2, 1)), "0302");
    /// ```
    pub fn label(&self, hex: Hex) -> String {
        let (x, y) = self.offset(hex);
        let part =
            self.numbered_parts().find(|(_, columns, rows)| columns.holds(x) && rows.holds(y));
        let (prefix, columns, rows) =
            part.or_else(|| self.numbered_parts().last()).expect("the whole grid is a part");
        let (a, b) = self.in_label_order(columns.number(x), rows.number(y));
        let width = digits(columns, rows);
        format!("{prefix}{a:0width$}{b:0width$}")
    }

    /// The column and row that some digits stand for, if they are as many as a label has.
    fn halves(&self, numbers: &str, columns: Axis, rows: Axis) -> Option<[(Axis, i32); 2]> {
        let width = digits(columns, rows);
        let fits = numbers.len() == 2 * width && numbers.bytes().all(|b| b.is_ascii_digit());
        let (a, b) = fits.then(|| numbers.split_at(width))?;
        let (column, row): (i32, i32) = self.in_label_order(a.parse().ok()?, b.parse().ok()?);
        Some([(columns, column), (rows, row)])
    }

    /// The hexes that a label with no prefix may mean: the one that has just that label, or else
    /// the one with those numbers on each sheet.
    pub(crate) fn readings(&self, label: &str) -> Vec<Hex> {
        let label = label.trim();
        let found = self.numbered_parts().filter_map(|(prefix, columns, rows)| {
            let [x, y] = self.halves(label, columns, rows)?.map(|(axis, n)| axis.position(n));
            let hex = (columns.holds(x) && rows.holds(y)).then(|| self.hex(x, y))?;
            (!prefix.is_empty() || self.label(hex) == label).then_some((prefix, hex))
        });
        match &found.collect::<Vec<_>>()[..] {
            [.., ("", hex)] => vec![*hex],
            all => all.iter().map(|(_, hex)| *hex).collect(),
        }
    }

    /// The hex that a label names. Spaces round it and the prefix's letter case don't matter, and
    /// the prefix may be left out if only one sheet has those numbers.
    pub fn parse(&self, label: &str) -> Result<Hex, LabelError> {
        let label = label.trim();
        let is_bare = !self.sheets.is_empty() && label.bytes().all(|b| b.is_ascii_digit());
        let readings = if is_bare { self.readings(label) } else { Vec::new() };
        match &readings[..] {
            [] => {}
            [only] => return Ok(*only),
            several => {
                let labels: Vec<String> = several.iter().map(|hex| self.label(*hex)).collect();
                return Err(LabelError {
                    cause: format!("hex {label} has no sheet letter, and fits more than one sheet"),
                    help: format!("Write {}.", labels.join(" or ")),
                });
            }
        }
        let read = self.numbered_parts().find_map(|(prefix, columns, rows)| {
            let (head, numbers) = label.split_at_checked(prefix.len())?;
            self.halves(numbers, columns, rows).filter(|_| head.eq_ignore_ascii_case(prefix))
        });
        let Some(halves) = read else {
            let (a, b) = self.in_label_order("column", "row");
            return Err(LabelError {
                cause: format!("\"{label}\" is not a hex label"),
                help: self.too_few_digits(label).unwrap_or_else(|| {
                    format!("Write the {a} and then the {b}, like {}.", self.label(self.hex(0, 0)))
                }),
            });
        };
        let [x, y] = halves.map(|(axis, n)| axis.position(n.min(axis.last()).max(axis.first)));
        let nearest = self.hex(x, y);
        for (axis, number) in halves {
            let (verb, edge) = match number {
                n if n < axis.first => ("starts", axis.first),
                n if n > axis.last() => ("ends", axis.last()),
                _ => continue,
            };
            return Err(LabelError {
                cause: format!("hex {label} is off the map, which {verb} at {} {edge}", axis.name),
                help: format!("Choose a hex on the map: the nearest is {}.", self.label(nearest)),
            });
        }
        if is_bare {
            return Err(LabelError {
                cause: format!("hex {label} is on none of the map's sheets"),
                help: format!(
                    "Each sheet has its own letter and numbers, like {}.",
                    self.label(nearest)
                ),
            });
        }
        Ok(nearest)
    }

    /// The mend for a label of four digits, where the numbers need more.
    fn too_few_digits(&self, label: &str) -> Option<String> {
        self.numbered_parts().find_map(|(prefix, columns, rows)| {
            let (head, numbers) = label.split_at_checked(prefix.len())?;
            let width = digits(columns, rows);
            let is_short = head.eq_ignore_ascii_case(prefix)
                && width > 2
                && numbers.len() == 4
                && numbers.bytes().all(|b| b.is_ascii_digit());
            let (a, b) = is_short.then(|| numbers.split_at(2))?;
            let Axis { name, .. } = if columns.last() < rows.last() { rows } else { columns };
            Some(format!(
                "The map's {name}s run past 99, so each half of a label has {width} digits. \
                 Write {prefix}{a:0>width$}{b:0>width$}."
            ))
        })
    }

    /// A hexside as its two labels: `0401/0501`.
    pub fn hexside_label(&self, hexside: Hexside) -> String {
        format!("{}/{}", self.label(hexside.first), self.label(hexside.second))
    }

    /// The hexside that `0401/0501` names.
    pub fn parse_hexside(&self, text: &str) -> Result<Hexside, LabelError> {
        let Some((first, second)) = text.split_once('/') else {
            return Err(LabelError {
                cause: format!("\"{text}\" is not a hexside"),
                help: "Write the two hexes that share it, like 0101/0102.".into(),
            });
        };
        let (first, second) = (self.parse(first)?, self.parse(second)?);
        Hexside::new(first, second).ok_or_else(|| self.not_touching(first, second))
    }

    /// The error for two hexes that should be neighbours and are not.
    pub(crate) fn not_touching(&self, first: Hex, second: Hex) -> LabelError {
        let around = first.neighbors().into_iter().filter(|hex| self.contains(*hex));
        let mut labels: Vec<String> = around.map(|hex| self.label(hex)).collect();
        labels.sort();
        let (first, second) = (self.label(first), self.label(second));
        LabelError {
            cause: format!("hexes {first} and {second} do not touch"),
            help: format!("The neighbours of {first} are {}.", labels.join(", ")),
        }
    }
}

/// The digits in each half of a label: two, or as many as the highest number needs.
fn digits(columns: Axis, rows: Axis) -> usize {
    columns.last().max(rows.last()).max(10).ilog10() as usize + 1
}
