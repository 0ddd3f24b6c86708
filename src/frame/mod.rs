//! A frame: one picture as plain data, and a function of the scene, the time and the view.

mod bodies;
mod compose;
mod hud;
mod overlays;
mod play;
mod stand_ins;
mod swatches;

pub use compose::{Layers, overview, overview_tangents};
use glam::{DVec3, UVec2};
pub use hud::{Hud, Mark, Shape};
pub use overlays::fit_color;
pub use play::Seat;
pub use swatches::Swatches;

use crate::base::color::{Color, Vision};
use crate::base::rotation::Rotation;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::popup::LivePopups;
use crate::project::Art;
use crate::scene::{DisplaySettings, PopupSettings};
use crate::world::{Body, Ground, View};

/// Marks what is wrong.
pub const ALERT: Color = Color::hex(0xff3b3b);

#[derive(Debug)]
pub struct Frame<'a> {
    pub size: UVec2,
    pub world: Scenery,
    pub labels: Vec<Label>,
    /// The height of a label's text, in pixels.
    pub label_size: f32,
    pub popups: Option<PopupLayer<'a>>,
    pub hud: Hud,
    /// Shown in place of the world.
    pub backdrop: Option<Backdrop>,
    pub vision: Vision,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Backdrop {
    Plain(Color),
    /// Covers the frame, and is then magnified about its middle by `zoom`.
    Picture {
        picture: Shared<image::RgbaImage>,
        zoom: f32,
    },
}

/// The lit part of a picture. It is drawn again only when it differs from the last.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenery {
    pub view: View,
    /// The point of interest. Shadows centre on it, and f32 positions are taken from it.
    pub focus: DVec3,
    pub ground: Option<Ground>,
    pub characters: Vec<Character>,
    pub lines: Vec<Line>,
    pub pit: Pit,
    /// Drained of colour, as for a player who has fallen.
    pub greyed: bool,
    /// Characters white, on black.
    pub matte: bool,
}

impl Scenery {
    pub fn empty(view: View, focus: DVec3) -> Self {
        let (characters, lines, pit) = Default::default();
        Self { view, focus, ground: None, characters, lines, pit, greyed: false, matte: false }
    }
}

/// A round shaft, painted on the ground. With no radius there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pit {
    pub centre: DVec3,
    pub radius: f32,
}

/// The shader's constants of the same names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Ally,
    Enemy,
    Flame,
    Plain,
    Glowing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    pub body: Body,
    pub feet: DVec3,
    pub rotation: Rotation,
    pub outfit: Color,
    pub look: Material,
    /// A glowing rim that singles the character out.
    pub highlight: Option<Color>,
    pub is_outlined: bool,
    /// How far a band of light has flowed up the body, from 0 to 1.
    pub flow: Option<f32>,
}

impl Character {
    pub fn standing(body: &Body, feet: DVec3, yaw: f64, outfit: Color) -> Self {
        let rotation = Rotation::new(0.0, yaw);
        Self {
            body: body.clone(),
            feet,
            rotation,
            outfit,
            look: Material::Ally,
            highlight: None,
            is_outlined: false,
            flow: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub ends: [DVec3; 2],
    pub color: Color,
    /// In pixels.
    pub width: f32,
}

/// Text that stands on a point of the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub at: DVec3,
    pub color: Color,
}

#[derive(Clone, Copy, Debug)]
pub struct PopupLayer<'a> {
    pub live: &'a LivePopups,
    pub now: Ticks,
    pub settings: &'a PopupSettings,
    pub display: &'a DisplaySettings,
    pub art: &'a Art,
    pub ink: Ink,
}

/// Which part of the text is drawn. The last two let its contrast be measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Whole,
    /// The outline and the shadow, as they would be with the fill lifted off.
    BehindFill,
    /// The fill alone, in white.
    FillMask,
}
