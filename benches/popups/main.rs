//! The popup path beside glyphon: the same hits, text, size and motion, at 1080p.
//!
//! `cargo bench --bench popups -- 10000` runs one count, and `-- logs` the hit logs.

mod baseline;
mod logs;
#[path = "../measure/mod.rs"]
mod measure;

use std::time::{Duration, Instant};

use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::frame::PopupLayer;
use curtaincall::internals::popup::{Playback, Style};
use curtaincall::internals::project::{FileNeeds, Preview, Project};
use curtaincall::internals::render::{COLOR_FORMAT, Fonts, Gpu, PopupPainter, flat_pass};
use curtaincall::internals::scene::Document;
use glam::{UVec2, uvec2};
use measure::figure;

const SIZE: UVec2 = uvec2(1920, 1080);
const FRAME: Ticks = Ticks(1_000_000 / 60);
const WARM_UP_FRAMES: usize = 2;

/// One way of getting the live popups onto the screen.
trait Path {
    /// Work that is left out of the timing.
    fn untimed(&mut self, _now: Ticks) {}
    fn prepare(&mut self, gpu: &Gpu, now: Ticks);
    fn draw(&self, pass: &mut wgpu::RenderPass);
}

struct Ours {
    preview: Shared<Preview>,
    playback: Playback,
    painter: PopupPainter,
    fonts: Fonts,
}

impl Path for Ours {
    /// Applies the frame's hits, drains and culls them, and writes the ring.
    fn prepare(&mut self, gpu: &Gpu, now: Ticks) {
        self.playback.go_to(now);
        let stage = self.preview.stage();
        let scene = &self.preview.scene;
        let (popups, view) =
            (PopupLayer::of(&self.preview, &self.playback), stage.photo_view(16.0 / 9.0));
        self.painter.prepare(gpu, &mut self.fonts, &popups, &view, scene.formation.origin, SIZE);
    }

    fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.painter.draw(pass);
    }
}

impl Ours {
    fn new(gpu: &Gpu, preview: Shared<Preview>) -> Self {
        Self {
            playback: preview.playback(),
            preview,
            painter: PopupPainter::new(gpu),
            fonts: Fonts::default(),
        }
    }
}

/// Five-digit hits on 100 enemies. Popups live for a second, so the rate is the live count.
fn battle(live: usize, overrides: &[String]) -> Shared<Preview> {
    let text = format!(
        "format = 1
         camera.min_distance = 2500
         camera.pitch = -35
         hits = {{ rate = {live}, duration = 4, amount = 30000, spread = 0.2, enemies_at = [400, 0] }}
         enemy_type = [{{ id = 1, count = 100, radius = 5, health = 60000 }}]"
    );
    Project::new(Document::parse(&text, None, overrides).unwrap(), FileNeeds::Pictures)
        .preview()
        .clone()
}

/// The CPU time up to a finished command buffer, and the time until the device has drawn it.
fn time_frame(
    gpu: &Gpu,
    target: &wgpu::TextureView,
    path: &mut dyn Path,
    now: Ticks,
    drawn: bool,
) -> [Duration; 2] {
    path.untimed(now);
    let started = Instant::now();
    path.prepare(gpu, now);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    path.draw(&mut flat_pass(
        &mut encoder,
        "popups",
        target,
        wgpu::LoadOp::Clear(wgpu::Color::BLACK),
    ));
    let commands = encoder.finish();
    let cpu = started.elapsed();
    gpu.queue.submit(drawn.then_some(commands));
    gpu.wait().unwrap();
    [cpu, started.elapsed()]
}

/// Each path's median CPU and whole-frame milliseconds. The paths take turns, frame by frame.
///
/// Frames that are not `drawn` are recorded and dropped. A software rasteriser then leaves the
/// processor's caches alone, as a real GPU would.
fn compare<const N: usize>(
    gpu: &Gpu,
    mut paths: [&mut dyn Path; N],
    frames: usize,
    drawn: bool,
) -> [[f64; 2]; N] {
    let target =
        gpu.texture("bench", SIZE, COLOR_FORMAT, 1, wgpu::TextureUsages::RENDER_ATTACHMENT);
    let mut now = Ticks::from_secs(1.5);
    let mut one_frame = |_| {
        now = now + FRAME;
        paths.each_mut().map(|path| time_frame(gpu, &target, *path, now, drawn))
    };
    let timings: Vec<_> = (0..WARM_UP_FRAMES + frames).map(&mut one_frame).collect();
    std::array::from_fn(|path| {
        [0, 1].map(|measure| {
            let mut times: Vec<_> =
                timings[WARM_UP_FRAMES..].iter().map(|frame| frame[path][measure]).collect();
            times.sort_unstable();
            times[frames / 2].as_secs_f64() * 1e3
        })
    })
}

/// A software rasteriser has time for only a few frames.
fn frames_on(gpu: &Gpu, in_software: usize) -> usize {
    if gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu { in_software } else { 61 }
}

fn ratio(theirs: f64, ours: f64) -> String {
    format!("{} / {} = {}×", figure(theirs), figure(ours), figure(theirs / ours))
}

fn beside_glyphon(gpu: &Gpu, live: usize, frames: usize) {
    let no_outline =
        Style::ALL.map(|style| format!("popup.style.{}.outline=0", style.name().english()));
    let (mut ours, mut bare) =
        (Ours::new(gpu, battle(live, &[])), Ours::new(gpu, battle(live, &no_outline)));
    let mut glyphon = baseline::Glyphon::new(gpu, battle(live, &[]));
    let [[their_cpu, their_frame], [our_cpu, our_frame], [_, bare_frame]] =
        compare(gpu, [&mut glyphon, &mut ours, &mut bare], frames, true);
    assert!(ours.playback.live().serials().len().abs_diff(live) <= 1);
    assert!(glyphon.on_screen() * 100 >= live * 99, "only {} are on screen", glyphon.on_screen());
    let [[their_alone, _]] =
        compare(gpu, [&mut baseline::Glyphon::new(gpu, battle(live, &[]))], 31, false);
    let [[our_alone, _]] = compare(gpu, [&mut Ours::new(gpu, battle(live, &[]))], 31, false);
    println!(
        "| {live} | {} | {} | {} | {}× |",
        ratio(their_cpu, our_cpu),
        ratio(their_alone, our_alone),
        ratio(their_frame, our_frame),
        figure(their_frame / bare_frame)
    );
}

fn a_million(gpu: &Gpu) {
    const LIVE: usize = 1_000_000;
    let mut ours = Ours::new(gpu, battle(LIVE, &[]));
    let [[cpu, frame]] = compare(gpu, [&mut ours], frames_on(gpu, 1), true);
    let bytes = ours.painter.ring_bytes() as f64 / LIVE as f64;
    println!(
        "\n{LIVE} live: CPU {cpu:.1} ms, frame {frame:.1} ms, {bytes:.1} bytes of GPU memory each"
    );
}

fn main() {
    let gpu = Gpu::headless().expect("the benchmark needs an adapter");
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let wanted = |part: &str| only.as_deref().is_none_or(|only| only == part);
    // First, while the process's peak memory is still the log's own.
    if wanted("logs") {
        logs::run();
    }
    println!(
        "\n{}, {} threads, median ms a frame\n",
        gpu.description(),
        rayon::current_num_threads()
    );
    println!(
        "| Live popups | CPU, glyphon / ours | CPU, frames not drawn | Whole frame | With no outline |"
    );
    println!("| ---: | ---: | ---: | ---: | ---: |");
    for (live, frames) in [(1_000, 61), (10_000, 21), (100_000, 5)] {
        if wanted(&live.to_string()) {
            beside_glyphon(&gpu, live, frames_on(&gpu, frames));
        }
    }
    if wanted("1000000") {
        a_million(&gpu);
    }
}
