//! Where a fight's targets go after they are hit, for the popups that follow them.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use glam::DVec3;

use crate::base::time::Ticks;

/// A point that lies this near the line between its neighbours is left out.
const TOLERANCE_CM: f64 = 0.5;

type TrackPoint = (Ticks, DVec3);

/// By target, in time order.
#[derive(Debug, Default)]
pub struct Tracks(HashMap<u32, Vec<TrackPoint>, RandomState>);

impl Tracks {
    pub fn note(&mut self, target: u32, time: Ticks, place: DVec3) {
        let track = self.0.entry(target).or_default();
        if let [.., earlier, (last_time, last_place)] = track[..]
            && between(earlier, (time, place), last_time).distance(last_place) < TOLERANCE_CM
        {
            track.pop();
        }
        track.push((time, place));
    }

    /// Before and after its track, a target stays at that end.
    pub fn place_at(&self, target: u32, time: Ticks) -> Option<DVec3> {
        let track = self.0.get(&target)?;
        let next = track.partition_point(|&(noted_at, _)| noted_at <= time);
        Some(match (next.checked_sub(1), track.get(next)) {
            (Some(last), Some(&later)) => between(track[last], later, time),
            _ => track[next.saturating_sub(1)].1,
        })
    }
}

fn between((start, from): TrackPoint, (end, to): TrackPoint, time: Ticks) -> DVec3 {
    from.lerp(to, (time - start).secs() / (end - start).secs())
}
