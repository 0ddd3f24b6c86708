//! Encodes a clip as a looping GIF.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use glam::UVec2;
use image::RgbImage;

use super::destination::cannot_write;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};

/// Browsers and other viewers slow down a GIF that is faster than this.
const MAX_FPS: u32 = 50;
/// How fast each frame's palette is chosen, from 1 for the best colours to 30 for the least time.
const QUANTIZER_SPEED: i32 = 10;

pub struct GifEncoder {
    file: gif::Encoder<BufWriter<File>>,
    fps: u32,
    frames_written: u32,
    previous: Option<RgbImage>,
}

impl GifEncoder {
    pub fn create(path: &Path, size: UVec2, fps: u32) -> Result<Self> {
        if fps > MAX_FPS {
            return Err(Problem::new(text!(
                "a GIF has at most {fastest_gif} frames a second; lower the rate",
                fastest_gif = MAX_FPS
            )));
        }
        let file = BufWriter::new(File::create(path).map_err(cannot_write)?);
        let mut file =
            gif::Encoder::new(file, size.x as u16, size.y as u16, &[]).map_err(cannot_encode)?;
        file.set_repeat(gif::Repeat::Infinite).map_err(cannot_encode)?;
        Ok(Self { file, fps, frames_written: 0, previous: None })
    }

    pub fn add(&mut self, picture: RgbImage) -> Result<()> {
        // A delay is in whole hundredths of a second. Rounding each frame's start and end, and not
        // its length, keeps the errors from adding up.
        let start = self.frames_written * 100 / self.fps;
        self.frames_written += 1;
        let end = self.frames_written * 100 / self.fps;

        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let mut rgba = changed_pixels(&picture, self.previous.as_ref());
        let frame = gif::Frame {
            delay: (end - start) as u16,
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::from_rgba_speed(width, height, &mut rgba, QUANTIZER_SPEED)
        };
        self.previous = Some(picture);
        self.file.write_frame(&frame).map_err(cannot_encode)
    }

    pub fn finish(self) -> Result<()> {
        self.file.into_inner().map_err(cannot_encode)?.flush().map_err(cannot_write)
    }
}

/// RGBA in which unchanged pixels are transparent, so that a still background takes no room.
fn changed_pixels(picture: &RgbImage, previous: Option<&RgbImage>) -> Vec<u8> {
    const TRANSPARENT: [u8; 4] = [0; 4];
    let pixels = picture.enumerate_pixels().flat_map(|(x, y, pixel)| {
        let is_unchanged = previous.is_some_and(|previous| previous.get_pixel(x, y) == pixel);
        let [red, green, blue] = pixel.0;
        if is_unchanged { TRANSPARENT } else { [red, green, blue, u8::MAX] }
    });
    pixels.collect()
}

fn cannot_encode(error: gif::EncodingError) -> Problem {
    match error {
        gif::EncodingError::Io(error) => cannot_write(error),
        error => {
            Problem::new(text!("cannot encode the picture: {error}", error = Text::foreign(error)))
        }
    }
}
