//! The same popups through glyphon, used as well as it can be.
//!
//! Each popup is shaped once, at birth. Sizes are rounded to whole pixels so that its glyph cache
//! always hits. It draws no outline, and is not charged for applying the hits.

use std::collections::VecDeque;

use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::popup::{self, Notation, NumberText, Playback, Popup};
use curtaincall::internals::project::Preview;
use curtaincall::internals::render::{COLOR_FORMAT, Fonts, Gpu, em_per_digit_height, width_of};
use glam::{DVec3, Vec2, vec2};
use glyphon::{Buffer, TextArea, TextAtlas, TextBounds, TextRenderer, Viewport};

use crate::{Path, SIZE};

const SHAPED_EM: f32 = 32.0;

struct Shaped {
    popup: Popup,
    text: Buffer,
    size: Vec2,
}

pub struct Glyphon {
    preview: Shared<Preview>,
    playback: Playback,
    fonts: Fonts,
    em_per_height: f32,
    atlas: TextAtlas,
    viewport: Viewport,
    renderer: TextRenderer,
    shaped: VecDeque<Shaped>,
    next_serial: usize,
    on_screen: usize,
}

impl Glyphon {
    pub fn new(gpu: &Gpu, preview: Shared<Preview>) -> Self {
        let cache = glyphon::Cache::new(&gpu.device);
        let mut atlas = TextAtlas::new(&gpu.device, &gpu.queue, &cache, COLOR_FORMAT);
        let mut viewport = Viewport::new(&gpu.device, &cache);
        viewport.update(&gpu.queue, glyphon::Resolution { width: SIZE.x, height: SIZE.y });
        let mut fonts = Fonts::default();
        let face = fonts.built_in();
        Self {
            em_per_height: em_per_digit_height(&mut fonts, &face),
            renderer: TextRenderer::new(&mut atlas, &gpu.device, Default::default(), None),
            shaped: VecDeque::new(),
            next_serial: 0,
            on_screen: 0,
            playback: preview.playback(),
            preview,
            fonts,
            atlas,
            viewport,
        }
    }

    pub fn on_screen(&self) -> usize {
        self.on_screen
    }

    fn shape_new_popups(&mut self) {
        let live = self.playback.live();
        for serial in self.next_serial.max(live.serials().start)..live.serials().end {
            let popup = *live.get(serial);
            let number = NumberText::new(popup.value, Notation::new(&self.preview.scene.popup));
            let text = self.fonts.shape(&number.to_string(), SHAPED_EM);
            self.shaped.push_back(Shaped {
                popup,
                size: vec2(width_of(&text), text.metrics().line_height),
                text,
            });
        }
        self.next_serial = live.serials().end;
        self.shaped.drain(..self.shaped.len() - live.serials().len());
    }
}

impl Path for Glyphon {
    fn untimed(&mut self, now: Ticks) {
        self.playback.go_to(now);
    }

    fn prepare(&mut self, gpu: &Gpu, now: Ticks) {
        self.shape_new_popups();
        let Self {
            preview,
            fonts,
            atlas,
            viewport,
            renderer,
            shaped,
            on_screen,
            em_per_height,
            ..
        } = self;
        let view = preview.stage().photo_view(16.0 / 9.0);
        let axes = view.pose.rotation.axes();
        let focal_px = SIZE.y as f32 / 2.0 / view.tangents.y as f32;
        let motion = &preview.scene.popup.motion;
        *on_screen = 0;
        let areas = shaped.iter().map(|Shaped { popup, text, size }| {
            let life = (now - popup.birth).secs() / motion.lifetime;
            let place = popup.location + DVec3::Z * (f64::from(popup.lift) + motion.rise * life);
            let seen = axes.view_from_world(place - view.pose.location).as_vec3();
            let px_per_cm = focal_px / seen.z;
            let drift = popup::drift(popup.hit_number) * (motion.scatter * life) as f32;
            let centre = SIZE.as_vec2() / 2.0 + vec2(seen.x + drift, -seen.y) * px_per_cm;
            *on_screen +=
                usize::from(centre.cmpgt(Vec2::ZERO).all() && centre.cmplt(SIZE.as_vec2()).all());
            let height = popup.text_scale
                * popup::HEIGHT_PER_SCALE
                * motion.scale.value_at(life) as f32
                * px_per_cm;
            let scale = (height * *em_per_height).round() / SHAPED_EM;
            let corner = centre - *size * scale / 2.0;
            let [red, green, blue] = popup.style.color(&preview.scene.popup).0;
            TextArea {
                buffer: text,
                left: corner.x,
                top: corner.y,
                scale,
                bounds: TextBounds::default(),
                default_color: glyphon::Color::rgba(
                    red,
                    green,
                    blue,
                    (motion.opacity.value_at(life) * 255.0) as u8,
                ),
                custom_glyphs: &[],
            }
        });
        renderer
            .prepare(
                &gpu.device,
                &gpu.queue,
                &mut fonts.system,
                atlas,
                viewport,
                areas,
                &mut fonts.rasters,
            )
            .unwrap();
    }

    fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.renderer.render(&self.atlas, &self.viewport, pass).unwrap();
    }
}
