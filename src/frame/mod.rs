//! A [`Frame`] describes one picture as plain data, which the renderer then draws.
//!
//! It depends only on the scene, the time and the view. `staged` makes the frame of the party in
//! its line-up, `run` makes that of a moment in the run, and `samples` that of some sample popups.
//! `sights` turns such frames into what the checks of popups need to know of them, and a [`Play`]
//! chooses among all these.

mod bodies;
mod colors;
mod crowd;
mod fight_lines;
mod focus;
mod hud;
mod layers;
mod overlays;
mod overview;
mod play;
mod run;
mod samples;
mod sights;
mod staged;
mod stand_ins;
mod swatches;
mod timing;
mod tracker;

pub use colors::{ALERT, fit_color};
pub use focus::DepthOfField;
use glam::{DVec2, DVec3, UVec2, Vec2};
use hud::HudText;
pub use hud::{Area, Hud, Mark, Shape};
pub use layers::{Acting, Layers, Seat};
pub use overview::{overview, overview_tangents};
pub use play::Play;
pub use samples::SamplePicture;
pub use sights::SightRules;
pub use swatches::{StyleSample, Swatches};

use crate::base::color::{Color, Vision};
use crate::base::rotation::Rotation;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::formats::footage::Footage;
use crate::popup::{LivePopups, Looks, Playback};
use crate::project::Preview;
use crate::scene::{DisplaySettings, ToonSettings};
use crate::world::{Action, Body, ClipTime, Ground, Light, Riser, Site, StagedMember, View};

#[derive(Debug)]
pub struct Frame<'a> {
    /// In pixels.
    pub size: UVec2,
    pub world: Scenery,
    pub labels: Vec<Label>,
    /// The height of a label's text, in pixels.
    pub label_size: f32,
    pub popups: Option<PopupLayer<'a>>,
    pub hud: Hud,
    /// If there is one, it is shown in place of the world.
    pub backdrop: Option<Backdrop>,
    /// The colour vision that the finished picture is shown with.
    pub vision: Vision,
}

impl Frame<'_> {
    /// The world, with nothing drawn over it.
    pub fn of_world(world: Scenery, size: UVec2) -> Self {
        Self {
            size,
            world,
            labels: Vec::new(),
            label_size: 0.0,
            popups: None,
            hud: Hud::default(),
            backdrop: None,
            vision: Vision::Normal,
        }
    }

    /// One line of text on black. A long one is made smaller to fit.
    pub fn caption(text: String, size: UVec2) -> Self {
        const TEXT_PER_HEIGHT: f32 = 0.56;
        let size_px = size.as_vec2();
        let line = HudText {
            text,
            at: size_px / 2.0,
            align: 0.5,
            size: size_px.y * TEXT_PER_HEIGHT,
            widest: size_px.x,
            color: colors::LABEL,
        };
        Self {
            hud: Hud { texts: vec![line], ..Hud::default() },
            ..Self::of_backdrop(
                Backdrop::Plain(colors::BLACK),
                samples::view_ahead(DVec2::ONE),
                size,
            )
        }
    }

    /// A backdrop with no world behind it. Popups are still seen through `view`.
    pub fn of_backdrop(backdrop: Backdrop, view: View, size: UVec2) -> Self {
        let world = Scenery::empty(view, view.pose.location);
        Self { backdrop: Some(backdrop), ..Self::of_world(world, size) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Backdrop {
    Plain(Color),
    /// One frame of the game's own picture, in the middle.
    Footage {
        footage: Shared<Footage>,
        frame: u32,
        /// How much of its width and height the picture takes in. Where that is over 1, the rest is black.
        span: Vec2,
    },
}

/// The lit, three-dimensional part of a frame. The renderer draws it again only when it changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenery {
    pub view: View,
    /// Shadows are centred on this point. Positions go to the GPU relative to it, so that `f32`
    /// stays precise far from the level's origin.
    pub focus: DVec3,
    pub ground: Option<Ground>,
    pub light: Light,
    pub depth_of_field: Option<DepthOfField>,
    pub characters: Vec<Character>,
    pub lines: Vec<Line>,
    pub pit: Pit,
    /// Drains the colour, as the game does for a player who has fallen.
    pub greyed: bool,
    /// Draws the characters white on black.
    pub matte: bool,
}

impl Scenery {
    pub fn empty(view: View, focus: DVec3) -> Self {
        Self {
            view,
            focus,
            ground: None,
            light: Light::default(),
            depth_of_field: None,
            characters: Vec::new(),
            lines: Vec::new(),
            pit: Pit::default(),
            greyed: false,
            matte: false,
        }
    }
}

/// A round shaft that is painted on the ground. A radius of 0 means that there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pit {
    pub centre: DVec3,
    pub radius: f32,
}

/// How a capsule is shaded. The shader has constants of the same names, in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Ally,
    Enemy,
    Flame,
    Plain,
    Glowing,
    /// It has flat ends.
    Riser,
}

/// Anything that is drawn as a body: a member, an enemy, a summon or a part of a weapon.
#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    /// Only its size and its appearance are drawn. Its shape is for the rules.
    pub body: Body,
    pub feet: DVec3,
    pub rotation: Rotation,
    /// Only a model has a use for it.
    pub pose: ClipTime,
    pub outfit: Color,
    pub look: Material,
    pub toon: Option<ToonSettings>,
    /// The colour of a glowing rim that singles the character out.
    pub highlight: Option<Color>,
    pub is_outlined: bool,
    /// How far a band of light has risen up the body, from 0 to 1.
    pub flow: Option<f32>,
}

impl Character {
    pub fn standing(body: &Body, feet: DVec3, yaw: f64, outfit: Color) -> Self {
        Self {
            body: body.clone(),
            feet,
            rotation: Rotation::new(0.0, yaw),
            pose: body.playing(Action::Photo, 0.0),
            outfit,
            look: Material::Ally,
            toon: None,
            highlight: None,
            is_outlined: false,
            flow: None,
        }
    }

    /// What a member stands on, if they are raised.
    fn riser_under(slot: &StagedMember, site: &Site) -> Option<Self> {
        let Riser { top, radius } = Riser::under(slot.footing(), &slot.body, site.lift)?;
        let block = Body::capsule(radius, slot.riser + radius);
        Some(Self {
            look: Material::Riser,
            ..Self::standing(&block, top - DVec3::Z * block.height, 0.0, colors::RISER)
        })
    }

    /// The same, `secs` into an action.
    pub fn playing(self, action: Action, secs: f64) -> Self {
        Self { pose: self.body.playing(action, secs), ..self }
    }
}

/// A straight line between two points of the world.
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

/// The live popups, and all that decides how they look.
#[derive(Clone, Copy, Debug)]
pub struct PopupLayer<'a> {
    pub live: &'a LivePopups,
    pub looks: &'a Shared<Looks>,
    pub now: Ticks,
    pub display: &'a DisplaySettings,
    pub ink: Ink,
}

impl<'a> PopupLayer<'a> {
    pub fn of(preview: &'a Preview, playback: &'a Playback) -> Self {
        Self {
            live: playback.live(),
            looks: &playback.combat.looks,
            now: playback.now(),
            display: &preview.scene.display,
            ink: Ink::Whole,
        }
    }
}

/// Which part of a popup's text is drawn. The readability check compares the parts for contrast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Whole,
    /// The outline and the shadow, as they would be with the fill lifted off.
    BehindFill,
    /// The fill alone, in white.
    FillMask,
}
