//! Where a game stands in its sequence of play.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Value;

/// One playing of a phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PhaseRun {
    /// An index into the rules' phases.
    pub phase: usize,
    pub side: Option<usize>,
}

/// The events that the sequence of play raises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    GameStart,
    GameResume,
    TurnStart,
    PhaseStart,
    PhaseEnd,
    TurnEnd,
    GameEnd,
}

impl Event {
    pub fn name(self) -> &'static str {
        match self {
            Event::GameStart => "game_start",
            Event::GameResume => "game_resume",
            Event::TurnStart => "turn_start",
            Event::PhaseStart => "phase_start",
            Event::PhaseEnd => "phase_end",
            Event::TurnEnd => "turn_end",
            Event::GameEnd => "game_end",
        }
    }
}

/// Something still to be done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Task {
    Turn(u32),
    /// Goes to where the scenario starts, within these phases.
    Enter(Rc<[PhaseRun]>),
    /// Starts a phase, if its condition holds.
    Open(PhaseRun),
    /// Plays the innermost open phase once.
    Play,
    /// Plays it again, unless its `repeat_until` holds.
    Repeat,
    Close,
    /// Runs the innermost open phase's step.
    Step,
    Emit(Event),
    /// Runs a step that a script pushed.
    Call(Rc<str>, Rc<[Value]>),
    /// Settles who won.
    Judge,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Verdict {
    pub winner: Option<usize>,
    pub level: Option<Rc<str>>,
    pub reason: Option<Rc<str>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ScorePart {
    pub side: usize,
    pub part: Rc<str>,
    pub points: f64,
}

/// The part of the state that is small enough to copy at every step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub turn: u32,
    /// The open phases, outermost first.
    pub phases: Vec<PhaseRun>,
    /// What is left to do, last first. The game is over when it is empty.
    pub agenda: Vec<Task>,
    /// How many dice have been rolled.
    pub dice_used: u64,
    pub score: Rc<Vec<ScorePart>>,
    pub verdict: Option<Verdict>,
}

impl Clock {
    pub(super) fn at_set_up() -> Clock {
        Clock {
            turn: 1,
            phases: Vec::new(),
            agenda: vec![
                Task::Judge,
                Task::Emit(Event::GameEnd),
                Task::Turn(1),
                Task::Emit(Event::GameStart),
            ],
            dice_used: 0,
            score: Rc::default(),
            verdict: None,
        }
    }

    /// The innermost open phase.
    pub fn phase(&self) -> Option<PhaseRun> {
        self.phases.last().copied()
    }

    /// Whether the turn that the game starts in has yet to begin.
    pub fn is_setting_up(&self) -> bool {
        let opens = |task: &Task| matches!(task, Task::Enter(_)) || *task == Task::Turn(self.turn);
        self.phases.is_empty() && self.agenda.iter().any(opens)
    }

    /// The turn that what happens now is recorded under. The set-up's is 0.
    pub fn turn_of_record(&self) -> u32 {
        if self.is_setting_up() { 0 } else { self.turn }
    }

    /// Puts tasks ahead of all others, to be done in the order given.
    pub fn do_next(
        &mut self,
        tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>,
    ) {
        self.agenda.extend(tasks.into_iter().rev());
    }

    /// Drops all but the end of the game.
    pub fn skip_to_end(&mut self) {
        self.phases.clear();
        self.agenda.retain(|task| matches!(task, Task::Judge | Task::Emit(Event::GameEnd)));
    }

    pub fn score_of(&self, side: usize) -> f64 {
        self.score.iter().filter(|part| part.side == side).fold(0.0, |sum, part| sum + part.points)
    }
}
