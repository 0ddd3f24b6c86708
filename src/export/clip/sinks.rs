//! Where a clip's frames go. Each is written in a scratch folder, and moved into place when whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use glam::UVec2;
use image::RgbImage;
use tempfile::TempDir;

use crate::base::choice::choice;
use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

/// Players slow down a GIF that is faster than this.
const FASTEST_GIF: u32 = 50;

choice! {
    pub enum ClipFormat {
        Gif = "gif", "GIF";
        Mp4 = "mp4", "MP4";
        Png = "png", "PNG sequence";
    }
}

impl ClipFormat {
    pub fn of(path: &Path) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| files::has_extension(path, &[format.key()]))
    }
}

enum Encoder {
    Png,
    Gif { encoder: gif::Encoder<BufWriter<File>>, before: Option<RgbImage> },
    Mp4(Ffmpeg),
}

/// Stops the process when it is dropped.
struct Ffmpeg(Child);

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Sink {
    /// Before the folder, so that it lets go of its file first.
    encoder: Encoder,
    scratch: TempDir,
    path: PathBuf,
    fps: u32,
    frames: u32,
}

/// The caller names the clip, as the file that failed may be a draft.
fn cause(error: io::Error) -> Problem {
    Problem { file: None, ..files::cannot_write("".as_ref(), &error) }
}

fn cannot_write(error: gif::EncodingError) -> Problem {
    match error {
        gif::EncodingError::Io(error) => cause(error),
        error => {
            Problem::new(text!("cannot encode the picture: {error}", error = error.to_string()))
        }
    }
}

pub fn open(path: &Path, size: UVec2, fps: u32) -> Result<Sink> {
    let format = ClipFormat::of(path)
        .ok_or_else(|| Problem::new(text!("end a clip's name in .gif, .mp4 or .png")))?;
    let path = std::path::absolute(path).map_err(cause)?;
    let scratch = tempfile::tempdir_in(path.parent().unwrap_or(&path)).map_err(cause)?;
    let draft = scratch.path().join(format!("clip.{}", format.key()));
    let encoder = match format {
        ClipFormat::Png => Encoder::Png,
        ClipFormat::Gif if fps > FASTEST_GIF => {
            return Err(Problem::new(text!(
                "a GIF has at most {fastest_gif} frames a second; lower the rate",
                fastest_gif = FASTEST_GIF
            )));
        }
        ClipFormat::Gif => {
            let file = BufWriter::new(File::create(draft).map_err(cause)?);
            let mut encoder =
                gif::Encoder::new(file, size.x as u16, size.y as u16, &[]).map_err(cannot_write)?;
            encoder.set_repeat(gif::Repeat::Infinite).map_err(cannot_write)?;
            Encoder::Gif { encoder, before: None }
        }
        ClipFormat::Mp4 => Encoder::Mp4(start_ffmpeg(&draft, size, fps)?),
    };
    Ok(Sink { encoder, scratch, path, fps, frames: 0 })
}

fn start_ffmpeg(draft: &Path, size: UVec2, fps: u32) -> Result<Ffmpeg> {
    let input = format!(
        "-loglevel error -f rawvideo -pixel_format rgb24 -video_size {}x{} -framerate {fps} -i -",
        size.x, size.y
    );
    // Players want even sides and yuv420p, and guess the colours unless they are named.
    let output = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
    let log = File::create(draft.with_extension("log")).map_err(cause)?;
    // An app that Finder starts does not have Homebrew on its PATH.
    let brewed = ["/opt/homebrew/bin/ffmpeg", "/usr/local/bin/ffmpeg"]
        .into_iter()
        .find(|path| cfg!(target_os = "macos") && Path::new(path).is_file());
    let mut command = Command::new(brewed.unwrap_or("ffmpeg"));
    command.args(input.split(' ').chain(output.split(' '))).arg(draft);
    // CREATE_NO_WINDOW, or a console would open for it.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    let child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log).spawn();
    child.map(Ffmpeg).map_err(|_| {
        Problem::new(text!("MP4 needs ffmpeg on the PATH; install it, or write a GIF or PNG files"))
    })
}

/// Pixels that have not changed are left transparent, so a still background costs nothing.
fn gif_frame(picture: &RgbImage, before: Option<&RgbImage>) -> gif::Frame<'static> {
    let pixels = picture.enumerate_pixels().flat_map(|(x, y, pixel)| {
        let [red, green, blue] = pixel.0;
        if before.is_some_and(|before| before.get_pixel(x, y) == pixel) {
            [0; 4]
        } else {
            [red, green, blue, 255]
        }
    });
    let (width, height) = (picture.width() as u16, picture.height() as u16);
    gif::Frame::from_rgba_speed(width, height, &mut pixels.collect::<Vec<_>>(), 10)
}

impl Sink {
    pub fn add(&mut self, picture: RgbImage) -> Result<()> {
        self.frames += 1;
        match &mut self.encoder {
            Encoder::Png => fs::write(
                self.scratch.path().join(self.frames.to_string()),
                files::png_bytes(&picture.into())?,
            )
            .map_err(cause),
            Encoder::Gif { encoder, before } => {
                // Delays are whole hundredths, so each makes up for the rounding of those before.
                let [start, end] =
                    [self.frames - 1, self.frames].map(|frame| frame * 100 / self.fps);
                let frame = gif::Frame {
                    delay: (end - start) as u16,
                    dispose: gif::DisposalMethod::Keep,
                    ..gif_frame(&picture, before.as_ref())
                };
                *before = Some(picture);
                encoder.write_frame(&frame).map_err(cannot_write)
            }
            Encoder::Mp4(Ffmpeg(child)) => {
                let written =
                    child.stdin.iter_mut().try_for_each(|input| input.write_all(&picture));
                written.map_err(|_| ffmpeg_failed(&self.scratch))
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        let Self { encoder, scratch, path, frames, .. } = self;
        let place =
            |draft: &str, path: &Path| fs::rename(scratch.path().join(draft), path).map_err(cause);
        match encoder {
            Encoder::Png => (1..=frames).try_for_each(|frame| {
                let mut name = path.file_stem().unwrap_or_default().to_owned();
                name.push(format!("_{frame:04}.png"));
                place(&frame.to_string(), &path.with_file_name(name))
            }),
            Encoder::Gif { encoder, .. } => {
                encoder.into_inner().map_err(cannot_write)?.flush().map_err(cause)?;
                place("clip.gif", &path)
            }
            Encoder::Mp4(mut ffmpeg) => match ffmpeg.0.wait() {
                Ok(status) if status.success() => place("clip.mp4", &path),
                _ => Err(ffmpeg_failed(&scratch)),
            },
        }
    }
}

fn ffmpeg_failed(scratch: &TempDir) -> Problem {
    let log = fs::read_to_string(scratch.path().join("clip.log")).unwrap_or_default();
    let why = crate::base::user_text::printable(log.lines().next().unwrap_or_default());
    Problem::new(text!("ffmpeg failed ({why}); write a GIF or PNG files instead", why))
}
