//! Going between points in the world and points on the screen.

use egui::{Color32, Painter, Pos2, Rect, Response};
use glam::{DVec2, DVec3};

use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::pictures::{to_glam, within};
use crate::ui::selection::ListEntry;
use crate::world::{Stage, View};

/// A ray that is flatter than this meets a level plane too far off to be meant.
const MIN_RAY_SLOPE: f64 = 0.02;
const PATH_SEGMENTS: u32 = 400;

/// A view, and where it is on the screen.
pub struct Lens {
    pub view: View,
    pub rect: Rect,
}

impl Lens {
    pub fn project(&self, point: DVec3) -> Option<Pos2> {
        self.view.project(point).map(|spot| within(self.rect, spot * DVec2::new(0.5, -0.5) + 0.5))
    }

    /// The direction in the world of the ray through the pointer.
    pub fn direction(&self, pointer: Pos2) -> DVec3 {
        let from_centre = to_glam((pointer - self.rect.center()) / self.rect.size());
        self.view.direction(from_centre * DVec2::new(2.0, -2.0))
    }

    /// The slot of the member under the pointer.
    pub fn pick(&self, stage: &Stage, pointer: Pos2) -> Option<usize> {
        stage.pick(self.view.pose.location, self.direction(pointer)).map(|(slot, _)| slot)
    }

    /// A click selects the member under it, or nobody.
    pub fn select_on_click(&self, context: &mut PanelContext, response: &Response) {
        if response.clicked()
            && let Some(pointer) = response.interact_pointer_pos()
        {
            let slot = self.pick(context.preview.stage(), pointer);
            let entry = slot.and_then(|slot| ListEntry::of_slot(context.project, slot));
            context.outbox.send(PanelCommand::SelectEntry(entry));
        }
    }

    /// Where the pointer's ray meets the level plane at height `z`.
    pub fn at_height(&self, pointer: Pos2, z: f64) -> Option<DVec2> {
        let start = self.view.pose.location;
        let direction = self.direction(pointer);
        let distance = (z - start.z) / direction.z;
        let is_met = distance > 0.0 && direction.z.abs() > MIN_RAY_SLOPE;
        is_met.then(|| (start + direction * distance).truncate())
    }

    /// Paints the way that a camera goes. `location_at` takes a time in seconds.
    pub fn paint_path(
        &self,
        painter: &Painter,
        duration_secs: f64,
        color: Color32,
        location_at: impl Fn(f64) -> DVec3,
    ) {
        let secs_at = |step| duration_secs * f64::from(step) / f64::from(PATH_SEGMENTS);
        let points: Vec<_> =
            (0..=PATH_SEGMENTS).map(|step| self.project(location_at(secs_at(step)))).collect();
        for ends in points.windows(2) {
            if let [Some(from), Some(to)] = *ends {
                painter.line_segment([from, to], (2.0, color));
            }
        }
    }
}
