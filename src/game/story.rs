//! A game told turn by turn, and the players' notes on each.
//!
//! Invariant: telling it plays a copy, and changes nothing.

use std::collections::BTreeMap;

use super::history::Order;
use super::{Attack, Facts, Game, UnitId, View};
use crate::files::{Folder, Root};
use crate::hex::Hex;
use crate::problem::Problem;
use crate::scenario::{Document, Map};

/// One turn, or the set-up.
#[derive(Debug)]
pub(crate) struct Chapter {
    /// 0 for the set-up.
    pub turn: u32,
    /// The position at its end.
    pub view: View,
    /// The map, if it is not as it was in the chapter before.
    pub map: Option<Map>,
    pub deeds: Deeds,
}

/// What was done in one turn.
#[derive(Debug, Default)]
pub(crate) struct Deeds {
    /// For each unit, the hexes that it stood in, in order.
    pub trails: BTreeMap<UnitId, Vec<Hex>>,
    /// The hexes of the attackers and those attacked, for each attack.
    pub battles: Vec<[Vec<Hex>; 2]>,
}

#[derive(Debug, Default)]
pub(crate) struct Story {
    pub chapters: Vec<Chapter>,
    deeds: Deeds,
    failure: Option<Problem>,
}

impl Story {
    pub(super) fn note_step(&mut self, unit: UnitId, hexes: impl Iterator<Item = Hex>) {
        let trail = self.deeds.trails.entry(unit).or_default();
        trail.extend(hexes);
        trail.dedup();
    }

    pub(super) fn note_attack(&mut self, game: &Game, attack: &Attack) {
        let at = |unit: &UnitId| Some(game.board().hex(game.runtime.state().unit(*unit).at?));
        self.deeds
            .battles
            .push([attack.units.iter().filter_map(at).collect(), attack.hexes.clone()]);
    }

    pub(super) fn end_chapter(&mut self, game: &Game) {
        let last = self.chapters.iter().rev().find_map(|it| it.map.as_ref());
        let map = Some(game.map()).filter(|map| Some(&**map) != last).map(|map| map.into_owned());
        let (turn, deeds) = (game.turn_of_record(), std::mem::take(&mut self.deeds));
        // The first turn is taken off the agenda before the set-up is noted.
        let turn = if self.chapters.is_empty() && game.facts.is_some() { 0 } else { turn };
        match game.view(None) {
            Ok(view) => self.chapters.push(Chapter { turn, view, map, deeds }),
            Err(problem) => drop(self.failure.get_or_insert(problem)),
        }
    }
}

impl Game {
    /// What the players have written about a turn, where the set-up is turn 0.
    pub fn turn_note(&self, turn: u32) -> &str {
        self.diary.get(&turn).map_or("", |note| note)
    }

    /// Replaces that. It is saved with the game, but is no part of the position: undo leaves it, and
    /// scripts never see it.
    pub(crate) fn set_turn_note(&mut self, turn: u32, note: &str) {
        self.diary.insert(turn, note.into());
        self.diary.retain(|_, note| !note.is_empty());
    }

    /// The set-up and each turn so far. A game that was opened from its snapshot has only its present.
    pub(crate) fn story(&self) -> Result<Vec<Chapter>, Problem> {
        let mut story = Story::default();
        if self.earliest() > 0 && self.history.orders.first().is_some_and(|it| it.asked.is_none()) {
            story.end_chapter(self);
            return story.failure.map_or(Ok(story.chapters), Err);
        }
        let first = |mut problems: Vec<Problem>| problems.remove(0);
        let files = Folder { root: Root::Memory, held: self.files.held.clone() };
        let document = Document::read(files, &self.main_file).map_err(first)?;
        let mut copy = Game::compile(&document, &self.setup).map_err(first)?;
        copy.watchful = false;
        let (mut facts, started) =
            copy.noting(Facts::telling(story).into(), |game| game.restart(self.setup.seed));
        started?;
        for given in &self.history.orders {
            if let Order::Answer(answer) = &given.order {
                facts.before_answer(&copy, answer);
            }
            let outcome;
            (facts, outcome) = copy.noting(facts, |game| game.give(given.order.clone()));
            outcome.map_err(|why| {
                Problem::error(&self.main_file, format!("the game does not replay: {why}"))
            })?;
        }
        facts.end(&copy, None);
        let mut story = facts.story.unwrap_or_default();
        story.chapters.dedup_by_key(|chapter| chapter.turn);
        story.failure.map_or(Ok(story.chapters), Err)
    }
}
