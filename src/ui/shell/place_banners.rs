//! The banners for a party or an arena that is not on the level, each with a button that puts it there.
//!
//! A level seldom has its floor where things stood before, which leaves the picture empty.

use egui::{Panel, Ui};

use crate::analysis::arena;
use crate::base::language::{Translator, text, tr};
use crate::base::problem::Problem;
use crate::ui::context::PanelContext;
use crate::ui::widgets::theme;
use crate::ui::workspace::Subject;
use crate::wording::describe_scant_floor;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let stage = context.preview.stage();
    let is_stranded = !stage.slots.is_empty() && stage.slots.iter().all(|slot| !slot.grounded);
    if is_stranded && let Some(spot) = stage.site.ground.landing_spot() {
        Panel::bottom("stranded").show(ui, |ui| {
            let trouble = tr!(ui, "There is no ground under the party.");
            if offer(ui, trouble, tr!(ui, "Move the party onto the level")) {
                context.dungeon().move_to(spot.round(), stage.site.yaw);
            }
        });
    } else if context.subject == Subject::Fight && context.preview.scant_arena_floor().is_some() {
        Panel::bottom("arena").show(ui, |ui| offer_to_place_arena(ui, context));
    }
}

/// It shows nothing while the arena is on the floor.
pub fn offer_to_place_arena(ui: &mut Ui, context: &mut PanelContext) {
    let Some(share) = context.preview.scant_arena_floor() else { return };
    let trouble = ui.translate(describe_scant_floor(share));
    if !offer(ui, &trouble, tr!(ui, "Put the arena on the floor")) {
        return;
    }
    let site = &context.preview.stage().site;
    match arena::placed_on_floor(&context.dungeon().arena, site) {
        Some(placed) => context.dungeon().arena = placed,
        None => context.outbox.warn(Problem::new(text!(
            "No floor near the party is as large as the smallest arena, 10 by 10 m. Turn or move the party, and try again."
        ))),
    }
}

/// Returns whether the offer was taken.
fn offer(ui: &mut Ui, trouble: &str, remedy: &str) -> bool {
    let row = ui.horizontal_wrapped(|ui| {
        ui.colored_label(theme::CAUTION, trouble);
        ui.add(theme::main_button(remedy).wrap_mode(egui::TextWrapMode::Extend)).clicked()
    });
    row.inner
}
