//! Ctrl-C, and the signal with which a scheduler ends a job.
//!
//! Where no handler can be set, a signal just ends the program, before any file has been touched.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The exit status after either.
pub const STATUS: u8 = 130;

static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on a signal is only noted, however often it comes: `timeout` sends each one twice.
pub fn listen() {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, STATUS.into(), IS_FATAL.clone()).ok();
        flag::register(signal, HAS_COME.clone()).ok();
    }
}

/// From now on a signal ends the program at once.
pub fn stop_listening() {
    IS_FATAL.store(true, Relaxed);
}

pub fn has_come() -> bool {
    HAS_COME.load(Relaxed)
}
