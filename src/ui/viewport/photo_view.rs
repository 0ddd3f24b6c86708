//! The photo on a player's screen: one at full size, or all of them as a wall.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Response, Sense, Ui, vec2};
use glam::DVec2;

use super::lens::Lens;
use super::state::ViewState;
use super::wall_layout::{self, CAPTION_HEIGHT, GAP};
use super::{flaw_marks, guides};
use crate::analysis::framing::{FlawRules, FlawSet, PhotoMarks, ScreenInspection};
use crate::base::language::{Translator, tr};
use crate::frame::Layers;
use crate::scene::{MAX_UI_RECTS, Screen, ShownIn, UiRect};
use crate::ui::common::inspection;
use crate::ui::context::PanelContext;
use crate::ui::pictures::{fit, to_glam};
use crate::ui::tool::Tool;
use crate::ui::widgets::{named, theme};
use crate::ui::workspace::Subject;
use crate::wording::describe_flaws_at;
use crate::world::Stage;

const CAPTION_FONT: FontId = FontId::proportional(13.0);
/// A drawn rectangle's edges are rounded, so that they are short in the scene file.
const EDGE_STEPS: f64 = 1e3;

/// A screen with the photo on it.
pub struct PaintedScreen {
    /// It draws over the current scene, and never over the pinned one.
    painter: Painter,
    /// Its rectangle leaves out any black bars.
    lens: Lens,
    seen: ScreenInspection,
    /// There are none while flaws are switched off.
    marks: Option<PhotoMarks>,
}

pub fn show_photo(ui: &mut Ui, context: &mut PanelContext, state: &mut ViewState) {
    let (screen, rect) = state.screens.show_above(ui, context.preview, state.room);
    let response = take_screen_input(ui, context, &mut state.tool, rect, screen);
    let layers = state.layers.of_photo();
    let PaintedScreen { painter, lens, marks, .. } =
        paint_screen(ui, context, state, rect, screen, layers);
    lens.select_on_click(context, &response);
    if let Some(screenshot) = state.screens.screenshot_of(screen) {
        screenshot.paint(&painter, rect, &context.scene.reference);
    } else if let Some(marks) = &marks {
        flaw_marks::paint_notes(&painter, lens.rect, marks);
    }
    state.compare.annotate(ui, rect);
}

pub fn show_wall(ui: &mut Ui, context: &mut PanelContext, state: &mut ViewState) {
    let stage = context.preview.stage();
    let whole = context.preview.inspection();
    let screens = &stage.camera.screens;
    let aspects: Vec<_> = screens.iter().map(|screen| screen.aspect() as f32).collect();
    let layers = Layers { names: false, ..state.layers.of_photo() };
    let rects = wall_layout::lay_out(&aspects, state.room.shrink(GAP));
    for (&screen, rect) in screens.iter().zip(rects) {
        let response = take_screen_input(ui, context, &mut state.tool, rect, screen);
        let seen = paint_screen(ui, context, state, rect, screen, layers).seen;
        paint_wall_caption(ui, rect, &screen.to_string(), seen.counted_flaws());
        let tooltip = |ui: &mut Ui| inspection::show_tooltip(ui, stage, whole, &seen);
        if response.on_hover_ui(tooltip).clicked() {
            state.switch_to_photo_on(screen);
        }
        state.compare.annotate(ui, rect);
    }
}

/// Takes a screen's clicks, and the drag that draws a rectangle of the game's interface.
pub fn take_screen_input(
    ui: &mut Ui,
    context: &mut PanelContext,
    tool: &mut Tool,
    rect: Rect,
    screen: Screen,
) -> Response {
    let ui_rects = &mut context.scene.ui_rects;
    let response = ui.allocate_rect(rect, Sense::click_and_drag());
    let response = named(response, &tr!(ui, "Screen {screen}", screen));
    if *tool != Tool::DrawUiRect {
        return response;
    }
    if response.drag_stopped() || (response.drag_started() && ui_rects.len() >= MAX_UI_RECTS) {
        *tool = Tool::Select;
        return response;
    }
    if response.drag_started() {
        let shown =
            if context.subject == Subject::Popups { ShownIn::Fight } else { ShownIn::Photo };
        ui_rects.push(UiRect { shown, ..UiRect::default() });
    }
    let corners = ui.input(|input| input.pointer.press_origin().zip(input.pointer.latest_pos()));
    if response.dragged()
        && let Some((from, to)) = corners
        && let Some(drawn) = ui_rects.last_mut()
    {
        let (min, max) = (shares_of(rect, from.min(to)), shares_of(rect, from.max(to)));
        drawn.edges = [min.x, min.y, max.x, max.y];
    }
    response.on_hover_cursor(CursorIcon::Crosshair)
}

/// The photo, with its guides.
pub fn paint_screen(
    ui: &Ui,
    context: &mut PanelContext,
    state: &ViewState,
    rect: Rect,
    screen: Screen,
    layers: Layers,
) -> PaintedScreen {
    let stage = context.preview.stage();
    let rules = FlawRules::of(&context.preview.scene);
    let seen = context.preview.inspection().on(stage, &rules, screen);
    let secs = layers.acting.photo_secs();
    let view_of = |stage: &Stage| stage.photo_view_at(screen.aspect(), secs);
    let view = view_of(stage);
    let lens = Lens { view, rect: fit(rect, view.tangents) };

    let marks = state.layers.guides.flaws.then(|| PhotoMarks::new(stage, &rules, &seen, secs));
    let flawed = marks.as_ref().map_or(0, PhotoMarks::flawed_slots);
    let layers = Layers { flawed, ..layers };
    let painter = state.compare.paint_stage(ui, context, rect, view_of, layers);
    state.layers.guides.paint_lines(&painter, lens.rect);
    if state.layers.guides.ui_rects {
        guides::paint_ui_rects(&painter, rect, rules.areas_on(screen));
    }
    if let Some(marks) = &marks {
        flaw_marks::paint_places(&painter.with_clip_rect(lens.rect), lens.rect, marks);
    }
    PaintedScreen { painter, lens, seen, marks }
}

/// How far across and down a screen a point is, each from 0 to 1.
fn shares_of(screen: Rect, point: Pos2) -> DVec2 {
    let shares = to_glam((point - screen.min) / screen.size()).clamp(DVec2::ZERO, DVec2::ONE);
    (shares * EDGE_STEPS).round() / EDGE_STEPS
}

pub fn paint_wall_caption(ui: &Ui, screen: Rect, title: &str, flaws: FlawSet) {
    let painter = ui.painter_at(screen.expand2(vec2(GAP / 2.0, CAPTION_HEIGHT)));
    let corner = screen.left_top() - vec2(0.0, 2.0);
    let name = painter.text(corner, Align2::LEFT_BOTTOM, title, CAPTION_FONT, Color32::WHITE);
    let (summary, color) = (describe_flaws_at(0.0, flaws), theme::pass_color(flaws.is_empty()));
    let corner = name.right_top() + vec2(8.0, 0.0);
    let mut line = LayoutJob::simple_singleline(ui.translate(summary), CAPTION_FONT, color);
    line.wrap = TextWrapping::truncate_at_width(painter.clip_rect().right() - corner.x);
    painter.galley(corner, painter.layout_job(line), color);
}
