//! The list of the rectangles in which the game shows its own interface.

use egui::{Button, Ui};

use super::entry_list::removable_heading;
use crate::base::language::{Translator, tr};
use crate::scene::{MAX_UI_RECTS, ShownIn};
use crate::ui::command::ViewportCommand;
use crate::ui::context::PanelContext;
use crate::ui::tool::Tool;
use crate::ui::widgets::show_each;

/// Those that are shown in this part of the game, and a button that draws another.
pub fn show(ui: &mut Ui, context: &mut PanelContext, part: ShownIn) {
    let rects = &mut context.scene.ui_rects;
    show_each(ui, rects, |ui, index, rect| {
        if ![part, ShownIn::Both].contains(&rect.shown) {
            return true;
        }
        let title = ui.translate(rect.title(index));
        let is_removed =
            removable_heading(ui, &title, Some(&tr!(ui, "Remove {name}", name = title)));
        context.widgets.unmarked_form(ui, rect).rows(&["name", "edges", "shown"]);
        !is_removed
    });

    let is_drawing = context.viewport.tool == Tool::DrawUiRect;
    let title = match is_drawing {
        true => tr!(ui, "Now drag on the picture"),
        false => tr!(ui, "Draw where the game's UI is"),
    };
    if ui.add_enabled(rects.len() < MAX_UI_RECTS, Button::new(title).selected(is_drawing)).clicked()
    {
        context.outbox.send(ViewportCommand::ToggleTool(Tool::DrawUiRect));
    }
}
