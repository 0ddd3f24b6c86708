//! Each role's close-up: its camera keys, or the file that holds them.

use std::path::PathBuf;

use glam::DVec3;

use super::{Facing, Section, label, section};
use crate::base::choice::choice;
use crate::base::problem::{Problem, Result};
use crate::formats::close_up::{CameraSample, MAX_CAMERA_KEYS};

/// The extensions of the files that a close-up can be read from.
pub const CLOSE_UP_FILES: &[&str] = &["csv", "glb", "gltf"];
pub const MIN_KEY_FOV: f64 = 1.0;
pub const MAX_KEY_FOV: f64 = 170.0;

choice! {
    pub enum BodyPart {
        Whole = "whole", "The whole figure";
        Bust = "bust", "Head and chest";
        Face = "face", "The face";
    }
}

choice! {
    /// How the camera goes from one key to the next.
    pub enum Easing {
        Smooth = "smooth", "Smooth";
        Linear = "linear", "At a steady speed";
        Ease = "ease", "Ease out and in";
        Cut = "cut", "Hold, then cut";
    }
}

choice! {
    /// A close-up whose keys are worked out for whoever the MVP is.
    pub enum ShotKind {
        Face = "face", "Face";
        Bust = "bust", "Bust";
        Full = "full", "Full figure";
        Orbit = "orbit", "Orbit";
        PushIn = "push_in", "Push-in";
    }
}

impl ShotKind {
    /// What it has in frame from start to end.
    pub fn keeps(self) -> BodyPart {
        match self {
            Self::Face => BodyPart::Face,
            Self::Bust | Self::PushIn => BodyPart::Bust,
            Self::Full | Self::Orbit => BodyPart::Whole,
        }
    }
}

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
        /// Aims the camera at the MVP, in place of the key's pitch and yaw.
        look_at: Option<BodyPart> = None => label("Look at");
        /// How the camera goes on to the next key.
        easing: Easing = Easing::Smooth => label("To the next key");
    }
}

section! {
    pub struct CloseUp {
        /// The role whose MVP gets this close-up.
        role_id: i64 = 0 => label("Role id").id();
        /// A camera animation. It is used while there are no keys.
        file: Option<PathBuf> = None => label("Close-up file").parts(CLOSE_UP_FILES).preview_only();
        /// Which of a glTF file's cameras is used. Left out, it is the first that moves.
        camera: Option<String> = None => label("Its camera").preview_only();
        /// The way that the MVP faces in a glTF file. Left out, it is as for the role's model if the file has a mesh, and else +X.
        file_faces: Option<Facing> = None => label("Its MVP faces").preview_only();
        /// A ready-made close-up, which is used while there are no keys and no file.
        shot: Option<ShotKind> = None => label("Shot");
        /// What must stay in frame. Once that is said, here or by a shot, a tilt is taken as meant.
        keeps: Option<BodyPart> = None => label("Keeps in frame").preview_only();
    }
    lists {
        keys as "key": [CameraKey; MAX_CAMERA_KEYS];
    }
}

impl CameraKey {
    /// Refuses a file's sample if a scene could not hold it.
    pub fn from_sample(sample: &CameraSample) -> Result<Self> {
        let CameraSample { time, location, rotation, fov, cuts_after, line } = *sample;
        let easing = if cuts_after { Easing::Cut } else { Easing::Smooth };
        let fov = fov.unwrap_or(Self::default().fov);
        let key = Self { time, location, rotation, fov, look_at: None, easing };
        for setting in key.settings() {
            let accepted = Self::default().set(setting.key, &key.get(setting.key));
            accepted.map_err(|why| Problem::new(why).in_field(setting.key).at_line(line))?;
        }
        Ok(key)
    }

    pub fn to_sample(&self) -> CameraSample {
        let Self { time, location, rotation, fov, easing, .. } = *self;
        let cuts_after = easing == Easing::Cut;
        CameraSample { time, location, rotation, fov: Some(fov), cuts_after, line: None }
    }
}
