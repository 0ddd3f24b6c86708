//! The banner that asks about a change to the scene's file which could not simply be taken.

use std::collections::BTreeSet;

use egui::{Grid, Panel, ScrollArea, Ui};

use crate::base::language::{ToText, Translator, tr};
use crate::base::problem::Problem;
use crate::project::{OutsideChange, Project};
use crate::scene::{Conflict, Scene};
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::widgets::theme;

const MAX_LIST_HEIGHT: f32 = 150.0;

/// What Merge would do. It is kept with what it follows from, as merging is too slow for every frame.
struct TrialMerge {
    own: Scene,
    newer: Scene,
    theirs: BTreeSet<String>,
    conflicts: Vec<Conflict>,
    /// The rule that the merged scene breaks.
    problem: Option<Problem>,
}

impl TrialMerge {
    fn new(project: &Project, newer: &Scene, theirs: &BTreeSet<String>) -> Self {
        let mut conflicts = Vec::new();
        let merged = newer.merged(project.document().saved(), project.scene(), |conflict| {
            let mine_wins = !theirs.contains(&conflict.key);
            conflicts.push(conflict);
            mine_wins
        });
        Self {
            own: project.scene().clone(),
            newer: newer.clone(),
            theirs: theirs.clone(),
            conflicts,
            problem: merged.validate().err(),
        }
    }

    fn is_of(&self, project: &Project, newer: &Scene, theirs: &BTreeSet<String>) -> bool {
        (&self.own, &self.newer, &self.theirs) == (project.scene(), newer, theirs)
    }
}

#[derive(Default)]
pub struct OutsideChangeBanner {
    /// The keys for which the file's value has been chosen.
    theirs: BTreeSet<String>,
    trial: Option<TrialMerge>,
}

impl OutsideChangeBanner {
    pub fn show(&mut self, ui: &mut Ui, context: &PanelContext) {
        let Some(change) = context.project.outside_change() else {
            *self = Self::default();
            return;
        };
        Panel::bottom("outside change").show(ui, |ui| {
            ui.add_space(4.0);
            match change {
                OutsideChange::Newer(opened) => {
                    let (project, newer) = (context.project, &opened.scene);
                    let kept =
                        self.trial.take().filter(|it| it.is_of(project, newer, &self.theirs));
                    let trial =
                        kept.unwrap_or_else(|| TrialMerge::new(project, newer, &self.theirs));
                    self.show_question(ui, context, &trial);
                    self.trial = Some(trial);
                }
                OutsideChange::Broken(problem) => {
                    let problem = problem.to_text().without_folders();
                    let news = tr!(ui, "The last good version is shown. {problem}", problem);
                    ui.colored_label(theme::BAD, news);
                    show_save_over(ui, context);
                }
            }
            ui.add_space(4.0);
        });
    }

    fn show_question(&mut self, ui: &mut Ui, context: &PanelContext, trial: &TrialMerge) {
        let name = context.project.document().name();
        let TrialMerge { conflicts, problem, .. } = trial;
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
                .show(ui, |ui| conflicts.iter().for_each(|it| self.show_row(ui, it)));
        });
        if let Some(problem) = problem {
            let problem = problem.to_text().without_folders();
            let advice = tr!(
                ui,
                "Together, the changes break a rule. Change your value, or keep only one version. {problem}",
                problem
            );
            ui.colored_label(theme::BAD, advice);
        }
        ui.horizontal(|ui| {
            let merge = ui.add_enabled(problem.is_none(), theme::main_button(tr!(ui, "Merge")));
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
            if problem.is_some() {
                show_save_over(ui, context);
            }
        });
    }

    fn show_row(&mut self, ui: &mut Ui, Conflict { key, label, mine, theirs }: &Conflict) {
        ui.horizontal(|ui| {
            ui.label(ui.translate(label.clone().unwrap_or_default()));
            ui.weak(key);
        });
        let is_theirs = self.theirs.contains(key);
        if ui.radio(!is_theirs, tr!(ui, "Mine: {value}", value = mine)).clicked() {
            self.theirs.remove(key);
        }
        if ui.radio(is_theirs, tr!(ui, "Theirs: {value}", value = theirs)).clicked() {
            self.theirs.insert(key.clone());
        }
        ui.end_row();
    }
}

fn show_save_over(ui: &mut Ui, context: &PanelContext) {
    if let Some(path) = context.project.document().path()
        && ui.button(tr!(ui, "Save mine over it")).clicked()
    {
        context.outbox.send(PanelCommand::SaveOver(path.to_owned()));
    }
}
