//! The run: the local player's screen, or the same world from the free camera.

use egui::{Rect, Sense, Ui, vec2};

use super::Mode;
use super::pictures::{Content, fit, inset_in};
use crate::base::language::{Translator, tr};
use crate::frame::{Hud, Layers, Seat};
use crate::ui::App;
use crate::ui::widgets::form::named;
use crate::ui::widgets::theme;

impl App {
    pub(super) fn run_view(&mut self, ui: &mut Ui, room: Rect) {
        let screen = self.photo_screens().1;
        let Some(show) = &self.sequence.player.show else { return };
        let (player, viewport) = (show.view(screen.aspect()), &mut self.viewport);
        if viewport.mode == Mode::Free {
            viewport.camera.navigate(
                &named(ui.allocate_rect(room, Sense::click_and_drag()), tr!(ui, "Viewport")),
                true,
            );
            let (view, inset) =
                (viewport.camera.view(room.aspect_ratio().into()), inset_in(room, screen.pixels()));
            // At the top, where it hides no markers.
            let inset =
                egui::Align2::LEFT_TOP.align_size_within_rect(inset.size(), room.shrink(10.0));
            viewport.pictures.paint(
                &ui.painter_at(room),
                room,
                Content::Run(Seat::Onlooker, view),
                Layers::PHOTO,
            );
            if self.sequence.tab == crate::ui::sequence::Tab::Settlement {
                self.staging_overlay(ui, &super::handles::Lens { view, rect: room });
            }
            let viewport = &mut self.viewport;
            viewport.pictures.paint(
                &ui.painter_at(inset),
                inset,
                Content::Run(Seat::Player, player),
                Layers::PHOTO,
            );
            ui.painter().rect_stroke(inset, 0.0, (1.0, theme::FAINT), egui::StrokeKind::Outside);
            if named(ui.allocate_rect(inset, Sense::click()), tr!(ui, "Player's screen inset"))
                .clicked()
            {
                viewport.mode = Mode::Player;
            }
            return;
        }
        let rect = fit(room, screen.pixels());
        viewport.pictures.paint(
            &ui.painter_at(rect),
            rect,
            Content::Run(Seat::Player, player),
            Layers::PHOTO,
        );
        let picture = fit(rect, player.tangents);
        let size =
            glam::vec2(picture.width(), picture.height()).round().as_uvec2().max(glam::UVec2::ONE);
        for (place, (area, command)) in
            Hud::of_player(show, player, size, ui.language()).buttons.into_iter().enumerate()
        {
            let button = Rect::from_min_size(
                picture.min + vec2(area.min.x, area.min.y),
                vec2(area.size.x, area.size.y),
            );
            let response = ui.interact(button, ui.scope_id().with(("hud", place)), Sense::click());
            let response = named(response, &tr!(ui, "On screen: {command}", command))
                .on_hover_cursor(egui::CursorIcon::PointingHand);
            if response.clicked() {
                self.give(&command);
            }
        }
    }

    pub(super) fn run_tools(&mut self, ui: &mut Ui) {
        let viewport = &mut self.viewport;
        ui.selectable_value(&mut viewport.mode, Mode::Player, tr!(ui, "Player's screen"))
            .on_hover_text("P");
        if ui.selectable_value(&mut viewport.mode, Mode::Free, tr!(ui, "Free camera")).clicked() {
            self.look_at_the_run();
        }
        ui.separator();
        self.screen_choices(ui);
    }

    /// Puts the free camera where it sees the stage, or else behind and above the player's.
    pub(in crate::ui) fn look_at_the_run(&mut self) {
        match &self.sequence.player.show {
            _ if self.sequence.tab == crate::ui::sequence::Tab::Settlement => {
                self.viewport.camera = super::FreeCamera::overview(self.preview.stage())
            }
            Some(show) => self.viewport.camera.overlook(show.view(1.0).pose),
            None => {}
        }
    }
}
