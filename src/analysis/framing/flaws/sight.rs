//! What one camera sees of a party: each member's silhouette and face, and what is in front of them.

use std::cell::OnceCell;

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::Culprit;
use super::badges::SeenBadges;
use super::silhouette::{SeenShape, Silhouette, SilhouetteRay};
use crate::scene::{BodyPart, MAX_MEMBERS};
use crate::world::{
    Bounds, FramedParty, Ground, NEAR_PLANE, PerMember, PlacedBody, Polygon, PosedShape, Region,
    Riser, SeenSurface, Site, Span,
};

pub struct PartySight<'a, 'body> {
    framed: &'a FramedParty<'body>,
    ground: &'a Ground,
    eye: DVec3,
    /// Each with its member's slot. They count as a part of that member.
    risers: Vec<(usize, Riser)>,
    /// By slot. A member who crosses the near plane has none.
    pub spans: PerMember<Option<Span>>,
    /// By screen, for as many as have been asked for. A close-up has none.
    pub badges: Vec<SeenBadges>,
    /// By slot, which of their moments each member is at.
    moments: [usize; MAX_MEMBERS],
    /// By slot, what the camera sees of a model at that moment.
    surfaces: [OnceCell<SeenSurface<'body>>; MAX_MEMBERS],
    /// By slot, where the level may be in front of each member at any moment. It is found once the
    /// clips have played on.
    level_spans: Vec<Option<Span>>,
    /// How much of each member a close-up looks at. The photo has none.
    part: Option<BodyPart>,
}

/// What may stand between the camera and one member.
pub struct Obstacles {
    /// The member's own.
    slot: usize,
    /// The slots of the teammates whose silhouettes' boxes overlap theirs.
    teammates: PerMember<usize>,
    has_risers: bool,
    /// The level hides nothing of them outside this.
    pub level: Option<Span>,
}

impl Obstacles {
    pub fn is_empty(&self) -> bool {
        self.teammates.is_empty() && !self.has_risers && self.level.is_none()
    }

    fn may_meet_level(&self, spot: DVec2) -> bool {
        self.level.is_some_and(|span| span.contains(spot))
    }
}

impl<'a, 'body> PartySight<'a, 'body> {
    /// Everyone has the pose that the camera is fitted to.
    pub fn new(framed: &'a FramedParty<'body>, site: &'a Site, eye: DVec3) -> Self {
        let riser = |(slot, it): (usize, &PlacedBody)| {
            Some((slot, Riser::under(it.footing, it.body(), site.lift)?))
        };
        Self {
            framed,
            ground: &site.ground,
            eye,
            risers: framed.bodies.iter().enumerate().filter_map(riser).collect(),
            spans: framed.spans(eye).collect(),
            badges: Vec::new(),
            moments: [0; MAX_MEMBERS],
            surfaces: Default::default(),
            level_spans: Vec::new(),
            part: None,
        }
    }

    /// Everyone is as they are `secs` into their clips.
    pub fn at(mut self, secs: f64) -> Self {
        self.move_members(secs);
        self
    }

    /// Looks at only one part of each member.
    pub fn of_part(mut self, part: BodyPart) -> Self {
        for (slot, placed) in
            self.framed.bodies.iter().enumerate().filter(|_| part != BodyPart::Whole)
        {
            let corners = placed.body().bounds_of(part, self.moments[slot]).corners();
            self.spans[slot] = placed.span_of(&corners, &self.framed.axes, self.eye);
        }
        Self { part: Some(part), ..self }
    }

    /// Like [`Self::at`], for a sight that goes through many moments. It returns a bit for each slot
    /// whose member has moved.
    pub fn play_on_to(&mut self, secs: f64) -> u8 {
        if self.level_spans.is_empty() {
            self.level_spans =
                (0..self.spans.len()).map(|slot| self.level_span_of_clip(slot)).collect();
        }
        self.move_members(secs)
    }

    pub fn has_played_on(&self) -> bool {
        !self.level_spans.is_empty()
    }

    fn move_members(&mut self, secs: f64) -> u8 {
        let mut moved = 0;
        for (slot, placed) in self.framed.bodies.iter().enumerate() {
            let moment = placed.body().moment_at(secs);
            if moment != self.moments[slot] {
                self.moments[slot] = moment;
                self.spans[slot] = self.framed.span_at(slot, moment, self.eye);
                self.surfaces[slot].take();
                moved |= 1 << slot;
            }
        }
        moved
    }

    /// The box in the picture around all of the level that is in front of a member at any moment.
    fn level_span_of_clip(&self, slot: usize) -> Option<Span> {
        /// A level that is more detailed than this is left to the rays.
        const MOST_PIECES: usize = 64;
        let (placed, axes) = (&self.framed.bodies[slot], &self.framed.axes);
        let bounds = placed.body().swept_bounds();
        let Some(span) = placed.span_of(&bounds.corners(), axes, self.eye) else {
            return Some(Span::ALL);
        };
        let beam = self.beam(slot, &span, Some(bounds));
        let span_of = |(index, piece): (usize, Polygon)| {
            let corners = piece.into_iter().map(|corner| axes.view_from_world(corner));
            Span::around(corners).filter(|_| index < MOST_PIECES).unwrap_or(Span::ALL)
        };
        self.ground
            .pieces_in(&beam)
            .enumerate()
            .take(MOST_PIECES + 1)
            .map(span_of)
            .reduce(|a, b| a.union(&b))
    }

    /// `bounds` are around the member's shape, in their own axes. A capsule needs none.
    fn beam(&self, slot: usize, span: &Span, bounds: Option<Bounds>) -> Region {
        let placed = &self.framed.bodies[slot];
        let forward = self.framed.axes.forward;
        let furthest = bounds.map_or(placed.outline().furthest, |bounds| {
            let way = placed.facing().local_from_world(forward);
            bounds.centre().dot(way) + bounds.extent().dot(way.abs())
        });
        let depth = (placed.footing.feet - self.eye).dot(forward) + furthest;
        let lowest = placed.footing.feet.z + bounds.map_or(0.0, |it| it.min.z);
        Region::beam(self.eye, &self.framed.axes, span, depth, lowest)
    }

    /// Whether a member is among those who moved, or may now be behind one of them.
    pub fn is_affected(&self, slot: usize, moved: u8) -> bool {
        let has_moved = |slot: usize| moved >> slot & 1 == 1;
        let is_near = |other: usize| {
            self.spans[slot].zip(self.spans[other]).is_none_or(|(a, b)| a.overlaps(&b))
        };
        has_moved(slot) || (0..self.spans.len()).any(|other| has_moved(other) && is_near(other))
    }

    fn posed(&self, slot: usize) -> Option<&'body PosedShape> {
        self.framed.bodies[slot].body().posed(self.moments[slot])
    }

    /// A capsule has none.
    fn surface(&self, slot: usize) -> Option<SeenSurface<'body>> {
        let (placed, posed) = (&self.framed.bodies[slot], self.posed(slot)?);
        let eye = || {
            placed.facing().local_from_world(self.eye - placed.footing.feet) / placed.body().scale()
        };
        Some(*self.surfaces[slot].get_or_init(|| posed.seen_from(eye())))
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
        let shape = match self.surface(slot) {
            None => SeenShape::Capsule {
                body: placed.body(),
                eye_from_feet: self.eye - placed.footing.feet,
                camera,
            },
            Some(surface) => SeenShape::Model {
                surface,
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
        let level = match self.level_spans.get(slot) {
            Some(of_clip) => of_clip.filter(|it| it.overlaps(span)),
            None => {
                let bounds = self
                    .posed(slot)
                    .map(|it| it.bounds.scaled(self.framed.bodies[slot].body().scale()));
                self.ground.may_reach_into(&self.beam(slot, span, bounds)).then_some(Span::ALL)
            }
        };
        let own_feet = self.framed.bodies[slot].footing.feet;
        let has_risers = self
            .risers
            .iter()
            .any(|&(other, riser)| other != slot && riser.top.z > own_feet.z.min(self.eye.z));
        Obstacles {
            slot,
            teammates: (0..self.spans.len()).filter(may_cover).collect(),
            has_risers,
            level,
        }
    }

    /// A guess at [`Self::cover`] that casts no ray. Where it knows little, it says yes.
    pub fn seems_covered(&self, obstacles: &Obstacles) -> impl Fn(SilhouetteRay) -> bool {
        let of_teammate = |&other: &usize| {
            let shape_from_view =
                || self.framed.bodies[other].view_from_shape(&self.framed.axes, self.eye).inverse();
            let shadow =
                self.spans[other].and(self.surface(other)).map(|it| it.shadow(shape_from_view()));
            (self.spans[other].unwrap_or(Span::ALL), shadow)
        };
        let teammates: SmallVec<[_; 3]> = obstacles.teammates.iter().map(of_teammate).collect();
        move |ray| {
            let point = || ray.tangents.extend(1.0) * ray.depth.unwrap_or(1e9);
            let is_behind_riser =
                || ray.depth.is_none_or(|_| self.riser_before(obstacles, point()).is_some());
            obstacles.may_meet_level(ray.tangents)
                || (obstacles.has_risers && is_behind_riser())
                || teammates.iter().any(|(span, shadow)| {
                    span.contains(ray.tangents)
                        && shadow.as_ref().is_none_or(|it| it.holds(point()))
                })
        }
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
        let may_meet_level = obstacles.may_meet_level(spot);
        if in_line.peek().is_none() && !may_meet_level && !obstacles.has_risers {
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
        if may_meet_level && self.ground.cast_sight(start, direction, depth).is_some() {
            Some(Culprit::Level)
        } else {
            let behind_riser =
                || self.riser_before(obstacles, spot.extend(1.0) * (NEAR_PLANE + depth));
            (nearest_slot != slot)
                .then_some(nearest_slot)
                .or_else(behind_riser)
                .map(Culprit::Teammate)
        }
    }

    /// The slot of a teammate whose riser is in front of a point in view space.
    fn riser_before(&self, obstacles: &Obstacles, point: DVec3) -> Option<usize> {
        let blocks = |riser: &Riser| {
            riser.blocks(self.eye, self.eye + self.framed.axes.world_from_view(point))
        };
        self.risers
            .iter()
            .find(|(slot, riser)| *slot != obstacles.slot && blocks(riser))
            .map(|&(slot, _)| slot)
    }

    /// The face's centre, and one radius either way along the camera's right and up. They are in
    /// view space, from the eye.
    pub fn face_points(&self, slot: usize) -> [DVec3; 5] {
        let placed = &self.framed.bodies[slot];
        let face = placed.footing.feet
            + placed.facing().world_from_local(placed.body().face_at(self.moments[slot]));
        let centre = self.framed.axes.view_from_world(face - self.eye);
        let [across, up] = [DVec3::X, DVec3::Y].map(|way| way * placed.body().face_radius());
        [centre, centre + across, centre - across, centre + up, centre - up]
    }

    /// What the line from the eye to a face point meets. If it meets both, the level counts.
    pub fn face_cover(&self, obstacles: &Obstacles, point: DVec3) -> Option<Culprit> {
        let (slot, spot) = (obstacles.slot, point.truncate() / point.z);
        let line = || self.framed.axes.world_from_view(point);
        let is_in_the_way = |&other: &usize| {
            other != slot
                && self.is_in_box(other, spot)
                && self.cast(other, self.eye, line(), 1.0).is_some()
        };
        // A face that was placed by hand may lie outside the box that the obstacles were found for.
        let is_outside = !self.is_in_box(slot, spot);
        if (is_outside || obstacles.may_meet_level(spot))
            && self.ground.cast_sight(self.eye, line(), 1.0).is_some()
        {
            return Some(Culprit::Level);
        }
        match is_outside {
            true => (0..self.spans.len()).find(is_in_the_way),
            false => obstacles.teammates.iter().copied().find(is_in_the_way),
        }
        .or_else(|| self.riser_before(obstacles, point))
        .map(Culprit::Teammate)
    }

    fn is_in_box(&self, slot: usize, spot: DVec2) -> bool {
        self.spans[slot].is_none_or(|span| span.contains(spot))
    }

    fn cast(&self, slot: usize, start: DVec3, direction: DVec3, limit: f64) -> Option<f64> {
        let placed = &self.framed.bodies[slot];
        let from_feet = start - placed.footing.feet;
        placed.body().cast(self.moments[slot], placed.facing(), from_feet, direction, limit)
    }
}
