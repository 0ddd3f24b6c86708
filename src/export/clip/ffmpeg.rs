//! Finds an H.264 encoder in the user's ffmpeg that works on this computer.
//!
//! Left to choose, an ffmpeg without libx264 writes MPEG-4 Part 2, which browsers do not play.

use std::io;
use std::process::{Command, Stdio};

use glam::UVec2;

use super::destination::cannot_write;
use crate::base::ffmpeg;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;

/// These need no hardware, so they are tried first, in this order.
const SOFTWARE_ENCODERS: [&str; 2] = ["libx264", "libopenh264"];

/// A command that encodes the raw frames on its input as H.264. The caller adds the output.
pub fn h264_command(size: UVec2, fps: u32) -> Result<Command> {
    let listed = listed_encoders()?;
    for encoder in &listed {
        if encodes_a_frame(command_for(encoder, size, fps), size)? {
            return Ok(command_for(encoder, size, fps));
        }
    }
    let lack = if listed.is_empty() {
        text!("this ffmpeg has no H.264 encoder")
    } else {
        let names: Vec<_> = listed.iter().map(|name| excerpt(name)).collect();
        text!(
            "none of ffmpeg's H.264 encoders works here at this size ({names})",
            names = Text::join(&names, ", ")
        )
    };
    Err(Problem::new(text!(
        "{lack}; install an ffmpeg with libx264, or write a GIF or PNG files",
        lack
    )))
}

pub fn cannot_start(_: io::Error) -> Problem {
    Problem::new(text!("MP4 needs ffmpeg on the PATH; install it, or write a GIF or PNG files"))
}

fn listed_encoders() -> Result<Vec<String>> {
    let listing = ffmpeg::command("ffmpeg")
        .args(["-hide_banner", "-encoders"])
        .output()
        .map_err(cannot_start)?;
    let mut names: Vec<_> = String::from_utf8_lossy(&listing.stdout)
        .lines()
        .filter(|line| line.trim_end().ends_with("(codec h264)"))
        .filter_map(|line| line.split_whitespace().nth(1))
        // This one keeps the frames as RGB, which browsers do not play either.
        .filter(|&name| name != "libx264rgb")
        .map(String::from)
        .collect();
    names.sort_by_key(|name| {
        SOFTWARE_ENCODERS.iter().position(|it| it == name).unwrap_or(usize::MAX)
    });
    Ok(names)
}

/// ffmpeg lists the encoders of hardware that the computer lacks, so only a trial tells.
fn encodes_a_frame(mut command: Command, size: UVec2) -> Result<bool> {
    let black_frame = tempfile::tempfile().map_err(cannot_write)?;
    black_frame.set_len(3 * pixels_in(size)).map_err(cannot_write)?;
    command.args(["-f", "null", "-"]).stdin(black_frame).stderr(Stdio::null());
    Ok(command.status().map_err(cannot_start)?.success())
}

fn pixels_in(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

fn command_for(encoder: &str, size: UVec2, fps: u32) -> Command {
    // Video players want even sides and yuv420p, and guess at colours that are not tagged. Older
    // versions of ffmpeg take the tags from options, and newer ones only from the frames.
    const FILTERS: &str = "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p,\
        setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
    const PIXELS_PER_BIT: u64 = 5;
    const LEAST_BIT_RATE: u64 = 500_000;

    let mut command = ffmpeg::command("ffmpeg");
    let mut filters = FILTERS.to_owned();
    // These two take only frames that are on their device already.
    if let Some(device @ ("vaapi" | "vulkan")) = encoder.strip_prefix("h264_") {
        command.args(["-init_hw_device", &format!("{device}=gpu"), "-filter_hw_device", "gpu"]);
        filters += ",format=nv12,hwupload";
    }
    command
        .args(["-loglevel", "error"])
        .args(["-f", "rawvideo", "-pixel_format", "rgb24"])
        .args(["-video_size", &format!("{}x{}", size.x, size.y)])
        .args(["-framerate", &fps.to_string()])
        .args(["-i", "-", "-vf", &filters, "-c:v", encoder])
        .args(["-colorspace", "bt709", "-color_primaries", "bt709"])
        .args(["-color_trc", "iec61966-2-1"])
        .stdout(Stdio::null());
    // Only libx264 aims at a quality by default. The others' default rates smear small digits.
    if encoder != "libx264" {
        let bit_rate = pixels_in(size) * u64::from(fps) / PIXELS_PER_BIT;
        command.args(["-b:v", &bit_rate.max(LEAST_BIT_RATE).to_string()]);
    }
    command
}
