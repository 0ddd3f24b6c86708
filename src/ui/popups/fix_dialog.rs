//! The least changes that make the popups readable, with their worst seconds played before and after.

use egui::{Button, Context, RichText, Sense, Sides, Ui, vec2};

use crate::analysis::legibility::{
    LegibilityFix, LegibilityReport, LegibilityRequest, PopupAspect,
};
use crate::base::language::{Text, Translator, tr};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::checks::{DungeonPopups, PopupReport};
use crate::frame::{Layers, Seat};
use crate::popup::Playback;
use crate::scene::Screen;
use crate::ui::background::KeyedTask;
use crate::ui::command::PanelCommand;
use crate::ui::common::setting_changes::describe_change;
use crate::ui::context::PanelContext;
use crate::ui::dialog::{Dialog, DialogState};
use crate::ui::pictures::{PictureContent, ShownPopups, fit};
use crate::ui::widgets::{note, theme};
use crate::wording::{describe_faults, describe_losses, describe_read};

const MAX_WIDTH: f32 = 1500.0;
const SURROUNDINGS: f32 = 70.0;
const PICTURE_ASPECT: f32 = 16.0 / 9.0;
/// This much is played, up to the worst moment, where the pictures then rest.
const CLIP_SECS: f64 = 2.5;

struct FoundFixes {
    fixes: Vec<LegibilityFix>,
    /// The worst dungeon, with its worst screen and the worst moment on that.
    present: DungeonPopups,
    screen: Screen,
    time: Ticks,
}

impl FoundFixes {
    /// There are none if the popups pass as they are.
    fn new(
        (report, locks): (Shared<PopupReport>, Vec<PopupAspect>),
        progress: &Progress,
    ) -> Result<Option<Self>> {
        let fixes = report.find_fixes(&locks, progress)?;
        let Some(present) = report.worst().filter(|_| !fixes.is_empty()) else { return Ok(None) };
        let worst = present.legibility.worst();
        let spell =
            worst.bad_spells.iter().max_by_key(|spell| spell.tally.popups - spell.tally.read());
        let time = spell
            .map(|spell| spell.example)
            .or(worst.boss_covered_at)
            .unwrap_or_else(|| present.play.playback.lively_time());
        Ok(Some(Self { fixes, screen: worst.screen, time, present: present.clone() }))
    }
}

#[derive(Default)]
pub struct PopupFixDialog {
    search: KeyedTask<(Shared<PopupReport>, Vec<PopupAspect>), Option<FoundFixes>>,
    locks: Vec<PopupAspect>,
    comparison: Comparison,
}

impl Dialog for PopupFixDialog {
    fn show(&mut self, ctx: &Context, context: &mut PanelContext) -> DialogState {
        // Nothing can be edited behind the dialog, so the report changes only when its contrast comes.
        let report =
            context.derived.checks.popups().or(self.search.inputs().map(|(report, _)| report));
        let inputs = report.map(|report| (report.clone(), self.locks.clone()));
        context.outbox.report(self.search.keep_up(ctx, inputs.as_ref(), FoundFixes::new));
        DialogState::of_modal(ctx, "popup fix", |ui| {
            ui.set_width((ctx.content_rect().width() - SURROUNDINGS).min(MAX_WIDTH));
            let title = |ui: &mut Ui| ui.strong(tr!(ui, "Fixes that drop no hit"));
            let is_closed =
                Sides::new().show(ui, title, |ui| ui.button(tr!(ui, "Close")).clicked()).1;
            ui.horizontal(|ui| show_locks(ui, &mut self.locks));
            ui.separator();
            let is_cancelled = self.search.show_progress(ui, tr!(ui, "Searching"));
            let is_applied = match self.search.current() {
                Some(found) => {
                    found.as_ref().is_none_or(|found| self.comparison.show(ui, context, found))
                }
                None => {
                    self.comparison = Comparison::default();
                    false
                }
            };
            is_closed || is_cancelled || is_applied
        })
    }
}

fn show_locks(ui: &mut Ui, locks: &mut Vec<PopupAspect>) {
    ui.label(tr!(ui, "Keep as it is:"));
    for aspect in PopupAspect::ALL {
        let mut is_locked = locks.contains(aspect);
        if ui.checkbox(&mut is_locked, ui.translate(aspect)).changed() {
            locks.retain(|other| other != aspect);
            locks.extend(is_locked.then_some(aspect));
        }
    }
}

/// The look as it is, beside one of the fixes.
#[derive(Default)]
struct Comparison {
    chosen: usize,
    /// When the clip started, on the interface's clock.
    started_secs: Option<f64>,
}

impl Comparison {
    /// Returns whether a fix was applied.
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, found: &FoundFixes) -> bool {
        self.play(ui, context, found);
        ui.columns_const(|[before, after]| {
            before.horizontal(|ui| {
                ui.label(RichText::new(tr!(ui, "As it is")).strong().size(15.0));
                if ui.button(tr!(ui, "Play again")).clicked() {
                    self.started_secs = None;
                }
            });
            after.horizontal(|ui| self.choose(ui, &found.fixes));
            let fix = &found.fixes[self.chosen];
            show_outcome(
                before,
                context,
                found.screen,
                &found.present.request,
                &found.present.legibility,
            );
            show_outcome(after, context, found.screen, &fix.request, &fix.report);
            show_changes(after, context, fix)
        })
    }

    fn choose(&mut self, ui: &mut Ui, fixes: &[LegibilityFix]) {
        ui.label(RichText::new(tr!(ui, "With the fix")).strong().size(15.0));
        for (index, fix) in fixes.iter().enumerate().filter(|(_, fix)| !fix.aspects.is_empty()) {
            let name = ui.translate(Text::join(&fix.aspects, " + "));
            if ui.add(Button::new(name).selected(index == self.chosen)).clicked() {
                *self = Self { chosen: index, started_secs: None };
            }
        }
    }

    /// The world behind the popups is drawn as it is on show, so this moves the playhead.
    fn play(&mut self, ui: &Ui, context: &mut PanelContext, found: &FoundFixes) {
        let dungeon = found.present.play.preview.scene.dungeon_index;
        if context.preview.scene.dungeon_index != dungeon {
            context.outbox.send(PanelCommand::ShowDungeon(dungeon));
        }
        let now_secs = ui.input(|input| input.time);
        let secs_left =
            (*self.started_secs.get_or_insert(now_secs) + CLIP_SECS - now_secs).max(0.0);
        let time = found.time - Ticks::from_secs(secs_left);
        if context.playhead.now != time || context.playhead.playing {
            context.outbox.send(PanelCommand::StopAt(time));
        }
        if secs_left > 0.0 {
            ui.ctx().request_repaint();
        }
    }
}

fn show_outcome(
    ui: &mut Ui,
    context: &mut PanelContext,
    screen: Screen,
    request: &LegibilityRequest,
    report: &LegibilityReport,
) {
    let size = vec2(1.0, 1.0 / PICTURE_ASPECT) * ui.available_width();
    let (room, _) = ui.allocate_exact_size(size, Sense::hover());
    if let Some(view) = context.players_view(screen) {
        let sight = request.sights.iter().find(|sight| sight.screen == screen);
        let mut playback = Playback::new(request.combat.clone(), sight.cloned());
        playback.go_to(context.playhead.now);
        let content =
            PictureContent::Played(Seat::Player, view, ShownPopups::Given(Shared::new(playback)));
        let layers = Layers { hud: context.scene.display.hud, ..Layers::PLAYER };
        context.pictures.paint(&ui.painter_at(room), fit(room, screen.pixels()), content, layers);
    }
    ui.colored_label(theme::pass_color(report.has_passed()), ui.translate(describe_read(report)));
    note(ui, describe_losses(&report.worst().total));
    describe_faults(report).for_each(|fault| _ = ui.colored_label(theme::BAD, ui.translate(fault)));
}

/// Returns whether they were applied.
fn show_changes(ui: &mut Ui, context: &mut PanelContext, fix: &LegibilityFix) -> bool {
    /// A fix that outlines every style has many lines, and the button must stay in the window.
    const MOST_HEIGHT: f32 = 110.0;
    if fix.changes.is_empty() {
        ui.weak(tr!(
            ui,
            "Nothing that the search may change helps. Look at the opacity curve and the game's UI."
        ));
        return false;
    }
    let contents = ui.vertical(|ui| {
        egui::ScrollArea::vertical().max_height(MOST_HEIGHT).show(ui, |ui| {
            for change in &fix.changes {
                ui.label(ui.translate(describe_change(change, context.scene)));
            }
        });
        if fix.needs_code() {
            ui.colored_label(theme::NEEDS_CODE, RichText::new(tr!(ui, "Needs code")).small());
        }
        ui.add(theme::main_button(tr!(ui, "Apply")))
            .on_hover_text(tr!(ui, "One undo takes it back."))
            .clicked()
    });
    contents.inner && context.outbox.report(fix.apply(context.scene)).is_some()
}
