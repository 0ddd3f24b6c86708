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
use image::RgbImage;

use crate::base::language::Translator;
use crate::base::problem::Result;
use crate::base::shared::Shared;
use crate::export::comparison::SideBySide;
use crate::frame::{Frame, Ink, Layers, PopupLayer, SamplePicture, Seat};
use crate::popup::Playback;
use crate::scene::Screen;
use crate::ui::background::Derived;
use crate::ui::widgets::theme;
use crate::world::{Stage, View, picture_size};

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

const MAX_SIDE_PX: usize = 7680;
/// The largest share of a view's width and height that an inset takes.
const INSET_SHARES: Vec2 = vec2(0.42, 0.36);
const INSET_MARGIN: f32 = 10.0;

/// What a picture is of.
pub enum PictureContent {
    Staged(Box<Stage>, View),
    Run(Seat, View),
    /// The hits on show, in their world.
    Played(Seat, View, ShownPopups),
    Samples(Box<SamplePicture>),
}

pub enum ShownPopups {
    Current,
    Pinned,
    Given(Shared<Playback>),
}

struct PictureRequest {
    content: PictureContent,
    size: UVec2,
    layers: Layers,
    /// Where it is painted, and the part of that which shows.
    rect: Rect,
    shown: Rect,
}

impl PictureRequest {
    fn frame<'a>(
        &'a self,
        derived: &'a Derived,
        pinned: Option<&'a Playback>,
    ) -> Option<Frame<'a>> {
        let (played, run) = (derived.played(), derived.run.playing.as_ref());
        let &Self { size, ref layers, .. } = self;
        Some(match &self.content {
            PictureContent::Staged(stage, view) => Frame::of_stage(stage, *view, size, layers),
            PictureContent::Run(seat, view) => run?.frame(*seat, *view, size, layers),
            PictureContent::Played(seat, view, popups) => {
                let shown = match popups {
                    ShownPopups::Current => &played.playback,
                    ShownPopups::Pinned => pinned.unwrap_or(&played.playback),
                    ShownPopups::Given(given) => given,
                };
                played
                    .frame(*seat, *view, size, layers)
                    .with_popups(PopupLayer::of(&played.preview, shown))
            }
            PictureContent::Samples(samples) => samples.frame(Ink::Whole, layers.vision),
        })
    }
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
        let rect = match content {
            PictureContent::Staged(_, view)
            | PictureContent::Run(_, view)
            | PictureContent::Played(_, view, _) => fit(screen, view.tangents),
            PictureContent::Samples(_) => screen,
        };
        self.request(painter, [screen, rect], layers, |_| content);
    }

    /// The same for a stage that is not the preview's own.
    pub fn paint_still(&mut self, ui: &Ui, rect: Rect, stage: &Stage, view: View, layers: Layers) {
        let content = PictureContent::Staged(Box::new(stage.clone()), view);
        self.paint(&ui.painter_at(rect), rect, content, layers);
    }

    /// The same for samples, which are laid out for the picture's size in pixels.
    pub fn paint_samples(
        &mut self,
        painter: &Painter,
        rect: Rect,
        layers: Layers,
        lay_out: impl FnOnce(UVec2) -> SamplePicture,
    ) {
        self.request(painter, [rect; 2], layers, |size| {
            PictureContent::Samples(lay_out(size).into())
        });
    }

    fn request(
        &mut self,
        painter: &Painter,
        [screen, rect]: [Rect; 2],
        layers: Layers,
        content_of_size: impl FnOnce(UVec2) -> PictureContent,
    ) {
        let pixels_per_point = painter.pixels_per_point();
        let rect = rect.round_to_pixels(pixels_per_point);
        // In a window larger than the device's textures, the picture is stretched.
        let max_side_px =
            painter.ctx().input(|input| input.max_texture_side).min(MAX_SIDE_PX) as f32;
        let pixels_per_point = pixels_per_point.min(max_side_px / rect.size().max_elem());
        let size = to_glam(rect.size() * pixels_per_point).round().as_uvec2();
        let shown = rect.intersect(painter.clip_rect());
        if size.min_element() == 0 || !shown.is_positive() {
            return;
        }
        if !rect.expand(1.0).contains_rect(screen) {
            painter.rect_filled(screen, 0.0, Color32::BLACK);
        }
        painter.image(TextureId::User(self.0.len() as u64), rect, WHOLE_TEXTURE, Color32::WHITE);
        let layers = Layers {
            zoom: layers.zoom * pixels_per_point,
            language: painter.ctx().language(),
            screen: Some(Screen::size(screen.width().into(), screen.height().into())),
            ..layers
        };
        self.0.push(PictureRequest { content: content_of_size(size), size, layers, rect, shown });
    }

    pub fn frames<'a>(
        &'a self,
        derived: &'a Derived,
        pinned: Option<&'a Playback>,
    ) -> Vec<Frame<'a>> {
        self.0.iter().filter_map(|request| request.frame(derived, pinned)).collect()
    }

    /// The index of the picture that shows at a place in the window, and its pixel there.
    pub fn pixel_at(&self, place: Pos2) -> Option<(usize, UVec2)> {
        let index = self.0.iter().rposition(|request| request.shown.contains(place))?;
        let PictureRequest { rect, size, .. } = self.0[index];
        let pixel = to_glam((place - rect.min) / rect.size()) * size.as_dvec2();
        Some((index, pixel.as_uvec2().min(size - 1)))
    }

    /// The largest, or with their names the two largest side by side.
    pub fn main_picture(
        &self,
        names: Option<[String; 2]>,
        read: impl Fn(usize) -> Result<RgbImage>,
    ) -> Result<Option<RgbImage>> {
        let mut by_size: Vec<_> = (0..self.0.len()).collect();
        by_size.sort_by_key(|&index| self.0[index].size.element_product());
        match (&by_size[..], names) {
            (&[.., next, largest], Some(names)) => {
                let [a, b] = [read(next.min(largest))?, read(next.max(largest))?];
                Ok(Some(SideBySide::new(self.0[largest].size, &names).of([&a, &b])))
            }
            _ => by_size.last().copied().map(read).transpose(),
        }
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
