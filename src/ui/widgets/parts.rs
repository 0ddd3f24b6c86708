//! The smallest pieces, which both widgets and panels use.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Align, Label, Layout, Response, RichText, Ui, vec2};

use super::theme;
use crate::base::language::{ToText, Translator, text};

const READOUT_LABEL_WIDTH: f32 = 70.0;
pub const ICON_BUTTON_WIDTH: f32 = 18.0;

/// A small frameless button, named for tooltips and screen readers.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    let button =
        egui::Button::new(icon).frame(false).min_size(vec2(ICON_BUTTON_WIDTH, theme::ROW_HEIGHT));
    named(ui.add(button), name).on_hover_text(name)
}

/// A menu of settings, which a click inside does not close.
pub fn settings_menu(title: &str) -> MenuButton<'_> {
    MenuButton::new(title)
        .config(MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside))
}

/// Gives a widget that shows no text a name for screen readers.
pub fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// A name and a value that cannot be edited.
pub fn readout(ui: &mut Ui, name: &str, value: impl Into<RichText>) {
    ui.horizontal_top(|ui| {
        cell(ui, READOUT_LABEL_WIDTH, |ui| ui.weak(name));
        ui.vertical(|ui| {
            ui.add_space(1.0);
            ui.add(Label::new(value.into()).wrap().selectable(true));
        });
    });
}

/// Gives `contents` a part of a row that is `width` wide, even if they need less.
pub fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(width.max(0.0), theme::ROW_HEIGHT);
    let fixed = |ui: &mut Ui| {
        ui.set_min_size(size);
        contents(ui)
    };
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), fixed).inner
}

/// A line of small, faint advice.
pub fn note(ui: &mut Ui, text: impl ToText) {
    ui.label(RichText::new(ui.translate(text)).small().weak());
}

/// Ends a list of which only the first `most_listed` lines were shown.
pub fn note_the_rest(ui: &mut Ui, length: usize, most_listed: usize) {
    if length > most_listed {
        note(ui, text!("And {count} more.", count = length - most_listed));
    }
}

/// A line about something that works, but perhaps not as the user means it to.
pub fn caution(ui: &mut Ui, text: impl ToText) {
    ui.colored_label(theme::CAUTION, ui.translate(text));
}

/// Shows each item under an id of its own. `show` gets its index, and returns whether it stays.
pub fn show_each<T>(
    ui: &mut Ui,
    items: &mut Vec<T>,
    mut show: impl FnMut(&mut Ui, usize, &mut T) -> bool,
) {
    let mut count = 0;
    items.retain_mut(|item| {
        count += 1;
        ui.push_id(count, |ui| show(ui, count - 1, item)).inner
    });
}
