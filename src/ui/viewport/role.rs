//! The views of the Sequence workspace: one role's member on the MVP's marker.

use egui::{Rect, Sense, Ui};

use super::Mode;
use super::pictures::{Content, fit, inset_in};
use crate::frame::Layers;
use crate::scene::Member;
use crate::stage::View;
use crate::tables::roles;
use crate::ui::form::named;
use crate::ui::{App, theme};

impl App {
    pub(super) fn role_view(&mut self, ui: &mut Ui, room: Rect) {
        let Some(role) = self.chosen_role() else { return };
        let scene = &self.preview.scene;
        let nobody = Member {
            name: format!("Role {}", role.role_id),
            role_id: role.role_id,
            ..Member::default()
        };
        let member =
            scene.members.iter().find(|member| member.role_id == role.role_id).unwrap_or(&nobody);
        let stage = self.preview.stage.solo(scene, &self.preview.shapes, member);
        let screen = self.photo_screens().1;
        let through = View { pose: roles::pose(&role, scene), ..stage.photo_view(screen.aspect()) };
        let plain = Layers { fight: false, ..Layers::PHOTO };
        let mut paint = |rect: Rect, view, layers| {
            self.viewport.pictures.paint(
                &ui.painter_at(rect),
                rect,
                Content::Staged(Box::new(stage.clone()), view),
                layers,
            );
        };
        if self.viewport.mode == Mode::Role {
            return paint(fit(room.shrink(5.0), screen.pixels()), through, plain);
        }
        let free = self.viewport.camera.view(room.aspect_ratio().into());
        paint(room, free, Layers { markers: true, other_camera: Some(through), ..plain });
        let inset = inset_in(room, screen.pixels());
        paint(inset, through, Layers { names: false, ..plain });
        ui.painter().rect_stroke(inset, 0.0, (1.0, theme::FAINT), egui::StrokeKind::Outside);
        self.viewport
            .camera
            .navigate(&named(ui.allocate_rect(room, Sense::click_and_drag()), "Viewport"), true);
    }
}
