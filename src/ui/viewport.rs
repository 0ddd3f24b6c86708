//! The middle of the window: the free camera with the photo inset, or the photo at full size.

use egui::{Align2, Color32, Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use glam::DVec2;

use super::form::named;
use super::navigation::FreeCamera;
use super::pictures::fit;
use super::{App, Workspace, theme};
use crate::frame::Layers;
use crate::stage::Stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Free,
    Photo,
}

pub struct Viewport {
    pub mode: Mode,
    pub camera: FreeCamera,
    pub layers: Layers,
}

impl Viewport {
    pub fn new(stage: &Stage) -> Self {
        Self { mode: Mode::Free, camera: FreeCamera::overview(stage), layers: Layers::OVERVIEW }
    }
}

impl App {
    pub(super) fn viewport(&mut self, ui: &mut Ui) {
        egui::Panel::top("viewport tools")
            .show(ui, |ui| ui.horizontal(|ui| self.viewport_tools(ui)));
        self.viewport.layers.selected = self.selected_member().map(|member| member.uid);
        let room = ui.available_rect_before_wrap();
        if room.size().min_elem() < 16.0 {
            return;
        }
        match self.viewport.mode {
            Mode::Free => self.free_view(ui, room),
            Mode::Photo => self.photo(ui, room.shrink(8.0), self.viewport.layers.names),
        }
    }

    fn viewport_tools(&mut self, ui: &mut Ui) {
        let Viewport { mode, layers, .. } = &mut self.viewport;
        ui.selectable_value(mode, Mode::Free, "Free camera").on_hover_text("P switches");
        ui.selectable_value(mode, Mode::Photo, "Photo").on_hover_text("P switches");
        ui.separator();
        ui.menu_button("Show", |ui| {
            ui.checkbox(&mut layers.names, "Names");
            ui.checkbox(&mut layers.fight, "Enemies and popups");
            ui.checkbox(&mut layers.frustum, "Photo camera's frustum");
            ui.checkbox(&mut layers.party_box, "Party's box");
            ui.checkbox(&mut layers.rays, "Ground rays");
        });
    }

    fn free_view(&mut self, ui: &mut Ui, room: Rect) {
        let response = named(ui.allocate_rect(room, Sense::click_and_drag()), "Viewport");
        self.viewport.camera.navigate(&response, true);
        let view = self.viewport.camera.view(room.aspect_ratio().into());
        let layers = match self.workspace {
            Workspace::LineUp => self.viewport.layers,
            Workspace::Popups => Layers { names: self.viewport.layers.names, ..Layers::PHOTO },
        };
        self.pictures.paint(ui, room, view, layers);
        let hint = "Drag: orbit  ·  Right-drag + WASD: fly  ·  Middle-drag: pan  ·  F: frame";
        theme::caption(ui, room.left_top() + vec2(8.0, 8.0), Align2::LEFT_TOP, hint, theme::FAINT);
        self.inset(ui, room);
    }

    fn inset(&mut self, ui: &mut Ui, room: Rect) {
        let shape = DVec2::new(self.preview.stage.camera.aspect.aspect(), 1.0);
        let size = fit(Rect::from_min_size(room.min, room.size() * vec2(0.42, 0.36)), shape).size();
        let inset = Align2::LEFT_BOTTOM.align_size_within_rect(size, room.shrink(10.0));
        self.photo(ui, inset, false);
        ui.painter().rect_stroke(
            inset,
            0.0,
            Stroke::new(1.0, Color32::from_gray(0x90)),
            StrokeKind::Outside,
        );
        let response = named(ui.allocate_rect(inset, Sense::click()), "Photo inset");
        if response.on_hover_text("The photo camera. Click, or press P, for full size.").clicked() {
            self.viewport.mode = Mode::Photo;
        }
    }

    fn photo(&mut self, ui: &mut Ui, room: Rect, names: bool) {
        let stage = &self.preview.stage;
        let aspect = stage.camera.aspect.aspect();
        let fight = self.viewport.layers.fight;
        let screen = fit(room, DVec2::new(aspect, 1.0));
        self.pictures.paint(
            ui,
            screen,
            stage.photo_view(aspect),
            Layers { names, fight, ..Layers::PHOTO },
        );
    }
}
