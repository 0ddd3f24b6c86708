//! A widget for each kind of setting.
//!
//! An editor that takes a [`Value`] returns the new one if the user changed it. One that takes a
//! plain Rust value edits it in place, and returns whether it did.

mod colors;
mod files;
mod numbers;
mod written;

use egui::{ComboBox, Id, TextEdit, Ui};
pub use numbers::short_number;
pub use written::word_list;

use super::context::WidgetContext;
use crate::base::color::Color;
use crate::base::language::Translator;
use crate::scene::{Screen, Setting, SettingType, Value, ValueKind};

const CLEAR_BUTTON_WIDTH: f32 = 24.0;
const MAX_LIST_HEIGHT: f32 = 400.0;

#[derive(Clone, Copy)]
pub struct SettingEditor<'a> {
    pub widgets: WidgetContext<'a>,
    /// The id of the row's label, which names the widget for screen readers.
    pub label: Id,
    pub setting: &'a Setting,
}

impl SettingEditor<'_> {
    /// The editor that suits the setting's kind.
    pub(super) fn edit(self, ui: &mut Ui, value: &Value) -> Option<Value> {
        let width = ui.available_width();
        match self.setting.kind {
            ValueKind::Flag => edit_as(value, |flag: &mut bool| {
                ui.checkbox(flag, "").labelled_by(self.label).changed()
            }),
            ValueKind::Integer => edit_as(value, |integer: &mut i64| self.number(ui, integer)),
            ValueKind::Number => edit_as(value, |float: &mut f64| self.number(ui, float)),
            ValueKind::Text => edit_as(value, |text: &mut String| {
                let field = TextEdit::singleline(text)
                    .char_limit(self.setting.longest)
                    .desired_width(width);
                ui.add(field).labelled_by(self.label).changed()
            }),
            ValueKind::Color => edit_as(value, |picked: &mut Color| self.color(ui, picked)),
            ValueKind::Choice(options) => {
                let titled = options.iter().map(|&(name, title)| {
                    (Value::Text(name.into()), ui.language().look_up(title).to_owned())
                });
                let titled = titled.collect();
                pick_one(ui, self.label, titled, value)
            }
            ValueKind::Vector => edit_as(value, |parts: &mut Vec<f64>| self.vector(ui, parts)),
            ValueKind::IntegerVector => {
                edit_as(value, |parts: &mut Vec<i64>| self.vector(ui, parts))
            }
            ValueKind::Choices(options) => edit_as(value, |chosen| choices(ui, options, chosen)),
            ValueKind::Screen => {
                edit_as(value, |screen: &mut Screen| self.parsed_text(ui, width, screen))
            }
            ValueKind::LooseTexts => edit_as(value, |words: &mut Vec<String>| {
                word_list(ui, self.label, width, words).labelled_by(self.label).changed()
            }),
            ValueKind::File => self.file(ui, value),
            ValueKind::Stops => edit_as(value, |stops| self.stops(ui, stops)),
            ValueKind::Files => edit_as(value, |paths| self.file_list(ui, paths)),
            // These do not fit in a row, and have editors of their own.
            ValueKind::List
            | ValueKind::Curve
            | ValueKind::LooseText
            | ValueKind::Conditions
            | ValueKind::Assignments => None,
        }
    }
}

/// Runs an editor of plain Rust values on a [`Value`].
pub(super) fn edit_as<T: SettingType>(
    value: &Value,
    editor: impl FnOnce(&mut T) -> bool,
) -> Option<Value> {
    let mut plain = T::from_value(value).ok()?;
    editor(&mut plain).then(|| plain.to_value())
}

/// A box to tick for each option. `chosen` has the names of those that are ticked.
fn choices(ui: &mut Ui, options: &[(&str, &'static str)], chosen: &mut Vec<String>) -> bool {
    let before = chosen.clone();
    ui.vertical(|ui| {
        for &(name, title) in options {
            let mut is_chosen = chosen.iter().any(|other| other == name);
            if ui.checkbox(&mut is_chosen, ui.language().look_up(title)).changed() {
                chosen.retain(|other| other != name);
                chosen.extend(is_chosen.then(|| name.to_owned()));
            }
        }
    });
    *chosen != before
}

/// A drop-down list of values and their titles.
pub(super) fn pick_one(
    ui: &mut Ui,
    label: Id,
    options: Vec<(Value, String)>,
    value: &Value,
) -> Option<Value> {
    let title = options.iter().find(|(option, _)| option == value).map(|(_, title)| title.clone());
    let mut picked = value.clone();
    let list = ComboBox::from_id_salt(label)
        .width(ui.available_width())
        .height(MAX_LIST_HEIGHT)
        .truncate()
        .selected_text(title.unwrap_or_default())
        .show_ui(ui, |ui| {
            for (option, title) in options {
                ui.selectable_value(&mut picked, option, title);
            }
        });
    list.response.labelled_by(label);
    (picked != *value).then_some(picked)
}
