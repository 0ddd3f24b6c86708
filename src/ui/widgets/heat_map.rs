//! A sweep's cropped share for each screen and party size.

use egui::{Align2, Color32, FontId, RichText, Sense, Ui, vec2};

use super::form::{cell, named, note};
use super::theme;
use crate::analysis::framing::{CropCount, Sweep, SweptParty};
use crate::base::language::{grouped, tr};
use crate::scene::MAX_MEMBERS;

pub fn show(ui: &mut Ui, sweep: &Sweep) -> Option<SweptParty> {
    const NAME_WIDTH: f32 = 62.0;
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        let size =
            vec2((ui.available_width() - NAME_WIDTH) / MAX_MEMBERS as f32 - 2.0, theme::ROW_HEIGHT);
        let write = |ui: &Ui, rect: egui::Rect, text: String, color| {
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(11.0),
                color,
            );
        };
        ui.horizontal(|ui| {
            cell(ui, NAME_WIDTH, |ui| {
                ui.label(RichText::new(tr!(ui, "Party size")).small().weak())
            });
            for members in 1..=MAX_MEMBERS {
                let (_, rect) = ui.allocate_space(size);
                write(ui, rect, members.to_string(), theme::FAINT);
            }
        });
        for (screen, tallies) in sweep.screens.iter().zip(&sweep.tallies) {
            ui.horizontal(|ui| {
                cell(ui, NAME_WIDTH, |ui| ui.add(egui::Label::new(screen.to_string()).truncate()));
                for (tally, members) in tallies.iter().zip(1..) {
                    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
                    let (percent, fill) = heat(tally);
                    ui.painter().rect_filled(
                        rect,
                        2.0,
                        if response.hovered() {
                            fill.lerp_to_gamma(Color32::WHITE, 0.2)
                        } else {
                            fill
                        },
                    );
                    write(
                        ui,
                        rect,
                        percent.to_string(),
                        if percent == 0 { theme::FAINT } else { Color32::WHITE },
                    );
                    let (cropped, parties) = (grouped(tally.cropped), grouped(tally.parties));
                    let text = tr!(
                        ui,
                        "{cropped} of {parties} parties of {members} are cropped at {screen}",
                        cropped,
                        parties,
                        members,
                        screen
                    );
                    if named(response, &text).on_hover_text(text).clicked() {
                        clicked = tally.worst;
                    }
                }
            });
        }
    });
    note(ui, tr!(ui, "Percent cropped. Click a cell to see its worst party."));
    clicked
}

/// The percentage, which is 0 only for none and 100 only for all, and its colour.
fn heat(tally: &CropCount) -> (u64, Color32) {
    if tally.cropped == 0 {
        return (0, Color32::from_rgb(0x24, 0x38, 0x2c));
    }
    let percent = (100 * tally.cropped / tally.parties).max(1);
    let [few, all] = [Color32::from_rgb(0x6e, 0x4a, 0x1e), Color32::from_rgb(0xc8, 0x28, 0x28)];
    (percent, few.lerp_to_gamma(all, (percent as f32 / 100.0).sqrt()))
}
