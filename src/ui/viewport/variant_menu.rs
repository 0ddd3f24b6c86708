//! The choice of which variant is shown and edited, with what that one changes.

use egui::{Button, Label, Panel, RichText, ScrollArea, Sides, Ui};

use crate::base::language::{Text, Translator, text, tr};
use crate::scene::{MAX_VARIANTS, Scene, Variant};
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::widgets::{icon_button, named, note, settings_menu, show_each, theme};

const MENU_WIDTH: f32 = 320.0;
const LIST_HEIGHT: f32 = 260.0;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let title =
        context.preview.variant.as_ref().map_or(text!("Variants"), |(_, title)| title.clone());
    let (button, _) = settings_menu(&ui.translate(title)).ui(ui, |ui| {
        ui.set_width(MENU_WIDTH);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        show_list(ui, context);
        if let Some(index) =
            context.project.shown_variant().filter(|&index| index < context.scene.variants.len())
        {
            ui.separator();
            show_chosen(ui, context, index);
        }
    });
    named(button, tr!(ui, "Variants"));
}

/// Edits go elsewhere than usual while a variant is on show, which must be plain to see.
pub fn show_banner(ui: &mut Ui, context: &PanelContext) {
    let Some((_, variant)) = &context.preview.variant else { return };
    let text =
        RichText::new(tr!(ui, "Your edits change only {variant}.", variant)).color(theme::ACCENT);
    let button = |ui: &mut Ui| {
        if ui.button(tr!(ui, "Back to the scene")).clicked() {
            context.outbox.send(PanelCommand::ShowVariant(None));
        }
    };
    Panel::bottom("variant")
        .show(ui, |ui| Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(text), button));
}

fn show_list(ui: &mut Ui, context: &mut PanelContext) {
    let (variants, shown) = (&mut context.scene.variants, context.project.shown_variant());
    let titles = variants.iter().enumerate().map(|(index, it)| (Some(index), it.title(index)));
    for (index, title) in [(None, text!("The scene itself"))].into_iter().chain(titles) {
        if ui.selectable_label(index == shown, ui.translate(title)).clicked() {
            context.outbox.send(PanelCommand::ShowVariant(index));
            ui.close();
        }
    }
    if ui
        .add_enabled(variants.len() < MAX_VARIANTS, Button::new(tr!(ui, "Add a variant")))
        .clicked()
    {
        context.outbox.send(PanelCommand::ShowVariant(Some(variants.len())));
        variants.push(Variant::default());
    }
    if shown.is_none() {
        note(
            ui,
            text!(
                "A variant is this scene with a few things changed: for a phone, a language or a player's option."
            ),
        );
    }
}

fn show_chosen(ui: &mut Ui, context: &mut PanelContext, index: usize) {
    let variant = &mut context.scene.variants[index];
    context.widgets.unmarked_form(ui, variant).rows(&["name"]);
    if variant.set.0.is_empty() {
        note(ui, text!("It changes nothing yet. Edit any setting, and that is listed here."));
    }
    ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
        show_each(ui, &mut variant.set.0, |ui, _, (key, value)| {
            let Some(setting) = Scene::setting_at(key) else { return true };
            let name = Text::declared(setting.label);
            let line =
                ui.translate(text!("{name}: {value}", name, value = setting.describe(value)));
            let describe = |ui: &mut Ui| ui.add(Label::new(line).truncate()).on_hover_text(&*key);
            let reset = |ui: &mut Ui| {
                icon_button(ui, "↺", &tr!(ui, "Take the scene's {name}", name)).clicked()
            };
            !Sides::new().shrink_left().show(ui, describe, reset).1
        });
    });
    if ui.button(tr!(ui, "Remove this variant")).clicked() {
        context.scene.variants.remove(index);
        context.outbox.send(PanelCommand::ShowVariant(None));
    }
}
