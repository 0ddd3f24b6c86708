//! Lists whose rows are selected, added and removed, such as the party.

use egui::{Atom, Button, Color32, Response, RichText, Sides, Ui, vec2};

use crate::base::language::tr;
use crate::scene::Section;
use crate::ui::command::{Outbox, PanelCommand};
use crate::ui::selection::ListEntry;
use crate::ui::widgets::{icon_button, named, theme};

/// The room that a row leaves on its right for a button that removes it.
pub const REMOVE_BUTTON_WIDTH: f32 = 24.0;
const SWATCH_RADIUS: f32 = 5.0;
const SWATCH_ROOM: f32 = 12.0;

/// What one row of a list shows.
pub struct ListRow {
    pub swatch: Option<Color32>,
    pub title: RichText,
    /// It stands on the right.
    pub detail: RichText,
}

impl ListRow {
    pub fn new(title: impl Into<RichText>, detail: RichText) -> Self {
        Self { swatch: None, title: title.into(), detail }
    }

    /// Screen readers know the row by `name`.
    pub fn show(self, ui: &mut Ui, name: &str, width: f32, is_selected: bool) -> Response {
        let indent = if self.swatch.is_some() { SWATCH_ROOM } else { 0.0 };
        let room = Atom { size: Some(vec2(indent, 1.0)), ..Atom::default() };
        let button = Button::selectable(is_selected, (room, self.title)).right_text(self.detail);
        let response = ui.add_sized(vec2(width, theme::ROW_HEIGHT), button.truncate());
        if let Some(color) = self.swatch {
            let centre = response.rect.left_center() + vec2(SWATCH_ROOM - 1.0, 0.0);
            ui.painter().circle_filled(centre, SWATCH_RADIUS, color);
        }
        named(response, name)
    }
}

/// One of the scene's lists, under a heading with a button that adds to it.
pub struct EntryList<'a> {
    pub title: &'a str,
    /// What one entry is called.
    pub noun: &'a str,
    pub max_entries: usize,
    pub entry_at: fn(usize) -> ListEntry,
    pub selected: Option<ListEntry>,
}

impl EntryList<'_> {
    pub fn show<T>(
        &self,
        ui: &mut Ui,
        outbox: &Outbox,
        items: &mut Vec<T>,
        describe: impl Fn(&T) -> ListRow,
        create: impl FnOnce(&[T]) -> T,
    ) {
        let button_name = tr!(ui, "Add {noun}", noun = self.noun);
        if list_heading(ui, self.title, items.len(), self.max_entries, &button_name).clicked() {
            outbox.send(PanelCommand::SelectEntry(Some((self.entry_at)(items.len()))));
            items.push(create(items));
        }
        let mut removed = None;
        for (index, item) in items.iter().enumerate() {
            let row = describe(item);
            let name = row.title.text().to_owned();
            let entry = (self.entry_at)(index);
            let is_selected = self.selected == Some(entry);
            ui.horizontal(|ui| {
                let width = ui.available_width() - REMOVE_BUTTON_WIDTH;
                if row.show(ui, &name, width, is_selected).clicked() {
                    outbox.send(PanelCommand::SelectEntry((!is_selected).then_some(entry)));
                }
                if icon_button(ui, "×", &tr!(ui, "Remove {name}", name)).clicked() {
                    removed = Some(index);
                }
            });
        }
        if let Some(index) = removed {
            items.remove(index);
            outbox.send(PanelCommand::SelectEntry(None));
        }
        ui.add_space(6.0);
    }
}

/// A list's title and length. Returns the button beside them, which adds an entry.
pub fn list_heading(
    ui: &mut Ui,
    title: &str,
    count: usize,
    limit: usize,
    button_name: &str,
) -> Response {
    let title = |ui: &mut Ui| ui.strong(format!("{title} ({count})"));
    let add = |ui: &mut Ui| ui.add_enabled(count < limit, Button::new(tr!(ui, "+ Add")));
    let (_, button) = Sides::new().show(ui, title, add);
    named(button, button_name).on_disabled_hover_text(tr!(ui, "The limit is {limit}.", limit))
}

/// A faint heading with a button that removes what is under it. Returns whether that was clicked.
pub fn removable_heading(ui: &mut Ui, heading: &str, button_name: Option<&str>) -> bool {
    let button = |ui: &mut Ui| button_name.is_some_and(|name| icon_button(ui, "×", name).clicked());
    let (_, is_clicked) = Sides::new().show(ui, |ui| ui.weak(heading), button);
    is_clicked
}

/// The lowest positive id that is free.
pub fn free_id<T>(items: &[T], id_of: impl Fn(&T) -> i64) -> i64 {
    (1..).find(|&id| items.iter().all(|item| id_of(item) != id)).unwrap_or_default()
}

/// What an entry's resets go back to. One that the file does not have yet is its own baseline.
pub fn as_saved<T: Section + Clone>(entry: &T, saved: &[T]) -> T {
    saved.iter().find(|other| other.id() == entry.id()).unwrap_or(entry).clone()
}
