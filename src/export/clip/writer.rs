//! Writes a clip in one of its formats. Its files are put in place only once it is whole.

use glam::UVec2;
use image::RgbImage;

use super::gif_encoder::GifEncoder;
use super::mp4_encoder::Mp4Encoder;
use super::{ClipDestination, ClipFormat};
use crate::base::files;
use crate::base::language::text;
use crate::base::output::{FileKind, OutputBatch, OutputFile};
use crate::base::problem::{Problem, Result};

enum ClipEncoder {
    Gif(GifEncoder),
    Mp4(Mp4Encoder),
    /// The files of the frames that are still to come.
    Png(std::vec::IntoIter<OutputFile>),
}

/// An encoder's problems name no file. The caller names the clip, since the user never sees a draft.
pub struct ClipWriter {
    /// Declared before the batch, so that it closes its draft before that is removed.
    encoder: ClipEncoder,
    batch: OutputBatch,
}

impl ClipWriter {
    pub fn create(to: &ClipDestination, size: UVec2, fps: u32, frame_count: u64) -> Result<Self> {
        let format = ClipFormat::of(&to.path)
            .ok_or_else(|| Problem::new(text!("end a clip's name in .gif, .mp4 or .png")))?;
        let mut batch = OutputBatch::default();
        let mut draft = |kind| batch.add_draft(&OutputFile::new(&to.path, kind, &to.protected)?);
        let encoder = match format {
            ClipFormat::Gif => {
                ClipEncoder::Gif(GifEncoder::create(&draft(FileKind::GIF)?, size, fps)?)
            }
            ClipFormat::Mp4 => {
                ClipEncoder::Mp4(Mp4Encoder::start(draft(FileKind::MP4)?, size, fps)?)
            }
            ClipFormat::Png => {
                let frame =
                    |number| OutputFile::new(&to.frame_path(number), FileKind::PNG, &to.protected);
                let frames: Vec<_> = (1..=frame_count).map(frame).collect::<Result<_>>()?;
                ClipEncoder::Png(frames.into_iter())
            }
        };
        Ok(Self { encoder, batch })
    }

    pub fn add(&mut self, picture: RgbImage) -> Result<()> {
        self.batch.check_interrupt()?;
        match &mut self.encoder {
            ClipEncoder::Gif(encoder) => encoder.add(picture),
            ClipEncoder::Mp4(encoder) => encoder.add(&picture),
            ClipEncoder::Png(files_left) => {
                let file = files_left.next().expect("a clip has the frames that it announced");
                self.batch.add(&file, &files::png_bytes(&picture.into())?)
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        match self.encoder {
            ClipEncoder::Gif(encoder) => encoder.finish()?,
            ClipEncoder::Mp4(encoder) => encoder.finish()?,
            ClipEncoder::Png(_) => {}
        }
        self.batch.commit()
    }
}
