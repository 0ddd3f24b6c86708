//! The settings of how popups look and move. The game has none of them yet.

use std::path::PathBuf;

use glam::DVec2;

use super::{Changes, GlyphSettings, LinkKind, LooseText, PartSettings, Stops, label, section};
use crate::base::choice::choice;
use crate::base::color::Color;
use crate::base::language::text;
use crate::formats::unreal::Curve;

section! {
    pub struct PopupColors: needs_code {
        /// The colour of small hits, style 0.
        white: Color = Color::hex(0xffffff) => label("White");
        /// The colour of middling hits, style 1.
        yellow: Color = Color::hex(0xffd84a) => label("Yellow");
        /// The colour of large hits, style 2.
        orange: Color = Color::hex(0xff8a1f) => label("Orange");
        /// The colour of critical hits, style 3.
        critical: Color = Color::hex(0xff3b4e) => label("Critical");
        /// The colour of heals, style 4.
        heal: Color = Color::hex(0x5fe87a) => label("Heal");
    }
}

section! {
    pub struct TextStyle {
        /// What you call this tier. Rules can name it so.
        name: String = String::new() => label("Tier name").longest(24);
        /// The colour at the foot of the digits. Left out, the fill is one colour.
        gradient_to: Option<Color> = None => label("Gradient to").needs_code();
        /// More colours of the gradient, each at its share of the way from the head of the digits to their foot.
        stops: Stops = Stops::default() => label("More colours").limits(0.0, 1.0).needs_code();
        /// The outline's width, in digit heights.
        outline: f64 = 0.11 => label("Outline").range(0.0, 0.28).needs_code();
        /// The outline's colour.
        outline_color: Color = Color::hex(0x14100c) => label("Outline colour").needs_code();
        /// One outline runs around the whole text, and none lies between digits that touch.
        merged_outline: bool = false => label("One outline").needs_code();
        /// The width of another outline around the first, in digit heights. It runs around the whole text.
        second_outline: f64 = 0.0 => label("Second outline").range(0.0, 0.25).needs_code();
        /// The second outline's colour. Left out, it is that of the head of the digits.
        second_outline_color: Option<Color> = None => label("Second colour").needs_code();
        /// The shadow's opacity.
        shadow: f64 = 0.0 => label("Shadow").range(0.0, 1.0).needs_code();
        /// The shadow's colour.
        shadow_color: Color = Color::hex(0x000000) => label("Shadow colour").needs_code();
        /// Where the shadow falls, in digit heights.
        shadow_offset: DVec2 = DVec2::new(0.07, 0.1)
            => label("Shadow offset").limits(-1.0, 1.0).parts(&["Right", "Downward"]).needs_code();
        /// Multiplies the text scale.
        size: f64 = 1.0 => label("Size").unit("×").limits(0.05, 20.0).slider(0.5, 3.0).needs_code();
        /// Written before the number, up to 12 characters.
        prefix: String = String::new() => label("Prefix").longest(12).needs_code();
        /// Written after the number, up to 12 characters.
        suffix: String = String::new() => label("Suffix").longest(12).needs_code();
        /// What it says: a word, or columns in braces, where {amount} is the number and {hits} how many were merged. Empty, it is the number.
        text: String = String::new() => label("Text").longest(64).needs_code();
        /// A picture that is drawn before the text, in its own colours.
        icon: Option<PathBuf> = None => label("Icon").parts(&["png"]).links(LinkKind::Icon).needs_code();
        /// The strength of a halo around the outline.
        glow: f64 = 0.0 => label("Glow").range(0.0, 1.0).needs_code();
        /// The halo's colour. Left out, it is that of the foot of the digits.
        glow_color: Option<Color> = None => label("Glow colour").needs_code();
        /// How far the halo reaches, in digit heights.
        glow_width: f64 = 0.35 => label("Glow width").range(0.05, 0.5).needs_code();
        /// How far the fill has turned to the flash colour, over a life from 0 to 1.
        flash: Curve = Curve::through(&[(0.0, 0.0), (1.0, 0.0)]) => label("Flash").needs_code();
        /// The colour that the fill turns to.
        flash_color: Color = Color::hex(0xffffff) => label("Flash colour").needs_code();
        /// Turns the whole text anticlockwise.
        tilt: f64 = 0.0 => label("Tilt").unit("°").range(-45.0, 45.0).needs_code();
        /// Leans each character to the right, as italics do.
        slant: f64 = 0.0 => label("Slant").unit("°").range(-30.0, 30.0).needs_code();
        /// Room added between digits, in digit heights. Below 0 they overlap, by half at most.
        letter_spacing: f64 = 0.0 => label("Letter spacing").range(-0.7, 1.0).needs_code();
        /// It is drawn over every popup with a lower one, however much newer that is.
        priority: i64 = 0 => label("Priority").range(-3.0, 3.0).needs_code();
    }
    tables {
        motion: Changes<MotionSettings> => text!("Motion");
        font: Changes<LetteringSettings> => text!("Font");
        parts: Changes<PartSettings> => text!("Parts");
        glyphs: Changes<GlyphSettings> => text!("Each glyph");
    }
}

impl TextStyle {
    /// The colour at the foot of digits whose head has this one.
    pub fn foot_color(&self, head: Color) -> Color {
        self.gradient_to.or(self.stops.0.last().map(|&(_, color)| color)).unwrap_or(head)
    }
}

section! {
    pub struct TextStyles {}
    tables {
        white: TextStyle => text!("White");
        yellow: TextStyle => text!("Yellow");
        orange: TextStyle => text!("Orange");
        critical: TextStyle => text!("Critical");
        heal: TextStyle => text!("Heal");
    }
}

section! {
    pub struct LetteringSettings: needs_code {
        /// An installed font. Left out, the built-in bold face is used.
        family: Option<String> = None => label("System font");
        /// A font file, which wins over `family`.
        file: Option<PathBuf> = None => label("Font file").parts(&["ttf", "otf", "ttc"]).links(LinkKind::Font);
        /// One face of that file or family, by its PostScript name or its number from 1.
        face: Option<LooseText> = None => label("Font face");
        /// How bold it is: any weight of a variable font, or else that of the nearest face.
        weight: Option<i64> = None => label("Weight").limits(1.0, 1000.0).slider(100.0, 900.0);
        /// Painted characters: a PNG with a transparent ground, a BMFont, or a folder with a PNG for each. Others come from the font.
        sheet: Option<PathBuf> = None => label("Digit sheet").parts(&["png", "fnt", "xml"]).links(LinkKind::Sheet);
        /// The characters of a sheet that is one PNG, row by row.
        sheet_characters: String = "0123456789".into() => label("Sheet order").longest(256);
        /// The fill tints a coloured sheet too. A grey one is always tinted.
        tint: bool = false => label("Tint it");
    }
}

section! {
    pub struct MotionSettings: needs_code {
        /// How long a popup lives.
        lifetime: f64 = 1.0 => label("Lifetime").unit("s").limits(0.05, 30.0).slider(0.2, 3.0);
        /// How far it would climb in its life with no gravity.
        rise: f64 = 110.0 => label("Rise").cm().limits(-1e5, 1e5).slider(-100.0, 500.0);
        /// How far it may drift to either side.
        scatter: f64 = 70.0 => label("Scatter").cm().limits(0.0, 1e5).slider(0.0, 300.0);
        /// Pulls it down.
        gravity: f64 = 0.0 => label("Gravity").unit("cm/s²").limits(-1e5, 1e5).slider(0.0, 1500.0);
        /// Moves where it starts, as the player sees it.
        offset: DVec2 = DVec2::ZERO => label("Start offset").cm().limits(-1e5, 1e5).parts(&["Right", "Upward"]);
        /// It starts anywhere in a box of this size.
        area: DVec2 = DVec2::ZERO => label("Start area").cm().limits(0.0, 1e5).parts(&["Width", "Height"]);
        /// It goes along with its target. Only the fight's targets move here.
        follow: bool = false => label("Follow the target");
        /// How hard it trembles at first, in digit heights.
        shake: f64 = 0.0 => label("Shake").range(0.0, 0.5);
        /// How long a total takes to count up when a hit joins it.
        count_up: f64 = 0.0 => label("Count up").unit("s").limits(0.0, 30.0).slider(0.0, 1.0);
        /// Multiplies its size, over a life from 0 to 1.
        scale: Curve = Curve::through(&[(0.0, 1.5), (0.1, 1.0), (1.0, 1.0)]) => label("Scale");
        /// Its opacity, over a life from 0 to 1.
        opacity: Curve = Curve::through(&[(0.0, 1.0), (0.7, 1.0), (1.0, 0.0)]) => label("Opacity");
    }
}

choice! {
    pub enum SizeMode {
        World = "world", "In the world";
        Screen = "screen", "Constant on screen";
    }
}

section! {
    pub struct SizeSettings: needs_code {
        /// On screen, digits are a tenth of the text scale tall in pixels at 1080p, however far away.
        mode: SizeMode = SizeMode::World => label("Sized");
        /// The least height of a digit at 1080p.
        min_px: f64 = 0.0 => label("At least").unit("px").limits(0.0, 1e4).slider(0.0, 80.0);
        /// The greatest height of a digit at 1080p. 0 sets none.
        max_px: f64 = 0.0 => label("At most").unit("px").limits(0.0, 1e4).slider(0.0, 200.0);
        /// How much larger a number is for each tenfold of its value, from half size to double.
        by_value: f64 = 0.0 => label("Size by value").range(0.0, 1.0);
        /// The value that has the ordinary size.
        ordinary_value: f64 = 1000.0 => label("Ordinary value").limits(0.001, 1e30).slider(10.0, 1e7);
        /// Lets the level and characters hide popups.
        behind_geometry: bool = false => label("Behind walls");
    }
}
