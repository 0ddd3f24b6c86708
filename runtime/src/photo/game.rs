//! The photo as a game asks for it: one party at a time, with every argument checked.

use std::fmt;

use glam::{DVec2, DVec3};

use super::limits::{
    self, ANY, Checked, NOT_NEGATIVE, POSITIVE, count_within, each, point, within,
};
use super::{
    BasePoint, BodyShape, Bounds, CameraRig, Entrant, Footing, FramedParty, MAX_MEMBERS,
    OutlinedBody, PerMember, PhotoData, PlacedBody, Repertoire, Shot, Trace,
};
use crate::Pose;
use crate::data::{self, DataError};
use crate::rotation::Rotation;

/// More than there are members, since a weapon or a pet may be an actor of its own.
pub const MAX_BOXES: usize = 1024;

const FILE: &str = "photo.json";

/// Why a call was refused. It names the argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArgumentError(pub String);

impl fmt::Display for ArgumentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for ArgumentError {}

impl From<String> for ArgumentError {
    fn from(why: String) -> Self {
        Self(why)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PartyMember<'a> {
    pub body_type: i64,
    pub role_id: i64,
    pub is_mvp: bool,
    /// With none, they have the body that was tuned for their role or their body type.
    pub body: Option<&'a BodyShape>,
}

/// A member in their slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// Their index in the list of members.
    pub member: usize,
    pub footing: Footing,
    pub yaw: f64,
    /// Which of their poses they strike. [`Photo::body_of`] gives its clip.
    pub pose: usize,
}

/// A loaded `data/photo.json`. It never changes, so any thread may use it.
#[derive(Clone, Debug, PartialEq)]
pub struct Photo {
    data: PhotoData,
}

impl Photo {
    pub fn load(bytes: &[u8]) -> Result<Self, DataError> {
        let data: PhotoData = data::read(FILE, bytes)?;
        data.check().map_err(|why| DataError::new(FILE, why))?;
        Ok(Self { data })
    }

    pub fn data(&self) -> &PhotoData {
        &self.data
    }

    /// Stands a party around `base`, facing along `yaw`. The answer is in slot order, and is the same
    /// for every player whatever their screen.
    pub fn line_up(
        &self,
        members: &[PartyMember],
        base: DVec3,
        yaw: f64,
        mut trace: impl Trace,
    ) -> Result<Vec<Standing>, ArgumentError> {
        check_members(members)?;
        point("base", base)?;
        let formation = &self.data.formation;
        let (rig, base) = (self.rig(yaw)?, BasePoint::new(base, yaw, formation));

        let mut by_rank: PerMember<_> = (0..members.len()).collect();
        by_rank.sort_by_key(|&index| {
            let PartyMember { is_mvp, body_type, role_id, .. } = members[index];
            formation.order.rank_key(is_mvp, body_type, role_id)
        });
        let outline = |&index: &usize| {
            self.poses_of(&members[index])
                .map(|&body| OutlinedBody::new(body, &base.axes, &rig.axes))
        };
        let outlined: Vec<_> = by_rank.iter().map(outline).collect();

        let mut traced = Ok(());
        let checked_trace = |start: DVec3, length: f64| {
            // An engine's physics may assert on NaN, so it is never asked about such a place.
            let height = start.is_finite().then(|| trace(start, length))??;
            within("the traced height", height, ANY).map_err(|why| traced = Err(why)).ok()?;
            Some(height)
        };
        let entrant = |(poses, &index): (_, &usize)| Entrant {
            poses,
            role: members[index].role_id,
            is_mvp: members[index].is_mvp,
        };
        let ranked: PerMember<_> = outlined.iter().zip(&by_rank).map(entrant).collect();
        let framed = FramedParty::new(formation, &base, checked_trace, &rig, &ranked);
        traced?;
        each("slots", &framed.bodies, |it| {
            point("feet", it.footing.feet).and(within("yaw", it.yaw, ANY))
        })?;
        let standing = |it: &PlacedBody<_>| Standing {
            member: by_rank[it.rank],
            footing: it.footing,
            yaw: it.yaw,
            pose: it.pose,
        };
        Ok(framed.bodies.iter().map(standing).collect())
    }

    /// The camera for members who stand in these slots. `yaw` is the way that the formation faces,
    /// and `screen_aspect` is the player's width over its height.
    pub fn fit_camera(
        &self,
        members: &[PartyMember],
        slots: &[Standing],
        yaw: f64,
        screen_aspect: f64,
    ) -> Result<Shot, ArgumentError> {
        self.check_slots(members, slots)?;
        let posed = |slot: &Standing| {
            (self.body_of(&members[slot.member], slot.pose), slot.footing, slot.yaw)
        };
        self.fit(&slots.iter().map(posed).collect::<PerMember<_>>(), yaw, screen_aspect)
    }

    /// Where one of the tuned badges goes for each slot, as its top left and bottom right in shares of the
    /// screen. `camera` is where the photo camera is just now.
    pub fn place_badge(
        &self,
        badge: usize,
        members: &[PartyMember],
        slots: &[Standing],
        camera: Pose,
        screen_aspect: f64,
    ) -> Result<Vec<[DVec2; 2]>, ArgumentError> {
        self.check_slots(members, slots)?;
        within("screen_aspect", screen_aspect, POSITIVE)?;
        point("camera", camera.location).and(point("camera", camera.rotation.into()))?;
        let count = self.data.badges.len();
        let layout = self
            .data
            .badges
            .get(badge)
            .ok_or_else(|| format!("badge is {badge}, and the data has {count}"))?;
        let optics = self.rig(0.0)?.optics(screen_aspect);
        let standing = slots.iter().map(|it| {
            (it.footing.feet - camera.location, self.body_of(&members[it.member], it.pose).height)
        });
        let placed = layout.place(standing, &camera.rotation.axes(), &optics);
        Ok(placed.spans.into_iter().map(|span| optics.corners_of(span)).collect())
    }

    fn check_slots(&self, members: &[PartyMember], slots: &[Standing]) -> Checked {
        check_members(members)?;
        count_within("the number of members", members.len(), 1..=MAX_MEMBERS)?;
        count_within("the number of slots", slots.len(), 1..=MAX_MEMBERS)?;
        each("slots", slots, |slot| {
            count_within("member", slot.member, 0..=members.len() - 1)?;
            count_within("pose", slot.pose, 0..=self.poses_of(&members[slot.member]).others.len())?;
            point("feet", slot.footing.feet)?;
            within("riser", slot.footing.riser, NOT_NEGATIVE)?;
            within("yaw", slot.yaw, ANY)
        })
    }

    /// The camera for boxes along the world's axes: one for each actor, or one around them all.
    /// Only the game's own fit uses `mean_radius`, which its margin is measured in.
    pub fn fit_camera_to_bounds(
        &self,
        boxes: &[Bounds],
        mean_radius: f64,
        yaw: f64,
        screen_aspect: f64,
    ) -> Result<Shot, ArgumentError> {
        count_within("the number of boxes", boxes.len(), 1..=MAX_BOXES)?;
        each("boxes", boxes, |&bounds| limits::bounds(bounds))?;
        within("mean_radius", mean_radius, NOT_NEGATIVE)?;
        // Each is a body that has not turned, and whose hull is its corners.
        let as_body = |in_world: &Bounds| {
            let bounds = in_world.moved(-in_world.min);
            let hull = bounds.corners().into();
            BodyShape {
                radius: mean_radius,
                height: bounds.max.z,
                bounds,
                has_own_bounds: false,
                hull,
                clip: None,
            }
        };
        let bodies: Vec<_> = boxes.iter().map(as_body).collect();
        let posed: Vec<_> =
            bodies.iter().zip(boxes).map(|(body, it)| (body, Footing::at(it.min), 0.0)).collect();
        self.fit(&posed, yaw, screen_aspect)
    }

    /// Each body comes with its feet and its yaw.
    fn fit(
        &self,
        posed: &[(&BodyShape, Footing, f64)],
        yaw: f64,
        screen_aspect: f64,
    ) -> Result<Shot, ArgumentError> {
        within("screen_aspect", screen_aspect, POSITIVE)?;
        let rig = self.rig(yaw)?;
        let outline =
            |&(body, _, yaw)| OutlinedBody::new(body, &Rotation::new(0.0, yaw).axes(), &rig.axes);
        let outlined: Vec<OutlinedBody<&BodyShape>> = posed.iter().map(outline).collect();
        let placed = posed.iter().enumerate().map(|(index, &(_, footing, yaw))| {
            PlacedBody::new(index, &outlined[index], footing, yaw)
        });
        let framed = FramedParty::of_bodies(placed.collect(), DVec3::ZERO, &rig.axes);
        Ok(rig.fit(&framed, &rig.optics(screen_aspect)))
    }

    fn rig(&self, yaw: f64) -> Result<CameraRig, String> {
        within("yaw", yaw, ANY)?;
        Ok(CameraRig::new(self.data.camera.clone(), self.data.panel_height, yaw))
    }

    /// A member in one of their poses. A number that they have no pose for gives the usual one.
    pub fn body_of<'a>(&'a self, member: &PartyMember<'a>, pose: usize) -> &'a BodyShape {
        let poses = self.poses_of(member);
        poses.get(pose).unwrap_or(&poses.usual)
    }

    fn poses_of<'a>(&'a self, member: &PartyMember<'a>) -> Repertoire<&'a BodyShape> {
        match member.body {
            Some(usual) => Repertoire { usual, others: Vec::new() },
            None => self.data.cast.poses_of(member.body_type, member.role_id),
        }
    }
}

fn check_members(members: &[PartyMember]) -> Checked {
    count_within("the number of members", members.len(), 0..=MAX_MEMBERS)?;
    count_within("the number of MVPs", members.iter().filter(|it| it.is_mvp).count(), 0..=1)?;
    each("members", members, |member| {
        member.body.map_or(Ok(()), limits::body).map_err(|why| format!("body.{why}"))
    })
}
