//! Copying and pasting Unreal's text.
//!
//! The window answers a request to paste with an event in a later frame, so egui's memory keeps
//! which widget asked.

use egui::{Context, Event, Id, Response, Ui, ViewportCommand};

use super::problems::report_problem;
use crate::base::color::Color;
use crate::base::language::{Text, text, tr};
use crate::base::problem::Problem;
use crate::formats::unreal::{
    ROTATOR, color_struct, numbers_struct, parse_pasted, paste_color, read_numbers, struct_text,
};
use crate::scene::{Setting, SettingType, Value, ValueKind};

/// An empty clipboard sends no answer, so a request lapses after this many of egui's passes.
const PASSES_TO_ANSWER: u64 = 8;
/// egui's memory tells values apart by their types too, so this needs no id of its own.
const MEMORY: Id = Id::NULL;

#[derive(Clone, Copy)]
struct PasteRequest {
    widget: Id,
    pass: u64,
}

pub fn copy_button(ui: &mut Ui, title: &str, text: impl FnOnce() -> String) {
    let hint = tr!(ui, "As Unreal's text, to paste into the editor");
    if ui.button(title).on_hover_text(hint).clicked() {
        ui.copy_text(text());
    }
}

/// Returns what `parse` makes of the clipboard, a few frames after the click.
pub fn paste_button<T>(
    ui: &mut Ui,
    title: &str,
    parse: impl FnOnce(&str) -> Result<T, Problem>,
) -> Option<T> {
    let button = ui.button(title).on_hover_text(tr!(ui, "Copy it in the Unreal editor first"));
    if button.clicked() {
        request_paste(ui.ctx(), button.id);
    }
    let text = pasted_text(ui.ctx(), button.id, false)?;
    keep_problem(ui.ctx(), parse(&text))
}

/// Gives the row of a vector or a colour Copy and Paste, in its label's menu and by the usual keys
/// while the row is hovered. Returns a value that was pasted.
pub(super) fn copy_and_paste_row(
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
            request_paste(ctx, label.id);
        }
    });
    if copy {
        ctx.copy_text(struct_text(&unreal_struct));
    }
    let text = pasted_text(ctx, label.id, hovered)?;
    let pasted = paste_over(value, setting, &text)
        .map_err(|reason| Problem::new(reason).in_field(Text::declared(setting.label)));
    keep_problem(ctx, pasted)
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

fn request_paste(ctx: &Context, widget: Id) {
    let request = PasteRequest { widget, pass: ctx.cumulative_pass_nr() };
    ctx.data_mut(|data| data.insert_temp(MEMORY, request));
    ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
}

/// The text pasted in this frame, if `widget` asked for it, or is hovered while no widget has asked.
fn pasted_text(ctx: &Context, widget: Id, hovered: bool) -> Option<String> {
    let is_for_widget = match ctx.data(|data| data.get_temp::<PasteRequest>(MEMORY)) {
        Some(request) if ctx.cumulative_pass_nr() - request.pass <= PASSES_TO_ANSWER => {
            request.widget == widget
        }
        _ => hovered && !ctx.text_edit_focused(),
    };
    if !is_for_widget {
        return None;
    }
    let text = ctx.input(|input| {
        input.events.iter().find_map(|event| match event {
            Event::Paste(text) => Some(text.clone()),
            _ => None,
        })
    })?;
    ctx.data_mut(|data| data.remove::<PasteRequest>(MEMORY));
    Some(text)
}

/// Passes on what was pasted, or reports its problem.
fn keep_problem<T>(ctx: &Context, pasted: Result<T, Problem>) -> Option<T> {
    match pasted {
        Ok(pasted) => Some(pasted),
        Err(problem) => {
            report_problem(ctx, problem.in_source(text!("The clipboard")));
            None
        }
    }
}
