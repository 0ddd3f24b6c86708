//! The camera that the player fights with.

use glam::DVec3;

use super::{GameCamera, Ground, Pose, Stage};
use crate::base::rotation::Rotation;
use crate::scene::Scene;

/// In degrees.
pub const PLAYER_FOV: f64 = 80.0;

/// A camera on a boom behind and above a body's centre. The boom shortens where the level is in its way.
pub fn behind_player(centre: DVec3, yaw: f64, ground: &Ground) -> Pose {
    const PIVOT_ABOVE_CENTRE_CM: f64 = 130.0;
    const LENGTH_CM: f64 = 700.0;
    /// Any steeper, and the head of a tall boss is under the clock, or off the top of a wide screen.
    const PITCH: f64 = -13.0;
    const CLEARANCE_CM: f64 = 30.0;
    let pivot = centre + DVec3::Z * PIVOT_ABOVE_CENTRE_CM;
    let rotation = Rotation::new(PITCH, yaw);
    let back = -rotation.axes().forward;
    let to_wall = ground.cast(pivot, back, LENGTH_CM + CLEARANCE_CM);
    let length = to_wall.map_or(LENGTH_CM, |distance| distance - CLEARANCE_CM);
    Pose { location: pivot + back * length, rotation }
}

/// Where the player sees a log or the stream from, whose hits land around `middle`.
pub fn camera_for_hits(scene: &Scene, stage: &Stage, middle: DVec3) -> GameCamera {
    /// A log's places may be anywhere in the game's world. From further than this, the player walks up to them.
    const MAX_DISTANCE_CM: f64 = 1500.0;
    const FIGHTING_DISTANCE_CM: f64 = 600.0;
    /// Hits that are nearer than this lie in no direction worth facing.
    const MIN_DISTANCE_CM: f64 = 100.0;

    let uid = scene.members.get(scene.local_player()).map(|member| member.uid);
    let slot = stage.slots.iter().find(|slot| Some(slot.member.uid) == uid);
    let player = slot.map_or(stage.site.origin, |slot| slot.body.centre(slot.feet));
    let toward = (middle - player).with_z(0.0);
    let way = if toward.length() < MIN_DISTANCE_CM {
        -stage.site.axes.forward
    } else {
        toward.normalize()
    };
    let is_near = player.distance(middle) <= MAX_DISTANCE_CM;
    let centre = if is_near { player } else { middle - way * FIGHTING_DISTANCE_CM };
    let usual = behind_player(centre, way.truncate().to_angle().to_degrees(), &stage.site.ground);

    let own = &scene.hits.camera;
    let facing_hits = own.location.and_then(|location| (middle - location).try_normalize());
    let facing_hits = facing_hits.map(|forward| Rotation::looking(forward, DVec3::Z));
    let rotation = own.rotation.map(Rotation::from).or(facing_hits).unwrap_or(usual.rotation);
    let pose = Pose { location: own.location.unwrap_or(usual.location), rotation };
    GameCamera { pose, fov: own.fov.unwrap_or(PLAYER_FOV) }
}
