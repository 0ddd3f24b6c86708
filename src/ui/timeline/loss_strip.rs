//! The strip under the hits that marks when popups are lost, and when they first cover the boss.

use egui::{CursorIcon, Rect, Sense, Ui, Vec2, pos2, vec2};

use crate::analysis::legibility::{BadSpell, PopupFault};
use crate::base::language::{Translator, tr};
use crate::base::time::Ticks;
use crate::ui::command::{PanelCommand, ViewportCommand};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{named, theme};
use crate::wording::describe_losses;

const HEIGHT: f32 = 12.0;
/// A spell with one popup lost among many must still show.
const FAINTEST: f32 = 0.3;

pub fn show(ui: &mut Ui, context: &mut PanelContext, [start, end]: [Ticks; 2]) {
    let (strip, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
    let response = named(response, tr!(ui, "Lost numbers"));
    ui.painter().rect_filled(strip, 2.0, ui.visuals().extreme_bg_color);
    let Some((judged, true)) = context.derived.popups_in(context.preview) else { return };
    let report = &judged.legibility;
    let shown = report
        .screens
        .iter()
        .find(|it| it.screen == context.viewport.screen)
        .unwrap_or(report.worst());

    let x_of = |time: Ticks| {
        strip.left() + strip.width() * ((time - start).secs() / (end - start).secs()) as f32
    };
    for BadSpell { span: [from, to], tally, .. } in &shown.bad_spells {
        let strength = FAINTEST + (1.0 - FAINTEST) * (1.0 - tally.share_read() as f32);
        let mark = Rect::from_x_y_ranges(x_of(*from)..=x_of(*to), strip.y_range());
        ui.painter_at(strip).rect_filled(mark, 0.0, theme::BAD.gamma_multiply(strength));
    }

    if let Some(time) = shown.boss_covered_at {
        let mark = Rect::from_center_size(pos2(x_of(time), strip.center().y), Vec2::splat(HEIGHT));
        ui.painter_at(strip).rect_filled(mark, 2.0, theme::CAUTION);
        let over_boss = ui.interact(mark, response.id.with("boss"), Sense::click());
        let name = ui.translate(PopupFault::CoversBoss);
        if named(over_boss, &name)
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text(name)
            .clicked()
        {
            context.outbox.send(PanelCommand::StopAt(time));
            context.outbox.send(ViewportCommand::OutlineLostPopups(shown.screen));
        }
    }

    let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
    let distance = |spell: &&BadSpell| (x_of(spell.example) - pointer.x).abs();
    let Some(nearest) = shown.bad_spells.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    else {
        response.on_hover_text(tr!(ui, "No number is lost on this screen."));
        return;
    };
    let losses = ui.translate(describe_losses(&nearest.tally));
    let hint = tr!(ui, "{losses}. Click to see them.", losses);
    if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text_at_pointer(hint).clicked() {
        context.outbox.send(PanelCommand::StopAt(nearest.example));
        context.outbox.send(ViewportCommand::OutlineLostPopups(shown.screen));
    }
}
