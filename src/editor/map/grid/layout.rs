//! The hexes' tops and stagger, and the numbers printed in them.

use egui::Ui;

use super::in_view;
use crate::editor::canvas::View;
use crate::editor::pointer::Drag;
use crate::editor::tool::{PREVIEW, SELECTED};
use crate::editor::{form, survey, theme};
use crate::hex::{Grid, Hex, Hexside, Numbering, Order, Regrid};

#[derive(Default)]
pub(super) struct LayoutPage {
    /// The grid as the form has it.
    wanted: Option<Grid>,
    /// The hex whose printed number is asked for, and the numbering when it was clicked.
    picked: Option<(Hex, Numbering)>,
    wants_keyboard: bool,
}

impl LayoutPage {
    /// The change that is asked for, if there is one.
    pub fn panel(&mut self, ui: &mut Ui, grid: &Grid) -> Option<Regrid> {
        let wanted = self.wanted.get_or_insert_with(|| grid.clone());
        survey::shape(ui, &mut wanted.top, &mut wanted.shifted);
        let Numbering { order, first_column, first_row, reverse_columns, reverse_rows } =
            &mut wanted.numbering;
        let orders = [(Order::ColumnRow, "Column, row"), (Order::RowColumn, "Row, column")];
        survey::either(ui, ["Numbers", "Which half of a hex's number comes first."], order, orders);
        for (label, first, reversed, end) in [
            ("First column", first_column, reverse_columns, "At right"),
            ("First row", first_row, reverse_rows, "At foot"),
        ] {
            form::row(ui, label, "The lowest number, and where the counting starts.", |ui| {
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| {
                        ui.set_width(52.0);
                        let typed = form::whole_number(ui, *first, 0..=Numbering::MAX_FIRST);
                        *first = typed.unwrap_or(*first);
                    });
                    ui.checkbox(reversed, end).on_hover_text("Count from the far side.");
                })
            });
        }
        self.printed_number(ui, grid);
        let Grid { top, shifted, numbering, .. } = self.wanted.clone().filter(|it| it != grid)?;
        Some(Regrid::layout(grid, top, shifted, numbering))
    }

    fn printed_number(&mut self, ui: &mut Ui, grid: &Grid) {
        let (Some((hex, before)), Some(wanted)) = (&self.picked, &mut self.wanted) else {
            return theme::note(ui, "To match a printed map, click a hex and type its number.");
        };
        let (column, row) = grid.offset(*hex);
        let (hex, from) =
            (wanted.hex(column, row), Grid { numbering: before.clone(), ..wanted.clone() });
        form::row(ui, "This hex is", "The number that is printed in the hex you clicked.", |ui| {
            numbering_box(ui, wanted, hex, &from);
            self.wants_keyboard =
                self.wants_keyboard && !form::select_parsed(ui, &wanted.label(hex));
        });
    }

    pub fn drag(&mut self, grid: &Grid, drag: &Drag) {
        let hex = grid.hex_at(drag.last());
        if drag.ended && grid.contains(hex) {
            self.picked = Some((hex, self.wanted.as_ref().unwrap_or(grid).numbering.clone()));
            self.wants_keyboard = true;
        }
    }

    /// Marks the hexsides that would be `broken`, and shows the new numbers.
    pub fn overlay(&self, grid: &Grid, view: &View, broken: &[Hexside]) {
        let [columns, rows] = in_view(grid, view);
        let shows = |(column, row)| columns.contains(&column) && rows.contains(&row);
        for side in broken.iter().filter(|side| shows(grid.offset(side.hexes()[0]))) {
            view.mark_hexside(*side, view.colors.hostile);
        }
        if let Some(hex) = view.pointer().and_then(|at| view.hex_at(at)) {
            view.outline(hex, PREVIEW);
        }
        if let Some((hex, _)) = self.picked {
            view.outline(hex, SELECTED);
        }
        let Some(wanted) = self.wanted.as_ref().filter(|it| it.numbering != grid.numbering) else {
            return;
        };
        // Every so many hexes, so that the map shows between them. The far edges are always among them.
        let stride = (40.0 / view.radius()).ceil() as i32;
        let lines = |shown: std::ops::RangeInclusive<i32>, count: u32| -> Vec<i32> {
            let last = count as i32 - 1;
            let is_tagged =
                |n: &i32| *n == last || n % stride == 0 && (0..=last - stride).contains(n);
            shown.filter(is_tagged).collect()
        };
        let rows = lines(rows, grid.rows);
        for column in lines(columns, grid.columns) {
            for row in &rows {
                let label = wanted.label(wanted.hex(column, *row));
                view.tag(grid.hex(column, *row), &label, theme::LIGHT.accent);
            }
        }
    }
}

/// A box for a hex's printed number. It numbers `wanted` to suit, as much like `from` as it can.
pub fn numbering_box(ui: &mut Ui, wanted: &mut Grid, hex: Hex, from: &Grid) {
    let mend =
        || format!("No numbering gives that. Type all its digits, like {}.", from.label(hex));
    let solve = |text: &str| from.numbering_with(hex, text).ok_or_else(mend);
    if let Some(numbering) = form::parsed(ui, &wanted.label(hex), "", solve) {
        wanted.numbering = numbering;
    }
}
