//! Loads the rules and lists the problems shortly after each change, on another thread.
//!
//! Invariant: the catalog is the last one that loaded, so a broken script takes no palette away.

use std::time::Duration;

use egui::Context;

use super::job::Job;
use crate::catalog::Catalog;
use crate::game::{Checked, check, declared};
use crate::problem::Problem;
use crate::scenario::Document;

/// Seconds without a change before a check starts.
const PAUSE: f64 = 0.4;
/// How long a scenario's first frame waits for its palettes and colours.
const FIRST_WAIT: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct Checker {
    pub catalog: Catalog,
    /// Errors first.
    pub problems: Vec<Problem>,
    /// From the last check in which a game could start.
    pub turn_titles: Vec<Option<String>>,
    /// The revision that was last given to a check.
    checked: Option<u64>,
    /// The newest revision, and when it is due for a check.
    due: (u64, f64),
    loading: Option<Job<Option<Catalog>>>,
    running: Option<Job<Checked>>,
}

impl Checker {
    /// Takes a finished check's result, and starts another if one is due.
    pub fn poll(&mut self, ctx: &Context, document: &Document) {
        if self.checked.is_none() {
            self.hurry(document);
            let document = document.clone();
            let loading = Job::spawn(ctx, move || declared(&document));
            match loading.wait(FIRST_WAIT) {
                Some(catalog) => self.catalog = catalog.unwrap_or_default(),
                None => self.loading = Some(loading),
            }
        }
        if let Some(Some(catalog)) = Job::take(&mut self.loading) {
            self.catalog = catalog;
        }
        if let Some(checked) = Job::take(&mut self.running) {
            if let Some(catalog) = checked.catalog {
                (self.catalog, self.loading) = (catalog, None);
            }
            self.problems = checked.problems;
            if !checked.turn_titles.is_empty() {
                self.turn_titles = checked.turn_titles;
            }
        }
        let (revision, now) = (document.revision(), ctx.input(|input| input.time));
        if Some(revision) == self.checked {
            return;
        }
        if revision != self.due.0 {
            self.due = (revision, now + PAUSE);
        }
        if self.due.1 > now {
            ctx.request_repaint_after_secs((self.due.1 - now) as f32);
        } else if self.running.is_none() {
            let document = document.clone();
            self.running = Some(Job::spawn(ctx, move || check(&document)));
            self.checked = Some(revision);
        }
    }

    /// Has the document checked as it is now, with no pause.
    pub fn hurry(&mut self, document: &Document) {
        self.due = (document.revision(), 0.0);
    }

    /// Whether the problems are those of the document as it is now.
    pub fn is_current(&self, document: &Document) -> bool {
        self.running.is_none() && self.checked == Some(document.revision())
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }
}
