//! The HUD's colours, fills and text styles. Sizes are in canvas units.

use crate::base::color::Color;

pub const IVORY: Color = Color::hex(0xf2ede4);
pub const GREY: Color = Color::hex(0xb4b0a8);
pub const NEAR_BLACK: Color = Color::hex(0x080a10);
pub const GOLD: Color = Color::hex(0xffc857);
pub const RED: Color = Color::hex(0xff5a52);
pub const GREEN: Color = Color::hex(0x6fdc86);
pub const PINK: Color = Color::hex(0xff7aa8);
pub const SKY_BLUE: Color = Color::hex(0x7cc4ff);
const BLUE: Color = Color::hex(0x6cb4ff);
const VIOLET: Color = Color::hex(0xb99bff);
const TEAL: Color = Color::hex(0x5fd8d0);
const SLATE: Color = Color::hex(0x3a3d48);
const DARK_SLATE: Color = Color::hex(0x1c202c);

/// The bars of the statistics take these in order, and start again if there are more.
pub const STATISTIC_COLORS: [Color; 6] = [RED, BLUE, GREEN, GOLD, VIOLET, TEAL];

/// What a shape is painted with.
#[derive(Clone, Copy)]
pub struct HudFill {
    pub color: Color,
    pub opacity: f32,
}

impl HudFill {
    pub const fn solid(color: Color) -> Self {
        Self { color, opacity: 1.0 }
    }
}

pub const PANEL_FILL: HudFill = HudFill { color: NEAR_BLACK, opacity: 0.75 };
pub const DARK_PANEL_FILL: HudFill = HudFill { color: NEAR_BLACK, opacity: 0.85 };
pub const RESULTS_FILL: HudFill = HudFill { color: NEAR_BLACK, opacity: 0.8 };
pub const CARD_FILL: HudFill = HudFill::solid(DARK_SLATE);
pub const ACCENT_FILL: HudFill = HudFill::solid(GOLD);
pub const CONTROL_FILL: HudFill = HudFill::solid(SLATE);
pub const EMPTY_BAR_FILL: HudFill = HudFill { color: SLATE, opacity: 0.9 };

#[derive(Clone, Copy)]
pub struct HudTextStyle {
    pub size: f32,
    pub color: Color,
}

impl HudTextStyle {
    pub const fn new(size: f32, color: Color) -> Self {
        Self { size, color }
    }
}

pub const MVP_HEADLINE: HudTextStyle = HudTextStyle::new(150.0, GOLD);
pub const MVP_NAME: HudTextStyle = HudTextStyle::new(76.0, IVORY);
pub const MVP_TITLE: HudTextStyle = HudTextStyle::new(40.0, IVORY);

pub const ANNOUNCEMENT: HudTextStyle = HudTextStyle::new(60.0, IVORY);
pub const ALARM: HudTextStyle = HudTextStyle::new(58.0, RED);
pub const CLOCK: HudTextStyle = HudTextStyle::new(46.0, IVORY);
pub const MESSAGE: HudTextStyle = HudTextStyle::new(36.0, IVORY);
pub const HEADING: HudTextStyle = HudTextStyle::new(34.0, IVORY);
pub const BODY: HudTextStyle = HudTextStyle::new(30.0, IVORY);
pub const CAPTION: HudTextStyle = HudTextStyle::new(28.0, GREY);
pub const SMALL: HudTextStyle = HudTextStyle::new(26.0, IVORY);

pub const CARD_NAME: HudTextStyle = HudTextStyle::new(29.0, IVORY);
pub const CARD_TITLES: HudTextStyle = HudTextStyle::new(22.0, GOLD);
pub const CARD_FIGURES: HudTextStyle = HudTextStyle::new(20.0, IVORY);
pub const CARD_LABEL: HudTextStyle = HudTextStyle::new(19.0, GREY);
