//! A log's first hits, with a choice over each column of what it holds.

use egui::{Align, ComboBox, Label, Layout, RichText, ScrollArea, Ui};
use egui_extras::{Column, TableBuilder};

use crate::base::choice::Choice;
use crate::base::language::{Translator, tr};
use crate::base::user_text::{excerpt, printable};
use crate::formats::hit_log::{LogColumn, LogMapping, LogSample};
use crate::ui::widgets::{named, theme};

const ROWS_SHOWN: usize = 100;
const LINE_NUMBER_WIDTH: f32 = 44.0;
const COLUMN_WIDTH: f32 = 112.0;
const HEADER_HEIGHT: f32 = 44.0;

pub fn show(ui: &mut Ui, sample: &LogSample, mapping: &mut LogMapping, height: f32) {
    let mut rows = sample.rows_kept(mapping);
    rows.truncate(ROWS_SHOWN);
    let read = sample.columns_read(mapping);
    let role_of =
        |column| LogColumn::ALL.iter().copied().find(|it| read[it.index()] == Some(column));
    // A log of many kinds of row has many columns that no hit has.
    let is_shown = |&column: &usize| {
        rows.is_empty()
            || role_of(column).is_some()
            || rows.iter().any(|row| !row.cell(column).is_empty())
    };
    let columns: Vec<_> = (0..sample.columns.len()).filter(is_shown).collect();

    ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
        let table = TableBuilder::new(ui)
            .id_salt(&columns)
            .striped(true)
            .resizable(true)
            .auto_shrink([true, false])
            .min_scrolled_height(height - HEADER_HEIGHT)
            .max_scroll_height(height - HEADER_HEIGHT)
            .cell_layout(Layout::left_to_right(Align::Center))
            .column(Column::exact(LINE_NUMBER_WIDTH))
            .columns(Column::initial(COLUMN_WIDTH).at_least(60.0).clip(true), columns.len());
        let table = table.header(HEADER_HEIGHT, |mut header| {
            header.col(|ui| _ = ui.weak(tr!(ui, "Line")));
            for &column in &columns {
                header.col(|ui| {
                    ui.vertical(|ui| {
                        show_heading(ui, &sample.columns[column], role_of(column), mapping)
                    });
                });
            }
        });
        table.body(|body| {
            body.rows(theme::ROW_HEIGHT, rows.len(), |mut cells| {
                let row = rows[cells.index()];
                cells.col(|ui| _ = ui.weak(row.line.to_string()));
                for &column in &columns {
                    let color = if role_of(column).is_some() { theme::TEXT } else { theme::FAINT };
                    let text = RichText::new(excerpt(row.cell(column))).color(color);
                    cells.col(|ui| _ = ui.add(Label::new(text).truncate()));
                }
            });
        });
    });
}

fn show_heading(ui: &mut Ui, name: &str, role: Option<LogColumn>, mapping: &mut LogMapping) {
    let language = ui.language();
    let title = |role: Option<LogColumn>| match role {
        Some(role) => language.translate(role),
        None => tr!(language, "Other").into(),
    };
    let color = if role.is_some() { theme::ACCENT } else { theme::FAINT };
    let mut chosen = role;
    let list = ComboBox::from_id_salt(name)
        .width(ui.available_width())
        .height(f32::INFINITY)
        .truncate()
        .selected_text(RichText::new(title(role)).color(color))
        .show_ui(ui, |ui| {
            for option in LogColumn::ALL.iter().copied().map(Some).chain([None]) {
                ui.selectable_value(&mut chosen, option, title(option));
            }
        });
    named(list.response, &tr!(ui, "What {column} holds", column = name));
    ui.add(Label::new(RichText::new(printable(name)).strong()).truncate());

    if chosen != role {
        // With no name at all, the column would be found by its own name again.
        role.inspect(|&role| mapping.set_column(role, Some(String::new())));
        chosen.inspect(|&chosen| mapping.set_column(chosen, Some(name.into())));
    }
}
