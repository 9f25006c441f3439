//! Undo and redo.
//!
//! Invariant: a change is made by swapping it with what it replaces, so making it turns it into
//! its own inverse.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::swap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use indexmap::IndexMap;
use serde_json::Value;

use super::journal::Journal;
use super::{Event, Exit, Label, Objective, Scan, Scenario, Unit, VictoryLevel};
use crate::hex::{Hex, Hexside};

/// All that edits change.
#[derive(Clone)]
pub(super) struct Draft {
    pub scenario: Scenario,
    /// For each unit, its position among those first read, so that its comments follow it.
    pub origins: Vec<Option<usize>>,
    /// The text of each script that differs from the stored one.
    pub scripts: BTreeMap<String, String>,
    /// How many columns and rows resizing has moved the hexes first read, so that comments follow.
    pub shift: [i32; 2],
}

impl Draft {
    /// A scenario just as it was read.
    pub fn new(scenario: Scenario) -> Draft {
        let origins = (0..scenario.units.len()).map(Some).collect();
        Draft { scenario, origins, scripts: BTreeMap::new(), shift: [0, 0] }
    }
}

/// Declares [`Change`], with a variant for each part of a scenario that is replaced whole.
macro_rules! changes {
    ($($variant:ident($type:ty) = $($field:ident).+;)+) => {
        #[derive(Clone)]
        pub(super) enum Change {
            /// `None` is the default terrain.
            Terrain(Vec<(Hex, Option<String>)>),
            /// A field of some hexes. `None` is its default.
            Field(String, Vec<(Hex, Option<String>)>),
            /// Replaces `count` units from `index` on.
            Units { index: usize, count: usize, units: Vec<Unit>, origins: Vec<Option<usize>> },
            /// `None` leaves the stored text, if there is one.
            ScriptText(String, Option<String>),
            /// The whole scenario on another grid, with the same units, and the draft's shift.
            Grid(Box<Scenario>, [i32; 2]),
            $($variant($type),)+
        }

        impl Change {
            /// For a part that is replaced whole, whether the scenario has this value already.
            pub fn is_made(&self, scenario: &Scenario) -> Option<bool> {
                match self {
                    $(Change::$variant(value) => Some(*value == scenario.$($field).+),)+
                    _ => None,
                }
            }

            fn swap(&mut self, draft: &mut Draft) {
                match self {
                    Change::Terrain(hexes) => for (hex, terrain) in hexes {
                        swap_entry(&mut draft.scenario.map.terrain, *hex, terrain);
                    },
                    Change::Field(field, hexes) => for (hex, value) in hexes {
                        *value = draft.scenario.map.set_field(field, *hex, value.take());
                    },
                    Change::Units { index, count, units, origins } => {
                        let range = *index..*index + *count;
                        *count = units.len();
                        *units = draft.scenario.units.splice(range.clone(), units.drain(..)).collect();
                        *origins = draft.origins.splice(range, origins.drain(..)).collect();
                    }
                    Change::ScriptText(name, text) => swap_entry(&mut draft.scripts, name.clone(), text),
                    Change::Grid(scenario, shift) => {
                        swap(&mut **scenario, &mut draft.scenario);
                        swap(shift, &mut draft.shift);
                    }
                    $(Change::$variant(value) => swap(value, &mut draft.scenario.$($field).+),)+
                }
            }
        }
    };
}

changes! {
    Title(String) = title;
    Author(Option<String>) = author;
    Version(Option<String>) = version;
    Licence(Option<String>) = licence;
    Briefing(Option<String>) = briefing;
    Briefings(IndexMap<String, String>) = briefings;
    Notes(Option<String>) = notes;
    Rules(String) = rules;
    Mods(Vec<String>) = mods;
    Script(Option<String>) = script;
    Sides(Vec<String>) = sides;
    Turns(u32) = turns;
    Calendar(Option<super::Calendar>) = calendar;
    Tracks(IndexMap<String, crate::catalog::TrackValue>) = tracks;
    Markers(super::Markers) = markers;
    Owners(IndexMap<String, String>) = owners;
    Params(IndexMap<String, Value>) = params;
    Hexsides(IndexMap<String, Vec<Hexside>>) = map.hexsides;
    Routes(IndexMap<String, Vec<Vec<Hex>>>) = map.routes;
    Places(IndexMap<String, Vec<Hex>>) = map.places;
    Areas(IndexMap<String, Vec<Hex>>) = map.areas;
    OffMap(BTreeSet<Hex>) = map.off_map;
    Bounds(Option<super::Bounds>) = map.bounds;
    Labels(Vec<Label>) = map.labels;
    Scan(Option<Scan>) = map.scan;
    Objectives(Vec<Objective>) = objectives;
    Exits(Vec<Exit>) = exits;
    VictoryLevels(Vec<VictoryLevel>) = victory_levels;
    Events(Vec<Event>) = events;
    Start(Option<Box<super::Start>>) = start;
}

fn swap_entry<K: Ord>(map: &mut BTreeMap<K, String>, key: K, value: &mut Option<String>) {
    *value = match value.take() {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    };
}

/// What one undo takes back.
#[derive(Clone)]
struct Step {
    /// Shared with copies of the document, which would otherwise cost more with every edit.
    changes: Arc<Vec<Change>>,
    /// The revision that the step's last edit made.
    revision: u64,
}

#[derive(Clone)]
pub(super) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// During a stroke, whether the last step is the stroke's own.
    stroke: Option<bool>,
    /// The [`History::position`] at the last save.
    saved: u64,
    pub revision: u64,
    pub journal: Journal,
}

/// A revision that no document has had, so that what is cached by one never outlives its document.
fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

impl Default for History {
    fn default() -> History {
        let (done, undone, journal) = Default::default();
        History { done, undone, stroke: None, saved: 0, revision: next_revision(), journal }
    }
}

impl History {
    /// Makes the changes of one edit.
    pub fn record(&mut self, draft: &mut Draft, mut changes: Vec<Change>) {
        changes.iter_mut().for_each(|change| change.swap(draft));
        self.revise(&changes);
        self.undone.clear();
        match self.done.last_mut() {
            Some(step) if self.stroke == Some(true) => {
                // Undoing needs only the first value of a part that a stroke replaces many times.
                changes.retain(|change| {
                    let kind = std::mem::discriminant(change);
                    change.is_made(&draft.scenario).is_none()
                        || step.changes.iter().all(|kept| std::mem::discriminant(kept) != kind)
                });
                Arc::make_mut(&mut step.changes).extend(changes);
                step.revision = self.revision;
                // A stroke that has come back to where it began is no step.
                if step.changes.iter().all(|kept| kept.is_made(&draft.scenario) == Some(true)) {
                    self.done.pop();
                    return self.begin_stroke();
                }
            }
            _ => self.done.push(Step { changes: changes.into(), revision: self.revision }),
        }
        self.stroke = self.stroke.map(|_| true);
    }

    /// Notes that something has changed: these parts of the draft, or the files round it.
    pub fn revise(&mut self, changes: &[Change]) {
        self.journal.note(self.revision, changes);
        self.revision = next_revision();
    }

    pub fn begin_stroke(&mut self) {
        self.stroke = Some(false);
    }

    pub fn end_stroke(&mut self) {
        self.stroke = None;
    }

    pub fn undo(&mut self, draft: &mut Draft) -> bool {
        let Some(mut step) = self.done.pop() else { return false };
        self.turn_over(&mut step, draft);
        self.undone.push(step);
        true
    }

    pub fn redo(&mut self, draft: &mut Draft) -> bool {
        let Some(mut step) = self.undone.pop() else { return false };
        self.turn_over(&mut step, draft);
        self.done.push(step);
        true
    }

    fn turn_over(&mut self, step: &mut Step, draft: &mut Draft) {
        let changes = Arc::make_mut(&mut step.changes);
        changes.reverse();
        changes.iter_mut().for_each(|change| change.swap(draft));
        self.revise(changes);
        self.stroke = self.stroke.map(|_| false);
    }

    fn all_changes(&mut self) -> impl Iterator<Item = &mut Change> {
        let steps = self.done.iter_mut().chain(&mut self.undone);
        steps.flat_map(|step| Arc::make_mut(&mut step.changes))
    }

    /// Gives a scan's file another name, now and in every state that undo or redo can reach.
    pub fn rename_scan(&mut self, draft: &mut Draft, old: &str, new: &str) {
        let changes = self.all_changes();
        let scans = changes.filter_map(|change| match change {
            Change::Scan(scan) => scan.as_mut(),
            Change::Grid(scenario, _) => scenario.map.scan.as_mut(),
            _ => None,
        });
        let scans = scans.chain(&mut draft.scenario.map.scan);
        scans.filter(|scan| scan.file == old).for_each(|scan| scan.file = new.into());
        self.revise(&[Change::Scan(None)]);
    }

    /// Drops every step, as when the scenario is read again.
    pub fn forget(&mut self) {
        *self = History::default();
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Names the present state. Undo and redo come back to the same name.
    fn position(&self) -> u64 {
        self.done.last().map_or(0, |step| step.revision)
    }

    pub fn is_modified(&self) -> bool {
        self.position() != self.saved
    }

    /// Notes that no state which undo or redo can reach is the stored one.
    #[cfg(feature = "editor")]
    pub fn mark_unsaved(&mut self) {
        self.saved = u64::MAX;
    }

    /// Notes a save, which has stored the draft's scripts over their `earlier` texts.
    pub fn mark_saved(&mut self, draft: &mut Draft, earlier: &BTreeMap<String, String>) {
        for change in self.all_changes() {
            if let Change::ScriptText(name, text @ None) = change
                && draft.scripts.contains_key(name)
            {
                *text = earlier.get(name).cloned();
            }
        }
        draft.scripts.clear();
        self.saved = self.position();
        self.stroke = self.stroke.map(|_| false);
    }
}
