//! The built-in presets, and the user's own.

use egui::{Id, Ui};

use crate::base::language::{Translator, tr};
use crate::scene::{PopupSettings, Preset};
use crate::ui::notices::Notices;
use crate::ui::widgets::form::note;
use crate::ui::widgets::picker::{self, Question};

pub fn show(ui: &mut Ui, settings: &mut PopupSettings, notices: &mut Notices) {
    for preset in Preset::ALL {
        let with_preset = settings.with_look_of(&preset.look());
        let button = egui::Button::new(ui.language().look_up(preset.name))
            .selected(with_preset == *settings);
        if ui.add_sized([ui.available_width(), 24.0], button).clicked() {
            *settings = with_preset;
        }
        note(ui, ui.language().look_up(preset.description()));
        ui.add_space(4.0);
    }
    let (load, save) = (Id::unique("load preset"), Id::unique("save preset"));
    ui.separator();
    ui.horizontal(|ui| {
        if ui.button(tr!(ui, "Load a preset…")).clicked() {
            Question::open(load, tr!(ui, "Load a preset, or another scene's look"), &["toml"])
                .ask(ui.ctx());
        }
        if ui.button(tr!(ui, "Save this look…")).clicked() {
            Question::save(save, tr!(ui, "Save the look as a preset"), &["toml"], "preset.toml")
                .ask(ui.ctx());
        }
    });
    note(
        ui,
        tr!(
            ui,
            "A preset changes the look, and leaves thresholds, culling and crowds alone. To compare two, pin one as A."
        ),
    );

    let loaded = picker::answer(ui.ctx(), load).map(|path| {
        let (look, warnings) = Preset::open(&path)?;
        warnings.iter().for_each(|warning| notices.warn(warning));
        *settings = settings.with_look_of(&look);
        Ok(())
    });
    if let Some(Err(problem)) =
        loaded.or_else(|| Some(Preset::save(settings, &picker::answer(ui.ctx(), save)?)))
    {
        notices.error(&problem);
    }
}
