//! What one camera sees of a party: each member's silhouette and face, and what is in front of them.

use std::cell::OnceCell;

use glam::{DVec2, DVec3};

use super::Culprit;
use super::silhouette::{SeenShape, Silhouette, SilhouetteRay};
use crate::scene::{BodyPart, MAX_MEMBERS};
use crate::world::{Bounds, FramedParty, Ground, NEAR_PLANE, PerMember, PosedShape, Region, Span};

pub struct PartySight<'a, 'body> {
    framed: &'a FramedParty<'body>,
    ground: &'a Ground,
    eye: DVec3,
    /// By slot. A member who crosses the near plane has none.
    pub spans: PerMember<Option<Span>>,
    /// By slot, which of their moments each member is at.
    moments: [usize; MAX_MEMBERS],
    /// It is there once the clips have played on, with a bit for each slot whose member the level cannot
    /// hide at any moment.
    clear_of_level: Option<u8>,
    /// How much of each member a close-up looks at. The photo has none.
    part: Option<BodyPart>,
}

/// What may stand between the camera and one member.
pub struct Obstacles {
    /// The member's own.
    slot: usize,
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
    /// Everyone has the pose that the camera is fitted to.
    pub fn new(framed: &'a FramedParty<'body>, ground: &'a Ground, eye: DVec3) -> Self {
        let spans = framed.spans(eye).collect();
        Self {
            framed,
            ground,
            eye,
            spans,
            moments: [0; MAX_MEMBERS],
            clear_of_level: None,
            part: None,
        }
    }

    /// Looks at one part of each member, as they are `secs` into their clips.
    pub fn of_part(mut self, part: BodyPart, secs: f64) -> Self {
        for (slot, placed) in self.framed.bodies.iter().enumerate() {
            let body = placed.body();
            let moment = body.moment_at(secs);
            self.spans[slot] = match part {
                BodyPart::Whole => self.framed.span_at(slot, moment, self.eye),
                _ => placed.span_of(
                    &body.bounds_of(part, moment).corners(),
                    &self.framed.axes,
                    self.eye,
                ),
            };
            self.moments[slot] = moment;
        }
        Self { part: Some(part), ..self }
    }

    /// Goes to a time into the photo. It returns a bit for each slot whose member has moved.
    pub fn go_to(&mut self, secs: f64) -> u8 {
        if self.clear_of_level.is_none() {
            let slots = (0..self.spans.len()).filter(|&slot| self.is_always_clear_of_level(slot));
            self.clear_of_level = Some(slots.map(|slot| 1 << slot).sum());
        }
        let mut moved = 0;
        for (slot, placed) in self.framed.bodies.iter().enumerate() {
            let moment = placed.body().moment_at(secs);
            if moment != self.moments[slot] {
                self.moments[slot] = moment;
                self.spans[slot] = self.framed.span_at(slot, moment, self.eye);
                moved |= 1 << slot;
            }
        }
        moved
    }

    pub fn has_played_on(&self) -> bool {
        self.clear_of_level.is_some()
    }

    fn is_always_clear_of_level(&self, slot: usize) -> bool {
        let placed = &self.framed.bodies[slot];
        let bounds = placed.body().swept_bounds();
        let span = placed.span_of(&bounds.corners(), &self.framed.axes, self.eye);
        span.is_some_and(|span| !self.level_may_hide(slot, &span, Some(bounds)))
    }

    /// `bounds` are around the member's shape, in their own axes. A capsule needs none.
    fn level_may_hide(&self, slot: usize, span: &Span, bounds: Option<Bounds>) -> bool {
        let placed = &self.framed.bodies[slot];
        let forward = self.framed.axes.forward;
        let way = placed.facing().local_from_world(forward);
        let furthest = bounds.map_or(placed.outline().furthest, |it| {
            it.centre().dot(way) + it.extent().dot(way.abs())
        });
        let depth = (placed.footing.feet - self.eye).dot(forward) + furthest;
        let lowest = placed.footing.feet.z + bounds.map_or(0.0, |it| it.min.z);
        self.ground.may_reach_into(&Region::beam(self.eye, &self.framed.axes, span, depth, lowest))
    }

    /// Whether a member is among those who moved, or may now be behind one of them.
    pub fn is_affected(&self, slot: usize, moved: u8) -> bool {
        let is_near = |other: usize| {
            self.spans[slot].zip(self.spans[other]).is_none_or(|(a, b)| a.overlaps(&b))
        };
        (0..self.spans.len()).any(|other| moved >> other & 1 == 1 && is_near(other))
    }

    fn posed(&self, slot: usize) -> Option<&'body PosedShape> {
        self.framed.bodies[slot].body().moments().get(self.moments[slot])
    }

    /// All of a member that must be in the picture, with their wings and weapons.
    pub fn span_to_keep(&self, slot: usize) -> Option<Span> {
        let span = self.spans[slot]?;
        match self.part {
            None => self.framed.span_with_bounds(slot, span, self.eye),
            Some(_) => Some(span),
        }
    }

    pub fn silhouette(&self, slot: usize) -> Option<Silhouette<'_>> {
        let span = self.spans[slot]?;
        let (placed, camera) = (&self.framed.bodies[slot], &self.framed.axes);
        let eye_from_feet = self.eye - placed.footing.feet;
        let shape = match self.posed(slot) {
            None => SeenShape::Capsule { body: placed.body(), eye_from_feet, camera },
            Some(posed) => SeenShape::Model {
                posed,
                eye: placed.facing().local_from_world(eye_from_feet) / placed.body().scale(),
                surface: OnceCell::new(),
                view_from_body: placed.view_from_shape(camera, self.eye),
                is_cut: self.part.is_some_and(|part| part != BodyPart::Whole),
            },
        };
        Some(Silhouette::new(span, shape))
    }

    pub fn obstacles(&self, slot: usize, span: &Span) -> Obstacles {
        let may_cover = |&other: &usize| {
            other != slot && self.spans[other].is_none_or(|theirs| theirs.overlaps(span))
        };
        let is_clear = self.clear_of_level.is_some_and(|bits| bits >> slot & 1 == 1);
        let bounds =
            || self.posed(slot).map(|it| it.bounds.scaled(self.framed.bodies[slot].body().scale()));
        Obstacles {
            slot,
            teammates: (0..self.spans.len()).filter(may_cover).collect(),
            level: !is_clear && self.level_may_hide(slot, span, bounds()),
        }
    }

    /// If this says no, no teammate is in front of the member on this ray.
    pub fn may_be_behind_teammate(&self, obstacles: &Obstacles, ray: SilhouetteRay) -> bool {
        obstacles.teammates.iter().any(|&other| self.is_in_box(other, ray.tangents))
    }

    /// What is nearest the camera on a ray that hits a member, unless they are.
    pub fn cover(&self, obstacles: &Obstacles, ray: SilhouetteRay) -> Option<Culprit> {
        let (slot, spot) = (obstacles.slot, ray.tangents);
        let mut in_line = obstacles
            .teammates
            .iter()
            .copied()
            .filter(|&other| self.is_in_box(other, spot))
            .peekable();
        if in_line.peek().is_none() && !obstacles.level {
            return None;
        }
        // What is nearer than the near plane is not drawn, and so covers nothing.
        let direction = self.framed.axes.world_from_view(spot.extend(1.0));
        let start = self.eye + direction * NEAR_PLANE;
        let known_depth = ray.depth.map(|depth| depth - NEAR_PLANE);
        let own_depth = known_depth.or_else(|| self.cast(slot, start, direction, f64::MAX))?;
        // Of two members in the very same place, the one in the lower slot is seen.
        let mut nearest = (own_depth, slot);
        for other in in_line {
            if let Some(depth) = self.cast(other, start, direction, nearest.0)
                && (depth, other) < nearest
            {
                nearest = (depth, other);
            }
        }
        let (depth, nearest_slot) = nearest;
        if obstacles.level && self.ground.cast_sight(start, direction, depth).is_some() {
            Some(Culprit::Level)
        } else {
            (nearest_slot != slot).then_some(Culprit::Teammate(nearest_slot))
        }
    }

    /// The face's centre, and one radius either way along the camera's right and up. They are in
    /// view space, from the eye.
    pub fn face_points(&self, slot: usize) -> [DVec3; 5] {
        let placed = &self.framed.bodies[slot];
        let face = placed.footing.feet
            + placed.facing().world_from_local(placed.body().face_at(self.moments[slot]));
        let centre = self.framed.axes.view_from_world(face - self.eye);
        let radius = placed.body().face_radius();
        [DVec3::ZERO, DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y]
            .map(|step| centre + step * radius)
    }

    /// What the line from the eye to a face point meets. If it meets both, the level counts.
    pub fn face_cover(&self, obstacles: &Obstacles, point: DVec3) -> Option<Culprit> {
        let (slot, spot) = (obstacles.slot, point.truncate() / point.z);
        let line = self.framed.axes.world_from_view(point);
        let is_in_the_way = |other: usize| {
            other != slot
                && self.is_in_box(other, spot)
                && self.cast(other, self.eye, line, 1.0).is_some()
        };
        // A face that was placed by hand may lie outside the box that the obstacles were found for.
        let may_meet_level = obstacles.level || !self.is_in_box(slot, spot);
        if may_meet_level && self.ground.cast_sight(self.eye, line, 1.0).is_some() {
            Some(Culprit::Level)
        } else {
            (0..self.spans.len()).find(|&other| is_in_the_way(other)).map(Culprit::Teammate)
        }
    }

    fn is_in_box(&self, slot: usize, spot: DVec2) -> bool {
        self.spans[slot].is_none_or(|span| span.contains(spot))
    }

    fn cast(&self, slot: usize, start: DVec3, direction: DVec3, limit: f64) -> Option<f64> {
        self.framed.bodies[slot].cast(self.moments[slot], start, direction, limit)
    }
}
