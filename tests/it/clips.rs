//! Clips from `render`. The MP4 test fails without ffmpeg.

use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::export::clip::{Filming, Viewpoint};

use crate::support::{Folder, Ran, assert_mentions, demo, renderer};

const CLIP: &str = "render --size 161x91 --phase close_up --to 1 --fps 3 -o";

fn names(folder: &Folder) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_png_sequence_has_the_same_frames_as_single_renders() {
    let folder = Folder::new();
    folder.run(&format!("{CLIP} a.png")).expect(0);
    assert_eq!(names(&folder), ["a_0001.png", "a_0002.png", "a_0003.png"]);
    folder.run("render --size 161x91 --phase close_up --time 0.666667 -o b.png").expect(0);
    let [first, third, single] =
        ["a_0001.png", "a_0003.png", "b.png"].map(|name| image::open(folder.path(name)).unwrap());
    assert!(third == single && first != single);
}

#[test]
fn a_gif_lasts_exactly_as_long_as_its_range() {
    let folder = Folder::new();
    folder.run(&format!("{CLIP} a.gif")).expect(0);
    let decoder = gif::Decoder::new(std::fs::File::open(folder.path("a.gif")).unwrap()).unwrap();
    assert_eq!(
        decoder.into_iter().map(|frame| frame.unwrap().delay).collect::<Vec<_>>(),
        [33, 33, 34]
    );
}

#[test]
fn an_mp4_needs_ffmpeg_and_says_so() {
    let folder = Folder::new();
    let refused = Ran::from(folder.command(&format!("{CLIP} a.mp4")).env("PATH", "")).expect(2);
    assert_mentions(refused.stderr, &["a.mp4", "ffmpeg on the PATH"]);
    folder.run(&format!("{CLIP} a.mp4")).expect(0);
    assert_eq!(names(&folder), ["a.mp4"]);
    let mut probe = std::process::Command::new("ffprobe");
    probe
        .args("-v error -show_entries stream=width,height,nb_frames -of csv=p=0".split(' '))
        .arg(folder.path("a.mp4"));
    assert_eq!(Ran::from(&mut probe).stdout.trim(), "162,92,3");
}

#[test]
fn a_cancelled_clip_leaves_the_old_file_and_nothing_else() {
    let (folder, progress) = (Folder::new(), Progress::default());
    progress.cancel();
    let mut take =
        Filming::new(crate::support::preview_of(demo()), Viewpoint::Photo, [64, 36].into());
    folder.write("a.gif", "old");
    for name in ["a.gif", "a.png", "a.mp4"] {
        let filmed = take.film(
            [Ticks(0), Ticks::from_secs(2.0)],
            10,
            &folder.path(name),
            &mut renderer(),
            &progress,
        );
        assert_mentions(filmed.unwrap_err(), &["cancelled"]);
    }
    assert_eq!((names(&folder), folder.read("a.gif")), (vec!["a.gif".into()], "old".into()));
}

#[test]
fn a_clip_that_cannot_be_made_says_why() {
    for (arguments, words) in [
        ("--from 5 --to 5 -o a.gif", "0 frames"),
        ("--fps 60 -o a.gif", "at most 50"),
        ("--to 1 -o a.avi", ".gif, .mp4 or .png"),
        ("--phase tween -o a.png", "never reaches tween"),
        ("--to 1 -o missing/a.gif", "cannot be written"),
    ] {
        assert_mentions(
            Folder::new().run(&format!("render --size 64x36 {arguments}")).expect(2).stderr,
            &[words],
        );
    }
}
