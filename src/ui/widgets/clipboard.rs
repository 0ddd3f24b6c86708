//! Copying and pasting Unreal's text.
//!
//! The window answers a request to paste with an event in a later frame, so who asked is remembered.

use egui::{Context, Event, Id, Response, Ui, ViewportCommand};

use crate::base::language::{Text, text, tr};
use crate::base::problem::Problem;
use crate::formats::unreal::{
    ROTATOR, color_struct, numbers_struct, parse_pasted, paste_color, read_numbers, struct_text,
};
use crate::scene::{Kind, Setting, Typed, Value};

#[derive(Clone, Copy, PartialEq)]
struct Asker {
    id: Id,
    pass: u64,
}

fn ask(ctx: &Context, id: Id) {
    let asker = Asker { id, pass: ctx.cumulative_pass_nr() };
    ctx.data_mut(|data| data.insert_temp(Id::NULL, asker));
    ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
}

/// What was pasted in this frame, if it is for `id`: it asked just now, or the pointer is on it.
fn pasted(ctx: &Context, id: Id, hovered: bool) -> Option<String> {
    const PASSES_TO_ANSWER: u64 = 8;
    let asker = ctx
        .data(|data| data.get_temp::<Asker>(Id::NULL))
        .filter(|asker| ctx.cumulative_pass_nr() - asker.pass <= PASSES_TO_ANSWER);
    if !asker.map_or(hovered && !ctx.text_edit_focused(), |asker| asker.id == id) {
        return None;
    }
    let text = ctx.input(|input| {
        input.events.iter().find_map(|event| {
            if let Event::Paste(text) = event { Some(text.clone()) } else { None }
        })
    })?;
    ctx.data_mut(|data| data.remove::<Asker>(Id::NULL));
    Some(text)
}

/// Reads pasted text, leaving any complaint for [`take_problem`].
fn read<T>(
    ctx: &Context,
    text: Option<String>,
    parse: impl FnOnce(&str) -> Result<T, Problem>,
) -> Option<T> {
    parse(&text?)
        .map_err(|problem| {
            ctx.data_mut(|data| {
                data.insert_temp(Id::NULL, Some(problem.in_source(text!("The clipboard"))))
            })
        })
        .ok()
}

pub fn take_problem(ctx: &Context) -> Option<Problem> {
    ctx.data_mut(|data| data.remove_temp::<Option<Problem>>(Id::NULL)).flatten()
}

pub fn copy_button(ui: &mut Ui, title: &str, text: impl FnOnce() -> String) {
    if ui
        .button(title)
        .on_hover_text(tr!(ui, "As Unreal's text, to paste into the editor"))
        .clicked()
    {
        ui.copy_text(text());
    }
}

pub fn paste_button<T>(
    ui: &mut Ui,
    title: &str,
    parse: impl FnOnce(&str) -> Result<T, Problem>,
) -> Option<T> {
    let response = ui.button(title).on_hover_text(tr!(ui, "Copy it in the Unreal editor first"));
    if response.clicked() {
        ask(ui.ctx(), response.id);
    }
    read(ui.ctx(), pasted(ui.ctx(), response.id, false), parse)
}

/// Gives a vector's or a colour's row Copy and Paste: in its label's menu, and by keys while hovered.
pub fn field(label: &Response, hovered: bool, setting: &Setting, value: &Value) -> Option<Value> {
    let names: &[&str] = if setting.parts == ROTATOR {
        &ROTATOR
    } else {
        &["X", "Y", "Z", "W"][..setting.parts.len().min(4)]
    };
    let (numbers, color) = (Vec::<f64>::from_value(value), Typed::from_value(value));
    let as_struct = match setting.kind {
        Kind::Vector => numbers_struct(names, numbers.as_ref().ok()?),
        Kind::Color => color_struct(*color.as_ref().ok()?),
        _ => return None,
    };
    let ctx = &label.ctx;
    let mut copy = hovered
        && !ctx.text_edit_focused()
        && ctx.input(|input| input.events.contains(&Event::Copy));
    label.context_menu(|ui| {
        copy |= ui.button(tr!(ui, "Copy")).clicked();
        if ui.button(tr!(ui, "Paste")).clicked() {
            ask(ctx, label.id);
        }
    });
    if copy {
        ctx.copy_text(struct_text(&as_struct));
    }
    let parse = |text: &str| match numbers {
        Ok(mut numbers) => {
            read_numbers(&parse_pasted(text)?, names, &mut numbers).map(|()| numbers.to_value())
        }
        Err(_) => paste_color(text, color?).map(|color| color.to_value()),
    };
    let checked =
        |text: &str| parse(text).and_then(|value| setting.check_limits(&value).map(|()| value));
    read(ctx, pasted(ctx, label.id, hovered), |text| {
        checked(text).map_err(|why| Problem::new(why).in_field(Text::declared(setting.label)))
    })
}
