//! One thing about a unit as text: how it is shown, sorted and read from what is typed.
//!
//! Invariant: a unit has at most one way to start once any has been set here.

use serde_json::Value;

use super::entry::{Scheduler, bind_for_box};
use super::tree;
use crate::catalog::{Catalog, Property, PropertyType};
use crate::editor::form;
use crate::editor::tool::{Subject, title_of};
use crate::hex::Hex;
use crate::scenario::{Scenario, Unit};

/// Where a unit is at the set-up. A [`Scheduler`] makes one come later.
#[derive(Clone, PartialEq)]
pub(super) enum Start {
    Unplaced,
    At(Hex),
    Zone(String),
    Box(String),
}

impl Start {
    pub fn give(&self, unit: &mut Unit) {
        (unit.at, unit.in_box, unit.arrives, unit.deploys) = (None, None, None, None);
        match self {
            Start::Unplaced => {}
            Start::At(hex) => unit.at = Some(*hex),
            Start::Box(name) => unit.in_box = Some(name.clone()),
            Start::Zone(zone) => unit.deploys = Some(zone.clone()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Column {
    Name,
    Id,
    Side,
    Kind,
    Formation,
    Field(Box<Property>),
    /// The hex, the turn, the zone or the box, whichever the unit has.
    Start,
    Hex,
    Zone,
    Turn,
    Entry,
    InBox,
    EntryBox,
    Via,
    InTransit,
}

/// A change to a unit.
type Setter<'a> = Box<dyn Fn(&mut Unit) + 'a>;

impl Column {
    /// The rule set's fields: those that are typed, and those that are ticked.
    pub fn fields(catalog: &Catalog) -> (Vec<Column>, Vec<Column>) {
        let fields = form::listed(&catalog.fields)
            .into_iter()
            .map(|field| Column::Field(field.clone().into()));
        fields.partition(|column| !column.is_tick())
    }

    /// The roster's columns. What comes and goes on a counter is seldom set, so it is further off.
    pub fn of_roster(catalog: &Catalog) -> Vec<Column> {
        use Column::*;
        let (typed, ticked) = Column::fields(catalog);
        let (marks, ratings) = typed.into_iter().partition(
            |column| matches!(column, Field(field) if field.counter.is_some() && !field.is_printed()),
        );
        // A kind that decides which fields there are is typed before them.
        let (first, middle) = match catalog.fields.iter().any(|field| field.kinds.is_some()) {
            true => (vec![Name, Kind], vec![Start, Side, Formation]),
            false => (vec![Name], vec![Start, Kind, Side, Formation]),
        };
        [first, ratings, middle, marks, ticked, vec![Id]].concat()
    }

    /// Whether a unit has this at all. A value that its kind shouldn't have shows, to be removed.
    pub fn is_for(&self, unit: &Unit) -> bool {
        match self {
            Column::Field(field) => {
                field.is_for(&unit.kind) || unit.fields.contains_key(&field.name)
            }
            Column::Via | Column::InTransit => unit.arrives.is_some(),
            _ => true,
        }
    }

    pub fn title(&self) -> &str {
        match self {
            Column::Name => "Name",
            Column::Id => "Id",
            Column::Side => "Side",
            Column::Kind => "Kind",
            Column::Formation => "Formation",
            Column::Field(field) => &field.title,
            Column::Start => "Starts",
            Column::Hex => "Hex",
            Column::Zone => "Zone",
            Column::Turn => "Turn",
            Column::Entry => "Entry hexes",
            Column::InBox => "Box",
            Column::EntryBox => "Entry box",
            Column::Via => "Travels",
            Column::InTransit => "In transit",
        }
    }

    pub fn help(&self) -> &str {
        match self {
            Column::Name => "What is printed on its counter.",
            Column::Id => "What scripts and commands call it.",
            Column::Side | Column::Kind => "In the table, its first letters are enough.",
            Column::Formation => {
                "From the largest down, with / between: 2nd Division / 1st Brigade."
            }
            Column::Field(field) => &field.help,
            Column::Start => "Type a hex number, a turn as \"turn 3\", or a zone's or box's name.",
            Column::Hex => "Where it starts on the map.",
            Column::Zone => "The set-up zone in which its player puts it as a game starts.",
            Column::Turn => "The first turn on which it may enter, as a reinforcement.",
            Column::Entry => "It may enter at any of these.",
            Column::InBox => "The box beside the map that it starts in.",
            Column::EntryBox => "The box that it arrives in, in place of entry hexes.",
            Column::Via => "How it travels, for the players to read: by rail, say.",
            Column::InTransit => "It is in play from the start, and on its way.",
        }
    }

    pub fn is_tick(&self) -> bool {
        *self == Column::InTransit
            || matches!(self, Column::Field(field) if field.kind == PropertyType::Boolean)
    }

    /// What a designer would type to get the unit's value. It is empty while a default holds.
    pub fn text(&self, Subject { scenario, catalog }: Subject, unit: &Unit) -> String {
        let (grid, arrival) = (&scenario.map.grid, unit.arrives.as_ref());
        let title = |name: &Option<String>| Some(catalog.box_title(name.as_ref()?).to_owned());
        let text = match self {
            _ if !self.is_for(unit) => None,
            Column::Name => unit.name.clone(),
            Column::Id => Some(unit.id.clone()),
            Column::Side => Some(title_of(&catalog.sides, &unit.side).into()),
            Column::Kind => Some(title_of(&catalog.kinds, &unit.kind).into()),
            Column::Formation => unit.formation.clone(),
            Column::Field(field) => {
                let default = self.is_tick().then_some(&field.default);
                unit.fields.get(&field.name).or(default).map(form::written)
            }
            Column::Start => (unit.at.map(|hex| grid.label(hex)))
                .or(arrival.map(|arrival| format!("Turn {}", arrival.turn)))
                .or(unit.deploys.clone())
                .or(title(&unit.in_box)),
            Column::InBox => title(&unit.in_box),
            Column::EntryBox => arrival.and_then(|arrival| title(&arrival.in_box)),
            Column::Via => arrival.and_then(|arrival| arrival.via.clone()),
            Column::InTransit => arrival.map(|arrival| arrival.in_transit.to_string()),
            Column::Hex => unit.at.map(|hex| grid.label(hex)),
            Column::Zone => unit.deploys.clone(),
            Column::Turn => arrival.map(|arrival| arrival.turn.to_string()),
            Column::Entry => arrival.map(|arrival| form::labels(grid, &arrival.at)),
        };
        text.unwrap_or_default()
    }

    /// What an empty value means, to be shown in grey.
    pub fn default_text(&self, unit: &Unit) -> String {
        match self {
            _ if !self.is_for(unit) => String::new(),
            Column::Name => unit.id.clone(),
            Column::Field(field) => form::written(&field.default),
            Column::Start => "unplaced".into(),
            _ => String::new(),
        }
    }

    /// The value as it is shown, typed or not.
    pub fn shown(&self, subject: Subject, unit: &Unit) -> String {
        let text = self.text(subject, unit);
        if text.is_empty() { self.default_text(unit) } else { text }
    }

    /// Numbers sort as numbers, and reinforcements by turn after the units on the map.
    pub fn sort_key(&self, subject: Subject, unit: &Unit) -> (f64, String) {
        let text = self.shown(subject, unit).to_lowercase();
        let rank = match self {
            Column::Field(_) => text.parse().unwrap_or_default(),
            Column::Start => match (unit.at, &unit.deploys, &unit.arrives) {
                (Some(_), ..) => -1.0,
                (_, Some(_), _) => 0.0,
                _ if unit.in_box.is_some() => 0.5,
                (_, _, arrival) => arrival.as_ref().map_or(f64::MAX, |due| due.turn.into()),
            },
            _ => 0.0,
        };
        (rank, text)
    }

    /// The names that the value may take, each with its title. With none, it is free.
    pub fn choices<'a>(&'a self, subject: Subject<'a>) -> Vec<(&'a str, &'a str)> {
        let plain = |name: &'a String| (&**name, &**name);
        match self {
            Column::Side => subject.sides().collect(),
            Column::Kind => subject.catalog.kinds.iter().map(|k| (&*k.name, &*k.title)).collect(),
            Column::Field(field) => field.choices.iter().map(plain).collect(),
            Column::InBox | Column::EntryBox => {
                subject.catalog.boxes.iter().map(|each| (&*each.name, &*each.title)).collect()
            }
            Column::Zone => {
                let map = &subject.scenario.map;
                map.areas.keys().chain(map.places.keys()).map(plain).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The choice that is typed in full, or else the first that begins so.
    fn choose(&self, subject: Subject, text: &str) -> Result<String, String> {
        let (choices, typed) = (self.choices(subject), text.to_lowercase());
        let find = |fits: &dyn Fn(String) -> bool| {
            choices
                .iter()
                .find(|(name, title)| fits(name.to_lowercase()) || fits(title.to_lowercase()))
        };
        let found = (choices.iter().find(|(name, _)| *name == text))
            .or_else(|| find(&|word| word == typed))
            .or_else(|| find(&|word| !typed.is_empty() && word.starts_with(&typed)));
        found.map(|(name, _)| name.to_string()).ok_or_else(|| {
            let titles: Vec<&str> = choices.iter().take(12).map(|choice| choice.1).collect();
            format!("Give one of: {}.", titles.join(", "))
        })
    }

    fn start<'a>(&'a self, subject: Subject<'a>, text: &str) -> Result<Setter<'a>, String> {
        let give = |start: Start| -> Setter { Box::new(move |unit| start.give(unit)) };
        let turn = |text| -> Result<Setter, String> {
            let turn = form::parse_whole_number(text, &(1..=Scenario::MAX_TURNS))?;
            let scheduler = Scheduler::new(subject.scenario, turn);
            Ok(Box::new(move |unit| _ = scheduler.schedule(unit)))
        };
        let hex = || form::parse_hex(&subject.scenario.map.grid, text).map(Start::At).map(give);
        let zone = || Column::Zone.choose(subject, text).map(Start::Zone).map(give);
        let boxed = || Column::InBox.choose(subject, text).map(Start::Box).map(give);
        // A box's whole title goes before the first letters of a zone.
        let named = |cause: String| {
            let boxes = Column::InBox.choices(subject);
            match boxes.iter().any(|(name, title)| [name, title].contains(&&text)) {
                true => boxed(),
                false => zone().or_else(|_| boxed()).map_err(|_| cause),
            }
        };
        let lower = text.to_lowercase();
        match (self, lower.strip_prefix("turn")) {
            // Emptying the turn of a unit that has none leaves it in its hex.
            _ if text.is_empty() => Ok(Box::new(move |unit| {
                if !self.text(subject, unit).is_empty() {
                    Start::Unplaced.give(unit);
                }
            })),
            (Column::Hex, _) => hex(),
            (Column::Zone, _) => zone(),
            (Column::Turn, _) => turn(text),
            (Column::InBox, _) => boxed(),
            (Column::EntryBox, _) => {
                let name = self.choose(subject, text)?;
                Ok(Box::new(move |unit| bind_for_box(subject.scenario, unit, &name)))
            }
            (_, Some(number)) => turn(number.trim()).or_else(named),
            _ => hex().or_else(named),
        }
    }

    /// What typed text does to a unit, or why it is wrong. `own` is the one unit that it is for.
    pub fn read<'a>(
        &'a self,
        subject: Subject<'a>,
        text: &'a str,
        own: Option<usize>,
    ) -> Result<Setter<'a>, String> {
        let given = (!text.is_empty()).then(|| text.to_owned());
        Ok(match self {
            Column::Name => Box::new(move |unit| unit.name.clone_from(&given)),
            Column::Id => {
                let id = read_id(subject.scenario, text, own)?;
                Box::new(move |unit| unit.id.clone_from(&id))
            }
            Column::Side => {
                let side = self.choose(subject, text)?;
                Box::new(move |unit| unit.side.clone_from(&side))
            }
            Column::Kind => {
                let kind = self.choose(subject, text)?;
                Box::new(move |unit| {
                    unit.kind.clone_from(&kind);
                    for field in subject.catalog.fields.iter().filter(|it| !it.is_for(&kind)) {
                        unit.fields.shift_remove(&field.name);
                    }
                })
            }
            Column::Formation => {
                Box::new(move |unit| unit.formation = tree::joined(tree::parts(text)))
            }
            Column::Field(field) => {
                let value = match given {
                    Some(_) if self.is_tick() => {
                        Some(Value::Bool(text == "true")).filter(|on| *on != field.default)
                    }
                    Some(_) if !field.choices.is_empty() => {
                        Some(self.choose(subject, text)?.into())
                    }
                    _ => form::read(field, text)?,
                };
                Box::new(move |unit| match value.clone().filter(|_| field.is_for(&unit.kind)) {
                    Some(value) => drop(unit.fields.insert(field.name.clone(), value)),
                    None => drop(unit.fields.shift_remove(&field.name)),
                })
            }
            // Without its box, an arrival keeps its turn, and gets the usual entry hexes.
            Column::EntryBox if text.is_empty() => Box::new(move |unit| {
                let turn =
                    unit.arrives.as_mut().and_then(|due| due.in_box.take().map(|_| due.turn));
                turn.into_iter()
                    .for_each(|turn| _ = Scheduler::new(subject.scenario, turn).schedule(unit));
            }),
            Column::Start
            | Column::Hex
            | Column::Zone
            | Column::Turn
            | Column::InBox
            | Column::EntryBox => self.start(subject, text)?,
            Column::Via => Box::new(move |unit| {
                unit.arrives.iter_mut().for_each(|due| due.via.clone_from(&given));
            }),
            Column::InTransit => Box::new(move |unit| {
                unit.arrives.iter_mut().for_each(|due| due.in_transit = text == "true");
            }),
            Column::Entry => {
                let hexes = form::parse_hexes(&subject.scenario.map.grid, text)?;
                Box::new(move |unit| {
                    unit.arrives
                        .iter_mut()
                        .for_each(|due| (due.at, due.in_box) = (hexes.clone(), None))
                })
            }
        })
    }

    /// These units with typed text written in, or why it is wrong.
    pub fn write(
        &self,
        subject: Subject,
        text: &str,
        units: &[(usize, Unit)],
    ) -> Result<Vec<(usize, Unit)>, String> {
        let own = if let [(index, _)] = units { Some(*index) } else { None };
        if let [(_, first), ..] = units
            && !text.trim().is_empty()
            && !units.iter().any(|(_, unit)| self.is_for(unit))
        {
            let kind = title_of(&subject.catalog.kinds, &first.kind);
            return Err(format!("{kind} has no {}.", self.title().to_lowercase()));
        }
        let (set, mut units) = (self.read(subject, text.trim(), own)?, units.to_vec());
        units.iter_mut().for_each(|(_, unit)| set(unit));
        Ok(units)
    }
}

fn read_id(scenario: &Scenario, text: &str, own: Option<usize>) -> Result<String, String> {
    let mut others = scenario.units.iter().enumerate().filter(|(index, _)| Some(*index) != own);
    if own.is_none() {
        Err("Each unit needs its own id. Select just one.".into())
    } else if others.any(|(_, unit)| unit.id == text) {
        Err("Another unit has this id.".into())
    } else if text.contains(',') {
        Err("An id can't hold a comma.".into())
    } else {
        form::parse_required(text)
    }
}
