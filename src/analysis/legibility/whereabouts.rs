//! Whether a popup is in a place where it can be seen, and is taken for its target's.

use curtaincall_runtime::popups::{Looks, ShownPopup, StandingBody};
use glam::{DVec2, DVec3, Vec2, vec2};

use crate::popup::{Popup, Projector, ScreenBox, SightMoment};
use crate::world::Ground;

/// One popup at one moment.
pub struct Whereabouts<'a> {
    pub popup: &'a Popup,
    pub shown: ShownPopup,
    pub seen: &'a SightMoment,
    pub projector: &'a Projector,
}

impl Whereabouts<'_> {
    fn direction_through(&self, pixel: Vec2) -> DVec3 {
        self.seen
            .view
            .direction(((pixel / self.projector.size_px).as_dvec2() - 0.5) * DVec2::new(2.0, -2.0))
    }

    /// The left and the right end of its middle line, in the world.
    pub fn ends(&self) -> [DVec3; 2] {
        let ShownPopup { bounds, depth_cm, .. } = self.shown;
        // A lane goes along with the camera, so what is behind it is found by direction alone.
        let depth_cm = if self.popup.lane.is_some() { 1e6 } else { depth_cm.max(1.0) };
        let at = |x| self.direction_through(vec2(x, bounds.centre().y)) * f64::from(depth_cm);
        [bounds.min.x, bounds.max.x].map(|x| self.seen.view.pose.location + at(x))
    }

    /// How much of its box is behind the level or a body, by so many columns and rows of lines of sight.
    pub fn hidden_share(&self, ground: Option<&Ground>, [columns, rows]: [u8; 2]) -> f32 {
        let ShownPopup { bounds, depth_cm, .. } = self.shown;
        // A body whose box cannot be had reaches behind the camera, and may be anywhere on the screen.
        let may_hide = |body: &&StandingBody| {
            let area = self.projector.body(body.centre, body.half_size);
            area.is_none_or(|(area, _)| area.expanded(area.size() / 4.0).meets(bounds))
        };
        let bodies: smallvec::SmallVec<[_; 8]> = self.seen.bodies.iter().filter(may_hide).collect();
        let is_hidden = |&pixel: &Vec2| {
            let (eye, direction, depth) =
                (self.seen.view.pose.location, self.direction_through(pixel), f64::from(depth_cm));
            bodies.iter().any(|body| is_in_the_way(body, eye, direction * depth))
                || ground.is_some_and(|it| it.cast_sight(eye, direction, depth).is_some())
        };
        let pixel = |index: u8| {
            let cell = vec2((index % columns).into(), (index / columns).into());
            bounds.min + bounds.size() * (cell + 0.5) / vec2(columns.into(), rows.into())
        };
        (0..columns * rows).map(pixel).filter(is_hidden).count() as f32 / f32::from(columns * rows)
    }

    /// `limit` is in digit heights.
    pub fn is_stray(&self, looks: &Looks, limit: f32) -> bool {
        let ShownPopup { bounds, resting_height_px, .. } = self.shown;
        let Some(target) =
            self.projector.target_of(self.popup).filter(|_| self.popup.lane.is_none())
        else {
            return false;
        };
        let (middle, distance_px) = (bounds.centre(), target.distance_to(bounds.centre()));
        let mut others = self.projector.other_side(self.popup, &self.seen.bodies);
        distance_px > 0.0
            && !self.projector.holds_at_edge(looks, &self.shown)
            && (distance_px > limit * resting_height_px
                || others.any(|body| is_on_capsule(body, middle)))
    }
}

fn is_on_capsule(area: ScreenBox, pixel: Vec2) -> bool {
    let radius_px = area.size().min_element() / 2.0;
    area.expanded(Vec2::splat(-radius_px)).distance_to(pixel) < radius_px
}

/// Whether the line from `start` along `way` comes within a body's radius of its axis.
fn is_in_the_way(body: &StandingBody, start: DVec3, way: DVec3) -> bool {
    let [radius, half_height] = body.half_size.as_dvec2().to_array();
    let (to_centre, half_axis) = (body.centre - start, (half_height - radius).max(0.0));
    let along_line = |point: DVec3| way * (point.dot(way) / way.length_squared()).clamp(0.0, 1.0);
    // Seen from above the axis is a point, which tells how high the line passes it.
    let passing = (to_centre.truncate().dot(way.truncate())
        / way.truncate().length_squared().max(1e-9))
    .clamp(0.0, 1.0);
    let on_axis =
        to_centre + DVec3::Z * (way.z * passing - to_centre.z).clamp(-half_axis, half_axis);
    along_line(on_axis).distance(on_axis) < radius
}
