//! Outlines by which the staged enemies are dragged, resized and removed on the player's screen.

use egui::{
    Align2, Color32, CursorIcon, Painter, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2,
};
use glam::{DVec2, DVec3};

use super::lens::Lens;
use crate::base::language::{Translator, tr};
use crate::base::rounding::to_decimals;
use crate::scene::{EnemyPlace, MAX_ENEMY_PLACES, within_the_world};
use crate::ui::context::PanelContext;
use crate::ui::pictures::to_glam;
use crate::ui::widgets::{named, theme};
use crate::world::StagedEnemy;

const KNOB_RADIUS: f32 = 7.0;
const LEAST_SIDE: f32 = 12.0;

pub fn show(ui: &mut Ui, context: &mut PanelContext, lens: &Lens) {
    let preview = context.preview;
    let painter = ui.painter_at(lens.rect);
    for enemy in preview.stage().enemies.iter().take_while(|enemy| enemy.number < MAX_ENEMY_PLACES)
    {
        let Some(outline) = outline_of(enemy, lens).filter(|it| it.intersects(lens.rect)) else {
            continue;
        };
        let (name, number) =
            (ui.translate(preview.scene.enemy_types[enemy.type_index].title()), enemy.number);
        let id = ui.scope_id().with(("enemy", number));
        let grip = ui.interact(outline.intersect(lens.rect), id, Sense::drag());
        let grip = named(grip, &tr!(ui, "Place {name} {number}", name, number))
            .on_hover_cursor(CursorIcon::Grab);

        // Light on dark shows on any picture.
        let color = if grip.hovered() || grip.dragged() { theme::ACCENT } else { Color32::WHITE };
        for stroke in [(5.0, Color32::from_black_alpha(200)), (2.0, color)] {
            painter.rect_stroke(outline, outline.width() / 2.0, stroke, StrokeKind::Middle);
        }
        theme::caption(&painter, outline.center_bottom(), Align2::CENTER_TOP, &name, color);
        let inside = |corner: Pos2| lens.rect.shrink(KNOB_RADIUS).clamp(corner);
        let corner = knob(
            ui,
            &painter,
            inside(outline.right_top()),
            "↗",
            &tr!(ui, "Resize {name} {number}", name, number),
        );
        let cross = knob(
            ui,
            &painter,
            inside(outline.left_top()),
            "×",
            &tr!(ui, "Remove {name} {number}", name, number),
        );

        if grip.drag_delta() != Vec2::ZERO {
            let site = &preview.stage().site;
            let feet = dragged_feet(enemy, lens, grip.drag_delta());
            place_of(context, enemy).at = tenths(site.axes.local_from_world(feet - site.origin));
        } else if corner.drag_delta() != Vec2::ZERO {
            // Its feet stay, so it widens to both sides.
            let wanted = (outline.size() + corner.drag_delta() * Vec2::new(2.0, -1.0))
                .max(Vec2::splat(LEAST_SIDE));
            let size = DVec2::new(enemy.body.radius, enemy.body.height)
                * to_glam(wanted / outline.size().max(Vec2::splat(1.0)));
            place_of(context, enemy).size =
                Some(tenths(size.extend(0.0)).truncate().clamp(DVec2::ONE, DVec2::splat(1e6)));
        } else if cross.clicked() {
            place_of(context, enemy).removed = true;
        }
    }
}

fn knob(ui: &Ui, painter: &Painter, centre: Pos2, sign: &str, name: &str) -> Response {
    let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * KNOB_RADIUS));
    let response =
        named(ui.interact(rect, ui.scope_id().with(name), Sense::click_and_drag()), name);
    let color =
        if response.hovered() || response.dragged() { theme::ACCENT } else { Color32::WHITE };
    painter.circle(centre, KNOB_RADIUS, Color32::BLACK, (1.0, color));
    painter.text(centre, Align2::CENTER_CENTER, sign, egui::FontId::proportional(11.0), color);
    response.on_hover_text(name)
}

fn outline_of(enemy: &StagedEnemy, lens: &Lens) -> Option<Rect> {
    let aside = lens.view.pose.rotation.axes().right * enemy.body.radius;
    let top = enemy.feet + DVec3::Z * enemy.body.height;
    Some(Rect::from_two_pos(lens.project(enemy.feet - aside)?, lens.project(top + aside)?))
}

/// It keeps its distance, and so its popups' size, because a screenshot's floor is not the stage's.
fn dragged_feet(enemy: &StagedEnemy, lens: &Lens, drag: Vec2) -> DVec3 {
    let axes = lens.view.pose.rotation.axes();
    let depth_cm = (enemy.feet - lens.view.pose.location).dot(axes.forward);
    let across =
        to_glam(drag / lens.rect.size()) * DVec2::new(2.0, -2.0) * lens.view.tangents * depth_cm;
    enemy.feet + axes.world_from_view(across.extend(0.0))
}

fn tenths(vector: DVec3) -> DVec3 {
    within_the_world(vector.map(|it| to_decimals(it, 1)))
}

/// The enemy's entry in the scene, which is added if it has none.
fn place_of<'a>(context: &'a mut PanelContext, enemy: &StagedEnemy) -> &'a mut EnemyPlace {
    let (site, hits) = (&context.preview.stage().site, &mut context.scene.hits);
    // Left to itself, the camera would turn after the enemy and take the others along.
    if !context.preview.hit_log.as_ref().is_some_and(|log| log.has_camera()) {
        let pose = context.preview.player_camera().pose;
        hits.camera.location.get_or_insert(tenths(pose.location));
        hits.camera.rotation.get_or_insert(tenths(pose.rotation.into()));
    }
    let number = enemy.number as i64;
    let index = hits.places.iter().rposition(|place| place.enemy == number).unwrap_or_else(|| {
        let index = hits.places.partition_point(|place| place.enemy < number);
        let at = tenths(site.axes.local_from_world(enemy.feet - site.origin));
        hits.places.insert(index, EnemyPlace { enemy: number, at, ..EnemyPlace::default() });
        index
    });
    &mut hits.places[index]
}
