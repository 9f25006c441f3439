//! The boxes and the units in transit, sorted into shelves and fitted to a width.
//!
//! Invariant: a shelf takes one line, however full. Its counters overlap before any is left out.

use std::collections::BTreeMap;

use super::shown::Shown;
use crate::game::UnitId;

pub const COUNTER: f32 = 30.0;
/// From one counter to the next, where there is room.
const PITCH: f32 = COUNTER + 1.0;
/// Inside a tray, at each end.
pub const PADDING: f32 = 4.0;
/// Between trays.
pub const GAP: f32 = 4.0;
/// The room for a shelf's heading.
pub const HEADING: f32 = 60.0;

/// A box, or the units that make one journey together.
pub struct Tray {
    /// The box's place in the catalog.
    pub index: Option<usize>,
    pub title: String,
    pub units: Vec<UnitId>,
    pub width: f32,
    title_width: f32,
}

impl Tray {
    /// Makes it wide enough for its title, and for its counters at this pitch.
    fn fit(&mut self, pitch: f32) {
        let counters = COUNTER + self.units.len().saturating_sub(1) as f32 * pitch;
        self.width = (counters.max(self.title_width) + 2.0 * PADDING).ceil();
    }

    /// From one of its counters to the next.
    pub fn pitch(&self) -> f32 {
        let gaps = self.units.len().max(2) as f32 - 1.0;
        ((self.width - 2.0 * PADDING - COUNTER) / gaps).clamp(0.0, PITCH)
    }
}

/// Trays under one heading.
pub struct Shelf {
    pub heading: String,
    pub trays: Vec<Tray>,
}

impl Shelf {
    pub fn width(&self) -> f32 {
        HEADING + self.trays.iter().map(|tray| tray.width + GAP).sum::<f32>()
    }

    /// Overlaps all its counters alike and then narrows the widest trays, to fit it in `room`.
    fn squeeze(&mut self, room: f32) {
        for pitch in (PITCH as u8 / 2..=PITCH as u8).rev() {
            self.trays.iter_mut().for_each(|tray| tray.fit(pitch.into()));
            if self.width() <= room {
                return;
            }
        }
        let mut trays: Vec<&mut Tray> = self.trays.iter_mut().collect();
        trays.sort_by(|a, b| a.width.total_cmp(&b.width));
        let (count, mut left) = (trays.len(), room - HEADING);
        for (place, tray) in trays.into_iter().enumerate() {
            let share = left / (count - place) as f32 - GAP;
            tray.width = tray.width.min(share).max(COUNTER + 2.0 * PADDING).floor();
            left -= tray.width + GAP;
        }
    }
}

/// The shelves, in lines no wider than `room`. `measure` gives the width of a title.
pub fn lines(shown: &Shown, room: f32, measure: impl Fn(&str) -> f32) -> Vec<Vec<Shelf>> {
    let tray = |index, title: String, units: Vec<UnitId>| Tray {
        index,
        title_width: measure(&title),
        title,
        units,
        width: 0.0,
    };
    let mut boxed: BTreeMap<&str, Vec<UnitId>> = BTreeMap::new();
    let mut journeys: BTreeMap<(u32, String), Vec<UnitId>> = BTreeMap::new();
    for (id, unit) in shown.ids.iter().zip(&shown.now.view.units) {
        unit.in_box.iter().for_each(|name| boxed.entry(name).or_default().push(*id));
        if let Some(due) = unit.arrives.as_ref().filter(|due| due.in_transit) {
            let journey = due.journey(&shown.now.map, &shown.catalog);
            journeys.entry((due.turn, journey)).or_default().push(*id);
        }
    }
    let mut shelves: Vec<Shelf> = Vec::new();
    for (index, each) in shown.catalog.boxes.iter().enumerate() {
        let heading = each.group.as_deref().unwrap_or("Boxes");
        let units = boxed.remove(&*each.name).unwrap_or_default();
        let tray = tray(Some(index), each.title.clone(), units);
        match shelves.iter_mut().find(|shelf| shelf.heading == heading) {
            Some(shelf) => shelf.trays.push(tray),
            None => shelves.push(Shelf { heading: heading.into(), trays: vec![tray] }),
        }
    }
    if !journeys.is_empty() {
        let trays = journeys
            .into_iter()
            .map(|((turn, journey), units)| tray(None, format!("Turn {turn}: {journey}"), units));
        shelves.push(Shelf { heading: "In transit".into(), trays: trays.collect() });
    }
    let mut lines: Vec<Vec<Shelf>> = Vec::new();
    for mut shelf in shelves {
        shelf.squeeze(room);
        let fits =
            |line: &[Shelf]| line.iter().chain([&shelf]).map(Shelf::width).sum::<f32>() <= room;
        match lines.last_mut().filter(|line| fits(line)) {
            Some(line) => line.push(shelf),
            None => lines.push(vec![shelf]),
        }
    }
    lines
}
