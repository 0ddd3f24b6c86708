//! The sample game draws what Curtain Call draws, from the runtime's library, the data and the generated HLSL.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use curtaincall::internals::base::color::Color;
use curtaincall::internals::export::handoff::Handoff;
use curtaincall::internals::scene::{Preset, Scene};
use image::{Rgb, RgbImage, Rgba, RgbaImage};

use crate::handoff::small_scene;
use crate::support::{
    Folder, Ran, assert_mentions, demo, in_project, preset, preview_of, read_log, renderer,
};

/// Of 255, over the pixels that either picture has inked.
const MOST_MEAN_ERROR: f64 = 2.0;
const FEWEST_INKED_PIXELS: usize = 5_000;

static SAMPLE: LazyLock<PathBuf> = LazyLock::new(|| {
    let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sample");
    let mut make = Command::new("make");
    make.args(["-j2", "CXXFLAGS=-Wall -Wextra -Wpedantic -Werror"]);
    make.arg(format!("OUT={}", out.display())).current_dir(in_project("runtime/sample"));
    let made = Ran::from(&mut make);
    assert_eq!(made.status, 0, "scripts/test installs the tools\n{}{}", made.stdout, made.stderr);
    out.join("sample")
});

fn sample(folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new(&*SAMPLE);
    command.args(arguments.split(' ')).current_dir(folder.path(""));
    command
}

fn write_files(folder: &Folder, handoff: &Handoff) {
    for (name, contents) in &handoff.files {
        std::fs::rename(folder.write(&format!("{name}.part"), contents), folder.path(name))
            .unwrap();
    }
}

fn data_and_proof(scene: Scene) -> Handoff {
    let preview = preview_of(scene);
    let mut handoff = Handoff::of_data(&preview).unwrap();
    handoff.add_proof(&preview, &mut renderer()).unwrap();
    handoff
}

fn picture(folder: &Folder, name: &str) -> RgbImage {
    image::open(folder.path(name)).unwrap().into_rgb8()
}

/// The mean error of the sample's frame, from the `data` and `proof` in the folder.
#[track_caller]
fn error_of_sample(folder: &Folder) -> f64 {
    Ran::from(&mut sample(folder, "frame data proof/hits.tsv game.png")).expect(0);
    let (ours, games) = (picture(folder, "proof/frame.png"), picture(folder, "game.png"));
    assert_eq!(ours.dimensions(), games.dimensions());
    let ground = &ours[(0, 0)];
    let pairs = ours.pixels().zip(games.pixels());
    let inked: Vec<_> = pairs.filter(|&pair| pair != (ground, ground)).collect();
    assert!(inked.len() > FEWEST_INKED_PIXELS, "only {} pixels are inked", inked.len());
    assert!(inked.len() < ours.pixels().len() / 2, "the grounds differ");
    let errors = inked.iter().flat_map(|(a, b)| a.0.into_iter().zip(b.0));
    errors.map(|(a, b)| f64::from(a.abs_diff(b))).sum::<f64>() / (3 * inked.len()) as f64
}

/// Returns the folder, with the sample's frame in `game.png`.
#[track_caller]
fn assert_sample_agrees(name: &str, scene: Scene) -> Folder {
    let folder = Folder::new();
    write_files(&folder, &data_and_proof(scene));
    let error = error_of_sample(&folder);
    println!("{name}: a mean error of {error:.3}");
    assert!(error < MOST_MEAN_ERROR, "{name}: {error}");
    folder
}

fn with_preset(name: &str) -> Scene {
    Scene { popup: preset(name), ..demo() }
}

fn count_of(picture: &RgbImage, test: impl Fn([u8; 3]) -> bool) -> usize {
    picture.pixels().filter(|&&Rgb(pixel)| test(pixel)).count()
}

#[test]
fn every_preset_is_drawn_alike() {
    for Preset { name, .. } in Preset::ALL {
        assert_sample_agrees(name, with_preset(name));
    }
}

#[test]
fn merged_spread_and_stacked_popups_are_drawn_alike() {
    let mut scene = with_preset("Elemental");
    (scene.popup.crowd.merge_window, scene.popup.crowd.spread) = (0.3, true);
    assert_sample_agrees("merged and spread", scene);
    let mut scene = with_preset("Arcade");
    (scene.popup.crowd.stack, scene.popup.crowd.keep_on_screen) = (true, true);
    assert_sample_agrees("stacked", scene);
}

/// A row of rings, each thicker than the last, whose green fades from the top down.
fn painted_rings(count: u32, [red, blue]: [u8; 2]) -> RgbaImage {
    RgbaImage::from_fn(96 * count, 128, |x, y| {
        let from_middle = ((x % 96) as f32 - 47.5).hypot((y as f32 - 63.5) * 0.75);
        let inside = (42.0 - from_middle).min(from_middle - 26.0 + 2.0 * (x / 96) as f32);
        Rgba([red, 127 - y as u8, blue, (inside.clamp(0.0, 1.0) * 255.0) as u8])
    })
}

#[test]
fn icons_and_painted_digits_are_drawn_alike() {
    let art = Folder::new();
    painted_rings(1, [255, 255]).save(art.path("icon.png")).unwrap();
    painted_rings(10, [0, 255]).save(art.path("sheet.png")).unwrap();

    let mut scene = with_preset("Arcade");
    scene.popup.style.critical.icon = Some(art.path("icon.png"));
    let drawn = picture(&assert_sample_agrees("icons", scene), "game.png");
    assert!(count_of(&drawn, |[red, green, blue]| red.min(blue) > 240 && green < 128) > 100);

    let mut scene = with_preset("Classic");
    scene.popup.font.sheet = Some(art.path("sheet.png"));
    let drawn = picture(&assert_sample_agrees("painted digits", scene), "game.png");
    assert!(count_of(&drawn, |[red, _, blue]| red < 20 && blue > 200) > 100);
}

const MARKER: Color = Color::hex(0xff00ff);

/// The usual look, with another colour for its critical hits.
fn recoloured_data() -> Handoff {
    let mut scene = with_preset("Classic");
    scene.popup.colors.critical = MARKER;
    Handoff::of_data(&preview_of(scene)).unwrap()
}

#[test]
fn one_wrong_colour_is_over_the_limit() {
    let folder = Folder::new();
    write_files(&folder, &data_and_proof(with_preset("Classic")));
    write_files(&folder, &recoloured_data());
    assert!(error_of_sample(&folder) > MOST_MEAN_ERROR);
}

#[test]
fn an_export_carries_a_proof_that_the_sample_matches_and_that_never_changes() {
    let folder = Folder::new();
    folder.write("scene.toml", small_scene(""));
    let [first, second] = ["again", "."].map(|out| {
        folder.run(&format!("export scene.toml -o {out}")).expect(0);
        let read = |name| std::fs::read(folder.path(&format!("{out}/proof/{name}"))).unwrap();
        ["frame.png", "hits.tsv"].map(read)
    });
    assert!(first == second);
    assert!(error_of_sample(&folder) < MOST_MEAN_ERROR);
}

#[test]
fn damaged_data_or_hits_are_named_and_crash_nothing() {
    let (folder, handoff) = (Folder::new(), data_and_proof(with_preset("Classic")));
    for name in ["data/popups.json", "data/glyphs.json", "data/paints.png", "proof/hits.tsv"] {
        write_files(&folder, &handoff);
        folder.write(name, "hit {");
        let ran = Ran::from(&mut sample(&folder, "frame data proof/hits.tsv game.png")).expect(1);
        assert_mentions(ran.stderr, &[name.split_once('/').unwrap().1]);
    }
}

/// It is stopped even if its test fails.
struct RunningGame(Child);

impl Drop for RunningGame {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[track_caller]
fn time_until(mut is_done: impl FnMut() -> bool) -> Duration {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(30), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
    start.elapsed()
}

#[test]
fn a_running_game_logs_its_hits_and_shows_a_new_colour_within_a_second() {
    let (folder, recoloured) = (Folder::new(), recoloured_data());
    write_files(&folder, &data_and_proof(with_preset("Classic")));
    let smaller = folder.read("proof/hits.tsv").replace("size\t1280\t720", "size\t640\t360");
    folder.write("hits.tsv", smaller);
    let _game =
        RunningGame(sample(&folder, "live data hits.tsv game.png hits.jsonl 90").spawn().unwrap());

    let log = || std::fs::read_to_string(folder.path("hits.jsonl")).unwrap_or_default();
    time_until(|| folder.path("game.png").exists() && log().lines().count() > 30);
    let logged = log();
    let whole_lines = &logged[..logged.rfind('\n').unwrap()];
    assert!(read_log(whole_lines).unwrap().rows.len() >= 30);
    let has_marker = || count_of(&picture(&folder, "game.png"), |it| it == MARKER.0) > 20;
    assert!(!has_marker());

    write_files(&folder, &recoloured);
    let delay = time_until(has_marker);
    println!("the colour showed after {delay:?}");
    assert!(delay < Duration::from_secs(1), "{delay:?}");
}
