//! What is sharp in the photo and in a close-up.

use glam::DVec3;

use super::Character;
use crate::popup::REFERENCE_HEIGHT_PX;
use crate::scene::{DepthOfFieldSettings, FocusOn};
use crate::world::View;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DepthOfField {
    /// The nearest and the furthest depth that is sharp.
    pub sharp_cm: [f32; 2],
    /// The radius of the blur of what is infinitely far away, as a share of the picture's height.
    pub blur: f32,
}

impl DepthOfField {
    /// `mvp` is an index into `party`. There is none if nothing is blurred.
    pub(super) fn of_photo(
        settings: &DepthOfFieldSettings,
        view: &View,
        party: &[Character],
        mvp: usize,
    ) -> Option<Self> {
        match settings.focus {
            FocusOn::Mvp => Self::of_close_up(settings, view, party.get(mvp)?),
            FocusOn::Party => Self::around(
                settings,
                view,
                party.iter().flat_map(|it| {
                    it.body.swept_bounds().corners().map(|corner| in_world(it, corner))
                }),
            ),
        }
    }

    pub(super) fn of_close_up(
        settings: &DepthOfFieldSettings,
        view: &View,
        mvp: &Character,
    ) -> Option<Self> {
        /// It takes in a head that nods, and a helmet on it.
        const FACE_RADII: f64 = 3.5;
        let face = in_world(mvp, mvp.body.face_at(mvp.body.moment_at(mvp.pose.secs)));
        let margin = view.pose.rotation.axes().forward * FACE_RADII * mvp.body.face_radius();
        Self::around(settings, view, [face - margin, face + margin].into_iter())
    }

    fn around(
        settings: &DepthOfFieldSettings,
        view: &View,
        points: impl Iterator<Item = DVec3>,
    ) -> Option<Self> {
        let depths = points.map(|point| {
            (point - view.pose.location).dot(view.pose.rotation.axes().forward).max(1.0) as f32
        });
        let sharp_cm = depths.map(|it| [it; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        (settings.blur > 0.0)
            .then_some(Self { sharp_cm, blur: (settings.blur / REFERENCE_HEIGHT_PX) as f32 })
    }
}

fn in_world(character: &Character, local: DVec3) -> DVec3 {
    character.feet + character.rotation.axes().world_from_local(local)
}
