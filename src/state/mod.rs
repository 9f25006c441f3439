//! All that changes in a game, as plain data.
//!
//! Invariant: every change either goes in the journal with its inverse or is part of the small
//! [`Clock`], which a [`Mark`] copies. So going back to a mark restores the position exactly, at
//! a cost set by what changed and not by the size of the game.

mod brief;
mod chits;
mod clock;
mod decision;
mod dice;
mod loan;
mod log;
mod snapshot;
mod value;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::mem::replace;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub(crate) use brief::Brief;
pub(crate) use chits::{ChitChange, Chits};
pub(crate) use clock::{Clock, Event, PhaseRun, ScorePart, Task, Verdict};
pub use decision::{Action, Answer, Attack, Decision, Move, SetOffer};
pub(crate) use dice::{Dice, DiceBag};
pub(crate) use loan::{Loan, OldRoll};
pub use log::MarkedCell;
pub(crate) use log::{Audience, Entry, Happening, Phrase, Working};
pub(crate) use snapshot::Snapshot;
pub use value::UnitId;
pub(crate) use value::{HexId, Key, TableId, Value, json_number, number_text};

/// Where a unit is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UnitStatus {
    OnMap,
    /// Off the map, and yet to enter.
    Waiting,
    Eliminated,
    /// It has left the map unharmed.
    Exited,
    /// In one of the boxes beside the map.
    InBox,
    /// On its way to a box or to the map.
    InTransit,
    /// The side that is looking does not know where it is. Only a view has this.
    Unseen,
}

impl UnitStatus {
    pub(crate) const ALL: [UnitStatus; 6] =
        [Self::OnMap, Self::Waiting, Self::InBox, Self::InTransit, Self::Eliminated, Self::Exited];

    pub fn name(self) -> &'static str {
        match self {
            Self::OnMap => "on_map",
            Self::Waiting => "waiting",
            Self::Eliminated => "eliminated",
            Self::Exited => "exited",
            Self::InBox => "in_box",
            Self::InTransit => "in_transit",
            Self::Unseen => "unseen",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Schedule {
    pub turn: u32,
    pub at: Vec<HexId>,
    /// An index into the catalog's boxes.
    #[serde(rename = "box", default, skip_serializing_if = "Option::is_none")]
    pub in_box: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub via: Option<Rc<str>>,
}

/// Who a unit is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub id: String,
    pub name: Option<String>,
    pub kind: String,
    pub formation: Option<String>,
    /// What it was called before, each title with the length of the log when it was given up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former: Vec<(usize, Rc<str>)>,
}

impl Identity {
    /// What it was called when this entry of the log was written.
    pub fn title_at(&self, entry: usize) -> &str {
        let index = self.former.partition_point(|(until, _)| *until <= entry);
        self.former.get(index).map_or(self.title(), |(_, title)| title)
    }

    /// `entries` is the length of the log.
    pub fn rename(&mut self, name: Option<String>, entries: usize) {
        if name != self.name && self.former.last().is_none_or(|(until, _)| *until < entries) {
            self.former.push((entries, self.title().into()));
        }
        self.name = name;
    }

    /// What people call it: its name, or else its id.
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct UnitState {
    pub identity: Rc<Identity>,
    /// An index into the scenario's sides.
    pub side: usize,
    pub at: Option<HexId>,
    /// An index into the catalog's boxes.
    #[serde(rename = "box", default, skip_serializing_if = "Option::is_none")]
    pub in_box: Option<u16>,
    pub status: UnitStatus,
    pub arrives: Option<Schedule>,
    /// In the catalog's order.
    pub fields: Vec<Value>,
}

/// What one hex looks like now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ground {
    /// An index into the catalog's terrain.
    pub terrain: u16,
    /// For each direction, a bit for each kind of hexside and then each kind of route.
    pub edges: [u32; 6],
    /// Those of the hexside bits for which this hex is the first, or high, side.
    pub firsts: [u32; 6],
    /// In the catalog's order. Hexes that have only the defaults share them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Rc<Vec<Value>>,
}

/// One change to the position. Applying it gives its inverse.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    Place(UnitId, Option<HexId>, UnitStatus),
    /// Adds a unit that is off the map, after all the others. With `None`, takes the last away.
    Last(Option<Box<UnitState>>),
    Identity(UnitId, Rc<Identity>),
    Side(UnitId, usize),
    Field(UnitId, usize, Value),
    Schedule(UnitId, Option<Schedule>),
    Box(UnitId, Option<u16>),
    Chit(ChitChange),
    Ground(HexId, Ground),
    /// Sets an entry of a table, or with [`Value::Nil`] removes it.
    Entry(TableId, Key, Value),
}

/// What a change was to, as far as anything that remembers the position needs to know.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Touch {
    Place(UnitId),
    Field(UnitId, usize),
    /// Anything else about a unit.
    Unit(UnitId),
    /// Which table a store's name stands for.
    Stores,
    Other,
}

impl Change {
    /// `count` is how many units there are before it.
    fn touch(&self, count: usize) -> Touch {
        match self {
            Change::Place(unit, ..) => Touch::Place(*unit),
            Change::Field(unit, field, _) => Touch::Field(*unit, *field),
            Change::Identity(unit, _) | Change::Box(unit, _) | Change::Schedule(unit, _) => {
                Touch::Unit(*unit)
            }
            Change::Side(unit, _) => Touch::Unit(*unit),
            Change::Last(_) => Touch::Unit(UnitId::new(count.saturating_sub(1))),
            Change::Entry(TableId::STORES, ..) => Touch::Stores,
            Change::Chit(_) | Change::Ground(..) | Change::Entry(..) => Touch::Other,
        }
    }
}

/// A position to come back to.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    clock: Clock,
    journal: usize,
    tables: usize,
    log: usize,
    openings: usize,
    bytes: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub clock: Clock,
    units: Vec<UnitState>,
    briefs: Vec<Brief>,
    ground: Vec<Ground>,
    chits: Chits,
    /// The hexes whose ground has changed, as they were at the set-up, each with the version of
    /// the ground that its last change made.
    first_ground: BTreeMap<HexId, (Ground, u64)>,
    /// The units in each hex, in order.
    stacks: Vec<Vec<UnitId>>,
    /// For each hex, a bit for each side that has a unit there.
    sides: Vec<u64>,
    /// The scripts' variables. Tables refer to each other by id, as Lua's do.
    tables: Vec<BTreeMap<Key, Value>>,
    log: Vec<Entry>,
    /// The places in the log of the entries that not all may read.
    secret_entries: Vec<usize>,
    /// Each phase whose time has come, with its turn and whether it was played. It is for show, and
    /// no snapshot holds it.
    openings: Vec<(u32, PhaseRun, bool)>,
    journal: Vec<Change>,
    /// Roughly the memory that the game's history takes.
    bytes: usize,
    /// Rises whenever the ground changes, on the way back too, so that caches can tell.
    ground_version: u64,
    /// How much of the journal [`State::tell_changes`] has told, and what of that has been undone.
    told: Cell<usize>,
    undone: RefCell<Vec<Touch>>,
}

impl State {
    pub fn new(units: Vec<UnitState>, ground: Vec<Ground>, chits: Chits) -> State {
        let mut stacks = vec![Vec::new(); ground.len()];
        let mut sides = vec![0; ground.len()];
        for (index, unit) in units.iter().enumerate() {
            if let Some(hex) = unit.at {
                stacks[hex.index()].push(UnitId::new(index));
                sides[hex.index()] |= 1 << unit.side;
            }
        }
        State {
            clock: Clock::at_set_up(),
            briefs: units.iter().map(Brief::of).collect(),
            units,
            ground,
            chits,
            first_ground: BTreeMap::new(),
            stacks,
            sides,
            tables: vec![BTreeMap::new(); TableId::ROOTS],
            log: Vec::new(),
            secret_entries: Vec::new(),
            openings: Vec::new(),
            journal: Vec::new(),
            bytes: 0,
            ground_version: 0,
            told: Cell::default(),
            undone: RefCell::default(),
        }
    }

    pub fn unit(&self, unit: UnitId) -> &UnitState {
        &self.units[unit.index()]
    }

    pub fn units(&self) -> impl ExactSizeIterator<Item = (UnitId, &UnitState)> {
        self.units.iter().enumerate().map(|(index, unit)| (UnitId::new(index), unit))
    }

    /// By [`UnitId`].
    #[inline]
    pub fn briefs(&self) -> &[Brief] {
        &self.briefs
    }

    pub fn has_unit(&self, unit: UnitId) -> bool {
        unit.index() < self.units.len()
    }

    pub fn stack(&self, hex: HexId) -> &[UnitId] {
        &self.stacks[hex.index()]
    }

    /// A bit for each side that has a unit in a hex.
    #[inline]
    pub fn sides_in(&self, hex: HexId) -> u64 {
        self.sides[hex.index()]
    }

    pub fn ground(&self, hex: HexId) -> &Ground {
        &self.ground[hex.index()]
    }

    /// Each hex that differs from the set-up, with what it was and what it is.
    pub fn changed_ground(&self) -> impl Iterator<Item = (HexId, &Ground, &Ground)> {
        let all =
            self.first_ground.iter().map(|(hex, (first, _))| (*hex, first, self.ground(*hex)));
        all.filter(|(_, first, now)| first != now)
    }

    pub fn chits(&self) -> &Chits {
        &self.chits
    }

    /// Takes a unit from wherever it is to a new place, and gives the hex that it left.
    pub fn place(&mut self, id: UnitId, to: Option<HexId>, status: UnitStatus) -> Option<HexId> {
        let from = self.unit(id).at;
        match self.unit(id).status {
            UnitStatus::InBox => self.change(Change::Box(id, None)),
            UnitStatus::InTransit => self.change(Change::Schedule(id, None)),
            _ => {}
        }
        self.change(Change::Place(id, to, status));
        from
    }

    pub fn ground_version(&self) -> u64 {
        self.ground_version
    }

    pub fn ground_changed_since(&self, version: u64) -> impl Iterator<Item = HexId> {
        self.first_ground.iter().filter(move |(_, (_, last))| *last > version).map(|(hex, _)| *hex)
    }

    /// Tells what differs from when this was last called, and says whether anything does. What has
    /// been both done and undone since then doesn't.
    pub fn tell_changes(&self, tell: impl FnMut(Touch)) -> bool {
        let done = &self.journal[self.told.replace(self.journal.len())..];
        let mut undone = self.undone.borrow_mut();
        let differs = !done.is_empty() || !undone.is_empty();
        undone.drain(..).chain(done.iter().map(|it| it.touch(self.units.len()))).for_each(tell);
        differs
    }

    pub fn table(&self, table: TableId) -> &BTreeMap<Key, Value> {
        &self.tables[table.index()]
    }

    pub fn new_table(&mut self) -> TableId {
        self.bytes += 512;
        self.tables.push(BTreeMap::new());
        TableId::new(self.tables.len() - 1)
    }

    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    pub fn record(&mut self, what: Happening) {
        self.record_for(None, what);
    }

    pub fn record_for(&mut self, seen_by: Option<Audience>, what: Happening) {
        self.bytes += size_of::<Entry>() + what.bytes();
        self.secret_entries.extend(seen_by.map(|_| self.log.len()));
        self.log.push(Entry {
            turn: self.clock.turn_of_record(),
            phase: self.clock.phase(),
            what,
            seen_by,
        });
    }

    /// Keeps from a side each entry from `first` on that names an `unseen` unit, and none of its own.
    pub fn keep_from(&mut self, side: usize, unseen: &[UnitId], first: usize) {
        let is_own = |unit: UnitId| self.units.get(unit.index()).is_some_and(|it| it.side == side);
        for entry in self.log.iter_mut().skip(first) {
            if entry.what.units().any(|unit| unseen.contains(&unit))
                && !entry.what.units().any(is_own)
            {
                entry.seen_by = Some(entry.seen_by.unwrap_or(Audience::ALL).without(side));
            }
        }
        self.secret_entries.truncate(self.secret_entries.partition_point(|at| *at < first));
        self.secret_entries
            .extend((first..self.log.len()).filter(|at| self.log[*at].seen_by.is_some()));
    }

    /// The places in the log of the entries that a side may not read.
    pub fn entries_kept_from(&self, side: usize) -> impl Iterator<Item = usize> {
        let is_kept = move |at: &usize| self.log[*at].seen_by.is_some_and(|sides| !sides.has(side));
        self.secret_entries.iter().copied().filter(is_kept)
    }

    pub fn note_opening(&mut self, run: PhaseRun, is_played: bool) {
        self.bytes += size_of::<(u32, PhaseRun, bool)>();
        self.openings.push((self.clock.turn, run, is_played));
    }

    /// How many phases have had their time come.
    pub fn openings(&self) -> usize {
        self.openings.len()
    }

    /// Whether a phase was played when its time last came in this turn, if that is known.
    pub fn was_played(&self, phase: PhaseRun) -> Option<bool> {
        let mut this_turn = self.openings.iter().rev().take_while(|it| it.0 == self.clock.turn);
        this_turn.find(|it| it.1 == phase).map(|it| it.2)
    }

    /// Keeps a cell with the roll at this place in the log. Rewinding takes it back only together
    /// with the roll, so no mark may have been taken since.
    pub fn mark_roll(&mut self, roll: usize, cell: std::sync::Arc<MarkedCell>) {
        if let Some(Entry { what: Happening::Roll { working, .. }, .. }) = self.log.get_mut(roll) {
            self.bytes += cell.bytes();
            working.cell = Some(cell);
        }
    }

    /// The inverse of every change so far, in order.
    pub fn journal(&self) -> &[Change] {
        &self.journal
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn change(&mut self, change: Change) {
        self.bytes += size_of::<Change>()
            + match &change {
                Change::Last(Some(unit)) => 256 + unit.identity.title().len(),
                Change::Identity(_, identity) => {
                    256 + identity.title().len() + size_of_val(&identity.former[..])
                }
                Change::Field(_, _, value) => value.bytes(),
                Change::Ground(_, ground) => {
                    ground.fields.iter().map(|it| size_of::<Value>() + it.bytes()).sum()
                }
                Change::Schedule(_, Some(due)) => {
                    size_of_val(&*due.at) + due.via.as_deref().map_or(0, str::len)
                }
                Change::Entry(_, key, value) => Value::from(key.clone()).bytes() + value.bytes(),
                _ => 0,
            };
        let inverse = self.apply(change);
        self.journal.push(inverse);
    }

    #[inline]
    fn count_sides(&mut self, hex: HexId) {
        let sides = self.stack(hex).iter().map(|it| 1 << self.briefs[it.index()].side);
        self.sides[hex.index()] = sides.fold(0, |all, side| all | side);
    }

    fn apply(&mut self, change: Change) -> Change {
        match change {
            Change::Place(id, to, status) => {
                let unit = &mut self.units[id.index()];
                let from = replace(&mut unit.at, to);
                if let Some(hex) = from {
                    self.stacks[hex.index()].retain(|other| *other != id);
                }
                if let Some(hex) = to {
                    let stack = &mut self.stacks[hex.index()];
                    stack.insert(stack.partition_point(|other| *other < id), id);
                }
                self.briefs[id.index()].status = status as u8;
                let status = replace(&mut unit.status, status);
                from.into_iter().chain(to).for_each(|hex| self.count_sides(hex));
                Change::Place(id, from, status)
            }
            Change::Side(id, side) => {
                self.briefs[id.index()].side = side as u8;
                self.unit(id).at.into_iter().for_each(|hex| self.count_sides(hex));
                Change::Side(id, replace(&mut self.units[id.index()].side, side))
            }
            Change::Last(Some(unit)) => {
                self.briefs.push(Brief::of(&unit));
                self.units.push(*unit);
                Change::Last(None)
            }
            Change::Last(None) => {
                self.briefs.pop();
                Change::Last(self.units.pop().map(Box::new))
            }
            Change::Identity(id, identity) => {
                Change::Identity(id, replace(&mut self.units[id.index()].identity, identity))
            }
            Change::Field(id, field, value) => {
                let old = &mut self.units[id.index()].fields[field];
                self.briefs[id.index()].flags ^=
                    Brief::flag(field, old) ^ Brief::flag(field, &value);
                Change::Field(id, field, replace(old, value))
            }
            Change::Schedule(id, schedule) => {
                Change::Schedule(id, replace(&mut self.units[id.index()].arrives, schedule))
            }
            Change::Box(id, index) => {
                Change::Box(id, replace(&mut self.units[id.index()].in_box, index))
            }
            Change::Chit(change) => Change::Chit(self.chits.apply(change)),
            Change::Ground(hex, ground) => {
                let old = replace(&mut self.ground[hex.index()], ground);
                self.ground_version += 1;
                self.first_ground.entry(hex).or_insert((old.clone(), 0)).1 = self.ground_version;
                Change::Ground(hex, old)
            }
            Change::Entry(id, key, value) => {
                let table = &mut self.tables[id.index()];
                let old = match value {
                    Value::Nil => table.remove(&key),
                    value => table.insert(key.clone(), value),
                };
                Change::Entry(id, key, old.unwrap_or(Value::Nil))
            }
        }
    }

    pub fn add_score(&mut self, side: usize, part: &str, points: f64) {
        let parts = Rc::make_mut(&mut self.clock.score);
        match parts.iter_mut().find(|p| p.side == side && *p.part == *part) {
            Some(found) => found.points += points,
            None => parts.push(ScorePart { side, part: part.into(), points }),
        }
        self.bytes += part.len() + parts.len() * size_of::<ScorePart>();
    }

    pub fn mark(&self) -> Mark {
        Mark {
            clock: self.clock.clone(),
            journal: self.journal.len(),
            tables: self.tables.len(),
            log: self.log.len(),
            openings: self.openings.len(),
            bytes: self.bytes,
        }
    }

    /// Goes back to a mark. Marks made since then are of no further use.
    pub fn rewind(&mut self, mark: &Mark) {
        while self.journal.len() > mark.journal
            && let Some(inverse) = self.journal.pop()
        {
            if self.journal.len() < self.told.get() {
                self.told.set(self.journal.len());
                self.undone.get_mut().push(inverse.touch(self.units.len()));
            }
            self.apply(inverse);
        }
        self.tables.truncate(mark.tables);
        self.log.truncate(mark.log);
        self.secret_entries.truncate(self.secret_entries.partition_point(|at| *at < mark.log));
        self.openings.truncate(mark.openings);
        self.clock.clone_from(&mark.clock);
        self.bytes = mark.bytes;
    }
}
