//! Clips as PNG files, GIF and MP4. The MP4 tests need ffmpeg and ffprobe on the PATH.

use std::fs::File;
use std::process::Command;

use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::export::clip::{Filming, Viewpoint};

use crate::support::{Folder, Ran, assert_mentions, demo, preview_of, renderer};

/// Renders three frames of a moving camera. The sides are odd, which MP4 cannot hold as they are.
const RENDER_CLIP: &str = "render --size 161x91 --phase close_up --to 1 --fps 3";

fn file_names(folder: &Folder) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_png_sequence_has_the_same_frames_as_single_renders() {
    let folder = Folder::new();
    folder.run(&format!("{RENDER_CLIP} -o a.png")).expect(0);
    assert_eq!(file_names(&folder), ["a_0001.png", "a_0002.png", "a_0003.png"]);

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
    assert_eq!(file_names(&folder), ["a.gif"]);
}

#[test]
fn an_mp4_has_every_frame_and_even_sides() {
    let folder = Folder::new();
    folder.run(&format!("{RENDER_CLIP} -o a.mp4")).expect(0);
    assert_eq!(file_names(&folder), ["a.mp4"]);

    let mut ffprobe = Command::new("ffprobe");
    ffprobe
        .args("-v error -show_entries stream=width,height,nb_frames -of csv=p=0".split(' '))
        .arg(folder.path("a.mp4"));
    assert_eq!(Ran::from(&mut ffprobe).stdout.trim(), "162,92,3");
}

#[test]
fn without_ffmpeg_an_mp4_is_refused_and_leaves_nothing() {
    let folder = Folder::new();
    let mut render = folder.command(&format!("{RENDER_CLIP} -o a.mp4"));
    let refused = Ran::from(render.env("PATH", "")).expect(2);
    assert_mentions(refused.stderr, &["a.mp4", "ffmpeg on the PATH"]);
    assert_eq!(file_names(&folder), [""; 0]);
}

#[test]
fn a_cancelled_clip_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    folder.write("a.gif", "old");
    let cancelled = Progress::default();
    cancelled.cancel();

    let mut filming = Filming::new(preview_of(demo()), Viewpoint::Photo, [64, 36].into());
    let range = [Ticks(0), Ticks::from_secs(2.0)];
    for name in ["a.gif", "a.png", "a.mp4"] {
        let filmed = filming.film(range, 10, &folder.path(name), &mut renderer(), &cancelled);
        assert_mentions(filmed.unwrap_err(), &["cancelled"]);
    }
    assert_eq!(file_names(&folder), ["a.gif"]);
    assert_eq!(folder.read("a.gif"), "old");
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
        assert_eq!(file_names(&folder), [""; 0], "{arguments}");
    }
}
