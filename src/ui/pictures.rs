//! The pictures that this pass of the interface left room for.
//!
//! The interface paints `TextureId::User(n)` for its n-th picture. The window draws the frames after
//! the pass and before egui's output, so an edit shows in the frame that made it.

use egui::emath::GuiRounding;
use egui::{
    Align2, Color32, Painter, Pos2, Rect, Response, Sense, StrokeKind, TextureId, Ui, Vec2, pos2,
    vec2,
};
use glam::{DVec2, UVec2};

use crate::analysis::readability::Background;
use crate::base::language::Translator;
use crate::frame::{Frame, Ink, Layers, Seat, Swatches};
use crate::popup::{LivePopups, Playback};
use crate::project::Preview;
use crate::sim::RunAtTime;
use crate::ui::widgets::theme;
use crate::world::{Stage, View, picture_size};

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

const MAX_SIDE_PX: usize = 7680;
/// The largest share of a view's width and height that an inset takes.
const INSET_SHARES: Vec2 = vec2(0.42, 0.36);
const INSET_MARGIN: f32 = 10.0;

/// What a picture is of.
pub enum PictureContent {
    Current(View),
    Pinned(View),
    /// A still stage that is not the preview's own.
    Staged(Box<Stage>, View),
    Swatches(Box<Swatches>, Background),
    Run(Seat, View),
}

struct PictureRequest {
    content: PictureContent,
    size: UVec2,
    layers: Layers,
    /// The samples, for swatches.
    samples: Option<LivePopups>,
}

#[derive(Default)]
pub struct Pictures(Vec<PictureRequest>);

impl Pictures {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Fills `screen` with a picture, black bars included.
    pub fn paint(
        &mut self,
        painter: &Painter,
        screen: Rect,
        content: PictureContent,
        layers: Layers,
    ) {
        let pixels_per_point = painter.pixels_per_point();
        let rect = match content {
            PictureContent::Current(view)
            | PictureContent::Pinned(view)
            | PictureContent::Staged(_, view)
            | PictureContent::Run(_, view) => fit(screen, view.tangents),
            PictureContent::Swatches(..) => screen,
        }
        .round_to_pixels(pixels_per_point);
        // In a window larger than the device's textures, the picture is stretched.
        let max_side_px =
            painter.ctx().input(|input| input.max_texture_side).min(MAX_SIDE_PX) as f32;
        let pixels_per_point = pixels_per_point.min(max_side_px / rect.size().max_elem());
        let size = to_glam(rect.size() * pixels_per_point).round().as_uvec2();
        if size.min_element() == 0 || !painter.clip_rect().is_positive() {
            return;
        }
        painter.rect_filled(screen, 0.0, Color32::BLACK);
        painter.image(TextureId::User(self.0.len() as u64), rect, WHOLE_TEXTURE, Color32::WHITE);
        let samples = match &content {
            PictureContent::Swatches(swatches, _) => Some(swatches.strip(size)),
            _ => None,
        };
        self.0.push(PictureRequest {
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

    /// `current` and `pinned` are each a preview with the playback of its hits.
    pub fn frames<'a>(
        &'a self,
        current: (&'a Preview, &'a Playback),
        pinned: Option<(&'a Preview, &'a Playback)>,
        run: Option<&'a RunAtTime>,
    ) -> Vec<Frame<'a>> {
        let (preview, playback) = current;
        let frames =
            self.0.iter().filter_map(|PictureRequest { content, size, layers, samples }| {
                Some(match content {
                    PictureContent::Current(view) => {
                        Frame::new(preview, playback, *view, *size, layers)
                    }
                    PictureContent::Staged(stage, view) => {
                        Frame::of_stage(stage, *view, *size, layers)
                    }
                    PictureContent::Run(seat, view) => {
                        Frame::of_run(preview, run?, *seat, *view, *size, layers)
                    }
                    PictureContent::Pinned(view) => {
                        let (preview, playback) = pinned.unwrap_or(current);
                        Frame::new(preview, playback, *view, *size, layers)
                    }
                    PictureContent::Swatches(swatches, background) => swatches.frame(
                        samples.as_ref()?,
                        *size,
                        *background,
                        Ink::Whole,
                        layers.vision,
                    ),
                })
            });
        frames.collect()
    }
}

pub fn to_glam(vector: Vec2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

/// The point at these shares of a rectangle's width and height.
pub fn within(rect: Rect, shares: DVec2) -> Pos2 {
    rect.lerp_inside(vec2(shares.x as f32, shares.y as f32))
}

/// The largest rectangle of this shape in the middle of `room`.
pub fn fit(room: Rect, shape: DVec2) -> Rect {
    let size = picture_size(shape, to_glam(room.size())).as_vec2();
    Rect::from_center_size(room.center(), vec2(size.x, size.y))
}

/// Where a small picture of this shape goes, in a corner of a view.
pub fn inset_in(room: Rect, shape: DVec2, corner: Align2) -> Rect {
    let size = fit(Rect::from_min_size(room.min, room.size() * INSET_SHARES), shape).size();
    corner.align_size_within_rect(size, room.shrink(INSET_MARGIN))
}

/// Outlines an inset, and takes its clicks.
pub fn frame_inset(ui: &mut Ui, inset: Rect) -> Response {
    ui.painter().rect_stroke(inset, 0.0, (1.0, theme::FAINT), StrokeKind::Outside);
    ui.allocate_rect(inset, Sense::click())
}
