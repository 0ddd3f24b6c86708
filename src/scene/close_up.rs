//! Each role's close-up: its camera keys, or the file that holds them.

use std::path::PathBuf;

use glam::DVec3;

use super::{Section, label, section};
use crate::base::problem::{Problem, Result};
use crate::formats::close_up::{CameraSample, MAX_CAMERA_KEYS};

/// The extensions of the files that a close-up can be read from.
pub const CLOSE_UP_FILES: &[&str] = &["csv", "glb", "gltf"];
pub const MIN_KEY_FOV: f64 = 1.0;
pub const MAX_KEY_FOV: f64 = 170.0;

section! {
    pub struct CameraKey {
        /// From the close-up's start.
        time: f64 = 0.0 => label("Key time").unit("s").limits(0.0, 3600.0);
        /// From the MVP's feet: ahead of them, to their right, and up.
        location: DVec3 = DVec3::ZERO => label("Key location").cm().parts(&["X", "Y", "Z"]);
        /// A yaw of 180 looks the MVP in the face.
        rotation: DVec3 = DVec3::ZERO => label("Key rotation").unit("°").parts(&["Pitch", "Yaw", "Roll"]);
        /// The horizontal field of view.
        fov: f64 = 50.0
            => label("Key FOV").unit("°").limits(MIN_KEY_FOV, MAX_KEY_FOV).slider(10.0, 120.0);
    }
}

section! {
    pub struct CloseUp {
        /// The role whose MVP gets this close-up.
        role_id: i64 = 0 => label("Role id").id();
        /// A camera animation. It is used while there are no keys.
        file: Option<PathBuf> = None => label("Close-up file").parts(CLOSE_UP_FILES);
    }
    lists {
        keys as "key": [CameraKey; MAX_CAMERA_KEYS];
    }
}

impl CameraKey {
    /// Refuses a file's sample if a scene could not hold it.
    pub fn from_sample(sample: &CameraSample) -> Result<Self> {
        let CameraSample { time, location, rotation, fov, line } = *sample;
        let key = Self { time, location, rotation, fov: fov.unwrap_or(Self::default().fov) };
        for setting in key.settings() {
            let accepted = Self::default().set(setting.key, &key.get(setting.key));
            accepted.map_err(|why| Problem::new(why).in_field(setting.key).at_line(line))?;
        }
        Ok(key)
    }

    pub fn to_sample(&self) -> CameraSample {
        let Self { time, location, rotation, fov } = *self;
        CameraSample { time, location, rotation, fov: Some(fov), line: None }
    }
}
