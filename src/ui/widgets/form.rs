//! The rows of an inspector, built from the settings' declarations.

use egui::{Id, Label, RichText, Sense, Ui};

use super::context::WidgetContext;
use super::editors::SettingEditor;
use super::parts::{ICON_BUTTON_WIDTH, cell, icon_button};
use super::{clipboard, curve_editor, editors, theme};
use crate::base::language::{Text, ToText, Translator, tr};
use crate::scene::{InGame, PopupSettings, Section, Setting, SettingType, Value, ValueKind};

const MIN_LABEL_WIDTH: f32 = 110.0;
/// In a wider panel, labels get this share of each row.
const LABEL_SHARE: f32 = 0.37;
const LABEL_INDENT: f32 = 6.0;

/// What a form's values are compared with.
enum Baseline<'a> {
    Defaults(fn(&str) -> Value),
    Given(&'a dyn Section),
    Itself,
}

/// Edits one section. A value that differs from the baseline's is marked and can be reset to it.
pub struct Form<'a> {
    ui: &'a mut Ui,
    widgets: WidgetContext<'a>,
    section: &'a mut dyn Section,
    baseline: Baseline<'a>,
    /// Its values show for the settings that are left out.
    inherited: Option<&'a dyn Section>,
    next_title: Option<String>,
}

impl<'a> WidgetContext<'a> {
    /// Its resets go back to the defaults.
    pub fn form<T: Section + Default>(self, ui: &'a mut Ui, section: &'a mut T) -> Form<'a> {
        let baseline = Baseline::Defaults(|key| T::default().get(key));
        Form { baseline, ..self.unmarked_form(ui, section) }
    }

    /// For an entry that has no values to go back to.
    pub fn unmarked_form(self, ui: &'a mut Ui, section: &'a mut dyn Section) -> Form<'a> {
        Form {
            ui,
            widgets: self,
            section,
            baseline: Baseline::Itself,
            inherited: None,
            next_title: None,
        }
    }

    pub fn form_against(
        self,
        ui: &'a mut Ui,
        section: &'a mut dyn Section,
        baseline: &'a dyn Section,
    ) -> Form<'a> {
        Form { baseline: Baseline::Given(baseline), ..self.unmarked_form(ui, section) }
    }

    /// A value that was changed always shows, since it is in the picture and will need its code.
    pub fn hides(self, setting: &Setting, is_changed: bool) -> bool {
        setting.in_game == InGame::NeedsCode && self.hides_what_needs_code && !is_changed
    }
}

impl<'a> Form<'a> {
    /// For a section that says only what differs from `inherited`.
    pub fn inheriting(self, inherited: &'a dyn Section) -> Self {
        Self { inherited: Some(inherited), ..self }
    }

    /// The first of these that is not left out.
    fn shown_value(&self, key: &str, implied: Value) -> Value {
        let inherited = self.inherited.map(|it| it.get(key));
        let mut values = [self.section.get(key), implied].into_iter().chain(inherited);
        values.find(|value| *value != Value::Unset).unwrap_or(Value::Unset)
    }

    /// A row for each of the settings with these keys.
    pub fn rows(&mut self, keys: &[&str]) -> &mut Self {
        for key in keys {
            self.plain_row(&self.setting(key), Value::Unset);
        }
        self
    }

    pub fn all_rows(&mut self) {
        for setting in self.section.settings() {
            self.plain_row(setting, Value::Unset);
        }
    }

    /// For settings that matter only beside a certain value of another.
    pub fn rows_if(&mut self, are_relevant: bool, keys: &[&str]) -> &mut Self {
        if are_relevant { self.rows(keys) } else { self }
    }

    /// A row that shows `implied` while its setting is left out.
    pub fn row_or(&mut self, key: &str, implied: impl SettingType) -> &mut Self {
        self.plain_row(&self.setting(key), implied.to_value())
    }

    /// A row whose slider ends at `end`, which depends on something that the setting does not know.
    pub fn row_up_to(&mut self, key: &str, end: f64) -> &mut Self {
        self.plain_row(&self.setting(key).slider(0.0, end), Value::Unset)
    }

    /// Calls the next row this, in place of its setting's label.
    pub fn titled(&mut self, title: String) -> &mut Self {
        self.next_title = Some(title);
        self
    }

    /// Rows that are named after the tiers as `popup` has them, if they are about one. A threshold that
    /// is left out shows the shared one.
    pub fn rows_by_tier(&mut self, keys: &[&str], popup: &PopupSettings) -> &mut Self {
        for key in keys {
            self.next_title = popup.title_by_tier(key).map(|title| self.ui.translate(title));
            let implied = if self.next_title.is_some() { popup.get(key) } else { Value::Unset };
            self.plain_row(&popup.as_shown(self.setting(key)), implied);
        }
        self
    }

    /// A row with a drop-down list of values and their titles. It shows `implied` as [`Self::row_or`] does.
    pub fn list_row(
        &mut self,
        key: &str,
        options: Vec<(Value, String)>,
        implied: Value,
    ) -> &mut Self {
        let value = self.shown_value(key, implied);
        self.edited_row(&self.setting(key), |ui, label| {
            editors::pick_one(ui, label, options, &value)
        })
    }

    /// The same with a first choice, called `unset`, that leaves the setting out.
    pub fn optional_list_row(
        &mut self,
        key: &str,
        unset: Text,
        options: impl Iterator<Item = (impl SettingType, impl ToText)>,
    ) -> &mut Self {
        let mut titled = vec![(Value::Unset, self.ui.translate(unset))];
        titled.extend(options.map(|(value, title)| (value.to_value(), self.ui.translate(title))));
        self.list_row(key, titled, Value::Unset)
    }

    fn plain_row(&mut self, setting: &Setting, implied: Value) -> &mut Self {
        let value = &self.shown_value(setting.key, implied);
        let widgets = self.widgets;
        self.edited_row(setting, |ui, label| {
            if let Some(edited) = (SettingEditor { widgets, label, setting }).edit(ui, value) {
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
            if self.widgets.hides(&self.setting(key), self.is_changed(key)) {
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

    fn baseline_value(&self, key: &str) -> Value {
        match self.baseline {
            Baseline::Defaults(default_of) => default_of(key),
            Baseline::Given(baseline) => baseline.get(key),
            Baseline::Itself => self.section.get(key),
        }
    }

    fn is_changed(&self, key: &str) -> bool {
        self.section.get(key) != self.baseline_value(key)
    }

    /// A mistyped key gives a row that says so, since a panic would cost someone their work.
    pub fn setting(&self, key: &str) -> Setting {
        self.section.setting(key).copied().unwrap_or(crate::scene::label("No such setting"))
    }

    /// `editor` gets the label's id, and returns a new value.
    fn edited_row(
        &mut self,
        setting: &Setting,
        editor: impl FnOnce(&mut Ui, Id) -> Option<Value>,
    ) -> &mut Self {
        let (is_changed, title) = (self.is_changed(setting.key), self.next_title.take());
        if self.widgets.hides(setting, is_changed) {
            return self;
        }
        let (edited, is_reset) = row(self.ui, setting, title, is_changed, editor);
        if let Some(value) = edited.or_else(|| is_reset.then(|| self.baseline_value(setting.key))) {
            self.set(setting.key, &value);
        }
        self
    }

    fn set(&mut self, key: &str, value: &Value) {
        // Editors keep to the limits, so only text like "nan" is refused, and that changes nothing.
        _ = self.section.set(key, value);
    }
}

/// A label, an editor and, if the value is `changed`, a reset button. Returns the editor's result and
/// whether that button was clicked.
pub fn row<R>(
    ui: &mut Ui,
    setting: &Setting,
    title: Option<String>,
    changed: bool,
    editor: impl FnOnce(&mut Ui, Id) -> R,
) -> (R, bool) {
    let title = title.unwrap_or_else(|| ui.language().look_up(setting.label).into());
    let contents = |ui: &mut Ui| {
        let label_width = (ui.available_width() * LABEL_SHARE).max(MIN_LABEL_WIDTH);
        let label = cell(ui, label_width, |ui| label(ui, setting, &title, changed));
        let width = ui.available_width() - ICON_BUTTON_WIDTH - ui.spacing().item_spacing.x;
        let result = cell(ui, width, |ui| editor(ui, label));
        let name = tr!(ui, "Reset {setting}", setting = title);
        (result, changed && icon_button(ui, "↺", &name).clicked())
    };
    ui.push_id(setting.label, |ui| ui.horizontal_top(contents).inner).inner
}

/// A setting's name, with its help. Returns the name's id.
fn label(ui: &mut Ui, setting: &Setting, title: &str, changed: bool) -> Id {
    ui.add_space(LABEL_INDENT);
    let color = if changed { theme::CHANGED } else { theme::TEXT };
    let text = RichText::new(title).color(color);
    // It senses clicks for the sake of its Copy and Paste menu.
    let name = ui.add(Label::new(text).truncate().sense(Sense::CLICK));
    name.on_hover_ui(|ui| help(ui, setting)).id
}

fn help(ui: &mut Ui, setting: &Setting) {
    ui.label(ui.translate(Text::declared(setting.help)));
    match setting.in_game {
        InGame::Mirrored | InGame::PreviewOnly => {}
        InGame::Named(name) => _ = ui.weak(tr!(ui, "The game has this setting, as {name}.", name)),
        InGame::NeedsCode => {
            _ = ui.colored_label(
                theme::NEEDS_CODE,
                tr!(
                    ui,
                    "The game has no such setting: changing it means changing the game's code."
                ),
            )
        }
    }
    if matches!(setting.kind, ValueKind::Vector | ValueKind::Color) {
        ui.weak(tr!(
            ui,
            "Right-click, or press Ctrl+C or Ctrl+V here, to copy or paste Unreal's text."
        ));
    }
}
