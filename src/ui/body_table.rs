//! The inspector's group for a linked table of body types.

use egui::Ui;

use super::{App, write_back};
use crate::base::language::tr;
use crate::scene::{BodyTable, BodyType};
use crate::ui::widgets::form::{Form, note};
use crate::world::tables::bodies;

impl App {
    pub(super) fn body_table(&mut self, ui: &mut Ui) {
        let defaults = BodyTable::default();
        Form::new(ui, &mut self.scene.body_table, &defaults).rows(&["file"]);
        let link = &mut self.scene.body_table;
        let Some((path, table)) = link.file.clone().zip(self.preview.scene.tables.bodies.clone())
        else {
            return note(
                ui,
                tr!(
                    ui,
                    "Link the game's DataTable to take radii and heights from it, and to write them back."
                ),
            );
        };
        write_back::column_pickers(ui, &table, &mut link.columns, &defaults.columns);
        Form::new(ui, link, &defaults).rows(&["height_is"]);

        let crate::scene::Scene { body_table: link, body_types: types, .. } = &mut *self.scene;
        let listed = bodies::read(&table, link).unwrap_or_default();
        // Only what was edited, so that rows which someone else has changed meanwhile stay.
        let edited: Vec<_> = types
            .iter()
            .filter(|body| listed.iter().all(|(_, row)| row != *body))
            .cloned()
            .collect();
        let edit = |fresh: Option<&_>| bodies::written(fresh.unwrap_or(&*table), link, &edited);
        let written = write_back::offer(ui, Some((&path, &*table)), edit, &mut self.notices);
        let row_of =
            |body: &BodyType| listed.iter().map(|(_, row)| row).find(|row| row.id == body.id);
        let differs = types.iter().any(|body| {
            row_of(body).is_some_and(|row| (row.radius, row.height) != (body.radius, body.height))
        });
        if differs && ui.button(tr!(ui, "Use the table's sizes")).clicked() {
            for body in types {
                let row = row_of(body).unwrap_or(body);
                (body.radius, body.height) = (row.radius, row.height);
            }
        }
        if written.is_some() {
            self.scene.body_table.file = written;
            self.with_project(crate::project::Project::reload_tables);
        }
    }
}

impl App {
    pub(super) fn with_table_bodies(&mut self, panels: impl FnOnce(&mut Self)) {
        panels(self)
    }
}
