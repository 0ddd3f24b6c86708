//! glTF files: levels, rigged characters with their clips, and animated cameras.

mod accessor;
mod animation;
mod camera;
mod file;
mod hierarchy;
mod material;
mod primitive;
mod rig;
mod texture;

use std::fmt;
use std::path::Path;

pub use animation::Clip;
pub use camera::read as read_camera;
pub use file::GltfContents;
use file::GltfFile;
use glam::{DMat4, DVec4};
pub use hierarchy::{Hierarchy, NodePose};
use primitive::MeshReader;
pub use rig::{Rig, Skinning, VertexRigging};

use super::mesh::Mesh;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::shared::Shared;

/// glTF is right-handed, in metres, with Y up. Unreal's own exporter swaps Y and Z like this.
pub const UNREAL_FROM_GLTF: DMat4 = DMat4::from_cols(
    DVec4::new(100.0, 0.0, 0.0, 0.0),
    DVec4::new(0.0, 0.0, 100.0, 0.0),
    DVec4::new(0.0, 100.0, 0.0, 0.0),
    DVec4::W,
);

/// What a glTF file is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelUse {
    /// Its positions are in cm and in Unreal's axes, posed as the file has them. It has no rig and no clips.
    Level,
    /// Its positions are as the file has them, and only its rig makes sense of them.
    Character,
    /// It has only its nodes and its clips.
    Clips,
}

pub struct ModelFile {
    pub mesh: Shared<Mesh>,
    pub hierarchy: Hierarchy,
    pub rig: Rig,
    pub clips: Vec<Shared<Clip>>,
    /// What could not be read, and is not needed to go on.
    pub warnings: Vec<Problem>,
}

impl ModelFile {
    pub fn read(path: &Path, model_use: ModelUse, progress: &Progress) -> Result<Self> {
        let file = GltfFile::open(path)?;
        let hierarchy = Hierarchy::read(&file)?;
        let mut warnings = Vec::new();
        let (mesh, rig) = MeshReader::read(&file, &hierarchy, model_use, &mut warnings, progress)?;
        let clips = match model_use {
            ModelUse::Level => Vec::new(),
            ModelUse::Character | ModelUse::Clips => animation::read_clips(&file, &mut warnings),
        };
        let clips = clips.into_iter().map(Shared::new).collect();
        Ok(Self { mesh: Shared::new(mesh), hierarchy, rig, clips, warnings })
    }
}

impl fmt::Debug for ModelFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ModelFile with {:?} and {} clips", *self.mesh, self.clips.len())
    }
}
