//! A widget for each kind of setting.
//!
//! An editor that takes a [`Value`] returns the new one if the user changed it. One that takes a
//! plain Rust value edits it in place, and returns whether it did.

use std::path::PathBuf;
use std::str::FromStr;

use egui::emath::Numeric;
use egui::{Button, ComboBox, DragValue, Id, Response, Slider, TextEdit, TextStyle, Ui, vec2};

use super::color_picker;
use super::context::WidgetContext;
use super::parts::{icon_button, named, show_each};
use super::picker::Question;
use super::theme::{self, ROW_HEIGHT};
use crate::base::color::Color;
use crate::base::files;
use crate::base::language::{Text, Translator, text, tr};
use crate::base::problem::Problem;
use crate::scene::{Screen, Setting, SettingType, Stops, Value, ValueKind};

const NUMBER_WIDTH: f32 = 76.0;
const CLEAR_BUTTON_WIDTH: f32 = 24.0;
const MAX_LIST_HEIGHT: f32 = 400.0;
/// A slider whose ends differ by this factor or more is logarithmic.
const LOGARITHMIC_FROM_RATIO: f64 = 200.0;

#[derive(Clone, Copy)]
pub struct SettingEditor<'a> {
    pub widgets: WidgetContext<'a>,
    /// The id of the row's label, which names the widget for screen readers.
    pub label: Id,
    pub setting: &'a Setting,
}

impl SettingEditor<'_> {
    /// The editor that suits the setting's kind.
    pub(super) fn edit(self, ui: &mut Ui, value: &Value) -> Option<Value> {
        let width = ui.available_width();
        match self.setting.kind {
            ValueKind::Flag => edit_as(value, |flag: &mut bool| {
                ui.checkbox(flag, "").labelled_by(self.label).changed()
            }),
            ValueKind::Integer => edit_as(value, |integer: &mut i64| self.number(ui, integer)),
            ValueKind::Number => edit_as(value, |float: &mut f64| self.number(ui, float)),
            ValueKind::Text => edit_as(value, |text: &mut String| {
                let field = TextEdit::singleline(text)
                    .char_limit(self.setting.longest)
                    .desired_width(width);
                ui.add(field).labelled_by(self.label).changed()
            }),
            ValueKind::Color => edit_as(value, |picked: &mut Color| self.color(ui, picked)),
            ValueKind::Choice(options) => {
                let titled = options.iter().map(|&(name, title)| {
                    (Value::Text(name.into()), ui.language().look_up(title).to_owned())
                });
                let titled = titled.collect();
                pick_one(ui, self.label, titled, value)
            }
            ValueKind::Vector => edit_as(value, |parts: &mut Vec<f64>| self.vector(ui, parts)),
            ValueKind::IntegerVector => {
                edit_as(value, |parts: &mut Vec<i64>| self.vector(ui, parts))
            }
            ValueKind::Choices(options) => edit_as(value, |chosen| choices(ui, options, chosen)),
            ValueKind::Screen => {
                edit_as(value, |screen: &mut Screen| self.parsed_text(ui, width, screen))
            }
            ValueKind::LooseTexts => edit_as(value, |words: &mut Vec<String>| {
                word_list(ui, self.label, width, words).labelled_by(self.label).changed()
            }),
            ValueKind::File => self.file(ui, value),
            ValueKind::Stops => edit_as(value, |stops| self.stops(ui, stops)),
            ValueKind::Files => edit_as(value, |paths| self.file_list(ui, paths)),
            // These do not fit in a row, and have editors of their own.
            ValueKind::List
            | ValueKind::Curve
            | ValueKind::LooseText
            | ValueKind::Conditions
            | ValueKind::Assignments => None,
        }
    }

    /// A number's field, after a slider if the setting declares one.
    pub fn number<N: Numeric>(self, ui: &mut Ui, value: &mut N) -> bool {
        let mut slid = false;
        if let Some((min, max)) = self.setting.slider {
            ui.spacing_mut().slider_width =
                ui.available_width() - NUMBER_WIDTH - ui.spacing().item_spacing.x;
            let slider = Slider::new(value, N::from_f64(min)..=N::from_f64(max))
                .logarithmic(min > 0.0 && max / min >= LOGARITHMIC_FROM_RATIO)
                .clamping(egui::SliderClamping::Never)
                .show_value(false);
            slid = ui.add(slider).labelled_by(self.label).changed();
        }
        let suffix = match self.setting.unit {
            _ if self.setting.is_share => "%".into(),
            "" | "°" | "×" => self.setting.unit.into(),
            word => format!(" {}", ui.language().look_up(word)),
        };
        let (field, changed) = self.number_field(ui, ui.available_width(), &suffix, value);
        field.labelled_by(self.label);
        slid || changed
    }

    /// A number to drag or type. Returns the field, and whether the value changed.
    fn number_field<N: Numeric>(
        self,
        ui: &mut Ui,
        width: f32,
        suffix: &str,
        value: &mut N,
    ) -> (Response, bool) {
        let (min, max) = self.setting.limits;
        let (mut edited, scale) = (*value, self.shown_scale());
        let field = DragValue::new(&mut edited)
            .range(min..=max)
            .clamp_existing_to_range(false)
            .speed(drag_speed(self.setting, *value))
            .custom_formatter(|number, _| short_number(number * scale))
            .custom_parser(|text| self.parse_number(text))
            .suffix(suffix)
            // While 1500 is being typed, the 1 must not pull other settings along with it.
            .update_while_editing(false)
            .clip_text(true);
        let response = ui.add_sized(vec2(width, ROW_HEIGHT), field);
        // Tabbing through a field must not round its value to what the field shows.
        let is_as_shown =
            short_number(value.to_f64() * scale).parse().map(|shown: f64| shown / scale)
                == Ok(edited.to_f64());
        let changed = response.changed() && !is_as_shown;
        if changed {
            *value = edited;
        }
        (response, changed)
    }

    fn shown_scale(self) -> f64 {
        if self.setting.is_share { 100.0 } else { 1.0 }
    }

    /// egui would drop text that is no number, and pull one back within its limits, without a word.
    fn parse_number(self, text: &str) -> Option<f64> {
        let complain = |advice| {
            self.widgets.complain(Problem::new(advice).in_field(Text::declared(self.setting.label)))
        };
        let typed: String = text.chars().filter(|it| !it.is_whitespace()).map(half_width).collect();
        // A length of 30% means nothing.
        let percentage = typed.strip_suffix('%').filter(|_| ["", "×"].contains(&self.setting.unit));
        let (digits, scale) =
            percentage.map_or((&*typed, self.shown_scale()), |digits| (digits, 100.0));
        let Some(number) =
            digits.parse::<f64>().ok().filter(|number| number.is_finite()).map(|it| it / scale)
        else {
            complain(text!("\"{text}\" is not a number, so nothing was changed", text));
            return None;
        };
        if let Err(advice) = self.setting.check_limits(&Value::Number(number)) {
            complain(text!("{advice}. The nearest was taken", advice));
        }
        Some(number)
    }

    /// A field for each part, and the unit once at the end.
    fn vector<N: Numeric>(self, ui: &mut Ui, parts: &mut [N]) -> bool {
        const GAP: f32 = 3.0;
        let language = ui.language();
        let unit = language.look_up(self.setting.unit);
        let width = (ui.available_width() - unit_width(ui, unit) + GAP) / parts.len() as f32 - GAP;
        let spacing = ui.spacing_mut();
        spacing.item_spacing.x = GAP;
        spacing.button_padding.x = 2.0;
        spacing.interact_size.x = width;

        let mut any_changed = false;
        for (part, name) in parts.iter_mut().zip(self.setting.parts) {
            let name = language.look_up(name);
            let (field, changed) = self.number_field(ui, width, "", part);
            named(field, &format!("{} {name}", language.look_up(self.setting.label)))
                .on_hover_text(name);
            any_changed |= changed;
        }
        if !unit.is_empty() {
            ui.weak(unit);
        }
        any_changed
    }

    /// A swatch, and the colour in hexadecimal.
    fn color(self, ui: &mut Ui, color: &mut Color) -> bool {
        let name = ui.language().look_up(self.setting.label);
        let picked =
            color_picker::show(ui, self.widgets, &tr!(ui, "Pick {setting}", setting = name), color);
        self.parsed_text(ui, ui.available_width(), color) || picked
    }

    /// A row for each stop, and a button that adds another.
    fn stops(self, ui: &mut Ui, Stops(stops): &mut Stops) -> bool {
        let before = stops.clone();
        ui.vertical(|ui| {
            show_each(ui, stops, |ui, index, (at, color)| {
                let name = tr!(ui, "Stop {number}", number = index + 1);
                let row = ui.horizontal(|ui| {
                    color_picker::show(
                        ui,
                        self.widgets,
                        &tr!(ui, "Pick {setting}", setting = name),
                        color,
                    );
                    // A stop that passed its neighbour would change rows under the pointer.
                    let least = index.checked_sub(1).map_or(0.0, |above| before[above].0);
                    let most = before.get(index + 1).map_or(1.0, |below| below.0);
                    ui.spacing_mut().slider_width =
                        ui.available_width() - CLEAR_BUTTON_WIDTH - ui.spacing().item_spacing.x;
                    named(ui.add(Slider::new(at, 0.0..=1.0).show_value(false)), &name);
                    *at = at.clamp(least, most);
                    !icon_button(ui, "×", &tr!(ui, "Remove {name}", name)).clicked()
                });
                row.inner
            });
            let add = ui.add_enabled(stops.len() < Stops::MOST, Button::new(tr!(ui, "+ Add")));
            if named(add, tr!(ui, "Add a colour")).clicked() {
                let (last_at, color) = stops.last().copied().unwrap_or((0.0, Color::hex(0xffffff)));
                stops.push((last_at.midpoint(1.0), color));
            }
        });
        *stops != before
    }

    /// A text field for a value that has a written form. It is red while the text does not parse.
    fn parsed_text<T>(self, ui: &mut Ui, width: f32, value: &mut T) -> bool
    where
        T: FromStr<Err = Text> + ToString,
    {
        let (response, text) = drafted_field(ui, self.label, value.to_string(), |ui, text| {
            let color = text.parse::<T>().is_err().then_some(theme::BAD);
            ui.add(TextEdit::singleline(text).text_color_opt(color).desired_width(width))
        });
        let response = response.labelled_by(self.label);
        match text.parse() {
            Ok(parsed) if response.changed() => {
                *value = parsed;
                true
            }
            Ok(_) => false,
            Err(advice) if response.lost_focus() => {
                let value = value.to_string();
                let complaint = text!("{advice}. It stays {value}", advice, value);
                self.widgets.complain(Problem::new(complaint));
                false
            }
            Err(advice) => {
                response.show_tooltip_text(ui.translate(advice));
                false
            }
        }
    }

    /// A button that chooses a file, and one that clears it.
    fn file(self, ui: &mut Ui, value: &Value) -> Option<Value> {
        let name = ui.language().look_up(self.setting.label);
        let extensions = self.setting.parts;
        let (title, hint) = match value {
            Value::Path(path) => (files::name_of(path), path.display().to_string()),
            _ => (tr!(ui, "Choose…").into(), extensions.join(", ")),
        };
        let has_file = matches!(value, Value::Path(_));
        let width = ui.available_width() - if has_file { CLEAR_BUTTON_WIDTH } else { 0.0 };
        let button = ui.add_sized(vec2(width, ROW_HEIGHT), Button::new(title).truncate());
        let button =
            named(button, &tr!(ui, "Choose {setting}", setting = name)).on_hover_text(hint);
        if has_file && icon_button(ui, "×", &tr!(ui, "Clear {setting}", setting = name)).clicked()
        {
            return Some(Value::Unset);
        }
        let question = Question::open(ui.scope_id(), name, extensions);
        self.widgets.choose_file(button.clicked(), question).map(Value::Path)
    }

    /// A row for each file, and one that adds another.
    fn file_list(self, ui: &mut Ui, paths: &mut Vec<PathBuf>) -> bool {
        let before = std::mem::take(paths);
        ui.vertical(|ui| {
            for (index, value) in
                before.iter().map(PathBuf::to_value).chain([Value::Unset]).enumerate()
            {
                let row = ui.push_id(index, |ui| ui.horizontal(|ui| self.file(ui, &value)).inner);
                paths.extend(PathBuf::from_value(&row.inner.unwrap_or(value)));
            }
        });
        *paths != before
    }
}

/// Runs an editor of plain Rust values on a [`Value`].
pub(super) fn edit_as<T: SettingType>(
    value: &Value,
    editor: impl FnOnce(&mut T) -> bool,
) -> Option<Value> {
    let mut plain = T::from_value(value).ok()?;
    editor(&mut plain).then(|| plain.to_value())
}

/// A Chinese keyboard types its own forms of the digits and their signs.
fn half_width(typed: char) -> char {
    const FROM_ASCII: u32 = '！' as u32 - '!' as u32;
    match typed {
        '。' => '.',
        '−' => '-',
        '！'..='～' => char::from_u32(typed as u32 - FROM_ASCII).unwrap_or(typed),
        _ => typed,
    }
}

/// How much a number changes for each point that it is dragged.
fn drag_speed<N: Numeric>(setting: &Setting, value: N) -> f64 {
    const POINTS_ACROSS_SPAN: f64 = 400.0;
    if N::INTEGRAL {
        return 0.1;
    }
    // Without a slider to go by, a number with a unit is taken to be a length or an angle.
    let usual_span = if setting.unit.is_empty() { 4.0 } else { 400.0 };
    let span = setting.slider.map_or(usual_span, |(min, max)| max - min);
    // A small value on a vast slider moves by a hundredth of itself, or by 1.
    let fastest = (value.to_f64().abs() / 100.0).max(1.0);
    (span / POINTS_ACROSS_SPAN).min(fastest)
}

/// A number with enough decimals to tell values apart, and no trailing zeros.
pub fn short_number(number: f64) -> String {
    let decimals = match number.abs() {
        10.0.. => 2,
        0.1.. => 3,
        _ => 6,
    };
    // Adding zero turns -0 into 0.
    let text = format!("{:.decimals$}", number + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

/// The room for a vector's unit. It is measured, because a row that is a hair too wide would widen
/// its panel in every frame.
fn unit_width(ui: &Ui, unit: &str) -> f32 {
    /// Short units get the same room, so that their rows line up.
    const MIN_WIDTH: f32 = 19.0;
    const MARGIN: f32 = 4.0;
    if unit.is_empty() {
        return 0.0;
    }
    let font = TextStyle::Body.resolve(ui.style());
    ui.painter().layout_no_wrap(unit.into(), font, theme::FAINT).size().x.max(MIN_WIDTH) + MARGIN
}

/// A box to tick for each option. `chosen` has the names of those that are ticked.
fn choices(ui: &mut Ui, options: &[(&str, &'static str)], chosen: &mut Vec<String>) -> bool {
    let before = chosen.clone();
    ui.vertical(|ui| {
        for &(name, title) in options {
            let mut is_chosen = chosen.iter().any(|other| other == name);
            if ui.checkbox(&mut is_chosen, ui.language().look_up(title)).changed() {
                chosen.retain(|other| other != name);
                chosen.extend(is_chosen.then(|| name.to_owned()));
            }
        }
    });
    *chosen != before
}

/// A drop-down list of values and their titles.
pub(super) fn pick_one(
    ui: &mut Ui,
    label: Id,
    options: Vec<(Value, String)>,
    value: &Value,
) -> Option<Value> {
    let title = options.iter().find(|(option, _)| option == value).map(|(_, title)| title.clone());
    let mut picked = value.clone();
    let list = ComboBox::from_id_salt(label)
        .width(ui.available_width())
        .height(MAX_LIST_HEIGHT)
        .truncate()
        .selected_text(title.unwrap_or_default())
        .show_ui(ui, |ui| {
            for (option, title) in options {
                ui.selectable_value(&mut picked, option, title);
            }
        });
    list.response.labelled_by(label);
    (picked != *value).then_some(picked)
}

/// A text field for words with commas between them.
pub fn word_list(ui: &mut Ui, id: Id, width: f32, words: &mut Vec<String>) -> Response {
    let (response, text) = drafted_field(ui, id, words.join(", "), |ui, text| {
        ui.add(TextEdit::singleline(text).desired_width(width))
    });
    if response.changed() {
        *words = text
            .split([',', '，', '、'])
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect();
    }
    response
}

/// Half-typed text is no value yet, or ends in a comma that its value would lose. So it is kept in
/// egui's memory while the field has the focus, and otherwise the field shows `written`.
fn drafted_field(
    ui: &mut Ui,
    id: Id,
    written: String,
    field: impl FnOnce(&mut Ui, &mut String) -> Response,
) -> (Response, String) {
    let mut text = ui.data_mut(|data| data.remove_temp(id.with("draft"))).unwrap_or(written);
    let response = field(ui, &mut text);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id.with("draft"), text.clone()));
    }
    (response, text)
}
