//! The same popups as shaped text, for the libraries that they are compared with, which are used as well as they can be.
//!
//! Each popup is shaped once, at birth. Sizes are rounded to whole pixels so that a cache of glyphs
//! always hits. No library is charged for applying the hits.

use std::collections::VecDeque;

use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::lettering::{Fonts, em_per_digit_height, width_of};
use curtaincall::internals::popup::{self, Playback, Popup};
use curtaincall::internals::project::Preview;
use curtaincall::internals::scene::TierInScene;
use glam::{DVec3, Vec2, vec2};
use glyphon::Buffer;

use crate::{ASPECT, SIZE_PX};

/// Text is shaped at this size, and scaled when it is drawn.
pub const SHAPED_EM_PX: f32 = 32.0;

pub struct PlacedText<'a> {
    pub text: &'a Buffer,
    pub top_left_px: Vec2,
    pub scale: f32,
    pub rgba: [u8; 4],
    pub is_on_screen: bool,
}

pub struct ShapedPopups {
    pub preview: Shared<Preview>,
    pub playback: Playback,
    pub em_per_height: f32,
    /// The live popups, oldest first, each with its text's size in pixels.
    shaped: VecDeque<(Popup, Buffer, Vec2)>,
    next_serial: usize,
}

impl ShapedPopups {
    pub fn new(preview: Shared<Preview>, fonts: &mut Fonts) -> Self {
        let face = fonts.built_in();
        Self {
            em_per_height: em_per_digit_height(fonts, &face),
            shaped: VecDeque::new(),
            next_serial: 0,
            playback: Playback::new(preview.combat().clone(), None),
            preview,
        }
    }

    pub fn shape_new_popups(&mut self, fonts: &mut Fonts) {
        let live = self.playback.live();
        for serial in self.next_serial.max(live.serials().start)..live.serials().end {
            let popup = *live.get(serial);
            let text =
                fonts.shape(&self.preview.scene.popup.notation().write(popup.value), SHAPED_EM_PX);
            let size_px = vec2(width_of(&text), text.metrics().line_height);
            self.shaped.push_back((popup, text, size_px));
        }
        self.next_serial = live.serials().end;
        let expired = self.shaped.len() - live.serials().len();
        self.shaped.drain(..expired);
    }

    /// This is the motion that our vertex shader works out.
    pub fn placed(&self, now: Ticks) -> impl Iterator<Item = PlacedText<'_>> {
        let settings = &self.preview.scene.popup;
        let motion = &settings.motion;
        let view = self.preview.stage().photo_view(ASPECT);
        let axes = view.pose.rotation.axes();
        let picture_px = SIZE_PX.as_vec2();
        let focal_length_px = picture_px.y / 2.0 / view.tangents.y as f32;
        self.shaped.iter().map(move |(popup, text, size_px)| {
            let life = (now - popup.birth).secs() / motion.lifetime;
            let in_world = popup.location
                + DVec3::Z * (f64::from(popup.lift + popup.start.y) + motion.rise * life);
            let in_view = axes.view_from_world(in_world - view.pose.location).as_vec3();
            let px_per_cm = focal_length_px / in_view.z;
            let drift_cm = popup.start.x + popup.drift() * (motion.scatter * life) as f32;
            let centre_px = picture_px / 2.0 + vec2(in_view.x + drift_cm, -in_view.y) * px_per_cm;
            let height_cm =
                popup.text_scale * popup::HEIGHT_PER_SCALE * motion.scale.value_at(life) as f32;
            let scale = (height_cm * px_per_cm * self.em_per_height).round() / SHAPED_EM_PX;
            let [red, green, blue] = popup.style.color(settings).0;
            PlacedText {
                text,
                top_left_px: centre_px - *size_px * scale / 2.0,
                scale,
                rgba: [
                    red,
                    green,
                    blue,
                    (motion.opacity.value_at(life) * f64::from(u8::MAX)) as u8,
                ],
                is_on_screen: centre_px.cmpgt(Vec2::ZERO).all()
                    && centre_px.cmplt(picture_px).all(),
            }
        })
    }
}
