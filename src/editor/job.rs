//! Work on another thread, so that the window never waits for a script or a big file.
//!
//! Invariant: the window is woken when the work ends, and draws no frame for it until then.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::task::Poll;

use egui::{Context, Id};

/// A result that is still to come. Dropping it lets the work finish unheard.
pub(super) struct Job<T>(Receiver<T>);

/// The other end of a [`Job`].
pub(super) struct Promise<T> {
    // Fields drop in this order, so the window wakes to find the channel closed.
    sender: Sender<T>,
    _busy: Busy,
}

struct Busy {
    ctx: Context,
    _count: Arc<()>,
}

impl Drop for Busy {
    fn drop(&mut self) {
        self.ctx.request_repaint();
    }
}

/// Each promise that has yet to be kept holds a copy of this.
fn count(ctx: &Context) -> Arc<()> {
    ctx.data_mut(|data| data.get_temp_mut_or_default::<Arc<()>>(Id::unique("jobs")).clone())
}

/// Whether any job of this window is still at work.
#[cfg(feature = "internals")]
pub(super) fn any_running(ctx: &Context) -> bool {
    // One copy is the window's, and one is ours.
    Arc::strong_count(&count(ctx)) > 2
}

impl<T> Promise<T> {
    pub fn keep(self, result: T) {
        // Nobody may be listening any more.
        let _ = self.sender.send(result);
    }
}

impl<T: Send + 'static> Job<T> {
    /// A job for a thread that is running already.
    pub fn promised(ctx: &Context) -> (Promise<T>, Job<T>) {
        let (sender, receiver) = channel();
        (Promise { sender, _busy: Busy { ctx: ctx.clone(), _count: count(ctx) } }, Job(receiver))
    }

    pub fn spawn(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let (promise, job) = Job::promised(ctx);
        // A thread that the system refuses breaks its promise.
        let _ = crate::script::thread().spawn(move || promise.keep(work()));
        job
    }

    /// The result, once. It is `None` if the work was given up, or panicked.
    pub fn poll(&self) -> Poll<Option<T>> {
        match self.0.try_recv() {
            Ok(result) => Poll::Ready(Some(result)),
            Err(TryRecvError::Empty) => Poll::Pending,
            Err(TryRecvError::Disconnected) => Poll::Ready(None),
        }
    }

    /// Waits a moment for the result, where a frame without it would flicker.
    pub fn wait(&self, most: std::time::Duration) -> Option<T> {
        self.0.recv_timeout(most).ok()
    }

    pub fn into_receiver(self) -> Receiver<T> {
        self.0
    }

    /// Empties `slot` if its job has ended, and gives the result.
    pub fn take(slot: &mut Option<Job<T>>) -> Option<T> {
        let Poll::Ready(result) = slot.as_ref()?.poll() else { return None };
        *slot = None;
        result
    }
}
