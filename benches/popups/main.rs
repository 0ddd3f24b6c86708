//! The popup path beside glyphon: the same hits, text, size and motion, at 1080p.
//!
//! `cargo bench --bench popups -- 10000` runs one count.

mod baseline;

use std::time::{Duration, Instant};

use curtaincall::internals::assets::Assets;
use curtaincall::internals::frame::{Frame, Layers};
use curtaincall::internals::preview::Preview;
use curtaincall::internals::render::{COLOR_FORMAT, Fonts, Gpu, PopupPainter, flat_pass};
use curtaincall::internals::scene::Document;
use curtaincall::internals::time::Ticks;
use glam::{UVec2, uvec2};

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
    preview: Preview,
    painter: PopupPainter,
}

impl Path for Ours {
    /// Applies the frame's hits, drains and culls them, and writes the ring.
    fn prepare(&mut self, gpu: &Gpu, now: Ticks) {
        self.preview.playback.go_to(now);
        let frame = photo(&self.preview);
        self.painter.prepare(
            gpu,
            &frame.popups.unwrap(),
            &frame.world.view,
            frame.world.focus,
            SIZE,
        );
    }

    fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.painter.draw(pass);
    }
}

/// Five-digit hits on 100 enemies. Popups live for a second, so the rate is the live count.
fn battle(live: usize) -> Preview {
    let text = format!(
        "format = 1
         camera.min_distance = 2500
         camera.pitch = -35
         hits = {{ rate = {live}, duration = 4, amount = 30000, spread = 0.2, enemies_at = [400, 0] }}
         enemy_type = [{{ id = 1, count = 100, radius = 5, health = 60000 }}]"
    );
    Preview::new(Document::parse(&text, None, &[]).unwrap().scene, &Assets::default())
}

fn photo(preview: &Preview) -> Frame<'_> {
    // Only the popups are drawn, so the rest of the frame is left empty.
    let view = preview.stage.photo_view(16.0 / 9.0);
    let empty = Layers { names: false, fight: false, ..Layers::PHOTO };
    let (playback, settings) = (&preview.playback, &preview.scene.popup);
    let popups = curtaincall::internals::frame::Popups {
        live: playback.live(),
        now: playback.now(),
        settings,
    };
    Frame { popups: Some(popups), ..Frame::new(preview, view, SIZE, &empty) }
}

/// The CPU time up to a finished command buffer, and the time until the device has drawn it.
fn time_frame(
    gpu: &Gpu,
    target: &wgpu::TextureView,
    path: &mut dyn Path,
    now: Ticks,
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
    gpu.queue.submit([commands]);
    gpu.wait().unwrap();
    [cpu, started.elapsed()]
}

/// Each path's median CPU and whole-frame milliseconds. The paths take turns, frame by frame.
fn compare<const N: usize>(
    gpu: &Gpu,
    mut paths: [&mut dyn Path; N],
    frames: usize,
) -> [[f64; 2]; N] {
    let target =
        gpu.texture("bench", SIZE, COLOR_FORMAT, 1, wgpu::TextureUsages::RENDER_ATTACHMENT);
    let mut now = Ticks::from_secs(1.5);
    let mut one_frame = |_| {
        now = now + FRAME;
        paths.each_mut().map(|path| time_frame(gpu, &target, *path, now))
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

fn main() {
    let gpu = Gpu::headless().expect("the benchmark needs an adapter");
    let only: Option<usize> = std::env::args().find_map(|argument| argument.parse().ok());
    println!(
        "{}, {} threads, median ms a frame\n",
        gpu.description(),
        rayon::current_num_threads()
    );
    println!("| Live popups | glyphon CPU | Our CPU | Ratio | glyphon frame | Our frame | Ratio |");
    println!("| ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (live, frames) in [(1_000, 61), (10_000, 31), (100_000, 9)] {
        if only.is_some_and(|only| only != live) {
            continue;
        }
        let mut ours =
            Ours { preview: battle(live), painter: PopupPainter::new(&gpu, &mut Fonts::default()) };
        let mut glyphon = baseline::Glyphon::new(&gpu, battle(live));
        let [[their_cpu, their_frame], [our_cpu, our_frame]] =
            compare(&gpu, [&mut glyphon, &mut ours], frames);
        assert!(ours.preview.playback.live().serials().len().abs_diff(live) <= 1);
        assert!(
            glyphon.on_screen() * 100 >= live * 99,
            "only {} are on screen",
            glyphon.on_screen()
        );
        println!(
            "| {live} | {their_cpu:.1} | {our_cpu:.3} | {:.0}× | {their_frame:.0} | {our_frame:.0} | {:.2}× |",
            their_cpu / our_cpu,
            their_frame / our_frame,
        );
    }
}
