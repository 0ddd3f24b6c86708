//! Keeps who has asked for a colour or a paste until the window has it, and then keeps the reply.

use egui::{Area, Context, CursorIcon, Id, Key, Order, Pos2, Sense};

use crate::base::color::Color;
use crate::base::language::tr;
use crate::ui::widgets::{WidgetReply, clipboard, named};

#[derive(Default)]
pub struct Replies {
    /// The reply that the widgets read in this pass or the next, with the id of the one that asked.
    pub ready: Option<(Id, WidgetReply)>,
    /// The widget for which the next click chooses a pixel.
    pub aims_eyedropper: Option<Id>,
    awaits_color: Option<Id>,
    awaits_paste: Option<Id>,
}

impl Replies {
    pub fn ask_to_paste(&mut self, ctx: &Context, asker: Id) {
        self.awaits_paste = Some(asker);
        ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
    }

    /// The window answers a request to paste with an event in a later pass.
    pub fn take_paste(&mut self, ctx: &Context) {
        if let Some(text) = clipboard::pasted_in_this_pass(ctx)
            && let Some(asker) = self.awaits_paste.take()
        {
            self.ready = Some((asker, WidgetReply::Pasted(text)));
        }
    }

    /// While the eyedropper is aimed, it takes the next click in the window, and returns its place.
    pub fn take_eyedropper_click(&mut self, ctx: &Context) -> Option<Pos2> {
        let asker = self.aims_eyedropper?;
        let window = ctx.content_rect();
        let cover =
            Area::new(Id::unique("eyedropper")).order(Order::Foreground).fixed_pos(window.min);
        let response = cover.show(ctx, |ui| ui.allocate_rect(window, Sense::click())).inner;
        let response = named(response, tr!(ctx, "Click a picture to take its colour"))
            .on_hover_cursor(CursorIcon::Crosshair);
        if response.secondary_clicked() || ctx.input(|input| input.key_pressed(Key::Escape)) {
            self.aims_eyedropper = None;
        }
        let place = response.interact_pointer_pos().filter(|_| response.clicked())?;
        (self.aims_eyedropper, self.awaits_color) = (None, Some(asker));
        Some(place)
    }

    pub fn give_color(&mut self, color: Color) {
        self.ready = self.awaits_color.take().map(|asker| (asker, WidgetReply::Color(color)));
    }
}
