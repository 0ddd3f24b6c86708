//! The worst parties as one picture, each on its worst screen.

use glam::{UVec2, uvec2};
use image::{Rgb, RgbImage, imageops};

use super::{SceneSweep, worst_of};
use crate::analysis::framing::{SweptParty, Verdicts};
use crate::base::problem::Result;
use crate::frame::{Frame, Layers};
use crate::render::Renderer;
use crate::wording::describe_reach;
use crate::world::picture_size;

const COLUMNS: u32 = 3;
const CELLS: usize = 12;
const PHOTO: UVec2 = uvec2(600, 300);
const CAPTION: UVec2 = uvec2(PHOTO.x, 24);
const GAP: u32 = 12;

pub fn contact_sheet(scenes: &[SceneSweep], renderer: &mut Renderer) -> Result<RgbImage> {
    let mut cases = worst_of(scenes);
    cases.truncate(CELLS);
    let step = uvec2(PHOTO.x, PHOTO.y + 2 * CAPTION.y) + GAP;
    let size = step * uvec2(COLUMNS, (cases.len() as u32).div_ceil(COLUMNS)) + GAP;
    let mut sheet = RgbImage::new(size.x, size.y);
    for ((swept, case), cell) in cases.into_iter().zip(0..) {
        let corner = step * uvec2(cell % COLUMNS, cell / COLUMNS) + GAP;
        let mut paste = |picture: &RgbImage, at: UVec2| {
            imageops::replace(&mut sheet, picture, at.x.into(), at.y.into())
        };
        let photo = photo(swept, case, renderer)?;
        paste(&photo, corner + (PHOTO - UVec2::from(photo.dimensions())) / uvec2(2, 1));
        let screen = swept.sweep.screens[case.screen];
        let details = format!(
            "{}  ·  {screen}  ·  reach {}",
            swept.name,
            describe_reach(case.reach).english()
        );
        for (text, line) in
            [crate::wording::describe_party(&swept.inputs, case.party).english(), details]
                .into_iter()
                .zip(0..)
        {
            paste(
                &renderer.picture(&Frame::caption(text, CAPTION))?,
                corner + uvec2(0, PHOTO.y + line * CAPTION.y),
            );
        }
    }
    Ok(sheet)
}

/// With a red bar wherever an edge cuts someone.
fn photo(
    SceneSweep { inputs, sweep, .. }: &SceneSweep,
    case: &SweptParty,
    renderer: &mut Renderer,
) -> Result<RgbImage> {
    let stage = inputs.stage(case.party);
    let view = stage.photo_view(sweep.screens[case.screen].aspect());
    let size = picture_size(view.tangents, PHOTO.as_dvec2()).round().as_uvec2().max(UVec2::ONE);
    let verdict = Verdicts::new(&stage, &[]).screens.swap_remove(case.screen);
    let layers =
        Layers { names: false, fight: false, cropped: verdict.cropped_slots(), ..Layers::PHOTO };
    let mut picture = renderer.picture(&Frame::of_stage(&stage, view, size, &layers))?;
    for [min, max] in verdict.members.iter().flat_map(|member| member.cuts()) {
        let [min, max] = [min * size.as_dvec2() - 4.0, max * size.as_dvec2() + 4.0]
            .map(|at| at.as_uvec2().min(size));
        for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
            picture.put_pixel(x, y, Rgb(crate::frame::ALERT.0));
        }
    }
    Ok(picture)
}
