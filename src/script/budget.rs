//! The limit on how long scripts may run before a player has a say.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Lua instructions between two decisions, with calls into Rust counted by their size.
const INSTRUCTIONS: f64 = 100e6;

/// The backstop for slow built-in functions, which count as one instruction each. It depends on
/// the machine, so it is far more than the instructions take.
const PATIENCE: Duration = Duration::from_secs(15);

#[derive(Debug, Default)]
pub(super) struct Budget {
    left: Cell<f64>,
    is_running: Cell<bool>,
    /// When the running scripts first ticked. Most never do, and are spared a look at the clock.
    started: Cell<Option<Instant>>,
}

impl Budget {
    /// How many calls and turns of loops a script makes between two calls of [`Budget::tick`].
    pub const TICK: u32 = 250;

    /// The instructions that each of those is taken for.
    const EACH: u32 = 10;

    /// Runs `work` on a fresh budget, or on the one in use if this is part of other work.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        if self.is_running.replace(true) {
            return work();
        }
        self.left.set(INSTRUCTIONS);
        let result = work();
        self.is_running.set(false);
        self.started.set(None);
        result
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
        if self.left.get() < 0.0 && self.is_running.get() {
            return Err(too_long(&format!("{} million instructions", INSTRUCTIONS / 1e6)));
        }
        Ok(())
    }

    pub fn tick(&self) -> mlua::Result<()> {
        let now = Instant::now();
        let started = self.started.get().unwrap_or(now);
        self.started.set(self.is_running.get().then_some(started));
        if now - started > PATIENCE {
            return Err(too_long(&format!("{} seconds", PATIENCE.as_secs())));
        }
        self.charge((Self::TICK * Self::EACH).into())
    }
}

#[cold]
fn too_long(limit: &str) -> mlua::Error {
    mlua::Error::runtime(format!(
        "the script ran past its budget of {limit}. Look for an endless loop, or events that set \
         each other off."
    ))
}
