//! The fonts and pictures that popups link to, from whichever style or rule.

use std::path::PathBuf;

use super::{Child, PopupSettings, Section, Value, ValueKind, join_key};

pub struct PopupFile {
    /// As `--set` spells it.
    pub key: String,
    pub path: PathBuf,
    /// Otherwise it is a picture with a transparent ground.
    pub is_font: bool,
}

impl PopupSettings {
    pub fn files(&self) -> Vec<PopupFile> {
        let mut files = Vec::new();
        // Walking settings by their keys borrows them mutably, although nothing here changes them.
        add_files(&mut self.clone(), "popup", &mut files);
        files
    }
}

fn add_files(section: &mut dyn Section, table: &str, files: &mut Vec<PopupFile>) {
    for setting in section.settings().iter().filter(|it| it.kind == ValueKind::File) {
        if let Value::Path(path) = section.get(setting.key) {
            let is_font = setting.parts.contains(&"ttf");
            files.push(PopupFile { key: join_key(table, setting.key), path, is_font });
        }
    }
    for (name, child) in section.children() {
        let table = join_key(table, name);
        match child {
            Child::Table(mut inner) => add_files(&mut *inner, &table, files),
            Child::List { entries, .. } => {
                for (index, entry) in entries.entries().into_iter().enumerate() {
                    add_files(entry, &join_key(&table, index), files);
                }
            }
        }
    }
}
