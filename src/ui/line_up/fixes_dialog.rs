//! The fixes side by side, from the cheapest, each with what it leaves and its worst party.

use egui::{Button, Context, Label, RichText, ScrollArea, Sense, Sides, Ui, vec2};

use crate::analysis::framing::{Fix, FixRequest, Lock, PhotoReport};
use crate::base::language::{Text, Translator, text, tr};
use crate::base::shared::Shared;
use crate::scene::Scene;
use crate::ui::background::KeyedTask;
use crate::ui::common::setting_changes::describe_change;
use crate::ui::common::thumbnail::{CardPicture, Thumbnail};
use crate::ui::context::PanelContext;
use crate::ui::dialog::{Dialog, DialogState};
use crate::ui::widgets::{named, note, theme};
use crate::wording::{
    describe_cost, describe_flawed, describe_flaws, describe_height, describe_party_in_photo,
};

const MAX_WIDTH: f32 = 1240.0;
/// The room that the dialog leaves around itself, and that its heading takes.
const SURROUNDINGS: egui::Vec2 = vec2(70.0, 170.0);
const PICTURE_ASPECT: f32 = 16.0 / 9.0;

/// What a fix leaves, or without one the scene as it is.
struct FixColumn {
    fix: Option<Fix>,
    report: PhotoReport,
    /// The worst party, with its caption.
    picture: Option<(Thumbnail, Text)>,
}

impl FixColumn {
    fn new(report: PhotoReport, fix: Option<Fix>) -> Self {
        let picture = report.worst().first().map(|&(inputs, judged)| {
            let photo = describe_party_in_photo(inputs, judged);
            let caption = text!("Worst: {photo}: {flaws}", photo, flaws = describe_flaws(judged));
            (Thumbnail::of_judged(inputs, judged), caption)
        });
        Self { fix, report, picture }
    }
}

#[derive(Default)]
pub struct FixesDialog {
    locks: Vec<Lock>,
    search: KeyedTask<(FixRequest, Shared<PhotoReport>), Vec<FixColumn>>,
}

impl Dialog for FixesDialog {
    fn show(&mut self, ctx: &Context, context: &mut PanelContext) -> DialogState {
        self.follow_scene(ctx, context);
        let room = ctx.content_rect().size() - SURROUNDINGS;
        DialogState::of_modal(ctx, "fixes", |ui| {
            ui.set_width(room.x.min(MAX_WIDTH));
            let is_closed = self.show_heading(ui);
            ui.separator();
            let is_cancelled = self.search.show_progress(ui, tr!(ui, "Searching"));
            let area = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
            let is_applied = area.show(ui, |ui| self.show_fixes(ui, context)).inner;
            is_closed || is_cancelled || is_applied
        })
    }
}

impl FixesDialog {
    /// Searches anew if the scene or the locks have changed, and takes the result of a search.
    fn follow_scene(&mut self, ctx: &Context, context: &mut PanelContext) {
        let runner = &context.derived.checks.sweep;
        let inputs = runner.inputs().zip(runner.current()).map(|(dungeons, present)| {
            (FixRequest::new(context.scene, dungeons.to_vec(), self.locks.clone()), present.clone())
        });
        let searched = self.search.keep_up(ctx, inputs.as_ref(), |(request, present), progress| {
            let fixes = request.find_fixes(&present, progress)?.into_iter();
            let mut columns = vec![FixColumn::new(PhotoReport::clone(&present), None)];
            columns.extend(fixes.map(|fix| FixColumn::new(fix.report.clone(), Some(fix))));
            Ok(columns)
        });
        context.outbox.report(searched);
    }

    /// Returns whether Close was clicked.
    fn show_heading(&mut self, ui: &mut Ui) -> bool {
        let left = |ui: &mut Ui| {
            ui.strong(tr!(ui, "Fixes, by what they cost"));
            ui.add_space(16.0);
            show_locks(ui, &mut self.locks);
        };
        Sides::new().show(ui, left, |ui| ui.button(tr!(ui, "Close")).clicked()).1
    }

    /// Returns whether one was applied.
    fn show_fixes(&self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        let Some(columns) = self.search.current() else { return false };
        ui.columns(columns.len(), |uis| {
            let mut is_applied = false;
            for (ui, column) in uis.iter_mut().zip(columns) {
                show_outcome(ui, context, column);
                if let Some(fix) =
                    column.fix.as_ref().filter(|fix| show_changes(ui, context.scene, fix))
                {
                    is_applied = context.outbox.report(fix.apply(context.scene)).is_some();
                }
            }
            is_applied
        })
    }
}

fn show_locks(ui: &mut Ui, locks: &mut Vec<Lock>) {
    ui.label(tr!(ui, "Lock"))
        .on_hover_text(tr!(ui, "The search leaves locked constants as they are."));
    for lock in Lock::ALL {
        let (name, is_locked) = (ui.translate(lock), locks.contains(lock));
        let button = ui.add(Button::new(&name).selected(is_locked));
        if named(button, &tr!(ui, "Lock {name}", name)).clicked() {
            locks.retain(|other| other != lock);
            locks.extend((!is_locked).then_some(lock));
        }
    }
}

/// Each part has a fixed height, so that the columns can be compared row by row.
fn show_outcome(ui: &mut Ui, context: &mut PanelContext, column: &FixColumn) {
    const TWO_SMALL_LINES: f32 = 32.0;
    const COUNTS_HEIGHT: f32 = 92.0;
    let part = |ui: &mut Ui, height: f32, contents: &dyn Fn(&mut Ui)| {
        ui.vertical(|ui| {
            ui.set_min_height(height);
            contents(ui);
        });
    };

    let kind = column.fix.as_ref().map(|fix| fix.kind);
    let title = kind.map_or(text!("As it is"), |kind| kind.label());
    ui.label(RichText::new(ui.translate(title)).strong().size(15.0));
    part(ui, TWO_SMALL_LINES, &|ui| note(ui, kind.map(describe_cost).unwrap_or_default()));
    let size = vec2(ui.available_width(), ui.available_width() / PICTURE_ASPECT).floor();
    let (room, _) = ui.allocate_exact_size(size, Sense::hover());
    if let Some((thumbnail, caption)) = &column.picture {
        thumbnail.paint(ui, context, room);
        part(ui, TWO_SMALL_LINES, &|ui| note(ui, caption));
    }
    let report = &column.report;
    part(ui, COUNTS_HEIGHT, &|ui| {
        let flawed = ui.translate(describe_flawed(&report.total(), report.parties()));
        ui.colored_label(theme::pass_color(report.flawed() == 0), flawed);
        ui.label(ui.translate(describe_height(report.height())));
        note(ui, report.counted_flaws());
    });
}

/// Returns whether Apply was clicked.
fn show_changes(ui: &mut Ui, scene: &Scene, fix: &Fix) -> bool {
    if fix.changes.is_empty() {
        ui.weak(tr!(ui, "Nothing of this kind helps."));
        return false;
    }
    let is_clicked = ui.vertical(|ui| {
        let apply = ui.add(theme::main_button(tr!(ui, "Apply")));
        let apply = named(apply, &tr!(ui, "Apply: {fix}", fix = fix.kind));
        apply.on_hover_text(tr!(ui, "One undo takes it back.")).clicked()
    });
    ui.vertical(|ui| {
        for change in &fix.changes {
            ui.add(Label::new(ui.translate(describe_change(change, scene))).wrap());
        }
    });
    is_clicked.inner
}
