//! Warnings about a map that its own rules can't use: a route that is closed, or a hex that
//! matters and that nobody can get to.
//!
//! Invariant: `rules.step_cost` alone says what is passable. Units and turns are left out, and
//! whatever a data event can change counts as open, so a warning is never about bad luck.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};
use std::rc::Rc;

use super::Game;
use crate::board::{EdgeTable, Fallible, Position, opposite};
use crate::hex::{Hex, Hexside};
use crate::problem::{Problem, Spot};
use crate::scenario::{Document, Effect, Scenario};
use crate::state::{HexId, UnitId};

/// The most warnings of each sort.
const MOST: usize = 50;
const MEND: &str = "Open a way to it, or move it.";

/// The units of one side and movement class that start on the map, or those that come later.
struct Column {
    side: String,
    is_later: bool,
    costs: Rc<EdgeTable>,
    /// Whether they can get to a hex, where that has been settled.
    reaches: HashMap<HexId, bool>,
    /// For each hex, how far the nearest of them is as the crow flies.
    gaps: Vec<u32>,
}

impl Column {
    /// Searches back from `goal`, nearest the units first, so that open country costs little.
    fn can_reach(&mut self, at: Position, open: &Changeable, goal: HexId) -> Fallible<bool> {
        if self.gaps.is_empty() {
            self.gaps = at.board.gaps(self.reaches.keys().copied(), u32::MAX);
        }
        let mut onward = HashMap::from([(goal, goal)]);
        let mut queue = BinaryHeap::from([Reverse((0, goal))]);
        while let Some(Reverse((_, mut hex))) = queue.pop() {
            match self.reaches.get(&hex) {
                Some(false) => continue,
                Some(true) => {
                    while hex != goal {
                        hex = onward[&hex];
                        self.reaches.insert(hex, true);
                    }
                    return Ok(true);
                }
                None => {}
            }
            for (direction, from) in at.board.around(hex) {
                if !onward.contains_key(&from)
                    && (open.has_step(at.board.hex(from), at.board.hex(hex))
                        || at.edge(&self.costs, from, opposite(direction), hex)?.is_some())
                {
                    onward.insert(from, hex);
                    queue.push(Reverse((self.gaps[from.index()], from)));
                }
            }
        }
        self.reaches.extend(onward.into_keys().map(|hex| (hex, false)));
        Ok(false)
    }
}

pub(super) fn effects(scenario: &Scenario) -> impl Iterator<Item = &Effect> {
    scenario.events.iter().flat_map(|event| &event.then)
}

/// The hexes and hexsides that an event can change.
#[derive(Default)]
struct Changeable {
    hexes: HashSet<Hex>,
    hexsides: HashSet<Hexside>,
}

impl Changeable {
    fn of(scenario: &Scenario) -> Changeable {
        let mut open = Changeable::default();
        for effect in effects(scenario) {
            match effect {
                Effect::Terrain { at, .. } => open.hexes.extend(at),
                Effect::Hexside { feature, present, at } => {
                    let drawn = scenario.map.hexsides.get(feature).into_iter().flatten();
                    let drawn: HashSet<Hexside> = drawn.map(|side| side.undirected()).collect();
                    let sides = at.iter().map(|side| side.undirected());
                    open.hexsides.extend(sides.filter(|side| drawn.contains(side) != *present));
                }
                _ => {}
            }
        }
        open
    }

    /// Whether an event can change the hex that a step enters, or the hexside that it crosses.
    fn has_step(&self, from: Hex, to: Hex) -> bool {
        self.hexes.contains(&to)
            || Hexside::new(from, to).is_some_and(|side| self.hexsides.contains(&side.undirected()))
    }
}

impl Game {
    /// `warned` are the problems so far. A unit that has one gets no other. The events are the
    /// document's, as the game may have been made without them.
    pub(super) fn survey(&self, document: &Document, warned: &[Problem]) -> Fallible<Vec<Problem>> {
        if !["step_cost", "outlook"].iter().all(|rule| self.runtime.defines(rule)) {
            return Ok(Vec::new());
        }
        let open = Changeable::of(document.scenario());
        let mut warnings = self.closed_routes(document, &open)?;
        // A unit with an error might be the one that can reach a hex.
        if !warned.iter().any(|p| p.is_error() && matches!(p.spot, Some(Spot::Unit(_)))) {
            warnings.extend(self.cut_off(document, &open, warned)?);
        }
        Ok(warnings)
    }

    fn closed_routes(&self, document: &Document, open: &Changeable) -> Fallible<Vec<Problem>> {
        let (board, mut warnings) = (self.board(), Vec::new());
        for (route, chains) in &self.scenario().map.routes {
            let Some(class) = self.runtime.route_class(route)? else { continue };
            let mut blamed = HashSet::new();
            for step in chains.iter().flat_map(|chain| chain.windows(2)) {
                let (Some(from), Some(to)) = (board.id(step[0]), board.id(step[1])) else {
                    continue;
                };
                let may_open = open.has_step(step[0], step[1]) || open.has_step(step[1], step[0]);
                if warnings.len() >= MOST || may_open {
                    continue;
                }
                let refusal =
                    |from, to| self.runtime.survey(|at| at.rules.step_cost(&class, from, to));
                let Some(objection) = refusal(from, to)?.err().or(refusal(to, from)?.err()) else {
                    continue;
                };
                // A closed hex shuts the steps on both sides of it, for one reason.
                let refusal = self.refusal(&objection);
                if let Some(hexside) = Hexside::new(step[0], step[1])
                    && blamed.insert(refusal.reason.clone())
                {
                    let label = board.grid().hexside_label(hexside);
                    let cause =
                        format!("the {route} has no crossing at {label} ({})", refusal.rule);
                    let help = format!("{} Add a crossing, or move the {route}.", refusal.reason);
                    let (file, line) = document.locate_step(route, [step[0], step[1]]);
                    let warning = Problem::warning(file, cause).at_line(line).with_help(help);
                    warnings.push(warning.about(Spot::Hexside(hexside)));
                }
            }
        }
        Ok(warnings)
    }

    fn columns(&self, document: &Document) -> Fallible<Vec<Column>> {
        let (scenario, board) = (self.scenario(), self.board());
        let mut brought_in: HashMap<&str, Vec<Hex>> = HashMap::new();
        for effect in effects(document.scenario()) {
            if let Effect::BringIn { units, at } = effect {
                units.iter().for_each(|id| brought_in.entry(id).or_default().extend(at));
            }
        }
        let mut columns: Vec<Column> = Vec::new();
        for (index, unit) in scenario.units.iter().enumerate() {
            let outlook = self.runtime.outlook(UnitId::new(index))?;
            let zone = unit.deploys.as_ref().and_then(|zone| scenario.map.named(zone));
            let start = zone.unwrap_or(unit.at.as_slice());
            let is_later = start.is_empty();
            let entries = unit.arrives.iter().flat_map(|arrival| &arrival.at);
            let hexes =
                start.iter().chain(entries).chain(brought_in.get(&*unit.id).into_iter().flatten());
            let starts: Vec<HexId> = hexes.filter_map(|hex| board.id(*hex)).collect();
            if outlook.points <= 0.0 || starts.is_empty() {
                continue;
            }
            let found = columns.iter().position(|column| {
                Rc::ptr_eq(&column.costs, &outlook.costs)
                    && (&column.side, column.is_later) == (&unit.side, is_later)
            });
            let place = found.unwrap_or_else(|| {
                let (side, costs, (reaches, gaps)) =
                    (unit.side.clone(), outlook.costs, Default::default());
                columns.push(Column { side, is_later, costs, reaches, gaps });
                columns.len() - 1
            });
            columns[place].reaches.extend(starts.into_iter().map(|hex| (hex, true)));
        }
        Ok(columns)
    }

    fn cut_off(
        &self,
        document: &Document,
        open: &Changeable,
        warned: &[Problem],
    ) -> Fallible<Vec<Problem>> {
        let (scenario, board, mut columns) =
            (self.scenario(), self.board(), self.columns(document)?);
        // A cost that is no cost should be found now, and not when a unit first comes to it.
        let terrains =
            BTreeMap::from_iter(scenario.map.terrain.iter().map(|(hex, name)| (name, *hex)));
        for hex in terrains.into_values().filter_map(|hex| board.id(hex)) {
            let Some((way, from)) = board.around(hex).next() else { continue };
            for column in &columns {
                self.runtime
                    .survey(|at| at.edge(&column.costs, from, opposite(way), hex).map(drop))?;
            }
        }
        // The first of the hexes that there are such units for, and that none of them can reach.
        let mut lost = |hexes: &[Hex], is_wanted: &dyn Fn(&Column) -> bool| -> Fallible<_> {
            let goals = hexes.iter().filter_map(|hex| board.id(*hex));
            'goals: for goal in goals {
                let mut wanted = columns.iter_mut().filter(|column| is_wanted(column)).peekable();
                if wanted.peek().is_none() {
                    break;
                }
                for column in wanted {
                    if self.runtime.survey(|at| column.can_reach(at, open, goal))? {
                        continue 'goals;
                    }
                }
                return Ok(Some((board.hex(goal), board.grid().label(board.hex(goal)))));
            }
            Ok(None)
        };
        let mut found = Vec::new();
        for (index, objective) in scenario.objectives.iter().enumerate() {
            let is_rival = |column: &Column| Some(&column.side) != objective.held_by.as_ref();
            if let Some((hex, label)) = lost(objective.hexes(&scenario.map), &is_rival)? {
                let who =
                    if objective.held_by.is_some() { "no unit of another side" } else { "no unit" };
                let place = document.locate_item("objectives", &[], Some(index));
                found.push((place, format!("{who} can reach the objective at {label}"), hex));
            }
        }
        for (index, exit) in scenario.exits.iter().enumerate() {
            if let Some((hex, label)) = lost(&exit.at, &|column| column.side == exit.side)? {
                let cause = format!("no {} unit can reach the exit at {label}", exit.side);
                found.push((document.locate_item("exits", &[], Some(index)), cause, hex));
            }
        }
        let has_warning = |id: &str| {
            warned
                .iter()
                .any(|problem| matches!(&problem.spot, Some(Spot::Unit(unit)) if unit == id))
        };
        let mut blamed = HashSet::new();
        for unit in &scenario.units {
            let entries = unit.arrives.as_ref().map_or(&[][..], |arrival| &arrival.at);
            if let Some((hex, label)) = lost(entries, &|column| !column.is_later)?
                && blamed.insert(hex)
                && !has_warning(&unit.id)
            {
                let cause =
                    format!("no unit on the map can reach {label}, where {} enters", unit.title());
                found.push((document.unit_location(&unit.id), cause, hex));
            }
        }
        let warning = |((file, line), cause, hex): ((String, Option<u32>), String, Hex)| {
            Problem::warning(file, cause).at_line(line).with_help(MEND).about(Spot::Hex(hex))
        };
        Ok(found.into_iter().take(MOST).map(warning).collect())
    }
}
