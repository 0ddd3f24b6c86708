//! The panel that finds constants that crop nobody, and applies them.

use std::slice;

use egui::{RichText, Ui};

use super::editors::short_number;
use super::notices::Notices;
use super::task::Task;
use super::{form, theme};
use crate::analysis::framing::{Locks, Suggestion, SweepInputs, SweptParty, is_cropped, suggest};
use crate::base::language::{grouped, t, tr};
use crate::scene::Scene;

#[derive(Default)]
pub struct SuggestPanel {
    locks: Locks,
    /// The search and its result, both of which hold only for this study.
    asked_of: Option<SweepInputs>,
    job: Option<Task<Suggestion>>,
    found: Option<Suggestion>,
}

impl SuggestPanel {
    pub fn poll(
        &mut self,
        ctx: &egui::Context,
        inputs: Option<&SweepInputs>,
        notices: &mut Notices,
    ) {
        if self.asked_of.as_ref() != inputs {
            *self = Self { locks: self.locks, ..Self::default() };
        }
        if let Some(found) = Task::finish(&mut self.job, ctx, notices) {
            self.found = Some(found);
        }
    }

    /// Returns a party that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        inputs: &SweepInputs,
        scene: &mut Scene,
    ) -> Option<SweptParty> {
        let locks_before = self.locks;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.label(t("Lock")).on_hover_text(t("The search leaves locked constants as they are."));
            let Locks { distance, fov, spacing, margin } = &mut self.locks;
            for (lock, name) in [
                (distance, t("Limits")),
                (fov, t("FOV")),
                (spacing, t("Spacing")),
                (margin, t("Margin")),
            ] {
                *lock ^= form::named(
                    ui.add(egui::Button::new(name).selected(*lock)),
                    &tr!("Lock {name}"),
                )
                .clicked();
            }
        });
        let ask_again = self.locks != locks_before && self.asked_of.is_some();
        if ask_again
            || (self.asked_of.is_none() && ui.add(theme::main_button(t("Suggest a fix"))).clicked())
        {
            let (all_inputs, locks) = ([inputs.clone()], self.locks);
            (self.asked_of, self.found) = (Some(inputs.clone()), None);
            self.job = Some(Task::start(move |progress| suggest(&all_inputs, locks, progress)));
        }
        if self.job.as_ref().is_some_and(|job| job.show(ui, t("Searching"))) {
            (self.job, self.asked_of) = (None, None);
        }
        let found = self.found.as_ref()?;
        if found.cropped() > 0 {
            return obstacles(ui, inputs, found);
        }
        cost(ui, inputs, found);
        if ui
            .add(theme::main_button(t("Apply")))
            .on_hover_text(t("One undo takes it back."))
            .clicked()
        {
            found.apply(scene);
        }
        None
    }
}

fn cost(ui: &mut Ui, inputs: &SweepInputs, found: &Suggestion) {
    let changes = found.changes(slice::from_ref(inputs));
    let (before, after) = (found.before, found.heights());
    egui::Grid::new("suggestion").min_col_width(56.0).spacing([8.0, 0.0]).show(ui, |ui| {
        let mut row = |name: RichText, from: String, to: RichText| {
            ui.label(name);
            ui.weak(from);
            ui.label(to);
            ui.end_row();
        };
        row("".into(), t("Now").into(), RichText::new(t("Suggested")).weak());
        for change in &changes {
            row(
                t(change.label).into(),
                short_number(change.from),
                RichText::new(short_number(change.to)).color(theme::ACCENT),
            );
        }
        for (name, from, to) in [
            (t("Smallest character"), before.smallest, after.smallest),
            (t("Mean character"), before.mean(), after.mean()),
        ] {
            row(name.into(), tr!("{from:.0} px"), tr!("{to:.0} px").into());
        }
    });
    if changes.iter().any(|change| change.key == "camera.margin") {
        ui.colored_label(theme::CAUTION, t("Changing the margin means changing the game's code."));
    }
}

fn obstacles(ui: &mut Ui, inputs: &SweepInputs, found: &Suggestion) -> Option<SweptParty> {
    let count = grouped(found.cropped());
    ui.colored_label(
        theme::BAD,
        tr!("Nothing unlocked mends every crop. At best {count} parties stay cropped, such as:"),
    );
    let sweep = &found.after[0];
    let cases = sweep.worst.iter().take(5).filter(|case| is_cropped(case.reach));
    let clicked = cases.filter(|case| {
        ui.link(tr!("{} at {}", inputs.describe(case.party), sweep.screens[case.screen])).clicked()
    });
    clicked.last().copied()
}
