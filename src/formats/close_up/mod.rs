//! A close-up, which is a camera's move around the MVP, from CSV or from glTF.

mod csv;

use std::path::Path;

pub use csv::write as to_csv;

pub use super::camera_samples::{CameraChoices, CameraSample, MAX_CAMERA_KEYS};
use super::camera_samples::{CloseUpFile, check_key_count};
use super::gltf;
use crate::base::files;
use crate::base::language::text;
use crate::base::problem::Result;

const MAX_CSV_MB: u64 = 64;

pub fn read(path: &Path, choices: &CameraChoices) -> Result<CloseUpFile> {
    let file = if files::has_extension(path, &["glb", "gltf"]) {
        gltf::read_camera(path, choices)?
    } else {
        let bytes = files::read_limited(path, MAX_CSV_MB, text!("a close-up"))?;
        CloseUpFile { samples: csv::read(&files::decode(&bytes))?, warnings: Vec::new() }
    };
    check_key_count(file.samples.len())?;
    Ok(file)
}
