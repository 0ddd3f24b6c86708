//! A CameraActor, as the level editor copies and pastes it.

use glam::DVec3;

use super::json::field;
use super::{ROTATOR, VECTOR, numbers_struct, parse_struct_text, quote, read_numbers, struct_text};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};

/// Copied text leaves out every property that has its default value.
const DEFAULT_CAMERA: CameraActor =
    CameraActor { location: DVec3::ZERO, rotation: DVec3::ZERO, fov: 90.0 };
const DEFAULT_SENSOR_WIDTH_MM: f64 = 23.76;
const DEFAULT_FOCAL_LENGTH_MM: f64 = 35.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraActor {
    pub location: DVec3,
    /// Pitch, yaw and roll, in degrees.
    pub rotation: DVec3,
    /// The horizontal field of view, in degrees.
    pub fov: f64,
}

impl CameraActor {
    /// The text to paste into a level.
    ///
    /// `locks_aspect` is whether the picture keeps `aspect` between black bars.
    pub fn text(&self, label: &str, aspect: f64, locks_aspect: bool) -> String {
        let location = struct_text(&numbers_struct(&VECTOR, &self.location.to_array()));
        let rotation = struct_text(&numbers_struct(&ROTATOR, &self.rotation.to_array()));
        let fov = self.fov;
        let label = quote(label);
        let locks_aspect = struct_text(&locks_aspect.into());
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
            bConstrainAspectRatio={locks_aspect}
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

    /// Reads the first camera among the copied actors.
    pub fn parse(text: &str) -> Result<Self> {
        let mut lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
        let begins_camera = |text: &str| {
            let class = attribute(text, "Class=");
            first_words(text) == ["Begin", "Actor"]
                && class.contains("Camera")
                && !class.contains("CameraRig")
        };
        let Some((beginning, first_line)) = lines.find(|(text, _)| begins_camera(text)) else {
            return Err(Problem::new(text!(
                "there is no camera in it; select a CameraActor in the level and copy it"
            )));
        };
        if !attribute(beginning, "ParentActor=").is_empty() {
            return Err(Problem::new(is_attached()).at_line(first_line));
        }

        let mut pasted = PastedCamera {
            actor: DEFAULT_CAMERA,
            is_cine: attribute(beginning, "Class=").contains("CineCamera"),
            sensor_width_mm: DEFAULT_SENSOR_WIDTH_MM,
            focal_length_mm: DEFAULT_FOCAL_LENGTH_MM,
        };
        // The names of the objects that a line is inside. The actor's components are the outermost.
        let mut open_objects = Vec::new();
        for (text, line) in lines {
            match first_words(text) {
                ["End", "Actor"] => return Ok(pasted.finish()),
                ["Begin", "Object"] => open_objects.push(attribute(text, "Name=")),
                ["End", "Object"] => _ = open_objects.pop(),
                _ => {
                    if let [component] = open_objects[..]
                        && let Some((property, value)) = text.trim().split_once('=')
                    {
                        let property = property.trim();
                        pasted
                            .set(component, property, value)
                            .map_err(|why| Problem::new(why).in_field(property).at_line(line))?;
                    }
                }
            }
        }
        Err(Problem::new(text!("the camera's text is cut short; copy it again")))
    }
}

/// What has been read of a camera so far.
struct PastedCamera {
    actor: CameraActor,
    /// A CineCameraActor has a lens and a film back in place of a field of view.
    is_cine: bool,
    sensor_width_mm: f64,
    focal_length_mm: f64,
}

impl PastedCamera {
    /// Ignores a property that says nothing of the camera's pose or lens.
    fn set(&mut self, component: &str, property: &str, value: &str) -> Result<(), Text> {
        let Self { actor, .. } = self;
        match (component, property) {
            ("SceneComponent", "RelativeLocation") => {
                read_numbers(&parse_struct_text(value)?, &VECTOR, actor.location.as_mut())?;
            }
            ("SceneComponent", "RelativeRotation") => {
                read_numbers(&parse_struct_text(value)?, &ROTATOR, actor.rotation.as_mut())?;
            }
            ("SceneComponent", "AttachParent") if value.trim() != "None" => {
                return Err(is_attached());
            }
            ("CameraComponent", "FieldOfView") => {
                actor.fov = parse_struct_text(value)?.as_f64().ok_or(text!("is not a number"))?;
            }
            ("CameraComponent", "CurrentFocalLength") => {
                self.focal_length_mm = length_in(&parse_struct_text(value)?)?;
                self.is_cine = true;
            }
            ("CameraComponent", "Filmback" | "FilmbackSettings") => {
                if let Some(width) = field(&parse_struct_text(value)?, "SensorWidth") {
                    self.sensor_width_mm = length_in(width)?;
                }
                self.is_cine = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> CameraActor {
        let of_lens = 2.0 * (self.sensor_width_mm / 2.0 / self.focal_length_mm).atan().to_degrees();
        CameraActor { fov: if self.is_cine { of_lens } else { self.actor.fov }, ..self.actor }
    }
}

fn length_in(value: &serde_json::Value) -> Result<f64, Text> {
    value.as_f64().filter(|&length| length > 0.0).ok_or(text!("is not a number above 0"))
}

fn is_attached() -> Text {
    text!(
        "the camera is attached to a crane, a rail or another actor, so its place in the world is not in the text; detach it and copy it again"
    )
}

fn first_words(line: &str) -> [&str; 2] {
    let mut words = line.split_whitespace();
    [words.next().unwrap_or(""), words.next().unwrap_or("")]
}

/// What follows `prefix` in a line like `Begin Object Name="SceneComponent"`.
fn attribute<'a>(line: &'a str, prefix: &str) -> &'a str {
    let value = line.split_whitespace().find_map(|word| word.strip_prefix(prefix));
    value.unwrap_or("").trim_matches('"')
}
