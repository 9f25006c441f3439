//! What the rules have said about each hexside, kept until the map changes.

use std::cell::Cell;
use std::rc::Rc;

use super::{Board, CostPart, Fallible, Position, Ruling, opposite};
use crate::state::HexId;

/// A rule that depends on the map alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EdgeRule {
    StepCost,
    ZoneReaches,
}

/// The scripts' side of an [`EdgeRule`].
pub(crate) trait MapRules {
    fn step_cost(&self, class: &str, from: HexId, to: HexId) -> Fallible<Ruling<f64>>;
    /// The named parts of what `step_cost` gives.
    fn step_parts(&self, class: &str, from: HexId, to: HexId) -> Fallible<Vec<CostPart>>;
    fn zone_reaches(&self, class: &str, from: HexId, to: HexId) -> Fallible<bool>;
    /// Whether any answer so far has depended on the ground beyond its own two hexes.
    fn looks_afar(&self) -> bool;
}

/// One rule's answers for one class, filled in as they are needed.
#[derive(Debug)]
pub(crate) struct EdgeTable {
    rule: EdgeRule,
    pub class: String,
    /// Six for each hex: a cost, infinity for closed, or NaN where the rule has not been asked.
    answers: Vec<Cell<f64>>,
    ground_version: Cell<u64>,
}

impl Board {
    const MAX_CLASSES: usize = 64;

    pub fn edge_table(&self, rule: EdgeRule, class: &str) -> Result<Rc<EdgeTable>, String> {
        let mut tables = self.edge_tables.borrow_mut();
        if let Some(table) = tables.iter().find(|table| table.rule == rule && table.class == class)
        {
            return Ok(table.clone());
        }
        if tables.len() == Self::MAX_CLASSES {
            return Err(format!(
                "\"{class}\" is over the limit of {} movement and zone classes. Share a class \
                 between units that pay the same",
                Self::MAX_CLASSES
            ));
        }
        let answers = vec![Cell::new(f64::NAN); 6 * self.hex_count()];
        tables.push(Rc::new(EdgeTable {
            rule,
            class: class.into(),
            answers,
            ground_version: Cell::new(0),
        }));
        Ok(tables[tables.len() - 1].clone())
    }
}

impl Position<'_> {
    /// The cost of a step in a direction, to the neighbour there, or `None` if it is closed.
    /// A zone that reaches the neighbour is a step that costs nothing.
    #[inline]
    pub fn edge(
        &self,
        table: &EdgeTable,
        from: HexId,
        direction: usize,
        to: HexId,
    ) -> Fallible<Option<f64>> {
        if table.ground_version.get() != self.state.ground_version() {
            self.catch_up(table);
        }
        let mut cost = table.answers[6 * from.index() + direction].get();
        if cost.is_nan() {
            cost = self.ask(table, from, to)?;
            table.answers[6 * from.index() + direction].set(cost);
        }
        Ok(cost.is_finite().then_some(cost))
    }

    /// Drops the answers that the latest changes to the ground may have made untrue.
    #[cold]
    fn catch_up(&self, table: &EdgeTable) {
        let version = table.ground_version.replace(self.state.ground_version());
        if self.rules.looks_afar() {
            return table.answers.iter().for_each(|answer| answer.set(f64::NAN));
        }
        for hex in self.state.ground_changed_since(version) {
            for (direction, neighbor) in self.board.around(hex) {
                table.answers[6 * hex.index() + direction].set(f64::NAN);
                table.answers[6 * neighbor.index() + opposite(direction)].set(f64::NAN);
            }
        }
    }

    #[cold]
    fn ask(&self, table: &EdgeTable, from: HexId, to: HexId) -> Fallible<f64> {
        let cost = match table.rule {
            EdgeRule::StepCost => self.rules.step_cost(&table.class, from, to)?.ok(),
            EdgeRule::ZoneReaches => {
                self.rules.zone_reaches(&table.class, from, to)?.then_some(0.0)
            }
        };
        Ok(cost.unwrap_or(f64::INFINITY))
    }
}
