//! What one camera sees of a party: each member's silhouette and face, and what is in front of them.

use glam::{DVec2, DVec3};

use super::Silhouette;
use crate::world::{Beam, FramedParty, Ground, NEAR_PLANE, PerMember, PlacedBody, Span};

/// What is nearest the camera on a ray through a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    Nothing,
    Teammate,
    Level,
}

pub struct PartySight<'a, 'body> {
    framed: &'a FramedParty<'body>,
    ground: &'a Ground,
    eye: DVec3,
    /// By slot. A member who crosses the near plane has none.
    pub spans: PerMember<Option<Span>>,
}

/// What may stand between the camera and one member.
pub struct Obstacles {
    /// The slots of the teammates whose silhouettes' boxes overlap theirs.
    teammates: PerMember<usize>,
    pub level: bool,
}

impl Obstacles {
    pub fn is_empty(&self) -> bool {
        self.teammates.is_empty() && !self.level
    }
}

impl<'a, 'body> PartySight<'a, 'body> {
    pub fn new(framed: &'a FramedParty<'body>, ground: &'a Ground, eye: DVec3) -> Self {
        Self { framed, ground, eye, spans: framed.spans(eye).collect() }
    }

    pub fn silhouette(
        &self,
        slot: usize,
    ) -> Option<Silhouette<impl Fn(DVec2) -> bool + use<'a, 'body>>> {
        let framed = self.framed;
        let placed = &framed.bodies[slot];
        let (body, facing) = (placed.body(), placed.facing());
        let eye_from_feet = self.eye - placed.footing.feet;
        let is_inside = move |spot: DVec2| {
            body.is_hit(facing, eye_from_feet, framed.axes.world_from_view(spot.extend(1.0)))
        };
        Some(Silhouette::new(self.spans[slot]?, is_inside))
    }

    pub fn obstacles(&self, slot: usize, span: &Span) -> Obstacles {
        let placed = &self.framed.bodies[slot];
        let furthest = self.depth_of(placed) + placed.outline().furthest;
        let may_cover = |&other: &usize| {
            other != slot && self.spans[other].is_none_or(|theirs| theirs.overlaps(span))
        };
        let lowest = placed.footing.feet.z + placed.body().lowest();
        Obstacles {
            teammates: (0..self.spans.len()).filter(may_cover).collect(),
            level: self.ground.may_reach_into(&Beam::new(
                self.eye,
                &self.framed.axes,
                span,
                furthest,
                lowest,
            )),
        }
    }

    /// `spot` has the tangents of a ray that hits the member in `slot`.
    pub fn cover(&self, slot: usize, obstacles: &Obstacles, spot: DVec2) -> Cover {
        let mut in_line = obstacles
            .teammates
            .iter()
            .copied()
            .filter(|&other| self.is_in_box(other, spot))
            .peekable();
        if in_line.peek().is_none() && !obstacles.level {
            return Cover::Nothing;
        }
        // What is nearer than the near plane is not drawn, and so covers nothing.
        let direction = self.framed.axes.world_from_view(spot.extend(1.0));
        let start = self.eye + direction * NEAR_PLANE;
        let Some(own_depth) = self.framed.bodies[slot].cast(start, direction) else {
            return Cover::Nothing;
        };
        // Of two members in the very same place, the one in the lower slot is seen.
        let mut nearest = (own_depth, slot);
        for other in in_line {
            if let Some(depth) = self.framed.bodies[other].cast(start, direction)
                && (depth, other) < nearest
            {
                nearest = (depth, other);
            }
        }
        let (depth, nearest_slot) = nearest;
        if obstacles.level && self.ground.cast(start, direction, depth).is_some() {
            Cover::Level
        } else if nearest_slot != slot {
            Cover::Teammate
        } else {
            Cover::Nothing
        }
    }

    /// The face's centre, and one radius either way along the camera's right and up. They are in
    /// view space, from the eye.
    pub fn face_points(&self, slot: usize) -> [DVec3; 5] {
        let placed = &self.framed.bodies[slot];
        let face = placed.footing.feet + placed.facing().world_from_local(placed.body().face);
        let centre = self.framed.axes.view_from_world(face - self.eye);
        let radius = placed.body().face_radius();
        [DVec3::ZERO, DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y]
            .map(|step| centre + step * radius)
    }

    /// What the line from the eye to a face point meets. If it meets both, the level counts.
    pub fn face_cover(&self, slot: usize, obstacles: &Obstacles, point: DVec3) -> Cover {
        let spot = point.truncate() / point.z;
        let line = self.framed.axes.world_from_view(point);
        let is_in_the_way = |other: usize| {
            other != slot
                && self.is_in_box(other, spot)
                && self.framed.bodies[other].cast(self.eye, line).is_some_and(|along| along <= 1.0)
        };
        // A face that was placed by hand may lie outside the box that the obstacles were found for.
        let may_meet_level = obstacles.level || !self.is_in_box(slot, spot);
        if may_meet_level && self.ground.cast(self.eye, line, 1.0).is_some() {
            Cover::Level
        } else if (0..self.spans.len()).any(is_in_the_way) {
            Cover::Teammate
        } else {
            Cover::Nothing
        }
    }

    fn is_in_box(&self, slot: usize, spot: DVec2) -> bool {
        self.spans[slot].is_none_or(|span| span.contains(spot))
    }

    fn depth_of(&self, placed: &PlacedBody) -> f64 {
        (placed.footing.feet - self.eye).dot(self.framed.axes.forward)
    }
}
