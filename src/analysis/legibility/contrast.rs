//! A popup's contrast at one moment of its life, by the sums that the shader does for one pixel of
//! its fill and one beside it.

use curtaincall_runtime::popups::{Appearance, PlatePlace, Rgb, ShownPopup, SlotRole};
use glam::FloatExt;

use super::BackgroundPicture;
use super::whereabouts::Whereabouts;
use crate::analysis::readability::needed_contrast;
use crate::base::color::{contrast_of_luminances, luminance};
use crate::base::tone_curve::filmic;
use crate::lettering::GlyphInk;
use crate::popup::{Looks, REFERENCE_HEIGHT_PX};
use crate::scene::DisplaySettings;

/// A thinner stroke or outline shares its pixels with what lies beside it.
const SOLID_PX: f32 = 1.5;
/// How much of what is behind it a glow of full strength hides, as `shading.wgsl` has it.
const GLOW_OPACITY: f32 = 0.6;

/// The luminances of one look, as they reach the screen.
#[derive(Clone, Copy, Debug)]
pub struct LookLights {
    /// The darkest and the lightest of the colours that its digits and its label are filled with.
    fills: [f32; 2],
    flash: f32,
    outline: f32,
    outline_width: f32,
    second_outline: f32,
    second_outline_width: f32,
    glow: f32,
    glow_strength: f32,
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
        let label = look.parts.label_color.filter(|_| !look.parts.label.is_empty());
        let fills = || look.fill_stops().map(|stop| stop.color).chain(label).map(light);
        Self {
            fills: [fills().fold(f32::MAX, f32::min), fills().fold(0.0, f32::max)],
            second_outline: light(look.second_outline_color.unwrap_or(look.color)),
            second_outline_width: look.second_outline as f32,
            flash: light(look.flash_color),
            outline: light(look.outline_color),
            outline_width: look.outline as f32,
            glow: light(look.glow_color.unwrap_or(look.foot_color())),
            glow_strength: look.glow as f32,
        }
    }

    pub fn fills_at(&self, flash: f32) -> [f32; 2] {
        self.fills.map(|fill| fill.lerp(self.flash, flash))
    }

    /// The lower of those of the two fills, over a background of this luminance.
    pub fn contrast(&self, shown: &ShownPopup, ink: GlyphInk, background: f32) -> f32 {
        let solidity = |width: f32| (width * shown.height_px / SOLID_PX).min(1.0);
        let glow = self.glow_strength * shown.opacity;
        let behind = background * (1.0 - GLOW_OPACITY * glow) + self.glow * glow;
        let outer = behind.lerp(self.second_outline, solidity(self.second_outline_width));
        let beside = outer.lerp(self.outline, solidity(self.outline_width));
        let on_screen = |light: f32| behind.lerp(light, shown.opacity);
        let between = |a: f32, b: f32| contrast_of_luminances(on_screen(a), on_screen(b));
        let of_fill = |fill: f32| match ink.paint {
            None => between(beside.lerp(fill, solidity(ink.stroke)), beside),
            // It is enough that one part of a painting stands out, from its surroundings or from the other.
            Some(parts) => {
                let [dark, light] = parts.map(|part| {
                    if ink.keeps_colors { part.lerp(self.flash, shown.flash) } else { part * fill }
                });
                between(dark, beside).max(between(light, beside)).max(between(dark, light))
            }
        };
        let [darkest, lightest] = self.fills_at(shown.flash).map(of_fill);
        darkest.min(lightest)
    }
}

/// `lights` has each look's.
pub fn is_faint(
    whereabouts: &Whereabouts,
    looks: &Looks,
    lights: &[LookLights],
    background: Option<&BackgroundPicture>,
) -> bool {
    let Whereabouts { popup, shown, projector, .. } = whereabouts;
    let ink_of = |role: SlotRole| {
        let mut slots = looks.phrases.get(looks.phrase(popup)).iter();
        let slot = slots.find(|slot| slot.role() == role && !slot.is_label())?;
        Some(looks.glyphs().inks[usize::from(slot.glyph)])
    };
    // An icon is no digit, so the ink is that of the 0, or else of the word.
    let Some(ink) = [SlotRole::Amount, SlotRole::Hits, SlotRole::Word].into_iter().find_map(ink_of)
    else {
        return ink_of(SlotRole::Icon).is_none();
    };
    let of_plate = ink_of(SlotRole::Plate).and_then(|plate| plate.paint);
    let parts = &looks.look(popup).appearance.parts;
    let is_all_on_plate = of_plate.is_some()
        && parts.plate_place == PlatePlace::Across
        && parts.plate_offset.iter().all(|aside| 1.0 + 2.0 * aside.abs() <= parts.plate_size);
    let of_scene =
        BackgroundPicture::behind(background, whereabouts.ends()).filter(|_| !is_all_on_plate);

    let height_px =
        f64::from(shown.height_px / projector.size_px.min_element()) * REFERENCE_HEIGHT_PX;
    let (needed, lights) =
        (needed_contrast(height_px + 0.01), &lights[usize::from(looks.spelling(popup).look)]);
    of_scene
        .chain(of_plate.into_iter().flatten())
        .any(|light| lights.contrast(shown, ink, light) < needed)
}
