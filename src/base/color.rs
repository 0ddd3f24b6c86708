//! Colours as artists pick them, and as eyes and tone curves change them.

use std::fmt;
use std::str::FromStr;

use glam::{Mat3, Vec3};
use palette::color_difference::Ciede2000;
use palette::{FromColor, Lab, LinSrgb, Srgb};

use crate::base::choice::choice;
use crate::base::language::{Text, text};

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

    pub fn from_linear(linear: Vec3) -> Self {
        let in_gamut = LinSrgb::from(linear.clamp(Vec3::ZERO, Vec3::ONE).to_array());
        Self(Srgb::<u8>::from_linear(in_gamut).into())
    }
}

impl FromStr for Color {
    type Err = Text;

    fn from_str(text: &str) -> Result<Self, Text> {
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
            .ok_or_else(|| text!("write a colour as six hex digits, like \"#ffd84a\""))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

pub fn luminance(linear: Vec3) -> f32 {
    linear.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// WCAG 2's contrast ratio, from 1 to 21, between two colours in linear light.
pub fn contrast(a: Vec3, b: Vec3) -> f32 {
    contrast_of_luminances(luminance(a), luminance(b))
}

pub fn contrast_of_luminances(a: f32, b: f32) -> f32 {
    /// The light of the room, which keeps black from being perfect.
    const FLARE: f32 = 0.05;
    (a.max(b) + FLARE) / (a.min(b) + FLARE)
}

/// CIEDE2000 between two colours in linear light. About 1 is the least that can be seen side by side.
pub fn difference(a: Vec3, b: Vec3) -> f32 {
    let [a, b] = [a, b].map(|color| Lab::from_color(LinSrgb::from(color.to_array())));
    a.difference(b)
}

choice! {
    pub enum Vision {
        Normal = "normal", "Normal vision";
        Protan = "protan", "Protan (no red)";
        Deutan = "deutan", "Deutan (no green)";
        Tritan = "tritan", "Tritan (no blue)";
    }
}

impl Vision {
    /// Machado, Oliveira and Fernandes (2009) at full severity, for linear light.
    pub fn matrix(self) -> Mat3 {
        let rows = match self {
            Self::Normal => return Mat3::IDENTITY,
            Self::Protan => [
                [0.152286, 1.052583, -0.204868],
                [0.114503, 0.786281, 0.099216],
                [-0.003882, -0.048116, 1.051998],
            ],
            Self::Deutan => [
                [0.367322, 0.860646, -0.227968],
                [0.280085, 0.672501, 0.047413],
                [-0.011820, 0.042940, 0.968881],
            ],
            Self::Tritan => [
                [1.255528, -0.076749, -0.178779],
                [-0.078411, 0.930809, 0.147602],
                [0.004733, 0.691367, 0.303900],
            ],
        };
        Mat3::from_cols_array_2d(&rows).transpose()
    }

    /// How a colour looks to someone with this vision.
    pub fn sees(self, linear: Vec3) -> Vec3 {
        (self.matrix() * linear).clamp(Vec3::ZERO, Vec3::ONE)
    }
}
