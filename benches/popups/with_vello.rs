//! The popups through Vello's two renderers, with the same outline as ours.

use std::sync::Arc;

use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::lettering::Fonts;
use curtaincall::internals::project::Preview;
use curtaincall::internals::render::{COLOR_FORMAT, Gpu, PopupCanvas, Target, copy_texture};
use vello_cpu::kurbo::{Affine, Join, Stroke};
use vello_cpu::peniko::{Blob, Color, FontData};
use vello_cpu::{Glyph, Pixmap, RenderContext};
use vello_gpu::{RenderSize, RenderTargetConfig, TargetInit, TextureBindings};

use crate::shaped::{SHAPED_EM_PX, ShapedPopups};
use crate::timing::{Commands, PopupPath, median_times};
use crate::{OurPath, SIZE_PX, battle, frames_to_draw, ratio};

const WIDTH: u16 = SIZE_PX.x as u16;
const HEIGHT: u16 = SIZE_PX.y as u16;

enum Canvas {
    OnGpu(Box<GpuCanvas>),
    OnCpu(Box<CpuCanvas>),
}

/// It uses every core, and is not charged for uploading its picture.
struct CpuCanvas {
    scene: RenderContext,
    resources: vello_cpu::Resources,
    picture: Pixmap,
}

struct GpuCanvas {
    scene: vello_gpu::Scene,
    resources: vello_gpu::Resources,
    renderer: vello_gpu::Renderer,
    /// Vello blends encoded colours, so it is spared the conversion that our sRGB texture makes.
    target: Target,
    depth: wgpu::TextureView,
}

struct VelloPath {
    popups: ShapedPopups,
    fonts: Fonts,
    font: FontData,
    canvas: Canvas,
    /// Vello can keep glyphs in an atlas, which it calls experimental.
    caches_glyphs: bool,
}

impl VelloPath {
    fn new(preview: Shared<Preview>, canvas: Canvas, caches_glyphs: bool) -> Self {
        let mut fonts = Fonts::default();
        let font = FontData::new(Blob::new(Arc::new(ttf_noto_sans::BOLD)), 0);
        Self { popups: ShapedPopups::new(preview, &mut fonts), fonts, font, canvas, caches_glyphs }
    }

    /// The red of each pixel in the frame that was drawn last.
    fn last_reds(&self, gpu: &Gpu) -> Vec<u8> {
        match &self.canvas {
            Canvas::OnGpu(canvas) => reds(&canvas.target, gpu),
            Canvas::OnCpu(canvas) => canvas.picture.data().iter().map(|pixel| pixel.r).collect(),
        }
    }
}

fn on_gpu(gpu: &Gpu) -> Canvas {
    let target = Target::new(gpu, SIZE_PX).unwrap();
    let format = target.encoded.texture().format();
    let config = RenderTargetConfig { format, width: WIDTH, height: HEIGHT };
    let (renderer, resources) = vello_gpu::Renderer::new(&gpu.device, &config);
    let depth = vello_gpu::Renderer::create_depth_texture_view(
        &gpu.device,
        &RenderSize { width: WIDTH, height: HEIGHT },
    );
    let scene = vello_gpu::Scene::new(WIDTH, HEIGHT);
    Canvas::OnGpu(Box::new(GpuCanvas { scene, resources, renderer, target, depth }))
}

fn on_cpu() -> Canvas {
    Canvas::OnCpu(Box::new(CpuCanvas {
        scene: RenderContext::new(WIDTH, HEIGHT),
        resources: vello_cpu::Resources::new(),
        picture: Pixmap::new(WIDTH, HEIGHT),
    }))
}

impl PopupPath for VelloPath {
    fn before_timing(&mut self, now: Ticks) {
        self.popups.playback.go_to(now);
    }

    fn prepare(&mut self, _: &Gpu, now: Ticks) {
        self.popups.shape_new_popups(&mut self.fonts);
        let style = &self.popups.preview.scene.popup.style.white;
        // The two renderers have methods of the same names, and no trait in common.
        macro_rules! paint {
            ($canvas:ident) => {{
                let (scene, resources) = (&mut $canvas.scene, &mut $canvas.resources);
                scene.reset();
                for placed in self.popups.placed(now) {
                    let (scale, em_px) = (placed.scale, placed.scale * SHAPED_EM_PX);
                    let line = placed.text.layout_runs().next().unwrap();
                    let glyphs = line.glyphs.iter().map(|it| Glyph {
                        id: it.glyph_id.into(),
                        x: it.x * scale,
                        y: line.line_y * scale,
                    });
                    let ([red, green, blue, alpha], outline) = (placed.rgba, style.outline_color.0);
                    scene.set_transform(Affine::translate((
                        f64::from(placed.top_left_px.x),
                        f64::from(placed.top_left_px.y),
                    )));
                    // Half of a stroke lies under the fill.
                    scene.set_stroke(
                        Stroke::new(
                            2.0 * style.outline * f64::from(em_px / self.popups.em_per_height),
                        )
                        .with_join(Join::Round),
                    );
                    scene.set_paint(Color::from_rgba8(outline[0], outline[1], outline[2], alpha));
                    let run = scene.glyph_run(resources, &self.font).font_size(em_px).hint(false);
                    run.atlas_cache(self.caches_glyphs).stroke_glyphs(glyphs.clone()).unwrap();
                    scene.set_paint(Color::from_rgba8(red, green, blue, alpha));
                    let run = scene.glyph_run(resources, &self.font).font_size(em_px).hint(false);
                    run.atlas_cache(self.caches_glyphs).fill_glyphs(glyphs).unwrap();
                }
            }};
        }
        match &mut self.canvas {
            Canvas::OnGpu(canvas) => paint!(canvas),
            Canvas::OnCpu(canvas) => paint!(canvas),
        }
    }

    fn draw(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, _: PopupCanvas) {
        match &mut self.canvas {
            Canvas::OnGpu(canvas) => {
                let GpuCanvas { scene, resources, renderer, target, depth } = &mut **canvas;
                let (size, clear) = (
                    RenderSize { width: WIDTH, height: HEIGHT },
                    TargetInit::Clear(Default::default()),
                );
                let textures = TextureBindings::new();
                renderer
                    .render(
                        scene,
                        resources,
                        &gpu.device,
                        &gpu.queue,
                        encoder,
                        &size,
                        &target.encoded,
                        Some(depth),
                        &textures,
                        clear,
                    )
                    .unwrap();
            }
            Canvas::OnCpu(canvas) => {
                canvas.scene.flush();
                canvas.scene.render(&mut canvas.picture, &mut canvas.resources);
            }
        }
    }
}

fn reds(target: &Target, gpu: &Gpu) -> Vec<u8> {
    target.read(gpu).unwrap().pixels().map(|pixel| pixel[0]).collect()
}

/// Draws again the frame that was prepared last.
fn our_last_reds(gpu: &Gpu, path: &mut OurPath) -> Vec<u8> {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let color = gpu.texture("compared", SIZE_PX, COLOR_FORMAT, 1, usage);
    let readable = Target::new(gpu, SIZE_PX).unwrap();
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let load = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
    path.draw(gpu, &mut encoder, PopupCanvas { color: &color, load, scenery_depth: None });
    copy_texture(&mut encoder, &color, &readable.encoded);
    gpu.queue.submit([encoder.finish()]);
    reds(&readable, gpu)
}

/// The times can be compared only if both drew the same numbers in the same places.
fn assert_alike(our_reds: &[u8], their_reds: &[u8]) {
    /// Sizes that are rounded for Vello move the edges of its strokes by up to a pixel.
    const LEAST_SHARED_INK: f64 = 0.6;
    let is_inked = |red: &u8| *red > 64;
    let (mut in_both, mut in_either) = (0, 0);
    for (ours, theirs) in our_reds.iter().map(is_inked).zip(their_reds.iter().map(is_inked)) {
        in_both += u32::from(ours && theirs);
        in_either += u32::from(ours || theirs);
    }
    let share = f64::from(in_both) / f64::from(in_either);
    assert!(share > LEAST_SHARED_INK, "the two pictures share only {share:.2} of their ink");
}

/// Each of Vello's renderers is tried with and without its atlas, and the faster way counts.
pub fn print_table(gpu: &Gpu) {
    println!(
        "\n| Live popups | Whole frame, vello_gpu / ours | vello_cpu / ours |\n| ---: | ---: | ---: |"
    );
    for (live, frames_in_software) in [(100, 41), (1_000, 15), (10_000, 3)] {
        let preview = battle(live, |_| {});
        let [mut gpu_plain, mut gpu_cached] =
            [false, true].map(|caches| VelloPath::new(preview.clone(), on_gpu(gpu), caches));
        let [mut cpu_plain, mut cpu_cached] =
            [false, true].map(|caches| VelloPath::new(preview.clone(), on_cpu(), caches));
        let mut ours = OurPath::new(gpu, preview);
        let paths: [&mut dyn PopupPath; 5] =
            [&mut ours, &mut gpu_plain, &mut gpu_cached, &mut cpu_plain, &mut cpu_cached];
        let [our_ms, a, b, c, d] =
            median_times(gpu, paths, frames_to_draw(gpu, frames_in_software), Commands::Drawn)
                .map(|it| it.whole_ms);
        let our_reds = our_last_reds(gpu, &mut ours);
        for path in [gpu_plain, gpu_cached, cpu_plain, cpu_cached] {
            assert_alike(&our_reds, &path.last_reds(gpu));
        }
        println!("| {live} | {} | {} |", ratio(a.min(b), our_ms), ratio(c.min(d), our_ms));
    }
}
