//! The Readability tab: what becomes of the popups in play, and each style's size and contrast.

use egui::{RichText, Ui};

use super::fix_dialog::FixDialog;
use crate::analysis::legibility::{LegibilityReport, ReadTally};
use crate::analysis::readability::{Background, ReadabilityReport};
use crate::base::language::{Translator, grouped, text, tr};
use crate::scene::Platform;
use crate::ui::command::PanelCommand;
use crate::ui::common::number_status::{self, NumberVerdict};
use crate::ui::common::text_table;
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{note, theme};
use crate::wording::{describe_cover, describe_losses, describe_read, percent_read};

pub struct ReadabilityTab;

impl TabPanel for ReadabilityTab {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let widgets = context.widgets;
        let (_, verdict) = number_status::headline(context);
        let heading = match verdict {
            NumberVerdict::Pending => tr!(ui, "Measuring…"),
            NumberVerdict::NothingToRead => tr!(ui, "Nothing to read"),
            NumberVerdict::Fails => tr!(ui, "Not readable yet"),
            NumberVerdict::Passes => tr!(ui, "Readable"),
        };
        ui.label(RichText::new(heading).color(verdict.color()).heading());

        let checks = &context.derived.numbers;
        widgets.group(ui, text!("In play"), true, |ui| {
            // What an edit has outdated stays in place, greyed, so that the panel does not jump.
            if let Some(report) = checks.legibility.latest() {
                ui.add_enabled_ui(checks.legibility.current().is_some(), |ui| {
                    show_legibility(ui, context, report)
                });
            }
        });
        widgets.group(ui, text!("Size and contrast"), true, |ui| {
            if let Some(report) = checks.contrast.latest() {
                let platform = context.scene.display.platform;
                ui.add_enabled_ui(checks.contrast.current().is_some(), |ui| {
                    show_contrast(ui, report, platform)
                });
            } else {
                ui.spinner();
            }
        });
        widgets.group(ui, text!("What counts as read"), false, |ui| {
            widgets.form(ui, &mut context.scene.check).rows(&[
                "least_read",
                "read_time",
                "popup_covered",
            ]);
        });
    }
}

fn show_legibility(ui: &mut Ui, context: &mut PanelContext, report: &LegibilityReport) {
    let worst = report.worst();
    let is_fine = report.has_passed() && worst.total.popups > 0;
    ui.colored_label(theme::pass_color(is_fine), ui.translate(describe_read(report)));
    if worst.total.popups == 0 {
        return;
    }
    ui.label(ui.translate(describe_losses(&worst.total)));
    if !report.has_passed() && ui.add(theme::main_button(tr!(ui, "Suggest a fix…"))).clicked() {
        context.outbox.send(PanelCommand::OpenDialog(Box::new(FixDialog::default())));
    }
    let language = ui.language();
    let row = |name: String, tally: &ReadTally| {
        let read = RichText::new(format!("{}%", percent_read(tally)))
            .color(theme::pass_color(tally.share_read() >= report.least_read));
        let loss =
            tally.losses().first().map_or(String::new(), |&(loss, _)| language.translate(loss));
        vec![
            name.into(),
            RichText::new(grouped(tally.popups)).weak(),
            read,
            RichText::new(loss).small(),
        ]
    };
    let screens = report.screens.iter().map(|screen| row(screen.screen.to_string(), &screen.total));
    let styles = worst.styles.iter().map(|(name, tally)| row(language.translate(name), tally));
    text_table::show(
        ui,
        &["", tr!(ui, "Shown"), tr!(ui, "Read"), tr!(ui, "Mostly lost to")],
        screens.chain(styles).collect(),
    );
    note(ui, describe_cover(worst));
    note(ui, text!("Click a red mark under the timeline to see the numbers that are lost then."));
}

fn show_contrast(ui: &mut Ui, report: &ReadabilityReport, platform: Platform) {
    let marked = |text: String, is_fine: bool| {
        RichText::new(text).color(if is_fine { theme::GOOD } else { theme::BAD })
    };
    let mut rows = Vec::new();
    for measured in report.styles.iter().chain(&report.rules) {
        let height = tr!(ui, "{height:.0} px", height = measured.height_px);
        let mut cells = vec![
            ui.translate(&measured.name).into(),
            marked(height, measured.is_tall_enough(platform)),
        ];
        for background in Background::ALL {
            let contrast = format!("{:.1}", measured.shown_contrast(background));
            cells.push(marked(contrast, measured.reads_on(background)));
        }
        rows.push(cells);
    }
    let headings = ["", tr!(ui, "Height"), tr!(ui, "Dark"), tr!(ui, "Bright"), tr!(ui, "Scene")];
    text_table::show(ui, &headings, rows);
    let limits = text!(
        "Height at 1080p: PC needs 18 px, consoles 26 and phones 32. Contrast is WCAG's, against the worst pixel that touches the fill: it needs 4.5, or 3 from 18 px."
    );
    note(ui, limits);
    for (color, lines) in [(theme::BAD, &report.failures), (theme::CAUTION, &report.warnings)] {
        for line in lines {
            ui.add_space(3.0);
            ui.colored_label(color, ui.translate(line));
        }
    }
}
