//! The Sweep tab: which parties are flawed and how, the way to a fix, and the sweep's exports.

use egui::{Context, Response, RichText, Ui};

use super::fix_dialog::PhotoFixDialog;
use crate::analysis::framing::{Inspection, JudgedParty, PhotoReport, SweepInputs};
use crate::base::language::{Translator, grouped, text, tr};
use crate::base::output::{FileKind, OutputFile};
use crate::base::shared::Shared;
use crate::export::sweep_report::{SPREADSHEET_FILE, flaw_spreadsheet, write_contact_sheet};
use crate::scene::{CheckPart, Flaw};
use crate::ui::command::{Outbox, PanelCommand, ViewportCommand};
use crate::ui::common::entry_list::ListRow;
use crate::ui::common::part_status::ShownStatus;
use crate::ui::context::PanelContext;
use crate::ui::files::export_task::ExportTask;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{Question, heat_map, note, party_list, theme};
use crate::wording::{describe_flawed, describe_height, describe_party};

#[derive(Default)]
pub struct SweepTab {
    /// The one flaw that the heat map counts. With none, it counts every flawed party.
    mapped_flaw: Option<Flaw>,
    export: ExportTask,
}

impl TabPanel for SweepTab {
    fn update(&mut self, ctx: &Context, context: &mut PanelContext) {
        self.export.poll(ctx, context.outbox);
    }

    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        show_headline(ui, context);
        show_next_step(ui, context);
        let Some(report) = context.derived.checks.sweep.shown() else { return };
        self.show_flaw_counts(ui, report);
        if let Some((inputs, judged)) = heat_map::show(ui, report, self.mapped_flaw) {
            // The moment to show is that of the flaw which is mapped.
            let onset = |flaw| {
                let inspection = Inspection::new(&inputs.stage(judged.party), &inputs.rules);
                inspection.screens[judged.screen].later_onset_of(flaw).unwrap_or(0.0)
            };
            try_party(
                context.outbox,
                inputs,
                JudgedParty { secs: self.mapped_flaw.map_or(judged.secs, onset), ..judged },
            );
        }
        ui.add_space(4.0);
        if report.flawed() == 0 {
            ui.horizontal(|ui| self.show_exports(ui, context, report));
            return;
        }
        context.widgets.group(ui, text!("Worst parties"), true, |ui| {
            ui.horizontal(|ui| self.show_exports(ui, context, report));
            if let Some((inputs, judged)) = party_list::show(ui, report) {
                try_party(context.outbox, inputs, judged);
            }
        });
    }
}

impl SweepTab {
    /// A row for each flaw that any party has. Choosing one narrows the heat map to it.
    fn show_flaw_counts(&mut self, ui: &mut Ui, report: &PhotoReport) {
        let total = report.total();
        self.mapped_flaw.take_if(|flaw| !total.flaws().contains(*flaw));
        if total.flaws().is_empty() {
            return;
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for flaw in [None].into_iter().chain(total.flaws().iter().map(Some)) {
                let name = match flaw {
                    None => text!("Any flaw"),
                    Some(flaw) if report.counted_flaws().contains(flaw) => flaw.label(),
                    Some(flaw) => text!("{flaw} (accepted)", flaw),
                };
                let name = ui.translate(name);
                let row = ListRow::new(&name, RichText::new(grouped(total.count_of(flaw).parties)));
                let row_name = tr!(ui, "Map: {flaw}", flaw = name);
                if row.show(ui, &row_name, ui.available_width(), self.mapped_flaw == flaw).clicked()
                {
                    self.mapped_flaw = flaw;
                }
            }
        });
    }

    fn show_exports(&mut self, ui: &mut Ui, context: &PanelContext, report: &Shared<PhotoReport>) {
        let chosen_file = |button: Response, question, kind| {
            let path = context.widgets.choose_file(button.clicked(), question)?;
            Some((OutputFile::new(&path, kind, &context.project.files_read()), path))
        };
        let csv =
            Question::save("sweep csv", tr!(ui, "Save the worst parties"), &["csv"], "sweep.csv");
        if report.flawed() > 0
            && let Some((file, path)) =
                chosen_file(ui.button(tr!(ui, "Save CSV…")), csv, SPREADSHEET_FILE)
        {
            let report = report.clone();
            self.export.start(context.outbox, move |_| {
                file?.write(&flaw_spreadsheet(&report))?;
                Ok((text!("The worst parties are in {path}", path), Vec::new()))
            });
        }
        let sheet =
            Question::save("sweep sheet", tr!(ui, "Save the contact sheet"), &["png"], "sweep.png");
        if let Some((file, path)) =
            chosen_file(ui.button(tr!(ui, "Save contact sheet…")), sheet, FileKind::PNG)
        {
            let (report, language) = (report.clone(), ui.language());
            self.export.start(context.outbox, move |_| {
                let warnings = write_contact_sheet(&report, language, &file?)?;
                Ok((text!("The picture is in {path}", path), warnings))
            });
        }
        if self.export.is_running() {
            ui.spinner();
        }
    }
}

/// The last count stays, greyed, while the next is made, so that nothing jumps.
fn show_headline(ui: &mut Ui, context: &PanelContext) {
    let mut shown = ShownStatus::of(CheckPart::Photo, context);
    let report = context.derived.checks.sweep.shown();
    let counted = report.map(|report| describe_flawed(&report.total(), report.parties()));
    shown.summary = shown.summary.or(counted);
    ui.label(shown.headline(ui));
}

/// The sweep's progress, the button that starts a long one, or the way to a fix. They share one
/// row, so that what is below does not jump as a slider moves.
fn show_next_step(ui: &mut Ui, context: &mut PanelContext) {
    const HEIGHT: f32 = 26.0;
    let runner = &context.derived.checks.sweep;
    if let Some(report) = runner.shown() {
        note(ui, describe_height(report.height()));
    }
    ui.scope(|ui| {
        ui.set_min_height(HEIGHT);
        if let Some(task) = runner.running() {
            if task.show_progress(ui, tr!(ui, "Sweeping")) {
                context.outbox.send(PanelCommand::CancelSweep);
            }
        } else if let Some(report) = runner.current() {
            if report.flawed() > 0 && ui.add(theme::main_button(tr!(ui, "Find fixes…"))).clicked()
            {
                context.outbox.send(PanelCommand::OpenDialog(Box::new(PhotoFixDialog::default())));
            }
        } else if let Some(dungeons) = runner.inputs() {
            let parties = grouped(dungeons.iter().map(SweepInputs::party_count).sum());
            if ui.add(theme::main_button(&tr!(ui, "Sweep {parties} parties", parties))).clicked() {
                context.outbox.send(PanelCommand::StartSweep);
            }
        }
    });
}

/// Shows a swept party in place of the scene's own, in its dungeon and on its worst screen.
fn try_party(outbox: &Outbox, inputs: &SweepInputs, judged: JudgedParty) {
    outbox.send(PanelCommand::ShowDungeon(inputs.dungeon_index));
    outbox.send(PanelCommand::TryParty(Some(inputs.members(judged.party))));
    outbox.send(PanelCommand::SelectEntry(None));
    outbox.send(ViewportCommand::ShowPoseAfter(judged.secs));
    outbox.send(ViewportCommand::ShowTrialParty {
        description: describe_party(inputs, judged.party),
        worst_screen: Some(inputs.camera.screens[judged.screen]),
    });
}
