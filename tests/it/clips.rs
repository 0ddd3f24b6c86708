//! Clips as PNG files, GIF and MP4. The MP4 tests need ffmpeg and ffprobe on the PATH.

use std::fs::File;
use std::process::Command;

use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::export::clip::{ClipDestination, Filming, Viewpoint};

use crate::support::{Folder, Ran, assert_mentions, demo, preview_of, renderer};

/// Renders three frames of a moving camera. The sides are odd, which MP4 cannot hold as they are.
const RENDER_CLIP: &str = "render --size 161x91 --phase close_up --to 1 --fps 3";

#[test]
fn a_png_sequence_has_the_same_frames_as_single_renders() {
    let folder = Folder::new();
    folder.run(&format!("{RENDER_CLIP} -o a.png")).expect(0);
    assert_eq!(folder.names(), ["a_0001.png", "a_0002.png", "a_0003.png"]);

    folder.run("render --size 161x91 --phase close_up --time 0.666667 -o single.png").expect(0);
    let open = |name| image::open(folder.path(name)).unwrap();
    assert!(open("a_0003.png") == open("single.png"), "the third frame is not the one at 2/3 s");
    assert!(open("a_0001.png") != open("single.png"), "nothing moves in the clip");
}

#[test]
fn a_gif_lasts_exactly_as_long_as_its_range() {
    let folder = Folder::new();
    folder.run(&format!("{RENDER_CLIP} -o a.gif")).expect(0);
    let decoder = gif::Decoder::new(File::open(folder.path("a.gif")).unwrap()).unwrap();
    let hundredths: Vec<_> = decoder.into_iter().map(|frame| frame.unwrap().delay).collect();
    assert_eq!(hundredths, [33, 33, 34]);
    assert_eq!(folder.names(), ["a.gif"]);
}

#[test]
fn an_mp4_has_every_frame_even_sides_and_its_colours_tagged() {
    let folder = Folder::new();
    folder.run(&format!("{RENDER_CLIP} -o a.mp4")).expect(0);
    assert_eq!(folder.names(), ["a.mp4"]);

    let mut ffprobe = Command::new("ffprobe");
    ffprobe
        .args("-v error -show_entries stream=codec_name,width,height,color_space,color_transfer,color_primaries,nb_frames -of csv=p=0".split(' '))
        .arg(folder.path("a.mp4"));
    assert_eq!(Ran::from(&mut ffprobe).stdout.trim(), "h264,162,92,bt709,iec61966-2-1,bt709,3");
}

#[test]
fn without_ffmpeg_an_mp4_is_refused_and_leaves_nothing() {
    let folder = Folder::new();
    let mut render = folder.command(&format!("{RENDER_CLIP} -o a.mp4"));
    let refused = Ran::from(render.env("PATH", "")).expect(2);
    assert_mentions(refused.stderr, &["a.mp4", "ffmpeg on the PATH"]);
    assert_eq!(folder.names(), [""; 0]);
}

/// Renders with a stand-in for an ffmpeg that lists these H.264 encoders, of which one works.
/// Its MP4 is an empty index, and it notes its arguments in `bin/arguments`.
#[cfg(unix)]
fn render_with_encoders(folder: &Folder, listed: &str, working: &str) -> Ran {
    use std::os::unix::fs::PermissionsExt;
    let script = format!(
        r#"#!/bin/sh
for last; do :; done
if [ "$last" = -encoders ]; then
    echo ' V.S... mpeg4 MPEG-4 part 2'
    for name in {listed}; do echo " V....D $name An encoder (codec h264)"; done
    exit
fi
case "$*" in *"-c:v {working} "*) ;; *) exit 1;; esac
/bin/cat >/dev/null
echo "$*" >"$PATH/arguments"
[ "$last" = - ] || printf '\0\0\0\10moov' >"$last"
"#
    );
    let ffmpeg = folder.write("bin/ffmpeg", script);
    std::fs::set_permissions(ffmpeg, std::fs::Permissions::from_mode(0o755)).unwrap();
    Ran::from(
        folder.command("render --size 64x36 --to 0.1 -o a.mp4").env("PATH", folder.path("bin")),
    )
}

#[cfg(unix)]
#[test]
fn without_libx264_an_mp4_takes_the_h264_encoder_that_works() {
    let folder = Folder::new();
    render_with_encoders(&folder, "h264_nvenc h264_qsv", "h264_qsv").expect(0);
    assert_mentions(folder.read("bin/arguments"), &["-c:v h264_qsv", "-b:v", "-f mp4"]);
}

#[cfg(unix)]
#[test]
fn without_a_working_h264_encoder_an_mp4_is_refused() {
    for (listed, reason) in [("libx264rgb", "no H.264 encoder"), ("h264_nvenc", "(h264_nvenc)")] {
        let folder = Folder::new();
        let refused = render_with_encoders(&folder, listed, "libx264rgb").expect(2);
        assert_mentions(refused.stderr, &["a.mp4", reason, "GIF"]);
        assert_eq!(folder.names(), ["bin"]);
    }
}

fn assert_cancelling_leaves_only_the_old_file(name: &str) {
    let folder = Folder::new();
    // It starts as a GIF does, and as an MP4 does.
    folder.write(name, "GIF8ftyp");
    let cancelled = Progress::default();
    cancelled.cancel();

    let mut filming = Filming::new(
        curtaincall::internals::frame::Play::of_stage(&preview_of(demo())),
        Viewpoint::Player,
        [64, 36].into(),
    );
    let range = [Ticks(0), Ticks::from_secs(2.0)];
    let destination = ClipDestination { path: folder.path(name), protected: Default::default() };
    let filmed = filming.film(range, 10, &destination, &mut renderer(), &cancelled);
    assert_mentions(filmed.err().unwrap(), &["cancelled"]);
    assert_eq!(folder.names(), [name]);
    assert_eq!(folder.read(name), "GIF8ftyp");
}

#[test]
fn a_cancelled_clip_leaves_the_old_file_and_nothing_else() {
    assert_cancelling_leaves_only_the_old_file("a.gif");
    assert_cancelling_leaves_only_the_old_file("a.png");
}

#[test]
fn an_mp4_that_is_cancelled_leaves_the_old_file_and_nothing_else() {
    assert_cancelling_leaves_only_the_old_file("a.mp4");
}

#[test]
fn a_clip_that_cannot_be_made_says_why_and_leaves_nothing() {
    for (arguments, reason) in [
        ("--from 5 --to 5 -o a.gif", "0 frames"),
        ("--fps 60 -o a.gif", "at most 50"),
        ("--to 1 -o a.avi", ".gif, .mp4 or .png"),
        ("--phase tween -o a.png", "never reaches tween"),
        ("--to 1 -o missing/a.gif", "cannot be written"),
    ] {
        let folder = Folder::new();
        let refused = folder.run(&format!("render --size 64x36 {arguments}")).expect(2);
        assert_mentions(refused.stderr, &[reason]);
        assert_eq!(folder.names(), [""; 0], "{arguments}");
    }
}

#[test]
fn a_shorter_clip_tells_of_the_longer_ones_frames_and_leaves_them() {
    let folder = Folder::new();
    folder.run(&format!("{RENDER_CLIP} -o a.png")).expect(0);
    let shorter = folder.run("render --size 64x36 --to 1 --fps 1 -o a.png").expect(0);
    assert_mentions(shorter.stderr, &["a_0002.png to a_0003.png"]);
    assert_eq!(folder.names().len(), 3);
}

#[test]
fn a_still_is_the_same_whether_or_not_the_run_goes_on_after_it() {
    let folder = Folder::new();
    folder.run("render --size 161x91 --camera timeline --time 12.5 -o still.png").expect(0);
    folder.run("render --size 161x91 --time 2.5 --to 23 --fps 1 -o clip.png").expect(0);
    let open = |name| image::open(folder.path(name)).unwrap();
    assert!(open("still.png") == open("clip_0011.png"));
}
