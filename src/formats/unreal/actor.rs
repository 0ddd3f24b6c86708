//! A CameraActor, as the level editor copies and pastes it.

use glam::DVec3;

use super::struct_text::quote;
use super::{ROTATOR, VECTOR, numbers_struct, parse_struct_text, read_numbers, struct_text};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};

const DEFAULT_FOV: f64 = 90.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraActor {
    pub location: DVec3,
    /// Pitch, yaw and roll.
    pub rotation: DVec3,
    pub fov: f64,
}

impl CameraActor {
    /// `locks_aspect` is whether the picture keeps `aspect` between black bars.
    pub fn text(&self, label: &str, aspect: f64, locks_aspect: bool) -> String {
        let location = struct_text(&numbers_struct(&VECTOR, &self.location.to_array()));
        let rotation = struct_text(&numbers_struct(&ROTATOR, &self.rotation.to_array()));
        let (fov, label, lock) = (self.fov, quote(label), struct_text(&locks_aspect.into()));
        format!(
            r#"Begin Map
   Begin Level
      Begin Actor Class=/Script/Engine.CameraActor Name=CameraActor_0
         Begin Object Class=/Script/Engine.SceneComponent Name="SceneComponent"
         End Object
         Begin Object Class=/Script/Engine.CameraComponent Name="CameraComponent"
         End Object
         Begin Object Name="SceneComponent"
            RelativeLocation={location}
            RelativeRotation={rotation}
         End Object
         Begin Object Name="CameraComponent"
            FieldOfView={fov:.6}
            AspectRatio={aspect:.6}
            bConstrainAspectRatio={lock}
            AttachParent="SceneComponent"
         End Object
         CameraComponent="CameraComponent"
         SceneComponent="SceneComponent"
         RootComponent="SceneComponent"
         ActorLabel={label}
      End Actor
   End Level
End Map
"#
        )
    }

    /// The first camera among the copied actors.
    pub fn parse(text: &str) -> Result<Self> {
        let mut camera = None;
        // The names of the objects that the line is inside.
        let mut objects = Vec::new();
        for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
            let line = line.trim();
            let mut words = line.split_whitespace();
            let attribute = |name| {
                line.split_whitespace()
                    .find_map(|word| word.strip_prefix(name))
                    .unwrap_or("")
                    .trim_matches('"')
            };
            match (words.next(), words.next(), &mut camera) {
                (Some("Begin"), Some("Actor"), None) if attribute("Class=").contains("Camera") => {
                    camera = Some(Self {
                        location: DVec3::ZERO,
                        rotation: DVec3::ZERO,
                        fov: DEFAULT_FOV,
                    });
                }
                (_, _, None) => {}
                (Some("End"), Some("Actor"), Some(camera)) => return Ok(*camera),
                (Some("Begin"), Some("Object"), _) => objects.push(attribute("Name=")),
                (Some("End"), Some("Object"), _) => _ = objects.pop(),
                (_, _, Some(camera)) => {
                    if let (Some((key, value)), [object]) = (line.split_once('='), &objects[..]) {
                        let read = camera.read(object, key.trim(), value);
                        read.map_err(|why| Problem::new(why).in_field(key.trim()).at_line(number))?;
                    }
                }
            }
        }
        Err(Problem::new(match camera {
            Some(_) => text!("the camera's text is cut short; copy it again"),
            None => {
                text!("there is no camera in it; select a CameraActor in the level and copy it")
            }
        }))
    }

    fn read(&mut self, object: &str, key: &str, text: &str) -> Result<(), Text> {
        match (object, key) {
            ("SceneComponent", "RelativeLocation") => {
                read_numbers(&parse_struct_text(text)?, &VECTOR, self.location.as_mut())
            }
            ("SceneComponent", "RelativeRotation") => {
                read_numbers(&parse_struct_text(text)?, &ROTATOR, self.rotation.as_mut())
            }
            ("CameraComponent", "FieldOfView") => {
                self.fov = parse_struct_text(text)?.as_f64().ok_or(text!("is not a number"))?;
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
