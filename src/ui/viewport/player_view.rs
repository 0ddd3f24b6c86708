//! The popups as the player sees them: through the gameplay camera, under the HUD.

use egui::{Align2, Painter, Rect, StrokeKind, Ui, vec2};

use super::lens::Lens;
use super::{Viewport, enemy_handles, guides};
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
use crate::ui::widgets::theme;
use crate::world::View;

/// More boxes than this would hide the picture that they are about.
const MOST_OUTLINED: usize = 200;

type OutlinedMoment = (Shared<Looks>, Option<Shared<Sight>>, Ticks);

#[derive(Default)]
pub struct PlayerView {
    pub is_placing_enemies: bool,
    pub outlines_lost: bool,
    lost: Memo<OutlinedMoment, Vec<(ScreenBox, Loss)>>,
}

impl Viewport {
    pub(super) fn show_player_view(&mut self, ui: &mut Ui, context: &mut PanelContext, room: Rect) {
        let (screen, rect) = self.choose_screen(ui, context, room);
        let Some(view) = context.players_view(screen) else { return };
        self.take_screen_input(ui, context, rect, screen);
        let painter = self.paint_played(ui, context, rect, Seat::Player, view);
        let lens = Lens { view, rect: fit(rect, view.tangents) };

        let PlayerView { is_placing_enemies, outlines_lost, .. } = &mut self.player_view;
        *outlines_lost &= !context.playhead.is_playing;
        *is_placing_enemies &= !context.derived.plays_fight();
        let is_setting_up = *is_placing_enemies || self.is_drawing_ui_rect;
        // A screenshot shows the game's interface itself.
        let has_backdrop = context.preview.art.backdrop.is_some() && !context.derived.plays_fight();
        if is_setting_up || (self.guides.ui_rects && !has_backdrop) {
            guides::paint_ui_rects(&painter, rect, &context.scene.ui_shown_in(ShownIn::Fight));
        }
        if *is_placing_enemies && !self.is_drawing_ui_rect {
            enemy_handles::show(ui, context, &lens);
        }
        if *outlines_lost {
            self.player_view.outline_lost(&painter, context, &lens);
        }
        self.annotate_comparison(ui, rect);
    }

    pub(super) fn show_free_fight(&mut self, ui: &mut Ui, context: &mut PanelContext, room: Rect) {
        if context.derived.played_fight().is_some() {
            self.paint_played(
                ui,
                context,
                room,
                Seat::Onlooker,
                self.on_hits.camera.lens(room).view,
            );
            self.annotate_comparison(ui, room);
        }
    }

    fn paint_played(
        &self,
        ui: &Ui,
        context: &mut PanelContext,
        rect: Rect,
        seat: Seat,
        view: View,
    ) -> Painter {
        let layers =
            Layers { hud: context.preview.scene.display.hud, ..self.photo_layers(context.subject) };
        let layers = self.with_vision(context.subject, layers);
        self.paint_compared(ui, rect, |painter, pinned| {
            let popups = if pinned.is_some() { ShownPopups::Pinned } else { ShownPopups::Current };
            context.pictures.paint(
                painter,
                rect,
                PictureContent::Played(seat, view, popups),
                layers,
            );
        })
    }
}

impl PlayerView {
    fn outline_lost(&mut self, painter: &Painter, context: &PanelContext, lens: &Lens) {
        let Some(request) = context.derived.numbers.legibility.inputs() else { return };
        let playback = context.derived.hit_playback();
        let moment = (playback.combat.looks.clone(), playback.sight().cloned(), playback.now());
        let lost = self.lost.get(&moment, |_| request.lost_in(playback));
        let size_px = reference_size_px(&lens.view);
        for (bounds, _) in lost.iter().rev().take(MOST_OUTLINED) {
            let corners = [bounds.min, bounds.max]
                .map(|corner| within(lens.rect, (corner / size_px).as_dvec2()));
            painter.rect_stroke(
                Rect::from_points(&corners),
                2.0,
                (1.5, theme::BAD),
                StrokeKind::Outside,
            );
        }
        let count_of = |loss: Loss| lost.iter().filter(|(_, it)| *it == loss).count();
        let present = Loss::ALL.iter().filter(|&&loss| count_of(loss) > 0);
        let reasons: Vec<_> = present
            .map(|&loss| format!("{} {}", painter.translate(loss), count_of(loss)))
            .collect();
        if !reasons.is_empty() {
            let corner = lens.rect.right_bottom() - vec2(8.0, 8.0);
            theme::caption(
                painter,
                corner,
                Align2::RIGHT_BOTTOM,
                &reasons.join("  ·  "),
                theme::BAD,
            );
        }
    }
}
