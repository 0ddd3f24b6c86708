//! Asks for the health that a log does not give, or offers tiers that need none.

use egui::{Panel, Ui};

use super::tiers::convert_thresholds;
use crate::analysis::assumed_health::{AssumedHealth, HealthSource};
use crate::base::language::tr;
use crate::scene::{Scene, TierBasis};
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::widgets::{caution, note, theme};
use crate::ui::workspace::TabId;

/// The question in the Hits tab, where it stays so that the answer can be changed.
pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let assumed = context.preview.assumed_health();
    let Some(assumed) = assumed.filter(|it| it.source != HealthSource::Scene) else { return };
    // The field comes first, so that it stays under the pointer when the words below it change.
    context.widgets.form(ui, &mut context.scene.hits).row_or("target_health", assumed.health);
    if assumed.is_made_up() {
        caution(ui, assumed);
        if ui.button(tr!(ui, "{health} is right", health = assumed.health)).clicked() {
            context.scene.hits.target_health = Some(assumed.health);
        }
    } else {
        note(ui, assumed);
    }
    offer_raw_thresholds(ui, context.scene, assumed);
    ui.separator();
}

/// It stays until the question is answered, except while the Hits tab is asking it.
pub fn show_banner(ui: &mut Ui, context: &mut PanelContext) {
    let assumed = context.preview.assumed_health().filter(|_| context.open_tab != TabId::Hits);
    let Some(assumed) = assumed.filter(AssumedHealth::is_made_up) else { return };
    Panel::bottom("made-up health").show(ui, |ui| {
        caution(ui, assumed);
        ui.horizontal_wrapped(|ui| {
            if ui.add(theme::main_button(tr!(ui, "Give the health…"))).clicked() {
                context.outbox.send(PanelCommand::OpenTab(TabId::Hits));
            }
            offer_raw_thresholds(ui, context.scene, assumed);
        });
    });
}

fn offer_raw_thresholds(ui: &mut Ui, scene: &mut Scene, assumed: AssumedHealth) {
    let [white_below, orange_above] = assumed.raw_thresholds;
    let button = ui.button(tr!(
        ui,
        "Use raw amounts: {white_below} and {orange_above}",
        white_below,
        orange_above
    ));
    let hint = tr!(
        ui,
        "These thresholds need no health, and put about a third of this log's ordinary hits in each tier."
    );
    if button.on_hover_text(hint).clicked() {
        scene.popup.basis = TierBasis::Raw;
        // The enemy types and the party may have thresholds of their own, which are shares too.
        convert_thresholds(scene, assumed.health);
        (scene.popup.white_below, scene.popup.orange_above) = (white_below, orange_above);
    }
}
