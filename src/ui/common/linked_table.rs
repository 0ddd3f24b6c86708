//! What the inspector's two linked tables share: choosing columns, and writing edits back.

use std::path::{Path, PathBuf};

use egui::Ui;

use crate::base::language::{Translator, text, tr};
use crate::base::output::OutputFile;
use crate::base::problem::Result;
use crate::formats::unreal::Table;
use crate::scene::{Section, SettingType, Value};
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::widgets::{Question, WidgetContext, note, note_the_rest, theme};
use crate::world::tables::changes;

const MAX_CHANGES_LISTED: usize = 20;

/// The rows of a section's `file` and, if that is a workbook, its `sheet`.
pub fn show_file_and_sheet<T: Section + Default>(
    ui: &mut Ui,
    widgets: WidgetContext,
    table: Option<&Table>,
    link: &mut T,
) {
    let file_before = link.get("file");
    widgets.form(ui, link).rows(&["file"]);
    // Another workbook would be refused for lacking this one's sheet.
    if link.get("file") != file_before {
        link.set("sheet", &Value::Unset).expect("a sheet may be left out");
    }
    if let Some(table) = table.filter(|table| table.sheets.len() > 1) {
        let sheets = table.sheets.iter().map(|name| (name.clone(), name.clone()));
        widgets.form(ui, link).optional_list_row("sheet", text!("The first sheet"), sheets);
    }
}

/// A list of the table's columns for each of a section's settings.
pub fn show_column_pickers<T: Section + Default>(
    ui: &mut Ui,
    widgets: WidgetContext,
    table: &Table,
    columns: &mut T,
) {
    for setting in columns.settings() {
        let chosen = String::from_value(&columns.get(setting.key)).unwrap_or_default();
        let mut options: Vec<_> =
            table.columns.iter().map(|column| (column.to_value(), column.clone())).collect();
        if !table.columns.contains(&chosen) && !chosen.is_empty() {
            // The table finds a column under other spellings too.
            let title = match table.column(&chosen) {
                Some(_) => chosen,
                None => tr!(ui, "{chosen} (not there)", chosen),
            };
            options.push((columns.get(setting.key), title));
        }
        options.push((String::new().to_value(), tr!(ui, "None").into()));
        widgets.form(ui, columns).list_row(setting.key, options, Value::Unset);
    }
}

/// Lists what `edit` would change, with a button that writes it. Returns the file that was written,
/// for the caller to link to.
///
/// The file is read again first, so that what someone else has changed in it meanwhile stays.
pub fn offer_to_write(
    ui: &mut Ui,
    context: &PanelContext,
    linked: Option<(&Path, &Table)>,
    edit: impl Fn(Option<&Table>) -> Result<Table>,
) -> Option<PathBuf> {
    let PanelContext { outbox, project, .. } = context;
    let table = linked.map(|(_, table)| table);
    if !show_changes(ui, table, edit(table)) {
        return None;
    }
    let in_place = linked.filter(|(_, table)| table.can_be_written_back()).map(|(path, _)| path);
    let path = if let Some(path) = in_place {
        ui.add(theme::main_button(tr!(ui, "Write the table"))).clicked().then(|| path.to_owned())?
    } else {
        let button = ui.add(theme::main_button(tr!(ui, "Write a new table…")));
        let title = tr!(ui, "Write the table");
        let question = Question::save(ui.scope_id(), title, &["csv", "json"], "Table.csv");
        context.widgets.choose_file(button.clicked(), question)?
    };
    let file = outbox.report(OutputFile::new(
        &path,
        Table::FILE,
        &project.files_read().except(in_place),
    ))?;
    let fresh = outbox.report(
        linked.map(|(path, table)| Table::open_sheet(path, table.sheet.as_deref())).transpose(),
    )?;
    outbox.warn_of_all(outbox.report(edit(fresh.as_ref()).and_then(|edited| edited.save(&file)))?);
    outbox.send(PanelCommand::ReloadTables);
    Some(path)
}

/// Returns whether there are any.
fn show_changes(ui: &mut Ui, table: Option<&Table>, edited: Result<Table>) -> bool {
    let pending = match edited {
        Ok(edited) => changes(table.unwrap_or(&Table::new(&[])), &edited),
        Err(problem) => {
            ui.colored_label(theme::BAD, ui.translate(&problem));
            return false;
        }
    };
    for change in pending.iter().take(MAX_CHANGES_LISTED) {
        ui.label(ui.translate(change));
    }
    if pending.is_empty() {
        note(ui, text!("There are no changes to write."));
    }
    note_the_rest(ui, pending.len(), MAX_CHANGES_LISTED);
    !pending.is_empty()
}
