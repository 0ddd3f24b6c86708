//! The choices of what goes into a frame.

use crate::base::color::Vision;
use crate::base::language::Language;
use crate::scene::Screen;
use crate::world::{ClipTime, View};

/// Whose eyes a frame is seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// The local player's screen, which has a HUD and can go grey or black.
    Player,
    /// The same world, from any other camera.
    Onlooker,
}

/// What the members of a staged party are doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Acting {
    /// Each holds the seconds since it began.
    Photo(f64),
    CloseUp(f64),
    /// Any of a model's clips, to try it out.
    Clip(ClipTime),
}

/// What a frame shows besides the party, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layers {
    /// A nameplate over each member.
    pub names: bool,
    /// The enemies and the popups.
    pub fight: bool,
    /// The photo camera's frustum.
    pub frustum: bool,
    pub party_box: bool,
    /// Each member's ground ray.
    pub rays: bool,
    /// Draws the party white and everything else black.
    pub matte: bool,
    /// The frustum of the fit that the scene did not choose.
    pub other_fit: bool,
    pub markers: bool,
    /// One more camera whose frustum is drawn, such as a close-up's.
    pub other_camera: Option<View>,
    /// The members who are highlighted as selected, with one bit for each slot.
    pub selected: u8,
    /// The members who are highlighted as flawed, with one bit for each slot.
    pub flawed: u8,
    /// The game's interface, on the player's screen.
    pub hud: bool,
    /// The screen that it is shown on, which may have black bars. With none, that is the picture itself.
    pub screen: Option<Screen>,
    /// Whether it is seen through the photo's camera or a close-up's, which have a depth of field.
    pub is_filmed: bool,
    pub acting: Acting,
    pub vision: Vision,
    /// The language of the nameplates and the HUD.
    pub language: Language,
    /// Pixels per point, which scales the nameplates and the lines.
    pub zoom: f32,
}

impl Acting {
    /// How long the photo has been on show.
    pub fn photo_secs(self) -> f64 {
        if let Self::Photo(secs) = self { secs } else { 0.0 }
    }
}

impl Layers {
    /// What the player sees.
    pub const PLAYER: Self = Self {
        names: true,
        fight: true,
        frustum: false,
        party_box: false,
        rays: false,
        matte: false,
        other_fit: false,
        markers: false,
        other_camera: None,
        selected: 0,
        flawed: 0,
        hud: true,
        screen: None,
        is_filmed: false,
        acting: Acting::Photo(0.0),
        vision: Vision::Normal,
        language: Language::English,
        zoom: 1.0,
    };
    /// The group photo, as the game takes it.
    pub const GROUP_PHOTO: Self =
        Self { names: false, fight: false, is_filmed: true, ..Self::PLAYER };

    /// With the lines that explain where the photo camera is.
    pub const OVERVIEW: Self =
        Self { frustum: true, other_fit: true, party_box: true, rays: true, ..Self::PLAYER };
    pub const MATTE: Self = Self { names: false, fight: false, matte: true, ..Self::PLAYER };
}
