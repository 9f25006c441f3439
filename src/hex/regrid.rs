//! From one grid to another: a resize, a crop, or another layout or numbering.
//!
//! Invariant: a resize keeps every neighbour and distance. Where it shifts the map by an odd
//! number of staggered lines, it flips the stagger.

use super::{Grid, Hex, Hexside, Numbering, Order, Sheet, Shifted, Top};

/// The columns or rows to add at each edge of a map. A negative number crops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margins {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// A change of grid, and where it takes each hex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regrid {
    pub(crate) from: Grid,
    pub(crate) to: Grid,
    /// What is added to each hex's column and row.
    pub(crate) shift: [i32; 2],
}

impl Regrid {
    /// Grows and crops a grid. The numbers start as before, from the new corner.
    ///
    /// `None` if a side would pass [`Grid::MAX_SIDE`], or no hex of the old grid would be left.
    ///
    /// ```
    /// use sandtable::internals::hex::{Grid, Margins, Regrid};
    /// let grid = Grid::new(8, 6);
    /// let wider = Regrid::resize(&grid, Margins { left: 1, ..Margins::default() }).unwrap();
    /// let moved = wider.hex(grid.parse("0302").unwrap()).unwrap();
    /// assert_eq!(wider.grid().label(moved), "0402");
    /// ```
    pub fn resize(grid: &Grid, Margins { left, top, right, bottom }: Margins) -> Option<Regrid> {
        let extent = |count: u32, near: i32, far: i32| {
            let [count, near, far] = [i64::from(count), near.into(), far.into()];
            let kept = count + near.min(0) + far.min(0);
            u32::try_from(count + near + far).ok().filter(|n| kept > 0 && *n <= Grid::MAX_SIDE)
        };
        let (columns, rows) = (extent(grid.columns, left, right)?, extent(grid.rows, top, bottom)?);
        let across = if grid.top == Top::Flat { left } else { top };
        let is_odd = (grid.shifted == Shifted::Odd) != (across % 2 != 0);
        let clip = |start: u32, count: u32, shift: i32, limit: u32| {
            let start = start as i32 + shift;
            let (first, end) = (start.max(1), (start + count as i32).min(limit as i32 + 1));
            (first < end).then(|| (first as u32, (end - first) as u32))
        };
        let sheets = grid.sheets.iter().filter_map(|sheet| {
            let (column, columns) = clip(sheet.column, sheet.columns, left, columns)?;
            let (row, rows) = clip(sheet.row, sheet.rows, top, rows)?;
            Some(Sheet { prefix: sheet.prefix.clone(), column, row, columns, rows })
        });
        let shifted = if is_odd { Shifted::Odd } else { Shifted::Even };
        let to = Grid { shifted, columns, rows, sheets: sheets.collect(), ..grid.clone() };
        Some(Regrid { from: grid.clone(), to, shift: [left, top] })
    }

    /// Another top, stagger or numbering. Each hex stays in its column and row, so with another
    /// top or stagger it has other neighbours.
    pub fn layout(grid: &Grid, top: Top, shifted: Shifted, mut numbering: Numbering) -> Regrid {
        for first in [&mut numbering.first_column, &mut numbering.first_row] {
            *first = Numbering::MAX_FIRST.min(*first);
        }
        let to = Grid { top, shifted, numbering, ..grid.clone() };
        Regrid { from: grid.clone(), to, shift: [0, 0] }
    }

    /// The same change, numbered so that every hex keeps its label, if any numbering does that.
    pub fn keeping_labels(&self) -> Option<Regrid> {
        let (old, new) = (&self.from.numbering, &self.to.numbering);
        let first = |first: u32, reversed: bool, near: i32, old: u32, new: u32| {
            let added = if reversed { new as i32 - old as i32 - near } else { near };
            first.checked_add_signed(-added).filter(|first| *first <= Numbering::MAX_FIRST)
        };
        let [left, top] = self.shift;
        let counted_on = || {
            let (from, to) = (&self.from, &self.to);
            Some(Numbering {
                first_column: first(
                    old.first_column,
                    old.reverse_columns,
                    left,
                    from.columns,
                    to.columns,
                )?,
                first_row: first(old.first_row, old.reverse_rows, top, from.rows, to.rows)?,
                ..old.clone()
            })
        };
        let with = |numbering| Regrid { to: Grid { numbering, ..self.to.clone() }, ..self.clone() };
        [Some(new.clone()), counted_on()]
            .into_iter()
            .flatten()
            .map(with)
            .find(|r| r.relabelled().is_none())
    }

    /// The new grid.
    pub fn grid(&self) -> &Grid {
        &self.to
    }

    /// Where a hex of the old grid goes, unless it is cut off.
    pub fn hex(&self, hex: Hex) -> Option<Hex> {
        let (column, row) = self.from.offset(hex);
        let moved = self.to.hex(column + self.shift[0], row + self.shift[1]);
        self.to.contains(moved).then_some(moved)
    }

    /// Where a hexside goes, unless it is cut off or its hexes no longer touch.
    pub fn hexside(&self, hexside: Hexside) -> Option<Hexside> {
        Hexside::new(self.hex(hexside.first)?, self.hex(hexside.second)?)
    }

    /// Whether hexes that touch now still do, as far as both are kept.
    pub fn keeps_neighbors(&self) -> bool {
        let (from, to) = (&self.from, &self.to);
        let across = self.shift[usize::from(from.top == Top::Pointy)];
        from.top == to.top && (from.shifted != to.shifted) == (across % 2 != 0)
    }

    /// The change that leads back. It can't restore what was cut off.
    pub(crate) fn reversed(&self) -> Regrid {
        Regrid { from: self.to.clone(), to: self.from.clone(), shift: self.shift.map(|n| -n) }
    }

    /// The old and new labels of some hex whose label changes, if any does.
    pub fn relabelled(&self) -> Option<[String; 2]> {
        // Between the edges of grids and sheets labels run evenly, so only the edges need a look.
        let edges = |axis: usize| {
            let mut lines = Vec::new();
            for (grid, shift) in [(&self.from, 0), (&self.to, self.shift[axis])] {
                let sheets = grid.sheets.iter().map(|s| [(s.column, s.columns), (s.row, s.rows)]);
                for part in sheets.chain([[(1, grid.columns), (1, grid.rows)]]) {
                    let (start, count) = (part[axis].0 as i32 - 1 - shift, part[axis].1 as i32);
                    lines.extend([start - 1, start, start + count - 1, start + count]);
                }
            }
            lines.sort_unstable();
            lines.dedup();
            lines
        };
        let (columns, rows) = (edges(0), edges(1));
        let hexes = columns.iter().flat_map(|c| rows.iter().map(|r| self.from.hex(*c, *r)));
        hexes.filter(|hex| self.from.contains(*hex)).find_map(|hex| {
            let labels = [self.from.label(hex), self.to.label(self.hex(hex)?)];
            (labels[0] != labels[1]).then_some(labels)
        })
    }
}

impl Grid {
    /// A numbering under which `hex` is printed as `label`. It keeps the grid's own order and
    /// directions if it can.
    pub fn numbering_with(&self, hex: Hex, label: &str) -> Option<Numbering> {
        let typed = label.trim().trim_start_matches(char::is_alphabetic);
        let (a, b) = typed.split_at_checked(typed.len() / 2)?;
        let halves: [u32; 2] = [a.parse().ok()?, b.parse().ok()?];
        let own = &self.numbering;
        [0b000, 0b001, 0b010, 0b100, 0b011, 0b101, 0b110, 0b111].into_iter().find_map(|flips| {
            let rows_first = (own.order == Order::RowColumn) != (flips & 1 != 0);
            let numbering = Numbering {
                order: if rows_first { Order::RowColumn } else { Order::ColumnRow },
                first_column: 0,
                first_row: 0,
                reverse_rows: own.reverse_rows != (flips & 2 != 0),
                reverse_columns: own.reverse_columns != (flips & 4 != 0),
            };
            let mut grid = Grid { numbering, ..self.clone() };
            let numbers = |grid: &Grid| grid.label(hex).replace(char::is_alphabetic, "");
            let from_zero = numbers(&grid);
            let (a, b) = from_zero.split_at(from_zero.len() / 2);
            let first = |half: u32, from_zero: &str| {
                half.checked_sub(from_zero.parse().ok()?).filter(|n| *n <= Numbering::MAX_FIRST)
            };
            let firsts = grid.in_label_order(first(halves[0], a)?, first(halves[1], b)?);
            (grid.numbering.first_column, grid.numbering.first_row) = firsts;
            (numbers(&grid) == typed).then_some(grid.numbering)
        })
    }
}
