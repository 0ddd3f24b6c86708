//! The searchable list of commands and shortcuts.

use egui::{Button, Context, Id, Key, Modifiers, ScrollArea, TextEdit};

use super::{App, Command};
use crate::base::language::{Language, Translator, tr};
use crate::ui::widgets::form::{named, note};

#[derive(Default)]
pub struct Palette {
    typed: String,
    chosen: usize,
}

/// Every typed word is in its title, in either language, or in its keys.
fn fits(command: Command, typed: &str, ctx: &Context) -> bool {
    let [english, chinese] =
        [Language::English, Language::Chinese].map(|language| language.translate(command.title()));
    let text = format!("{english} {chinese} {}", command.keys(ctx)).to_lowercase();
    typed.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

impl App {
    pub(super) fn show_palette(&mut self, ctx: &Context) {
        let Some(mut palette) = self.palette.take() else { return };
        let area = egui::Modal::default_area(Id::unique("palette"))
            .anchor(egui::Align2::CENTER_TOP, [0.0, 60.0]);
        let modal = egui::Modal::new(Id::unique("palette")).area(area).show(ctx, |ui| {
            ui.set_width(460.0);
            let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
            let field = TextEdit::singleline(&mut palette.typed).hint_text(tr!(ui, "Search the commands")).desired_width(f32::INFINITY);
            let field = named(ui.add(field), tr!(ui, "Search"));
            field.request_focus();
            let found: Vec<_> = Command::all().filter(|&command| fits(command, &palette.typed, ctx)).collect();
            let moved = (palette.chosen + usize::from(down)).saturating_sub(usize::from(up));
            palette.chosen = if field.changed() { 0 } else { moved.min(found.len().saturating_sub(1)) };

            let mut picked = found.get(palette.chosen).copied().filter(|_| enter);
            let height = (ctx.content_rect().height() - 220.0).clamp(60.0, 460.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
                for (place, &command) in found.iter().enumerate() {
                    let button = Button::selectable(place == palette.chosen, ctx.translate(command.title())).shortcut_text(command.keys(ctx));
                    let row = ui.add_enabled(self.can_run(command), button.min_size(egui::vec2(ui.available_width(), 0.0)));
                    if place == palette.chosen && (up || down) {
                        row.scroll_to_me(None);
                    }
                    picked = picked.or(row.clicked().then_some(command));
                }
            });
            ui.separator();
            note(ui, tr!(ui, "In the viewport: right-drag with WASD and Q, E flies, Alt-drag orbits, middle-drag pans and the wheel zooms."));
            picked.filter(|&command| self.can_run(command))
        });
        match modal.inner {
            Some(command) => self.run(ctx, command),
            None if modal.should_close() => {}
            None => self.palette = Some(palette),
        }
    }
}
