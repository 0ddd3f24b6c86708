//! The choice of which of a log's rows are hits.

use egui::{ComboBox, PopupCloseBehavior, Ui};

use crate::base::language::tr;
use crate::base::user_text::excerpt;
use crate::formats::hit_log::{LogSample, RowFilter};
use crate::scene::MAX_ROW_FILTERS;
use crate::ui::common::value_list::{self, MOST_OFFERED};
use crate::ui::widgets::{icon_button, named, show_each};

const COLUMN_LIST_WIDTH: f32 = 160.0;
const VALUE_LIST_WIDTH: f32 = 320.0;
const LIST_HEIGHT: f32 = 300.0;

pub fn show(ui: &mut Ui, sample: &LogSample, filters: &mut Vec<RowFilter>) {
    show_each(ui, filters, |ui, _, it| ui.horizontal(|ui| show_filter(ui, sample, it)).inner);
    let title = if filters.is_empty() {
        tr!(ui, "Keep only some rows…")
    } else {
        tr!(ui, "Add another filter")
    };
    if filters.len() < MAX_ROW_FILTERS && ui.button(title).clicked() {
        // The column that says what kind of row each is has few values, but more than one.
        let variety = |column| sample.values_in(column, MOST_OFFERED).len();
        let likeliest =
            (0..sample.columns.len()).filter(|&it| variety(it) > 1).min_by_key(|&it| variety(it));
        let name = sample.columns.get(likeliest.unwrap_or_default());
        filters.extend(name.cloned().map(RowFilter::of_any_value));
    }
}

/// Returns whether it stays.
fn show_filter(ui: &mut Ui, sample: &LogSample, filter: &mut RowFilter) -> bool {
    let label = ui.label(tr!(ui, "Keep the rows whose"));
    let list = ComboBox::from_id_salt("column").width(COLUMN_LIST_WIDTH).height(LIST_HEIGHT);
    let list = list.selected_text(excerpt(&filter.column)).show_ui(ui, |ui| {
        for name in &sample.columns {
            if ui.selectable_label(*name == filter.column, excerpt(name)).clicked() {
                *filter = RowFilter::of_any_value(name.clone());
            }
        }
    });
    list.response.labelled_by(label.id);
    ui.label(tr!(ui, "is one of"));
    show_values(ui, sample, filter);
    !icon_button(ui, "×", tr!(ui, "Remove this filter")).clicked()
}

fn show_values(ui: &mut Ui, sample: &LogSample, filter: &mut RowFilter) {
    let chosen: Vec<_> = filter.values.iter().map(|value| value_list::title(ui, value)).collect();
    let list = ComboBox::from_id_salt("values")
        .width(VALUE_LIST_WIDTH)
        .height(LIST_HEIGHT)
        .truncate()
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .selected_text(chosen.join(", "));
    let list = list.show_ui(ui, |ui| {
        let column = sample.filtered_column(filter);
        let mut values = column.map(|it| sample.values_in(it, MOST_OFFERED)).unwrap_or_default();
        // The filter may list values that the sample lacks.
        values.extend(filter.values.iter().map(String::as_str));
        if let Some((value, is_kept)) = value_list::show(ui, values, &filter.values) {
            filter.set_listed(&value, is_kept);
        }
    });
    named(list.response, tr!(ui, "Values"));
}
