//! How far our camera is from the one the game reported.

use glam::DVec3;

use crate::base::language::{t, tr};
use crate::base::rotation::{Rotation, normalize_degrees};
use crate::scene::Reference;
use crate::world::Stage;

/// Each is ours less the game's, if the game's was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameCheck {
    /// Forward, right and up, as our camera faces.
    pub offset: Option<DVec3>,
    pub turn: Option<Rotation>,
    pub fov: Option<f64>,
}

impl GameCheck {
    pub fn new(stage: &Stage, game: &Reference) -> Self {
        let ours = stage.shot.pose;
        Self {
            offset: game
                .location
                .map(|location| ours.rotation.axes().local_from_world(ours.location - location)),
            turn: game.rotation.map(|rotation| Rotation {
                pitch: normalize_degrees(ours.rotation.pitch - rotation.x),
                yaw: normalize_degrees(ours.rotation.yaw - rotation.y),
                roll: normalize_degrees(ours.rotation.roll - rotation.z),
            }),
            fov: game.fov.map(|fov| stage.camera.fov - fov),
        }
    }

    /// A sentence for each thing that was given.
    pub fn sentences(&self) -> Vec<String> {
        let amount = |by: f64, unit: &str, more: &str, less: &str| {
            (by.abs() >= 0.05)
                .then(|| format!("{:.1}{unit} {}", by.abs(), if by > 0.0 { more } else { less }))
        };
        let sentence = |what: &str, lead: String, parts: &[Option<String>]| {
            let parts: Vec<_> = parts.iter().flatten().cloned().collect();
            if parts.is_empty() {
                tr!("Our {what} matches the game's.")
            } else {
                format!("{lead} {}.", parts.join(", "))
            }
        };
        let location = self.offset.map(|offset| {
            let parts = [
                amount(offset.x, t(" cm"), t("nearer"), t("further back")),
                amount(offset.y, t(" cm"), t("to the right"), t("to the left")),
                amount(offset.z, t(" cm"), t("higher"), t("lower")),
            ];
            sentence(
                t("location"),
                tr!("Our camera is {:.1} cm from the game's:", offset.length()),
                &parts,
            )
        });
        let rotation = self.turn.map(|turn| {
            let parts = [
                amount(turn.pitch, "°", t("further up"), t("further down")),
                amount(turn.yaw, "°", t("further right"), t("further left")),
                amount(turn.roll, "°", t("rolled right"), t("rolled left")),
            ];
            sentence(t("rotation"), t("Ours looks").into(), &parts)
        });
        let fov = self.fov.map(|fov| {
            sentence(
                t("FOV"),
                t("Our FOV is").into(),
                &[amount(fov, "°", t("wider"), t("narrower"))],
            )
        });
        [location, rotation, fov].into_iter().flatten().collect()
    }
}
