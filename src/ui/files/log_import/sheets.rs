//! Choosing which sheet of a workbook holds the log.

use std::path::PathBuf;

use egui::{ComboBox, Ui};

use crate::base::language::tr;
use crate::formats::spreadsheet::Workbook;
use crate::ui::background::KeyedTask;

#[derive(Default)]
pub struct SheetPicker(KeyedTask<PathBuf, Vec<String>>);

impl SheetPicker {
    /// Returns another sheet once the user has picked one.
    pub fn show(&mut self, ui: &mut Ui, path: &PathBuf, chosen: Option<&str>) -> Option<String> {
        // Reading the log itself reports whatever is wrong with the file.
        _ = self.0.keep_up(ui.ctx(), Some(path), |path, _| {
            Ok(Workbook::sheets_in(&path).unwrap_or_default())
        });
        let sheets = self.0.current().filter(|sheets| sheets.len() > 1)?;
        let chosen = chosen.unwrap_or(&sheets[0]);
        let mut picked = chosen;
        ComboBox::from_label(tr!(ui, "Sheet")).selected_text(chosen).show_ui(ui, |ui| {
            for name in sheets {
                ui.selectable_value(&mut picked, name, name);
            }
        });
        (picked != chosen).then(|| picked.into())
    }
}
