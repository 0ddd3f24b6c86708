//! Carries out commands, by handing each to whatever owns the state that it changes.

use egui::Context;

use super::App;
use crate::base::language::text;
use crate::base::problem::Problem;
use crate::ui::command::PanelCommand;
use crate::ui::files::game_updater::GameUpdater;
use crate::ui::files::watch;
use crate::ui::user_state::Orphan;
use crate::ui::widgets::WidgetCommand;

impl App {
    pub fn run(&mut self, ctx: &Context, command: impl Into<PanelCommand>) {
        let subject = self.subject();
        let (timelines, notices) = (&mut self.panels.timelines, &mut self.panels.notices);
        match command.into() {
            PanelCommand::Menu(command) => self.run_menu_command(ctx, command),
            PanelCommand::Widget(command) => match command {
                WidgetCommand::Complain(problem) => notices.error(&problem),
                WidgetCommand::AskForFile(question) => self.user_state.picker.ask(question),
                WidgetCommand::AskForColor(asker) => self.replies.aims_eyedropper = Some(asker),
                WidgetCommand::AskToPaste(asker) => self.replies.ask_to_paste(ctx, asker),
            },
            PanelCommand::Notify(level, problem) => notices.push(level, &problem),
            PanelCommand::ForgetOutdatedNotices => notices.forget_outdated(&self.project),
            PanelCommand::OpenTab(tab) => {
                self.user_state.preferences.workspace = tab.workspace();
                self.panels.tabs(tab.workspace()).open(tab);
            }
            PanelCommand::OpenDialog(dialog) => self.panels.open_dialog(dialog),
            PanelCommand::Viewport(command) => self.panels.viewport.run(subject, command),

            PanelCommand::SelectEntry(entry) => self.selection.entry = entry,
            PanelCommand::SelectCue(index) => self.selection.cue = index,
            PanelCommand::SelectRole(role_id) => self.selection.role_id = Some(role_id),
            PanelCommand::ShowDungeon(index) => self.project.show_dungeon(index),
            PanelCommand::ShowVariant(index) => self.project.show_variant(index),
            PanelCommand::TryParty(members) => self.project.try_party(members),

            PanelCommand::StopAt(time) => timelines.clock(subject).stop_at(time),
            PanelCommand::Play => timelines.clock(subject).playing = true,
            PanelCommand::GoToPhase { start, shown } => timelines.run.go_to_phase(start, shown),

            PanelCommand::StartSweep => self.derived.checks.sweep.start(),
            PanelCommand::CancelSweep => self.derived.checks.sweep.cancel(),
            PanelCommand::StartRecording => self.derived.run.record(),
            PanelCommand::CancelRecording => self.derived.run.cancel(),
            PanelCommand::CancelExports => self.panels.cancel_exports(),
            PanelCommand::PlanReview(choices) => self.panels.review_choices = choices,
            PanelCommand::RememberHandoffFolder(folder) => self.handoff_folder = Some(folder),
            PanelCommand::UpdateGameIn(folder) => {
                self.game_updater = Some(GameUpdater::new(folder))
            }
            PanelCommand::GiveUpFile(file) => {
                self.project.give_up_file(&file, Problem::new(text!("cancelled")));
            }
            PanelCommand::ReloadTables => self.project.reload_tables(),

            PanelCommand::SaveTo(path) => self.save_to(&path),
            PanelCommand::SaveOver(path) => self.save_over(&path),
            PanelCommand::TakeOutsideChange => {
                self.project.take_outside_change();
                watch::announce_reread(&self.project, notices);
            }
            PanelCommand::MergeOutsideChange(theirs) => {
                match self.project.merge_outside_change(|conflict| !theirs.contains(&conflict.key))
                {
                    Ok(()) => watch::announce_reread(&self.project, notices),
                    Err(problem) => notices.error(&problem),
                }
            }
            PanelCommand::AskToClose(close) => self.panels.pending_close = Some(close),
            PanelCommand::Close(close) => self.close_scene(close),
            PanelCommand::DiscardOrphan => _ = self.user_state.orphans.pop().map(Orphan::discard),
            PanelCommand::PostponeOrphan => _ = self.user_state.orphans.pop(),
        }
        ctx.request_repaint();
    }
}
