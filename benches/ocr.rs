//! Holds "legible" against a reader that knows nothing of it: Tesseract, which must be installed.
//!
//! Frames of the player's view are drawn at 1080p. Each popup's box is cut out, and counts as read
//! if Tesseract gives exactly its text.

use std::collections::BTreeMap;
use std::process::Command;

use curtaincall::internals::analysis::legibility::LegibilityRequest;
use curtaincall::internals::analysis::legibility::{GlancedPopup, Loss};
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::export::clip::{Filming, Viewpoint};
use curtaincall::internals::frame::Play;
use curtaincall::internals::project::{FileNeeds, Project};
use curtaincall::internals::render::{Gpu, Renderer};
use curtaincall::internals::scene::Document;
use glam::{UVec2, Vec2, uvec2};
use image::imageops::{self, FilterType};
use image::{GrayImage, Luma, RgbImage};
use rayon::prelude::*;

const SIZE_PX: UVec2 = uvec2(1920, 1080);
const FRAMES: u32 = 12;
/// Longer than a popup's life, so that none is counted twice.
const FRAME_INTERVAL_SECS: f64 = 1.1;

/// The demo's stream, made harder to read in one way after another.
const TRIALS: [&[&str]; 5] = [
    &["hits.rate=6"],
    &["hits.rate=30"],
    &["hits.rate=30", "popup.crowd.spread=true"],
    &["hits.rate=6", "popup.text_scale=100"],
    &["hits.rate=6", "popup.motion.offset=0,420"],
];

/// Black ink on white paper, at the size that Tesseract is trained on.
fn cut_out(frame: &RgbImage, popup: &GlancedPopup) -> GrayImage {
    const DIGIT_HEIGHT_PX: f32 = 36.0;
    const MARGIN_DIGIT_HEIGHTS: f32 = 0.12;
    const BORDER_PX: u32 = 16;
    /// Every fill has a channel that is brighter than this, and the outline has none.
    const INK_LEVEL: u8 = 200;

    let height_px = popup.bounds.size().y;
    let bounds = popup.bounds.expanded(Vec2::splat(MARGIN_DIGIT_HEIGHTS * height_px));
    let [min, max] = [bounds.min, bounds.max].map(|it| it.round().as_uvec2().min(SIZE_PX));
    let size = max - min;
    let part = imageops::crop_imm(frame, min.x, min.y, size.x, size.y).to_image();
    let size = (size.as_vec2() * DIGIT_HEIGHT_PX / height_px).as_uvec2();
    let scaled = imageops::resize(&part, size.x, size.y, FilterType::CatmullRom);
    GrayImage::from_fn(size.x + 2 * BORDER_PX, size.y + 2 * BORDER_PX, |x, y| {
        let pixel = scaled.get_pixel_checked(x.wrapping_sub(BORDER_PX), y.wrapping_sub(BORDER_PX));
        let is_ink = pixel.is_some_and(|pixel| pixel.0.iter().any(|&level| level > INK_LEVEL));
        Luma([if is_ink { 0 } else { u8::MAX }])
    })
}

fn read_line(picture: &GrayImage) -> String {
    let file = tempfile::NamedTempFile::with_suffix(".png").unwrap();
    picture.save(file.path()).unwrap();
    let output = Command::new("tesseract")
        .arg(file.path())
        .args(["stdout", "--psm", "7", "-c", "tessedit_char_whitelist=0123456789"])
        .env("OMP_THREAD_LIMIT", "1")
        .output()
        .expect("the benchmark needs Tesseract: scripts/install-deps tesseract-ocr");
    String::from_utf8_lossy(&output.stdout).trim().into()
}

/// For each popup in a trial's frames, what it is lost to and whether Tesseract reads it.
fn run_trial(settings: &[&str], renderer: &mut Renderer) -> Vec<(Option<Loss>, bool)> {
    let shared = ["hits.play=stream", "hits.duration=20", "camera.screens=16:9"];
    let overrides: Vec<_> = shared.iter().chain(settings).map(|it| it.to_string()).collect();
    let project = Project::new(Document::open(None, &overrides).unwrap(), FileNeeds::Pictures);
    let preview = project.preview();
    let play = Play::of_stage(preview);
    let sights = play.sights(&preview.scene.camera.screens, &Default::default()).unwrap();
    let request = LegibilityRequest::new(&preview.scene, preview.combat().clone(), sights);
    let mut filming = Filming::new(play, Viewpoint::Player, SIZE_PX);
    let mut target = None;
    let mut outcomes = Vec::new();
    for index in 1..=FRAMES {
        let time = Ticks::from_secs(f64::from(index) * FRAME_INTERVAL_SECS);
        let frame = filming.picture(time, renderer, &mut target).unwrap();
        let popups = request.glance(&request.sights[0], time);
        outcomes.par_extend(
            popups.par_iter().map(|it| (it.loss, read_line(&cut_out(&frame, it)) == it.text)),
        );
    }
    outcomes
}

fn main() {
    let mut renderer = Renderer::new(Gpu::headless().expect("the benchmark needs an adapter"));
    let outcomes: Vec<_> = TRIALS.iter().flat_map(|it| run_trial(it, &mut renderer)).collect();
    let mut counts: BTreeMap<&str, [usize; 2]> = BTreeMap::new();
    for (loss, is_read) in &outcomes {
        let [popups, read] = counts.entry(loss.map_or("legible", Loss::key)).or_default();
        *popups += 1;
        *read += usize::from(*is_read);
    }
    println!("| Our judgement | Popups | Tesseract reads |\n| --- | ---: | ---: |");
    for (judgement, [popups, read]) in counts {
        println!("| {judgement} | {popups} | {}% |", 100 * read / popups);
    }
    let agreed = outcomes.iter().filter(|(loss, is_read)| loss.is_none() == *is_read).count();
    println!("\nThey agree on {agreed} of {} popups.", outcomes.len());
}
