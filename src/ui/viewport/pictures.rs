//! The pictures that this pass of the interface left room for.
//!
//! The interface paints `TextureId::User(n)` for its n-th picture. The window draws the frames after
//! the pass and before egui's output, so an edit shows in the frame that made it.

use egui::emath::GuiRounding;
use egui::{Color32, Painter, Rect, TextureId, pos2};
use glam::{DVec2, UVec2};

use crate::frame::{Frame, Layers};
use crate::preview::Preview;
use crate::stage::{View, picture_size};

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// Which state of the scene a picture shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Current,
    Pinned,
}

struct Request {
    source: Source,
    view: View,
    size: UVec2,
    layers: Layers,
}

#[derive(Default)]
pub struct Pictures(Vec<Request>);

impl Pictures {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Fills `screen` with a view, black bars included.
    pub fn paint(
        &mut self,
        painter: &Painter,
        screen: Rect,
        source: Source,
        view: View,
        layers: Layers,
    ) {
        let pixels_per_point = painter.pixels_per_point();
        let rect = fit(screen, view.tangents).round_to_pixels(pixels_per_point);
        let size = (rect.size() * pixels_per_point).round();
        if size.min_elem() >= 1.0 && painter.clip_rect().is_positive() {
            painter.rect_filled(screen, 0.0, Color32::BLACK);
            painter.image(
                TextureId::User(self.0.len() as u64),
                rect,
                WHOLE_TEXTURE,
                Color32::WHITE,
            );
            let layers = Layers { zoom: layers.zoom * pixels_per_point, ..layers };
            self.0.push(Request {
                source,
                view,
                size: UVec2::new(size.x as u32, size.y as u32),
                layers,
            });
        }
    }

    pub fn frames<'a>(&self, current: &'a Preview, pinned: Option<&'a Preview>) -> Vec<Frame<'a>> {
        let frame = |request: &Request| {
            let preview = pinned.filter(|_| request.source == Source::Pinned).unwrap_or(current);
            Frame::new(preview, request.view, request.size, &request.layers)
        };
        self.0.iter().map(frame).collect()
    }
}

pub fn to_glam(vector: egui::Vec2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

/// The point at these shares of a rectangle's width and height.
pub fn within(rect: Rect, shares: DVec2) -> egui::Pos2 {
    rect.lerp_inside(egui::vec2(shares.x as f32, shares.y as f32))
}

/// The largest rectangle of this shape in the middle of `room`.
pub fn fit(room: Rect, shape: DVec2) -> Rect {
    let size = picture_size(shape, to_glam(room.size())).as_vec2();
    Rect::from_center_size(room.center(), egui::vec2(size.x, size.y))
}
