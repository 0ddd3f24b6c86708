//! How a popup is drawn and how it moves, in full or as the changes that a tier or a rule makes.
//!
//! The fields have the names of the scene's keys, which Curtain Call's manual explains.

use std::fmt;

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A popup follows its curves in this many straight pieces.
pub const CURVE_SEGMENTS: usize = 64;

/// An sRGB colour, which is written as `#ffd84a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub fn linear(self) -> Vec3 {
        let decoded = |level: u8| match f64::from(level) / 255.0 {
            dark if dark <= 0.04045 => dark / 12.92,
            encoded => ((encoded + 0.055) / 1.055).powf(2.4),
        };
        Vec3::from_array(self.0.map(|level| decoded(level) as f32))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl From<Rgb> for String {
    fn from(color: Rgb) -> Self {
        color.to_string()
    }
}

impl TryFrom<String> for Rgb {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.strip_prefix('#').filter(|it| it.len() == 6 && !it.starts_with('+'));
        let number = digits.and_then(|it| u32::from_str_radix(it, 16).ok());
        let [_, channels @ ..] = number.ok_or("a colour must be like #ffd84a")?.to_be_bytes();
        Ok(Self(channels))
    }
}

/// A curve's values at even steps through a popup's life. One that is level is written as one value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Vec<f32>", try_from = "Vec<f32>")]
pub struct CurveSamples(pub [f32; CURVE_SEGMENTS + 1]);

impl CurveSamples {
    pub fn of(value_at: impl Fn(f64) -> f64) -> Self {
        Self(std::array::from_fn(|step| value_at(step as f64 / CURVE_SEGMENTS as f64) as f32))
    }
}

impl From<CurveSamples> for Vec<f32> {
    fn from(CurveSamples(values): CurveSamples) -> Self {
        if values.iter().all(|&it| it == values[0]) { vec![values[0]] } else { values.into() }
    }
}

impl TryFrom<Vec<f32>> for CurveSamples {
    type Error = String;

    fn try_from(values: Vec<f32>) -> Result<Self, String> {
        match values[..] {
            [level] => Ok([level; _]),
            _ => values
                .try_into()
                .map_err(|_| format!("a curve must have 1 or {} values", CURVE_SEGMENTS + 1)),
        }
        .map(Self)
    }
}

/// Declares each field once, for both the full form and the changes.
macro_rules! appearance {
    (always { $($field:ident: $kind:ty,)* } optional { $($optional:ident: $optional_kind:ty,)* }) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Appearance {
            $(pub $field: $kind,)*
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $optional: Option<$optional_kind>,)*
        }

        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct AppearanceChanges {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$kind>,)*
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $optional: Option<$optional_kind>,)*
        }

        impl Appearance {
            fn take_given(&mut self, changes: &AppearanceChanges) {
                $(if let Some(given) = &changes.$field { self.$field.clone_from(given); })*
                $(if changes.$optional.is_some() { self.$optional.clone_from(&changes.$optional); })*
            }
        }
    };
}

appearance! {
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
    optional {
        gradient_to: Rgb,
        glow_color: Rgb,
        icon: String,
        family: String,
        file: String,
        sheet: String,
    }
}

/// It only names the glyphs of one typeface in the atlas. No font is ever opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Font {
    pub family: Option<String>,
    pub file: Option<String>,
    pub sheet: Option<String>,
    pub sheet_characters: String,
}

impl Appearance {
    /// Sizes multiply. Anything else that is given replaces what was there.
    pub fn change(&mut self, changes: &AppearanceChanges) {
        if changes.color.is_some() {
            self.gradient_to = None;
        }
        // An inherited file or sheet would win over the font that is chosen here.
        if changes.family.is_some() || changes.file.is_some() {
            (self.file, self.sheet) = (None, None);
        }
        let size = self.size * changes.size.unwrap_or(1.0);
        self.take_given(changes);
        self.size = size;
    }

    pub fn font(&self) -> Font {
        let Self { family, file, sheet, sheet_characters, .. } = self.clone();
        Font { family, file, sheet, sheet_characters }
    }

    pub fn foot_color(&self) -> Rgb {
        self.gradient_to.unwrap_or(self.color)
    }
}

impl AppearanceChanges {
    /// Whether they bear on which glyphs a popup is spelt with.
    pub fn change_spelling(&self) -> bool {
        let Self { text, prefix, suffix, icon, family, file, sheet, sheet_characters, .. } = self;
        [text, prefix, suffix, icon, family, file, sheet, sheet_characters]
            .iter()
            .any(|it| it.is_some())
    }
}
