//! A popup's contrast at one moment of its life, by the sums that the shader does for one pixel of
//! its fill and one beside it.

use curtaincall_runtime::popups::{Appearance, Rgb, ShownPopup};

use crate::base::color::{contrast_of_luminances, luminance};
use crate::base::tone_curve::filmic;
use crate::lettering::GlyphInk;
use crate::scene::DisplaySettings;

/// A thinner stroke or outline shares its pixels with what lies beside it.
const SOLID_PX: f32 = 1.5;
/// How much of what is behind it a glow of full strength hides, as the shader has it.
const GLOW_OPACITY: f32 = 0.6;

/// The luminances of one look, as they reach the screen.
#[derive(Clone, Copy, Debug)]
pub struct LookLights {
    /// At the head and at the foot of the digits.
    fills: [f32; 2],
    flash: f32,
    outline: f32,
    outline_width: f32,
    glow: f32,
    glow_strength: f32,
}

fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

impl LookLights {
    pub fn new(look: &Appearance, display: &DisplaySettings) -> Self {
        let gain = display.exposure.exp2() as f32;
        let light = |color: Rgb| {
            luminance(if display.tone_curve {
                filmic(color.linear() * gain)
            } else {
                color.linear()
            })
        };
        Self {
            fills: [look.color, look.foot_color()].map(light),
            flash: light(look.flash_color),
            outline: light(look.outline_color),
            outline_width: look.outline as f32,
            glow: light(look.glow_color.unwrap_or(look.foot_color())),
            glow_strength: look.glow as f32,
        }
    }

    pub fn fills_at(&self, flash: f32) -> [f32; 2] {
        self.fills.map(|fill| mix(fill, self.flash, flash))
    }

    /// The lower of those at the head and at the foot, over a background of this luminance.
    pub fn contrast(&self, shown: &ShownPopup, ink: GlyphInk, background: f32) -> f32 {
        let solidity = |width: f32| (width * shown.bounds.size().y / SOLID_PX).min(1.0);
        let glow = self.glow_strength * shown.opacity;
        let behind = background * (1.0 - GLOW_OPACITY * glow) + self.glow * glow;
        let beside = mix(behind, self.outline, solidity(self.outline_width));
        let on_screen = |light: f32| mix(behind, light, shown.opacity);
        let between = |a: f32, b: f32| contrast_of_luminances(on_screen(a), on_screen(b));
        let of_fill = |fill: f32| match ink.paint {
            None => between(mix(beside, fill, solidity(ink.stroke)), beside),
            // It is enough that one part of a painting stands out, from its surroundings or from the other.
            Some(parts) => {
                let [dark, light] = parts.map(|part| part * fill);
                between(dark, beside).max(between(light, beside)).max(between(dark, light))
            }
        };
        let [head, foot] = self.fills_at(shown.flash).map(of_fill);
        head.min(foot)
    }
}
