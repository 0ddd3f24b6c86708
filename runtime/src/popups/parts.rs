//! What a popup has besides its number, and how large each of those is.

use serde::{Deserialize, Serialize};

use super::Rgb;
use super::changeable::changeable;

/// The discriminants are the shader's constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlatePlace {
    Middle = 0,
    Start = 1,
    /// It is stretched to the text's width.
    Across = 2,
}

changeable! {
    /// Offsets are in digit heights, right and up.
    pub struct Parts / PartChanges {
        always {
            first_digit: f32,
            word_size: f32,
            icon_size: f32,
            icon_offset: [f32; 2],
            label: String,
            label_size: f32,
            label_offset: [f32; 2],
            plate_size: f32,
            plate_place: PlatePlace,
            plate_offset: [f32; 2],
        }
        later {}
        optional {
            label_color: Rgb,
            plate: String,
        }
        tables {}
    }
}

/// A number and nothing else.
impl Default for Parts {
    fn default() -> Self {
        Self {
            first_digit: 1.0,
            word_size: 1.0,
            icon_size: 1.0,
            icon_offset: [0.0; 2],
            label: String::new(),
            label_size: 1.0,
            label_offset: [0.0; 2],
            plate_size: 1.0,
            plate_place: PlatePlace::Middle,
            plate_offset: [0.0; 2],
            label_color: None,
            plate: None,
        }
    }
}
