//! How far our camera is from the one the game reported.

use glam::DVec3;

use crate::base::rotation::{Rotation, normalize_degrees};
use crate::scene::GameReference;
use crate::world::Stage;

/// Each field is our camera's value minus the game's, if the scene gives the game's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameCheck {
    /// Forward, right and up, as our camera faces.
    pub offset: Option<DVec3>,
    pub turn: Option<Rotation>,
    pub fov: Option<f64>,
}

impl GameCheck {
    pub fn new(stage: &Stage, game: &GameReference) -> Self {
        let ours = stage.shot.pose;
        Self {
            offset: game
                .location
                .map(|location| ours.rotation.axes().local_from_world(ours.location - location)),
            turn: game
                .rotation
                .map(|it| (DVec3::from(ours.rotation) - it).map(normalize_degrees).into()),
            fov: game.fov.map(|fov| stage.camera.fov - fov),
        }
    }
}
