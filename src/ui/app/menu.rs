//! When each menu command can be run, and what it does.

use std::path::Path;

use egui::Context;

use super::{App, WindowRequest};
use crate::base::language::{Translator, text};
use crate::base::time::Ticks;
use crate::export::clip::ClipFormat;
use crate::export::handoff::photo_camera_text;
use crate::export::manual;
use crate::ui::command::{PanelCommand, PendingClose};
use crate::ui::files::game_updater::{GameUpdater, where_the_game_is};
use crate::ui::files::new_scene::NewSceneDialog;
use crate::ui::files::review_dialog::ReviewDialog;
use crate::ui::files::{exports, saving, watch};
use crate::ui::menu_command::MenuCommand;
use crate::ui::shell::about::{self, About};
use crate::ui::shell::palette::CommandPalette;
use crate::ui::shell::setting_search::SettingSearch;
use crate::ui::viewport::ViewMode;
use crate::ui::widgets::Question;
use crate::ui::workspace::{Subject, TabId};

/// One press of a step button. It is the default delay of the link.
const TIME_STEP: Ticks = Ticks(50_000);
const SCALE_STEP: f32 = 0.1;

impl App {
    pub(super) fn can_run(&self, command: MenuCommand) -> bool {
        let subject = self.subject();
        match command {
            MenuCommand::Undo => self.project.can_undo(),
            MenuCommand::Redo => self.project.can_redo(),
            MenuCommand::Flip => self.panels.viewport.state.compare.pinned.is_some(),
            MenuCommand::Pin => subject.can_be_compared(),
            MenuCommand::ToggleWall => subject == Subject::LineUp,
            MenuCommand::DeleteCue => {
                subject.is_run() && self.selection.cue_in(self.project.scene()).is_some()
            }
            MenuCommand::SavePicture if subject == Subject::LineUp => {
                !self.panels.clip.task.is_running()
            }
            MenuCommand::ExportClip if subject == Subject::LineUp => {
                self.project.preview().stage().photo_secs() > 0.0
                    && !self.panels.clip.task.is_running()
            }
            MenuCommand::SavePicture | MenuCommand::ExportClip => {
                let needs_run = subject.is_run() || self.derived.plays_fight();
                let is_ready = if needs_run {
                    self.derived.run.is_ready()
                } else {
                    subject == Subject::Popups
                };
                is_ready && !self.panels.clip.task.is_running()
            }
            MenuCommand::PlayPause
            | MenuCommand::Rewind
            | MenuCommand::StepBack
            | MenuCommand::StepOn => subject.has_timeline(),
            MenuCommand::ExportHandoff | MenuCommand::ExportReview => {
                self.project.wanted_file().is_none() && !self.panels.exports.is_running()
            }
            _ => true,
        }
    }

    pub(super) fn run_menu_command(&mut self, ctx: &Context, command: MenuCommand) {
        let subject = self.subject();
        let preferences = &mut self.user_state.preferences;
        let picker = &mut self.user_state.picker;
        let view = &mut self.panels.viewport.state;
        let clock = self.panels.timelines.clock(subject);
        // A playhead outside the hits would jump in among them. A run holds its own within its end.
        let [first, last] = match subject {
            Subject::Popups => self.derived.hit_playback().span(),
            _ => [Ticks(0), Ticks(i64::MAX)],
        };
        let notices = &mut self.panels.notices;
        match command {
            MenuCommand::New => self.panels.open_dialog(Box::new(NewSceneDialog)),
            MenuCommand::Open => picker.ask(saving::what_to_open(ctx)),
            MenuCommand::OpenExample(example) => {
                self.panels.pending_close = Some(PendingClose::Example(example));
            }
            MenuCommand::Save => match self.project.document().path().map(Path::to_owned) {
                Some(path) => self.save_to(&path),
                None => picker.ask(saving::where_to_save(ctx, &self.project)),
            },
            MenuCommand::SaveAs => picker.ask(saving::where_to_save(ctx, &self.project)),
            MenuCommand::Reload => {
                self.project.reload_files(|_| true);
                watch::reread_scene(&mut self.project, notices);
            }
            MenuCommand::ExportHandoff => picker.ask(exports::where_to_hand_off(ctx)),
            MenuCommand::ToggleGameUpdates => {
                match (self.game_updater.take(), &self.handoff_folder) {
                    (Some(_), _) => {}
                    (None, Some(folder)) => {
                        self.game_updater = Some(GameUpdater::new(folder.clone()))
                    }
                    (None, None) => picker.ask(where_the_game_is(ctx)),
                }
            }
            MenuCommand::ExportReview => self.panels.open_dialog(Box::new(ReviewDialog::default())),
            MenuCommand::Import(file_use) => {
                let title = ctx.translate(file_use);
                picker.ask(Question::open(file_use, &title, file_use.extensions()));
            }
            MenuCommand::SavePicture => self.open_clip_export(None),
            MenuCommand::ExportClip => self.open_clip_export(Some(ClipFormat::Gif)),
            MenuCommand::Quit => self.panels.pending_close = Some(PendingClose::Quit),

            MenuCommand::Undo => {
                self.project.undo();
                notices.forget_outdated(&self.project);
            }
            MenuCommand::Redo => {
                self.project.redo();
                notices.forget_outdated(&self.project);
            }
            MenuCommand::FindSetting => SettingSearch::focus(ctx),
            MenuCommand::DeleteCue => self.delete_selected_cue(),
            MenuCommand::CopyPicture => self.request = Some(WindowRequest::CopyPicture),
            MenuCommand::CopyPhotoCamera => {
                ctx.copy_text(photo_camera_text(self.project.preview().stage()));
            }

            MenuCommand::Enter(workspace) => preferences.workspace = workspace,
            MenuCommand::ShowSweep => self.run(ctx, PanelCommand::OpenTab(TabId::Sweep)),
            MenuCommand::TogglePhoto => view.toggle_full_size(subject),
            MenuCommand::ToggleWall => view.vantage(subject).toggle(ViewMode::Wall),
            MenuCommand::Pin => view.compare.pin(self.project.preview(), &self.derived),
            MenuCommand::Flip => view.compare.flip(),
            MenuCommand::Frame if subject.is_run() || self.derived.plays_fight() => {
                let stage = self.project.preview().stage();
                view.vantage(subject).look_at_run(subject, stage, self.derived.run.at_playhead());
            }
            MenuCommand::Frame => {
                let selected_slot = self.selection.slots(&self.project).next();
                view.vantage(subject).look_at_party(self.project.preview().stage(), selected_slot);
            }
            MenuCommand::PlayPause => clock.playing = !clock.playing,
            MenuCommand::Rewind => clock.now = clock.range.map_or(first, |[start, _]| start),
            MenuCommand::StepBack => clock.stop_at((clock.now - TIME_STEP).max(first)),
            MenuCommand::StepOn => clock.stop_at((clock.now + TIME_STEP).min(last)),
            MenuCommand::Larger => preferences.rescale(SCALE_STEP),
            MenuCommand::Smaller => preferences.rescale(-SCALE_STEP),
            MenuCommand::NormalSize => preferences.scale = 1.0,
            MenuCommand::ToggleProgrammerTools => preferences.shows_programmer_tools ^= true,
            MenuCommand::SetLanguage(language) => preferences.language = language,

            MenuCommand::Palette => self.panels.open_dialog(Box::new(CommandPalette::default())),
            MenuCommand::Manual => self.open_manual(ctx),
            MenuCommand::OfferJobs => preferences.has_chosen_a_job = false,
            MenuCommand::About => self.panels.open_dialog(Box::new(About)),
            MenuCommand::CopyBugReport => {
                ctx.copy_text(about::bug_report(&self.project, &self.user_state, notices));
                notices.tell(text!(
                    "The details are on the clipboard. They name the log; attach that file too."
                ));
            }
            MenuCommand::RestartGraphics => self.request = Some(WindowRequest::LoseDevice),
        }
    }

    fn delete_selected_cue(&mut self) {
        if let Some(index) = self.selection.cue_in(self.project.scene()) {
            self.selection.cue = None;
            let edited = self.project.edit(|scene| _ = scene.cues.remove(index));
            self.panels.notices.report(edited);
        }
    }

    /// A clip starts as the range that was chosen to play, or else as the part that the timeline shows.
    fn open_clip_export(&mut self, format: Option<ClipFormat>) {
        let subject = self.subject();
        if subject == Subject::LineUp {
            let whole = [0.0, self.project.preview().stage().photo_secs()].map(Ticks::from_secs);
            return self.panels.clip.open(format, whole, whole);
        }
        let whole = match self.derived.run.at_playhead().filter(|_| subject.is_run()) {
            Some(run) => [Ticks(0), run.recording.end],
            None => self.derived.hit_playback().span(),
        };
        let part =
            self.panels.timelines.chosen_part(subject).filter(|&[start, _]| start < whole[1]);
        let range = part.map_or(whole, |[start, end]| [start, end.min(whole[1])]);
        self.panels.clip.open(format, whole, range);
    }

    fn open_manual(&mut self, ctx: &Context) {
        let written = manual::write(&self.user_state.folder_for("manual"));
        if let Some(path) = self.panels.notices.report(written) {
            if let Ok(url) = url::Url::from_file_path(&path) {
                ctx.open_url(egui::OpenUrl::new_tab(url));
            }
            self.panels
                .notices
                .tell(text!("The manual opens in your browser. It is in {path}", path));
        }
    }
}
