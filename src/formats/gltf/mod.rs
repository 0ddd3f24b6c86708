//! glTF files: levels, rigged characters with their clips, and animated cameras. VRM is glTF, and FBX becomes it.

mod accessor;
mod animation;
mod camera;
mod file;
mod hierarchy;
mod lamps;
mod material;
mod placement;
mod primitive;
mod rig;
mod texture;

use std::fmt;
use std::path::Path;

pub use animation::{Clip, Track};
pub use camera::read as read_camera;
use file::GltfFile;
pub use file::{GltfContents, files_beside};
use glam::DVec3;
pub use gltf::json::animation::Property;
pub use hierarchy::{Hierarchy, NodePose, UNREAL_FROM_GLTF};
pub use lamps::{Lamp, LampShape};
use primitive::MeshReader;
pub use primitive::ModelUse;
pub use rig::{Rig, Skinning, VertexRigging};

use super::mesh::Mesh;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::shared::Shared;

pub struct ModelFile {
    pub mesh: Shared<Mesh>,
    pub hierarchy: Hierarchy,
    pub rig: Rig,
    pub clips: Vec<Shared<Clip>>,
    /// Only a level has them, each with its node.
    pub lamps: Vec<(usize, Lamp)>,
    /// The way that a character faces, if the file says so.
    pub front: Option<DVec3>,
    /// What could not be read, and is not needed to go on.
    pub warnings: Vec<Problem>,
}

impl ModelFile {
    pub fn read(path: &Path, model_use: ModelUse, progress: &Progress) -> Result<Self> {
        let mut warnings = Vec::new();
        let file = GltfFile::open(path, &mut warnings)?;
        let hierarchy = Hierarchy::read(&file)?;
        let lamps =
            if model_use == ModelUse::Level { lamps::read(&file, &hierarchy) } else { Vec::new() };
        let (mesh, rig) = MeshReader::read(&file, &hierarchy, model_use, &mut warnings, progress)?;
        let clips = match model_use {
            ModelUse::Level => Vec::new(),
            ModelUse::Character | ModelUse::Clips => animation::read_clips(&file, &mut warnings),
        };
        let clips = clips.into_iter().map(Shared::new).collect();
        // The first version of VRM faces the other way from the second.
        let front = file.root.extensions_used.iter().find_map(|name| match name.as_str() {
            "VRM" => Some(DVec3::NEG_Z),
            "VRMC_vrm" => Some(DVec3::Z),
            _ => None,
        });
        Ok(Self { mesh: Shared::new(mesh), hierarchy, rig, clips, lamps, front, warnings })
    }
}

impl fmt::Debug for ModelFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ModelFile with {:?} and {} clips", *self.mesh, self.clips.len())
    }
}
