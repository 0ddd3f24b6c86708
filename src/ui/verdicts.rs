//! The verdicts in words.

use egui::{Color32, RichText, Ui};

use crate::analysis::framing::{Finding, ScreenVerdict, Verdicts};
use crate::base::language::{Text, ToText, Translator, tr};
use crate::ui::widgets::theme;
use crate::world::Stage;

/// A few words for a whole screen.
pub fn summary(ui: &Ui, verdicts: &Verdicts, verdict: &ScreenVerdict) -> (String, Color32) {
    let members = || verdicts.members.iter().zip(&verdict.members);
    let cropped = verdict.cropped_slots().count_ones();
    let doubtful = members()
        .filter(|(member, here)| member.findings().len() + here.findings().len() > 0)
        .count();
    match (cropped, doubtful) {
        _ if verdicts.camera_in_level => (tr!(ui, "camera in the level").into(), theme::BAD),
        (0, 0) => (tr!(ui, "fine").into(), theme::GOOD),
        (0, _) => (tr!(ui, "{doubtful} to check", doubtful), theme::CAUTION),
        _ => (tr!(ui, "{cropped} cropped", cropped), theme::BAD),
    }
}

/// Only what is wrong on one screen.
pub fn on_screen(ui: &mut Ui, stage: &Stage, verdicts: &Verdicts, verdict: &ScreenVerdict) {
    findings(ui, verdicts.camera_findings(stage));
    for ((slot, member), here) in stage.slots.iter().zip(&verdicts.members).zip(&verdict.members) {
        for finding in here.findings().into_iter().chain(member.findings()) {
            line(
                ui,
                ui.translate(Text::join([slot.member.title(), finding.to_text()], ": ")),
                &finding,
            );
        }
    }
    ui.weak(tr!(ui, "Click for full size."));
}

/// Every member on every screen.
pub fn list(ui: &mut Ui, stage: &Stage, verdicts: &Verdicts) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 16.0;
    findings(ui, verdicts.camera_findings(stage));
    for (index, (slot, member)) in stage.slots.iter().zip(&verdicts.members).enumerate() {
        ui.add_space(5.0);
        ui.strong(ui.translate(slot.member.title()));
        findings(ui, member.findings());
        for verdict in &verdicts.screens {
            let here = &verdict.members[index];
            ui.horizontal_top(|ui| {
                let height =
                    here.height_px.map_or(String::new(), |px| tr!(ui, "{px:.0} px tall", px));
                for (width, text) in [(40.0, verdict.screen.to_string()), (66.0, height)] {
                    ui.vertical(|ui| {
                        ui.set_min_width(width);
                        ui.weak(text);
                    });
                }
                ui.vertical(|ui| match here.findings() {
                    none if none.is_empty() => _ = ui.colored_label(theme::GOOD, tr!(ui, "fine")),
                    some => findings(ui, some),
                });
            });
        }
    }
}

fn findings(ui: &mut Ui, findings: Vec<Finding>) {
    for finding in findings {
        line(ui, ui.translate(&finding), &finding);
    }
}

fn line(ui: &mut Ui, text: String, finding: &Finding) {
    ui.add(egui::Label::new(RichText::new(text).color(theme::severity(finding.severity()))).wrap());
}
