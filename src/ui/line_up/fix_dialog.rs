//! The fixes side by side, from the cheapest, each with the same parties and with what it leaves.

use egui::{Button, Context, Label, RichText, ScrollArea, Sense, Sides, Ui, Vec2, vec2};

use crate::analysis::framing::{
    Fix, FixRequest, JudgedParty, Lock, PhotoReport, SweepInputs, TypicalParties,
};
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

const MAX_WIDTH: f32 = 1500.0;
/// The room that the dialog leaves around itself, and that its heading takes.
const SURROUNDINGS: Vec2 = vec2(50.0, 84.0);
/// The most of the dialog's height that a typical party's picture takes. The changes need the rest.
const PICTURE_SHARE: f32 = 0.17;
/// How much of a column's width its worst party's picture takes. The caption is beside it.
const WORST_SHARE: f32 = 0.42;
/// It is narrow enough to stand beside the longest title when there are five columns.
const APPLY_SIZE: Vec2 = vec2(64.0, 22.0);

/// One party under one column's settings.
struct ComparedPhoto {
    thumbnail: Thumbnail,
    aspect: f32,
    /// The party, the screen and the dungeon.
    title: Text,
    judged: JudgedParty,
}

impl ComparedPhoto {
    fn new((inputs, judged): (&SweepInputs, JudgedParty)) -> Self {
        Self {
            thumbnail: Thumbnail::of_judged(inputs, judged),
            aspect: inputs.camera.screens[judged.screen].aspect() as f32,
            title: describe_party_in_photo(inputs, judged),
            judged,
        }
    }

    /// As large as fits within `most`.
    fn show_picture(&self, ui: &mut Ui, context: &mut PanelContext, most: Vec2) {
        let height = most.y.min(most.x / self.aspect);
        let size = vec2(height * self.aspect, height).floor();
        let (room, _) = ui.allocate_exact_size(size, Sense::hover());
        self.thumbnail.paint(ui, context, room);
    }

    fn flaws(&self, ui: &Ui) -> RichText {
        let color = theme::pass_color(self.judged.counted_flaws.is_empty());
        RichText::new(ui.translate(describe_flaws(self.judged))).small().color(color)
    }
}

/// What a fix leaves, or without one the scene as it is.
struct FixColumn {
    fix: Option<Fix>,
    report: PhotoReport,
    /// The same parties in every column.
    typical: Vec<ComparedPhoto>,
    /// There is none if no party is flawed.
    worst: Option<ComparedPhoto>,
}

impl FixColumn {
    fn new(report: PhotoReport, fix: Option<Fix>, typical: &TypicalParties) -> Self {
        let typical = typical.judged_in(&report).into_iter().map(ComparedPhoto::new).collect();
        let worst = report.worst_flawed().next().map(ComparedPhoto::new);
        Self { fix, report, typical, worst }
    }
}

#[derive(Default)]
pub struct PhotoFixDialog {
    locks: Vec<Lock>,
    search: KeyedTask<(FixRequest, Shared<PhotoReport>), Vec<FixColumn>>,
}

impl Dialog for PhotoFixDialog {
    fn show(&mut self, ctx: &Context, context: &mut PanelContext) -> DialogState {
        self.follow_scene(ctx, context);
        let room = ctx.content_rect().size() - SURROUNDINGS;
        DialogState::of_modal(ctx, "fixes", |ui| {
            ui.set_width(room.x.min(MAX_WIDTH));
            let is_closed = self.show_heading(ui);
            ui.separator();
            let is_cancelled = self.search.show_progress(ui, tr!(ui, "Searching"));
            let area = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
            let is_applied = area.show(ui, |ui| self.show_fixes(ui, context, room.y)).inner;
            is_closed || is_cancelled || is_applied
        })
    }
}

impl PhotoFixDialog {
    /// Searches anew if the scene or the locks have changed, and takes the result of a search.
    fn follow_scene(&mut self, ctx: &Context, context: &mut PanelContext) {
        let runner = &context.derived.checks.sweep;
        let inputs = runner.inputs().zip(runner.current()).map(|(dungeons, present)| {
            (FixRequest::new(context.scene, dungeons.to_vec(), self.locks.clone()), present.clone())
        });
        let searched = self.search.keep_up(ctx, inputs.as_ref(), |(request, present), progress| {
            let fixes = request.find_fixes(&present, progress)?.into_iter();
            let typical = TypicalParties::of(&present);
            let mut columns = vec![FixColumn::new(PhotoReport::clone(&present), None, &typical)];
            columns
                .extend(fixes.map(|fix| FixColumn::new(fix.report.clone(), Some(fix), &typical)));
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
    fn show_fixes(&self, ui: &mut Ui, context: &mut PanelContext, height: f32) -> bool {
        let Some(columns) = self.search.current() else { return false };
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut chosen = None;
        show_row(ui, columns, |ui, column| chosen = show_title(ui, column).or(chosen));
        show_row(ui, columns, |ui, column| show_counts(ui, &column.report));
        show_typical_parties(ui, context, columns, height * PICTURE_SHARE);
        if columns.iter().any(|column| column.worst.is_some()) {
            show_row_heading(ui, text!("Worst party"));
            show_row(ui, columns, |ui, column| {
                show_worst(ui, context, column, height * PICTURE_SHARE)
            });
        }
        show_row(ui, columns, |ui, column| {
            if let Some(fix) = &column.fix {
                show_changes(ui, context.scene, fix);
            }
        });
        chosen.is_some_and(|fix| context.outbox.report(fix.apply(context.scene)).is_some())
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

/// The dialog is laid out row by row, so that what is compared stays level however the words wrap.
fn show_row<'a>(
    ui: &mut Ui,
    columns: &'a [FixColumn],
    mut show_cell: impl FnMut(&mut Ui, &'a FixColumn),
) {
    ui.columns(columns.len(), |uis| {
        for (ui, column) in uis.iter_mut().zip(columns) {
            ui.vertical(|ui| show_cell(ui, column));
        }
    });
}

fn show_row_heading(ui: &mut Ui, heading: Text) {
    ui.add_space(5.0);
    ui.add(Label::new(RichText::new(ui.translate(heading)).strong()).truncate());
}

/// Returns the column's fix if Apply was clicked.
fn show_title<'a>(ui: &mut Ui, column: &'a FixColumn) -> Option<&'a Fix> {
    let kind = column.fix.as_ref().map(|fix| fix.kind);
    let title = ui.translate(kind.map_or(text!("As it is"), |kind| kind.label()));
    let chosen = ui.horizontal(|ui| {
        ui.label(RichText::new(title).strong().size(15.0));
        column.fix.as_ref().filter(|fix| !fix.changes.is_empty()).filter(|fix| {
            let apply = ui.add(theme::main_button(tr!(ui, "Apply")).min_size(APPLY_SIZE));
            let apply = named(apply, &tr!(ui, "Apply: {fix}", fix = fix.kind));
            apply.on_hover_text(tr!(ui, "One undo takes it back.")).clicked()
        })
    });
    note(ui, kind.map(describe_cost).unwrap_or_default());
    chosen.inner
}

fn show_counts(ui: &mut Ui, report: &PhotoReport) {
    let flawed = ui.translate(describe_flawed(&report.total(), report.parties()));
    let count = ui.colored_label(theme::pass_color(report.flawed() == 0), flawed);
    if report.flawed() > 0 {
        count.on_hover_text(ui.translate(report.counted_flaws()));
    }
    note(ui, describe_height(report.height()));
}

fn show_typical_parties(
    ui: &mut Ui,
    context: &mut PanelContext,
    columns: &[FixColumn],
    height: f32,
) {
    let photos = &columns[0].typical;
    for (row, ComparedPhoto { title, .. }) in photos.iter().enumerate() {
        let heading = match (row, photos.len()) {
            (_, 1) => text!("A typical party: {photo}", photo = title),
            (0, _) => text!("A small party: {photo}", photo = title),
            _ => text!("A large party: {photo}", photo = title),
        };
        show_row_heading(ui, heading);
        show_row(ui, columns, |ui, column| {
            let photo = &column.typical[row];
            photo.show_picture(ui, context, vec2(ui.available_width(), height));
            ui.add(Label::new(photo.flaws(ui)).truncate());
        });
    }
}

fn show_worst(ui: &mut Ui, context: &mut PanelContext, column: &FixColumn, height: f32) {
    let Some(photo) = &column.worst else { return note(ui, text!("No flawed party was found.")) };
    ui.horizontal_top(|ui| {
        photo.show_picture(ui, context, vec2(ui.available_width() * WORST_SHARE, height));
        ui.vertical(|ui| {
            note(ui, &photo.title);
            ui.label(photo.flaws(ui));
        });
    });
}

fn show_changes(ui: &mut Ui, scene: &Scene, fix: &Fix) {
    show_row_heading(ui, text!("Changes"));
    if fix.changes.is_empty() {
        ui.weak(tr!(ui, "Nothing of this kind helps."));
    }
    // A radius is told by the role that needs it, which says more than its body type's number.
    let is_radius = |key: &str| key.starts_with("body_type.") || key.ends_with("radius");
    for change in fix.changes.iter().filter(|change| !is_radius(&change.key)) {
        ui.add(Label::new(ui.translate(describe_change(change, scene))).wrap());
    }
    for needed in &fix.needed_radii {
        let brief = tr!(
            ui,
            "Radius for {name}: {to:.0} cm (now {from:.0})",
            name = needed.title,
            to = needed.to,
            from = needed.from
        );
        ui.add(Label::new(brief).wrap()).on_hover_text(ui.translate(needed));
    }
}
