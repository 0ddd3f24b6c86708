//! The list of the rectangles in which the game shows its own interface.

use egui::{Button, Ui};

use super::entry_list::removable_heading;
use crate::base::language::{Translator, tr};
use crate::scene::{MAX_UI_RECTS, Screen, ShownIn};
use crate::ui::command::ViewportCommand;
use crate::ui::context::PanelContext;
use crate::ui::tool::Tool;
use crate::ui::widgets::{named, show_each};

/// Those that are shown in this part of the game, and a button that draws another.
pub fn show(ui: &mut Ui, context: &mut PanelContext, part: ShownIn) {
    let (rects, listed) = (&mut context.scene.ui_rects, &context.preview.scene.camera.screens);
    show_each(ui, rects, |ui, index, rect| {
        if ![part, ShownIn::Both].contains(&rect.shown) {
            return true;
        }
        let title = ui.translate(rect.title(index));
        let is_removed =
            removable_heading(ui, &title, Some(&tr!(ui, "Remove {name}", name = title)));
        context.widgets.unmarked_form(ui, rect).rows(&["name", "picture", "edges", "shown"]);
        show_screens(ui, &mut rect.screens, listed);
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

/// One that it is on is offered even when the scene no longer lists it.
fn show_screens(ui: &mut Ui, own: &mut Vec<Screen>, listed: &[Screen]) {
    ui.horizontal_wrapped(|ui| {
        if ui.selectable_label(own.is_empty(), tr!(ui, "Every screen")).clicked() {
            own.clear();
        }
        let unlisted: Vec<_> = own
            .iter()
            .copied()
            .filter(|it| !listed.iter().any(|other| other.has_shape_of(*it)))
            .collect();
        for &screen in listed.iter().chain(&unlisted) {
            let is_on = own.iter().any(|it| it.has_shape_of(screen));
            if named(
                ui.selectable_label(is_on, screen.to_string()),
                &tr!(ui, "Only on {screen}", screen),
            )
            .clicked()
            {
                own.retain(|it| !it.has_shape_of(screen));
                own.extend((!is_on).then_some(screen));
            }
        }
    });
}
