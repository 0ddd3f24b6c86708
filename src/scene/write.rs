//! Writes changes into a file's own text, so that comments, order and unknown keys stay.

use std::path::Path;

use toml_edit::{ArrayOfTables, InlineTable, Item, Table, TableLike, Value as Toml};

use super::array_layout::set_items;
use super::matching::{match_entries, sources_of};
use super::toml_value::to_toml;
use super::{Child, Section, SectionList, Value};

/// Makes `table`, which reads as `old`, read as `new`. Paths are written relative to `folder`.
pub fn update_table(
    table: &mut dyn TableLike,
    old: &mut dyn Section,
    new: &mut dyn Section,
    folder: &Path,
) {
    for setting in new.settings() {
        let [was, value] = [old.get(setting.key), new.get(setting.key)];
        if value != was || (setting.is_id && !table.contains_key(setting.key)) {
            write_key(table, setting.key, &was, &value, folder);
        }
    }
    for ((key, old), (_, new)) in old.children().into_iter().zip(new.children()) {
        match (old, new) {
            (Child::Table(mut old), Child::Table(mut new)) => {
                if let Some(child) = table.get_mut(key).and_then(Item::as_table_like_mut) {
                    update_table(child, &mut *old, &mut *new, folder);
                    continue;
                }
                let mut child = Table::new();
                child.set_implicit(true);
                update_table(&mut child, &mut *old, &mut *new, folder);
                if !child.is_empty() {
                    table.insert(key, Item::Table(child));
                }
            }
            (Child::List { entries: old, .. }, Child::List { entries: new, .. }) => {
                update_list(table, key, old, new, folder);
            }
            _ => unreachable!("both sections have one type"),
        }
    }
}

fn write_key(table: &mut dyn TableLike, key: &str, old: &Value, new: &Value, folder: &Path) {
    match (to_toml(new, folder), table.get_mut(key).and_then(Item::as_value_mut)) {
        (Some(_), Some(written)) => rewrite(written, old, new, folder),
        (Some(value), None) => _ = table.insert(key, Item::Value(value)),
        (None, _) => _ = table.remove(key),
    }
}

/// Changes a value where it stands, which keeps the comments around it and among its items.
fn rewrite(written: &mut Toml, old: &Value, new: &Value, folder: &Path) {
    if let (Toml::Array(array), Value::List(old), Value::List(new)) = (&mut *written, old, new)
        && array.len() == old.len()
    {
        let sources = sources_of(old, new, |a, b| Some(usize::from(a == b)));
        let item = |(source, value): (Option<usize>, &Value)| {
            let Some(index) = source else { return Some((None, to_toml(value, folder)?)) };
            let mut item = array.get(index)?.clone();
            if old[index] != *value {
                rewrite(&mut item, &old[index], value, folder);
            }
            Some((source, item))
        };
        let items = sources.into_iter().zip(new).filter_map(item).collect();
        set_items(array, items);
    } else if let Some(mut value) = to_toml(new, folder) {
        *value.decor_mut() = written.decor().clone();
        *written = value;
    }
}

fn update_list(
    parent: &mut dyn TableLike,
    key: &str,
    old: &mut dyn SectionList,
    new: &mut dyn SectionList,
    folder: &Path,
) {
    let mut blank = new.blank();
    let mut old = old.entries();
    let mut new = new.entries();
    let sources = match_entries(&mut old, &mut new);
    if sources.iter().copied().eq((0..old.len()).map(Some)) {
        // Nothing came or went, so the list keeps whichever spelling it has.
        for (index, (old, new)) in old.into_iter().zip(new).enumerate() {
            let entry = parent.get_mut(key).and_then(|list| list.get_mut(index));
            if let Some(table) = entry.and_then(Item::as_table_like_mut) {
                update_table(table, old, new, folder);
            }
        }
        return;
    }
    if let Some(array) = parent.get_mut(key).and_then(Item::as_array_mut) {
        let mut items = Vec::new();
        for (entry, source) in new.into_iter().zip(sources) {
            let written = source.and_then(|index| array.get(index)?.as_inline_table());
            let mut table = written.map_or_else(InlineTable::new, Clone::clone);
            update_table(&mut table, source.map_or(&mut *blank, |index| old[index]), entry, folder);
            items.push((source, table.into()));
        }
        return set_items(array, items);
    }

    let written = parent.remove(key).and_then(|item| item.into_array_of_tables().ok());
    let written: Vec<Table> = written.into_iter().flatten().collect();
    let mut positions = written.iter().map(Table::position);
    let mut tables = ArrayOfTables::new();
    for (entry, source) in new.into_iter().zip(sources) {
        let (mut table, old) = match source.and_then(|index| Some((written.get(index)?, index))) {
            Some((table, index)) => (table.clone(), &mut *old[index]),
            None => (Table::new(), &mut *blank),
        };
        // Tables are printed by their place in the old file, which must not undo a new order.
        move_to(&mut table, positions.next().flatten());
        update_table(&mut table, old, entry, folder);
        tables.push(table);
    }
    if !tables.is_empty() {
        parent.insert(key, Item::ArrayOfTables(tables));
    }
}

/// Sets where a table is printed. The tables inside it go along, or they would be read as another
/// entry's.
fn move_to(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => move_to(inner, position),
            Item::ArrayOfTables(list) => {
                for inner in list.iter_mut() {
                    move_to(inner, position);
                }
            }
            _ => {}
        }
    }
}
