//! The spot finder's heat map on the floor, and the click that moves the party.

use egui::{Align2, Color32, Painter, Pos2, Rect, Response, Shape, Stroke, Ui};
use glam::{DVec2, DVec3, dvec2};

use super::lens::Lens;
use crate::analysis::framing::{Spot, SpotGrade, SpotMap};
use crate::base::language::Translator;
use crate::ui::context::PanelContext;
use crate::ui::widgets::theme;
use crate::wording::describe_spot;
use crate::world::Stage;

/// A tile fills this share of its cell, so that the floor shows between them.
const TILE_SHARE: f64 = 0.9;
const ARROW_COLOR: Color32 = Color32::from_black_alpha(170);
const CORNERS: [DVec2; 4] =
    [dvec2(-0.5, -0.5), dvec2(0.5, -0.5), dvec2(0.5, 0.5), dvec2(-0.5, 0.5)];

pub fn take_click(context: &mut PanelContext, map: &SpotMap, response: &Response, lens: &Lens) {
    if response.clicked()
        && let Some(spot) = response.interact_pointer_pos().and_then(|at| spot_under(map, lens, at))
    {
        context.dungeon().move_to(spot.base, spot.yaw);
    }
}

/// It is painted over the picture, so a roof or a wall hides none of it. A tile that would hide a member is only outlined.
pub fn paint(ui: &Ui, painter: &Painter, map: &SpotMap, lens: &Lens, stage: &Stage) {
    let members = stage.slots.iter().filter_map(|slot| {
        let ends =
            [lens.project(slot.feet)?, lens.project(slot.feet + DVec3::Z * slot.body.height)?];
        let side =
            lens.project(slot.feet + lens.view.pose.rotation.axes().right * slot.body.radius)?;
        Some(Rect::from_points(&ends).expand(side.distance(ends[0])))
    });
    let members: Vec<_> = members.collect();
    let pointer = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(lens.rect));
    let hovered = pointer.and_then(|at| spot_under(map, lens, at));
    for spot in &map.spots {
        let on_screen = |offset: DVec2| lens.project(spot.base + offset.extend(0.0) * map.cell_cm);
        let tile = CORNERS.into_iter().map(|corner| on_screen(corner * TILE_SHARE));
        let Some(tile) = tile.collect::<Option<Vec<_>>>() else { continue };
        let edge =
            if hovered == Some(spot) { Stroke::new(2.0, Color32::WHITE) } else { Stroke::NONE };
        if members.iter().any(|member| member.intersects(Rect::from_points(&tile))) {
            let line = if edge.is_empty() { Stroke::new(1.0, fill(spot)) } else { edge };
            painter.add(Shape::closed_line(tile, line));
            continue;
        }
        painter.add(Shape::convex_polygon(tile, fill(spot), edge));

        let ahead = DVec2::from_angle(spot.yaw.to_radians()) * 0.34;
        let arrowhead =
            [ahead, ahead.perp() * 0.55 - ahead * 0.7, -ahead.perp() * 0.55 - ahead * 0.7];
        if spot.grade() != SpotGrade::Blocked
            && let Some(arrowhead) = arrowhead.into_iter().map(on_screen).collect()
        {
            painter.add(Shape::convex_polygon(arrowhead, ARROW_COLOR, Stroke::NONE));
        }
    }
    if let Some(spot) = hovered {
        let text = ui.translate(describe_spot(spot));
        theme::caption_in(painter, lens.rect.shrink(8.0), Align2::RIGHT_BOTTOM, &text, theme::TEXT);
    }
}

/// A blocked spot is fainter the more parties it blocks, so that those worth a look stand out.
fn fill(spot: &Spot) -> Color32 {
    let blocked_share = spot.blocked as f32 / spot.tried as f32;
    theme::spot_color(spot.grade()).gamma_multiply(0.8 - 0.7 * blocked_share.sqrt())
}

fn spot_under<'a>(map: &'a SpotMap, lens: &Lens, pointer: Pos2) -> Option<&'a Spot> {
    let is_under_pointer = |spot: &&Spot| {
        let on_floor = lens.at_height(pointer, spot.base.z);
        on_floor
            .is_some_and(|at| (at - spot.base.truncate()).abs().max_element() <= map.cell_cm / 2.0)
    };
    let distance = |base: DVec3| base.distance(lens.view.pose.location);
    map.spots
        .iter()
        .filter(is_under_pointer)
        .min_by(|a, b| distance(a.base).total_cmp(&distance(b.base)))
}
