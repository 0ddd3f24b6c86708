//! The inspector's group for a linked table of body types.

use egui::Ui;

use crate::base::language::{text, tr};
use crate::formats::unreal::Table;
use crate::scene::{BodyType, HeightIs, Scene};
use crate::ui::common::linked_table;
use crate::ui::context::PanelContext;
use crate::ui::widgets::note;
use crate::world::tables::bodies;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let widgets = context.widgets;
    let link = &mut context.scene.body_table;
    let table = context.preview.scene.tables.bodies.as_deref();
    linked_table::show_file_and_sheet(ui, widgets, table, link);
    let Some((path, table)) = link.file.clone().zip(table) else {
        let advice = text!(
            "Link the game's DataTable to take radii and heights from it, and to write them back."
        );
        return note(ui, advice);
    };
    linked_table::show_column_pickers(ui, widgets, table, &mut link.columns);
    let named = HeightIs::of_column(&link.columns.height);
    let unset = text!("{named}, by the column's name", named);
    let options = HeightIs::ALL.iter().map(|&it| (it, it));
    widgets.form(ui, link).optional_list_row("height_is", unset, options);

    let rows = bodies::read(table, link).unwrap_or_default();
    let rows: Vec<_> = rows.into_iter().map(|(_, body_type)| body_type).collect();
    // Only what was edited is written, so that rows which someone else has changed meanwhile stay.
    let Scene { body_table: link, body_types, .. } = &*context.scene;
    let edited: Vec<_> = body_types.iter().filter(|body| !rows.contains(body)).cloned().collect();
    let edit = |fresh: Option<&Table>| bodies::written(fresh.unwrap_or(table), link, &edited);
    if let Some(written) = linked_table::offer_to_write(ui, context, Some((&path, table)), edit) {
        context.scene.body_table.file = Some(written);
    }
    offer_the_tables_sizes(ui, &mut context.scene.body_types, &rows);
}

fn offer_the_tables_sizes(ui: &mut Ui, body_types: &mut [BodyType], rows: &[BodyType]) {
    let differing_row = |body: &BodyType| {
        let row = rows.iter().find(|row| row.id == body.id)?;
        ((row.radius, row.height.or(body.height)) != (body.radius, body.height)).then_some(row)
    };
    if body_types.iter().any(|body| differing_row(body).is_some())
        && ui.button(tr!(ui, "Use the table's sizes")).clicked()
    {
        for body in body_types {
            if let Some(row) = differing_row(body) {
                body.radius = row.radius;
                body.height = row.height.or(body.height);
            }
        }
    }
}
