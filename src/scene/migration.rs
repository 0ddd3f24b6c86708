//! Brings a file of an earlier format up to today's. Nothing else knows the earlier forms.
//!
//! It changes the parsed file and not the scene. So reading still names the user's own lines, and a
//! save writes the same changes into the file's text, with its comments.

use toml_edit::{InlineTable, Item, Key, Table, TableLike, Value};

use super::HeightIs;
use super::syntax::list_entries;

const TIERS: [&str; 5] = ["white", "yellow", "orange", "critical", "heal"];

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
    move_critical_icons(file);
    keep_full_heights(file);
    keep_sheets_tinted(file);
}

/// In format 1 the fill tinted every sheet.
fn keep_sheets_tinted(file: &mut Table) -> Option<()> {
    fn tint(owner: Option<&mut Item>) -> Option<()> {
        let font =
            child(owner?, "font")?.as_table_like_mut().filter(|font| font.contains_key("sheet"))?;
        font.entry("tint").or_insert(true.into());
        Some(())
    }
    let popup = file.get_mut("popup")?;
    for tier in TIERS {
        tint(child(popup, "style").and_then(|styles| child(styles, tier)));
    }
    for index in 0..popup.get("rule").and_then(list_entries).map_or(0, |rules| rules.len()) {
        tint(child(popup, "rule")?.get_mut(index));
    }
    tint(Some(popup))
}

/// Format 1 took a column's heights as full ones, whatever its name said.
fn keep_full_heights(file: &mut Table) -> Option<()> {
    let link = file.get_mut("body_table")?;
    if HeightIs::of_column(link.get("columns")?.get("height")?.as_str()?) == HeightIs::Half {
        link.as_table_like_mut()?.entry("height_is").or_insert(HeightIs::Full.key().into());
    }
    Some(())
}

/// Any font could name a picture for critical hits, which gave way to a style's or a rule's `icon`.
fn move_critical_icons(file: &mut Table) -> Option<()> {
    let popup = file.get_mut("popup")?;
    let mut inherited = take_critical_icon(popup);
    for tier in TIERS {
        let own = child(popup, "style").and_then(|styles| take_critical_icon(child(styles, tier)?));
        inherited = own.filter(|_| tier == "critical").or(inherited);
    }
    let has_icon = popup.get("style").and_then(|it| it.get("critical")?.get("icon")).is_some();

    // Each becomes a rule of its own. These come first, so that the other rules' icons still win.
    let mut added = Vec::new();
    for index in 0..popup.get("rule").and_then(list_entries).map_or(0, |rules| rules.len()) {
        let rule = child(popup, "rule")?.get_mut(index)?;
        let icon = take_critical_icon(rule).filter(|_| !has_icon);
        added.extend(icon.and_then(|(_, icon)| rule_for_criticals(rule, icon)));
    }
    for rule in added.into_iter().rev() {
        match child(popup, "rule")? {
            Item::ArrayOfTables(rules) => {
                let mut rule = rule.into_table();
                rule.set_position(rules.get(0)?.position());
                rules.insert(0, rule);
            }
            rules => rules.as_array_mut()?.insert(0, rule),
        }
    }

    let (old_key, icon) = inherited.filter(|_| !has_icon)?;
    let key = Key::new("icon").with_leaf_decor(old_key.leaf_decor().clone());
    table_at(popup.as_table_like_mut()?, &["style", "critical"])?
        .entry_format(&key)
        .or_insert(icon.into());
    // A comment would swallow the rest of a table that stands on one line.
    popup["style"]["critical"].as_inline_table_mut().map(InlineTable::fmt)
}

fn take_critical_icon(owner: &mut Item) -> Option<(Key, Value)> {
    let font = child(owner, "font")?.as_table_like_mut()?;
    Some((font.key("critical_icon")?.clone(), font.remove("critical_icon")?.into_value().ok()?))
}

/// There is none if `rule` can meet no critical hit.
fn rule_for_criticals(rule: &Item, icon: Value) -> Option<InlineTable> {
    let when = rule.get("when").and_then(|it| it.clone().into_value().ok());
    let mut when = when.as_ref().and_then(Value::as_inline_table).cloned().unwrap_or_default();
    if when.insert("critical", true.into()).is_some_and(|asked| asked.as_bool() == Some(false)) {
        return None;
    }
    when.set_dotted(false);
    when.fmt();
    let mut rule = InlineTable::from_iter([("when", when.into()), ("icon", icon)]);
    rule.fmt();
    Some(rule)
}

/// Unlike `Item::get_mut`, it never adds the key.
fn child<'a>(item: &'a mut Item, key: &str) -> Option<&'a mut Item> {
    item.as_table_like_mut()?.get_mut(key)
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
