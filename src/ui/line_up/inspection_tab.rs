//! The Inspection tab: every member on every screen.

use egui::Ui;

use crate::analysis::framing::ScreenInspection;
use crate::base::language::{Translator, tr};
use crate::ui::command::ViewportCommand;
use crate::ui::common::inspection::show_findings;
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::theme;

const LINE_HEIGHT: f32 = 16.0;
const SCREEN_COLUMN_WIDTH: f32 = 40.0;
const HEIGHT_COLUMN_WIDTH: f32 = 66.0;

pub struct InspectionTab;

impl TabPanel for InspectionTab {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let stage = context.preview.stage();
        let inspection = context.preview.inspection();
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        show_findings(ui, &inspection.camera_findings(stage), inspection.counted_flaws());
        for (index, slot) in stage.slots.iter().enumerate() {
            ui.add_space(5.0);
            ui.strong(ui.translate(slot.member.title()));

            for seen in &inspection.screens {
                if let Some(secs) = ui.horizontal_top(|ui| show_row(ui, seen, index)).inner {
                    context.outbox.send(ViewportCommand::ShowPoseAfter(secs));
                }
            }
        }
    }
}

/// A row is as tall as its wrapped findings. A table would need that height beforehand.
fn show_row(ui: &mut Ui, seen: &ScreenInspection, slot: usize) -> Option<f64> {
    let member = &seen.members[slot];
    let height = member.height_px.map_or(String::new(), |px| tr!(ui, "{px:.0} px tall", px));
    for (width, text) in
        [(SCREEN_COLUMN_WIDTH, seen.screen.to_string()), (HEIGHT_COLUMN_WIDTH, height)]
    {
        ui.vertical(|ui| {
            ui.set_min_width(width);
            ui.weak(text);
        });
    }
    let findings = [member.findings(), member.hidden.findings()].concat();
    ui.vertical(|ui| {
        if member.counted_flaws.is_empty() {
            ui.colored_label(theme::GOOD, tr!(ui, "fine"));
        }
        show_findings(ui, &findings, member.counted_flaws)
    })
    .inner
}
