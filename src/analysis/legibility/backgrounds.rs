//! What is behind the popups: a few small pictures of the player's view, drawn without them.

use glam::{DVec2, DVec3, UVec2};
use image::RgbImage;

use crate::base::color::{Color, luminance};
use crate::base::time::Ticks;
use crate::world::View;

/// It stands in where nothing could be drawn.
const MIDDLE_GREY: f32 = 0.18;

#[derive(Debug)]
pub struct BackgroundPicture {
    time: Ticks,
    view: View,
    size: UVec2,
    luminances: Vec<f32>,
}

impl BackgroundPicture {
    pub fn new(time: Ticks, view: View, picture: &RgbImage) -> Self {
        let luminances = picture.pixels().map(|pixel| luminance(Color(pixel.0).linear())).collect();
        Self { time, view, size: picture.dimensions().into(), luminances }
    }

    /// The luminances behind a level line between two points. They are in the world, since the camera may
    /// have moved since the picture was drawn.
    pub fn behind(picture: Option<&Self>, ends: [DVec3; 2]) -> impl Iterator<Item = f32> {
        const SAMPLES: u32 = 6;
        let spots =
            picture.and_then(|it| Some((it, it.view.project(ends[0])?, it.view.project(ends[1])?)));
        (0..SAMPLES).map(move |index| {
            let Some((picture, left, right)) = spots else { return MIDDLE_GREY };
            let spot = left.lerp(right, (f64::from(index) + 0.5) / f64::from(SAMPLES));
            let pixel = ((spot * DVec2::new(0.5, -0.5) + 0.5) * picture.size.as_dvec2())
                .as_uvec2()
                .min(picture.size - 1);
            picture.luminances[(pixel.y * picture.size.x + pixel.x) as usize]
        })
    }

    pub fn nearest(pictures: &[Self], time: Ticks) -> Option<&Self> {
        pictures.iter().min_by_key(|picture| (picture.time - time).0.abs())
    }
}
