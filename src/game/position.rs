//! A position as a scenario of its own.
//!
//! Invariant: given the same dice and orders, the new scenario plays on just as the game does
//! from where its step in progress began.

use std::collections::HashSet;

use super::{Game, UnitStatus};
use crate::board::Speller;
use crate::catalog::TrackValue;
use crate::hex::Hexside;
use crate::problem::Problem;
use crate::scenario::{Document, Edit, Map, PushedStep, Stage, Start};
use crate::state::{Event, PhaseRun, State, TableId, Task};

/// A scenario that starts from a position.
pub struct Sequel {
    /// It has no folder yet: see [`Document::save_as`].
    pub document: Document,
    /// How many of the latest orders it leaves out, as part of a step that is not over.
    pub orders_left_out: usize,
    /// Whether two variables held one table. Each now has a copy.
    pub tables_copied: bool,
}

impl Game {
    /// The position as a new scenario, with the scripts that this game runs on.
    pub fn to_scenario(&self) -> Result<Sequel, Problem> {
        let failed = |cause: String| {
            Problem::error(&self.main_file, format!("this position cannot be a scenario: {cause}"))
        };
        let mut state = self.runtime.state().clone();
        let step = self.history.steps.last().filter(|_| self.decision.is_some());
        step.inspect(|(mark, _)| state.rewind(mark));
        let mut speller = Speller::new(self.board(), &state);
        let start = self.start_of(&state, &mut speller).map_err(failed)?;

        let mut document = Document::copy_of(self.files.clone(), &self.main_file)
            .map_err(|mut problems| problems.remove(0))?;
        let gallery = &self.catalog().gallery;
        document.pictures = gallery.carried.as_ref().map(|_| gallery.clone()).unwrap_or_default();
        let params = self
            .setup
            .params
            .iter()
            .map(|(name, value)| Edit::Param { name: name.clone(), value: Some(value.clone()) });
        let edits = [Edit::Title(self.title_from(start.turn)), self.holders_edit(&state)?];
        (edits.into_iter().chain(params))
            .chain(map_edits(&self.scenario().map, &self.board().map_now(&state)))
            .chain(self.unit_edits(&state))
            .chain(self.chit_edits(&state))
            .chain([Edit::Start(Some(start.into()))])
            .for_each(|edit| document.apply(edit));
        Ok(Sequel {
            document,
            orders_left_out: step.map_or(0, |(_, before)| self.orders_given() - before),
            tables_copied: speller.shared,
        })
    }

    fn title_from(&self, turn: u32) -> String {
        const JOIN: &str = ", from turn ";
        let title = &self.scenario().title;
        let earlier = title.rsplit_once(JOIN).filter(|(_, turn)| turn.parse::<u32>().is_ok());
        format!("{}{JOIN}{turn}", earlier.map_or(title.as_str(), |(stem, _)| stem))
    }

    fn start_of(&self, state: &State, speller: &mut Speller) -> Result<Start, String> {
        let ids = |status| {
            let units = state.units().filter(|(_, unit)| unit.status == status);
            units.map(|(_, unit)| unit.identity.id.clone()).collect()
        };
        let mut start = Start {
            turn: state.clock.turn,
            underway: true,
            eliminated: ids(UnitStatus::Eliminated),
            exited: ids(UnitStatus::Exited),
            vars: speller.table(TableId::VARS, 0)?,
            stores: speller.table(TableId::STORES, 0)?,
            ..Start::default()
        };
        start.stores.retain(|_, store| store.as_object().is_none_or(|map| !map.is_empty()));
        for part in state.clock.score.iter() {
            let side = self.scenario().sides[part.side].clone();
            start.scores.entry(side).or_default().insert(part.part.to_string(), part.points);
        }
        let runs = self.read_agenda(state, speller, &mut start)?;
        let phases = &self.runtime.phases;
        let sides = runs.iter().filter(|run| phases[run.phase].each_side).flat_map(|run| run.side);
        start.sides = sides.map(|side| self.scenario().sides[side].clone()).collect();
        start.phase = runs.last().map(|run| phases[run.phase].name.clone());
        Ok(start)
    }

    /// Notes in `start` what is to be done next, and gives the phases in which.
    fn read_agenda(
        &self,
        state: &State,
        speller: &mut Speller,
        start: &mut Start,
    ) -> Result<Vec<PhaseRun>, String> {
        let mut runs = state.clock.phases.clone();
        for task in state.clock.agenda.iter().rev() {
            match task {
                Task::Call(rule, args) => {
                    let args = args.iter().map(|arg| speller.value(arg));
                    let args = args.collect::<Result<_, _>>()?;
                    start.steps.push(PushedStep { rule: rule.to_string(), args });
                }
                Task::Emit(Event::GameStart) => start.underway = false,
                Task::Emit(Event::GameResume) => {}
                Task::Enter(within) => runs = within.to_vec(),
                Task::Close => drop(runs.pop()),
                Task::Emit(Event::GameEnd) | Task::Judge => break,
                next => {
                    match next {
                        Task::Turn(turn) => start.turn = *turn,
                        Task::Open(run) => runs.push(*run),
                        Task::Play | Task::Step => start.stage = Stage::Play,
                        Task::Repeat => start.stage = Stage::Repeat,
                        Task::Emit(Event::PhaseEnd | Event::TurnEnd) => start.stage = Stage::End,
                        _ => {}
                    }
                    return Ok(runs);
                }
            }
        }
        Err("the game is over".into())
    }

    fn unit_edits(&self, state: &State) -> impl Iterator<Item = Edit> {
        state.units().filter_map(|(id, now)| {
            let (first, mut unit) =
                (self.scenario().units.get(id.index()), self.board().unit_now(state, id));
            let given = first.map(|first| first.fields.clone()).unwrap_or_default();
            let mut values = std::mem::replace(&mut unit.fields, given);
            for field in &self.catalog().fields {
                let value = values.swap_remove(&field.name).unwrap_or_default();
                let listed = unit.fields.get(&field.name).unwrap_or(&field.default);
                if field.accept(listed).ok() != field.accept(&value).ok() {
                    unit.fields.insert(field.name.clone(), value);
                }
            }
            let is_coming = matches!(now.status, UnitStatus::Waiting | UnitStatus::InTransit);
            unit.arrives.take_if(|_| !is_coming);
            match first {
                Some(first) if unit == *first => None,
                Some(_) => Some(Edit::ReplaceUnit { id: unit.id.clone(), unit }),
                None => Some(Edit::AddUnit(unit)),
            }
        })
    }

    fn chit_edits(&self, state: &State) -> [Edit; 3] {
        let board = self.board();
        let mut tracks = board.tracks_now(state);
        for track in &board.catalog.tracks {
            let is_listed = board.scenario.tracks.contains_key(&track.name);
            if !is_listed && tracks[&track.name] == track.default {
                tracks.shift_remove(&track.name);
            }
        }
        let tracks = tracks.into_iter().map(|(name, n)| (name, TrackValue::Number(n))).collect();
        let (markers, owners) = (board.markers_now(state), board.owners_now(state));
        [Edit::Tracks(tracks), Edit::Markers(markers), Edit::Owners(owners)]
    }

    /// Gives each objective the side that holds all of it, if one does.
    fn holders_edit(&self, then: &State) -> Result<Edit, Problem> {
        // Only the rules know who holds a hex, and they see only the game's own state.
        let now = self.runtime.swap_state(then.clone()).map_err(|problem| *problem)?;
        let stakes = self.runtime.stakes();
        self.runtime.swap_state(now).map_err(|problem| *problem)?;
        let (stakes, scenario) = (stakes.map_err(|problem| *problem)?, self.scenario());
        let mut objectives = scenario.objectives.clone();
        if !then.clock.agenda.contains(&Task::Emit(Event::GameStart)) {
            for objective in &mut objectives {
                let hexes: HashSet<_> = objective.hexes(&scenario.map).iter().collect();
                let own = stakes.iter().filter(|at| hexes.contains(&self.board().hex(at.hex)));
                let holders: HashSet<_> = own.map(|stake| stake.held_by).collect();
                let sole = holders.iter().next().filter(|_| holders.len() == 1);
                objective.held_by = sole.and_then(|side| Some(scenario.sides[(*side)?].clone()));
            }
        }
        Ok(Edit::Objectives(objectives))
    }
}

/// The edits that make one map's terrain, fields, hexsides and routes those of another.
fn map_edits(first: &Map, now: &Map) -> Vec<Edit> {
    let painted = first.terrain.keys().chain(now.terrain.keys());
    let mut edits: Vec<Edit> = painted
        .filter(|hex| first.terrain_at(**hex) != now.terrain_at(**hex))
        .map(|hex| Edit::Paint { hexes: vec![*hex], terrain: now.terrain_at(*hex).into() })
        .collect();
    edits.extend(Edit::fields_between(first, now));
    for (has, lacks, present) in [(first, now, false), (now, first, true)] {
        let known: HashSet<_> = edges(lacks).collect();
        edits.extend(edges(has).filter(|edge| !known.contains(edge)).map(|(name, hexside)| {
            match has.routes.contains_key(name) {
                true => Edit::Route { hexside, route: name.into(), present },
                false => Edit::Hexside { hexside, feature: name.into(), present },
            }
        }));
    }
    edits
}

/// Each hexside's features, and the routes that cross it.
fn edges(map: &Map) -> impl Iterator<Item = (&str, Hexside)> {
    let features =
        map.hexsides.iter().flat_map(|(name, all)| all.iter().map(move |side| (name, *side)));
    let routes = map.routes.iter().flat_map(|(name, chains)| {
        let steps = chains.iter().flat_map(|chain| chain.windows(2));
        steps.filter_map(move |pair| Some((name, Hexside::new(pair[0], pair[1])?)))
    });
    let routes = routes.map(|(name, side)| (name, side.undirected()));
    features.chain(routes).map(|(name, side)| (name.as_str(), side))
}
