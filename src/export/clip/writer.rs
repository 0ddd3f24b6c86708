//! Writes a clip as a draft in a scratch folder, and moves it into place once it is whole.

use std::path::{Path, PathBuf};
use std::{fs, io};

use glam::UVec2;
use image::RgbImage;
use tempfile::TempDir;

use super::gif_encoder::GifEncoder;
use super::mp4_encoder::Mp4Encoder;
use crate::base::choice::choice;
use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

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

enum ClipEncoder {
    Gif(GifEncoder),
    Mp4(Mp4Encoder),
    /// Writes each frame to a file of its own.
    Png {
        frames_written: u32,
    },
}

/// Its problems name no file. The caller names the clip, since the user never sees the draft.
pub struct ClipWriter {
    /// Declared before the scratch folder, so that it closes its file before the folder is removed.
    encoder: ClipEncoder,
    /// Removed when dropped. It is beside the destination, so that the draft can be renamed to it.
    _scratch: TempDir,
    draft: PathBuf,
    destination: PathBuf,
}

impl ClipWriter {
    pub fn create(path: &Path, size: UVec2, fps: u32) -> Result<Self> {
        let format = ClipFormat::of(path)
            .ok_or_else(|| Problem::new(text!("end a clip's name in .gif, .mp4 or .png")))?;
        let destination = std::path::absolute(path).map_err(cannot_write)?;
        let folder = destination.parent().unwrap_or(&destination);
        let scratch = tempfile::tempdir_in(folder).map_err(cannot_write)?;
        let draft = scratch.path().join("clip").with_extension(format.key());
        let encoder = match format {
            ClipFormat::Gif => ClipEncoder::Gif(GifEncoder::create(&draft, size, fps)?),
            ClipFormat::Mp4 => ClipEncoder::Mp4(Mp4Encoder::start(&draft, size, fps)?),
            ClipFormat::Png => ClipEncoder::Png { frames_written: 0 },
        };
        Ok(Self { encoder, _scratch: scratch, draft, destination })
    }

    pub fn add(&mut self, picture: RgbImage) -> Result<()> {
        match &mut self.encoder {
            ClipEncoder::Gif(encoder) => encoder.add(picture),
            ClipEncoder::Mp4(encoder) => encoder.add(&picture),
            ClipEncoder::Png { frames_written } => {
                *frames_written += 1;
                let bytes = files::png_bytes(&picture.into())?;
                fs::write(numbered(&self.draft, *frames_written), bytes).map_err(cannot_write)
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        match self.encoder {
            ClipEncoder::Gif(encoder) => {
                encoder.finish()?;
                fs::rename(&self.draft, &self.destination).map_err(cannot_write)?;
            }
            ClipEncoder::Mp4(encoder) => {
                encoder.finish()?;
                fs::rename(&self.draft, &self.destination).map_err(cannot_write)?;
            }
            ClipEncoder::Png { frames_written } => {
                for number in 1..=frames_written {
                    fs::rename(numbered(&self.draft, number), numbered(&self.destination, number))
                        .map_err(cannot_write)?;
                }
            }
        }
        Ok(())
    }
}

/// The third frame of `walk.png` is `walk_0003.png`.
fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_{number:04}.png"));
    path.with_file_name(name)
}

pub fn cannot_write(error: io::Error) -> Problem {
    Problem { file: None, ..files::cannot_write(Path::new(""), &error) }
}
