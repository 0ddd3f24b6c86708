//! The pictures that this pass of the interface left room for.
//!
//! The interface paints `TextureId::User(n)` for its n-th picture. The window draws the frames after
//! the pass and before egui's output, so an edit shows in the frame that made it.

use egui::emath::GuiRounding;
use egui::{Color32, Rect, TextureId, Ui, pos2};
use glam::{DVec2, UVec2};

use crate::frame::{Frame, Layers};
use crate::preview::Preview;
use crate::stage::{View, picture_size};

struct Request {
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

    /// Fills `screen` with a view, black bars included. Returns where the picture itself is.
    pub fn paint(&mut self, ui: &Ui, screen: Rect, view: View, layers: Layers) -> Rect {
        let pixels_per_point = ui.pixels_per_point();
        let rect = fit(screen, view.tangents).round_to_pixels(pixels_per_point);
        let size = rect.size() * pixels_per_point;
        if size.min_elem() >= 1.0 {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter().rect_filled(screen, 0.0, Color32::BLACK);
            ui.painter().image(TextureId::User(self.0.len() as u64), rect, whole, Color32::WHITE);
            let layers = Layers { zoom: layers.zoom * pixels_per_point, ..layers };
            self.0.push(Request {
                view,
                size: UVec2::new(size.x.round() as u32, size.y.round() as u32),
                layers,
            });
        }
        rect
    }

    pub fn frames<'a>(&self, preview: &'a Preview) -> Vec<Frame<'a>> {
        self.0
            .iter()
            .map(|request| Frame::new(preview, request.view, request.size, &request.layers))
            .collect()
    }
}

/// The largest rectangle of this shape in the middle of `room`.
pub fn fit(room: Rect, shape: DVec2) -> Rect {
    let size = picture_size(shape, DVec2::new(room.width().into(), room.height().into())).as_vec2();
    Rect::from_center_size(room.center(), egui::vec2(size.x, size.y))
}
