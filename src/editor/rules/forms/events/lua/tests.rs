use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::starts::{self, Condition};
use super::super::words::{Names, unit_index};
use crate::ai::{Level, Player};
use crate::catalog::Catalog;
use crate::editor::tool::Subject;
use crate::files::{Folder, Root};
use crate::game::{Game, Setup, check};
use crate::hex::Hexside;
use crate::scenario::{Document, Edit, Effect, Event, Trigger};

/// Texts that would be code, or would end a string or a comment, if they were not quoted.
const TEXTS: [&str; 8] = [
    "fog",
    "end",
    "Lee's \"lost\" order",
    "\") error(\"out\") --",
    "two\nlines\r\tand a bell\u{7}1",
    "[[ C:\\maps\\ ]] {} 100%",
    "Überfall — 橋",
    "A long dispatch, which runs on and on until it is far too long for one line of any script.",
];

/// Mill Creek with no events, Tate held, and Shaw off the map.
fn mill_creek() -> Document {
    let mut document = Document::open("mill-creek".as_ref()).unwrap();
    document.apply(Edit::Events(Vec::new()));
    let mut units: Vec<_> = document.scenario().units.iter().cloned().enumerate().collect();
    units[7].1.at = None;
    units[8].1.fields.insert("held".into(), true.into());
    document.apply(Edit::ReplaceUnits(units));
    let hexes = ["0404", "0504", "0405"].map(|at| document.scenario().map.grid.parse(at).unwrap());
    document.apply(Edit::Area { name: "West Bank".into(), hexes: hexes.into() });
    document
}

fn with_events(events: &[Event]) -> Document {
    let mut document = mill_creek();
    document.apply(Edit::Events(events.into()));
    document
}

/// Moves the events from `first` on into the script, one at a time.
fn moved(mut document: Document, first: usize, catalog: &Catalog) -> Document {
    let (scenario, mut text) = (document.scenario(), String::new());
    let names = Names { subject: Subject { scenario, catalog }, index: &unit_index(scenario) };
    for event in &scenario.events[first..] {
        text += &super::write(event, names, &text);
    }
    document.apply(Edit::Events(scenario.events[..first].into()));
    document.apply(Edit::Script(Some("events.lua".into())));
    document.apply(Edit::ScriptText { name: "events.lua".into(), text });
    document
}

/// The log of the game, once the data and the Lua have been seen to agree at every decision.
fn agreed_log(events: &[Event], first: usize, seed: u64) -> String {
    let data = with_events(events);
    let mut game = Game::start(&data, &Setup::with_seed(seed)).unwrap();
    let lua = moved(data, first, game.catalog());
    let text = lua.text("events.lua").unwrap();
    let mut twin = Game::start(&lua, &Setup::with_seed(seed)).expect(&text);
    let mut players = [0, 1].map(|side| Player::new(Level::Quick, seed, side));
    while let Some(decision) = game.decision() {
        assert_eq!(twin.decision(), Some(decision), "{text}");
        let answer = players[usize::from(decision.side != "union")].choose(&mut game).unwrap();
        twin.answer(answer.clone()).expect(&text);
        game.answer(answer).unwrap();
    }
    let log =
        |game: &Game| String::from_iter(game.log().iter().map(|line| line.text.clone() + "\n"));
    assert_eq!(log(&twin), log(&game), "{text}");
    assert_eq!(twin.result(), game.result(), "{text}");
    assert_eq!(twin.view(None).unwrap(), game.view(None).unwrap(), "{text}");
    assert_eq!(twin.map(), game.map(), "{text}");
    log(&game)
}

fn events(yaml: &str) -> Vec<Event> {
    let mut folder = Folder::new(Root::Shipped("mill-creek".into()));
    let text = folder.read("scenario.yaml").unwrap();
    let start = text.split("\nevents:").next().unwrap();
    folder.held.insert("scenario.yaml".into(), format!("{start}\nevents: [{yaml}]"));
    Document::read(folder, "scenario.yaml").unwrap().scenario().events.clone()
}

#[test]
fn an_everyday_event_is_a_few_plain_lines() {
    let events = events(
        "{name: The ford falls, then: [{release: tate}],
          when: {taken: Miller's Ford, side: union, before_turn: 5}}",
    );
    let catalog = check(&mill_creek()).catalog.unwrap();
    let lua = moved(with_events(&events), 0, &catalog).text("events.lua").unwrap();
    assert_eq!(lua, include_str!("everyday.lua"));
}

#[test]
fn every_trigger_is_the_same_in_lua() {
    for when in [
        "",
        "turn: 3",
        "before_turn: 3",
        "entered: West Bank",
        "entered: West Bank, side: union",
        "taken: Mill Town",
        "taken: Miller's Ford, side: union",
        "losses: 1",
        "losses: 1, side: confederate",
        "flag: fog",
        "roll: 2d6+1, at_most: 8",
    ] {
        let events = events(&format!(
            "{{when: {{turn: 2}}, then: [{{set_flag: fog}}]}},
             {{when: {{{when}}}, then: [{{message: Once}}]}},
             {{when: {{{when}}}, then: [{{message: Again}}], repeats: true}}"
        ));
        // Not every game comes to it, but one must.
        let log = (0..20).map(|seed| agreed_log(&events, 1, seed)).find(|log| log.contains("Once"));
        let log = log.expect(when);
        assert!(log.matches("Once").count() == 1 && log.contains("Again"), "{when}");
    }
}

#[test]
fn every_effect_is_the_same_in_lua() {
    for (effect, logged) in [
        ("message: 'Fog {} \"now\"'", "Fog {} \"now\""),
        ("bring_in: [vance, shaw]", "Vance is called up, to enter at 1004"),
        ("bring_in: [shaw, adams, polk, vance], at: ['1001-1008']", "Shaw is called up"),
        ("release: [tate, reed]", "Tate is released"),
        ("terrain: town, at: ['0505']", "The terrain at 0505 is now town"),
        ("remove_hexside: bridge, at: ['0504/0604']", "The bridge at 0504/0604 is gone"),
        (
            "add_hexside: ford, at: [0601/0701, 0601/0702, 0602/0702, 0602/0703]",
            "ford at 0602/0703",
        ),
        ("score: -2.5, side: union", "Union scores -2.5"),
        ("set_flag: fog}, {message: Set", "Set"),
        ("message: Over}, {finish: Rout, winner: union", "Over"),
        ("message: Over}, {finish: Truce", "Over"),
    ] {
        let events = events(&format!("{{when: {{turn: 2}}, then: [{{{effect}}}]}}"));
        assert!(agreed_log(&events, 0, 1).contains(logged), "{effect}");
    }
}

fn random_event(rng: &mut ChaCha8Rng, document: &Document) -> Event {
    let scenario = document.scenario();
    let text = |rng: &mut ChaCha8Rng| TEXTS.choose(rng).unwrap().to_string();
    let flag = |rng: &mut ChaCha8Rng| TEXTS[..4].choose(rng).unwrap().to_string();
    let side = |rng: &mut ChaCha8Rng| scenario.sides.choose(rng).unwrap().clone();
    let place = |rng: &mut ChaCha8Rng| {
        ["West Bank", "Mill Town", "Miller's Ford"].choose(rng).unwrap().to_string()
    };
    let mut given =
        [0.4, 0.2, 0.25, 0.25, 0.2, 0.6, 0.25, 0.4].map(|p| rng.random_bool(p)).into_iter();
    let mut has = || given.next().unwrap();
    let mut when = Trigger {
        turn: has().then(|| rng.random_range(1..=4)),
        before_turn: has().then(|| rng.random_range(3..=6)),
        entered: has().then(|| place(rng)),
        taken: has().then(|| place(rng)),
        losses: has().then(|| rng.random_range(1..=6).into()),
        side: has().then(|| side(rng)),
        flag: has().then(|| flag(rng)),
        roll: has().then(|| "1d6".into()),
        at_most: None,
    };
    when.at_most = when.roll.as_ref().map(|_| rng.random_range(1..=5));
    let effect = |rng: &mut ChaCha8Rng| {
        let mut units: Vec<_> = scenario.units.iter().map(|unit| unit.id.clone()).collect();
        units.shuffle(rng);
        units.truncate(rng.random_range(0..=10));
        let creek = &scenario.map.hexsides["creek"];
        let count = rng.random_range(1..=14);
        let hexsides: Vec<Hexside> = creek.sample(rng, count).copied().collect();
        let at = hexsides.iter().map(|hexside| hexside.hexes()[0]).collect();
        match rng.random_range(0..16) {
            0..3 => Effect::Message(text(rng)),
            3..5 => Effect::BringIn { units, at: if rng.random() { at } else { Vec::new() } },
            5..7 => Effect::Release(units),
            7 => Effect::Terrain { terrain: "rough".into(), at },
            8 => Effect::Hexside { feature: "ford".into(), present: rng.random(), at: hexsides },
            9..12 => {
                Effect::Score { side: side(rng), points: f64::from(rng.random_range(-4..9)) / 2.0 }
            }
            12..15 => Effect::SetFlag(flag(rng)),
            _ => {
                Effect::Finish { level: text(rng), winner: rng.random_bool(0.7).then(|| side(rng)) }
            }
        }
    };
    Event {
        name: rng.random_bool(0.7).then(|| text(rng)),
        then: (0..rng.random_range(1..=3)).map(|_| effect(rng)).collect(),
        repeats: rng.random_bool(0.4),
        when,
    }
}

#[test]
fn random_mixes_are_the_same_in_lua() {
    let document = mill_creek();
    for seed in 0..30 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let events: Vec<_> = (0..6).map(|_| random_event(rng, &document)).collect();
        agreed_log(&events, rng.random_range(0..3), seed);
    }
}

#[test]
fn whatever_the_menus_start_is_saved_and_read_back() {
    let sides = ["a".into(), "b".into()];
    let blank =
        Document::blank("Blank", "blue-and-gray", &sides, crate::hex::Grid::new(4, 4), "clear");
    for document in [blank, mill_creek()] {
        for catalog in [check(&document).catalog.unwrap(), Catalog::default()] {
            let (subject, mut all) =
                (Subject { scenario: document.scenario(), catalog: &catalog }, Event::default());
            Condition::ALL.iter().for_each(|each| each.add(subject.scenario, &mut all.when));
            all.then.extend(starts::effects(subject).map(|(_, effect)| effect));
            all.then.push(Effect::Message(String::new()));
            let menu = starts::events(subject).into_iter().map(|(_, event)| event);
            for event in menu.chain([all, Event::default()]) {
                let mut document = document.clone();
                document.apply(Edit::Events(vec![event]));
                let read = Document::read(document.folder().unwrap(), "scenario.yaml").unwrap();
                assert_eq!(read.scenario(), document.scenario());
            }
        }
    }
}
