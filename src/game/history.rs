//! Answers, and taking them back. Undo, rollback and loading are one act: go back to where a step
//! began, and give its answers again.

use std::rc::Rc;

use super::{Answer, Game, Rejection};
use crate::board::{Objection, Ruling};
use crate::problem::Problem;
use crate::state::{Mark, PhaseRun, Phrase, Task, Value};

/// The most decisions in one turn, and the most millions of instructions that its steps may run: so
/// many, and so many more for each unit. They stop a script that asks without end.
const MAX_DECISIONS: [usize; 2] = [5000, 100];
const MAX_WORK: [usize; 2] = [1000, 1];

/// Something that the players did.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Order {
    Answer(Answer),
    /// They agreed to end the game and score it as it stood.
    Stop,
    /// This side gave up.
    Concede(String),
}

/// The decision that an order answered.
#[derive(Clone)]
pub(super) struct Asked {
    pub side: String,
    pub kind: String,
    /// What the order's button said, if the rules gave it words.
    pub caption: Option<String>,
}

#[derive(Clone)]
pub(super) struct Given {
    pub order: Order,
    pub turn: u32,
    pub phase: Option<PhaseRun>,
    /// The length of the log before it.
    pub log: usize,
    /// How many dice had been rolled before it.
    pub dice: u64,
    pub asked: Option<Asked>,
    /// Whether the decision was one of moving units.
    pub among_moves: bool,
    /// In a match, whether it showed its side anything that was hidden.
    pub has_revealed: bool,
    /// The instructions that it and the turn's earlier orders took.
    work: f64,
}

impl Given {
    /// An order from before a snapshot, which is kept but cannot be replayed.
    pub fn long_ago(order: Order) -> Given {
        Given {
            order,
            turn: 0,
            phase: None,
            log: 0,
            dice: 0,
            asked: None,
            among_moves: false,
            has_revealed: false,
            work: 0.0,
        }
    }
}

#[derive(Default)]
pub(super) struct History {
    pub orders: Vec<Given>,
    /// Where each step that asked anything began, and how many orders came before it.
    pub steps: Vec<(Mark, usize)>,
    /// Orders taken back, the latest last.
    pub undone: Vec<Given>,
    /// The length of the log at each point where a roll was taken back.
    pub undone_rolls: Vec<usize>,
    /// While an earlier position is looked at, how many orders the game has really had.
    pub latest: usize,
    pub offer: Option<super::ending::Offer>,
}

impl History {
    pub fn note_step(&mut self, start: Mark) {
        self.steps.push((start, self.orders.len()));
    }

    pub fn last_turn(&self) -> Option<u32> {
        self.orders.last().map(|given| given.turn)
    }
}

impl Game {
    /// Answers the pending decision, and plays on to the next.
    pub fn answer(&mut self, answer: Answer) -> Result<(), Rejection> {
        self.give_new(Order::Answer(answer))
    }

    /// Gives an answer that the rules offered, so that even a refusal is a fault of theirs.
    pub(crate) fn answer_as_offered(&mut self, answer: Answer) -> Result<(), Problem> {
        self.answer(answer).map_err(|rejection| match rejection {
            Rejection::Failed(problem) => problem,
            Rejection::Refused(refusal) => {
                let (file, line) = refusal.source.unzip();
                let cause = format!("rule {} refused an order that had been allowed", refusal.rule);
                Problem::error(file.unwrap_or_else(|| self.main_file().into()), cause)
                    .at_line(line)
                    .with_help(refusal.reason)
            }
        })
    }

    pub(super) fn give_new(&mut self, order: Order) -> Result<(), Rejection> {
        self.check_latest()?;
        let lines = self.runtime.state().log().len();
        self.give(order)?;
        self.history.undone.clear();
        self.history.latest = 0;
        self.history.undone_rolls.retain(|line| *line <= lines);
        Ok(())
    }

    /// Carries out an order. If a script fails, the game goes back to where it was.
    pub(super) fn give(&mut self, order: Order) -> Result<(), Rejection> {
        let before = self.history.orders.len();
        let result = self.carry_out(order);
        if let Err(Rejection::Failed(_)) = result {
            self.forget_hidden_state();
            self.rewind(before)?;
        }
        result
    }

    /// The instructions that a turn's orders have taken so far. It fails if the turn is over a limit.
    fn work_in(&self, turn: u32) -> Result<f64, Rejection> {
        let (orders, units) = (&self.history.orders, self.runtime.state().units().len());
        let [decisions, millions] =
            [MAX_DECISIONS, MAX_WORK].map(|[base, each]| base + each * units);
        let work = orders.last().filter(|last| last.turn == turn).map_or(0.0, |last| last.work);
        let limit = match orders.len().checked_sub(decisions) {
            Some(first) if orders[first].turn == turn => format!("{decisions} decisions"),
            _ if work > 1e6 * millions as f64 => format!("{millions} million instructions"),
            _ => return Ok(work),
        };
        let cause = format!(
            "this turn is over the limit of {limit}. Look for a step that asks without end."
        );
        Err(Rejection::Failed(self.runtime.problem_at_question(&cause).at_limit()))
    }

    /// How many answers the step in progress has had. Taking an order back gives them all again.
    pub(crate) fn answers_in_step(&self) -> usize {
        self.history.steps.last().map_or(0, |(_, before)| self.history.orders.len() - before)
    }

    pub(super) fn carry_out(&mut self, order: Order) -> Result<(), Rejection> {
        let Some(among_moves) = self.decision.as_ref().map(|decision| !decision.movers.is_empty())
        else {
            let over: Ruling<()> =
                Err(Objection::of_core(Phrase::new("There is nothing to decide.", [])));
            return self.ruled(Ok(over));
        };
        let turn = self.turn_of_record();
        let work = self.work_in(turn)? - self.runtime.work_done();
        let (phase, log, dice) = {
            let state = self.runtime.state();
            (state.clock.phase(), state.log().len(), state.clock.dice_used)
        };
        let mut unknown = None;
        let progress = match &order {
            Order::Answer(answer) if self.acts_truly() => {
                let progress;
                (progress, unknown) = self.resume_unmasked(answer)?;
                Some(progress)
            }
            Order::Answer(answer) => Some(self.ruled(self.runtime.resume(answer))?),
            Order::Stop | Order::Concede(_) => {
                if self.acts_truly() {
                    self.wear(None)?;
                }
                self.runtime.abandon_step();
                let clock = &mut self.runtime.state_mut().clock;
                clock.skip_to_end();
                if let Order::Concede(side) = &order {
                    clock.do_next([Task::Call(
                        "concede".into(),
                        [Value::Text(side.as_str().into())].into(),
                    )]);
                }
                None
            }
        };
        let asked = self.decision.take().map(|decision| {
            let mut decision = Rc::unwrap_or_clone(decision);
            let caption = match &order {
                Order::Answer(Answer::Label(label)) => decision.labels.remove(label),
                Order::Answer(Answer::Action(action)) => decision.labels.remove(&action.name),
                _ => None,
            };
            Asked { side: decision.side, kind: decision.kind, caption }
        });
        let watched =
            unknown.filter(|_| self.setup.is_match).and_then(|it| Some((asked.clone()?.side, it)));
        let has_revealed = false;
        self.history.orders.push(Given {
            order,
            turn,
            phase,
            log,
            dice,
            asked,
            among_moves,
            has_revealed,
            work: 0.0,
        });
        self.play_on(progress)?;
        let work = work + self.runtime.work_done();
        self.history.orders.last_mut().into_iter().for_each(|it| it.work = work);
        if let Some((side, unknown)) = watched {
            let has_revealed = self.has_learnt(&side, &unknown)?;
            self.history
                .orders
                .last_mut()
                .into_iter()
                .for_each(|it| it.has_revealed = has_revealed);
        }
        Ok(())
    }

    /// Puts back any variable that a failed script changed. The failure itself is what is told.
    pub(super) fn forget_hidden_state(&self) {
        self.runtime.check_hidden_state().ok();
    }

    pub(super) fn go_back_to(&mut self, mark: &Mark) {
        self.runtime.abandon_step();
        self.runtime.drop_notes();
        self.runtime.state_mut().rewind(mark);
        if self.is_true() {
            self.mask.take();
        }
        self.decision = None;
    }

    /// Goes back to the position after the first `count` orders.
    pub(super) fn rewind(&mut self, count: usize) -> Result<(), Rejection> {
        let steps = &mut self.history.steps;
        steps.truncate(steps.partition_point(|(_, before)| *before <= count));
        let Some((mark, before)) = steps.pop() else { return Ok(()) };
        let again = self.history.orders.split_off(before);
        self.go_back_to(&mark);
        self.play_on(None)?;
        again.into_iter().take(count - before).try_for_each(|given| self.carry_out(given.order))
    }

    /// How many orders lead to the position.
    pub fn orders_given(&self) -> usize {
        self.history.orders.len()
    }

    /// Looks at the decision that an answer would lead to, by giving it and taking it back. There
    /// is nothing to see if a die is rolled first, or if the next decision is not the same side's,
    /// or if the rules hide anything that it might give away.
    pub(crate) fn look_past<T>(
        &mut self,
        answer: &Answer,
        look: impl FnOnce(&mut Game) -> T,
    ) -> Result<Option<T>, Rejection> {
        if self.has_secrets() {
            return Ok(None);
        }
        let moment = |game: &Game| {
            let side = game.decision().map(|decision| decision.side.clone());
            (side, game.runtime.state().clock.dice_used)
        };
        let (before, start) = (self.orders_given(), moment(self));
        self.give(Order::Answer(answer.clone()))?;
        let seen = (moment(self) == start).then(|| look(self));
        self.rewind(before).map(|()| seen)
    }

    pub fn can_undo(&self) -> bool {
        self.earliest() < self.orders_given() && !self.is_binding()
    }

    /// Whether the pending decision only goes on with the last answer: the same step asks the same
    /// side, the answer was no move or attack, and no die has been rolled.
    pub(crate) fn is_follow_up(&self) -> bool {
        let (History { orders, steps, .. }, state) = (&self.history, self.runtime.state());
        let (Some(last), Some(decision)) = (orders.last(), &self.decision) else { return false };
        steps.last().is_some_and(|(_, before)| *before < orders.len())
            && last.asked.as_ref().is_some_and(|asked| asked.side == decision.side)
            && !matches!(last.order, Order::Answer(Answer::Move(_) | Answer::Attack(_)))
            && last.dice == state.clock.dice_used
    }

    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    /// Takes back the last answer and all that it set off, and says whether there was one. The
    /// dice to come stay the same, so taking back a roll is marked in the log.
    pub fn undo(&mut self) -> Result<bool, Rejection> {
        let Some(given) = self.history.orders.last().filter(|_| self.can_undo()).cloned() else {
            return Ok(false);
        };
        let rolled = self.runtime.state().clock.dice_used;
        self.rewind(self.history.orders.len() - 1)?;
        self.history.undone.push(given);
        self.history.latest = 0;
        let state = self.runtime.state();
        let marks = &mut self.history.undone_rolls;
        marks.extend((state.clock.dice_used < rolled).then_some(usize::MAX));
        marks.iter_mut().for_each(|mark| *mark = state.log().len().min(*mark));
        marks.dedup();
        Ok(true)
    }

    /// Gives the answer last taken back, and says whether there was one.
    pub fn redo(&mut self) -> Result<bool, Rejection> {
        let Some(given) = self.history.undone.pop() else { return Ok(false) };
        self.give(given.order).map(|()| true)
    }

    /// Every answer given so far, in order.
    pub fn answers(&self) -> impl DoubleEndedIterator<Item = &Answer> {
        self.history.orders.iter().filter_map(|given| match &given.order {
            Order::Answer(answer) => Some(answer),
            Order::Stop | Order::Concede(_) => None,
        })
    }

    /// How many unit moves and attacks have been ordered. A retreat or an advance, which the
    /// rules offer hex by hex, is not counted as a move.
    pub fn moves_and_battles(&self) -> (usize, usize) {
        let is_move = |given: &&Given| {
            given.among_moves && matches!(given.order, Order::Answer(Answer::Move(_)))
        };
        let battles = self.answers().filter(|answer| matches!(answer, Answer::Attack(_)));
        (self.history.orders.iter().filter(is_move).count(), battles.count())
    }
}
