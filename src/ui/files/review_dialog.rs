//! Asks what a review page is to cover, and for its author's note.

use egui::{Context, TextEdit, Ui};

use super::exports;
use crate::base::language::{Translator, text, tr};
use crate::export::review::Review;
use crate::scene::CheckPart;
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::dialog::{Dialog, DialogState};
use crate::ui::widgets::{named, note, theme};

const WIDTH: f32 = 420.0;

#[derive(Clone, Default)]
pub struct ReviewChoices {
    pub parts: Vec<CheckPart>,
    pub note: String,
}

/// It starts with the parts that have been tuned.
#[derive(Default)]
pub struct ReviewDialog(Option<ReviewChoices>);

impl Dialog for ReviewDialog {
    fn show(&mut self, ctx: &Context, context: &mut PanelContext) -> DialogState {
        let choices = self.0.get_or_insert_with(|| {
            let review =
                Review::new(context.project, context.viewport.pinned.clone(), ctx.language());
            let parts =
                review.map_or_else(|_| context.scene.check.parts.clone(), |it| it.tuned_parts());
            ReviewChoices { parts, note: String::new() }
        });
        DialogState::of_modal(ctx, "review", |ui| {
            ui.set_width(WIDTH);
            show_choices(ui, choices, context);
            let buttons = ui.horizontal(|ui| {
                let goes_on = ui
                    .add_enabled(!choices.parts.is_empty(), theme::main_button(tr!(ui, "Export…")))
                    .clicked();
                if goes_on {
                    context.outbox.send(PanelCommand::PlanReview(choices.clone()));
                    context.widgets.ask_for_file(exports::where_to_put_review(ctx));
                }
                ui.button(tr!(ui, "Cancel")).clicked() || goes_on
            });
            buttons.inner
        })
    }
}

fn show_choices(ui: &mut Ui, choices: &mut ReviewChoices, context: &PanelContext) {
    ui.strong(tr!(ui, "What should your lead approve?"));
    ui.horizontal(|ui| {
        for &part in &context.scene.check.parts {
            let mut is_chosen = choices.parts.contains(&part);
            if named(
                ui.checkbox(&mut is_chosen, ui.translate(part)),
                &tr!(ui, "Cover: {part}", part),
            )
            .changed()
            {
                choices.parts.retain(|&other| other != part);
                choices.parts.extend(is_chosen.then_some(part));
            }
        }
    });
    note(
        ui,
        match context.viewport.pinned {
            Some(_) => text!("The page compares with the state that is pinned as A."),
            None => text!(
                "The page compares with the game's defaults. To compare with another state, pin that as A."
            ),
        },
    );
    ui.add_space(6.0);
    let field = TextEdit::multiline(&mut choices.note)
        .hint_text(tr!(ui, "Your note"))
        .desired_rows(3)
        .desired_width(WIDTH);
    named(ui.add(field), tr!(ui, "Your note"));
    ui.add_space(6.0);
}
