//! The panel that finds constants that crop nobody, and applies them.

use std::slice;

use egui::{RichText, Ui};

use super::notices::Notices;
use super::task::Task;
use crate::analysis::framing::{Locks, Suggestion, SweepInputs, SweptParty, is_cropped, suggest};
use crate::base::language::{Translator, grouped, tr};
use crate::scene::Scene;
use crate::ui::widgets::editors::short_number;
use crate::ui::widgets::{form, theme};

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
            ui.label(tr!(ui, "Lock"))
                .on_hover_text(tr!(ui, "The search leaves locked constants as they are."));
            let Locks { distance, fov, spacing, margin } = &mut self.locks;
            for (lock, name) in [
                (distance, tr!(ui, "Limits")),
                (fov, tr!(ui, "FOV")),
                (spacing, tr!(ui, "Spacing")),
                (margin, tr!(ui, "Margin")),
            ] {
                *lock ^= form::named(
                    ui.add(egui::Button::new(name).selected(*lock)),
                    &tr!(ui, "Lock {name}", name),
                )
                .clicked();
            }
        });
        let ask_again = self.locks != locks_before && self.asked_of.is_some();
        if ask_again
            || (self.asked_of.is_none()
                && ui.add(theme::main_button(tr!(ui, "Suggest a fix"))).clicked())
        {
            let (all_inputs, locks) = ([inputs.clone()], self.locks);
            (self.asked_of, self.found) = (Some(inputs.clone()), None);
            self.job = Some(Task::start(move |progress| suggest(&all_inputs, locks, progress)));
        }
        if self.job.as_ref().is_some_and(|job| job.show(ui, tr!(ui, "Searching"))) {
            (self.job, self.asked_of) = (None, None);
        }
        let found = self.found.as_ref()?;
        if found.cropped() > 0 {
            return obstacles(ui, inputs, found);
        }
        cost(ui, inputs, found);
        if ui
            .add(theme::main_button(tr!(ui, "Apply")))
            .on_hover_text(tr!(ui, "One undo takes it back."))
            .clicked()
        {
            found.apply(scene);
        }
        None
    }
}

fn cost(ui: &mut Ui, inputs: &SweepInputs, found: &Suggestion) {
    let language = ui.language();
    let changes = found.changes(slice::from_ref(inputs));
    let (before, after) = (found.before, found.heights());
    egui::Grid::new("suggestion").min_col_width(56.0).spacing([8.0, 0.0]).show(ui, |ui| {
        let mut row = |name: RichText, from: String, to: RichText| {
            ui.label(name);
            ui.weak(from);
            ui.label(to);
            ui.end_row();
        };
        row(
            "".into(),
            tr!(language, "Now").into(),
            RichText::new(tr!(language, "Suggested")).weak(),
        );
        for change in &changes {
            row(
                language
                    .look_up(
                        Scene::setting_at(change.key).map_or(change.key, |setting| setting.label),
                    )
                    .into(),
                short_number(change.from),
                RichText::new(short_number(change.to)).color(theme::ACCENT),
            );
        }
        for (name, from, to) in [
            (tr!(language, "Smallest character"), before.smallest, after.smallest),
            (tr!(language, "Mean character"), before.mean(), after.mean()),
        ] {
            row(
                name.into(),
                tr!(language, "{from:.0} px", from),
                tr!(language, "{to:.0} px", to).into(),
            );
        }
    });
    if changes.iter().any(|change| change.key == "camera.margin") {
        ui.colored_label(
            theme::CAUTION,
            tr!(language, "Changing the margin means changing the game's code."),
        );
    }
}

fn obstacles(ui: &mut Ui, inputs: &SweepInputs, found: &Suggestion) -> Option<SweptParty> {
    let count = grouped(found.cropped());
    ui.colored_label(
        theme::BAD,
        tr!(
            ui,
            "Nothing unlocked mends every crop. At best {count} parties stay cropped, such as:",
            count
        ),
    );
    let sweep = &found.after[0];
    let cases = sweep.worst.iter().take(5).filter(|case| is_cropped(case.reach));
    let clicked = cases.filter(|case| {
        ui.link(tr!(
            ui,
            "{party} at {screen}",
            party = crate::wording::describe_party(inputs, case.party),
            screen = sweep.screens[case.screen]
        ))
        .clicked()
    });
    clicked.last().copied()
}
