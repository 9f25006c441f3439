//! The limit on how long scripts may run before a player has a say.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Lua instructions between two decisions, with calls into Rust counted by their size.
const INSTRUCTIONS: f64 = 100e6;

/// The backstop for slow built-in functions, which count as one instruction each. It depends on
/// the machine, so it is far more than the instructions take.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, Default)]
pub(super) struct Budget {
    left: Cell<f64>,
    /// What the runs before this one spent.
    earlier: Cell<f64>,
    last_tick: Cell<Option<Instant>>,
    /// Set while scripts are running.
    started: Cell<Option<Instant>>,
    /// Once another thread has set this, every script fails.
    pub cancel: OnceCell<Arc<AtomicBool>>,
}

impl Budget {
    /// How many calls and turns of loops a script makes between two calls of [`Budget::tick`].
    const TICK: u32 = 250;

    /// The same once those have taken a long while, as when each copies a huge text.
    const SLOW_TICK: (u32, Duration) = (2, Duration::from_millis(20));

    /// The instructions that each of those is taken for.
    const EACH: u32 = 10;

    /// Runs `work` on a fresh budget, or on the one in use if this is part of other work.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        if self.started.get().is_some() {
            return work();
        }
        self.earlier.set(self.spent());
        self.left.set(INSTRUCTIONS);
        self.started.set(Some(Instant::now()));
        self.last_tick.set(self.started.get());
        let result = work();
        self.started.set(None);
        result
    }

    pub fn spent(&self) -> f64 {
        self.earlier.get() + INSTRUCTIONS - self.left.get().max(0.0)
    }

    pub fn left(&self) -> u64 {
        self.started.get().map_or(INSTRUCTIONS, |_| self.left.get()) as u64
    }

    /// Does work that is no script's, and leaves its time out of theirs.
    pub fn apart<T>(&self, work: impl FnOnce() -> T) -> T {
        let (before, result) = (Instant::now(), work());
        self.started.set(self.started.get().map(|started| started + before.elapsed()));
        result
    }

    #[inline]
    pub fn charge(&self, instructions: f64) -> mlua::Result<()> {
        self.left.set(self.left.get() - instructions.max(0.0));
        if self.left.get() < 0.0 && self.started.get().is_some() {
            return Err(too_long(&format!("{} million instructions", INSTRUCTIONS / 1e6)));
        }
        Ok(())
    }

    /// Pays for the next calls and turns of loops, and gives how many.
    pub fn tick(&self) -> mlua::Result<u32> {
        let now = Instant::now();
        if self.cancel.get().is_some_and(|cancel| cancel.load(Ordering::Relaxed)) {
            return Err(over_limit("the game was given up".into()));
        } else if self.started.get().is_some_and(|started| now - started > PATIENCE) {
            return Err(too_long(&format!("{} seconds", PATIENCE.as_secs())));
        }
        let is_slow =
            self.last_tick.replace(Some(now)).is_some_and(|last| now - last > Self::SLOW_TICK.1);
        let count = if is_slow { Self::SLOW_TICK.0 } else { Self::TICK };
        self.charge((count * Self::EACH).into()).map(|()| count)
    }
}

/// The error that a limit raises, as against a script's own.
#[derive(Debug)]
struct OverLimit(String);

impl std::fmt::Display for OverLimit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for OverLimit {}

pub(super) fn is_over_limit(error: &mlua::Error) -> bool {
    let is_memory = |error: &mlua::Error| matches!(error, mlua::Error::MemoryError(_));
    error
        .chain()
        .any(|cause| cause.is::<OverLimit>() || cause.downcast_ref().is_some_and(is_memory))
}

pub(super) fn over_limit(text: String) -> mlua::Error {
    mlua::Error::external(OverLimit(text))
}

#[cold]
fn too_long(limit: &str) -> mlua::Error {
    over_limit(format!(
        "the script ran past its budget of {limit}. Look for an endless loop, or events that set \
         each other off."
    ))
}
