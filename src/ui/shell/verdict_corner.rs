//! The verdict, in the corner of every workspace.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, Label, PopupCloseBehavior, RichText, ScrollArea, Ui};

use crate::base::language::{Text, Translator, text, tr};
use crate::checks::{PartStatus, Verdict};
use crate::scene::CheckPart;
use crate::ui::command::PanelCommand;
use crate::ui::common::part_status::ShownStatus;
use crate::ui::context::PanelContext;
use crate::ui::menu_command::MenuCommand;
use crate::ui::widgets::{named, note, note_the_rest, theme};
use crate::ui::workspace::{TabId, Workspace};

const DETAILS_WIDTH: f32 = 460.0;
/// Of a part's reasons. `check` and the review page list them all.
const MOST_LISTED: usize = 30;

/// It is laid out from the right.
pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let Some(verdict) = context.derived.checks.verdict() else { return };
    let parts: Vec<_> =
        CheckPart::ALL.iter().map(|&part| (part, ShownStatus::of(part, context))).collect();
    let any = |status| parts.iter().any(|(_, shown)| shown.status == status);
    let (title, color) = match verdict.has_passed() {
        true => (text!("Ready"), theme::GOOD),
        false if any(Some(PartStatus::Failed)) => (text!("Not ready"), theme::BAD),
        false if !verdict.unknown_keys().is_empty() => (text!("Unknown key"), theme::BAD),
        false if any(None) => (text!("Judging…"), theme::FAINT),
        false => (text!("Not judged"), theme::CAUTION),
    };
    ui.spacing_mut().button_padding.x = 7.0;
    let dark = ui.visuals().extreme_bg_color;
    let light = Button::new(RichText::new(ui.translate(title)).strong().color(dark)).fill(color);
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (light, _) = MenuButton::from_button(light)
        .config(stays_open)
        .ui(ui, |ui| show_details(ui, context, verdict));
    named(light, tr!(ui, "Verdict"))
        .on_hover_text(tr!(ui, "Whether a player would accept this scene. Click for the reasons."));

    for (part, shown) in parts.iter().rev() {
        let text =
            RichText::new(format!("{} {}", shown.mark(), ui.translate(part))).color(shown.color());
        let hint = Text::join([shown.title()].into_iter().chain(shown.summary.clone()), "\n");
        if ui.add(Button::new(text).fill(dark)).on_hover_text(ui.translate(hint)).clicked() {
            context.outbox.send(match part {
                CheckPart::Photo => MenuCommand::ShowSweep.into(),
                CheckPart::Popups => PanelCommand::OpenTab(TabId::Readability),
                CheckPart::Cameras => PanelCommand::OpenTab(TabId::CloseUps),
            });
        }
    }
    let in_hand = match context.user_state.preferences.workspace {
        Workspace::LineUp => CheckPart::Photo,
        Workspace::Popups => CheckPart::Popups,
        Workspace::Sequence => CheckPart::Cameras,
    };
    let (_, shown) = &parts[in_hand as usize];
    if shown.summary.is_some() {
        ui.add(Label::new(shown.headline(ui)).truncate());
    }
}

fn show_details(ui: &mut Ui, context: &mut PanelContext, verdict: &Verdict) {
    ui.set_width(DETAILS_WIDTH);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
    ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.8).show(ui, |ui| {
        // A menu stretches its lines from edge to edge, and a plain column does not.
        ui.vertical(|ui| {
            for key in verdict.unknown_keys() {
                ui.colored_label(theme::BAD, ui.translate(key));
                ui.separator();
            }
            for &part in CheckPart::ALL {
                show_part(ui, context, part, &verdict.part(part).reasons);
                ui.separator();
            }
            ui.strong(tr!(ui, "What this rests on"));
            verdict.rests_on().into_iter().for_each(|premise| note(ui, premise));
        })
    });
}

fn show_part(ui: &mut Ui, context: &mut PanelContext, part: CheckPart, reasons: &[Text]) {
    let shown = ShownStatus::of(part, context);
    ui.horizontal(|ui| {
        let parts = &mut context.scene.check.parts;
        let mut is_checked = parts.contains(&part);
        let switch = egui::Checkbox::new(&mut is_checked, tr!(ui, "Judge: {part}", part));
        if ui
            .add_enabled(*parts != [part], switch)
            .on_hover_text(tr!(ui, "Turn off what this scene is not for."))
            .changed()
        {
            *parts = CheckPart::ALL
                .iter()
                .copied()
                .filter(|it| if *it == part { is_checked } else { parts.contains(it) })
                .collect();
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.colored_label(shown.color(), ui.translate(shown.title()))
        });
    });
    for line in
        reasons.iter().take(MOST_LISTED).chain(shown.summary.iter().filter(|_| reasons.is_empty()))
    {
        ui.label(ui.translate(line));
    }
    note_the_rest(ui, reasons.len(), MOST_LISTED);
}
