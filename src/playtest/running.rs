//! A study while it is played.
//!
//! Invariant: runs are played one after another, and each game is added under one lock. So the
//! results can be looked at, or the study cancelled, at any moment.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::pool::{self, Played};
use super::{Results, Study};
use crate::problem::Problem;

/// The fewest games on which [`Study::until`] stops a run.
const FEWEST: u64 = 30;

/// [`Study::until`] gives a run up once this many games have failed, if they are most of it.
const HOPELESS: u64 = 100;

type Outcome = Result<Results, Vec<Problem>>;

/// Gets the results and each game as it is added to them, with the index of its run.
pub(crate) type Observer<'a> = dyn FnMut(&Results, (usize, &Played)) + Send + 'a;

/// How far a study has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// Games, in all the runs.
    pub played: u64,
    /// It is a forecast when the study tunes a param or stops at a precision.
    pub total: u64,
    /// `None` until a game has ended.
    pub time_left: Option<Duration>,
}

#[derive(Default)]
struct Live {
    results: Option<Results>,
    /// The run that is being played, since when, and how many games each run may have.
    run: usize,
    since: Option<Instant>,
    quotas: Vec<u64>,
    /// How many more runs a search is likely to add.
    unplanned: u64,
    /// Seconds for each game of the last run that ended.
    pace: Option<f64>,
}

/// What those who play a study share with those who watch it.
#[derive(Default)]
pub(crate) struct Lab {
    live: Mutex<Live>,
    cancel: Arc<AtomicBool>,
}

impl Lab {
    fn live(&self) -> MutexGuard<'_, Live> {
        self.live.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with<T>(&self, act: impl FnOnce(&mut Results) -> T) -> T {
        act(self.live().results.as_mut().expect("the study has been planned"))
    }

    pub fn cancel(&self) {
        self.cancel.store(true, Relaxed);
    }

    /// Plays a study to its end, or until it is cancelled.
    pub fn conduct(&self, study: &Study, jobs: usize, observe: &mut Observer) -> Outcome {
        let (results, mut search) = study.plan()?;
        let paired = if results.pairs.is_some() { 2 } else { 1 };
        self.live().results = Some(results);
        let mut next = 0;
        loop {
            if let Some(search) = &mut search {
                self.with(|results| (next == results.runs.len()).then(|| search.go_on(results)));
                self.live().unplanned = search.runs_left();
            }
            if next == self.with(|results| results.runs.len()) {
                break;
            }
            let together = if next == 0 { paired } else { 1 };
            if !self.play(study, next..next + together, jobs, observe)? {
                self.with(|results| results.was_cancelled = true);
                break;
            }
            next += together;
        }
        self.live().run = usize::MAX;
        Ok(self.with(|results| results.clone()))
    }

    /// Plays some runs side by side, and says whether they came to their end.
    fn play(
        &self,
        study: &Study,
        indices: std::ops::Range<usize>,
        jobs: usize,
        observe: &mut Observer,
    ) -> Result<bool, Vec<Problem>> {
        let (first, started) = (indices.start, Instant::now());
        let (runs, quotas) = self.with(|results| {
            let quotas = results.runs.iter().map(|run| study.share(run.batch.games));
            (results.runs[indices].to_vec(), quotas.map(|it| it.end - it.start).collect::<Vec<_>>())
        });
        let (mut left, mut played) = (quotas[first], 0);
        let mut live = self.live();
        (live.run, live.since, live.quotas) = (first, Some(started), quotas);
        drop(live);
        let entrants: Vec<_> = runs.iter().map(|run| (&run.subject.document, &run.batch)).collect();
        pool::play(&entrants, study.share(runs[0].batch.games), jobs, &self.cancel, |round| {
            self.with(|results| {
                if let (Some(pairs), [one, other]) = (&mut results.pairs, round) {
                    pairs.add(one, other);
                }
                for (index, game) in (first..).zip(round) {
                    results.runs[index].report.add(game);
                    observe(results, (index, game));
                    played += 1;
                }
                left = if results.has_enough(first) { 0 } else { left - 1 };
            });
            if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        self.live().pace =
            (played > 0).then(|| started.elapsed().as_secs_f64() / f64::from(played));
        Ok(left == 0)
    }

    pub fn progress(&self) -> Progress {
        let live = self.live();
        let Some(results) = &live.results else { return Progress::default() };
        let played: u64 = results.runs.iter().map(|run| run.report.games).sum();
        let Some(quota) = live.quotas.get(live.run) else {
            let time_left = (live.run == usize::MAX).then_some(Duration::ZERO);
            return Progress { played, total: played, time_left };
        };
        let together = if live.run == 0 && results.pairs.is_some() { 2 } else { 1 };
        let (done, likely) = (results.runs[live.run].report.games, results.games_likely(live.run));
        let later: u64 = live.quotas[live.run + together..].iter().map(|it| likely.min(*it)).sum();
        let unplanned = live.unplanned.saturating_mul(likely.min(live.quotas[0]));
        let own = likely.min(*quota).saturating_sub(done).saturating_mul(together as u64);
        let left = own.saturating_add(later).saturating_add(unplanned);
        let pace = live
            .since
            .filter(|_| done > 0)
            .map(|since| since.elapsed().as_secs_f64() / (done * together as u64) as f64);
        let seconds = pace.or(live.pace).map(|pace| pace * left as f64);
        let time_left = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Progress { played, total: played.saturating_add(left), time_left }
    }
}

impl Results {
    /// Whether a run is as precise as was asked, or fails too often ever to be.
    fn has_enough(&self, run: usize) -> bool {
        self.until.is_some_and(|wanted| {
            let (precision, games) = self.precision(run);
            let failed = self.runs[run].report.games - games;
            (games >= FEWEST && precision <= wanted) || failed >= HOPELESS.max(games)
        })
    }

    /// About how many games a run needs for the precision that was asked.
    fn games_likely(&self, run: usize) -> u64 {
        let Some(wanted) = self.until else { return u64::MAX };
        let needed = match self.precision(run) {
            (precision, games @ FEWEST..) => games as f64 * (precision / wanted).powi(2),
            _ => 0.96 / (wanted * wanted),
        };
        (needed.ceil() as u64).max(FEWEST).max(self.runs[run].report.games)
    }
}
