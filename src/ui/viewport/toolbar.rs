//! The strips around the pictures: the choice of view, and the banner of a trial party.

use egui::{Panel, Sides, Ui};

use super::state::ViewState;
use super::vantage::{Vantage, ViewMode};
use crate::base::language::{Text, Translator, tr};
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::widgets::{settings_menu, theme};
use crate::ui::workspace::Subject;

pub fn show(ui: &mut Ui, context: &mut PanelContext, state: &mut ViewState) {
    let subject = context.subject;
    Panel::top("viewport tools").show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            show_modes(ui, context, state.vantage(subject));
            if subject == Subject::Popups {
                state.layers.show_vision_list(ui);
            }
            ui.separator();
            if subject.can_be_compared() {
                settings_menu(tr!(ui, "Show")).ui(ui, |ui| state.layers.show_switches(ui, subject));
                ui.separator();
                state.compare.show_buttons(ui, context);
            } else {
                state.screens.show_buttons(ui, context.preview);
            }
            ui.separator();
            super::variant_menu::show(ui, context);
            if subject == Subject::LineUp {
                state.layers.show_pose_clock(ui, context.preview.stage().photo_secs());
            }
        })
    });
}

fn show_modes(ui: &mut Ui, context: &PanelContext, vantage: &mut Vantage) {
    let is_of_run = context.subject.is_run() || context.derived.plays_fight();
    for &mode in ViewMode::offered_for(context.subject) {
        let mut button = ui.selectable_value(&mut vantage.mode, mode, ui.translate(mode));
        if let Some(command) = mode.toggled_by() {
            button = button.on_hover_text(command.shortcut_text(ui.ctx()));
        }
        // The player has moved on since the free camera last saw the run.
        if button.clicked() && mode == ViewMode::FreeCamera && is_of_run {
            vantage.look_at_run(context.subject, context.preview.stage(), context.run());
        }
    }
}

/// A trial party is only shown, so looking at one of a sweep's parties loses nobody's own.
pub fn show_trial_party_banner(ui: &mut Ui, context: &mut PanelContext, party: &Text) {
    let Some(members) = context.project.trial_party() else { return };
    let text = tr!(ui, "From the sweep: {party}", party);
    let label = |ui: &mut Ui| ui.colored_label(theme::ACCENT, text);
    let buttons = |ui: &mut Ui| {
        let keep = ui.button(tr!(ui, "Keep")).on_hover_text(tr!(ui, "Make this the scene's party"));
        let back = ui.button(tr!(ui, "Back to my party"));
        if keep.clicked() {
            context.scene.members = members.to_vec();
        }
        if keep.clicked() || back.clicked() {
            context.outbox.send(PanelCommand::TryParty(None));
        }
    };
    Panel::bottom("trial party")
        .show(ui, |ui| Sides::new().shrink_left().truncate().show(ui, label, buttons));
}
