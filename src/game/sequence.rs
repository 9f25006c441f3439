//! Walks the sequence of play, from one decision to the next.

use super::Game;
use crate::board::Fallible;
use crate::script::Progress;
use crate::state::{Event, PhaseRun, Task};

impl Game {
    /// Plays until somebody must decide or the game is over. `progress` is where the step that was
    /// just answered has got to.
    pub(super) fn play_on(&mut self, progress: Option<Progress>) -> Fallible<()> {
        /// How many turns a hurried game may go between looks for hidden state.
        const STRETCH: u32 = 16;
        let stretch = self.history.last_turn().map(|turn| turn / STRETCH);
        self.walk(progress, |_| false)?;
        let is_due = stretch.is_some_and(|it| it != self.turn_of_record() / STRETCH);
        if self.watchful || self.decision.is_none() || is_due {
            self.runtime.check_hidden_state()?;
        }
        if self.has_secrets() && self.is_true() {
            return self.settle_secrets();
        }
        if self.watchful { self.runtime.check_answerable() } else { Ok(()) }
    }

    /// Plays what comes before the first turn.
    pub(super) fn run_set_up(&mut self) -> Fallible<()> {
        self.walk(None, |task| matches!(task, Task::Turn(_) | Task::Enter(_)))?;
        self.runtime.check_hidden_state()
    }

    fn walk(
        &mut self,
        progress: Option<Progress>,
        halts_at: impl Fn(&Task) -> bool,
    ) -> Fallible<()> {
        self.decision = None;
        if let Some(Progress::Asks(decision)) = progress {
            self.decision = Some(decision);
            return Ok(());
        }
        let asked = self.runtime.on_one_budget(|| -> Fallible<_> {
            while self.runtime.state().clock.agenda.last().is_some_and(|task| !halts_at(task)) {
                let may_ask = matches!(
                    self.runtime.state().clock.agenda.last(),
                    Some(Task::Step | Task::Emit(_) | Task::Call(..))
                );
                let before = may_ask.then(|| self.runtime.state().mark());
                let task = self
                    .runtime
                    .state_mut()
                    .clock
                    .agenda
                    .pop()
                    .expect("the agenda has a last task");
                self.facts.iter().for_each(|facts| facts.borrow_mut().before_task(self, &task));
                if let Progress::Asks(decision) = self.do_task(task)? {
                    return Ok(before.zip(Some(decision)));
                }
            }
            Ok(None)
        })?;
        if let Some((before, decision)) = asked {
            self.history.note_step(before);
            self.decision = Some(decision);
        }
        Ok(())
    }

    fn do_task(&self, task: Task) -> Fallible<Progress> {
        let runtime = &self.runtime;
        let open = runtime.state().clock.phase();
        let (phase, side) =
            (open.map(|run| &runtime.phases[run.phase]), open.and_then(|run| run.side));
        runtime
            .count_task(phase, if let Task::Call(name, _) = &task { Some(name) } else { None })?;
        let next: Vec<Task> = match (task, phase) {
            (Task::Step, _) => return runtime.start_phase_step(),
            (Task::Emit(event), _) => return runtime.start_event(event),
            (Task::Call(name, args), _) => return runtime.start_call(name, args),
            (Task::Turn(turn), _) => {
                runtime.state_mut().clock.turn = turn;
                let later = (turn < self.scenario().turns).then_some(Task::Turn(turn + 1));
                let phases = self.openings(0, None);
                [Task::Emit(Event::TurnStart)]
                    .into_iter()
                    .chain(phases)
                    .chain([Task::Emit(Event::TurnEnd)])
                    .chain(later)
                    .collect()
            }
            (Task::Enter(runs), _) => {
                runtime.state_mut().clock.phases = runs.to_vec();
                Vec::new()
            }
            (Task::Open(run), _) if runtime.holds(&runtime.phases[run.phase].when, run.side)? => {
                runtime.state_mut().note_opening(run, true);
                runtime.state_mut().clock.phases.push(run);
                vec![
                    Task::Emit(Event::PhaseStart),
                    Task::Play,
                    Task::Emit(Event::PhaseEnd),
                    Task::Close,
                ]
            }
            (Task::Play, Some(phase)) if phase.has_step() => vec![Task::Step, Task::Repeat],
            (Task::Play, _) => open
                .iter()
                .flat_map(|run| self.openings(run.phase, side))
                .chain([Task::Repeat])
                .collect(),
            (Task::Repeat, Some(phase)) if !runtime.holds(&phase.repeat_until, side)? => {
                vec![Task::Play]
            }
            (Task::Close, _) => {
                runtime.state_mut().clock.phases.pop();
                Vec::new()
            }
            (Task::Judge, _) if runtime.state().clock.verdict.is_none() => {
                let verdict = runtime.verdict()?;
                runtime.state_mut().clock.verdict = Some(verdict);
                Vec::new()
            }
            (Task::Open(run), _) => {
                runtime.state_mut().note_opening(run, false);
                Vec::new()
            }
            (Task::Repeat | Task::Judge, _) => Vec::new(),
        };
        runtime.state_mut().clock.do_next(next);
        Ok(Progress::Done)
    }

    /// The tasks that open each phase within `outer`, which is being played for `side`.
    pub(super) fn openings(&self, outer: usize, side: Option<usize>) -> Vec<Task> {
        let phases = &self.runtime.phases;
        let mut tasks = Vec::new();
        for &phase in &phases[outer].inner {
            let open = |side| Task::Open(PhaseRun { phase, side });
            if phases[phase].each_side {
                tasks.extend((0..self.scenario().sides.len()).map(Some).map(open));
            } else {
                tasks.push(open(side));
            }
        }
        tasks
    }
}
