//! The Presets tab: the built-in looks, and the user's own.

use egui::{Button, Id, Ui};

use crate::base::language::{Text, Translator, text, tr};
use crate::base::output::OutputFile;
use crate::scene::Preset;
use crate::ui::context::{PanelContext, Subject};
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::form::note;
use crate::ui::widgets::picker::{self, Question};

const BUTTON_HEIGHT: f32 = 24.0;

pub struct PresetsTab;

impl TabPanel for PresetsTab {
    fn title(&self) -> Text {
        text!("Presets")
    }

    fn subject(&self) -> Subject {
        Subject::Popups
    }

    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let settings = &mut context.scene.popup;
        for preset in Preset::ALL {
            let with_preset = settings.with_look_of(&preset.look());
            let button =
                Button::new(ui.language().look_up(preset.name)).selected(with_preset == *settings);
            if ui.add_sized([ui.available_width(), BUTTON_HEIGHT], button).clicked() {
                *settings = with_preset;
            }
            note(ui, ui.language().look_up(preset.description()));
            ui.add_space(4.0);
        }
        ui.separator();
        ui.horizontal(|ui| {
            show_load_button(ui, context);
            show_save_button(ui, context);
        });
        let advice = tr!(
            ui,
            "A preset changes the look, and leaves thresholds, culling and crowds alone. To compare two, pin one as A."
        );
        note(ui, advice);
    }
}

fn show_load_button(ui: &mut Ui, context: &mut PanelContext) {
    let asker = Id::unique("load preset");
    if ui.button(tr!(ui, "Load a preset…")).clicked() {
        let title = tr!(ui, "Load a preset, or another scene's look");
        Question::open(asker, title, &["toml"]).ask(ui.ctx());
    }
    if let Some(path) = picker::answer(ui.ctx(), asker)
        && let Some((look, warnings)) = context.outbox.report(Preset::open(&path))
    {
        for warning in warnings {
            context.outbox.warn(warning);
        }
        context.scene.popup = context.scene.popup.with_look_of(&look);
    }
}

fn show_save_button(ui: &mut Ui, context: &mut PanelContext) {
    let asker = Id::unique("save preset");
    if ui.button(tr!(ui, "Save this look…")).clicked() {
        let title = tr!(ui, "Save the look as a preset");
        Question::save(asker, title, &["toml"], "preset.toml").ask(ui.ctx());
    }
    if let Some(path) = picker::answer(ui.ctx(), asker) {
        let file = OutputFile::new(&path, &context.project.files_read());
        context.outbox.report(file.and_then(|file| Preset::save(&context.scene.popup, &file)));
    }
}
