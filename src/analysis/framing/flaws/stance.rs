//! How each member stands: on what, how high above it, and which way they look.

use glam::DVec3;

use super::{Culprit, MemberFlaw};
use crate::scene::{CheckSettings, Flaw};
use crate::world::{FramedParty, PerMember, PlacedBody, Site};

#[derive(Clone, Copy)]
pub struct StanceJudge<'a> {
    pub site: &'a Site,
    pub limits: &'a CheckSettings,
}

impl StanceJudge<'_> {
    /// The flaws that come from the ground, which last for the whole photo.
    pub fn ground_flaws(self, framed: &FramedParty, mut report: impl FnMut(MemberFlaw)) {
        let mut at_feet = |slot: usize, flaw, culprit| {
            let point = Some(framed.bodies[slot].footing.feet);
            report(MemberFlaw { culprit, point, ..MemberFlaw::new(slot, flaw) });
        };
        for (slot, placed) in framed.bodies.iter().enumerate() {
            if !placed.footing.grounded {
                at_feet(slot, Flaw::Ungrounded, None);
                continue;
            }
            if self.floats_or_sinks(placed) {
                at_feet(slot, Flaw::Footing, None);
            }
            if self.is_perched(placed.footing.off_riser()) {
                at_feet(slot, Flaw::Uneven, Some(Culprit::Level));
            }
        }
        for [slot, other] in self.steps_between_neighbours(framed) {
            at_feet(slot, Flaw::Uneven, Some(Culprit::Teammate(other)));
            at_feet(other, Flaw::Uneven, Some(Culprit::Teammate(slot)));
        }
    }

    fn floats_or_sinks(self, placed: &PlacedBody) -> bool {
        let (body, lift) = (placed.body(), self.site.lift);
        let floats = !body.is_flying && lift + body.swept_bounds().min.z > self.limits.hover;
        // A model whose origin is at its knees is sunk too, and its ankles show that.
        let ankle_z = body.figure_shape().and_then(|shape| shape.highest_ankle_z).unwrap_or(0.0);
        floats || lift + (ankle_z * body.scale()).min(0.0) < -self.limits.sink
    }

    /// Whether the ground ray has put someone on top of a chest or a wall, well above the spot that
    /// was chosen. With no teammate on the floor, only the drop to both sides of them shows that.
    fn is_perched(self, feet: DVec3) -> bool {
        const AROUND_CM: f64 = 150.0;
        let Self { site, limits } = self;
        // Beyond a level's outer wall there is no ground at all.
        let drop = |way: DVec3| {
            let beside = site.stand(feet + way * AROUND_CM);
            beside.grounded.then_some(feet.z - beside.feet.z)
        };
        let drops_to_both_sides = |way: DVec3| {
            let drops = [way, -way].map(|it| drop(it.normalize()));
            drops.into_iter().flatten().reduce(f64::min).is_some_and(|least| least > limits.step)
        };
        let (ahead, right) = (site.axes.forward, site.axes.right);
        feet.z - site.lift - site.origin.z > limits.step
            && [ahead, right, ahead + right, ahead - right].into_iter().any(drops_to_both_sides)
    }

    /// The neighbours whose ground differs by too much. Neighbours are the shortest links that join the
    /// whole party (Prim's tree). That links everyone to their nearest teammate, and also two on a
    /// wall to the two below it.
    fn steps_between_neighbours(self, framed: &FramedParty) -> PerMember<[usize; 2]> {
        let feet = |slot: usize| framed.bodies[slot].footing.off_riser();
        let is_step = |&[a, b]: &[usize; 2]| (feet(a).z - feet(b).z).abs() > self.limits.step;
        let mut left: PerMember<_> =
            (0..framed.bodies.len()).filter(|&it| framed.bodies[it].footing.grounded).collect();
        let heights = || left.iter().map(|&slot| feet(slot).z);
        if heights().fold(f64::MIN, f64::max) - heights().fold(f64::MAX, f64::min)
            <= self.limits.step
        {
            return PerMember::new();
        }
        let mut joined: PerMember<_> = left.pop().into_iter().collect();
        let mut links = PerMember::new();
        let length = |&[a, b]: &[usize; 2]| (feet(a) - feet(b)).truncate().length_squared();
        while let Some(link) = joined
            .iter()
            .flat_map(|&from| left.iter().map(move |&to| [from, to]))
            .min_by(|a, b| length(a).total_cmp(&length(b)))
        {
            left.retain(|slot| *slot != link[1]);
            joined.push(link[1]);
            links.push(link);
        }
        links.into_iter().filter(is_step).collect()
    }

    /// The first time at which a member looks away from `eye`, if they do so for over half of their pose.
    pub fn first_turned_away(self, placed: &PlacedBody, eye: DVec3) -> Option<f64> {
        let is_turned = self.is_turned_away(placed, eye);
        let clip_secs = placed.body().clip_secs();
        if clip_secs == 0.0 {
            return is_turned(0).then_some(0.0);
        }
        let ends = placed.body().moments_after(0.0).chain([clip_secs]);
        let (mut start, mut first, mut turned_secs) = (0.0, None, 0.0);
        for (moment, end) in ends.enumerate() {
            if is_turned(moment) {
                first.get_or_insert(start);
                turned_secs += end - start;
            }
            start = end;
        }
        first.filter(|_| turned_secs > clip_secs / 2.0)
    }

    /// The answer for any one of their moments.
    pub fn is_turned_away(self, placed: &PlacedBody, eye: DVec3) -> impl Fn(usize) -> bool {
        let body = placed.body();
        let eye = placed.facing().local_from_world(eye - placed.footing.feet);
        let least_cosine = self.limits.turn_limit.to_radians().cos();
        move |moment| {
            let to_eye = eye - body.face_at(moment);
            body.gaze_at(moment).dot(to_eye) < least_cosine * to_eye.length()
        }
    }
}
