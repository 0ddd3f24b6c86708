//! When to look at a party while the camera is still on its way.
//!
//! What teammates hide changes slowly between the way's two ends. A pillar can come and go between any two
//! looks, so it is sought in the triangle that each line of sight sweeps.

use glam::DVec3;

use crate::world::{FramedParty, Ground, Shot, later_moments};

/// Where the level crosses a line of sight, the way is looked at in this many equal stretches.
const STRETCHES: u32 = 8;

/// A time before the camera comes to rest.
#[derive(Clone, Copy)]
pub struct LookOnTheWay {
    pub secs: f64,
    /// If not, only the picture's edges and the interface are looked at.
    pub casts_rays: bool,
}

/// In order, from the photo's start. There are none for a still camera.
pub fn looks_on_the_way(framed: &FramedParty, ground: &Ground, shot: &Shot) -> Vec<LookOnTheWay> {
    let approach = &shot.approach;
    if approach.secs == 0.0 {
        return Vec::new();
    }
    let [start, rest] = [shot.pose_at(0.0).location, shot.pose.location];
    let watched = framed.bodies.iter().flat_map(|placed| {
        let (body, feet) = (placed.body(), placed.footing.feet);
        [feet + placed.facing().world_from_local(body.face_at(0)), body.centre(feet)]
    });
    // The share of the way at which the line of sight to a point passes through another.
    let share_at = |point: DVec3, crossing: DVec3| {
        let [from, to] = [start, rest].map(|eye| (eye - point).cross(crossing - point).length());
        from / (from + to).max(f64::MIN_POSITIVE)
    };
    let crossed = watched
        .filter_map(|point| Some(share_at(point, ground.crossing_of([start, rest, point])?)));
    let mut shares: Vec<_> = crossed.collect();
    if !shares.is_empty() {
        // A crossing is on the obstacle's very edge, so each side of it is tried.
        shares = shares
            .iter()
            .flat_map(|share| [share - 0.01, share + 0.01])
            .filter(|it| (0.0..1.0).contains(it))
            .collect();
        shares.extend((1..STRETCHES).map(|it| f64::from(it) / f64::from(STRETCHES)));
    }
    let thorough = [0.0]
        .into_iter()
        .chain(shares)
        .map(|share| LookOnTheWay { secs: approach.secs_to(share), casts_rays: true });
    let moments = later_moments(framed.bodies.iter().map(|it| it.body()), 0.0).into_iter();
    let quick = moments
        .filter(|&secs| secs < approach.secs)
        .map(|secs| LookOnTheWay { secs, casts_rays: false });
    let mut looks: Vec<_> = thorough.chain(quick).collect();
    looks.sort_by(|a, b| a.secs.total_cmp(&b.secs));
    looks
}
