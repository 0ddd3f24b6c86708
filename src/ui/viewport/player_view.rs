//! The popups as the player sees them: through the gameplay camera, under the HUD.

use egui::{Align2, Painter, Rect, StrokeKind, Ui};

use super::lens::Lens;
use super::photo_view::take_screen_input;
use super::state::ViewState;
use super::{enemy_handles, guides};
use crate::analysis::legibility::Loss;
use crate::base::language::Translator;
use crate::base::memo::Memo;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::frame::{Layers, Seat};
use crate::popup::{Looks, ScreenBox, Sight, reference_size_px};
use crate::scene::ShownIn;
use crate::ui::context::PanelContext;
use crate::ui::pictures::{PictureContent, ShownPopups, fit, within};
use crate::ui::tool::Tool;
use crate::ui::widgets::theme;
use crate::world::{CoveredArea, View};

/// More boxes than this would hide the picture that they are about.
const MOST_OUTLINED: usize = 200;

type OutlinedMoment = (Shared<Looks>, Option<Shared<Sight>>, Ticks);

#[derive(Default)]
pub struct PlayerView {
    pub outlines_lost: bool,
    lost: Memo<OutlinedMoment, Vec<(ScreenBox, Loss)>>,
}

impl PlayerView {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, state: &mut ViewState) {
        let (screen, rect) = state.screens.show_above(ui, context.preview, state.room);
        let Some(view) = context.players_view(screen) else { return };
        take_screen_input(ui, context, &mut state.tool, rect, screen);
        let painter = paint_played(ui, context, state, rect, Seat::Player, view);
        let lens = Lens { view, rect: fit(rect, view.tangents) };

        if state.tool == Tool::PlaceEnemies && context.derived.plays_fight() {
            state.tool = Tool::Select;
        }
        // A screenshot shows the game's interface itself.
        let has_backdrop = context.preview.art.backdrop.is_some() && !context.derived.plays_fight();
        if state.tool != Tool::Select || (state.layers.guides.ui_rects && !has_backdrop) {
            guides::paint_ui_rects(
                &painter,
                rect,
                CoveredArea::on(&context.preview.scene.ui_shown_in(ShownIn::Fight), screen),
            );
        }
        if state.tool == Tool::PlaceEnemies {
            enemy_handles::show(ui, context, &lens);
        }
        self.outlines_lost &= !context.playhead.playing;
        if self.outlines_lost {
            self.outline_lost(&painter, context, &lens);
        }
        state.compare.annotate(ui, rect);
    }

    fn outline_lost(&mut self, painter: &Painter, context: &PanelContext, lens: &Lens) {
        let Some((judged, true)) = context.derived.popups_in(context.preview) else { return };
        let playback = context.derived.hit_playback();
        let moment = (playback.combat.looks.clone(), playback.sight().cloned(), playback.now());
        let lost = self.lost.get(&moment, |_| judged.request.lost_in(playback));
        let size_px = reference_size_px(&lens.view);
        for (bounds, _) in lost.iter().rev().take(MOST_OUTLINED) {
            let corners = [bounds.min, bounds.max]
                .map(|corner| within(lens.rect, (corner / size_px).as_dvec2()));
            let outline = Rect::from_points(&corners);
            painter.rect_stroke(outline, 2.0, (1.5, theme::BAD), StrokeKind::Outside);
        }
        let count_of = |loss: Loss| lost.iter().filter(|(_, it)| *it == loss).count();
        let present = Loss::ALL.iter().filter(|&&loss| count_of(loss) > 0);
        let reasons: Vec<_> = present
            .map(|&loss| format!("{} {}", painter.ctx().translate(loss), count_of(loss)))
            .collect();
        if !reasons.is_empty() {
            let (room, text) = (lens.rect.shrink(8.0), reasons.join("  ·  "));
            theme::caption_in(painter, room, Align2::RIGHT_BOTTOM, &text, theme::BAD);
        }
    }
}

pub fn show_free(ui: &mut Ui, context: &mut PanelContext, state: &mut ViewState) {
    if context.derived.can_show_hits() {
        let Lens { view, rect } = state.on_hits.camera.lens(state.room);
        paint_played(ui, context, state, rect, Seat::Onlooker, view);
        state.compare.annotate(ui, rect);
    }
}

fn paint_played(
    ui: &Ui,
    context: &mut PanelContext,
    state: &ViewState,
    rect: Rect,
    seat: Seat,
    view: View,
) -> Painter {
    let layers = Layers { hud: context.preview.scene.display.hud, ..state.layers.of_popups() };
    state.compare.paint(ui, rect, |painter, rect, pinned| {
        let popups = if pinned.is_some() { ShownPopups::Pinned } else { ShownPopups::Current };
        context.pictures.paint(painter, rect, PictureContent::Played(seat, view, popups), layers);
    })
}
