//! The worst parties as a grid of photos, each on its worst screen and with a caption.

use glam::{UVec2, dvec2, uvec2};
use image::{Rgb, RgbImage, imageops};

use crate::analysis::framing::{JudgedParty, PhotoReport, SweepInputs, Verdicts};
use crate::base::language::{Language, Translator, text};
use crate::base::problem::Result;
use crate::export::clip::size_within;
use crate::frame::{ALERT, Frame, Layers};
use crate::render::Renderer;
use crate::wording::{describe_flawed, describe_flaws, describe_party, describe_photo};

pub const CONTACT_SHEET_PHOTOS: usize = 12;
const COLUMNS: u32 = 3;
const CAPTION_LINES: usize = 2;

// In pixels.
const MAX_PHOTO_SIZE: UVec2 = uvec2(600, 300);
const LINE_SIZE: UVec2 = uvec2(MAX_PHOTO_SIZE.x, 24);
const HEADING_HEIGHT: u32 = 40;
const GAP: u32 = 12;
const CUT_BAR_WIDTH: f64 = 4.0;

const INTERFACE_TINT: [u8; 3] = [0x1c, 0x48, 0x70];

pub fn contact_sheet(
    report: &PhotoReport,
    language: Language,
    renderer: &mut Renderer,
) -> Result<RgbImage> {
    let mut parties = report.worst();
    parties.truncate(CONTACT_SHEET_PHOTOS);
    let rows = (parties.len() as u32).div_ceil(COLUMNS);
    let pitch = MAX_PHOTO_SIZE + uvec2(0, CAPTION_LINES as u32 * LINE_SIZE.y) + GAP;
    let first_corner = uvec2(GAP, HEADING_HEIGHT + GAP);
    let size = first_corner + pitch * uvec2(COLUMNS, rows);

    let mut sheet = RgbImage::new(size.x, size.y);
    let heading = language.translate(describe_flawed(&report.total(), report.parties()));
    let heading = renderer.picture(&Frame::caption(heading, uvec2(size.x, HEADING_HEIGHT)))?;
    paste(&mut sheet, &heading, UVec2::ZERO);
    for (cell, (inputs, judged)) in (0..).zip(parties) {
        let corner = first_corner + pitch * uvec2(cell % COLUMNS, cell / COLUMNS);
        // A photo that does not fill its room is centred, and rests on its caption.
        let photo = photo(inputs, judged, renderer)?;
        let spare = MAX_PHOTO_SIZE - UVec2::from(photo.dimensions());
        paste(&mut sheet, &photo, corner + uvec2(spare.x / 2, spare.y));
        let party = describe_party(inputs, judged.party);
        let which = text!("{party} at {screen}", party, screen = describe_photo(inputs, judged));
        let caption: [_; CAPTION_LINES] = [which, describe_flaws(judged)];
        for (row, text) in (0..).zip(caption) {
            let line = renderer.picture(&Frame::caption(language.translate(text), LINE_SIZE))?;
            paste(&mut sheet, &line, corner + uvec2(0, MAX_PHOTO_SIZE.y + row * LINE_SIZE.y));
        }
    }
    Ok(sheet)
}

fn paste(sheet: &mut RgbImage, picture: &RgbImage, corner: UVec2) {
    imageops::replace(sheet, picture, corner.x.into(), corner.y.into());
}

/// The party on its worst screen, under the game's interface, with a red bar wherever an edge cuts someone.
fn photo(inputs: &SweepInputs, judged: JudgedParty, renderer: &mut Renderer) -> Result<RgbImage> {
    let stage = inputs.stage(judged.party);
    let view = stage.photo_view(inputs.camera.screens[judged.screen].aspect());
    let size = size_within(&view, MAX_PHOTO_SIZE);
    let verdict = Verdicts::new(&stage, &inputs.rules).screens.swap_remove(judged.screen);
    let layers =
        Layers { names: false, fight: false, flawed: verdict.flawed_slots(), ..Layers::PHOTO };
    let mut picture = renderer.picture(&Frame::of_stage(&stage, view, size, &layers))?;

    // The interface is laid out on the whole screen, of which the picture may be only a part.
    let optics = &stage.rig.screens[judged.screen];
    let areas: Vec<_> =
        inputs.rules.covered_areas.iter().map(|area| optics.span_of(area.corners)).collect();
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let from_centre = (uvec2(x, y).as_dvec2() + 0.5) / size.as_dvec2() * 2.0 - 1.0;
        let tangents = from_centre * view.tangents * dvec2(1.0, -1.0);
        if areas.iter().any(|area| area.contains(tangents)) {
            pixel.0 =
                std::array::from_fn(|channel| pixel[channel].midpoint(INTERFACE_TINT[channel]));
        }
    }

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
