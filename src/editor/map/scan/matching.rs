//! Gives the grid the scan's numbers, size and layout.
//!
//! Invariant: the grid changes only when the button is pressed, and says first what that will do.

use egui::Ui;

use crate::editor::map::grid::{Forecast, numbering_box};
use crate::editor::tool::Subject;
use crate::editor::{form, survey, theme};
use crate::hex::{Grid, Regrid};
use crate::scenario::{Document, Edit};

#[derive(Default)]
pub struct Matching {
    /// The change that the marks called for when it was last asked.
    proposed: Option<Regrid>,
    /// That change as the form has it.
    wanted: Option<Regrid>,
    forecast: Forecast,
}

impl Matching {
    pub fn read(&mut self, document: &Document) {
        self.forecast.read(document);
    }

    /// Shows the grid that is `proposed`, for the designer to correct and take. Gives the edits and
    /// the new grid once it is taken.
    pub fn panel(
        &mut self,
        ui: &mut Ui,
        subject: Subject,
        proposed: Option<Regrid>,
    ) -> Option<(Vec<Edit>, Grid)> {
        let grid = &subject.scenario.map.grid;
        if self.proposed != proposed || self.wanted.as_ref().is_some_and(|it| it.from != *grid) {
            (self.wanted, self.proposed) = (proposed.clone(), proposed);
        }
        let unchanged = || Regrid::layout(grid, grid.top, grid.shifted, grid.numbering.clone());
        let start = self.proposed.clone().unwrap_or_else(unchanged);
        let to = &mut self.wanted.get_or_insert_with(|| start.clone()).to;
        theme::section(ui, "The grid");
        let (before, corner) = (Grid { numbering: start.to.numbering, ..to.clone() }, to.hex(0, 0));
        let help = "The number that is printed in the scan's top left hex.";
        form::row(ui, "Top left", help, |ui| numbering_box(ui, to, corner, &before));
        survey::shape(ui, &mut to.top, &mut to.shifted);
        let (to, far) = (to.clone(), to.hex(to.columns as i32 - 1, to.rows as i32 - 1));
        let [first, last] = [corner, far].map(|hex| to.label(hex));
        ui.label(format!("{} × {} hexes, {first} to {last}.", to.columns, to.rows));
        let regrid = self.wanted.clone().filter(|_| to != *grid)?;
        let verb = match (to.columns, to.rows) != (grid.columns, grid.rows) {
            true => "Grow the grid",
            false if to.numbering != grid.numbering => "Renumber the grid",
            false => "Change the grid",
        };
        let edits = self.forecast.panel(ui, subject, Some(regrid), verb)?;
        self.wanted = None;
        (!edits.is_empty()).then_some((edits, to))
    }
}
