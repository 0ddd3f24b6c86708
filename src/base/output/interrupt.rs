//! Makes Ctrl+C and SIGTERM wait until the drafts that are being written have been cleared away.
//!
//! At any other time they stop the program at once, and so does a second one.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// How the program stops. A program that only uses the library keeps its signals to itself.
static STOP: OnceLock<fn() -> !> = OnceLock::new();
static DEFERRERS: Mutex<usize> = Mutex::new(0);

/// Whether a signal stops the program at once. A signal sets it, so while interrupts are deferred
/// it also says that one is waiting.
static STOPS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let stops_at_once = Arc::new(AtomicBool::new(true));
    for signal in [SIGINT, SIGTERM].into_iter().filter(|_| STOP.get().is_some()) {
        // Without these handlers, a signal still stops the program.
        _ = flag::register_conditional_default(signal, stops_at_once.clone())
            .and_then(|_| flag::register(signal, stops_at_once.clone()));
    }
    stops_at_once
});

/// Turns deferring on. `stop` is called in place of a signal that had to wait.
pub fn defer_while_writing(stop: fn() -> !) {
    STOP.get_or_init(|| stop);
}

/// Interrupts wait for as long as any of these exists.
pub(super) struct DeferredInterrupts(());

impl Default for DeferredInterrupts {
    fn default() -> Self {
        let mut count = DEFERRERS.lock().unwrap_or_else(PoisonError::into_inner);
        if *count == 0 {
            STOPS_AT_ONCE.store(false, SeqCst);
        }
        *count += 1;
        Self(())
    }
}

impl DeferredInterrupts {
    pub fn is_any_waiting(&self) -> bool {
        STOPS_AT_ONCE.load(SeqCst)
    }
}

impl Drop for DeferredInterrupts {
    fn drop(&mut self) {
        let mut count = DEFERRERS.lock().unwrap_or_else(PoisonError::into_inner);
        *count -= 1;
        if *count == 0
            && STOPS_AT_ONCE.swap(true, SeqCst)
            && let Some(stop) = STOP.get()
        {
            stop();
        }
    }
}
