//! Notes where a run's targets go, from just before each is hit until its popups are gone.

use std::collections::HashMap;

use crate::base::time::Ticks;
use crate::popup::Tracks;
use crate::sim::RunAtTime;

pub struct TargetTracker {
    pub tracks: Tracks,
    tracked_for: Ticks,
    /// By target, when it was last hit.
    last_hits: HashMap<u32, Ticks>,
    next_hit: usize,
    last_look: Option<Ticks>,
}

impl TargetTracker {
    pub fn new(tracked_for: Ticks) -> Self {
        Self {
            tracks: Tracks::default(),
            tracked_for,
            last_hits: HashMap::new(),
            next_hit: 0,
            last_look: None,
        }
    }

    pub fn look(&mut self, run: &RunAtTime, next_look: Ticks) {
        // A run stands still at its end.
        if self.last_look.replace(run.now) == Some(run.now) {
            return;
        }
        for hit in
            run.recording.hits.hits[self.next_hit..].iter().take_while(|hit| hit.time < next_look)
        {
            self.last_hits.insert(hit.target, hit.time);
            self.next_hit += 1;
        }
        self.last_hits.retain(|&target, &mut last_hit| {
            run.feet_of_target(target as usize)
                .inspect(|&feet| self.tracks.note(target, run.now, feet));
            run.now < last_hit + self.tracked_for
        });
    }
}
