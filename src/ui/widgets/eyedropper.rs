//! Takes a colour from a picture in the window.
//!
//! Only the window can read a picture back, so egui's memory keeps who asked until the answer comes.

use egui::{Area, Context, CursorIcon, Id, Key, Order, Pos2, Sense};

use super::parts::named;
use crate::base::color::Color;
use crate::base::language::tr;

#[derive(Clone, Copy)]
enum Eyedropping {
    Aiming(Id),
    Clicked(Id),
    Picked(Id, Color),
}

fn state(ctx: &Context) -> Option<Eyedropping> {
    ctx.data(|data| data.get_temp(Id::NULL)).flatten()
}

fn set_state(ctx: &Context, state: Option<Eyedropping>) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, state));
}

pub fn ask(ctx: &Context, asker: Id) {
    set_state(ctx, Some(Eyedropping::Aiming(asker)));
}

/// While someone asks, it takes the next click anywhere in the window, and returns its place.
pub fn take_click(ctx: &Context) -> Option<Pos2> {
    let Eyedropping::Aiming(asker) = state(ctx)? else { return None };
    let window = ctx.content_rect();
    let cover = Area::new(Id::unique("eyedropper")).order(Order::Foreground).fixed_pos(window.min);
    let response = cover.show(ctx, |ui| ui.allocate_rect(window, Sense::click())).inner;
    let response = named(response, tr!(ctx, "Click a picture to take its colour"))
        .on_hover_cursor(CursorIcon::Crosshair);
    if response.secondary_clicked() || ctx.input(|input| input.key_pressed(Key::Escape)) {
        set_state(ctx, None);
    }
    let place = response.interact_pointer_pos().filter(|_| response.clicked())?;
    set_state(ctx, Some(Eyedropping::Clicked(asker)));
    Some(place)
}

pub fn give(ctx: &Context, color: Color) {
    if let Some(Eyedropping::Clicked(asker)) = state(ctx) {
        set_state(ctx, Some(Eyedropping::Picked(asker, color)));
    }
}

/// Each answer is returned once.
pub fn answer(ctx: &Context, asker: Id) -> Option<Color> {
    let Eyedropping::Picked(who, color) = state(ctx)? else { return None };
    (who == asker).then(|| set_state(ctx, None)).map(|()| color)
}
