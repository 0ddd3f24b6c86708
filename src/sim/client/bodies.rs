//! Where bodies are shown. They move smoothly through the newest snapshot's beat, and then wait.

use std::sync::Arc;

use glam::Vec2;

use super::{Client, Notice};
use crate::base::time::Ticks;
use crate::sim::{BEAT, EventKind, Hazard, Side, Snapshot, Step};

const GRAVITY_CM_PER_SEC_SQUARED: f64 = 980.0;

impl Client {
    pub(super) fn receive_snapshot(&mut self, snapshot: Arc<Snapshot>, step: &Step) {
        if !snapshot.blows.is_empty() {
            self.snapshots_with_blows.push(snapshot.clone());
        }
        // Jitter can bring an older snapshot after a newer one.
        if snapshot.time >= self.snapshot.time {
            self.snapshot = snapshot;
            self.snapshot_arrived = step.now;
            self.update_entities();
        }
    }

    pub(super) fn announce_return(&mut self, who: usize, from: Hazard, step: &mut Step) {
        step.emit(EventKind::Returned { uid: step.uid(who), side: Side::Client, from });
        if who == step.setup.local {
            self.notice = Some((step.now, Notice::Returned(from)));
        }
    }

    /// How far along their strides bodies are shown, from 0 to 1.
    pub fn beat_share(&self, now: Ticks) -> f32 {
        ((now - self.snapshot_arrived).0 as f32 / BEAT.0 as f32).clamp(0.0, 1.0)
    }

    /// The server's time that bodies are shown at. It stands still when no snapshot comes.
    pub fn shown_time(&self, now: Ticks) -> Ticks {
        self.snapshot.time + (now - self.snapshot_arrived).min(BEAT)
    }

    /// Where a member is shown, if they have a body.
    pub fn spot_of(&self, who: usize, now: Ticks) -> Option<Vec2> {
        let stride = self.snapshot.pawn_in_play(who)?.stride;
        Some(match self.mirrors[who].placed {
            Some((time, spot)) if time > self.snapshot.time => spot,
            _ => stride.from.lerp(stride.to, self.beat_share(now)),
        })
    }

    /// How far a member has dropped into the pit.
    pub fn fall_depth_cm(&self, who: usize, now: Ticks) -> f64 {
        let falling_since = self.snapshot.party.get(who).and_then(|pawn| pawn.falling_since);
        let Some(since) = falling_since else { return 0.0 };
        GRAVITY_CM_PER_SEC_SQUARED / 2.0 * (self.shown_time(now) - since).secs().powi(2)
    }
}
