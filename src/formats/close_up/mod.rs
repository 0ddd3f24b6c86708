//! A close-up, which is a camera's move around the MVP, from CSV or from glTF.

mod csv;

use std::path::Path;

pub use csv::write as to_csv;
use glam::DVec3;

use super::gltf;
use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

pub const MAX_CAMERA_KEYS: usize = 4096;
const MAX_CSV_MB: u64 = 64;

/// Where a file has the camera at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraSample {
    /// In seconds.
    pub time: f64,
    /// In cm, from the MVP's feet.
    pub location: DVec3,
    /// Pitch, yaw and roll, in degrees.
    pub rotation: DVec3,
    /// The horizontal field of view, in degrees.
    pub fov: Option<f64>,
    /// The line that it stands on, in a text file.
    pub line: Option<u64>,
}

/// The samples come in the file's order. `aspect` is for a glTF camera that does not give its own.
pub fn read(path: &Path, aspect: f64) -> Result<Vec<CameraSample>> {
    let samples = if files::has_extension(path, &["glb", "gltf"]) {
        gltf::read_camera(path, aspect)?
    } else {
        let bytes = files::read_limited(path, MAX_CSV_MB, text!("a close-up"))?;
        csv::read(&files::decode(&bytes))?
    };
    check_key_count(samples.len())?;
    Ok(samples)
}

pub(super) fn check_key_count(count: usize) -> Result<()> {
    if count <= MAX_CAMERA_KEYS {
        return Ok(());
    }
    Err(Problem::new(text!(
        "needs {count} keys, and the limit is {limit}; export less of it, or at a lower rate",
        count,
        limit = MAX_CAMERA_KEYS
    )))
}
