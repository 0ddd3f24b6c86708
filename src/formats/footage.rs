//! The game's own footage: a screenshot, or a video that ffmpeg decodes.
//!
//! A video is played at a steady rate, counted from its very start, wherever decoding begins. So a frame's
//! number always gives the same pixels, whether it is reached by playing or by seeking.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use glam::{DVec2, UVec2, dvec2};
use image::RgbaImage;
use serde_json::Value;

use super::picture;
use crate::base::ffmpeg;
use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;

pub const FOOTAGE_FILES: &[&str] = &["png", "jpg", "jpeg", "mp4", "mov", "mkv", "webm", "avi"];
const VIDEO_FILES: &[&str] = FOOTAGE_FILES.split_at(3).1;
/// A larger or a quicker video is reduced to these.
const MAX_SIDE_PX: f64 = 1920.0;
const MAX_RATE: f64 = 60.0;
/// A frame that is further ahead than this is quicker to seek to than to play up to.
const MOST_SECS_SKIPPED: f64 = 2.0;
/// A playlist with a video's name could otherwise make ffmpeg open any file or address.
const ONLY_THIS_FILE: [&str; 4] =
    ["-protocol_whitelist", "file", "-format_whitelist", "mov,matroska,avi"];

#[derive(Debug)]
pub enum Footage {
    Still(RgbaImage),
    Video(Video),
}

#[derive(Debug)]
pub struct Video {
    path: PathBuf,
    size: UVec2,
    /// In frames a second.
    rate: f64,
    frame_count: u32,
}

impl Footage {
    pub fn read(path: &Path) -> Result<Self> {
        if !files::has_extension(path, VIDEO_FILES) {
            return Ok(Self::Still(picture::read(path)?.into_rgba8()));
        }
        let video = Video::probe(path)?;
        // A file that was cut short has a whole heading, and lacks only its end.
        for frame in [0, video.frame_count - 1] {
            FrameReader::default().decode(&video, frame)?;
        }
        Ok(Self::Video(video))
    }

    pub fn size(&self) -> UVec2 {
        match self {
            Self::Still(picture) => picture.dimensions().into(),
            Self::Video(video) => video.size,
        }
    }

    /// Before its start and after its end, a video stands still.
    pub fn frame_at(&self, secs: f64) -> u32 {
        /// Keeps a rounding error from showing the frame before, at a time when one begins.
        const SLACK_FRAMES: f64 = 1e-3;
        match self {
            Self::Still(_) => 0,
            Self::Video(video) => {
                ((secs * video.rate + SLACK_FRAMES) as u32).min(video.frame_count - 1)
            }
        }
    }
}

fn input_of(path: &Path) -> OsString {
    OsString::from_iter(["file:".as_ref(), path.as_os_str()])
}

fn cannot_start(_: std::io::Error) -> Problem {
    Problem::new(text!(
        "is a video, which needs ffmpeg and ffprobe on the PATH; install them, or choose a screenshot"
    ))
}

impl Video {
    fn probe(path: &Path) -> Result<Self> {
        files::open(path)?;
        let mut probe = ffmpeg::command("ffprobe");
        probe.args(ONLY_THIS_FILE).args([
            "-v",
            "error",
            "-of",
            "json",
            "-select_streams",
            "V:0",
            "-show_streams",
            "-show_format",
        ]);
        let output =
            probe.arg(input_of(path)).stdin(Stdio::null()).output().map_err(cannot_start)?;
        let found: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        let stream = &found["streams"][0];
        if !output.status.success() {
            // Each line starts with the part of ffmpeg that says it.
            let said = String::from_utf8_lossy(&output.stderr);
            let why = said
                .lines()
                .next()
                .unwrap_or_default()
                .rsplit([']', ':'])
                .next()
                .unwrap_or_default()
                .trim();
            return Err(Problem::new(text!(
                "is not a whole MP4, MOV, MKV, WebM or AVI video ({why}); export it again",
                why = Text::foreign(excerpt(why))
            )));
        }

        let number = |value: &Value| {
            value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|it| it.is_finite())
        };
        let ratio = |key: &str| {
            let (above, below) = stream[key].as_str()?.split_once(['/', ':'])?;
            Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?)
                .filter(|it| it.is_normal())
        };
        let stored = number(&stream["width"])
            .zip(number(&stream["height"]))
            .map(DVec2::from)
            .filter(|size| size.min_element() > 0.0);
        let stored = stored
            .ok_or_else(|| Problem::new(text!("has no picture, only sound; choose a video")))?;
        let secs = number(&stream["duration"]).or(number(&found["format"]["duration"]));
        let secs = secs.ok_or_else(|| {
            Problem::new(text!(
                "does not say how long it is, as when a recording is not finished; export it again"
            ))
        })?;

        // A phone stores its picture lying down, and says how to turn it.
        let mut turns = stream["side_data_list"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|it| number(&it["rotation"]));
        let shape = stored * dvec2(ratio("sample_aspect_ratio").unwrap_or(1.0), 1.0);
        let shape = if turns.any(|degrees| degrees.abs() % 180.0 == 90.0) {
            dvec2(shape.y, shape.x)
        } else {
            shape
        };
        let rate = ratio("avg_frame_rate")
            .or(ratio("r_frame_rate"))
            .unwrap_or(MAX_RATE)
            .clamp(1.0, MAX_RATE);
        Ok(Self {
            path: path.into(),
            size: (shape * (MAX_SIDE_PX / shape.max_element()).min(1.0))
                .round()
                .as_uvec2()
                .max(UVec2::ONE),
            rate,
            frame_count: ((secs * rate).round() as u32).max(1),
        })
    }
}

/// Gives the frames of one piece of footage, and keeps ffmpeg running for the next.
#[derive(Default)]
pub struct FrameReader {
    /// With the number of the frame that it will write next.
    decoder: Option<(Decoder, u32)>,
}

struct Decoder(Child);

impl Drop for Decoder {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl FrameReader {
    pub fn picture<'a>(&mut self, footage: &'a Footage, frame: u32) -> Result<Cow<'a, RgbaImage>> {
        match footage {
            Footage::Still(picture) => Ok(Cow::Borrowed(picture)),
            Footage::Video(video) => self
                .decode(video, frame)
                .map(Cow::Owned)
                .map_err(|problem| problem.in_file(&video.path)),
        }
    }

    fn decode(&mut self, video: &Video, frame: u32) -> Result<RgbaImage> {
        let is_near = |(_, next): &(Decoder, u32)| {
            frame
                .checked_sub(*next)
                .is_some_and(|ahead| f64::from(ahead) <= MOST_SECS_SKIPPED * video.rate)
        };
        let (mut decoder, next) = match self.decoder.take().filter(is_near) {
            Some(running) => running,
            None => (Decoder::start(video, frame)?, frame),
        };
        let mut picture = RgbaImage::new(video.size.x, video.size.y);
        let frames = decoder.0.stdout.as_mut().expect("it was given a pipe");
        (next..=frame).try_for_each(|_| frames.read_exact(&mut picture)).map_err(|_| {
            Problem::new(text!(
                "cannot be decoded at {secs:.1} s: it is damaged there, or this ffmpeg lacks its codec; export it again as H.264",
                secs = f64::from(frame) / video.rate
            ))
        })?;
        self.decoder = Some((decoder, frame + 1));
        Ok(picture)
    }
}

impl Decoder {
    fn start(Video { path, size, rate, .. }: &Video, first_frame: u32) -> Result<Self> {
        // Decoding begins at the key frame before this time, with the video's own clock kept.
        let seek_secs = (f64::from(first_frame) / rate - 0.5).max(0.0);
        // The last frame is repeated, since the sound may go on for longer.
        let filters = format!(
            "fps={rate}:start_time=0,tpad=stop=-1:stop_mode=clone,trim=start_frame={first_frame},setpts=PTS-STARTPTS,scale={}:{}:flags=bilinear",
            size.x, size.y
        );
        let mut command = ffmpeg::command("ffmpeg");
        command.args(ONLY_THIS_FILE).args([
            "-v",
            "quiet",
            "-nostdin",
            "-copyts",
            "-start_at_zero",
            "-noaccurate_seek",
        ]);
        command.args(["-ss", &seek_secs.to_string(), "-i"]).arg(input_of(path));
        command.args([
            "-map",
            "0:V:0",
            "-vf",
            &filters,
            "-r",
            &rate.to_string(),
            "-f",
            "rawvideo",
            "-pix_fmt",
            "rgba",
            "-",
        ]);
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Self)
            .map_err(cannot_start)
    }
}
