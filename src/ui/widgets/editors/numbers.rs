//! The editors of a number and of a vector.

use egui::emath::Numeric;
use egui::{DragValue, Response, Slider, TextStyle, Ui, vec2};

use super::SettingEditor;
use crate::base::language::{Text, Translator, text};
use crate::base::problem::Problem;
use crate::scene::{Setting, Value};
use crate::ui::widgets::named;
use crate::ui::widgets::theme::{self, ROW_HEIGHT};

const NUMBER_WIDTH: f32 = 76.0;
/// A slider whose ends differ by this factor or more is logarithmic.
const LOGARITHMIC_FROM_RATIO: f64 = 200.0;

impl SettingEditor<'_> {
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
    pub(super) fn vector<N: Numeric>(self, ui: &mut Ui, parts: &mut [N]) -> bool {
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
