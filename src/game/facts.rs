//! What a playtest notes about one game: how it stood after each turn, and what happened where.
//!
//! Invariant: noting changes nothing in the game, and sees only the orders really given, never a
//! player's rehearsals. Moves and losses are read from the journal. The rules are asked only at the
//! end of a turn and about a unit that has changed, and a rule that fails then is passed over.

use std::cell::RefCell;

use super::story::Story;
use super::{Answer, Game, UnitId, UnitStatus};
use crate::files::{SHIPPED, shipped_scenarios};
use crate::hex::Hex;
use crate::script::source::lexer::{self, Kind};
use crate::state::{Change, HexId, Key, TableId, Task, Value};

/// The stores in which `scripts/std/events.lua` keeps the events that have happened.
const EVENT_STORES: [&str; 2] = ["std/events_done", "std/events_repeated"];

/// What `rules.once` knows an event by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EventName {
    /// Its index in the scenario's list.
    Listed(usize),
    Scripted(String),
}

/// How a game stood at the end of a turn.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    pub scores: Vec<f64>,
    /// Who would have won had the game ended there.
    pub ahead: Option<usize>,
}

/// One hex of an objective, and who held it.
#[derive(Clone, Debug)]
pub(crate) struct Holding {
    pub hex: Hex,
    pub first: Option<usize>,
    pub last: Option<usize>,
    /// At the end of some turn, it was not with its first holder.
    pub fell: bool,
}

/// What one unit did.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deeds {
    pub on_map: bool,
    /// It was in a box, or on its way to one.
    pub off_map: bool,
    pub moved: bool,
    /// It attacked, stood with an attacker, was attacked or took a loss.
    pub fought: bool,
    pub lost: bool,
    /// It entered or stood on an objective, or left the map.
    pub scored: bool,
    at: Option<HexId>,
    last_hex: Option<HexId>,
    worth: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Facts {
    /// One for each turn played.
    pub standings: Vec<Standing>,
    pub objectives: Vec<Holding>,
    /// Each hex attacked, once for each attack.
    pub battles: Vec<Hex>,
    /// A side, and a hex that one of its units entered from a neighbour.
    pub steps: Vec<(usize, Hex)>,
    /// A side, a hex, and the worth that it lost there.
    pub losses: Vec<(usize, Hex, f64)>,
    /// By [`UnitId`].
    pub units: Vec<Deeds>,
    /// Kept only for a report.
    pub(super) story: Option<Story>,
    /// Whether the set-up is over.
    has_begun: bool,
    /// How much of the journal has been read.
    read: usize,
    /// By [`HexId`].
    is_objective: Vec<bool>,
}

impl Game {
    /// Runs `act`, which starts the game or gives an order, and adds what comes of it to `facts`.
    pub(crate) fn noting<T>(
        &mut self,
        mut facts: Box<Facts>,
        act: impl FnOnce(&mut Game) -> T,
    ) -> (Box<Facts>, T) {
        facts.read = self.runtime.state().journal().len();
        self.facts = Some(RefCell::new(facts));
        let done = act(self);
        let mut facts = self.facts.take().expect("nothing else takes the facts").into_inner();
        facts.catch_up(self);
        (facts, done)
    }

    /// The scenario's events, and those that its own scripts name in `rules.once(g, "NAME")`.
    pub(crate) fn event_names(&self) -> Vec<EventName> {
        let mut names: Vec<_> = (0..self.scenario().events.len()).map(EventName::Listed).collect();
        // A variant of a shipped scenario has that one's scripts under shipped names.
        let is_own = |name: &str| {
            let folder = name.strip_prefix(SHIPPED).and_then(|rest| rest.split('/').next());
            name.ends_with(".lua") && folder.is_none_or(|it| shipped_scenarios().contains(&it))
        };
        for (_, text) in self.files.held.iter().filter(|(name, _)| is_own(name)) {
            let code = lexer::tokens(text).filter(|token| token.kind != Kind::Comment);
            let words: Vec<&str> = code.map(|token| &text[token.start..token.end]).collect();
            for call in words.windows(8) {
                let ["rules", ".", "once", "(", _, ",", quoted, ")"] = call else { continue };
                let name = unquoted(quoted).map(EventName::Scripted);
                names.extend(name.filter(|name| !names.contains(name)));
            }
        }
        names
    }

    pub(crate) fn has_happened(&self, event: &EventName) -> bool {
        let key = match event {
            EventName::Listed(index) => Key::Text(format!("events/{}", index + 1).into()),
            EventName::Scripted(name) => Key::Text(name.as_str().into()),
        };
        let state = self.runtime.state();
        EVENT_STORES.into_iter().any(|store| {
            let store = state.table(TableId::STORES).get(&Key::Text(store.into()));
            matches!(store, Some(Value::Table(table)) if state.table(*table).contains_key(&key))
        })
    }
}

/// The text of a Lua string in quotes, unless it has an escape other than a quote or a backslash.
fn unquoted(token: &str) -> Option<String> {
    let mut rest = token.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?.chars();
    let mut text = String::new();
    while let Some(c) = rest.next() {
        text.push(if c == '\\' { rest.next().filter(|c| "\"'\\".contains(*c))? } else { c });
    }
    Some(text)
}

impl Facts {
    /// Facts that also add to a story.
    pub(super) fn telling(story: Story) -> Facts {
        Facts { story: Some(story), ..Facts::default() }
    }

    /// Notes an answer that is about to be given.
    pub fn before_answer(&mut self, game: &Game, answer: &Answer) {
        let Answer::Attack(attack) = answer else { return };
        self.battles.extend(&attack.hexes);
        self.story.iter_mut().for_each(|story| story.note_attack(game, attack));
        let state = game.runtime.state();
        let own = attack.units.iter().filter_map(|unit| state.unit(*unit).at);
        let hexes = attack.hexes.iter().filter_map(|hex| game.board().id(*hex)).chain(own);
        for unit in hexes.flat_map(|hex| state.stack(hex)).chain(&attack.units) {
            self.units.get_mut(unit.index()).into_iter().for_each(|deeds| deeds.fought = true);
        }
    }

    /// Notes the end of the set-up or of a turn, if this task comes after one.
    pub(super) fn before_task(&mut self, game: &Game, task: &Task) {
        match task {
            Task::Turn(_) | Task::Enter(_) if !self.has_begun => self.begin(game),
            Task::Turn(next) if *next > game.turn() => {
                let ahead = game.runtime.verdict().map(|verdict| verdict.winner);
                self.end_turn(game, ahead.ok());
            }
            _ => {}
        }
    }

    /// Notes the end of the game.
    pub fn end(&mut self, game: &Game, winner: Option<usize>) {
        if !self.has_begun {
            self.begin(game);
        }
        self.end_turn(game, Some(winner));
    }

    fn begin(&mut self, game: &Game) {
        self.has_begun = true;
        self.is_objective = vec![false; game.board().hex_count()];
        self.note_objectives(game);
        let count = game.runtime.state().units().len();
        self.units.resize(count, Deeds::default());
        for unit in (0..count).map(UnitId::new) {
            self.units[unit.index()].worth = worth(game, unit);
            self.note_place(game, unit);
        }
        self.read = game.runtime.state().journal().len();
        if let Some(story) = &mut self.story {
            *story = Story::default();
            story.end_chapter(game);
        }
    }

    /// `ahead` is `None` if the rules can give no verdict yet. The scores then stand for one.
    fn end_turn(&mut self, game: &Game, ahead: Option<Option<usize>>) {
        self.catch_up(game);
        self.note_objectives(game);
        let (sides, state) = (0..game.scenario().sides.len(), game.runtime.state());
        let scores: Vec<f64> = sides.clone().map(|side| state.clock.score_of(side)).collect();
        let leads = |side: &usize| scores.iter().filter(|it| **it >= scores[*side]).count() == 1;
        let ahead = ahead.unwrap_or_else(|| sides.clone().find(leads));
        self.standings.push(Standing { scores, ahead });
        drop(state);
        self.story.iter_mut().for_each(|story| story.end_chapter(game));
    }

    fn note_objectives(&mut self, game: &Game) {
        for (index, stake) in game.runtime.stakes().unwrap_or_default().into_iter().enumerate() {
            let (hex, holder) = (game.board().hex(stake.hex), stake.held_by);
            if !std::mem::replace(&mut self.is_objective[stake.hex.index()], true) {
                self.objectives.push(Holding { hex, first: holder, last: holder, fell: false });
            }
            // The rules mostly list them in the same order each time.
            let same = self.objectives.get(index).filter(|held| held.hex == hex).map(|_| index);
            let at = same.or_else(|| self.objectives.iter().position(|held| held.hex == hex));
            let held = &mut self.objectives[at.expect("the hex has been added")];
            held.fell |= holder != held.first;
            held.last = holder;
        }
    }

    /// Reads the moves and losses in what has been added to the journal.
    fn catch_up(&mut self, game: &Game) {
        if !self.has_begun {
            return;
        }
        let state = game.runtime.state();
        let (known, count) = (self.units.len(), state.units().len());
        self.units.resize(count, Deeds::default());
        // The units that may be worth more or less than they were, with where they stood.
        let mut changed: Vec<_> = (known..count).map(|new| (UnitId::new(new), None)).collect();
        let mut placed = Vec::new();
        for inverse in state.journal().get(self.read..).unwrap_or_default() {
            match inverse {
                Change::Place(unit, from, was) => {
                    self.step(game, *unit, *from);
                    placed.push(*unit);
                    if [*was, state.unit(*unit).status].contains(&UnitStatus::Eliminated) {
                        changed.push((*unit, None));
                    }
                }
                Change::Field(unit, field, _) if !game.catalog().fields[*field].internal => {
                    changed.push((*unit, self.units[unit.index()].at));
                }
                _ => {}
            }
        }
        self.read = state.journal().len();
        drop(state);
        placed.dedup();
        placed.into_iter().for_each(|unit| self.note_place(game, unit));
        self.note_losses(game, changed);
    }

    fn note_place(&mut self, game: &Game, unit: UnitId) {
        let state = game.runtime.state();
        let now = state.unit(unit);
        self.step(game, unit, now.at);
        let deeds = &mut self.units[unit.index()];
        deeds.scored |= now.status == UnitStatus::Exited;
        deeds.lost |= now.status == UnitStatus::Eliminated;
        deeds.off_map |= matches!(now.status, UnitStatus::InBox | UnitStatus::InTransit);
    }

    /// Notes that a unit has got to a hex, or off the map.
    fn step(&mut self, game: &Game, unit: UnitId, to: Option<HexId>) {
        let deeds = &mut self.units[unit.index()];
        let from = std::mem::replace(&mut deeds.at, to);
        let Some(to) = to.filter(|to| from != Some(*to)) else { return };
        if let Some(story) = &mut self.story {
            story.note_step(unit, from.into_iter().chain([to]).map(|hex| game.board().hex(hex)));
        }
        (deeds.on_map, deeds.last_hex) = (true, Some(to));
        deeds.moved |= from.is_some();
        deeds.scored |= self.is_objective[to.index()];
        if from.is_some_and(|from| game.board().distance(from, to) == 1) {
            self.steps.push((game.runtime.state().unit(unit).side, game.board().hex(to)));
        }
    }

    /// Worth that goes from one unit of a side to another, as when one is split, is not lost.
    fn note_losses(&mut self, game: &Game, mut changed: Vec<(UnitId, Option<HexId>)>) {
        changed.sort_by_key(|(unit, _)| *unit);
        changed.dedup_by_key(|(unit, _)| *unit);
        let mut gains = [0.0; crate::scenario::Scenario::MAX_SIDES];
        let mut drops = Vec::new();
        for (unit, stood) in changed {
            let (side, now) = (game.runtime.state().unit(unit).side, worth(game, unit));
            match std::mem::replace(&mut self.units[unit.index()].worth, now) - now {
                drop if drop > 0.0 => drops.push((unit, side, stood, drop)),
                drop => gains[side] -= drop,
            }
        }
        for (unit, side, stood, drop) in drops {
            let (deeds, passed_on) = (&mut self.units[unit.index()], drop.min(gains[side]));
            gains[side] -= passed_on;
            if drop > passed_on {
                deeds.fought = true;
                let hex = stood.or(deeds.last_hex.filter(|_| deeds.at.is_some() || deeds.lost));
                self.losses.extend(hex.map(|hex| (side, game.board().hex(hex), drop - passed_on)));
            }
        }
    }
}

/// What a unit is worth now, which is nothing once it is eliminated.
fn worth(game: &Game, unit: UnitId) -> f64 {
    let is_lost = game.runtime.state().unit(unit).status == UnitStatus::Eliminated;
    if is_lost { 0.0 } else { game.runtime.worth(unit).unwrap_or(0.0) }
}
