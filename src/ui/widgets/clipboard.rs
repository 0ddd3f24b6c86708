//! Copying and pasting Unreal's text.

use egui::{Context, Event, Response, Ui};

use super::context::{WidgetCommand, WidgetContext, WidgetReply};
use crate::base::color::Color;
use crate::base::language::{Text, text, tr};
use crate::base::problem::Problem;
use crate::formats::unreal::{
    ROTATOR, color_struct, numbers_struct, parse_pasted, paste_color, read_numbers, struct_text,
};
use crate::scene::{Setting, SettingType, Value, ValueKind};

pub fn copy_button(ui: &mut Ui, title: &str, text: impl FnOnce() -> String) {
    let hint = tr!(ui, "As Unreal's text, to paste into the editor");
    if ui.button(title).on_hover_text(hint).clicked() {
        ui.copy_text(text());
    }
}

/// Returns what `parse` makes of the clipboard, a few frames after the click.
pub fn paste_button<T>(
    ui: &mut Ui,
    widgets: WidgetContext,
    title: &str,
    parse: impl FnOnce(&str) -> Result<T, Problem>,
) -> Option<T> {
    let button = ui.button(title).on_hover_text(tr!(ui, "Copy it in the Unreal editor first"));
    if button.clicked() {
        (widgets.send)(WidgetCommand::AskToPaste(button.id));
    }
    keep_problem(widgets, parse(&pasted_text(widgets, &button, false)?))
}

/// Gives the row of a vector or a colour Copy and Paste, in its label's menu and by the usual keys
/// while the row is hovered. Returns a value that was pasted.
pub(super) fn copy_and_paste_row(
    widgets: WidgetContext,
    label: &Response,
    hovered: bool,
    setting: &Setting,
    value: &Value,
) -> Option<Value> {
    let ctx = &label.ctx;
    let unreal_struct = match setting.kind {
        ValueKind::Vector => {
            numbers_struct(part_names(setting), &Vec::<f64>::from_value(value).ok()?)
        }
        ValueKind::Color => color_struct(Color::from_value(value).ok()?),
        _ => return None,
    };
    let mut copy = hovered
        && !ctx.text_edit_focused()
        && ctx.input(|input| input.events.contains(&Event::Copy));
    label.context_menu(|ui| {
        copy |= ui.button(tr!(ui, "Copy")).clicked();
        if ui.button(tr!(ui, "Paste")).clicked() {
            (widgets.send)(WidgetCommand::AskToPaste(label.id));
        }
    });
    if copy {
        ctx.copy_text(struct_text(&unreal_struct));
    }
    let text = pasted_text(widgets, label, hovered)?;
    let pasted = paste_over(value, setting, &text)
        .map_err(|reason| Problem::new(reason).in_field(Text::declared(setting.label)));
    keep_problem(widgets, pasted)
}

/// What Unreal calls the parts of a vector setting.
fn part_names(setting: &Setting) -> &'static [&'static str] {
    const AXES: &[&str] = &["X", "Y", "Z", "W"];
    if setting.parts == ROTATOR { &ROTATOR } else { &AXES[..setting.parts.len().min(AXES.len())] }
}

/// A vector or a colour, with the parts that `text` names replaced.
fn paste_over(value: &Value, setting: &Setting, text: &str) -> Result<Value, Text> {
    let pasted = if setting.kind == ValueKind::Color {
        paste_color(text, Color::from_value(value)?)?.to_value()
    } else {
        let mut numbers = Vec::<f64>::from_value(value)?;
        read_numbers(&parse_pasted(text)?, part_names(setting), &mut numbers)?;
        numbers.to_value()
    };
    setting.check_limits(&pasted)?;
    Ok(pasted)
}

pub fn pasted_in_this_pass(ctx: &Context) -> Option<String> {
    ctx.input(|input| {
        input.events.iter().find_map(|event| match event {
            Event::Paste(text) => Some(text.clone()),
            _ => None,
        })
    })
}

/// The text pasted in this pass, if `widget` asked for it, or is hovered while no widget has asked.
fn pasted_text(widgets: WidgetContext, widget: &Response, hovered: bool) -> Option<String> {
    match widgets.reply {
        Some((asker, WidgetReply::Pasted(text))) => (*asker == widget.id).then(|| text.clone()),
        _ if hovered && !widget.ctx.text_edit_focused() => pasted_in_this_pass(&widget.ctx),
        _ => None,
    }
}

/// Passes on what was pasted, or reports its problem.
fn keep_problem<T>(widgets: WidgetContext, pasted: Result<T, Problem>) -> Option<T> {
    pasted.map_err(|problem| widgets.complain(problem.in_source(text!("The clipboard")))).ok()
}
