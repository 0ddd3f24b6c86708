//! Every size of party from above, so that a pull at one shows what it does to the others.

use egui::{Align2, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

use crate::analysis::framing::{Party, SweepInputs};
use crate::base::language::tr;
use crate::ui::command::{PanelCommand, ViewportCommand};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{chart, named, theme};
use crate::wording::describe_party;
use crate::world::{Position, arranged};

const COLUMNS: usize = 2;
const HEIGHT: f32 = 40.0;
const GAP: f32 = 4.0;

/// A click on one puts a party of that size on the stage. The camera is below each.
pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let Ok(inputs) = context.preview.sweep_inputs() else { return };
    let parties: Vec<_> = inputs
        .rules
        .limits
        .party_sizes()
        .map(|size| Party::mixed(size, inputs.type_count()))
        .collect();
    let plans: Vec<_> = parties.iter().map(|&party| plan_of(inputs, party)).collect();
    let size = vec2((ui.available_width() + GAP) / COLUMNS as f32 - GAP, HEIGHT);
    let largest = plans.iter().map(|plan| around(plan).size()).fold(Vec2::ZERO, Vec2::max);
    let scale = ((size - Vec2::splat(2.0 * GAP)) / largest).min_elem();
    let rows = plans.len().div_ceil(COLUMNS) as f32;
    let (grid, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), rows * (HEIGHT + GAP)), Sense::hover());

    for (index, (plan, &party)) in plans.iter().zip(&parties).enumerate() {
        let cell = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        let rect = Rect::from_min_size(grid.min + cell * (size + Vec2::splat(GAP)), size);
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
        for (position, place) in plan {
            let color = if position.rank == 0 { theme::ACCENT } else { theme::FAINT };
            painter.circle_filled(
                rect.center() + (place.center() - around(plan).center()) * scale,
                place.width() / 2.0 * scale,
                color,
            );
        }
        let report = context.derived.checks.sweep.current();
        let tallies = report.iter().flat_map(|it| &it.dungeons).flat_map(|it| &it.sweep.tallies);
        let flawed = tallies.map(|by_size| by_size[party.size() - 1].flawed.parties).max();
        let color = flawed.map_or(theme::FAINT, |count| theme::pass_color(count == 0));
        painter.text(
            rect.left_top() + vec2(GAP, 2.0),
            Align2::LEFT_TOP,
            party.size(),
            chart::FONT,
            color,
        );
        if party.size() == context.preview.stage().slots.len() {
            painter.rect_stroke(rect, 3.0, (1.0, theme::ACCENT), StrokeKind::Inside);
        }
        let name = tr!(ui, "Show a party of {party_size}", party_size = party.size());
        if named(ui.interact(rect, ui.scope_id().with(("plan", index)), Sense::click()), &name)
            .on_hover_text(&name)
            .clicked()
        {
            context.outbox.send(PanelCommand::TryParty(Some(inputs.members(party))));
            context.outbox.send(ViewportCommand::ShowTrialParty {
                description: describe_party(inputs, party),
                worst_screen: None,
            });
        }
    }
}

/// Each position with the square around its body, in cm.
fn plan_of(inputs: &SweepInputs, party: Party) -> Vec<(Position, Rect)> {
    let bodies: Vec<_> = inputs.players(party).into_iter().map(|player| &player.body).collect();
    let square = |it: &Position| {
        Rect::from_center_size(
            egui::pos2(-it.right as f32, -it.back as f32),
            Vec2::splat(2.0 * bodies[it.rank].radius as f32),
        )
    };
    arranged(&inputs.formation, &bodies).iter().map(|it| (*it, square(it))).collect()
}

fn around(plan: &[(Position, Rect)]) -> Rect {
    plan.iter().fold(Rect::NOTHING, |all, (_, square)| all.union(*square))
}
