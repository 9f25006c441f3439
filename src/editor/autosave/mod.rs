//! Keeps a copy of unsaved changes and of an unsaved game, and offers it after a crash.
//!
//! Invariant: the designer's own files are never touched. A copy goes only when its work is saved,
//! or the designer has said to drop it.

mod slot;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use egui::{Context, Ui};

use super::command::Command;
use super::job::Job;
use super::notice;
use super::workspace::Workspace;
use crate::problem::Problem;
use crate::scenario::Document;
use slot::{Slot, Work};

/// Seconds without a change before a copy is made, and the most that a change waits for one.
const PAUSE: f64 = 2.0;
const LONGEST_WAIT: f64 = 20.0;
/// A long game takes a while to copy, and orders wait meanwhile. So the next copy is put off for
/// this many times as long as the last took, up to so many seconds.
const REST: f64 = 100.0;
const LONGEST_REST: f64 = 60.0;

/// The scenario's revision and, if a game is unsaved, numbers for the state of that.
type Revision = (u64, Option<(u64, usize)>);

/// The slot of the work in hand, which the thread that writes it shares.
#[derive(Default)]
struct Shared {
    slot: Option<Slot>,
    /// A copy that is still on its way must not be written.
    is_closed: bool,
}

/// Work that a crash left.
struct Lost {
    slot: Slot,
    written: SystemTime,
    /// What it is, in words.
    what: String,
    /// Why it does not open.
    failure: Option<String>,
}

#[derive(Default)]
pub(super) struct Autosave {
    /// Where the slots are. With none, nothing is kept.
    folder: Option<PathBuf>,
    shared: Option<Arc<Mutex<Shared>>>,
    copied: Option<Revision>,
    /// The newest revision, when it came, and when the oldest with no copy did.
    waiting: Option<(Revision, f64, f64)>,
    /// It gives the seconds that the game's thread spent.
    writing: Option<Job<Result<f64, String>>>,
    /// The window's time before which no game is copied again.
    rests_until: f64,
    failure: Option<String>,
    lost: Vec<Lost>,
}

impl Autosave {
    pub fn new(home: &Path) -> Autosave {
        let folder = home.join("autosave");
        let lost = Slot::abandoned(&folder).into_iter().map(|(written, slot)| {
            let what = slot.read().map_or_else(|_| "unsaved work".into(), |work| describe(&work));
            Lost { slot, written, what, failure: None }
        });
        Autosave { lost: lost.collect(), folder: Some(folder), ..Autosave::default() }
    }

    /// Makes a copy of unsaved work when one is due, and removes that of saved work.
    pub fn poll(&mut self, ctx: &Context, workspace: Option<&mut Workspace>) {
        if let Some(outcome) = Job::take(&mut self.writing) {
            let rest = outcome.as_ref().map_or(0.0, |spent| LONGEST_REST.min(REST * spent));
            (self.failure, self.rests_until) = (outcome.err(), ctx.input(|it| it.time) + rest);
        }
        let Some(Workspace { desk, play, .. }) = workspace else { return self.forget() };
        let (document, game) = (&desk.document, play.at_risk());
        if !document.is_modified() && game.is_none() {
            return self.forget();
        }
        let (revision, now) = ((document.revision(), game), ctx.input(|input| input.time));
        let Some(folder) = self.folder.as_ref().filter(|_| self.copied != Some(revision)) else {
            return;
        };
        let (newest, changed, oldest) = self.waiting.get_or_insert((revision, now, now));
        if *newest != revision {
            (*newest, *changed) = (revision, now);
        }
        let rested = game.map_or(0.0, |_| self.rests_until);
        let wait = (*changed + PAUSE).min(*oldest + LONGEST_WAIT).max(rested) - now;
        if wait > 0.0 {
            ctx.request_repaint_after_secs(wait as f32);
        } else if self.writing.is_none() {
            let shared = self.shared.get_or_insert_default().clone();
            let (folder, document) = (folder.clone(), document.clone());
            let game = game.map(|_| play.copy_of_game(ctx).into_receiver());
            self.writing = Some(Job::spawn(ctx, move || {
                // A game that can't be copied leaves the last copy as it is.
                let game = game.map(|game| game.recv().ok().flatten().ok_or("the game has failed"));
                let (lines, spent) = game.transpose()?.unwrap_or_default();
                copy(&folder, &shared, &document, lines).map(|()| spent.as_secs_f64())
            }));
            (self.copied, self.waiting) = (Some(revision), None);
        }
    }

    /// Removes the copy of the work in hand.
    pub fn forget(&mut self) {
        if let Some(shared) = self.shared.take() {
            let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
            shared.is_closed = true;
            shared.slot.take().into_iter().for_each(Slot::remove);
        }
        (self.copied, self.waiting, self.writing, self.failure) = Default::default();
    }

    /// Opens the lost work that is on offer. Its copy stays until it is saved.
    pub fn recover(&mut self) -> Option<Workspace> {
        let lost = self.lost.first_mut()?;
        let work = lost.slot.read().map_err(|error| error.to_string());
        let first = |problems: Vec<Problem>| problems[0].to_string();
        let open = |work: Work| Ok((Document::recover(work.scenario).map_err(first)?, work.lines));
        match work.and_then(open) {
            Ok((document, lines)) => {
                self.forget();
                let shared = Shared { slot: Some(self.lost.remove(0).slot), is_closed: false };
                self.shared = Some(Arc::new(Mutex::new(shared)));
                let mut workspace = Workspace::new(document);
                workspace.play.recover(lines);
                Some(workspace)
            }
            Err(cause) => {
                let path = lost.slot.path();
                lost.failure = Some(format!("{} does not open: {cause}", path.display()));
                None
            }
        }
    }

    /// Deletes the lost work that is on offer.
    pub fn discard_lost(&mut self) {
        self.lost.drain(..self.lost.len().min(1)).for_each(|lost| lost.slot.remove());
    }

    /// Offers lost work, or says why no copy is being kept. Gives the command that was clicked.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Command> {
        if let Some(cause) = &self.failure {
            let text = format!("Autosave has failed, so save often: {cause}.");
            let answer = notice::bar(ui, "autosave", &text, &[Command::Save], "Hide", |_| {});
            self.failure.take_if(|_| answer.dismissed);
            return answer.command;
        }
        let Lost { written, what, failure, .. } = self.lost.first()?;
        let text = failure
            .clone()
            .unwrap_or_else(|| format!("Sandtable stopped with {what}, from {}.", ago(*written)));
        let commands = [Command::Recover, Command::DiscardLost];
        let answer = notice::bar(ui, "autosave", &text, &commands, "Later", |_| {});
        if answer.dismissed {
            self.lost.remove(0);
        }
        answer.command
    }
}

fn describe(Work { scenario, lines }: &Work) -> String {
    let title = &scenario.title;
    match lines.first() {
        None => format!("unsaved changes to “{title}”"),
        Some(_) if scenario.is_modified => format!("unsaved changes to “{title}” and a game of it"),
        Some(_) => format!("an unsaved game of “{title}”"),
    }
}

fn copy(
    folder: &Path,
    shared: &Mutex<Shared>,
    document: &Document,
    lines: Vec<String>,
) -> Result<(), String> {
    let work = Work { scenario: document.unsaved().map_err(|problem| problem.message)?, lines };
    let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
    let written = match &mut *shared {
        Shared { is_closed: true, .. } => Ok(()),
        Shared { slot: Some(slot), .. } => slot.write(&work),
        Shared { slot, .. } => Slot::new(folder).and_then(|new| slot.insert(new).write(&work)),
    };
    written.map_err(|error| format!("cannot write in {}: {error}", folder.display()))
}

fn ago(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() / 60 {
        0..2 => "a moment ago".into(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
