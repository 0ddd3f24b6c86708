//! A party's photo under the game's interface, with a red bar wherever an edge cuts someone, and a
//! ring wherever a flaw has its cause.

use std::ops::Range;

use glam::{DVec2, UVec2, dvec2, uvec2};
use image::{Rgb, RgbImage};

use super::clip::size_within;
use crate::analysis::framing::{
    FlawRules, Inspection, JudgedParty, PhotoMarks, SweepInputs, UiCover,
};
use crate::base::problem::Result;
use crate::frame::{ALERT, Acting, Frame, Layers};
use crate::render::Renderer;
use crate::world::Stage;

const CUT_BAR_WIDTH: f64 = 4.0;
const RING_PX: Range<f64> = 7.0..9.5;
const RING_COLOR: [u8; 3] = [0xff, 0xc8, 0x57];
const INTERFACE_TINT: [u8; 3] = [0x1c, 0x48, 0x70];

pub struct MarkedPhoto<'a> {
    pub stage: Stage,
    pub rules: &'a FlawRules,
    /// An index into the stage's screens.
    pub screen: usize,
    pub pose_secs: f64,
}

impl<'a> MarkedPhoto<'a> {
    /// On its worst screen, at its worst moment.
    pub fn of_party(inputs: &'a SweepInputs, judged: JudgedParty) -> Self {
        let JudgedParty { party, screen, secs, .. } = judged;
        Self { stage: inputs.stage(party), rules: &inputs.rules, screen, pose_secs: secs }
    }

    pub fn draw(&self, max_size: UVec2, renderer: &mut Renderer) -> Result<RgbImage> {
        let stage = &self.stage;
        let view = stage.photo_view_at(stage.camera.screens[self.screen].aspect(), self.pose_secs);
        let size = size_within(&view, max_size);
        let seen = Inspection::new(stage, self.rules).screens.swap_remove(self.screen);
        let marks = PhotoMarks::new(stage, self.rules, &seen, self.pose_secs);
        let layers = Layers {
            flawed: marks.flawed_slots(),
            acting: Acting::Photo(self.pose_secs),
            screen: Some(seen.screen),
            ..Layers::GROUP_PHOTO
        };
        let mut picture = renderer.picture(&Frame::of_stage(stage, view, size, &layers))?;

        // The interface is laid out on the whole screen, of which the picture may be only a part.
        let optics = &stage.rig.screens[self.screen];
        let unpainted = self.rules.areas_on(seen.screen).filter(|area| area.picture.is_none());
        let areas: Vec<_> = unpainted.map(|area| UiCover::of(area, optics)).collect();
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let from_centre = (uvec2(x, y).as_dvec2() + 0.5) / size.as_dvec2() * 2.0 - 1.0;
            let tangents = from_centre * view.tangents * dvec2(1.0, -1.0);
            if areas.iter().any(|area| area.contains(tangents)) {
                pixel.0 =
                    std::array::from_fn(|channel| pixel[channel].midpoint(INTERFACE_TINT[channel]));
            }
        }

        let spots: Vec<_> =
            marks.members.iter().flat_map(|it| &it.flaws).filter_map(|it| it.spot).collect();
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let is_on_ring = |spot: &DVec2| {
                RING_PX.contains(&(spot * size.as_dvec2()).distance(uvec2(x, y).as_dvec2()))
            };
            if spots.iter().any(is_on_ring) {
                pixel.0 = RING_COLOR;
            }
        }
        for &[start_uv, end_uv] in marks.members.iter().flat_map(|member| &member.cuts) {
            let min = (start_uv * size.as_dvec2() - CUT_BAR_WIDTH).as_uvec2().min(size);
            let max = (end_uv * size.as_dvec2() + CUT_BAR_WIDTH).as_uvec2().min(size);
            for y in min.y..max.y {
                for x in min.x..max.x {
                    picture.put_pixel(x, y, Rgb(ALERT.0));
                }
            }
        }
        Ok(picture)
    }
}
