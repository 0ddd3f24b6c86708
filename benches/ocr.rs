//! Holds "legible" against a reader that knows nothing of it: Tesseract, which must be installed.
//!
//! Each trial is a random look, good or bad, on the demo's stream. Frames of the player's view are drawn
//! at 1080p. Each popup's box is cut out, and counts as read if Tesseract gives exactly its text.
//!
//! `cargo bench --bench ocr -- SEED [FOLDER]` tries other looks, and saves the misses into the folder.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use curtaincall::internals::analysis::legibility::{GlancedPopup, Loss};
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::checks::{PopupReport, Scope};
use curtaincall::internals::export::clip::{Filming, Viewpoint};
use curtaincall::internals::frame::Play;
use curtaincall::internals::popup::{Style, random};
use curtaincall::internals::project::{FileNeeds, Project};
use curtaincall::internals::render::Renderer;
use curtaincall::internals::scene::Document;
use glam::{UVec2, Vec2, uvec2};
use image::imageops::{self, FilterType};
use image::{GrayImage, Luma, Rgb, RgbImage};
use rayon::prelude::*;

const SIZE_PX: UVec2 = uvec2(1920, 1080);
const TRIALS: usize = 48;
const FRAMES: u32 = 2;
/// Longer than a popup's life, so that none is counted twice.
const FRAME_INTERVAL_SECS: f64 = 1.1;
/// The first is the built-in one, and the last has hairlines.
const FONTS: [&str; 4] = ["", "DejaVu Serif", "DejaVu Sans Mono", "DejaVu Sans Light"];

struct Dice {
    seed: i64,
    trial: usize,
    rolls: u8,
}

impl Dice {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.rolls += 1;
        low + (high - low) * random(self.seed, self.trial, self.rolls)
    }

    fn chance(&mut self, share: f64) -> bool {
        self.between(0.0, 1.0) < share
    }

    fn color(&mut self, darkest: f64, lightest: f64) -> String {
        let [red, green, blue] = [(); 3].map(|()| self.between(darkest, lightest) as u8);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

/// As `--set` takes them. A busy backdrop is written into `folder`.
fn random_settings(dice: &mut Dice, folder: &Path) -> Vec<String> {
    let mut settings = vec![
        format!("hits.seed={}", dice.trial),
        format!("hits.rate={}", dice.between(8.0, 20.0)),
        format!("popup.text_scale={}", dice.between(170.0, 450.0)),
        format!("popup.crowd.spread={}", dice.chance(0.7)),
    ];
    let (fill, outline_color) = match dice.between(0.0, 1.0) {
        ..0.55 => (dice.color(130.0, 256.0), dice.color(0.0, 60.0)),
        ..0.7 => (dice.color(0.0, 90.0), dice.color(180.0, 256.0)),
        _ => (dice.color(0.0, 256.0), dice.color(0.0, 256.0)),
    };
    let mut style = vec![
        format!("outline={}", dice.between(-0.05, 0.2).max(0.0)),
        format!("outline_color={outline_color}"),
    ];
    style.extend(dice.chance(0.25).then(|| format!("gradient_to={}", dice.color(0.0, 256.0))));
    style.extend(dice.chance(0.2).then(|| format!("glow={}", dice.between(0.3, 1.0))));
    if dice.chance(0.3) {
        style.push(format!("flash_color={}", dice.color(0.0, 256.0)));
        style.push(format!(
            "flash=[{{time=0,value=1}},{{time={},value=0}}]",
            dice.between(0.3, 1.0)
        ));
    }
    for tier in Style::ALL.map(Style::key) {
        settings.push(format!("popup.colors.{tier}={fill}"));
        settings.extend(style.iter().map(|setting| format!("popup.style.{tier}.{setting}")));
    }
    if dice.chance(0.3) {
        settings.push(format!(
            "popup.motion.opacity=[{{time=0,value=1}},{{time=1,value={}}}]",
            dice.between(0.0, 0.6)
        ));
    }
    let font = FONTS[dice.between(-2.0, FONTS.len() as f64) as usize];
    settings.extend((!font.is_empty()).then(|| format!("popup.font.family={font}")));
    if dice.chance(0.25) {
        settings.push("popup.size.behind_geometry=true".into());
        settings.push(format!("popup.motion.offset=0,{}", dice.between(-200.0, 0.0)));
    } else if dice.chance(0.45) {
        let (cell_px, lightest) = (dice.between(6.0, 90.0) as u32, dice.between(120.0, 256.0));
        let cell = |x: u32, y: u32| (y / cell_px * SIZE_PX.x + x / cell_px) as usize;
        let busy = RgbImage::from_fn(SIZE_PX.x, SIZE_PX.y, |x, y| {
            Rgb([0, 1, 2].map(|it| (random(1, cell(x, y), it) * lightest) as u8))
        });
        let path = folder.join("busy.png");
        busy.save(&path).unwrap();
        settings.push(format!("display.backdrop={}", path.display()));
    }
    settings
}

/// At the size that Tesseract is trained on.
fn cut_out(frame: &RgbImage, popup: &GlancedPopup) -> RgbImage {
    const DIGIT_HEIGHT_PX: f32 = 36.0;
    const MARGIN_DIGIT_HEIGHTS: f32 = 0.12;
    let height_px = popup.bounds.size().y;
    let bounds = popup.bounds.expanded(Vec2::splat(MARGIN_DIGIT_HEIGHTS * height_px));
    let [min, max] = [bounds.min, bounds.max].map(|it| it.round().as_uvec2().min(SIZE_PX - 1));
    let size = (max - min).max(UVec2::ONE);
    let part = imageops::crop_imm(frame, min.x, min.y, size.x, size.y).to_image();
    let size = (size.as_vec2() * DIGIT_HEIGHT_PX / height_px).as_uvec2().max(UVec2::ONE);
    imageops::resize(&part, size.x, size.y, FilterType::CatmullRom)
}

/// Tesseract wants black ink on white paper, and is not told which shade is the ink. So it gets the picture
/// cut at three levels, each both ways round, with and without whatever runs in from the edge.
fn as_print(picture: &RgbImage) -> Vec<GrayImage> {
    const BORDER_PX: u32 = 16;
    let grey = imageops::grayscale(picture);
    let (width, height) = grey.dimensions();
    let [darkest, lightest] =
        [grey.iter().min(), grey.iter().max()].map(|level| f32::from(*level.unwrap()));
    let print = |share: f32, is_ink_light: bool, clears_edges: bool| {
        let level = darkest + (lightest - darkest) * share;
        let mut ink = GrayImage::from_fn(width, height, |x, y| {
            Luma([u8::from((f32::from(grey[(x, y)][0]) > level) == is_ink_light)])
        });
        let mut to_clear: Vec<_> =
            (0..width).flat_map(|x| [(x, 0), (x, height - 1)]).filter(|_| clears_edges).collect();
        while let Some((x, y)) = to_clear.pop() {
            if ink
                .get_pixel_mut_checked(x, y)
                .is_some_and(|pixel| std::mem::take(&mut pixel[0]) == 1)
            {
                to_clear.extend([
                    (x + 1, y),
                    (x.wrapping_sub(1), y),
                    (x, y + 1),
                    (x, y.wrapping_sub(1)),
                ]);
            }
        }
        GrayImage::from_fn(width + 2 * BORDER_PX, height + 2 * BORDER_PX, |x, y| {
            let pixel = ink.get_pixel_checked(x.wrapping_sub(BORDER_PX), y.wrapping_sub(BORDER_PX));
            Luma([if pixel == Some(&Luma([1])) { 0 } else { u8::MAX }])
        })
    };
    let ways = [(true, true), (true, false), (false, true), (false, false)];
    [0.3, 0.5, 0.7]
        .into_iter()
        .flat_map(|share| ways.map(|(is_light, clears)| print(share, is_light, clears)))
        .collect()
}

/// Whether each picture is read. One run of Tesseract takes them all, since it is slow to start.
fn read(pictures: &[(GlancedPopup, RgbImage)]) -> Vec<bool> {
    let folder = tempfile::tempdir().unwrap();
    let prints: Vec<_> = pictures.iter().flat_map(|(_, picture)| as_print(picture)).collect();
    let save = |(index, print): (usize, &GrayImage)| {
        let path = folder.path().join(format!("{index}.png"));
        print.save(&path).unwrap();
        format!("{}\n", path.display())
    };
    let list = folder.path().join("list.txt");
    std::fs::write(&list, prints.iter().enumerate().map(save).collect::<String>()).unwrap();
    let output = Command::new("tesseract")
        .arg(list)
        .args([
            "stdout",
            "--psm",
            "7",
            "-c",
            "tessedit_char_whitelist=0123456789",
            "-c",
            "tessedit_do_invert=0",
            "tsv",
        ])
        .env("OMP_THREAD_LIMIT", "1")
        .output()
        .expect(
            "the benchmark needs Tesseract: scripts/install-deps tesseract-ocr fonts-dejavu-extra",
        );
    // Tesseract crashes on a few pictures of noise. Those count as unread, and the rest are tried again.
    if !output.status.success() {
        let (first, second) = pictures.split_at(pictures.len() / 2);
        return if first.is_empty() { vec![false] } else { [read(first), read(second)].concat() };
    }
    let mut pages = vec![String::new(); prints.len()];
    for line in String::from_utf8_lossy(&output.stdout).lines().skip(1) {
        let [_, page, .., word] = line.split('\t').collect::<Vec<_>>()[..] else { continue };
        pages[page.parse::<usize>().unwrap() - 1] += word.trim();
    }
    let tries = pages.chunks(prints.len() / pictures.len());
    pictures.iter().zip(tries).map(|((popup, _), tries)| tries.contains(&popup.text)).collect()
}

fn run_trial(mut dice: Dice, renderer: &mut Option<Renderer>) -> Vec<(GlancedPopup, RgbImage)> {
    let folder = tempfile::tempdir().unwrap();
    let mut settings = random_settings(&mut dice, folder.path());
    settings
        .extend(["hits.play=stream", "hits.duration=3", "camera.screens=16:9"].map(String::from));
    let mut project = Project::new(Document::open(None, &settings).unwrap(), FileNeeds::Pictures);
    project.load_files(|file| file.load(&Default::default())).unwrap();
    let preview = project.preview();
    let report =
        PopupReport::in_play(&Scope::of(preview), None, renderer, &Default::default()).unwrap();
    let request = &report.dungeons[0].request;
    let renderer = renderer.as_mut().expect("the benchmark needs an adapter");
    let mut filming = Filming::new(Play::of_stage(preview), Viewpoint::Player, SIZE_PX);
    let mut pictures = Vec::new();
    for index in 1..=FRAMES {
        let time = Ticks::from_secs(f64::from(index) * FRAME_INTERVAL_SECS);
        let frame = filming.picture(time, renderer, &mut None).unwrap();
        pictures.extend(
            request
                .glance(&request.sights[0], time)
                .into_iter()
                .map(|it| (it.clone(), cut_out(&frame, &it))),
        );
    }
    pictures
}

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let seed =
        arguments.next().map_or(100, |seed| seed.parse().expect("the seed must be a whole number"));
    let folder_of_misses = arguments.next();
    let mut renderer = None;
    let pictures: Vec<_> = (0..TRIALS)
        .flat_map(|trial| run_trial(Dice { seed, trial, rolls: 0 }, &mut renderer))
        .collect();
    let outcomes: Vec<_> = pictures.par_chunks(25).flat_map(read).collect();

    let mut counts: BTreeMap<&str, [usize; 2]> = BTreeMap::new();
    for (index, ((popup, picture), is_read)) in pictures.iter().zip(outcomes).enumerate() {
        let [popups, read] = counts.entry(popup.loss.map_or("legible", Loss::key)).or_default();
        *popups += 1;
        *read += usize::from(is_read);
        if let Some(folder) = folder_of_misses.as_ref().filter(|_| popup.loss.is_none() && !is_read)
        {
            picture.save(format!("{folder}/{index:04}_{}.png", popup.text)).unwrap();
        }
    }
    println!("| Our judgement | Popups | Tesseract reads |\n| --- | ---: | ---: |");
    for (judgement, [popups, read]) in &counts {
        println!("| {judgement} | {popups} | {}% |", 100 * read / popups);
    }
    let [legible, read] = counts["legible"];
    println!(
        "\nOf those that we call legible, it cannot read {:.1}%.",
        100.0 * (legible - read) as f64 / legible as f64
    );
}
