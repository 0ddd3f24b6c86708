//! The same popups through glyphon, used as well as it can be.
//!
//! Each popup is shaped once, at birth. Sizes are rounded to whole pixels so that its glyph cache
//! always hits. It draws no outline, and is not charged for applying the hits.

use std::collections::VecDeque;

use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::lettering::{Fonts, em_per_digit_height, width_of};
use curtaincall::internals::popup::{self, Playback, Popup, TierInScene};
use curtaincall::internals::project::Preview;
use curtaincall::internals::render::{COLOR_FORMAT, Gpu, PopupCanvas, flat_pass};
use glam::{DVec3, Vec2, vec2};
use glyphon::{Buffer, TextArea, TextAtlas, TextBounds, TextRenderer, Viewport};

use crate::timing::PopupPath;
use crate::{ASPECT, SIZE_PX};

/// Text is shaped at this size, and scaled when it is drawn.
const SHAPED_EM_PX: f32 = 32.0;

struct ShapedPopup {
    popup: Popup,
    text: Buffer,
    size_px: Vec2,
}

pub struct GlyphonPath {
    preview: Shared<Preview>,
    playback: Playback,
    fonts: Fonts,
    em_per_height: f32,
    atlas: TextAtlas,
    viewport: Viewport,
    renderer: TextRenderer,
    /// The live popups, oldest first.
    shaped: VecDeque<ShapedPopup>,
    next_serial: usize,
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
        let face = fonts.built_in();
        Self {
            em_per_height: em_per_digit_height(&mut fonts, &face),
            renderer: TextRenderer::new(&mut atlas, &gpu.device, Default::default(), None),
            shaped: VecDeque::new(),
            next_serial: 0,
            on_screen: 0,
            playback: Playback::new(preview.combat().clone(), None),
            preview,
            fonts,
            atlas,
            viewport,
        }
    }

    fn shape_new_popups(&mut self) {
        let live = self.playback.live();
        for serial in self.next_serial.max(live.serials().start)..live.serials().end {
            let popup = *live.get(serial);
            let number = self.preview.scene.popup.notation().write(popup.value);
            let text = self.fonts.shape(&number, SHAPED_EM_PX);
            let size_px = vec2(width_of(&text), text.metrics().line_height);
            self.shaped.push_back(ShapedPopup { popup, text, size_px });
        }
        self.next_serial = live.serials().end;
        let expired = self.shaped.len() - live.serials().len();
        self.shaped.drain(..expired);
    }
}

impl PopupPath for GlyphonPath {
    fn before_timing(&mut self, now: Ticks) {
        self.playback.go_to(now);
    }

    fn prepare(&mut self, gpu: &Gpu, now: Ticks) {
        self.shape_new_popups();
        let settings = &self.preview.scene.popup;
        let motion = &settings.motion;
        let view = self.preview.stage().photo_view(ASPECT);
        let axes = view.pose.rotation.axes();
        let picture_px = SIZE_PX.as_vec2();
        let focal_length_px = picture_px.y / 2.0 / view.tangents.y as f32;

        self.on_screen = 0;
        // This is the motion that our vertex shader works out.
        let areas = self.shaped.iter().map(|ShapedPopup { popup, text, size_px }| {
            let life = (now - popup.birth).secs() / motion.lifetime;
            let in_world = popup.location
                + DVec3::Z * (f64::from(popup.lift + popup.start.y) + motion.rise * life);
            let in_view = axes.view_from_world(in_world - view.pose.location).as_vec3();
            let px_per_cm = focal_length_px / in_view.z;
            let drift_cm = popup.start.x + popup.drift() * (motion.scatter * life) as f32;
            let centre_px = picture_px / 2.0 + vec2(in_view.x + drift_cm, -in_view.y) * px_per_cm;
            let is_on_screen =
                centre_px.cmpgt(Vec2::ZERO).all() && centre_px.cmplt(picture_px).all();
            self.on_screen += usize::from(is_on_screen);

            let height_cm =
                popup.text_scale * popup::HEIGHT_PER_SCALE * motion.scale.value_at(life) as f32;
            let scale = (height_cm * px_per_cm * self.em_per_height).round() / SHAPED_EM_PX;
            let top_left_px = centre_px - *size_px * scale / 2.0;
            let [red, green, blue] = popup.style.color(settings).0;
            let alpha = (motion.opacity.value_at(life) * f64::from(u8::MAX)) as u8;
            TextArea {
                buffer: text,
                left: top_left_px.x,
                top: top_left_px.y,
                scale,
                bounds: TextBounds::default(),
                default_color: glyphon::Color::rgba(red, green, blue, alpha),
                custom_glyphs: &[],
            }
        });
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
