//! The run: the local player's screen, or the same world from the free camera.

use egui::{Align2, CursorIcon, Rect, Sense, Ui, vec2};
use glam::UVec2;

use super::state::ViewState;
use super::vantage::ViewMode;
use crate::base::language::{Translator, tr};
use crate::frame::{Hud, Layers, Seat};
use crate::sim::RunAtTime;
use crate::ui::common::cues::add_cue;
use crate::ui::context::PanelContext;
use crate::ui::pictures::{PictureContent, fit, frame_inset, inset_in, to_glam};
use crate::ui::widgets::named;
use crate::ui::workspace::Subject;
use crate::world::View;

pub fn show(ui: &mut Ui, context: &mut PanelContext, state: &mut ViewState) {
    let room = state.room;
    let Some(run) = context.run() else { return };
    let screen = state.screens.shown(context.preview);
    let players_view = run.view(screen.aspect());
    if state.on_run.mode != ViewMode::FreeCamera {
        let rect = fit(room, screen.pixels());
        paint_run(ui, context, rect, Seat::Player, players_view);
        return take_hud_clicks(ui, context, run, players_view, rect);
    }

    let lens = state.on_run.camera.lens(room);
    paint_run(ui, context, room, Seat::Onlooker, lens.view);
    if context.subject == Subject::Settlement {
        state.markers.show(ui, context, &lens);
    }
    // At the top it hides no markers.
    let inset = inset_in(room, screen.pixels(), Align2::LEFT_TOP);
    paint_run(ui, context, inset, Seat::Player, players_view);
    if named(frame_inset(ui, inset), tr!(ui, "Player's screen inset")).clicked() {
        state.on_run.mode = ViewMode::PlayersScreen;
    }
}

fn paint_run(ui: &Ui, context: &mut PanelContext, rect: Rect, seat: Seat, view: View) {
    let content = PictureContent::Run(seat, view);
    context.pictures.paint(&ui.painter_at(rect), rect, content, Layers::PLAYER);
}

/// A click on one of the game's own buttons becomes a cue.
fn take_hud_clicks(ui: &Ui, context: &mut PanelContext, run: &RunAtTime, view: View, screen: Rect) {
    let picture = fit(screen, view.tangents);
    let size = to_glam(picture.size()).round().as_uvec2().max(UVec2::ONE);
    let hud = Hud::of_player(run, view, size, ui.language());
    for (index, (area, command)) in hud.buttons.into_iter().enumerate() {
        let corner = picture.min + vec2(area.min.x, area.min.y);
        let rect = Rect::from_min_size(corner, vec2(area.size.x, area.size.y));
        let button = ui.interact(rect, ui.scope_id().with(("hud", index)), Sense::click());
        let button = named(button, &tr!(ui, "On screen: {command}", command));
        if button.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            add_cue(context, &command);
        }
    }
}
