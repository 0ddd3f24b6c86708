//! The settings of what the game shows for each member in the photo: a nameplate, or their card.

use std::path::PathBuf;

use glam::DVec2;

use super::{LinkKind, OVERLAY_FILES, label, section};
use crate::base::choice::choice;
use crate::base::color::Color;

pub const MAX_BADGES: usize = 4;

choice! {
    pub enum BadgeAt {
        Head = "head", "Over their head";
        Feet = "feet", "Under their feet";
        Bottom = "bottom", "At the screen's bottom";
    }
}

section! {
    /// It is shown once for each member. Where neighbours' would overlap, they all shrink.
    pub struct BadgeSettings: needs_code {
        /// Where it goes. It follows its member across the screen.
        at: BadgeAt = BadgeAt::Head => label("Shown");
        /// Its width and height, on a screen whose shorter side is 1080 pixels.
        size: DVec2 = DVec2::new(190.0, 46.0) => label("Badge size").unit("px").limits(1.0, 2000.0).parts(&["Width", "Height"]);
        /// How far it is from their head, their feet or the screen's edge.
        gap: f64 = 12.0 => label("Badge gap").unit("px").limits(-1000.0, 1000.0).slider(-60.0, 120.0);
        /// A picture with alpha, which is stretched over it in place of the plain plate.
        picture: Option<PathBuf> = None => label("Badge picture").parts(OVERLAY_FILES).links(LinkKind::Overlay);
        /// It shows the card art of each role that has some, in place of its own picture.
        shows_card: bool = false => label("Role's card art");
        /// The colour of the plain plate.
        fill: Color = Color::hex(0x10131c) => label("Plate colour");
        /// At 0 there is no plain plate.
        opacity: f64 = 0.8 => label("Plate opacity").range(0.0, 1.0);
        /// The height of the member's name. At 0 it has none.
        name_size: f64 = 28.0 => label("Name size").unit("px").limits(0.0, 200.0).slider(0.0, 60.0);
        /// The colour of the name.
        name_color: Color = Color::hex(0xffe9b8) => label("Name colour");
        /// How far down the badge the name's middle is.
        name_at: f64 = 0.5 => label("Name place").range(0.0, 1.0);
    }
}

impl BadgeSettings {
    /// How much of a landscape screen's height it takes, with its gap.
    pub fn share_of_screen(&self) -> f64 {
        (self.size.y + self.gap) / 1080.0
    }

    /// One that stands on the results panel, at the panel's usual height.
    pub fn card() -> Self {
        Self {
            at: BadgeAt::Bottom,
            size: DVec2::new(180.0, 240.0),
            shows_card: true,
            name_at: 0.88,
            ..Self::default()
        }
    }
}
