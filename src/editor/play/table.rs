//! The window's end of a game, which lives on a thread of its own with its [`Umpire`].
//!
//! Invariant: the window never waits for the game. Work is done in the order in which it was
//! asked for, and a click counts only for the question that was on show when it was made.

use std::collections::VecDeque;
use std::ops::Deref;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Weak};
use std::task::Poll;
use std::time::{Duration, Instant};

use egui::Context;

use super::Seats;
use super::shown::{Notice, Shown};
use super::umpire::{Pause, Umpire};
use crate::editor::job::Job;
use crate::game::Game;
use crate::hex::Hex;
use crate::problem::Problem;

/// Work that takes longer than this is named in the window.
const PATIENCE: Duration = Duration::from_millis(400);

const SEEKING: &str = "Going through the game";

type Work = Box<dyn FnOnce(&mut Umpire) + Send>;

/// A game that is being started or loaded.
pub type Opening = Job<Result<Table, Vec<Problem>>>;

pub struct Table {
    shown: Shown,
    ctx: Context,
    /// The thread ends when this is dropped, and skips whatever work is left.
    post: Arc<Sender<Work>>,
    /// The work that has yet to show, each with what to call it.
    pending: VecDeque<(&'static str, Job<Shown>)>,
    /// When the first of it began.
    began: Instant,
    /// The seats as the umpire last heard of them.
    pub seats: Seats,
    /// The window's time when the position began to show.
    since: Option<f64>,
    /// How many orders the timeline is to show, and whether the umpire has been told.
    sought: Option<(usize, bool)>,
    pub pause: Pause,
    pub log: super::log::Log,
    pub viewer: super::sheets::Viewer,
    pub pointing: super::why::Pointing,
    pub preview: super::preview::Preview,
    pub card: super::card::Card,
    turn_title: Asked<u32, Option<String>>,
}

impl Deref for Table {
    type Target = Shown;

    fn deref(&self) -> &Shown {
        &self.shown
    }
}

impl Table {
    /// Starts a thread, and the game that `begin` makes on it.
    pub fn open(
        ctx: &Context,
        begin: impl FnOnce() -> Result<Umpire, Vec<Problem>> + Send + 'static,
    ) -> Opening {
        let ((promise, opening), ctx) = (Job::promised(ctx), ctx.clone());
        std::thread::spawn(move || {
            let mut umpire = match begin() {
                Ok(umpire) => umpire,
                Err(problems) => return promise.keep(Err(problems)),
            };
            let (post, inbox) = channel::<Work>();
            let post = Arc::new(post);
            let wanted: Weak<_> = Arc::downgrade(&post);
            promise.keep(Ok(Table {
                shown: umpire.shown.clone(),
                ctx,
                post,
                pending: VecDeque::new(),
                began: Instant::now(),
                seats: umpire.seats.clone(),
                since: None,
                sought: None,
                pause: umpire.pause.clone(),
                log: Default::default(),
                viewer: Default::default(),
                pointing: Asked::default(),
                preview: Default::default(),
                card: Default::default(),
                turn_title: Asked::default(),
            }));
            let work = inbox.iter().take_while(|_| wanted.strong_count() > 0);
            work.for_each(|work| work(&mut umpire));
        });
        opening
    }

    /// Has the umpire do something, and gives what comes of it. `doing` names it if it is slow.
    pub fn ask<T: Send + 'static>(
        &mut self,
        doing: &'static str,
        work: impl FnOnce(&mut Umpire) -> T + Send + 'static,
    ) -> Job<T> {
        let ((result, job), (update, shown)) = (Job::promised(&self.ctx), Job::promised(&self.ctx));
        // If the thread has died, the promises are dropped and the jobs say so.
        let _ = self.post.send(Box::new(move |umpire| {
            let outcome = work(umpire);
            update.keep(umpire.shown.clone());
            umpire.reveal = None;
            result.keep(outcome);
        }));
        if self.pending.is_empty() {
            self.began = Instant::now();
            self.ctx.request_repaint_after(PATIENCE);
        }
        self.pending.push_back((doing, shown));
        job
    }

    /// [`Table::ask`], for work that only changes what is shown.
    pub fn order(&mut self, doing: &'static str, work: impl FnOnce(&mut Umpire) + Send + 'static) {
        self.ask(doing, work);
    }

    /// Passes on a click that is meant for the question on show.
    pub fn input(&mut self, work: impl FnOnce(&mut Umpire) + Send + 'static) {
        let question = self.question;
        self.order("The rules are working on your order", move |umpire| {
            if umpire.question == question {
                work(umpire);
            } else if umpire.notice.is_none() {
                umpire.note("The game had moved on, so your last click was not used.".into());
            }
        });
    }

    /// Runs `work` on the game's thread, after all that was asked before. It must leave the game
    /// as it finds it. The result holds while [`Table::position`] stays the same: see [`Asked`].
    pub fn with_game<T: Send + 'static>(
        &self,
        ctx: &Context,
        work: impl FnOnce(&mut Game) -> T + Send + 'static,
    ) -> Job<T> {
        let (promise, job) = Job::promised(ctx);
        let _ = self.post.send(Box::new(move |umpire| promise.keep(work(&mut umpire.game))));
        job
    }

    /// A number that changes with the position, and is never the same in two games.
    pub fn position(&self) -> u64 {
        self.now.number
    }

    /// Takes up what the umpire has done, and tells it of any change of seats.
    pub fn catch_up(&mut self, seats: &Seats) {
        while let Some(Poll::Ready(shown)) = self.pending.front().map(|(_, job)| job.poll()) {
            self.pending.pop_front();
            self.began = Instant::now();
            let Some(shown) = shown else {
                let text = "A fault in Sandtable has stopped this game. Start a new one.";
                self.shown.notice = Some(Notice::Note(text.into()));
                self.pause.set(true);
                continue;
            };
            self.since = self.since.filter(|_| shown.now.number == self.position());
            self.shown = Shown { reveal: shown.reveal.or(self.reveal), ..shown };
        }
        self.send_seek();
        if self.seats != *seats {
            self.seats = seats.clone();
            let seats = seats.clone();
            self.order("The rules are working", |umpire| umpire.seat(seats));
        }
    }

    pub fn is_doing(&self, work: &str) -> bool {
        self.pending.iter().any(|(doing, _)| *doing == work)
    }

    /// Goes to the position after `count` orders. Of a run of these, only the latest waits.
    pub fn seek(&mut self, count: usize) {
        self.sought = Some((count, false));
        self.send_seek();
    }

    fn send_seek(&mut self) {
        if !self.is_doing(SEEKING)
            && let Some((count, false)) = self.sought.take()
        {
            self.sought = Some((count, true));
            self.order(SEEKING, move |umpire| umpire.seek(count));
        }
    }

    /// How many orders will be on show, once the umpire has caught up with the timeline.
    pub fn aim(&self) -> usize {
        self.sought
            .map_or(self.now.orders, |(count, _)| count)
            .min(self.now.chronicle.moments.len())
    }

    /// Goes over to another line of play.
    pub fn switch(&mut self, line: usize) {
        self.order("Opening the line of play", move |umpire| umpire.switch(line));
    }

    pub fn take_reveal(&mut self) -> Option<Hex> {
        self.shown.reveal.take()
    }

    /// What the game's thread is doing, once it has been at it for long enough to tell.
    pub fn slow_work(&self) -> Option<&'static str> {
        let (doing, _) = self.pending.front()?;
        let wait = PATIENCE.saturating_sub(self.began.elapsed());
        if !wait.is_zero() {
            self.ctx.request_repaint_after(wait);
        }
        wait.is_zero().then_some(doing)
    }

    /// Has the computer make its next decision, once the last has been on show for long enough.
    pub fn let_computer_play(&mut self) {
        let is_due = self.computer(&self.seats).is_some() && !self.pause.is_on();
        if is_due && self.pending.is_empty() && self.has_stayed() {
            self.order("The computer is thinking", Umpire::let_computer_play);
        }
    }

    /// Whether the last order has been on show for long enough. If not, a frame comes when it has.
    pub fn has_stayed(&mut self) -> bool {
        let now = self.ctx.input(|input| input.time);
        let wait = *self.since.get_or_insert(now) + self.stay * self.seats.delay() - now;
        if wait > 0.0 {
            self.ctx.request_repaint_after(Duration::from_secs_f64(wait));
        }
        wait <= 0.0
    }

    /// The rules' name for a turn.
    pub fn turn_title(&mut self, turn: u32) -> Option<String> {
        let mut asked = std::mem::take(&mut self.turn_title);
        let title = asked.get(self, turn, move |game| game.turn_title(turn).ok()?).cloned();
        self.turn_title = asked;
        title.flatten()
    }
}

/// The answer to a question about the position, kept until the question or the position changes.
pub struct Asked<Key, T> {
    /// The position and the key that were last asked about.
    key: Option<(u64, Key)>,
    job: Option<Job<T>>,
    answer: Option<T>,
}

impl<Key, T> Default for Asked<Key, T> {
    fn default() -> Self {
        Asked { key: None, job: None, answer: None }
    }
}

impl<Key: PartialEq, T: Send + 'static> Asked<Key, T> {
    /// The answer for `key`. While that is on its way, this is the one for the key before in the
    /// same position, so that nothing flickers. Only one question is ever waiting.
    pub fn get(
        &mut self,
        table: &Table,
        key: Key,
        question: impl FnOnce(&mut Game) -> T + Send + 'static,
    ) -> Option<&T> {
        self.answer = Job::take(&mut self.job).or(self.answer.take());
        let key = (table.position(), key);
        if self.key.as_ref().is_some_and(|(position, _)| *position != key.0) {
            (self.job, self.answer) = (None, None);
        }
        if self.job.is_none() && self.key.as_ref() != Some(&key) {
            (self.job, self.key) = (Some(table.with_game(&table.ctx, question)), Some(key));
        }
        self.answer.as_ref()
    }
}
