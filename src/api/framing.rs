//! The line-up and the photo.

use super::Scene;
use crate::scene::Flaw;
use crate::world::{Shot, StagedMember};

/// A member in their place in the formation. Lengths are in cm, in Unreal's axes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slot {
    /// The member's uid.
    pub uid: i64,
    /// The capsule's radius.
    pub radius: f64,
    /// The body's height.
    pub height: f64,
    /// X, Y and Z.
    pub feet: [f64; 3],
    /// The way that they face, in degrees.
    pub yaw: f64,
    /// Whether their ground ray hit anything.
    pub grounded: bool,
}

/// The group photo's camera, and what each screen shows of the party.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Photo {
    /// X, Y and Z.
    pub location: [f64; 3],
    /// Pitch, yaw and roll, in degrees.
    pub rotation: [f64; 3],
    /// From the point that it aims at.
    pub distance: f64,
    /// In the scene's order.
    pub screens: Vec<ScreenReach>,
}

/// One party on one screen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScreenReach {
    /// Like `16:9`.
    pub screen: String,
    /// How far each slot's silhouette gets from the centre, where 1 is the edge. It is infinite
    /// for a body that crosses the near plane.
    pub reach: Vec<f64>,
    /// Whether anyone is cropped.
    pub is_cropped: bool,
    /// The flaws that anyone has, as `check` names them, but for those that the scene accepts.
    pub flaws: Vec<&'static str>,
    /// The camera's X, Y and Z on this screen. Only the adaptive fit's differ from screen to screen.
    pub location: [f64; 3],
}

impl Scene {
    /// Who stands where, in slot order.
    ///
    /// ```
    /// let scene = curtaincall::Scene::parse("format = 2\nmember = [{ uid = 7 }, { uid = 8 }]")?;
    /// let row = scene.line_up();
    /// assert_eq!((row[0].uid, row[0].feet), (8, [-50.0, -60.0, 10.0]));
    /// # Ok::<(), curtaincall::Error>(())
    /// ```
    pub fn line_up(&self) -> Vec<Slot> {
        let slot = |StagedMember { member, body, feet, yaw, grounded, .. }| Slot {
            uid: member.uid,
            radius: body.radius,
            height: body.height,
            feet: feet.into(),
            yaw,
            grounded,
        };
        self.preview().stage().slots.iter().cloned().map(slot).collect()
    }

    /// Frames the party.
    ///
    /// ```
    /// let toml = "format = 2\ncamera.axis = 'maintain_x'\nmember = [{ uid = 1 }]";
    /// let scene = curtaincall::Scene::parse(toml)?;
    /// let wide = &scene.photo().screens[1];
    /// assert!(wide.screen == "21:9" && wide.is_cropped);
    /// # Ok::<(), curtaincall::Error>(())
    /// ```
    pub fn photo(&self) -> Photo {
        let stage = self.preview().stage();
        let screens = self.preview().inspection().screens.iter().map(|verdict| ScreenReach {
            screen: verdict.screen.to_string(),
            reach: verdict.members.iter().map(|member| member.reach).collect(),
            is_cropped: verdict.members.iter().any(|member| member.is_cropped()),
            flaws: verdict.counted_flaws().iter().map(Flaw::key).collect(),
            location: verdict.shot.pose.location.into(),
        });
        let Shot { pose, distance, .. } = stage.shot;
        let rotation = glam::DVec3::from(pose.rotation).into();
        Photo { location: pose.location.into(), rotation, distance, screens: screens.collect() }
    }
}
