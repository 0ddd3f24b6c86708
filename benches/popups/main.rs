//! The popup path beside glyphon: the same hits, text, size and motion, at 1080p.
//!
//! `cargo bench --bench popups -- 10000` runs one count, `-- spread` another layout, `-- elemental` the richest look,
//! `-- bare` the default with no outline, `-- judging` the check of legibility, and `-- logs` the hit logs.
//! With `--features vello`, `-- vello` compares with the two renderers that draw an outline too.

mod judging;
mod logs;
#[path = "../measure/mod.rs"]
mod measure;
mod shaped;
mod timing;
mod with_glyphon;
#[cfg(feature = "vello")]
mod with_vello;

use curtaincall::internals::base::language::Language;
use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::frame::PopupLayer;
use curtaincall::internals::popup::{Playback, Sight, Style};
use curtaincall::internals::project::{FileNeeds, Preview, Project};
use curtaincall::internals::render::{Gpu, PopupCanvas, PopupPainter};
use curtaincall::internals::scene::{Document, PopupSettings, Preset, TierInScene};
use glam::{UVec2, dvec2, uvec2};
use measure::figure;
use timing::{Commands, FrameTime, PopupPath, median_times};
use with_glyphon::GlyphonPath;

const SIZE_PX: UVec2 = uvec2(1920, 1080);
const ASPECT: f64 = 16.0 / 9.0;
const DRAWN_FRAMES_ON_A_GPU: usize = 61;
const DROPPED_FRAMES: usize = 31;
const MILLION: usize = 1_000_000;
/// Each count of live popups, with the frames that a software rasteriser has time for.
const COUNTS: [(usize, usize); 3] = [(1_000, 61), (10_000, 21), (100_000, 5)];

struct OurPath {
    preview: Shared<Preview>,
    playback: Playback,
    painter: PopupPainter,
}

impl OurPath {
    fn new(gpu: &Gpu, preview: Shared<Preview>) -> Self {
        Self {
            playback: Playback::new(
                preview.combat().clone(),
                Some(Shared::new(Sight::through(
                    preview.stage().photo_view(f64::from(SIZE_PX.x) / f64::from(SIZE_PX.y)),
                ))),
            ),
            preview,
            painter: PopupPainter::new(gpu),
        }
    }
}

impl PopupPath for OurPath {
    /// Applies the frame's hits, drains and culls them, and writes the ring.
    fn prepare(&mut self, gpu: &Gpu, now: Ticks) {
        self.playback.go_to(now);
        let popups = PopupLayer::of(&self.preview, &self.playback);
        let view = self.preview.stage().photo_view(ASPECT);
        let focus = self.preview.scene.unlisted_dungeon.spot.origin;
        self.painter.prepare(gpu, &popups, &view, focus, SIZE_PX);
    }

    fn draw(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, canvas: PopupCanvas) {
        self.painter.draw(gpu, encoder, canvas);
    }
}

/// Five-digit hits on 100 enemies. Popups live for a second, so the rate is the live count.
fn battle(live: usize, edit: fn(&mut PopupSettings)) -> Shared<Preview> {
    let text = format!(
        "format = 1
         camera.min_distance = 2500
         camera.pitch = -35
         hits = {{ rate = {live}, duration = 4, amount = 30000, spread = 0.2, enemies_at = [400, 0] }}
         enemy_type = [{{ id = 1, count = 100, radius = 5, health = 60000 }}]"
    );
    let mut opened = Document::parse(&text, None, &[]).unwrap();
    edit(&mut opened.scene.popup);
    Project::new(opened, FileNeeds::Pictures).preview().clone()
}

/// The enemies already span the screen's width. Starting anywhere in a tall box, the same hits fill its height too.
fn spread_over_the_screen(popup: &mut PopupSettings) {
    popup.motion.area = dvec2(200.0, 1200.0);
}

/// This is all that glyphon draws.
fn without_outlines(popup: &mut PopupSettings) {
    Style::ALL.iter().for_each(|tier| tier.parts_mut(popup).1.outline = 0.0);
}

fn elemental_and_spread(popup: &mut PopupSettings) {
    let elemental = Preset::ALL.iter().find(|preset| preset.name == "Elemental").unwrap();
    *popup = popup.with_preset(&elemental.look(Language::English));
    popup.crowd.spread = true;
}

/// A software rasteriser has time for only a few frames.
fn frames_to_draw(gpu: &Gpu, in_software: usize) -> usize {
    let is_software = gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
    if is_software { in_software } else { DRAWN_FRAMES_ON_A_GPU }
}

fn ratio(theirs: f64, ours: f64) -> String {
    format!("{} / {} = {}×", figure(theirs), figure(ours), figure(theirs / ours))
}

/// Prints a row of the table.
fn compare_with_glyphon(
    gpu: &Gpu,
    live: usize,
    frame_count: usize,
    layout: fn(&mut PopupSettings),
) {
    let new_ours = || OurPath::new(gpu, battle(live, layout));
    let new_glyphon = || GlyphonPath::new(gpu, battle(live, layout));

    let mut ours = new_ours();
    let mut plain = new_ours();
    plain.painter.skips_covered = false;
    let mut glyphon = new_glyphon();
    let [their_drawn, our_drawn, plain_drawn] =
        median_times(gpu, [&mut glyphon, &mut ours, &mut plain], frame_count, Commands::Drawn);
    // The comparison is fair only if the popups are all there, and nearly all in the picture.
    assert!(ours.playback.live().serials().len().abs_diff(live) <= 1);
    assert!(glyphon.on_screen * 100 >= live * 99, "only {} are on screen", glyphon.on_screen);

    let [their_dropped] =
        median_times(gpu, [&mut new_glyphon()], DROPPED_FRAMES, Commands::Dropped);
    let [our_dropped] = median_times(gpu, [&mut new_ours()], DROPPED_FRAMES, Commands::Dropped);
    println!(
        "| {live} | {} | {} | {} | {}× |",
        ratio(their_drawn.cpu_ms, our_drawn.cpu_ms),
        ratio(their_dropped.cpu_ms, our_dropped.cpu_ms),
        ratio(their_drawn.whole_ms, our_drawn.whole_ms),
        figure(their_drawn.whole_ms / plain_drawn.whole_ms)
    );
}

/// Prints a row of the second table.
fn compare_with_the_default_look(gpu: &Gpu, hits_per_sec: usize, frame_count: usize) {
    let new_paths = || {
        [|_: &mut _| {}, elemental_and_spread]
            .map(|look| OurPath::new(gpu, battle(hits_per_sec, look)))
    };
    let [mut plain, mut rich] = new_paths();
    let [plain_drawn, rich_drawn] =
        median_times(gpu, [&mut plain, &mut rich], frame_count, Commands::Drawn);
    let [mut plain, mut rich] = new_paths();
    let [plain_dropped, rich_dropped] =
        median_times(gpu, [&mut plain, &mut rich], DROPPED_FRAMES, Commands::Dropped);
    println!(
        "| {hits_per_sec} | {} | {} |",
        ratio(rich_dropped.cpu_ms, plain_dropped.cpu_ms),
        ratio(rich_drawn.whole_ms, plain_drawn.whole_ms)
    );
}

fn time_a_million(gpu: &Gpu) {
    let mut ours = OurPath::new(gpu, battle(MILLION, |_| {}));
    let [FrameTime { cpu_ms, whole_ms }] =
        median_times(gpu, [&mut ours], frames_to_draw(gpu, 1), Commands::Drawn);
    let bytes_each = ours.painter.ring_bytes() as f64 / MILLION as f64;
    println!(
        "\n{MILLION} live: CPU {cpu_ms:.1} ms, frame {whole_ms:.1} ms, {bytes_each:.1} bytes of GPU memory each"
    );
}

fn main() {
    let gpu = Gpu::headless().expect("the benchmark needs an adapter");
    let chosen_part = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let is_wanted = |part: &str| chosen_part.as_deref().is_none_or(|chosen| chosen == part);
    // The logs come first, while the process's peak memory is still their own.
    if is_wanted("logs") {
        logs::print_table();
    }

    if is_wanted("judging") {
        judging::print_table();
    }

    let threads = rayon::current_num_threads();
    println!("\n{}, {threads} threads, median ms a frame\n", gpu.description());
    println!(
        "| Live popups | CPU, glyphon / ours | CPU, frames not drawn | Whole frame | With the plain draw |"
    );
    println!("| ---: | ---: | ---: | ---: | ---: |");
    for (live, frames_in_software) in COUNTS {
        if is_wanted(&live.to_string()) {
            compare_with_glyphon(&gpu, live, frames_to_draw(&gpu, frames_in_software), |_| {});
        }
    }
    let others: [(_, _, fn(&mut _)); 2] = [
        ("spread", "Spread over the screen", spread_over_the_screen),
        ("bare", "With no outline", without_outlines),
    ];
    for (_, title, edit) in others.into_iter().filter(|(part, ..)| is_wanted(part)) {
        println!("| {title} | | | | |");
        for (live, frames_in_software) in COUNTS {
            compare_with_glyphon(&gpu, live, frames_to_draw(&gpu, frames_in_software), edit);
        }
    }
    #[cfg(feature = "vello")]
    if is_wanted("vello") {
        with_vello::print_table(&gpu);
    }
    if is_wanted("elemental") {
        println!("\n| Hits a second | CPU, Elemental with spread / default | Whole frame |");
        println!("| ---: | ---: | ---: |");
        for (hits_per_sec, frames_in_software) in COUNTS {
            compare_with_the_default_look(
                &gpu,
                hits_per_sec,
                frames_to_draw(&gpu, frames_in_software),
            );
        }
    }
    if is_wanted(&MILLION.to_string()) {
        time_a_million(&gpu);
    }
}
