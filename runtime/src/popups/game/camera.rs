//! The player's camera, as a game tells of it.

use glam::{DVec3, UVec2, Vec2, dvec2, vec2};

use crate::popups::{Hud, ScreenBox, reference_size_px};
use crate::{Pose, View};

#[derive(Clone, Copy, Debug)]
pub struct Camera<'a> {
    pub pose: Pose,
    /// Across the picture that the player really has, in degrees.
    pub fov: f64,
    pub size_px: UVec2,
    /// The left, top, right and bottom of each box of the interface, as shares of the picture. With
    /// `None`, they are the data's for the nearest shape of screen.
    pub hud: Option<&'a [[f32; 4]]>,
}

impl Camera<'_> {
    pub(super) fn is_usable(&self) -> bool {
        let Pose { location, rotation } = self.pose;
        location.abs().cmplt(DVec3::splat(1e15)).all()
            && DVec3::from(rotation).is_finite()
            && (0.001..180.0).contains(&self.fov)
            && self.size_px.min_element() > 0
    }

    pub(super) fn aspect(&self) -> f64 {
        f64::from(self.size_px.x) / f64::from(self.size_px.y)
    }

    pub(super) fn view(&self) -> View {
        View {
            pose: self.pose,
            tangents: dvec2(1.0, self.aspect().recip()) * (self.fov.to_radians() / 2.0).tan(),
        }
    }

    pub(super) fn covered<'a>(&'a self, huds: &'a [Hud]) -> impl Iterator<Item = ScreenBox> {
        let unlikeness = |hud: &&Hud| (f64::from(hud.aspect) / self.aspect()).ln().abs();
        let nearest = huds.iter().min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)));
        let boxes = self.hud.or(nearest.map(|hud| &hud.boxes[..])).unwrap_or_default();
        let size_px: Vec2 = reference_size_px(&self.view());
        boxes.iter().map(move |&[left, top, right, bottom]| ScreenBox {
            min: vec2(left, top) * size_px,
            max: vec2(right, bottom) * size_px,
        })
    }
}
