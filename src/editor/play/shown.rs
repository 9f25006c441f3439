//! All that the window shows of a game.
//!
//! Invariant: this is plain data, copied from the game's thread after each piece of work, so a
//! frame is drawn without asking the rules anything.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Seats;
use super::chronicle::Chronicle;
use super::draft::Draft;
use super::lines::{Line, News};
use super::sight::Sight;
use crate::ai::Level;
use crate::catalog::Catalog;
use crate::draw::Scene;
use crate::editor::canvas::Canvas;
use crate::editor::tool::title_of;
use crate::game::{
    Game, GameResult, HeldHex, Refusal, Rejection, SheetInfo, TurnPhase, UnitId, View,
};
use crate::hex::Hex;
use crate::problem::Problem;
use crate::scenario::{Map, Objective, Scenario, Unit};

/// Something to tell the player, until the next click.
#[derive(Clone)]
pub enum Notice {
    Refused(Refusal),
    /// A move that was refused, with the way that it would have taken.
    Barred(Arc<super::why::Way>),
    Failed(Problem),
    Note(String),
}

impl From<Rejection> for Notice {
    fn from(rejection: Rejection) -> Notice {
        match rejection {
            Rejection::Refused(refusal) => Notice::Refused(refusal),
            Rejection::Failed(problem) => Notice::Failed(problem),
        }
    }
}

/// An arrow that shows an order that was given.
#[derive(Clone)]
pub struct Trace {
    pub path: Vec<Hex>,
    pub side: String,
    pub is_attack: bool,
    /// The same for all the arrows of one order.
    pub order: usize,
}

/// A place or area, with how many units are still to be set up there, and the first one's side.
pub struct Zone {
    pub name: String,
    pub side: String,
    pub units: usize,
    pub hexes: Vec<Hex>,
}

fn zones(view: &View, map: &Map) -> Vec<Zone> {
    let mut counts = BTreeMap::new();
    for unit in view.units.iter().filter(|_| view.is_setting_up) {
        if let Some(name) = &unit.deploys {
            counts.entry(name).or_insert((&unit.side, 0)).1 += 1;
        }
    }
    let zone = |(name, (side, units)): (&String, (&String, usize))| {
        let hexes = map.named(name).unwrap_or_default().to_vec();
        Zone { name: name.clone(), side: side.clone(), units, hexes }
    };
    counts.into_iter().map(zone).collect()
}

/// The game as it stands.
pub struct Position {
    /// No other position has this number, in this game or another.
    pub number: u64,
    pub view: View,
    pub map: Map,
    objectives: Vec<Objective>,
    pub overlays: Vec<crate::game::Overlay>,
    /// While the game is set up, the zones that units have yet to be put in.
    pub zones: Vec<Zone>,
    pub chronicle: Chronicle,
    pub sequence: Vec<TurnPhase>,
    pub result: Option<GameResult>,
    /// How many of the line's orders lead here, and the fewest that can be gone back to.
    pub orders: usize,
    pub earliest: usize,
    pub last_order: Option<String>,
    /// See [`Game::is_follow_up`].
    pub is_follow_up: bool,
    pub can_undo: bool,
    /// The sides that have offered to stop.
    pub offers: Vec<String>,
}

pub fn turn_note(game: &Game) -> String {
    game.turn_note(game.turn_of_record()).into()
}

/// A number that has not been given before.
pub fn fresh_number() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(1);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

impl Position {
    /// `chronicle` is brought up to date, even if the position can't be shown.
    pub fn of(game: &Game, chronicle: &mut Chronicle) -> Result<Position, Problem> {
        chronicle.follow(game);
        let (view, map) = (game.view(None)?, game.map().into_owned());
        Ok(Position {
            number: fresh_number(),
            objectives: view.objectives.iter().map(HeldHex::objective).collect(),
            overlays: game.overlays(),
            zones: zones(&view, &map),
            view,
            map,
            chronicle: chronicle.clone(),
            sequence: game.sequence(),
            result: game.result(),
            orders: game.orders_given(),
            earliest: game.earliest(),
            last_order: game.last_order(),
            is_follow_up: game.is_follow_up(),
            can_undo: game.can_undo(),
            offers: game.offers_to_stop().into(),
        })
    }

    pub fn ids(&self) -> Arc<[UnitId]> {
        (0..self.view.units.len()).map(UnitId::new).collect()
    }
}

#[derive(Clone)]
pub struct Shown {
    /// The game's own copy, as it was set up.
    pub scenario: Arc<Scenario>,
    pub catalog: Arc<Catalog>,
    pub sheets: Arc<[SheetInfo]>,
    pub seed: u64,
    pub is_match: bool,
    pub has_secrets: bool,
    pub sight: Sight,
    /// The side whose view waits for its player.
    pub cover: Option<String>,
    /// The players' notes on the turn on show.
    pub turn_note: String,
    /// It changes with whatever a save of the line would hold, and not with looking back.
    pub edition: u64,
    /// The first line of the log since a person last gave an order.
    pub unread: Option<usize>,
    /// Each of the position's units.
    pub ids: Arc<[UnitId]>,
    pub now: Arc<Position>,
    /// It changes when a click would come to mean something else.
    pub question: u64,
    pub draft: Draft,
    pub notice: Option<Notice>,
    /// What was done since a person last gave an order.
    pub traces: Vec<Trace>,
    /// The hexes of both sides in the last attack, whose roll may come some decisions later.
    pub last_attack: Vec<Hex>,
    /// For how many of the speed's delays the last order stays on show.
    pub stay: f64,
    /// A hex to bring into view.
    pub reveal: Option<Hex>,
    pub line: Line,
    pub others: Vec<Line>,
    /// Whether the timeline has gone back from the end of the line.
    pub looks_back: bool,
    pub news: Option<News>,
}

impl Shown {
    pub fn of(game: &Game) -> Result<Shown, Problem> {
        let now = Position::of(game, &mut Chronicle::default())?;
        Ok(Shown {
            scenario: game.scenario().clone().into(),
            catalog: game.catalog().clone().into(),
            sheets: game.sheets().into(),
            seed: game.setup().seed,
            is_match: game.setup().is_match,
            has_secrets: game.has_secrets(),
            sight: Sight::default(),
            cover: None,
            turn_note: turn_note(game),
            edition: now.number,
            unread: (now.orders == 0).then_some(0),
            ids: now.ids(),
            question: now.number,
            now: now.into(),
            draft: Draft::default(),
            notice: None,
            traces: Vec::new(),
            last_attack: Vec::new(),
            stay: 1.0,
            reveal: None,
            line: Line { number: 1, ..Line::default() }.ending_at(game),
            others: Vec::new(),
            looks_back: false,
            news: None,
        })
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene {
            map: &self.now.map,
            units: &self.now.view.units,
            objectives: &self.now.objectives,
            markers: &self.now.view.markers,
            veil: self.now.view.veil,
            ..Scene::new(&self.scenario, &self.catalog)
        }
    }

    /// Brings the units, the objectives and the set-up zones into view.
    pub fn fit(&self, canvas: &mut Canvas) {
        let zones = self.scenario.units.iter().filter_map(|unit| unit.deploys.as_ref());
        let zones =
            BTreeSet::from_iter(zones).into_iter().filter_map(|name| self.now.map.named(name));
        let at = zones.flatten().copied().collect();
        let mut objectives = self.now.objectives.clone();
        objectives.push(Objective { place: None, at, points: 0.0, held_by: None });
        canvas.fit_forces(&Scene { objectives: &objectives, ..self.scene() });
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.now.view.units[id.index()]
    }

    pub fn label(&self, hex: Hex) -> String {
        self.now.map.grid.label(hex)
    }

    pub fn side_title<'a>(&'a self, side: &'a str) -> &'a str {
        title_of(&self.catalog.sides, side)
    }

    pub fn is_over(&self) -> bool {
        self.now.result.is_some()
    }

    /// The level of the computer, if the pending decision is its to make.
    pub fn computer(&self, seats: &Seats) -> Option<Level> {
        seats.level(&self.scenario.sides, &self.draft.decision.side).filter(|_| !self.is_over())
    }

    pub fn awaits_person(&self, seats: &Seats) -> bool {
        !self.is_over() && self.computer(seats).is_none()
    }
}
