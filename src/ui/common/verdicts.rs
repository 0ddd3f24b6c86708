//! The findings about the photo, in words and colours.

use egui::{Color32, Label, RichText, Ui};

use crate::analysis::framing::{Finding, ScreenVerdict, Verdicts};
use crate::base::language::{Text, ToText, Translator, text, tr};
use crate::ui::widgets::theme;
use crate::world::Stage;

/// A few words for a whole screen.
pub fn summary(verdicts: &Verdicts, verdict: &ScreenVerdict) -> (Text, Color32) {
    let cropped = verdict.cropped_slots().count_ones();
    let members = verdicts.members.iter().zip(&verdict.members);
    let doubtful = members
        .filter(|(member, here)| !member.findings().is_empty() || !here.findings().is_empty())
        .count();
    if verdicts.camera_in_level {
        (text!("camera in the level"), theme::BAD)
    } else if cropped > 0 {
        (text!("{cropped} cropped", cropped), theme::BAD)
    } else if doubtful > 0 {
        (text!("{doubtful} to check", doubtful), theme::CAUTION)
    } else {
        (text!("fine"), theme::GOOD)
    }
}

/// Lists only what is wrong on one screen.
pub fn show_tooltip(ui: &mut Ui, stage: &Stage, verdicts: &Verdicts, verdict: &ScreenVerdict) {
    show_findings(ui, &verdicts.camera_findings(stage));
    for ((slot, member), here) in stage.slots.iter().zip(&verdicts.members).zip(&verdict.members) {
        for finding in here.findings().into_iter().chain(member.findings()) {
            show_line(ui, Text::join([slot.member.title(), finding.to_text()], ": "), &finding);
        }
    }
    ui.weak(tr!(ui, "Click for full size."));
}

pub fn show_findings(ui: &mut Ui, findings: &[Finding]) {
    for finding in findings {
        show_line(ui, finding.to_text(), finding);
    }
}

fn show_line(ui: &mut Ui, text: Text, finding: &Finding) {
    let text = RichText::new(ui.translate(text)).color(theme::severity(finding.severity()));
    ui.add(Label::new(text).wrap());
}
