//! What is drawn over the settlement's stage in the free camera: the tween's path, and markers to drag.

use egui::{Align2, Color32, CursorIcon, FontId, Rect, Sense, Ui, Vec2};
use glam::{DVec2, DVec3};

use super::lens::Lens;
use crate::base::language::tr;
use crate::scene::within_the_world;
use crate::sim::Tween;
use crate::ui::common::markers::place_markers;
use crate::ui::context::PanelContext;
use crate::ui::widgets::{named, theme};

const TWEEN_PATH_COLOR: Color32 = Color32::from_rgb(0x6c, 0xc4, 0xff);
const HANDLE_RADIUS: f32 = 8.0;
const GRIP_SIZE: Vec2 = Vec2::splat(20.0);
const NUMBER_FONT: FontId = FontId::proportional(11.0);

#[derive(Default)]
pub struct MarkerOverlay {
    /// A drag keeps to the height where it began, or a step in the ground would make it jitter.
    drag_height: f64,
}

impl MarkerOverlay {
    pub fn show(&mut self, ui: &Ui, context: &mut PanelContext, lens: &Lens) {
        if let Some(run) = context.run()
            && (context.scene.settlement.tween || context.subject.is_run())
            && let order = run.recording.results().order()
            && !order.is_empty()
        {
            let tween = Tween::new(run.setup(), &order);
            let location_at = |secs| tween.eye(secs).pose.location;
            lens.paint_path(&ui.painter_at(lens.rect), tween.secs(), TWEEN_PATH_COLOR, location_at);
        }
        let stage = context.preview.stage();
        for (index, marker) in stage.markers.iter().enumerate() {
            if let Some(spot) = self.show_handle(ui, lens, index, marker.feet) {
                let feet = stage.site.stand(spot.extend(0.0)).feet;
                let on_ground = (feet - DVec3::Z * stage.site.lift).round();
                place_markers(context.dungeon(), stage, index);
                context.dungeon().markers[index].location = within_the_world(on_ground);
            }
        }
    }

    /// Returns where on the ground the marker is being dragged to.
    fn show_handle(&mut self, ui: &Ui, lens: &Lens, index: usize, feet: DVec3) -> Option<DVec2> {
        let centre = lens.project(feet).filter(|&centre| lens.rect.contains(centre))?;
        let id = ui.scope_id().with(("marker", index));
        let grip = ui.interact(Rect::from_center_size(centre, GRIP_SIZE), id, Sense::drag());
        let grip =
            named(grip, &tr!(ui, "Marker handle {index}", index)).on_hover_cursor(CursorIcon::Grab);
        let fill = if grip.hovered() || grip.dragged() { Color32::WHITE } else { theme::ACCENT };
        let painter = ui.painter_at(lens.rect);
        painter.circle(centre, HANDLE_RADIUS, fill, (1.0, Color32::BLACK));
        painter.text(centre, Align2::CENTER_CENTER, index, NUMBER_FONT, Color32::BLACK);

        if grip.drag_started() {
            self.drag_height = feet.z;
        }
        let is_dragging = ui.input(|input| input.pointer.is_decidedly_dragging());
        lens.at_height(grip.interact_pointer_pos().filter(|_| is_dragging)?, self.drag_height)
    }
}
