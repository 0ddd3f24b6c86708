//! Encodes a clip as MP4, by piping raw frames to the user's own ffmpeg.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use glam::UVec2;
use image::RgbImage;

use super::destination::cannot_write;
use super::ffmpeg::{cannot_start, h264_command};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::user_text::printable;

/// Dropping it stops ffmpeg.
pub struct Mp4Encoder {
    ffmpeg: Child,
    output: PathBuf,
    /// ffmpeg's error messages. They are not kept beside the clip, whose disk may be full.
    log: File,
}

impl Mp4Encoder {
    pub fn start(output: PathBuf, size: UVec2, fps: u32) -> Result<Self> {
        let mut command = h264_command(size, fps)?;
        let log = tempfile::tempfile().map_err(cannot_write)?;
        let ffmpeg = command
            .args(["-f", "mp4"])
            .arg(&output)
            .stdin(Stdio::piped())
            .stderr(log.try_clone().map_err(cannot_write)?)
            .spawn()
            .map_err(cannot_start)?;
        Ok(Self { ffmpeg, output, log })
    }

    pub fn add(&mut self, picture: &RgbImage) -> Result<()> {
        let input = self.ffmpeg.stdin.as_mut().expect("ffmpeg is started with a pipe");
        if input.write_all(picture).is_ok() {
            return Ok(());
        }
        _ = self.ffmpeg.wait();
        Err(self.failure())
    }

    pub fn finish(mut self) -> Result<()> {
        // Waiting closes the pipe, which tells ffmpeg that the clip has ended.
        let has_succeeded = self.ffmpeg.wait().is_ok_and(|status| status.success());
        // ffmpeg also reports success when the disk has filled up, so its file has the last word.
        let is_whole = is_whole_mp4(&self.output).unwrap_or(false);
        if has_succeeded && is_whole && !self.has_met_full_disk() {
            Ok(())
        } else {
            Err(self.failure())
        }
    }

    fn messages(&mut self) -> String {
        let mut bytes = Vec::new();
        _ = self.log.rewind().and_then(|()| self.log.read_to_end(&mut bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn has_met_full_disk(&mut self) -> bool {
        self.messages().contains("No space left")
    }

    fn failure(&mut self) -> Problem {
        if self.has_met_full_disk() {
            return cannot_write(io::ErrorKind::StorageFull.into());
        }
        Problem::new(match self.messages().lines().next() {
            Some(why) => text!(
                "ffmpeg failed ({why}); write a GIF or PNG files instead",
                why = printable(why)
            ),
            None => text!("ffmpeg did not write the whole clip; check that the disk has room"),
        })
    }
}

impl Drop for Mp4Encoder {
    fn drop(&mut self) {
        _ = self.ffmpeg.kill();
        _ = self.ffmpeg.wait();
    }
}

/// An MP4 file is a row of boxes, each starting with its length and its name. It is whole if they
/// end where the file does, and the index (`moov`), which is written last, is among them.
fn is_whole_mp4(path: &Path) -> io::Result<bool> {
    const HEADER_BYTES: u64 = 8;
    /// This length says that the real one follows, in eight bytes.
    const LONG_LENGTH: u64 = 1;

    let mut file = File::open(path)?;
    let file_length = file.metadata()?.len();
    let mut start = 0;
    let mut has_index = false;
    while start < file_length {
        let (mut short, mut name, mut long) = ([0; 4], [0; 4], [0; 8]);
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut short)?;
        file.read_exact(&mut name)?;
        let length = match u32::from_be_bytes(short).into() {
            LONG_LENGTH => file.read_exact(&mut long).map(|()| u64::from_be_bytes(long))?,
            length => length,
        };
        if length < HEADER_BYTES {
            return Ok(false);
        }
        has_index |= &name == b"moov";
        start = start.saturating_add(length);
    }
    Ok(has_index && start == file_length)
}
