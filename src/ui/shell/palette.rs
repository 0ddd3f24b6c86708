//! The searchable list of commands and shortcuts.

use egui::{Align2, Button, Context, Id, Key, Modal, Modifiers, ScrollArea, TextEdit, Ui, vec2};

use crate::base::language::{Language, Translator, text, tr};
use crate::ui::context::PanelContext;
use crate::ui::dialog::{Dialog, DialogState};
use crate::ui::menu_command::MenuCommand;
use crate::ui::widgets::{named, note};

const WIDTH: f32 = 460.0;
/// The height that the search field, the note and the margins take from the window's.
const SURROUNDINGS_HEIGHT: f32 = 220.0;

#[derive(Default)]
pub struct CommandPalette {
    typed: String,
    /// An index into the commands that match.
    highlighted: usize,
}

impl Dialog for CommandPalette {
    fn show(&mut self, ctx: &Context, context: &mut PanelContext) -> DialogState {
        let id = Id::unique("palette");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 60.0]);
        let modal = Modal::new(id).area(area).show(ctx, |ui| self.show_contents(ui, context));
        let picked = modal.inner.filter(|&command| context.can_run(command));
        if let Some(command) = picked {
            context.outbox.send(command);
        }
        if picked.is_some() || modal.should_close() {
            DialogState::Closed
        } else {
            DialogState::Open
        }
    }
}

impl CommandPalette {
    /// Returns the command that was picked.
    fn show_contents(&mut self, ui: &mut Ui, context: &PanelContext) -> Option<MenuCommand> {
        ui.set_width(WIDTH);
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = TextEdit::singleline(&mut self.typed)
            .hint_text(tr!(ui, "Search the commands"))
            .desired_width(f32::INFINITY);
        let field = named(ui.add(field), tr!(ui, "Search"));
        field.request_focus();

        let found: Vec<_> =
            MenuCommand::all().filter(|&command| matches(command, &self.typed, ui.ctx())).collect();
        let moved = (self.highlighted + usize::from(down)).saturating_sub(usize::from(up));
        self.highlighted =
            if field.changed() { 0 } else { moved.min(found.len().saturating_sub(1)) };
        let mut picked = found.get(self.highlighted).copied().filter(|_| enter);

        let height = (ui.ctx().content_rect().height() - SURROUNDINGS_HEIGHT).clamp(60.0, 460.0);
        let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        list.auto_shrink(false).show(ui, |ui| {
            for (index, &command) in found.iter().enumerate() {
                let is_highlighted = index == self.highlighted;
                let button = Button::selectable(is_highlighted, ui.translate(command.title()))
                    .shortcut_text(command.shortcut_text(ui.ctx()))
                    .min_size(vec2(ui.available_width(), 0.0));
                let row = ui.add_enabled(context.can_run(command), button);
                if is_highlighted && (up || down) {
                    row.scroll_to_me(None);
                }
                if row.clicked() {
                    picked = Some(command);
                }
            }
        });
        ui.separator();
        let navigation = text!(
            "In the viewport: right-drag with WASD and Q, E flies, Alt-drag orbits, middle-drag pans and the wheel zooms."
        );
        note(ui, navigation);
        picked
    }
}

/// Whether every typed word is in the command's title, in either language, or in its shortcut.
fn matches(command: MenuCommand, typed: &str, ctx: &Context) -> bool {
    let [english, chinese] =
        [Language::English, Language::Chinese].map(|language| language.translate(command.title()));
    let searched = format!("{english} {chinese} {}", command.shortcut_text(ctx)).to_lowercase();
    typed.to_lowercase().split_whitespace().all(|word| searched.contains(word))
}
