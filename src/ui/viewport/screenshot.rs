//! The game's screenshot, laid over our photo.

use egui::{Color32, ColorImage, Context, Painter, Rect, TextureHandle, TextureOptions};
use image::{DynamicImage, RgbaImage};

use crate::base::shared::Shared;
use crate::scene::{GameReference, Screen};
use crate::ui::pictures::WHOLE_TEXTURE;

pub struct Screenshot {
    pub picture: Shared<RgbaImage>,
    texture: TextureHandle,
}

impl Screenshot {
    pub fn new(ctx: &Context, picture: Shared<RgbaImage>) -> Self {
        let max_side = ctx.input(|input| input.max_texture_side) as u32;
        let mut fitted = DynamicImage::from((*picture).clone());
        if fitted.width().max(fitted.height()) > max_side {
            fitted = fitted.thumbnail(max_side, max_side);
        }
        let size = [fitted.width(), fitted.height()].map(|side| side as usize);
        // The alpha is dropped, as Unreal often leaves it at zero.
        let pixels = ColorImage::from_rgb(size, &fitted.to_rgb8());
        Self { picture, texture: ctx.load_texture("screenshot", pixels, TextureOptions::LINEAR) }
    }

    pub fn screen(&self) -> Screen {
        Screen::size(self.picture.width().into(), self.picture.height().into())
    }

    pub fn paint(&self, painter: &Painter, rect: Rect, reference: &GameReference) {
        let (shown, _) = rect.split_left_right_at_fraction(reference.wipe as f32);
        let tint = Color32::WHITE.gamma_multiply(reference.opacity as f32);
        painter.with_clip_rect(shown).image(self.texture.id(), rect, WHOLE_TEXTURE, tint);
        if reference.wipe < 1.0 {
            painter.vline(shown.right(), rect.y_range(), (1.0, Color32::WHITE));
        }
    }
}
