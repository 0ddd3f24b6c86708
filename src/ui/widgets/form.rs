//! Inspector rows, built from the settings' declarations.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Align, Id, Layout, RichText, Ui, vec2};

use super::{clipboard, curve_editor, editors, theme};
use crate::base::language::{Translator, tr};
use crate::scene::{InGame, Kind, Section, Setting, Value};

const LABEL_WIDTH: f32 = 110.0;
const RESET_WIDTH: f32 = 18.0;

/// Edits one section. A value that differs from the baseline's is marked and can be reset to it.
pub struct Form<'a> {
    ui: &'a mut Ui,
    section: &'a mut dyn Section,
    baseline: &'a dyn Section,
}

impl<'a> Form<'a> {
    pub fn new(ui: &'a mut Ui, section: &'a mut dyn Section, baseline: &'a dyn Section) -> Self {
        Self { ui, section, baseline }
    }

    pub fn rows(&mut self, keys: &[&str]) -> &mut Self {
        for key in keys {
            self.row_or(key, Value::Unset);
        }
        self
    }

    /// A row that shows `implied` while its setting is left out.
    pub fn row_or(&mut self, key: &str, implied: Value) -> &mut Self {
        self.plain_row(self.setting(key), implied)
    }

    /// The same, with other ends to its slider than the declared ones.
    pub fn row_sliding(&mut self, key: &str, (min, max): (f64, f64), implied: Value) -> &mut Self {
        self.plain_row(&self.setting(key).slider(min, max), implied)
    }

    fn plain_row(&mut self, setting: &Setting, implied: Value) -> &mut Self {
        self.custom_row(setting, |ui, label, value| {
            let value = if *value == Value::Unset { &implied } else { value };
            let edited = editors::edit(ui, label, setting, value);
            edited.or_else(|| {
                let label = ui.ctx().read_response(label)?;
                let hovered = ui.rect_contains_pointer(label.rect.union(ui.max_rect()));
                clipboard::field(&label, hovered, setting, value)
            })
        })
    }

    /// Each is a row for its name, with the editor across the whole width below.
    pub fn curves(&mut self, keys: &[&str]) -> &mut Self {
        for key in keys {
            let name = self.rows(&[key]).setting(key).label;
            if let Some(edited) = editors::typed(&self.section.get(key), |curve| {
                curve_editor::edit(self.ui, self.ui.language().look_up(name), curve)
            }) {
                _ = self.section.set(key, &edited);
            }
        }
        self
    }

    pub fn setting(&self, key: &str) -> &'static Setting {
        self.section.setting(key).expect("forms name declared settings")
    }

    /// A row with an editor of the caller's, which gets the label's id and returns a new value.
    pub fn custom_row(
        &mut self,
        setting: &Setting,
        editor: impl FnOnce(&mut Ui, Id, &Value) -> Option<Value>,
    ) -> &mut Self {
        let key = setting.key;
        let (value, baseline) = (self.section.get(key), self.baseline.get(key));
        let changed = value != baseline;
        let (edited, reset) = row(self.ui, setting, changed, |ui, label| editor(ui, label, &value));
        if let Some(value) = edited.or(reset.then_some(baseline)) {
            // Editors keep to the limits, so only text like "nan" is refused, and that changes nothing.
            _ = self.section.set(key, &value);
        }
        self
    }
}

/// A label, an editor and a reset button. Returns the editor's result and whether to reset.
pub fn row<R>(
    ui: &mut Ui,
    setting: &Setting,
    changed: bool,
    editor: impl FnOnce(&mut Ui, Id) -> R,
) -> (R, bool) {
    let contents = |ui: &mut Ui| {
        let label = cell(ui, LABEL_WIDTH, |ui| label(ui, setting, changed));
        let width = ui.available_width() - RESET_WIDTH - ui.spacing().item_spacing.x;
        let result = cell(ui, width, |ui| editor(ui, label));
        let name = tr!(ui, "Reset {setting}", setting = ui.language().look_up(setting.label));
        (result, changed && icon_button(ui, "↺", &name).clicked())
    };
    ui.push_id(setting.label, |ui| ui.horizontal_top(contents).inner).inner
}

/// A small frameless button, named for tooltips and screen readers.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> egui::Response {
    let button =
        egui::Button::new(icon).frame(false).min_size(vec2(RESET_WIDTH, theme::ROW_HEIGHT));
    named(ui.add(button), name).on_hover_text(name)
}

/// A menu of settings, which a click inside does not close.
pub fn settings_menu(title: &str) -> MenuButton<'_> {
    MenuButton::new(title)
        .config(MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside))
}

/// Gives a widget that shows no text a name for screen readers.
pub fn named(response: egui::Response, name: &str) -> egui::Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// A name and a value that cannot be edited.
pub fn readout(ui: &mut Ui, name: &str, value: impl Into<RichText>) {
    ui.horizontal_top(|ui| {
        cell(ui, 70.0, |ui| ui.weak(name));
        ui.vertical(|ui| {
            ui.add_space(1.0);
            ui.add(egui::Label::new(value.into()).wrap().selectable(true));
        });
    });
}

pub fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(width.max(0.0), theme::ROW_HEIGHT);
    let fixed = |ui: &mut Ui| {
        ui.set_min_size(size);
        contents(ui)
    };
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), fixed).inner
}

fn label(ui: &mut Ui, setting: &Setting, changed: bool) -> Id {
    let in_game = match setting.in_game {
        InGame::NotApplicable => None,
        InGame::Named(name) => Some(tr!(ui, "The game has this setting, as {name}.", name)),
        InGame::NeedsCode => Some(
            tr!(ui, "The game has no such setting: changing it means changing the game's code.")
                .into(),
        ),
    };
    let color = if changed { theme::ACCENT } else { theme::TEXT };
    ui.spacing_mut().item_spacing.x = 3.0;
    let response = ui.add(
        egui::Label::new(RichText::new(ui.language().look_up(setting.label)).color(color))
            .truncate()
            .sense(egui::Sense::CLICK),
    );
    let mut hover = response.clone();
    match setting.in_game {
        InGame::NotApplicable => {}
        InGame::Named(_) => hover |= ui.label(RichText::new("•").color(theme::GOOD)),
        InGame::NeedsCode => hover |= ui.label(RichText::new("*").color(theme::CAUTION)),
    }
    hover.on_hover_ui(|ui| {
        ui.label(ui.language().look_up(setting.help));
        in_game.map(|text| ui.weak(text));
        if matches!(setting.kind, Kind::Vector | Kind::Color) {
            ui.weak(tr!(
                ui,
                "Right-click, or press Ctrl+C or Ctrl+V here, to copy or paste Unreal's text."
            ));
        }
    });
    response.id
}

pub fn note(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
}

pub fn game_marks_legend(ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(tr!(ui, "• The game has it")).small().color(theme::GOOD));
        ui.label(
            RichText::new(tr!(ui, "* Needs a change to the game's code"))
                .small()
                .color(theme::CAUTION),
        );
    });
}
