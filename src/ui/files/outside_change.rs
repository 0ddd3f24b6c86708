//! The banner that asks about a change to the scene's file which could not simply be taken.

use std::collections::BTreeSet;

use egui::{Grid, Panel, ScrollArea, Ui};

use crate::base::language::{ToText, Translator, tr};
use crate::project::OutsideChange;
use crate::scene::Conflict;
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::widgets::theme;

const MAX_LIST_HEIGHT: f32 = 150.0;

#[derive(Default)]
pub struct OutsideChangeBanner {
    /// The keys for which the file's value has been chosen.
    theirs: BTreeSet<String>,
}

impl OutsideChangeBanner {
    pub fn show(&mut self, ui: &mut Ui, context: &PanelContext) {
        let Some(change) = context.project.outside_change() else { return self.theirs.clear() };
        Panel::bottom("outside change").show(ui, |ui| {
            ui.add_space(4.0);
            match change {
                OutsideChange::Newer(_) => self.show_question(ui, context),
                OutsideChange::Broken(problem) => {
                    let problem = problem.to_text().without_folders();
                    let news = tr!(ui, "The last good version is shown. {problem}", problem);
                    ui.colored_label(theme::BAD, news);
                    if let Some(path) = context.project.document().path()
                        && ui.button(tr!(ui, "Save mine over it")).clicked()
                    {
                        context.outbox.send(PanelCommand::SaveOver(path.to_owned()));
                    }
                }
            }
            ui.add_space(4.0);
        });
    }

    fn show_question(&mut self, ui: &mut Ui, context: &PanelContext) {
        let name = context.project.document().name();
        let conflicts = context.project.conflicts();
        let news = match conflicts.is_empty() {
            true => tr!(ui, "{name} was changed outside, and you have unsaved edits.", name),
            false => tr!(
                ui,
                "{name} was changed outside. You have both changed these, so choose which to keep.",
                name
            ),
        };
        ui.colored_label(theme::CAUTION, news);
        ScrollArea::both().max_height(MAX_LIST_HEIGHT).show(ui, |ui| {
            Grid::new("conflicts")
                .show(ui, |ui| conflicts.into_iter().for_each(|it| self.show_row(ui, it)));
        });
        ui.horizontal(|ui| {
            let merge = ui.add(theme::main_button(tr!(ui, "Merge")));
            if merge
                .on_hover_text(tr!(ui, "All other changes are kept, both yours and theirs."))
                .clicked()
            {
                context.outbox.send(PanelCommand::MergeOutsideChange(self.theirs.clone()));
            }
            if ui
                .button(tr!(ui, "Load the file"))
                .on_hover_text(tr!(ui, "Undo brings your edits back."))
                .clicked()
            {
                context.outbox.send(PanelCommand::TakeOutsideChange);
            }
        });
    }

    fn show_row(&mut self, ui: &mut Ui, Conflict { key, label, mine, theirs }: Conflict) {
        ui.horizontal(|ui| {
            ui.label(ui.translate(label.unwrap_or_default()));
            ui.weak(&key);
        });
        let is_theirs = self.theirs.contains(&key);
        if ui.radio(!is_theirs, tr!(ui, "Mine: {value}", value = mine)).clicked() {
            self.theirs.remove(&key);
        }
        if ui.radio(is_theirs, tr!(ui, "Theirs: {value}", value = theirs)).clicked() {
            self.theirs.insert(key);
        }
        ui.end_row();
    }
}
