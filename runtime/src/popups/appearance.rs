//! How a popup is drawn and how it moves, in full or as the changes that a tier or a rule makes.
//!
//! The fields have the names of the scene's keys, which Curtain Call's manual explains.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::changeable::changeable;
use super::{CurveSamples, GlyphMotion, GlyphMotionChanges, PartChanges, Parts, Rgb};

changeable! {
    pub struct Appearance / AppearanceChanges {
        always {
            color: Rgb,
            outline: f64,
            outline_color: Rgb,
            shadow: f64,
            shadow_color: Rgb,
            shadow_offset: [f64; 2],
            size: f64,
            prefix: String,
            suffix: String,
            text: String,
            glow: f64,
            glow_width: f64,
            flash: CurveSamples,
            flash_color: Rgb,
            tilt: f64,
            slant: f64,
            letter_spacing: f64,
            priority: i8,
            lifetime: f64,
            rise: f64,
            scatter: f64,
            gravity: f64,
            offset: [f64; 2],
            area: [f64; 2],
            shake: f64,
            scale: CurveSamples,
            opacity: CurveSamples,
            sheet_characters: String,
        }
        later {
            stops: Vec<GradientStop>,
            merged_outline: bool,
            second_outline: f64,
            count_up: f64,
            follow: bool,
            tint: bool,
        }
        optional {
            second_outline_color: Rgb,
            gradient_to: Rgb,
            glow_color: Rgb,
            icon: String,
            family: String,
            face: String,
            weight: u16,
            file: String,
            sheet: String,
        }
        tables {
            parts: Parts / PartChanges,
            glyphs: GlyphMotion / GlyphMotionChanges,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GradientStop {
    /// From 0 at the head of the digits to 1 at their foot.
    pub at: f32,
    pub color: Rgb,
}

/// It only names the glyphs of one typeface in the atlas. No font is ever opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Font {
    pub family: Option<String>,
    pub file: Option<String>,
    pub sheet: Option<String>,
    pub sheet_characters: String,
    #[serde(default)]
    pub face: Option<String>,
    #[serde(default)]
    pub weight: Option<u16>,
    #[serde(default)]
    pub tint: bool,
}

impl Appearance {
    /// Sizes multiply. Anything else that is given replaces what was there.
    pub fn change(&mut self, changes: &AppearanceChanges) {
        if changes.color.is_some() {
            (self.gradient_to, self.stops) = (None, Vec::new());
        }
        // An inherited file or sheet would win over the font that is chosen here.
        if changes.family.is_some() || changes.file.is_some() {
            (self.file, self.sheet, self.face) = (None, None, None);
        }
        let size = self.size * changes.size.unwrap_or(1.0);
        self.take_given(changes);
        self.size = size;
    }

    pub fn font(&self) -> Font {
        let Self { family, file, sheet, sheet_characters, face, weight, tint, .. } = self.clone();
        Font { family, file, sheet, sheet_characters, face, weight, tint }
    }

    pub fn foot_color(&self) -> Rgb {
        self.gradient_to.or(self.stops.last().map(|stop| stop.color)).unwrap_or(self.color)
    }

    /// Every colour of the fill, from the head.
    pub fn fill_stops(&self) -> impl Iterator<Item = GradientStop> {
        let [head, foot] = [(0.0, self.color), (1.0, self.foot_color())]
            .map(|(at, color)| GradientStop { at, color });
        [head].into_iter().chain(self.stops.iter().copied()).chain([foot])
    }

    /// The fill this far down the digits. `linear` turns each stop's colour into light.
    pub fn fill_at(&self, depth: f32, linear: impl Fn(Rgb) -> Vec3) -> Vec3 {
        let mut pairs = self.fill_stops().zip(self.fill_stops().skip(1));
        pairs.find(|(_, lower)| depth < lower.at).map_or_else(
            || linear(self.foot_color()),
            |(upper, lower)| {
                linear(upper.color)
                    .lerp(linear(lower.color), (depth - upper.at) / (lower.at - upper.at))
            },
        )
    }
}

impl AppearanceChanges {
    /// Whether they bear on which glyphs a popup is spelt with.
    pub fn change_spelling(&self) -> bool {
        let Self {
            text, prefix, suffix, icon, family, file, sheet, sheet_characters, parts, ..
        } = self;
        [
            text,
            prefix,
            suffix,
            icon,
            family,
            file,
            sheet,
            sheet_characters,
            &parts.label,
            &parts.plate,
        ]
        .iter()
        .any(|it| it.is_some())
            || self.face.is_some()
            || self.weight.is_some()
            || self.tint.is_some()
            || self.glyphs != GlyphMotionChanges::default()
    }
}
