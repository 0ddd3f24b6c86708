//! The pictures that this pass of the interface left room for.
//!
//! The interface paints `TextureId::User(n)` for its n-th picture. The window draws the frames after
//! the pass and before egui's output, so an edit shows in the frame that made it.

use egui::emath::GuiRounding;
use egui::{Color32, Painter, Rect, TextureId, pos2};
use glam::{DVec2, UVec2};

use crate::analysis::readability::Background;
use crate::base::language::Translator;
use crate::frame::{Frame, Ink, Layers, Seat, Swatches};
use crate::popup::{LivePopups, Playback};
use crate::project::Preview;
use crate::sim::RunAtTime;
use crate::world::{Stage, View, picture_size};

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

const LONGEST_SIDE: usize = 7680;

/// What a picture is of.
pub enum Content {
    Current(View),
    Pinned(View),
    /// A still stage that is not the preview's own.
    Staged(Box<Stage>, View),
    Swatches(Box<Swatches>, Background),
    Run(Seat, View),
}

struct Request {
    content: Content,
    size: UVec2,
    layers: Layers,
    /// The samples, for swatches.
    samples: Option<LivePopups>,
}

#[derive(Default)]
pub struct Pictures(Vec<Request>);

impl Pictures {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Fills `screen` with a picture, black bars included.
    pub fn paint(&mut self, painter: &Painter, screen: Rect, content: Content, layers: Layers) {
        let pixels_per_point = painter.pixels_per_point();
        let rect = match content {
            Content::Current(view)
            | Content::Pinned(view)
            | Content::Staged(_, view)
            | Content::Run(_, view) => fit(screen, view.tangents),
            Content::Swatches(..) => screen,
        }
        .round_to_pixels(pixels_per_point);
        // In a window larger than the device's textures, the picture is stretched.
        let most = painter.ctx().input(|input| input.max_texture_side).min(LONGEST_SIDE) as f32;
        let pixels_per_point = pixels_per_point.min(most / rect.size().max_elem());
        let size = to_glam(rect.size() * pixels_per_point).round().as_uvec2();
        if size.min_element() == 0 || !painter.clip_rect().is_positive() {
            return;
        }
        painter.rect_filled(screen, 0.0, Color32::BLACK);
        painter.image(TextureId::User(self.0.len() as u64), rect, WHOLE_TEXTURE, Color32::WHITE);
        let samples = match &content {
            Content::Swatches(swatches, _) => Some(swatches.strip(size)),
            _ => None,
        };
        self.0.push(Request {
            content,
            size,
            samples,
            layers: Layers {
                zoom: layers.zoom * pixels_per_point,
                language: painter.language(),
                ..layers
            },
        });
    }

    pub fn frames<'a>(
        &'a self,
        current: (&'a Preview, &'a Playback),
        pinned: Option<(&'a Preview, &'a Playback)>,
        show: Option<&'a RunAtTime>,
    ) -> Vec<Frame<'a>> {
        let frames = self.0.iter().filter_map(|Request { content, size, layers, samples }| {
            Some(match content {
                Content::Current(view) => Frame::new(current.0, current.1, *view, *size, layers),
                Content::Staged(stage, view) => Frame::of_stage(stage, *view, *size, layers),
                Content::Run(seat, view) => {
                    Frame::of_run(current.0, show?, *seat, *view, *size, layers)
                }
                Content::Pinned(view) => {
                    let (preview, playback) = pinned.unwrap_or(current);
                    Frame::new(preview, playback, *view, *size, layers)
                }
                Content::Swatches(swatches, background) => {
                    swatches.frame(samples.as_ref()?, *size, *background, Ink::Whole, layers.vision)
                }
            })
        });
        frames.collect()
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

/// Where a small picture of this shape goes, in the corner of a view.
pub fn inset_in(room: Rect, shape: DVec2) -> Rect {
    let size =
        fit(Rect::from_min_size(room.min, room.size() * egui::vec2(0.42, 0.36)), shape).size();
    egui::Align2::LEFT_BOTTOM.align_size_within_rect(size, room.shrink(10.0))
}
