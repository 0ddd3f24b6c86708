//! The list of the rectangles in which the game shows its own interface.

use egui::{Button, Ui};

use super::entry_list::removable_heading;
use crate::base::language::{Translator, tr};
use crate::scene::{MAX_UI_RECTS, ShownIn};
use crate::ui::command::ViewportCommand;
use crate::ui::context::PanelContext;
use crate::ui::tool::Tool;

/// Those that are shown in this part of the game, and a button that draws another.
pub fn show(ui: &mut Ui, context: &mut PanelContext, part: ShownIn) {
    let rects = &mut context.scene.ui_rects;
    let mut removed = None;
    for (index, rect) in
        rects.iter_mut().enumerate().filter(|(_, it)| [part, ShownIn::Both].contains(&it.shown))
    {
        ui.push_id(index, |ui| {
            let title = ui.translate(rect.title(index));
            if removable_heading(ui, &title, Some(&tr!(ui, "Remove {name}", name = title))) {
                removed = Some(index);
            }
            context.widgets.unmarked_form(ui, rect).rows(&["name", "edges", "shown"]);
        });
    }
    removed.inspect(|&index| _ = rects.remove(index));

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
