//! Encodes a clip as MP4, by piping raw frames to the user's own ffmpeg.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use glam::UVec2;
use image::RgbImage;

use super::writer::cannot_write;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::user_text::printable;

/// Dropping it stops ffmpeg.
pub struct Mp4Encoder {
    ffmpeg: Child,
    /// The file that ffmpeg's error messages go to.
    log: PathBuf,
}

impl Mp4Encoder {
    /// The log is written beside `path`, which should therefore be in a scratch folder.
    pub fn start(path: &Path, size: UVec2, fps: u32) -> Result<Self> {
        let log = path.with_extension("log");
        let spawned = ffmpeg_command()
            .args(["-loglevel", "error"])
            .args(["-f", "rawvideo", "-pixel_format", "rgb24"])
            .args(["-video_size", &format!("{}x{}", size.x, size.y)])
            .args(["-framerate", &fps.to_string()])
            .args(["-i", "-"])
            // Video players want even sides and yuv420p, and guess at colours that are not tagged.
            .args(["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709"])
            .args(["-pix_fmt", "yuv420p"])
            .args(["-colorspace", "bt709", "-color_primaries", "bt709"])
            .args(["-color_trc", "iec61966-2-1"])
            .arg(path)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(File::create(&log).map_err(cannot_write)?)
            .spawn();
        let ffmpeg = spawned.map_err(|_| {
            Problem::new(text!(
                "MP4 needs ffmpeg on the PATH; install it, or write a GIF or PNG files"
            ))
        })?;
        Ok(Self { ffmpeg, log })
    }

    pub fn add(&mut self, picture: &RgbImage) -> Result<()> {
        let input = self.ffmpeg.stdin.as_mut().expect("ffmpeg is started with a pipe");
        input.write_all(picture).map_err(|_| self.failure())
    }

    pub fn finish(mut self) -> Result<()> {
        // Waiting closes the pipe, which tells ffmpeg that the clip has ended.
        match self.ffmpeg.wait() {
            Ok(status) if status.success() => Ok(()),
            _ => Err(self.failure()),
        }
    }

    fn failure(&self) -> Problem {
        let log = fs::read_to_string(&self.log).unwrap_or_default();
        let why = printable(log.lines().next().unwrap_or_default());
        Problem::new(text!("ffmpeg failed ({why}); write a GIF or PNG files instead", why))
    }
}

impl Drop for Mp4Encoder {
    fn drop(&mut self) {
        _ = self.ffmpeg.kill();
        _ = self.ffmpeg.wait();
    }
}

#[cfg(windows)]
fn ffmpeg_command() -> Command {
    use std::os::windows::process::CommandExt;
    // Without this flag, a console window would open for ffmpeg.
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let mut command = Command::new("ffmpeg");
    command.creation_flags(CREATE_NO_WINDOW);
    command
}

#[cfg(not(windows))]
fn ffmpeg_command() -> Command {
    // An app that Finder starts does not have Homebrew's folders on its PATH.
    let from_homebrew = ["/opt/homebrew/bin/ffmpeg", "/usr/local/bin/ffmpeg"]
        .into_iter()
        .find(|path| cfg!(target_os = "macos") && Path::new(path).is_file());
    Command::new(from_homebrew.unwrap_or("ffmpeg"))
}
