//! The popups through Vello's two renderers, with the same outline as ours.

use std::sync::Arc;

use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::lettering::Fonts;
use curtaincall::internals::project::Preview;
use curtaincall::internals::render::{COLOR_FORMAT, Gpu, PopupCanvas};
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
    OnGpu(vello_gpu::Scene, vello_gpu::Resources, Box<vello_gpu::Renderer>, wgpu::TextureView),
    /// It uses every core, and is not charged for uploading its picture.
    OnCpu(RenderContext, vello_cpu::Resources, Pixmap),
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
}

fn on_gpu(gpu: &Gpu) -> Canvas {
    let config = RenderTargetConfig { format: COLOR_FORMAT, width: WIDTH, height: HEIGHT };
    let (renderer, resources) = vello_gpu::Renderer::new(&gpu.device, &config);
    let depth = vello_gpu::Renderer::create_depth_texture_view(
        &gpu.device,
        &RenderSize { width: WIDTH, height: HEIGHT },
    );
    Canvas::OnGpu(vello_gpu::Scene::new(WIDTH, HEIGHT), resources, Box::new(renderer), depth)
}

fn on_cpu() -> Canvas {
    Canvas::OnCpu(
        RenderContext::new(WIDTH, HEIGHT),
        vello_cpu::Resources::new(),
        Pixmap::new(WIDTH, HEIGHT),
    )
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
            ($scene:ident, $resources:ident) => {{
                $scene.reset();
                for placed in self.popups.placed(now) {
                    let (scale, em_px) = (placed.scale, placed.scale * SHAPED_EM_PX);
                    let line = placed.text.layout_runs().next().unwrap();
                    let glyphs = line.glyphs.iter().map(|it| Glyph {
                        id: it.glyph_id.into(),
                        x: it.x * scale,
                        y: line.line_y * scale,
                    });
                    let ([red, green, blue, alpha], outline) = (placed.rgba, style.outline_color.0);
                    $scene.set_transform(Affine::translate((
                        f64::from(placed.top_left_px.x),
                        f64::from(placed.top_left_px.y),
                    )));
                    // Half of a stroke lies under the fill.
                    $scene.set_stroke(
                        Stroke::new(
                            2.0 * style.outline * f64::from(em_px / self.popups.em_per_height),
                        )
                        .with_join(Join::Round),
                    );
                    $scene.set_paint(Color::from_rgba8(outline[0], outline[1], outline[2], alpha));
                    let run = $scene.glyph_run($resources, &self.font).font_size(em_px).hint(false);
                    run.atlas_cache(self.caches_glyphs).stroke_glyphs(glyphs.clone()).unwrap();
                    $scene.set_paint(Color::from_rgba8(red, green, blue, alpha));
                    let run = $scene.glyph_run($resources, &self.font).font_size(em_px).hint(false);
                    run.atlas_cache(self.caches_glyphs).fill_glyphs(glyphs).unwrap();
                }
            }};
        }
        match &mut self.canvas {
            Canvas::OnGpu(scene, resources, ..) => paint!(scene, resources),
            Canvas::OnCpu(context, resources, _) => paint!(context, resources),
        }
    }

    fn draw(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, target: PopupCanvas) {
        match &mut self.canvas {
            Canvas::OnGpu(scene, resources, renderer, depth) => {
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
                        target.color,
                        Some(depth),
                        &textures,
                        clear,
                    )
                    .unwrap();
            }
            Canvas::OnCpu(context, resources, picture) => {
                context.flush();
                context.render(picture, resources);
            }
        }
    }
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
        let [ours, a, b, c, d] =
            median_times(gpu, paths, frames_to_draw(gpu, frames_in_software), Commands::Drawn)
                .map(|it| it.whole_ms);
        let Canvas::OnCpu(.., picture) = &cpu_plain.canvas else { unreachable!("it was made so") };
        assert!(
            picture.data().iter().filter(|pixel| pixel.a > 0).count() > 10_000,
            "Vello drew next to nothing"
        );
        println!("| {live} | {} | {} |", ratio(a.min(b), ours), ratio(c.min(d), ours));
    }
}
