//! A screen's shape, written "16:9" or "2560x1080".

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use glam::DVec2;

use super::{SettingType, Value, ValueKind};
use crate::base::language::{Text, shown_as_it_is};

const HOW_TO_WRITE: &str = "a shape like \"16:9\" or a size like \"1920x1080\"";

/// The shorter side, in pixels, of a screen that is given only as a shape.
const NOMINAL_SHORT_SIDE: f64 = 1080.0;
const SIDE_LIMITS: RangeInclusive<f64> = 0.01..=1e5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    sides: DVec2,
    /// Whether the sides are a size, and not only a ratio.
    in_pixels: bool,
}

impl Screen {
    pub const fn shape(width: f64, height: f64) -> Self {
        Self { sides: DVec2::new(width, height), in_pixels: false }
    }

    pub const fn size(width: f64, height: f64) -> Self {
        Self { sides: DVec2::new(width, height), in_pixels: true }
    }

    /// Its size in pixels, which is nominal for a bare shape.
    pub fn pixels(self) -> DVec2 {
        if self.in_pixels {
            self.sides
        } else {
            self.sides * (NOMINAL_SHORT_SIDE / self.sides.min_element())
        }
    }

    /// The width divided by the height.
    pub fn aspect(self) -> f64 {
        self.sides.x / self.sides.y
    }

    pub fn has_shape_of(self, other: Self) -> bool {
        curtaincall_runtime::photo::is_same_shape(self.aspect(), other.aspect())
    }
}

impl FromStr for Screen {
    type Err = Text;

    fn from_str(text: &str) -> Result<Self, Text> {
        // A Chinese keyboard types the full-width colon.
        let shape = text.split_once([':', '：']);
        let side = |text: &str| text.trim().parse().ok().filter(|side| SIDE_LIMITS.contains(side));
        shape
            .or_else(|| text.split_once(['x', 'X', '×', '*']))
            .and_then(|(width, height)| Some(DVec2::new(side(width)?, side(height)?)))
            .map(|sides| Self { sides, in_pixels: shape.is_none() })
            .ok_or_else(|| Value::Text(text.into()).is_not(Text::declared(HOW_TO_WRITE)))
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let between = if self.in_pixels { 'x' } else { ':' };
        f.pad(&format!("{}{between}{}", self.sides.x, self.sides.y))
    }
}

impl SettingType for Screen {
    const KIND: ValueKind = ValueKind::Screen;

    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        match (value, value.as_number()) {
            (Value::Text(text), _) => text.parse(),
            // Unreal shows an aspect as one number.
            (_, Some(aspect)) => format!("{aspect}:1").parse(),
            _ => Err(value.is_not(Text::declared(HOW_TO_WRITE))),
        }
    }
}

shown_as_it_is!(Screen);
