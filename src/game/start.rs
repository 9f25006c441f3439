//! Starts a game where its scenario's `start` says.
//!
//! Invariant: the agenda is then just what it would be had the game been played to that point.

use super::{Game, UnitStatus};
use crate::problem::{Problem, suggest};
use crate::scenario::{Document, Stage, Start};
use crate::state::{Change, Event, PhaseRun, TableId, Task};

impl Game {
    /// Makes the scenario's `start`, if it has one, part of the set-up.
    pub(super) fn go_to_start(&mut self, document: &Document) -> Result<(), Problem> {
        let Some(start) = &document.scenario().start else { return Ok(()) };
        self.restore_past(start).and_then(|()| self.set_clock(start)).map_err(|cause| {
            let (file, line) = document.locate_key("start");
            crate::script::worded(&file, &format!("in start, {cause}")).at_line(line)
        })?;
        self.origin = self.runtime.state().mark();
        Ok(())
    }

    fn restore_past(&self, start: &Start) -> Result<(), String> {
        let (board, state) = (self.board(), &mut *self.runtime.state_mut());
        for (side, parts) in &start.scores {
            let side = board.find_side(side)?;
            parts.iter().for_each(|(part, points)| state.add_score(side, part, *points));
        }
        for (ids, status) in
            [(&start.eliminated, UnitStatus::Eliminated), (&start.exited, UnitStatus::Exited)]
        {
            let units: Vec<_> = ids.iter().filter_map(|id| board.known_unit(state, id)).collect();
            for unit in units {
                let now = state.unit(unit);
                if now.at.is_none() && now.in_box.is_none() && now.arrives.is_none() {
                    state.change(Change::Place(unit, None, status));
                }
            }
        }
        board.read_table(state, TableId::VARS, &start.vars)?;
        board.read_table(state, TableId::STORES, &start.stores)
    }

    fn set_clock(&self, start: &Start) -> Result<(), String> {
        let turns = self.scenario().turns;
        if start.turn > turns {
            return Err(format!(
                "turn {} comes after the last, which is {turns}. Start earlier, or add turns.",
                start.turn
            ));
        }
        let mut runs = self.runs_to(start)?;
        let rest = self.rest_of_turn(start, &runs);
        if start.stage == Stage::Start {
            runs.pop();
        }
        let first = if start.underway { Event::GameResume } else { Event::GameStart };
        let mut tasks = vec![Task::Emit(first), Task::Enter(runs.into())];
        let state = &mut *self.runtime.state_mut();
        for step in &start.steps {
            if !self.runtime.defines(&step.rule) {
                return Err(format!("there is no rule \"{}\". Take it out of steps.", step.rule));
            }
            let args = step.args.iter().map(|arg| self.board().read_value(state, arg));
            tasks.push(Task::Call(step.rule.as_str().into(), args.collect::<Result<_, _>>()?));
        }
        state.clock.turn = start.turn;
        state.clock.skip_to_end();
        state.clock.do_next(tasks.into_iter().chain(rest));
        Ok(())
    }

    /// The phase to start in and those round it, outermost first.
    fn runs_to(&self, start: &Start) -> Result<Vec<PhaseRun>, String> {
        let phases = &self.runtime.phases;
        let wanted = match &start.phase {
            Some(name) => {
                (1..phases.len()).find(|at| phases[*at].name == *name).ok_or_else(|| {
                    let known = phases[1..].iter().map(|phase| phase.name.as_str());
                    format!("there is no phase \"{name}\". {}", suggest(name, known))
                })?
            }
            None if start.sides.is_empty() => return Ok(Vec::new()),
            None => (phases.iter().position(|phase| phase.each_side))
                .ok_or("no phase is played by each side in turn. Leave side out.")?,
        };
        let outer = |phase: &usize| phases.iter().position(|outer| outer.inner.contains(phase));
        let chain: Vec<usize> = std::iter::successors(Some(wanted), outer).collect();
        let (mut runs, mut given, mut side) = (Vec::new(), start.sides.iter(), None);
        for &phase in chain.iter().rev().skip(1) {
            if phases[phase].each_side {
                side = Some(given.next().map_or(Ok(0), |side| self.board().find_side(side))?);
            }
            runs.push(PhaseRun { phase, side });
        }
        Ok(runs)
    }

    /// All that is left to do from the start, up to the opening of the next turn.
    fn rest_of_turn(&self, start: &Start, runs: &[PhaseRun]) -> Vec<Task> {
        let end = [Task::Emit(Event::PhaseEnd), Task::Close];
        let mut tasks = match (runs.last(), start.stage) {
            (None, Stage::Start) => return vec![Task::Turn(start.turn)],
            (None, Stage::Play) => self.openings(0, None),
            (None, _) => Vec::new(),
            (Some(run), Stage::Start) => vec![Task::Open(*run)],
            (Some(_), Stage::Play) => [&[Task::Play], &end[..]].concat(),
            (Some(_), Stage::Repeat) => [&[Task::Repeat], &end[..]].concat(),
            (Some(_), Stage::End) => end.to_vec(),
        };
        for (depth, run) in runs.iter().enumerate().rev() {
            let outer = runs[..depth].last();
            let beside = self.openings(outer.map_or(0, |o| o.phase), outer.and_then(|o| o.side));
            tasks.extend(beside.into_iter().skip_while(|task| *task != Task::Open(*run)).skip(1));
            if outer.is_some() {
                tasks.extend([Task::Repeat].into_iter().chain(end.clone()));
            }
        }
        tasks.push(Task::Emit(Event::TurnEnd));
        tasks.extend((start.turn < self.scenario().turns).then_some(Task::Turn(start.turn + 1)));
        tasks
    }
}
