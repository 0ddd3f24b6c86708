//! The editor of which hits a rule is for.

use egui::{ScrollArea, TextEdit, Ui};

use crate::base::language::{Translator, tr};
use crate::base::problem::Problem;
use crate::base::user_text::excerpt;
use crate::formats::hit_log::plain_name;
use crate::popup::HitColumns;
use crate::scene::{Condition, LooseText, MAX_TAGS, MadeUpTag};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{icon_button, named, settings_menu, show_each, theme, word_list};

const COLUMN_WIDTH: f32 = 80.0;
/// For the menu and the button that follow the values.
const BUTTONS_WIDTH: f32 = 62.0;
const MOST_VALUES_OFFERED: usize = 200;
const LIST_HEIGHT: f32 = 300.0;

pub fn show(ui: &mut Ui, context: &mut PanelContext, rule_index: usize) {
    let combat = &context.derived.hit_playback().combat;
    let columns = combat.columns();
    let popup = &mut context.scene.popup;
    let conditions = &mut popup.rules[rule_index].when.0;
    ui.weak(if conditions.is_empty() {
        tr!(ui, "It is for every hit.")
    } else {
        tr!(ui, "It is for the hits whose")
    });
    let mut unused = columns.names();
    unused.retain(|name| conditions.iter().all(|it| plain_name(&it.column) != plain_name(name)));
    show_each(ui, conditions, |ui, _, condition| {
        ui.horizontal(|ui| show_condition(ui, condition, columns, &unused)).inner
    });
    if let Some(column) = unused.first()
        && ui.button(tr!(ui, "Add a condition")).clicked()
    {
        conditions.push(first_condition(column, columns));
    }

    let own_keys = format!("popup.rule.{rule_index}.");
    let is_own = |problem: &&Problem| {
        problem.field.as_ref().is_some_and(|key| key.english().starts_with(&own_keys))
    };
    for warning in combat.rule_warnings().iter().filter(is_own) {
        ui.colored_label(theme::CAUTION, ui.translate(&warning.message));
    }
    let lacking = conditions.iter().find(|it| columns.choices(&it.column).is_empty());
    if let Some(Condition { column, values }) = lacking
        && combat.hits.log().is_none()
        && popup.tags.len() < MAX_TAGS
        && ui.button(tr!(ui, "Make up a tag for {column}", column = excerpt(column))).clicked()
    {
        let values = values
            .iter()
            .map(|value| LooseText(if value == Condition::ANY { column } else { value }.clone()));
        popup.tags.push(MadeUpTag { column: column.clone(), values: values.collect(), share: 0.5 });
    }
}

pub fn first_condition(column: &str, columns: HitColumns) -> Condition {
    let value = columns
        .choices(column)
        .into_iter()
        .find(|value| !value.is_empty())
        .unwrap_or(Condition::ANY);
    Condition { column: column.into(), values: vec![value.into()] }
}

/// Each half can be typed, or picked from what the hits have. Returns whether it stays.
fn show_condition(
    ui: &mut Ui,
    condition: &mut Condition,
    columns: HitColumns,
    unused: &[&str],
) -> bool {
    ui.spacing_mut().item_spacing.x = 2.0;
    named(
        ui.add(TextEdit::singleline(&mut condition.column).desired_width(COLUMN_WIDTH)),
        tr!(ui, "Column"),
    );
    let menu = ui.menu_button("⏷", |ui| {
        for &name in unused {
            if ui.button(excerpt(name)).clicked() {
                *condition = first_condition(name, columns);
            }
        }
    });
    named(menu.response, tr!(ui, "Choose {setting}", setting = tr!(ui, "Column")).as_str());
    ui.label(" = ");
    let values =
        word_list(ui, ui.scope_id(), ui.available_width() - BUTTONS_WIDTH, &mut condition.values);
    named(values, tr!(ui, "Values"))
        .on_hover_text(tr!(ui, "Any of these, with commas between them. * is anything but empty."));
    let (button, _) = settings_menu("⏷").ui(ui, |ui| {
        ScrollArea::vertical()
            .max_height(LIST_HEIGHT)
            .show(ui, |ui| show_values(ui, condition, columns));
    });
    named(button, tr!(ui, "Choose {setting}", setting = tr!(ui, "Values")).as_str());
    !icon_button(ui, "×", tr!(ui, "Remove this condition")).clicked()
}

fn show_values(ui: &mut Ui, condition: &mut Condition, columns: HitColumns) {
    let mut offered = vec![Condition::ANY];
    for value in columns
        .choices(&condition.column)
        .into_iter()
        .filter(|it| !it.is_empty())
        .take(MOST_VALUES_OFFERED)
    {
        if !offered.iter().any(|other| other.eq_ignore_ascii_case(value)) {
            offered.push(value);
        }
    }
    for value in offered {
        let mut is_chosen =
            condition.values.iter().any(|chosen| chosen.eq_ignore_ascii_case(value));
        let title = if value == Condition::ANY {
            tr!(ui, "anything but empty").into()
        } else {
            excerpt(value)
        };
        if ui.checkbox(&mut is_chosen, title).changed() {
            condition.values.retain(|chosen| !chosen.eq_ignore_ascii_case(value));
            condition.values.extend(is_chosen.then(|| value.into()));
        }
    }
}
