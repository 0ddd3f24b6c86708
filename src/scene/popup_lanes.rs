//! The settings of lanes: fixed places on the screen, where new lines push older ones along.

pub use curtaincall_runtime::popups::MAX_LANES;
use curtaincall_runtime::popups::{Alignment, Lane};
use glam::DVec2;

use super::{PopupRule, PopupSettings, label, section};
use crate::base::choice::choice;

choice! {
    pub enum LaneEdge {
        Left = "left", "Left";
        Centre = "centre", "Centre";
        Right = "right", "Right";
    }
}

choice! {
    pub enum LaneWay {
        Up = "up", "Upward";
        Down = "down", "Downward";
    }
}

section! {
    pub struct LaneSettings: needs_code {
        /// What a rule's `lane` calls it.
        name: String = String::new() => label("Lane name").longest(64);
        /// Where its newest line is, as shares of the screen from the top left.
        at: DVec2 = DVec2::new(0.75, 0.6) => label("Place on screen").limits(0.0, 1.0).parts(&["Across", "Downward"]);
        /// Which part of each line stands at that place.
        align: LaneEdge = LaneEdge::Left => label("Aligned");
        /// Which way new lines push the older ones.
        pushes: LaneWay = LaneWay::Up => label("Pushes");
        /// From one line to the next, at 1080p. There, digits in a lane are a tenth of the text scale tall.
        spacing: f64 = 44.0 => label("Line spacing").unit("px").limits(1.0, 1080.0).slider(16.0, 120.0);
        /// The most lines that it shows.
        lines: i64 = 8 => label("Lines").range(1.0, 32.0);
    }
}

impl From<&LaneSettings> for Lane {
    fn from(settings: &LaneSettings) -> Self {
        let align = match settings.align {
            LaneEdge::Left => Alignment::Left,
            LaneEdge::Centre => Alignment::Centre,
            LaneEdge::Right => Alignment::Right,
        };
        let way = if settings.pushes == LaneWay::Up { 1.0 } else { -1.0 };
        Self {
            name: settings.name.clone(),
            at: settings.at.as_vec2().into(),
            align,
            spacing: way * settings.spacing as f32,
            lines: settings.lines as u8,
        }
    }
}

impl PopupSettings {
    /// The place in the list of the lane that a rule sends its hits to.
    pub fn lane_of(&self, rule: &PopupRule) -> Option<usize> {
        let name = rule.lane.as_ref()?.trim().to_lowercase();
        self.lanes.iter().position(|lane| lane.name.trim().to_lowercase() == name)
    }
}
