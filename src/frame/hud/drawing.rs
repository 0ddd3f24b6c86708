//! A finished HUD, as shapes and text.

use glam::Vec2;

use super::layout::Area;
use crate::base::color::Color;
use crate::base::shared::Shared;
use crate::formats::overlay::Overlay;
use crate::popup::ScreenBox;
use crate::scene::CueCommand;

/// Everything is in pixels from the picture's top left. All texts are drawn over all marks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hud {
    pub marks: Vec<Mark>,
    pub texts: Vec<HudText>,
    /// The areas that can be clicked, each with the command that it gives.
    pub buttons: Vec<(Area, CueCommand)>,
}

impl Hud {
    /// Where it hides the picture. A line of text gets the box of as many letters of average width.
    pub fn covered(&self) -> impl Iterator<Item = ScreenBox> {
        const LETTER_SIZE_EMS: Vec2 = Vec2::new(0.6, 0.75);
        let marks = self
            .marks
            .iter()
            .map(|Mark { area, .. }| ScreenBox { min: area.min, max: area.min + area.size });
        marks.chain(self.texts.iter().map(|line| {
            let size =
                LETTER_SIZE_EMS * line.size * Vec2::new(line.text.chars().count() as f32, 1.0);
            let size = size.with_x(size.x.min(line.widest));
            ScreenBox::around(line.at + Vec2::X * (0.5 - line.align) * size.x, size / 2.0)
        }))
    }
}

/// One flat shape of one colour, or a picture that the colour multiplies.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub area: Area,
    pub shape: Shape,
    pub color: Color,
    pub opacity: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Picture(Shared<Overlay>),
    /// A rectangle whose corners are rounded to the radius `corner`.
    Plate {
        corner: f32,
    },
    /// An arc that runs clockwise from the top, for `share` of a whole turn.
    Ring {
        width: f32,
        share: f32,
    },
    Heart,
}

/// One line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct HudText {
    pub text: String,
    /// The point that is half way up the line and `align` of the way along it.
    pub at: Vec2,
    /// 0 is the left end of the line, and 1 is the right end.
    pub align: f32,
    pub size: f32,
    /// A line that would be wider than this is scaled down to fit.
    pub widest: f32,
    pub color: Color,
}
