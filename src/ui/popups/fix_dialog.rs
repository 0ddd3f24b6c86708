//! The least change that makes the popups readable, with their worst moment before and after it.

use egui::{Context, RichText, Sense, Sides, Ui, vec2};

use crate::analysis::legibility::{LegibilityFix, LegibilityReport};
use crate::base::language::{Translator, tr};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::checks::PopupReport;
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
use crate::wording::{describe_losses, describe_read};

const MAX_WIDTH: f32 = 1500.0;
const SURROUNDINGS: f32 = 70.0;
const PICTURE_ASPECT: f32 = 16.0 / 9.0;

struct FoundFix {
    fix: LegibilityFix,
    present: Shared<LegibilityReport>,
    /// The worst moment on the worst screen of the worst dungeon, before the fix and after it.
    dungeon: usize,
    screen: Screen,
    time: Ticks,
    playbacks: [Shared<Playback>; 2],
}

impl FoundFix {
    /// There is none if the popups pass as they are.
    fn new(report: Shared<PopupReport>, progress: &Progress) -> Result<Option<Self>> {
        let Some((fix, dungeon)) = report.find_fix(progress)?.zip(report.worst()) else {
            return Ok(None);
        };
        let (request, present) = (&*dungeon.request, dungeon.legibility.clone());
        let worst = present.worst();
        let spell =
            worst.bad_spells.iter().max_by_key(|spell| spell.tally.popups - spell.tally.read());
        let time = spell.map(|spell| spell.example).unwrap_or_default();
        let sight = request.sights.iter().find(|sight| sight.screen == worst.screen);
        let playbacks = [request, &fix.request].map(|request| {
            let mut playback = Playback::new(request.combat.clone(), sight.cloned());
            playback.go_to(time);
            Shared::new(playback)
        });
        let dungeon = dungeon.play.preview.scene.dungeon_index;
        Ok(Some(Self { dungeon, screen: worst.screen, time, playbacks, fix, present }))
    }
}

#[derive(Default)]
pub struct FixDialog {
    search: KeyedTask<Shared<PopupReport>, Option<FoundFix>>,
}

impl Dialog for FixDialog {
    fn show(&mut self, ctx: &Context, context: &mut PanelContext) -> DialogState {
        // Nothing can be edited behind the dialog, so the first report serves, with or without its contrast.
        let report = self.search.inputs().or(context.derived.checks.popups()).cloned();
        context.outbox.report(self.search.keep_up(ctx, report.as_ref(), FoundFix::new));

        DialogState::of_modal(ctx, "popup fix", |ui| {
            ui.set_width((ctx.content_rect().width() - SURROUNDINGS).min(MAX_WIDTH));
            let title = |ui: &mut Ui| ui.strong(tr!(ui, "A fix that drops no hit"));
            let is_closed =
                Sides::new().show(ui, title, |ui| ui.button(tr!(ui, "Close")).clicked()).1;
            ui.separator();
            let is_cancelled = self.search.show_progress(ui, tr!(ui, "Searching"));
            let is_applied = self.search.current().is_some_and(|found| {
                found.as_ref().is_none_or(|found| show_fix(ui, context, found))
            });
            is_closed || is_cancelled || is_applied
        })
    }
}

/// Returns whether it was applied.
fn show_fix(ui: &mut Ui, context: &mut PanelContext, found: &FoundFix) -> bool {
    // The world behind the popups is drawn as it is on show.
    if context.preview.scene.dungeon_index != found.dungeon {
        context.outbox.send(PanelCommand::ShowDungeon(found.dungeon));
    }
    if context.playhead.now != found.time || context.playhead.playing {
        context.outbox.send(PanelCommand::StopAt(found.time));
    }
    ui.columns_const(|[before, after]| {
        show_outcome(before, context, found, false);
        show_outcome(after, context, found, true);
        show_changes(after, context, &found.fix)
    })
}

fn show_outcome(ui: &mut Ui, context: &mut PanelContext, found: &FoundFix, is_fixed: bool) {
    let (title, report, playback) = match is_fixed {
        false => (tr!(ui, "As it is"), &*found.present, &found.playbacks[0]),
        true => (tr!(ui, "With the fix"), &found.fix.report, &found.playbacks[1]),
    };
    ui.label(RichText::new(title).strong().size(15.0));
    let size = vec2(1.0, 1.0 / PICTURE_ASPECT) * ui.available_width();
    let (room, _) = ui.allocate_exact_size(size, Sense::hover());
    if let Some(view) = context.players_view(found.screen) {
        let content =
            PictureContent::Played(Seat::Player, view, ShownPopups::Given(playback.clone()));
        let layers = Layers { hud: context.scene.display.hud, ..Layers::PHOTO };
        let screen = fit(room, found.screen.pixels());
        context.pictures.paint(&ui.painter_at(room), screen, content, layers);
    }
    ui.colored_label(theme::pass_color(report.has_passed()), ui.translate(describe_read(report)));
    note(ui, describe_losses(&report.worst().total));
}

/// Returns whether they were applied.
fn show_changes(ui: &mut Ui, context: &mut PanelContext, fix: &LegibilityFix) -> bool {
    if fix.changes.is_empty() {
        ui.weak(tr!(
            ui,
            "Nothing that the search may change helps. Look at the opacity curve and the game's UI."
        ));
        return false;
    }
    let contents = ui.vertical(|ui| {
        for change in &fix.changes {
            ui.label(ui.translate(describe_change(change, context.scene)));
        }
        if fix.needs_code() {
            ui.colored_label(theme::NEEDS_CODE, RichText::new(tr!(ui, "Needs code")).small());
        }
        ui.add(theme::main_button(tr!(ui, "Apply")))
            .on_hover_text(tr!(ui, "One undo takes it back."))
            .clicked()
    });
    contents.inner && context.outbox.report(fix.apply(context.scene)).is_some()
}
