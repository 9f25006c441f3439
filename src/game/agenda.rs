//! The turn's phases, and how far play has got through them.
//!
//! Invariant: what lies behind is told as it happened. What lies ahead is a forecast, since a
//! phase's `when` is asked again when its time comes.

use super::Game;
use crate::state::{Event, PhaseRun, Task};

/// One playing of a phase in the present turn. A phase for each side is played once for each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnPhase {
    pub name: String,
    pub title: String,
    pub side: Option<String>,
    pub status: PhaseStatus,
    /// Those within it, in order.
    pub phases: Vec<TurnPhase>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PhaseStatus {
    Done,
    /// It is being played, or one within it is.
    Current,
    Ahead,
    /// It was left out, or would be if its time came now.
    Skipped,
}

/// Phases for each side, one within another, could multiply without end.
const MAX_LISTED: usize = 1000;

impl Game {
    /// The phases of the present turn, in order, up to 1,000 of them. There are none once the game
    /// is over.
    pub fn sequence(&self) -> Vec<TurnPhase> {
        let clock = self.runtime.state().clock.clone();
        let goes_on = |task: &Task| {
            matches!(task, Task::Turn(_) | Task::Enter(_) | Task::Emit(Event::TurnEnd))
        };
        if self.result().is_some() {
            return Vec::new();
        }
        let status = match clock.agenda.iter().any(goes_on) {
            _ if clock.is_setting_up() => PhaseStatus::Ahead,
            true => PhaseStatus::Current,
            false => PhaseStatus::Done,
        };
        let (turn, mut room) = (PhaseRun { phase: 0, side: None }, MAX_LISTED);
        self.runtime.on_one_budget(|| self.phases_within(turn, status, 0, &mut room))
    }

    fn phases_within(
        &self,
        outer: PhaseRun,
        status: PhaseStatus,
        depth: usize,
        room: &mut usize,
    ) -> Vec<TurnPhase> {
        let mut phases = Vec::new();
        for task in self.openings(outer.phase, outer.side) {
            let (Task::Open(run), 1..) = (task, *room) else { break };
            *room -= 1;
            let (phase, status) =
                (&self.runtime.phases[run.phase], self.status(run, status, depth));
            phases.push(TurnPhase {
                name: phase.name.clone(),
                title: phase.title.clone(),
                side: run.side.map(|side| self.scenario().sides[side].clone()),
                status,
                phases: self.phases_within(run, status, depth + 1, room),
            });
        }
        phases
    }

    /// `outer` is the status of the phase that this one lies in, and `depth` counts those.
    fn status(&self, run: PhaseRun, outer: PhaseStatus, depth: usize) -> PhaseStatus {
        let state = self.runtime.state();
        let (open, agenda) = (state.clock.phases.get(depth), &state.clock.agenda);
        let is_ahead = match outer {
            PhaseStatus::Skipped => return outer,
            PhaseStatus::Current if open == Some(&run) => return outer,
            PhaseStatus::Current => {
                agenda.contains(&Task::Open(run)) || open.is_none() && agenda.contains(&Task::Play)
            }
            _ => outer == PhaseStatus::Ahead,
        };
        let was_played = state.was_played(run).filter(|_| !is_ahead);
        drop(state);
        // A condition may read what the phases before it have yet to write, and so fail now.
        let holds = || self.runtime.holds(&self.runtime.phases[run.phase].when, run.side);
        match was_played.unwrap_or_else(|| holds().unwrap_or(true)) {
            false => PhaseStatus::Skipped,
            true if is_ahead => PhaseStatus::Ahead,
            true => PhaseStatus::Done,
        }
    }
}
