//! The jobs that people come for, offered at the first start and from the Help menu.

use egui::{Button, Label, Panel, RichText, Sides, Ui, vec2};

use crate::base::language::{Text, Translator, text, tr};
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::files::file_use::FileUse;
use crate::ui::menu_command::MenuCommand;
use crate::ui::workspace::TabId;

struct OfferedJob {
    title: Text,
    outcome: Text,
    start: fn() -> PanelCommand,
}

static JOBS: [OfferedJob; 4] = [
    OfferedJob {
        title: text!("Fix the group photo"),
        outcome: text!("Try every party on every screen."),
        start: || MenuCommand::ShowSweep.into(),
    },
    OfferedJob {
        title: text!("Design numbers"),
        outcome: text!("Style them, and see if players can read them."),
        start: || PanelCommand::OpenTab(TabId::Hits),
    },
    OfferedJob {
        title: text!("Make a close-up"),
        outcome: text!("Key the camera that shows the MVP."),
        start: || PanelCommand::OpenTab(TabId::CloseUps),
    },
    OfferedJob {
        title: text!("Bring your level"),
        outcome: text!("File > Import also takes characters and logs."),
        start: || MenuCommand::Import(FileUse::Level).into(),
    },
];

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    if !context.user_state.offers_jobs() {
        return;
    }
    Panel::bottom("jobs").show(ui, |ui| {
        ui.add_space(4.0);
        let question = |ui: &mut Ui| ui.strong(tr!(ui, "What did you come to do?"));
        let (_, close) =
            Sides::new().show(ui, question, |ui| ui.button(tr!(ui, "Just look around")));
        context.preferences.has_chosen_a_job |= close.clicked();
        ui.columns(JOBS.len(), |columns| {
            for (ui, job) in columns.iter_mut().zip(&JOBS) {
                let button = Button::new(ui.translate(&job.title)).truncate();
                if ui.add_sized(vec2(ui.available_width(), 28.0), button).clicked() {
                    context.preferences.has_chosen_a_job = true;
                    context.outbox.send((job.start)());
                }
                let outcome = RichText::new(ui.translate(&job.outcome)).small().weak();
                ui.vertical_centered(|ui| ui.add(Label::new(outcome).wrap()));
            }
        });
        ui.add_space(4.0);
    });
}
