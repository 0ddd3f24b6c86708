//! Outlines by which the staged enemies are dragged about the player's screen.

use egui::{Align2, CursorIcon, Rect, Sense, StrokeKind, Ui, Vec2};
use glam::{DVec2, DVec3};

use super::lens::Lens;
use crate::base::language::{Translator, tr};
use crate::scene::{EnemyPlace, MAX_ENEMY_PLACES, within_the_world};
use crate::ui::context::PanelContext;
use crate::ui::pictures::to_glam;
use crate::ui::widgets::{named, theme};
use crate::world::StagedEnemy;

pub fn show(ui: &mut Ui, context: &mut PanelContext, lens: &Lens) {
    let preview = context.preview;
    let painter = ui.painter_at(lens.rect);
    for (index, enemy) in preview.stage().enemies.iter().enumerate().take(MAX_ENEMY_PLACES) {
        let Some(outline) = outline_of(enemy, lens) else { continue };
        let name = ui.translate(preview.scene.enemy_types[enemy.type_index].title());
        let id = ui.scope_id().with(("enemy", index));
        let grip = ui.interact(outline.intersect(lens.rect), id, Sense::drag());
        let grip = named(grip, &tr!(ui, "Place {name} {number}", name, number = index))
            .on_hover_cursor(CursorIcon::Grab);
        let color = if grip.hovered() || grip.dragged() { theme::ACCENT } else { theme::TEXT };
        painter.rect_stroke(outline, outline.width() / 2.0, (1.5, color), StrokeKind::Middle);
        theme::caption(&painter, outline.center_bottom(), Align2::CENTER_TOP, &name, color);
        if grip.drag_delta() != Vec2::ZERO {
            move_enemy(context, index, dragged_feet(enemy, lens, grip.drag_delta()));
        }
    }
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

fn move_enemy(context: &mut PanelContext, index: usize, feet: DVec3) {
    let tenths = |vector: DVec3| within_the_world((vector * 10.0).round() / 10.0);
    let site = &context.preview.stage().site;
    let hits = &mut context.scene.hits;
    // Left to itself, the camera would turn after the enemy and take the others along.
    if !context.preview.hit_log.as_ref().is_some_and(|log| log.has_camera()) {
        let pose = context.preview.player_camera().pose;
        hits.camera.location.get_or_insert(tenths(pose.location));
        hits.camera.rotation.get_or_insert(tenths(pose.rotation.into()));
    }
    hits.places.retain(|place| place.enemy != index as i64);
    hits.places.push(EnemyPlace {
        enemy: index as i64,
        at: tenths(site.axes.local_from_world(feet - site.origin)),
    });
    hits.places.sort_by_key(|place| place.enemy);
}
