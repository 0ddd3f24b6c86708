//! The Readability tab: what becomes of the popups in play, and each style's size and contrast.

use egui::{RichText, Ui};

use super::fix_dialog::PopupFixDialog;
use crate::analysis::legibility::{LegibilityReport, ReadTally};
use crate::analysis::readability::{Background, ReadabilityReport};
use crate::base::language::{Translator, grouped, text, tr};
use crate::scene::CheckPart;
use crate::ui::command::PanelCommand;
use crate::ui::common::part_status::ShownStatus;
use crate::ui::common::text_table;
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{note, theme};
use crate::wording::{describe_cover, describe_losses, describe_read, percent_read};

pub struct ReadabilityTab;

impl TabPanel for ReadabilityTab {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let widgets = context.widgets;
        let shown = ShownStatus::of(CheckPart::Popups, context);
        ui.label(RichText::new(ui.translate(shown.title())).color(shown.color()).heading());
        let reasons =
            context.derived.checks.verdict().map(|it| &it.part(CheckPart::Popups).reasons);
        if let Some((judged, is_current)) = context.derived.popups_in(context.preview) {
            // What an edit has outdated stays in place, greyed, so that the panel does not jump.
            ui.add_enabled_ui(is_current, |ui| {
                widgets.group(ui, text!("In play"), true, |ui| {
                    show_legibility(ui, context, &judged.legibility)
                });
                widgets.group(ui, text!("Size and contrast"), true, |ui| match &judged.contrast {
                    Some(report) => show_contrast(ui, report, &judged.legibility),
                    None => _ = ui.spinner(),
                });
            });
        }
        for reason in reasons.into_iter().flatten() {
            ui.colored_label(shown.color(), ui.translate(reason));
        }
        widgets.group(ui, text!("What counts as read"), false, |ui| {
            widgets.form(ui, &mut context.scene.check).rows(&[
                "least_read",
                "read_time",
                "popup_covered",
                "stray_limit",
            ]);
        });
    }
}

fn show_legibility(ui: &mut Ui, context: &mut PanelContext, report: &LegibilityReport) {
    let worst = report.worst();
    let is_fine = report.is_enough_read() && worst.total.popups > 0;
    ui.colored_label(theme::pass_color(is_fine), ui.translate(describe_read(report)));
    if worst.total.popups == 0 {
        return;
    }
    ui.label(ui.translate(describe_losses(&worst.total)));
    let wants_a_fix =
        context.derived.checks.latest_popups.as_ref().is_some_and(|it| it.wants_a_fix());
    if wants_a_fix && ui.add(theme::main_button(tr!(ui, "Suggest a fix…"))).clicked() {
        context.outbox.send(PanelCommand::OpenDialog(Box::new(PopupFixDialog::default())));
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
    let styles =
        worst.styles.iter().map(|style| row(language.translate(&style.name), &style.tally));
    text_table::show(
        ui,
        &["", tr!(ui, "Shown"), tr!(ui, "Read"), tr!(ui, "Mostly lost to")],
        screens.chain(styles).collect(),
    );
    note(ui, describe_cover(worst));
    note(ui, text!("Click a red mark under the timeline to see the numbers that are lost then."));
}

fn show_contrast(ui: &mut Ui, report: &ReadabilityReport, in_play: &LegibilityReport) {
    let marked = |text: String, is_fine: bool| {
        RichText::new(text).color(if is_fine { theme::GOOD } else { theme::BAD })
    };
    let mut rows = Vec::new();
    for (index, measured) in report.styles.iter().enumerate() {
        // A style that no popup had has no size to judge.
        let height = in_play.height_px(index).map_or(RichText::new("–").weak(), |height| {
            marked(tr!(ui, "{height:.0} px", height), height >= in_play.least_height_px)
        });
        let mut cells = vec![ui.translate(&measured.name).into(), height];
        for &background in Background::ALL {
            let contrast = format!("{:.1}", measured.shown_contrast(background));
            cells.push(marked(contrast, measured.reads_on(background)));
        }
        rows.push(cells);
    }
    let headings = ["", tr!(ui, "Height"), tr!(ui, "Dark"), tr!(ui, "Bright"), tr!(ui, "Scene")];
    text_table::show(ui, &headings, rows);
    let limits = text!(
        "Height on the player's screen at 1080p: PC needs 18 px, consoles 26 and phones 32. Contrast is WCAG's, against the worst pixel that touches the fill: it needs 4.5, or 3 from 18 px."
    );
    note(ui, limits);
    for line in &report.warnings {
        ui.add_space(3.0);
        ui.colored_label(theme::CAUTION, ui.translate(line));
    }
}
