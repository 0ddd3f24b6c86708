//! The choices of how a log's lines, times and amounts are written.

use egui::{ComboBox, TextEdit, Ui};

use crate::base::language::{Translator, tr};
use crate::formats::hit_log::{AmountForm, DecimalMark, LogMapping, TimeUnit};

const PATTERN_EXAMPLE: &str =
    r"^(?<time>\S+) (?<source>\w+) hits (?<target>\w+) for (?<amount>\d+)";
const TIME_FORMAT_EXAMPLE: &str = "%d/%m/%Y %H:%M:%S%.f";
const TIME_FORMAT_WIDTH: f32 = 200.0;

pub fn show_pattern(ui: &mut Ui, mapping: &mut LogMapping) {
    ui.horizontal(|ui| {
        let had_pattern = mapping.pattern.is_some();
        let title = tr!(ui, "Line pattern");
        show_code(ui, title, &mut mapping.pattern, PATTERN_EXAMPLE, f32::INFINITY);
        // A pattern's groups are other columns than the file's own.
        if mapping.pattern.is_some() != had_pattern {
            mapping.columns = Default::default();
            mapping.filters.clear();
        }
    });
}

pub fn show(ui: &mut Ui, mapping: &mut LogMapping) {
    let language = ui.language();
    let automatic = || String::from(tr!(language, "As the log shows"));
    ui.horizontal(|ui| {
        let title = tr!(ui, "Time format");
        show_code(ui, title, &mut mapping.time_format, TIME_FORMAT_EXAMPLE, TIME_FORMAT_WIDTH);
        let units = [None].into_iter().chain(TimeUnit::ALL.iter().copied().map(Some));
        let title = tr!(ui, "Times are in");
        show_list(ui, title, &mut mapping.time_unit, units, |unit| {
            unit.map_or_else(automatic, |unit| language.translate(unit))
        });
    });
    ui.horizontal(|ui| {
        let (title, forms) = (tr!(ui, "Amounts are"), AmountForm::ALL.iter().copied());
        show_list(ui, title, &mut mapping.amount_form, forms, |form| language.translate(form));
        let marks = [None].into_iter().chain(DecimalMark::BOTH.map(Some));
        let title = tr!(ui, "Decimal mark");
        show_list(ui, title, &mut mapping.decimal_mark, marks, |mark| {
            mark.map_or_else(automatic, |mark| language.translate(mark))
        });
        ui.checkbox(&mut mapping.skips_bad_rows, tr!(ui, "Skip bad rows"));
    });
}

/// An empty box is `None`.
fn show_code(ui: &mut Ui, title: &str, code: &mut Option<String>, example: &str, width: f32) {
    let label = ui.label(title);
    let mut typed = code.take().unwrap_or_default();
    let font = egui::TextStyle::Monospace;
    let edit = TextEdit::singleline(&mut typed).id_salt(example).font(font).hint_text(example);
    ui.add(edit.desired_width(width)).labelled_by(label.id);
    *code = (!typed.is_empty()).then_some(typed);
}

fn show_list<T: Copy + PartialEq>(
    ui: &mut Ui,
    title: &str,
    chosen: &mut T,
    options: impl Iterator<Item = T>,
    name_of: impl Fn(T) -> String,
) {
    let label = ui.label(title);
    let list = ComboBox::from_id_salt(title).selected_text(name_of(*chosen)).show_ui(ui, |ui| {
        for option in options {
            ui.selectable_value(chosen, option, name_of(option));
        }
    });
    list.response.labelled_by(label.id);
}
