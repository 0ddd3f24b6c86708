//! Placing the photo camera: by the game's formula, flaws included, or as near as keeps the party in
//! a frame. The adaptive fit fills each screen's own frame, and the exact fit one that all share.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::{
    FramedParty, GameCamera, Pose, ScreenOptics, Span, half_angle_tangent, narrowest_tangents,
};
use crate::base::choice::choice;
use crate::base::rotation::{Axes, Rotation};
use crate::scene::{CameraSettings, Fit, Screen};

choice! {
    /// What decided the camera's distance.
    pub enum DistanceTerm {
        Width = "width", "the party's width";
        Height = "height", "the party's height";
        MinDistance = "min_distance", "the minimum distance";
        MaxDistance = "max_distance", "the maximum distance";
        NearPlane = "near_plane", "the near plane";
        /// The game computes no camera, and takes the MVP's.
        RoleCamera = "role_camera", "the MVP's own camera";
    }
}

/// A photo camera, placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub pose: Pose,
    pub distance: f64,
    pub set_by: DistanceTerm,
    /// The distances that the party's width and height each ask for.
    pub for_width: f64,
    pub for_height: f64,
}

impl Shot {
    pub fn is_clamped(&self) -> bool {
        matches!(self.set_by, DistanceTerm::MinDistance | DistanceTerm::MaxDistance)
    }
}

/// All that it takes to fit one party or many into a frame, measured from some point.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// [`super::Outline::push`] on the picture's x and on its y.
    pub pushes: [DVec2; 2],
    /// How far behind that point the camera must be for nobody to cross the near plane.
    pub near_plane_distance: f64,
}

impl Envelope {
    /// The envelope of nobody, which changes nothing in a union.
    pub const EMPTY: Self =
        Self { pushes: [DVec2::NEG_INFINITY; 2], near_plane_distance: f64::NEG_INFINITY };

    pub fn new(framed: &FramedParty, frame: &Span, origin: DVec3) -> Self {
        let origin = framed.in_view_space(origin);
        let push = |axis: usize| {
            let opening = DVec2::new(frame.max[axis], -frame.min[axis]);
            framed.push(axis, opening)
                + DVec2::new(-origin[axis], origin[axis])
                + opening * origin.z
        };
        Self {
            pushes: [0, 1].map(push),
            near_plane_distance: framed.near_plane_distance() + origin.z,
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            pushes: [0, 1].map(|axis| self.pushes[axis].max(other.pushes[axis])),
            near_plane_distance: self.near_plane_distance.max(other.near_plane_distance),
        }
    }
}

/// The camera's settings with their trigonometry done, ready to frame any party.
#[derive(Clone, Debug, PartialEq)]
pub struct PhotoRig {
    pub camera: CameraSettings,
    pub axes: Axes,
    /// One for each listed screen.
    pub screens: Vec<ScreenOptics>,
    /// For a screen of the camera's own aspect.
    pub own_screen: ScreenOptics,
    panel_height: f64,
    rotation: Rotation,
    /// Where the camera stands whoever the party is, if it is not fitted.
    fixed_location: Option<DVec3>,
    /// Of half the FOV.
    tangent: f64,
    /// What the exact fit fills: the part of the picture that is safe on every listed screen.
    pub shared_frame: Span,
}

impl PhotoRig {
    /// `panel_height` is the share of the screen that the results panel covers.
    pub fn new(camera: &CameraSettings, panel_height: f64, formation_yaw: f64) -> Self {
        Self::facing(camera, panel_height, Rotation::new(camera.pitch, formation_yaw + 180.0))
    }

    /// The same screens, seen through a camera that is not fitted. With none, it is this rig.
    pub fn fixed_at(&self, fixed: Option<GameCamera>) -> Self {
        let Some(GameCamera { pose, fov }) = fixed else { return self.clone() };
        let camera = CameraSettings { fov, ..self.camera.clone() };
        Self {
            fixed_location: Some(pose.location),
            ..Self::facing(&camera, self.panel_height, pose.rotation)
        }
    }

    fn facing(camera: &CameraSettings, panel_height: f64, rotation: Rotation) -> Self {
        let optics = |screen: &Screen| ScreenOptics::new(camera, panel_height, screen.aspect());
        Self {
            camera: camera.clone(),
            axes: rotation.axes(),
            screens: camera.screens.iter().map(optics).collect(),
            own_screen: optics(&camera.aspect),
            panel_height,
            rotation,
            fixed_location: None,
            tangent: half_angle_tangent(camera.fov),
            shared_frame: Span::centred(narrowest_tangents(camera) * camera.safe),
        }
    }

    /// For any screen, listed or not.
    pub fn optics(&self, aspect: f64) -> ScreenOptics {
        ScreenOptics::new(&self.camera, self.panel_height, aspect)
    }

    /// The left, top, right and bottom of the frame that the adaptive fit fills when none is set,
    /// on a screen without black bars.
    pub fn implied_frame(&self) -> [f64; 4] {
        let border = (1.0 - self.camera.safe) / 2.0;
        let edges = [border, border, 1.0 - border, 1.0 - border.max(self.panel_height)];
        edges.map(|edge| (edge * 1e3).round() / 1e3)
    }

    /// This rig with one screen in place of the listed ones. The exact fit still serves the listed.
    pub fn seen_on(&self, screen: Screen) -> Self {
        let camera = CameraSettings { screens: vec![screen], ..self.camera.clone() };
        Self { camera, screens: vec![self.optics(screen.aspect())], ..self.clone() }
    }

    /// The listed screens, in runs that share a camera. Only the adaptive fit has more than one run.
    pub fn screens_by_camera(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let count = self.screens.len();
        let run = if self.camera.fit == Fit::Adaptive { 1 } else { count };
        (0..count).step_by(run).map(move |first| first..first + run)
    }

    /// Places the camera for a screen, by the fit that the scene chose.
    pub fn fit(&self, framed: &FramedParty, screen: &ScreenOptics) -> Shot {
        let Some(location) = self.fixed_location else {
            return self.fit_by(self.camera.fit, framed, screen);
        };
        let distance = -framed.in_view_space(location).z;
        let pose = Pose { location, rotation: self.rotation };
        let set_by = DistanceTerm::RoleCamera;
        Shot { pose, distance, set_by, for_width: distance, for_height: distance }
    }

    pub fn fit_by(&self, fit: Fit, framed: &FramedParty, screen: &ScreenOptics) -> Shot {
        let frame = match fit {
            Fit::Exact if !framed.bodies.is_empty() => &self.shared_frame,
            Fit::Adaptive if !framed.bodies.is_empty() => &screen.frame,
            // With nobody to fit, only the game's formula still gives a place.
            Fit::Game | Fit::Exact | Fit::Adaptive => return self.game_fit(framed),
        };
        let centre = framed.bounds.centre();
        self.fit_envelope(&Envelope::new(framed, frame, centre), frame, centre)
    }

    /// The game's formula, which ignores the party's depth and the player's real screen.
    fn game_fit(&self, framed: &FramedParty) -> Shot {
        let camera = &self.camera;
        let extent = framed.bounds.extent();
        let half_width = extent.dot(self.axes.right.abs()) + camera.margin * framed.mean_radius;
        let for_width = half_width / self.tangent;
        let for_height = (extent.z + camera.headroom) * camera.aspect.aspect() / self.tangent;

        let (distance, set_by) = match for_width.max(for_height) {
            wanted if wanted < camera.min_distance => {
                (camera.min_distance, DistanceTerm::MinDistance)
            }
            wanted if wanted > camera.max_distance => {
                (camera.max_distance, DistanceTerm::MaxDistance)
            }
            wanted if for_width >= for_height => (wanted, DistanceTerm::Width),
            wanted => (wanted, DistanceTerm::Height),
        };
        let aim = framed.bounds.centre() + DVec3::Z * camera.aim_height;
        let pose = Pose { location: aim - self.axes.forward * distance, rotation: self.rotation };
        Shot { pose, distance, set_by, for_width, for_height }
    }

    /// The nearest place from which an envelope is inside `frame`, and centred in it. The envelope
    /// was measured from `origin`, for that frame.
    pub fn fit_envelope(&self, envelope: &Envelope, frame: &Span, origin: DVec3) -> Shot {
        let Span { min: low, max: high } = *frame;
        let pushes = envelope.pushes;
        // On each axis, the two sides of the frustum meet at this distance once they touch the party.
        let [for_width, for_height] =
            [0, 1].map(|axis| pushes[axis].element_sum() / (high[axis] - low[axis]));
        let (distance, set_by) = match for_width.max(for_height) {
            wanted if wanted < envelope.near_plane_distance => {
                (envelope.near_plane_distance, DistanceTerm::NearPlane)
            }
            wanted if for_width >= for_height => (wanted, DistanceTerm::Width),
            wanted => (wanted, DistanceTerm::Height),
        };
        // The frame may be off the picture's centre, so the eye slides along the frame's own middle line.
        let [x, y] = [0, 1].map(|axis| {
            (pushes[axis].x - pushes[axis].y - (high[axis] + low[axis]) * distance) / 2.0
        });
        let location = origin + self.axes.world_from_view(DVec3::new(x, y, -distance));
        let pose = Pose { location, rotation: self.rotation };
        Shot { pose, distance, set_by, for_width, for_height }
    }
}
