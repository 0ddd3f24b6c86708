//! How long work reports to, and is stopped by, whoever waits for it.

use std::io::{self, Read};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::base::language::text;
use crate::base::problem::{Problem, Result};

#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// Starts counting anew, toward `total`.
    pub fn begin(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    /// Counts work done. Fails once cancelled, so that `?` ends the work.
    pub fn advance(&self, amount: u64) -> Result<()> {
        self.done.fetch_add(amount, Relaxed);
        if self.is_cancelled() { Err(Problem::new(text!("cancelled"))) } else { Ok(()) }
    }

    /// Counts everything up to `done` as done, for a part of the work that has ended early.
    pub fn skip_to(&self, done: u64) {
        self.done.fetch_max(done, Relaxed);
    }

    /// Counts the bytes that are read from `input`.
    pub fn track(&self, input: impl Read) -> impl Read {
        Tracked { input, progress: self }
    }

    pub fn fraction(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

struct Tracked<'a, R> {
    input: R,
    progress: &'a Progress,
}

impl<R: Read> Read for Tracked<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(out)?;
        self.progress.advance(count as u64).map_err(io::Error::other)?;
        Ok(count)
    }
}
