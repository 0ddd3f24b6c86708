//! PNG, JPEG, WebP, TGA and HDR pictures.

use std::io::{BufRead, Cursor, Seek};
use std::path::Path;

use image::{DynamicImage, ImageError, ImageReader, Rgba, RgbaImage, imageops};

use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::{built_in, files};

const MAX_SIDE_PX: u32 = 8192;
/// The least alpha of a pixel that is inside a cutout's shape.
const SOLID_ALPHA: u8 = 128;

pub fn read(path: &Path) -> Result<DynamicImage> {
    match built_in::contents_of(path) {
        Some(contents) => decode(contents, path),
        None => decode_from(files::open(path)?, path),
    }
}

/// The same for a picture that lies inside another file.
pub fn decode(bytes: &[u8], name: &Path) -> Result<DynamicImage> {
    decode_from(Cursor::new(bytes), name)
}

/// Its contents tell its format, whatever its name says. Only a TGA has nothing but that to be known by.
fn decode_from(source: impl BufRead + Seek, name: &Path) -> Result<DynamicImage> {
    let mut reader = ImageReader::new(source);
    if files::has_extension(name, &["tga"]) {
        reader.set_format(image::ImageFormat::Tga);
    }
    let mut reader =
        reader.with_guessed_format().map_err(|error| files::cannot_read(name, &error))?;
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(MAX_SIDE_PX);
    limits.max_image_height = Some(MAX_SIDE_PX);
    reader.limits(limits);
    let picture = reader.decode().map_err(|error| {
        Problem::new(match error {
            ImageError::Limits(_) => text!(
                "is past the limit of {limit} pixels a side; make it smaller",
                limit = MAX_SIDE_PX
            ),
            _ => text!(
                "is not a whole PNG or JPEG picture ({error}); export it again",
                error = Text::foreign(error)
            ),
        })
    })?;
    // An HDR file may claim a side of 0.
    if picture.width() == 0 || picture.height() == 0 {
        return Err(blank());
    }
    Ok(picture)
}

fn blank() -> Problem {
    Problem::new(text!("is blank, or too faint to see; paint it at least half opaque"))
}

/// Reads a picture that is drawn as it is. One with no clear pixels is simply a rectangle.
pub fn read_icon(path: &Path) -> Result<RgbaImage> {
    let picture = read(path)?.into_rgba8();
    if picture.pixels().any(is_solid) {
        return Ok(picture);
    }
    Err(blank())
}

/// A picture and its halvings down to one pixel, without those that have a longer side than this.
pub fn mipmaps(picture: RgbaImage, max_side_px: u32) -> Vec<RgbaImage> {
    let halved = |level: &RgbaImage| {
        let [width, height] = [level.width(), level.height()].map(|side| (side / 2).max(1));
        (level.dimensions() != (1, 1)).then(|| imageops::thumbnail(level, width, height))
    };
    let levels = std::iter::successors(Some(picture), halved);
    levels.filter(|level| level.width().max(level.height()) <= max_side_px).collect()
}

pub fn is_solid(&Rgba([.., alpha]): &Rgba<u8>) -> bool {
    alpha >= SOLID_ALPHA
}

/// Reads a picture whose transparency gives a shape, so it must have both solid and clear pixels.
pub fn read_cutout(path: &Path) -> Result<RgbaImage> {
    let picture = read(path)?.into_rgba8();
    if picture.pixels().any(is_solid) && !picture.pixels().all(is_solid) {
        return Ok(picture);
    }
    Err(Problem::new(text!(
        "has no shape to cut out; save it as a PNG with a transparent background"
    )))
}
