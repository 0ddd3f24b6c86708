//! All that is kept about one popup.

use glam::{DVec2, DVec3, Vec2, Vec3, vec2};

use super::{Animation, EntitySettings, Look, Looks, Style};
use crate::{Ticks, random};

/// The four floats that the game keeps for a popup: its value, style number, text scale and lift.
pub type PackedPopup = [f32; 4];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Popup {
    /// The number of its first hit, which identifies the popup.
    pub hit_number: u32,
    /// When its first hit landed.
    pub opened: Ticks,
    /// When its latest hit landed. Its animation starts from here.
    pub birth: Ticks,
    /// Where its first hit landed, and how far its target has carried it since.
    pub location: DVec3,
    pub carried: Vec3,
    pub value: f32,
    /// How many hits have been added to its first.
    pub hits_joined: u16,
    /// The share of its value that it has yet to count up at its birth.
    pub uncounted: f32,
    /// What the rules make of its hits. With its style, it tells [`super::Looks`] how it is drawn.
    pub class: u16,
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
    pub line: u8,
    /// An index into the lanes, and how many lines that had with this one.
    pub lane: Option<u8>,
    pub line_in_lane: u32,
    /// Whether a cap has pushed it out, so that it is not drawn.
    pub evicted: bool,
    /// Its target's radius and half height. The target's centre is taken to be at [`Self::origin`].
    pub target_half_size: Vec2,
    pub is_on_party: bool,
}

impl Popup {
    /// The popup that a hit opens on a target that has these settings.
    #[inline]
    pub fn new(
        (hit_number, time): (u32, Ticks),
        location: DVec3,
        [value, style_number, text_scale, lift]: PackedPopup,
        class: u16,
        target: &EntitySettings,
        looks: &Looks,
    ) -> Self {
        let style = Style::ALL[style_number as usize];
        let mut popup = Self {
            hit_number,
            opened: time,
            birth: time,
            location,
            value,
            class,
            style,
            text_scale,
            lift,
            ..Self::default()
        };
        let Look { appearance: look, handling, .. } = looks.look(&popup);
        popup.lane = handling.lane;
        let area = target.area.map_or(DVec2::from(look.area).as_vec2(), Vec2::from);
        let within_area =
            if area == Vec2::ZERO { area } else { area * vec2(popup.roll(1), popup.roll(2)) / 2.0 };
        popup.start = Vec2::from(target.offset) + DVec2::from(look.offset).as_vec2() + within_area;
        popup
    }

    /// With the hit of `next` added. The sum decides the tier, through `style_of`, but a popup that
    /// has taken a critical hit stays critical.
    #[inline]
    pub fn joined_by(
        &self,
        next: &Self,
        looks: &Looks,
        style_of: impl FnOnce(f64) -> Style,
    ) -> Self {
        let value = (self.value + next.value).clamp(f32::MIN, f32::MAX);
        let style = if self.style == Style::Critical { self.style } else { style_of(value.into()) };
        let animation = looks.animation(self);
        let life = (next.birth - self.birth).0 as f32 / animation.lifetime.0 as f32;
        let shown = self.value * (1.0 - self.uncounted_at(life, animation));
        let uncounted = if value == 0.0 { 0.0 } else { (1.0 - shown / value).clamp(0.0, 1.0) };
        Self {
            value,
            style,
            uncounted,
            hits_joined: self.hits_joined.saturating_add(1),
            birth: next.birth,
            ..*self
        }
    }

    #[inline]
    pub(super) fn uncounted_at(&self, life: f32, animation: &Animation) -> f32 {
        if life < animation.count_up {
            self.uncounted * (1.0 - life / animation.count_up)
        } else {
            0.0
        }
    }

    #[inline]
    pub fn hit_count(&self) -> u32 {
        u32::from(self.hits_joined) + 1
    }

    #[inline]
    pub fn origin(&self) -> DVec3 {
        self.location + self.carried.as_dvec3()
    }

    /// Which way it drifts and how hard, from -1 to 1.
    #[inline]
    pub fn drift(&self) -> f32 {
        self.roll(0)
    }

    /// A random number of its own from -1 to 1, and another for each `which`.
    #[inline]
    fn roll(&self, which: u8) -> f32 {
        random(0, self.hit_number as usize, which) as f32 * 2.0 - 1.0
    }
}
