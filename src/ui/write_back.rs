//! What the inspector's two linked tables share: choosing columns, and writing edits back.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::notices::Notices;
use crate::base::language::{Translator, tr};
use crate::base::problem::Result;
use crate::formats::unreal::{Format, Table};
use crate::scene::{Section, Typed};
use crate::ui::widgets::form::{Form, note};
use crate::ui::widgets::picker::{self, Question};
use crate::ui::widgets::{editors, theme};
use crate::world::tables::changes;

const MOST_LISTED: usize = 20;

/// A list of the table's columns for each of a section's settings.
pub fn column_pickers(
    ui: &mut Ui,
    table: &Table,
    columns: &mut dyn Section,
    defaults: &dyn Section,
) {
    let settings = columns.settings();
    let mut form = Form::new(ui, columns, defaults);
    for setting in settings {
        form.custom_row(setting, |ui, label, value| {
            let chosen = String::from_value(value).unwrap_or_default();
            let mut options: Vec<_> =
                table.columns.iter().map(|column| (column.to_value(), column.clone())).collect();
            if !table.columns.contains(&chosen) && !chosen.is_empty() {
                let title = if table.column(&chosen).is_some() {
                    chosen
                } else {
                    tr!(ui, "{chosen} (not there)", chosen)
                };
                options.push((value.clone(), title));
            }
            options.push((String::new().to_value(), tr!(ui, "None").into()));
            editors::pick_one(ui, label, options, value)
        });
    }
}

/// Lists what `edit` would change, with a button that does it. Returns the file that was written.
///
/// The file is read again first, so that what someone else has changed in it meanwhile stays.
pub fn offer(
    ui: &mut Ui,
    linked: Option<(&Path, &Table)>,
    edit: impl Fn(Option<&Table>) -> Result<Table>,
    notices: &mut Notices,
) -> Option<PathBuf> {
    let table = linked.map(|(_, table)| table);
    let pending = match edit(table) {
        Ok(edited) => changes(table.unwrap_or(&Table::new(&[])), &edited),
        Err(problem) => {
            ui.colored_label(theme::BAD, ui.translate(&problem));
            return None;
        }
    };
    if pending.is_empty() {
        note(ui, tr!(ui, "There are no changes to write."));
        return None;
    }
    pending.iter().take(MOST_LISTED).for_each(|change| _ = ui.label(ui.translate(change)));
    if pending.len() > MOST_LISTED {
        note(ui, &tr!(ui, "And {count} more.", count = pending.len() - MOST_LISTED));
    }

    // Unreal cannot import FModel's form, so that is written to a new file.
    let in_place =
        linked.filter(|(_, table)| table.format != Format::FModel).map(|(path, _)| path.to_owned());
    let asker = ui.scope_id().with("table");
    let clicked = ui
        .add(theme::main_button(if in_place.is_some() {
            tr!(ui, "Write the table")
        } else {
            tr!(ui, "Write a new table…")
        }))
        .clicked();
    if clicked && in_place.is_none() {
        Question::save(asker, tr!(ui, "Write the table"), &["csv", "json"], "Table.csv")
            .ask(ui.ctx());
    }
    let path = in_place.filter(|_| clicked).or_else(|| picker::answer(ui.ctx(), asker))?;
    let fresh = linked.map(|(path, _)| Table::open(path)).transpose();
    let written = fresh.and_then(|fresh| edit(fresh.as_ref())?.save(&path));
    written.inspect_err(|problem| notices.error(problem)).ok().map(|()| path)
}
