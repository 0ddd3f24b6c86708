//! The worst parties as a grid of photos, each on its worst screen and with a caption.

use glam::{UVec2, uvec2};
use image::{Rgb, RgbImage, imageops};

use super::{SceneSweep, worst_parties};
use crate::analysis::framing::{SweptParty, Verdicts};
use crate::base::problem::Result;
use crate::export::clip::size_within;
use crate::frame::{ALERT, Frame, Layers};
use crate::render::Renderer;
use crate::wording::{describe_party, describe_reach};

const COLUMNS: u32 = 3;
const MAX_CELLS: usize = 12;
const CAPTION_LINES: usize = 2;

// In pixels.
const MAX_PHOTO_SIZE: UVec2 = uvec2(600, 300);
const LINE_SIZE: UVec2 = uvec2(MAX_PHOTO_SIZE.x, 24);
const GAP: u32 = 12;
const CUT_BAR_WIDTH: f64 = 4.0;

pub fn contact_sheet(scenes: &[SceneSweep], renderer: &mut Renderer) -> Result<RgbImage> {
    let mut parties = worst_parties(scenes);
    parties.truncate(MAX_CELLS);
    let rows = (parties.len() as u32).div_ceil(COLUMNS);
    let pitch = MAX_PHOTO_SIZE + uvec2(0, CAPTION_LINES as u32 * LINE_SIZE.y) + GAP;
    let size = pitch * uvec2(COLUMNS, rows) + GAP;

    let mut sheet = RgbImage::new(size.x, size.y);
    for (cell, (scene, swept)) in (0..).zip(parties) {
        let corner = pitch * uvec2(cell % COLUMNS, cell / COLUMNS) + GAP;
        // A photo that does not fill its room is centred, and rests on its caption.
        let photo = photo(scene, swept, renderer)?;
        let spare = MAX_PHOTO_SIZE - UVec2::from(photo.dimensions());
        paste(&mut sheet, &photo, corner + uvec2(spare.x / 2, spare.y));
        for (row, text) in (0..).zip(caption(scene, swept)) {
            let line = renderer.picture(&Frame::caption(text, LINE_SIZE))?;
            paste(&mut sheet, &line, corner + uvec2(0, MAX_PHOTO_SIZE.y + row * LINE_SIZE.y));
        }
    }
    Ok(sheet)
}

fn paste(sheet: &mut RgbImage, picture: &RgbImage, corner: UVec2) {
    imageops::replace(sheet, picture, corner.x.into(), corner.y.into());
}

fn caption(scene: &SceneSweep, swept: &SweptParty) -> [String; CAPTION_LINES] {
    let party = describe_party(&scene.inputs, swept.party).english();
    let screen = scene.sweep.screens[swept.screen];
    let reach = describe_reach(swept.reach).english();
    [party, format!("{}  ·  {screen}  ·  reach {reach}", scene.name)]
}

/// The party on its worst screen, with a red bar wherever an edge cuts someone.
fn photo(scene: &SceneSweep, swept: &SweptParty, renderer: &mut Renderer) -> Result<RgbImage> {
    let stage = scene.inputs.stage(swept.party);
    let view = stage.photo_view(scene.sweep.screens[swept.screen].aspect());
    let size = size_within(&view, MAX_PHOTO_SIZE);
    let verdict = Verdicts::new(&stage, &[]).screens.swap_remove(swept.screen);
    let layers =
        Layers { names: false, fight: false, cropped: verdict.cropped_slots(), ..Layers::PHOTO };
    let mut picture = renderer.picture(&Frame::of_stage(&stage, view, size, &layers))?;

    for [start_uv, end_uv] in verdict.members.iter().flat_map(|member| member.cuts()) {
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
