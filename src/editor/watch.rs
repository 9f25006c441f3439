//! Notices when another program saves one of the scenario's files.
//!
//! Invariant: the system wakes the window, so nothing is polled. Where it can't watch a folder,
//! changes are still found when the window gets the keyboard back.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::Context;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::scenario::Document;

/// Seconds of quiet before the files are read. Many programs save in several steps.
const SETTLE: f64 = 0.15;

#[derive(Default)]
pub(super) struct Watch {
    folders: BTreeSet<PathBuf>,
    _watcher: Option<RecommendedWatcher>,
    stirred: Arc<AtomicBool>,
    due: Option<f64>,
}

impl Watch {
    /// Says whether it is time to look at the files.
    pub fn poll(&mut self, ctx: &Context, document: &Document) -> bool {
        let folders = document.folders_on_disk();
        if folders != self.folders {
            self._watcher = watch(ctx, &folders, self.stirred.clone());
            self.folders = folders;
            // Recovered work may be older than its files.
            self.stirred.fetch_or(document.is_modified(), Ordering::Relaxed);
        }
        let now = ctx.input(|input| input.time);
        if self.stirred.swap(false, Ordering::Relaxed) {
            self.due = Some(now + SETTLE);
        }
        let is_due = self.due.take_if(|due| *due <= now).is_some();
        self.due.inspect(|due| ctx.request_repaint_after_secs((due - now) as f32));
        is_due
    }
}

/// Folders are watched, not files, because a save often puts a new file in the old one's place.
fn watch(
    ctx: &Context,
    folders: &BTreeSet<PathBuf>,
    stirred: Arc<AtomicBool>,
) -> Option<RecommendedWatcher> {
    let ctx = ctx.clone();
    let is_ours = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        ["lua", "yaml", "yml"].iter().any(|ours| extension.eq_ignore_ascii_case(ours))
    };
    let wake = move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
            stirred.store(true, Ordering::Relaxed);
            ctx.request_repaint();
        }
    };
    let mut watcher = notify::recommended_watcher(wake).ok()?;
    for folder in folders {
        let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
    }
    Some(watcher)
}
