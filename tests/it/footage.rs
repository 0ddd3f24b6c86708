//! Popups over the game's own screenshots and videos.

use std::process::Command;

use curtaincall::internals::formats::footage::{Footage, FrameReader};
use image::{Rgb, RgbImage};

use crate::render::{extent, is_white};
use crate::support::{Folder, Ran, assert_mentions};

/// Six seconds at 10 frames a second, whose grey goes up by 4 with each frame.
const COUNTING: &str =
    "-f lavfi -i color=s=64x36:r=10:d=6,format=gray,geq=lum=4*N -pix_fmt yuv420p -g 25";

fn ffmpeg(folder: &Folder, arguments: &str) {
    let mut command = Command::new("ffmpeg");
    Ran::from(
        command.args(["-v", "error"]).args(arguments.split(' ')).current_dir(folder.path("")),
    )
    .expect(0);
}

fn number_of(grey: u8) -> u32 {
    (u32::from(grey) + 2) / 4
}

#[test]
fn a_video_has_the_same_frames_played_or_sought() {
    let folder = Folder::new();
    ffmpeg(&folder, &format!("{COUNTING} plain.mp4"));
    // A recorder's clock may start anywhere, and it may drop frames.
    ffmpeg(&folder, &format!("{COUNTING} -output_ts_offset 3.3 late.mkv"));
    ffmpeg(
        &folder,
        &format!("{COUNTING} -vf select=not(between(n\\,20\\,34)) -vsync vfr gappy.mp4"),
    );
    for name in ["plain.mp4", "late.mkv", "gappy.mp4"] {
        let footage = Footage::read(&folder.path(name)).unwrap();
        let (mut playing, mut seeking) = (FrameReader::default(), FrameReader::default());
        let played: Vec<_> = (0..=footage.frame_at(100.0))
            .map(|frame| playing.picture(&footage, frame).unwrap().into_owned())
            .collect();
        for frame in (0..played.len()).rev().step_by(8) {
            assert!(
                *seeking.picture(&footage, frame as u32).unwrap() == played[frame],
                "{name}, frame {frame}"
            );
        }
        for (secs, number) in [(-1.0, 0), (1.05, 10), (4.05, 40), (100.0, 59)] {
            let shown = number_of(played[footage.frame_at(secs) as usize][(9, 9)][0]);
            assert!(
                shown.abs_diff(number) <= u32::from(name == "gappy.mp4"),
                "{name} at {secs} s shows {shown}"
            );
        }
    }
}

#[test]
fn a_videos_offset_is_its_time_at_the_first_hit() {
    let folder = Folder::new();
    ffmpeg(&folder, &format!("{COUNTING} game.mp4"));
    folder.write("hits.csv", "time,amount\n0,5\n9,5");
    folder.write(
        "a.toml",
        "format = 2\ndisplay = { backdrop = 'game.mp4', backdrop_offset = 2, hud = false }",
    );
    folder
        .run("render a.toml --hits hits.csv --camera player --size 64x36 --time 1.5 -o a.png")
        .expect(0);
    assert_eq!(number_of(image::open(folder.path("a.png")).unwrap().into_rgb8()[(1, 34)][0]), 35);
}

#[test]
fn a_video_that_cannot_be_played_names_the_cause() {
    let folder = Folder::new();
    ffmpeg(&folder, &format!("{COUNTING} whole.mp4"));
    ffmpeg(&folder, &format!("{COUNTING} -movflags faststart streamed.mp4"));
    ffmpeg(&folder, "-f lavfi -i sine=d=1 sound.mp4");
    for (name, kept) in [("whole", 0.5), ("streamed", 0.7)] {
        let bytes = std::fs::read(folder.path(&format!("{name}.mp4"))).unwrap();
        folder.write(&format!("cut-{name}.mp4"), &bytes[..(bytes.len() as f64 * kept) as usize]);
    }
    folder.write("playlist.mp4", "ffconcat version 1.0\nfile whole.mp4");
    for (name, cause) in [
        ("cut-whole.mp4", "is not a whole"),
        ("cut-streamed.mp4", "damaged"),
        ("sound.mp4", "only sound"),
        ("playlist.mp4", "is not a whole"),
    ] {
        assert_mentions(Footage::read(&folder.path(name)).unwrap_err(), &[cause]);
    }
    folder.write("a.toml", "format = 2\ndisplay.backdrop = 'whole.mp4'");
    let without =
        Ran::from(folder.command("render a.toml --camera player -o a.png").env("PATH", ""))
            .expect(2);
    assert_mentions(without.stderr, &["whole.mp4", "needs ffmpeg"]);
}

#[test]
fn a_number_stays_on_its_monster_on_every_screen() {
    let folder = Folder::new();
    let is_monster = |x: u32, y: u32| x.abs_diff(120) < 12 && y.abs_diff(30) < 12;
    RgbImage::from_fn(160, 90, |x, y| Rgb([0, 0, if is_monster(x, y) { 255 } else { 0 }]))
        .save(folder.path("game.png"))
        .unwrap();
    folder.write("hits.csv", "time,amount,x,y,z\n0,8,0,280,60");
    for axis in ["maintain_x", "maintain_y"] {
        folder.write("a.toml", format!(
            "format = 2\ncamera.axis = '{axis}'\ndisplay = {{ backdrop = 'game.png', hud = false }}\npopup.motion = {{ rise = 0, scatter = 0 }}\n\
             hits.camera = {{ location = [-1000, 0, 100], rotation = [0, 0, 0], fov = 60 }}"
        ));
        let way_from_monster = |size: &str| {
            folder.run(&format!("render a.toml --hits hits.csv --camera player --size {size} --time 0.4 -o a.png")).expect(0);
            let picture = image::open(folder.path("a.png")).unwrap().into_rgb8();
            let [number, monster] =
                [extent(&picture, is_white), extent(&picture, |it| it[2] > 127 && it[0] < 9)];
            (number[0] + number[1] - monster[0] - monster[1]) / 2.0 / (monster[1] - monster[0]).x
        };
        let [usual, narrow, wide] = ["640x360", "640x480", "840x360"].map(way_from_monster);
        assert!(
            usual.abs_diff_eq(narrow, 0.04) && usual.abs_diff_eq(wide, 0.04),
            "{axis}: {usual} {narrow} {wide}"
        );
    }
}
