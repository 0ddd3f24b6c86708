//! Arrows in the free view that pull the whole formation wider, deeper or higher.

use egui::{Align2, Color32, CursorIcon, Pos2, Rect, Sense, Ui, Vec2};
use glam::DVec3;

use super::lens::Lens;
use crate::base::language::{Text, Translator, text};
use crate::scene::FormationSettings;
use crate::ui::context::PanelContext;
use crate::ui::widgets::{named, theme};
use crate::world::{Position, Pull, Stage};

/// The colours that Unreal gives the axes of right, ahead and up.
const PULLS: [(Pull, Text, Color32); 3] = [
    (Pull::Width, text!("Pull wider"), Color32::from_rgb(0x7b, 0xe0, 0x8f)),
    (Pull::Depth, text!("Pull deeper"), Color32::from_rgb(0xff, 0x80, 0x78)),
    (Pull::Height, text!("Pull higher"), Color32::from_rgb(0x6c, 0xb4, 0xff)),
];
const ARROW_POINTS: f32 = 34.0;
const KNOB_RADIUS: f32 = 7.0;
/// An arrow that points nearly at the eye would turn a small drag into metres.
const LEAST_POINTS_PER_CM: f32 = 0.12;

/// The formation as it was when an arrow was taken, from which the whole drag is worked out.
struct HeldShape {
    formation: FormationSettings,
    positions: Vec<Position>,
    points_per_cm: Vec2,
}

#[derive(Default)]
pub struct ShapeHandles(Option<HeldShape>);

impl ShapeHandles {
    /// They lie over the view, so they must take their input after it.
    pub fn interact(&mut self, ui: &Ui, context: &mut PanelContext, lens: &Lens) {
        let stage = context.preview.stage();
        for (pull, name, _) in PULLS {
            let Some((root, points_per_cm)) =
                arrow(pull, &context.preview.scene.formation, stage, lens)
            else {
                continue;
            };
            let knob = Rect::from_center_size(
                root + points_per_cm.normalized() * ARROW_POINTS,
                Vec2::splat(3.0 * KNOB_RADIUS),
            );
            let grip =
                ui.interact(knob.intersect(lens.rect), egui::Id::unique(pull), Sense::drag());
            let grip = named(grip, &ui.translate(name)).on_hover_cursor(CursorIcon::Grab);
            if grip.drag_started() {
                self.0 = Some(HeldShape {
                    formation: context.scene.formation.clone(),
                    positions: stage.positions.clone(),
                    points_per_cm,
                });
            }
            if let Some((held, drag)) = self.0.as_ref().zip(grip.total_drag_delta())
                && drag != Vec2::ZERO
            {
                let cm = drag.dot(held.points_per_cm.normalized())
                    / held.points_per_cm.length().max(LEAST_POINTS_PER_CM);
                context.scene.formation = held.formation.clone();
                pull.apply(&mut context.scene.formation, &held.positions, cm.into());
            }
        }
    }

    pub fn paint(ui: &Ui, context: &PanelContext, lens: &Lens) {
        let painter = ui.painter_at(lens.rect);
        for (pull, name, color) in PULLS {
            let Some((root, way)) =
                arrow(pull, &context.preview.scene.formation, context.preview.stage(), lens)
            else {
                continue;
            };
            let is_hot = ui
                .ctx()
                .read_response(egui::Id::unique(pull))
                .is_some_and(|it| it.hovered() || it.dragged());
            let (way, color) = (way.normalized(), if is_hot { Color32::WHITE } else { color });
            let knob = root + way * ARROW_POINTS;
            let head = [way * 1.4, way.rot90() - way * 0.7, -way.rot90() - way * 0.7]
                .map(|it| knob + it * KNOB_RADIUS);
            painter.line_segment([root, knob], (2.5, color));
            painter.add(egui::Shape::convex_polygon(head.into(), color, (1.0, Color32::BLACK)));
            if is_hot {
                theme::caption(
                    &painter,
                    knob + Vec2::UP * 14.0,
                    Align2::CENTER_BOTTOM,
                    &ui.translate(name),
                    color,
                );
            }
        }
    }
}

/// Where an arrow starts on the screen, and how far a cm along it goes there.
fn arrow(
    pull: Pull,
    formation: &FormationSettings,
    stage: &Stage,
    lens: &Lens,
) -> Option<(Pos2, Vec2)> {
    let slot = &stage.slots[pull.slot(formation, &stage.positions)?];
    let (way, from_feet) = match pull {
        Pull::Width => (stage.site.axes.right, slot.body.radius),
        Pull::Depth => (-stage.site.axes.forward, slot.body.radius),
        Pull::Height => (DVec3::Z, slot.body.height),
    };
    let root = slot.feet + way * from_feet;
    Some((lens.project(root)?, lens.project(root + way)? - lens.project(root)?))
}
