//! The views of the Roles tab: one role's member on the MVP's marker.

use egui::{Rect, Sense, Ui};

use super::Mode;
use super::handles::Lens;
use super::pictures::{Content, fit, inset_in};
use super::staging::{CLOSE_UP, paint_path};
use crate::base::language::tr;
use crate::frame::Layers;
use crate::scene::Member;
use crate::sim::CameraTrack;
use crate::ui::App;
use crate::ui::widgets::form::named;
use crate::ui::widgets::theme;
use crate::world::View;
use crate::world::tables::roles;

impl App {
    pub(super) fn role_view(&mut self, ui: &mut Ui, room: Rect) {
        let Some(role) = self.chosen_role() else { return };
        let scene = &self.preview.scene;
        let nobody = Member {
            name: tr!(ui, "Role {role}", role = role.role_id),
            role_id: role.role_id,
            ..Member::default()
        };
        let member =
            scene.members.iter().find(|member| member.role_id == role.role_id).unwrap_or(&nobody);
        let stage = self.preview.stage().solo(member, scene.body(member.body_type));
        let (screen, keys, marker) =
            (self.photo_screens().1, self.keys_of(role.role_id), stage.markers[0]);
        let (track, clock) = (CameraTrack::new(&keys), &self.sequence.close_up.clock);
        let through_role =
            View { pose: roles::pose(&role, scene), ..stage.photo_view(screen.aspect()) };
        let through_close_up =
            track.eye(clock.now.secs(), marker).view(&scene.camera, screen.aspect());

        let plain = Layers { fight: false, names: false, ..Layers::PHOTO };
        let Self { viewport, .. } = self;
        let mut paint = |rect: Rect, view, layers| {
            viewport.pictures.paint(
                &ui.painter_at(rect),
                rect,
                Content::Staged(Box::new(stage.clone()), view),
                layers,
            );
        };
        match viewport.mode {
            Mode::Role => {
                return paint(fit(room.shrink(5.0), screen.pixels()), through_role, plain);
            }
            Mode::CloseUp => {
                return paint(fit(room.shrink(5.0), screen.pixels()), through_close_up, plain);
            }
            _ => {}
        }
        let lens = Lens { view: viewport.camera.view(room.aspect_ratio().into()), rect: room };
        paint(
            room,
            lens.view,
            Layers { markers: true, names: true, other_camera: Some(through_role), ..plain },
        );
        viewport.camera.navigate(
            &named(ui.allocate_rect(room, Sense::click_and_drag()), tr!(ui, "Viewport")),
            true,
        );
        let painter = ui.painter_at(room);
        let location_at = |secs| track.eye(secs, marker).pose.location;
        paint_path(&painter, &lens, track.secs, CLOSE_UP, location_at);
        for at in keys.iter().filter_map(|key| lens.project(location_at(key.time))) {
            theme::diamond(&painter, at, CLOSE_UP);
        }
        self.staging_overlay(ui, &lens);

        let left = inset_in(room.with_min_y(room.top() + room.height() * 0.2), screen.pixels());
        let right = left.translate(egui::vec2(room.width() - left.width() - 20.0, 0.0));
        for (inset, view, mode, title) in [
            (left, through_role, Mode::Role, tr!(ui, "Role's camera")),
            (right, through_close_up, Mode::CloseUp, tr!(ui, "Close-up")),
        ] {
            let painter = ui.painter_at(inset.expand(1.0));
            self.viewport.pictures.paint(
                &painter,
                inset,
                Content::Staged(Box::new(stage.clone()), view),
                plain,
            );
            painter.rect_stroke(inset, 0.0, (1.0, theme::FAINT), egui::StrokeKind::Outside);
            theme::caption(&painter, inset.min, egui::Align2::LEFT_TOP, title, theme::TEXT);
            if ui.allocate_rect(inset, Sense::click()).clicked() {
                self.viewport.mode = mode;
            }
        }
    }
}
