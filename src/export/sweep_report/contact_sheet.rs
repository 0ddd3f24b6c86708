//! The worst parties as a grid of photos, each on its worst screen and with a caption. If no
//! party is flawed, it has the typical ones.

use glam::{UVec2, uvec2};
use image::{RgbImage, imageops};

use crate::analysis::framing::PhotoReport;
use crate::base::language::{Language, Translator, text};
use crate::base::output::OutputFile;
use crate::base::problem::{Problem, Result};
use crate::export::marked_photo::MarkedPhoto;
use crate::frame::Frame;
use crate::render::{Gpu, Renderer};
use crate::wording::{describe_flawed, describe_flaws, describe_party_in_photo};

const CONTACT_SHEET_PHOTOS: usize = 12;
/// The heading needs the width of two photos.
const LEAST_COLUMNS: u32 = 2;
const MOST_COLUMNS: u32 = 3;
const CAPTION_LINES: usize = 2;

// In pixels.
const MAX_PHOTO_SIZE: UVec2 = uvec2(600, 300);
const LINE_SIZE: UVec2 = uvec2(MAX_PHOTO_SIZE.x, 24);
const HEADING_HEIGHT: u32 = 40;
const GAP: u32 = 12;

/// Returns any warnings.
pub fn write_contact_sheet(
    report: &PhotoReport,
    language: Language,
    file: &OutputFile,
) -> Result<Vec<Problem>> {
    let mut renderer = Renderer::new(Gpu::headless()?);
    let parties = report.worst_or_typical(CONTACT_SHEET_PHOTOS);
    let columns = (parties.len() as u32).clamp(LEAST_COLUMNS, MOST_COLUMNS);
    let rows = (parties.len() as u32).div_ceil(columns);
    let pitch = MAX_PHOTO_SIZE + uvec2(0, CAPTION_LINES as u32 * LINE_SIZE.y) + GAP;
    let first_corner = uvec2(GAP, HEADING_HEIGHT + GAP);
    let size = first_corner + pitch * uvec2(columns, rows);

    let mut sheet = RgbImage::new(size.x, size.y);
    let count = describe_flawed(&report.total(), report.parties());
    let heading = language.translate(match report.flawed() {
        0 => text!("{count}. These are typical.", count),
        _ => count,
    });
    let heading = renderer.picture(&Frame::caption(heading, uvec2(size.x, HEADING_HEIGHT)))?;
    paste(&mut sheet, &heading, UVec2::ZERO);
    for (cell, (inputs, judged)) in (0..).zip(parties) {
        let corner = first_corner + pitch * uvec2(cell % columns, cell / columns);
        // A photo that does not fill its room is centred, and rests on its caption.
        let photo = MarkedPhoto::of_party(inputs, judged).draw(MAX_PHOTO_SIZE, &mut renderer)?;
        let spare = MAX_PHOTO_SIZE - UVec2::from(photo.dimensions());
        paste(&mut sheet, &photo, corner + uvec2(spare.x / 2, spare.y));
        let which = describe_party_in_photo(inputs, judged);
        let caption: [_; CAPTION_LINES] = [which, describe_flaws(judged)];
        for (row, text) in (0..).zip(caption) {
            let line = renderer.picture(&Frame::caption(language.translate(text), LINE_SIZE))?;
            paste(&mut sheet, &line, corner + uvec2(0, MAX_PHOTO_SIZE.y + row * LINE_SIZE.y));
        }
    }
    file.write_png(sheet)?;
    Ok(renderer.take_warnings())
}

fn paste(sheet: &mut RgbImage, picture: &RgbImage, corner: UVec2) {
    imageops::replace(sheet, picture, corner.x.into(), corner.y.into());
}
