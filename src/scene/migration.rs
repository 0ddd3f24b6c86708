//! Brings a file of an earlier format up to today's. Nothing else knows the earlier forms.
//!
//! It changes the parsed file and not the scene. So reading still names the user's own lines, and a
//! save writes the same changes into the file's text, with its comments.

use toml_edit::{Item, Table, TableLike, Value};

/// A file that is malformed is left for the reader to explain.
pub fn migrate(file: &mut Table) {
    let Some(format) = file.get_mut("format").and_then(Item::as_value_mut) else { return };
    if format.as_integer().map_or(format.as_float(), |number| Some(number as f64)) != Some(1.0) {
        return;
    }
    let decor = format.decor().clone();
    *format = Value::from(2);
    *format.decor_mut() = decor;

    // Format 1 had the default of Unreal 5.2.
    if let Some(camera) = table_at(file, &["camera"]) {
        camera.entry("axis").or_insert("maintain_x".into());
    }
}

/// The table at the end of these keys, which is made if it is not there.
fn table_at<'a>(table: &'a mut dyn TableLike, keys: &[&str]) -> Option<&'a mut dyn TableLike> {
    let Some((key, rest)) = keys.split_first() else { return Some(table) };
    if !table.contains_key(key) {
        let mut added = Table::new();
        added.set_implicit(true);
        table.insert(key, Item::Table(added));
    }
    table_at(table.get_mut(key)?.as_table_like_mut()?, rest)
}
