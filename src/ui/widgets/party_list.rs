//! The table of a sweep's worst flawed parties, each with what is wrong and on which screen.

use egui::{Label, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use super::parts::named;
use super::theme;
use crate::analysis::framing::{JudgedParty, PhotoReport, SweepInputs};
use crate::base::language::{Translator, tr};
use crate::wording::{describe_flaws, describe_party, describe_party_in_photo};

const MAX_ROWS: usize = 30;
/// A row has two lines: the party and its screen, and under them the flaws and the dungeon.
const ROW_HEIGHT: f32 = 35.0;
const SCREEN_COLUMN_WIDTH: f32 = 46.0;

/// Returns a party that was clicked.
pub fn show<'a>(ui: &mut Ui, report: &'a PhotoReport) -> Option<(&'a SweepInputs, JudgedParty)> {
    let language = ui.language();
    let worst: Vec<_> = report.worst_flawed().take(MAX_ROWS).collect();
    let mut clicked = None;
    let table = TableBuilder::new(ui)
        .vscroll(false)
        .striped(true)
        .sense(Sense::click())
        .column(Column::remainder().clip(true))
        .column(Column::exact(SCREEN_COLUMN_WIDTH).clip(true));
    let table = table.header(theme::ROW_HEIGHT, |mut header| {
        for heading in [tr!(language, "Party, and what is wrong"), tr!(language, "Screen")] {
            header.col(|ui| _ = ui.weak(heading));
        }
    });
    table.body(|body| {
        body.rows(ROW_HEIGHT, worst.len(), |mut row| {
            let (inputs, judged) = worst[row.index()];
            let party = language.translate(describe_party(inputs, judged.party));
            let flaws = language.translate(describe_flaws(judged));
            let screen = inputs.camera.screens[judged.screen].to_string();
            let dungeon = inputs.dungeon_title.as_ref().map(|title| language.translate(title));
            row.col(|ui| two_lines(ui, &party, RichText::new(&flaws).color(theme::BAD)));
            row.col(|ui| two_lines(ui, &screen, RichText::new(dungeon.unwrap_or_default()).weak()));

            let photo = language.translate(describe_party_in_photo(inputs, judged));
            if named(row.response(), &photo).on_hover_text(format!("{photo}\n{flaws}")).clicked() {
                clicked = Some((inputs, judged));
            }
        });
    });
    clicked
}

fn two_lines(ui: &mut Ui, first: &str, second: RichText) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for line in [RichText::new(first), second.small()] {
        ui.add(Label::new(line).show_tooltip_when_elided(false));
    }
}
