//! The stage: ground, line-up and photo camera, in f64 and Unreal's axes.

mod body;
mod bounds;
mod dungeon;
mod enemies;
mod fit;
mod ground;
mod lineup;
mod mesh;
mod outline;
mod subject;
pub mod tables;
mod view;

use std::collections::HashMap;
use std::sync::Arc;

pub use body::{Body, Model};
pub use bounds::Bounds;
pub use enemies::StagedEnemy;
pub use fit::*;
use glam::DVec3;
pub use ground::Ground;
pub use lineup::*;
pub use mesh::*;
pub use outline::*;
pub use subject::{FramedParty, OutlinedBody};
pub use view::*;

use crate::scene::{Camera, Fit, Formation, Member, Scene};

/// The geometry that a scene's files hold. Without it, a level is a plane and a model a capsule.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LoadedGeometry {
    pub level: Option<Arc<Mesh>>,
    /// By body type id.
    pub models: HashMap<i64, Arc<Model>>,
}

/// A member in their place.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub member: Member,
    pub body: Body,
    pub feet: DVec3,
    pub grounded: bool,
    /// As the photo camera sees them, unless they cross its near plane.
    pub span: Option<Span>,
}

/// A scene, laid out.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub row: Row,
    pub camera: Camera,
    pub slots: Vec<Slot>,
    pub bounds: Bounds,
    /// By the scene's fit, and by the other one.
    pub shot: Shot,
    pub other_shot: Shot,
    pub enemies: Vec<StagedEnemy>,
    /// Lifted, with the way each faces. One for each member.
    pub markers: Vec<(DVec3, f64)>,
}

impl Stage {
    pub fn new(scene: &Scene, shapes: &LoadedGeometry) -> Self {
        let row = Row::new(&scene.placed_formation(), Ground::new(&scene.ground, shapes));
        let rig = PhotoRig::new(&scene.camera, scene.formation.yaw);
        let members = ranked(&scene.members);
        let actor = |member: &&Member| {
            OutlinedBody::new(Body::with_id(scene, shapes, member.body_type), &row, &rig.axes)
        };
        let actors: Vec<_> = members.iter().map(actor).collect();
        let subject = FramedParty::new(&row, &rig.axes, &actors.iter().collect::<Vec<_>>());
        let (shot, other_shot) = match scene.camera.fit {
            Fit::Game => (rig.game_fit(&subject), rig.exact_fit(&subject)),
            Fit::Exact => (rig.exact_fit(&subject), rig.game_fit(&subject)),
        };
        let slots =
            subject.figures.iter().zip(subject.spans(shot.pose.location)).map(|(figure, span)| {
                Slot {
                    member: members[figure.rank].clone(),
                    body: figure.body.clone(),
                    feet: figure.feet,
                    grounded: figure.grounded,
                    span,
                }
            });
        Self {
            slots: slots.collect(),
            bounds: subject.bounds,
            enemies: enemies::place(scene, &row),
            markers: (0..scene.members.len().max(scene.markers.len()).max(1))
                .map(|index| {
                    // One that nobody has placed finds the ground, as a member of the row would.
                    let (lifted, is_placed) =
                        (scene.lifted_marker(index), index < scene.markers.len().max(1));
                    (if is_placed { lifted } else { row.stand(lifted).0 }, scene.marker(index).yaw)
                })
                .collect(),
            camera: rig.camera,
            row,
            shot,
            other_shot,
        }
    }

    /// This stage with one member alone, on the MVP's marker.
    pub fn solo(&self, scene: &Scene, shapes: &LoadedGeometry, member: &Member) -> Self {
        let ((feet, yaw), body) = (self.markers[0], Body::with_id(scene, shapes, member.body_type));
        let slots = vec![Slot { member: member.clone(), body, feet, grounded: true, span: None }];
        let row =
            Row::new(&Formation { yaw, ..self.row.formation.clone() }, self.row.ground.clone());
        Self { slots, row, ..self.clone() }
    }

    pub fn shot_by(&self, fit: Fit) -> &Shot {
        if fit == self.camera.fit { &self.shot } else { &self.other_shot }
    }

    /// The first member along a ray: their slot, and how many times `direction` away they are.
    pub fn pick(&self, start: DVec3, direction: DVec3) -> Option<(usize, f64)> {
        let hits = self.slots.iter().enumerate().filter_map(|(index, slot)| {
            Some((index, slot.body.cast(&self.row.axes, start - slot.feet, direction)?))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// What the photo camera shows on a screen of this aspect.
    pub fn photo_view(&self, screen_aspect: f64) -> View {
        View { pose: self.shot.pose, tangents: screen_tangents(&self.camera, screen_aspect) }
    }
}
