//! The list of live popups, kept so that a renderer can read just what has changed.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{MAX_LANES, Popup};
use crate::Ticks;

/// The most live popups that can be asked for.
pub const MAX_LIVE: usize = 1 << 20;

/// Popups in the order they opened. Each keeps its serial number for life.
///
/// Popups leave from the front only, so with merging on, one may stay a little after it has faded.
#[derive(Debug)]
pub struct LivePopups {
    edition: u64,
    /// Beyond this many, the oldest are dropped early.
    limit: usize,
    first_serial: usize,
    popups: VecDeque<Popup>,
    /// The opening time of each popup that the limit dropped and that would still be alive.
    overflow: VecDeque<Ticks>,
    /// The serials of the popups that the latest step changed.
    rewritten: Vec<usize>,
    /// How many changes all the steps before it made.
    earlier_rewrites: usize,
    /// How many lines each lane has had.
    line_counts: [u32; MAX_LANES],
}

impl Default for LivePopups {
    fn default() -> Self {
        Self::with_limit(MAX_LIVE)
    }
}

impl LivePopups {
    pub fn with_limit(limit: usize) -> Self {
        static NEXT_EDITION: AtomicU64 = AtomicU64::new(0);
        Self {
            edition: NEXT_EDITION.fetch_add(1, Ordering::Relaxed),
            limit,
            first_serial: 0,
            popups: VecDeque::new(),
            overflow: VecDeque::new(),
            rewritten: Vec::new(),
            earlier_rewrites: 0,
            line_counts: [0; _],
        }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// Tells this list from every other. Serial numbers mean something only within one edition.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    pub fn serials(&self) -> Range<usize> {
        self.first_serial..self.first_serial + self.popups.len()
    }

    #[inline]
    pub fn get(&self, serial: usize) -> &Popup {
        &self.popups[serial - self.first_serial]
    }

    /// How many popups are missing because too many are alive.
    pub fn overflow(&self) -> usize {
        self.overflow.len()
    }

    /// How many times a popup has been changed after it was pushed.
    pub fn rewrite_count(&self) -> usize {
        self.earlier_rewrites + self.rewritten.len()
    }

    /// The serials changed since [`Self::rewrite_count`] was `count`. Only the latest step's
    /// changes are kept, so a reader that has missed earlier ones gets `None` and must read all.
    pub fn rewritten_since(&self, count: usize) -> Option<&[usize]> {
        self.rewritten.get(count.checked_sub(self.earlier_rewrites)?..)
    }

    pub(super) fn line_counts(&self) -> [u32; MAX_LANES] {
        self.line_counts
    }

    #[inline]
    pub fn push(&mut self, mut popup: Popup) {
        if let Some(lane) = popup.lane {
            let count = &mut self.line_counts[usize::from(lane)];
            *count = count.wrapping_add(1);
            popup.line_in_lane = *count;
        }
        if self.popups.len() == self.limit
            && let Some(oldest) = self.popups.pop_front()
        {
            self.overflow.push_back(oldest.opened);
            self.first_serial += 1;
        }
        self.popups.push_back(popup);
    }

    /// Changes the popup that this hit opened, if it is here.
    pub(super) fn rewrite(&mut self, hit_number: u32, change: impl FnOnce(&Popup) -> Popup) {
        if let Ok(index) = self.popups.binary_search_by_key(&hit_number, |popup| popup.hit_number) {
            self.rewrite_at(self.first_serial + index, change);
        }
    }

    pub(super) fn rewrite_at(&mut self, serial: usize, change: impl FnOnce(&Popup) -> Popup) {
        let popup = &mut self.popups[serial - self.first_serial];
        *popup = change(popup);
        self.rewritten.push(serial);
    }

    /// The same popups as another edition, each with a change.
    pub(super) fn changed(&self, change: impl Fn(&Popup) -> Popup) -> Self {
        Self {
            popups: self.popups.iter().map(change).collect(),
            line_counts: self.line_counts,
            ..Self::with_limit(self.limit)
        }
    }

    pub(super) fn begin_step(&mut self) {
        self.earlier_rewrites = self.rewrite_count();
        self.rewritten.clear();
    }

    /// Drops the popups that opened at or before `time`.
    pub(super) fn drop_until(&mut self, time: Ticks) {
        // Few expire in a step, so a scan from the front touches less memory than a binary search.
        while self.overflow.pop_front_if(|opened| *opened <= time).is_some() {}
        let expired = self.popups.iter().take_while(|popup| popup.opened <= time).count();
        self.popups.drain(..expired);
        self.first_serial += expired;
    }
}
