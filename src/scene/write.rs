//! Writes changes into a file's own text, so that comments, order and unknown keys stay.

use std::path::Path;

use toml_edit::{ArrayOfTables, Item, Table, TableLike};

use super::toml_value::to_toml;
use super::{Child, Section, SectionList};

/// Makes `table`, which reads as `old`, read as `new`. Paths are written relative to `folder`.
pub fn update_table(
    table: &mut dyn TableLike,
    old: &mut dyn Section,
    new: &mut dyn Section,
    folder: &Path,
) {
    for setting in new.settings() {
        let value = new.get(setting.key);
        if value != old.get(setting.key) || (setting.is_id && !table.contains_key(setting.key)) {
            write_value(table, setting.key, to_toml(&value, folder));
        }
    }
    for ((key, old), (_, new)) in old.children().into_iter().zip(new.children()) {
        match (old, new) {
            (Child::Table(old), Child::Table(new)) => {
                if let Some(child) = table.get_mut(key).and_then(Item::as_table_like_mut) {
                    update_table(child, old, new, folder);
                    continue;
                }
                let mut child = Table::new();
                child.set_implicit(true);
                update_table(&mut child, old, new, folder);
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

/// Keeps the spaces and the comment around a value that is replaced.
fn write_value(table: &mut dyn TableLike, key: &str, value: Option<toml_edit::Value>) {
    match (value, table.get_mut(key).and_then(Item::as_value_mut)) {
        (Some(mut value), Some(written)) => {
            *value.decor_mut() = written.decor().clone();
            *written = value;
        }
        (Some(value), None) => _ = table.insert(key, Item::Value(value)),
        (None, _) => _ = table.remove(key),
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
    let new = new.entries();
    let sources = match_entries(&old, &new);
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

/// For each new entry, the old entry whose text and comments it continues.
fn match_entries(old: &[&mut dyn Section], new: &[&mut dyn Section]) -> Vec<Option<usize>> {
    type Likeness = fn(&dyn Section, &dyn Section) -> bool;
    let same_id: Likeness = |a, b| a.id().is_some() && a.id() == b.id();
    let same_but_for_id: Likeness = |a, b| {
        a.settings().iter().all(|setting| setting.is_id || a.get(setting.key) == b.get(setting.key))
    };
    let has_no_id: Likeness = |a, _| a.id().is_none();

    let mut sources = vec![None; new.len()];
    // The surest likeness goes first, and each old entry is continued at most once.
    for is_alike in [same_id, same_but_for_id, has_no_id] {
        for (index, entry) in new.iter().enumerate() {
            if sources[index].is_none() {
                sources[index] = (0..old.len()).find(|&candidate| {
                    !sources.contains(&Some(candidate)) && is_alike(&*old[candidate], &**entry)
                });
            }
        }
    }
    sources
}
