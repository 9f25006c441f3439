//! A position as a saved game stores it.

use std::rc::Rc;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{
    Change, ChitChange, Chits, Clock, Entry, Ground, HexId, Key, PhaseRun, State, TableId, Task,
    UnitId, UnitState, Value,
};
use crate::catalog::Catalog;

/// All of a state that differs from its set-up. Ids and indexes are those that the save's own
/// scenario and scripts give.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    clock: Clock,
    units: Vec<UnitState>,
    ground: Vec<(HexId, Ground)>,
    #[serde(default)]
    chits: Chits,
    tables: Vec<Vec<(Key, Value)>>,
    log: Vec<Entry>,
}

impl Snapshot {
    /// The same position, less the tables that nothing leads to. The rest are numbered as they are
    /// met, so a long game's snapshot grows only by its log.
    pub fn pruned(mut self) -> Snapshot {
        let mut met = IndexSet::from([TableId::VARS, TableId::STORES]);
        for task in &mut self.clock.agenda {
            if let Task::Call(_, args) = task {
                Rc::make_mut(args).iter_mut().for_each(|arg| renumber(arg, &mut met));
            }
        }
        let mut all = std::mem::take(&mut self.tables);
        while let Some(id) = met.get_index(self.tables.len()) {
            let mut table = all.get_mut(id.index()).map(std::mem::take).unwrap_or_default();
            table.iter_mut().for_each(|(_, value)| renumber(value, &mut met));
            self.tables.push(table);
        }
        self
    }
}

/// Only variables and a step's arguments hold tables. A phrase or a unit's field never does.
fn renumber(value: &mut Value, met: &mut IndexSet<TableId>) {
    if let Value::Table(id) = value {
        *id = TableId::new(met.insert_full(*id).0);
    }
}

impl State {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            clock: self.clock.clone(),
            units: self.units.clone(),
            chits: self.chits.clone(),
            ground: self.changed_ground().map(|(hex, _, now)| (hex, now.clone())).collect(),
            tables: self.tables.iter().map(|table| table.clone().into_iter().collect()).collect(),
            log: self.log.clone(),
        }
        .pruned()
    }

    /// Changes a set-up to a snapshot's position, in a way that rewinding takes back. Does nothing
    /// and gives false if the snapshot refers to anything that the game lacks.
    pub fn restore(
        &mut self,
        snapshot: Snapshot,
        catalog: &Catalog,
        sides: usize,
        phases: usize,
    ) -> bool {
        let bounds = Bounds {
            units: snapshot.units.len(),
            hexes: self.ground.len(),
            tables: snapshot.tables.len(),
            sides,
            phases,
        };
        if !bounds.hold(&snapshot, catalog) || snapshot.units.len() < self.units.len() {
            return false;
        }
        for (index, unit) in snapshot.units.into_iter().enumerate() {
            let id = UnitId::new(index);
            if !self.has_unit(id) {
                self.change(Change::Last(Some(UnitState { at: None, ..unit.clone() }.into())));
            }
            self.change(Change::Identity(id, unit.identity));
            self.change(Change::Side(id, unit.side));
            self.change(Change::Place(id, unit.at, unit.status));
            self.change(Change::Box(id, unit.in_box));
            self.change(Change::Schedule(id, unit.arrives));
            for (field, value) in unit.fields.into_iter().enumerate() {
                self.change(Change::Field(id, field, value));
            }
        }
        self.change(Change::Chit(ChitChange::All(snapshot.chits.into())));
        for (hex, ground) in snapshot.ground {
            self.change(Change::Ground(hex, ground));
        }
        self.tables.resize_with(snapshot.tables.len().max(self.tables.len()), Default::default);
        for (index, table) in snapshot.tables.into_iter().enumerate() {
            let at_start = self.tables[index].keys().map(|key| (key.clone(), Value::Nil));
            for (key, value) in at_start.chain(table).collect::<Vec<_>>() {
                self.change(Change::Entry(TableId::new(index), key, value));
            }
        }
        self.clock = snapshot.clock;
        self.log = snapshot.log;
        self.secret_entries =
            (0..self.log.len()).filter(|at| self.log[*at].seen_by.is_some()).collect();
        true
    }
}

/// How many there are of each thing that a snapshot refers to by number.
struct Bounds {
    units: usize,
    hexes: usize,
    tables: usize,
    sides: usize,
    phases: usize,
}

impl Bounds {
    fn hold(&self, snapshot: &Snapshot, catalog: &Catalog) -> bool {
        let Snapshot { clock, units, ground, chits, tables, log } = snapshot;
        let hex = |hex: &HexId| hex.index() < self.hexes;
        let unit = |unit: &UnitState| {
            let mut boxes =
                unit.in_box.into_iter().chain(unit.arrives.iter().flat_map(|a| a.in_box));
            unit.side < self.sides
                && boxes.all(|index| usize::from(index) < catalog.boxes.len())
                && unit.at.iter().chain(unit.arrives.iter().flat_map(|a| &a.at)).all(hex)
                && unit.fields.len() == catalog.fields.len()
                && self.values(&unit.fields)
        };
        let task = |task: &Task| match task {
            Task::Open(run) => self.run(run),
            Task::Enter(runs) => runs.iter().all(|run| self.run(run)),
            Task::Call(_, args) => self.values(args),
            _ => true,
        };
        let entry = |entry: &Entry| {
            entry.phase.iter().all(|run| self.run(run))
                && entry.what.phrases().iter().all(|phrase| self.values(&phrase.args))
        };
        let winner = clock.verdict.iter().filter_map(|verdict| verdict.winner);
        units.iter().all(unit)
            && clock.dice_used < 1 << 48
            && chits.tracks.len() == catalog.tracks.len()
            && catalog.tracks.iter().zip(&chits.tracks).all(|(track, n)| track.held(*n) == *n)
            && chits.markers.len() == catalog.markers.len()
            && chits.markers.iter().all(|placed| placed.keys().all(hex))
            && chits.owners.values().all(|side| *side < self.sides)
            && ground.iter().all(|(at, ground)| {
                hex(at)
                    && usize::from(ground.terrain) < catalog.terrain.len()
                    && ground.fields.len() == catalog.hex_fields.len()
                    && self.values(&ground.fields)
            })
            && tables.len() >= TableId::ROOTS
            && tables.iter().flatten().all(|(k, v)| self.values(&[k.clone().into(), v.clone()]))
            && log.iter().all(entry)
            && clock.agenda.iter().all(task)
            && clock.phases.iter().all(|run| self.run(run))
            && clock.score.iter().map(|part| part.side).chain(winner).all(|side| side < self.sides)
    }

    fn run(&self, run: &PhaseRun) -> bool {
        run.phase < self.phases && run.side.is_none_or(|side| side < self.sides)
    }

    fn values(&self, values: &[Value]) -> bool {
        values.iter().all(|value| match value {
            Value::Unit(unit) => unit.index() < self.units,
            Value::Hex(hex) => hex.index() < self.hexes,
            Value::Table(table) => table.index() < self.tables,
            Value::List(items) => self.values(items),
            _ => true,
        })
    }
}
