//! The Settlement tab: jumping to a phase, what the sequence holds, and its settings.

use egui::{Button, Ui};

use super::fight_tab::FIGHT_FAULTS;
use super::tween::TweenPanel;
use super::{holds, titles};
use crate::base::language::{Translator, text, tr};
use crate::scene::{CueCommand, Fault, ResultsFrom};
use crate::sim::{Phase, Recording};
use crate::ui::command::{Outbox, PanelCommand};
use crate::ui::common::cues::{cue_button, fault_switches};
use crate::ui::common::markers;
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{caution, named, note};

#[derive(Default)]
pub struct SettlementTab {
    tween: TweenPanel,
}

impl TabPanel for SettlementTab {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let Some(run) = context.run() else { return };
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal_wrapped(|ui| show_phase_buttons(ui, context.outbox, &run.recording));
        ui.horizontal_wrapped(|ui| {
            ui.weak(tr!(ui, "Press"));
            cue_button(ui, context, tr!(ui, "Skip"), CueCommand::Skip(None));
            cue_button(ui, context, tr!(ui, "Settle"), CueCommand::Settle);
            cue_button(ui, context, tr!(ui, "Leave"), CueCommand::Leave);
        });
        if !context.preferences.shows_programmer_tools {
            return;
        }
        let widgets = context.widgets;
        let mut faults = Fault::ALL.to_vec();
        faults.retain(|fault| !FIGHT_FAULTS.contains(fault));
        widgets.group(ui, text!("Faults"), true, |ui| fault_switches(ui, context.scene, &faults));
        widgets.group(ui, text!("What the sequence holds"), true, |ui| holds::show(ui, run));
    }

    fn show_inspector(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let widgets = context.widgets;
        widgets.group(ui, text!("Results"), true, |ui| show_results_settings(ui, context));
        widgets.group(ui, text!("Tween"), context.scene.settlement.tween, |ui| {
            widgets.form(ui, &mut context.scene.settlement).rows(&["tween", "tween_hold"]);
            self.tween.show(ui, context);
        });
        let mut show_group = |title, starts_open, keys: &[&str]| {
            widgets.group(ui, title, starts_open, |ui| {
                widgets.form(ui, &mut context.scene.settlement).rows(keys);
            });
        };
        let waits = ["load_time", "dress_time", "dress_timeout", "prepare_timeout"];
        show_group(text!("Preparation"), false, &waits);
        let mvp_screen = ["close_up", "button_delay", "skip_hold", "auto_settle", "debug"];
        show_group(text!("MVP screen"), true, &mvp_screen);
        let photo = ["computed_camera", "panel_height", "leave_after"];
        show_group(text!("Photo and panel"), false, &photo);
        show_group(text!("Start checks"), false, &["staging", "spawn_point"]);
        widgets.group(ui, text!("Titles"), false, |ui| titles::show(ui, widgets, context.scene));
        markers::show_group(ui, context);
    }
}

fn show_phase_buttons(ui: &mut Ui, outbox: &Outbox, recording: &Recording) {
    ui.spacing_mut().button_padding.x = 3.0;
    ui.weak(tr!(ui, "Go to"));
    for &phase in Phase::ALL.iter().filter(|&&phase| phase != Phase::Ended) {
        let start = recording.start_of(phase);
        let button = ui.add_enabled(start.is_some(), Button::new(ui.translate(phase)));
        let button = named(button, &tr!(ui, "Go to {phase}", phase))
            .on_disabled_hover_text(tr!(ui, "This run has no such phase."));
        if let Some(start) = start
            && button.clicked()
        {
            let shown = [recording.match_end, recording.end];
            outbox.send(PanelCommand::GoToPhase { start, shown });
        }
    }
}

fn show_results_settings(ui: &mut Ui, context: &mut PanelContext) {
    let widgets = context.widgets;
    let scene = &mut *context.scene;
    let mut form = widgets.form(ui, &mut scene.settlement);
    let members = scene.members.iter().map(|member| (member.uid, member.title()));
    form.optional_list_row("mvp", text!("The server's choice"), members).rows(&["results"]);
    match scene.settlement.results {
        ResultsFrom::Fight => {}
        ResultsFrom::HitLog => {
            widgets.form(ui, &mut scene.hits).rows(&["log"]);
            note(ui, text!("A hit counts for the member whom its source or target names."));
        }
        ResultsFrom::Typed => {
            widgets.form(ui, &mut scene.settlement).rows(&["typed_duration"]);
            note(ui, text!("Damage, damage taken and healing:"));
            for member in &mut scene.members {
                ui.weak(ui.translate(member.title()));
                ui.push_id(member.uid, |ui| {
                    widgets.form(ui, member).rows(&["results"]);
                });
            }
        }
    }
    if context.run().is_some_and(|run| run.recording.results().mvp.is_none()) {
        caution(ui, text!("There is no MVP: nobody holds a title with no statistic."));
    }
}
