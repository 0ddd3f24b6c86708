//! What is drawn over the settlement's stage in the free camera: markers to drag, and camera paths.

use egui::{Align2, Color32, CursorIcon, FontId, Painter, Rect, Sense, Ui, vec2};
use glam::DVec3;

use super::handles::Lens;
use crate::base::language::tr;
use crate::sim::Tween;
use crate::ui::App;
use crate::ui::sequence::place_markers;
use crate::ui::widgets::form::named;
use crate::ui::widgets::theme;

const TWEEN: Color32 = Color32::from_rgb(0x6c, 0xc4, 0xff);
pub const CLOSE_UP: Color32 = Color32::from_rgb(0xe5, 0x9b, 0xff);

pub fn paint_path(
    painter: &Painter,
    lens: &Lens,
    secs: f64,
    color: Color32,
    location_at: impl Fn(f64) -> DVec3,
) {
    const PIECES: u32 = 400;
    let points: Vec<_> = (0..=PIECES)
        .map(|piece| lens.project(location_at(secs * f64::from(piece) / f64::from(PIECES))))
        .collect();
    for ends in points.windows(2) {
        if let [Some(from), Some(to)] = *ends {
            painter.line_segment([from, to], (2.0, color));
        }
    }
}

impl App {
    pub(super) fn staging_overlay(&mut self, ui: &mut Ui, lens: &Lens) {
        let painter = ui.painter_at(lens.rect);
        if let Some(show) = self
            .sequence
            .player
            .show
            .as_ref()
            .filter(|_| self.scene.settlement.tween || self.shows_the_run())
        {
            let order = show.recording.results.order();
            if !order.is_empty() {
                let tween = Tween::new(show.setup(), &order);
                paint_path(&painter, lens, tween.secs(), TWEEN, |secs| {
                    tween.eye(secs).pose.location
                });
            }
        }
        let stage = self.preview.stage();
        for (index, &crate::world::StagedMarker { feet: lifted, .. }) in
            stage.markers.iter().enumerate()
        {
            let Some(at) = lens.project(lifted).filter(|at| lens.rect.contains(*at)) else {
                continue;
            };
            let id = ui.scope_id().with(("marker", index));
            let grip = named(
                ui.interact(Rect::from_center_size(at, vec2(20.0, 20.0)), id, Sense::drag()),
                &tr!(ui, "Marker handle {index}", index),
            );
            let fill =
                if grip.hovered() || grip.dragged() { Color32::WHITE } else { theme::ACCENT };
            painter.circle(at, 8.0, fill, (1.0, Color32::BLACK));
            painter.text(
                at,
                Align2::CENTER_CENTER,
                index,
                FontId::proportional(11.0),
                Color32::BLACK,
            );
            // The height it was taken at, or a step in the ground would make it jitter under the pointer.
            if grip.drag_started() {
                ui.data_mut(|data| data.insert_temp(id, lifted.z));
            }
            let height = ui.data(|data| data.get_temp(id)).unwrap_or(lifted.z);
            let pointer = grip
                .on_hover_cursor(CursorIcon::Grab)
                .interact_pointer_pos()
                .filter(|_| ui.input(|input| input.pointer.is_decidedly_dragging()));
            if let Some(spot) = pointer.and_then(|pointer| lens.at_height(pointer, height)) {
                let feet = stage.site.stand(spot.extend(0.0)).feet;
                place_markers(&mut self.scene, stage, index);
                let location = (feet - DVec3::Z * stage.site.lift).round();
                self.scene.markers[index].location = crate::scene::within_the_world(location);
            }
        }
    }
}
