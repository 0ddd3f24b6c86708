//! The editors of values that are typed as text, which may not be a value while it is half typed.

use std::str::FromStr;

use egui::{Id, Response, TextEdit, Ui};

use super::SettingEditor;
use crate::base::language::{Text, Translator, text};
use crate::base::problem::Problem;
use crate::ui::widgets::theme;

impl SettingEditor<'_> {
    /// A text field for a value that has a written form. It is red while the text does not parse.
    pub(super) fn parsed_text<T>(self, ui: &mut Ui, width: f32, value: &mut T) -> bool
    where
        T: FromStr<Err = Text> + ToString,
    {
        let (response, text) = drafted_field(ui, self.label, value.to_string(), |ui, text| {
            let color = text.parse::<T>().is_err().then_some(theme::BAD);
            ui.add(TextEdit::singleline(text).text_color_opt(color).desired_width(width))
        });
        let response = response.labelled_by(self.label);
        match text.parse() {
            Ok(parsed) if response.changed() => {
                *value = parsed;
                true
            }
            Ok(_) => false,
            Err(advice) if response.lost_focus() => {
                let value = value.to_string();
                let complaint = text!("{advice}. It stays {value}", advice, value);
                self.widgets.complain(Problem::new(complaint));
                false
            }
            Err(advice) => {
                response.show_tooltip_text(ui.translate(advice));
                false
            }
        }
    }
}

/// A text field for words with commas between them.
pub fn word_list(ui: &mut Ui, id: Id, width: f32, words: &mut Vec<String>) -> Response {
    let (response, text) = drafted_field(ui, id, words.join(", "), |ui, text| {
        ui.add(TextEdit::singleline(text).desired_width(width))
    });
    if response.changed() {
        *words = text
            .split([',', '，', '、'])
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect();
    }
    response
}

/// Half-typed text is no value yet, or ends in a comma that its value would lose. So it is kept in
/// egui's memory while the field has the focus, and otherwise the field shows `written`.
fn drafted_field(
    ui: &mut Ui,
    id: Id,
    written: String,
    field: impl FnOnce(&mut Ui, &mut String) -> Response,
) -> (Response, String) {
    let mut text = ui.data_mut(|data| data.remove_temp(id.with("draft"))).unwrap_or(written);
    let response = field(ui, &mut text);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id.with("draft"), text.clone()));
    }
    (response, text)
}
