//! The photo on a player's screen: one at full size, or all of them as a wall.

use egui::{Align2, Color32, CursorIcon, FontId, Painter, Rect, Response, Sense, Ui, vec2};
use glam::DVec2;
use image::RgbaImage;

use super::pictures::{WHOLE_TEXTURE, fit, inset_in, to_glam};
use super::{Mode, guides};
use crate::analysis::framing::ScreenVerdict;
use crate::base::language::tr;
use crate::base::shared::Shared;
use crate::frame::Layers;
use crate::scene::{MAX_UI_RECTS, Screen, UiRect};
use crate::ui::widgets::form::named;
use crate::ui::widgets::theme;
use crate::ui::{App, Workspace, verdicts};

const GAP: f32 = 10.0;
const CAPTION_HEIGHT: f32 = 20.0;

/// A game screenshot, on the device.
pub struct Screenshot {
    picture: Shared<RgbaImage>,
    texture: egui::TextureHandle,
}

impl Screenshot {
    fn new(ctx: &egui::Context, picture: Shared<RgbaImage>) -> Self {
        let side = ctx.input(|input| input.max_texture_side) as u32;
        let mut fitted = image::DynamicImage::from((*picture).clone());
        if fitted.width().max(fitted.height()) > side {
            fitted = fitted.thumbnail(side, side);
        }
        // Unreal often leaves a screenshot's alpha at zero.
        let pixels = egui::ColorImage::from_rgb(
            [fitted.width(), fitted.height()].map(|side| side as usize),
            &fitted.to_rgb8(),
        );
        Self {
            picture,
            texture: ctx.load_texture("screenshot", pixels, egui::TextureOptions::LINEAR),
        }
    }

    pub fn screen(&self) -> Screen {
        Screen::size(self.picture.width().into(), self.picture.height().into())
    }
}

impl App {
    /// Shows a newly linked screenshot at once.
    pub(super) fn update_screenshot(&mut self, ctx: &egui::Context) {
        let picture = self.preview.screenshot.clone();
        let viewport = &mut self.viewport;
        if picture.as_ref() != viewport.screenshot.as_ref().map(|shot| &shot.picture) {
            viewport.screenshot = picture.map(|picture| Screenshot::new(ctx, picture));
            if let Some(screenshot) = &viewport.screenshot {
                viewport.show_photo_on(screenshot.screen());
            }
        }
    }

    /// The screens that the photo can be shown on, and the one it is on.
    pub(in crate::ui) fn photo_screens(&self) -> (Vec<Screen>, Screen) {
        let mut screens = self.preview.stage().camera.screens.clone();
        screens.extend(
            self.viewport
                .screenshot
                .as_ref()
                .map(Screenshot::screen)
                .filter(|own| !screens.contains(own)),
        );
        let chosen =
            self.viewport.screen.filter(|screen| screens.contains(screen)).unwrap_or(screens[0]);
        (screens, chosen)
    }

    pub(super) fn inset(&mut self, ui: &mut Ui, room: Rect) {
        let screen = self.photo_screens().1;
        let rect = inset_in(room, screen.pixels());
        let layers = Layers { names: false, fight: self.viewport.layers.fight, ..Layers::PHOTO };
        self.paint_screen(ui, rect, screen, layers);
        ui.painter().rect_stroke(rect, 0.0, (1.0, theme::FAINT), egui::StrokeKind::Outside);
        let response = named(ui.allocate_rect(rect, Sense::click()), tr!(ui, "Photo inset"));
        if response
            .on_hover_text(tr!(
                ui,
                "The photo at {screen}. Click, or press P, for full size.",
                screen
            ))
            .clicked()
        {
            self.viewport.mode = Mode::Photo;
        }
    }

    pub(super) fn screen_choices(&mut self, ui: &mut Ui) {
        let (screens, screen) = self.photo_screens();
        for other in screens {
            let choice = ui.selectable_label(other == screen, other.to_string());
            if named(choice, &tr!(ui, "Show on {other}", other)).clicked() {
                self.viewport.screen = Some(other);
            }
        }
    }

    pub(super) fn photo(&mut self, ui: &mut Ui, room: Rect) {
        let screen = self.photo_screens().1;
        let (choices, room) = room.shrink(GAP / 2.0).split_top_bottom_at_y(room.top() + 28.0);
        let row = egui::UiBuilder::new()
            .max_rect(choices)
            .layout(egui::Layout::left_to_right(egui::Align::Center));
        ui.scope_builder(row, |ui| self.screen_choices(ui));
        let rect = fit(room, screen.pixels());
        let Layers { names, fight, .. } = self.viewport.layers;
        let response = self.screen_area(ui, rect, screen);
        let (painter, picture, verdict) =
            self.paint_screen(ui, rect, screen, Layers { names, fight, ..Layers::PHOTO });
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let view = self.preview.stage().photo_view(screen.aspect());
            self.select_slot(
                super::handles::Lens { view, rect: picture }.pick(self.preview.stage(), pointer),
            );
        }
        if self.workspace == Workspace::LineUp {
            match self
                .viewport
                .screenshot
                .as_ref()
                .filter(|screenshot| screenshot.screen() == screen)
            {
                Some(screenshot) => self.lay_over(&painter, rect, screenshot),
                None if self.viewport.guides.verdicts => {
                    guides::notes(&painter, picture, self.preview.verdicts(), &verdict)
                }
                None => {}
            }
        }
        self.annotate_comparison(ui, rect);
    }

    pub(super) fn wall(&mut self, ui: &mut Ui, room: Rect) {
        let screens = self.preview.stage().camera.screens.clone();
        let aspects: Vec<_> = screens.iter().map(|screen| screen.aspect() as f32).collect();
        for (screen, rect) in screens.into_iter().zip(lay_out_wall(&aspects, room.shrink(GAP))) {
            let response = self.screen_area(ui, rect, screen);
            // The game hides the world for the photo, but an artist is here for the numbers.
            let fight = self.workspace == Workspace::Popups;
            let (_, _, verdict) = self.paint_screen(
                ui,
                rect,
                screen,
                Layers { names: false, fight, ..Layers::PHOTO },
            );
            let (summary, color) = verdicts::summary(ui, self.preview.verdicts(), &verdict);
            let (painter, font) = (
                ui.painter_at(rect.expand2(vec2(GAP / 2.0, CAPTION_HEIGHT))),
                FontId::proportional(13.0),
            );
            let name = painter.text(
                rect.left_top() - vec2(0.0, 2.0),
                Align2::LEFT_BOTTOM,
                screen,
                font.clone(),
                Color32::WHITE,
            );
            painter.text(name.right_top() + vec2(8.0, 0.0), Align2::LEFT_TOP, summary, font, color);
            if response
                .on_hover_ui(|ui| {
                    verdicts::on_screen(ui, self.preview.stage(), self.preview.verdicts(), &verdict)
                })
                .clicked()
            {
                self.viewport.show_photo_on(screen);
            }
            self.annotate_comparison(ui, rect);
        }
    }

    /// Takes a screen's clicks, and the drags that draw a rectangle of the game's interface.
    fn screen_area(&mut self, ui: &mut Ui, rect: Rect, screen: Screen) -> Response {
        let response = named(
            ui.allocate_rect(rect, Sense::click_and_drag()),
            &tr!(ui, "Screen {screen}", screen),
        );
        let (drawing, rects) = (&mut self.viewport.drawing_ui_rect, &mut self.scene.ui_rects);
        if !*drawing {
            return response;
        }
        if response.drag_started() && rects.len() < MAX_UI_RECTS {
            rects.push(UiRect::default());
        } else if response.drag_started() || response.drag_stopped() {
            *drawing = false;
        }
        let corners =
            ui.input(|input| input.pointer.press_origin().zip(input.pointer.latest_pos()));
        if let Some(((from, to), drawn)) =
            corners.zip(rects.last_mut()).filter(|_| *drawing && response.dragged())
        {
            let shares = |at: egui::Pos2| {
                (to_glam((at - rect.min) / rect.size()).clamp(DVec2::ZERO, DVec2::ONE) * 1e3)
                    .round()
                    / 1e3
            };
            let (min, max) = (shares(from.min(to)), shares(from.max(to)));
            drawn.edges = [min.x, min.y, max.x, max.y];
        }
        response.on_hover_cursor(CursorIcon::Crosshair)
    }

    /// Returns a painter for the current state's part, where its picture is, and its verdict.
    fn paint_screen(
        &mut self,
        ui: &Ui,
        rect: Rect,
        screen: Screen,
        layers: Layers,
    ) -> (Painter, Rect, ScreenVerdict) {
        let stage = self.preview.stage();
        let verdict = self.preview.verdicts().on(stage, &self.scene.covered_areas(), screen);
        let picture = fit(rect, stage.photo_view(screen.aspect()).tangents);
        let (guides, framing) = (self.viewport.guides, self.workspace == Workspace::LineUp);
        let cropped = if framing && guides.verdicts { verdict.cropped_slots() } else { 0 };
        let painter = self.paint_view(
            ui,
            rect,
            |stage| stage.photo_view(screen.aspect()),
            Layers { cropped, backdrop: !framing, ..layers },
        );
        if framing {
            guides.paint(&painter, picture);
            if guides.ui_rects {
                guides::ui_rects(&painter, rect, &self.scene.covered_areas());
            }
            if guides.verdicts {
                guides::cuts(&painter.with_clip_rect(picture), picture, &verdict);
            }
        }
        (painter, picture, verdict)
    }

    fn lay_over(&self, painter: &Painter, rect: Rect, screenshot: &Screenshot) {
        let reference = &self.scene.reference;
        let (shown, _) = rect.split_left_right_at_fraction(reference.wipe as f32);
        let tint = Color32::WHITE.gamma_multiply(reference.opacity as f32);
        painter.with_clip_rect(shown).image(screenshot.texture.id(), rect, WHOLE_TEXTURE, tint);
        if reference.wipe < 1.0 {
            painter.vline(shown.right(), rect.y_range(), (1.0, Color32::WHITE));
        }
    }
}

/// Rows of screens in their listed order, all one height, and as large as the room allows.
fn lay_out_wall(aspects: &[f32], room: Rect) -> Vec<Rect> {
    let place = |height: f32| {
        let mut rows = vec![Vec::new()];
        let mut cursor = vec2(0.0, CAPTION_HEIGHT);
        for aspect in aspects {
            // One that is too wide for the room by itself gets a lower row of its own.
            let size = vec2(height * aspect, height) * (room.width() / (height * aspect)).min(1.0);
            if cursor.x > 0.0 && cursor.x + size.x > room.width() + 0.01 {
                let bottom = rows.iter().flatten().map(Rect::bottom).fold(0.0, f32::max);
                cursor = vec2(0.0, bottom + GAP / 2.0 + CAPTION_HEIGHT);
                rows.push(Vec::new());
            }
            rows.last_mut()
                .into_iter()
                .for_each(|row| row.push(Rect::from_min_size(cursor.to_pos2(), size)));
            cursor.x += size.x + GAP;
        }
        rows
    };
    let around = |rects: &[Rect]| rects.iter().fold(Rect::ZERO, |all, rect| all.union(*rect));
    let heights = (1..=100).rev().map(|step| room.height() * step as f32 / 100.0);
    let rows = heights
        .map(place)
        .find(|rows| around(&rows.concat()).bottom() <= room.height())
        .unwrap_or_default();
    let top = (room.height() - around(&rows.concat()).bottom()) / 2.0;
    let centred = rows.iter().flat_map(|row| {
        let shift = room.min.to_vec2() + vec2((room.width() - around(row).right()) / 2.0, top);
        row.iter().map(move |rect| rect.translate(shift))
    });
    centred.collect()
}
