//! PNG and JPEG pictures.

use std::path::Path;

use image::{DynamicImage, ImageError, ImageReader};

use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

const MAX_PICTURE_SIDE: u32 = 8192;

/// A PNG or a JPEG, whatever its name says.
pub fn read(path: &Path) -> Result<DynamicImage> {
    let mut reader = ImageReader::open(path)
        .and_then(ImageReader::with_guessed_format)
        .map_err(|error| files::cannot_read(path, &error))?;
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) =
        (Some(MAX_PICTURE_SIDE), Some(MAX_PICTURE_SIDE));
    reader.limits(limits);
    reader.decode().map_err(|error| {
        Problem::new(match error {
            ImageError::Limits(_) => {
                text!(
                    "is past the limit of {limit} pixels a side; make it smaller",
                    limit = MAX_PICTURE_SIDE
                )
            }
            _ => text!(
                "is not a whole PNG or JPEG picture ({error}); export it again",
                error = error.to_string()
            ),
        })
    })
}

pub fn read_cutout(path: &Path) -> Result<image::RgbaImage> {
    let picture = read(path)?.into_rgba8();
    let has = |solid: bool| picture.pixels().any(|pixel| (pixel.0[3] >= 128) == solid);
    if has(true) && has(false) {
        return Ok(picture);
    }
    Err(Problem::new(text!(
        "has no shape to cut out; save it as a PNG with a transparent background"
    )))
}
