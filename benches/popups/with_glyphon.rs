//! The popups through glyphon, which draws no outline.

use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::lettering::Fonts;
use curtaincall::internals::project::Preview;
use curtaincall::internals::render::{COLOR_FORMAT, Gpu, PopupCanvas, flat_pass};
use glyphon::{TextArea, TextAtlas, TextBounds, TextRenderer, Viewport};

use crate::SIZE_PX;
use crate::shaped::{PlacedText, ShapedPopups};
use crate::timing::PopupPath;

pub struct GlyphonPath {
    popups: ShapedPopups,
    fonts: Fonts,
    atlas: TextAtlas,
    viewport: Viewport,
    renderer: TextRenderer,
    /// How many popups had their centres in the last picture.
    pub on_screen: usize,
}

impl GlyphonPath {
    pub fn new(gpu: &Gpu, preview: Shared<Preview>) -> Self {
        let cache = glyphon::Cache::new(&gpu.device);
        let mut atlas = TextAtlas::new(&gpu.device, &gpu.queue, &cache, COLOR_FORMAT);
        let mut viewport = Viewport::new(&gpu.device, &cache);
        viewport.update(&gpu.queue, glyphon::Resolution { width: SIZE_PX.x, height: SIZE_PX.y });
        let mut fonts = Fonts::default();
        let renderer = TextRenderer::new(&mut atlas, &gpu.device, Default::default(), None);
        Self {
            popups: ShapedPopups::new(preview, &mut fonts),
            on_screen: 0,
            renderer,
            fonts,
            atlas,
            viewport,
        }
    }
}

impl PopupPath for GlyphonPath {
    fn before_timing(&mut self, now: Ticks) {
        self.popups.playback.go_to(now);
    }

    fn prepare(&mut self, gpu: &Gpu, now: Ticks) {
        self.popups.shape_new_popups(&mut self.fonts);
        self.on_screen = 0;
        let areas = self.popups.placed(now).map(
            |PlacedText {
                 text,
                 top_left_px,
                 scale,
                 rgba: [red, green, blue, alpha],
                 is_on_screen,
             }| {
                self.on_screen += usize::from(is_on_screen);
                TextArea {
                    buffer: text,
                    left: top_left_px.x,
                    top: top_left_px.y,
                    scale,
                    bounds: TextBounds::default(),
                    default_color: glyphon::Color::rgba(red, green, blue, alpha),
                    custom_glyphs: &[],
                }
            },
        );
        let Fonts { system, rasters, .. } = &mut self.fonts;
        let (atlas, viewport) = (&mut self.atlas, &self.viewport);
        self.renderer
            .prepare(&gpu.device, &gpu.queue, system, atlas, viewport, areas, rasters)
            .unwrap();
    }

    fn draw(&mut self, _: &Gpu, encoder: &mut wgpu::CommandEncoder, canvas: PopupCanvas) {
        let mut pass = flat_pass(encoder, "popups", canvas.color, canvas.load);
        self.renderer.render(&self.atlas, &self.viewport, &mut pass).unwrap();
    }
}
