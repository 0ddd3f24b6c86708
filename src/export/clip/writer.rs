//! Writes a clip in one of its formats. Its files are put in place only once it is whole.

use std::path::{Path, PathBuf};

use glam::UVec2;
use image::RgbImage;

use super::gif_encoder::GifEncoder;
use super::mp4_encoder::Mp4Encoder;
use crate::base::choice::choice;
use crate::base::language::text;
use crate::base::output::{FileKind, OutputBatch, OutputFile, ProtectedFiles};
use crate::base::problem::{Problem, Result};
use crate::base::{files, output};

choice! {
    pub enum ClipFormat {
        Gif = "gif", "GIF";
        Mp4 = "mp4", "MP4";
        Png = "png", "PNG sequence";
    }
}

impl ClipFormat {
    /// The format that a file's extension asks for.
    pub fn of(path: &Path) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| files::has_extension(path, &[format.key()]))
    }
}

/// Where a clip goes.
pub struct ClipDestination {
    pub path: PathBuf,
    pub protected: ProtectedFiles,
}

impl ClipDestination {
    /// The third frame of `walk.png` is `walk_0003.png`.
    fn frame_path(&self, number: u64) -> PathBuf {
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("_{number:04}.png"));
        self.path.with_file_name(name)
    }

    /// Tells of the pictures that go on from a clip's last frame, as a longer clip leaves them.
    /// They are not deleted, because nothing shows who wrote them.
    pub(super) fn frames_left_over(&self, frame_count: u64) -> Option<Problem> {
        let later = (frame_count + 1..).map(|number| self.frame_path(number));
        let last = later.take_while(|path| path.exists()).last()?;
        let advice = text!(
            "{first} to {last} were there before, and are not part of this clip; delete them if they are old frames",
            first = files::name_of(&self.frame_path(frame_count + 1)),
            last = files::name_of(&last)
        );
        let is_numbered = ClipFormat::of(&self.path) == Some(ClipFormat::Png);
        is_numbered.then(|| Problem::new(advice).in_file(&self.path))
    }
}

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

pub fn cannot_write(error: std::io::Error) -> Problem {
    Problem { file: None, ..output::cannot_write(Path::new(""), &error) }
}
