//! A widget for each kind of setting. Each returns the new value if the user changed it.

use std::str::FromStr;

use egui::{DragValue, Id, Slider, TextEdit, Ui, vec2};

use super::form::{icon_button, named, settings_menu};
use super::picker::{self, Question};
use super::theme::{self, ROW_HEIGHT};
use crate::base::color::Color;
use crate::base::files;
use crate::base::language::{Text, Translator, tr};
use crate::scene::{Kind, Screen, Setting, Typed, Value};

const NUMBER_WIDTH: f32 = 76.0;

pub fn edit(ui: &mut Ui, label: Id, setting: &Setting, value: &Value) -> Option<Value> {
    match setting.kind {
        Kind::Flag => {
            typed(value, |on: &mut bool| ui.checkbox(on, "").labelled_by(label).changed())
        }
        Kind::Integer => typed(value, |integer: &mut i64| number(ui, label, setting, integer)),
        Kind::Number => typed(value, |float: &mut f64| number(ui, label, setting, float)),
        Kind::Text => typed(value, |text: &mut String| {
            ui.add(
                TextEdit::singleline(text)
                    .char_limit(setting.longest)
                    .desired_width(ui.available_width()),
            )
            .labelled_by(label)
            .changed()
        }),
        Kind::Color => typed(value, |picked: &mut Color| color(ui, label, setting, picked)),
        Kind::Choice(options) => choice(ui, label, options, value),
        Kind::Vector => typed(value, |parts: &mut Vec<f64>| vector(ui, setting, parts)),
        Kind::Screen => {
            typed(value, |screen: &mut Screen| parsed(ui, label, ui.available_width(), screen))
        }
        Kind::File => file(ui, setting, value),
        // These have editors of their own.
        Kind::List | Kind::Curve => None,
    }
}

pub fn typed<T: Typed>(value: &Value, editor: impl FnOnce(&mut T) -> bool) -> Option<Value> {
    let mut typed = T::from_value(value).ok()?;
    editor(&mut typed).then(|| typed.to_value())
}

pub fn number<N: egui::emath::Numeric>(
    ui: &mut Ui,
    label: Id,
    setting: &Setting,
    value: &mut N,
) -> bool {
    let mut changed = false;
    if let Some((min, max)) = setting.slider {
        ui.spacing_mut().slider_width =
            ui.available_width() - NUMBER_WIDTH - ui.spacing().item_spacing.x;
        let slider = Slider::new(value, N::from_f64(min)..=N::from_f64(max))
            .logarithmic(min > 0.0 && max / min >= 200.0)
            .clamping(egui::SliderClamping::Never)
            .show_value(false);
        changed |= ui.add(slider).labelled_by(label).changed();
    }
    let unit = match setting.unit {
        "" | "°" | "×" => setting.unit.into(),
        word => format!(" {}", ui.language().look_up(word)),
    };
    let (response, typed) = number_field(ui, ui.available_width(), setting, &unit, value);
    response.labelled_by(label);
    changed | typed
}

fn number_field<N: egui::emath::Numeric>(
    ui: &mut Ui,
    width: f32,
    setting: &Setting,
    unit: &str,
    value: &mut N,
) -> (egui::Response, bool) {
    let mut edited = *value;
    let response = ui.add_sized(vec2(width, ROW_HEIGHT), drag(setting, &mut edited).suffix(unit));
    // Passing through a field must not round its value to what the field shows.
    let shown = short_number(value.to_f64()).parse() == Ok(edited.to_f64());
    let changed = response.changed() && !shown;
    if changed {
        *value = edited;
    }
    (response, changed)
}

fn drag<'a, N: egui::emath::Numeric>(setting: &Setting, value: &'a mut N) -> DragValue<'a> {
    let span = setting
        .slider
        .map_or(if setting.unit.is_empty() { 4.0 } else { 400.0 }, |(min, max)| max - min);
    let speed = (span / 400.0).min((value.to_f64().abs() / 100.0).max(1.0));
    let (min, max) = setting.limits;
    DragValue::new(value)
        .range(min..=max)
        .clamp_existing_to_range(false)
        .speed(if N::INTEGRAL { 0.1 } else { speed })
        .custom_formatter(|number, _| short_number(number))
        // On the way to 1500, the 1 must not drag other settings along.
        .update_while_editing(false)
        .clip_text(true)
}

/// Enough decimals to tell values apart, and no trailing zeros.
pub fn short_number(number: f64) -> String {
    let decimals = match number.abs() {
        10.0.. => 2,
        0.1.. => 3,
        _ => 6,
    };
    let text = format!("{:.decimals$}", number + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

fn vector(ui: &mut Ui, setting: &Setting, parts: &mut [f64]) -> bool {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 2.0;
    // Measured, as a row that is a hair too wide would widen the panel in every frame.
    let unit = ui.painter().layout_no_wrap(
        ui.language().look_up(setting.unit).into(),
        egui::TextStyle::Body.resolve(ui.style()),
        theme::FAINT,
    );
    let unit_width = if setting.unit.is_empty() { 0.0 } else { unit.size().x.max(19.0) + 4.0 };
    let width = (ui.available_width() - unit_width + 3.0) / parts.len() as f32 - 3.0;
    ui.spacing_mut().interact_size.x = width;
    let language = ui.language();
    let mut changed = false;
    for (part, name) in
        parts.iter_mut().zip(setting.parts.iter().map(|name| language.look_up(name)))
    {
        let (response, typed) = number_field(ui, width, setting, "", part);
        named(response, &format!("{} {name}", ui.language().look_up(setting.label)))
            .on_hover_text(name);
        changed |= typed;
    }
    if !setting.unit.is_empty() {
        ui.weak(ui.language().look_up(setting.unit));
    }
    changed
}

fn choice(
    ui: &mut Ui,
    label: Id,
    options: &[(&str, &'static str)],
    value: &Value,
) -> Option<Value> {
    let options = options
        .iter()
        .map(|&(name, title)| (Value::Text(name.into()), ui.language().look_up(title).to_owned()));
    pick_one(ui, label, options.collect(), value)
}

/// A drop-down list of values and their titles.
pub fn pick_one(
    ui: &mut Ui,
    label: Id,
    options: Vec<(Value, String)>,
    value: &Value,
) -> Option<Value> {
    let title = options.iter().find(|(option, _)| option == value).map(|(_, title)| title.clone());
    let mut picked = value.clone();
    let list =
        egui::ComboBox::from_id_salt(label).width(ui.available_width()).height(400.0).truncate();
    list.selected_text(title.unwrap_or_default())
        .show_ui(ui, |ui| {
            for (option, title) in options {
                ui.selectable_value(&mut picked, option, title);
            }
        })
        .response
        .labelled_by(label);
    (picked != *value).then_some(picked)
}

fn color(ui: &mut Ui, label: Id, setting: &Setting, color: &mut Color) -> bool {
    let picked = super::color_picker::show(
        ui,
        &tr!(ui, "Pick {setting}", setting = ui.language().look_up(setting.label)),
        color,
    );
    let typed = parsed(ui, label, ui.available_width() - 58.0, color);
    let (button, menu) = settings_menu(tr!(ui, "Linear")).ui(ui, |ui| linear_color(ui, color));
    let [red, green, blue] = color.linear().to_array();
    named(button, &tr!(ui, "Linear {setting}", setting = ui.language().look_up(setting.label)))
        .on_hover_text(format!("R {red:.4}  G {green:.4}  B {blue:.4}"));
    picked | typed | menu.is_some_and(|menu| menu.inner)
}

fn linear_color(ui: &mut Ui, color: &mut Color) -> bool {
    ui.weak(tr!(ui, "Unreal's linear values"));
    let mut linear = color.linear().to_array();
    for (channel, name) in linear.iter_mut().zip(["R", "G", "B"]) {
        let field = DragValue::new(channel)
            .range(0.0..=1.0)
            .speed(0.01)
            .fixed_decimals(6)
            .update_while_editing(false);
        named(ui.add(field.prefix(format!("{name} "))), &tr!(ui, "Linear {name}", name));
    }
    let edited = Color::from_linear(linear.into());
    std::mem::replace(color, edited) != edited
}

/// A text field for a value that has a written form. It is red while the text is not one.
pub fn parsed<T>(ui: &mut Ui, label: Id, width: f32, value: &mut T) -> bool
where
    T: FromStr<Err = Text> + ToString,
{
    let id = label.with("typed");
    let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| value.to_string());
    let color = text.parse::<T>().is_err().then_some(theme::BAD);
    let field = TextEdit::singleline(&mut text).text_color_opt(color).desired_width(width);
    let response = ui.add(field).labelled_by(label);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    match text.parse() {
        Ok(typed) if response.changed() => {
            *value = typed;
            true
        }
        Ok(_) => false,
        Err(advice) => {
            response.show_tooltip_text(ui.translate(advice));
            false
        }
    }
}

fn file(ui: &mut Ui, setting: &Setting, value: &Value) -> Option<Value> {
    let asker = ui.scope_id().with("file");
    let path = if let Value::Path(path) = value { Some(path) } else { None };
    let title = path.map_or(tr!(ui, "Choose…").into(), |path| files::name_of(path));
    let width = ui.available_width() - if path.is_some() { 24.0 } else { 0.0 };
    let button = ui.add_sized(vec2(width, ROW_HEIGHT), egui::Button::new(title).truncate());
    let hint = path.map_or_else(|| setting.parts.join(", "), |path| path.display().to_string());
    if named(button, &tr!(ui, "Choose {setting}", setting = ui.language().look_up(setting.label)))
        .on_hover_text(hint)
        .clicked()
    {
        Question::open(asker, ui.language().look_up(setting.label), setting.parts).ask(ui.ctx());
    }
    if path.is_some()
        && icon_button(
            ui,
            "×",
            &tr!(ui, "Clear {setting}", setting = ui.language().look_up(setting.label)),
        )
        .clicked()
    {
        return Some(Value::Unset);
    }
    picker::answer(ui.ctx(), asker).map(Value::Path)
}
