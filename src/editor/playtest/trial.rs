//! A study on a thread of its own, and the copies of its results that reach the window.
//!
//! Invariant: the window is woken a few times a second at the most, however fast the games are,
//! and never waits for one. Dropping a trial gives up its games.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;
use std::time::{Duration, Instant};

use egui::Context;

use crate::editor::job::Job;
use crate::playtest::{Lab, Progress, Results, Study};
use crate::problem::Problem;

/// The least time between two copies of the results.
const PERIOD: Duration = Duration::from_millis(400);

/// A line of CSV for each game, in a file with no name, so that memory doesn't grow with the games.
pub type Rows = Arc<Mutex<io::Result<File>>>;

pub enum News {
    /// More games are to come.
    SoFar(Results),
    Ended(Results, Option<Rows>),
    Refused(Vec<Problem>),
}

pub struct Trial {
    lab: Arc<Lab>,
    latest: Arc<Mutex<Option<Results>>>,
    job: Job<News>,
    pub is_cancelled: bool,
}

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Trial {
    /// `plan` runs on the trial's thread, which is the first of the `jobs`.
    pub fn start(
        ctx: &Context,
        jobs: usize,
        keeps_rows: bool,
        plan: impl FnOnce() -> Result<Study, Vec<Problem>> + Send + 'static,
    ) -> Trial {
        let (lab, latest) = (Arc::<Lab>::default(), Arc::<Mutex<_>>::default());
        let (own_lab, post, window) = (lab.clone(), latest.clone(), ctx.clone());
        let work = move || {
            let mut rows = keeps_rows.then(|| tempfile::tempfile().map(BufWriter::new));
            let mut sent: Option<Instant> = None;
            let ended = plan().and_then(|study| {
                own_lab.conduct(&study, jobs, &mut |results, (run, game)| {
                    if let Some(Ok(file)) = &mut rows
                        && let Err(error) = file.write_all(results.csv_row(run, game).as_bytes())
                    {
                        rows = Some(Err(error));
                    }
                    if sent.is_none_or(|sent| sent.elapsed() >= PERIOD) {
                        *lock(&post) = Some(results.clone());
                        sent = Some(Instant::now());
                        window.request_repaint();
                    }
                })
            });
            let rows =
                rows.map(|rows| Arc::new(Mutex::new(rows.and_then(|it| Ok(it.into_inner()?)))));
            ended.map_or_else(News::Refused, |results| News::Ended(results, rows))
        };
        Trial { lab, latest, job: Job::spawn(ctx, work), is_cancelled: false }
    }

    /// What has happened since this was last asked. After any but [`News::SoFar`], it is over.
    pub fn news(&self) -> Option<News> {
        match self.job.poll() {
            Poll::Pending => lock(&self.latest).take().map(News::SoFar),
            Poll::Ready(Some(news)) => Some(news),
            Poll::Ready(None) => {
                let problem =
                    Problem::error("playtest", "a fault in Sandtable has stopped the games");
                Some(News::Refused(vec![problem.with_help("Try again, with another seed.")]))
            }
        }
    }

    pub fn progress(&self) -> Progress {
        self.lab.progress()
    }

    /// Gives up the games in play. The results of those before them are still to come.
    pub fn cancel(&mut self) {
        self.is_cancelled = true;
        self.lab.cancel();
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        self.lab.cancel();
    }
}
