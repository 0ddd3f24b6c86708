//! The panel that finds constants that crop nobody, and applies them.

use std::slice;

use egui::{Button, Context, RichText, Ui};

use crate::analysis::framing::{Locks, Suggestion, SweepInputs, SweptParty, is_cropped, suggest};
use crate::base::language::{Translator, grouped, tr};
use crate::scene::Scene;
use crate::ui::background::KeyedTask;
use crate::ui::common::text_table;
use crate::ui::context::PanelContext;
use crate::ui::widgets::editors::short_number;
use crate::ui::widgets::form::named;
use crate::ui::widgets::theme;
use crate::wording::describe_party;

const MAX_OBSTACLES_LISTED: usize = 5;

#[derive(Default)]
pub struct SuggestionPanel {
    locks: Locks,
    search: KeyedTask<(SweepInputs, Locks), Suggestion>,
}

impl SuggestionPanel {
    /// Stops a search that the scene has outdated, and takes the result of one that has ended.
    pub fn update(&mut self, ctx: &Context, context: &mut PanelContext) {
        let inputs = context.derived.sweep.inputs();
        self.search.follow(inputs.map(|inputs| (inputs.clone(), self.locks)).as_ref());
        context.outbox.report(self.search.poll(ctx));
    }

    /// Returns a party that stands in the way of any fix, if one was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        inputs: &SweepInputs,
        scene: &mut Scene,
    ) -> Option<SweptParty> {
        let was_asked = self.search.running().is_some() || self.search.current().is_some();
        ui.horizontal_wrapped(|ui| show_locks(ui, &mut self.locks));
        let are_locks_new = self.search.follow(Some(&(inputs.clone(), self.locks)));
        let should_search = match was_asked {
            true => are_locks_new,
            false => ui.add(theme::main_button(tr!(ui, "Suggest a fix"))).clicked(),
        };
        if should_search {
            self.search.start(|(inputs, locks), progress| suggest(&[inputs], locks, progress));
        }
        if self.search.running().is_some_and(|task| task.show_progress(ui, tr!(ui, "Searching"))) {
            self.search.cancel();
        }

        let found = self.search.current()?;
        if found.cropped() > 0 {
            return show_obstacles(ui, inputs, found);
        }
        show_changes(ui, inputs, found);
        let apply = ui.add(theme::main_button(tr!(ui, "Apply")));
        if apply.on_hover_text(tr!(ui, "One undo takes it back.")).clicked() {
            found.apply(scene);
        }
        None
    }
}

fn show_locks(ui: &mut Ui, locks: &mut Locks) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.label(tr!(ui, "Lock"))
        .on_hover_text(tr!(ui, "The search leaves locked constants as they are."));
    for (is_locked, name) in [
        (&mut locks.distance, tr!(ui, "Limits")),
        (&mut locks.fov, tr!(ui, "FOV")),
        (&mut locks.spacing, tr!(ui, "Spacing")),
        (&mut locks.margin, tr!(ui, "Margin")),
    ] {
        let button = ui.add(Button::new(name).selected(*is_locked));
        if named(button, &tr!(ui, "Lock {name}", name)).clicked() {
            *is_locked = !*is_locked;
        }
    }
}

/// The constants that would change, and what that costs in the characters' size.
fn show_changes(ui: &mut Ui, inputs: &SweepInputs, found: &Suggestion) {
    let changes = found.changes(slice::from_ref(inputs));
    let mut rows = Vec::new();
    for change in &changes {
        let label = Scene::setting_at(change.key).map_or(change.key, |setting| setting.label);
        rows.push(vec![
            ui.language().look_up(label).into(),
            RichText::new(short_number(change.from)).weak(),
            RichText::new(short_number(change.to)).color(theme::ACCENT),
        ]);
    }
    let (before, after) = (found.before, found.heights());
    for (name, from, to) in [
        (tr!(ui, "Smallest character"), before.smallest, after.smallest),
        (tr!(ui, "Mean character"), before.mean(), after.mean()),
    ] {
        let [from, to] = [from, to].map(|height| RichText::new(tr!(ui, "{height:.0} px", height)));
        rows.push(vec![name.into(), from.weak(), to]);
    }
    text_table::show(ui, &["", tr!(ui, "Now"), tr!(ui, "Suggested")], rows);
    if changes.iter().any(|change| change.key == "camera.margin") {
        let warning = tr!(ui, "Changing the margin means changing the game's code.");
        ui.colored_label(theme::CAUTION, warning);
    }
}

/// Returns a party that was clicked.
fn show_obstacles(ui: &mut Ui, inputs: &SweepInputs, found: &Suggestion) -> Option<SweptParty> {
    let heading = tr!(
        ui,
        "Nothing unlocked mends every crop. At best {count} parties stay cropped, such as:",
        count = grouped(found.cropped())
    );
    ui.colored_label(theme::BAD, heading);
    let sweep = &found.after[0];
    let worst = sweep.worst.iter().take(MAX_OBSTACLES_LISTED);
    let mut clicked = None;
    for swept in worst.filter(|swept| is_cropped(swept.reach)) {
        let party = describe_party(inputs, swept.party);
        let screen = sweep.screens[swept.screen];
        if ui.link(tr!(ui, "{party} at {screen}", party, screen)).clicked() {
            clicked = Some(*swept);
        }
    }
    clicked
}
