//! A scenario as plain data. `docs/scenario-format.md` describes each key.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde_json::Value;

use super::{Bounds, Calendar, Scan};
use crate::catalog::TrackValue;
use crate::hex::{Grid, Hex, Hexside};
use crate::problem::unknown;

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub title: String,
    pub author: Option<String>,
    pub version: Option<String>,
    pub licence: Option<String>,
    pub briefing: Option<String>,
    /// What only one side is told, by side.
    pub briefings: IndexMap<String, String>,
    pub notes: Option<String>,
    /// A shipped rule set's name, or a path.
    pub rules: String,
    pub mods: Vec<String>,
    pub script: Option<String>,
    /// In order of play.
    pub sides: Vec<String>,
    pub turns: u32,
    pub calendar: Option<Calendar>,
    pub params: IndexMap<String, Value>,
    pub map: Map,
    pub units: Vec<Unit>,
    /// Where tracks start. The rest start at their defaults.
    pub tracks: IndexMap<String, TrackValue>,
    pub markers: Markers,
    /// The side that owns each place, area or box that has an owner.
    pub owners: IndexMap<String, String>,
    pub objectives: Vec<Objective>,
    pub exits: Vec<Exit>,
    pub victory_levels: Vec<VictoryLevel>,
    pub events: Vec<Event>,
    /// `None` to start with turn 1 and nothing scored.
    pub start: Option<Box<Start>>,
}

/// For each kind of marker, the hexes that have one, with its number if it has one.
pub type Markers = IndexMap<String, IndexMap<Hex, Option<i64>>>;

/// The key for the markers with no number, among others of their kind that have one.
pub(super) const PLAIN_MARKERS: &str = "plain";

impl Scenario {
    /// A side's place in the order of play.
    pub fn side_index(&self, name: &str) -> Option<usize> {
        self.sides.iter().position(|side| side == name)
    }

    /// [`Scenario::side_index`], or else a sentence that suggests the nearest.
    pub fn find_side(&self, name: &str) -> Result<usize, String> {
        let known = self.sides.iter().map(String::as_str);
        self.side_index(name).ok_or_else(|| unknown("side", name, known))
    }

    /// Its author, version and licence, in a line.
    pub fn credits(&self) -> Option<String> {
        let parts = [("By", &self.author), ("Version", &self.version), ("Licence:", &self.licence)];
        let parts = parts
            .into_iter()
            .filter_map(|(word, text)| Some(format!("{word} {}.", text.as_ref()?)));
        parts.reduce(|line, part| line + " " + &part)
    }

    /// The briefing for all, followed by a side's own.
    pub fn briefing_for(&self, side: Option<&str>) -> Option<String> {
        let texts = self.briefing.iter().chain(side.and_then(|side| self.briefings.get(side)));
        texts.map(|text| text.trim().to_owned()).reduce(|all, own| all + "\n\n" + &own)
    }

    pub const MAX_TURNS: u32 = 999;
    pub const MAX_UNITS: usize = 30_000;
    pub const MAX_SIDES: usize = 12;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub grid: Grid,
    pub default_terrain: String,
    /// The hexes whose terrain is not the default.
    pub terrain: BTreeMap<Hex, String>,
    /// For each field of a hex that the rules declare, the hexes that are given a value, as it is
    /// written. [`crate::catalog::Property::read`] gives its meaning.
    pub fields: IndexMap<String, Painted>,
    /// The hexsides that carry each feature.
    pub hexsides: IndexMap<String, Vec<Hexside>>,
    /// For each kind of route, its chains of neighbouring hexes.
    pub routes: IndexMap<String, Vec<Vec<Hex>>>,
    /// Named groups of hexes, printed on the map.
    pub places: IndexMap<String, Vec<Hex>>,
    /// Named groups of hexes that only the rules use.
    pub areas: IndexMap<String, Vec<Hex>>,
    /// Hexes of the grid that are no part of the game, such as a margin.
    pub off_map: BTreeSet<Hex>,
    /// The part that this scenario is played on, if not the whole.
    pub bounds: Option<Bounds>,
    pub labels: Vec<Label>,
    pub scan: Option<Scan>,
}

/// What some hexes are given.
pub type Painted = BTreeMap<Hex, String>;

/// The key for what unlisted hexes have: a terrain's name, or the hexes that a field leaves alone.
pub(super) const DEFAULT: &str = "default";

/// Text printed on the map, which the rules never see.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub at: Hex,
    /// From the hex's centre to the text's, in hex radii, to the right and down.
    pub offset: [f64; 2],
    /// Times the size of a place's name.
    pub size: f64,
    /// Degrees clockwise.
    pub angle: f64,
    pub style: LabelStyle,
}

impl Label {
    pub const SIZES: std::ops::RangeInclusive<f64> = 0.25..=8.0;

    pub fn new(text: &str, at: Hex) -> Label {
        let style = LabelStyle::Plain;
        Label { text: text.into(), at, offset: [0.0; 2], size: 1.0, angle: 0.0, style }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LabelStyle {
    #[default]
    Plain,
    /// Blue italics.
    Water,
    /// Bold, for a town or the map's title.
    Title,
}

impl Map {
    /// A label, run or hexside with its sheets' prefixes, if it lacks any that the bounds settle.
    pub(super) fn in_full(&self, text: &str) -> Option<String> {
        if self.bounds.is_none() || self.grid.sheets.len() < 2 {
            return None;
        }
        let part = |part: &str| {
            let label = part.trim_end_matches(['-', '/']);
            let mut readings = self.grid.readings(label);
            let is_ambiguous = readings.len() > 1;
            readings.retain(|hex| self.in_bounds(*hex));
            match readings[..] {
                [only] if is_ambiguous => self.grid.label(only) + &part[label.len()..],
                _ => part.into(),
            }
        };
        let full: String = text.split_inclusive(['-', '/']).map(part).collect();
        (full != text).then_some(full)
    }

    /// The hex in play that a label names. The error is written as "cause. Mend."
    pub(crate) fn find_hex(&self, label: &str) -> Result<Hex, String> {
        let full = self.in_full(label);
        let label = full.as_deref().unwrap_or(label);
        let hex = self.grid.parse(label).map_err(|error| error.to_string())?;
        let unused = || match self.bounds.filter(|_| !self.in_bounds(hex)) {
            Some(bounds) => {
                format!(
                    "hex {label} is outside the scenario's bounds, {}",
                    bounds.label(&self.grid)
                )
            }
            None => format!("hex {label} is off the map: it is listed under off_map"),
        };
        self.in_play(hex).then_some(hex).ok_or_else(unused)
    }

    /// A map of one terrain.
    pub fn new(grid: Grid, terrain: &str) -> Map {
        Map {
            grid,
            default_terrain: terrain.into(),
            terrain: BTreeMap::new(),
            fields: IndexMap::new(),
            hexsides: IndexMap::new(),
            routes: IndexMap::new(),
            places: IndexMap::new(),
            areas: IndexMap::new(),
            off_map: BTreeSet::new(),
            bounds: None,
            labels: Vec::new(),
            scan: None,
        }
    }

    /// Whether a hex is part of the game: in the grid and the bounds, and not marked off-map.
    pub fn in_play(&self, hex: Hex) -> bool {
        self.grid.contains(hex) && self.in_bounds(hex) && !self.off_map.contains(&hex)
    }

    /// Whether a hex is within the bounds, if there are any.
    pub(crate) fn in_bounds(&self, hex: Hex) -> bool {
        self.bounds.is_none_or(|bounds| bounds.contains(&self.grid, hex))
    }

    pub fn terrain_at(&self, hex: Hex) -> &str {
        self.terrain.get(&hex).unwrap_or(&self.default_terrain)
    }

    /// The value that a hex is given for a field, as it is written.
    pub fn field_at(&self, field: &str, hex: Hex) -> Option<&str> {
        self.fields.get(field)?.get(&hex).map(String::as_str)
    }

    /// Gives a hex a value for a field, or none, and gives the one that it had.
    pub(crate) fn set_field(
        &mut self,
        field: &str,
        hex: Hex,
        value: Option<String>,
    ) -> Option<String> {
        let Some(value) = value else {
            let painted = self.fields.get_mut(field)?;
            let old = painted.remove(&hex);
            if painted.is_empty() {
                self.fields.shift_remove(field);
            }
            return old;
        };
        self.fields.entry(field.into()).or_default().insert(hex, value)
    }

    /// For each field, the hexes in which another map differs from this, by the value that it has.
    pub(crate) fn fields_to<'a>(
        &'a self,
        other: &'a Map,
    ) -> IndexMap<&'a str, BTreeMap<Option<&'a str>, BTreeSet<Hex>>> {
        let mut changes = IndexMap::<_, BTreeMap<_, BTreeSet<_>>>::new();
        for (field, painted) in other.fields.iter().chain(&self.fields) {
            for hex in painted.keys().copied() {
                let value = other.field_at(field, hex);
                if value != self.field_at(field, hex) {
                    changes.entry(&**field).or_default().entry(value).or_default().insert(hex);
                }
            }
        }
        changes
    }

    /// The hexes of the place or area of this name.
    pub fn named(&self, name: &str) -> Option<&[Hex]> {
        self.places.get(name).or_else(|| self.areas.get(name)).map(Vec::as_slice)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unit {
    pub id: String,
    pub name: Option<String>,
    pub side: String,
    pub kind: String,
    pub formation: Option<String>,
    /// `None` for a unit that is off the map.
    pub at: Option<Hex>,
    /// The box that it is in.
    pub in_box: Option<String>,
    pub arrives: Option<Arrival>,
    /// Its set-up zone: the place or area in which its player puts it as a game starts.
    pub deploys: Option<String>,
    /// The values given for fields that the rules declare. The rest have their defaults.
    pub fields: IndexMap<String, Value>,
}

impl Unit {
    /// Whether a formation such as `I Corps / Meade` is another, or a part of it.
    pub(crate) fn is_within(formation: &str, other: &str) -> bool {
        let mut own = formation.split('/').map(str::trim);
        other.split('/').all(|part| own.next() == Some(part.trim()))
    }

    /// What people call it: its name, or else its id.
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }
}

/// When and where a reinforcement may enter.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    pub turn: u32,
    pub at: Vec<Hex>,
    /// The box that it arrives in. An arrival has this or `at`.
    pub in_box: Option<String>,
    /// The unit is in play already, and on its way.
    pub in_transit: bool,
    /// How it travels, in words.
    pub via: Option<String>,
}

impl Arrival {
    pub fn new(turn: u32, at: Vec<Hex>) -> Arrival {
        Arrival { turn, at, in_box: None, in_transit: false, via: None }
    }

    /// Where it arrives and how, in words: "The Port by barge".
    pub(crate) fn journey(&self, map: &Map, catalog: &crate::catalog::Catalog) -> String {
        let label = |hex: &Hex| map.grid.label(*hex);
        let named = map.places.iter().find(|(_, hexes)| **hexes == self.at);
        let place = match (&self.in_box, named, &self.at[..]) {
            (Some(name), ..) => catalog.box_title(name).into(),
            (_, Some((name, _)), _) => name.clone(),
            (.., [first, _, _, .., last]) => {
                format!("{} hexes, {} to {}", self.at.len(), label(first), label(last))
            }
            (.., hexes) => hexes.iter().map(label).collect::<Vec<_>>().join(" or "),
        };
        self.via.iter().fold(place, |place, via| format!("{place} {via}"))
    }
}

/// Hexes that score for the side that holds them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Objective {
    /// A place or area. An objective has this or `at`.
    pub place: Option<String>,
    pub at: Vec<Hex>,
    /// For each hex.
    pub points: f64,
    pub held_by: Option<String>,
}

impl Objective {
    pub fn hexes<'a>(&'a self, map: &'a Map) -> &'a [Hex] {
        self.place.as_deref().and_then(|name| map.named(name)).unwrap_or(&self.at)
    }
}

/// Hexes from which a side's units may leave the map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exit {
    pub side: String,
    pub at: Vec<Hex>,
    /// For each point of worth that leaves.
    pub points: f64,
}

/// The name of a victory by at least this lead.
#[derive(Clone, Debug, PartialEq)]
pub struct VictoryLevel {
    pub name: String,
    pub lead: f64,
}

/// An everyday event, which `scripts/std/events.lua` runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Event {
    pub name: Option<String>,
    pub when: Trigger,
    pub then: Vec<Effect>,
    /// It may happen on every turn, not just once.
    pub repeats: bool,
}

/// What an event waits for. All that is given must hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trigger {
    /// This turn or a later one.
    pub turn: Option<u32>,
    /// A turn before this one.
    pub before_turn: Option<u32>,
    /// A unit enters this place or area.
    pub entered: Option<String>,
    /// Every hex of this place is held by `side`.
    pub taken: Option<String>,
    /// `side` has lost at least this much worth.
    pub losses: Option<f64>,
    /// Whom `entered`, `taken` and `losses` speak of.
    pub side: Option<String>,
    /// This variable in `g.vars` is set.
    pub flag: Option<String>,
    /// Dice such as `1d6`, rolled once a turn while the rest holds.
    pub roll: Option<String>,
    /// The highest `roll` that sets the event off.
    pub at_most: Option<i64>,
}

/// One thing that an event does.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// `{message: TEXT}`
    Message(String),
    /// `{bring_in: [ID], at: [HEX]}`: the units are due now; with no `at`, at their own hexes.
    BringIn { units: Vec<String>, at: Vec<Hex> },
    /// `{release: [ID]}`: clears the units' `held` field.
    Release(Vec<String>),
    /// `{terrain: NAME, at: [HEX]}`
    Terrain { terrain: String, at: Vec<Hex> },
    /// `{add_hexside: NAME, at: [HEXSIDE]}` or `{remove_hexside: NAME, at: [HEXSIDE]}`
    Hexside { feature: String, present: bool, at: Vec<Hexside> },
    /// `{score: POINTS, side: SIDE}`
    Score { side: String, points: f64 },
    /// `{set_flag: NAME}`
    SetFlag(String),
    /// `{finish: LEVEL, winner: SIDE}`: with no winner, a draw.
    Finish { level: String, winner: Option<String> },
}

/// Where in the sequence of play a game starts, and what has happened before.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    pub turn: u32,
    pub phase: Option<String>,
    /// Whose phase it is: a side for each phase round it that every side plays, outermost first.
    pub sides: Vec<String>,
    pub stage: Stage,
    /// The game was set up earlier, so scripts get `game_resume` in place of `game_start`.
    pub underway: bool,
    /// Each side's points, by what they are for.
    pub scores: IndexMap<String, IndexMap<String, f64>>,
    /// The ids of units. One that is on the map, or due to arrive, is in play all the same.
    pub eliminated: Vec<String>,
    pub exited: Vec<String>,
    /// `g.vars`.
    pub vars: serde_json::Map<String, Value>,
    /// The tables of `g:store`.
    pub stores: serde_json::Map<String, Value>,
    /// What is run before anything else.
    pub steps: Vec<PushedStep>,
}

impl Default for Start {
    fn default() -> Start {
        Start {
            turn: 1,
            phase: None,
            sides: Vec::new(),
            stage: Stage::Start,
            underway: false,
            scores: IndexMap::new(),
            eliminated: Vec::new(),
            exited: Vec::new(),
            vars: Default::default(),
            stores: Default::default(),
            steps: Vec::new(),
        }
    }
}

/// How far a phase has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Start,
    /// It has started, and its step or its first inner phase is next.
    Play,
    /// It has been played once, and its `repeat_until` is next.
    Repeat,
    /// Only its end is left.
    End,
}

impl Stage {
    pub(crate) const ALL: [Stage; 4] = [Stage::Start, Stage::Play, Stage::Repeat, Stage::End];

    pub fn name(self) -> &'static str {
        match self {
            Stage::Start => "start",
            Stage::Play => "play",
            Stage::Repeat => "repeat",
            Stage::End => "end",
        }
    }
}

/// A rule that `g:push` has put off, with its arguments.
#[derive(Clone, Debug, PartialEq)]
pub struct PushedStep {
    pub rule: String,
    pub args: Vec<Value>,
}
