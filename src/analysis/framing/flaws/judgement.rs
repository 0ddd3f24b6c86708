//! What a photo is held to, and how it comes out.

use glam::DVec3;

use super::FlawSet;
use crate::scene::{CheckSettings, Flaw, Screen};
use crate::world::{Badge, CoveredArea, LoadedScene};

/// What a photo is held to: the team's limits, and the interface that lies over it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FlawRules {
    pub limits: CheckSettings,
    pub covered_areas: Vec<CoveredArea>,
    pub badges: Vec<Badge>,
}

impl FlawRules {
    pub fn of(scene: &LoadedScene) -> Self {
        Self {
            limits: scene.check.clone(),
            covered_areas: scene.covered_areas(),
            badges: scene.loaded_badges(),
        }
    }

    pub fn areas_on(&self, screen: Screen) -> impl Iterator<Item = &CoveredArea> {
        CoveredArea::on(&self.covered_areas, screen)
    }

    /// The flaws that the team accepts.
    pub fn ignored(&self) -> FlawSet {
        self.limits.ignore.iter().copied().collect()
    }
}

/// How one member came out on one screen, or the worst of several such.
///
/// The measures say how near a flaw is even where there is none, which is what a search follows.
/// The two shares are close to the truth only near their limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    /// The flaws that the team accepts are in it too.
    pub flaws: FlawSet,
    /// Whether the level holds the camera, is much of what hides them, or gives them no room to stand.
    pub is_level_at_fault: bool,
    pub reach: f64,
    /// As a share of the picture's shorter side. It is infinite across the near plane.
    pub height: f64,
    pub hidden: f64,
    pub under_ui: f64,
    /// How far the face is from the interface, as a share of the picture's height.
    pub face_clearance: f64,
    pub camera_distance: f64,
}

impl Judgement {
    /// The judgement of nobody, which changes nothing in [`Self::worst`].
    pub const NONE: Self = Self {
        flaws: FlawSet::NONE,
        is_level_at_fault: false,
        reach: 0.0,
        height: f64::INFINITY,
        hidden: 0.0,
        under_ui: 0.0,
        face_clearance: f64::INFINITY,
        camera_distance: 0.0,
    };

    /// Takes the flaws of both, and the worse of each measure.
    pub fn worst(self, other: Self) -> Self {
        Self {
            flaws: self.flaws | other.flaws,
            is_level_at_fault: self.is_level_at_fault || other.is_level_at_fault,
            reach: self.reach.max(other.reach),
            height: self.height.min(other.height),
            hidden: self.hidden.max(other.hidden),
            under_ui: self.under_ui.max(other.under_ui),
            face_clearance: self.face_clearance.min(other.face_clearance),
            camera_distance: self.camera_distance.max(other.camera_distance),
        }
    }
}

/// Whom a judgement is of, where and when.
#[derive(Clone, Copy)]
pub struct Sighting {
    /// The screen's index.
    pub screen: usize,
    pub slot: usize,
    /// From the start of the photo.
    pub secs: f64,
}

/// What gives a member a flaw, other than themselves or the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    /// It holds their slot.
    Teammate(usize),
    Level,
}

/// One member's flaw, with its cause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MemberFlaw {
    pub slot: usize,
    pub flaw: Flaw,
    /// From the start of the photo.
    pub secs: f64,
    pub culprit: Option<Culprit>,
    /// Where in the world it shows, if that is one place.
    pub point: Option<DVec3>,
}

impl MemberFlaw {
    pub(super) fn new(slot: usize, flaw: Flaw) -> Self {
        Self { slot, flaw, secs: 0.0, culprit: None, point: None }
    }
}
