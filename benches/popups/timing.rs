//! How frames are timed.

use std::time::Instant;

use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::render::{COLOR_FORMAT, Gpu, PopupCanvas};

use crate::SIZE_PX;

/// By this time the first popups have expired, so the live count is steady.
const START_SECS: f64 = 1.5;
const FRAME_INTERVAL: Ticks = Ticks(1_000_000 / 60);
const WARM_UP_FRAMES: usize = 2;

/// One way of getting the live popups onto the screen.
pub trait PopupPath {
    /// Does the part of a frame's work that this path is not charged for.
    fn before_timing(&mut self, _now: Ticks) {}
    fn prepare(&mut self, gpu: &Gpu, now: Ticks);
    fn draw(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, canvas: PopupCanvas);
}

/// What becomes of a frame's drawing commands.
#[derive(Clone, Copy, PartialEq)]
pub enum Commands {
    Drawn,
    /// A software rasteriser then leaves the processor's caches alone, as a real GPU would.
    Dropped,
}

#[derive(Clone, Copy)]
pub struct FrameTime {
    /// Up to a finished command buffer.
    pub cpu_ms: f64,
    /// Until the device has drawn it.
    pub whole_ms: f64,
}

/// Each path's median times. The paths take turns frame by frame, so that a slow spell of the
/// machine falls on all of them alike.
pub fn median_times<const N: usize>(
    gpu: &Gpu,
    mut paths: [&mut dyn PopupPath; N],
    frame_count: usize,
    commands: Commands,
) -> [FrameTime; N] {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
    let target = gpu.texture("bench", SIZE_PX, COLOR_FORMAT, 1, usage);
    let mut times_by_path = [const { Vec::new() }; N];
    let mut now = Ticks::from_secs(START_SECS);
    for _ in 0..WARM_UP_FRAMES + frame_count {
        now = now + FRAME_INTERVAL;
        for (path, times) in paths.iter_mut().zip(&mut times_by_path) {
            times.push(time_frame(gpu, &target, *path, now, commands));
        }
    }
    times_by_path.map(|times| {
        let times = &times[WARM_UP_FRAMES..];
        FrameTime {
            cpu_ms: median(times.iter().map(|time| time.cpu_ms).collect()),
            whole_ms: median(times.iter().map(|time| time.whole_ms).collect()),
        }
    })
}

fn time_frame(
    gpu: &Gpu,
    target: &wgpu::TextureView,
    path: &mut dyn PopupPath,
    now: Ticks,
    commands: Commands,
) -> FrameTime {
    path.before_timing(now);
    let started = Instant::now();
    let elapsed_ms = || started.elapsed().as_secs_f64() * 1e3;
    path.prepare(gpu, now);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let load = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
    path.draw(gpu, &mut encoder, PopupCanvas { color: target, load, scenery_depth: None });
    let command_buffer = encoder.finish();
    let cpu_ms = elapsed_ms();

    gpu.queue.submit((commands == Commands::Drawn).then_some(command_buffer));
    gpu.wait().unwrap();
    FrameTime { cpu_ms, whole_ms: elapsed_ms() }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
