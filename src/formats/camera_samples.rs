//! What the readers of a close-up give, whether it comes from CSV or from glTF.

use glam::DVec3;

use crate::base::language::text;
use crate::base::problem::{Problem, Result};

pub const MAX_CAMERA_KEYS: usize = 4096;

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
    /// Whether the camera holds still from here, and cuts to the next sample.
    pub cuts_after: bool,
    /// The line that it stands on, in a text file.
    pub line: Option<u64>,
}

/// What a glTF file leaves open. A CSV file needs none of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CameraChoices {
    /// Left out, it is the first that moves.
    pub name: Option<String>,
    /// For a camera that does not give its own.
    pub aspect: f64,
    /// The turn about the MVP's feet that makes the file's front theirs.
    pub turn_degrees: Option<f64>,
    /// Without that, this turn is made if the file has a character in it.
    pub character_turn_degrees: f64,
}

pub struct CloseUpFile {
    /// In the file's order.
    pub samples: Vec<CameraSample>,
    pub warnings: Vec<Problem>,
}

pub fn check_key_count(count: usize) -> Result<()> {
    if count <= MAX_CAMERA_KEYS {
        return Ok(());
    }
    Err(Problem::new(text!(
        "needs {count} keys, and the limit is {limit}; export less of it, or at a lower rate",
        count,
        limit = MAX_CAMERA_KEYS
    )))
}
