//! The stage: ground, line-up and photo camera, in f64 and Unreal's axes.

mod body;
mod dungeon;
mod enemies;
mod fit;
mod ground;
mod lineup;
mod mesh;
mod view;

pub use body::Body;
pub use enemies::Enemy;
pub use fit::*;
pub use ground::Ground;
pub use lineup::*;
pub use mesh::*;
pub use view::*;

use glam::DVec3;

use crate::scene::{Camera, Member, Scene};

/// A member in their place.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub member: Member,
    pub body: Body,
    pub feet: DVec3,
    pub grounded: bool,
}

/// A scene, laid out.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub row: Row,
    pub camera: Camera,
    pub slots: Vec<Slot>,
    pub bounds: Bounds,
    pub shot: Shot,
    pub enemies: Vec<Enemy>,
}

impl Stage {
    pub fn new(scene: &Scene) -> Self {
        let row = Row::new(&scene.formation, Ground::new(&scene.ground));
        let members = ranked(&scene.members);
        let bodies: Vec<_> =
            members.iter().map(|member| Body::with_id(scene, member.body_type)).collect();
        let figures = row.line_up(&bodies.iter().collect::<Vec<_>>());
        let bounds = party_bounds(&row, &figures);
        let shot = Rig::new(&scene.camera, &row).game_fit(&figures, &bounds);
        let slots = figures.iter().enumerate().map(|(slot, figure)| Slot {
            member: members[rank_in_slot(slot, members.len())].clone(),
            body: figure.body.clone(),
            feet: figure.feet,
            grounded: figure.grounded,
        });
        Self {
            slots: slots.collect(),
            enemies: enemies::place(scene, &row),
            camera: scene.camera.clone(),
            row,
            bounds,
            shot,
        }
    }

    /// What the photo camera shows on a screen of this aspect.
    pub fn photo_view(&self, screen_aspect: f64) -> View {
        View { pose: self.shot.pose, tangents: screen_tangents(&self.camera, screen_aspect) }
    }
}
