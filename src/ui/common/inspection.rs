//! The findings about the photo, in words and colours. Only a flaw is red; the rest is faint.

use egui::{Color32, Label, Response, RichText, Sense, Ui};

use crate::analysis::framing::{Finding, FlawSet, Inspection, ScreenInspection};
use crate::base::language::{Text, ToText, Translator, tr};
use crate::ui::widgets::theme;
use crate::world::Stage;

/// Lists only the flaws on one screen.
pub fn show_tooltip(ui: &mut Ui, stage: &Stage, inspection: &Inspection, seen: &ScreenInspection) {
    show_findings(ui, &inspection.camera_findings(stage), seen.counted_flaws());
    for (slot, member) in stage.slots.iter().zip(&seen.members) {
        for finding in member.findings().into_iter().chain(member.hidden.findings()) {
            if finding.is_among(member.counted_flaws) {
                let line = Text::join([slot.member.title(), finding.to_text()], ": ");
                show_line(ui, line, theme::BAD);
            }
        }
    }
    ui.weak(tr!(ui, "Click for full size."));
}

/// Returns the time of a later flaw that was clicked.
pub fn show_findings(ui: &mut Ui, findings: &[Finding], flaws: FlawSet) -> Option<f64> {
    let mut clicked = None;
    for finding in findings {
        let color = if finding.is_among(flaws) { theme::BAD } else { theme::FAINT };
        let line = show_line(ui, finding.to_text(), color);
        if let &Finding::Later { secs, .. } = finding
            && line.interact(Sense::click()).on_hover_text(tr!(ui, "Click to go there.")).clicked()
        {
            clicked = Some(secs);
        }
    }
    clicked
}

fn show_line(ui: &mut Ui, text: Text, color: Color32) -> Response {
    ui.add(Label::new(RichText::new(ui.translate(text)).color(color)).wrap())
}
