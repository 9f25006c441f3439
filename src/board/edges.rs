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

/// A board has one table for each rule and class.
impl PartialEq for EdgeTable {
    fn eq(&self, other: &EdgeTable) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Board {
    const MAX_CLASSES: usize = 64;

    #[inline]
    pub fn known_edge_table(&self, rule: EdgeRule, class: &[u8]) -> Option<Rc<EdgeTable>> {
        let tables = self.edge_tables.borrow();
        tables.iter().find(|table| table.rule == rule && table.class.as_bytes() == class).cloned()
    }

    pub fn edge_table(&self, rule: EdgeRule, class: &str) -> Result<Rc<EdgeTable>, String> {
        if let Some(table) = self.known_edge_table(rule, class.as_bytes()) {
            return Ok(table);
        }
        let mut tables = self.edge_tables.borrow_mut();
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

    /// The cost of a step in each direction: infinity where it is closed, or leads off the map.
    #[inline]
    pub fn edges(&self, table: &EdgeTable, from: HexId) -> Fallible<[f64; 6]> {
        if table.ground_version.get() != self.state.ground_version() {
            self.catch_up(table);
        }
        let row = &table.answers[6 * from.index()..][..6];
        let costs: [f64; 6] = std::array::from_fn(|direction| row[direction].get());
        if costs.iter().sum::<f64>().is_nan() { self.fill(table, from) } else { Ok(costs) }
    }

    #[cold]
    fn fill(&self, table: &EdgeTable, from: HexId) -> Fallible<[f64; 6]> {
        let mut costs = [f64::INFINITY; 6];
        for (direction, to) in self.board.around(from) {
            costs[direction] = self.edge(table, from, direction, to)?.unwrap_or(f64::INFINITY);
        }
        table.answers[6 * from.index()..].iter().zip(costs).for_each(|(cell, cost)| cell.set(cost));
        Ok(costs)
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
