//! Reading the calendar, the sides' briefings, and how the tracks, markers and owners start.

use indexmap::IndexMap;

use super::Reader;
use super::values::meant_entries;
use crate::catalog::TrackValue;
use crate::hex::Hex;
use crate::scenario::yaml::Node;
use crate::scenario::{Calendar, Markers, Moment, PLAIN_MARKERS, TurnLength};

impl Reader<'_> {
    pub(super) fn calendar(&mut self, root: &Node) -> Option<Calendar> {
        let node = self.as_map(root.get("calendar")?, "calendar")?;
        self.check_keys(node, "the calendar", &["start", "turn"]);
        let start = self.require(node, "the calendar", "start", "1815-06-18").and_then(|start| {
            let wanted = "a real date like 1815-06-18 or 1815-06-18 11:30";
            start.text().and_then(Moment::parse).or_else(|| self.wrong(start, "start", wanted))
        });
        let turn = self.require(node, "the calendar", "turn", "1 day").and_then(|turn| {
            let most = TurnLength::COUNTS.end();
            let wanted = format!("1 to {most} minutes, hours, days, weeks or months, like 1 day");
            turn.text().and_then(TurnLength::parse).or_else(|| self.wrong(turn, "turn", &wanted))
        });
        let calendar = Calendar::new(start?, turn?);
        if calendar.date(self.turns.into()).is_none() {
            let cause = format!("turn {} would come after the year 9999", self.turns);
            self.error(node, cause, "Start earlier, or make the turns shorter.");
        }
        Some(calendar)
    }

    pub(super) fn tracks(&mut self, root: &Node) -> IndexMap<String, TrackValue> {
        let mut tracks = IndexMap::new();
        for entry in self.table(root, "tracks") {
            let (name, declared) = (entry.name(), self.catalog.map(|catalog| &catalog.tracks));
            let what = format!("track \"{name}\"");
            let value = entry.value.text().map(TrackValue::from);
            match declared.map(|all| all.iter().find(|track| track.name == name)) {
                Some(Some(track)) if value.as_ref().and_then(|it| track.number(it)).is_none() => {
                    self.wrong::<()>(&entry.value, &what, &track.wanted());
                }
                Some(None) => self.unknown(&entry.key, "track", |reader| {
                    let all = reader.catalog.into_iter().flat_map(|catalog| &catalog.tracks);
                    all.map(|track| &*track.name).collect()
                }),
                None if value.is_none() => {
                    self.wrong::<()>(&entry.value, &what, "a whole number or a step's name");
                }
                _ => {}
            }
            tracks.extend(value.map(|value| (name.to_owned(), value)));
        }
        tracks
    }

    pub(super) fn markers(&mut self, root: &Node) -> Markers {
        let mut markers = Markers::new();
        for entry in self.table(root, "markers") {
            self.declared(&entry.key, "marker", |catalog| &catalog.markers);
            let (what, mut placed) = (format!("marker \"{}\"", entry.name()), IndexMap::new());
            if entry.value.is_map() {
                for group in meant_entries(&entry.value) {
                    let number = group.name().parse().ok();
                    if number.is_some() || group.name() == PLAIN_MARKERS {
                        self.place_markers(&group.value, &what, number, &mut placed);
                    } else {
                        let cause = format!("\"{}\" is no number for {what}", group.name());
                        let help = "List its hexes under each number, like {2: [\"0101\"]}.";
                        self.error(&group.key, cause, help);
                    }
                }
            } else if !entry.value.is_null() {
                self.place_markers(&entry.value, &what, None, &mut placed);
            }
            markers.extend((!placed.is_empty()).then(|| (entry.name().to_owned(), placed)));
        }
        markers
    }

    fn place_markers(
        &mut self,
        list: &Node,
        what: &str,
        number: Option<i64>,
        placed: &mut IndexMap<Hex, Option<i64>>,
    ) {
        for hex in self.hexes(list) {
            if placed.insert(hex, number).is_some() {
                let cause = format!("{what} is on hex {} twice", self.map.grid.label(hex));
                self.error(list, cause, "A hex has one of each kind. Remove the other.");
            }
        }
        for item in list.items() {
            self.check_hexes_in_play(item, &self.run_again(item), what);
        }
    }

    pub(super) fn briefings(&mut self, root: &Node) -> IndexMap<String, String> {
        let entries = self.table(root, "briefings").into_iter().filter(|it| !it.value.is_null());
        let each = entries
            .filter_map(|entry| self.side(&entry.key).zip(self.text(&entry.value, "a briefing")));
        each.filter(|(_, text)| !text.is_empty()).collect()
    }

    pub(super) fn owners(&mut self, root: &Node) -> IndexMap<String, String> {
        let mut owners = IndexMap::new();
        for entry in self.table(root, "owners").into_iter().filter(|entry| !entry.value.is_null()) {
            let Some(side) = self.side(&entry.key) else { continue };
            for item in entry.value.items() {
                let Some(name) = self.text(item, "a place, area or box") else { continue };
                // Without the rules there is no telling what boxes there are.
                if self.catalog.is_some() && !self.ownable().contains(&name.as_str()) {
                    self.unknown(item, "place, area or box", |reader| reader.ownable());
                }
                if let Some(first) = owners.insert(name.clone(), side.clone()) {
                    let cause = format!("\"{name}\" is already owned by {first}");
                    self.error(item, cause, "List it once, under one side.");
                }
            }
        }
        owners
    }

    fn ownable(&self) -> Vec<&str> {
        let declared = self.catalog.into_iter().flat_map(|catalog| {
            let boxes = catalog.boxes.iter().map(|each| &each.name);
            boxes.chain(catalog.areas.iter().map(|area| &area.name))
        });
        let listed = self.map.places.keys().chain(self.map.areas.keys());
        listed.chain(declared).map(String::as_str).collect()
    }
}
