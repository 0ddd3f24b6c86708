//! Writes a role's close-up as a file for Unreal.

use std::path::Path;

use crate::base::language::text;
use crate::base::output::{FileKind, OutputFile};
use crate::base::problem::Result;
use crate::formats::close_up::{self, CameraSample};
use crate::project::Project;
use crate::world::{CameraTrack, LoadedScene};

const CLOSE_UP_FILE: FileKind = FileKind {
    name: text!("a close-up"),
    extensions: &["csv"],
    recognises: |path| close_up::read(path, &Default::default()).is_ok(),
};

/// A role's close-up, in the keys that a file has.
pub(super) fn samples(scene: &LoadedScene, role_id: i64) -> Vec<CameraSample> {
    CameraTrack::of_role(role_id, &scene.body_of_role(role_id), scene).samples()
}

/// It may replace the file that this role's close-up is read from, but no other file of the scene.
pub fn write(project: &Project, role_id: i64, path: &Path) -> Result<()> {
    let own = project.scene().close_ups.iter().find(|close_up| close_up.role_id == role_id);
    let protected = project.files_read().except(own.and_then(|own| own.file.as_deref()));
    let csv = close_up::to_csv(&samples(&project.preview().scene, role_id));
    OutputFile::new(path, CLOSE_UP_FILE, &protected)?.write(csv.as_bytes())
}
