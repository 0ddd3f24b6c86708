//! How each glyph of a popup moves by itself. `letters.wgsl` does the same for drawing.

use glam::{Vec2, Vec4, vec2, vec4};
use serde::{Deserialize, Serialize};

use super::changeable::changeable;
use super::values::between;
use super::{CURVE_SEGMENTS, CurveSamples};

/// How one glyph's motion differs from the next one's. The discriminants are the shader's constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GlyphPhase {
    Together = 0,
    /// Every second glyph moves and turns the opposite way.
    Alternate = 1,
    /// The last glyph goes right and turns in full, the first does the opposite, and the middle neither.
    Fan = 2,
}

changeable! {
    pub struct GlyphMotion / GlyphMotionChanges {
        always {
            right: CurveSamples,
            up: CurveSamples,
            squash: CurveSamples,
            turn: CurveSamples,
            scale: CurveSamples,
            delay: f64,
            phase: GlyphPhase,
        }
        later {}
        optional {}
        tables {}
    }
}

/// No glyph moves.
impl Default for GlyphMotion {
    fn default() -> Self {
        let [right, up, squash, turn, scale] = [0.0, 0.0, 0.0, 0.0, 1.0].map(CurveSamples::level);
        Self { right, up, squash, turn, scale, delay: 0.0, phase: GlyphPhase::Together }
    }
}

impl GlyphMotion {
    pub fn is_still(&self) -> bool {
        *self == Self { delay: self.delay, phase: self.phase, ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub struct GlyphAnimation {
    /// Right, up, the squash and the turn in radians, at even steps through a life.
    pub(super) samples: [Vec4; CURVE_SEGMENTS + 1],
    pub(super) scales: [f32; CURVE_SEGMENTS + 1],
    /// As a share of the life.
    pub(super) delay: f32,
    pub(super) phase: GlyphPhase,
}

/// One glyph at one moment, against where and how it would stand still.
#[derive(Clone, Copy, Debug)]
pub(super) struct GlyphPose {
    /// In digit heights.
    pub offset: Vec2,
    pub stretch: Vec2,
    /// In radians, anticlockwise.
    pub turn: f32,
}

impl GlyphAnimation {
    /// The first glyph's size at this share of its life, along its shorter side.
    pub fn scale_at(&self, life: f32) -> f32 {
        self.pose(0, 1, life).stretch.min_element()
    }

    /// There is none if no glyph moves.
    pub(super) fn new(motion: &GlyphMotion, lifetime_secs: f64) -> Option<Self> {
        let GlyphMotion { right, up, squash, turn, scale, delay, phase } = motion;
        let sample = |step: usize| {
            vec4(
                right.0[step],
                up.0[step],
                squash.0[step].clamp(-4.0, 4.0),
                turn.0[step].to_radians(),
            )
        };
        (!motion.is_still()).then(|| Self {
            samples: std::array::from_fn(sample),
            scales: scale.0.map(|it| it.max(0.0)),
            delay: (delay / lifetime_secs) as f32,
            phase: *phase,
        })
    }

    /// Until its delay is over, a glyph waits as its curves begin.
    pub(super) fn pose(&self, place: u8, count: u8, life: f32) -> GlyphPose {
        let life = life - f32::from(place) * self.delay;
        let [right, up, squash, turn] = between(&self.samples, life).to_array();
        let ways = match self.phase {
            GlyphPhase::Together => Vec2::ONE,
            GlyphPhase::Alternate => Vec2::splat(1.0 - 2.0 * f32::from(place % 2)),
            GlyphPhase::Fan => {
                let last = f32::from(count) - 1.0;
                vec2((2.0 * f32::from(place) - last) / last.max(1.0), 1.0)
            }
        };
        let squashed = vec2(squash.exp2(), (-squash).exp2());
        GlyphPose {
            // It is squashed onto its foot.
            offset: vec2(right, up) * ways + Vec2::Y * (squashed.y - 1.0) / 2.0,
            stretch: squashed * between(&self.scales, life),
            turn: turn * ways.x,
        }
    }
}
