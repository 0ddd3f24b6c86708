//! The settings of what a popup has besides its number, and of how each glyph moves by itself.

use std::path::PathBuf;

use glam::DVec2;

use super::{LinkKind, label, section};
use crate::base::choice::choice;
use crate::base::color::Color;
use crate::formats::unreal::Curve;

const WAYS: &[&str] = &["Right", "Upward"];

choice! {
    pub enum PlateSpot {
        Middle = "middle", "Behind the middle";
        Start = "start", "Behind the start";
        Across = "across", "As wide as the text";
    }
}

section! {
    pub struct PartSettings: needs_code {
        /// The size of the first digit, against the others.
        first_digit: f64 = 1.0 => label("First digit").unit("×").range(0.5, 3.0);
        /// The size of the prefix, the suffix, any words and the count of hits, against the digits.
        word_size: f64 = 1.0 => label("Size of words").unit("×").range(0.2, 3.0);
        /// Multiplies the size of the icon.
        icon_size: f64 = 1.0 => label("Icon size").unit("×").range(0.2, 4.0);
        /// Moves the icon, in digit heights.
        icon_offset: DVec2 = DVec2::ZERO => label("Icon offset").limits(-8.0, 8.0).parts(WAYS);
        /// A second line, written as the text is. One with {hits} shows from the second hit of a total.
        label: String = String::new() => label("Label").longest(64);
        /// The size of the label, against the digits.
        label_size: f64 = 0.5 => label("Label size").unit("×").range(0.2, 3.0);
        /// From the middle of the text to the middle of the label, in digit heights.
        label_offset: DVec2 = DVec2::Y => label("Label offset").limits(-8.0, 8.0).parts(WAYS);
        /// Left out, the label has the fill of the digits.
        label_color: Option<Color> = None => label("Label colour");
        /// A picture behind the text, such as a burst or a banner, in its own colours.
        plate: Option<PathBuf> = None => label("Plate").parts(&["png"]).links(LinkKind::Icon);
        /// The height of the plate, in digit heights.
        plate_size: f64 = 2.2 => label("Plate size").range(0.5, 8.0);
        /// Where the plate lies.
        plate_place: PlateSpot = PlateSpot::Middle => label("Plate lies");
        /// Moves the plate, in digit heights.
        plate_offset: DVec2 = DVec2::ZERO => label("Plate offset").limits(-8.0, 8.0).parts(WAYS);
    }
}

choice! {
    pub enum GlyphOrder {
        Together = "together", "All alike";
        Alternate = "alternate", "Every second one opposite";
        Fan = "fan", "Fanned out from the middle";
    }
}

fn level(value: f64) -> Curve {
    Curve::through(&[(0.0, value), (1.0, value)])
}

section! {
    pub struct GlyphSettings: needs_code {
        /// From one glyph to the next. Until its turn, a glyph waits as its curves begin.
        delay: f64 = 0.0 => label("Glyph delay").unit("s").limits(0.0, 1.0).slider(0.0, 0.2);
        /// How the glyphs differ. A fan changes only how far they go right and turn.
        phase: GlyphOrder = GlyphOrder::Together => label("Glyphs move");
        /// How far each glyph has risen, in digit heights, over a life from 0 to 1.
        up: Curve = level(0.0) => label("Glyph rise");
        /// How far each glyph has gone right, in digit heights, over a life from 0 to 1.
        right: Curve = level(0.0) => label("Glyph shift");
        /// Multiplies each glyph's size, over a life from 0 to 1.
        scale: Curve = level(1.0) => label("Glyph scale");
        /// At 1 a glyph is twice as wide and half as tall, and at -1 the opposite, over a life from 0 to 1.
        squash: Curve = level(0.0) => label("Glyph squash");
        /// How many degrees each glyph has turned anticlockwise, over a life from 0 to 1.
        turn: Curve = level(0.0) => label("Glyph turn");
    }
}
