//! A small table of text that is only read.

use egui::{Align, Layout, RichText, Ui};
use egui_extras::{Column, TableBuilder};

use crate::ui::widgets::theme;

/// The first column takes the width that the others leave.
pub fn show(ui: &mut Ui, headings: &[&str], rows: Vec<Vec<RichText>>) {
    let table = TableBuilder::new(ui)
        .id_salt(headings)
        .vscroll(false)
        .striped(true)
        .cell_layout(Layout::left_to_right(Align::Center))
        .column(Column::remainder().clip(true))
        .columns(Column::auto(), headings.len() - 1);
    let table = table.header(theme::ROW_HEIGHT, |mut header| {
        for &heading in headings {
            header.col(|ui| _ = ui.weak(heading));
        }
    });
    table.body(|mut body| {
        for cells in rows {
            body.row(theme::ROW_HEIGHT, |mut row| {
                for cell in cells {
                    row.col(|ui| _ = ui.label(cell));
                }
            });
        }
    });
}
