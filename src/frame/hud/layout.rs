//! Says where the HUD's boxes and lines of text go.
//!
//! A layout is a constant that is measured from an origin, with x to the right and y down. The
//! origin is given when it is drawn: a corner of the screen or of a panel, or a point over a head.

use glam::{Vec2, vec2};

use super::style::HudTextStyle;
use crate::base::color::Color;

/// A rectangle. `min` is its top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Vec2,
    pub size: Vec2,
}

impl Area {
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, size }
    }

    pub fn centre(&self) -> Vec2 {
        self.min + self.size / 2.0
    }
}

/// The size and place of a panel, a bar or a button.
#[derive(Clone, Copy)]
pub struct BoxLayout {
    size: Vec2,
    offset: Vec2,
    /// The point of the box that is put at `offset`, as a share of its size.
    pivot: f32,
}

impl BoxLayout {
    /// A box that is centred on the origin.
    pub const fn sized(width: f32, height: f32) -> Self {
        Self { size: vec2(width, height), offset: Vec2::ZERO, pivot: 0.5 }
    }

    pub const fn centre_at(self, x: f32, y: f32) -> Self {
        Self { offset: vec2(x, y), pivot: 0.5, ..self }
    }

    pub const fn top_left_at(self, x: f32, y: f32) -> Self {
        Self { offset: vec2(x, y), pivot: 0.0, ..self }
    }

    pub fn place(self, origin: Vec2) -> Area {
        Area { min: origin + self.offset - self.size * self.pivot, size: self.size }
    }
}

/// The style and place of a line of text.
#[derive(Clone, Copy)]
pub struct LineLayout {
    pub style: HudTextStyle,
    pub offset: Vec2,
    /// How far along the line `offset` is, from 0 to 1.
    pub align: f32,
    /// With none, the line may be nearly as wide as the screen.
    pub max_width: Option<f32>,
}

impl LineLayout {
    pub const fn left(style: HudTextStyle) -> Self {
        Self { style, offset: Vec2::ZERO, align: 0.0, max_width: None }
    }

    pub const fn centred(style: HudTextStyle) -> Self {
        Self { align: 0.5, ..Self::left(style) }
    }

    pub const fn right(style: HudTextStyle) -> Self {
        Self { align: 1.0, ..Self::left(style) }
    }

    pub const fn at(self, x: f32, y: f32) -> Self {
        Self { offset: vec2(x, y), ..self }
    }

    pub const fn within(self, max_width: f32) -> Self {
        Self { max_width: Some(max_width), ..self }
    }

    pub const fn colored(self, color: Color) -> Self {
        Self { style: HudTextStyle { color, ..self.style }, ..self }
    }

    /// Scales the letters, and leaves the line where it is.
    pub const fn scaled(self, scale: f32) -> Self {
        Self { style: HudTextStyle { size: self.style.size * scale, ..self.style }, ..self }
    }
}

/// The scale at which `count` rows fit into the room that `full_size_count` rows fill. Rows never grow.
pub fn shrink_to_fit(count: usize, full_size_count: usize) -> f32 {
    (full_size_count as f32 / count as f32).min(1.0)
}
