//! The editors of a linked file and of a list of them.

use std::path::PathBuf;

use egui::{Button, Ui, vec2};

use super::{CLEAR_BUTTON_WIDTH, SettingEditor};
use crate::base::files;
use crate::base::language::{Translator, tr};
use crate::scene::{SettingType, Value};
use crate::ui::widgets::theme::ROW_HEIGHT;
use crate::ui::widgets::{Question, icon_button, named};

impl SettingEditor<'_> {
    /// A button that chooses a file, and one that clears it.
    pub(super) fn file(self, ui: &mut Ui, value: &Value) -> Option<Value> {
        let name = ui.language().look_up(self.setting.label);
        let extensions = self.setting.parts;
        let (title, hint) = match value {
            Value::Path(path) => (files::name_of(path), path.display().to_string()),
            _ => (tr!(ui, "Choose…").into(), extensions.join(", ")),
        };
        let has_file = matches!(value, Value::Path(_));
        let width = ui.available_width() - if has_file { CLEAR_BUTTON_WIDTH } else { 0.0 };
        let button = ui.add_sized(vec2(width, ROW_HEIGHT), Button::new(title).truncate());
        let button =
            named(button, &tr!(ui, "Choose {setting}", setting = name)).on_hover_text(hint);
        if has_file && icon_button(ui, "×", &tr!(ui, "Clear {setting}", setting = name)).clicked()
        {
            return Some(Value::Unset);
        }
        let question = Question::open(ui.scope_id(), name, extensions);
        self.widgets.choose_file(button.clicked(), question).map(Value::Path)
    }

    /// A row for each file, and one that adds another.
    pub(super) fn file_list(self, ui: &mut Ui, paths: &mut Vec<PathBuf>) -> bool {
        let before = std::mem::take(paths);
        ui.vertical(|ui| {
            for (index, value) in
                before.iter().map(PathBuf::to_value).chain([Value::Unset]).enumerate()
            {
                let row = ui.push_id(index, |ui| ui.horizontal(|ui| self.file(ui, &value)).inner);
                paths.extend(PathBuf::from_value(&row.inner.unwrap_or(value)));
            }
        });
        *paths != before
    }
}
