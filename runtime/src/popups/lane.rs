//! Lanes: fixed places on the screen, where each new line pushes the older ones along.
//!
//! A popup keeps the number of its line, and each frame says how many lines its lane has had. So
//! the shader finds how far it has been pushed, and no line is ever written again.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{LivePopups, Looks, Popup};
use crate::Ticks;

pub const MAX_LANES: usize = 4;
/// How long a new line takes to push the others one place on.
const PUSH_TIME: Ticks = Ticks(150_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Alignment {
    Left = 1,
    Centre = 0,
    Right = -1,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lane {
    pub name: String,
    /// Where the newest line is, as shares of the picture from its top left.
    pub at: [f32; 2],
    pub align: Alignment,
    /// From one line up to the one before it, in pixels at 1080p.
    pub spacing: f32,
    pub lines: u8,
}

impl Lane {
    /// From the middle of a picture of this size, with y up.
    pub(super) fn place_px(&self, size_px: Vec2) -> Vec2 {
        (Vec2::from(self.at) - 0.5) * size_px * Vec2::new(1.0, -1.0)
    }

    /// How far right a line's middle is from that place, in halves of its width.
    pub(super) fn shift(&self) -> f32 {
        (self.align as i8).into()
    }

    /// A line fades in as it arrives, and out as it is pushed past the last place.
    pub(super) fn opacity(&self, places_pushed: f32) -> f32 {
        (places_pushed + 1.0).min(f32::from(self.lines) - places_pushed).clamp(0.0, 1.0)
    }
}

/// How far each lane has moved on, at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct LaneProgress {
    pub(super) line_counts: [u32; MAX_LANES],
    /// How many places each has yet to move for its newest lines.
    pub(super) lags: [f32; MAX_LANES],
}

impl LaneProgress {
    pub fn of(live: &LivePopups, looks: &Looks, now: Ticks) -> Self {
        let mut progress = Self { line_counts: live.line_counts(), ..Self::default() };
        if looks.data.lanes.is_empty() {
            return progress;
        }
        // A line that is still pushing must be among the live ones, or a seek would find another lag.
        let push_time = PUSH_TIME.min(looks.longest_lifetime());
        let newest_first = live.serials().rev().map(|serial| live.get(serial));
        for popup in newest_first.take_while(|popup| now - popup.opened < push_time) {
            let time_left = 1.0 - (now - popup.opened).0 as f32 / push_time.0 as f32;
            popup.lane.inspect(|&lane| progress.lags[usize::from(lane)] += time_left * time_left);
        }
        progress
    }

    pub(super) fn places_pushed(&self, lane: usize, popup: &Popup) -> f32 {
        self.line_counts[lane].wrapping_sub(popup.line_in_lane) as f32 - self.lags[lane]
    }
}
