//! All that is kept about one popup.

use glam::{DVec3, Vec2};

use super::Style;
use crate::base::time::Ticks;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Popup {
    /// The number of its first hit, which identifies the popup.
    pub hit_number: u32,
    /// When its first hit landed.
    pub opened: Ticks,
    /// When its latest hit landed. Its animation starts from here.
    pub birth: Ticks,
    pub location: DVec3,
    pub value: f32,
    /// What the rules make of its hits. With its style, it tells [`super::Looks`] how it is drawn.
    pub variant: u16,
    pub style: Style,
    pub text_scale: f32,
    /// How far above `location` the text starts, in cm.
    pub lift: f32,
    /// How far right of and above that its style and its target move it, in cm.
    pub start: Vec2,
    /// How far right and up it was moved to find room, in digit heights.
    pub nudge: Vec2,
    /// Whether it looked for room and found none.
    pub is_crowded_out: bool,
    /// Its place in its target's stack, from the bottom.
    pub lane: u8,
    /// Whether a cap has pushed it out, so that it is not drawn.
    pub evicted: bool,
}
