//! The editor of which hits a rule is for.

use egui::{ScrollArea, TextEdit, Ui};

use crate::base::language::tr;
use crate::base::problem::Problem;
use crate::base::user_text::excerpt;
use crate::formats::hit_log::plain_name;
use crate::popup::HitColumns;
use crate::scene::{Condition, LooseText, MAX_TAGS, MadeUpTag};
use crate::ui::common::value_list;
use crate::ui::context::PanelContext;
use crate::ui::widgets::{caution, icon_button, named, settings_menu, show_each, word_list};

const COLUMN_WIDTH: f32 = 80.0;
/// For the menu and the button that follow the values.
const BUTTONS_WIDTH: f32 = 62.0;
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
        caution(ui, &warning.message);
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
    let field = TextEdit::singleline(&mut condition.column).desired_width(COLUMN_WIDTH);
    named(ui.add(field), tr!(ui, "Column"));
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
    let values = columns.choices(&condition.column).into_iter().filter(|it| !it.is_empty());
    let values = values.take(value_list::MOST_OFFERED).collect();
    if let Some((value, is_chosen)) = value_list::show(ui, values, &condition.values) {
        condition.values.retain(|chosen| !chosen.eq_ignore_ascii_case(&value));
        condition.values.extend(is_chosen.then_some(value));
    }
}
