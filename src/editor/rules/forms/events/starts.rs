//! What a new event, condition or effect starts as.

use super::Aim;
use crate::editor::form;
use crate::editor::tool::Subject;
use crate::scenario::{Effect, Event, Scenario, Trigger};

/// A title for a menu, and what it makes.
pub type Start<T> = (&'static str, T);

/// Everyday events, with what only the designer can pick left empty.
pub fn events(subject: Subject) -> Vec<Start<Event>> {
    let scenario = subject.scenario;
    let event = |name: &str, conditions: &[Condition], then: Vec<Effect>| {
        let mut when = Trigger::default();
        conditions.iter().for_each(|condition| condition.add(scenario, &mut when));
        let is_taken = |name: &str| scenario.events.iter().any(|e| e.name.as_deref() == Some(name));
        let name =
            if is_taken(name) { form::unused(&format!("{name} "), is_taken) } else { name.into() };
        Event { name: Some(name), when, then, repeats: false }
    };
    let [message, bring_in, release, _, hexside, score, _, finish] = effects(subject).map(|e| e.1);
    let rival = scenario.sides.get(1).cloned();
    let mut rout = event("Rout", &[Condition::Losses], vec![finish]);
    rout.when.side = rival;
    let income = Event { repeats: true, ..event("Ground held", &[Condition::Taken], vec![score]) };
    use Condition::*;
    vec![
        ("On a turn, show a message", event("News", &[Turn], vec![message])),
        (
            "If a place falls early, release units",
            event("The reserve", &[Taken, Before], vec![release]),
        ),
        (
            "If a place is entered, bring in units",
            event("The alarm", &[Entered], vec![bring_in.clone()]),
        ),
        ("On a die roll, bring in units", event("Late arrival", &[Turn, Roll], vec![bring_in])),
        ("On a die roll, change a hexside", event("Demolition", &[Roll], vec![hexside])),
        ("Score each turn for holding a place", income),
        ("After heavy losses, end the game", rout),
        ("An empty event", event("New event", &[], Vec::new())),
    ]
}

pub fn effects(subject: Subject) -> [Start<Effect>; 8] {
    let Subject { scenario, catalog } = subject;
    let side = scenario.sides.first().cloned();
    let terrain = catalog.terrain.iter().find(|kind| kind.name != scenario.map.default_terrain);
    let terrain = terrain.map_or(&scenario.map.default_terrain, |kind| &kind.name).clone();
    // What the map has least of is the likeliest to be built or destroyed.
    let drawn = scenario.map.hexsides.iter().min_by_key(|(_, at)| at.len()).map(|(name, _)| name);
    let feature = drawn.or(catalog.hexsides.first().map(|kind| &kind.name));
    let (feature, present) = (feature.cloned().unwrap_or_default(), drawn.is_none());
    let levels = scenario.victory_levels.iter();
    let level = levels.max_by(|a, b| a.lead.total_cmp(&b.lead)).map_or("Victory", |top| &top.name);
    [
        Effect::Message("Something happens.".into()),
        Effect::BringIn { units: Vec::new(), at: Vec::new() },
        Effect::Release(Vec::new()),
        Effect::Terrain { terrain, at: Vec::new() },
        Effect::Hexside { feature, present, at: Vec::new() },
        Effect::Score { side: side.clone().unwrap_or_default(), points: 1.0 },
        Effect::SetFlag(form::unused("flag_", |name| flags(scenario).any(|flag| flag == name))),
        Effect::Finish { level: level.into(), winner: side },
    ]
    .map(|effect| (title(&effect), effect))
}

pub fn title(effect: &Effect) -> &'static str {
    match effect {
        Effect::Message(_) => "Show a message",
        Effect::BringIn { .. } => "Bring in units",
        Effect::Release(_) => "Release units",
        Effect::Terrain { .. } => "Change terrain",
        Effect::Hexside { .. } => "Change a hexside",
        Effect::Score { .. } => "Score points",
        Effect::SetFlag(_) => "Set a flag",
        Effect::Finish { .. } => "End the game",
    }
}

/// The flags that events set, and then those that they wait for.
pub fn flags(scenario: &Scenario) -> impl Iterator<Item = &str> {
    let effects = scenario.events.iter().flat_map(|event| &event.then);
    let set = effects.filter_map(|effect| match effect {
        Effect::SetFlag(flag) => Some(flag.as_str()),
        _ => None,
    });
    set.chain(scenario.events.iter().filter_map(|event| event.when.flag.as_deref()))
}

/// The first part of an event that waits for a click on the map.
pub fn unfinished(scenario: &Scenario, event: &Event) -> Option<Aim> {
    let is_unknown = |place: &Option<String>| {
        place.as_ref().is_some_and(|name| scenario.map.named(name).is_none())
    };
    let places = [(Aim::Entered, &event.when.entered), (Aim::Taken, &event.when.taken)];
    let place = places.into_iter().find(|(_, place)| is_unknown(place)).map(|(aim, _)| aim);
    place.or(event.then.iter().position(wants_map).map(Aim::Effect))
}

pub fn wants_map(effect: &Effect) -> bool {
    match effect {
        Effect::Terrain { at, .. } => at.is_empty(),
        Effect::Hexside { at, .. } => at.is_empty(),
        Effect::Release(units) => units.is_empty(),
        _ => false,
    }
}

pub fn new_area(scenario: &Scenario) -> String {
    form::unused("Area ", |name| scenario.map.named(name).is_some())
}

/// One of the things that a trigger can wait for.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum Condition {
    Turn,
    Before,
    Entered,
    Taken,
    Losses,
    Flag,
    Roll,
}

impl Condition {
    pub const ALL: [Condition; 7] = {
        use Condition::*;
        [Entered, Taken, Losses, Turn, Before, Flag, Roll]
    };

    /// Its entry in the menu, its label in the form, and its help.
    pub fn words(self) -> [&'static str; 3] {
        match self {
            Condition::Turn => ["A turn has come", "From turn", "It is this turn or a later one."],
            Condition::Before => ["It is before a turn", "Before turn", "It is an earlier turn."],
            Condition::Entered => {
                ["A place is entered", "Enters", "A unit has just entered it, if only in passing."]
            }
            Condition::Taken => {
                ["A place is taken", "Takes", "The side was the last to be in each of its hexes."]
            }
            Condition::Losses => {
                ["Losses are reached", "Has lost", "The units lost are worth at least this much."]
            }
            Condition::Flag => ["A flag is set", "Flag", "Another event or a script has set it."],
            Condition::Roll => [
                "A die roll succeeds",
                "Roll",
                "It is rolled once a turn while all the rest holds.",
            ],
        }
    }

    pub fn is_in(self, when: &Trigger) -> bool {
        match self {
            Condition::Turn => when.turn.is_some(),
            Condition::Before => when.before_turn.is_some(),
            Condition::Entered => when.entered.is_some(),
            Condition::Taken => when.taken.is_some(),
            Condition::Losses => when.losses.is_some(),
            Condition::Flag => when.flag.is_some(),
            Condition::Roll => when.roll.is_some() || when.at_most.is_some(),
        }
    }

    pub fn add(self, scenario: &Scenario, when: &mut Trigger) {
        let had_side = speaks_of_a_side(when);
        let known = scenario.map.places.keys().chain(scenario.map.areas.keys()).next();
        let place = Some(known.cloned().unwrap_or_else(|| new_area(scenario)));
        match self {
            Condition::Turn => when.turn = Some(scenario.turns.min(2)),
            Condition::Before => {
                let after = when.turn.unwrap_or(1).saturating_add(1);
                when.before_turn = Some(scenario.turns.min(5).max(after));
            }
            Condition::Entered => when.entered = place,
            Condition::Taken => when.taken = place,
            Condition::Losses => when.losses = Some(10.0),
            Condition::Flag => when.flag = Some(flags(scenario).next().unwrap_or("flag_1").into()),
            Condition::Roll => (when.roll, when.at_most) = (Some("1d6".into()), Some(2)),
        }
        if speaks_of_a_side(when) && !had_side {
            when.side = scenario.sides.first().cloned();
        }
    }

    pub fn remove(self, when: &mut Trigger) {
        match self {
            Condition::Turn => when.turn = None,
            Condition::Before => when.before_turn = None,
            Condition::Entered => when.entered = None,
            Condition::Taken => when.taken = None,
            Condition::Losses => when.losses = None,
            Condition::Flag => when.flag = None,
            Condition::Roll => (when.roll, when.at_most) = (None, None),
        }
        if !speaks_of_a_side(when) {
            when.side = None;
        }
    }
}

pub fn speaks_of_a_side(when: &Trigger) -> bool {
    when.entered.is_some() || when.taken.is_some() || when.losses.is_some()
}
