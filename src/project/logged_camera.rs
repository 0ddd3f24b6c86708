//! The player's camera, where a hit log has the game's own.

use crate::formats::hit_log::LoggedCamera;
use crate::scene::Scene;
use crate::world::{GameCamera, Pose};

/// `usual`, with whatever the log gives and the scene's `hits.camera` does not.
pub fn with_logged_camera(usual: GameCamera, logged: &LoggedCamera, scene: &Scene) -> GameCamera {
    let own = &scene.hits.camera;
    let location = logged.location().filter(|_| own.location.is_none());
    let angles = logged.angles().filter(|_| own.rotation.is_none());
    let pose = Pose {
        location: location.unwrap_or(usual.pose.location),
        rotation: angles.map_or(usual.pose.rotation, Into::into),
    };
    let Some(fov) = logged.fov().filter(|_| own.fov.is_none()) else {
        return GameCamera { pose, ..usual };
    };
    // The game has applied its axis rule already. Undoing that gives its very picture on a screen of
    // its shape, and leaves other screens to the rule.
    let aspect = logged.aspect().unwrap_or(scene.camera.aspect.aspect());
    let tangent = (fov.to_radians() / 2.0).tan();
    let widening = GameCamera { pose, fov }.view(&scene.camera, aspect).tangents.x / tangent;
    GameCamera { pose, fov: 2.0 * (tangent / widening).atan().to_degrees() }
}
