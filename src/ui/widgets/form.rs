//! The rows of an inspector, built from the settings' declarations, and their small parts.

use egui::{Id, Label, RichText, Sense, Ui, vec2};

use super::context::WidgetContext;
use super::parts::{ICON_BUTTON_WIDTH, cell, icon_button};
use super::{clipboard, curve_editor, editors, theme};
use crate::base::language::{Text, Translator, tr};
use crate::scene::{InGame, Section, Setting, Value, ValueKind};

const MIN_LABEL_WIDTH: f32 = 110.0;
/// In a wider panel, labels get this share of each row.
const LABEL_SHARE: f32 = 0.37;
const STRIPE_WIDTH: f32 = 2.0;
/// The room to the left of every label, for the stripe.
const STRIPE_ROOM: f32 = 6.0;

/// Edits one section. A value that differs from the baseline's is marked and can be reset to it.
pub struct Form<'a> {
    ui: &'a mut Ui,
    widgets: WidgetContext<'a>,
    section: &'a mut dyn Section,
    baseline: &'a dyn Section,
    /// Its values show for the settings that are left out.
    inherited: Option<&'a dyn Section>,
}

impl<'a> WidgetContext<'a> {
    pub fn form(
        self,
        ui: &'a mut Ui,
        section: &'a mut dyn Section,
        baseline: &'a dyn Section,
    ) -> Form<'a> {
        Form { ui, widgets: self, section, baseline, inherited: None }
    }
}

impl<'a> Form<'a> {
    /// For a section that says only what differs from `inherited`.
    pub fn inheriting(self, inherited: &'a dyn Section) -> Self {
        Self { inherited: Some(inherited), ..self }
    }

    /// The first of these that is not left out.
    fn shown_value(&self, key: &str, implied: Value) -> Value {
        let values = [self.section.get(key), implied]
            .into_iter()
            .chain(self.inherited.map(|it| it.get(key)));
        values.into_iter().find(|value| *value != Value::Unset).unwrap_or(Value::Unset)
    }

    /// A row for each of the settings with these keys.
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

    /// Like [`Self::row_or`], with a slider between other ends than the declared ones.
    pub fn row_sliding(&mut self, key: &str, (min, max): (f64, f64), implied: Value) -> &mut Self {
        self.plain_row(&self.setting(key).slider(min, max), implied)
    }

    fn plain_row(&mut self, setting: &Setting, implied: Value) -> &mut Self {
        let value = &self.shown_value(setting.key, implied);
        let widgets = self.widgets;
        self.custom_row(setting, |ui, label, _| {
            if let Some(edited) = editors::edit(ui, widgets, label, setting, value) {
                return Some(edited);
            }
            let label = ui.ctx().read_response(label)?;
            let hovered = ui.rect_contains_pointer(label.rect.union(ui.max_rect()));
            clipboard::copy_and_paste_row(widgets, &label, hovered, setting, value)
        })
    }

    /// For each curve, a row with its name, and its editor across the whole width below.
    pub fn curves(&mut self, keys: &[&str]) -> &mut Self {
        for key in keys {
            if self.is_hidden(self.setting(key)) {
                continue;
            }
            self.rows(&[key]);
            let name = self.ui.language().look_up(self.setting(key).label);
            let shown = self.shown_value(key, Value::Unset);
            let editor = |curve: &mut _| curve_editor::edit(self.ui, name, curve);
            if let Some(edited) = editors::edit_as(&shown, editor) {
                self.set(key, &edited);
            }
        }
        self
    }

    fn is_hidden(&self, setting: &Setting) -> bool {
        is_hidden(self.widgets, setting, self.section, self.baseline)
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
        if self.is_hidden(setting) {
            return self;
        }
        let key = setting.key;
        let value = self.section.get(key);
        let baseline = self.baseline.get(key);
        let changed = value != baseline;
        let (edited, reset) = row(self.ui, setting, changed, |ui, label| editor(ui, label, &value));
        if let Some(edited) = edited {
            self.set(key, &edited);
        } else if reset {
            self.set(key, &baseline);
        }
        self
    }

    fn set(&mut self, key: &str, value: &Value) {
        // Editors keep to the limits, so only text like "nan" is refused, and that changes nothing.
        _ = self.section.set(key, value);
    }
}

/// A value that was changed always shows, since it is in the picture and will need its code.
pub fn is_hidden(
    widgets: WidgetContext,
    setting: &Setting,
    section: &dyn Section,
    baseline: &dyn Section,
) -> bool {
    setting.in_game == InGame::NeedsCode
        && widgets.hides_what_needs_code
        && section.get(setting.key) == baseline.get(setting.key)
}

/// A label, an editor and, if the value is `changed`, a reset button. Returns the editor's result and
/// whether that button was clicked.
pub fn row<R>(
    ui: &mut Ui,
    setting: &Setting,
    changed: bool,
    editor: impl FnOnce(&mut Ui, Id) -> R,
) -> (R, bool) {
    let contents = |ui: &mut Ui| {
        let label_width = (ui.available_width() * LABEL_SHARE).max(MIN_LABEL_WIDTH);
        let label = cell(ui, label_width, |ui| label(ui, setting, changed));
        let width = ui.available_width() - ICON_BUTTON_WIDTH - ui.spacing().item_spacing.x;
        let result = cell(ui, width, |ui| editor(ui, label));
        let name = tr!(ui, "Reset {setting}", setting = ui.language().look_up(setting.label));
        (result, changed && icon_button(ui, "↺", &name).clicked())
    };
    let shown = ui.push_id(setting.label, |ui| ui.horizontal_top(contents)).inner;
    if setting.in_game == InGame::NeedsCode {
        // It reaches over the gap, so that a run of such rows has one stripe.
        let rect = shown.response.rect.expand2(vec2(0.0, ui.spacing().item_spacing.y / 2.0));
        ui.painter().rect_filled(
            rect.with_max_x(rect.left() + STRIPE_WIDTH),
            0.0,
            theme::NEEDS_CODE,
        );
    }
    shown.inner
}

/// A setting's name, with its help. Returns the name's id.
fn label(ui: &mut Ui, setting: &Setting, changed: bool) -> Id {
    ui.add_space(STRIPE_ROOM);
    let color = if changed { theme::CHANGED } else { theme::TEXT };
    let text = RichText::new(ui.language().look_up(setting.label)).color(color);
    // It senses clicks for the sake of its Copy and Paste menu.
    let name = ui.add(Label::new(text).truncate().sense(Sense::CLICK));
    name.on_hover_ui(|ui| help(ui, setting)).id
}

fn help(ui: &mut Ui, setting: &Setting) {
    ui.label(ui.translate(Text::declared(setting.help)));
    match setting.in_game {
        InGame::Mirrored | InGame::PreviewOnly => {}
        InGame::Named(name) => {
            ui.weak(tr!(ui, "The game has this setting, as {name}.", name));
        }
        InGame::NeedsCode => {
            ui.weak(tr!(
                ui,
                "The game has no such setting: changing it means changing the game's code."
            ));
        }
    }
    if matches!(setting.kind, ValueKind::Vector | ValueKind::Color) {
        ui.weak(tr!(
            ui,
            "Right-click, or press Ctrl+C or Ctrl+V here, to copy or paste Unreal's text."
        ));
    }
}

/// Explains the colours of rows. It is laid out from the right.
pub fn legend(ui: &mut Ui) {
    ui.label(RichText::new(tr!(ui, "Changed")).small().color(theme::CHANGED));
    ui.label(RichText::new(tr!(ui, "Needs code")).small().color(theme::NEEDS_CODE)).on_hover_text(
        tr!(ui, "The game has no such setting: changing it means changing the game's code."),
    );
    let (stripe, _) = ui.allocate_exact_size(vec2(STRIPE_WIDTH, 12.0), Sense::hover());
    ui.painter().rect_filled(stripe, 0.0, theme::NEEDS_CODE);
}
