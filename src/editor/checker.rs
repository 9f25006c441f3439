//! Loads the rules and lists the problems shortly after each change, on another thread.
//!
//! Invariant: the catalog is the last one that loaded, so a broken script takes no palette away.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::Context;

use crate::catalog::Catalog;
use crate::game::{Checked, check};
use crate::problem::Problem;
use crate::scenario::{Document, Edit};

/// Seconds without a change before a check starts.
const PAUSE: f64 = 0.4;

pub(super) struct Checker {
    pub catalog: Catalog,
    /// Errors first.
    pub problems: Vec<Problem>,
    /// The revision that was last given to a check.
    checked: u64,
    /// The newest revision, and when it was first seen.
    seen: (u64, f64),
    running: Option<Receiver<Checked>>,
}

impl Checker {
    pub fn new(document: &Document) -> Checker {
        let revision = document.revision();
        let mut checker = Checker {
            catalog: Catalog::default(),
            problems: Vec::new(),
            checked: revision,
            seen: (revision, 0.0),
            running: None,
        };
        checker.take(check(document));
        // A script that is broken from the start leaves no last catalog, so take the rule set's.
        if checker.catalog == Catalog::default() {
            let mut plain = document.clone();
            plain.apply(Edit::Script(None));
            checker.catalog = check(&plain).catalog.unwrap_or_default();
        }
        checker
    }

    /// Checks at once, on this thread.
    pub fn check_now(&mut self, document: &Document) {
        self.running = None;
        self.checked = document.revision();
        self.take(check(document));
    }

    /// Takes a finished check's result, and starts another if one is due.
    pub fn poll(&mut self, ctx: &Context, document: &Document) {
        if let Some(running) = &self.running {
            match running.try_recv() {
                Ok(checked) => self.take(checked),
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => {}
            }
            self.running = None;
            ctx.request_repaint();
        }
        let (revision, now) = (document.revision(), ctx.input(|input| input.time));
        if revision == self.checked {
            return;
        }
        if revision != self.seen.0 {
            self.seen = (revision, now);
        }
        let wait = self.seen.1 + PAUSE - now;
        if wait > 0.0 {
            return ctx.request_repaint_after_secs(wait as f32);
        }
        let (sender, receiver) = channel();
        let (ctx, document) = (ctx.clone(), document.clone());
        std::thread::spawn(move || {
            if sender.send(check(&document)).is_ok() {
                ctx.request_repaint();
            }
        });
        self.checked = revision;
        self.running = Some(receiver);
    }

    /// Whether the problems are those of the document as it is now.
    pub fn is_current(&self, document: &Document) -> bool {
        self.running.is_none() && self.checked == document.revision()
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    fn take(&mut self, checked: Checked) {
        if let Some(catalog) = checked.catalog {
            self.catalog = catalog;
        }
        self.problems = checked.problems;
    }
}
