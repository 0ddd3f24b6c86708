//! The photo on a player's screen: one at full size, or all of them as a wall.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, CursorIcon, FontId, Layout, Painter, Pos2, Rect, Response, Sense, Ui,
    UiBuilder, vec2,
};
use glam::DVec2;

use super::free_view::select_on_click;
use super::lens::Lens;
use super::wall_layout::{self, CAPTION_HEIGHT, GAP};
use super::{Viewport, guides};
use crate::analysis::framing::{FlawRules, ScreenVerdict};
use crate::base::language::{Translator, tr};
use crate::frame::Layers;
use crate::scene::{MAX_UI_RECTS, Screen, ShownIn, UiRect};
use crate::ui::common::verdicts;
use crate::ui::context::PanelContext;
use crate::ui::pictures::{fit, to_glam};
use crate::ui::widgets::form::named;
use crate::ui::workspace::Subject;

const SCREEN_CHOICES_HEIGHT: f32 = 28.0;
const CAPTION_FONT: FontId = FontId::proportional(13.0);
/// A drawn rectangle's edges are rounded, so that they are short in the scene file.
const EDGE_STEPS: f64 = 1e3;

/// A screen with the photo on it.
pub struct PaintedScreen {
    /// It is clipped to the part that shows the current scene, and not the pinned one.
    painter: Painter,
    /// Its rectangle leaves out any black bars.
    lens: Lens,
    verdict: ScreenVerdict,
}

impl Viewport {
    /// Shows the row of screens. Returns the chosen one, and its place in the rest of the room.
    pub(super) fn choose_screen(
        &mut self,
        ui: &mut Ui,
        context: &PanelContext,
        room: Rect,
    ) -> (Screen, Rect) {
        let (choices, room) =
            room.shrink(GAP / 2.0).split_top_bottom_at_y(room.top() + SCREEN_CHOICES_HEIGHT);
        let row = UiBuilder::new().max_rect(choices).layout(Layout::left_to_right(Align::Center));
        ui.scope_builder(row, |ui| self.show_screen_choices(ui, context.preview));
        let screen = self.screen(context.preview);
        (screen, fit(room, screen.pixels()))
    }

    pub(super) fn show_photo(&mut self, ui: &mut Ui, context: &mut PanelContext, room: Rect) {
        let (screen, rect) = self.choose_screen(ui, context, room);
        let response = self.take_screen_input(ui, context, rect, screen);
        let PaintedScreen { painter, lens, verdict } =
            self.paint_screen(ui, context, rect, screen, self.photo_layers(context.subject));
        select_on_click(context, &response, &lens);
        if context.subject == Subject::LineUp {
            if let Some(screenshot) =
                self.screenshot.as_ref().filter(|shot| shot.screen() == screen)
            {
                screenshot.paint(&painter, rect, &context.scene.reference);
            } else if self.guides.verdicts {
                guides::paint_notes(&painter, lens.rect, &verdict);
            }
        }
        self.annotate_comparison(ui, rect);
    }

    pub(super) fn show_wall(&mut self, ui: &mut Ui, context: &mut PanelContext, room: Rect) {
        let stage = context.preview.stage();
        let all_verdicts = context.preview.verdicts();
        let screens = &stage.camera.screens;
        let aspects: Vec<_> = screens.iter().map(|screen| screen.aspect() as f32).collect();
        let layers = Layers { names: false, ..self.photo_layers(context.subject) };
        for (&screen, rect) in screens.iter().zip(wall_layout::lay_out(&aspects, room.shrink(GAP)))
        {
            let response = self.take_screen_input(ui, context, rect, screen);
            let verdict = self.paint_screen(ui, context, rect, screen, layers).verdict;
            paint_wall_caption(ui, rect, &verdict);
            let tooltip = |ui: &mut Ui| verdicts::show_tooltip(ui, stage, all_verdicts, &verdict);
            if response.on_hover_ui(tooltip).clicked() {
                self.switch_to_photo_on(context.subject, screen);
            }
            self.annotate_comparison(ui, rect);
        }
    }

    /// Takes a screen's clicks, and the drag that draws a rectangle of the game's interface.
    pub(super) fn take_screen_input(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext,
        rect: Rect,
        screen: Screen,
    ) -> Response {
        let ui_rects = &mut context.scene.ui_rects;
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        let response = named(response, &tr!(ui, "Screen {screen}", screen));
        if response.drag_stopped() || (response.drag_started() && ui_rects.len() >= MAX_UI_RECTS) {
            self.is_drawing_ui_rect = false;
        }
        if !self.is_drawing_ui_rect {
            return response;
        }
        if response.drag_started() {
            let shown =
                if context.subject == Subject::Popups { ShownIn::Fight } else { ShownIn::Photo };
            ui_rects.push(UiRect { shown, ..UiRect::default() });
        }
        let corners =
            ui.input(|input| input.pointer.press_origin().zip(input.pointer.latest_pos()));
        if response.dragged()
            && let Some((from, to)) = corners
            && let Some(drawn) = ui_rects.last_mut()
        {
            let (min, max) = (shares_of(rect, from.min(to)), shares_of(rect, from.max(to)));
            drawn.edges = [min.x, min.y, max.x, max.y];
        }
        response.on_hover_cursor(CursorIcon::Crosshair)
    }

    /// In the line-up the photo gets its guides, and with popups it gets their backdrop.
    pub(super) fn paint_screen(
        &mut self,
        ui: &Ui,
        context: &mut PanelContext,
        rect: Rect,
        screen: Screen,
        layers: Layers,
    ) -> PaintedScreen {
        let stage = context.preview.stage();
        let rules = FlawRules::of(&context.preview.scene);
        let verdict = context.preview.verdicts().on(stage, &rules, screen);
        let view = stage.photo_view(screen.aspect());
        let lens = Lens { view, rect: fit(rect, view.tangents) };

        let is_line_up = context.subject == Subject::LineUp;
        let shows_verdicts = is_line_up && self.guides.verdicts;
        let flawed = if shows_verdicts { verdict.flawed_slots() } else { 0 };
        let layers = Layers { flawed, backdrop: !is_line_up, ..layers };
        let painter =
            self.paint_stage(ui, context, rect, |stage| stage.photo_view(screen.aspect()), layers);
        if is_line_up {
            self.guides.paint_lines(&painter, lens.rect);
            if self.guides.ui_rects {
                guides::paint_ui_rects(&painter, rect, &rules.covered_areas);
            }
        }
        if shows_verdicts {
            guides::paint_cuts(&painter.with_clip_rect(lens.rect), lens.rect, &verdict);
        }
        PaintedScreen { painter, lens, verdict }
    }
}

/// How far across and down a screen a point is, each from 0 to 1.
fn shares_of(screen: Rect, point: Pos2) -> DVec2 {
    let shares = to_glam((point - screen.min) / screen.size()).clamp(DVec2::ZERO, DVec2::ONE);
    (shares * EDGE_STEPS).round() / EDGE_STEPS
}

fn paint_wall_caption(ui: &Ui, screen: Rect, verdict: &ScreenVerdict) {
    let painter = ui.painter_at(screen.expand2(vec2(GAP / 2.0, CAPTION_HEIGHT)));
    let corner = screen.left_top() - vec2(0.0, 2.0);
    let name =
        painter.text(corner, Align2::LEFT_BOTTOM, verdict.screen, CAPTION_FONT, Color32::WHITE);
    let (summary, color) = verdicts::summary(verdict);
    let corner = name.right_top() + vec2(8.0, 0.0);
    let mut line = LayoutJob::simple_singleline(ui.translate(summary), CAPTION_FONT, color);
    line.wrap = TextWrapping::truncate_at_width(painter.clip_rect().right() - corner.x);
    painter.galley(corner, painter.layout_job(line), color);
}
