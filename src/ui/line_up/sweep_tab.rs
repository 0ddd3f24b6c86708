//! The Sweep tab: which parties are cropped, a fix for them, and the sweep's exports.

use std::path::Path;

use egui::{Context, Id, RichText, Ui};

use super::suggestion::SuggestionPanel;
use crate::analysis::framing::{SweepInputs, SweptParty};
use crate::base::files;
use crate::base::language::{Text, Translator, grouped, text, tr};
use crate::base::problem::Result;
use crate::export::sweep_report::{self, SceneSweep};
use crate::render::{Gpu, Renderer};
use crate::ui::background::Task;
use crate::ui::command::{Outbox, PanelCommand};
use crate::ui::context::{PanelContext, Subject};
use crate::ui::tabs::TabPanel;
use crate::ui::viewport::ViewportCommand;
use crate::ui::widgets::picker::{self, Question};
use crate::ui::widgets::{heat_map, party_list, theme};
use crate::wording::describe_party;

pub const SWEEP_TAB: Text = text!("Sweep");

#[derive(Default)]
pub struct SweepTab {
    suggestion: SuggestionPanel,
    export: Option<Task<()>>,
}

impl TabPanel for SweepTab {
    fn title(&self) -> Text {
        SWEEP_TAB
    }

    fn subject(&self) -> Subject {
        Subject::LineUp
    }

    fn has_footer(&self) -> bool {
        false
    }

    fn update(&mut self, ctx: &Context, context: &mut PanelContext) {
        self.suggestion.update(ctx, context);
        if let Some(result) = Task::take_finished(&mut self.export, ctx) {
            context.outbox.report(result);
        }
    }

    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        if !context.user_state.preferences.has_seen_the_sweep {
            context.outbox.send(PanelCommand::EndFirstHint);
        }
        let runner = &context.derived.sweep;
        match runner.shown() {
            Some(swept) => show_overview(ui, context.outbox, swept),
            None => show_why_there_is_none(ui, context),
        }
        ui.add_space(4.0);
        if let Some(swept) = runner.current().filter(|swept| swept.sweep.cropped > 0) {
            theme::group(ui, text!("Fix"), true, |ui| {
                if let Some(obstacle) = self.suggestion.show(ui, &swept.inputs, context.scene) {
                    try_party(context.outbox, &swept.inputs, obstacle);
                }
            });
        }
        theme::group(ui, text!("Worst parties"), true, |ui| {
            let Some(swept) = runner.shown() else { return };
            self.show_exports(ui, context, swept);
            if let Some(clicked) = party_list::show(ui, &swept.inputs, &swept.sweep) {
                try_party(context.outbox, &swept.inputs, clicked);
            }
        });
    }
}

impl SweepTab {
    fn show_exports(&mut self, ui: &mut Ui, context: &PanelContext, swept: &SceneSweep) {
        let csv_asker = Id::unique("sweep csv");
        let sheet_asker = Id::unique("sweep sheet");
        ui.horizontal(|ui| {
            if ui.button(tr!(ui, "Save CSV…")).clicked() {
                Question::save(csv_asker, tr!(ui, "Save the worst parties"), &["csv"], "sweep.csv")
                    .ask(ui.ctx());
            }
            if ui.button(tr!(ui, "Save contact sheet…")).clicked() {
                let title = tr!(ui, "Save the contact sheet");
                Question::save(sheet_asker, title, &["png"], "sweep.png").ask(ui.ctx());
            }
            if self.export.is_some() {
                ui.spinner();
            }
        });
        let named_sweep = || {
            let name = ui.translate(context.project.document().name());
            [SceneSweep { name, ..swept.clone() }]
        };
        if let Some(path) = picker::answer(ui.ctx(), csv_asker) {
            let scenes = named_sweep();
            self.export = Some(Task::start(move |_| {
                files::write_atomically(&path, &sweep_report::spreadsheet(&scenes))
            }));
        }
        if let Some(path) = picker::answer(ui.ctx(), sheet_asker) {
            let scenes = named_sweep();
            self.export = Some(Task::start(move |_| save_contact_sheet(&scenes, &path)));
        }
    }
}

fn save_contact_sheet(scenes: &[SceneSweep], path: &Path) -> Result<()> {
    let mut renderer = Renderer::new(Gpu::headless()?);
    files::save_png(sweep_report::contact_sheet(scenes, &mut renderer)?, path)
}

/// One line on a sweep's outcome.
pub fn sweep_headline(ui: &Ui, swept: &SceneSweep) -> RichText {
    let parties = grouped(swept.inputs.party_count());
    let (text, color) = match swept.sweep.cropped {
        0 => (tr!(ui, "None of {parties} parties is cropped", parties), theme::GOOD),
        count => {
            let cropped = grouped(count);
            (tr!(ui, "{cropped} of {parties} parties are cropped", cropped, parties), theme::BAD)
        }
    };
    RichText::new(text).color(color)
}

fn show_overview(ui: &mut Ui, outbox: &mut Outbox, swept: &SceneSweep) {
    ui.label(sweep_headline(ui, swept).strong());
    if swept.sweep.ungrounded > 0 {
        let count = grouped(swept.sweep.ungrounded);
        ui.colored_label(theme::CAUTION, tr!(ui, "A ground ray misses in {count} parties.", count));
    }
    if let Some(clicked) = heat_map::show(ui, &swept.sweep) {
        try_party(outbox, &swept.inputs, clicked);
    }
}

/// The sweep is impossible, still running, or too large to start by itself.
fn show_why_there_is_none(ui: &mut Ui, context: &mut PanelContext) {
    let runner = &context.derived.sweep;
    if let Some(task) = runner.running() {
        if task.show_progress(ui, tr!(ui, "Sweeping")) {
            context.outbox.send(PanelCommand::CancelSweep);
        }
    } else if let Some(inputs) = runner.inputs() {
        let parties = grouped(inputs.party_count());
        if ui.button(tr!(ui, "Sweep {parties} parties", parties)).clicked() {
            context.outbox.send(PanelCommand::StartSweep);
        }
    } else if let Err(problem) = context.preview.sweep_inputs() {
        ui.weak(ui.translate(problem));
    }
}

/// Shows a swept party in place of the scene's own, on its worst screen.
fn try_party(outbox: &mut Outbox, inputs: &SweepInputs, swept: SweptParty) {
    outbox.send(PanelCommand::TryParty(Some(inputs.members(swept.party))));
    outbox.send(PanelCommand::SelectEntry(None));
    outbox.send(ViewportCommand::ShowTrialParty {
        description: describe_party(inputs, swept.party),
        worst_screen: inputs.camera.screens[swept.screen],
    });
}
