//! Colours as artists pick them.

use std::fmt;
use std::str::FromStr;

use glam::Vec3;
use palette::Srgb;

/// An opaque 8-bit sRGB colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// Linear light, which is what shaders and Unreal's `LinearColor` work in.
    pub fn linear(self) -> Vec3 {
        Vec3::from_array(Srgb::from(self.0).into_linear::<f32>().into())
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        // Unreal's picker shows eight digits; an opaque alpha says nothing more.
        let digits = match digits.split_at_checked(6) {
            Some((rgb, alpha)) if alpha.eq_ignore_ascii_case("ff") => rgb,
            _ => digits,
        };
        Some(digits)
            .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .and_then(|digits| digits.parse::<Srgb<u8>>().ok())
            .map(|color| Self(color.into()))
            .ok_or_else(|| "write a colour as six hex digits, like \"#ffd84a\"".into())
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
