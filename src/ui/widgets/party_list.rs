//! The table of a sweep's worst parties, each with its worst screen and its reach there.

use egui::{Align, Layout, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use super::form::named;
use super::theme;
use crate::analysis::framing::{CropSweep, SweepInputs, SweptParty, is_cropped};
use crate::base::language::{Translator, tr};
use crate::wording::{describe_party, describe_reach};

const MAX_ROWS: usize = 30;

/// Returns a party that was clicked.
pub fn show(ui: &mut Ui, inputs: &SweepInputs, sweep: &CropSweep) -> Option<SweptParty> {
    let language = ui.language();
    let mut clicked = None;
    let table = TableBuilder::new(ui)
        .vscroll(false)
        .striped(true)
        .sense(Sense::click())
        .cell_layout(Layout::left_to_right(Align::Center))
        .column(Column::remainder().clip(true))
        .columns(Column::auto(), 2);
    table.body(|body| {
        body.rows(theme::ROW_HEIGHT, sweep.worst.len().min(MAX_ROWS), |mut row| {
            let swept = sweep.worst[row.index()];
            let party = describe_party(inputs, swept.party);
            let title = language.translate(&party);
            let reach = language.translate(describe_reach(swept.reach));
            let color = if is_cropped(swept.reach) { theme::BAD } else { theme::FAINT };
            row.col(|ui| _ = ui.add(egui::Label::new(&title).show_tooltip_when_elided(false)));
            row.col(|ui| _ = ui.weak(sweep.screens[swept.screen].to_string()));
            row.col(|ui| _ = ui.colored_label(color, reach));
            let hint = tr!(
                language,
                "{party}\nThe number is its reach: above 1, someone is past the picture's edge.",
                party
            );
            if named(row.response(), &title).on_hover_text(hint).clicked() {
                clicked = Some(swept);
            }
        });
    });
    clicked
}
