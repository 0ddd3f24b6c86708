//! Placing the photo camera: by the game's formula, flaws included, or as near as keeps the party in
//! a frame. The adaptive fit fills each screen's own frame, and the exact fit one that all share.

use glam::{DVec2, DVec3};

use super::{
    Approach, CameraMove, DistanceTerm, FitMethod, FramedParty, Lens, Physique, ScreenOptics, Shot,
    Span, half_angle_tangent,
};
use crate::Pose;
use crate::rotation::{Axes, Rotation};

/// A fit that looks up would sink into the floor, so it stops this far above the lowest feet.
const LEAST_HEIGHT_CM: f64 = 20.0;
/// A camera whose up is flatter than this cannot be raised by sliding along that.
const LEAST_UPRIGHTNESS: f64 = 0.1;

/// With the horizon nearer than this to an edge of the frame, in tangents, it would take kilometres to clear that edge.
const LEAST_GAIN: f64 = 0.01;
const EDGE_SLACK_CM: f64 = 1e-6;

/// All that it takes to fit one party or many into a frame, measured from some point.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// [`super::Outline::push`] on the picture's x and on its y.
    pub pushes: [DVec2; 2],
    /// How far behind that point the camera must be for nobody to cross the near plane.
    pub near_plane_distance: f64,
    /// How far above that point the lowest feet are, or would be with no riser.
    pub floor: f64,
}

impl Envelope {
    /// The envelope of nobody, which changes nothing in a union.
    pub const EMPTY: Self = Self {
        pushes: [DVec2::NEG_INFINITY; 2],
        near_plane_distance: f64::NEG_INFINITY,
        floor: f64::NEG_INFINITY,
    };

    pub fn new(framed: &FramedParty<impl Physique>, frame: &Span, origin: DVec3) -> Self {
        let floor = framed
            .bodies
            .iter()
            .map(|it| it.footing.off_riser().z - origin.z)
            .fold(f64::INFINITY, f64::min);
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
            floor,
        }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            pushes: [0, 1].map(|axis| self.pushes[axis].max(other.pushes[axis])),
            near_plane_distance: self.near_plane_distance.max(other.near_plane_distance),
            floor: self.floor.max(other.floor),
        }
    }
}

/// Where the eye is on one of the picture's axes, as it backs away from the party.
#[derive(Clone, Copy)]
struct EyeLine {
    start: f64,
    slope: f64,
}

/// The camera's settings with their trigonometry done, ready to frame any party.
#[derive(Clone, Debug, PartialEq)]
pub struct CameraRig {
    pub lens: Lens,
    pub axes: Axes,
    /// One for each listed screen.
    pub screens: Vec<ScreenOptics>,
    /// For a screen of the camera's own aspect.
    pub own_screen: ScreenOptics,
    pub panel_height: f64,
    rotation: Rotation,
    /// Where the camera stands whoever the party is, if it is not fitted.
    fixed_location: Option<DVec3>,
    /// Of half the FOV.
    tangent: f64,
    /// What the exact fit fills: the part of the picture that is safe on every listed screen.
    pub shared_frame: Span,
}

impl CameraRig {
    /// `panel_height` is the share of the screen that the results panel covers.
    pub fn new(lens: Lens, panel_height: f64, formation_yaw: f64) -> Self {
        let rotation = Rotation {
            roll: lens.roll,
            ..Rotation::new(lens.pitch, formation_yaw + 180.0 + lens.yaw)
        };
        Self::facing(lens, panel_height, rotation)
    }

    /// The same screens, seen through a camera that is not fitted.
    pub fn fixed_at(&self, pose: Pose, fov: f64) -> Self {
        let lens = Lens { fov, ..self.lens.clone() };
        let rig = Self::facing(lens, self.panel_height, pose.rotation);
        Self { fixed_location: Some(pose.location), ..rig }
    }

    fn facing(lens: Lens, panel_height: f64, rotation: Rotation) -> Self {
        let optics = |&aspect: &f64| ScreenOptics::new(&lens, panel_height, aspect);
        let screens: Vec<_> = lens.screens.iter().map(optics).collect();
        let safe_on_all = Span::centred(lens.narrowest_tangents() * lens.safe);
        let usable_on_all =
            screens.iter().fold(safe_on_all, |frame, it| frame.intersection(&it.usable));
        Self {
            axes: rotation.axes(),
            screens,
            own_screen: optics(&lens.aspect),
            panel_height,
            rotation,
            fixed_location: None,
            tangent: half_angle_tangent(lens.fov),
            shared_frame: if usable_on_all.size().min_element() > 0.0 {
                usable_on_all
            } else {
                safe_on_all
            },
            lens,
        }
    }

    /// How long the camera takes to come to rest.
    pub fn move_secs(&self) -> f64 {
        if self.fixed_location.is_some() { 0.0 } else { self.lens.movement.secs() }
    }

    /// For any screen, listed or not.
    pub fn optics(&self, aspect: f64) -> ScreenOptics {
        ScreenOptics::new(&self.lens, self.panel_height, aspect)
    }

    /// Places the camera for a screen, by the fit that the lens has.
    pub fn fit(&self, framed: &FramedParty<impl Physique>, screen: &ScreenOptics) -> Shot {
        let Some(location) = self.fixed_location else {
            return self.fit_by(self.lens.fit, framed, screen);
        };
        let distance = -framed.in_view_space(location).z;
        let pose = Pose { location, rotation: self.rotation };
        let set_by = DistanceTerm::RoleCamera;
        Shot {
            pose,
            approach: Approach::default(),
            distance,
            set_by,
            for_width: distance,
            for_height: distance,
        }
    }

    pub fn fit_by(
        &self,
        fit: FitMethod,
        framed: &FramedParty<impl Physique>,
        screen: &ScreenOptics,
    ) -> Shot {
        let frame = match fit {
            FitMethod::Exact if !framed.bodies.is_empty() => &self.shared_frame,
            FitMethod::Adaptive if !framed.bodies.is_empty() => &screen.frame,
            // With nobody to fit, only the game's formula still gives a place.
            FitMethod::Game | FitMethod::Exact | FitMethod::Adaptive => {
                return self.game_fit(framed);
            }
        };
        let centre = framed.bounds.centre();
        let fit_to =
            |frame| self.fit_envelope(&Envelope::new(framed, frame, centre), frame, centre);
        let (shot, secs) = (fit_to(frame), self.lens.movement.secs());
        if secs == 0.0 {
            return shot;
        }
        // The move starts with the party in a part of the frame. It is then inside the frame at both
        // ends of a straight way, and so all along it.
        let CameraMove { push, drift, .. } = self.lens.movement;
        let size = frame.size() * DVec2::new((1.0 - push).min(1.0 - drift.abs()), 1.0 - push);
        let middle = frame.min.midpoint(frame.max) + DVec2::X * drift * frame.size() / 2.0;
        let start = fit_to(&Span { min: middle - size / 2.0, max: middle + size / 2.0 });
        Shot {
            approach: Approach { offset: start.pose.location - shot.pose.location, secs },
            ..shot
        }
    }

    /// The game's formula, which ignores the party's depth and the player's real screen.
    fn game_fit(&self, framed: &FramedParty<impl Physique>) -> Shot {
        let lens = &self.lens;
        let extent = framed.bounds.extent();
        let half_width = extent.dot(self.axes.right.abs()) + lens.margin * framed.mean_radius;
        let for_width = half_width / self.tangent;
        let for_height = (extent.z + lens.headroom) * lens.aspect / self.tangent;

        let (distance, set_by) = match for_width.max(for_height) {
            wanted if wanted < lens.min_distance => (lens.min_distance, DistanceTerm::MinDistance),
            wanted if wanted > lens.max_distance => (lens.max_distance, DistanceTerm::MaxDistance),
            wanted if for_width >= for_height => (wanted, DistanceTerm::Width),
            wanted => (wanted, DistanceTerm::Height),
        };
        let aim = framed.bounds.centre() + DVec3::Z * lens.aim_height;
        let pose = Pose { location: aim - self.axes.forward * distance, rotation: self.rotation };
        let CameraMove { push, drift, .. } = lens.movement;
        let offset = self.axes.world_from_view(
            DVec3::new(-drift * self.tangent, 0.0, -push) * distance / (1.0 - push),
        );
        Shot {
            pose,
            approach: Approach { offset, secs: lens.movement.secs() },
            distance,
            set_by,
            for_width,
            for_height,
        }
    }

    /// The nearest place from which an envelope is inside `frame`, and centred in it. The envelope
    /// was measured from `origin`, for that frame.
    #[inline]
    pub fn fit_envelope(&self, envelope: &Envelope, frame: &Span, origin: DVec3) -> Shot {
        let Span { min: low, max: high } = *frame;
        let pushes = envelope.pushes;
        // On each axis, the two sides of the frustum meet at this distance once they touch the party.
        let [for_width, for_height] =
            [0, 1].map(|axis| pushes[axis].element_sum() / (high[axis] - low[axis]));
        // The frame may be off the picture's centre, so the eye slides along the frame's own middle line.
        let centred = [0, 1].map(|axis| EyeLine {
            start: (pushes[axis].x - pushes[axis].y) / 2.0,
            slope: -(high[axis] + low[axis]) / 2.0,
        });
        let shot_along = |lines: [EyeLine; 2], for_height: f64| {
            let (distance, set_by) = match for_width.max(for_height) {
                wanted if wanted < envelope.near_plane_distance => {
                    (envelope.near_plane_distance, DistanceTerm::NearPlane)
                }
                wanted if for_width >= for_height => (wanted, DistanceTerm::Width),
                wanted => (wanted, DistanceTerm::Height),
            };
            let [x, y] = lines.map(|line| line.start + line.slope * distance);
            let location = origin + self.axes.world_from_view(DVec3::new(x, y, -distance));
            Shot {
                pose: Pose { location, rotation: self.rotation },
                approach: Approach::default(),
                distance,
                set_by,
                for_width,
                for_height,
            }
        };
        let shot = shot_along(centred, for_height);
        let is_too_low = shot.pose.location.z - origin.z < envelope.floor + LEAST_HEIGHT_CM;
        let height = self.lens.height.or(is_too_low.then_some(LEAST_HEIGHT_CM));
        let Some(height) = height.filter(|_| self.axes.up.z >= LEAST_UPRIGHTNESS) else {
            return shot;
        };

        let Axes { forward, right, up } = self.axes;
        let level = EyeLine {
            start: (envelope.floor + height - centred[0].start * right.z) / up.z,
            slope: (forward.z - centred[0].slope * right.z) / up.z,
        };
        // Backing away brings the party toward the horizon, which helps only at an edge that is on the horizon's own side.
        let edges = [
            (pushes[1].x - level.start, high.y + level.slope),
            (pushes[1].y + level.start, -low.y - level.slope),
        ];
        let to_clear = edges
            .map(|(overhang, gain)| if gain > LEAST_GAIN { overhang / gain } else { f64::MIN });
        let raised =
            shot_along([centred[0], level], to_clear.into_iter().fold(for_height, f64::max));
        // A camera that looks up too steeply has no place above the floor, and a fit never crops unasked.
        let holds_party = edges
            .iter()
            .all(|(overhang, gain)| *overhang <= gain * raised.distance + EDGE_SLACK_CM);
        if holds_party || self.lens.height.is_some() { raised } else { shot }
    }
}
