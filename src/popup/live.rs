//! The list of live popups, kept so that a renderer can read just what has changed.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Popup;
use crate::base::time::Ticks;

pub const MAX_LIVE: usize = 1 << 20;

/// Popups in the order they opened. Each keeps its serial number for life.
///
/// With merging on, one may stay here a little after it has faded, in case it is not the oldest.
#[derive(Debug)]
pub struct LivePopups {
    /// Serial numbers mean something only within one edition.
    edition: u64,
    first_serial: usize,
    popups: VecDeque<Popup>,
    /// When those opened that would be here but for [`MAX_LIVE`].
    overflow: VecDeque<Ticks>,
    /// The serials that the latest step changed, and how many changes came before those.
    rewritten: Vec<usize>,
    earlier_rewrites: usize,
}

impl Default for LivePopups {
    fn default() -> Self {
        static EDITIONS: AtomicU64 = AtomicU64::new(0);
        Self {
            edition: EDITIONS.fetch_add(1, Ordering::Relaxed),
            first_serial: 0,
            popups: VecDeque::new(),
            overflow: VecDeque::new(),
            rewritten: Vec::new(),
            earlier_rewrites: 0,
        }
    }
}

impl LivePopups {
    pub fn edition(&self) -> u64 {
        self.edition
    }

    pub fn serials(&self) -> Range<usize> {
        self.first_serial..self.first_serial + self.popups.len()
    }

    pub fn get(&self, serial: usize) -> &Popup {
        &self.popups[serial - self.first_serial]
    }

    /// How many went early, because too many were alive.
    pub fn overflow(&self) -> usize {
        self.overflow.len()
    }

    pub fn rewrite_count(&self) -> usize {
        self.earlier_rewrites + self.rewritten.len()
    }

    /// The serials changed since [`Self::rewrite_count`] was `count`, unless that is too long ago.
    pub fn rewritten_since(&self, count: usize) -> Option<&[usize]> {
        self.rewritten.get(count.checked_sub(self.earlier_rewrites)?..)
    }

    pub fn push(&mut self, popup: Popup) {
        if self.popups.len() == MAX_LIVE {
            self.overflow.extend(self.popups.pop_front().map(|oldest| oldest.opened));
            self.first_serial += 1;
        }
        self.popups.push_back(popup);
    }

    /// Changes the popup that this hit opened, if it is here.
    pub(super) fn rewrite(&mut self, hit_number: u32, change: impl FnOnce(&Popup) -> Popup) {
        if let Ok(index) = self.popups.binary_search_by_key(&hit_number, |popup| popup.hit_number) {
            self.popups[index] = change(&self.popups[index]);
            self.rewritten.push(self.first_serial + index);
        }
    }

    /// Starts a step by dropping what opened by `time`.
    pub(super) fn begin_step(&mut self, time: Ticks) {
        self.earlier_rewrites = self.rewrite_count();
        self.rewritten.clear();
        // From the front, which touches less memory than a search does.
        while self.overflow.pop_front_if(|opened| *opened <= time).is_some() {}
        let expired = self.popups.iter().take_while(|popup| popup.opened <= time).count();
        self.popups.drain(..expired);
        self.first_serial += expired;
    }
}
