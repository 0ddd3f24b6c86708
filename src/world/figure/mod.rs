//! A character's model as one body type or role uses it: facing +X, with its feet at the origin.
//!
//! A [`Figure`] is what is drawn, in any clip at any time. A [`FigureShape`] is what the rules judge:
//! the real surface at a few moments of one clip.

mod clips;
mod head;
mod humanoid;
mod joint_names;
mod model;
mod moments;
mod pairing;
mod posed_shape;
mod retarget;
mod seen_surface;
mod skeleton;

use std::fmt;

pub use clips::{Action, ClipTime, idle_among};
use glam::DMat4;
pub use model::Model;
pub use moments::FigureShape;
pub use posed_shape::PosedShape;
pub use retarget::Retargeting;
pub use seen_surface::SeenSurface;

use crate::base::shared::Shared;
use crate::formats::gltf::{Clip, ModelFile, NodePose, Skinning};
use crate::formats::mesh::MeshPart;

pub struct Figure {
    pub file: Shared<ModelFile>,
    /// Those that are not hidden.
    pub parts: Vec<MeshPart>,
    /// By node.
    pub is_hidden: Vec<bool>,
    /// The file's own, and then those from other files.
    pub clips: Vec<Shared<Clip>>,
    /// By [`Action`], an index into the clips.
    actions: [Option<usize>; Action::COUNT],
    /// Where the photo begins in its clip. A shorter clip begins at its end.
    pose_secs: f64,
    body_from_file: DMat4,
}

impl Figure {
    /// How long the clip for an action lasts, if there is one.
    pub fn secs_of(&self, action: Action) -> Option<f64> {
        Some(self.clips[self.actions[action.index()]?].secs)
    }

    /// The pose `secs` into an action. One that has no clip is played as the photo is.
    pub fn playing(&self, action: Action, secs: f64) -> ClipTime {
        let Some(clip) = self.actions[action.index()] else {
            return if action == Action::Photo {
                ClipTime::default()
            } else {
                self.playing(Action::Photo, secs)
            };
        };
        let length = self.clips[clip].secs;
        let is_in_photo = matches!(action, Action::Photo | Action::At(_));
        let secs = secs + if is_in_photo { self.pose_secs.min(length) } else { 0.0 };
        let loops = !matches!(action, Action::Attack | Action::Fall) && length > 0.0;
        ClipTime {
            clip: Some(clip),
            secs: if loops && secs > length { secs % length } else { secs },
        }
    }

    pub fn takes_outfit(&self) -> bool {
        self.parts.iter().any(|part| self.file.mesh.materials[part.material].takes_outfit)
    }

    pub fn skinning(&self, at: ClipTime) -> Skinning {
        self.file.rig.skinning(self.node_pose(at), self.body_from_file)
    }

    fn body_from_nodes(&self, at: ClipTime) -> Vec<DMat4> {
        self.node_pose(at).file_from_node.into_iter().map(|it| self.body_from_file * it).collect()
    }

    fn node_pose(&self, ClipTime { clip, secs }: ClipTime) -> NodePose {
        self.file.hierarchy.pose(clip.map_or(&[], |clip| &self.clips[clip].tracks), secs)
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Figure of {:?}", *self.file)
    }
}
